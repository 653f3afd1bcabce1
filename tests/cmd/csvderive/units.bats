#!/usr/bin/env bats
# Units that are not in the header, the last resorts, and Google Benchmark's tables.
# shellcheck disable=SC2016

load ../../lib/helpers

@test "a row of units gives what the header leaves open, and never overrules it" {
	try csvderive 'k,flop,bytes,time\n,GFLOP,MiB,ms\na,6,3,2\n'
	same "$status" 0
	lacks "$stderr" assumed
	near "$(cells arithmetic_intensity | tr -d _) $(cells gbps | tr -d _)" '1907.3486328125 1.572864'
	same "$(cells time), $(cells time_us), $(cells tflops)" '[ms] 2, _ 2000, _ 3'
	try csvderive 'k,flop,bytes,Elapsed\n,FLOP,B,min\na,6e13,1,2\n'
	same "$(cells tflops)" 0.5
	try csvderive 'k,flop,bytes,time_us\n,FLOP,B,ms\na,6e6,1,2\n'
	same "$(cells tflops)" '_ 3'
	try csvderive 'k,flop,bytes,time\n,FLOP,B,cycles\na,6e6,1,2\n'
	same "$(cells tflops)" 'no column tflops'
}

@test "a time_unit column is read row by row, unless a step has applied it" {
	table='flop,bytes,time,time_unit\n1000,1,500,ns\n4e6,1,2,ms\n1,1,,\n'
	try csvderive "$table"
	succeeds
	same "$(cells tflops), $(cells time)" '0.002 0.002 _, 500 2 _'
	try "csvderive -e 'time = convert(time, time_unit, \"us\")'" "$table"
	same "$(cells tflops)" '0.002 0.002 _'
	try csvderive "${table}1,1,3,furlongs\n"
	fails 1 'stdin:5' furlongs
}

@test "cells carry their own units, and pass through as they were" {
	try csvderive 'k;GPU Time;Intensity;Mem BW;flop\na;900 us;2,4 kFLOPs/Bytes;400 GB/s;9e8\nb;1,2ms;8 FLOP/B;1,5 TB/s;6e9\n'
	same "$status" 0
	same "$(cells arithmetic_intensity), $(cells tflops), $(cells gbps)" '2400 8, 1 5, 400 1500'
	same "$(cells 'GPU Time')" '900 us 1,2ms'
	try csvderive 'flop,bytes,time_us\n6e6,2 MB,1 ms\n6e6,3 kB,2\n'
	same "$(cells arithmetic_intensity), $(cells tflops)" '3 2000, 0.006 3'
	try csvderive 'flop,bytes,Time\n1,1,900 us\n1,1,12\n'
	fails 1 'stdin:3' '"12"' unit
	try csvderive 'flop,bytes,Time\n1,1,900 us\n1,1,12 GB\n'
	fails 1 'stdin:3' '"12 GB"'
}

@test "a new reading yields to every other, and a tie among them is only a warning" {
	try csvderive 'flop,bytes,foo_ms,GPU Time,gops,bw\n2e9,1e9,1,7 us,5,5\n'
	same "$(cells tflops) $(cells gbps)" '2 1000'
	lacks "$stderr" assumed disagree operations
	try csvderive 'bw,tflops,TFLOPS\n1,2,3\n'
	succeeds && prints 'bw\ttflops\tTFLOPS\n1\t2\t3'
	table='flop,bytes,CPU Time,GPU Time\n2e6,1e6,2 us,1 us\n'
	try csvderive "$table"
	warns '"CPU Time" and "GPU Time"' 'no tflops'
	same "$(cells arithmetic_intensity)" 2
	try "csvderive ${stderr#*as with}" "$table"
	succeeds
	same "$(cells tflops)" 1
}

@test "gops, tops and a bare bandwidth are last resorts, each with a warning" {
	try csvderive 'ai,achieved_gops\n1,8000\n'
	warns '"achieved_gops"' 'taken as FLOPs'
	same "$(cells tflops)" 8
	try csvderive 'TOPS,bandwidth\n3,150\n'
	warns '"TOPS"' '"bandwidth"' 'GB/s is assumed'
	same "$(cells arithmetic_intensity) $(cells tflops) $(cells gbps)" '20 3 150'
	try csvderive 'ai,tops,bw\n1,none of them,high\n'
	succeeds && prints 'ai\ttops\tbw\tarithmetic_intensity\n1\tnone of them\thigh\t1'
	try csvderive 'hipblaslt-Gflops,hipblaslt-GB/s\n1073.741824,1\n'
	near "$(cells arithmetic_intensity) $(cells gbps)" '1000 1.073741824'
}

@test "a bad cell in a column that was only guessed at is a warning" {
	try csvderive 'flop,bytes,GPU Time\n2e6,1,1 us\n1,1,OOM\n1,1,crashed\n'
	warns 'stdin:3' '"OOM"' 'taken as missing'
	same "$(cells tflops)" '2 _ _'
	try "csvderive -g ''" 'flop,bytes,GPU Time\n2e6,1,1 us\n1,1,OOM\n'
	warns '"OOM"' '1 row lacks'
	try csvderive 'ai,bw\n1,5\n2,high\n'
	warns 'stdin:3' '"high"'
	same "$(cells gbps)" '5 _'
	try "csvderive -q -g ai -e 'bw = mean(bw)'" 'ai,bw\n1,5\n1,7\n'
	same "$status $(cells gbps)" '0 6'
}

@test "Google Benchmark's real_time is the time, and its spreads get no results" {
	try csvderive 'name,iterations,real_time,cpu_time,time_unit,flop,bytes
mm/8,9,2,50,ms,6e9,3e8\nmm/8_mean,2,2000,50,us,6e9,3e8\nmm/8_stddev,2,0,1,ms,1,1\nmm/8_cv,2,0.1,0.1,,1,1
mm_BigO,,3,3,NlgN,1,1\n'
	warns real_time
	lacks "$stderr" zero
	same "$(cells arithmetic_intensity), $(cells tflops)" '20 20 _ _ _, 3 3 _ _ _'
	try csvderive 'name,run_type,aggregate_name,ai\nopen_cv,iteration,,4\nopen_cv_cv,aggregate,cv,4\n'
	succeeds
	same "$(cells arithmetic_intensity)" '4 _'
	try csvderive 'name,ai\nopen_cv,4\n'
	same "$(cells arithmetic_intensity)" 4
}

@test "--lines makes a row of each line of any text" {
	printf '# run, "one"\n\nstep\t100\t\nPerformance:    1.5   2.6\n' >md_2nodes.log
	printf 'line\nPerformance:\t9.25\n' >md_16nodes.log
	try "csvderive --lines -w 'startswith(line, \"Perf\")' -e 'nodes = extract(file(), \"([0-9]+)nodes\")' \
		-e 'rate = 2 * extract(line, \":[[:space:]]+([0-9.]+)\")' -c nodes,rate -s nodes md_*.log"
	succeeds && prints 'nodes\trate\n2\t3\n16\t18.5'
	try "csvderive --lines -w 'match(line, \"p\\t1\")' -e 'v = trim(line)' -c v md_2nodes.log"
	succeeds && prints 'v\nstep\\t100'
	try "csvderive --lines -g '' -e 'n = count(line)' md_*.log"
	succeeds && prints 'n\n5'
}

@test "a unit is found below an empty first cell, but other empty cells do not hold up a pipe" {
	try 'csvderive -q' 'flop,bytes,GPU Time\n1,1,\n2e6,1,1 us\n'
	same "$(cells tflops)" '_ 2'
	mkfifo seen
	try "{ printf 'flop\\tbytes\\ttime\\tnote\\n\\t1\\t\\t\\n'; timeout 20 cat seen; } | csvderive -q |
		{ head -n 2; timeout 20 sh -c ': >seen'; }"
	succeeds
	same "$(cells bytes)" 1
}

@test "units are read through Markdown's emphasis, and a long dash is missing" {
	try csvderive '| time | flop | bytes |\n|-|-|-|\n| **2 ms** | `4 GFLOP` | 1 |\n| 500 us | 2 GFLOP | – |\n'
	same "$(cells tflops), $(cells arithmetic_intensity)" '2 4, 4000000000 _'
}

@test "a step that ignores a time_unit that varies is warned, with a remedy that works" {
	local table='name,time,time_unit\na,2,ms\na,500,us\n'
	try "csvderive -g name -e 'm = mean(time)'" "$table"
	warns stdin:3 'convert(COLUMN, ' '"us") gives one unit'
	try "csvderive -g name -e \"m = mean(convert(time, time_unit, 'us'))\"" "$table"
	succeeds
	same "$(cells m)" 1250
	try "csvderive -g name -e 'm = mean(time)'" "${table/us/ms}"
	succeeds
}

@test "a step cannot take the unit away from a column called time" {
	local table='kernel,n,time\n,,[ms]\na,4,10\n'
	try "csvderive -e 'time = time / n'" "$table"
	fails 2 'which is in ms' 'time_ms = '
	try "csvderive -e 'time_ms = time / n' -c kernel,time_ms | timerank" "$table"
	same "$status $(cells time_us)" '0 2500'
}
