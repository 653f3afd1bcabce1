#!/usr/bin/env bats
# prof2tsv on Nsight Compute's CSV.

load ../../lib/helpers

OP=sm__sass_thread_inst_executed_op
PATH_OPS=sm__ops_path_tensor
PIPE=sm__pipe_tensor_cycles_active
CHART='Roofline Chart'

# long 'ID|NAME|UNIT|VALUE[|SECTION|ITEM]'...: the page with a row for each metric.
long() {
	local row id name unit value section item
	echo '"ID","Process ID","Kernel Name","Section Name","Body Item Label","Metric Name","Metric Unit","Metric Value","Rule Description"'
	for row; do
		IFS='|' read -r id name unit value section item <<<"$row"
		echo "\"$id\",\"9\",\"k$id(int, int)\",\"$section\",\"$item\",\"$name\",\"$unit\",\"$value\","
	done
}

# A launch that lacks nothing: 8 FLOPs, 1000 bytes, 1.5 us.
whole() {
	long '0|dram__bytes.sum|byte|1,000' '0|gpu__time_duration.sum|nsecond|1,500' \
		"0|${OP}_dadd_pred_on.sum|inst|1" "0|${OP}_dmul_pred_on.sum|inst|1" \
		"0|${OP}_dfma_pred_on.sum|inst|3" "$@"
}

@test "totals: precisions stay apart, and time can come from cycles" {
	long "0|${OP}_dadd_pred_on.sum|inst|1" "0|${OP}_dmul_pred_on.sum|inst|20" \
		"0|${OP}_dfma_pred_on.sum|inst|300" "0|smsp${OP#sm}_fadd_pred_on.sum|inst|4,000.00" \
		"0|${OP}_fmul_pred_on.sum|inst|0" "0|${OP}_ffma_pred_on.sum|inst|50,000" \
		"0|${OP}_ffma2_pred_on.sum|inst|2" "0|${OP}_hadd_pred_on.sum|inst|1" \
		"0|${OP}_hmul_pred_on.sum|inst|2" "0|${OP}_hfma_pred_on.sum|inst|4" \
		'0|sm__cycles_elapsed.avg|cycle|3,000' '0|sm__cycles_elapsed.avg.per_second|cycle/nsecond|1.50' \
		'0|dram__bytes_read.sum|Kbyte|1.10' '0|dram__bytes_write.sum|byte|32' \
		'0|lts__t_bytes.sum|Mbyte|4.35' '0|l1tex__t_bytes.sum|Gbyte|1.01' >in.csv
	try 'prof2tsv in.csv'
	succeeds
	prints 'id\tkernel\ttime_us\tprecision\tflop\tbytes\tflop_fp64\tflop_fp32\tflop_fp16\tbytes_l2\tbytes_l1
0\tk0(int, int)\t2\tfp32\t104008\t1132\t621\t104008\t22\t4350000\t1010000000'
}

@test "an absent counter is never 0" {
	long '0|dram__bytes_read.sum|byte|5' "0|${OP}_ffma_pred_on.sum|inst|4" \
		'1|dram__bytes.sum|byte|n/a' "1|${OP}_ffma_pred_on.sum|inst|no data" >in.csv
	try 'prof2tsv in.csv'
	warns incomplete "${OP}_fadd" 'time_us, flop, bytes' 'ncu --csv'
	same "$(cells flop) $(cells bytes) $(cells time_us) $(cells precision)" '_ _ _ _ _ _ _ _'
}

@test "the raw page, with its row of units and columns of text" {
	try 'prof2tsv --counters -q' '"ID","Process ID","Host Name","Kernel Name","CC","device__attribute_display_name","dram__sectors_read.sum","dram__sectors_write.sum","gpu__time_duration.sum"
"","","","","","","sector","sector","ms"\n"4","7","h","a","8.0","A100","1,000","24","0.011744"
"5","7","h","b","8.0","A100","2","0","1,200.5"\n'
	succeeds
	same "$(cells id) $(cells bytes) $(cells time_us)" '4 5 32768 64 11.744 1200500'
	near "$(cells gpu__time_duration.sum)" '0.000011744 1.2005'
}

@test "a time with no unit, or bytes in a strange one, are not used" {
	try prof2tsv 'ID,Process ID,Kernel Name,gpu__time_duration.sum\n0,7,k,15\n'
	warns 'gpu__time_duration.sum is not used' '--print-units base'
	same "$(cells time_us)" _
	whole '0|lts__t_bytes.sum|furlong|1' '0|lts__t_sectors.sum|Ksectors|2' >in.csv
	try 'prof2tsv in.csv'
	warns furlong
	same "$(cells bytes_l2)" 64000
}

@test "the user interface's CSV has its units in the header" {
	try 'prof2tsv -q' 'ID,Function Name,Demangled Name,gpu__time_duration.sum [us],dram__bytes.sum [Mbyte]
0,f,"f(int, int)",2.5,"1,024.5 {8}"\n'
	succeeds
	same "$(cells kernel) $(cells time_us) $(cells bytes)" 'f(int, int) 2.5 1024500000'
}

@test "rates on the raw page are multiplied by the time, and half precision counts pairs" {
	local rate=sum.per_cycle_elapsed op=smsp${OP#sm}
	long '0|gpu__time_duration.sum|us|10' '0|smsp__cycles_elapsed.avg.per_second|Ghz|1.5' \
		"0|derived__${op}_ffma_pred_on_x2|inst|8" "0|${op}_fadd_pred_on.$rate|inst/cycle|1" \
		"0|${op}_fmul_pred_on.$rate|inst/cycle|0.5" "0|${OP}_ffma_pred_on.sum.peak_sustained|inst/cycle|6,912" \
		"0|${op}_hadd_pred_on.$rate|inst/cycle|1" "0|${op}_hmul_pred_on.$rate|inst/cycle|0" \
		"0|${op}_hfma_pred_on.$rate|inst/cycle|1" '0|dram__bytes.sum.per_second|Gbyte/second|98.06' \
		'0|l1tex__m_xbar2l1tex_read_bytes.sum.per_second|Tbyte/s|1.2' \
		'0|l1tex__lsu_writeback_active_mem_lg.sum.per_second|cycle/usecond|500' >in.csv
	try 'prof2tsv in.csv'
	warns 'only the reads' lts__t_sectors.sum
	same "$(cells flop_fp32) $(cells flop_fp16)" '142500 90000'
	same "$(cells bytes) $(cells bytes_l2) $(cells bytes_l1)" '980600 12000000 640000'
}

@test "the details page, by its labels" {
	local point="$CHART|DRAM Achieved Value" executed='Thread Instructions Executed Per Cycle'
	long '0|Memory Throughput|%|54.76|SOL' '0|SM Frequency|Ghz|1.99|SOL' '0|Duration|us|500|SOL' \
		"0|Theoretical Predicated-On FFMA Operations|inst|9216|$CHART|Roofline" \
		"0|SM Frequency|Ghz|2.00|$point" "0|Predicated-On FFMA Operations Per Cycle|inst|800|$point" \
		"0|Predicated-On FADD $executed|inst/cycle|100|$point" \
		"0|Predicated-On FMUL $executed|inst/cycle|10|$point" \
		"0|Predicated-On HADD $executed|inst|2|$point" "0|Predicated-On HMUL $executed|inst|4|$point" \
		"0|Predicated-On HFMA Operations Per Cycle|inst|8|$point" \
		"0|Tensor Operations Per Cycle||64|$point (Src:bf16 Dst:fp32)" \
		"0|Tensor Operations Per Cycle||64|$CHART|L2 Cache Achieved Value (Src:bf16 Dst:fp32)" \
		"0|L2 Cache Bandwidth|Gbyte/s|200|$CHART|L2 Achieved Value" \
		'0|Memory Throughput|Gbyte/s|100|Memory Workload' >in.csv
	printf '"0","9","k0(int, int)","SOL","","","","","A rule that\n""runs on"", and on."\n' >>in.csv
	try 'prof2tsv --counters in.csv'
	warns 'only the reads'
	same "$(cells flop) $(cells flop_fp16) $(cells flop_bf16)" '910000000 14000000 64000000'
	same "$(cells bytes) $(cells bytes_l2)" '50000000 100000000'
	same "$(cells 'Memory Throughput') $(cells 'Memory Throughput (Memory Workload)')" '54.76 100000000000'
}

@test "tensor operations are counted by type, and a count is not added to its own parts" {
	local path=sm__ops_path_tensor
	whole "0|${path}_src_fp16_dst_fp32_sparsity_off.sum||600" "0|${path}_src_fp16_dst_fp32.sum||700" \
		"0|${path}_src_fp16_dst_fp16.sum||50" "0|${path}_op_hmma_src_fp16_dst_fp32.sum||700" \
		"0|${path}_op_hmma_src_tf32_dst_fp32.sum||10" "0|${path}_op_hgmma_src_tf32_dst_fp32.sum||20" \
		"0|${path}_src_fp4_fp6_fp8_dst_fp32.sum||5" "0|${path}_src_fp64.sum||9" \
		'0|sm__inst_executed_pipe_tensor.sum|inst|1,000' >in.csv
	try 'prof2tsv in.csv'
	succeeds
	same "$(cells flop_fp16) $(cells flop_tf32) $(cells flop_fp8) $(cells flop_fp64-matrix)" '750 30 5 9'
}

@test "a tensor instruction is 512 FLOPs on a V100, and of unknown size elsewhere" {
	whole '0|sm__inst_executed_pipe_tensor.sum|inst|3' >in.csv
	try "sed '1s/Process ID/CC/; s/\"9\"/\"7.0\"/' in.csv | prof2tsv"
	succeeds
	same "$(cells precision) $(cells flop)" 'fp16 1536'
	try "sed '1s/Process ID/CC/; s/\"9\"/\"8.0\"/; s/k0/volta_k0/' in.csv | prof2tsv"
	warns 'known only for a V100'
	same "$(cells precision) $(cells flop) $(cells flop_fp64)" '_ _ 8'
}

@test "numbers in any locale" {
	local text
	for text in 12,345,678.50 12.345.678,50 '12 345 678,50' "12'345'678.50" 1,23,45,678.50 \
		$'12\xe2\x80\xaf345\xe2\x80\xaf678,50' $'12\xa0345\xa0678,50' 12345678,50; do
		long "0|dram__bytes.sum|byte|$text" >in.csv
		try 'prof2tsv -q in.csv'
		succeeds
		same "$(cells bytes)" 12345678.5
	done
}

@test "1.234 is read by its unit, by the numbers before it, or by --decimal" {
	long '0|dram__bytes.sum|byte|1.234' '1|dram__bytes.sum|Kbyte|1.500' >in.csv
	try 'prof2tsv -q in.csv'
	same "$(cells bytes)" '1234 1500000'
	try 'prof2tsv -q --decimal . in.csv'
	same "$(cells bytes)" '1.234 1500'
	long '0|Duration|ns|1.234' >in.csv
	try 'prof2tsv -q in.csv'
	same "$(cells time_us)" 1.234
	long '0|sm__cycles_elapsed.avg|cycle|3.000' '0|sm__cycles_elapsed.avg.per_second|Ghz|1,50' >in.csv
	try 'prof2tsv -q in.csv'
	same "$(cells time_us)" 2
	long '0|Duration|ms|1,234' '1|Duration|ms|1,5' >in.csv
	try 'prof2tsv in.csv'
	fails 1 in.csv:3: --decimal
	long '0|Waves Per SM||14,22' '0|Duration|ns|1.234' '1|Duration|us|2.5' >in.csv
	try 'head -3 in.csv | prof2tsv -q'
	same "$(cells time_us)" 1.234
	try 'prof2tsv in.csv'
	fails 1 'in.csv:4:' '"2.5"' 'decimal mark'
}

@test "a log: output before and after, an error, and a table for each process" {
	{
		printf '==PROF== Connected\nsize,time\n"unclosed\nworking...'
		whole
		printf '==ERROR== LaunchFailed\ndone, "really\n1,2,3,4,5,6,7,8,9\n'
		whole
	} >in.csv
	try 'prof2tsv in.csv'
	warns LaunchFailed '2 lines below the header' 'in.csv:11'
	same "$(cells id) $(cells flop) $(cells time_us)" '0 0 8 8 1.5 1.5'
}

@test "the summary has a row for each kernel, with its average launch, its calls and their total time" {
	try prof2tsv '"Process ID","Kernel Name","Invocations","Metric Name","Metric Unit","Minimum","Average"
"9","a","3","dram__bytes.sum","byte","1.00","2.00"\n"9","a","3","gpu__time_duration.sum","us","1.00","4.00"\n"9","b","1","dram__bytes.sum","byte","5.00","5.00"\n'
	same "$(cells id) $(cells kernel) $(cells bytes) $(cells calls) $(cells total_time_us)" '0 1 a b 2 5 3 1 12 _'
}

@test "damage is an error with its line" {
	whole '0|lts__t_bytes.sum|byte|many' >in.csv
	try 'prof2tsv in.csv'
	fails 1 'in.csv:7:' '"many"' --lenient
	try 'prof2tsv --lenient in.csv'
	warns 'taken as missing'
	same "$(cells flop)" 8
	whole >in.csv
	try 'head -c -4 in.csv | prof2tsv'
	fails 1 'stdin:6:' 'cut short'
	try 'head -c -6 in.csv | prof2tsv'
	fails 1 'stdin:6:' 'ends after'
	whole '1|dram__bytes.sum|byte|1' '0|lts__t_bytes.sum|byte|1' >in.csv
	try 'prof2tsv in.csv'
	fails 1 'in.csv:8:' 'not together'
	same "$output" ''
}

@test "rules without metrics are an error" {
	long '0||||SOL' >in.csv
	try 'prof2tsv in.csv'
	fails 1 in.csv 'no counter' 'ncu --csv'
}

@test "the details page can hold sections' own tables and messages" {
	{
		whole | head -3
		printf '%s\n' '"GPU ID","GPU Name"' '"0","A100"' '"1","A100"' '    There is no NVLink.' \
			'"Link","a","b","c","d","e","f","g","h","i"' '"0","1","2","3","4","5","6","7","8","9"'
		whole | tail -n +4
	} >in.csv
	try 'prof2tsv in.csv'
	succeeds
	same "$(cells id) $(cells flop) $(cells bytes)" '0 8 1000'
}

@test "a metric can be named by its label and its name together" {
	long '0|Duration (gpu__time_duration.sum)|us|2' '0|Read (all) (dram__bytes.sum)|byte|64' >in.csv
	try 'prof2tsv -q in.csv'
	same "$(cells time_us) $(cells bytes)" '2 64'
}

@test "a tensor count is no part of a smaller one" {
	whole '0|sm__ops_path_tensor_src_fp4_dst_fp32.sum||800' '0|sm__ops_path_tensor_src_fp4_fp6_dst_fp32.sum||0' >in.csv
	try 'prof2tsv in.csv'
	succeeds
	same "$(cells precision) $(cells flop)" 'fp4 800'
}

@test "counts that come from rates are whole" {
	long '0|Duration|us|1.01' '0|DRAM Bandwidth|Gbyte/s|1.01' >in.csv
	try 'prof2tsv -q in.csv'
	same "$(cells bytes)" 1020
}

@test "a kernel that used the tensor pipe has no FLOPs unless they were counted there" {
	local busy
	for busy in "$PIPE.avg.pct_of_peak_sustained_elapsed|%|2.85" 'Tensor (FP)|%|53.96' \
		'sm__inst_executed_pipe_tensor_op_imma.avg.pct_of_peak_sustained_active|%|1.01'; do
		whole "0|$busy" >in.csv
		try 'prof2tsv in.csv'
		warns 'tensor or matrix cores' 'not measured: flop'
		same "$(cells precision) $(cells flop) $(cells flop_fp64)" '_ _ 8'
	done
	try 'prof2tsv -q -p all in.csv | csvderive -q'
	same "$(cells flop) $(cells time_us)" '_ 1.5'
	try 'prof2tsv -q -p fp64 in.csv'
	same "$(cells flop)" 8
	whole "0|$busy" "0|${PATH_OPS}_src_bf16_dst_fp32.sum||0" >in.csv
	try 'prof2tsv -q in.csv'
	same "$(cells flop)" _
	whole "0|$busy" "0|${PATH_OPS}_src_int8.sum||900" >in.csv
	try 'prof2tsv in.csv'
	succeeds
	same "$(cells precision) $(cells flop)" 'int8 900'
}

@test "a little use of the tensor pipe, or fp16 instructions on it, hide no FLOPs" {
	whole "0|$PIPE.avg.pct_of_peak_sustained_active|%|0.72" "0|$PIPE.max.pct_of_peak_sustained_active|%|3.10" >in.csv
	try 'prof2tsv in.csv'
	succeeds
	same "$(cells flop)" 8
	whole "0|$PIPE.avg.pct_of_peak_sustained_active|%|40.00" "0|${OP}_h"{add,mul,fma}'_pred_on.sum|inst|10' >in.csv
	try 'prof2tsv -q -p fp16 in.csv'
	same "$(cells flop)" _
	long "0|${PATH_OPS}_src_fp16_dst_fp32.sum||0" | tail -n +2 >>in.csv
	try 'prof2tsv in.csv'
	succeeds
	same "$(cells precision) $(cells flop)" 'fp16 80'
}

@test "a tensor count of 0 says nothing of the CUDA cores" {
	long "0|${PATH_OPS}_src_bf16_dst_fp32.sum||0" "1|${PATH_OPS}_src_bf16_dst_fp32.sum||64" \
		'2|sm__inst_executed_pipe_tensor.sum|inst|0' >in.csv
	try 'prof2tsv in.csv'
	warns 'flop (for 2 of 3 ids)'
	same "$(cells flop) $(cells flop_bf16)" '_ 64 _ 0 64 _'
}

@test "fp16 that accumulates in fp16 has its own roof, and sparse counts get a warning" {
	local half=${PATH_OPS}_src_fp16
	whole "0|${half}_dst_fp16_sparsity_off.sum||600" "0|$half.sum||700" "0|${half}_dst_fp16_sparsity_on.sum||0" >in.csv
	try 'prof2tsv in.csv'
	succeeds
	same "$(cells precision) $(cells flop) $(cells flop_fp16)" 'fp16-acc16 700 700'
	try 'prof2tsv in.csv | csvderive | tee t.tsv | roofceil -h rtx-4090 && roofceil -h h100-sxm t.tsv | tail -1'
	same "$(cells roof)" 'fp16-acc16/dram fp16/dram'
	whole "0|${half}_dst_fp16.sum||100" "0|${half}_dst_fp32_sparsity_on.sum||600" >in.csv
	try 'prof2tsv in.csv'
	warns sparse 'dense roof'
	same "$(cells precision) $(cells flop)" 'fp16 700'
	whole "0|${half}_bf16_tf32_dst_fp32.sum||100" >in.csv
	try 'prof2tsv in.csv'
	same "$(cells precision) $(cells flop)" 'fp16 100'
}

@test "L2 bytes hold the writes, packed fp32 rates count, and the active time is a last resort" {
	long '0|gpu__time_active.avg|nsecond|5,000.00' '0|l1tex__m_xbar2l1tex_read_bytes.sum|byte|0' \
		'0|derived__lts__lts2xbar_bytes.sum.per_second|Gbyte/s|1' '0|lts__t_sectors.sum|sector|10' \
		'0|SM Frequency|Ghz|2' '0|Predicated-On FFMA2 Operations Per Cycle|inst|8' \
		"0|derived__smsp${OP#sm}_fadd2_pred_on_x2|inst|1" "0|${OP}_f"{add,mul,fma}'_pred_on.sum|inst|0' \
		'1|gpu__time_active.sum|us|1' '1|gpu__time_duration.sum|us|3' >in.csv
	try 'prof2tsv in.csv'
	lacks "$stderr" 'only the reads'
	same "$(cells time_us) $(cells bytes_l2) $(cells flop)" '5 3 320 _ 90000 _'
}

@test "a spreadsheet's padding is ignored, and its 1.234 between semicolons needs --decimal" {
	local saved='ID;Kernel Name;dram__bytes.sum\n;;" Kbyte "\n0;k;1.234\n'
	try prof2tsv "$saved"
	fails 1 stdin:3: --decimal
	try 'prof2tsv -q --decimal .' "$saved"
	same "$(cells bytes)" 1234
	try 'prof2tsv --decimal ,' "$saved"
	lacks "$stderr" --decimal
	same "$(cells bytes)" 1234000
}

@test "--arch takes only a device that the formulas know" {
	whole '0|sm__inst_executed_pipe_tensor.sum||10' >in.csv
	try 'prof2tsv -q --arch volta in.csv'
	same "$(cells flop)" 5120
	try 'prof2tsv --arch zz in.csv'
	fails 2 '"zz" is unknown' V100
}
