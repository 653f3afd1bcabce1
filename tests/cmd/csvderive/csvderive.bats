#!/usr/bin/env bats
# csvderive's steps: their order, groups, files and recipes.

load ../../lib/helpers

RUNS='kernel,size,ms\nb,1,2\na,1,1\nb,2,8\na,2,\nb,2,32\nc,1,NA\n'

@test "steps run in order, a column is replaced in place, and -c comes last" {
	try "csvderive -c ms,kernel -e 'ms = ms * 10' -w 'ms > 15' -e 'ms = ms + size'" "$RUNS"
	succeeds
	prints 'ms\tkernel\n21\tb\n82\tb\n322\tb'
	try "csvderive -e 'size = -size' -e 'new = 1' -w 'kernel == \"c\"'" "$RUNS"
	prints 'kernel\tsize\tms\tnew\nc\t-1\tNA\t1'
}

@test "aggregates skip missing values and say so, and groups come in the order first seen" {
	for aggregate in 'count()=3 2 1' 'count(ms)=3 1 0' 'sum(ms)=42 1 _' 'mean(ms)=14 1 _' 'min(ms)=2 1 _' \
		'max(ms)=32 1 _' 'median(ms)=8 1 _' 'geomean(ms)=8 1 _' 'first(ms)=2 1 _' 'last(ms)=32 1 _' \
		'round(stddev(ms) ** 2, 9)=252 _ _' 'quantile(ms, 0.75)=20 1 _' 'quantile(ms, 0)=2 1 _' \
		'quantile(ms, 1)=32 1 _'; do
		try "csvderive --digits 12 -g kernel -e 'v = ${aggregate%=*}'" "$RUNS"
		case $aggregate in
		count* | first* | last*) succeeds ;;
		*) warns '(ms' 'skipped 2 of 6 values' ;;
		esac
		same "$(cells kernel): $(cells v)" "b a c: ${aggregate#*=}"
	done
}

@test "inside an aggregate a name is the row's, and outside it the group's" {
	try "csvderive -g kernel -e 'ms = sum(ms)' -e 'share = max(ms) / ms' -w 'ms > 1'" "$RUNS"
	warns 'sum(ms) skipped 2'
	near "$(cells share)" 0.7619047619047619
}

@test "groups can be grouped again, and -g '' makes one" {
	try "csvderive -g kernel,size -e 'best = min(ms)' -g '' -e 'total = sum(best)' -e 'n = count()'" "$RUNS"
	warns 'min(ms) skipped 2 of 6' 'sum(best) skipped 2 of 5'
	prints 'total\tn\n11\t5'
}

@test "sums keep 64-bit integers and small terms; a spread survives a large offset" {
	try "csvderive -g '' -e 's = sum(t)' -e 'd = stddev(t)' -e 'r = sum(x)'" \
		't,x\n1700000000000000001,1e20\n1700000000000000002,0.5\n1700000000000000003,-1e20\n'
	succeeds
	prints 's\td\tr\n5100000000000000006\t1\t0.5'
}

@test "keys can be computed or apart, and many groups outlast a test that drops rows" {
	awk 'BEGIN { print "i,x,odd"; for (i = 0; i < 9000; i++) print i ",1," i % 2 }' >in
	try "csvderive -w 'i % 3' -e 'key = i // 3' -g odd,key -e 'n = sum(x)' -e 'top = last(+i)' \
		-g odd -e 'groups = count()' -e 'n = sum(n)' -e 'top = max(top)' in"
	succeeds
	prints 'odd\tgroups\tn\ttop\n1\t3000\t3000\t8999\n0\t3000\t3000\t8998'
}

@test "a column with many values in a group, or text in a sum, is an error" {
	try "csvderive -g kernel -e 'v = ms'" "$RUNS"
	fails 1 '"ms"' 'many values'
	try "csvderive -g kernel -e 'v = kernel + 1'" "$RUNS"
	fails 1 '"b" is not' --lenient
}

@test "a file of steps" {
	printf '%s\n' '# slow sizes' 'where ms > 1  # in milliseconds' 'group kernel, size' '' \
		'worst = max(ms)' 'keep size, worst' no-roofline >steps
	try "csvderive -f steps -e 'half = worst / 2'" "$RUNS"
	succeeds
	prints 'size\tworst\thalf\n1\t2\t1\n2\t32\t16'
}

@test "a fault in a file of steps names its line" {
	printf 'a = 1\nb = (2\n' >steps
	try 'csvderive -f steps' "$RUNS"
	fails 2 'steps:2'
}

@test "a recipe that is shown runs as a file, and an unknown one lists the others" {
	csvderive --show-recipe craypat >steps
	try "csvderive -f steps $ROOT/examples/craypat_synthetic.csv"
	same "$output" "$(csvderive -r craypat "$ROOT/examples/craypat_synthetic.csv")"
	try 'csvderive -r wave' "$RUNS"
	fails 2 craypat waves
}

@test "the waves recipe gives each duration to one part" {
	try 'csvderive -r waves' 'wave,begin,end,category,duration,idle,instruction
w0,100,190,6,4,1,v_add_f32\nw0,100,190,6,30,0,s_waitcnt vmcnt(0)\nw0,100,190,2,7,2,s_load_dword\nw1,5,9,,,,\n'
	succeeds
	prints 'wave\tlifetime\twaitcnt_latency\tnon_valu_latency\tvalu_latency\tidle_time
w0\t90\t30\t7\t4\t3\nw1\t4\t0\t0\t0\t0'
}

@test "the craypat recipe takes the median time, and leaves ratios of absent counters missing" {
	try 'csvderive -r craypat' 'app,ncore,runtime_s,wall_A,wall_B,wall_C,PAPI_TOT_CYC,PAPI_TOT_INS,PAPI_FP_OPS,UNC_L3_CACHE_MISSES
x,8,9,50,2,4,1000,2000,640,5\ny,1,,1,1,1,1,1,1,1\nz,2,7,,,,10,5,0,1\n'
	warns 'these columns are absent' wall_D
	same "$(wc -l <<<"$stderr")" 1
	same "$(cells runtime_s), $(cells log_ncore), $(cells ipc), $(cells arith_intensity), $(cells l2_hit_rate)" \
		'3 7, 3 1, 2 0.5, 2 0, _ _'
	same "$(head -n 1 <<<"$output" | wc -w)" 21
}

@test "the gemm recipe takes shapes in any case, with a batch and types if they are there" {
	try 'csvderive -r gemm' 'M,N,K,batch,dtype,time_us\n10,20,30,2,float32,0.024\n10,20,30,,torch.float8_e4m3fn,1\n'
	succeeds
	same "$(cells flop), $(cells bytes), $(cells tflops)" '24000 12000, 8800 1100, 1 0.012'
	try 'csvderive -r gemm' 'm,n,k,batch_count,a_type,d_type\n10,20,30,3,f8_r,bf16_r\n1,1,1,1,f32_c,f32_c\n'
	succeeds
	same "$(cells flop), $(cells bytes)" '36000 8, 3900 24'
	try 'csvderive -r gemm' 'm,n,k,Bytes\n10,10,10,1\n1,1,1,1\n'
	warns 'stdin:2' 'no precision' '2 bytes'
	same "$(cells bytes), $(grep -c 'no precision' <<<"$stderr")" '600 6, 1'
	try 'csvderive -r gemm' 'm,n,k,precision\n1,1,1,mixed\n'
	fails 1 'stdin:2' '"precision"' '"mixed" is not a type'
}

@test "a repeated name that is set keeps its other columns" {
	try "csvderive -e 'x = 7'" 'x,y,x\n1,2,3\n'
	succeeds && prints 'x\ty\tx#2\n7\t2\t3'
}

@test "the steps of Slurm's jobs are not added to the jobs" {
	printf '%s\n' 'JobID|s' '7|80' '7.batch|80' '7.0|79' '8|40' >jobs.txt
	try "csvderive -g '' -e 's = sum(s)' jobs.txt"
	warns '2 rows are left out' 'Slurm steps'
	prints 's\n120'
	try "csvderive -w '!contains(JobID, \".\")' -g '' -e 's = sum(s)' jobs.txt"
	succeeds && prints 's\n120'
	try 'csvderive -s s jobs.txt'
	succeeds
}

@test "text that lacks its quotes is pointed out, and so is a log" {
	try "csvderive -w 'State == DONE'" 'id,State\n1,DONE\n'
	fails 1 'State == "DONE"' 'no column "DONE"'
	try "csvderive -w 'State == other'" 'id,State\n1,DONE\n'
	fails 1 'no column "other"'
	lacks "$stderr" quotes
	try csvderive 'Running on 16 nodes with 2048 ranks\nstep 1\nTotal wall time: 241.36 s\n'
	fails 1 'csvderive --lines'
}
