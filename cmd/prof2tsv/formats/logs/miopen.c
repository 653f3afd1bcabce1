/*
 * MIOPEN_ENABLE_LOGGING_CMD=1 writes a command for MIOpenDriver at each call.  The options and
 * their defaults are those of MIOpen's driver/conv_driver.hpp.
 */
#include "formats/logs/log.h"

#define DRIVER "MIOpenDriver"

/* The first word of a command gives the types. */
static const struct command_word {
	const char *word;
	struct element in, out;
} command_words[] = {
    {"conv", {PRECISION_FP32}, {PRECISION_FP32}},
    {"convfp16", {PRECISION_FP16}, {PRECISION_FP16}},
    {"convbfp16", {PRECISION_BF16}, {PRECISION_BF16}},
    {"convint8", {PRECISION_INT8}, {PRECISION_INT32}},
    {"convfp8", {PRECISION_FP8}, {PRECISION_FP8}},
    {"convbfp8", {PRECISION_FP8}, {PRECISION_FP8}},
};

/* Depth, height and width. */
static const struct axis_options {
	const char *in, *filter, *stride, *padding, *dilation, *output_padding;
} axis_options[MOST_AXES] = {
    {"! in_d", "@ fil_d", "# conv_stride_d", "$ pad_d", "^ dilation_d", "% trans_output_pad_d"},
    {"H in_h", "y fil_h", "u conv_stride_h", "p pad_h", "l dilation_h", "Y trans_output_pad_h"},
    {"W in_w", "x fil_w", "v conv_stride_w", "q pad_w", "j dilation_w", "X trans_output_pad_w"},
};

static struct convolution_axis
read_axis(const struct fields *fields, const struct axis_options *options)
{
	struct span mode = fields_text(fields, "z pad_mode");
	struct convolution_axis axis = {
	    .in = fields_number(fields, options->in, 32),
	    .filter = fields_number(fields, options->filter, 3),
	    .stride = fields_number(fields, options->stride, 1),
	    .padding = span_is(mode, "valid") ? 0 : fields_number(fields, options->padding, 0),
	    .dilation = fields_number(fields, options->dilation, 1),
	    .output_padding = fields_number(fields, options->output_padding, 0),
	};

	if (span_is(mode, "same"))
		axis.out = ceil(axis.in / axis.stride);
	return axis;
}

static struct convolution
read_convolution(const struct fields *fields, const struct command_word *word)
{
	struct convolution convolution = {
	    .images = fields_number(fields, "n batchsize", 100),
	    .in_channels = fields_number(fields, "c in_channels", 3),
	    .out_channels = fields_number(fields, "k out_channels", 32),
	    .groups = fields_number(fields, "g group_count", 1),
	    .axis_count = fields_number(fields, "_ spatial_dim", 2) == 3 ? 3 : 2,
	    .is_transposed = span_is(fields_text(fields, "m mode"), "trans"),
	    .in = word->in,
	    .weight = word->in,
	    .out = word->out,
	};

	for (size_t i = 0; i < convolution.axis_count; i++)
		convolution.axes[i] =
		    read_axis(fields, &axis_options[MOST_AXES - convolution.axis_count + i]);
	return convolution;
}

/* A list of commands may lack the program's name.  NULL if the line is no convolution. */
static const struct command_word *
take_command_word(struct span *line)
{
	const char *driver = span_find(*line, span_of(DRIVER));
	struct span word;

	if (driver) {
		*line = span_between(driver, line->text + line->length);
		span_split(line, ' ', &word);
	}
	if (!span_split(line, ' ', &word) || !line->text || !span_starts(span_trim(*line), "-"))
		return NULL;
	for (size_t i = 0; i < LENGTH(command_words); i++)
		if (span_is(word, command_words[i].word))
			return &command_words[i];
	return NULL;
}

/* -F is a mask of the passes, in which 0 stands for all. */
static void
add_passes(struct log *log, struct convolution convolution)
{
	static const char *const ops[] = {"conv forward", "conv backward_data",
	                                  "conv backward_weights"};
	double mask = fields_number(&log->fields, "F forw", 0);

	if (!(mask >= 0 && mask <= 7)) {
		log_reject(log);
		return;
	}
	for (size_t i = 0; i < LENGTH(ops); i++) {
		convolution.passes = 1U << i;
		if (mask == 0 || ((unsigned)mask & convolution.passes)) {
			struct cost cost = model_convolution(&convolution);

			log_add(log, span_of(ops[i]), &cost, 1, NAN);
		}
	}
}

static void
read_line(struct log *log, struct span line)
{
	static struct tally others = {"command that is no convolution was left out",
	                              "commands that are no convolutions were left out"};
	bool is_logged = span_contains(line, "Command [");

	/* The search for an algorithm logs the same command as the call that follows it. */
	if (span_contains(line, "LogCmdFindConvolution"))
		return;
	const struct command_word *word = take_command_word(&line);

	if (!word) {
		tally_add(&others, log->place, 1);
		return;
	}
	if (span_ends(line, "\"")) /* a list can quote its commands */
		line.length--;
	fields_from_options(&log->fields, line);

	/* The library ends a command with these options.  Without them, defaults would be wrong. */
	if (is_logged && !fields_text(&log->fields, "F t").length) {
		log_reject(log);
		return;
	}
	struct convolution convolution = read_convolution(&log->fields, word);

	/* Here MIOpen's src/driver_arguments.cpp prints one group's channels, not all. */
	if (is_logged && convolution.is_transposed)
		convolution.out_channels *= convolution.groups;
	add_passes(log, convolution);
}

static bool
recognise(struct span line)
{
	if (span_starts(line, "conv"))
		return take_command_word(&line);
	return !span_starts(line, "#") && span_contains(line, DRIVER) && span_contains(line, " -");
}

const struct format miopen_format = {
    .name = "miopen",
    .read_line = read_line,
    .if_empty = "MIOpen logged no convolution here; run with MIOPEN_ENABLE_LOGGING_CMD=1",
    .recognise_line = recognise,
};
