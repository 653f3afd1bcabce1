#!/bin/bash
#SBATCH --job-name=ridgepole-merge
#SBATCH --output=merge.log
#SBATCH --mem=1G
#SBATCH --time=10
#SBATCH --kill-on-invalid-dep=yes
# merge.sbatch shapes|ranking|split: runs once every task of submit.sh's array has succeeded, and
# is cancelled if one fails.
set -euo pipefail

# Each part is named, since parts/* would pass over one that is missing.
mapfile -t parts < <(awk '{ print "parts/" NR ".tsv" }' logs.txt)
case $1 in
shapes)
	shapecount --merge -o shapes.tsv "${parts[@]}"
	svgplot -o shapes.svg shapes.tsv
	;;
ranking)
	timerank -o ranking.tsv "${parts[@]}"
	timerank --top 20 ranking.tsv | svgplot -o ranking.svg
	;;
split)
	timesplit -o split.tsv "${parts[@]}"
	svgplot -o split.svg split.tsv
	;;
esac
