#!/usr/bin/env bats
# What -g does when no step follows it.

load ../../lib/helpers

@test "-g alone takes ratios of totals, and keeps precisions apart" {
	try 'csvderive -g kernel' 'kernel,precision,flop,bytes,time_us
a,fp32,1e6,1e6,1\na,fp32,11e6,2e6,3\na,fp64,5e6,1e6,1\na,fp32,9e9,1,\n'
	warns '1 row lacks a time'
	prints 'kernel\tprecision\trows\tflop\ttime_us\tbytes\tarithmetic_intensity\ttflops\tgbps
a\tfp32\t2\t12000000\t4\t3000000\t4\t3\t750\na\tfp64\t1\t5000000\t1\t1000000\t5\t5\t1000'
}

@test "a group's time is whole, and it has FLOPs only if all its rows do" {
	table='k,flop,bytes,time_us\ngemm,4e6,1,2\ncopy,,8,5\nmixed,1e6,1,1\nmixed,,1,7\n'
	try 'csvderive -g k' "$table"
	warns 'in only some rows' ': mixed'
	same "$(cells time_us), $(cells bytes), $(cells tflops)" '2 5 8, 1 8 2, 2 _ _'
	try "csvderive -w 'present(flop) && present(bytes)' -g k" "$table"
	succeeds
	same "$(cells tflops)" '2 1'
}

@test "-g keeps data types apart, and says when it loses a rate or mixes levels" {
	try 'csvderive -g kernel -c dtype,flop' 'kernel,dtype,flop\na,f32,1\na,f16,2\na,f32,4\n'
	succeeds && prints 'dtype\tflop\nf32\t5\nf16\t2'
	try 'csvderive -g kernel' 'kernel,tflops\na,1\n'
	warns '"tflops"' 'cannot be added up'
	try "csvderive -g kernel -e 'flop = sum(flop)'" 'kernel,memory_level,flop\na,l2,1\na,dram,1\n'
	warns 'group by memory_level'
}

@test "a time of zero is kept out, and groups with no row left stay and are named" {
	try 'csvderive -g k' 'k,flop,bytes,time_us\nb,1,1,\na,1e6,1,0\na,3e6,1,1\nb,1e6,1,1\nc,1,1,0e-20\nd,5,1,\n'
	warns '2 rows have a time of zero' 'first at stdin:3' '2 rows lack' 'first at stdin:2' 'no total: c, d'
	same "$(cells k), $(cells rows), $(cells tflops)" 'b a c d, 1 1 0 0, 1 3 _ _'
}

@test "if no row has FLOPs the times are still given, with bytes only where every row has them" {
	try 'csvderive -g k' 'k,flop,bytes,time_us\na,,,2\na,,8,3\nb,,4000,1\nc,,1,\n'
	warns 'no row has a FLOP count' 'no total: c'
	same "$(cells k), $(cells time_us), $(cells flop), $(cells bytes), $(cells gbps)" 'a b c, 5 1 _, _ _ _, _ 4000 _, _ 4 _'
	try 'csvderive -g k' 'k,flop,bytes,time_us\na,1,,2\na,2,,3\n'
	succeeds
	same "$(cells flop) $(cells time_us) $(cells bytes)" '3 5 _'
	try 'csvderive -g k' 'k,flop,bytes,time_us\na,1,1,\na,5,1,\n'
	warns 'no row has a time'
	same "$(cells arithmetic_intensity)" 3
}

@test "times that first come many batches in still decide, on any number of threads" {
	awk 'BEGIN { print "k\tflop\tbytes\ttime_us"
		for (i = 0; i < 200000; i++) print "k" i % 2 "\t1\t1\t"; print "k1\t6e6\t2\t3" }' >in
	for jobs in 1 4; do
		try "csvderive -j $jobs -g k in"
		warns '200000 rows lack' 'first at in:2' 'no total: k0'
		same "$(cells k) $(cells rows) $(cells time_us) $(cells tflops)" 'k0 k1 0 1 _ 3 _ 2'
	done
}

@test "each time or rate that the totals drop is named, with a step that keeps it" {
	table='k,flop,bytes,time_us,gflops,Wall Time,tokens_per_s,peak_tflops\na,1,1,1,1,4,1,1\n'
	try 'csvderive -g k' "$table"
	warns 'leave out "Wall Time", "tokens_per_s",'
	step=${stderr#*such as }
	try "csvderive -g k ${step%, take*}" "$table"
	succeeds && prints 'k\ttypical\na\t4'
}

@test "times in several units are totalled in one" {
	try "csvderive -g ''" 'flop,bytes,time,time_unit\n1e9,1,500,us\n4e9,1,2,ms\n'
	succeeds
	same "$(cells time_us) $(cells tflops)" '2500 2'
	try "csvderive -q -g ''" 'flop,bytes,Time (ms)\n1e9,1,500 us\n4e9,1,2\n'
	same "$(cells 'Time (ms)') $(cells tflops)" '2.5 2'
	try "csvderive -g ''" 'name,iterations,real_time,time_unit\nmm,9,2,ms\nmm,9,4,ms\nmm_cv,2,0.5,ms\n'
	warns '1 row is a spread'
	same "$(cells time_us)" 6000
}
