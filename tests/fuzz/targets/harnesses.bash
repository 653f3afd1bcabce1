# shellcheck shell=bash disable=SC2034,SC2016

target_harness_json() {
	fuzzer=tools/bench2tsv
	local text
	for text in \
		'{"context": {"date": "2026-01-01"}, "benchmarks": [{"name": "a/1/k:2_mean", "run_type": "aggregate", "iterations": 2, "real_time": 2, "time_unit": "ms"}]}' \
		'{"results": [{"command": "a", "times": [1, 2], "exit_codes": [0, null], "parameters": {"n": "1"}}]}' \
		'{"devices": [], "benchmarks": [{"name": "k", "states": [{"device": 0, "axis_values": [{"name": "x", "type": "float64", "value": "1"}], "summaries": [{"tag": "nv/cold/time/gpu/mean", "data": [{"name": "value", "value": "2"}]}]}]}]}' \
		'{"machine_info": {}, "benchmarks": [{"fullname": "a[8]", "params": {"n": 8}, "stats": {"median": 2, "data": [1]}}]}' \
		'{"benchmarks": [{"runs": [{"values": [1, 2]}]}], "metadata": {"name": "x", "unit": "byte"}}' \
		'[{"benchmark": "a", "mode": "thrpt", "primaryMetric": {"scoreUnit": "ops/ms", "rawData": [[1], [4]]}, "secondaryMetrics": {"b": {"score": 1}}}]' \
		'{"commit_hash": "c", "date": 1, "result_columns": ["result", "params", "samples"], "results": {"time_a": [[1, NaN], [["1", "2"]], [[1], null]]}}' \
		'window.BENCHMARK_DATA = {"entries": {"s": [{"date": 1, "benches": [{"name": "b", "value": 2, "unit": "Kelem/s"}]}]}}'; do
		echo "$text" | seed '' ab
	done
}

target_harness_logs() {
	fuzzer=tools/bench2tsv
	local text
	seed '' b <bench_go_synthetic.txt
	for text in \
		'Benchmark Time CPU Iterations x\na/8 2 us 1 us 9 3Ki/s\na/8_mean 2 us 1 us 2 k=1m\nb SKIPPED: x' \
		'name,iterations,real_time,cpu_time,time_unit,bytes_per_second,items_per_second,label,error_occurred,error_message\n"a""",1,2,3,ns,,,,,' \
		'"Benchmark","Mode","Threads","Samples","Score","Error","Unit","Param: n"\n"a:b","avgt",1,5,"1,5",1,"ms/op",1' \
		'Benchmarking a: Warming up for 1\na time: [1 ps 2 ns 3 ms]\nthrpt: [1 B/s 2 GiB/s 3 B/s]\ntest b ... bench: 1 ns/iter (+/- 1)' \
		'0: # OSU MPI Bandwidth Test\n0: # [ pairs: 1 ] [ window size: 2 ]\n0: # Size  MB/s  Avg Latency(us)\n0: 1 2.00 3.00' \
		'# Intel MPI Benchmarks 4\n# Date : Fri Sep 11 15:04:20 2020\n# Benchmarking A\n# #processes = 2\n#bytes #repetitions t[usec]\n1 2 3' \
		'a_perf\n# nThread 1\n# Rank\n# size count type root time algbw busbw #wrong\n 8 2 f -1h:1 NCCL INFO\n 1 2 3 0\n# Avg bus bandwidth' \
		'BabelStream\nArray size: 1 MB\nFunction  MBytes/sec  Min Max Average\nDot 1 2 3 4\nFailed Validation' \
		'HPLinpack 2\nWR1 1 2 3 4 5 6\n||Ax-b|| PASSED\nFinished 1 tests'; do
		printf '%b\n' "$text" | seed '' b
	done
}
