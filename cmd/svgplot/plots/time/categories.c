#include "plots/time/categories.h"

enum { NARROW = 600, LONG_LINE = 110 };

/* In grey, all compute is dark, and communication, copies and idle time are each lighter. */
static const uint32_t colours[SHADES] = {
    [CATEGORY_UNKNOWN] = 0x27496d,     [CATEGORY_GEMM] = 0x0072b2,
    [CATEGORY_CONVOLUTION] = 0x6a3d9a, [CATEGORY_ATTENTION] = 0x882255,
    [CATEGORY_ELEMENTWISE] = 0x009e73, [CATEGORY_NORMALIZATION] = 0xb8609a,
    [CATEGORY_REDUCTION] = 0x5c5c1a,   [CATEGORY_COMMUNICATION] = 0xee7733,
    [CATEGORY_COPY] = 0xf0c030,        [CATEGORY_OTHER] = 0x707070,
    [SHADE_IDLE] = 0xe2e2e2,           [SHADE_UNLISTED] = 0xa8a8a8,
};

static const char *
shade_name(int shade)
{
	if (shade >= SHADE_IDLE)
		return shade == SHADE_IDLE ? "idle" : "left out";
	return shade == CATEGORY_UNKNOWN ? "compute" : category_name((enum category)shade);
}

static uint32_t
colour_on(struct abilities can, int shade)
{
	return RGB(colours[shade]) | (shade == SHADE_IDLE && !can.shade ? PALE : 0);
}

/* A terminal has few colours that differ well, and fewer textures, so all compute looks alike. */
uint32_t
shades_colour(struct shades *shades, int shade)
{
	if (!shades->can.shade && shade < SHADE_IDLE &&
	    category_class((enum category)shade) == WORK_COMPUTE)
		shade = CATEGORY_UNKNOWN;
	shades->is_used[shade] = true;
	return colour_on(shades->can, shade);
}

void
shades_add_legend(const struct shades *shades, struct entries *legend)
{
	static const int order[SHADES] = {
	    CATEGORY_UNKNOWN,   CATEGORY_GEMM,        CATEGORY_CONVOLUTION,
	    CATEGORY_ATTENTION, CATEGORY_ELEMENTWISE, CATEGORY_NORMALIZATION,
	    CATEGORY_REDUCTION, CATEGORY_OTHER,       CATEGORY_COMMUNICATION,
	    CATEGORY_COPY,      SHADE_IDLE,           SHADE_UNLISTED};

	for (size_t i = 0; i < SHADES; i++)
		if (shades->is_used[order[i]])
			entries_add(legend, (struct entry){shade_name(order[i]),
			                                   SWATCH_BOX,
			                                   {colour_on(shades->can, order[i])}});
}

void
shades_add_span(struct shades *shades, struct figure *figure, struct panel *panel,
                const struct wall_time *wall, struct span_bar bar)
{
	const struct {
		int shade;
		double time;
	} parts[] = {
	    {CATEGORY_UNKNOWN, wall->exposed - wall->communication - wall->copy},
	    {CATEGORY_COMMUNICATION, wall->communication},
	    {CATEGORY_COPY, wall->copy},
	    {SHADE_IDLE, wall->idle},
	    {SHADE_UNLISTED, ranking_unlisted_time(wall)},
	};
	size_t first = panel->bar_count;
	double end = 0;

	for (size_t i = 0; i < LENGTH(parts); i++) {
		if (!(parts[i].time > 1e-9 * wall->span))
			continue;
		const char *name = shade_name(parts[i].shade);
		struct ranking_text share = ranking_share_text(parts[i].time, wall->span);
		bool is_named =
		    parts[i].time * bar.letters > wall->span * (double)(strlen(name) + 8);

		panel_add_segment(
		    panel,
		    (struct bar){
		        bar.category, parts[i].time / bar.unit,
		        .colour = shades_colour(shades, parts[i].shade), .described = true,
		        .name =
		            arena_format(&figure->arena, "%s: %s, %s of the span", name,
		                         ranking_value_text(parts[i].time, NULL).text, share.text),
		        .inner_label = arena_format(&figure->arena, "%s%s%s", is_named ? name : "",
		                                    is_named ? " " : "", share.text)},
		    &end);
	}
	if (panel->bar_count > first)
		panel->bars[panel->bar_count - 1].label = bar.label;
}

double
time_axis(struct figure *figure, struct axis *axis, const char *name, double longest)
{
	struct ranking_unit unit = ranking_unit_for(longest);

	*axis =
	    (struct axis){AXIS_LINEAR, arena_format(&figure->arena, "%s (%s)", name, unit.name)};
	return unit.size;
}

bool
plot_is_narrow(const struct plot *plot)
{
	double width = plot->settings->size.width;

	return !plot->can.shade || (width && width < NARROW);
}

void
add_summary(struct figure *figure, struct entries *entries, struct buffer *text, bool is_one_entry)
{
	struct span rest = span_trim(buffer_span(text));
	const char *stop =
	    is_one_entry || rest.length < LONG_LINE ? NULL : span_find(rest, span_of(". "));

	if (stop) {
		entries_add(entries,
		            (struct entry){figure_copy(figure, span_between(rest.text, stop + 1))});
		rest = span_between(stop + 2, rest.text + rest.length);
	}
	entries_add(entries, (struct entry){figure_copy(figure, rest)});
	buffer_free(text);
}
