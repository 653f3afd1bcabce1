# Synthetic runs of 100,000 jobs in no order.  The jobs' settings go in $INPUT.jobs.

function uniform() {
	seed = seed * 16807 % 2147483647
	return seed / 2147483647
}

BEGIN {
	seed = 42
	jobs = ENVIRON["INPUT"] ".jobs"
	print "job,nodes,account,compiler" >jobs
	for (job = 0; job < 100000; job++)
		printf "%d,%d,project_%d,gcc-%d\n", 4000000 + job, 2 ^ int(8 * uniform()),
			50 * uniform(), 9 + 5 * uniform() >jobs
	print "job,kernel,time_us,bytes"
	for (row = 0; row < scale; row++)
		printf "%d,kernel_%d,%.3f,%d\n", 4000000 + 100000 * uniform(), 500 * uniform(),
			1000 * uniform(), 1e9 * uniform()
}
