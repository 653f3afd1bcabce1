#include "results.h"

#include <stdlib.h>

#include "base/memory.h"
#include "number/date.h"
#include "schema/unit.h"

static ALWAYS_INLINE void
write_row(struct writer *writer, struct frame *frame, const struct plan *plan, size_t row)
{
	const struct batch *batch = frame->batch; /* groups have none, and no column to copy */
	const struct plan_part *end = plan->parts + plan->part_count;

	for (const struct plan_part *part = plan->parts; part < end; part++) {
		if (batch && part->copied) {
			batch_write_cells(writer, batch, row, part->first, part->copied);
			continue;
		}
		struct number value = frame->registers[part->first].values[row];

		if (UNLIKELY(value.kind == NUMBER_TEXT || value.is_wide))
			writer_text(writer, frame_text(frame, value, row));
		else
			writer_number(writer, value);
	}
	writer_end_row(writer);
}

/* The usual plan: the input's columns as they are, and then some that are computed. */
static bool
only_adds_columns(const struct plan *plan, const struct batch *batch)
{
	for (size_t i = 1; i < plan->part_count; i++)
		if (plan->parts[i].copied)
			return false;
	return batch->plain && plan->part_count > 1 && plan->parts[0].first == 0 &&
	       plan->parts[0].copied;
}

/* The fast path for such a plan, which prints the reals a column at a time. */
static void
write_extended_rows(struct writer *writer, struct frame *frame, const struct batch batch,
                    const struct plan *plan)
{
	const bool *kept = frame->kept;
	size_t added = plan->part_count - 1;
	int copied = plan->parts[0].copied;
	struct printed_real *printed = allocate(added * NUMBER_AT_ONCE, sizeof *printed);

	for (size_t first = 0; first < batch.good_rows; first += NUMBER_AT_ONCE) {
		size_t count = MIN(batch.good_rows - first, NUMBER_AT_ONCE);

		for (size_t i = 0; i < added; i++)
			number_print_reals(frame->registers[plan->parts[i + 1].first].values +
			                       first,
			                   kept + first, count, printed + i * NUMBER_AT_ONCE);
		for (size_t row = first; row < first + count; row++)
			if (kept[row] &&
			    !writer_extended_row(writer, batch_cells(&batch, row, 0, copied),
			                         printed + (row - first), added))
				write_row(writer, frame, plan, row);
	}
	free(printed);
}

void
results_write(struct writer *writer, struct frame *frame, const struct plan *plan)
{
	const struct batch *batch = frame->batch;
	size_t rows = batch ? batch->good_rows : frame->rows;

	if (batch && !writer->digits && only_adds_columns(plan, batch)) {
		write_extended_rows(writer, frame, *batch, plan);
		return;
	}
	for (size_t row = 0; row < rows; row++)
		if (frame->kept[row])
			write_row(writer, frame, plan, row);
}

/* The value of text such as 900 us, 1.5G, 1-02:03:04 or 2.5x; else NaN. */
static double
magnitude_of(struct span text, enum number_style style)
{
	struct span digits, unit;

	if (duration_has_colon(text))
		return duration_seconds(text);
	if (unit_split(text, &digits, &unit))
		return unit_to_base(unit_parse(unit), number_value(number_parse(digits, style)));
	for (digits = (struct span){text.text, 0};
	     digits.length < text.length && strchr("0123456789.,", text.text[digits.length]);)
		digits.length++;
	unit = span_after(text, digits.length);
	if (!span_is_listed(unit, "k m g t x ×"))
		return NAN;
	return number_value(number_parse(digits, style)) *
	       (span_is_listed(unit, "x ×") ? 1 : unit_binary_size(unit));
}

/* Text such as 900 us is a number too, in its base unit. */
static void
add_key(struct buffer *key, struct frame *frame, struct number value, size_t row, bool falls)
{
	struct number number = frame_try_number(frame, value, row);

	if (number.kind == NUMBER_TEXT) {
		double size =
		    magnitude_of(frame_text(frame, value, row), frame_style(frame, value));

		number = isnan(size) ? number : value_real(size);
	}
	if (number.kind == NUMBER_TEXT)
		sort_key_add_text(key, frame_text(frame, value, row), falls);
	else if (number.kind <= NUMBER_MISSING)
		sort_key_add_number(key, number, falls);
	else /* its decimal mark is in doubt, which this reports */
		sort_key_add_number(key, frame_number(frame, value, row), falls);
}

const struct span *
results_make_keys(const struct stage *stage, struct frame *frame)
{
	struct span *keys = frame_scratch(frame);

	frame->work.length = 0;
	for (size_t row = 0; row < frame->rows; row++) {
		size_t start = frame->work.length;

		for (size_t i = 0; frame->kept[row] && i < stage->order.key_count; i++)
			add_key(&frame->work, frame,
			        stage_value(frame, stage->order.keys[i].variable, row), row,
			        stage->order.keys[i].falls);
		keys[row].length = frame->work.length - start;
	}
	frame_point_into_work(frame, keys);
	return keys;
}

struct run
results_sort(const struct sorter *sorter, const struct writer *writer, struct writer *part,
             struct frame *frame, const struct plan *plan, const struct span *keys)
{
	struct buffer *records = &part->text;
	size_t count = 0;

	writer_start_part(part, writer);
	for (size_t row = 0; row < frame->rows; row++) {
		if (!frame->kept[row] || (sorter && !sorter_wants(sorter, keys[row])))
			continue;
		struct record_head head = {(uint32_t)keys[row].length};
		size_t start = records->length;

		buffer_add(records, &head, sizeof head);
		buffer_add_span(records, keys[row]);
		size_t row_start = part->row_start = records->length;

		write_row(part, frame, plan, row);
		head.row_length = (uint32_t)(records->length - row_start);
		memcpy(records->text + start, &head, sizeof head);
		count++;
	}
	return sort_records(buffer_span(records), count);
}
