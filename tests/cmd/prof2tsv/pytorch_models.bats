#!/usr/bin/env bats
# The models of PyTorch's operators.  The bytes that are expected are those of the tensors.

load ../../lib/helpers
load pytorch

H=c10::BFloat16 S=Scalar L=ScalarList

# bytes_of NAME DIMS TYPES [VALUES [STRIDES]]: prints the bytes of one call, or _.
bytes_of() {
	{ call "$1" 0 9 "${@:2}" && launch 1 1 "${KERNEL-k}" 5; } | trace
	output=$(prof2tsv -q trace.json)
	cells bytes
}

@test "pointwise operators broadcast and promote as PyTorch does" {
	same "$(bytes_of aten::add '[4,1], [5], []' "$H;float;$S")" $((8 + 20 + 80))
	same "$(bytes_of aten::add_ '[4,5], [5], []' "$H;float;$S")" $((40 + 20 + 40))
	same "$(bytes_of aten::add '[10], [10], []' "$H;c10::Half;$S")" $((20 + 20 + 40))
	same "$(bytes_of aten::mul '[10], []' "$H;double")" $((20 + 20))
	same "$(bytes_of aten::mul '[10], []' 'long int;double')" $((80 + 40))
	same "$(bytes_of aten::mul '[10], []' "bool;$S" ';0.5')" $((10 + 40))
	same "$(bytes_of aten::div '[10], [10]' 'long int;long int')" $((160 + 40))
	same "$(bytes_of aten::lt '[10], []' "float;$S")" $((40 + 10))
	same "$(bytes_of aten::where '[3,10], [10], []' "bool;$H;$H")" $((30 + 20 + 60))
	same "$(bytes_of aten::copy_ '[3,10], [3,10], []' "$H;float;$S" ';;False' '[10,1], [0,1], []')" $((60 + 40))
	same "$(bytes_of aten::add '[10], [10], []' "float;c10::Mystery;$S")" _
}

@test "reductions, normalisations, pooling and indexing write only their results" {
	same "$(bytes_of aten::sum '[2,3,4], [], [], []' "$H;$L;$S;$S" ';[0, -1];False;6')" $((48 + 12))
	same "$(bytes_of aten::sum '[2,3,4], []' 'bool;' ';')" $((24 + 8))
	same "$(bytes_of aten::sum '[2,3,4], [], [], []' "float;;$S;")" _
	same "$(bytes_of aten::max '[2,3], [], []' "float;$S;$S" ';1;False')" $((24 + 2 * 12))
	same "$(bytes_of aten::max '[2,3], [3]' 'float;float')" $((24 + 12 + 24))
	same "$(bytes_of aten::_softmax '[2,8], [], []' "$H;$S;$S" ';-1;True')" $((32 + 64))
	same "$(bytes_of aten::native_layer_norm '[2,8], [], [8], [], []' "$H;$L;$H;;$S" ';[8];;;1e-5')" $((64 + 16 + 16))
	same "$(bytes_of aten::max_pool2d_with_indices '[1,2,6,6], [], [], [], [], []' "float;$L;$L;$L;$L;$S" \
		';[3, 3];[2, 2];[1, 1];[1, 1];True')" $((288 + 2 * 4 * 4 * 12))
	same "$(bytes_of aten::avg_pool2d '[1,1,7,7], [], [], [], []' "float;$L;$L;$L;$S" ';[2];[];[0];False')" $((196 + 36))
	same "$(bytes_of aten::embedding '[1000,8], [2,3]' 'float;long int')" $((48 + 2 * 6 * 32))
	{
		call aten::index 0 9 '[1000,8], []' 'float;'
		call aten::as_strided 1 1 '[1000,8], [], [], []' "float;$L;$L;" ';[5, 8];[0, 1];'
		launch 3 1 index 5
	} | trace
	try 'prof2tsv -q trace.json'
	same "$(cells op) $(cells flop) $(cells bytes) $(cells shape)" 'aten::index 0 320 1000x8 fp32'
}

@test "a list's type comes from its kernel's name, and a list without sizes has no model" {
	local two='[[2,3], [4,3]]' adam='multi_tensor_apply_kernel<Metadata<4>, FusedAdamMathFunctor<float, 4>>'
	same "$(KERNEL='CatArrayBatchedCopy<OpaqueType<2u>, int>' bytes_of aten::cat "$two, []" "TensorList;$S")" 72
	same "$(KERNEL='CatArrayBatchedCopy<long, int>' bytes_of aten::cat "$two, []" "TensorList;$S")" 288
	same "$(KERNEL="k<M<2>, AddFunctor<$H, 2>>" bytes_of aten::_foreach_add_ "$two, $two" 'TensorList;TensorList')" 108
	same "$(KERNEL=$adam bytes_of aten::_fused_adamw_ "$two" TensorList ';;;;;;;;;;;False')" $((7 * 72))
	same "$(KERNEL=$adam bytes_of aten::_fused_adamw_ '[]' TensorList ';;;;;;;;;;;False')" _
	same "$(KERNEL='k<M<2>, UnaryOpFunctor<float, 2>>' bytes_of aten::_foreach_copy_ "$two, $two" 'TensorList;TensorList')" 144
	same "$(bytes_of aten::cat "$two, []" "TensorList;$S")" _
}

# optimiser BLOCKS...: two backward passes over 33 matrices and 4 vectors, and a step for each count.
optimiser() {
	local i dims blocks kernel='multi_tensor_apply_kernel<M<4>, FusedAdamMathFunctor<float, 4>>'
	for ((i = 0; i < 74; i++)); do
		((i % 37 < 4)) && dims='[100]' || dims='[200,700]'
		call torch::autograd::AccumulateGrad "$i" 1 "$dims" float
	done
	for blocks; do
		call aten::_fused_adamw_ $((++i * 10)) 9 '[]' TensorList ';;;;;;;;;;;False'
		launch $((i * 10 + 1)) $((2 * i)) "$kernel" 5 kernel ', "grid": [20, 1, 1]'
		launch $((i * 10 + 3)) $((2 * i + 1)) "$kernel" 5 kernel ", \"grid\": [$((blocks - 20)), 1, 1]"
	done
}

@test "a list too long to have sizes gets those of the gradients, if its kernels' blocks agree" {
	optimiser 103 99 37 33 102 | trace
	try 'prof2tsv trace.json'
	succeeds
	same "$(cells bytes)" "$((28 * (33 * 140000 + 400))) $((28 * 33 * 140000)) _ _ _"
	same "$(cells shape)" '4620400 4620000 _ _ _'
}

@test "a Triton kernel moves its buffers, or as much of a large one as it can reach" {
	same "$(bytes_of triton_poi_fused_0 '[8,4], [4], [8,4], []' "float;float;$H;$S" ';;;32')" $((128 + 16 + 64))
	same "$(bytes_of triton_poi_fused_1 '[64,4], [64,4], [], []' "float;float;$S;$S" ';;64;4')" 2048
	same "$(bytes_of triton_red_fused_2 '[999,4], [8], [], []' "float;float;$S;$S" ';;8;4')" $((128 + 32))
	same "$(bytes_of triton_tem_fused_mm_3 '[8,8], [8,8]' 'float;float')" _
}

@test "a product's operands can be shared, sparse, packed or of another type than the result" {
	same "$(bytes_of aten::bmm '[3,4,5], [3,5,6]' 'float;float' ';' '[20,5,1], [0,6,1]')" $((4 * (60 + 30 + 72)))
	same "$(bytes_of aten::mm '[4,5], [5,6]' 'float;float' ';' '[], [6,1]')" _
	same "$(bytes_of aten::mm '[4,5], [5,6], []' "$H;$H;$S" ';;6')" $((100 + 96))
	same "$(bytes_of aten::addmm '[6], [4,5], [5,6], [], [], []' "$H;$H;$H;$S;$S;$S" ';;;6;0;1')" $((100 + 96))
	same "$(bytes_of aten::addmm '[6], [4,5], [5,6], [], [], [4,6]' "$H;$H;$H;$S;$S;$H" ';;;6;1;')" $((12 + 100 + 48))
	bytes_of aten::_scaled_mm '[4,8], [8,6], [], [], [], [], []' \
		"c10::Float4_e2m1fn_x2;c10::Float4_e2m1fn_x2;;;;;$S" ';;;;;;15'
	same "$(cells precision) $(cells k) $(cells flop) $(cells bytes)" "fp4 16 $((2 * 4 * 6 * 16)) $((32 + 48 + 48))"
}

@test "a kernel's name gives the roof of a product, and of nothing else" {
	precision_of() { KERNEL=$3 bytes_of "$1" '[4,4], [4,4]' "$2;$2" >/dev/null && cells precision; }
	same "$(precision_of aten::mm double cutlass_80_tensorop_d884gemm_64x64)" fp64-matrix
	same "$(precision_of aten::mm double sm90_xmma_gemm_f64f64_f64f64_f64_nn_n_tensor16x8x8)" fp64-matrix
	same "$(precision_of aten::mm double volta_dgemm_64x64_nn)" fp64
	same "$(precision_of aten::mm float Cijk_Ailk_Bljk_S_MX_B_MT256x256x32)" tf32
	same "$(precision_of aten::add float tf32)" fp32
}

@test "the call inside a wrapper is the one that ran, and a piece stays with its call" {
	{
		op aten::mm 0 50 '[8,8], [8,8]'
		call aten::copy_ 1 9 '[8,8], [8,8]' "$H;float"
		launch 2 1 cast 1
		op aten::mm 20 9 '[8,8], [8,2]' $H
		launch 21 2 sharded 2
		op aten::mm 100 50 '[8,8], [8,8]'
		op aten::bmm 101 9 '[3,8,8], [3,8,8]'
		launch 102 3 mapped 3
		op aten::bmm 200 50 '[2,8,8], [2,8,8]'
		op aten::mm 201 9 '[8,8], [8,8]'
		launch 202 4 first 4
		op aten::mm 211 9 '[8,8], [8,8]'
		launch 212 5 second 5
	} >events
	trace <events
	try 'prof2tsv -q trace.json'
	same "$(cells op)" 'aten::copy_ aten::mm aten::bmm aten::bmm'
	same "$(cells flop) $(cells time_us) $(cells precision)" '0 256 3072 2048 1 2 3 9 bf16 bf16 fp32 fp32'
	grep cpu_op events | trace
	try "prof2tsv -q trace.json | csvderive -q -w 'flop > 0'"
	same "$(cells flop) $(cells time_us)" '256 3072 2048 9 9 50'
}

@test "if the trace does not say whether attention is causal, its kernel must" {
	attend() { KERNEL=$1 bytes_of aten::_scaled_dot_product_flash_attention '[1,2,8,4], [1,2,8,4], [1,2,8,4], [], []' "$H;$H;$H;$S;$S"; }
	attend 'flash_fwd_kernel<Traits<64, false, true, half>, true, false, true>'
	same "$(cells flop)" 2048
	attend 'flash_fwd_kernel<Traits<64, false, false, half>, false, true, false>'
	same "$(cells flop) $(cells shape)" '1024 1x2x8x4 causal bf16'
	attend fmha_cutlassF
	same "$(cells flop) $(cells shape)" '_ 1x2x8x4 bf16'
	try 'prof2tsv trace.json'
	warns 'Concrete Inputs'
}

@test "--operators adds and replaces models, and a wrong line is named" {
	{
		call my::scale 0 9 '[4,5], []' "float;$S" ';3'
		launch 1 1 a 1
		op my::dense 10 9 '[2,3,4], [6,4]'
		launch 11 2 b 1
		op aten::neg 20 9 '[4]'
		launch 21 3 c 1
	} | trace
	printf '%s\r\n' '# Mine.' '' 'my::scale(X, n)  reduction  (n - 1) * X / 2 + size(X, -1)  # odd' \
		$'my::dense(X, Weight)\tgemm\tlinear' 'aten::neg(X) other 5 * X' >mine
	try 'prof2tsv -q --operators mine trace.json'
	same "$(cells bytes) $(cells flop) $(cells category)" '85 336 80 0 288 0 reduction gemm other'
	try "prof2tsv --operators '$ROOT/cmd/prof2tsv/data/aten.operators' trace.json"
	succeeds

	refused() { printf '\n%s\n' "$1" >mine && try 'prof2tsv --operators mine trace.json' && fails 1 mine:2: "$2"; }
	refused 'my::scale X' 'expected a line'
	refused 'my::scale(X) copy X' 'one of gemm'
	refused 'my::scale(X) other X + Y' 'at "Y"'
	refused 'my::scale(X) other size(X)' 'at "size(X)"'
	refused 'my::scale(X) other (X +' 'ends early'
	refused 'my::scale(X) other' 'ends early'
}
