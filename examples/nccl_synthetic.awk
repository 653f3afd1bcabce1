# Writes a synthetic log of nccl-tests for each pair of twelve nodes, into an existing folder:
#	awk -v folder=DIR -f nccl_synthetic.awk
# One link is slow, one is a little slow, two runs crash, and one never starts.
function write_log(a, b, share, last,    file, bytes, rate) {
	file = sprintf("%s/n%02d-n%02d.log", folder, a, b)
	if (last == 0) {
		print "srun: error: Unable to create step" >file
		close(file)
		return
	}
	print "# Collective test starting: all_reduce_perf" >file
	print "# nThread 1 nGpus 1 minBytes 1048576 maxBytes 1073741824 step: 32(factor)" >file
	printf "#  Rank  0 on n%02d\n#  Rank  1 on n%02d\n", a, b >file
	print "#  size  count  type  redop  root  time  algbw  busbw  #wrong  time  algbw  busbw  #wrong" >file
	for (bytes = 2 ^ 20; bytes <= 2 ^ last; bytes *= 32) {
		rate = share * (48 + (a * 7 + b * 3) % 10 / 10) * bytes / (bytes + 2 ^ 21)
		printf "%12d %10d  float  sum  -1", bytes, bytes / 4 >file
		printf "  %.1f  %.2f  %.2f  0", bytes / rate / 1000, rate, rate >file
		printf "  %.1f  %.2f  %.2f  0\n", bytes / rate / 1000, rate, rate >file
	}
	if (last < 30)
		printf "n%02d: Test NCCL failure common.cu:401 'network error'\n", b >file
	else
		print "# Out of bounds values : 0 OK\n# Avg bus bandwidth    : 37" >file
	close(file)
}

BEGIN {
	shares[3, 7] = 0.48
	shares[5, 11] = 0.85
	lasts[2, 9] = 25
	lasts[6, 9] = 1
	lasts[9, 12] = 0
	for (a = 1; a <= 12; a++)
		for (b = a + 1; b <= 12; b++)
			write_log(a, b, (a, b) in shares ? shares[a, b] : 1, (a, b) in lasts ? lasts[a, b] : 30)
}
