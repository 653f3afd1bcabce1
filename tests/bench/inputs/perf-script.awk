# Synthetic perf script output: `scale` samples of 3,000 stacks, 8 to 31 frames deep, in which a few
# stacks are much commoner than the rest.  The leaf's address varies, as it does in a real capture.

function random(below) {
	seed = seed * 16807 % 2147483647
	return seed % below
}

function frame(number, offset) {
	return sprintf("\t%16x solver_routine_%d+0x%x (/opt/app/lib/libpart%d.so)\n",
	    4198400 + 4096 * number + offset, number, offset, number % 7)
}

BEGIN {
	seed = 1
	for (stack = 0; stack < 3000; stack++) {
		depth = 7 + random(24)
		for (level = 0; level < depth; level++)
			callers[stack] = frame(random(1 + 40 * level), 16 * random(4)) callers[stack]
	}
	for (sample = 0; sample < scale; sample++) {
		stack = random(1 + random(3000))
		printf "solver %d %12.6f: %10d cycles:u: \n%s%s\n", 4100 + sample % 4, 900 + sample / 4000,
		    700000 + random(90000), frame(stack % 900, 4 * random(30)), callers[stack]
	}
}
