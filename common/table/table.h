/*
 * The one reader of tables; ridgepole-tsv(5) says what it accepts.  Opening a table decides its
 * dialect and reads its header.  Rows then come in batches, either pulled one batch at a time or
 * pushed through worker threads.  Bad input ends the program with its file and line.
 *
 * Tools include only the headers in this folder.  Behind them, data moves in one direction:
 *
 *   io/source          gives a file's bytes as UTF-8 lines
 *   read/open          opens one file, with dialect/ to find its table, separator and decimal mark
 *   read/chunk         cuts the text into runs of whole rows, on one thread
 *   read/scan          turns a chunk into rows, on any thread, in a read/batch_reader
 *   table.c            settles what depends on the batch before, in input order
 *   batch.h            shows the rows to the tool, which sends its own to writer.h
 */
#ifndef TABLE_TABLE_H
#define TABLE_TABLE_H

#include "base/names.h"
#include "io/source.h"
#include "table/batch.h"
#include "table/options.h"
#include "json/json.h"

struct table;

/* Reads the files in turn, or standard input if there are none.  They must share a header. */
struct table *table_open(const struct names *paths, const struct table_options *options) NEVER_NULL;

/* Reads from where the source now stands, and closes it with the table. */
struct table *table_from_source(struct source *source, const struct table_options *options)
    NEVER_NULL;

/* As table_open, when the first file is already open, perhaps to be peeked at. */
struct table *table_open_from(const struct names *paths, struct source *first,
                              const struct table_options *options) NEVER_NULL;

/* File names in places, and the header, are valid until this. */
void table_close(struct table *table);

/* The names of the columns, and where the header is; see table/columns.h to look one up. */
const struct names *table_header(const struct table *table);
struct place table_place(const struct table *table);

/* The column's cell in the row of units under the header, without brackets; or nothing. */
struct span table_unit(const struct table *table, int column);

/*
 * The column's first cell that is not empty, among the first rows of the first file; or nothing.
 * Call it before any batch is read.  The text is valid until another file is opened.
 */
struct span table_sample_cell(struct table *table, int column);

/* The same, but it never waits for more than one row, so a live pipe keeps flowing. */
struct span table_first_cell(struct table *table, int column);

/* As columns_find and columns_require, on the table's header. */
int table_find(const struct table *table, const char *name);
int table_require(const struct table *table, const char *name);

/* Ends the program if there was no row; call it after reading them all. */
void table_require_rows(const struct table *table);

/*
 * The next batch, which may have no rows, or NULL at the end.  It is valid until the next call,
 * which is also when its warnings are shown and its failure ends the program; so read to the end.
 */
struct batch *table_next(struct table *table);

/* The first batch, or NULL, with no message about it.  It then comes again, even from a pipe. */
const struct batch *table_peek(struct table *table);

/*
 * A pass over all the rows.  work runs on any thread, and collect then runs on one thread at a
 * time, in input order, unless the batch failed.  Either can be NULL.  Each gets state_size bytes
 * that belong to the batch: zeroed at first, kept for its later uses, and at last given to release.
 */
struct table_job {
	void (*work)(const void *context, struct batch *batch, void *state);
	void (*collect)(void *context, struct batch *batch, void *state);
	void (*release)(void *state);
	void *context;
	size_t state_size;

	/* If set, the rows that work or collect write to batch->out go here, in input order. */
	struct writer *writer;

	/*
	 * A batch's bounds depend on the input alone, so sums over batches repeat exactly.  A job
	 * that is live gives that up, and gets rows as soon as a slow pipe delivers them.
	 */
	bool live;
};

void table_run(struct table *table, const struct table_job *job);

/*
 * For measure/rows.h: `select` sees each batch first, on any thread, and may mark its rows and take
 * some out.  The table frees the context.
 */
void table_set_selector(struct table *table,
                        void (*select)(const void *context, struct batch *batch), void *context);

/* Starts again at the first row.  The reader does not repeat its own warnings. */
void table_rewind(struct table *table);

/*
 * For JSON whose records need not share their keys: in place of batches, each record as it is, or
 * NULL at the end.  It is the root of the document, and valid until the next call.
 */
bool table_is_json(const struct table *table);
const struct json *table_next_record(struct table *table, struct json_document *document);

#endif
