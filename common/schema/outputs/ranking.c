#include "schema/outputs/ranking.h"

#include <math.h>
#include <stdio.h>

/* Sums that differ by less than this share differ only by rounding, as after --digits 4. */
#define ROUNDING 0.001

int
ranking_group_count(const struct names *header)
{
	int name = names_index(header, "short_name"), calls = names_index(header, "calls");
	bool is_whole = name >= 0 && calls > name && names_index(header, "pct") == calls + 3 &&
	                names_index(header, "cumulative_pct") == calls + 4;

	return is_whole ? name : 0;
}

double
ranking_time_with_ceiling(double time, double pct_of_ceiling, double headroom)
{
	if (isnan(pct_of_ceiling))
		return 0;
	double implied = headroom / (1 - pct_of_ceiling / 100);

	return implied > 0 && implied < (1 - ROUNDING) * time ? implied : time;
}

double
ranking_unlisted_time(const struct wall_time *wall)
{
	double rest = wall->span - wall->exposed - wall->idle;

	return rest > ROUNDING * wall->span ? rest : 0;
}

struct ranking_unit
ranking_unit_for(double time)
{
	if (fabs(time) >= 999500)
		return (struct ranking_unit){"s", 1e6};
	return fabs(time) >= 999.5 ? (struct ranking_unit){"ms", 1e3}
	                           : (struct ranking_unit){"µs", 1};
}

struct ranking_text
ranking_value_text(double value, const char *unit)
{
	static const char *const prefixes[] = {"", " k", " M", " G", " T", " P"};
	struct ranking_text result;
	size_t power = 0;

	if (!unit) {
		unit = ranking_unit_for(value).name;
		value /= ranking_unit_for(value).size;
	} else if (fabs(value) >= 1e5) {
		for (; fabs(value) >= 999.5 && power + 1 < LENGTH(prefixes); power++)
			value /= 1000;
	}
	bool is_long = fabs(value) >= 1000 && fabs(value) < 1e9;

	snprintf(result.text, sizeof result.text, "%s%s%s%s",
	         number_text(is_long ? round(value) : value, is_long ? 0 : 3).text, prefixes[power],
	         *unit ? " " : "", strlen(unit) <= 40 ? unit : "");
	return result;
}

struct ranking_text
ranking_share_text(double part, double whole)
{
	struct ranking_text result = {"<0.1%"};
	double pct = whole > 0 ? 100 * (part / whole) : 0;

	if (!(pct > 0 && pct < 0.05))
		snprintf(result.text, sizeof result.text, pct < 1e6 ? "%.1f%%" : "%.3g%%", pct);
	return result;
}

static double
greatest(const double *values, size_t count)
{
	double most = 0;

	for (size_t i = 0; i < count; i++)
		most = fmax(most, values[i]);
	return most;
}

/* A device with no communication takes no part. */
size_t
ranking_find_straggler(const double *times, size_t count)
{
	double least = 0.99 * greatest(times, count);
	size_t straggler = SIZE_MAX;

	for (size_t i = 0; i < count; i++) {
		if (times[i] > 0 && times[i] < least) {
			least = times[i];
			straggler = i;
		}
	}
	return straggler;
}

void
ranking_describe_straggler(struct buffer *text, const char *name, const double *times, size_t count)
{
	buffer_format(text,
	              "The others probably wait for %s, which spends least time in communication: "
	              "%s, against up to %s.",
	              name,
	              ranking_value_text(times[ranking_find_straggler(times, count)], NULL).text,
	              ranking_value_text(greatest(times, count), NULL).text);
}

void
ranking_add_cell(struct buffer *name, const char *column, struct span cell)
{
	buffer_format(name, "%s%s %.*s", name->length ? ", " : "", column,
	              SPAN_ARGS(cell.length ? cell : span_of("(none)")));
}

void
ranking_describe_span(struct buffer *text, const struct wall_time *wall)
{
	const struct {
		const char *name;
		double time;
	} parts[] = {
	    {"compute", wall->exposed - wall->communication - wall->copy},
	    {"communication", wall->communication},
	    {"copy", wall->copy},
	    {"idle", wall->idle},
	    {"in rows left out", ranking_unlisted_time(wall)},
	};
	const char *mark = ":";

	if (wall->spans > 1)
		buffer_format(text, "%s spans of %s on average", number_text(wall->spans, 0).text,
		              ranking_value_text(wall->span / wall->spans, NULL).text);
	else
		buffer_format(text, "The span is %s", ranking_value_text(wall->span, NULL).text);
	for (size_t i = 0; i < LENGTH(parts); i++) {
		if (!(parts[i].time > 1e-9 * wall->span))
			continue;
		buffer_format(text, "%s %s %s", mark,
		              ranking_share_text(parts[i].time, wall->span).text, parts[i].name);
		mark = ",";
	}
	buffer_add_byte(text, '.');
	if (wall->host_wait >= 0.01 * wall->span && wall->host_wait > 0)
		buffer_format(text, " Waiting for the host to launch work takes %s of the span.",
		              ranking_share_text(wall->host_wait, wall->span).text);
}

void
ranking_describe_headroom(struct buffer *text, const struct wall_time *wall, double headroom,
                          double with_ceiling)
{
	double unknown = wall->exposed - with_ceiling;

	buffer_format(text, "Reaching the roofs would save at most %s of the span",
	              ranking_share_text(headroom, wall->span).text);
	if (!(wall->spans > 1))
		buffer_format(text, " (%s)", ranking_value_text(headroom, NULL).text);
	if (unknown > ROUNDING * wall->span)
		buffer_format(text, ", not counting the %s that has no ceiling",
		              ranking_share_text(unknown, wall->span).text);
	buffer_add_byte(text, '.');
}

void
ranking_describe_change(struct buffer *text, double old, double new, const char *unit)
{
	buffer_format(text, "from %s to %s", ranking_value_text(old, unit).text,
	              ranking_value_text(new, unit).text);
	if (old > 0)
		buffer_format(text, " (%s%s)",
		              new > old   ? "+"
		              : new < old ? "-"
		                          : "",
		              ranking_share_text(fabs(new - old), old).text);
}

void
ranking_describe_spans(struct buffer *text, const struct wall_time *old,
                       const struct wall_time *new)
{
	buffer_format(text, "The %sspan went ", old->spans > 1 || new->spans > 1 ? "mean " : "");
	ranking_describe_change(text, old->span / fmax(old->spans, 1),
	                        new->span / fmax(new->spans, 1), NULL);
	if (old->spans != new->spans)
		buffer_format(text, ", and the number of spans from %s to %s",
		              number_text(old->spans, 0).text, number_text(new->spans, 0).text);
	buffer_add_byte(text, '.');
}
