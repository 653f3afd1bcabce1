# Writing small traces in the layout of PyTorch's profiler.

# event CATEGORY NAME TS DUR [ARGS [TID]]
event() {
	printf '{"ph": "X", "cat": "%s", "name": "%s", "pid": 1, "tid": %s, "ts": %s, "dur": %s, "args": {%s}},\n' \
		"$1" "$2" "${6-1}" "$3" "$4" "${5-}"
}

# op NAME TS DUR [DIMS [TYPE [VALUES]]]: every input has that type.
op() {
	local types="\"${5-float}\""
	types=$types,$types,$types,$types,$types
	event cpu_op "$1" "$2" "$3" "${4:+\"Input Dims\": [$4], \"Input type\": [$types]}${6:+, \"Concrete Inputs\": [$6]}"
}

# launch TS CORRELATION NAME DUR [CATEGORY [ARGS]]: the runtime's call, and what it starts.
launch() {
	event cuda_runtime cudaLaunchKernel "$1" 1 "\"External id\": 1, \"correlation\": $2"
	event "${5-kernel}" "$3" $((900 + 10 * $2)) "$4" "\"External id\": 1, \"device\": 1, \"correlation\": $2${6-}" 7
}

# trace: the events on standard input as trace.json.  The devices come last, as they can.
trace() {
	{
		echo '{"schemaVersion": 1, "traceEvents": ['
		cat
		echo '{"ph": "M", "name": "process_name"}],'
		echo '"deviceProperties": [{"id": 0, "name": "Tesla T4"}, {"id": 1, "name": "NVIDIA H100 80GB HBM3"}]}'
	} >trace.json
}

# call NAME TS DUR DIMS TYPES [VALUES [STRIDES]]: the types and values have ; between them.
call() {
	event cpu_op "$1" "$2" "$3" "\"Input Dims\": [$4], \"Input type\": [\"${5//;/\",\"}\"]${6:+, \"Concrete Inputs\": [\"${6//;/\",\"}\"]}${7:+, \"Input Strides\": [$7]}"
}

# device TS CORRELATION NAME START DUR [STREAM [CATEGORY [ARGS]]]: a launch, and what it starts.
device() {
	event cuda_runtime cudaLaunchKernel "$1" 1 "\"correlation\": $2"
	event "${7-kernel}" "$3" "$4" "$5" "\"device\": 1, \"stream\": ${6-7}, \"correlation\": $2${8-}" "${6-7}"
}
