/*
 * A name is first compared whole, and then by its words, as drivers and /proc/cpuinfo write them.
 *
 * By words, a name fits a device if it has every word of the preset, or of the full name up to any
 * bracket, in any order.  Its other words must be in the full name or say nothing about speed.  So
 * RTX 3090 Ti, H200 NVL and a MIG slice stay unknown, and are never held against another device's
 * roofs.
 */
#include "device_name.h"

#include <stdlib.h>

#include "base/diag.h"
#include "base/memory.h"
#include "base/names.h"

/* Where drivers' words differ from the preset's, or could mean two presets. */
static const struct {
	const char *words, *preset, *other;
} aliases[] = {
    {"h100 80gb hbm3", "h100-sxm"},
    {"h200", "h200-sxm"},
    {"h800", "h800-sxm"},
    {"b300 sxm6 ac", "b300"},
    {"gh200 144g", "gh200-144gb"},
    {"gh200", "gh200-96gb", "gh200-144gb"}, /* its 120GB or 480GB is the CPU's memory */
    {"grace", "grace", "grace-480gb"},
    /* The driver shows each of a card's two dies as a device. */
    {"mi250x", "mi250x-gcd", "mi250x"},
    {"mi250x mi250", "mi250x-gcd", "mi250x"},
    {"mi250", "mi250-gcd", "mi250"},
    /* So does Intel's, for the two tiles. */
    {"max 1550", "max-1550-tile", "max-1550"},
};

static const char brand_words[] =
    "nvidia tesla geforce amd instinct intel r tm data center gpu cpu "
    "graphics accelerator processor platinum oam vf";

static bool
is_punctuation(char byte)
{
	return (unsigned char)byte < 0x80 && !ascii_is_alphanumeric(byte);
}

static bool
equals_ignoring_punctuation(struct span name, const char *known)
{
	for (const char *at = name.text, *end = at + name.length;; at++, known++) {
		while (at < end && is_punctuation(*at))
			at++;
		while (*known && is_punctuation(*known))
			known++;
		if (at == end || ascii_lower(*at) != ascii_lower(*known))
			return at == end && !*known;
	}
}

/* Takes the next run of letters and digits off the text.  It is empty at the end. */
static struct span
take_word(struct span *text)
{
	while (text->length && is_punctuation(*text->text))
		*text = span_after(*text, 1);
	struct span word = {text->text, 0};

	while (word.length < text->length && !is_punctuation(word.text[word.length]))
		word.length++;
	*text = span_after(*text, word.length);
	return word;
}

static bool
equal_in_any_case(struct span a, struct span b)
{
	for (size_t i = 0; i < a.length && a.length == b.length; i++)
		if (ascii_lower(a.text[i]) != ascii_lower(b.text[i]))
			return false;
	return a.length == b.length;
}

static bool
has_word(struct span text, struct span wanted)
{
	for (struct span word; (word = take_word(&text)).length;)
		if (equal_in_any_case(word, wanted))
			return true;
	return false;
}

/* A brand, or the size or kind of memory, such as 80GB or HBM3e. */
static bool
is_filler(struct span word)
{
	struct span suffix = span_after(word, span_leading_digits(word));

	return span_is_listed(word, brand_words) || span_is_any_case(suffix, "gb") ||
	       span_is_listed(word, "hbm2 hbm2e hbm3 hbm3e");
}

/* If the name fits the device, the number of required words that are no brand; else 0. */
static size_t
fit(struct span name, struct span required, const struct device *device)
{
	size_t count = 0;

	for (struct span rest = required, word; (word = take_word(&rest)).length;) {
		if (span_is_listed(word, brand_words))
			continue;
		if (!has_word(name, word))
			return 0;
		count++;
	}
	for (struct span rest = name, word; (word = take_word(&rest)).length;) {
		struct span after = rest;

		if (span_is_any_case(take_word(&after), "core")) /* as in 64-Core */
			rest = after;
		else if (!is_filler(word) && !has_word(required, word) &&
		         !has_word(span_of(device->name), word))
			return 0;
	}
	return count;
}

/* The fit with the most words wins, and of equals the first. */
static struct device_match
match_words(const struct catalogue *catalogue, struct span name)
{
	const char *clock = span_find(name, span_of("@"));
	struct device_match best = {0};
	size_t most = 0;

	name = clock ? span_between(name.text, clock) : name;
	for (size_t i = 0; i < LENGTH(aliases); i++) {
		const struct device *device = catalogue_find(catalogue, span_of(aliases[i].preset));
		size_t count = fit(name, span_of(aliases[i].words), device);

		if (count > most) {
			most = count;
			best = (struct device_match){
			    device, aliases[i].other
			                ? catalogue_find(catalogue, span_of(aliases[i].other))
			                : NULL};
		}
	}
	for (size_t i = 0; i < catalogue->count; i++) {
		const struct device *device = &catalogue->devices[i];
		struct span model = {device->name, strcspn(device->name, "(")};
		size_t by_preset = fit(name, span_of(device->preset), device);
		size_t by_model = fit(name, model, device);

		if (MAX(by_preset, by_model) > most) {
			most = MAX(by_preset, by_model);
			best = (struct device_match){device};
		}
	}
	return best;
}

static const struct device *
match_whole(const struct catalogue *catalogue, struct span name, bool replaceable)
{
	const struct device *found = NULL;
	int best = 0;

	for (size_t i = 0; i < catalogue->count; i++) {
		const struct device *device = &catalogue->devices[i];
		int closeness = span_is_any_case(name, device->preset) ? 3
		                : span_is_any_case(name, device->name)
		                    ? 2
		                    : equals_ignoring_punctuation(name, device->preset) ||
		                          equals_ignoring_punctuation(name, device->name);

		if (device->is_replaceable == replaceable && closeness > best) {
			best = closeness;
			found = device;
		}
	}
	return found;
}

/* A replaceable preset also gives way to a user's device that has its full name. */
struct device_match
device_by_name(const struct catalogue *catalogue, struct span name)
{
	const struct device *device = match_whole(catalogue, name, false);

	if (!device)
		device = match_whole(catalogue, name, true);
	return device ? (struct device_match){device} : match_words(catalogue, name);
}

/* Whether the name starts the preset, as h100 starts h100-sxm, or has two characters swapped. */
static bool
could_mean(struct span name, struct span preset)
{
	size_t at = 0;

	while (at < MIN(name.length, preset.length) &&
	       ascii_lower(name.text[at]) == ascii_lower(preset.text[at]))
		at++;
	if (at == name.length)
		return at < preset.length && is_punctuation(preset.text[at]);
	return name.length == preset.length && at + 1 < name.length &&
	       ascii_lower(name.text[at]) == preset.text[at + 1] &&
	       ascii_lower(name.text[at + 1]) == preset.text[at] &&
	       equal_in_any_case(span_after(name, at + 2), span_after(preset, at + 2));
}

/* Only a slip in typing gets a suggestion: a card with a similar name is another card. */
char *
device_unknown_message(const struct catalogue *catalogue, struct span name)
{
	struct buffer near = {0};
	struct span model = name;

	for (struct span rest = name, word;
	     (word = take_word(&rest)).length && span_is_listed(word, brand_words);)
		model = span_trim(rest);

	for (size_t i = 0; i < catalogue->count; i++) {
		struct span preset = span_of(catalogue->devices[i].preset);

		if (could_mean(model, preset))
			buffer_add_item(&near, preset.text);
	}
	char *message = string_format(
	    "unknown hardware \"%s\"%s%s%s Give its figures with --peak-tflops X "
	    "--peak-bandwidth GBPS, "
	    "or a file of ceilings to --roofs; for -h, --list-hardware shows the presets",
	    excerpt(name).text, near.length ? "; did you mean " : "", buffer_string(&near),
	    near.length ? "?" : ".");

	buffer_free(&near);
	return message;
}

char *
device_ambiguous_message(struct device_match match, struct span name)
{
	return string_format("\"%s\" is taken as %s, %s; for %s, give -h %s", excerpt(name).text,
	                     match.device->preset, match.device->name, match.other->name,
	                     match.other->preset);
}
