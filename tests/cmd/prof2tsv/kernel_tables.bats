#!/usr/bin/env bats
# The tables of kernels' times that nsys, rocprofv3 and unitrace print.

load ../../lib/helpers

nsys_text() {
	cat <<-'END'
		[5/8] Executing 'cuda_api_sum' stats report

		 Time (%)  Total Time (ns)  Num Calls  Avg (ns)     Name
		 --------  ---------------  ---------  --------  ----------
		    100.0        9,000,000          3   3,000.0  cudaMalloc

		 Time (%)  Total Time (ns)  Instances  Avg (ns)   Style   Range
		 --------  ---------------  ---------  --------  -------  -----
		    100.0        8,000,000          1   8,000.0  PushPop  Name

		 ** CUDA GPU Kernel Summary (cuda_gpu_kern_sum):

		 Time (%)  Total Time (ns)  Instances  Avg (ns)       Name
		 --------  ---------------  ---------  --------  --------------
		     90.0        1,831,281      1,010   1,813.1  add(int,  int)
		     10.0            2,500          2   1,250.0  void a<b…

		 Time (%)  Total Time (ns)  Count  Avg (ns)      Operation
		 --------  ---------------  -----  --------  ------------------
		     51.0            2,432      2   1,216.0  [CUDA memcpy HtoD]
		     49.0              336      1     336.0  [CUDA memset]

		 Total (MB)  Count  Avg (MB)      Operation
		 ----------  -----  --------  ------------------
		      0.000      2     0.000  [CUDA memcpy HtoD]
	END
}

@test "nsys: the kernels and copies are found among other reports, in any locale" {
	nsys_text >stats.txt
	for filter in cat 'tr ,. .,' "sed 's/^/    /'"; do
		try "$filter <stats.txt | prof2tsv"
		succeeds
		same "$(cells time_us) $(cells calls)" '1831.281 2.5 2.432 0.336 1010 2 2 1'
		same "$(cells activity) $(cells flop)" 'kernel kernel copy fill _ _ _ _'
	done
	same "$(cells kernel)" 'add(int,  int) void a<b… [CUDA memcpy HtoD] [CUDA memset]'
	try "sed '/void a/p' stats.txt | prof2tsv"
	warns stdin:17 'look alike' '--format csv'
	same "$(cells calls)" '1010 2 2 2 1'
	try 'head -10 stats.txt | prof2tsv'
	fails 1 cuda_gpu_kern_sum
	try 'sed 14d stats.txt | prof2tsv'
	fails 1 stdin:14 'rule of dashes'
	try 'prof2tsv run.nsys-rep'
	fails 1 'nsys export --type sqlite'
}

@test "nsys: CSV, units, and a trace that a summary repeats" {
	local trace='Start (us),Duration (us),CorrId,GrdX,Bytes (MB),Device,Strm,Name\n'
	trace+='1.5,2.272,21,2,None,Tesla T4 (0),13,"k(a, ""b"")"\n9,0.5,22,,0.1,Tesla T4 (0),13,[CUDA memcpy Host-to-Device]\n'
	local summary='Time (%),Total Time (ms),Instances,Avg (ms),Name\n100.0,1.005,3,0.3,"k(a, b)"\n'
	try prof2tsv "NOTICE: Existing SQLite export found\n$trace\n$summary"
	warns '1 row was left out' stdin:7
	same "$(cells time_us) $(cells activity) $(cells hardware)" '2.272 0.5 kernel copy Tesla T4 Tesla T4'
	holds "$output" 'k(a, "b")'
	try prof2tsv "${summary}Processing [a.sqlite]\n$summary"
	succeeds
	same "$(cells time_us) $(cells calls)" '1005 1005 3 3'
	try prof2tsv 'Name;Instances;Total Time (ns);Note\nk;2;1500;x\n'
	same "$(cells kernel) $(cells time_us)" 'k 1.5'
	try prof2tsv '+--+\n| Total Time (ns) | Instances | Name |\n+--+\n| 1,500 | 2 | k |\n+--+\n'
	same "$(cells kernel) $(cells time_us)" 'k 1.5'
	try prof2tsv "${summary}5.0,1\n"
	fails 1 stdin:3 'cut short'
	try prof2tsv "${summary/1.005/soon}"
	fails 1 stdin:2 soon
	try prof2tsv "${summary/(ms)/(ticks)}"
	fails 1 --timeunit
	try prof2tsv ' Duration (ns)  CorrId  GrdX   Device   Name\n -------------  ------  ----  --------  ----\n         1,672     128        T4 é (1)  [CUDA memset]\n'
	same "$(cells time_us) $(cells activity) $(cells hardware)" '1.672 fill T4 é'
}

@test "rocprofv3: timestamps subtract exactly, and only the statistics of kernels are read" {
	local header='"Kind","Agent_Id","Dispatch_Id","Kernel_Name","Start_Timestamp","End_Timestamp"\n'
	try prof2tsv "$header"'"KERNEL_DISPATCH","Agent 4",2,"k(int, int)","90071992547409931","90071992547411932"
"KERNEL_DISPATCH",1,1,"__amd_rocclr_fillBufferAligned",5,10\n"KERNEL_DISPATCH",1,3,"__amd_rocclr_copyBuffer",9,8\n'
	warns '1 launch has no valid start and end'
	same "$(cells time_us) $(cells activity)" '2.001 0.005 _ kernel fill copy'
	try prof2tsv "$header"
	fails 1 'no kernel'

	header='"Name","Calls","TotalDurationNs","AverageNs","Percentage"\n'
	try prof2tsv "$header"'"hipKernel(int, int)",1000,5.1e+08,5.1e+05,100\n'
	succeeds
	same "$(cells kernel) $(cells calls) $(cells time_us)" 'hipKernel(int, int) 1000 510000'
	for name in hipMemcpy hsa_init HIP_API KERNEL_DISPATCH; do
		try prof2tsv "$header$name,1,2,2,100\n"
		fails 1 kernel_stats.csv
	done
	printf '%b' "${header}hipGemm,1,2,2,100\n" >7_kernel_stats.csv
	try 'prof2tsv 7_kernel_stats.csv'
	succeeds
}

@test "unitrace: only the device's timing is read, and names can hold commas" {
	cat >run.txt <<-'END'
		=== Device Timing Summary ===

		    Total Execution Time (ns):  6475366100

		== L0 Backend ==

		                  Kernel, Calls, Time (ns), Time (%), Average (ns), Min (ns), Max (ns)
		        "gemm<int, int>",     2,    104061,     73.2,        52030,    50416,    53645
		 zeCommandListAppendMemoryCopy(M2D)[128],  3, 9000, 20, 3000, 3000, 3000
		 clEnqueueFillBuffer,  1, 500, 1, 500, 500, 500
		 f<a, b>[SIMD16 {1; 1; 1} {4; 2; 1}],  1, 7680, 5, 7680, 7680, 7680

		=== Kernel Properties ===

		  Kernel, Compiled, SIMD, Number of Arguments, SLM, Private, Spill
		  "gemm", 1, 32, 5, 0, 0, 0
	END
	try 'prof2tsv run.txt'
	succeeds
	same "$(cells time_us) $(cells calls) $(cells bytes)" '104.061 9 0.5 7.68 2 3 1 1 _ 384 _ _'
	same "$(cells activity)" 'kernel copy fill kernel'
	holds "$output" $'\tgemm<int, int>\t' $'\tf<a, b>[SIMD16 {1; 1; 1} {4; 2; 1}]\t'
	try "sed '9s/, 20.*//' run.txt | prof2tsv"
	fails 1 stdin:9 'cut short'
	try 'head -4 run.txt | prof2tsv'
	fails 1 --device-timing
}

@test "nsys: other text among the rows loses none, and a row that has moved is refused" {
	nsys_text >stats.txt
	try "sed '15a the program prints this' stats.txt | prof2tsv"
	same "$(cells calls)" '1010 2 2 1'
	try "grep . stats.txt | prof2tsv"
	same "$(cells calls)" '1010 2 2 1'
	try "sed 's/^ *//' stats.txt | prof2tsv"
	fails 1 stdin:15 'does not line up'
}

@test "rocprofv3: timestamps that a spreadsheet has rounded give no time" {
	try prof2tsv 'Kernel_Name,Start_Timestamp,End_Timestamp\na,8.81933E+15,8.81933E+15\nb,8.81933E+15,8.81934E+15\nc,1000.5,3000.5\n'
	warns '2 dispatches have rounded timestamps'
	same "$(cells time_us)" '_ _ 2'
}

@test "rocprofv3's and rocpd's summaries give each kernel once, and no host call" {
	cat >run.log <<-'END'
		    ROCPROFV3 SUMMARY:

		    | NAME | DOMAIN | CALLS | DURATION (nsec) | AVERAGE (nsec) | STDDEV |
		    |------|--------|-------|-----------------|----------------|--------|
		    | hipMemcpy | HIP_API | 1 | 9000 | 9.000e+03 | 0 |
		    | operator|(int, int) | KERNEL_DISPATCH | 4 | 6000 | 1.500e+03 | 2 |
		    | MEMORY_COPY_HOST_TO_DEVICE | MEMORY_COPY | 2 | 500 | 2.500e+02 | 2 |
		the program ends
	END
	try 'cat run.log run.log | prof2tsv'
	succeeds
	same "$(cells calls) $(cells time_us) $(cells activity)" '4 2 6 0.5 kernel copy'
	holds "$output" $'\toperator|(int, int)\t'

	local header='     Name  Calls  DURATION (nsec)  PERCENT (INC) STD_DEV\n'
	try prof2tsv "HIP_SUMMARY:\n${header}   launch  1  9000  100 NaN\n\nKERNELS_SUMMARY:\n$header k(int, int)  3  4500  100 NaN\n"
	same "$(cells kernel) $(cells calls) $(cells time_us)" 'k(int, int) 3 4.5'
	header='"Name","Calls","Duration (Nsec)","Std_Dev"\n'
	try prof2tsv "$header"'"k(int, int)",3,4500,\n'
	same "$(cells kernel) $(cells calls) $(cells time_us)" 'k(int, int) 3 4.5'
	try prof2tsv "$header"'"hipMemcpy",3,4500,1\n'
	fails 1 'lists no kernel'
	try prof2tsv "$header"'"k",3\n'
	fails 1 stdin:2 'cut short'
}
