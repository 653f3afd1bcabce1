/*
 * Chooses which points get a label, or a number and a line in the key at the side.  Where each text
 * then stands is decided in layout/text/label_place.c.
 */
#include <stdlib.h>

#include "base/memory.h"
#include "plots/groups.h"
#include "plots/ranked.h"
#include "plots/roofline/chart.h"
#include "table/keys.h"

enum {
	FEW = 12,         /* tags that are labels, unasked */
	LARGEST_FEW = 8,  /* that are labelled where there are many, if points have sizes */
	SOME_DOZENS = 48, /* entries in a key, unasked */
	MOST_TAGS = 400,
	STEPS_A_DECADE = 12, /* repeats that are about this close share a tag */
};

/* A line of the key: a pair's label, or an unpaired point's. */
struct subject {
	size_t label; /* in the map of labels */
	const char *pair, *ratio;
	size_t ratios;
	const char *text, *number;
};

/* A place where a subject is named. */
struct tag {
	const struct run *run;
	const struct subject *subject;
};

struct naming {
	struct chart *chart;
	struct subject subjects[MOST_TAGS];
	struct tag tags[MOST_TAGS];
	struct map labels, subject_keys, tag_keys; /* the last two number the arrays */
	size_t left_out;
	struct buffer key;
};

/* Repeats share a tag if they have one of these in common. */
struct spot {
	int64_t subject, device, intensity, rate;
};

/* Two close repeats can lie on either side of a step, and then the later one joins the earlier. */
static size_t
number_spot(struct naming *naming, struct spot spot, double tflops)
{
	for (int64_t step = -1; step <= 1; step += 2) {
		struct spot next = {spot.subject, spot.device, spot.intensity, spot.rate + step};
		size_t found = map_find(&naming->tag_keys, BYTES_OF(next));

		if (found != MAP_ABSENT &&
		    fabs(STEPS_A_DECADE * log10(naming->tags[found].run->sample->tflops / tflops)) <
		        1)
			return found;
	}
	return map_add(&naming->tag_keys, BYTES_OF(spot));
}

static void
add_tag(struct naming *naming, const struct run *run)
{
	const struct sample *sample = run->sample;

	if (naming->tag_keys.count == MOST_TAGS) {
		naming->left_out++;
		return;
	}
	size_t label = map_add(&naming->labels, span_of(sample_name(sample)));
	size_t number = map_add(&naming->subject_keys,
	                        KEY_JOIN(&naming->key, BYTES_OF(label), span_of(sample->pair)));
	struct subject *subject = &naming->subjects[number];
	struct spot spot = {(int64_t)number, (int64_t)chart_device(naming->chart, sample),
	                    llround(STEPS_A_DECADE * log10(sample->intensity)),
	                    llround(STEPS_A_DECADE * log10(sample->tflops))};

	subject->label = label;
	subject->pair = sample->pair;
	if (run->ratio && subject->ratios++ == 0)
		subject->ratio = run->ratio;
	naming->tags[number_spot(naming, spot, sample->tflops)] = (struct tag){run, subject};
}

/* The point at an arrow's head is named only by a label that differs from the tail's. */
static void
gather(struct naming *naming, const struct run *runs, size_t count, bool keyed)
{
	map_clear(&naming->labels);
	map_clear(&naming->subject_keys);
	map_clear(&naming->tag_keys);
	memset(naming->subjects, 0, sizeof naming->subjects);
	naming->left_out = 0;
	for (const struct run *run = runs; run < runs + count; run++) {
		const char *name = sample_name(run->sample);

		if (*name &&
		    !(run->tail && (keyed || strcmp(name, sample_name(run->tail->sample)) == 0)))
			add_tag(naming, run);
	}
}

/* The largest point of each of the few labels that have the largest points. */
static void
gather_largest(struct naming *naming, const struct run *runs, size_t count)
{
	struct ranked *order = allocate(count, sizeof *order);

	gather(naming, runs, 0, false);
	for (size_t i = 0; i < count; i++)
		order[i] = (struct ranked){runs[i].sample->size, i};
	ranked_sort_falling(order, count);
	for (size_t i = 0; i < count && naming->labels.count < LARGEST_FEW; i++) {
		const struct run *run = &runs[order[i].position];
		const char *name = sample_name(run->sample);

		if (*name && map_find(&naming->labels, span_of(name)) == MAP_ABSENT)
			add_tag(naming, run);
	}
	free(order);
}

/* A label that several pairs have is followed by the pair's name. */
static void
write_texts(struct naming *naming)
{
	struct figure *figure = &naming->chart->figure;
	const char **labels = groups_names(figure, &naming->labels);
	size_t count = naming->subject_keys.count, uses[MOST_TAGS] = {0};
	struct map pairs = {0};

	for (size_t i = 0; i < count; i++) {
		uses[naming->subjects[i].label]++;
		map_add(&pairs, span_of(naming->subjects[i].pair));
	}
	const char **pair_names = groups_names(figure, &pairs);

	for (struct subject *subject = naming->subjects; subject < naming->subjects + count;
	     subject++) {
		subject->text = labels[subject->label];
		if (uses[subject->label] > 1 && *subject->pair)
			subject->text =
			    arena_format(&figure->arena, "%s (%s)", subject->text,
			                 pair_names[map_find(&pairs, span_of(subject->pair))]);
	}
	map_free(&pairs);
}

static int
compare_subjects(const void *first, const void *second)
{
	const struct subject *a = *(const struct subject *const *)first,
	                     *b = *(const struct subject *const *)second;
	int order = span_compare_natural(span_of(a->text), span_of(b->text));

	return order ? order : COMPARE(a, b);
}

static void
add_key(struct naming *naming)
{
	struct figure *figure = &naming->chart->figure;
	size_t count = naming->subject_keys.count;
	struct subject *order[MOST_TAGS];
	size_t ratios = 0;

	for (size_t i = 0; i < count; i++) {
		order[i] = &naming->subjects[i];
		ratios += order[i]->ratios == 1;
	}
	qsort(order, count, sizeof *order, compare_subjects);
	entries_add(&figure->legend, (struct entry){"Key", .heading = true,
	                                            .remark = ratios ? "FLOP/s ratio" : NULL});
	for (size_t i = 0; i < count; i++) {
		order[i]->number = arena_format(&figure->arena, "%zu", i + 1);
		entries_add(
		    &figure->legend,
		    (struct entry){order[i]->text, .number = order[i]->number,
		                   .remark = order[i]->ratios == 1 ? order[i]->ratio : NULL});
	}
	/* With one device a pair has one arrow, so the key has all their ratios. */
	for (size_t i = 0; figure->panel_count == 1 && i < figure->panels[0]->link_count; i++)
		figure->panels[0]->links[i].repeated = !naming->left_out;
}

/* Tags that fall on one spot are then listed in the key's order. */
static int
compare_tags(const void *first, const void *second)
{
	const struct tag *a = first, *b = second;
	int order = compare_subjects(&a->subject, &b->subject);

	return order ? order : COMPARE(a->run, b->run);
}

static void
draw(struct naming *naming, bool keyed)
{
	struct chart *chart = naming->chart;

	write_texts(naming);
	if (keyed)
		add_key(naming);
	qsort(naming->tags, naming->tag_keys.count, sizeof *naming->tags, compare_tags);
	for (const struct tag *tag = naming->tags; tag < naming->tags + naming->tag_keys.count;
	     tag++) {
		const struct subject *subject = tag->subject;

		panel_add_note(chart->figure.panels[chart_device(chart, tag->run->sample)],
		               (struct note){chart_point(chart, tag->run->sample),
		                             keyed ? subject->number : subject->text, keyed,
		                             sizes_of(&chart->sizes, tag->run->sample->size)});
	}
	if (naming->left_out)
		plot_warn(&chart->figure, "only the first %d points are labelled; %zu more are not",
		          MOST_TAGS, naming->left_out);
}

static void
draw_largest(struct naming *naming, const struct run *runs, size_t count)
{
	gather_largest(naming, runs, count);
	draw(naming, true);
	figure_add_footnote(&naming->chart->figure, "Only the largest points are numbered.");
}

void
point_labels_draw(struct chart *chart, const struct run *runs, size_t count)
{
	const struct roofline_settings *settings = chart->settings;
	bool asked = settings->key || settings->annotate, keyed = settings->key;

	if (!asked && (settings->no_labels || chart->labels_in_legend))
		return;
	struct naming *naming = allocate(1, sizeof *naming);

	naming->chart = chart;
	gather(naming, runs, count, keyed);
	if (!asked && naming->tag_keys.count > FEW) {
		keyed = true;
		gather(naming, runs, count, keyed);
	}
	if (asked && naming->tag_keys.count == 0)
		warning("no row has a label; --label names their column");
	else if (asked || (naming->subject_keys.count <= SOME_DOZENS &&
	                   naming->tag_keys.count <= 2 * SOME_DOZENS))
		draw(naming, keyed);
	else if (chart->sizes.name)
		draw_largest(naming, runs, count);
	map_free(&naming->labels);
	map_free(&naming->subject_keys);
	map_free(&naming->tag_keys);
	buffer_free(&naming->key);
	free(naming);
}
