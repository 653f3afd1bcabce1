/* The categories of kernels, and of names that only look like another category's. */
#include "timeline/category.h"
#include "check.h"

int
main(void)
{
	static const char *const cases[][3] = {
	    {"", "ncclDevKernel_Generic(ncclDevKernelArgsStorage<4096ul>)", "communication"},
	    {"aten::mm", "void rcclGenericKernel<1>()", "communication"},
	    {"", "void (anonymous namespace)::multimem_all_reduce_kernel<float, 16>()",
	     "communication"},
	    {"", "void dpsk::ep::internode::dispatch<8>()", "communication"},
	    {"", "void vllm::cross_device_reduce_1stage<half, 8>()", "communication"},
	    {"", "nvshmemi_proxy_rma_entrypoint", "communication"},
	    {"", "triton_poi_fused_all_reduce_mul_3", "elementwise"},
	    {"", "void softmax_rows<WarpAllReduce<Max>>()", "normalization"},
	    {"record_param_comms", "void vectorized_elementwise_kernel<4>()", "elementwise"},
	    {"", "nvjet_tst_128x64_64x8_2x1_v_bz_TNT", "gemm"},
	    {"", "void cutlass::Kernel2<cutlass_80_tensorop_s1688gemm_relu_64x64>()", "gemm"},
	    {"aten::addmm", "void epilogue::impl::globalKernel<float>()", "gemm"},
	    {"", "SGEMM", "gemm"},
	    {"fbgemm::permute_2D_sparse_data", "fbgemm_gpu::permute_2D_data_kernel", "other"},
	    {"", "gemma_rmsnorm_kernel", "normalization"},
	    {"", "sm80_xmma_wgrad_implicit_gemm_indexed", "convolution"},
	    {"", "convert_fp8_kernel", "other"},
	    {"", "void flash::flash_fwd_kernel<cutlass::gemm::GemmShape<64>>()", "attention"},
	    {"aten::sum", "void at::native::reduce_kernel<512, 1>()", "reduction"},
	    {"aten::copy_", "void at::native::direct_copy_kernel()", "elementwise"},
	    {"", "", "other"},
	};

	for (size_t i = 0; i < LENGTH(cases); i++) {
		enum category got = category_of_kernel(span_of(cases[i][0]), span_of(cases[i][1]));

		CHECK(got == category_parse(span_of(cases[i][2])), "%s is %s", cases[i][1],
		      category_name(got));
	}
	return check_finish();
}
