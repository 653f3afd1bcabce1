#!/usr/bin/env bats
# The harnesses that print text.  All the logs here are synthetic.
# shellcheck disable=SC2154

load ../../lib/helpers

@test "Google Benchmark's console: names with spaces, counters, statistics and colours" {
	cat >g.txt <<'END'
Benchmark              Time      CPU   Iterations UserCounters...
mm<unsigned int>/8  2.00 us  1.00 us      100 bytes_per_second=2G/s flops=3k/s each=5ms a label
mm<unsigned int>/8  4.00 us  1.00 us      100 bytes_per_second=1Gi/s
mm<unsigned int>/8_mean    3.00 us  1.00 us  2
mm<unsigned int>/8_stddev  1.00 us  0.00 us  2
mm<unsigned int>/8_cv      33.0 %   0.00 %   2
mm_BigO  6.61 NlgN  4.58 NlgN
bad  ERROR OCCURRED: 'no input'
gpu  SKIPPED: 'no device'
END
	try 'bench2tsv g.txt'
	succeeds
	same "$(cells value), $(cells status), $(cells arg1)" '2e-6 4e-6 _ _, ok ok failed skipped, 8 8 _ _'
	local plain=${output//g.txt/stdin}
	try "sed 's/^/\x1b[0;32m/; s/\$/\x1b[m\r/' g.txt | bench2tsv"
	same "$output" "$plain"
	try 'head -n 3 g.txt | bench2tsv -y bytes_per_second,flops,each'
	same "$(cells value), $(cells unit)" '2147483648 3000 0.005 1073741824, B/s 1/s s B/s'
	try '(head -n 4 g.txt; echo Segmentation fault) | bench2tsv'
	same "$(cells value), $(cells status)" '2e-6 4e-6 _, ok ok failed'
}

@test "Go: parameters, packages, a name apart from its numbers, failures and panics" {
	try "bench2tsv $ROOT/examples/bench_go_synthetic.txt"
	succeeds
	same "$(cells size), $(cells procs), $(cells status)" '1024 65536 1024 65536, 8 8 8 8, ok ok ok failed'
	near "$(cells value | tr -d _)" '2310e-9 131800e-9 4020e-9'
	try 'bench2tsv -y all' 'pkg: a\nBenchmarkX\nBenchmarkX \tloading\n 5\t 2 ns/op\t 3 MB/s\t 0 allocs/op\n--- SKIP: BenchmarkY
PASS\npkg: b\nBenchmarkX \t 5\t 4 ns/op\nBenchmarkZ \tpanic: no\nFAIL\tb\t0.1s\n'
	succeeds
	same "$(cells pkg), $(cells value), $(cells status)" 'a a a a b b, 2e-9 3000000 0 _ 4e-9 _, ok ok ok skipped ok failed'
	same "$(cells better), $(cells process)" 'lower higher lower _ lower _, 1 1 1 1 2 2'
	try bench2tsv 'goos: linux\nBenchmarkX \t 5\t 12'
	same "$(cells benchmark) $(cells status)" 'BenchmarkX failed'
}

@test "criterion: the middle estimate in its own unit, and no change in percent" {
	try 'bench2tsv -y all' 'fib 20   time:   [900.0 ps 950.0 ps 1.0 ns]\na long name/64\n   time:   [900.0 µs 1.5 ms 2.0 ms]
   thrpt:  [1.0 GiB/s 2.0 GiB/s 3.0 GiB/s]\n change:\n   time:   [+1.0% +2.0% +3.0%] (p = 0.00 < 0.05)
   thrpt:  [-1.0% -2.0% -3.0%]\ntest short ... bench:  1,500 ns/iter (+/- 7)\nBenchmarking last: Warming up for 1.0 s\npanicked\n'
	succeeds
	same "$(cells benchmark)" 'fib 20 a long name a long name short last'
	same "$(cells value), $(cells status)" '9.5e-10 0.0015 2147483648 1.5e-6 _, ok ok ok ok failed'
}

@test "OSU: bandwidth or the first latency, validation, and a cut number" {
	printf '# OSU MPI Bandwidth Test v7.4\n# Datatype: MPI_CHAR.\n# Size      Bandwidth (MB/s)   Validation\n1   2.50   Pass\n2   9.00   Fail
# OSU MPI Barrier Latency Test\n# Avg Latency(us)\n   4.00\n\n# OSU MPI Reduce Latency Test v5\n# Size   Avg Latency(us) Min Latency(us)  Iterations
4   3.00   1.00   100\n# OSU MPI Latency Test\n# Size    Latency (us)\n8   12' >o.txt
	try 'bench2tsv o.txt'
	succeeds
	same "$(cells bytes), $(cells value), $(cells status)" '1 2 _ 4 8, 2500000 _ 4e-6 3e-6 _, ok failed ok ok failed'
	same "$(cells metric), $(cells process)" 'bandwidth bandwidth avg_latency avg_latency latency, 1 1 2 3 4'
	local plain=${output//o.txt/stdin} label
	for label in ' 0: ' '[1,0]<stdout>:' '2026-01-02T03:04:05.1234567Z '; do
		try "sed 's/^/$label/' o.txt | bench2tsv"
		same "$output" "$plain"
	done
	try 'csvderive o.txt'
	fails 1 bench2tsv
}

imb() {
	printf '#    Intel (R) MPI Benchmarks %s, MPI-1 part\n# Date   : Fri Sep 11 15:04:20 2020
# Benchmarking PingPong\n# #processes = 2\n  #bytes #repetitions t[usec] Mbytes/sec\n  8 1000 4.00 2.00\n 16 out-of-mem.; needed X= 3 GB
# Benchmarking Barrier\n# #processes = 4\n #repetitions t_min[usec] t_max[usec] t_avg[usec]\n 1000 1.00 3.00 2.00\n' "$1"
}

@test "IMB: sections, megabytes by version, and a run with no end" {
	{ imb '2019 Update 5' && echo '# All processes entering MPI_Finalize' && imb 4.1; } >i.txt
	try 'bench2tsv i.txt'
	succeeds
	same "$(cells value), $(cells status)" '2000000 _ 2e-6 2097152 _ 2e-6 _, ok failed ok ok failed ok failed'
	same "$(cells processes), $(cells bytes)" '2 2 4 2 2 4 4, 8 16 _ 8 16 _ _'
	holds "$(cells date)" 2020-09-11T15:04:20
}

@test "nccl-tests: wrong values, blank cells, and messages inside a row" {
	cat >n.log <<'END'
+ ./build/alltoall_perf -b 8
# nThread 1 nGpus 2
#  Rank  0
#  Rank  1
#  size  count   type  redop  root   time  algbw  busbw #wrong   time  algbw  busbw #wrong
      8      2  float   none    -1n1:5:5 [0] NCCL INFO Connected
   4.00   1.00   2.00      0   5.00   1.00   3.00    N/A
     16      4  float                4.00   1.00   6.00      0   5.00   1.00   7.00      0
     32      8  float    sum     0   4.00   1.00   8.00      0   5.00   1.00   9.00      3
# Out of bounds values : 3 FAILED
# Avg bus bandwidth    : 5
# nThread 1 nGpus 2
#  size  count   type  redop   time  algbw  busbw  error
      8      2  float    sum   4.00   1.00   2.00  1e-07
     16      4  float    sum   4.00   1.
END
	try 'bench2tsv n.log'
	succeeds
	same "$(cells benchmark | tr ' ' '\n' | uniq | xargs), $(cells bytes)" 'alltoall_perf nccl-tests, 8 16 32 8 16 _'
	same "$(cells value), $(cells status)" '2000000000 6000000000 _ 2000000000 _ _, ok ok failed ok failed failed'
	try 'bench2tsv -y in_place_time n.log'
	same "$(cells value | cut -d ' ' -f 1-3), $(cells ranks | cut -c 1)" '5e-6 5e-6 _, 2'
}

@test "many logs are one table, with a failed row for each that crashed or never started" {
	mkdir pairs && awk -v folder=pairs -f "$ROOT/examples/nccl_synthetic.awk" && : >pairs/a-empty.log
	try "bench2tsv pairs | csvderive -q -w 'status != \"ok\"' -c file"
	warns 'pairs/a-empty.log' 'pairs/n09-n12.log'
	same "$(cells file)" 'pairs/n02-n09.log pairs/n06-n09.log pairs/a-empty.log pairs/n09-n12.log'
	try 'bench2tsv -q pairs/*'
	same "$(grep -c $'\tok\t' <<<"$output")" $((63 * 3 + 2))
	mkdir none
	try 'bench2tsv none'
	fails 1 none 'no files'
}

stream() {
	# shellcheck disable=SC2016
	printf 'STREAM version $Revision: 5.10 $\nArray size = %s (elements), Offset = 0\nNumber of Threads counted = 4
Function    Best Rate MB/s  Avg time     Min time     Max time\nCopy:   2.5   0.2   0.1   0.3\n-----\n%s\n' "$@"
}

@test "STREAM and BabelStream: sizes, units and validation" {
	{ stream 10 'Solution Validates' && stream 20 'Failed Validation on array a[]'; } >s.txt
	try 'bench2tsv s.txt'
	succeeds
	same "$(cells elements), $(cells value), $(cells status)" '10 20, 2500000 _, ok failed'
	babel() { printf 'BabelStream\nImplementation: %s\nArray size: 1.0 MiB\n%b\nFunction    MiBytes/sec  Min (sec)   Max   Average\nDot  2.0  0.1  0.3  0.2\n' "$@"; }
	babel HIP '' >hip.txt
	babel OpenMP 'FAILED validation of c' >omp.txt
	try 'bench2tsv hip.txt'
	same "$(cells parameters) $(cells value)" 'array_size=1.0MiB 2097152'
	try 'bench2tsv hip.txt omp.txt'
	same "$(cells implementation), $(cells status)" 'HIP OpenMP, ok failed'
}

@test "HPL: a rate counts only once its solve has passed, and a job can run two harnesses" {
	{
		stream 10 'Solution Validates'
		printf 'HPLinpack 2.3  --  High-Performance Linpack benchmark\n%s\n' 'Begin of HPL section.' ''
		printf 'T/V  N  NB  P  Q  Time  Gflops\nWR11C2R4  %s 32 1 2  0.06  2.5e+00\nColumn=000001 Gflops=9\n%s\n' \
			1 '||Ax-b||_oo = 0.1 ...... PASSED' 2 '||Ax-b||_oo = 99 ...... FAILED' 3 ''
	} >h.txt
	try 'bench2tsv h.txt'
	succeeds
	same "$(cells n), $(cells value), $(cells status)" '_ 1 2 3, 2500000 2500000000 _ _, ok ok failed failed'
	same "$(cells unit)" 'B/s FLOP/s FLOP/s FLOP/s'
}

@test "somebody's own table is no harness's" {
	printf 'Benchmark\tTime\tCPU\tIterations\nBenchmarkA\t5\t2\tns/op\n' >own.tsv
	try 'bench2tsv own.tsv'
	fails 1 own.tsv 'no results'
	try 'tr "\t" , <own.tsv | csvderive -c Benchmark'
	succeeds
}

@test "Open MPI's tag is dropped inside a row too, and so is Hydra's label" {
	printf '# nThread 1\n# size count type root time algbw busbw #wrong\n 8 2 float  -1@  4.00 1.00 2.00 0\n# Avg bus bandwidth : 2\n' >n.log
	for script in 's/^/@/; s/@/[1,0]<stdout>:/g' 's/^/[0] /; s/@//'; do
		try "sed '$script' n.log | bench2tsv"
		succeeds
		same "$(cells parameters), $(cells value)" 'bytes=8 type=float, 2000000000'
	done
}

@test "IMB with no banner gives times, since its megabytes are unknown" {
	try "$(declare -f imb); imb 4.1 | sed 1d | bench2tsv"
	succeeds
	same "$(cells metric), $(cells value)" 't t t_avg, 4e-6 _ 2e-6'
}

@test "collectives that a log does not name apart are numbered, unless they could be repeats" {
	osu() { printf '# OSU MPI Gather Latency Test\n# Size  Avg Latency(us)\n4  %s.00\n' "$@"; }
	nccl() { printf '# nThread 1\n# size count type time algbw busbw\n 8 2 float 1.00 1.00 %s.00\n# Avg bus bandwidth : 1\n' "$@"; }
	for harness in osu nccl; do
		"$harness" 10 11 20 >apart.txt
		"$harness" 10 11 12 >alike.txt
		try 'bench2tsv apart.txt alike.txt'
		succeeds
		same "$(cells run)" '1 2 3 _ _ _'
	done
}

@test "in a folder, a file with no results is a failed run only if its name ends like the others" {
	mkdir runs && stream 10 'Solution Validates' >runs/a.out.1
	echo 'no such file' | tee runs/b.out.2 >runs/README.md
	try 'bench2tsv runs'
	warns 'README.md: this holds no results of a harness, so it is left out'
	same "$(cells file), $(cells status)" 'runs/a.out.1 runs/b.out.2, ok failed'
	try 'bench2tsv -q runs/a.out.1 runs/README.md'
	same "$(cells status)" 'ok failed'
}

@test "HPC Challenge's first banner starts no solve, but a run that dies before HPL has failed" {
	local banner='HPLinpack 2.0  --  High-Performance Linpack benchmark\n'
	try bench2tsv "${banner}Begin of HPL section.\n${banner}WR11C2R4 1 32 1 2 0.06 2.5\n||Ax-b|| PASSED\nFinished 1 tests with\n${banner}Finished 5 tests, with\n"
	succeeds
	same "$(cells status)" 'ok failed'
}
