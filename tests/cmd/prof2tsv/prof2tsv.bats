#!/usr/bin/env bats
# prof2tsv: recognition, the options that all formats share, and measured ceilings.

load ../../lib/helpers

# One launch on an MI200, with 512 fp64, 1536 bf16 and 1024 int8 matrix operations, and 3072 bytes.
MIXED='Dispatch_ID,Kernel_Name,BeginNs,EndNs,FETCH_SIZE,WRITE_SIZE,TCP_TOTAL_CACHE_ACCESSES_sum'
MIXED+=',SQ_INSTS_VALU_MFMA_MOPS_F64,SQ_INSTS_VALU_MFMA_MOPS_BF16,SQ_INSTS_VALU_MFMA_MOPS_I8,TCC_EA_ATOMIC_sum\n'
MIXED+='7,k,1000,3500,2,1,100,1,3,2,0\n'

@test "which files are exports, and how perf's lines fall apart" {
	unit exports/export
}

@test "the notation of formulas, and the files of them that are built in" {
	unit prof2tsv/formula
}

@test "a header is known in any case and spacing, as a spreadsheet may leave it" {
	local edit ncu='ID,Process ID,Kernel Name,Metric Name,Metric Unit,Metric Value\n0,9,k,dram__bytes.sum,byte,3072\n'
	local raw='ID,Kernel Name,dram__bytes.sum\n,,Kbyte\n0,k,3.072e0\n'
	for edit in 'y/ABCDEFGHIJKLMNOPQRSTUVWXYZ/abcdefghijklmnopqrstuvwxyz/' 's/,/ , /g' 's/ /  /g' \
		'y/abcdefghijklmnopqrstuvwxyz/ABCDEFGHIJKLMNOPQRSTUVWXYZ/' 's/ /_/g' 's/\([A-Za-z]\)_\([A-Z]\)/\1 \2/g'; do
		printf '%b' "$ncu" | sed "1$edit" >ncu.csv
		printf '%b' "$raw" | sed "1$edit" >raw.csv
		printf '%b' "$MIXED" | sed "1$edit" >amd.csv
		try 'prof2tsv -q ncu.csv raw.csv | cut -f 2,6; prof2tsv -q amd.csv | cut -f 2,3,5,6'
		prints 'kernel\tbytes\nk\t3072\nk\t3072\nkernel\ttime_us\tflop\tbytes\nk\t2.5\t1536\t3072'
	done
	try 'prof2tsv -q' 'ID,Kernel Name,Dram Bytes.Sum.Per Second,Gpu Time Duration.Sum [us]\n0,k,2e6,5\n'
	same "$(cells time_us) $(cells bytes)" '5 10'
	try prof2tsv 'DEVICE,HBMBW,FP64FLOPS\n0,5,2000\n'
	same "$(cells ceiling) $(cells value)" 'fp64 dram 2 5'
	try 'prof2tsv -q' "kernel name: a, b, c\n$MIXED"
	same "$(cells flop)" 1536
}

@test "flop is the largest precision, and each one has its column" {
	try prof2tsv "$MIXED"
	succeeds
	prints 'id\tkernel\ttime_us\tprecision\tflop\tbytes\tflop_fp64-matrix\tflop_bf16\tflop_int8\tbytes_l1
7\tk\t2.5\tbf16\t1536\t3072\t512\t1536\t1024\t6400'
}

@test "-p picks a precision, or adds all but the integers" {
	try 'prof2tsv -p int8' "$MIXED"
	succeeds
	same "$(cells precision) $(cells flop)" 'int8 1024'
	try 'prof2tsv -p all' "$MIXED"
	succeeds
	same "$(cells precision) $(cells flop)" 'bf16 2048'
	try 'prof2tsv -p fp32' "$MIXED"
	warns 'not measured: flop'
	same "$(cells flop)" _
	try 'prof2tsv -p fp31' "$MIXED"
	fails 2 fp31 fp32
}

@test "a tie goes to the widest precision" {
	try 'prof2tsv -q' 'Index,KernelName,SQ_INSTS_VALU_MFMA_MOPS_F16,SQ_INSTS_VALU_MFMA_MOPS_F32\n0,k,1,1\n'
	succeeds
	same "$(cells precision) $(cells flop)" 'fp32-matrix 512'
}

@test "--levels writes a row for each level that was measured" {
	try 'prof2tsv --levels' "$MIXED"
	succeeds
	same "$(cells memory_level) $(cells bytes) $(cells flop)" 'dram l1 3072 6400 1536 1536'
	try 'prof2tsv --levels' "${MIXED/TCP_TOTAL/OTHER}"
	warns 'only dram rows'
	same "$(cells memory_level)" dram
}

@test "a counter cannot take the name of a column" {
	try 'prof2tsv -q --counters' '5,,bytes,100,100.00,,\n'
	succeeds
	same "$(cells bytes) $(cells counter_bytes)" '_ 5'
}

@test "the export can follow megabytes of the program's output, in a pipe" {
	printf '%b' "$MIXED" >counters.csv
	try '{ seq 400000; cat counters.csv; } | prof2tsv'
	succeeds
	same "$(cells flop)" 1536
}

@test "UTF-16 with CRLF, as PowerShell saves it" {
	type iconv || skip 'needs iconv'
	try "sed 's/\$/\r/' | iconv -t UTF-16 | prof2tsv" "$MIXED"
	succeeds
	same "$(cells bytes)" 3072
}

@test "--format reads what is not recognised" {
	try 'prof2tsv' 'Index,KernelName,MyCounter\n0,k,5\n'
	fails 1 'no export' --format
	try 'prof2tsv -q --format rocprof --counters' 'Index,KernelName,MyCounter\n0,k,5\n'
	succeeds
	same "$(cells MyCounter)" 5
	try 'prof2tsv --format ncu' 'a,b\n1,2\n'
	fails 1 'no header'
}

@test "what is near an export gets the way to one" {
	try prof2tsv '==PROF== Connected\n  k (1, 1, 1)\n  Metric Name  Metric Unit Metric Value\n'
	fails 1 --csv
	try prof2tsv '==PROF== Connected\n==ERROR== ERR_NVGPUCTRPERM - no permission\n'
	fails 1 'no table' ERR_NVGPUCTRPERM
	try prof2tsv '"Kernel Name","k",\n"Address","Source"\n'
	fails 1 '--page raw'
	try 'prof2tsv run.ncu-rep'
	fails 1 'ncu --import'
	try 'prof2tsv se0.att'
	fails 1 ui_output_
	try prof2tsv ''
	fails 1 empty
	same "$output" ''
}

@test "files of two formats are refused, and -o keeps the old file" {
	printf '%b' "$MIXED" >amd.csv
	echo '5,,cycles,100,100.00,,' >perf.csv
	echo old >out.tsv
	try 'prof2tsv amd.csv perf.csv -o out.tsv'
	fails 1 perf.csv 'another kind' amd.csv
	same "$(<out.tsv)" old
}

@test "ERT's ceilings" {
	try prof2tsv '{\n "empirical": {"metadata": {"HOSTNAME": ["node7", []]},
		"gbytes": {"data": [["L1", 900.5], ["DRAM", 68.76]]},
		"gflops": {"data": [["GFLOPs", 288.33], ["FP32 GFLOPs", 570]]}},
		"spec": {"gbytes": {"data": [["DRAM", 99]]}}}'
	succeeds
	same "$(head -2 <<<"$output")" "$(printf '%b' 'preset\tname\tkind\tceiling\tvalue\tunit\tsource
measured\tnode7 (measured)\tcompute\tfp64\t0.28833\tTFLOP/s\tEmpirical Roofline Toolkit')"
	same "$(cells ceiling) $(cells value)" 'fp64 fp32 l1 dram 0.28833 0.57 900.5 68.76'
}

@test "ERT: bad JSON, a bad pair and no ceilings are errors" {
	try prof2tsv '{"empirical": {\n"gbytes": {"data": [["L1", 9]'
	fails 1 'stdin:2:' 'bad JSON'
	try prof2tsv '{"empirical": {\n"gbytes": {"data": [\n["L1"]]}}}'
	fails 1 'stdin:3:' '[name, value]'
	try prof2tsv '{"empirical": {"gbytes": {"data": []}}}'
	fails 1 'no measured ceiling'
	try '{ echo "{\"empirical\": {"; yes "        "; } | prof2tsv'
	fails 1 'over 16 MiB'
}

@test "rocprof-compute's ceilings: the first device, matrix units first, no zeros" {
	try prof2tsv 'device,HBMBw,HBMBwLow,MALLBw,L2Bw,FP16Flops,BF16Flops,FP64Flops,MFMAF16Flops,MFMAF8Flops
2,1388.9,1388,0,5018,40000,30000,20272.537,164938,0\n3,1,1,1,1,1,1,1,1,1\n'
	succeeds
	same "$(cells ceiling)" 'fp64 fp16 bf16 dram l2'
	same "$(cells value)" '20.272537 164.938 30 1388.9 5018'
	holds "$output" 'AMD GPU 2'
}

@test "each file of ceilings is a preset, and --levels is not for them" {
	printf 'device,HBMBw,FP64Flops\n0,1,1\n' | tee a.csv >b.csv
	try 'prof2tsv a.csv b.csv'
	succeeds
	same "$(cells preset)" 'measured-1 measured-1 measured-2 measured-2'
	try 'prof2tsv --levels a.csv'
	fails 2 --levels
}

@test "an earlier filter's failure, or a NUL, is an error in every format" {
	local text
	for text in "$MIXED" '5,,cycles,100,100.00,,\n' 'Group 1: Custom\n| Event | Counter | Core 0 |\n| A_B | PMC0 | 1 |\n' \
		'"ID","Kernel Name","Metric Name","Metric Unit","Metric Value"\n"0","k","Duration","ns","1"\n'; do
		try 'prof2tsv -q' "$text"
		succeeds
		try prof2tsv "$text#error first: no luck\n"
		fails 1 'earlier filter' 'no luck'
		try prof2tsv "#error first: no luck\n$text"
		fails 1 'earlier filter' 'no luck'
		try 'prof2tsv --counters' "$text"'"0","k","a\0b","","1"\n'
		fails 1 NUL
	done
}
