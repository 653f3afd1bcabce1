#!/usr/bin/env bats
# PyTorch's traces.  The costs that are expected here are worked out by hand.

load ../../lib/helpers
load pytorch

CONVOLUTION='[2,4,9,9], [6,2,3,3], [6]'
SETTINGS='"", "", "", "[2, 2]", "[1, 1]", "[1, 1]", "False", "[0, 0]", "2"'

step() {
	op aten::linear 0 100 '[8,16], [32,16], [32]' c10::BFloat16
	op aten::addmm 10 80 '[32], [8,16], [16,32]' c10::BFloat16
	launch 20 1 'Memset (Device)' 0.5 gpu_memset ', "bytes": 64'
	launch 30 2 gemm 7.25
	launch 40 3 reduce 1.001
	op aten::convolution 100 100 "$CONVOLUTION" float "$SETTINGS"
	op aten::_convolution 101 98 "$CONVOLUTION" float "$SETTINGS"
	launch 110 4 sm80_fprop_tf32f32 2
	op aten::add_ 150 10 '[2,6,5,5], [6]'
	launch 151 5 add 3
	op aten::to 200 50 '[4]'
	op aten::copy_ 210 20 '[4]'
	launch 215 6 'Memcpy HtoD' 4 gpu_memcpy ', "bytes": 16'
	event cpu_op other_thread 0 500 '' 2
	event gpu_user_annotation step 900 99
	event python_function 'a \"b\" {' 0 999
}

@test "a modelled call is one row with all its kernels, and everything else has its own" {
	step | trace
	try 'prof2tsv -q trace.json'
	succeeds
	same "$(head -1 <<<"$output" | cut -f 1-15)" "$(tr ' ' '\t' <<<'id op kernel shape activity calls time_us precision flop bytes m n k batch hardware')"
	same "$(cells op)" 'aten::addmm aten::addmm aten::convolution aten::copy_'
	same "$(cells kernel)" 'Memset (Device) gemm add Memcpy HtoD'
	same "$(cells activity) $(cells calls)" 'fill kernel kernel copy 1 1 1 1'
	same "$(cells time_us)" '0.5 8.251 5 4'
	same "$(cells precision)" '_ bf16 tf32 _'
	same "$(cells flop)" "0 $((2 * 8 * 32 * 16)) $((2 * 2 * 6 * 25 * 2 * 9)) _"
	same "$(cells bytes)" "64 $((2 * (32 + 128 + 512 + 256))) $((4 * (648 + 108 + 6 + 300))) 16"
	same "$(cells m) $(cells n) $(cells k) $(cells batch)" '_ 8 50 _ _ 32 3 _ _ 16 18 _ _ 1 2 _'
	same "$(cells shape)" '_ 8x32x16 bf16 2x4x9x9 to 6, 3x3 s2 p1 g2 tf32 _'
	lacks "$output" Tesla

	try 'prof2tsv --launches trace.json'
	succeeds
	same "$(cells time_us) $(cells flop)" '0.5 7.25 1.001 2 3 4 0 _ _ _ _ _'

	try 'prof2tsv -q trace.json | csvderive | roofceil -q | timerank -q'
	succeeds
	same "$(cells short_name | cut -c1-24)" 'aten::addmm 8x32x16 bf16'
	near "$(cells headroom_us | cut -d' ' -f1)" "$(awk 'BEGIN { printf "%.15g", 8.251 - 1856 / 3350e3 }')"
}

@test "the order of events and of their members, spacing, gzip and the names of 2021 change nothing" {
	step | trace
	prof2tsv -q trace.json | cut -f 2- | sort >want
	holds "$(<want)" aten::
	same_rows() { prof2tsv -q "$@" | cut -f 2- | sort | cmp - want; }
	gzip <trace.json | same_rows
	tr -d '\n' <trace.json | sed 's/": /":/g; s/, "/,"/g' | same_rows
	sed 's/": /"\n\t  :\r\n          /g; s/, "/ ,\n "/g' trace.json | same_rows
	sed -E 's/^\{("ph": "X".*), ("args": .*\})\},$/{\2, \1},/' trace.json | same_rows
	sed 's/"cpu_op"/"Operator"/; s/"cuda_runtime"/"Runtime"/; s/"kernel"/"Kernel"/; s/"gpu_memc/"Memc/
		s/"gpu_mems/"Mems/; s/"tid": \([0-9]\)/"tid": "\1"/' trace.json | same_rows
	sed 's/"dur": 7.25/"dur": 725e-2/; s/"dur": 1.001/"dur": 1.00100000002/' trace.json | same_rows
	step | sed '1!G; h; $!d' | trace
	same_rows trace.json
}

@test "timestamps since 1970 keep their nanoseconds" {
	{
		op aten::first 1695835542481129.001 0.010
		op aten::second 1695835542481129.011 0.010
		launch 1695835542481129.010 1 a 1
		launch 1695835542481129.011 2 "b\\u00e9\\\\" 1
	} | trace
	try 'prof2tsv --launches trace.json'
	same "$(cells op) $(cells kernel)" "aten::first aten::second a bé\\"
}

@test "each kind of operator has its model" {
	local q='[2,8,16,32]' kv='[2,2,24,32]' none='"","","","","","","",'
	{
		op aten::bmm 0 1 '[3,4,5], [3,5,6]' double
		op aten::addmm 1 1 '[4,6], [4,5], [5,6]' float '"", "", "", "0", "1"'
		op aten::mm 2 1 '[4,5], [5,6]' 'c10::complex<float>'
		op aten::_scaled_mm 3 1 '[16,32], [32,48]' c10::Float8_e4m3fn '"", "", "", "", "", "", "15"'
		op aten::mv 4 1 '[7,5], [5]'
		op aten::convolution 5 1 '[1,4,5], [4,3,2]' float '"", "", "", "[2]", "[0]", "[1]", "True", "[1]", "1"'
		op aten::convolution_backward 6 1 "[2,6,5,5], $CONVOLUTION" float "\"\", $SETTINGS, \"[False, True, True]\""
		op aten::cudnn_convolution 7 1 '[1,1,9,9], [1,1,3,3]' c10::Half '"", "", "[0, 0]", "[3, 3]", "[1, 1]", "1"'
		op aten::_scaled_dot_product_flash_attention 8 1 "$q, $q, $q" c10::Half '"", "", "", "0.", "True"'
		op aten::_scaled_dot_product_flash_attention_for_cpu_backward 9 1 "$q, $q, $kv, $kv" float "$none\"False\""
		op flash_attn::_flash_attn_forward 10 1 "$q, $q, $q" c10::Half '"", "", "", "0.", "0.1", "False", "-1"'
		op aten::mm 11 1 '[4,5], [5,6]' 'long int'
		op aten::mm 12 1 '[4,-5], [5,6]'
		op flash_attn::_flash_attn_forward 13 1 "$q, $q, $q" c10::Half '"", "", "", "0.", "0.1", "True", "4"'
	} | trace
	try 'prof2tsv -q trace.json'
	same "$(cells flop)" "720 240 960 49152 70 240 10800 162 $((2 * 16 * 16 * 16 * 32)) $((10 * 16 * 16 * 24 * 32)) $((4 * 32 * 8 * 8 * 32)) _ _ _"
	same "$(cells bytes)" "1776 296 592 3584 188 $((4 * (20 + 24 + 33))) 4224 198 65536 $((2 * 4 * 2 * (8192 + 3072))) 65536 _ _ _"
	same "$(cells precision)" 'fp64 fp32 fp32 fp8 fp32 fp32 fp32 fp16 fp16 fp32 fp16 _ _ _'
	same "$(cells batch)" '3 1 1 1 1 1 2 1 16 16 32 _ _ _'
	holds "$output" ' to 3, 2 s2 T fp32' 'g2 wgrad fp32' '2x8x16x32 causal fp16' '2x8x16x32 v 2x24x32 fp32'
}

@test "without device events, no operator's time counts twice" {
	step | grep -E 'cpu_op|python' | trace
	try 'prof2tsv -q trace.json'
	same "$(cells op)" 'aten::addmm aten::linear aten::convolution aten::copy_ aten::to other_thread'
	same "$(cells kernel)" "$(cells op)"
	same "$(cells time_us) $(cells hardware)" '80 20 100 20 30 500 _ _ _ _ _ _'
	try 'prof2tsv --launches trace.json'
	same "$(cells time_us)" '80 20 10 88 2 20 30 500'
}

@test "what a trace lacks is said, and it still ranks" {
	step | sed 's/"Input Dims".*\]}/}/' | trace
	try 'prof2tsv trace.json | timerank -k op'
	warns record_shapes=True
	same "$(cells time_us)" '8.751 4 3 2'

	step | sed 's/, "Concrete Inputs".*\]}/}/' | trace
	try 'prof2tsv trace.json'
	warns 'Concrete Inputs'
	same "$(cells flop)" '0 8192 _ 0 _'

	{ step && event kernel early 0 53.253 '"correlation": 99' && event kernel untimed 0 null; } | trace
	try 'prof2tsv trace.json'
	warns '75% of the time has no operator' '1 event with no valid ts or dur'

	trace </dev/null
	try 'prof2tsv trace.json'
	fails 1 'no operator and no kernel'
	try 'prof2tsv --levels trace.json'
	fails 2 --levels
}

@test "each rank's file is joined on its own" {
	step | trace
	mv trace.json rank0.json
	{ op aten::relu 0 100 '[4]' && launch 30 2 relu 6; } | trace
	try 'prof2tsv -q rank0.json trace.json'
	same "$(cells id)" 'rank0.json:1 rank0.json:2 rank0.json:3 rank0.json:4 trace.json:1'
	same "$(cells time_us)" '0.5 8.251 5 4 6'
}

@test "a trace that is cut short or broken is an error, and gives no rows" {
	step | trace
	for length in 60 500 $(($(wc -c <trace.json) - 2)); do
		try "head -c $length trace.json | prof2tsv"
		fails 1 stdin: 'cut short'
		lacks "$output" aten
	done
	try 'gzip <trace.json | head -c 300 | prof2tsv'
	fails 1 'cut short'
	try "sed '4s/\"pid\": 1,/\"pid\" 1/' trace.json | prof2tsv"
	fails 1 stdin:4: 'no valid JSON'
}

@test "a large trace gives the same rows on any number of threads" {
	awk -v scale=300 -f "$ROOT/tests/bench/inputs/torch-trace.awk" >trace.json
	prof2tsv -q -j 1 trace.json >one
	prof2tsv -q -j 4 trace.json | cmp - one
	try 'timerank -k op one'
	same "$(cells op) $(cells calls)" 'aten::addmm aten::add 300 300'
}

@test "the recorded example has the FLOPs of its model" {
	try "prof2tsv -q '$ROOT/examples/torch_trace.json.gz' | csvderive -q -w 'op == \"aten::addmm\"' -g op -e 'f = sum(flop)'"
	same "$(cells f)" $((2 * (2 * 784 * 256 * (768 + 1024 + 1024) + 4 * 256 * 100)))
}

@test "the models agree with counting loops" { unit prof2tsv/model; }
@test "the join agrees with a search of every operator" { unit prof2tsv/join; }
