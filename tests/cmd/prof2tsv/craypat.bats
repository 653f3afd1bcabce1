#!/usr/bin/env bats
# prof2tsv on the text of CrayPat's pat_report.
# shellcheck disable=SC2154

load ../../lib/helpers

# start RANKS THREADS
start() {
	printf '%s\n' 'CrayPat/X:  Version 20.03.0' '' "Number of PEs (MPI ranks):   $1" "Numbers of Threads per PE:    $2"
}

# block HEADING LINE...
block() {
	printf '%s\n' ================== "  $1" ------------------
	printf '  %s\n' "${@:2}"
	echo ==================
}

wall_clock() {
	printf '%s\n' 'Table 9:  Wall Clock Time, Memory High Water Mark' '' '   Process |   Process | PE=[mmm]' \
		'      Time |     HiMem |' '           | (MiBytes) |' " $1 |      50.9 | Avg of PE values" \
		'|--------------------------------' '| 9,999.810 |      36.7 | pe.20' '|================================'
}

@test "craypat: the whole program's block, with wrapped names, rates and marks" {
	{
		printf '%s\n' 'CrayPat/X:  Version 20.03.0' 'step,energy' 'Total time: 3'
		start 1,024 2
		block USER 'Thread Time   9.5 secs' 'L1D:REPLACEMENT   1'
		block Total 'Thread Time    17.766945 secs' 'L1D:REPLACEMENT    527,687,407,968 ' \
			'CORE_TO_L2_STATUS:' '  LS_RD_BLK_C    0.402M/sec  161,687 req' \
			'PM_ENERGY:NODE    13.362 /sec    56,230 J' 'CPU_CLK    2.94GHz' 'L2_MISSES   --' \
			'Total SP ops    0.007M/sec    31 ops' 'Total DP ops    2,282.616M/sec  9,605,428 ops' \
			'Read Memory Traffic GBytes    0.1G/sec    1.00 GB' \
			'Memory traffic' '  GBytes   -->    0.119G/sec    2.11 GB'
		wall_clock 17.804087
		printf '%s\n' 'Original program:' '  /home/me/bin/wave' 'Program invocation:  ./other+pat -n 4'
	} >run.rpt
	try 'prof2tsv run.rpt'
	warns 'one rank' --ranks
	prints 'id\tkernel\ttime_us\tprecision\tflop\tbytes\tflop_fp64\tflop_fp32\tranks
0\twave\t17766945\tfp64\t9605428\t2110000000\t9605428\t31\t1024'
	try "sed 's/\$/\r/' run.rpt | prof2tsv -q --counters | cut -f 10-"
	prints 'app\tncore\truntime_s\tL1D:REPLACEMENT\tCORE_TO_L2_STATUS:LS_RD_BLK_C\tPM_ENERGY:NODE\tPAPI_FP_OPS
wave\t2048\t17.766945\t527687407968\t161687\t56230\t9605459'
}

@test "craypat: each report of a file has its best time, and what it lacks is missing" {
	{
		start 4 1 && block Total 'Time   1.5 secs' 'PAPI_FP_OPS   1.0M/sec  1,500 ops' && wall_clock 4,231.5
		echo 'Program invocation:  /x/vasp+pat -n 2'
		start 8 1 && echo 'Avg Process Time: 12.62 secs' && block Total 'Memory traffic GBytes  0.00 GB'
		start 2 1 && printf '%s\n' 'Table 1:  Profile' ' Time% |  Time | Group' ' 100.0% | 0.25 | Total'
		start 1 1
	} >runs.rpt
	try 'prof2tsv runs.rpt'
	warns 'precision of the FLOPs is missing' 'no count of FLOPs' 'no memory traffic' 'no time' 'rounded to 0.01 GB'
	same "$(cells kernel), $(cells ranks)" 'vasp program program program, 4 8 2 1'
	same "$(cells time_us), $(cells flop), $(cells bytes)" '4231500000 12620000 250000 _, 1500 _ _ _, _ _ _ _'
	try "sed '/PAPI_FP_OPS/q' runs.rpt | sed '\$s/00 .*//' | head -c -1 | prof2tsv -q"
	same "$(cells flop)" _
}

@test "craypat: reports feed the recipe, and that feeds loao-eval" {
	local app
	for app in 1 2 3; do
		{
			start "$app" 2
			block Total "Thread Time  $app.0 secs" "CPU_CLK_UNHALTED:THREAD_P  $((2 * app)),000,000,000" \
				'INST_RETIRED:ANY_P  3,000,000,000' 'L2_RQSTS:ALL_DEMAND_DATA_RD  40' \
				"L2_RQSTS:DEMAND_DATA_RD_HIT  ${app}0"
			echo "Original program:  ./app$app"
		} >"$app.rpt"
	done
	try 'prof2tsv -q --counters *.rpt | csvderive -q -r craypat | tee ratios.tsv'
	succeeds
	same "$(cells app), $(cells ncore), $(cells runtime_s)" 'app1 app2 app3, 2 4 6, 1 2 3'
	same "$(cells ipc), $(cells l2_hit_rate)" '1.5 0.75 0.5, 0.25 0.5 0.75'
	try 'loao-eval -q --clock 4e9 --models mean --report predictions ratios.tsv | head -n 4'
	succeeds
	same "$(cells predicted_s)" '0.5 1 1.5'
}

@test "craypat: a job's output with no report, and a damaged count, are errors" {
	try 'prof2tsv' 'CrayPat/X:  Version 20.03.0\nExperiment data directory written:\n'
	fails 1 pat_report
	{ start 2 1 && block Total 'Thread Time  1.0 secs' 'PAPI_TOT_INS  12,3x4'; } >run.rpt
	try 'prof2tsv run.rpt'
	fails 1 run.rpt:9 12,3x4 --lenient
	try 'csvderive -r craypat run.rpt'
	fails 1 CrayPat prof2tsv
	try 'prof2tsv --lenient run.rpt'
	warns 'taken as missing'
	same "$(cells time_us)" 1000000
}
