#!/bin/sh
exec csvderive --lines -w 'match(line, "step [0-9]+ converged")' \
	-e 'step = extract(line, "step ([0-9]+)")' -e 'seconds = extract(line, "time = ([0-9.]+) s")' \
	-c step,seconds "$INPUT"
