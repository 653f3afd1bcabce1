#!/bin/bash
#SBATCH --job-name=ridgepole-part
#SBATCH --output=part-%a.log
#SBATCH --cpus-per-task=1
# part.sbatch shapes|ranking|split TASKS: one task of submit.sh's array.  Task N makes a part from
# the Nth log, and from every TASKS-th log after it.  With -o, a part is whole or absent.
set -euo pipefail
job=$1 tasks=$2

add_roofs() {
	if [[ ${HARDWARE-} ]]; then csvderive | roofceil -h "$HARDWARE"; else cat; fi
}

number=$SLURM_ARRAY_TASK_ID
awk -v first="$number" -v step="$tasks" 'NR % step == first % step' logs.txt |
	while IFS= read -r log; do
		case $job in
		shapes) shapecount --partial -g kernel -k m,n,k -o "parts/$number.tsv" "$log" ;;
		ranking) prof2tsv "$log" | add_roofs | timerank -o "parts/$number.tsv" ;;
		split) prof2tsv --rank "$log" "$log" | timesplit -o "parts/$number.tsv" ;;
		esac
		((number += tasks))
	done
