#!/bin/sh
exec svgplot -k timeline "$INPUT"
