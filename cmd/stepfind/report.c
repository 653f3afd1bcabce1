#include "report.h"

#include <stdlib.h>

#include "base/memory.h"
#include "measure/key.h"
#include "table/columns.h"
#include "table/keys.h"

enum { DIGITS_SHOWN = 4 };

static double
speedup_of(const struct history *history, double before, double after)
{
	if (before == after) /* both can be 0 */
		return 1;
	return history->unit.better == BETTER_HIGHER ? after / before : before / after;
}

/* People know a commit by the start of its hash, and a night's file without its folder. */
static struct span
x_at(const struct report *report, const struct history *history, size_t point)
{
	enum { WHOLE_HASH = 40, HASH_SHOWN = 10 };
	struct span x = report->histories->xs.keys[history->runs[point].x];

	if (strspn(x.text, "0123456789abcdef") == WHOLE_HASH && x.length == WHOLE_HASH &&
	    report->is_for_people)
		x.length = HASH_SHOWN;
	else if (report->is_for_people && report->histories->x == NO_COLUMN &&
	         report->filter->files.count == 1 && strchr(x.text, '/'))
		x = span_of(strrchr(x.text, '/') + 1);
	return x;
}

/* A new string. */
static char *
label_of(const struct report *report, size_t key)
{
	struct buffer label = {0};

	key_add_label(&label, report->key_names, report->histories->keys.keys[key]);
	if (label.length == 0)
		buffer_add_string(&label, "the history");
	return buffer_string(&label);
}

static struct writer *
start_table(const struct report *report, const char *columns)
{
	struct names header = columns_after_keys(report->key_names, "key_", columns, "");
	struct writer *writer = filter_writer(report->filter, &header);

	if (report->is_for_people && !writer->digits)
		writer->digits = DIGITS_SHOWN;
	names_free(&header);
	return writer;
}

/* The cells speedup and verdict, of the change that leads to the plateau. */
static void
write_change(struct writer *writer, const struct history *history, const struct plateau *plateau)
{
	double speedup = speedup_of(history, plateau[-1].level, plateau->level);

	writer_real(writer, speedup);
	writer_string(writer, plateau->ends_drift ? "drift" : speedup > 1 ? "faster" : "slower");
}

void
report_steps(const struct report *report)
{
	const struct histories *histories = report->histories;
	struct writer *writer = start_table(
	    report, "last_before,first_after,n_before,n_after,before,after,speedup,verdict,unit");

	for (size_t key = 0; key < histories->keys.count; key++) {
		const struct history *history = &histories->items[key];

		for (size_t i = 1; i < history->stairs.count; i++) {
			const struct plateau *after = &history->stairs.plateaus[i],
			                     *before = after - 1;

			key_write(writer, histories->keys.keys[key], histories->key_count);
			writer_text(writer, x_at(report, history, before->end - 1));
			writer_text(writer, x_at(report, history, after->first));
			writer_integer(writer, (int64_t)(before->end - before->first));
			writer_integer(writer, (int64_t)(after->end - after->first));
			writer_real(writer, before->level);
			writer_real(writer, after->level);
			write_change(writer, history, after);
			writer_string(writer, history->unit.name);
			writer_end_row(writer);
		}
	}
}

static void
write_point(const struct report *report, struct writer *writer, size_t key,
            const struct plateau *plateau, size_t point)
{
	const struct histories *histories = report->histories;
	const struct history *history = &histories->items[key];

	key_write(writer, histories->keys.keys[key], histories->key_count);
	writer_string(writer, histories_x_name(histories));
	writer_string(writer, table_header(histories->input->table)->items[histories->y.column]);
	writer_text(writer, x_at(report, history, point));
	writer_real(writer, history->runs[point].value);
	writer_real(writer, history->count < FEWEST_POINTS ? NAN : staircase_level(plateau, point));
	if (point > 0 && point == plateau->first) {
		write_change(writer, history, plateau);
	} else {
		writer_missing(writer);
		writer_missing(writer);
	}
	writer_string(writer, history->unit.name);
	writer_end_row(writer);
}

void
report_points(const struct report *report)
{
	struct writer *writer =
	    start_table(report, "x_name,y_name,x,y,level,speedup,verdict,y_unit");

	for (size_t key = 0; key < report->histories->keys.count; key++) {
		const struct history *history = &report->histories->items[key];
		const struct plateau *plateau = history->stairs.plateaus;

		for (size_t point = 0; point < history->count; point++) {
			plateau += point == plateau->end;
			write_point(report, writer, key, plateau, point);
		}
	}
}

/* The histories that have something in common, with the first as an example. */
struct finding {
	size_t count, first;
};

static void
note(struct finding *finding, size_t key)
{
	if (finding->count++ == 0)
		finding->first = key;
}

static void
warn_of(const struct report *report, struct finding finding, const char *what)
{
	if (finding.count == 0)
		return;
	char *label = label_of(report, finding.first);

	if (finding.count == 1)
		warning("%s: %s", excerpt(span_of(label)).text, what);
	else
		warning("%s and %zu more of %zu: %s", excerpt(span_of(label)).text,
		        finding.count - 1, report->histories->keys.count, what);
	free(label);
}

static double
rank_of(const struct histories *histories, uint32_t x)
{
	return histories->moments[x].rank;
}

/* The rank of the x at which the latest history ends. */
static double
find_end(const struct histories *histories)
{
	double end = 0;

	for (size_t key = 0; key < histories->keys.count; key++)
		if (histories->items[key].runs)
			end = fmax(end, rank_of(histories, histories->items[key].last_x));
	return end;
}

/*
 * A benchmark that was removed must not fail the gate for ever.  It is gone once dates show that it
 * has missed ten of its usual runs.  One with no value, such as a crashed file, is gone after one.
 */
static bool
is_gone(const struct histories *histories, const struct history *history, double end)
{
	if (!history->runs)
		return true;
	double last = rank_of(histories, history->last_x);

	if (!history->count)
		return last < end;
	double span = last - rank_of(histories, history->runs->x) + 1;

	return histories->is_dated && (end - last) * (double)history->count >= FEWEST_POINTS * span;
}

void
report_gaps(const struct report *report)
{
	const struct histories *histories = report->histories;
	struct finding too_short = {0}, failed = {0}, gone = {0}, ended = {0}, gapped = {0};
	double end = find_end(histories);
	size_t longest = 0;

	for (size_t key = 0; key < histories->keys.count; key++)
		longest = MAX(longest, histories->items[key].count);
	for (size_t key = 0; key < histories->keys.count; key++) {
		const struct history *history = &histories->items[key];

		if (history->count < FEWEST_POINTS)
			note(&too_short, key);
		else if (is_gone(histories, history, end))
			note(&gone, key);
		else if (rank_of(histories, history->last_x) < end)
			note(&ended, key);
		else if (history->count < longest)
			note(&gapped, key);
		if (history->ends_in_failure && !is_gone(histories, history, end))
			note(&failed, key);
	}
	char *too_few = string_format("under %d values of \"%s\", which is too few to judge",
	                              FEWEST_POINTS, histories_x_name(histories));

	warn_of(report, too_short, too_few);
	warn_of(report, failed, "the last run failed or has no value");
	warn_of(report, gone, "no runs for a long time, so no gate counts it");
	warn_of(report, ended, "no runs at the end, so only the earlier ones are judged");
	warn_of(report, gapped,
	        "began late or has gaps, so a step may lie anywhere between last_before and "
	        "first_after");
	free(too_few);
}

/*
 * The plateau after the worst slowdown that was not undone, or NULL.  A slowdown counts if the last
 * level is still too slow beside the level before it, so two small ones can add up.
 */
static const struct plateau *
find_slowdown(const struct history *history, double least_speedup, size_t last)
{
	const struct plateau *first = history->stairs.plateaus,
	                     *now = first + history->stairs.count - 1, *worst = NULL;
	double best_since = now->level;

	for (const struct plateau *after = now;
	     after > first && history->count - after->first <= last; after--) {
		double before = after[-1].level;

		if (speedup_of(history, best_since, after->level) > 1)
			best_since = after->level;
		if (speedup_of(history, before, best_since) >= 1 ||
		    speedup_of(history, before, now->level) >= least_speedup)
			continue;
		if (!worst || speedup_of(history, before, after->level) <
		                  speedup_of(history, worst[-1].level, worst->level))
			worst = after;
	}
	return worst;
}

static void
complain_of_slowdown(const struct report *report, const char *label, const struct history *history,
                     const struct plateau *after)
{
	double now = history->stairs.plateaus[history->stairs.count - 1].level;
	struct number_text then =
	    number_text(100 / speedup_of(history, after[-1].level, after->level) - 100, 3);
	struct number_text still =
	    number_text(100 / speedup_of(history, after[-1].level, now) - 100, 3);

	if (!*then.text || !*still.text)
		complain_at((struct place){0}, "%s went from %s to %s at %s", label,
		            number_text(after[-1].level, 3).text, number_text(after->level, 3).text,
		            excerpt(x_at(report, history, after->first)).text);
	else
		complain_at(
		    (struct place){0},
		    "%s %s %s%% slower between %s and %s, and is now %s%% slower than before that",
		    label, after->ends_drift ? "drifted" : "got", then.text,
		    excerpt(x_at(report, history, after[-1].end - 1)).text,
		    excerpt(x_at(report, history, after->first)).text, still.text);
}

void
report_gate(const struct report *report, double percent, size_t last)
{
	const struct histories *histories = report->histories;
	size_t judged = 0, failed = 0;
	double end = find_end(histories);

	for (size_t key = 0; key < histories->keys.count; key++) {
		const struct history *history = &histories->items[key];

		if (is_gone(histories, history, end))
			continue;
		const struct plateau *slowdown =
		    history->count ? find_slowdown(history, 100 / (100 + percent), last) : NULL;
		char *label = label_of(report, key);

		if (slowdown)
			complain_of_slowdown(report, label, history, slowdown);
		if (history->ends_in_failure)
			complain_at((struct place){0}, "%s failed or has no value at %s", label,
			            excerpt(histories->xs.keys[history->last_x]).text);
		judged += history->count >= FEWEST_POINTS;
		failed += slowdown || history->ends_in_failure;
		free(label);
	}
	if (failed)
		filter_fail_gate(report->filter, "%zu of %zu failed --fail-slower %s", failed,
		                 histories->keys.count, number_text(percent, 0).text);
	else if (judged == 0)
		filter_fail_gate(report->filter,
		                 "--fail-slower judged nothing: a history needs %d points",
		                 FEWEST_POINTS);
}
