# A synthetic log of go test -bench: ten processes, each with ten runs of `scale` benchmarks.
BEGIN {
	srand(1)
	for (process = 0; process < 10; process++) {
		print "goos: linux\ngoarch: amd64\npkg: example.com/codec"
		for (key = 0; key < scale; key++)
			for (run = 0; run < 10; run++)
				printf "BenchmarkCodec%d/size=%d-8 \t%8d\t%10.1f ns/op\t%8d B/op\n", key / 8,
				    2 ^ (key % 8), 1000, (20 + key % 100) * (1 + rand() / 20), key % 64
		print "PASS"
	}
}
