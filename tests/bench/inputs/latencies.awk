# Synthetic requests: `scale` rows, each with a size and a latency that has a long tail.
BEGIN {
	srand(1)
	print "engine,tokens,latency_ms"
	for (row = 0; row < scale; row++) {
		tokens = 1 + 2000 * rand()
		printf "e%d,%.1f,%.4f\n", row % 3, tokens, (1 + row % 3) * (2 + tokens / 100) * (1 - log(1 - rand()))
	}
}
