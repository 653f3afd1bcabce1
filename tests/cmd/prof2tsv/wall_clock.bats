#!/usr/bin/env bats
# The columns of the wall clock, from the profilers' tables in text.

load ../../lib/helpers

TRACE='Agent_Id,Queue_Id,Kernel_Name,Start_Timestamp,End_Timestamp\n'

@test "overlapping kernels share the time, and hide communication and copies" {
	try prof2tsv "${TRACE}Agent 2,1,a,1000,7000\nAgent 2,2,b,3000,9000\nAgent 2,3,ncclKernel,8000,12000
Agent 2,4,__amd_rocclr_copyBuffer,11000,13500\nAgent 2,1,a,20000,20000\nAgent 3,1,a,500,2500\n"
	succeeds
	same "$(cells exposed_us): $(cells idle_us)" '4 4 3 1.5 0 2: 0 0 0 0 6.5 0'
	same "$(cells start_us): $(cells device)" '0.5 2.5 7.5 10.5 19.5 0: 2 2 2 2 2 3'
	same "$(cells stream): $(cells host_wait_us)" '1 2 3 4 1 1: _ _ _ _ _ _'
}

@test "files are ranks, on the clock of the first, and --digits leaves timestamps whole" {
	printf '%b' "${TRACE}1,1,a,9000000000000000001,9000000000000000002\n" >huge.csv
	printf '%b' "${TRACE}1,1,a,1234567891,1234569000\n" >a.csv
	printf '%b' "${TRACE}1,1,a,500,1000\n" >b.csv
	try 'prof2tsv --digits 2 a.csv b.csv'
	same "$(cells rank): $(cells start_us)" 'a.csv b.csv: 0 -1234567.391'
	try 'prof2tsv --rank 12 b.csv'
	same "$(cells rank)" 12
	try 'prof2tsv --rank 12 a.csv b.csv'
	fails 2 'one file'
	try prof2tsv "${TRACE}1,1,a,500,1000\nTotal,1,,500,1000\n"
	fails 1 stdin:3 'names no kernel'
	try 'prof2tsv huge.csv'
	warns 'no valid start and end'
	same "$(cells time_us) $(cells exposed_us)" '_ _'
}

@test "rocprofv3's copies are read from the file beside its kernels, and are not idle time" {
	printf '%b' "${TRACE}Agent 2,1,a,3000,4000\nAgent 2,1,a,9000,10000\n" >7_kernel_trace.csv
	try 'prof2tsv 7_kernel_trace.csv'
	warns --memory-copy-trace
	printf '%s\n' Direction,Stream_Id,Source_Agent_Id,Destination_Agent_Id,Start_Timestamp,End_Timestamp \
		'MEMORY_COPY_HOST_TO_DEVICE,0,Agent 0,Agent 2,1000,3000' \
		'MEMORY_COPY_HOST_TO_HOST,0,Agent 0,Agent 1,1000,3000' \
		'MEMORY_COPY_DEVICE_TO_HOST,0,Agent 2,Agent 0,4000,8000' >7_memory_copy_trace.csv
	gzip -k 7_*.csv
	for name in 7_kernel_trace.csv 7_kernel_trace.csv.gz; do
		try "prof2tsv $name | timesplit"
		succeeds
		same "$(cells device) $(cells compute_us) $(cells copy_us) $(cells idle_us)" '2 2 6 1'
	done
	try 'prof2tsv 7_*.csv'
	fails 1 'give only kernel_trace.csv'
}

@test "a summary has a category, and no columns of the wall clock" {
	try prof2tsv 'Name,Calls,TotalDurationNs\nCijk_Alik,2,10\n'
	same "$(head -n 1 <<<"$output" | cut -f 15-) $(cells category)" $'hardware\tcategory gemm'
}

@test "nsys's trace gives places and sizes, and a copy within the device counts twice" {
	local rows='1000,2000,1,,64.000,T4 (1),7,[CUDA memcpy Host-to-Device]
5000,1000,2,,1.049,T4 (1),8,[CUDA memcpy Device-to-Device]\n6000,500,3,,0.001,T4 (1),8,[CUDA memset]\n'
	local header='Start (ns),Duration (ns),CorrId,GrdX,Bytes (MB),Device,Strm,Name\n'
	try prof2tsv "$header$rows"
	succeeds
	same "$(cells bytes): $(cells flop)" '64000000 2098000 _: _ 0 _'
	same "$(cells start_us): $(cells idle_us)" '0 4 5: _ _ _'
	same "$(cells device): $(cells stream): $(cells hardware)" '1 1 1: 7 8 8: T4 T4 T4'
	local want=$output
	try 'prof2tsv | timesplit' "$header$rows"
	fails 1 'CUDA graphs' .sqlite
	try "prof2tsv | ${stderr#*with: } | timesplit" "$header$rows"
	same "$(cells copy_us) $(cells idle_us)" '3 2'
	try "tr ,. ';,' | prof2tsv" "$header$rows"
	same "$output" "$want"
	try prof2tsv "${header/ns/s}$rows"
	same "$(cells time_us): $(cells start_us)" '2 1 0.5: no column start_us'
}

@test "unitrace's timeline gives places, and its summary is not counted again" {
	cat >run.txt <<-'END'
		the program prints this
		Thread 7 Device 9476 : zeCommandListAppendMemoryCopy(D2D)[128] [ns] 10 (append) 20 (submit) 1000 (start) 2000 (end)
		Thread 7 Device 9476 : gemm<a, b>[SIMD16 {1; 1; 1}] [ns] 30 (append) 4500 (submit) 5000 (start) 9000 (end)
		Thread 8 Device 311 : f [ns] 30 (queued) 40 (submit) 1500 (start) 1750 (end)
		=== Device Timing Summary ===

		Kernel, Calls, Time (ns), Time (%)
		f, 1, 250, 100
	END
	try 'prof2tsv run.txt'
	succeeds
	same "$(cells time_us): $(cells device): $(cells bytes)" '1 4 0.25: 0 0 1: 256 _ _'
	same "$(cells idle_us): $(cells host_wait_us)" '0 3 0: 0 2.5 0'
	holds "$output" $'\tgemm<a, b>[SIMD16 {1; 1; 1}]\t'
	try "sed '4s/ .ns.//' run.txt | prof2tsv"
	fails 1 stdin:4 'mixed with other output'
}

@test "collectives' sizes follow nccl-tests" {
	unit prof2tsv/collectives
}
