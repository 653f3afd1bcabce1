#!/bin/sh
exec prof2tsv -q "$INPUT"
