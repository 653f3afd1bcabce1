#!/usr/bin/env bats
# Processes, folders, harnesses and failures.
# shellcheck disable=SC2154

load ../../lib/helpers

# go_run NANOSECONDS...: one process of go test -bench.
go_run() {
	printf 'pkg: p\n'
	printf 'BenchmarkA-2 \t 9\t %s ns/op\t '"${allocations:-0}"' allocs/op\n' "$@"
	echo PASS
}

@test "with four processes a side, each counts once by its median" {
	mkdir old new
	for i in 1 2 3 4; do
		printf 'kernel,time_us\n' | tee old/$i.csv >new/$i.csv
		printf 'a,%s\n' "${i}0" "${i}1" 999 >>old/$i.csv
		printf 'a,%s\n' "${i}1" "${i}2" 999 >>new/$i.csv
	done
	try 'benchdiff old new/'
	succeeds
	same "$(cells series) $(cells n_base) $(cells base) $(cells new) $(cells processes)" 'new/ 4 26 27 4'
	try 'benchdiff --markdown old new'
	lacks "$output" 'one process'
	rm new/4.csv
	try 'benchdiff old new'
	same "$(cells n_base) $(cells n_new) $(cells processes)" '12 9 3'
}

@test "one process a side is said in the summary, the picture and the gate" {
	go_run 10 11 12 13 >old.txt
	go_run 20 22 24 26 >new.txt
	try 'benchdiff old.txt new.txt'
	succeeds
	same "$(cells benchmark) $(cells speedup) $(cells processes) $(cells base_unit)" 'BenchmarkA 0.5 1 s'
	try 'benchdiff --summary old.txt new.txt'
	same "$(cells few_processes)" 1
	for command in '--markdown old.txt new.txt' '--summary --markdown old.txt new.txt' 'old.txt new.txt | svgplot'; do
		try "benchdiff $command"
		holds "$output" 'one process'
	done
	try 'benchdiff --fail-slower 5 -o table.tsv old.txt new.txt'
	fails 1 '100% slower' 'one process'
}

@test "a harness's processes count in one file, and in a table that bench2tsv stored" {
	for i in 1 2 3 4; do go_run "${i}0" "${i}2"; done >old.txt
	bench2tsv old.txt >old.tsv
	for pair in 'old.txt old.txt' 'old.tsv old.txt' 'old.txt old.tsv'; do
		try "benchdiff $pair"
		succeeds
		same "$(cells n_base) $(cells n_new) $(cells speedup)" '4 4 1'
	done
}

@test "several values each have their own direction" {
	local table='build,name,time_ms,tflops,joules\nold,a,1,1,1\nnew,a,2,4,8\n'
	try 'benchdiff --by build -y time_ms,tflops' "$table"
	succeeds
	same "$(cells metric), $(cells speedup)" 'time_ms tflops, 0.5 4'
	try 'benchdiff --by build -y tflops,joules' "$table"
	fails 1 '"joules"' --better
	try 'benchdiff --by build -y tflops,joules --better lower' "$table"
	same "$(cells speedup)" '4 0.125'
	try 'benchdiff --by build -y tflops -y joules --better lower,higher' "$table"
	same "$(cells speedup)" '0.25 8'
	try "benchdiff --by build -y 'time, ms'" 'build;name;time, ms\nold;a;1\nnew;a;2\n'
	same "$(cells speedup)" 0.5
}

@test "a count of 0 is a measurement, and a rise from it fails the gate" {
	go_run 5 >none.txt
	allocations=3 go_run 5 >three.txt
	try 'benchdiff --fail-slower 5 -y ns/op,allocs/op none.txt none.txt'
	succeeds
	same "$(cells metric), $(cells verdict)" 'ns/op allocs/op, unsure same'
	try 'benchdiff --fail-slower 5 -y allocs/op three.txt none.txt'
	same "$status $(cells verdict) $(cells speedup)" '0 faster _'
	try 'benchdiff --fail-slower 5 -y allocs/op none.txt three.txt'
	fails 1 'went from 0 to 3'
}

@test "a zero passes only as the clock's resolution, on both sides" {
	gate() { try "benchdiff --fail-slower 5 --by b -o t.tsv; s=\$?; cat t.tsv; exit \$s" "b,$1\n$(printf 'old,%s\\n' "${@:2:3}")$(printf 'new,%s\\n' "${@:5}")"; }
	gate time_s 0 0 0.01 0 0.01 0.02
	same "$status $(cells verdict)" '0 unsure'
	gate time_s 0 0 0 0 0 0
	same "$status $(cells verdict)" '0 same'
	gate time_s 0.01 0.01 0.01 0 0.01 0.01
	same "$status $(cells verdict)" '1 failed'
	gate time_s 0 9.1 9.2 0 9.1 9.2
	same "$status $(cells verdict)" '1 failed'
	gate tflops 0 0 0 0 0 0
	same "$status $(cells verdict)" '1 failed'
}

@test "a key that both sides skipped passes, but a gate must compare something" {
	{ go_run 5 && echo '--- SKIP: BenchmarkB'; } >some.txt
	printf 'goos: linux\npkg: p\n--- SKIP: BenchmarkB\n' >skips.txt
	try 'benchdiff --fail-slower 5 some.txt some.txt'
	succeeds
	same "$(cells verdict)" 'unsure skipped'
	try 'benchdiff --fail-slower 5 skips.txt some.txt'
	fails 1 'compared nothing'
	try 'benchdiff --fail-slower 5 some.txt skips.txt'
	fails 1 '1 missing'
}

@test "a crashed process in a folder fails the gate, and is named" {
	mkdir old new
	go_run 5 | tee old/1 old/2 >new/2
	: >new/1
	try 'benchdiff -q --fail-slower 5 old new'
	fails 1 'first at new/1' '1 failed to run'
	{ printf 'benchmark\tparameters\tvalue\tunit\tbetter\tstatus\n' && yes $'x\t\t\t\t\tfailed' | head -n 3000 &&
		printf 'a\t\t2\tB/s\thigher\tok\n'; } >late.tsv
	try "sed 's/\t2\t/\t6\t/' late.tsv | benchdiff late.tsv -"
	same "$(cells verdict), $(cells speedup)" 'failed unsure, _ 3'
}

@test "--by finds the old build by its name, and a gate never guesses" {
	try 'benchdiff --by b' 'b,time_s\npr,2\nMain,1\n'
	succeeds
	same "$(cells series) $(cells speedup)" 'pr 0.5'
	try 'benchdiff --by b --fail-slower 5' 'b,time_s\nx,2\ny,1\n'
	fails 1 --baseline 'x, y'
	try 'benchdiff --by b --fail-slower 5' 'b,time_s\nold,2\nmain,1\n'
	fails 1 --baseline
	try 'benchdiff --by b --fail-slower 5 --baseline x' 'b,time_s\nx,2\ny,1\n'
	succeeds
}

@test "--by can name a harness's parameter" {
	try 'benchdiff --by impl' 'BenchmarkA/impl=new/n=1 \t 9\t 2 ns/op\nBenchmarkA/impl=old/n=1 \t 9\t 8 ns/op\n'
	succeeds
	same "$(cells parameters), $(cells series) $(cells speedup)" 'n=1 procs=1, new 4'
}

@test "nccl-tests is compared by its times, since small bandwidths round to 0" {
	log() { printf '# nThread 1\n#  size count type time algbw busbw #wrong\n 8 2 float %s 0.00 0.00 0\n# Avg bus bandwidth : 0\n' "$1"; }
	log 10.00 >old.log
	log 20.00 >new.log
	try 'benchdiff old.log new.log'
	succeeds
	same "$(cells speedup)" 0.5
}

@test "a profile is sent to timerank" {
	prof2tsv -q "$ROOT/examples/torch_trace.json.gz" >calls.tsv
	try 'benchdiff calls.tsv calls.tsv'
	fails 1 'timerank --baseline'
	printf 'function\tstack\tsamples\tcount\nf\tmain;f\t2\t9\n' >cpu.tsv
	try 'benchdiff cpu.tsv cpu.tsv'
	fails 1 'timerank --baseline'
}

@test "a key that some new processes lost fails, though a folder can hold several programs" {
	mkdir old new
	for i in 1 2 3 4 5; do printf 'kernel,time_us\na,%s\nb,%s\n' $i $i | tee old/$i.csv >new/$i.csv; done
	printf 'kernel,time_us\nc,1\n' | tee old/other.csv >new/other.csv
	rm new/5.csv
	try 'benchdiff --fail-slower 5 old new'
	succeeds
	printf 'kernel,time_us\na,2\n' >new/2.csv
	try 'benchdiff --fail-slower 5 old new'
	fails 1 '"b" is missing from 1 of its 4 processes in new'
	same "$(cells verdict)" 'unsure failed unsure'
	try 'benchdiff --fail-slower 5 new new'
	succeeds
}

@test "asv's memory is compared beside its times, and IMB by its times" {
	asv() { printf '{"commit_hash": "c", "env_name": "e", "results": {"time_a": 1, "peakmem_b": %s, "track_c": -1}}' "$1"; }
	asv 100 >old.json
	asv 200 >new.json
	try 'benchdiff --fail-slower 5 old.json new.json'
	fails 1 '"peakmem_b" is 100% slower'
	same "$(cells benchmark), $(cells base_unit)" 'time_a peakmem_b, s B'
	imb() { printf '# Intel MPI Benchmarks 2021\n# Benchmarking PingPong\n#bytes #repetitions t[usec] Mbytes/sec\n1 9 %s %s\n# All processes entering MPI_Finalize\n' "$@"; }
	imb 100.00 0.01 >old.txt
	imb 250.00 0.00 >new.txt
	try 'benchdiff old.txt new.txt'
	near "$(cells speedup)" 0.4
}

@test "a spread that github-action-benchmark kept is not compared" {
	echo '{"entries": {"s": [{"tool": "googlecpp", "benches": [{"name": "a_median", "value": 2, "unit": "ns/iter"},
		{"name": "a_stddev", "value": 1, "unit": "ns/iter"}]}]}}' >data.js
	try 'benchdiff data.js data.js'
	succeeds
	same "$(cells benchmark)" a_median
}

@test "with no gate of its own, it passes an earlier one's failure to any reader" {
	try 'benchdiff --by b | cat' 'b,time_s\nold,1\nnew,1\n#gate failed: roofceil: too slow\n'
	holds "$output" '#gate failed: roofceil: too slow'
}
