#include "gate.h"

#include <inttypes.h>

#include "measure/rows.h"
#include "schema/aliases.h"

/* Sparsity can double a dense peak, and nothing gives more. */
enum { MOST_TIMES_PEAK = 2 };

void
gate_start(const struct gate *gate, struct gate_batch *verdicts, const struct batch *batch)
{
	int label = row_name_column(gate->header);

	if (label == NO_COLUMN && batch->rows)
		label = row_name_guess(gate->header, batch, NULL, 0);
	verdicts->label = label == 0 ? NO_COLUMN : label;
	verdicts->counts = (struct gate_counts){0};
	verdicts->complaints.length = 0;
}

static void
add_row_name(struct buffer *sentence, struct span first, struct span label)
{
	buffer_add_byte(sentence, '"');
	buffer_add_string(sentence, excerpt(first).text);
	buffer_add_byte(sentence, '"');
	if (label.length) {
		buffer_add_string(sentence, " (");
		buffer_add_string(sentence, excerpt(label).text);
		buffer_add_byte(sentence, ')');
	}
}

/* Three digits, or as many more as show that 49.996 is not 50. */
static struct number_text
percent_text(double percent, double minimum)
{
	if (percent < 0.99 * minimum)
		return number_text(percent, 3);
	for (int digits = 3; digits < 17; digits++)
		if (number_round(percent, digits) < minimum)
			return number_text(percent, digits);
	return number_text(percent, 0);
}

void
gate_check(const struct gate *gate, struct gate_batch *verdicts, const struct batch *batch,
           size_t row, double percent, double times_peak)
{
	struct buffer *sentence = &verdicts->sentence;

	/* Google Benchmark's rows of standard deviations are no runs, and have no rate. */
	if (isnan(percent) && row_kind(batch, row) == ROW_SPREAD)
		return;
	verdicts->counts.rows++;
	bool is_impossible = times_peak > MOST_TIMES_PEAK;

	if (row_kind(batch, row) == ROW_FAILED)
		percent = NAN;
	if (!is_impossible && percent >= gate->minimum_percent * (1 - PERCENT_NOISE))
		return;
	sentence->length = 0;
	add_row_name(sentence, batch_cell(batch, row, 0),
	             batch_optional_cell(batch, row, verdicts->label));
	if (is_impossible) {
		verdicts->counts.impossible++;
		buffer_format(sentence,
		              " runs at %s times its compute ceiling, which cannot be true; check "
		              "the units, the precision and the device",
		              number_text(times_peak, 3).text);
	} else if (isnan(percent)) {
		verdicts->counts.unmeasured++;
		buffer_add_string(sentence, " has no measurement to hold against a ceiling");
	} else {
		verdicts->counts.slow++;
		buffer_add_string(sentence, " reaches ");
		buffer_add_string(sentence, percent_text(percent, gate->minimum_percent).text);
		buffer_add_string(sentence, "% of its ceiling");
	}
	struct place place = batch_place(batch, row, NO_COLUMN);

	diag_add_complaint(&verdicts->complaints, place.file, place.line, buffer_span(sentence));
}

void
gate_collect(struct gate *gate, const struct gate_batch *verdicts)
{
	gate->counts.rows += verdicts->counts.rows;
	gate->counts.slow += verdicts->counts.slow;
	gate->counts.unmeasured += verdicts->counts.unmeasured;
	gate->counts.impossible += verdicts->counts.impossible;
	if (verdicts->complaints.length)
		diag_print_lines(buffer_span(&verdicts->complaints));
}

void
gate_batch_free(struct gate_batch *verdicts)
{
	buffer_free(&verdicts->complaints);
	buffer_free(&verdicts->sentence);
}

void
gate_finish(const struct gate *gate, struct filter *filter)
{
	struct number_text minimum = number_text(gate->minimum_percent, 0);
	struct gate_counts counts = gate->counts;
	int64_t failed = counts.slow + counts.unmeasured + counts.impossible;
	struct buffer reasons = {0};

	if (counts.slow)
		buffer_format(&reasons, ", %" PRId64 " under %s%%", counts.slow, minimum.text);
	if (counts.unmeasured)
		buffer_format(&reasons, ", %" PRId64 " with no measurement", counts.unmeasured);
	if (counts.impossible)
		buffer_format(&reasons, ", %" PRId64 " impossibly fast", counts.impossible);
	if (!counts.rows)
		filter_fail_gate(filter, "--fail-below %s: there are no rows to check",
		                 minimum.text);
	else if (failed)
		filter_fail_gate(filter, "%" PRId64 " of %" PRId64 " row%s failed --fail-below: %s",
		                 failed, counts.rows, counts.rows == 1 ? "" : "s",
		                 buffer_string(&reasons) + strlen(", "));
	buffer_free(&reasons);
}
