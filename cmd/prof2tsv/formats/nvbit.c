/*
 * NVBit's mem_trace.  A line is one instruction of one warp, with an address for each of 32 lanes:
 *
 *	MEMTRACE: CTX 0x5 - grid_launch_id 0 - CTA 3,1,0 - warp 2 - LDG.E.64 - 0x7f00 0x7f08 ...
 *
 * People add fields to the tool, so the CTA and the warp are found by their labels.  The opcode is
 * the next field that starts with a capital, and the addresses are the last.
 */
#include "formats/format.h"
#include "output/accesses.h"

enum { LANES = 32, MOST_DIGITS = 16 };

/* An opcode is known by the part before its first point. */
static const struct operation {
	const char *opcodes;
	enum access access;
	bool has_offsets; /* into shared or local memory, in place of addresses */
} operations[] = {
    {"LDG LD LDGSTS", ACCESS_READ},         {"STG ST", ACCESS_WRITE},
    {"ATOMG ATOM RED REDG", ACCESS_MODIFY}, {"LDS LDL LDSM", ACCESS_READ, true},
    {"STS STL STSM", ACCESS_WRITE, true},   {"ATOMS", ACCESS_MODIFY, true},
};

/* A later part gives the width, if that is not 4 bytes. */
static const struct {
	const char *parts;
	int bytes;
} widths[] = {
    {"U8 S8", 1},
    {"U16 S16", 2},
    {"64 U64 S64 F64 F32x2 F16x4 BF16x4", 8},
    {"128 F32x4 F16x8 BF16x8", 16},
    {"256", 32},
};

struct instruction {
	int64_t x, y, warp;
	struct span opcode;
	struct span addresses[LANES]; /* their digits, with no leading zero, so 0 is empty */

	struct operation operation;
	int bytes, lanes; /* the lanes from the first that give an address */
};

struct reader {
	struct accesses accesses;
	struct tally unknown, offsets;
};

static bool
take_index(struct span *rest, char separator, int64_t *index)
{
	struct span text;

	if (!span_split(rest, separator, &text))
		return false;
	struct number number = number_parse(text, STYLE_POINT);

	*index = number.integer;
	return number.kind == NUMBER_INTEGER && *index >= 0 && *index <= INT32_MAX;
}

static bool
read_address(struct span word, struct span *digits)
{
	if (!span_starts(word, "0x") || word.length == 2 || word.length > 2 + MOST_DIGITS)
		return false;
	*digits = span_after(word, 2);
	while (digits->length && digits->text[0] == '0')
		*digits = span_after(*digits, 1);
	for (size_t i = 0; i < digits->length; i++)
		if (ascii_hex_value(digits->text[i]) < 0)
			return false;
	return true;
}

static bool
read_addresses(struct instruction *instruction, struct span field)
{
	int lane = 0;

	for (struct span word; span_split(&field, ' ', &word); lane++)
		if (lane == LANES || !read_address(word, &instruction->addresses[lane]))
			return false;
	return lane == LANES;
}

/* The text starts at the CTA's label. */
static bool
read_fields(struct instruction *instruction, struct span rest)
{
	struct span field;
	bool has_cta = false, has_warp = false;

	while (span_split(&rest, '-', &field)) {
		field = span_trim(field);
		if (span_starts(field, "CTA ")) {
			field = span_after(field, strlen("CTA "));
			has_cta = take_index(&field, ',', &instruction->x) &&
			          take_index(&field, ',', &instruction->y);
		} else if (span_starts(field, "warp ")) {
			field = span_after(field, strlen("warp "));
			has_warp = take_index(&field, ' ', &instruction->warp);
		} else if (has_warp && !instruction->opcode.length && field.length &&
		           field.text[0] >= 'A' && field.text[0] <= 'Z') {
			instruction->opcode = field;
		} else if (!rest.text) {
			return has_cta && instruction->opcode.length &&
			       read_addresses(instruction, field);
		}
	}
	return false;
}

/* LDGSTS copies from global memory to shared, and has a line for each.  Offsets are small. */
static bool
is_copy_to_shared(const struct instruction *instruction, struct span name)
{
	for (int lane = 0; lane < LANES; lane++)
		if (instruction->addresses[lane].length > 8)
			return false;
	return span_is(name, "LDGSTS");
}

/* False for an opcode that is not known. */
static bool
read_opcode(struct instruction *instruction)
{
	struct span rest = instruction->opcode, name, part = {"", 0};

	span_split(&rest, '.', &name);
	instruction->operation.access = ACCESS_NONE;
	for (size_t i = 0; i < LENGTH(operations); i++)
		if (span_is_listed(name, operations[i].opcodes))
			instruction->operation = operations[i];
	if (is_copy_to_shared(instruction, name))
		instruction->operation = (struct operation){NULL, ACCESS_WRITE, true};
	instruction->bytes = 4;
	instruction->lanes = LANES;
	while (span_split(&rest, '.', &part))
		for (size_t i = 0; i < LENGTH(widths); i++)
			if (span_is_listed(part, widths[i].parts))
				instruction->bytes = widths[i].bytes;
	/* These move 1, 2 or 4 matrices, and each lane points at one of a matrix's 8 rows. */
	if (span_is_listed(name, "LDSM STSM")) {
		instruction->bytes = 16;
		instruction->lanes = span_is(part, "4") ? 32 : span_is(part, "2") ? 16 : 8;
	}
	return instruction->operation.access != ACCESS_NONE;
}

/* A lane that is not active can show 0.  That is a real offset too, so lane 0 is believed. */
static void
write_lanes(struct accesses *accesses, const struct instruction *instruction)
{
	for (int lane = 0; lane < instruction->lanes; lane++) {
		struct span address = instruction->addresses[lane];

		if (!address.length && (lane > 0 || !instruction->operation.has_offsets))
			continue;
		struct writer *writer =
		    accesses_start_row(accesses, address.length ? address : span_of("0"),
		                       instruction->bytes, instruction->operation.access);

		writer_integer(writer, instruction->x);
		writer_integer(writer, instruction->y);
		writer_integer(writer, instruction->warp * LANES + lane);
		writer_end_row(writer);
	}
}

/* The line from the CTA's label on, or an empty span.  Early versions start the line with it. */
static struct span
find_access(struct span line)
{
	const char *label = span_find(line, span_of("CTA "));
	bool is_access =
	    label && (label == line.text ? span_contains(line, " - warp ")
	                                 : span_contains(line, "MEMTRACE: CTX") &&
	                                       span_ends(span_between(line.text, label), " - "));

	return is_access ? span_between(label, line.text + line.length) : (struct span){"", 0};
}

static void
read_line(struct reader *reader, struct span line, struct place place)
{
	struct span fields = find_access(line);
	struct instruction instruction = {0};

	if (!fields.length)
		return;
	if (!read_fields(&instruction, fields)) {
		accesses_reject(&reader->accesses, place, fields);
	} else if (!read_opcode(&instruction)) {
		tally_warn(&reader->unknown, place,
		           "%s is no plain load, store or atomic, and is left out",
		           excerpt(instruction.opcode).text);
	} else {
		if (instruction.operation.has_offsets)
			tally_add(&reader->offsets, place, 1);
		write_lanes(&reader->accesses, &instruction);
	}
}

static void
read_files(struct job *job)
{
	struct reader reader = {
	    accesses_open(job, "WorkgroupX,WorkgroupY,Workitem"),
	    {"instruction of another kind was left out",
	     "instructions of other kinds were left out"},
	    {"instruction uses shared or local memory, so its Address is an offset",
	     "instructions use shared or local memory, so their Address is an offset"}};

	for (struct source *source; (source = job_next_source(job));) {
		struct place place = source_place(source);

		for (struct span line; job_next_line(source, &line); place.line++)
			if (!source_line_is_cut(source))
				read_line(&reader, line, place);
		accesses_end_file(&reader.accesses, source, "LD_PRELOAD=mem_trace.so PROGRAM");
		source_close(source);
	}
	tally_report();
}

static bool
recognise(struct span line)
{
	return span_starts(line, "MEMTRACE: CTX") ||
	       (span_starts(line, "CTA ") && span_contains(line, " - warp ") &&
	        span_contains(line, " - 0x"));
}

const struct format nvbit_format = {
    .name = "nvbit", .read = read_files, .recognise_line = recognise};
