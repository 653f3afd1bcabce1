/*
 * Whether a name is that of a time or of a rate.  In this folder, words.c cuts a name into words;
 * meaning.c reads the words as one quantity in one unit; clues.c adds what the rest of the table
 * says; and survey.c picks the best column for each quantity.
 */
#ifndef SCHEMA_HEADER_KIND_H
#define SCHEMA_HEADER_KIND_H

#include "schema/header/meaning.h"

enum measure_kind { MEASURE_OTHER, MEASURE_TIME, MEASURE_RATE };

/* ns/op and compile_time_s are times; ns_day, tokens/s and peak_gbps are rates. */
enum measure_kind kind_of_name(const char *name);

/* walkers_s is read as a time, as physics_s is, but it may be walkers per second. */
bool name_could_be_rate(const char *name);

#endif
