# PyTorch's operator models, their formulas, and a trace's annotations, collectives and ranks.
# shellcheck shell=bash disable=SC2034

# torch_event CATEGORY NAME PID TS DUR ARGS
torch_event() {
	printf '  {\n    "ph":"X","cat":"%s","name":"%s","pid":%s,"tid":1,"ts":%s,"dur":%s,"args":{%s}\n  },\n' "$@"
}

torch_step() {
	echo '{"distributedInfo":{"rank":3},"baseTimeNanoseconds":1700000000000000000,"traceEvents":['
	torch_event user_annotation 'ProfilerStep#1' 1 0 99 ''
	torch_event user_annotation 'a"b' 1 0 50 ''
	torch_event cpu_op "$1" 1 1 9 "$2"
	torch_event cpu_op aten::as_strided 1 2 1 '"Input Dims":[[4],[]],"Input type":["int",""],"Concrete Inputs":["","[2, 2]"]'
	torch_event cuda_runtime cudaLaunchKernel 1 4 1 '"correlation":1'
	torch_event kernel "$3" 0 20 90 '"device":0,"stream":7,"correlation":1'
	torch_event cuda_runtime cudaLaunchKernel 2 4 1 '"correlation":1'
	torch_event kernel k 0 30 2 '"device":0,"stream":7,"correlation":2'
	echo '  {}]}'
}

target_pytorch_models() {
	fuzzer=tools/prof2tsv
	local pool='"Input Dims":[[1,2,6,6],[],[],[],[]],"Input Strides":[[0,36,6,1]],
"Input type":["float","ScalarList","","","Scalar"],"Concrete Inputs":["","[3, 3]","[]","[1]","True"]'
	torch_step aten::avg_pool2d "$pool" k | seed '' q
	torch_step aten::index "$pool" k | seed ''
	torch_step aten::cat '"Input Dims":[[[2],[3,4]]],"Input type":["TensorList"]' 'AFunctor<int, 2>' | seed ''
	torch_step triton_red_ '"Input Dims":[[99],[],[]],"Input type":["bool","Scalar","Scalar"],"Concrete Inputs":["","2","4"]' k | seed ''
	torch_step record_param_comms '"Collective name":"all_gather","In msg nelems":4,"Group size":2,"dtype":"Long"' nccl | seed '' o
	{
		echo '['
		for _ in {1..31}; do
			torch_event cpu_op torch::autograd::AccumulateGrad 1 1 1 '"Input Dims":[[9,9000]],"Input type":["float"]'
		done
		torch_event cpu_op aten::_foreach_neg 1 5 9 '"Input Dims":[[]],"Input type":["TensorList"]'
		torch_event cuda_runtime cudaLaunchKernel 1 6 1 '"correlation":1'
		torch_event kernel 'multi_tensor_apply_kernel<AFunctor<int, 2>>' 0 20 9 '"correlation":1,"grid":[62]'
		echo '  {}]'
	} | seed ''
	{
		torch_step my "$pool" k
		printf '\f%s\n' 'my(X, k, _, p, c) other -X + k[1] * (size(X, -1) + result(X, c)) / pooled(X, 2, k, k, p, c)'
		printf '%s\n' 'my(X) gemm product' 'a*>b() other either(buffers(1), 2) # c'
	} | seed r
}
