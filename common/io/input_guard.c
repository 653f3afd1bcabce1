#include "io/input_guard.h"

#include "base/diag.h"
#include "base/names.h"
#include "base/output.h"

static struct {
	bool has_started;
	const char *output_path;   /* or NULL */
	struct names early_inputs; /* that options named, and were read before -o was parsed */
} guard;

void
input_guard_start(const char *output_path)
{
	guard.has_started = true;
	guard.output_path = output_is_descriptor(output_path) ? NULL : output_path;
	for (size_t i = 0; i < guard.early_inputs.count; i++)
		input_guard_check(guard.early_inputs.items[i]);
	names_free(&guard.early_inputs);
}

void
input_guard_check(const char *path)
{
	if (!guard.has_started)
		names_add(&guard.early_inputs, span_of(path));
	else if (guard.output_path && output_is_same_file(guard.output_path, path))
		die_at(
		    (struct place){strcmp(path, "-") ? path : "stdin"},
		    "this input is also the output; give -o a file that is not among the inputs");
}
