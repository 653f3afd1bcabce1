#!/bin/bash
# run.sh BUILD SECONDS [TARGET...]: fuzzes each target in turn, and ends with the totals.
# BUILD/fuzz/TARGET keeps the inputs that found new paths, the log, and any input that shows a fault.
set -euo pipefail

build=$1 seconds=$2
shift 2
PATH=$build/bin:$PATH
export LC_ALL=C.UTF-8 COLUMNS=80
unset RIDGEPOLE_ROOFS RIDGEPOLE_SCANNER
# libc keeps what it took for a regular expression when the program ends early; process.c counts
# the product's own leaks.
export ASAN_OPTIONS=detect_leaks=0:quarantine_size_mb=32 UBSAN_OPTIONS=print_stacktrace=1

cd "$(dirname "$0")"
for file in targets/*.bash; do
	# shellcheck source=/dev/null
	source "$file"
done
cd ../../examples

# plain TEXT...: first inputs for a target that has no options.
plain() {
	local text
	for text; do
		printf '%s' "$text" >"$folder/inputs/seed-$(cksum <<<"$text" | tr ' ' -)"
	done
}

# seed LETTERS...: standard input as a first input for each set of options; see tool.h.
seed() {
	local text letters
	text=$(cat)
	for letters; do
		plain "$letters"$'\n'"$text"$'\n'
	done
}

# The strings in a fuzzer's sources, since its search seldom spells a long word by chance.
write_words() {
	find "../common/table" "../common/number" "../cmd/${fuzzer#*/}" -name '*.c' -exec cat {} + 2>/dev/null |
		grep -v '^#include' | grep -o '"[^"\\%]*"' | LC_ALL=C grep -E '^"([!-~]{2,60}|[ -~]{2,24})"$' | sort -u
}

targets=("$@")
((${#targets[@]})) || mapfile -t targets < <(compgen -A function target_ | cut -d _ -f 2-)
total=0 faults=0
for target in "${targets[@]}"; do
	declare -F "target_$target" >/dev/null || {
		echo "There is no target $target; see tests/fuzz/targets/." >&2
		exit 2
	}
	folder=$build/fuzz/$target fuzzer='' result=ok
	mkdir -p "$folder/inputs"
	"target_$target"
	write_words >"$folder/words" || true
	# Naming each new function starts a symbolizer, and the entropic schedule takes a quarter of the time.
	"$build/fuzz/$fuzzer" -max_total_time="$seconds" -max_len=8192 -timeout=60 -print_final_stats=1 \
		-print_funcs=0 -entropic=0 -dict="$folder/words" -artifact_prefix="$folder/" "$folder/inputs" >"$folder/log" 2>&1 || {
		result="FAULT: see $folder/log"
		faults=$((faults + 1))
	}
	runs=$(sed -n 's/^stat::number_of_executed_units: *//p' "$folder/log")
	total=$((total + ${runs:-0}))
	printf '%-14s %10d runs  %s\n' "$target" "${runs:-0}" "$result"
done
echo "${#targets[@]} targets, $total runs, $faults with a fault"
((faults == 0))
