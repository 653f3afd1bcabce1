# One synthetic history of `scale` points, with a step every 500 and a slow drift.
BEGIN {
	srand(1)
	print "night,seconds"
	for (night = 0; night < scale; night++) {
		if (night % 500 == 0)
			level = 1 + rand()
		printf "%d,%.4f\n", night, level * (1 + night / scale) * (1 + rand() / 25)
	}
}
