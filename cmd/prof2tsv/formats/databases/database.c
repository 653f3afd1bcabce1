#include "formats/databases/database.h"

#include "formats/format.h"

static void
read_file(struct call_table *table, struct source *source)
{
	struct database *database = database_open(source);

	if (!nsys_database_read(table, database) && !rocpd_read(table, database))
		die_at(database_place(database),
		       "neither nsys nor rocprofv3 wrote this database; export a table with: "
		       "sqlite3 -csv -header FILE 'select * from TABLE'");
	database_close(database);
	source_close(source);
}

static bool
recognise(struct span start)
{
	return span_starts(start, SQLITE_SIGNATURE);
}

static const struct advice binary_files[] = {
    {".nsys-rep", "this is nsys's own report; convert it with: nsys export --type sqlite FILE"},
    {".qdrep", "this is nsys's own report; convert it with: nsys export --type sqlite FILE"},
    {".xplane.pb", "this is XLA's own profile; xprof get_kernel_stats FOLDER prints its kernels' "
                   "times as JSON"},
    {0},
};

const struct format sqlite_format = {
    .name = "sqlite",
    .read_file = read_file,
    .if_empty = "the database has no kernel or copy; record with nsys profile --trace=cuda, "
                "or with rocprofv3 --kernel-trace",
    .options = TAKES_TIMELINE_OPTIONS,
    .recognise_start = recognise,
    .binary_files = binary_files,
};
