#include "report.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "table/keys.h"

/* The columns that follow the verdict, each only where it says something. */
struct extras {
	bool processes, unit;
};

/* A key whose values are all 0 or absent has no unit yet. */
static const struct key_unit *
shared_unit(const struct runs *runs)
{
	const struct key_unit *first = NULL;

	for (const struct key_unit *unit = runs->units; unit < runs->units + runs->keys.count;
	     unit++) {
		first = first || !unit->is_settled ? first : unit;
		if (unit->is_settled &&
		    (strcmp(unit->name, first->name) != 0 || unit->better != first->better))
			return NULL;
	}
	return first;
}

static struct extras
find_extras(const struct comparison *comparison)
{
	const struct runs *runs = comparison->runs;
	bool needs_unit = !shared_unit(runs) || names_index(&runs->key_columns, "parameters") >= 0;
	struct extras extras = {0};

	for (size_t i = 0; i < comparison->count; i++) {
		extras.processes |= comparison->changes[i].shares_processes ||
		                    comparison->changes[i].processes == 1;
		extras.unit |= needs_unit && *runs->units[comparison->changes[i].key].name;
	}
	return extras;
}

static void
write_change(struct writer *writer, const struct runs *runs, const struct change *change,
             struct extras extras)
{
	const double figures[] = {change->base, change->new, change->speedup, change->low,
	                          change->high, change->p,   change->p_holm};

	key_write(writer, runs->keys.keys[change->key], runs->key_columns.count);
	writer_string(writer, runs->series.items[change->series]);
	writer_integer(writer, (int64_t)change->base_runs);
	writer_integer(writer, (int64_t)change->new_runs);
	for (size_t i = 0; i < LENGTH(figures); i++)
		writer_real(writer, figures[i]);
	writer_string(writer, verdict_name(change->verdict));
	if (extras.processes)
		writer_exact(writer, change->processes ? (double)change->processes : NAN);
	if (extras.unit)
		writer_string(writer, runs->units[change->key].name);
	writer_end_row(writer);
}

static struct names
summary_header(void)
{
	struct names header = {0};

	names_add_list(&header,
	               "series,keys,faster,slower,same,unsure,missing,added,geomean,failed,"
	               "skipped,few_processes");
	return header;
}

static void
write_totals(struct writer *writer, const struct comparison *comparison)
{
	const struct names *series = &comparison->runs->series;

	for (size_t i = 0; i < series->count; i++) {
		const struct totals *totals = &comparison->totals[i];

		if (i == comparison->baseline)
			continue;
		writer_string(writer, series->items[i]);
		writer_integer(writer, (int64_t)totals->keys);
		for (int verdict = 0; verdict < VERDICTS; verdict++) {
			writer_integer(writer, (int64_t)totals->verdicts[verdict]);
			if (verdict == ADDED)
				writer_real(writer, totals->geomean);
		}
		writer_integer(writer, (int64_t)totals->with_few_processes);
		writer_end_row(writer);
	}
}

/* What was compared, and how far to trust the verdicts. */
static void
explain(struct filter *filter, const struct comparison *comparison)
{
	const struct runs *runs = comparison->runs;
	const struct key_unit *unit =
	    names_index(&runs->key_columns, "metric") < 0 ? shared_unit(runs) : NULL;
	size_t tested = 0, too_few = 0;
	bool has_few_processes = false;
	struct buffer text = {0};

	for (size_t i = 0; i < comparison->count; i++) {
		tested += !isnan(comparison->changes[i].low);
		too_few += isnan(comparison->changes[i].low) && !isnan(comparison->changes[i].p);
		has_few_processes |= change_has_few_processes(&comparison->changes[i]);
	}
	buffer_format(&text, "The baseline is %s.", runs->series.items[comparison->baseline]);
	if (unit)
		buffer_format(&text, " The values are %s%s%s; %s is better.", runs->value_name,
		              *unit->name ? ", in " : "", unit->name,
		              unit->better == BETTER_HIGHER ? "higher" : "lower");
	if (tested > 1 && !has_few_processes)
		buffer_format(&text,
		              " Chance alone calls up to 1 comparison in %g faster or slower, "
		              "which is %s of these %zu.",
		              1 / SIGNIFICANCE, number_text(SIGNIFICANCE * (double)tested, 3).text,
		              tested);
	if (too_few)
		buffer_format(&text, " %zu %s too few runs to tell; four a side is the least.",
		              too_few, too_few == 1 ? "has" : "have");
	if (has_few_processes)
		buffer_add_string(&text, " " FEW_PROCESSES_CAVEAT);
	filter_add_sentence(filter, "%s", buffer_string(&text));
	buffer_free(&text);
}

void
report_changes(struct filter *filter, const struct comparison *comparison)
{
	struct extras extras = find_extras(comparison);
	char *own =
	    string_format("series,n_base,n_new,base,new,speedup,low,high,p,p_holm,verdict%s%s",
	                  extras.processes ? ",processes" : "", extras.unit ? ",base_unit" : "");
	struct names header = columns_after_keys(&comparison->runs->key_columns, "key_", own, "");
	struct writer *writer = filter_writer(filter, &header);

	for (size_t i = 0; i < comparison->count; i++)
		write_change(writer, comparison->runs, &comparison->changes[i], extras);
	names_free(&header);
	free(own);
	if (!filter_is_for_people(filter))
		return;
	header = summary_header();
	write_totals(filter_next_table(filter, &header), comparison);
	names_free(&header);
	explain(filter, comparison);
}

void
report_summary(struct filter *filter, const struct comparison *comparison)
{
	struct names header = summary_header();

	write_totals(filter_writer(filter, &header), comparison);
	names_free(&header);
	if (filter_is_for_people(filter))
		explain(filter, comparison);
}

/* The gate */

static struct number_text
percent_slower(double speedup)
{
	return number_text(100 * (1 / speedup - 1), 3);
}

static void
complain_of_failure(const struct comparison *comparison, const struct change *change,
                    const char *key)
{
	const struct runs *runs = comparison->runs;
	size_t series = change->has_failed_in_new ? change->series : comparison->baseline;
	const struct repeats *repeats = &runs->repeats[runs_find(runs, change->key, series)];
	size_t bad = repeats->failures + repeats->empties + repeats->zeros;

	if (!bad)
		complain_at(
		    (struct place){0},
		    "%s is missing from %zu of its %zu processes in %s, which may have crashed",
		    key, repeats->lost, repeats->lost + repeats->holders,
		    runs->series.items[series]);
	else
		complain_at(
		    (struct place){0},
		    "%s failed in %s: %zu of %zu runs crashed or measured nothing (first at %s)",
		    key, runs->series.items[series], bad, bad + repeats->count, repeats->fault);
}

static void
complain_of(const struct comparison *comparison, const struct change *change)
{
	const char *series = comparison->runs->series.items[change->series];
	char *key = runs_key_text(comparison->runs, change->key);
	struct place nowhere = {0};

	if (change->verdict == FAILED)
		complain_of_failure(comparison, change, key);
	else if (change->verdict == MISSING)
		complain_at(nowhere, "%s has no runs in %s", key, series);
	else if (isnan(change->speedup))
		complain_at(nowhere, "%s went from %s to %s in %s", key,
		            number_text(change->base, 3).text, number_text(change->new, 3).text,
		            series);
	else if (isnan(change->high))
		complain_at(nowhere,
		            "%s is %s%% slower in %s; there are too few runs for an interval, but "
		            "every new run is at least %s%% slower than every old one",
		            key, percent_slower(change->speedup).text, series,
		            percent_slower(change->best).text);
	else
		complain_at(nowhere, "%s is %s%% slower in %s (95%% interval %s%% to %s%%)", key,
		            percent_slower(change->speedup).text, series,
		            percent_slower(change->high).text, percent_slower(change->low).text);
	free(key);
}

/* A series with nothing but added or skipped keys has not been seen to be good. */
static const char *
find_uncompared(const struct comparison *comparison)
{
	const struct names *series = &comparison->runs->series;

	for (size_t i = 0; i < series->count; i++)
		if (i != comparison->baseline && !comparison->totals[i].compared)
			return series->items[i];
	return NULL;
}

void
report_gate(struct filter *filter, const struct comparison *comparison, double percent)
{
	size_t slower = 0, missing = 0, failed = 0;
	const char *uncompared = find_uncompared(comparison);
	bool has_few_processes = false;

	for (size_t i = 0; i < comparison->count; i++) {
		const struct change *change = &comparison->changes[i];

		if (change->verdict == FAILED)
			failed++;
		else if (change->verdict == MISSING)
			missing++;
		else if (change_is_regression(change, percent))
			slower++;
		else
			continue;
		complain_of(comparison, change);
		has_few_processes |= change_has_few_processes(change);
	}
	if (has_few_processes)
		complain_at((struct place){0}, FEW_PROCESSES_CAVEAT);
	if (slower || missing || failed)
		filter_fail_gate(
		    filter, "%zu of %zu failed --fail-slower %s: %zu slower, %zu missing%s%s%s",
		    slower + missing + failed, comparison->count, number_text(percent, 0).text,
		    slower, missing, failed ? ", " : "",
		    failed ? number_text((double)failed, 0).text : "",
		    failed ? " failed to run" : "");
	else if (uncompared)
		filter_fail_gate(
		    filter, "--fail-slower %s compared nothing: no key has runs in both %s and %s",
		    number_text(percent, 0).text,
		    comparison->runs->series.items[comparison->baseline], uncompared);
}
