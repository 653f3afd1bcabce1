# awk -v rank=N -f synthetic.awk | gzip -n: one of four ranks' synthetic traces, in PyTorch's format.
# Each step of data-parallel training loads a batch, runs four layers forward and backward, reduces
# each layer's gradients on a second stream, and updates the weights.  Rank 2 loads its data slowly.

function event(category, name, thread, at, length_us, arguments) {
	printf ",\n{\"ph\":\"X\",\"cat\":\"%s\",\"name\":\"%s\",\"pid\":%d,\"tid\":%d,\"ts\":%d," \
		"\"dur\":%d,\"args\":{%s}}", category, name, thread == 1 ? 100 : rank, thread, at,
		length_us, arguments
}

# The host calls an operator, which launches one event on the device.
function launch(op, inputs, category, name, stream, at, length_us, more) {
	event("cpu_op", op, 1, host, 20, inputs)
	event("cuda_runtime", category == "kernel" ? "cudaLaunchKernel" : "cudaMemcpyAsync", 1,
		host + 5, 8, "\"correlation\":" ++correlation)
	event(category, name, stream, at, length_us,
		"\"device\":" rank ",\"stream\":" stream ",\"correlation\":" correlation more)
	host += 30
}

function compute(op, shapes, name, length_us,    types) {
	types = shapes
	gsub(/\[[0-9,]*\]/, "\"c10::BFloat16\"", types)
	launch(op, "\"Input Dims\":[" shapes "],\"Input type\":[" types "]", "kernel", name, 7, device,
		length_us)
	device += length_us + 2
}

function product() {
	compute("aten::mm", "[8192,4096],[4096,4096]", "sm90_xmma_gemm_bf16bf16_bf16f32_tn", 420)
}

function annotate(name, since) {
	event("user_annotation", name, 1, since, host - since, "")
}

function loading_time(of_rank, step) {
	return of_rank == 2 ? 2400 + 500 * step : 300 + 90 * of_rank
}

function run_step(step, start,    since, layer, late, network) {
	host = start + loading_time(rank, step)
	annotate("load_batch", start)
	launch("aten::copy_", "", "gpu_memcpy", "Memcpy HtoD (Pinned -> Device)", 7, host + 15, 340,
		",\"bytes\":16777216")
	device = host + 330
	since = host
	for (layer = 0; layer < 4; layer++) {
		product()
		compute("aten::gelu", "[8192,4096]", "vectorized_elementwise_kernel<4, GeluKernel>", 55)
	}
	annotate("forward", since)
	since = host
	late = loading_time(2, step) - loading_time(rank, step)
	for (layer = 0; layer < 4; layer++) {
		product()
		product()
		network = network > device ? network + 2 : device

		# An all-reduce ends on every rank at once, 500 us after the slowest has joined it.
		launch("record_param_comms", "", "kernel", "ncclDevKernel_AllReduce_Sum_bf16_RING_LL", 20,
			network, device + late + 500 - network, ",\"Collective name\":\"allreduce\"," \
			"\"In msg nelems\":16777216,\"Out msg nelems\":16777216,\"Group size\":4," \
			"\"dtype\":\"BFloat16\"")
		network = device + late + 500
	}
	annotate("backward", since)
	since = host
	device = network + 2
	compute("aten::_fused_adam_", "[]", "multi_tensor_apply_kernel<FusedAdamMathFunctor>", 380)
	annotate("optimizer", since)
	host = device
	annotate("ProfilerStep#" step, start)
}

BEGIN {
	printf "{\"schemaVersion\":1,\"distributedInfo\":{\"rank\":%d,\"world_size\":4},\n" \
		"\"deviceProperties\":[{\"id\":%d,\"name\":\"NVIDIA H100 80GB HBM3\"}],\n" \
		"\"traceEvents\":[\n{\"ph\":\"i\",\"name\":\"synthetic\",\"ts\":0}", rank, rank
	for (step = 1; step <= 3; step++)
		run_step(step, host + 0)
	print "\n]}"
}
