/* The folders that rocprof-compute and rocprofv3 write, in which a profile is many files. */
#include "formats/rocprof/rocprof.h"

#include <stdlib.h>

#include "base/folder.h"
#include "base/memory.h"

/* out/pmc_1/HOST/ and workloads/NAME/GPU/ are two levels down; MPI ranks add one. */
enum { DEEPEST = 3 };

/* A folder can hold one profile in several forms.  Only the first form that it has is read. */
enum form { JOINED, RESULTS, PASSES, COLLECTION, NO_FORM };

static struct span
without_gz(const char *name)
{
	struct span bare = span_of(name);

	bare.length -= span_ends(bare, ".gz") ? strlen(".gz") : 0;
	return bare;
}

static enum form
form_of(struct span name)
{
	if (!span_ends(name, ".csv"))
		return NO_FORM;
	if (span_is(name, "pmc_perf.csv"))
		return JOINED;
	if (span_starts(name, "results_pmc_perf") || span_starts(name, "results_SQ"))
		return RESULTS;
	if (span_starts(name, "pmc_perf_") || span_starts(name, "SQ_") || span_starts(name, "SQC_"))
		return PASSES;
	return span_ends(name, "counter_collection.csv") ? COLLECTION : NO_FORM;
}

static void
add_path(struct names *paths, const char *folder, const char *name)
{
	char *path = folder_join(folder, name);

	names_add(paths, span_of(path));
	free(path);
}

/* x.csv comes just before x.csv.gz, which is then left out. */
static void
add_files(const char *folder, const struct names *entries, enum form form, struct names *counters,
          struct names *descriptions)
{
	for (size_t i = 0; i < entries->count; i++) {
		struct span name = without_gz(entries->items[i]);

		if (i > 0 && span_is(name, entries->items[i - 1]))
			continue;
		if (form_of(name) == form)
			add_path(counters, folder, entries->items[i]);
		else if (span_is(name, "sysinfo.csv") || span_ends(name, "agent_info.csv"))
			add_path(descriptions, folder, entries->items[i]);
	}
}

void
rocprof_folder_search(const char *folder, int depth, struct names *counters,
                      struct names *descriptions)
{
	struct names entries = {0};
	enum form best = NO_FORM;

	folder_list(folder, &entries);
	names_sort_naturally(&entries);
	for (size_t i = 0; i < entries.count; i++)
		best = MIN(best, form_of(without_gz(entries.items[i])));
	if (best != NO_FORM)
		add_files(folder, &entries, best, counters, descriptions);
	for (size_t i = 0; i < entries.count && best == NO_FORM && depth < DEEPEST; i++) {
		char *path = folder_join(folder, entries.items[i]);

		if (folder_exists(path))
			rocprof_folder_search(path, depth + 1, counters, descriptions);
		free(path);
	}
	names_free(&entries);
}
