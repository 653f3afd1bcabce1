#!/usr/bin/env bats
# prof2tsv on Intel Advisor's survey and roofs.
# shellcheck disable=SC2154

load ../../lib/helpers

# survey COLUMNS ROW...: each with commas between its cells, which are then quoted.
survey() {
	printf '%s\n' sep=, '' '"Intel(R) Advisor Command Line Tool' 'Copyright (C) Intel."' \
		'"Survey Data version=1.1.0","delimiter=,"' ''
	printf '"%s"\n' "ID,Function Call Sites and Loops,,Total Time,Self Time,$1" "${@:2}" | sed 's/,/","/g'
}

@test "advisor: Self columns at L1, with no child counted twice" {
	survey 'Self GFLOPS,Self GFLOP,Self Memory GB,Self L2 GB,Self DRAM GB,Data Types,Dynamic sp_compute,Dynamic dp_compute' \
		$'7,[loop in f],a\nb,9s,2.500s,1,2.5,10,0,0,Float32; Float64,9,1' \
		'8,[child]-[loop in f],,9s,2.400s,1,2.5,10,0,0,Float32; Float64,9,1' \
		'9,[loop in g],,9s,0.010s,1,1.005,0.5,0,0,<b>Float32</b>; Float64,,' \
		'10,[loop in h],,9s,< 0.001s,1,3,< 0.001,0,0,Float32; Float64; UInt64,,' \
		'11,[unrolled],,n/a,n/a,,,,,,,,' >survey.csv
	try 'prof2tsv survey.csv'
	warns '< 0.001'
	lacks "$stderr" 'not measured'
	prints 'id\tkernel\ttime_us\tprecision\tflop\tbytes\tflop_fp64\tflop_fp32\tbytes_l1\tmemory_level
7\t[loop in f]\t2500000\tfp32\t2500000000\t10000000000\t\t2500000000\t10000000000\tl1
9\t[loop in g]\t10000\tfp32\t1005000000\t500000000\t\t1005000000\t500000000\tl1
10\t[loop in h]\t\tfp64\t3000000000\t\t3000000000\t\t\tl1'
	try 'prof2tsv -q --counters --levels survey.csv'
	same "$(cells memory_level), $(cells 'Dynamic sp_compute')" 'l1 l1 l1, 9 _ _'
}

@test "advisor: 2016's children hold the FLOPs, and simulated caches give the levels" {
	survey 'GFLOPS,GFLOP,L1 GB' '1,[loop in f],,9s,3s,,,' '2,[child]-[loop in f],,9s,2s,7,4,10' \
		'3,[child]-[loop in f],,9s,1s,7,1,2' >old.csv
	try 'prof2tsv old.csv'
	warns 'precision of the FLOPs is missing'
	same "$(cells precision)" _
	same "$(cells time_us) $(cells flop) $(cells bytes)" '3000000 5000000000 12000000000'
	survey 'Self Elapsed Time,Self GFLOP,Self Memory GB,Self L2 GB,Self L3 GB,Self DRAM GB,Data Types' \
		'1,f,,9s,8s,2s,1,4,3,2,1,Float64' >new.csv
	try 'prof2tsv new.csv'
	warns 'those of one thread'
	same "$(cells bytes), $(cells memory_level)" '1000000000, no column memory_level'
	same "$(cells busy_threads)" 4
	try 'prof2tsv -q new.csv | csvderive | roofceil -h xeon-8380'
	fails 1 'one rank or thread' --ranks
	try 'prof2tsv -q new.csv | csvderive | roofceil -h xeon-8380 --ranks 40'
	same "$(cells peak_gbps)" 5.12
	try 'prof2tsv -q --levels new.csv'
	same "$(cells memory_level), $(cells bytes)" 'dram l3 l2 l1, 1000000000 2000000000 3000000000 4000000000'
}

@test "advisor: a survey of times alone says what to collect, and text is no time" {
	survey Type '1,f,,9s,3s,Scalar' >survey.csv
	try 'prof2tsv survey.csv'
	warns 'not measured: flop, bytes' --collect=roofline
	same "$(cells time_us)" 3000000
	try 'sed s/3s/soon/ survey.csv | prof2tsv'
	fails 1 stdin:8 '"Self Time"' soon
	try 'sed s/3s/3,500s/ survey.csv | prof2tsv'
	fails 1 --decimal
	try 'sed s/3s/3,500s/ survey.csv | prof2tsv -q --decimal ,'
	same "$(cells time_us)" 3500000
}

@test "advisor: the roofs of the machine and of one thread are two presets" {
	printf '%s\n' sep=, Name,Bandwidth,Type 'DRAM Bandwidth (single node),0,memory' 'DRAM Bandwidth,90500000000,memory' \
		'Scalar L1 bandwidth (single-threaded),60000000000,memory' 'L1 bandwidth (single-threaded),400000000000,memory' \
		'DP Vector Add Peak,50000000000,compute' 'DP Vector FMA Peak,100000000000,compute' \
		'DP Vector Add Peak (single-threaded),8000000000,compute' >roofs.csv
	try 'prof2tsv roofs.csv | tee roofs.tsv | cut -f 1,3-6'
	succeeds
	prints 'preset\tkind\tceiling\tvalue\tunit
measured\tcompute\tfp64-add\t0.05\tTFLOP/s
measured\tcompute\tfp64\t0.1\tTFLOP/s
measured\tmemory\tdram\t90.5\tGB/s
measured-thread\tcompute\tfp64-add\t0.008\tTFLOP/s
measured-thread\tcompute\tfp64\t0.008\tTFLOP/s
measured-thread\tmemory\tscalar-l1\t60\tGB/s
measured-thread\tmemory\tl1\t400\tGB/s'
	survey 'Self GFLOP,Self Memory GB,Data Types' '1,f,,9s,1s,1,100,Float64' >survey.csv
	try 'prof2tsv survey.csv | csvderive | roofceil --roofs roofs.tsv -h measured-thread'
	succeeds
	near "$(cells pct_of_ceiling)" 25
	try 'prof2tsv' 'Name,Bandwidth,Type,Device\nL3 Bandwidth,1e9,memory,CPU\nL3 Bandwidth,2e9,memory,GPU\n'
	same "$(cells preset), $(cells value)" 'measured measured-gpu, 1 2'
	try 'prof2tsv' 'Name,Bandwidth,Type\nDRAM Bandwidth,0,memory\n'
	fails 1 'no measured ceiling'
}
