#!/bin/sh
exec svgplot -k hist -x latency_ms "$INPUT"
