#!/usr/bin/env bats
# The logs of libraries.  The costs that are expected here are worked out by hand.

load ../../lib/helpers

# gives FLOPS BYTES: of each row.
gives() { same "$(cells flop)" "$1" && same "$(cells bytes)" "$2"; }

@test "oneDNN: versions 2 and 3, products, convolutions and the rest" {
	local old=dnnl_verbose new=onednn_verbose,v1,1700000000.5,primitive
	local f32='src:f32::blocked:ab::f0 wei:f32::blocked:ab::f0 dst:f32::blocked:ab::f0'
	cat >run.log <<-END
		starting
		$old,info,prim_template:operation,engine,primitive,exec_time
		$old,create:cache_miss,cpu,matmul,jit,undef,src_f32::blocked:ab:f0,,,4x5:5x6:4x6,9
		$old,exec,cpu,matmul,jit,undef,src_u8::blocked:ab:f0 wei_s8::blocked:ab:f0 bia_f32::blocked:ab:f0 dst_s32::blocked:ab:f0,,,4x5:5x6:4x6,1.005
		$new,exec,cpu,matmul,jit,undef,$f32,attr-fpmath:tf32,,2x1x4x5:1x3x5x6,2
		$new,exec,cpu,inner_product,jit,backward_data,diff_$f32,,,mb2ic3ih2iw2oc5,3
		$new,exec,cpu,convolution,jit,backward_weights,$f32 bia:undef::undef:::,,alg:direct,g2mb2_ic4oc6_ih9oh5kh3sh2dh1ph2_iw9ow5kw3sw2dw1pw2,4
		$new,exec,cpu,deconvolution,jit,forward_training,$f32,,,mb1_ic4oc3_iw5ow10kw2sw2dw0pw0,5
		$new,exec,cpu,reorder,jit,undef,$f32,,,96x384,6
		onednn_verbose,v1,graph,exec,cpu,1,sdp,a;b,,in0,fpm:strict,kernel,backend,7
		$new,exec,cpu,matmul,jit,unstep 3
	END
	try 'prof2tsv -q run.log'
	fails 1 'run.log:11: this line is cut short' --lenient
	try 'prof2tsv --lenient run.log'
	warns '1 broken line' '1 line of a graph'
	same "$(cells op)" 'matmul matmul inner_product convolution deconvolution reorder'
	same "$(cells kernel)" "$(cells op)"
	same "$(cells time_us)" '1005 2000 3000 4000 5000 6000'
	gives '240 1440 240 10800 240 _' "$((50 + 24 + 96)) $((4 * (40 + 90 + 144))) $((4 * (24 + 60 + 10))) 4224 $((4 * (20 + 24 + 30))) _"
	same "$(cells precision) $(cells batch)" 'int8 tf32 fp32 fp32 fp32 _ 1 6 1 2 1 _'
	holds "$output" '2x5x12 dgrad fp32' '2x4x9x9 to 6, 3x3 s2 p2 d2 g2 wgrad fp32' $'\t96x384\t'
	try 'head -3 run.log | prof2tsv'
	fails 1 ONEDNN_VERBOSE=1
}

@test "MKL: each unit of time, batches, and routines with no model" {
	local p=0x7ffe
	printf 'MKL_VERBOSE %s CNR:OFF Dyn:1\n' 'Intel(R) MKL 2020.0 for Intel(R) 64, 2.45GHz' \
		"DGEMM(N,T,4,6,5,$p,$p,4,$p,6,$p,$p,4) 1.005ms" "ZGEMM_64(N,N,4,6,5,$p) 2s" \
		"SGEMM_BATCH_STRIDED(N,N,4,6,5,$p,$p,4,20,$p,5,0,$p,$p,4,24,10) 300ns" \
		"SGEMM_BATCH(N,N,4,6,5,$p,$p,4,$p,5,$p,$p,4,1,3) 4.5us" "DGEMM_BATCH(N,N,$p,$p,$p,$p,$p) 5us" \
		"GEMM_S8U8S32(N,N,F,4,6,5,$p) 6us" "DGEMV(N,5,4,$p) 7us" "DTRSM(R,L,N,U,3,4,$p) 8us" \
		"DGETRF(6,6,$p) 9us" "DGESVD(A,A,7,8,$p,7) 10us" "FFT(dcfi30x30,strides:{0,1}) 11us" 'DGEMM(N,N,4' >run.log
	try 'prof2tsv --lenient run.log'
	warns run.log:13 '1 broken line'
	same "$(cells time_us)" '1005 2000000 0.3 4.5 5 6 7 8 9 10 11'
	gives '240 960 2400 720 _ 240 40 48 144 _ _' "592 1184 $((4 * (200 + 30 + 240))) 888 _ 146 232 $((8 * (10 + 24))) 576 _ _"
	holds "$output" '4x6x5 NT fp64' '4x6x5 NN complex fp64' $'\t7x8\t' $'\tdcfi30x30\t'
}

@test "rocBLAS and hipBLASLt: commands, profiles and results" {
	cat >rocblas.log <<-'END'
		#!/bin/bash
		# ./rocblas-bench -f gemm -m 9 -n 9 -k 9
		./rocblas-bench -f gemm -r f64_c  --transposeA T -m 4 -n 6 -k 5 --alpha -1 --beta -1.5
		./rocblas-bench -f gemm_strided_batched_ex -m 4 -n 6 -k 5 --a_type f16_r --b_type f16_r --c_type f32_r --stride_b 0 --batch 10
		./rocblas-bench -f axpy -r f32_r -n 100
		- { rocblas_function: "rocblas_dgemm_batched", transA: 'N', transB: 'T', M: 4, N: 6, K: 5, beta: 0, batch_count: 2, call_count: 7 }
		- { rocblas_function: "rocblas_sgemm", M: 4, N
	END
	try 'prof2tsv --lenient rocblas.log'
	warns rocblas.log:7
	same "$(cells calls) $(cells time_us) $(cells precision)" '1 1 1 7 _ _ _ _ fp64 fp16 _ fp64'
	gives '960 2400 _ 3360' "$((16 * 98)) $((2 * 230 + 4 * 240)) _ $((7 * 2 * 592))"

	local header='transA,transB,batch_count,m,n,k,beta,a_type,b_type,c_type,d_type,hipblaslt-Gflops,us'
	cat >hipblaslt.log <<-END
		hipblaslt-bench --api_method c -m 4 -n 6 -k 5 --a_type f8_fnuz_r --b_type bf8_r --d_type bf16_r --bias_vector --bias_type f32_r
		- { function: matmul, M: 4, N: 6, K: 5, : , : , bias_vector: false, a_type: f32_r, b_type: f32_r, d_type: f32_r, compute_type: c_xf32_r, iters: 1000, call_count: 3 }
		Device ID 0 : AMD Instinct MI300X gfx942:sramecc+:xnack-
		[0]:$header
		    T,N,1,4,6,5,0,bf16_r,bf16_r,bf16_r,bf16_r,0.1,2.5
		Winner:
		[0]:$header
		    T,N,1,4,6,5,0,bf16_r,bf16_r,bf16_r,bf16_r,0.1,2.5
	END
	try 'prof2tsv -q hipblaslt.log'
	same "$(cells calls) $(cells time_us) $(cells precision)" '1 3 1 _ _ 2.5 fp8 tf32 bf16'
	gives '240 720 240' "$((50 + 48 + 16)) 888 148"
	same "$(cells hardware)" '_ _ AMD Instinct MI300X'

	try 'cat hipblaslt.log rocblas.log | prof2tsv'
	fails 1 stdin:11 '--format rocblas or --format hipblaslt'
	try 'cat hipblaslt.log rocblas.log | prof2tsv --format hipblaslt'
	succeeds
	same "$(cells op)" 'matmul matmul matmul'
}

@test "MIOpen: short and long options, each pass, and not the search" {
	local command='./bin/MIOpenDriver convfp16 -n 2 -c 4 -H 9 -W 9 -k 6 -y 3 -x 3 -p 1 -q 1 -u 2 -v 2 -g 2'
	cat >run.log <<-END
		MIOpen(HIP): Command [LogCmdFindConvolution] $command -F 1
		MIOpen(HIP): Command [LogCmdConvolution] $command -F 6
		MIOpen(HIP): Command [LogCmdBNorm] ./bin/MIOpenDriver bnorm -n 2
		conv --batchsize 1 --in_channels 1 --out_channels 1 --spatial_dim 3 --in_d 4 --in_h 4 --in_w 4 --fil_d 2
		convergence - not yet
		convbfp16 -n 1 -c 4 -k 3 -H 1 -W 5 -y 1 -x 2 -v 2 -m trans -F 1
	END
	try 'prof2tsv run.log'
	warns '1 command that is no convolution' run.log:3
	same "$(cells op | sed 's/conv //g')" 'backward_data backward_weights forward backward_data backward_weights forward'
	gives '10800 10800 432 432 432 240' '2112 2112 376 376 376 148'
}

@test "cuBLASLt: transposes, wider outputs, batches and the bias" {
	local start='[2031-01-02 03:04:05][cublasLt][7]' d='type=R_32F rows=4 cols=6 ld=4'
	cat >run.log <<-END
		${start}[Api][cublasLtMatmul] Adesc=[type=R_16BF rows=5 cols=4]
		${start}[Trace][cublasLtTSTMatmul] Adesc=[type=R_16BF rows=5 cols=4] Bdesc=[type=R_16BF rows=5 cols=6] Cdesc=[$d] Ddesc=[$d] computeDesc=[computeType=COMPUTE_32F transa=OP_T epilogue=EPILOGUE_BIAS] beta=?
		${start}[Trace][cublasLtMatmul] Adesc=[type=R_32F rows=4 cols=5] Bdesc=[type=R_32F] Cdesc=[$d] Ddesc=[$d batchCount=2] computeDesc=[computeType=COMPUTE_32F_FAST_TF32] beta=1
		${start}[Trace][cublasLtMatmul] Adesc=[type=R_32F rows=4
	END
	try 'prof2tsv --lenient run.log'
	warns run.log:4
	same "$(cells op) $(cells precision) $(cells k)" 'cublasLtTSTMatmul cublasLtMatmul bf16 tf32 5 5'
	gives '240 480' "$((100 + 96 + 16)) $((4 * (20 + 30 + 2 * 24 + 2 * 24)))"
}

@test "oneDNN: version 1.0, the post-op sum, and a last line that may be cut" {
	local f32='src_f32::blocked:ab:f0 wei_f32::blocked:ab:f0 dst_f32::blocked:ab:f0'
	printf '%s\n' "mkldnn_verbose,exec,cpu,inner_product,jit,forward_training,$f32,,mb2ic3oc5,1" \
		"dnnl_verbose,exec,cpu,matmul,jit,undef,$f32,attr-post-ops:eltwise_relu+sum:0.5 ,,2x3:3x5,2" \
		"dnnl_verbose,exec,cpu,matmul,jit,undef,$f32,,,2x3:3x5,3" >run.log
	printf '%s' "dnnl_verbose,exec,cpu,matmul,jit,undef,$f32,,,2x3:3x5,4." >>run.log
	try 'prof2tsv run.log'
	warns 'run.log:4: the last line has no end'
	gives '60 60 60' "$((4 * 31)) $((4 * 41)) $((4 * 31))"
	same "$(cells time_us)" '1000 2000 3000'
}

@test "MKL: the groups of a batch are added up" {
	try 'prof2tsv -q' 'MKL_VERBOSE SGEMM_BATCH({N,N},{N,T},{2,1},{3,1},{4,5},0x1,0x2,{2,1},0x3,{4,1},0x4,0x5,{2,1},2,{3,7}) 2us CNR:OFF\n'
	succeeds
	gives "$((3 * 48 + 7 * 10))" "$((4 * (3 * 26 + 7 * 11)))"
	same "$(cells shape) $(cells m)" '2 groups fp32 _'
}

@test "a profiler's export wins over a log that the profiled program printed" {
	try "{ echo 'MKL_VERBOSE DDOT(2) 1us'; cat '$ROOT/examples/ncu_synthetic.csv'; } | prof2tsv"
	same "$output" "$(prof2tsv "$ROOT/examples/ncu_synthetic.csv")"
	holds "$output" stencil27
}

@test "an early hipblaslt-bench has one type, and logs with too little get advice" {
	try 'prof2tsv -q' '[0]transA,transB,m,n,k,d_type,hipblaslt-Gflops,us\nT,N,4,6,5,f32_r,0.1,2.5\n'
	same "$(cells shape), $(cells bytes)" "4x6x5 TN fp32, $((4 * (20 + 30 + 24)))"
	printf 'transA,M,N,K,rocblas-Gflops,us\nN,4,6,5, 0.1, 2.4\n' >result.txt
	try 'prof2tsv result.txt'
	fails 1 result.txt:1 "csvderive -e 'dtype = \"fp32\"' -r gemm"
	try "${stderr#*with: } result.txt"
	near "$(cells bytes) $(cells tflops)" '296 0.0001'
	try prof2tsv 'rocblas_create_handle,atomics_allowed\nrocblas_sgemm,N,N,4,6,5\n'
	fails 1 ROCBLAS_LAYER=2
	try prof2tsv '[2025-01-01 00:00:00][HIPBLASLT][7][Trace][rocblaslt_matmul] A=0x1\n'
	fails 1 HIPBLASLT_LOG_MASK=32
}

@test "MIOpen: a quoted command is read, and one that is cut short gets no defaults" {
	try 'prof2tsv --lenient' '"MIOpenDriver conv -n 1 -c 1 -k 1 -H 4 -W 4 --forw 1"
MIOpen(HIP): Command [LogCmdConvolution] MIOpenDriver conv -n 2 -c 4 -H 9\n'
	warns '1 broken line' stdin:2
	gives $((2 * 4 * 9)) $((4 * (16 + 9 + 4)))
}

@test "oneDNN 1's products, its GEMM interface, and MKL's calls on a GPU" {
	local f32='src_f32::blocked:ab:f0 wei_f32::blocked:ab:f0 dst_f32::blocked:ab:f0'
	try 'prof2tsv -q' "dnnl_verbose,exec,cpu,matmul,jit,undef,$f32,,,b2m4n6k5,1\nonednn_verbose,exec,cpu,gemm_api,,undef,$f32,,,4x5:5x6,2\n"
	gives '480 240' '592 296'
	try prof2tsv 'mkldnn_verbose,exec,reorder,jit:uni,undef,in:f32_nchw out:f32_nChw8c,num:1,2x16x7x7,0.5\n'
	fails 1 stdin:1 'MKL-DNN 0.x'

	local sycl='MKL_VERBOSE oneapi::mkl::blas::row_major::gemm[float](0x7f,0x7f) mode:standard'
	try prof2tsv "MKL_VERBOSE SGEMM(N,N,4,6,5,0x7f) 0ns GPU0\n$sycl host:nan device:nan GPU0\n$sycl host:9ms device:2ms GPU0\n"
	warns '2 calls on a GPU have no time' MKL_VERBOSE=2
	same "$(cells time_us) $(cells flop)" '_ _ 2000 240 _ _'
}

@test "oneDNN: a line that another interrupts is broken, and times keep their digits" {
	local call=onednn_verbose,exec,cpu,reorder,jit,undef,,,,4x4
	try prof2tsv "$call,1.005\n$call,9.5e-05\n$call,0.12345678901234\n"
	same "$(cells time_us)" '1005 0.095 123.45678901234'
	try prof2tsv "$call,1\nonednn_verbose,ex$call,2\n"
	fails 1 'stdin:2: this line is cut short'
}

@test "a profiler's export after a long log is not passed over" {
	awk 'BEGIN {
		for (i = 0; i < 200000; i++) print "onednn_verbose,info,cpu,runtime:OpenMP,nthr:128"
		print "onednn_verbose,exec,cpu,reorder,jit,undef,,,,4x4,2\nName,Calls,TotalDurationNs\nf,2,3000"
	}' >run.log
	try 'prof2tsv run.log'
	fails 1 run.log:200002 '--format rocprof-times or --format onednn'
	try 'prof2tsv --format rocprof-times run.log'
	same "$(cells time_us)" 3
	try 'prof2tsv --format onednn run.log'
	same "$(cells time_us)" 2000
}
