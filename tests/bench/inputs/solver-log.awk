# A synthetic solver's log, in which half of the lines report a step.

function uniform() {
	seed = seed * 16807 % 2147483647
	return seed / 2147483647
}

BEGIN {
	seed = 42
	for (row = 0; row < scale; row++)
		if (uniform() < 0.5)
			printf "[rank %d] step %d converged: residual %.4e, time = %.3f s\n",
				512 * uniform(), row, uniform() / 1e6, 100 * uniform()
		else
			printf "[rank %d] exchanging halos with %d neighbours, %d bytes\n",
				512 * uniform(), 26 * uniform(), 1e7 * uniform()
}
