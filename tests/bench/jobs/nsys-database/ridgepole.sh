#!/bin/sh
exec prof2tsv "$INPUT"
