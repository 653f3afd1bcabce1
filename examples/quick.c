/* A benchmark that takes a hundredth of a second: ten repeats of three loops at two sizes. */
#define _POSIX_C_SOURCE 200809L
#include <stdint.h>
#include <stdio.h>
#include <time.h>

enum { LARGEST = 1 << 16, WORK = 1 << 17, REPEATS = 10 };

static uint32_t data[LARGEST];
static volatile uint32_t sink;

static uint32_t
sum(size_t n)
{
	uint32_t total = 0;

	for (size_t i = 0; i < n; i++)
		total += data[i];
	return total;
}

static uint32_t
hash(size_t n)
{
	uint32_t state = 1;

	for (size_t i = 0; i < n; i++)
		state = (state ^ data[i]) * 16777619;
	return state;
}

static uint32_t
gather(size_t n)
{
	uint32_t total = 0;

	for (size_t i = 0; i < n; i++)
		total += data[data[i] & (n - 1)];
	return total;
}

static double
microseconds(void)
{
	struct timespec time;

	clock_gettime(CLOCK_MONOTONIC, &time);
	return (double)time.tv_sec * 1e6 + (double)time.tv_nsec * 1e-3;
}

static void
measure(const char *name, uint32_t (*loop)(size_t), size_t n)
{
	for (int repeat = 0; repeat < REPEATS; repeat++) {
		double start = microseconds();

		for (size_t done = 0; done < WORK; done += n)
			data[0] = sink = loop(n);
		printf("%s,%zu,%.2f\n", name, n, microseconds() - start);
	}
}

int
main(void)
{
	for (size_t i = 0; i < LARGEST; i++)
		data[i] = (uint32_t)(i * 2654435761U >> 8);
	puts("kernel,n,time_us");
	for (size_t n = 1024; n <= LARGEST; n *= 64) {
		measure("sum", sum, n);
		measure("hash", hash, n);
		measure("gather", gather, n);
	}
	return 0;
}
