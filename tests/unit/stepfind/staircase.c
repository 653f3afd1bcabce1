/* Seeded histories with known steps, drifts and spikes. */
#include <stdlib.h>

#include "base/random.h"
#include "check.h"
#include "staircase.h"

enum { POINTS = 150, TRIALS = 200 };

/* Noise of about 1%, and in one run of 25 a spike. */
static double
disturb(struct random *random, double level)
{
	double noise = 0;

	for (int i = 0; i < 3; i++)
		noise += (double)random_below(random, 2001) / 1e5 - 0.01;
	return level * (1 + noise) *
	       (random_below(random, 25) ? 1 : 1.3 + (double)random_below(random, 100) / 50);
}

/* The level is 1 up to `start`, and `after` from `stop` on, with a straight line between. */
static struct staircase
find_planted(struct random *random, size_t start, size_t stop, double after)
{
	double values[POINTS];

	for (size_t i = 0; i < POINTS; i++) {
		double share = i <= start  ? 0
		               : i >= stop ? 1
		                           : (double)(i - start) / (double)(stop - start);

		values[i] = disturb(random, 1 + (after - 1) * share);
	}
	struct staircase stairs = staircase_find(values, POINTS, 1.03);

	CHECK(stairs.plateaus[0].first == 0 && stairs.plateaus[stairs.count - 1].end == POINTS,
	      "the ends are lost");
	return stairs;
}

int
main(void)
{
	struct random random = {1};
	int steady = 0, steps = 0, drifts = 0;

	for (int trial = 0; trial < TRIALS; trial++) {
		size_t at = 10 + random_below(&random, POINTS - 20);
		double after = trial % 2 ? 1.1 : 0.85;
		struct staircase flat = find_planted(&random, 0, 1, 1),
		                 step = find_planted(&random, at - 1, at, after),
		                 drift = find_planted(&random, 30, 120, after);

		steady += flat.count == 1;
		steps += step.count == 2 && !step.plateaus[1].ends_drift &&
		         step.plateaus[1].first + 2 >= at && step.plateaus[1].first <= at + 2 &&
		         fabs(step.plateaus[1].level / after - 1) < 0.02;
		drifts +=
		    drift.count == 2 && drift.plateaus[1].ends_drift &&
		    fabs(staircase_level(&drift.plateaus[1], 75) / (1 + after) * 2 - 1) < 0.02;
		free(flat.plateaus);
		free(step.plateaus);
		free(drift.plateaus);
	}
	CHECK(steady == TRIALS, "%d steady histories are seen as such", steady);
	CHECK(steps >= TRIALS - 2, "%d steps are found", steps);
	CHECK(drifts >= TRIALS - 6, "%d drifts are found", drifts);
	return check_finish();
}
