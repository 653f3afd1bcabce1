/* prof2tsv: a profiler's export as a table. */
#include <stdlib.h>

#include "formats/logs/log.h"

/* The choices of --format, which comes first, are filled in by main. */
static struct option_spec options[] = {
    {0, "format", "NAME", "read this format, whatever the content looks like",
     OPTION(CHOICE, job, format)},
    {'p', "precision", "NAME", "the FLOPs to count, or all (the largest kind)",
     OPTION(CHOICE, job, precision), .choices = PRECISION_NAMES "|all"},
    {0, "levels", NULL, "write a row for each memory level, for a hierarchical roofline",
     OPTION(FLAG, job, levels)},
    {0, "counters", NULL, "add every raw counter, in base units", OPTION(FLAG, job, counters)},
    {0, "arch", "NAME",
     "the device that the counters are from, such as gfx90a, if the file does not say",
     OPTION(TEXT, job, arch)},
    {0, "launches", NULL, "in a PyTorch trace, write a row for each kernel, with no FLOPs",
     OPTION(FLAG, job, launches)},
    {0, "stacks", NULL, "in a PyTorch trace, add each call's stack, for a flame graph",
     OPTION(FLAG, job, stacks)},
    {0, "operators", "FILE", "in a PyTorch trace, add or replace operator models",
     OPTION(TEXT, job, operators)},
    {0, "rank", "NAME",
     "the rank of a timeline that states none (its file's name, if there are several)",
     OPTION(TEXT, job, rank)},
    {0},
};

static const struct command command = {
    .name = "prof2tsv",
    .summary = "make a table of a profiler's export, a trace or a library's log",
    .synopsis = "[OPTION...] [FILE...]\n[OPTION...] UI_OUTPUT_FOLDER...",
    .example = "prof2tsv trace.json.gz | csvderive | roofceil | timerank | svgplot > time.svg\n"
               "prof2tsv rank*.sqlite | timesplit\n"
               "prof2tsv ncu.csv | csvderive -g kernel | roofceil -h h100-sxm | svgplot > r.svg\n"
               "prof2tsv ui_output_agent_1_dispatch_2 | csvderive -r waves",
    .options = options,
};

int
main(int argc, char **argv)
{
	struct job job = {.precision = PICK_LARGEST, .format = FORMAT_BY_CONTENT};
	char *names = format_names();

	options[0].choices = names;
	filter_start(&job.filter, &command, &job, argc, argv);
	if (job.rank && job.filter.files.count > 1)
		die_usage("--rank names the rank of one file; without it, each file is a rank");
	format_choose(&job);
	if (job.chosen->read)
		job.chosen->read(&job);
	else
		call_table_read(&job,
		                job.chosen->read_line ? log_read_file : job.chosen->read_file);
	profile_free(&job.profile);
	free(names);
	return filter_finish(&job.filter);
}
