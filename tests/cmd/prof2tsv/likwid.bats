#!/usr/bin/env bats
# prof2tsv on the output of likwid-perfctr.

load ../../lib/helpers

ARITH=FP_ARITH_INST_RETIRED

intel_region() {
	cat <<-END
		Region f<a, b>, Group 1: MEM_DP
		+-------------------+----------+----------+
		|    Region Info    |  Core 0  |  Core 1  |
		+-------------------+----------+----------+
		| RDTSC Runtime [s] | 0.011051 | 0.011375 |
		|     call count    |        1 |        1 |
		+-------------------+----------+----------+

		|    Event    | Counter | Core 0 | Core 1 |
		| ${ARITH}_SCALAR_DOUBLE | PMC0 | 1 | 2 |
		| ${ARITH}_128B_PACKED_DOUBLE | PMC1 | 10 | 0 |
		| ${ARITH}_256B_PACKED_DOUBLE | PMC2 | 0 | 1.000000e+02 |
		| CAS_COUNT_RD | MBOX0C0 | 5 | 0 |
		| CAS_COUNT_WR | MBOX0C1 | 1 | 0 |
		| CAS_COUNT_RD | MBOX1C0 | 4 | 0 |

		|    Event    | Counter | Sum | Min | Max | Avg |
		| CAS_COUNT_RD STAT | MBOX0C0 | 5 | 0 | 5 | 2.5 |

		|  Metric  | Core 0 | Core 1 |
		| Runtime (RDTSC) [s] | 0.0111 | 0.0114 |
		| DP MFLOP/s | 0.0019 | 0.0353 |
		| L3|MEM evict data volume [GBytes] | 1 | 1 |
		| Memory data volume [GBytes] | 0.0000 | 0 |

		|  Metric  | Sum | Min | Max | Avg |
		| Runtime (RDTSC) [s] STAT | 0.0225 | 0.0111 | 0.0114 | 0.0112 |
	END
}

@test "tables: raw counts over threads, the longest time, a row for each repeat" {
	{ echo 'Region of interest, 3 of 4' && intel_region && intel_region; } >in.txt
	try 'prof2tsv in.txt'
	succeeds
	prints 'id\tkernel\ttime_us\tprecision\tflop\tbytes\tflop_fp64
0\tf<a, b>\t11375\tfp64\t423\t640\t423\n1\tf<a, b>\t11375\tfp64\t423\t640\t423'
	try 'prof2tsv --counters in.txt'
	same "$(cells CAS_COUNT_RD)" '9 9'
}

@test "a table that was cut, or holds text, is an error" {
	intel_region >in.txt
	try "head -12 in.txt | sed '\$s/| 1.0.*//' | prof2tsv"
	fails 1 stdin:12: 'cut short'
	try "sed 's/| 10 |/| ten |/' in.txt | prof2tsv"
	fails 1 stdin:11: '"ten"'
}

@test "-O on Zen: bytes from the metrics, precision from the group" {
	try prof2tsv 'n,time\n1,2\nSTRUCT,Info,3,,\nCPU name:,AMD EPYC,,,
TABLE,Region a,b,Group 1 Raw,MEM_SP,2,\nRegion Info,HWThread 0,HWThread 1,,\nRDTSC Runtime [s],0.000012,0.000011,,
Event,Counter,HWThread 0,HWThread 1,\nRETIRED_SSE_AVX_FLOPS_ALL,PMC2,100,200,\nDRAM_CHANNEL_0,DFC0,7,0,
TABLE,Region a,b,Group 1 Raw STAT,MEM_SP,2\nEvent,Counter,Sum,Min,Max,Avg\nDRAM_CHANNEL_0 STAT,DFC0,7,0,7,3.5
TABLE,Region a,b,Group 1 Metric,MEM_SP,3\nMetric,HWThread 0,HWThread 1,,\nRuntime (RDTSC) [s],1.234567e-05,1.1e-05,,
SP [MFLOP/s],8.1,18.2,,\nMemory data volume [GBytes],1.2345,0,,\nn,time,size\n3,4,5\n'
	succeeds
	prints 'id\tkernel\ttime_us\tprecision\tflop\tbytes\tflop_fp32\n0\ta,b\t12.34567\tfp32\t300\t1234500000\t300'
}

@test "other processors' FLOPs are each thread's rate times its time" {
	local tables='TABLE,Group 1 Raw,FLOPS_DP,1\nEvent,Counter,HWThread 0,HWThread 1\nFP_DP_SCALE_OPS_SPEC,PMC0,1,1
TABLE,Group 1 Metric,FLOPS_DP,3\nMetric,HWThread 0,HWThread 1\nRuntime (gettimeofday) [s],2,0.5
DP (FP) [MFLOP/s],1,1\nDP (FP+SVE512) [MFLOP/s],10,4\nHP (FP+SVE512) [MFLOP/s],1,2
L1<->L2 data volume [GBytes],1,0.5\n'
	try 'prof2tsv -q' "CPU type:,Fujitsu A64FX\n$tables"
	same "$(cells kernel) $(cells flop) $(cells time_us)" 'FLOPS_DP 22000000 2000000'
	same "$(cells flop_fp16) $(cells bytes_l2)" '3000000 1500000000'
	try 'prof2tsv -q' "CPU type:,Some other Arm\n$tables"
	same "$(cells flop)" _
}

@test "counters that could not be read are not 0, whatever the metric says" {
	try prof2tsv 'TABLE,Group 1 Raw,MEM,3\nEvent,Counter,Core 0\nINSTR_RETIRED_ANY,FIXC0,5
CAS_COUNT_RD,MBOX0C0,-\nCAS_COUNT_WR,MBOX0C1,nan\nTABLE,Group 1 Metric,MEM,2\nMetric,Core 0,
Runtime (RDTSC) [s],1,\nMemory data volume [GBytes],0,\n'
	warns 'not measured: flop, bytes' likwid-perfctr
	same "$(cells bytes)" _
}

@test "a data volume that is rounded to 0 is missing" {
	try prof2tsv 'TABLE,Group 1 Raw,MEM,1\nEvent,Counter,Core 0\nINSTR_RETIRED_ANY,FIXC0,5
TABLE,Group 1 Metric,MEM,2\nMetric,Core 0,\nRuntime (RDTSC) [s],1,\nMemory data volume [GBytes],0.0000,\n'
	warns 'rounds data volumes'
	same "$(cells bytes)" _
}

@test "the caches, from a custom set of events" {
	try 'prof2tsv -q --levels' 'Group 1: Custom\n| Event | Counter | HWThread 0 |
| Runtime (RDTSC) [s] | TSC | 1.002500e+00 |\n| L1D_REPLACEMENT | PMC0 | 10 |\n| L1D_M_EVICT | PMC1 | 5 |
| L2_LINES_IN_ALL | PMC2 | 2 |\n| L2_TRANS_L2_WB | PMC3 | 1 |\n'
	succeeds
	same "$(cells memory_level) $(cells bytes)" 'dram l3 l2 _ 192 960'
	same "$(cells time_us)" '1002500 1002500 1002500'
}

@test "output that stops among the events is an error, and inside a number gets a warning" {
	try prof2tsv "$(intel_region | head -14)\n"
	fails 1 'stops among'
	try prof2tsv 'TABLE,Group 1 Raw,Custom,1\nEvent,Counter,Core 0\nCAS_COUNT_RD,MBOX0C0,12'
	warns 'cut short'
}

@test "a counter that wrapped around leaves its quantity missing" {
	intel_region | sed 's/| 10 |/| 1.844674e+19 |/' >in.txt
	try 'prof2tsv in.txt'
	warns wrapped
	same "$(cells precision) $(cells flop) $(cells bytes)" 'fp64 _ 640'
}

# group 'Region r,Group 1' NAME SECONDS CALLS EVENT=COUNT... [METRIC:VALUE...]: its tables under -O.
group() {
	local item
	echo "TABLE,$1 Raw,$2,9"
	[[ $1 != Region* ]] || printf '%s\n' 'Region Info,HWThread 0' "call count,$4"
	echo Event,Counter,HWThread 0
	for item in "${@:5}"; do [[ $item != *=* ]] || echo "${item%=*},PMC0,${item#*=}"; done
	printf '%s\n' "TABLE,$1 Metric,$2,9" 'Metric,HWThread 0' "Runtime (RDTSC) [s],$3"
	for item in "${@:5}"; do [[ $item == *=* ]] || echo "${item%:*},${item#*:}"; done
}

cpu() { printf 'STRUCT,Info,3\nCPU name:,%s\nCPU type:,%s\n' "$1" "$2"; }

ZEN=RETIRED_SSE_AVX_FLOPS_ALL

# point 'PRECISION FLOP BYTES': in.csv gives this one row, in silence.
point() {
	try 'prof2tsv in.csv'
	succeeds && same "$(cells precision) $(cells flop) $(cells bytes)" "$1"
}

@test "Grace, A64FX and Granite Rapids give a point from one group" {
	{ cpu Neoverse 'Nvidia Grace' && group 'Group 1' MEM_SP 2 1 FP_FIXED_OPS_SPEC=7 FP_SCALE_OPS_SPEC=100 \
		CMEM_RD_DATA=10 CMEM_WR_TOTAL_BYTES=5 'FP rate [MFLOP/s]:0.0001' 'Memory data volume [GBytes]:0.0000'; } >in.csv
	point 'fp32 107 325'
	group 'Group 1' MEM_DP 2 1 FP_DP_FIXED_OPS_SPEC=7 FP_DP_SCALE_OPS_SPEC=100 L2D_CACHE_REFILL=10 L2D_CACHE_WB=4 \
		L2D_SWAP_DM=1 L2D_CACHE_MIBMCH_PRF=2 >in.csv
	point "fp64 407 $((256 * 11))"
	group 'Group 1' MEM_DP 2 1 "$ARITH"_{SCALAR,{128,256,512}B_PACKED}_DOUBLE=1 CAS_COUNT_SCH{0,1}_{RD,WR}=1 >in.csv
	point 'fp64 15 256'
}

@test "on Zen 3, 4 and 5 a region's groups join into one row" {
	local r='Region r,Group'
	{ group "$r 1" FLOPS_DP 2 1 $ZEN=900 && group "$r 2" MEM1 2 1 DRAM_CHANNEL_{0..3}=1 &&
		group "$r 3" MEM2 2.1 1 DRAM_CHANNEL_{4..7}=2; } >in.csv
	point 'fp64 900 768'
	{ group "$r 1" MEMREAD 2 1 DRAM_READS_LOCAL_CHANNEL_{0..11}=2 && group "$r 2" FLOPS_SP 2 1 $ZEN=900 &&
		group "$r 3" MEMWRITE 2 1 DRAM_WRITES_LOCAL_CHANNEL_{0..11}=1; } >in.csv
	point 'fp32 900 2304'
	try 'prof2tsv -p bf16 in.csv'
	same "$(cells precision) $(cells flop)" 'bf16 900'

	# One version of Zen 5's FLOPS_SP adds the wrong events.
	{ group "$r 1" FLOPS_SP 2 1 ${ZEN}_SP_SCALAR=1000000 ${ZEN}_SP_PACKED=9000000 'SP [MFLOP/s]:1.0000' &&
		group "$r 2" MEM 2 1 CAS_CMD_{RD,WR}={1,2}; } >in.csv
	point 'fp32 10000000 384'
}

@test "half of the channels, or reads alone, are no bytes, and the advice fits the processor" {
	{ cpu 'AMD EPYC 7763' 'AMD K19 (Zen3) architecture' && group 'Group 1' MEM1 2 1 DRAM_CHANNEL_{0..3}=1 \
		'Memory data volume (channels 0-3) [GBytes]:1.0000'; } >in.csv
	try 'prof2tsv in.csv'
	warns 'flop, bytes' '-g MEM1 -g MEM2'
	{ cpu 'AMD EPYC 9654' 'AMD K19 (Zen4) architecture' &&
		group 'Group 1' MEMREAD 2 1 A_B=1 'Memory read data volume [GBytes]:1.0000'; } >in.csv
	try 'prof2tsv in.csv'
	warns 'flop, bytes' MEMWRITE
	{ cpu 'AMD Ryzen 5 3600' 'AMD K17 (Zen2) architecture' && group 'Group 1' FLOPS_DP 2 1 $ZEN=1; } >in.csv
	try 'prof2tsv in.csv'
	warns '-g MEM_DP -O'
}

@test "groups join only within a region, repeat by repeat, and only if they differ" {
	{
		group 'Region a,Group 1' FLOPS_DP 2 1 $ZEN=1 && group 'Region b,Group 1' FLOPS_DP 2 1 $ZEN=2
		group 'Region a,Group 1' FLOPS_DP 2 1 $ZEN=3 && group 'Region a,Group 2' BRANCH 2 1 BRANCH_ALL=9
		group 'Region a,Group 3' FLOPS_SP 2 1 ${ZEN}_SP_{SCALAR,PACKED}=2
	} >flops.csv
	{ group 'Region b,Group 1' MEM 2 1 CAS_CMD_{RD,WR}=2 && group 'Region a,Group 1' MEM 2 1 CAS_CMD_{RD,WR}=1 &&
		group 'Region a,Group 1' MEM 3 1 CAS_CMD_{RD,WR}=3; } >bytes.csv
	try 'prof2tsv flops.csv bytes.csv'
	warns 'differ in time'
	same "$(cells kernel) $(cells flop) $(cells bytes)" 'a b a a a 1 2 3 _ 4 128 256 384 _ _'
}

@test "groups that took turns are scaled to one time" {
	{ group 'Group 1' FLOPS_DP 3 1 $ZEN=900 && group 'Group 2' MEM 2 1 CAS_CMD_{RD,WR}=10; } >in.csv
	try 'prof2tsv --counters in.csv'
	warns 'took turns'
	same "$(cells kernel) $(cells time_us) $(cells bytes) $(cells CAS_CMD_RD)" 'FLOPS_DP+MEM 3000000 1920 10'
	{ group 'Region r,Group 1' FLOPS_DP 3 30 $ZEN=900 && group 'Region r,Group 2' MEM 2 20 CAS_CMD_{RD,WR}=10; } >in.csv
	try 'prof2tsv -q in.csv'
	same "$(cells bytes)" 1920
	group 'Group 1' FLOPS_DP 2.1 1 $ZEN=900 >a.csv
	group 'Group 1' MEM 2 1 CAS_CMD_{RD,WR}=10 >b.csv
	try 'prof2tsv a.csv b.csv'
	succeeds
	same "$(cells kernel) $(cells flop) $(cells bytes)" 'a.csv 900 1280'
}

@test "LIKWID's own total beats a part of the FLOP events" {
	group 'Group 1' FLOPS_DP 2 1 ${ARITH}_SCALAR_DOUBLE=1000000 ${ARITH}_4_FLOPS=2000000 'DP [MFLOP/s]:4.5000' >in.csv
	try 'prof2tsv in.csv'
	lacks "$stderr" incomplete
	same "$(cells flop)" 9000000
	try "sed 's/^DP .*/Packed DP [MFLOP\/s],4/' in.csv | prof2tsv"
	warns incomplete
	same "$(cells flop)" _
}
