#!/usr/bin/env bats
# common/measure, and the reader's part in it.  tests/system/agree.bats has all the filters at once.

load ../lib/helpers

# kept TABLE: the names of the rows that count, in order.
kept() {
	try 'shapecount -q -k name' "$1"
	succeeds
	output=$(cells name)
}

@test "times and rates are told apart, and read in one unit" { unit measure/value; }
@test "parameters join the key, and results and repeats do not" { unit measure/key; }

@test "a total is known by its label, wherever it stands" {
	local label
	for label in Total TOTAL total Totals Total: 'Grand Total' '**Total**' Overall Sum All \
		'Total (2 kernels)' ''; do
		kept "name,ms\na,60\nb,40\n$label,100\n" && prints 'a b'
	done
	kept 'name,ms\na,60\nb,40\nTotal,100\nAverage,50\n' && prints 'a b'
	kept 'name,ms\nTotal,120\na,60\nb,40\n' && prints 'a b'
	kept 'app,name,ms\nx,a,6\nx,b,4\nx,Subtotal,10\ny,a,1\ny,Subtotal,1\n' && prints 'a b'
	kept '{"name": "a", "ms": 6}\n{"name": "Total", "ms": 6}\n' && prints a
}

@test "a function called total or sum is no total, and nor is a table of totals" {
	kept 'name,ms\na,60\nb,40\ntotal,5\n' && prints 'a b total'
	kept 'name,calls,ms\na,1,60\nb,1,40\nsum,2,70\n' && prints 'a b sum'
	kept 'name,ms\nTotal,60\nTotal,40\n' && prints Total
	try 'polyfit -g phase -x n -y ms' 'phase,n,ms\nio,1,1\nio,2,2\nTotal,1,5\nTotal,2,9\n'
	succeeds
	same "$(cells c1)" '1 4'
}

@test "a row with another label is a total if its numbers prove it" {
	local label parts='name,ms\na,40.5\nb,21\nc,12\n'
	for label in 'All kernels' '(all)' '*' Σ Aggregate 'Sum of all' end-to-end; do
		kept "$parts$label,73.5\n" && prints 'a b c'
		kept "$parts$label,60\n" && [ "$output" != 'a b c' ]
	done
	kept "${parts}Geomean,21.7\n" && prints 'a b c'
	kept "${parts}Min,12\nMax,40.5\nMean,24.5\nStddev,14.6\n" && prints 'a b c'
	kept 'name,ms\na,40\nSum,74\nb,21\nc,12\n' && prints 'a b c'
	kept 'app,name,ms\nx,a,4\nx,b,2\nx total,t,6\ny,a,3\ny,b,1\ny total,t,4\n' && prints 'a b'
	kept 'name,rank,ms\na,0,4\nb,1,2\nt,all,6\n' && prints 'a b'
	kept 'name,requests,avg_ms\na,9,4\nb,5,2\nc,6,1\nAggregated,20,2.6\n' && prints 'a b c'
	kept 'name,time,unit\na,400,ms\nb,600,ms\ntotal,1,s\n' && prints 'a b'
	awk 'BEGIN { print "name,ms"; for (i = 0; i < 40000; i++) print "a,2"; print "Sum,80000" }' >long
	try 'shapecount -q -k name long'
	same "$(cells name)" a
}

@test "a kernel keeps its row, whatever it is called, if its time is no total" {
	kept 'name,ms\na,40\nTotal,21\nc,12\n' && prints 'a c Total'
	kept 'name,ms\na,40\ntotal,45\nc,12\n' && prints 'a c total'
	kept 'name,ms,runs\na,40,1\nc,12,1\ntotal,21,5\n' && prints 'a c total'
	kept 'name,time\na,4 s\nc,6 s\ntotal,100 ms\n' && prints 'a c total'
	kept 'name,ms\nsum,10.1\nmin,10.2\nmax,10\nmean,10.1\n' && prints 'max mean min sum'
	kept 'name,ms\ngemm,3\nMean,7\nMax,2\nTotal,12\n' && prints 'gemm Max Mean'
	kept 'name,ms\na,9\ntotal,2\na,8\ntotal,3\na,4\ntotal,9\na,5\n' && prints 'a total'
	kept 'name,ms\na,3\nb,1\nstd::max,1\n' && prints 'a b std::max'
	kept 'name,ms\na,100\nb,200\nc,300\nd,600\n' && prints 'a b c d'
}

@test "steps are known without their ids" {
	kept 'JobID|Partition|name\n1234_5+|cpu|a\n1234_5+||b\n7|cpu|c\n' && prints 'a c'
	kept 'JobName|name\nmd|a\nbatch|b\nextern|c\n' && prints a
}

@test "a run has failed by any of the usual columns" {
	local case
	for case in 'status/ok/error: no memory' status/ok/OUT_OF_MEMORY state/done/Aborted \
		returncode/0/-9 success/true/False; do
		IFS=/ read -r column good bad <<<"$case"
		try 'polyfit -q -x n -y ms' "n,ms,$column\n1,2,$good\n2,4,$good\n3,1,$bad\n"
		same "$(cells c1)" 2
	done
}

@test "polyfit fits applications apart, and fits across kernels" {
	printf 'app,n,s\na,1,10\na,2,20\na,3,30\nb,1,1\nb,2,2\nb,3,3\n' >apps
	try 'cat apps | polyfit -x n -y s'
	succeeds
	same "$(cells app) $(cells c1)" 'a b 10 1'
	try "polyfit -g '' -x n -y s apps"
	same "$(cells c1)" 5.5
	try 'polyfit -x n -y s' 'kernel,n,s\na,1,1\nb,1,3\nc,2,4\nd,3,6\n'
	same "$(cells c1)" 2
}

@test "the first line of a log with dates is no header" {
	try csvderive '2026-03-01T10:00:00,job=1,ok\n2026-03-01T11:00:00,job=2,ok\n'
	fails 1 --no-header
}

@test "rows that are left out keep the others' line numbers" {
	try 'polyfit -x n -y ms' 'name,n,ms\nTotal,9,9\na,1,1\nb,2,oops\n'
	fails 1 stdin:4 oops
}

@test "rows are judged alike across batches, on any number of threads" {
	awk 'BEGIN {
		print "name,iterations,real_time,time_unit" >"bench.csv"
		print "JobID|name|s" >"jobs.txt"
		for (i = 0; i < 30000; i++) {
			printf "B%d,9,1,us\nB%d,9,3,us\nB%d_mean,2,2,us\n", i, i, i >"bench.csv"
			printf "B%d_median,2,2,us\nB%d_stddev,2,1,us\n", i, i >"bench.csv"
			printf "%d|a|5\n%d.batch|a|5\n%d.0|a|2\n%d.1|a|2\n", i, i, i, i >"jobs.txt"
		}
		print "0|Total|9" >"jobs.txt"
	}'
	for threads in 1 3; do
		try "shapecount -j $threads -k time_unit -y real_time bench.csv"
		same "$(cells count)" 120000
		try "shapecount -j $threads -k name -y s jobs.txt"
		warns '90000 rows are steps' '1 row is a total'
		same "$(cells count)" 150000
	done
}

@test "Google Benchmark's mean stands for runs that are not in the table" {
	kept 'name,iterations,real_time\nB_mean,3,2\nB_median,3,2\nB_stddev,3,1\nB_cv,3,0.5\n'
	prints B_mean
	kept 'name,iterations,real_time\nB,9,1\nB,9,3\nB_mean,2,2\nB_stddev,2,1\nB_max,2,3\nB_BigO,,1\n'
	prints B
	kept 'name,iterations,real_time\nB_mean,9,1\nB_median,9,3\nC_stddev,9,2\n'
	prints 'B_mean B_median C_stddev'
}

@test "a table of Slurm's steps alone can be studied, and sorting hides no step" {
	kept 'JobID|name|s\n1.0|a|1\n1.1|b|1\n1.batch|c|2\n' && prints 'a b'
	kept 'JobID|name|s\n1.batch|a|1\n2.batch|b|1\n' && prints 'a b'
	kept 'JobID|name|s\n1.0|a|1\n2.0|b|1\n1|c|2\n2|d|2\n' && prints 'c d'
}

@test "an exit code marks a failed run, and a column in doubt stops a comparison" {
	try 'polyfit -x n -y s' 'n,s,ExitCode\n1,2,0:0\n2,4,0:0\n3,1,0:9\n'
	warns 'did not complete'
	same "$(cells c1)" 2
	printf 'name,tile,ms\na,8,1\na,64,9\n' >runs.csv
	try 'benchdiff runs.csv runs.csv'
	fails 1 "-k 'name,tile'" "-k 'name'"
	try 'benchdiff -k name,tile runs.csv runs.csv'
	same "$(cells tile)" '8 64'
}

@test "a table with no run says so" {
	try 'polyfit -x n -y s' 'n,s,status\n1,2,failed\n2,3,skipped\n'
	fails 1 'no row is a measurement'
}

@test "--unit converts rows that state their own, and never overrules a header" {
	try 'polyfit -x n -y value --unit ms' 'n,value,unit\n1,500,us\n2,1,ms\n'
	succeeds
	same "$(cells y_name) $(cells c1)" 'value (ms) 0.5'
	try 'scalefit -q -x n --unit ms' 'n,value,unit\n1,500,us\n2,1,ms\n'
	same "$(cells median)" '0.5 1'
	try 'polyfit -x n -y time_us --unit ms' 'n,time_us\n1,500\n2,1000\n'
	fails 1 'states another unit'
	try 'polyfit -x n -y time --unit fortnight' 'n,time\n1,500\n2,1000\n'
	fails 2 fortnight
	try 'polyfit -x n -y value' 'n,value,unit\n1,500,us\n2,1,GB/s\n'
	fails 1 stdin:3 'not a unit of time'
}

@test "a first line of data is not taken for the header" {
	local table
	for table in '1.5,2\n3,4\n' 'gemm,16,200\nconv,32,150\n' 'gemm\t1\t9\ngemm\t2\t500\n' \
		'a\t100\t12 ns/op\nb\t7\t900 ns/op\n'; do
		try csvderive "$table"
		fails 1 stdin:1 --no-header
		try 'csvderive --lenient' "$table"
		same "$status" 0
	done
	for table in 'kernel,1,2,4\ngemm,10.5,6.1,3.2\n' 'kernel\t1\t2\na\t1\t3\n' 'name,2024\na,7\n'; do
		try csvderive "$table"
		succeeds
	done
	try 'csvderive --no-header -c 3,1 | csvderive -q' '5,6,7\n8,9,10\n'
	succeeds
	prints '3\t1\n7\t5\n10\t8'
}

@test "traces and CPU profiles are sent to prof2tsv" {
	local text
	for text in '{\n "schemaVersion": 1,\n "traceEvents": [{"ph": "X", "ts": 1, "dur": 2}]}\n' \
		"# Samples: 4K of event 'cycles'\n#\n  60.00%  app  app  [.] f\n  40.00%  app  app  [.] g\n" \
		'Flat profile:\n\nEach sample counts as 0.01 seconds.\n' 'main;f 3\nmain;f;g 4\n' \
		'# callgrind format\nevents: Ir\n'; do
		try timerank "$text"
		fails 1 prof2tsv
	done
}

@test "a row of units in brackets is read back, even with one column or no row" {
	try 'shapecount -k time -y time' 'time\n[ms]\n2\n'
	succeeds
	same "$(cells weighted_by)" 'time (ms)'
	try 'polyfit -q -x n -y time --partial' 'n\ttime\n\t[ms]\n'
	same "$(cells y_name)" 'time (ms)'
}
