#!/usr/bin/env bats
# The roofline step: which columns it takes, and in what units.

load ../../lib/helpers

# One kernel: 6e9 FLOPs and 3e8 bytes in 2 ms, so 20 FLOP/byte, 3 TFLOP/s and 150 GB/s.
gives_the_kernel() {
	try csvderive "$1\n$2\n"
	same "$status" 0
	near "$(cells arithmetic_intensity) $(cells tflops) $(cells gbps)" '20 3 150'
}

@test "the usual names leave standard error empty" {
	try csvderive 'label,flop,bytes,time_us\n007,6e9,3e8,2000\n'
	succeeds
	prints 'label\tflop\tbytes\ttime_us\tarithmetic_intensity\ttflops\tgbps\n007\t6e9\t3e8\t2000\t20\t3\t150'
}

@test "times in any unit" {
	for time in 'Duration [ms]=2' Time_Sec=0.002 Nanoseconds=2e6 'time (µs)=2000' mean_ms=2 \
		kernelTimeUs=2000 'Elapsed (s)=0.002' latency_ns=2e6; do
		gives_the_kernel "flop,bytes,${time%=*}" "6e9,3e8,${time#*=}"
		holds "$stderr" "from the header's words" "${time%=*}"
	done
}

@test "FLOP counts with any prefix or multiple" {
	for count in gflop=6 TFLOP=0.006 flop_count=6e9 'FLOPs (G)=6' 'FLOPs(M)=6000' \
		flops_billions=6 M_FLOP=6000 'FLOPs (1e9)=6' 'FLOPs (GFLOP)=6' PAPI_FP_OPS=6e9; do
		gives_the_kernel "${count%=*},bytes,time_us" "${count#*=},3e8,2000"
	done
}

@test "bytes, with decimal and binary prefixes, and in halves" {
	for bytes in dram_bytes=3e8 'Bytes (B)=3e8' 'Traffic (MB)=300' 'HBM KiB=292968.75' \
		'Bytes (M)=300' UNC_L3_CACHE_MISSES=4687500; do
		gives_the_kernel "flop,${bytes%=*},time_us" "6e9,${bytes#*=},2000"
	done
	gives_the_kernel flop,bytes_read,bytes_written,time_us 6e9,2e8,1e8,2000
	gives_the_kernel 'flop,bytes_in,bytes_out,time in us' 6e9,2e8,1e8,2000
	gives_the_kernel flop,input_bytes,output_bytes,time_us 6e9,2e8,1e8,2000
}

@test "rates and bandwidths" {
	gives_the_kernel achieved_gflops,hbm_gbs 3000,150
	gives_the_kernel 'GFLOP/s,BW (TB/s)' 3000,0.15
	gives_the_kernel 'FLOP/s (G),MB/s' 3000,150000
	gives_the_kernel gflops,bytes,time_ms 3000,3e8,2
	gives_the_kernel flop,gbps,time_ms 6e9,150,2
	gives_the_kernel 'tflops,BW (Gb/s)' 3,1200
	holds "$stderr" 'read as a bit' "-e 'gbps = \`BW (Gb/s)\`'"
	gives_the_kernel 'G FLOPS,GB/s' 3000,150
	gives_the_kernel 'giga flops,bytes_per_second' 3000,150e9
	gives_the_kernel 'AI (FLOP/B),TFLOPS,GBPS' 20,3,150
}

@test "roofs, shares, spreads, caches and other things are never taken" {
	for decoy in peak_gflops roofline_tflops gflops_ceiling attainable_gflops tflops_pct ridge_ai \
		stddev_ms l2_gb compile_time_s memory_mb gflops_per_watt log_flops \
		gflops_watt GFLOPS_W flop_cycle rpeak_gflops pred_tflops memcpy_ms 'time (100 ns)'; do
		gives_the_kernel "$decoy,gflop,dram_mb,mean_ms" 7,6,300,2
		lacks "$stderr" "$decoy"
	done
}

@test "a column of doubtful scale, or half the traffic, gives no intensity" {
	for header in 'FLOPs (B),bytes' 'FLOPs (x10^9),bytes' 'FLOPs (1e15),bytes' flops_e9,bytes \
		 flop,bytes_read flop,memory_mb name,time_us; do
		try csvderive "$header\n6,3\n"
		succeeds
		prints "${header/,/\\t}\n6\t3"
	done
}

@test "a name with no unit gets a warning of the one assumed" {
	gives_the_kernel flop,bytes,time 6e9,3e8,2000
	holds "$stderr" '"time"' microseconds
	try csvderive 'flop,bytes,duration\n6e9,3e8,2\n'
	warns '"duration"' 'no tflops'
}

@test "each row takes the first source that it has" {
	try csvderive 'ai,tflops,flop,bytes,time_us\n20,3,,,\n,,8e9,1e9,1000\nNA,,,,5\n'
	succeeds
	same "$(cells arithmetic_intensity), $(cells tflops)" '20 8 _, 3 8 _'
}

@test "zero bytes or zero time gives a missing result" {
	try csvderive 'flop,bytes,time_us\n5,0,0\n0,4,1\n'
	warns '1 row has a time of zero' stdin:2
	same "$(cells arithmetic_intensity), $(cells tflops)" '_ 0, _ 0'
}

@test "two equal candidates are an error whose remedy works" {
	table='flop,bytes,gpu_ms,cpu_ms\n6e9,3e8,2,50\n'
	try csvderive "$table"
	fails 1 '"gpu_ms" and "cpu_ms"' "-e 'time_us = gpu_ms * 1000'"
	try csvderive "${table/gpu/cuda}"
	fails 1 '"cuda_ms" and "cpu_ms"'
	try "csvderive -e 'time_us = gpu_ms * 1000'" "$table"
	succeeds
	same "$(cells tflops)" 3
}

@test "sources that disagree get a warning" {
	try csvderive 'tflops,flop,bytes,time_us\n3000,6e9,3e8,2000\n'
	warns 'stdin:2' disagree 3000
	same "$(cells tflops)" 3000
	try csvderive 'ai,tflops,gflops\n1,3,3\n'
	warns disagree 'gflops / 1000'
	try "csvderive -e 'tflops = tflops'" 'ai,tflops,gflops\n1,3,3000\n'
	succeeds
	try csvderive 'ai,GFLOPs,Latency (ms)\n50,4.1,2\n'
	fails 1 'a rate or a count' "-e 'tflops = GFLOPs / 1000'"
	try "csvderive -e 'tflops = GFLOPs / 1000'" 'ai,GFLOPs,Latency (ms)\n50,4.1,2\n'
	near "$(cells tflops)" 0.0041
}

@test "a result's name in another case is renamed in place, and a second run changes nothing" {
	try 'csvderive | csvderive' 'TFLOPS,Arithmetic_Intensity,name\n3,20,a\n'
	succeeds
	prints 'tflops\tarithmetic_intensity\tname\tgbps\n3\t20\ta\t150'
}

@test "--no-roofline turns it off, and --digits rounds only what is computed" {
	try 'csvderive --no-roofline' 'flop,bytes\n1,3\n'
	succeeds && prints 'flop\tbytes\n1\t3'
	try 'csvderive --digits 3' 'flop,bytes\n1.23456,3\n'
	succeeds && prints 'flop\tbytes\tarithmetic_intensity\n1.23456\t3\t0.412'
}

@test "any two of intensity, rate and bandwidth give the third, row by row" {
	try csvderive 'tflops,gbps,arithmetic_intensity\n2,,100\n,250,0.5\n3,600,\n'
	succeeds
	near "$(cells tflops) $(cells gbps) $(cells arithmetic_intensity)" \
		'2 0.125 3  20 250 600  100 0.5 5'
	try csvderive 'flop,bytes,gbps\n8,2,250\n'
	same "$(cells tflops)" 1
}

@test "CUTLASS's Runtime is in milliseconds, and its GB/s is GiB/s" {
	try csvderive 'OperationKind,Bytes,Flops,Runtime,GB/s\ngemm,1073741824,4e9,1000,1\n'
	lacks "$stderr" disagree
	near "$(cells gbps) $(cells tflops)" '1.073741824 0.004'
}

@test "a unit column gives the time's unit, as time_unit does" {
	try csvderive 'flop,bytes,time,unit\n4e9,1,2,ms\n4e9,1,2,s\n'
	near "$(cells tflops)" '2 0.002'
}

@test "Google Benchmark's counters give no FLOP count unasked" {
	echo $'name,iterations,real_time,time_unit,FLOPS,bytes\nmm,9,2,ms,5e10,1e10' >runs.csv
	try 'csvderive runs.csv'
	warns "for a rate give -e 'tflops = FLOPS / 1e12'"
	same "$(cells tflops)" 'no column tflops'
	try "csvderive -q -e 'tflops = FLOPS / 1e12' runs.csv"
	same "$(cells tflops)" 0.05
	try "csvderive -q -e 'flop = FLOPS' runs.csv"
	same "$(cells tflops)" 25
}

@test "the gemm recipe counts a batch_size, and stops where a count is in doubt" {
	try 'csvderive -r gemm' 'batch_size,M,N,K,dtype\n4,2,3,5,fp32\n'
	same "$(cells flop) $(cells bytes)" '240 496'
	try 'csvderive -r gemm' 'batch_size,M,N,K,dtype\n4,4,3,5,fp32\n'
	fails 1 'may be m itself'
	try 'csvderive -r gemm' 'B,M,N,K,dtype\n4,2,3,5,fp32\n'
	fails 1 "-e 'batch = COLUMN'"
	try "csvderive -e 'batch = B' -r gemm" 'B,M,N,K,dtype\n4,2,3,5,fp32\n'
	same "$(cells flop)" 240
	try 'csvderive -r gemm' 'B,M,N,K,dtype\nf32:column,2,3,5,fp32\n1,2,3,5,fp32\n'
	succeeds
	try 'csvderive -r gemm' 'M,N,K,dtype,calls,time_us\n2,3,5,fp32,7,1\n'
	fails 1 "-e 'timed_calls = calls'"
	try "csvderive -e 'timed_calls = calls' -r gemm" 'M,N,K,dtype,calls,time_us\n2,3,5,fp32,7,1\n'
	same "$(cells flop)" 420
}
