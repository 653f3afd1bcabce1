#include "schema/aliases.h"

static const char circumstances[] = "hardware hardware_name roof bound precision dtype device "
                                    "device_name gpu gpu_name host hostname date timestamp";

bool
header_is_google_benchmark(const struct names *header)
{
	return names_index(header, "aggregate_name") >= 0 ||
	       (names_index(header, "real_time") >= 0 &&
	        (names_index(header, "time_unit") >= 0 || names_index(header, "iterations") >= 0));
}

/* Google Benchmark has a label too, which is mostly empty. */
int
row_name_column(const struct names *header)
{
	struct span rest = span_of(ALIASES_ROW_NAME), alias;
	int found = header_is_google_benchmark(header) ? names_index(header, "name") : NO_COLUMN;

	while (found == NO_COLUMN && span_split(&rest, ' ', &alias)) {
		for (int column = 0; column < (int)header->count; column++) {
			if (span_is(alias, header->items[column]))
				return column;
			if (found == NO_COLUMN && span_is_any_case(alias, header->items[column]))
				found = column;
		}
	}
	return found;
}

static bool
is_taken(int column, const int *taken, size_t count)
{
	for (size_t i = 0; i < count; i++)
		if (taken[i] == column)
			return true;
	return false;
}

int
row_name_guess(const struct names *header, const struct batch *batch, const int *taken,
               size_t taken_count)
{
	int first = NO_COLUMN;

	for (int column = 0; column < (int)batch->columns; column++) {
		struct span name = span_of(header->items[column]);

		if (batch_try_number(batch, 0, column).kind != NUMBER_TEXT ||
		    is_taken(column, taken, taken_count) || span_is_listed(name, circumstances))
			continue;
		if (name.length > 4 && span_ends_any_case(name, "name"))
			return column;
		if (first == NO_COLUMN)
			first = column;
	}
	return first;
}
