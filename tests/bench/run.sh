#!/bin/bash
# Times each job of jobs/ beside the peers that are installed; README.md gives the method.
#
# A job is a folder with ridgepole.sh, a script for each peer, and a file "input" of three words:
# the kind of input, its rows, and the relative difference allowed in an answer ("svg" for a
# picture, "none" for no comparison).  inputs/KIND.awk or inputs/KIND.sh writes that kind, given
# the rows; generate.c has the other kinds.
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
work=${BUILD:?}/bench
PATH=$BUILD/bin:$work:$PATH
: "${RUNS:=7}" "${SCALE:=1}" "${PYTHON:=python3}"
: "${PEERS=python polars duckdb scikit-learn matplotlib gnuplot tsv-utils miller awk gzip sqlite3}"
export LC_ALL=C

is_installed() {
	case $1 in
	python) "$PYTHON" -c "import json" ;;
	polars | matplotlib) "$PYTHON" -c "import $1" ;;
	scikit-learn) "$PYTHON" -c 'import pandas, sklearn' ;;
	tsv-utils) command -v tsv-summarize ;;
	miller) command -v mlr ;;
	*) command -v "$1" ;;
	esac >/dev/null 2>&1
}

# run_with PREFIX SCRIPT: the script finds its input in $INPUT.
run_with() {
	case $2 in
	*.py) "$1" "$PYTHON" -I "$2" ;; # or polars.py would import itself
	*.sql) "$1" duckdb -separator $'\t' -list -f "$2" ;;
	*) "$1" sh "$2" ;;
	esac </dev/null
}

name_of() {
	basename "${1%.*}"
}

make_input() {
	INPUT=$work/$1-$2.csv
	export INPUT
	[[ $INPUT -nt $work/generate ]] && return
	if [[ -f $here/inputs/$1.awk ]]; then
		awk -v scale="$2" -f "$here/inputs/$1.awk"
	elif [[ -f $here/inputs/$1.sh ]]; then
		sh "$here/inputs/$1.sh" "$2"
	else
		"$work/generate" "$1" "$2"
	fi >"$INPUT.part"
	mv "$INPUT.part" "$INPUT"
}

check_answer() {
	local script=$1 tolerance=$2 answer=$work/answer.theirs

	[[ $script == */ridgepole.sh ]] && answer=$work/answer.ours
	run_with env "$script" >"$answer"
	case $tolerance in
	none) [[ -s $answer ]] ;;
	svg) tail -n 3 "$answer" | grep -q '</svg>' ;;
	*) awk -v ours="$work/answer.ours" -v tolerance="$tolerance" -f "$here/agree.awk" "$answer" ;;
	esac
}

time_job() {
	local job=$1 tolerance=$2 scripts=("$here/jobs/$1/ridgepole.sh") peer script run figures

	for peer in "${installed[@]}"; do
		for script in "$here/jobs/$job/$peer".*; do
			[[ -f $script ]] && scripts+=("$script")
		done
	done
	for script in "${scripts[@]}"; do
		echo "$job: checking the answer of $(name_of "$script")" >&2
		check_answer "$script" "$tolerance"
	done
	for ((run = 0; run < RUNS; run++)); do
		for script in "${scripts[@]}"; do
			figures=$(run_with "$work/measure" "$script")
			printf '%s\t%s\t%s\t%s\n' "$job" "$(wc -c <"$INPUT")" "$(name_of "$script")" "$figures"
		done
	done
	rm -f "$work"/answer.*
}

# Each job's first row is ridgepole's.
summarise() {
	csvderive -g job,program -e 'input_mb = first(input) / 1e6' -e 'seconds = median(wall)' \
		-e 'peak_mb = median(memory)' "$1" |
		awk -F '\t' -v OFS='\t' '
			NR == 1 { print $0, "times_ours"; next }
			$2 == "ridgepole" { ours = $4 }
			{ printf "%s\t%s\t%.3g\t%.3g\t%.0f\t%.1f\n", $1, $2, $3, $4, $5, $4 / ours }'
}

installed=()
for peer in $PEERS; do
	if is_installed "$peer"; then installed+=("$peer"); else echo "not installed: $peer" >&2; fi
done
{
	printf 'job\tinput\tprogram\twall\tmemory\n'
	for job in ${JOBS:-$(ls "$here/jobs")}; do
		read -r kind rows tolerance <"$here/jobs/$job/input"
		[[ ! -f $here/jobs/$job/sqlite3.sh ]] || is_installed sqlite3 || continue
		make_input "$kind" $((rows * SCALE))
		time_job "$job" "$tolerance"
	done
} >"$work/times.tsv"
summarise "$work/times.tsv" >"$work/summary.tsv"
csvderive "$work/summary.tsv"
