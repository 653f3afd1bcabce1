# A synthetic table of `scale` events on 8 ranks with 2 streams each, as prof2tsv --launches writes it.
BEGIN {
	OFS = "\t"
	seed = 42
	split("gemm elementwise attention normalization", categories, " ")
	print "kernel", "category", "rank", "stream", "start_us", "end_us"
	for (i = 0; i < scale; i++) {
		seed = seed * 16807 % 2147483647
		rank = i % 8
		start = now[rank] + (i % 40000 < 8 ? 30000 : seed % 7)
		now[rank] = start + 2 + seed % 60
		if (seed % 100)
			print "kernel_" seed % 200, categories[1 + seed % 4], rank, 7, start, now[rank]
		else
			print "ncclDevKernel_AllReduce", "communication", rank, 20, start, start + 900
	}
}
