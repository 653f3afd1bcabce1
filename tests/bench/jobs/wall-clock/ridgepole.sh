#!/bin/sh
prof2tsv -q "$INPUT" | timesplit
