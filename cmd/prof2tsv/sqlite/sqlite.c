#include "sqlite/sqlite.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/memory.h"
#include "io/raw_file.h"
#include "sqlite/definition.h"

enum { FILE_HEADER = 100, DEEPEST_TREE = 20, MOST_WANTED = 12 };
enum { INDEX_INTERIOR = 2, TABLE_INTERIOR = 5, INDEX_LEAF = 10, TABLE_LEAF = 13 };

/* A value's serial type.  1 to 6 are integers; from 12, even types are blobs and odd ones text. */
enum { TYPE_NULL = 0, TYPE_REAL = 7, TYPE_ZERO = 8, TYPE_ONE = 9, TYPE_BLOB = 12 };

struct database {
	const struct raw_file *file;
	size_t page_size, usable_size;
	uint64_t page_count;
	struct names tables, statements;
	int64_t *roots;
	size_t root_capacity;
};

/* A page on the path from the table's root to the present row. */
struct level {
	struct buffer page;
	const uint8_t *header;
	size_t cell_count, next_cell;
};

struct wanted_column {
	char *name;
	struct stored_column stored;
	uint64_t type; /* of the value in the present row */
	const uint8_t *value;
};

struct scan {
	const struct database *database;
	char *table;
	struct wanted_column columns[MOST_WANTED], *in_order[MOST_WANTED];
	size_t column_count, stored_count;

	struct level levels[DEEPEST_TREE];
	size_t depth;
	uint64_t pages_read;
	int64_t rowid;
	bool has_row;
	struct buffer record, overflow_page;
};

/* Bytes that are being taken from the front. */
struct bytes {
	const uint8_t *at, *end;
};

struct place
database_place(const struct database *database)
{
	return (struct place){database->file->name};
}

static _Noreturn void
damaged(const struct scan *scan, const char *fault)
{
	die_at(database_place(scan->database),
	       "the database is damaged: in table %s, %s; copy or export it again", scan->table,
	       fault);
}

/* Numbers */

static uint64_t
big_endian(const uint8_t *bytes, size_t count)
{
	uint64_t value = 0;

	for (size_t i = 0; i < count; i++)
		value = value << 8 | bytes[i];
	return value;
}

static inline const uint8_t *
take_bytes(const struct scan *scan, struct bytes *bytes, uint64_t count)
{
	const uint8_t *start = bytes->at;

	if (UNLIKELY(count > (uint64_t)(bytes->end - start)))
		damaged(scan, "a row runs past its end");
	bytes->at += count;
	return start;
}

static inline uint64_t
take_varint(const struct scan *scan, struct bytes *bytes)
{
	uint64_t value = 0;

	for (int i = 0; i < 8; i++) {
		uint8_t byte = *take_bytes(scan, bytes, 1);

		value = value << 7 | (byte & 0x7f);
		if (byte < 0x80)
			return value;
	}
	return value << 8 | *take_bytes(scan, bytes, 1);
}

/* Pages */

static const uint8_t *
read_at(const struct raw_file *file, uint64_t offset, size_t size, struct buffer *into)
{
	char *bytes = buffer_reserve(into, size);

	for (size_t done = 0; done < size;) {
		ssize_t count = pread(file->descriptor, bytes + done, size - done,
		                      file->origin + (off_t)(offset + done));

		if (count == 0)
			die_at((struct place){file->name},
			       "the database is cut short; copy or export it again");
		if (count < 0 && errno != EINTR)
			die_at((struct place){file->name}, "cannot read: %s", strerror(errno));
		done += (size_t)MAX(count, 0);
	}
	return (const uint8_t *)bytes;
}

/* No page belongs to a table twice, so a scan that reads more than the file has is in a loop. */
static const uint8_t *
read_page(struct scan *scan, uint64_t number, struct buffer *into)
{
	const struct database *database = scan->database;

	if (number < 1 || number > database->page_count)
		damaged(scan, "a page is outside the file");
	if (++scan->pages_read > database->page_count)
		damaged(scan, "the pages form a loop");
	return read_at(database->file, (number - 1) * database->page_size, database->page_size,
	               into);
}

static size_t
header_size(const struct level *level)
{
	return level->header[0] == TABLE_LEAF ? 8 : 12;
}

static void
descend(struct scan *scan, uint64_t number)
{
	if (scan->depth == DEEPEST_TREE)
		damaged(scan, "the pages form a loop");
	struct level *level = &scan->levels[scan->depth++];
	size_t start = number == 1 ? FILE_HEADER : 0;

	level->header = read_page(scan, number, &level->page) + start;
	level->cell_count = big_endian(level->header + 3, 2);
	level->next_cell = 0;
	uint8_t kind = level->header[0];

	if (scan->depth == 1 && (kind == INDEX_INTERIOR || kind == INDEX_LEAF))
		die_at(database_place(scan->database),
		       "table %s is stored WITHOUT ROWID; give the file that the profiler wrote",
		       scan->table);
	if (kind != TABLE_INTERIOR && kind != TABLE_LEAF)
		damaged(scan, "a page is of the wrong kind");
	if (start + header_size(level) + 2 * level->cell_count > scan->database->usable_size ||
	    (level->cell_count == 0 && scan->depth > 1))
		damaged(scan, "a page has an impossible number of rows");
}

static struct bytes
take_cell(const struct scan *scan, struct level *level)
{
	const uint8_t *page = (const uint8_t *)level->page.text;
	const uint8_t *offsets = level->header + header_size(level);
	size_t offset = big_endian(offsets + 2 * level->next_cell++, 2);

	if (offset >= scan->database->usable_size ||
	    page + offset < offsets + 2 * level->cell_count)
		damaged(scan, "a row is outside its page");
	return (struct bytes){page + offset, page + scan->database->usable_size};
}

/* Rows */

/* A record too long for its page keeps its start there, and the rest in a chain of pages. */
static struct bytes
take_record(struct scan *scan, struct bytes *cell, uint64_t size)
{
	size_t usable = scan->database->usable_size, most = usable - 35;

	if (size <= most) {
		const uint8_t *record = take_bytes(scan, cell, size);

		return (struct bytes){record, cell->at};
	}
	size_t least = (usable - 12) * 32 / 255 - 23, local = least + (size - least) % (usable - 4);

	local = local <= most ? local : least;
	scan->record.length = 0;
	buffer_add(&scan->record, take_bytes(scan, cell, local), local);
	uint64_t next = big_endian(take_bytes(scan, cell, 4), 4);

	while (scan->record.length < size) {
		const uint8_t *page = read_page(scan, next, &scan->overflow_page);

		buffer_add(&scan->record, page + 4, MIN(usable - 4, size - scan->record.length));
		next = big_endian(page, 4);
	}
	if (next)
		damaged(scan, "a long row does not end where it should");
	const uint8_t *record = (const uint8_t *)scan->record.text;

	return (struct bytes){record, record + size};
}

static inline uint64_t
value_size(uint64_t type)
{
	static const uint8_t sizes[TYPE_BLOB] = {0, 1, 2, 3, 4, 6, 8, 8};

	return type < TYPE_BLOB ? sizes[type] : (type - TYPE_BLOB) / 2;
}

static void
find_values(struct scan *scan, struct bytes record)
{
	struct bytes types = record;
	uint64_t header = take_varint(scan, &types);
	size_t found = 0;

	take_bytes(scan, &record, header);
	types.end = record.at;
	for (int position = 0; types.at < types.end; position++) {
		uint64_t type = take_varint(scan, &types);
		const uint8_t *value = take_bytes(scan, &record, value_size(type));

		if (found < scan->stored_count &&
		    scan->in_order[found]->stored.position == position) {
			scan->in_order[found]->type = type;
			scan->in_order[found++]->value = value;
		}
	}
	if (record.at != record.end)
		damaged(scan, "a row's values do not fill it");
	for (; found < scan->stored_count; found++) {
		if (scan->in_order[found]->stored.has_default)
			die_at(
			    database_place(scan->database),
			    "a column was added to table %s; give the file that the profiler wrote",
			    scan->table);
		scan->in_order[found]->type = TYPE_NULL;
	}
}

static void
read_row(struct scan *scan, struct bytes cell)
{
	uint64_t size = take_varint(scan, &cell);
	int64_t rowid = (int64_t)take_varint(scan, &cell);

	if (scan->has_row && rowid <= scan->rowid)
		damaged(scan, "the rows are out of order");
	scan->rowid = rowid;
	scan->has_row = true;
	find_values(scan, take_record(scan, &cell, size));
}

static void
free_scan(struct scan *scan)
{
	for (size_t i = 0; i < DEEPEST_TREE; i++)
		buffer_free(&scan->levels[i].page);
	for (size_t i = 0; i < scan->column_count; i++)
		free(scan->columns[i].name);
	buffer_free(&scan->record);
	buffer_free(&scan->overflow_page);
	free(scan->table);
	free(scan);
}

bool
scan_next(struct scan *scan)
{
	while (scan->depth) {
		struct level *level = &scan->levels[scan->depth - 1];
		bool is_leaf = level->header[0] == TABLE_LEAF;

		if (level->next_cell < level->cell_count) {
			struct bytes cell = take_cell(scan, level);

			if (is_leaf) {
				read_row(scan, cell);
				return true;
			}
			descend(scan, big_endian(take_bytes(scan, &cell, 4), 4));
		} else if (!is_leaf && level->next_cell++ == level->cell_count) {
			descend(scan, big_endian(level->header + 8, 4));
		} else {
			scan->depth--;
		}
	}
	free_scan(scan);
	return false;
}

int64_t
scan_integer(const struct scan *scan, int column, int64_t otherwise)
{
	const struct wanted_column *wanted = &scan->columns[column];
	uint64_t type = wanted->type, size = value_size(type);

	if (type == TYPE_NULL)
		return wanted->stored.is_rowid ? scan->rowid : otherwise;
	if (type == TYPE_ZERO || type == TYPE_ONE)
		return type == TYPE_ONE;
	if (type < TYPE_REAL) {
		uint64_t sign = (uint64_t)1 << (8 * size - 1);

		return (int64_t)((big_endian(wanted->value, size) ^ sign) - sign);
	}
	union {
		uint64_t bits;
		double real;
	} value = {type == TYPE_REAL ? big_endian(wanted->value, size) : UINT64_MAX};

	if (!(fabs(value.real) <= 0x1p53) || value.real != floor(value.real))
		die_at((struct place){scan->database->file->name, 0, wanted->name},
		       "table %s has a value that is not a whole number; copy or export it again",
		       scan->table);
	return (int64_t)value.real;
}

struct span
scan_text(const struct scan *scan, int column)
{
	const struct wanted_column *wanted = &scan->columns[column];

	if (wanted->type < TYPE_BLOB || wanted->type % 2 == 0)
		return span_of("");
	return (struct span){(const char *)wanted->value, value_size(wanted->type)};
}

/* Tables */

static void
want_column(struct scan *scan, const char *statement, struct span name)
{
	struct wanted_column *column = &scan->columns[scan->column_count++];
	bool is_optional = span_ends(name, "?");

	column->name = span_copy((struct span){name.text, name.length - is_optional});
	column->stored = definition_find_column(span_of(statement), column->name);
	if (column->stored.position < 0 && !is_optional)
		die_at(database_place(scan->database),
		       "table %s has no column %s; export it again, or as CSV", scan->table,
		       column->name);
	if (column->stored.position < 0)
		return;
	size_t at = scan->stored_count++;

	for (; at > 0 && scan->in_order[at - 1]->stored.position > column->stored.position; at--)
		scan->in_order[at] = scan->in_order[at - 1];
	scan->in_order[at] = column;
}

static struct scan *
start_scan(const struct database *database, const char *table, const char *statement, int64_t root,
           const char *columns)
{
	struct scan *scan = allocate(1, sizeof *scan);

	scan->database = database;
	scan->table = string_copy(table);
	if (!statement)
		return scan;
	for (struct span rest = span_of(columns), name;
	     scan->column_count < MOST_WANTED && span_split(&rest, ' ', &name);)
		want_column(scan, statement, name);
	descend(scan, (uint64_t)root);
	return scan;
}

struct scan *
scan_open(struct database *database, const char *table, const char *columns)
{
	int found = names_index(&database->tables, table);

	if (found < 0)
		return start_scan(database, table, NULL, 0, columns);
	return start_scan(database, table, database->statements.items[found],
	                  database->roots[found], columns);
}

const struct names *
database_tables(const struct database *database)
{
	return &database->tables;
}

/* The file */

/* SQLite empties such a file, or zeroes its start, once the database is complete without it. */
static bool
has_companion(struct span path, const char *ending)
{
	char *name = string_format("%.*s%s", SPAN_ARGS(path), ending), first = 0;
	int descriptor = open(name, O_RDONLY | O_NONBLOCK);
	bool is_in_use =
	    descriptor < 0 ? errno == EACCES : read(descriptor, &first, 1) == 1 && first;

	if (descriptor >= 0)
		close(descriptor);
	free(name);
	return is_in_use;
}

static void
refuse_unfinished(const char *name)
{
	char *real = realpath(strcmp(name, "stdin") == 0 ? "/dev/stdin" : name, NULL);
	struct span path = span_of(real ? real : name);

	path.length -= span_ends(path, ".gz") ? 3 : 0;
	const char *ending = has_companion(path, "-wal") ? "-wal" : "-journal";

	if (has_companion(path, ending))
		die_at(
		    (struct place){name},
		    "the database is not complete without the %s file beside it; let the profiler "
		    "finish, or join the two with: sqlite3 '%.*s' vacuum",
		    ending, SPAN_ARGS(path));
	free(real);
}

static void
read_file_header(struct database *database)
{
	struct buffer bytes = {0};
	const uint8_t *header = read_at(database->file, 0, FILE_HEADER, &bytes);
	size_t size = big_endian(header + 16, 2);

	size = size == 1 ? 65536 : size;
	if (memcmp(header, SQLITE_SIGNATURE, sizeof SQLITE_SIGNATURE) != 0 || size < 512 ||
	    (size & (size - 1)) || size - header[20] < 480)
		die_at(database_place(database), "this is no SQLite database, or its header is "
		                                 "damaged; copy or export it again");
	if (big_endian(header + 56, 4) > 1)
		die_at(database_place(database),
		       "the database's text is UTF-16; give the file that the profiler wrote");
	database->page_size = size;
	database->usable_size = size - header[20];
	database->page_count = (uint64_t)database->file->size / size;

	/* The header's count of pages holds only while its two counts of changes agree. */
	uint64_t stated = memcmp(header + 24, header + 92, 4) == 0 ? big_endian(header + 28, 4) : 0;

	if (database->page_count < MAX(stated, 1))
		die_at(database_place(database),
		       "the database is cut short, at %.0f of %.0f bytes; copy or export it again",
		       (double)database->file->size, (double)MAX(stated, 1) * (double)size);
	buffer_free(&bytes);
}

struct database *
database_open(struct source *source)
{
	enum { TYPE, NAME, ROOT, STATEMENT };
	struct database *database = allocate(1, sizeof *database);

	refuse_unfinished(source_place(source).file);
	database->file = source_binary_file(source);
	read_file_header(database);
	for (struct scan *scan =
	         start_scan(database, "sqlite_schema", "(type, name, tbl_name, rootpage, sql)", 1,
	                    "type name rootpage sql");
	     scan_next(scan);) {
		size_t count = database->tables.count;

		if (!span_is(scan_text(scan, TYPE), "table"))
			continue;
		APPEND(database->roots, count, database->root_capacity,
		       scan_integer(scan, ROOT, 0));
		names_add(&database->tables, scan_text(scan, NAME));
		names_add(&database->statements, scan_text(scan, STATEMENT));
	}
	return database;
}

void
database_close(struct database *database)
{
	names_free(&database->tables);
	names_free(&database->statements);
	free(database->roots);
	free(database);
}
