/* Ticks: known cases, and over random ranges at least two, in order, each labelled with its value.
 */
#include "layout/axes/ticks.h"

#include <float.h>

#include "base/random.h"
#include "base/utf8.h"
#include "check.h"
#include "render/metrics.h"

static struct ticks
ticks_for(struct axis axis, double low, double high, double length, struct scale *scale)
{
	struct canvas canvas = {.text_width = metrics_text_width};
	struct page page = {&canvas, {GRAPHIC_ABILITIES}};
	struct extent extent = {0};
	struct ticks ticks;

	extent_add(&extent, low);
	extent_add(&extent, high);
	*scale = scale_make(&axis, &extent, 0, length);
	ticks_choose(&ticks, &page, scale, true);
	return ticks;
}

static void
check_axis(struct axis axis, double low, double high, const char *want)
{
	struct scale scale;
	struct ticks ticks = ticks_for(axis, low, high, 580, &scale);
	struct buffer got = {0};

	for (size_t i = 0; i < ticks.count; i++)
		buffer_format(&got, i ? " %s" : "%s", ticks.items[i].label);
	CHECK(strcmp(buffer_string(&got), want) == 0, "%g to %g: %s, not %s", low, high, got.text,
	      want);
	buffer_free(&got);
}

static void
check_labels(enum axis_kind kind, double low, double high, const char *want)
{
	check_axis((struct axis){kind}, low, high, want);
}

static void
check_styles(void)
{
	const double day = 86400, y2024 = 19723 * day; /* 54 years, 13 of them leap years */
	const struct axis time = {.ticks = TICKS_TIME, .tight = true};
	const struct axis bytes = {AXIS_LOG, .ticks = TICKS_BYTES};

	check_axis(bytes, 3000, 3e7, "4 KiB 16 KiB 64 KiB 256 KiB 1 MiB 4 MiB 16 MiB");
	check_axis(bytes, 1100, 1500, "1100 B 1200 B 1300 B 1400 B 1500 B");
	check_axis((struct axis){.ticks = TICKS_BYTES}, 0, 0x1p21, "0 512 KiB 1 MiB 1.5 MiB 2 MiB");
	check_axis((struct axis){.tick_values = (double[]){1, 2, 48, 95, 96}, .tick_count = 5}, 1,
	           96, "1 48 96");
	check_axis(time, y2024 + 57 * day, y2024 + 60 * day,
	           "2024-02-27 12:00 2024-02-28 12:00 2024-02-29 12:00 2024-03-01");
	check_axis(time, y2024, y2024 + 22 * day, "2024-01-01 2024-01-08 2024-01-15 2024-01-22");
	check_axis(time, y2024 - day, y2024 + 370 * day,
	           "2024-01 2024-03 2024-05 2024-07 2024-09 2024-11 2025-01");
	check_axis(time, -4000 * day, 4000 * day, "1960 1965 1970 1975 1980");
	check_axis(time, y2024 + 3600, y2024 + 4 * 3600, "2024-01-01 01:00 02:00 03:00 04:00");
}

/* Reads a label as a person would. */
static double
value_of(const char *label)
{
	char plain[64], *end = plain;
	bool raised = false, times = false;

	for (struct span rest = span_of(label); rest.length;) {
		uint32_t code = utf8_next(&rest);
		char power = metrics_unraised(code);

		if (power && !raised && !times && label[0] == '2')
			end = stpcpy(end - 1, "0x1p");
		else if (power && !raised)
			end = stpcpy(end - 2, times ? "e" : "1e");
		raised = power;
		times |= code == 0xd7;
		if (code != ',' && code != 0xd7)
			*end++ = power ? power : code == 0x2212 ? '-' : (char)code;
	}
	*end = '\0';
	return strtod(plain, NULL);
}

static void
check_range(enum axis_kind kind, double low, double high, double length)
{
	struct scale scale;
	struct ticks ticks = ticks_for((struct axis){kind}, low, high, length, &scale);

	CHECK(ticks.count >= 2, "%zu ticks from %.17g to %.17g in %g (kind %d)", ticks.count, low,
	      high, length, kind);
	CHECK(scale_place(&scale, low) > -0.01 && scale_place(&scale, high) < length + 0.01,
	      "%g to %g is not held", low, high);
	for (const struct tick *tick = ticks.items; tick < ticks.items + ticks.count; tick++) {
		double place = scale_place(&scale, tick->value);

		CHECK(value_of(tick->label) == tick->value, "%s stands for %.17g", tick->label,
		      tick->value);
		CHECK(place > -0.02 && place < length + 0.02, "%s is off the axis", tick->label);
		CHECK(tick == ticks.items || tick->value > tick[-1].value,
		      "%s is out of order from %g to %g", tick->label, low, high);
	}
}

int
main(void)
{
	static const double edges[] = {-DBL_MAX, -1, -5e-324,         0, 5e-324, DBL_MIN,
	                               1e-300,   1,  1 + DBL_EPSILON, 2, 0x1p53, DBL_MAX};
	struct random random = {7};

	check_labels(AXIS_LINEAR, 0, 100, "0 20 40 60 80 100");
	check_labels(AXIS_LINEAR, 1, 3, "1 2 3");
	check_labels(AXIS_LINEAR, 7, 7, "6 7 8");
	check_labels(AXIS_LINEAR, -0.2, 0.3, "−0.2 −0.1 0 0.1 0.2 0.3");
	check_labels(AXIS_LINEAR, 0, 600000, "0 100,000 200,000 300,000 400,000 500,000 600,000");
	check_labels(AXIS_LINEAR, 0, 2e7, "0 5×10⁶ 1×10⁷ 1.5×10⁷ 2×10⁷");
	check_labels(AXIS_LOG, 0.1, 1000, "0.1 1 10 100 1000");
	check_labels(AXIS_LOG, 15, 250, "20 50 100 200");
	check_labels(AXIS_LOG, 1e9, 1e12, "10⁹ 10¹⁰ 10¹¹ 10¹²");
	check_labels(AXIS_LOG, 2, 64, "2 4 8 16 32 64");
	check_styles();

	for (size_t i = 0; i < LENGTH(edges); i++)
		for (size_t k = i; k < LENGTH(edges); k++)
			for (enum axis_kind kind = 0;
			     kind <= (edges[i] > 0 ? AXIS_LOG : AXIS_LINEAR); kind++)
				check_range(kind, edges[i], edges[k], 300);
	for (int i = 0; i < 6000; i++) {
		double low = pow(10, (i % 5 ? 12 : 280) * (2 * random_unit(&random) - 1));
		double high = low * (1 + pow(10, 30 * random_unit(&random) - 18));
		double length = 40 + 900 * random_unit(&random);

		if (i % 7 == 0) {
			low = ceil(low);
			high = ceil(high);
		}
		check_range(i % 2 ? AXIS_LOG : AXIS_LINEAR, i % 4 ? low : -low, high, length);
	}
	return check_finish();
}
