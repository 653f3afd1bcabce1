/* What a stage's columns mean, for the roofline step and for totals. */
#ifndef ROOFLINE_COLUMNS_H
#define ROOFLINE_COLUMNS_H

#include "schema/header/survey.h"
#include "stage.h"

/* A new array, by position.  A column that is still the input's has the input's clues too. */
struct meaning *roofline_meanings(const struct stage *stage) NEVER_NULL;

struct survey roofline_survey(const struct stage *stage);

/* An expression for the column's values in the standard unit of their quantity. */
const char *roofline_standard_value(struct stage *stage, struct finding finding) NEVER_NULL;

/* An expression that is true in Google Benchmark's stddev and cv rows; NULL for other tables. */
const char *roofline_spread_test(const struct stage *stage);

/* Binds an expression for a number that the program wrote.  It is missing in those rows. */
struct node *roofline_bind(struct stage *stage, const char *text) NEVER_NULL;

/* Google Benchmark writes a counter that it has divided by the time just like any other. */
bool roofline_is_unclear_counter(const struct stage *stage, int position);

#endif
