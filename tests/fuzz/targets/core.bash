# The targets of make fuzz.  Each names its fuzzer and writes its first inputs, in examples/.
# The letters after "seed" pick options from the fuzzer's list, and a form feed starts another file.
# For prof2tsv, a vertical tab stands for enough spaces to make the file a long one.
# shellcheck shell=bash disable=SC2034,SC2016,SC2154

next_file() { printf '\f'; }

target_number() {
	fuzzer=library/number
	plain 0 -12.5e-3 1,234.5 1.234,5 "1'000" 0x1F 1D+3 9007199254740993 -9223372036854775808 NaN \
		2.2250738585072011e-308 1.7976931348623157e308 4.9e-324 0.30000000000000004 '<not counted>'
}

target_json() {
	fuzzer=library/json
	plain '{"a": [1, -2.5e+3, true, null, NaN], "b": {"c": "\u00e9\ud83d\ude00\n"}}' '[[], {}]' \
		"$(cat dataset_synthetic/definitions/gemm/*)"
}

target_stream() {
	fuzzer=library/stream
	plain '{"a": [1, {"b": "}\"\\"}, [[]]], "c": {"d": [true, "x"], "e": -2.5e3}}' '[{}, {"a": []}]'
}

target_gzip() {
	fuzzer=library/gzip
	gzip -c kernels.c >"$folder/inputs/long-codes"
	gzip -c roofline_synthetic.csv >"$folder/inputs/dynamic"
	{ echo a,b,a,b,a,b | gzip && gzip -9 <sacct_synthetic.txt | gzip; } >"$folder/inputs/members"
}

target_layouts() {
	fuzzer=tools/csvderive
	printf '%s\n' 'Job  x   kernel' '---- --- ------' 'a b    1      k' 'é             m' '---- --- ------' '' 'Done' |
		seed '' l c
	printf '%s\n' Demo 'Size: 8 MB' '' 'kernel  x (s)  x' 'a b     1.5    2' 'c       2.5    3' ----- 'All is well' | seed '' l
	printf '%s\n' '# Title' 'Some prose.' '' '| k | x |' '|-|-:|' '| a\|b | **1** |' '' More '| k | x |' '|-|-|' | seed '' l
	printf 'kernel,flop,time,x\n,FLOP,[ms],\na,4,2,\nb|c,1,2,,\n' | seed '' k fh
	printf '{"n": 1, "a": {"b": [{"x": 1, "y": "z"},\n{"x": 2.5, "y": null}]}, "c": []}\n' | seed '' t ct
	printf '{"x": %s, "kernel": "k", "a": {"b": true}}\n' 1 -2e3 '"é"' | seed '' l
}

target_table() {
	fuzzer=tools/csvderive
	local file
	for file in {roofline,calls,nightly}_synthetic.csv sacct_synthetic.txt dataset_synthetic/workloads/gemm/*; do
		head -8 "$file" | seed '' c k
	done
	printf 'sep=;\r\nx;"a ""b"";\n";c\r\n1.234,5;;NA\r\n2,5;z;\r\n' | seed l cl il
	printf 'A title\n\n  x   y\n 1,234   2\n# note\n  x   y\n 3   4\n' | seed l d e g
	printf '[{"x": 1, "a": {"b": [1, "2"]}},\n {"x": null}]' | seed l c
	printf '\xef\xbb\xbfx\tkernel\n1\t"\xe9"\n\fkernel|x\na|2\n' | seed bl bk
	printf 'GFLOP/s,AI (FLOP/B),Duration [ms],bytes_read,bytes_written\n1,2,3,4,5\n' | seed '' m
	printf '\n\xff\xfex\0,\0y\0\n\0001\0,\0\x3d\xd8\0\xde\n\0' >"$folder/inputs/utf16"
}

target_schema() {
	fuzzer=library/schema
	plain $'GPU Time\n\n1,2e-3 ms' $'bytes\nMiB\n4' $'AI (FLOP/B)\n\n2.4 kFLOPs/Bytes' $'achievedGOP/s\n\n8' \
		$'time\ncycle/nsecond\n2026-03-01T12:00:00.25+01:00' $'BW (Gb/s)\ntorch.float8_e4m3fn\nf32:column'
}

target_units() {
	fuzzer=tools/csvderive
	printf 'kernel,flop,bytes,x,y,GPU Time\na,9e8,1 MB,0xffffffff81000010,b,900 us\nb,,2,1 ms,,0\n' | seed '' k q qr
	printf 'name,kernel,real_time,time_unit,gops,bw\na,k,5,ns,1,2\na_cv,k,1,ms,3,4\n' | seed '' k s
	printf 'M,n,k,dtype,time\n,,,,ms\n1,2,3,bf16_r,4\n' | seed p pk
	printf '%s\f%s\n' $'x,y,z\n1.5G,2026-03-01,fp8\n2 ms,,f<a>(b)' $'a = bytes(x) + epoch(y) + sizeof(z)
b = convert(x, "s", "us")\nc = extract(short(z), "([a-z]+)")\ngroup c\nq = quantile(a, 0.9)' | seed ac
}

target_expression() {
	fuzzer=tools/csvderive
	local steps rows=$'x,y,z,kernel\n1,2.5,a b,k\n-9223372036854775808,0,1-02:03:04,k\n7,,é,m\n'
	for steps in 'a = -x ** 2 // 3 % -1 + x * y / (x - 1)' 'where x > 0 && !present(y) || `z` != "a"' \
		'a = x <= y ? round(sqrt(abs(x))) : coalesce(log2(y), col("w"), missing)' \
		$'a = concat(lower(trim(z)), x)\nb = match(z, "^a.*") + startswith(z, "a") + seconds(z)' \
		$'group kernel\ns = sum(x) / count()\nm = max(median(y), stddev(x), geomean(y))\nkeep s,m'; do
		printf '%s\f%s' "$rows" "$steps" | seed a ac
	done
}

target_steps() {
	fuzzer=tools/csvderive
	local steps rows=$'x,y,kernel\n2,1 ms,k<a>|`\n18446744073709551615,,*m*\n-0.5,3,k\n2,b,\n'
	seed q qr x xr ru v w kq <<<"$rows"
	for steps in 'a = x ** 2 % 7 - x + assume(optional("w", "x"), "no w")' 'a = concat(file(), short(kernel))' \
		$'group kernel\ny = mean(x) + min(x) + quantile(x, 0.25)\nx = concat(first(y), last(y))'; do
		printf '%s\f%s' "$rows" "$steps" | seed acj acjq acju
	done
}

target_ncu() {
	fuzzer=tools/prof2tsv
	seed '' cd <ncu_synthetic.csv
	printf '"%s"\n' 'ID","Kernel Name","Section Name","Body Item Label","Metric Name","Metric Unit","Metric Value' \
		'0","k","S","","Duration","us","1,200.5' '0","k","S","","SM Frequency","Ghz","1.5' \
		'0","k","S","DRAM Achieved Value (Src:fp16 Dst:fp32)","Tensor Operations Per Cycle","","64' \
		'1","k","","","dram__bytes.sum","Kbyte","1,23,456' \
		'1","k","","","sm__ops_path_tensor_op_hmma_src_fp8_sparsity_off.sum","","7' | seed '' c g
}

target_rocprof() {
	fuzzer=tools/prof2tsv
	head -19 rocprofv3_synthetic.csv | seed '' cde
	printf '%s\n' Index,KernelName,BeginNs,EndNs,FETCH_SIZE,WRITE_SIZE,SQ_INSTS_VALU_FMA_F32,obj_1 \
		'0,"k(a, b)",10,8.1E+14,1.5,2,3,0x7f' | seed '' c j
}

target_perf() {
	fuzzer=tools/prof2tsv
	printf '%s,1000,99.50,,\n' {1.0002,2.5,summary},S0,8,{'3,,fp_arith_inst_retired.scalar_double:u','1.50,MiB,imc/a=1,b=2/'} |
		seed '' c
	printf '%s;1000;100,00;0,98;CPUs\n' '1,50;msec;task-clock;2,10%' '<not counted>;;cas_count_read;web' \
		'4000;ns;duration_time' | seed c g
	echo '{"interval" : 0.5, "cpu" : "0", "counter-value" : "2.0", "unit" : "", "event" : "cycles", }' | seed c
	printf '%s\n' " Performance counter stats for 'a':" 'S0 8  1.234,50 MiB  imc/cas_count_read/ web # 1,0 x (49,97%)' \
		'my app-7  1 234 567   fp_ret_sse_avx_ops.all [x]' '  <not counted>   cycles' ' 2,5 +- 0,1 seconds time elapsed' \
		'#  time  counts unit events' '  1.000000002 CPU0  12,34,567 ns  duration_time' | seed '' c g
}

target_likwid() {
	fuzzer=tools/prof2tsv
	local rows=('Region Info,Core 0,Core 1' 'RDTSC Runtime [s],0.011,0.012' 'Event,Counter,Core 0,Core 1'
		'FP_ARITH_INST_RETIRED_SCALAR_DOUBLE,PMC0,1,2' 'CAS_COUNT_RD,MBOX0C0,5,-' 'Metric,Core 0,Core 1'
		'DP [MFLOP/s],1.5,2' 'Memory data volume [GBytes],0.1,nan')
	printf '%s,\n' 'TABLE,Region r,Group 1 Raw,MEM_DP,2' "${rows[@]}" | seed '' cd
	printf '%s\n' 'CPU name:,x' 'CPU type:,Zen4' 'TABLE,Region r,Group 1 Raw,FLOPS_DP,2' "${rows[@]:0:4}" \
		'TABLE,Region r,Group 2 Raw,MEM,2' "${rows[@]:0:2}" 'call count,2,3' "${rows[2]}" CAS_CMD_{RD,WR},UMC0,5,1 | seed '' c
	{ echo 'Region r, Group 1: MEM_SP' && printf '| %s |\n' "${rows[@]//,/ | }"; } | seed '' c
}

target_craypat() {
	fuzzer=tools/prof2tsv
	printf '%s\n' 'Number of PEs (MPI ranks):  1,024' 'Table 1:' ' Process | PE' ' Time |' ' 1.5 | Total' \
		====== '  Total' ------ '  Thread Time   1.25 secs' '  A_B:' '    C   0.4M/sec  161,687 req' \
		'  INST_RETIRED:ANY_P  7' '  Memory traffic GBytes  -->  0.1G/sec  2.11 GB' ====== \
		'Original program:' '  /a/b+pat' | seed '' c cg
}

target_advisor() {
	fuzzer=tools/prof2tsv
	printf '%s\n' sep=, 'ID,Function Call Sites and Loops,Self Time,GFLOP,L1 GB,Self DRAM GB,Data Types,Dynamic fma' \
		'1,[loop in f],1.5s,,,0,<b>Float32</b>,3' '2,[child]-[loop in f],< 0.001s,2,3,1,Float64,' | seed '' cd g
	printf '%s\n' Name,Bandwidth,Type 'L1 Bandwidth,9,memory' 'DP Vector Add Peak (single-threaded),7,compute' | seed ''
}

target_accesses() {
	fuzzer=tools/prof2tsv
	printf '%s\n' '==1== Lackey' 'I  00401000,1' ' S 1fff000588,8' ' M 00402000,16' | seed '' g
	printf 'MEMTRACE: CTX 0x1 - grid_launch_id 0 - CTA 3,1,0 - warp 2 - %s - '"$(printf '0x%x ' {0..31})"'\n' \
		LDG.E.64 LDSM.16.M88.2 CCTL | seed '' g
}

# torch_traces PADDING
torch_traces() {
	fuzzer=tools/prof2tsv
	local start='{"ph":"X","pid":1,"tid":1,"cat":' operators device
	operators="$start"'"cpu_op","name":"aten::convolution","ts":1.5,"dur":9,"args":{"Input type":["float","float"],
"Input Dims":[[2,4,9],[6,2,3],[6]],"Concrete Inputs":["","","","[2]","[1]","[1]","False","[0]","2"]}},
'"$start"'"cpu_op","name":"aten::addmm","ts":2,"dur":1e0,"args":{"Input Dims":[[6],[4,5],[5,6]],
"Input type":["c10::Half","c10::Half","c10::Half"]}},
'"$start"'"cpu_op","name":"aten::mkldnn_linear","ts":12,"dur":1,"args":{"Input Dims":[[4,5],[6,5],[6]],
"Input type":["float","float","float"]}},
'"$start"'"cpu_op","name":"aten::_flash_attention_forward","ts":20,"dur":3,"args":{
"Input Dims":[[1,2,3,4],[1,2,3,4],[1,2,3,4]],"Input type":["double"]}}'
	device="$start"'"cuda_runtime","ts":2,"dur":1,"args":{"correlation":7}},
'"$start"'"kernel","name":"tf32\u00e9\"","ts":5,"dur":2.25,"args":{"device":0,"correlation":7}},
'"$start"'"cuda_runtime","ts":3,"dur":1,"args":{"correlation":6}},
'"$start"'"kernel","name":"k","ts":8,"dur":1,"args":{"device":0,"correlation":6}},
'"$start"'"gpu_memcpy","name":"c","ts":5,"dur":2,"args":{"bytes":8}}'
	seed '' <<<"{\"traceEvents\":[$1$operators]}"
	seed '' o p <<<"{\"deviceProperties\":[{\"id\":0,\"name\":\"T4\"}],\"traceEvents\":[$operators,$1$device]}"
}

target_pytorch() { torch_traces ''; }
target_long_pytorch() { torch_traces $'\v'; }

target_kernel_tables() {
	fuzzer=tools/prof2tsv
	printf '%s\n' ' Time (%)  Total Time (ns)  Instances  Name' ' --------  ---------------  ---------  ----' \
		'     90,0        1.831.281      1.010  a<b…' '' 'Duration (us),CorrId,GrdX,Device,Name' \
		'2.5,1,,T4 (0),"[CUDA memset]"' | seed '' g
	printf '%s\n' Kernel_Name,Start_Timestamp,End_Timestamp '"k(a, b)",5,9' | seed ''
	printf '%s\n' Name,Calls,TotalDurationNs hipK.kd,2,5e3 | seed ''
	printf '| %s |\n' 'NAME | DOMAIN | CALLS | DURATION (nsec) | STDDEV' '--|--|--|--|--' \
		'operator|(int) | KERNEL_DISPATCH | 4 | 6000 | 2' 'MEMORY_COPY_HOST_TO_DEVICE | MEMORY_COPY | 2 | 5e2 | 2' | seed ''
	printf '%s\n' KERNELS_SUMMARY: '  Name  Calls  Duration (Nsec)  Min' 'k(a, b)  2  500  1' | seed ''
	printf '%s\n' '=== Device Timing Summary ===' 'Kernel, Calls, Time (ns), Time (%)' \
		'"clEnqueueFillBuffer[64]", 2, 500, 1' | seed '' g
}

target_logs() {
	fuzzer=tools/prof2tsv
	local matrix='desc=[type=R_16F rows=4 cols=6 batchCount=2]'
	{ grep -m 2 convolution onednn.log && echo 'dnnl_verbose,exec,cpu,matmul,,,src_u8: wei_s8:,,,2x4x5:1x5x6,1'; } | seed ''
	printf 'MKL_VERBOSE %s 1.5us CNR\n' 'SGEMM_BATCH(N,T,4,6,5,0x1,1,3)' 'DTRSM(R,L,N,U,3,4)' 'FFT(d30,{0,1})' | seed ''
	printf '%s\n' 'rocblas-bench -f gemm -r f32_c -m 4 -n 6 -k 5 --beta -1 --stride_a 0' \
		'- { rocblas_function: "rocblas_sgemm", M: 4, N: 6, K: 5, call_count: 7 }' | seed ''
	printf '%s\n' 'Device ID 0 : MI300X gfx942' '[0]:m,n,k,bias_vector,hipblaslt-Gflops,us' 4,6,5,1,0,2 Winner: | seed ''
	echo 'Command [Log] MIOpenDriver convfp16 -n 2 -c 4 -k 6 -u 2 -g 2 -m trans -F 5 --spatial_dim 3' | seed ''
	echo "[cublasLt][7][Trace][cublasLtMatmul] A$matrix B$matrix D$matrix computeDesc=[computeType=X transa=OP_T] beta=1" |
		seed ''
}

target_timerank() {
	fuzzer=tools/timerank
	local calls='op,shape,kernel,calls,time_us,pct_of_ceiling,bound,memory_level
aten::mm,8x8 fp32,k,2,1.5,50,memory,l2
,,"void at::elementwise_kernel<4, &(op_add(int)), c10::Half>(int)",1,2,,,dram
,,_ZN7cutlass7Kernel2I12my_gemm_8x16Li4EEvS1_,1,2,120,compute,dram
,,"void at::elementwise_kernel<4, &(op_mul(int)), float>(int)",1,2,,,dram
,,sm90_xmma_gemm_f16f16_f16f32_f32_tn_n_tilesize128x128x64_warpgroupsize1x1x1_execute_segment_k_off,1,2,,,'
	seed '' a b c d f <<<"$calls"
	timerank -q --top 2 <<<"$calls" | seed '' ab
}

target_ceilings() {
	fuzzer=tools/prof2tsv
	seed '' <rocprof_roofs_synthetic.csv
	echo '{"empirical": {"metadata": {"HOSTNAME": ["n"]}, "gbytes": {"data": [["L1", 9], ["DRAM", 6.5]]},' \
		'"gflops": {"data": [["FP32 GFLOPs", 57]]}}}' | seed ''
}

# thread_trace PADDING
thread_trace() {
	fuzzer=tools/prof2tsv
	printf '%s\f' "$1"'{"wave":{"begin":100,"instructions":[[104,9,30,40,1],[150,6,4,8,0]],"end":200}}' \
		'{"code":[["v_add_f32 v0, v1",0,0,""],["s_waitcnt",0,1,""]]}' \
		'{"wave_filenames":{"0":{"0":["se0_sm0_sl0_wv0.json",1,2]}}}' | seed a
}

target_trace() { thread_trace ''; }
target_long_trace() { thread_trace $'\v'; }

target_roofs() {
	fuzzer=tools/roofceil
	{
		printf 'arithmetic_intensity,tflops,gbps,dtype,memory_level\n2,1,500,f32,l2\n0,0,9,double,\n\f'
		prof2tsv rocprof_roofs_synthetic.csv
	} | seed a ac adg af
	printf 'hardware,arithmetic_intensity\nh100-sxm,3\nmi250x,1e9\n' | seed '' b d
}

target_polyfit() {
	fuzzer=tools/polyfit
	local points=$'g,x,y\na,1,2\na,2,4.5\na,3,5\na,4,9\na,5,9.5\nb,1,1\nb,7,2'
	seed b bcd befg bh <<<"$points"
	{
		polyfit -g g -x x -y y --partial <<<"$points" && next_file
		polyfit -g g -x x -y y --partial <<<"$points"
	} | seed a ah
}

target_benchdiff() {
	fuzzer=tools/benchdiff
	printf 'build,kernel,n,time_us\n' | cat - <(printf '%s\n' {a,b},{k,m},{1,2},{1.5,2,0}) | seed b bcf bdeg bcij bl
	printf '%s\f' '{"results": [{"command": "a", "times": [1, 2], "exit_codes": [0, 1], "parameters": {"n": "1"}}]}' \
		'{"context": {}, "benchmarks": [{"name": "a", "run_type": "iteration", "real_time": 2, "time_unit": "ms"}]}' |
		seed a ag ai
	echo '{"results": [{"command": "a", "times": [1, 2]}, {"command": "b", "times": [3]}]}' | seed k ki
}

target_scalefit() {
	fuzzer=tools/scalefit
	printf '%s\n' g,x,y {a,b},{'1,9','2,5','2,5.5','4,3','8,2.5','16,3'} | seed a abc acd ace abcg
}

target_shapecount() {
	fuzzer=tools/shapecount
	head -12 calls_synthetic.csv | seed c cdef
	{
		head -4 dataset_synthetic/workloads/gemm/* && next_file
		cat dataset_synthetic/definitions/gemm/*
	} | seed '' b
	{
		shapecount -g kernel -k m,n --top 2 calls_synthetic.csv && next_file
		shapecount -g kernel -k m,n --top 1 calls_synthetic.csv
	} | seed a
}

few_runs() {
	printf '%s\n' app,ncore,runtime_s,cycles,ipc a,{1,2},3,4e9,1.5 b,1,2,3e9,{0.5,} c,4,{1,9},1e9,2
}

target_models() {
	fuzzer=tools/loao-eval
	{ few_runs && next_file && few_runs; } | seed b bc bd be bf bg
	{
		few_runs | loao-eval -q --models mean,ridge --shard 1/2 && next_file
		few_runs | loao-eval -q --models mean,ridge --shard 2/2
	} | seed a ac
}

target_addresses() {
	fuzzer=tools/addr2rgb
	head -12 trace_synthetic.csv | seed '' a b cd ef ch
	printf 'Address,access_bytes\n0x100,8\n0xffff800000000000,64\n0403601a,4\n' | seed i gi egij bg
	head -12 trace_synthetic.csv | seed i ij
}

# pictures LETTER: a table for every kind of plot, in the format that the letter picks.
pictures() {
	local report points=$'g,x,y,z\na,1,2,3\na,2,4.5,3\nb,30,5,1\nb,4,9,1'
	fuzzer=tools/svgplot
	head -9 roofline_synthetic.csv | csvderive | roofceil -h h100-sxm --all-roofs | seed "$1"{,jk,l,mo}
	prof2tsv --levels --arch gfx90a rocprofv3_synthetic.csv | csvderive | roofceil -q -h a100-sxm-80gb | seed "$1"
	seed "$1"{cfg,chi,d,e,efi,cmn} <<<"$points"
	seed "$1"{tf,ti,ufh,ug,v,vg,cwxy,ewz,uA,crsC} <<<"$points"
	seed "$1" <<<$'working_set_bytes,kernel,gbps\n4096,a(\\,90\n8192,a(\\,50\n8192,%b),40'
	printf '%s\n' kernel,flop,bytes,time_us,calls k,8e6,4e6,{2,3},2 m,9e6,1e6,5,1 | csvderive | roofceil -qh h100-sxm |
		seed "$1"B
	head -8 trace_synthetic.csv | addr2rgb -q -m 64 -n 48 -t misses --cache 128 | seed "$1"
	seed "$1"{d,u} <<<$'x,y,z\n2026-01-01,900 us,1 ms\n2026-03-01T12:00Z,2 ms,3 s'
	polyfit -x x,z -y y --points <<<"$points" | seed "$1"
	polyfit -x x -y y -d 2 --logx <<<"$points" | seed "$1"
	benchdiff -q --by kernel -k m,n calls_synthetic.csv | seed "$1"
	benchdiff -q builds/O{0,2}.csv | head -4 | seed "$1"
	scalefit --better lower -q -g g -x x -y y --predict 9 <<<"$points"$'\na,4,7' | seed "$1"
	prof2tsv ncu_synthetic.csv | csvderive | roofceil -h a100-sxm-80gb | timerank --top 2 | seed "$1"
	shapecount --top 3 dataset_synthetic | seed "$1"
	shapecount -k x <<<"$points" | seed "$1"
	head -8 trace_synthetic.csv | addr2rgb -m 64 -n 48 | seed "$1"
	for report in metrics predictions importance; do
		few_runs | loao-eval -q --models mean --report "$report" | seed "$1"
	done
}

target_svg() { pictures ''; }
target_png() { pictures a; }
target_pdf() { pictures q; }
target_terminal() { pictures b; }
