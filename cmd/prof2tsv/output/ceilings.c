#include "output/ceilings.h"

#include <stdlib.h>

#include "base/memory.h"

bool
ceilings_write(struct ceilings *ceilings, enum ceiling_kind kind, struct span name, double value)
{
	struct job *job = ceilings->job;
	size_t count = ceilings->written.count;

	if (!(value > 0) || map_add(&ceilings->written, name) < count)
		return false;
	struct writer *writer = filter_writer_for(&job->filter, CEILINGS_HEADER);
	const char *ending = ceilings->ending ? ceilings->ending : "";
	char *preset = job->filter.files.count > 1
	                   ? string_format("measured-%zu%s", job->files_taken, ending)
	                   : string_format("measured%s", ending);

	ceilings->has_rows = true;
	ceilings_write_row(writer,
	                   (struct ceilings_row){
	                       preset, ceilings->device, kind, ceilings->written.keys[count].text,
	                       kind == CEILING_COMPUTE ? number_shift_point(value, -3) : value,
	                       ceilings->source});
	free(preset);
	return true;
}

void
ceilings_finish(struct ceilings *ceilings, struct place place)
{
	if (!ceilings->has_rows)
		die_at((struct place){place.file}, "there is no measured ceiling in this file");
	map_free(&ceilings->written);
}
