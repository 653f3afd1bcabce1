#!/usr/bin/env bats
# The harnesses that write JSON or CSV.  All the files here are synthetic.
# shellcheck disable=SC2154

load ../../lib/helpers

# report NAME TYPE TIME [MORE]: one of Google Benchmark's.
report() {
	printf '{"name": "%s", "run_type": "%s", "iterations": 3, "real_time": %s, "cpu_time": 1, "time_unit": "us"%s}' \
		"$1" "$2" "$3" "${4:+, $4}"
}

google() {
	local IFS=,
	printf '{"context": {"date": "2026-03-01T12:00:00+01:00", "mhz_per_cpu": 1},\n"benchmarks": [%s]}\n' "$*"
}

@test "Google Benchmark's JSON: runs, parameters, counters, errors and skips" {
	google "$(report mm/64/k:8/real_time iteration 2 '"bytes_per_second": 5e9')" \
		"$(report mm/64/k:8/real_time_mean aggregate 2)" "$(report rolling_mean iteration 4)" \
		"$(report bad iteration 0 '"error_occurred": true')" "$(report gpu iteration 0 '"skipped": true')" >g.json
	try 'bench2tsv g.json'
	succeeds
	same "${output%%$'\n'*}" "$(tr ' ' '\t' <<<'benchmark parameters metric value unit better status process commit date file arg1 k')"
	same "$(cells benchmark), $(cells parameters)" 'mm/real_time rolling_mean bad gpu, arg1=64 k=8 _ _ _'
	same "$(cells value), $(cells status), $(cells process)" '2e-6 4e-6 _ _, ok ok failed skipped, 1 1 1 1'
	holds "$(cells date)" 2026-03-01T12:00:00+01:00
	try 'bench2tsv --metric bytes_per_second g.json'
	same "$(cells value), $(cells unit), $(cells better)" '5000000000 _ _, B/s _ _, higher _ _'
	try 'bench2tsv --metric flops g.json'
	fails 1 '"flops"' 'real_time, cpu_time, bytes_per_second'
	try 'cat g.json g.json | gzip | bench2tsv'
	same "$(cells process)" '1 1 1 1 2 2 2 2'
}

@test "Google Benchmark's median stands for runs that are absent" {
	google "$(report a_mean aggregate 5)" "$(report a_median aggregate 3)" "$(report a_stddev aggregate 1)" >g.json
	try 'bench2tsv g.json'
	succeeds
	same "$(cells benchmark) $(cells value)" 'a 3e-6'
}

@test "Google Benchmark's CSV tells statistics from names that look like them" {
	{
		echo 'Run on (2 X 2000 MHz CPU s)'
		echo name,iterations,real_time,cpu_time,time_unit,bytes_per_second,items_per_second,label,error_occurred,error_message
		printf '"%s",%s,%s,1,ms,,,"a, b",,\n' a 9 1 a 9 3 a_mean 2 2 a_median 2 2 a_stddev 2 1 a_cv 2 999 a_max 2 3 \
			'b<""x"">_mean' 9 7 'b<""x"">_mean' 9 8
		printf '"%s",,,,,,,,%s,"why"\n' broken true absent false
	} >g.csv
	try 'bench2tsv g.csv'
	succeeds
	same "$(cells benchmark)" 'a a b<"x">_mean b<"x">_mean broken absent'
	same "$(cells value), $(cells status)" '0.001 0.003 0.007 0.008 _ _, ok ok ok ok failed skipped'
}

@test "hyperfine 1 and 2: each run is a process, and a bad exit has no time" {
	try bench2tsv '{"results": [{"command": "a 1", "times": [1, 2, 3], "exit_codes": [0, null, 1], "parameters": {"file": "1"}}]}'
	succeeds
	same "$(cells value), $(cells status), $(cells process), $(cells param_file)" '1 _ _, ok failed failed, 1 2 3, 1 1 1'
	try bench2tsv '{"schema_version": 2, "results": [{"command": "a", "name": "b", "measurements": [
		{"time_wall_clock": {"value": 4, "unit": "second"}, "exit_code": 0}, {"time_wall_clock": {"value": 1}, "exit_code": 2}]}]}'
	same "$(cells benchmark), $(cells value)" 'b b, 4 _'
}

@test "nvbench, in both layouts; an exception is no skip" {
	local time='{"tag": "nv/cold/time/gpu/mean", "hint": "duration", "data": [{"name": "value", "value": "0.25"}]}'
	try bench2tsv '{"devices": [], "benchmarks": [{"name": "k", "min_time": 9, "states": [
		{"device": 0, "axis_values": [{"name": "x", "type": "float64", "value": "0.10000000000000001"}], "summaries": ['"$time"']},
		{"device": 1, "summaries": null, "is_skipped": true, "skip_reason": "Not here"},
		{"device": 2, "summaries": null, "is_skipped": true, "skip_reason": "Unexpected error: no memory"}]}]}'
	succeeds
	same "$(cells x), $(cells value), $(cells status)" '0.1 _ _, 0.25 _ _, ok skipped failed'
	try bench2tsv '{"devices": [], "benchmarks": [{"name": "k", "states": {"s": {"device": 0,
		"axis_values": {"n": {"type": "int64", "value": 8}}, "summaries": {"Average GPU Time (Cold)": {"value": {"value": 2}}}}}}]}'
	same "$(cells parameters), $(cells value)" 'device=0 n=8, 2'
}

@test "pytest-benchmark: rounds or the median, and no object's address" {
	try bench2tsv '{"machine_info": {"node": "secret"}, "commit_info": {"id": "abc"}, "datetime": "2026-01-02T03:04:05", "benchmarks": [
		{"fullname": "t.py::a[8-x]", "params": {"n": 8, "s": "x"}, "options": {"min_time": 7}, "stats": {"median": 2, "data": [1, 3]}},
		{"fullname": "t.py::b[f0]", "params": {"f": "UNSERIALIZABLE[<function at 0x7f>]"}, "stats": {"median": 5}},
		{"fullname": "t.py::c", "params": null, "stats": {"median": 6, "data": [1, "and so on"]}}]}'
	succeeds
	same "$(cells parameters), $(cells value), $(cells commit)" 'n=8 s=x n=8 s=x id=f0 _, 1 3 5 6, abc abc abc abc'
	lacks "$output" secret 0x7f
}

@test "pyperf: the mean of each process, without warm-ups or calibration" {
	try bench2tsv '{"benchmarks": [{"runs": [{"warmups": [[1, 9]], "metadata": {"date": "2026-01-01 10:00:00"}},
		{"values": [1, 2, 6], "warmups": [[1, 9]], "metadata": {"date": "2026-01-01 10:00:09"}}, {"values": [4]}]}], "metadata": {"name": "x"}}'
	succeeds
	same "$(cells benchmark), $(cells value), $(cells process)" 'x x, 3 4, 1 2'
	same "$(cells date)" '2026-01-01 10:00:00 2026-01-01 10:00:00'
}

@test "JMH: the mean of each fork, mixed modes, and CSV with decimal commas" {
	try bench2tsv '[{"benchmark": "a", "mode": "thrpt", "threads": 1, "measurementTime": "5 s", "params": {"n": "2"},
		"primaryMetric": {"score": 9, "scoreUnit": "ops/ms", "rawData": [[1, 3], [4, 6]]}},
		{"benchmark": "a", "mode": "sample", "threads": 1, "primaryMetric": {"score": 7, "scoreUnit": "ms/op"}},
		{"benchmark": "b", "mode": "avgt", "threads": 1, "primaryMetric": {"score": "NaN", "scoreUnit": "ms/op"}}]'
	succeeds
	same "$(cells value), $(cells unit), $(cells better)" '2000 5000 0.007 _, op/s op/s s s, higher higher lower lower'
	same "$(cells status), $(cells process)" 'ok ok ok failed, 1 2 3 4'
	printf '"Benchmark";"Mode";"Threads";"Samples";"Score";"Score Error (99,9%%)";"Unit";"Param: n"\r
"a";"avgt";1;5;"1,500";"0,1";"ms/op";10\r\n"a:·gc.count";"avgt";1;5;"3,000";NaN;"counts";10\r\n"a";"avgt";1;5;"2,500";"0,1";"ms/op";10' >j.csv
	try 'bench2tsv -y all j.csv'
	same "$(cells metric), $(cells value), $(cells status)" 'score gc.count score, 0.0015 3 _, ok ok failed'
}

@test "JMH: a profiler's metric has its fork's process, also if it lacks later forks" {
	try 'bench2tsv -y all' '[{"benchmark": "a", "primaryMetric": {"scoreUnit": "s/op", "rawData": [[1], [2], [3]]},
		"secondaryMetrics": {"gc": {"scoreUnit": "counts", "rawData": [[4, 6], [7]]}}},
		{"benchmark": "b", "primaryMetric": {"scoreUnit": "s/op", "rawData": [[8]]}}]'
	succeeds
	same "$(cells value), $(cells process)" '1 5 2 7 3 8, 1 1 2 2 3 4'
}

@test "asv 1 and 2: the last parameter varies fastest, null failed and NaN was skipped" {
	cat >a.json <<'END'
{"commit_hash": "c", "env_name": "existing-py_home_someone", "date": 86400000, "result_columns": ["result", "params"],
"results": {"m.time_a": [[1, null, NaN, 4], [["1", "2"], ["'x'", "'y'"]]], "m.time_b": [null], "m.peakmem_c": [[64], []]}}
END
	try 'bench2tsv a.json'
	succeeds
	same "$(cells arg1), $(cells arg2), $(cells value)" '1 1 2 2 _, x y x y _, 1 _ _ 4 _'
	same "$(cells status)" 'ok failed skipped ok failed'
	holds "$(cells date)" 1970-01-02T00:00:00Z
	mkdir machine && cp a.json machine && echo '{"machine": "m"}' >machine/machine.json
	echo '{"commit_hash": "d", "env_name": "py3", "results": {"m.time_b": 2, "m.time_d": {"result": [3], "params": []}}}' >machine/b.json
	try 'bench2tsv machine'
	succeeds
	same "$(cells value), $(cells env)" '1 _ _ 4 _ 2 3, existing existing existing existing existing py3 py3'
	lacks "$output" someone
}

@test "github-action-benchmark: directions, and nothing about the authors" {
	entry() {
		printf '{"commit": {"author": {"name": "Somebody", "email": "x@example.com"}, "id": "c1", "message": "private"},
			"date": 1000, "tool": "%s", "benches": [{"name": "b", "value": 2, "unit": "%s"}]}' "$@"
	}
	echo "window.BENCHMARK_DATA = {\"entries\": {\"s\": [$(entry jmh ops/ms), $(entry pytest iter/sec),
		$(entry go 'ms/op\t 0 B/op'), $(entry customBiggerIsBetter points), $(entry customSmallerIsBetter MB)]}};" >data.js
	try 'bench2tsv data.js'
	succeeds
	same "$(cells value), $(cells unit)" '2000 2 0.002 2 2, op/s op/s s points MB'
	same "$(cells better), $(cells process)" 'higher higher lower higher lower, 1 2 3 4 5'
	lacks "$output" Somebody example.com private
}

@test "cut JSON is a failed run, and other JSON is refused" {
	google "$(report a iteration 2)" "$(report b iteration 2)" | head -c 230 >cut.json
	try 'bench2tsv cut.json'
	warns 'cut.json:1' 'cut short'
	same "$(cells value) $(cells status)" '_ failed'
	try bench2tsv '[{"name": "a", "time_us": 2}]'
	fails 1 stdin 'no results of a harness'
	try bench2tsv '{"results": [{"command": "a", "times": [1,, 2]}]}'
	fails 1 stdin:1
}

@test "github-action-benchmark: a name with both a rate and a time is two cases" {
	try bench2tsv '{"entries": {"s": [{"tool": "jmh", "benches": [{"name": "a", "value": 2, "unit": "ops/ms"},
		{"name": "a", "value": 3, "unit": "ms/op"}, {"name": "a", "value": 4, "unit": "ops/s"}, {"name": "b", "value": 5, "unit": "misses/key"}]}]}}'
	succeeds
	same "$(cells parameters), $(cells value), $(cells better)" '_ unit=s _ _, 2000 0.003 4 5, higher lower higher lower'
}

@test "pyperf before 1.0" {
	try bench2tsv '{"version": 5, "benchmarks": [{"common_metadata": {"name": "x"}, "runs": [{"samples": [1, 2]}]}]}'
	succeeds
	same "$(cells benchmark) $(cells value)" 'x 1.5'
}
