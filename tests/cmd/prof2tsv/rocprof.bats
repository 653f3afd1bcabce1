#!/usr/bin/env bats
# prof2tsv on the counters of rocprofv3, rocprof-compute and rocprof.

load ../../lib/helpers

# wide NAME=VALUE...: one dispatch of 2 us with these counters.
wide() {
	local pair names='' values=''
	for pair; do
		names+=,${pair%=*} values+=,${pair#*=}
	done
	printf 'Dispatch_ID,Kernel_Name,SGPR,wave_size_1%s,Start_Timestamp,End_Timestamp\n' "$names"
	printf '3,"k(int, int)",16,64%s,1000,3000\n' "$values"
}

# long DISPATCH,KERNEL,COUNTER,VALUE,START,END...
long() {
	printf '%s\n' '"Dispatch_Id","Kernel_Name","Counter_Name","Counter_Value","Start_Timestamp","End_Timestamp"' "$@"
}

bytes_of() {
	wide "$@" >in.csv
	try 'prof2tsv -q in.csv' >&2
	succeeds >&2 && cells bytes
}

@test "vector and matrix FLOPs, and the caches" {
	wide SQ_INSTS_VALU_{ADD,MUL,TRANS}_F{16,32}=1 SQ_INSTS_VALU_FMA_F{16,32}=10.0 \
		SQ_INSTS_VALU_MFMA_MOPS_F{16,32}=2 FETCH_SIZE=1.5 WRITE_SIZE=0 \
		TCP_TCC_{READ,WRITE,ATOMIC_WITH_RET,ATOMIC_WITHOUT_RET}_REQ_sum=2 \
		TCP_TOTAL_CACHE_ACCESSES_sum=100 TCC_EA_ATOMIC_sum=0 >in.csv
	try 'prof2tsv in.csv'
	succeeds
	prints 'id\tkernel\ttime_us\tprecision\tflop\tbytes\tflop_fp32\tflop_fp32-matrix\tflop_fp16\tbytes_l2\tbytes_l1
3\tk(int, int)\t2\tfp16\t2496\t1536\t1472\t1024\t2496\t512\t6400'
}

@test "DRAM bytes on each generation" {
	local written=$((64 * 4 + 32 * 1)) common=(TCC_EA0_{RDREQ_sum=100,RDREQ_32B_sum=10,WRREQ_sum=5,WRREQ_64B_sum=4})
	same "$(bytes_of "${common[@]/EA0/EA}")" $((64 * 90 + 32 * 10 + written))
	same "$(bytes_of "${common[@]/_sum/}" TCC_BUBBLE=70)" $((128 * 70 + 64 * 20 + 32 * 10 + written))
	same "$(bytes_of "${common[@]}" TCC_BUBBLE_sum=0 TCC_EA0_RDREQ_128B_sum=60)" \
		$((128 * 60 + 64 * 30 + 32 * 10 + written))
}

@test "DRAM bytes are missing without the writes, or without an MI300's bubbles" {
	same "$(bytes_of FETCH_SIZE=4)" _
	same "$(bytes_of TCC_EA0_RDREQ{,_32B}_sum=8 WRITE_SIZE=1)" _
}

@test "an MI350's reads are right or get a warning, whichever counters there are" {
	local counters
	for counters in 'TCC_BUBBLE_sum=0 SQ_INSTS_VALU_MFMA_MOPS_F6F4=0' TCC_BUBBLE_sum=0 FETCH_SIZE=4; do
		# shellcheck disable=SC2086 # the counters are several words
		wide TCC_EA0_RDREQ_sum=8 TCC_EA0_RDREQ_32B_sum=0 WRITE_SIZE=1 $counters >in.csv
		try 'prof2tsv in.csv'
		warns MI350 128B
	done
	for counters in TCC_BUBBLE_sum=8 TCC_EA0_RDREQ_128B_sum=8; do
		wide TCC_EA0_RDREQ_sum=8 TCC_EA0_RDREQ_32B_sum=0 WRITE_SIZE=1 SQ_INSTS_VALU_{ADD,MUL,TRANS,FMA}_F64=1 "$counters" >in.csv
		try 'prof2tsv in.csv'
		succeeds
		same "$(cells bytes)" 2048
	done
}

@test "from MI300, L2 reads and L1 accesses are 128 bytes; on an unknown GPU they are missing" {
	local case sign size
	for case in TCC_BUBBLE_sum:128 SQ_INSTS_VALU_MFMA_MOPS_F6F4:128 SQ_INSTS_VALU_MFMA_MOPS_F8:128 \
		TCC_EA_RDREQ_sum:64 TCC_EA0_WRREQ_sum: SQ_WAVES:; do
		IFS=: read -r sign size <<<"$case"
		wide TCP_TCC_READ_REQ_sum=1000 TCP_TCC_{WRITE,ATOMIC_WITH{,OUT}_RET}_REQ_sum=1 \
			TCP_TOTAL_CACHE_ACCESSES_sum=10 "$sign=0" >in.csv
		try 'prof2tsv in.csv'
		if [[ $size ]]; then
			same "$(cells bytes_l2) $(cells bytes_l1)" "$((1000 * size + 3 * 64)) $((10 * size))"
		else
			warns "caches' bytes are missing"
			lacks "$output" bytes_l
		fi
	done
}

@test "matrix instructions whose operations were not counted leave the FLOPs missing" {
	wide SQ_INSTS_VALU_{ADD,MUL,TRANS,FMA}_F32=1 SQ_INSTS_VALU_MFMA_MOPS_F32=0 SQ_INSTS_MFMA=50 >in.csv
	try 'prof2tsv in.csv'
	warns 'matrix cores'
	same "$(cells flop) $(cells flop_fp32)" '_ 320'
	wide SQ_INSTS_VALU_MFMA_MOPS_F32=0 >in.csv
	try 'prof2tsv -q in.csv'
	same "$(cells flop)" _
}

@test "a folder of gzipped passes is read once, and names its GPU" {
	local folder gpu=workloads/a/MI300X
	mkdir -p $gpu
	long 1,a,FETCH_SIZE,1,0,2000 1,a,TCP_TOTAL_CACHE_ACCESSES_sum,10,0,2000 | gzip >$gpu/results_pmc_perf_2.csv.gz
	long 1,a,WRITE_SIZE,2,0,9000 | tee $gpu/results_pmc_perf_10.csv | gzip >$gpu/results_pmc_perf_10.csv.gz
	long 1,a,SQ_INSTS_VALU_MFMA_MOPS_F16,1,0,9000 | gzip >$gpu/results_pmc_perf_SQ_LEVEL_WAVES_ACCUM.csv.gz
	printf 'device,HBMBw,FP64Flops\n0,1,1\n' >$gpu/roofline.csv
	printf 'gpu_model,gpu_arch\nMI300X,gfx942\n' >$gpu/sysinfo.csv
	for folder in $gpu workloads/a; do
		try "prof2tsv $folder"
		succeeds
		same "$(cells time_us) $(cells flop) $(cells bytes) $(cells bytes_l1)" '2 512 3072 1280'
	done
	wide FETCH_SIZE=5 WRITE_SIZE=0 >$gpu/pmc_perf.csv
	try "prof2tsv -q $gpu"
	same "$(cells bytes)" 5120
}

@test "rocprofv3's folder has a folder for each pass" {
	mkdir -p out/pmc_{1,2}/node empty
	long 1,a,FETCH_SIZE,1,0,2000 >out/pmc_1/node/71_counter_collection.csv
	long 1,a,WRITE_SIZE,2,0,3000 >out/pmc_2/node/72_counter_collection.csv
	printf 'Node_Id,Name\n0,AMD EPYC\n2,gfx950\n' >out/pmc_1/node/71_agent_info.csv
	try 'prof2tsv out'
	warns 'half of what an MI350 read'
	same "$(cells time_us) $(cells bytes)" '2 _'
	sed -i s/gfx950/gfx90a/ out/pmc_1/node/71_agent_info.csv
	try 'prof2tsv out'
	same "$(cells bytes)" 3072
	try 'prof2tsv out empty'
	fails 1 empty 'no file of counters'
}

@test "timestamps can have fractions, or the exponent of a data frame" {
	long 1,k,SQ_WAVES,1,52000000001000.25,52000000011000.75 2,k,SQ_WAVES,1,1000,3500.5 \
		3,k,SQ_WAVES,1,1.3386742234691896e+16,1.3386742234700548e+16 \
		4,k,SQ_WAVES,1,1.33867422346E+16,1.33867422347E+16 >in.csv
	try 'prof2tsv in.csv'
	warns '1 dispatch' in.csv:5
	same "$(cells time_us)" '10.0005 2.5005 8.652 _'
}

@test "the first rocprof's rows are not perf's, and must be as wide as their header" {
	try 'prof2tsv -q --counters' 'Index,KernelName,gpu-id,queue-id,pid,tid,grd,GPUBusy\n0,"f(int*, int*, int) [clone .kd]",1,0,70,70,4096,99.5\n'
	same "$(cells kernel) $(cells GPUBusy)" 'f(int*, int*, int) [clone .kd] 99.5'
	local narrow='Index,KernelName,sig,obj,FETCH_SIZE,WRITE_SIZE,BeginNs,EndNs\n0,"f(a, b)",30,10,5000,6000\n'
	try 'prof2tsv --lenient' "${narrow}1,g,30,10,7000,8000\n"
	fails 1 stdin:1: '8 names' '6 cells'
	same "$output" ''
	try prof2tsv "${narrow}1,g,0,0,30,10,7000,8000\n"
	warns 'only 6 of 8'
}

@test "--counters adds the counters, and not what describes the dispatch" {
	wide 'TCC_HIT[0]=5' SQC_DCACHE_REQ_READ_1=6 >in.csv
	try 'prof2tsv -q --counters in.csv | cut -f 7-'
	succeeds
	prints 'TCC_HIT[0]\tSQC_DCACHE_REQ_READ_1\n5\t6'
}

@test "timestamps are subtracted as integers, and rounded ones give no time" {
	long 1,k,SQ_WAVES,1,13386742234691895,13386742234700548 2,k,SQ_WAVES,1,8.1097E+14,8.1098E+14 \
		3,k,SQ_WAVES,1,50,50 4,k,SQ_WAVES,1,716479545398906.0,716479545415785.0 >in.csv
	try 'prof2tsv in.csv'
	warns '2 dispatches' timestamps in.csv:3
	same "$(cells time_us)" '8.653 _ _ 16.879'
}

@test "a dispatch's rows can be scattered over passes, and its first gives the time" {
	long 1,a,FETCH_SIZE,1,100,1100 2,b,FETCH_SIZE,2,2000,4000 1,a,SQ_WAVES,8,100,1100 \
		2,b,WRITE_SIZE,20,9000,9500 1,a,WRITE_SIZE,10,8000,8500 1,a,SQ_WAVES,9,8000,8500 1,a,TCC_EA_ATOMIC,0,8000,8500 >in.csv
	try 'prof2tsv -q --counters in.csv'
	succeeds
	same "$(cells kernel) $(cells time_us) $(cells bytes) $(cells SQ_WAVES)" 'a b 1 2 11264 22528 8 _'
}

@test "the instances of a counter are added" {
	long 1,a,TCP_TOTAL_CACHE_ACCESSES,{1,2,3},5,9 1,a,TCC_EA_ATOMIC,0,5,9 >in.csv
	try 'prof2tsv -q in.csv'
	same "$(cells bytes_l1)" 384
}

@test "files of other counters are joined, and files of the same ones are more launches" {
	long 1,a,FETCH_SIZE,1,0,1000 >reads0.csv
	long 1,a,FETCH_SIZE,2,0,2000 >reads1.csv
	long 1,a,WRITE_SIZE,10,0,3000 >writes0.csv
	long 1,a,WRITE_SIZE,20,0,4000 1,other,TCC_EA_ATOMIC,5,7000,8000 >writes1.csv
	try 'prof2tsv -q reads?.csv writes?.csv'
	succeeds
	same "$(cells kernel) $(cells bytes) $(cells time_us)" 'a a other 11264 22528 _ 1 2 1'
}

@test "the first rocprof's columns, and no timestamps" {
	try prof2tsv 'Index,KernelName,gpu-id,grd,sgpr,obj,FetchSize,WriteSize\n0,"k.kd",0,64,8,0x7f,1.00,2.00\n'
	warns 'not measured: time_us, flop' rocprof-compute
	same "$(cells bytes) $(cells time_us)" '3072 _'
}

@test "text for a count, and a header alone, are errors" {
	long 1,a,FETCH_SIZE,1,0,9 1,a,WRITE_SIZE,lots,0,9 >in.csv
	try 'prof2tsv in.csv'
	fails 1 in.csv:3: Counter_Value lots
	long >in.csv
	try 'prof2tsv in.csv'
	fails 1 'no counter'
}

@test "a file that stops inside a line gets a warning" {
	try prof2tsv 'Index,KernelName,FETCH_SIZE,WRITE_SIZE\n0,k,1,12'
	warns 'cut short'
}

@test "a spreadsheet's row of totals is no dispatch" {
	try prof2tsv 'Index,KernelName,gpu-id,FETCH_SIZE,WRITE_SIZE\n0,k,0,1,2\nTotal,,,1,2\n'
	warns stdin:3 skipped
	same "$(cells bytes)" 3072
}
