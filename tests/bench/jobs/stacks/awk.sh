#!/bin/sh
printf 'stack\tcommand\tsamples\tcount\n'
awk -v OFS='\t' '
	/^\t/ {
		name = $2
		sub(/\+0x[0-9a-f]+$/, "", name)
		stack = stack == "" ? name : name ";" stack
		next
	}
	NF { command = $1; period = $4; next }
	{ key = stack OFS command; samples[key]++; count[key] += period; stack = "" }
	END {
		for (key in samples)
			printf "%s\t%d\t%.0f\n", key, samples[key], count[key]
	}' "$INPUT" | sort
