/* The summary: the verdict first, then the data, and then the figures behind the verdict. */
#include "report/summary.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "base/names.h"
#include "base/utf8.h"
#include "verdict.h"

/* Plain text for people: wrapped paragraphs and aligned tables, with control codes spelt out. */

/* Set the alignment, a letter l or r for each column, and zero the rest. */
struct grid {
	const char *alignment;
	struct names cells; /* row by row */
};

enum { PAGE_WIDTH = 79, INDENT = 2, LABEL_WIDTH = 11, GUTTER = 2 };

PRINTF_LIKE(2, 0)
static void
add_printable(struct buffer *out, const char *format, va_list arguments)
{
	struct buffer raw = {0};

	buffer_vformat(&raw, format, arguments);
	utf8_add_printable(out, buffer_span(&raw));
	buffer_free(&raw);
}

/* After an empty line, unless it is the first thing on the page. */
PRINTF_LIKE(2, 3)
static void
page_heading(struct buffer *page, const char *format, ...)
{
	va_list arguments;

	if (page->length)
		buffer_add_byte(page, '\n');
	va_start(arguments, format);
	add_printable(page, format, arguments);
	va_end(arguments);
	buffer_add_byte(page, '\n');
}

/* Indented, and wrapped to 79 columns.  A label, if not NULL, hangs at its left. */
PRINTF_LIKE(3, 4)
static void
page_paragraph(struct buffer *page, const char *label, const char *format, ...)
{
	struct buffer text = {0};
	va_list arguments;
	int margin = label ? LABEL_WIDTH : 0;

	va_start(arguments, format);
	add_printable(&text, format, arguments);
	va_end(arguments);
	buffer_format(page, "%*s%-*s", INDENT, "", margin, label ? label : "");
	utf8_add_wrapped(page, buffer_span(&text), INDENT + (size_t)margin, PAGE_WIDTH);
	buffer_free(&text);
}

PRINTF_LIKE(2, 3)
static void
grid_add(struct grid *grid, const char *format, ...)
{
	struct buffer text = {0};
	va_list arguments;

	va_start(arguments, format);
	add_printable(&text, format, arguments);
	va_end(arguments);
	names_add(&grid->cells, buffer_span(&text));
	buffer_free(&text);
}

static void
add_row(struct buffer *page, const char *alignment, char *const *cells, const size_t *widths)
{
	for (size_t column = 0; alignment[column]; column++) {
		size_t slack = widths[column] - utf8_width(span_of(cells[column]));
		size_t before = alignment[column] == 'r' ? slack : 0;

		buffer_repeat(page, ' ', (column ? GUTTER : INDENT) + before);
		buffer_add_string(page, cells[column]);
		buffer_repeat(page, ' ', slack - before);
	}
	while (page->text[page->length - 1] == ' ')
		page->length--;
	buffer_add_byte(page, '\n');
}

/* Adds the grid to the page after an empty line, and frees its cells. */
static void
page_grid(struct buffer *page, struct grid *grid)
{
	size_t columns = strlen(grid->alignment), *widths = allocate(columns, sizeof *widths);

	for (size_t i = 0; i < grid->cells.count; i++) {
		size_t width = utf8_width(span_of(grid->cells.items[i]));

		widths[i % columns] = MAX(widths[i % columns], width);
	}
	buffer_add_byte(page, '\n');
	for (size_t i = 0; i < grid->cells.count; i += columns)
		add_row(page, grid->alignment, grid->cells.items + i, widths);
	free(widths);
	names_free(&grid->cells);
}

enum { TOP_FEATURES = 10, MOST_USED = 30, MOST_UNUSED = 10, LONGEST_BAR = 30 };

/* Two decimals, until there would be too many digits to take in. */
static struct number_text
figure(double value)
{
	struct number_text figure;

	snprintf(figure.text, sizeof figure.text, value < 1e6 ? "%.2f" : "%.1e", value);
	return figure;
}

static const char *
hardest_app(const struct results *results, const struct method *method, double *factor)
{
	size_t hardest = 0;

	for (size_t app = 1; app < results->runs->apps.count; app++)
		if (errors_beat(method->by_app[hardest], method->by_app[app]))
			hardest = app;
	*factor = method->by_app[hardest].median_factor;
	return results->runs->apps.items[hardest];
}

static void
describe_best(struct buffer *page, const struct results *results, const struct method *method,
              const char *label)
{
	double factor;
	const char *app = hardest_app(results, method, &factor);

	page_paragraph(page, label,
	               "%s (%s) is typically off by a factor of %s on an application that it has "
	               "not seen, and by %s on the hardest, %s. Its worst run is off by %s.",
	               method->model, method->approach, figure(method->overall.median_factor).text,
	               figure(factor).text, app, figure(method->overall.max_factor).text);
}

/* A new string. */
static char *
describe_chance(const struct verdict *verdict)
{
	struct buffer text = {0};

	buffer_format(&text, "p = %s", number_text(verdict->p, 2).text);
	if (verdict->rivals > 1)
		buffer_format(&text, ", allowing for the choice among %zu models", verdict->rivals);
	return buffer_string(&text);
}

static void
write_judgement(struct buffer *page, const struct verdict *verdict, size_t apps)
{
	char *chance = describe_chance(verdict);

	if (verdict->is_better)
		page_paragraph(page, "Verdict",
		               "The best model beats the best baseline, overall and in %zu of %zu "
		               "applications. That is unlikely to be chance (%s).",
		               verdict->wins, apps, chance);
	else if (!verdict->leads)
		page_paragraph(
		    page, "Verdict",
		    "No model beats the best baseline, which uses none of the features (%s).",
		    chance);
	else if (2 * verdict->wins <= apps)
		page_paragraph(
		    page, "Verdict",
		    "No clear winner. The best model is ahead of the best baseline overall, but "
		    "in only %zu of %zu applications (%s).",
		    verdict->wins, apps, chance);
	else
		page_paragraph(
		    page, "Verdict",
		    "No clear winner. The best model is ahead of the best baseline, overall and in "
		    "%zu of %zu applications, but that could be chance (%s).",
		    verdict->wins, apps, chance);
	if (verdict->leads && apps < VERDICT_FEWEST_APPS)
		page_paragraph(page, "", "It takes %d applications or more to rule out chance.",
		               VERDICT_FEWEST_APPS);
	free(chance);
}

static void
write_verdict(struct buffer *page, const struct findings *findings, const struct verdict *verdict)
{
	const struct results *results = &findings->results;
	const struct method *model = verdict->model, *baseline = verdict->baseline;

	page_heading(page, "Does a model of the run time carry over to an unseen application?");
	if (model && baseline)
		write_judgement(page, verdict, results->runs->apps.count);
	else
		page_paragraph(page, "Verdict",
		               "None: that takes both a model and a baseline; add %s to --models.",
		               model ? "mean" : "a model such as ridge");
	for (size_t i = 0; i < findings->warnings.count; i++)
		page_paragraph(page, "Caution", "%s%s", findings->warnings.items[i],
		               span_ends(span_of(findings->warnings.items[i]), "?") ? "" : ".");
	if (model)
		describe_best(page, results, model, "Model");
	if (baseline)
		describe_best(page, results, baseline, "Baseline");
}

/* "3 what: a, b, c", or nothing if there are none. */
static void
write_list(struct buffer *page, const char *label, const char *what, const struct names *names,
           size_t most)
{
	struct buffer list = {0};

	for (size_t i = 0; i < names->count && i < most; i++)
		buffer_add_item(&list, names->items[i]);
	if (names->count > most)
		buffer_format(&list, " and %zu more", names->count - most);
	if (names->count)
		page_paragraph(page, label, "%zu %s: %s", names->count, what, buffer_string(&list));
	buffer_free(&list);
}

static void
write_features(struct buffer *page, const struct dataset *dataset)
{
	const struct samples *samples = &dataset->samples;
	struct names used = {0}, flat = {0};
	size_t missing = 0;

	for (size_t i = 0; i < samples->features; i++) {
		bool varies = samples_vary(samples, i);

		names_add(varies ? &used : &flat, span_of(dataset->features.items[i]));
		for (size_t row = 0; varies && row < samples->rows; row++)
			missing += isnan(samples->values[i * samples->rows + row]) != 0;
	}
	write_list(page, "Features", "used", &used, MOST_USED);
	if (missing)
		page_paragraph(page, "Missing", "%zu of their %zu values, filled with the median",
		               missing, used.count * samples->rows);
	write_list(page, "Unused", "numeric but not among the features", &dataset->not_features,
	           SIZE_MAX);
	if (dataset->id_could_be_feature)
		page_paragraph(page, "", "To learn from %s too, %s.", dataset->runs.id_name,
		               dataset->features_named ? "add it to -x" : "give --id ''");
	write_list(page, "Unused", "constant or empty", &flat, SIZE_MAX);
	write_list(page, "Unused", "not wholly numeric", &dataset->left_out, MOST_UNUSED);
	names_free(&used);
	names_free(&flat);
}

static void
write_clock(struct buffer *page, const struct dataset *dataset)
{
	const struct runs *runs = &dataset->runs;
	double lowest = INFINITY, highest = 0;

	if (!dataset->cycles_name) {
		page_paragraph(page, "Clock", "no cycles column, so only the direct approach ran");
		return;
	}
	for (size_t row = 0; row < runs->count; row++) {
		lowest = fmin(lowest, runs->items[row].cycles / runs->items[row].seconds);
		highest = fmax(highest, runs->items[row].cycles / runs->items[row].seconds);
	}
	page_paragraph(page, "Clock", "effective (%s / %s) %s to %s GHz; peak %s GHz",
	               dataset->cycles_name, dataset->time_name, figure(lowest / 1e9).text,
	               figure(highest / 1e9).text, figure(dataset->clock / 1e9).text);
}

static void
write_data(struct buffer *page, const struct findings *findings)
{
	const struct runs *runs = findings->results.runs;
	const struct dataset *dataset = findings->dataset;
	double shortest = INFINITY, longest = 0;

	for (size_t row = 0; row < runs->count; row++) {
		shortest = fmin(shortest, runs->items[row].seconds);
		longest = fmax(longest, runs->items[row].seconds);
	}
	page_heading(page, "Data");
	page_paragraph(page, "Runs", "%zu, of %zu applications, lasting from %s to %s s",
	               runs->count, runs->apps.count, number_text(shortest, 3).text,
	               number_text(longest, 3).text);
	if (!dataset)
		return;
	if (dataset->skipped)
		page_paragraph(page, "Skipped", "%zu with no application, time or cycles",
		               dataset->skipped);
	page_paragraph(page, "Target", "%s", dataset->time_name);
	write_clock(page, dataset);
	write_features(page, dataset);
}

static void
add_titles(struct grid *grid, const char *titles)
{
	struct span rest = span_of(titles);

	for (struct span title; span_split(&rest, ',', &title);)
		grid_add(grid, "%.*s", SPAN_ARGS(title));
}

static void
write_ranking(struct buffer *page, const struct results *results)
{
	struct grid grid = {"rllrrrl"};

	page_heading(page, "Ranking");
	page_paragraph(
	    page, NULL,
	    "A run's error factor is predicted / actual or its inverse: 1.00 is exact, and "
	    "2.00 is double or half. Median is the median of the applications' medians, "
	    "worst is the worst run, and MAPE is the mean of their percentage errors.");
	add_titles(&grid, ",approach,model,median,worst,MAPE %,");
	for (size_t rank = 0; rank < results->count; rank++) {
		const struct method *method = &results->methods[results->ranking[rank]];

		grid_add(&grid, "%zu", rank + 1);
		grid_add(&grid, "%s", method->approach);
		grid_add(&grid, "%s", method->model);
		grid_add(&grid, "%s", figure(method->overall.median_factor).text);
		grid_add(&grid, "%s", figure(method->overall.max_factor).text);
		grid_add(&grid, "%s", figure(method->overall.mape).text);
		grid_add(&grid, "%s", method->is_baseline ? "baseline" : "");
	}
	page_grid(page, &grid);
}

static void
write_comparisons(struct buffer *page, const struct results *results, const struct method *model)
{
	struct grid grid = {"llrrr"};

	page_heading(page, "The best model, %s (%s), against each baseline", model->model,
	             model->approach);
	add_titles(&grid, "approach,baseline,its median,the model's,model wins in");
	for (size_t rank = 0; rank < results->count; rank++) {
		const struct method *baseline = &results->methods[results->ranking[rank]];

		if (!baseline->is_baseline)
			continue;
		grid_add(&grid, "%s", baseline->approach);
		grid_add(&grid, "%s", baseline->model);
		grid_add(&grid, "%s", figure(baseline->overall.median_factor).text);
		grid_add(&grid, "%s", figure(model->overall.median_factor).text);
		grid_add(&grid, "%zu of %zu",
		         method_wins(model, baseline, results->runs->apps.count),
		         results->runs->apps.count);
	}
	page_grid(page, &grid);
}

/* Names are broken at their last space, which keeps five models within the page. */
static void
add_model_titles(struct grid *grid, const struct method *methods, size_t count)
{
	add_titles(grid, ",");
	for (size_t i = 0; i < count; i++) {
		const char *name = methods[i].model, *space = strrchr(name, ' ');

		grid_add(grid, "%.*s", space ? (int)(space - name) : 0, name);
	}
	add_titles(grid, "application,runs");
	for (size_t i = 0; i < count; i++) {
		const char *name = methods[i].model, *space = strrchr(name, ' ');

		grid_add(grid, "%s", space ? space + 1 : name);
	}
}

/* Applications go down the page, since there can be any number of them. */
static void
write_approach(struct buffer *page, const struct runs *runs, const struct method *methods,
               size_t count)
{
	struct buffer alignment = {0};

	buffer_add_byte(&alignment, 'l');
	buffer_repeat(&alignment, 'r', count + 1);
	struct grid grid = {buffer_string(&alignment)};

	page_heading(page, "Median error factor by application: %s", methods->approach);
	add_model_titles(&grid, methods, count);
	for (size_t app = 0; app < runs->apps.count; app++) {
		grid_add(&grid, "%s", runs->apps.items[app]);
		grid_add(&grid, "%zu", runs->ranges[app].count);
		for (size_t i = 0; i < count; i++)
			grid_add(&grid, "%s", figure(methods[i].by_app[app].median_factor).text);
	}
	page_grid(page, &grid);
	buffer_free(&alignment);
}

static void
write_approaches(struct buffer *page, const struct results *results)
{
	const struct method *methods = results->methods;

	for (size_t first = 0, end = 0; first < results->count; first = end) {
		while (end < results->count &&
		       strcmp(methods[end].approach, methods[first].approach) == 0)
			end++;
		write_approach(page, results->runs, methods + first, end - first);
	}
}

static void
write_top_features(struct buffer *page, const struct findings *findings)
{
	const struct ranked_feature *features = findings->features;
	size_t count = MIN(findings->dataset->features.count, TOP_FEATURES);
	struct grid grid = {"lrl"};
	char bar[LONGEST_BAR];

	if (features[0].importance == 0)
		return;
	memset(bar, '#', sizeof bar);
	page_heading(page, "Features that a forest on all runs relies on, to predict %s",
	             findings->dataset->cycles_name ? "the effective clock" : "the time");
	add_titles(&grid, "feature,importance,");
	for (size_t i = 0; i < count && features[i].importance > 0; i++) {
		grid_add(&grid, "%s", features[i].name);
		grid_add(&grid, "%.3f", features[i].importance);
		grid_add(&grid, "%.*s",
		         (int)lround(LONGEST_BAR * features[i].importance / features[0].importance),
		         bar);
	}
	page_grid(page, &grid);
}

void
summary_write(struct buffer *page, const struct findings *findings)
{
	struct verdict verdict = verdict_reach(&findings->results);

	write_verdict(page, findings, &verdict);
	write_data(page, findings);
	write_ranking(page, &findings->results);
	if (verdict.model && verdict.baseline)
		write_comparisons(page, &findings->results, verdict.model);
	write_approaches(page, &findings->results);
	if (findings->features)
		write_top_features(page, findings);
}
