#include "plots/kinds.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"
#include "schema/advice.h"

#define LIST_KIND(kind) &(kind),

static const struct plot_kind *const kinds[] = {EACH_KIND(LIST_KIND)};

const struct plot_kind *
kinds_named(const char *name)
{
	struct names known = {0};

	for (size_t i = 0; i < LENGTH(kinds); i++)
		if (span_is_any_case(span_of(name), kinds[i]->name))
			return kinds[i];
	for (size_t i = 0; i < LENGTH(kinds); i++)
		names_add(&known, span_of(kinds[i]->name));
	die_usage("--kind takes one of %s, not \"%s\"%s", names_join(&known), name,
	          names_suggest(&known, name));
}

static bool
takes(const struct plot_kind *kind, const char *option)
{
	for (const struct option_spec *own = kind->options; own && own->name; own++)
		if (strcmp(own->name, option) == 0)
			return true;
	return kind->takes && span_is_listed(span_of(option), kind->takes);
}

bool
kinds_suits(const struct plot_kind *kind, struct table *table)
{
	struct span rest = span_of(kind->columns), word;
	struct buffer name = {0};
	bool found = true;

	while (found && span_split(&rest, ' ', &word)) {
		name.length = 0;
		buffer_add_span(&name, word);
		found = table_find(table, buffer_string(&name)) != NO_COLUMN;
	}
	buffer_free(&name);
	return found && (!kind->suits || kind->suits(table));
}

const struct plot_kind *
kinds_detect(struct table *table, bool has_y)
{
	for (size_t i = 0; i < LENGTH(kinds); i++)
		if (kinds[i]->columns && kinds_suits(kinds[i], table) &&
		    (!has_y || takes(kinds[i], "y-column")))
			return kinds[i];
	if (has_y)
		return &scatter_kind;

	complain_at(table_place(table), "no kind of plot suits the columns %s",
	            names_join(table_header(table)));
	complain_at((struct place){0},
	            "for a scatter of any table, give -x COL -y COL; for "
	            "another plot, add -k line, bars, box, hist, cdf or heatmap");
	if (table_find(table, "function") != NO_COLUMN ||
	    table_find(table, "category") != NO_COLUMN)
		complain_at((struct place){0}, "to rank a profile, pass it through timerank first");
	if (table_find(table, "arithmetic_intensity") != NO_COLUMN)
		die("for a roofline, pass the table through roofceil -h DEVICE first");
	die("%s", advice_for_intensity(table));
}

/* Where the kind's own settings start; or for NULL, where the last kind's end. */
static size_t
settings_offset(const struct plot_kind *kind)
{
	size_t unit = sizeof(max_align_t), units = sizeof(struct plot_settings) / unit + 1;

	for (size_t i = 0; i < LENGTH(kinds) && kinds[i] != kind; i++)
		units += kinds[i]->settings_size / unit + 1;
	return units * unit;
}

struct all_options
kinds_gather_options(const struct option_spec *common)
{
	struct all_options all = {NULL, allocate(1, settings_offset(NULL))};
	size_t count = 0, capacity = 0;

	for (; common->name; common++)
		APPEND(all.table, count, capacity, *common);
	for (size_t i = 0; i < LENGTH(kinds); i++) {
		for (const struct option_spec *own = kinds[i]->options; own && own->name; own++) {
			APPEND(all.table, count, capacity, *own);
			all.table[count - 1].offset += settings_offset(kinds[i]);
		}
	}
	APPEND(all.table, count, capacity, (struct option_spec){0});
	return all;
}

const void *
kinds_own_settings(const struct all_options *all, const struct plot_kind *kind)
{
	return (const char *)all->settings + settings_offset(kind);
}

void
kinds_free_options(struct all_options *all)
{
	for (const struct option_spec *option = all->table; option->name; option++)
		if (option->type == OPTION_LIST)
			names_free((void *)((char *)all->settings + option->offset));
	free(all->table);
	free(all->settings);
}

static bool
needs(const struct plot_kind *kind, const struct option_spec *option)
{
	char word[32];

	if (option->letter)
		snprintf(word, sizeof word, "-%c", option->letter);
	else
		snprintf(word, sizeof word, "--%s", option->name);
	return kind->needs && span_is_listed(span_of(word), kind->needs);
}

static _Noreturn void
refuse_option(const struct plot_kind *kind, const char *option)
{
	struct buffer others = {0};

	for (size_t i = 0; i < LENGTH(kinds); i++)
		if (takes(kinds[i], option))
			buffer_add_item(&others, kinds[i]->name);
	die_usage("--%s does not apply to a %s plot; it is for %s", option, kind->name,
	          buffer_string(&others));
}

void
kinds_check_options(const struct plot_kind *kind, const struct option_spec *option,
                    const struct filter *filter)
{
	while (option->letter != 'x')
		option++;
	for (; option->name; option++) {
		bool given = filter_given(filter, option->name);

		if (given && !takes(kind, option->name))
			refuse_option(kind, option->name);
		if (!given && needs(kind, option))
			die_usage("a %s plot needs %s", kind->name, kind->needs);
	}
}
