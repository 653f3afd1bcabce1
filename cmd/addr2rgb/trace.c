#include "trace.h"

#include <inttypes.h>

struct reading {
	struct trace *trace;
	const struct trace_pass *pass;
};

static void
work_on_batch(const void *context, struct batch *batch, void *state)
{
	const struct reading *reading = context;
	struct decoded *decoded = state;

	decode_batch(&reading->trace->decoder, batch, decoded);
	if (reading->pass->work)
		reading->pass->work(reading->pass->context,
		                    (struct accesses){decoded->accesses, decoded->count},
		                    &batch->out);
}

static void
add_totals(struct trace *trace, const struct decoded *decoded)
{
	trace->inside += (int64_t)decoded->inside;
	for (size_t i = 0; trace->decoder.width_is_assumed && i < decoded->count; i++) {
		trace->ones |= (uint64_t)decoded->accesses[i].offset;
		trace->zeros |= ~(uint64_t)decoded->accesses[i].offset;
	}
	for (int i = 0; i < IDENTIFIERS; i++)
		trace->largest[i] = MAX(trace->largest[i], decoded->largest[i]);
	outside_range_widen(&trace->outside_range, decoded->outside_range.lowest);
	outside_range_widen(&trace->outside_range, decoded->outside_range.highest);
	trace->outside_range.has_leading_zero |= decoded->outside_range.has_leading_zero;
}

static void
collect_batch(void *context, struct batch *batch, void *state)
{
	const struct reading *reading = context;
	const struct decoded *decoded = state;

	if (reading->trace->passes == 0)
		add_totals(reading->trace, decoded);
	if (reading->pass->collect)
		reading->pass->collect(reading->pass->context,
		                       (struct accesses){decoded->accesses, decoded->count},
		                       &batch->out);
}

static struct number_text
address_text(struct number address)
{
	struct number_text text = {{0}};

	if (address.kind != NUMBER_INTEGER)
		return number_text(address.real, 0);
	number_print_integer(text.text, address.integer);
	return text;
}

static _Noreturn void
fail_outside(const struct trace *trace)
{
	const struct matrix *matrix = &trace->decoder.options.matrix;
	const struct outside_range *range = &trace->outside_range;
	struct place place = {table_place(trace->table).file};
	struct buffer remedy = {0};

	if (!number_is_present(range->lowest))
		die_at(place, "no row is a complete access");
	if (range->has_leading_zero)
		buffer_add_string(&remedy, "; if they are hexadecimal, " ADD_PREFIX);
	else if (range->lowest.kind == NUMBER_INTEGER && range->lowest.integer >= 0)
		buffer_format(&remedy, ", such as --base 0x%" PRIx64,
		              (uint64_t)range->lowest.integer);
	die_at(place,
	       "no address is inside the matrix, which is %" PRId64 " bytes from %" PRId64
	       ": they run from %s to %s; give the matrix's own address with --base%s",
	       matrix_size(matrix), matrix->base, address_text(range->lowest).text,
	       address_text(range->highest).text, buffer_string(&remedy));
}

/* Accesses are aligned to their width, so the lowest bit in which two differ is a bound on it. */
static void
check_width(const struct trace *trace)
{
	uint64_t differing = trace->ones & trace->zeros, step = differing & -differing;
	struct place place = {table_place(trace->table).file};

	if (trace->decoder.width_is_assumed && step && step < USUAL_WIDTH)
		die_at(place,
		       "the addresses go in steps of %" PRIu64
		       " bytes, so an access may not be the usual %d "
		       "wide; give its width, such as -w %" PRIu64,
		       step, USUAL_WIDTH, step);
}

void
trace_run(struct trace *trace, const struct trace_pass *pass)
{
	struct reading reading = {trace, pass};

	if (trace->passes > 0)
		table_rewind(trace->table);
	table_run(trace->table,
	          &(struct table_job){work_on_batch, collect_batch, decoded_free, &reading,
	                              sizeof(struct decoded), pass->writer, pass->live});
	if (trace->passes++ > 0)
		return;
	trace->decoder.is_quiet = true;
	table_require_rows(trace->table);
	if (trace->inside == 0)
		fail_outside(trace);
	tally_report();
	check_width(trace);
}

void
trace_open(struct trace *trace, struct table *table, struct trace_options options)
{
	*trace =
	    (struct trace){.table = table, .outside_range = {{NUMBER_MISSING}, {NUMBER_MISSING}}};
	decoder_open(&trace->decoder, table, options);
}
