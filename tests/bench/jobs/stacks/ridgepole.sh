#!/bin/sh
prof2tsv -j 1 "$INPUT" | cut -f 2,3,5,6 | {
	read -r header
	echo "$header"
	sort
}
