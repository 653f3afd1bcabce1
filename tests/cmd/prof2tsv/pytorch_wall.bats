#!/usr/bin/env bats
# Where and when the calls of a PyTorch trace ran, their stacks, and traces that are damaged.

load ../../lib/helpers
load pytorch

ALLREDUCE='"Collective name": "allreduce", "In msg nelems": 100, "Out msg nelems": 100, "Group size": 4, "dtype": "Half"'

step() {
	event user_annotation ProfilerStep#7 0 500
	event user_annotation 'for;ward' 5 45
	op aten::mm 10 10 '[4,4], [4,4]'
	device 11 1 gemm 100 150
	device 12 2 reduce 260 40
	event cpu_op record_param_comms 60 10 "$ALLREDUCE"
	event user_annotation nccl:all_reduce 61 5
	device 62 3 ncclDevKernel_Generic 200 150 20
	event user_annotation backward 390 20
	event cpu_op 'autograd::engine::evaluate_function: Neg' 395 10 '' 2
	event cuda_runtime cudaLaunchKernel 400 1 '"correlation": 4' 2
	event kernel neg 420 30 '"device": 1, "stream": 7, "correlation": 4' 7
	device 600 5 'Memcpy DtoD (Device -> Device)' 610 10 7 gpu_memcpy ', "bytes": 50'
}

@test "each row has its place, its step and annotation, and its share of the wall clock" {
	step | trace
	try 'prof2tsv -q trace.json'
	same "$(cells category)" 'gemm communication other copy'
	same "$(cells device) $(cells stream) $(cells step)" '1 1 1 1 7 20 7 7 7 7 7 _'
	same "$(cells annotation)" 'for;ward nccl:all_reduce backward _'
	same "$(cells start_us) $(cells end_us)" '0 100 320 510 200 250 350 520'
	same "$(cells time_us) $(cells exposed_us)" '190 150 30 10 190 60 30 10'
	same "$(cells idle_us) $(cells host_wait_us)" '0 0 70 160 0 0 50 150'
	same "$(cells message_bytes) $(cells bus_bytes) $(cells bytes)" '_ 200 _ _ _ 300 _ _ 192 _ _ 100'
}

@test "a collective counts once, whether its sizes are with the kernel, the operator or both" {
	{
		event cpu_op record_param_comms 0 10 "$ALLREDUCE"
		device 1 1 nccl_a 20 5 7 kernel ", $ALLREDUCE"
		device 2 2 nccl_b 30 5 7 kernel ", $ALLREDUCE"
		device 15 3 nccl_c 40 5 7 kernel ", $ALLREDUCE"
		device 16 4 nccl_d 50 5
	} | trace
	try 'prof2tsv -q trace.json'
	same "$(cells message_bytes)" '200 _ 200 _'
}

@test "ranks are named by their traces, and their clocks line up" {
	for rank in 0 1; do
		device 0 1 k 10 5 | trace
		sed "1s/{/{\"distributedInfo\": {\"pg\": [{\"rank\": 9}], \"rank\": $((rank + 4))},/
			\$s/}\$/, \"baseTimeNanoseconds\": 170000000000000${rank}001}/" trace.json >$rank.json
	done
	try 'prof2tsv -q 0.json 1.json'
	same "$(cells rank) $(cells start_us)" '4 5 0 1'
}

@test "--stacks gives each kernel its annotations and operators" {
	step | trace
	try 'prof2tsv --stacks trace.json'
	succeeds
	same "$(cells stack)" "for:ward;aten::mm;gemm for:ward;aten::mm;reduce \
record_param_comms;nccl:all_reduce;ncclDevKernel_Generic \
backward;autograd::engine::evaluate_function: Neg;neg Memcpy DtoD (Device -> Device)"
	{ event user_annotation all 0 99 && op aten::linear 1 50 && op aten::mm 2 20; } | trace
	try 'prof2tsv --stacks trace.json'
	same "$(cells stack) $(cells time_us)" 'all;aten::linear;aten::mm all;aten::linear 20 30'
}

@test "the host's time is never given as that of a device's work" {
	{ op aten::mm 0 10 '[4,4], [4,4]' && event cuda_runtime cudaLaunchKernel 1 1 '"correlation": 1'; } | trace
	try 'prof2tsv trace.json'
	warns 'none of its events'
	same "$(cells time_us) $(cells flop)" '_ 128'
	op aten::cudnn_convolution 0 10 | trace
	try 'prof2tsv -q trace.json'
	same "$(cells time_us)" _
	{
		op aten::sum 0 10
		event mtia_runtime run 1 1 '"correlation": 1'
		event mtia_ccp_events job 20 900 '"correlation": 1, "stream": 5'
		event mtia_ccp_events event_wait 20 999 '"stream": 6'
		event mtia_ccp_events dma_request 950 3 '"stream": 6, "size": 64'
	} | trace
	try 'prof2tsv -q trace.json'
	same "$(cells op) $(cells time_us) $(cells activity) $(cells bytes) $(cells device)" 'aten::sum _ 900 3 kernel copy _ 64 1 1'
}

@test "a call that has lost a kernel has no rate, and an event that overruns has no time" {
	step | grep -v '"gemm"' | trace
	try 'prof2tsv trace.json'
	warns '1 call has lost a kernel'
	same "$(cells flop) $(cells shape)" '_ _ _ 0 4x4x4 fp32 _ _ _'
	{
		device 0 1 overlaps 100 15
		device 1 2 short 105 5
		device 2 3 corrupt 200 5000
		device 3 4 later 300 5
		device 4 5 other_stream 0 9000 8
		device 5 6 graph_long 6000 500
		event kernel graph_short 6010 5 '"device": 1, "stream": 7, "correlation": 6' 7
	} | trace
	try 'prof2tsv trace.json'
	warns '1 event outlasts'
	same "$(cells time_us)" '15 5 _ 5 9000 500 5'
}

@test "in a file that merges ranks, a kernel has its own process's operator or none" {
	rank() { { op aten::mm 0 9 "[$1,$1], [$1,$1]" && device 1 5 k 20 "$1"; } | sed "/\"kernel\"/!s/\"pid\": 1/\"pid\": $1/"; }
	{ rank 2 && rank 3; } >events
	trace <events
	try 'prof2tsv -q trace.json'
	same "$(cells flop) $(cells rank) $(cells exposed_us)" '16 54 2 3 2 3'
	LC_ALL=C sort events | trace
	try 'prof2tsv trace.json'
	warns 'merges ranks'
	same "$(cells flop) $(cells time_us)" '_ _ 2 3'
}

@test "quotes that PyTorch leaves bare in names cost no event" {
	{
		echo '{"traceEvents": ['
		for ((i = 0; i < 20; i++)); do
			event python_function '"""odd {' $((100 * i)) 1
			event user_annotation 'say "hi", 5" [' $((100 * i)) 50
			device $((100 * i + 1)) $i k $((100 * i + 20)) 2
		done | sed 's/^{/  {@    /; s/},$/@  },/' | tr @ '\n'
		echo '  {"ph": "i"}]}'
	} >trace.json
	try 'prof2tsv -q trace.json | timerank -k annotation'
	same "$(cells annotation) $(cells time_us)" 'say "hi", 5" [ 40'
}

@test "a kernel launched before the recording did not wait for the host" {
	{
		event kernel early 100 5 '"device": 1, "stream": 7, "correlation": 3' 7
		event kernel early 110 5 '"device": 1, "stream": 7, "correlation": 4' 7
		device 118 5 k 120 5
		event kernel lost 130 5 '"device": 1, "stream": 7, "correlation": 6' 7
	} | trace
	try 'prof2tsv -q trace.json'
	same "$(cells idle_us): $(cells host_wait_us)" '0 5 5 5: 0 0 3 _'
}

@test "a bare array of events is a trace, and a kernel of 0 us passes csvderive quietly" {
	{ op aten::mm 0 9 '[4,5], [5,6]' && device 1 1 k 100 0 && device 20 2 k 110 5; } | trace
	{ echo '[' && grep '"X"' trace.json && echo '{}]'; } >array.json
	try 'prof2tsv -q array.json | csvderive'
	succeeds
	same "$(cells flop): $(cells time_us): $(cells idle_us)" '240 _: 0 5: 0 10'
}
