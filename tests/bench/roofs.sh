#!/bin/bash
# roofs.sh COMPILER...: each compiler's roofprobe beside likwid-bench's best kernel, on one core and
# on all.  It takes about three minutes, since likwid-bench sleeps a second at each start.
#
# likwid-bench gets roofprobe's working sets and trials of about 20 ms.  Each of its kernels runs
# once, and the two fastest run RUNS more times.  Its best figure counts.
set -euo pipefail

PATH=${BUILD:?}/bin:$PATH
work=$BUILD/bench
: "${RUNS:=3}"
export LC_ALL=C

if ! command -v likwid-bench >/dev/null; then
	echo 'not installed: likwid-bench' >&2
	exit 0
fi
grep -qw avx512f /proc/cpuinfo && isa=avx512 || isa=avx

# The cl kernels touch one word of each cache line but count all of it, which is fair beyond L1.
kernels_for() {
	local cached="load_$isa store_$isa copy_$isa update_$isa ddot_$isa daxpy_${isa}_fma"
	cached+=" stream_${isa}_fma triad_${isa}_fma"
	case $1 in
	fp64) echo "peakflops_${isa}_fma" ;;
	fp32) echo "peakflops_sp_${isa}_fma" ;;
	l1) echo "$cached" ;;
	dram) echo "$cached clload clcopy" {store,copy}"_mem_$isa" {stream,triad}"_mem_${isa}_fma" ;;
	*) echo "$cached clload clcopy" ;;
	esac
}

# likwid KERNEL: "FIGURE KERNEL", in GFLOP/s or GB/s, for $kb, $cores and $iterations.
# The stride of 2 or more passes over the second hardware thread of each core.
likwid() {
	likwid-bench -t "$1" -W "N:${kb}kB:$cores:1:$threads_per_core" -i "$iterations" \
		</dev/null 2>/dev/null |
		awk -v kernel="$1" '$1 == (kernel ~ /^peak/ ? "MFlops/s:" : "MByte/s:") {
			print $2 / 1000, kernel }'
}

best_of_likwid() {
	local kernel run first
	first=$(for kernel in $(kernels_for "$1"); do likwid "$kernel"; done | sort -gr)
	{
		echo "$first"
		sed -n 1,2p <<<"$first" | while read -r _ kernel; do
			for ((run = 0; run < RUNS; run++)); do likwid "$kernel"; done
		done
	} | sort -gr | sed -n 1p
}

# figure COMPILER CEILING: in GFLOP/s or GB/s.
figure() {
	awk -F '\t' -v ceiling="$2" '$4 == ceiling { print $5 * ($3 == "compute" ? 1000 : 1) }' \
		"$work/roofs-$1.tsv"
}

compare() {
	local cores=$1 compiler ceiling source kb iterations theirs kernel
	for compiler in "${compilers[@]}"; do
		"$work/$compiler/bin/roofprobe" -j "$cores" -o "$work/roofs-$compiler.tsv"
	done
	while IFS=$'\t' read -r ceiling source; do
		[[ $ceiling != *-fma-add ]] || continue # likwid-bench has no such kernel
		echo "$ceiling on $cores: timing likwid-bench" >&2
		kb=$(awk -v cores="$cores" '{ kb = 16 * cores
			for (i = 2; i <= NF; i++) if ($i ~ /^[KM]iB/) kb = $(i - 1) * ($i ~ /^K/ ? 1.024 : 1048.576)
			printf "%d", kb }' <<<"$source")
		iterations=$(awk -v kb="$kb" -v rate="$(figure "${compilers[0]}" "$ceiling")" \
			-v ceiling="$ceiling" 'BEGIN { printf "%d", 2 + (ceiling ~ /^fp/ ? 5e3 : 2e4) * rate / kb }')
		read -r theirs kernel < <(best_of_likwid "$ceiling")
		printf '%s\t%s\t%s\t%.1f' "$cores" "$ceiling" "$kernel" "$theirs"
		for compiler in "${compilers[@]}"; do
			figure "$compiler" "$ceiling" |
				awk -v theirs="$theirs" '{ printf "\t%.1f\t%.0f", $1, 100 * $1 / theirs }'
		done
		echo
	done < <(tail -n +2 "$work/roofs-${compilers[0]}.tsv" | cut -f 4,7)
}

compilers=("$@")
threads_per_core=$(lscpu | awk '/^Thread\(s\) per core/ { print $NF }')
all_cores=$(($(nproc) / threads_per_core))
{
	printf 'cores\tceiling\tlikwid_kernel\tlikwid'
	for compiler; do printf '\t%s\t%s_pct' "$compiler" "$compiler"; done
	echo
	compare 1
	((all_cores < 2)) || compare "$all_cores"
} >"$work/roofs.tsv"
csvderive -q "$work/roofs.tsv"
