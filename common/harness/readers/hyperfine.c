/* hyperfine --export-json.  Each of its times is a process. */
#include "harness/readers/reader.h"

/* An exit code of null is death by a signal.  Before 1.12 there were no codes. */
static void
add_run(struct results *results, const struct json *code, const struct json *time,
        const struct json *memory)
{
	results->process++;
	if (code && number_value(json_number(code)) != 0) {
		results_status(results, RESULT_FAILED);
		return;
	}
	results_main_value(results, number_value(json_number(time)), span_of("s"));
	if (memory)
		results_value(results, span_of("memory"), number_value(json_number(memory)),
		              span_of("B"));
}

/* Version 1 has a list for each quantity, and version 2 an object for each run. */
static void
read_command(struct results *results, const struct json *result)
{
	const struct json *runs = json_member(result, "measurements");
	const struct json *codes = json_member(result, "exit_codes"), *code = json_first(codes);
	const struct json *sizes = json_member(result, "memory_usage_byte"),
	                  *size = json_first(sizes);
	struct span name = member_text(result, "name");
	size_t before = results->seen;

	results_case(results, name.length ? name
	                                  : json_text(results_require(results, result, "command",
	                                                              JSON_STRING)));
	add_parameters(results, json_member(result, "parameters"));
	JSON_EACH (run, runs)
		add_run(results, json_member(run, "exit_code"),
		        json_member(json_member(run, "time_wall_clock"), "value"),
		        json_member(json_member(run, "memory_peak_resident"), "value"));
	JSON_EACH (time, runs ? NULL : results_require(results, result, "times", JSON_ARRAY)) {
		add_run(results, code, time, size);
		code = json_next(codes, code);
		size = json_next(sizes, size);
	}
	if (results->seen == before)
		results_status(results, RESULT_FAILED);
}

static void
read_json(struct results *results, const struct json *root)
{
	JSON_EACH (result, json_member(root, "results"))
		read_command(results, result);
}

const struct harness hyperfine_harness = {
    "hyperfine",
    "time_s",
    "command",
    .keys = {{{"\"results\"", "\"command\"|\"schema_version\"", "\"times\"|\"time_wall_clock\""},
              "{"}},
    .member = "results",
    .read_json = read_json,
};
