/* The table reader, the roofline step and expressions. */
#include "../fuzz.h"
#include "../tool.h"

/* Neither the scanner nor the way that a pipe splits its reads may change a byte. */
static void
check(const struct run *run)
{
	static struct run again = {.longest_read = 7};

	tool_check_table(run);
	again.main = run->main;
	again.arguments = run->arguments;
	again.input = run->input;
	setenv("RIDGEPOLE_SCANNER", "portable", 1);
	process_run(&again);
	unsetenv("RIDGEPOLE_SCANNER");
	REQUIRE(again.status == 0 &&
	            span_equal(buffer_span(&again.output), buffer_span(&run->output)),
	        "short reads and the portable scanner give another result: %s",
	        buffer_string(&again.messages));
}

const struct target target = {
    "csvderive",
    {"-f second",
     "- second",
     "--lenient",
     "--no-header",
     "--skip 1",
     "--separator comma",
     "--separator space",
     "--decimal comma",
     "--decimal point",
     "--no-roofline",
     "-g kernel",
     "-e y=x*2",
     "--digits 3",
     "-r waves",
     "-r craypat",
     "-r gemm",
     "-s x,-y",
     "--top 2",
     "--lines",
     "--rows a.b",
     "--markdown",
     "-c y,x",
     "-w x>1",
     "-s -kernel,y",
     "--over kernel",
     "-e share=x/sum(x)",
     "-w x>=median(x)",
     "-e before=previous(kernel)",
     "-e y=fill(y)+row()",
     "-e n=number(line)",
     "-r slurm"},
    {"first", "second"},
    check,
};
