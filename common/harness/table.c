/* The results as a table: its columns, and its values in base units. */
#include <stdlib.h>

#include "base/memory.h"
#include "harness/readers/reader.h"
#include "table/columns.h"
#include "table/keys.h"

enum { LONGEST_TABLE = 256 << 20 };

static const char own_columns[] =
    "benchmark,parameters,metric,value,unit,better,status,process,commit,date,file";

/* unit_parse knows no picoseconds, and counts only operations. */
static struct unit
parse_unit(struct span top, struct span bottom)
{
	static const char counted[] = "iter iters iteration iterations elem item items";
	bool is_each = span_is_listed(bottom, "op") || span_is_listed(bottom, counted);
	struct unit unit = unit_parse(span_is(top, "ps") ? span_of("ns") : top);

	if (unit_is(unit, DIMENSION_TIME, DIMENSION_NONE) && (!bottom.length || is_each)) {
		unit.power -= span_is(top, "ps") ? 3 : 0;
		return unit;
	}
	for (size_t cut = 0; cut <= 1 && cut < top.length; cut++)
		if (span_is_listed(span_after(top, cut), counted)) {
			char *text =
			    string_format("%.*sop/%.*s", (int)cut, top.text, SPAN_ARGS(bottom));

			unit = unit_parse(span_of(text));
			free(text);
			return unit;
		}
	return (struct unit){DIMENSION_NONE};
}

struct conversion
results_conversion(struct span name)
{
	struct span top = name, bottom = name;

	span_split(&bottom, '/', &top);
	struct unit unit = parse_unit(top, bottom);
	struct conversion unchanged = {{.multiple = 1}, name};

	unit = unit_is_known(unit) ? unit : unit_parse(name);
	if (unit_is(unit, DIMENSION_TIME, DIMENSION_NONE))
		return (struct conversion){unit, span_of("s"), DIRECTION_LOWER};
	if (unit_is(unit, DIMENSION_BYTES, DIMENSION_TIME))
		return (struct conversion){unit, span_of("B/s"), DIRECTION_HIGHER};
	if (unit_is(unit, DIMENSION_FLOP, DIMENSION_TIME))
		return (struct conversion){unit, span_of("FLOP/s"), DIRECTION_HIGHER};
	if (unit_is(unit, DIMENSION_OPERATIONS, DIMENSION_TIME))
		return (struct conversion){unit, span_of("op/s"), DIRECTION_HIGHER};
	if (unit_parse(bottom).of == DIMENSION_TIME)
		unchanged.direction = DIRECTION_HIGHER;
	else if (span_is_listed(bottom, "op iter") ||
	         unit_is(unit, DIMENSION_BYTES, DIMENSION_NONE))
		unchanged.direction = DIRECTION_LOWER;
	return unchanged;
}

/* The column of whole names, or NULL if the table has none. */
static const char *
name_column(const struct results *results)
{
	return results->request.keeps_names && results->first_harness
	           ? results->first_harness->name_column
	           : NULL;
}

struct names
results_header(const struct results *results)
{
	struct names header = {0}, own = {0}, parameters = {0};

	names_add_list(&own, own_columns);
	if (name_column(results))
		names_add(&own, span_of(name_column(results)));
	for (size_t i = 0; i < own.count; i++)
		names_add(&header, span_of(own.items[i]));
	for (size_t i = 0; i < results->parameter_names.count; i++)
		if (results->columns[i].is_shown)
			names_add(&parameters, results->parameter_names.keys[i]);
	columns_add_apart(&header, &parameters, &own, &own, "param_", "");
	names_free(&own);
	names_free(&parameters);
	return header;
}

static size_t
by_parameter(const struct results *results)
{
	const char *by = results->request.by;

	return by ? map_find(&results->parameter_names, span_of(by)) : MAP_ABSENT;
}

/* Replaces the text with the case's "n=8 dtype=f32". */
static struct span
join_parameters(const struct results *results, const struct result_case *of, struct buffer *text)
{
	size_t by = by_parameter(results);

	text->length = 0;
	for (const struct parameter *at = of->parameters; at; at = at->next)
		if (results->columns[at->column].is_shown && at->column != by)
			buffer_format(text, "%s%s=%s", text->length ? " " : "",
			              results->parameter_names.keys[at->column].text, at->value);
	return buffer_span(text);
}

/* hyperfine -n can give one name to a whole scan of parameters. */
static bool
names_tell_cases_apart(const struct results *results)
{
	struct map names = {0}, cases = {0};
	struct buffer text = {0}, key = {0};

	for (size_t i = 0; i < results->count; i++) {
		const struct result_case *of = results->rows[i].of;

		if (i && of == results->rows[i - 1].of)
			continue;
		map_add(&names, span_of(of->full_name));
		map_add(&cases, KEY_JOIN(&key, span_of(of->full_name),
		                         join_parameters(results, of, &text)));
	}
	bool are_distinct = names.count == cases.count;

	map_free(&names);
	map_free(&cases);
	buffer_free(&text);
	buffer_free(&key);
	return are_distinct;
}

struct names
results_keys(const struct results *results)
{
	struct names keys = {0};
	const char *name = name_column(results);

	/* A whole name such as copy/threads:2 still holds the parameter of --by. */
	if (name && by_parameter(results) != MAP_ABSENT && strcmp(name, "name") == 0)
		name = NULL;
	names_add(&keys, span_of(name ? name : "benchmark"));
	if (!name || !names_tell_cases_apart(results))
		names_add(&keys, span_of("parameters"));
	return keys;
}

static void
write_measurement(struct writer *writer, const struct result *row, struct conversion conversion,
                  bool keeps_unit)
{
	static const char *const directions[] = {"", "lower", "higher"};
	static const char *const statuses[] = {"ok", "failed", "skipped"};
	double value = keeps_unit ? row->value : unit_to_base(conversion.from, row->value);
	enum result_status status = row->status || isfinite(value) ? row->status : RESULT_FAILED;

	writer_string(writer, row->metric);
	writer_real(writer, status == RESULT_OK ? value : NAN);
	writer_text(writer, keeps_unit ? span_of(row->unit) : conversion.to);
	writer_string(writer, directions[row->direction ? row->direction : conversion.direction]);
	writer_string(writer, statuses[status]);
	writer_integer(writer, row->process);
}

static void
write_origin(struct writer *writer, const struct results *results, const struct result_case *of,
             const char **values)
{
	writer_string(writer, of->commit);
	writer_string(writer, of->date);
	writer_string(writer, of->file);
	if (name_column(results))
		writer_string(writer, of->full_name);
	for (const struct parameter *at = of->parameters; at; at = at->next)
		values[at->column] = at->value;
	for (size_t i = 0; i < results->parameter_names.count; i++) {
		if (results->columns[i].is_shown)
			writer_string(writer, values[i] ? values[i] : "");
		values[i] = NULL;
	}
}

void
results_write_rows(const struct results *results, struct writer *writer)
{
	const char **values = allocate(results->parameter_names.count + 1, sizeof *values);
	struct conversion conversion = {0};
	struct buffer parameters = {0};
	int64_t processes = 0;

	for (size_t i = 0; i < results->count; i++) {
		const struct result *before = i ? &results->rows[i - 1] : NULL;
		struct result row = results->rows[i];

		if (!before || row.unit != before->unit)
			conversion = results_conversion(span_of(row.unit));
		if (!before || row.of != before->of)
			join_parameters(results, row.of, &parameters);
		processes += !before || row.process != before->process;
		row.process = processes;
		writer_string(writer, row.of->benchmark);
		writer_text(writer, buffer_span(&parameters));
		write_measurement(writer, &row, conversion, name_column(results) != NULL);
		write_origin(writer, results, row.of, values);
		writer_end_row(writer);
		if (writer->text.length > LONGEST_TABLE)
			die_at(
			    (struct place){row.of->file},
			    "the values, each with its name, pass the limit of 256 MiB; pipe them "
			    "through bench2tsv");
	}
	buffer_free(&parameters);
	free(values);
}
