#!/bin/sh
exec svgplot -x tokens -y latency_ms "$INPUT"
