#include "profile/profile.h"

#include <math.h>
#include <stdlib.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "number/number.h"

struct span
quantity_name(enum quantity quantity)
{
	static const char *const others[] = {"any", "dram", "l3", "l2", "l1"};

	return span_of(quantity < PRECISION_COUNT ? precision_name((enum precision)quantity)
	                                          : others[quantity - PRECISION_COUNT]);
}

double
counts_get(const struct counts *counts, size_t number)
{
	return number < counts->count ? counts->values[number] : NAN;
}

double *
counts_at(struct counts *counts, size_t number)
{
	counts->values = reserve(counts->values, &counts->capacity, number + 1, sizeof(double));
	while (counts->count <= number)
		counts->values[counts->count++] = NAN;
	return &counts->values[number];
}

void
counts_fill_gaps(struct counts *counts, const struct counts *more)
{
	for (size_t i = 0; i < more->count; i++)
		if (isnan(counts_get(counts, i)))
			*counts_at(counts, i) = more->values[i];
}

void
add_measured(double *total, double part)
{
	if (!isnan(part))
		*total = isnan(*total) ? part : *total + part;
}

const char *
profile_keep_text(struct profile *profile, struct span text)
{
	size_t number = map_add(&profile->texts, text);

	return profile->texts.keys[number].text;
}

struct launch *
profile_add(struct profile *profile, struct span id, struct span kernel)
{
	struct number_text position = number_text((double)profile->count, 0);
	struct launch launch = {
	    .id = profile_keep_text(profile, id.length ? id : span_of(position.text)),
	    .kernel = profile_keep_text(profile, kernel),
	    .time_us = NAN,
	};

	for (int i = 0; i < QUANTITY_COUNT; i++)
		launch.amounts[i] = NAN;
	APPEND(profile->launches, profile->count, profile->capacity, launch);
	return &profile->launches[profile->count - 1];
}

double *
profile_counter(struct profile *profile, struct launch *launch, struct span name)
{
	return counts_at(&launch->counters, map_add(&profile->counter_names, name));
}

void
profile_note(struct profile *profile, const char *format, ...)
{
	struct buffer text = {0};
	va_list arguments;

	va_start(arguments, format);
	buffer_vformat(&text, format, arguments);
	va_end(arguments);
	map_add(&profile->notes, buffer_span(&text));
	buffer_free(&text);
}

void
profile_free(struct profile *profile)
{
	for (size_t i = 0; i < profile->count; i++)
		free(profile->launches[i].counters.values);
	free(profile->launches);
	map_free(&profile->counter_names);
	map_free(&profile->notes);
	map_free(&profile->texts);
	*profile = (struct profile){0};
}
