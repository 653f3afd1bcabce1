/* hyperfine --export-json.  Each of its times is a process. */
#include "harness/readers/reader.h"

static void
read_command(struct results *results, const struct json *result)
{
	const struct json *times = results_require(results, result, "times", JSON_ARRAY);
	const struct json *codes = json_member(result, "exit_codes"), *code = json_first(codes);
	const struct json *sizes = json_member(result, "memory_usage_byte"),
	                  *size = json_first(sizes);

	results_case(results, json_text(results_require(results, result, "command", JSON_STRING)));
	add_parameters(results, json_member(result, "parameters"));
	if (!json_first(times))
		results_status(results, RESULT_FAILED);
	JSON_EACH (time, times) {
		results->process++;
		if (code && !span_is(json_text(code), "0")) { /* null is death by a signal */
			results_status(results, RESULT_FAILED);
		} else {
			results_main_value(results, number_value(json_number(time)), span_of("s"));
			if (size)
				results_value(results, span_of("memory"),
				              number_value(json_number(size)), span_of("B"));
		}
		code = code ? json_next(codes, code) : NULL;
		size = size ? json_next(sizes, size) : NULL;
	}
}

static void
read_json(struct results *results, const struct json *root)
{
	JSON_EACH (result, json_member(root, "results"))
		read_command(results, result);
}

const struct harness hyperfine_harness = {
    "hyperfine",         "time_s",
    "command",           .keys = {{{"\"results\"", "\"command\"", "\"times\""}, "{"}},
    .member = "results", .read_json = read_json,
};
