#!/usr/bin/env bats
# prof2tsv on perf stat.

load ../../lib/helpers

FP=fp_arith_inst_retired
ALL=fp_ret_sse_avx_ops.all

# counts VALUE,UNIT,EVENT...: lines of perf stat -x, that ran all the time.
counts() { printf '%s,1000,100.00,,\n' "$@"; }

@test "FLOPs by width, with no doubling and no combined events" {
	counts "1,,$FP.scalar_double" "10,,$FP.128b_packed_double:u" "100,,cpu_core/$FP.256b_packed_double/" \
		"1000,,${FP^^}.512B_PACKED_DOUBLE" "1,,$FP."{scalar,{128,256,512}b_packed}_single \
		"99999,,$FP.4_flops" 1.50,MiB,uncore_imc_{0,1}/cas_count_read/ \
		0.25,MiB,uncore_imc/cas_count_write/ 2500000,ns,duration_time 9.99,msec,task-clock >in.csv
	try 'prof2tsv in.csv'
	succeeds
	prints 'id\tkernel\ttime_us\tprecision\tflop\tbytes\tflop_fp64\tflop_fp32
0\t\t2500\tfp64\t8421\t3407872\t8421\t29'
}

@test "unscaled memory events are lines, and need both directions" {
	counts 10,,unc_m_cas_count.rd 5,,unc_m_cas_count.wr >in.csv
	try 'prof2tsv -q in.csv'
	same "$(cells bytes) $(cells time_us)" '960 _'
	counts 10,,unc_m_cas_count.rd '<not counted>,,unc_m_cas_count.wr' >in.csv
	try 'prof2tsv in.csv'
	warns 'not measured' 'perf stat'
	same "$(cells bytes)" _
}

@test "memory events that are scaled to bytes" {
	counts 640,Bytes,llc_misses.mem_read 128,Bytes,llc_misses.mem_write >in.csv
	try 'prof2tsv -q in.csv'
	same "$(cells bytes)" 768
}

@test "a channel that never got its turn leaves the bytes missing" {
	try 'prof2tsv -q' '4,,imc_0/cas_count_read/,9,100.00,,\n<not counted>,,imc_1/cas_count_read/,0,0.00,,
1,,imc_0/cas_count_write/,9,100.00,,\n'
	succeeds
	same "$(cells bytes)" _
}

@test "threads are added, whatever their names hold" {
	counts {main-7,'io,pool-8'}",3,,$ALL" >in.csv
	try 'prof2tsv -q in.csv'
	same "$(cells flop)" 6
	try "tr , ' ' <in.csv | prof2tsv -q"
	same "$(cells flop)" 6
}

@test "an incomplete set leaves the FLOPs missing, but a processor can lack AVX-512" {
	counts "1,,$FP."{scalar,{128,256}b_packed}_double >avx2.csv
	try 'prof2tsv -q avx2.csv'
	same "$(cells flop)" 7
	try 'sed 2d avx2.csv | prof2tsv'
	warns 'fp64 FLOPs are missing' 128b_packed_double
	same "$(cells flop)" _
	try 'cat avx2.csv - | prof2tsv' "<not counted>,,$FP.512b_packed_double,0,0.00,,\n"
	warns 'fp64 FLOPs are missing' 512b_packed_double
	same "$(cells flop)" _
}

@test "an incomplete precision hides a complete one only if it is the larger" {
	counts "1,,$FP."{scalar,{128,256}b_packed}_double >fp64.csv
	try 'cat fp64.csv - | prof2tsv -q' "$(counts "6,,$FP.scalar_single")\n"
	same "$(cells precision) $(cells flop)" 'fp64 7'
	try 'cat fp64.csv - | prof2tsv -q' "$(counts "8,,$FP.scalar_single")\n"
	same "$(cells precision) $(cells flop) $(cells flop_fp64)" '_ _ 7'
}

@test "SVE operations of unknown width leave the FLOPs missing" {
	try prof2tsv "$(counts 5,,fp_fixed_ops_spec 3,,fp_scale_ops_spec)\n"
	warns 'SVE vectors is not known'
	same "$(cells flop)" _
	try 'prof2tsv -q --arch a64fx' "$(counts 5,,fp_fixed_ops_spec 3,,fp_scale_ops_spec)\n"
	same "$(cells flop)" 17
	try 'prof2tsv --arch z80' "$(counts 5,,fp_fixed_ops_spec)\n"
	fails 2 z80 Grace
	try 'prof2tsv -q' "$(counts 5,,fp_fixed_ops_spec 0,,fp_scale_ops_spec)\n"
	same "$(cells flop)" 5
}

@test "intervals, CPUs added up, and no totals" {
	counts {"  1.000200000",2.500200000,summary},CPU{0,1}",3,,$ALL" >in.csv
	try 'prof2tsv in.csv'
	warns '2 lines of totals'
	same "$(cells id) $(cells time_us) $(cells flop)" '0 1 1000200 1500000 6 6'
}

@test "sockets, repeats, decimal commas, and commas in a name" {
	try 'prof2tsv -q --counters' '# started on Monday\n
S0,8,1,50,msec,task-clock,2,10%,1500,100,00,0,98,CPUs utilized\nS1,8,2,00,msec,task-clock,0,00%,9,100,00,,
S0,1,7,,imc/event=0x4,umask=0x3/,0,10%,1500,100,00,,\n,,,,,,0,35,stalled cycles per insn
S0,1,4000,ns,duration_time,0,10%,4000,100,00,,\nS1,1,4000,ns,duration_time,0,10%,4000,100,00,,\n'
	succeeds
	near "$(cells task-clock) $(cells imc/event=0x4,umask=0x3/) $(cells time_us)" '0.0035 7 4'
}

@test "appended runs are rows, but an event counted twice is not added" {
	counts {1,2}",,$ALL" >in.csv
	try 'prof2tsv -q in.csv'
	same "$(cells flop)" '1 2'
	counts {1,2}",,$ALL" "1,,$ALL:u" 5,,cycles >in.csv
	try 'prof2tsv in.csv'
	warns 'more than once'
	same "$(cells flop)" 1
}

@test "a row for each cgroup, and files name their runs" {
	counts "1,,$ALL,web" "2,,$ALL,db" 3000,ns,duration_time, >a.csv
	counts "4,,$ALL" >b.csv
	try 'prof2tsv -q a.csv b.csv'
	succeeds
	same "$(cells kernel) $(cells flop) $(cells time_us)" 'web db b.csv 1 2 4 3 3 _'
}

@test "Zen's FLOPs have no precision but the one given" {
	counts 500,,fp_ret_sse_avx_ops.all 100,,fp_ret_sse_avx_ops.mac_flops >in.csv
	try 'prof2tsv in.csv'
	warns '-p fp32'
	same "$(cells precision) $(cells flop) $(cells flop_any)" '_ 500 500'
	try 'prof2tsv -q -p fp32 in.csv'
	same "$(cells precision) $(cells flop)" 'fp32 500'
}

@test "perf -j, with the faults that some versions have" {
	local event="\"unit\" : \"\", \"event\" : \"$ALL\""
	try 'prof2tsv -q' "hello
{\"interval\" : 0.5, \"cpu\" : \"0\", \"counter-value\" : \"2.000000\", $event, \"pcnt-running\" : 100.00}
{\"interval\" : 0.5, \"cpu\" : \"1\", \"counter-value\" : \"3,000000\", $event, \"pcnt-running\" : 100,00, }
{\"interval\" : 0.5, \"metric-value\" : 0.3, \"metric-unit\" : \"stalled cycles per insn\"}
{\"interval\" : 0.75, \"cpu\" : \"0\", \"counter-value\" : \"<not counted>\", $event, \n"
	succeeds
	same "$(cells flop) $(cells time_us)" '5 _ 500000 250000'
	try 'prof2tsv -q --counters' '{"counter-value" : "7", "event" : "cycles", }\n'
	same "$(cells cycles)" 7
	try prof2tsv "{\"counter-value\" : \"2\", $event}\n{\"counter-value\" : \"2\", \"ev"
	fails 1 stdin:2: 'bad JSON'
}

@test "no value at all is an error, and a cut line is reported" {
	try prof2tsv '<not supported>,,cycles,0,100.00,,\n'
	fails 1 'no counter'
	try prof2tsv '5,,cycles,9,100.00,,\n7,,instructi'
	warns 'not one of perf' stdin:2
}

@test "what this machine's perf writes" {
	perf stat -x, -e task-clock true 2>/dev/null || skip 'needs a perf that may count'
	perf stat -x ';' -r 2 -o perf.csv -e task-clock,duration_time sleep 0.01
	try 'prof2tsv -q perf.csv'
	succeeds
	near "$(cells time_us)" "$(awk -F ';' '/duration_time/ { printf "%.3f", $1 / 1000 }' perf.csv)"
}

@test "a counter that wrapped around leaves its quantity missing" {
	counts 18446744073709551000,,unc_m_cas_count.rd 5,,unc_m_cas_count.wr >in.csv
	try 'prof2tsv in.csv'
	warns wrapped
	same "$(cells bytes)" _
}

# display LINE...: a run of 2.5 s as perf stat shows it by default.
display() { printf '%s\n' '' " Performance counter stats for './a':" '' "$@" '' '       2,500000000 seconds time elapsed' '' '       1,2 seconds user'; }

@test "the default display, in any locale" {
	local group point
	for group in '' ',' . ' ' "'" $'\xe2\x80\xaf' $'\xa0'; do
		point=,
		[[ $group != , ]] || point=.
		display "     1${group}234${point}50 msec task-clock   #    0${point}998 CPUs utilized   ( +-  0${point}10% )" \
			"  12${group}345${group}678      $ALL" "       1${group}000      cycles:u" \
			"   1${group}024${point}00 MiB  uncore_imc/cas_count_read/" "   0${point}50 MiB  uncore_imc/cas_count_write/" >in.txt
		try 'prof2tsv -q --counters in.txt'
		same "$(cells flop) $(cells bytes) $(cells time_us) $(cells task-clock)" '12345678 1074266112 2500000 1.2345'
	done
	display "  1,23,45,678      $ALL    (49.97%)" "   <not supported>      cycles" \
		'                     #    0.35  stalled cycles per insn' '    TopdownL1   #  25.0 %  tma_retiring' >in.txt
	try 'prof2tsv in.txt'
	warns multiplexed
	same "$(cells flop)" 12345678
}

@test "the display by CPU, socket, thread and cgroup, for several runs, and for intervals" {
	{
		echo 'the program says 5 things'
		display CPU{0,1}"        3      $ALL" 'CPU0    7000 ns   duration_time'
		echo 'Some events were not counted.'
		display S{0,1}"        8        100      $ALL" 'S1    8    #  1.5 IPC'
		display '   my app-'{7,8}"      20      $ALL"
		display "   1      $ALL   web" "   2      $ALL   db"
	} >in.txt
	try 'prof2tsv -q in.txt'
	same "$(cells flop) $(cells kernel)" '6 200 40 1 2 _ _ _ web db'
	same "$(cells time_us)" '7 2500000 2500000 2500000 2500000'
	local header='#           time             counts unit events'
	printf '%s\n' "$header" "     1.000200000      1.500      $ALL" 'step 1 done' "$header" \
		"     2.500200000          7      $ALL" "$(display "  1.507   $ALL")" >in.txt
	try 'prof2tsv in.txt'
	warns '1 line of totals'
	same "$(cells flop) $(cells time_us)" '1500 7 1000200 1500000'
}

@test "the display of this machine's perf" {
	perf stat -e task-clock true 2>/dev/null || skip 'needs a perf that may count'
	perf stat -o perf.txt -e task-clock,page-faults sleep 0.01
	try 'prof2tsv -q --counters perf.txt | sed "1s/:u//g"'
	near "$(cells time_us) $(cells page-faults)" \
		"$(awk '/page-faults/ { n = $1 } /time elapsed/ { printf "%.3f %d", $1 * 1e6, n }' perf.txt)"
}

@test "text in the place of a count is an error, but the program's output is not" {
	local lines
	for lines in "$(counts {CPU0\,5,CPU1\,oops}",,$FP.scalar_double")" "$(counts 5,,cycles oops,,instructions)" \
		"$(counts 1.000000001,{5,oops},MiB,imc/cas_count_read/)" "$(counts oops,,duration_time 5,,cycles)" \
		"$(display '   5      cycles' '   oops      instructions')" "$(display 'CPU0   oops MiB  imc/cas_count_read/')"; do
		try prof2tsv "$lines\n"
		fails 1 stdin: '"oops" is not a number'
	done
	counts 5,,cycles oops,,instructions >in.csv
	try 'prof2tsv --lenient --counters in.csv'
	warns 'taken as missing'
	same "$(cells cycles) $(cells instructions)" '5 _'
	try 'prof2tsv -q --counters' 'triad,,copy,100,50.00\n5,,cycles,100,100.00,,\n'
	same "$(cells cycles)" 5
}

@test "AMD's and Grace's memory events need all their channels" {
	local events
	for events in "$(echo 2,,amd_umc/umc_cas_cmd.{rd,wr}/ 20,,amd_umc_1/umc_cas_cmd.rd/)" 24,,umc_cas_cmd.all \
		"$(echo 3,,dram_channel_data_controller_{0..7})" "$(echo 1,,local_processor_{read,write}_data_beats_cs{0..11})" \
		"$(echo 1,,local_or_remote_socket_{read,write}_data_beats_dram_{0..11})" \
		"$(echo {32\,\,scf/cmem_rd_data,512\,\,scf/cmem_wr_total_bytes}/)"; do
		# shellcheck disable=SC2086 # the events are several words
		counts $events >in.csv
		try 'prof2tsv -q in.csv'
		same "$(cells bytes)" 1536
	done
	counts 3,,dram_channel_data_controller_{0..3} >in.csv
	try 'prof2tsv in.csv'
	warns 'controller_{0..7}'
	same "$(cells bytes)" _
}

@test "the advice fits the processor, and Zen 5's FLOPs are not counted twice" {
	counts 500,,fp_ret_sse_avx_ops.all {100\,\,fp_ret_sse_avx_ops.scalar,400\,\,fp_ret_sse_avx_ops.packed}_single_flops >in.csv
	try 'prof2tsv -p all in.csv'
	warns umc_cas_cmd
	lacks "$stderr" uncore_imc
	same "$(cells precision) $(cells flop)" 'fp32 500'
	try prof2tsv "$(counts "1,,$FP.scalar_double")\n"
	warns uncore_imc
}

@test "each of thousands of cgroups gets its own counts" {
	awk -v fp=$FP 'BEGIN { for (e = 0; e < 3; e++) for (i = 1; i <= 5000; i++)
		printf "%d,,%s.%s_double,g%d,1000,100.00,,\n", i, fp, e ? e * 128 "b_packed" : "scalar", i }' >in.csv
	try "prof2tsv -q in.csv | awk -F '\\t' 'NR > 1 && \$5 == 7 * substr(\$2, 2) { n++ } END { print n }'"
	prints 5000
}
