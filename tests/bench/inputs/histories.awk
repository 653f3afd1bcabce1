# Synthetic histories: `scale` benchmarks of 365 nights, with noise, spikes, and a step in every third.
BEGIN {
	srand(1)
	print "benchmark,night,seconds"
	for (key = 0; key < scale; key++)
		for (night = 0; night < 365; night++)
			printf "b%d,%d,%.4f\n", key, night,
			    (key % 3 || night < key % 365 ? 1 : 1.1) * (1 + rand() / 25) * (rand() < 0.02 ? 1.5 : 1)
}
