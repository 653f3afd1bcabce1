#include "values.h"

#include <float.h>
#include <stdlib.h>

#include "base/memory.h"

enum { MOST_SIZE_DIGITS = 10 };

bool
value_may_be_list(struct span text)
{
	for (size_t i = 0; i < text.length; i++)
		if (text.text[i] == ',' || text.text[i] == ' ')
			return true;
	return false;
}

/* From a decimal number's first digit that is not 0 to its last. */
static size_t
significant_digits(struct span text)
{
	size_t seen = 0, significant = 0;

	for (size_t i = 0; i < text.length && !ascii_is_letter(text.text[i]); i++) {
		if (ascii_is_digit(text.text[i]) && (seen || text.text[i] != '0'))
			seen++;
		if (text.text[i] >= '1' && text.text[i] <= '9')
			significant = seen;
	}
	return significant;
}

/*
 * Past 2^53 a double is only near what was written.  That can be had back if it has few digits;
 * otherwise the number is text, and keeps its own.  So does hexadecimal, which counts none.
 */
static struct number
recover_large(struct span text, double real)
{
	size_t digits = significant_digits(text);
	int64_t unit = 1;

	if (digits == 0 || digits > DBL_DIG)
		return (struct number){NUMBER_TEXT};
	if (fabs(real) >= 0x1p63)
		return (struct number){NUMBER_REAL, .real = real};
	while (fabs(real) / (double)unit >= 1e15)
		unit *= 10;
	return (struct number){NUMBER_INTEGER, .integer = llround(real / (double)unit) * unit};
}

static struct span
respell(struct span text, struct number number, struct number_text *room)
{
	if (number.kind == NUMBER_REAL && fabs(number.real) >= 0x1p53)
		number = recover_large(text, number.real);
	number = number_narrow(number);
	if (number.kind == NUMBER_INTEGER)
		return span_between(room->text, number_print_integer(room->text, number.integer));
	return number.kind == NUMBER_REAL
	           ? span_between(room->text, number_print(room->text, number.real))
	           : text;
}

/* The size that is spelt exactly so, or FIRST_ENTRY. */
static uint32_t
size_spelt(struct span text)
{
	uint64_t size = 0;

	if (text.length == 0 || text.length > MOST_SIZE_DIGITS ||
	    (text.text[0] == '0' && text.length > 1))
		return FIRST_ENTRY;
	for (size_t i = 0; i < text.length; i++) {
		if (!ascii_is_digit(text.text[i]))
			return FIRST_ENTRY;
		size = 10 * size + (uint64_t)(text.text[i] - '0');
	}
	return (uint32_t)MIN(size, FIRST_ENTRY);
}

uint32_t
value_code(struct dictionary *dictionary, struct span text, struct number number)
{
	struct number_text room;

	if (value_is_size(number))
		return (uint32_t)number.integer;
	text = respell(text, number, &room);
	uint32_t size = size_spelt(text);

	if (size < FIRST_ENTRY)
		return size;
	size_t known = dictionary->texts.count, entry = map_add(&dictionary->texts, text);

	if (entry == known)
		APPEND(dictionary->numbers, known, dictionary->capacity,
		       value_may_be_list(text) ? (struct number){NUMBER_TEXT}
		                               : number_parse(text, STYLE_POINT));
	return FIRST_ENTRY + (uint32_t)entry;
}

const char *
value_text(const struct dictionary *dictionary, uint32_t code, struct number_text *room)
{
	if (code >= FIRST_ENTRY)
		return dictionary->texts.keys[code - FIRST_ENTRY].text;
	*number_print_integer(room->text, code) = '\0';
	return room->text;
}

struct entry {
	struct span text;
	const struct number *number; /* NULL for text */
};

static int
compare_entries(const void *left, const void *right)
{
	const struct entry *a = left, *b = right;
	int order = a->number && b->number ? number_compare(*a->number, *b->number)
	                                   : !a->number - !b->number;

	return order ? order : span_compare_natural(a->text, b->text);
}

/* A key's high half is how many sizes sort before the entry, and its low half is its rank. */
uint64_t *
dictionary_sort_keys(const struct dictionary *dictionary)
{
	size_t count = dictionary->texts.count;
	struct entry *entries = allocate(count, sizeof *entries);

	for (size_t i = 0; i < count; i++)
		entries[i] = (struct entry){
		    dictionary->texts.keys[i],
		    number_is_present(dictionary->numbers[i]) ? &dictionary->numbers[i] : NULL};
	qsort(entries, count, sizeof *entries, compare_entries);
	uint64_t *keys = allocate(count, sizeof *keys);

	for (size_t rank = 0; rank < count; rank++) {
		double value =
		    entries[rank].number ? number_value(*entries[rank].number) : INFINITY;
		uint64_t sizes = value < 0             ? 0
		                 : value < FIRST_ENTRY ? (uint64_t)value + 1
		                                       : FIRST_ENTRY;

		keys[map_find(&dictionary->texts, entries[rank].text)] = sizes << 32 | (rank + 1);
	}
	free(entries);
	return keys;
}

void
dictionary_free(struct dictionary *dictionary)
{
	map_free(&dictionary->texts);
	free(dictionary->numbers);
}

void
values_add(struct names *values, struct span text, struct number number)
{
	struct number_text room;

	names_add(values, respell(text, number, &room));
}

bool
values_arrange(struct names *values, const struct names *given, const struct names *wanted)
{
	if (names_equal(given, wanted))
		return true;
	if (given->count != wanted->count)
		return false;
	struct names arranged = {0};

	for (size_t i = 0; i < wanted->count; i++) {
		int at = names_index(given, wanted->items[i]);

		if (at < 0) {
			names_free(&arranged);
			return false;
		}
		names_add(&arranged, span_of(values->items[at]));
	}
	names_free(values);
	*values = arranged;
	return true;
}
