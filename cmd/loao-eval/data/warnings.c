/* Looks for a wrong clock, features that give the time away, and useless features. */
#include "data/warnings.h"

#include <stdlib.h>

#include "base/memory.h"
#include "models/vector.h"
#include "number/median.h"

enum { FEWEST_TO_JUDGE = 5 };

static void
add_warning(struct names *warnings, char *sentence)
{
	names_add(warnings, span_of(sentence));
	free(sentence);
}

/* Noise and boost clocks put a few runs above 1, so it takes more than a tenth of them. */
static void
check_clock(const struct dataset *dataset, struct names *warnings)
{
	const struct runs *runs = &dataset->runs;
	size_t above = 0;
	double fastest = 0;

	for (size_t row = 0; row < runs->count; row++) {
		double clock = runs->items[row].cycles / runs->items[row].seconds;

		above += clock > dataset->clock;
		fastest = fmax(fastest, clock);
	}
	if (above * 10 > runs->count)
		add_warning(
		    warnings,
		    string_format("%zu of %zu runs count more cycles than %s GHz allows, "
		                  "up to %s GHz; is --clock right, and are the cycles those "
		                  "of one core?",
		                  above, runs->count, number_text(dataset->clock / 1e9, 4).text,
		                  number_text(fastest / 1e9, 3).text));
	else if (fastest < dataset->clock / 100)
		add_warning(
		    warnings,
		    string_format("no run counts even 1%% of the cycles that %s GHz allows; "
		                  "is %s in seconds?",
		                  number_text(dataset->clock / 1e9, 4).text, dataset->time_name));
}

/* How far from their median nine in ten of the values stay.  It overwrites them. */
static double
spread_of(double *values, size_t count)
{
	double median = median_of(values, count);

	for (size_t i = 0; i < count; i++)
		values[i] = fabs(values[i] - median);
	sort_doubles(values, count);
	return values[(count - 1) * 9 / 10];
}

/* A copy in any unit keeps within 15% of one multiple of the time, while the time varies. */
static bool
is_near_multiple(const struct runs *runs, const double *values)
{
	double *ratios = allocate(runs->count, sizeof *ratios);
	double *times = allocate(runs->count, sizeof *times);
	size_t count = 0, present = 0;

	for (size_t row = 0; row < runs->count; row++) {
		present += !isnan(values[row]);
		if (values[row] > 0) {
			times[count] = log(runs->items[row].seconds);
			ratios[count] = log(values[row]) - times[count];
			count++;
		}
	}
	bool copies = count >= FEWEST_TO_JUDGE && count * 2 > present &&
	              spread_of(ratios, count) < fmin(log(1.15), spread_of(times, count) / 4);

	free(ratios);
	free(times);
	return copies;
}

/* The least-squares line from a feature to the time. */
struct line {
	double mean_value, mean_time, slope;
};

static struct line
fit_line(const double *values, const double *times, size_t count)
{
	struct line line = {vector_sum(values, count) / (double)count,
	                    vector_sum(times, count) / (double)count};
	double squares = 0, products = 0;

	for (size_t i = 0; i < count; i++) {
		squares += (values[i] - line.mean_value) * (values[i] - line.mean_value);
		products += (values[i] - line.mean_value) * (times[i] - line.mean_time);
	}
	line.slope = products / squares;
	return line;
}

static double
line_at(struct line line, double value)
{
	return line.mean_time + line.slope * (value - line.mean_value);
}

/* A few runs must be on the line exactly.  Any two times are, so theirs must pass through 0. */
static bool
lie_on_line(const double *values, double *times, size_t count)
{
	struct line line = fit_line(values, times, count);
	double worst = 0;
	size_t distinct = 1;

	for (size_t i = 0; i < count; i++)
		worst = fmax(worst, fabs(line_at(line, values[i]) - times[i]));
	sort_doubles(times, count);
	for (size_t i = 1; i < count; i++)
		distinct += times[i] > times[i - 1];
	if (distinct < 3)
		worst = fmax(worst, fabs(line_at(line, 0)));
	double range = times[count - 1] - times[0];

	return line.slope > 0 &&
	       worst < (distinct < FEWEST_TO_JUDGE ? range * 1e-9 : spread_of(times, count) / 20);
}

/* A copy that has a constant added, such as the time to start a job. */
static bool
is_shifted_multiple(const struct runs *runs, const double *values)
{
	double *present = allocate(runs->count, sizeof *present);
	double *times = allocate(runs->count, sizeof *times);
	size_t count = 0;

	for (size_t row = 0; row < runs->count; row++) {
		present[count] = values[row];
		times[count] = runs->items[row].seconds;
		count += !isnan(values[row]);
	}
	bool copies = count * 2 > runs->count && lie_on_line(present, times, count);

	free(present);
	free(times);
	return copies;
}

static bool
copies_time(const struct runs *runs, const double *values)
{
	return is_near_multiple(runs, values) || is_shifted_multiple(runs, values);
}

/* One whole number for each application, and no two alike, in more runs than make that chance. */
static bool
identifies_app(const struct runs *runs, const double *values)
{
	size_t apps = runs->apps.count;
	double *numbers = allocate(apps, sizeof *numbers);
	bool names = apps >= 3 && runs->count >= 2 * apps;

	for (size_t app = 0; app < apps; app++)
		numbers[app] = values[runs->ranges[app].first];
	for (size_t row = 0; row < runs->count; row++)
		names &= values[row] == floor(numbers[runs->items[row].app]);
	names = names && sort_distinct(numbers, apps) == apps;
	free(numbers);
	return names;
}

/* Adds a warning that the features which fail the test are each `what`. */
static void
check_each(const struct dataset *dataset, bool (*fails)(const struct runs *, const double *),
           const char *what, struct names *warnings)
{
	const struct samples *samples = &dataset->samples;
	struct names found = {0};

	for (size_t feature = 0; feature < samples->features; feature++)
		if (samples_vary(samples, feature) &&
		    fails(&dataset->runs, samples->values + feature * samples->rows))
			names_add(&found, span_of(dataset->features.items[feature]));
	char *list = names_join(&found);

	if (found.count)
		add_warning(warnings,
		            string_format("%s %s %s; leave %s out %s", list,
		                          found.count == 1 ? "is" : "are each", what,
		                          found.count == 1 ? "it" : "them",
		                          dataset->features_named ? "of -x" : "with --exclude"));
	free(list);
	names_free(&found);
}

static void
check_features(const struct dataset *dataset, struct names *warnings)
{
	char *copy =
	    string_format("nearly a copy of %s, which gives the answer away", dataset->time_name);
	bool any_varies = false;

	check_each(dataset, copies_time, copy, warnings);
	free(copy);
	if (!dataset->features_named)
		check_each(dataset, identifies_app,
		           "one number for each application, so it may be only a name", warnings);
	for (size_t feature = 0; feature < dataset->samples.features; feature++)
		any_varies |= samples_vary(&dataset->samples, feature);
	if (!any_varies)
		names_add(warnings, span_of("no feature varies, so no model can learn anything"));
}

void
warnings_find(const struct dataset *dataset, struct names *warnings)
{
	if (dataset->cycles_name)
		check_clock(dataset, warnings);
	check_features(dataset, warnings);
}
