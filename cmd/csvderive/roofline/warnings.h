/* What the roofline step says of its choices.  `used` has a bit for each quantity that it uses. */
#ifndef ROOFLINE_WARNINGS_H
#define ROOFLINE_WARNINGS_H

#include "schema/header/survey.h"
#include "stage.h"

/* Ends the program if any of them has equal candidates, with the options that settle them all. */
void roofline_refuse_ties(const struct stage *stage, const struct survey *survey, unsigned used);

/* Warns of each unit that was assumed or could be misread, and of what kept it from a rate. */
void roofline_warn_of_doubts(const struct stage *stage, const struct survey *survey, unsigned used,
                             bool has_tflops);

/* Says why a counter of Google Benchmark gives no rate. */
void roofline_warn_of_counters(const struct stage *stage, const struct survey *survey);

#endif
