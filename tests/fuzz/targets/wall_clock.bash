# The profilers' databases, and timesplit.
# shellcheck shell=bash disable=SC2034,SC2154

target_sqlite() {
	fuzzer=tools/prof2tsv
	local name
	for name in nsys rocpd; do
		{ echo && gzip -dc "../tests/cmd/prof2tsv/databases/$name.sqlite.gz"; } >"$folder/inputs/$name"
	done
}

target_launches() {
	fuzzer=tools/prof2tsv
	seed '' <../tests/cmd/prof2tsv/databases/rocprofv3.json
	printf '%s\n' 'Start (ns),Duration (us),CorrId,GrdX,Bytes (MB),Device,Strm,Name' \
		'1,2.5,1,,64.000,T4 (1),7,[CUDA memcpy DtoD]' '9,1.0,2,1,,T4 (1),8,nccl' | seed '' g
	printf '%s\n' Agent_Id,Queue_Id,Kernel_Name,Start_Timestamp,End_Timestamp 'Agent 2,1,a,1,7' 2,2,b,3.5,9e3 | seed '' g
	echo 'Thread 7 Device 9 : clEnqueueCopy(D2D)[8] [ns] 1 (append) 2 (submit) 3 (start) 4 (end)' | seed '' g
}

target_timesplit() {
	fuzzer=tools/timesplit
	local events='rank,device,step,start_us,end_us,category
0,0,1,0,60.5,gemm
0,0,2,40,70,communication
1,0,,-9,100,communication
1,0,2,190,200,copy'
	seed '' a b c d <<<"$events"
	timesplit -g step <<<"$events" | seed '' a d
	prof2tsv ../tests/cmd/prof2tsv/databases/nsys.sqlite.gz | cut -f 16- | seed '' a c d
}
