# A synthetic oneDNN log of `scale` calls.  Like a model that is run many times, it repeats a few
# hundred problems: products, convolutions, and the reorders between them.

BEGIN {
	srand(1)
	lead = "onednn_verbose,v1,primitive,exec,cpu,"
	print "onednn_verbose,v1,info,oneDNN v3.7.1"
	for (call = 0; call < scale; call++) {
		size = 16 * (1 + call % 97)
		time = 0.001 + rand() * size / 100
		if (call % 3 == 0)
			printf "%smatmul,brg_matmul:avx512_core,undef,src:f32::blocked:ab::f0 wei:f32:a:blocked:BA16a64b::f0 dst:f32::blocked:ab::f0,attr-scratchpad:user,,%dx768:768x3072,%g\n", lead, size, time
		else if (call % 3 == 1)
			printf "%sconvolution,jit:avx512_core,forward_training,src:f32:a:blocked:aBcd16b::f0 wei:f32:a:blocked:ABcd16b16a::f0 bia:f32:a:blocked:a::f0 dst:f32:a:blocked:aBcd16b::f0,attr-scratchpad:user,alg:convolution_direct,mb8_ic%doc64_ih56oh56kh3sh1dh0ph1_iw56ow56kw3sw1dw0pw1,%g\n", lead, size, time
		else
			printf "%sreorder,jit:uni,undef,src:f32::blocked:abcd::f0 dst:f32::blocked:aBcd16b::f0,attr-scratchpad:user,,8x%dx56x56,%g\n", lead, size, time
	}
}
