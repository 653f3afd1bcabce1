#!/bin/sh
exec svgplot -k cdf -x latency_ms --logx "$INPUT"
