#!/bin/sh
exec bench2tsv "$INPUT"
