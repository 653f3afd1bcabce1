#include "expression/frame.h"

#include <stdlib.h>

#include "base/memory.h"
#include "expression/patterns.h"
#include "io/encoding.h"

static struct tally bad_guesses;
static struct tally bad_group_values = {"bad value of a group was taken as missing",
                                        "bad values of groups were taken as missing"};

static void
free_arrays(struct frame *frame)
{
	for (size_t i = 0; i < frame->register_count; i++)
		free(frame->registers[i].values);
	while (frame->scratch_count)
		free(frame->scratch[--frame->scratch_count]);
	free(frame->registers);
	free(frame->kept);
}

void
frame_start(struct frame *frame, size_t rows, size_t registers)
{
	if (rows >= frame->capacity) {
		free_arrays(frame);
		frame->capacity = rows + rows / 8 + 1;
		frame->kept = allocate(frame->capacity, sizeof *frame->kept);
		frame->registers = allocate(registers, sizeof *frame->registers);
		frame->register_count = registers;
		for (size_t i = 0; i < registers; i++)
			frame->registers[i].values =
			    allocate(frame->capacity, sizeof(struct number));
	}
	for (size_t i = 0; i < registers; i++)
		frame->registers[i].is_loaded = false;
	memset(frame->kept, true, rows);
	frame->rows = rows;
	frame->scratch_used = frame->text_count = 0;
	arena_free(&frame->arena);
}

void
frame_free(struct frame *frame)
{
	free_arrays(frame);
	free(frame->scratch);
	free(frame->texts);
	arena_free(&frame->arena);
	buffer_free(&frame->work);
	patterns_free(frame->patterns);
}

void *
frame_scratch(struct frame *frame)
{
	if (frame->scratch_used == frame->scratch_count)
		APPEND(frame->scratch, frame->scratch_count, frame->scratch_capacity,
		       allocate(frame->capacity, sizeof(struct number)));
	return frame->scratch[frame->scratch_used++];
}

struct number
frame_borrow_text(struct frame *frame, struct span text)
{
	APPEND(frame->texts, frame->text_count, frame->text_capacity, text);
	return (struct number){NUMBER_TEXT, .integer = -(int64_t)frame->text_count};
}

struct number
frame_copy_text(struct frame *frame, struct span text)
{
	return frame_borrow_text(frame,
	                         (struct span){arena_copy(&frame->arena, text), text.length});
}

struct number
frame_copy_as_cell(struct frame *frame, struct span bytes)
{
	struct buffer cell = {0};

	encoding_add_cell(&cell, bytes);
	struct number value = frame_copy_text(frame, buffer_span(&cell));

	buffer_free(&cell);
	return value;
}

static bool
is_cell(struct number value)
{
	return value.kind == NUMBER_TEXT && value.integer >= 0;
}

struct span
frame_text(struct frame *frame, struct number value, size_t row)
{
	char digits[NUMBER_ROOM];

	if (is_cell(value))
		return batch_cell(frame->batch, row, (int)value.integer);
	if (value.kind == NUMBER_TEXT)
		return frame->texts[-value.integer - 1];
	if (value.kind == NUMBER_MISSING)
		return span_of("");
	struct span text =
	    span_between(digits, number_is_whole(value) ? number_print_whole(digits, value)
	                                                : number_print(digits, value.real));

	return (struct span){arena_copy(&frame->arena, text), text.length};
}

struct number
frame_try_number(struct frame *frame, struct number value, size_t row)
{
	if (is_cell(value))
		return batch_try_number(frame->batch, row, (int)value.integer);
	return value.kind == NUMBER_TEXT ? number_parse(frame_text(frame, value, row), STYLE_OPEN)
	                                 : value;
}

struct number
frame_number(struct frame *frame, struct number value, size_t row)
{
	if (is_cell(value) && frame->bad_values == BAD_VALUES_FAIL)
		return batch_number(frame->batch, row, (int)value.integer);
	struct number number = frame_try_number(frame, value, row);

	return number.kind <= NUMBER_MISSING ? number
	                                     : frame_reject(frame, value, row, "a plain number");
}

enum number_style
frame_style(const struct frame *frame, struct number value)
{
	return is_cell(value) ? batch_style(frame->batch, (int)value.integer) : STYLE_OPEN;
}

struct number
frame_reject(struct frame *frame, struct number value, size_t row, const char *what)
{
	struct excerpt shown = excerpt(frame_text(frame, value, row));

	if (frame->bad_values == BAD_VALUES_WARN)
		frame_warn(
		    frame, row, &bad_guesses,
		    arena_format(
		        &frame->arena,
		        "\"%s\" is not %s, so it and any others like it are taken as missing",
		        shown.text, what));
	if (frame->bad_values != BAD_VALUES_FAIL)
		return MISSING;
	if (frame->batch)
		batch_reject(frame->batch, row, is_cell(value) ? (int)value.integer : NO_COLUMN,
		             "\"%s\" is not %s", shown.text, what);
	else if (!frame->lenient)
		die("after grouping, \"%s\" is not %s; --lenient takes such values as missing",
		    shown.text, what);
	else if (!frame->is_repeat)
		tally_warn(&bad_group_values, (struct place){0}, "after grouping, \"%s\" is not %s",
		           shown.text, what);
	return MISSING;
}

void
frame_fail(struct frame *frame, size_t row, const char *message)
{
	if (!frame->batch)
		die("%s", message);
	batch_fail(frame->batch, row, NO_COLUMN, "%s", message);
}

void
frame_count(struct frame *frame, size_t row, struct tally *tally)
{
	if (frame->is_repeat)
		return;
	if (frame->batch)
		batch_count(frame->batch, row, tally);
	else
		tally_add(tally, (struct place){0}, 1);
}

void
frame_warn(struct frame *frame, size_t row, struct tally *tally, const char *message)
{
	if (frame->is_repeat)
		return;
	if (frame->batch)
		batch_warn(frame->batch, row, NO_COLUMN, tally, "%s", message);
	else
		tally_warn(tally, (struct place){0}, "%s", message);
}

void
frame_point_into_work(const struct frame *frame, struct span *spans)
{
	const char *text = buffer_span(&frame->work).text;

	for (size_t row = 0; row < frame->rows; text += spans[row++].length)
		spans[row].text = text;
}
