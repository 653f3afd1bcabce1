#include "sorter.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/descriptor.h"
#include "base/diag.h"
#include "base/memory.h"
#include "base/word.h"

enum { CLASS_NUMBER, CLASS_TEXT, CLASS_MISSING };

/* Under --top, this many rows more than twice the limit are gathered before the worst are dropped.
 */
enum { SPARE_ROWS = 1024 };

enum { SMALLEST_BLOCK = 4 << 10, LARGEST_BLOCK = 256 << 10, CACHE_LINE = 64 };

/*
 * A run's next record as one number, which decides most comparisons: from the top, the first 12
 * bytes of its key, a bit that is set if the key is longer, and the run's position.
 */
__extension__ typedef unsigned __int128 record_rank;

#define RANKED_BYTES 12
#define HAS_LONG_KEY UINT32_C(0x80000000)
#define RUN_ENDED (~(record_rank)HAS_LONG_KEY)

/* A tournament tree.  Node i has the children 2i and 2i + 1, and node count + i is run i. */
struct merge {
	struct run *runs;
	size_t count;
	record_rank winner, *losers;
	int file;
	size_t block; /* bytes of each read */
};

/* The nearest double's bits, made to rise with it, and then what rounding to it left out. */
void
sort_key_add_number(struct buffer *key, struct number number, bool falls)
{
	double real = number_value(number) + 0.0; /* which makes -0 into 0 */
	int excess =
	    number_is_whole(number) ? (int)(number_whole(number) - (number_int128)real) : 0;
	uint64_t bits, flip = falls ? UINT64_MAX : 0;
	char *out = buffer_reserve(key, 1 + 2 * sizeof bits);

	memcpy(&bits, &real, sizeof bits);
	out[0] = isnan(real) ? CLASS_MISSING : CLASS_NUMBER;
	word_store(out + 1,
	           __builtin_bswap64((real < 0 ? ~bits : bits | UINT64_C(1) << 63) ^ flip));
	word_store(out + 9, __builtin_bswap16((uint16_t)((uint64_t)(excess + 0x8000) ^ flip)));
	key->length += isnan(real) ? 1 : 11;
}

/* No cell holds a NUL, so one can end the text. */
void
sort_key_add_text(struct buffer *key, struct span text, bool falls)
{
	size_t start = key->length + 1;

	buffer_add_byte(key, CLASS_TEXT);
	buffer_add_span(key, text);
	buffer_add_byte(key, '\0');
	for (size_t i = start; falls && i < key->length; i++)
		key->text[i] = (char)~key->text[i];
}

static inline struct record_head
head_of(const char *record)
{
	struct record_head head;

	memcpy(&head, record, sizeof head);
	return head;
}

static inline struct span
key_of(const char *record)
{
	return (struct span){record + sizeof(struct record_head), head_of(record).key_length};
}

static inline size_t
size_of(const char *record)
{
	return sizeof(struct record_head) + key_of(record).length + head_of(record).row_length;
}

static _Noreturn void
cannot_spill(void)
{
	die("the sort does not fit in memory, and cannot use %s: %s; set TMPDIR to a folder with "
	    "room, or raise ulimit -v",
	    descriptor_temporary_folder(), strerror(errno));
}

/* Reads on in a spilled run until its next record is whole. */
static void
refill(const struct merge *merge, struct run *run)
{
	while (run->unread) {
		size_t held = (size_t)(run->end - run->at);
		size_t needed = held < sizeof(struct record_head) ? merge->block : size_of(run->at);

		if (held >= needed)
			return;
		size_t room = MAX(needed, merge->block);

		if (held)
			memmove(run->text, run->at, held);
		run->at = run->text = reallocate(run->text, room + BUFFER_SLACK, 1);
		errno = EIO; /* if the file ends early */
		ssize_t count = pread(merge->file, run->text + held,
		                      (size_t)MIN((off_t)(room - held), run->unread), run->offset);

		if (count <= 0)
			cannot_spill();
		run->end = run->at + held + count;
		run->offset += count;
		run->unread -= count;
	}
}

static inline record_rank
rank_of(const struct merge *merge, size_t position)
{
	struct run *run = &merge->runs[position];

	if (UNLIKELY(run->unread))
		refill(merge, run);
	if (run->at == run->end)
		return RUN_ENDED;
	struct span key = key_of(run->at);
	record_rank start = (record_rank)__builtin_bswap64(word_load(key.text)) << 64 |
	                    __builtin_bswap64(word_load(key.text + 8));

	return (start & ~(~(record_rank)0 >> 8 * MIN(key.length, RANKED_BYTES))) |
	       (key.length > RANKED_BYTES ? HAS_LONG_KEY : 0) | position;
}

static inline struct run *
run_of(const struct merge *merge, record_rank rank)
{
	return &merge->runs[(uint32_t)rank & ~HAS_LONG_KEY];
}

static inline bool
comes_first(const struct merge *merge, record_rank a, record_rank b)
{
	if (UNLIKELY(a & HAS_LONG_KEY) && a >> 32 == b >> 32) {
		int order =
		    span_compare(key_of(run_of(merge, a)->at), key_of(run_of(merge, b)->at));

		if (order)
			return order < 0;
	}
	return a < b;
}

/* Leaves the loser at the node, and returns the winner.  A branch here could not be predicted. */
static inline record_rank
play(const struct merge *merge, size_t node, record_rank rising)
{
	record_rank waiting = merge->losers[node];
	record_rank swap = (waiting ^ rising) & -(record_rank)comes_first(merge, waiting, rising);

	merge->losers[node] = waiting ^ swap;
	return rising ^ swap;
}

static record_rank
play_below(const struct merge *merge, size_t node)
{
	if (node >= merge->count)
		return rank_of(merge, node - merge->count);
	merge->losers[node] = play_below(merge, 2 * node);
	return play(merge, node, play_below(merge, 2 * node + 1));
}

static void
merge_start(struct merge *merge)
{
	merge->losers = allocate(merge->count, sizeof *merge->losers);
	merge->winner = merge->count ? play_below(merge, 1) : RUN_ENDED;
}

/* The first record of all the runs, or NULL.  It is valid until merge_advance. */
static inline const char *
merge_first(const struct merge *merge)
{
	return merge->winner == RUN_ENDED ? NULL : run_of(merge, merge->winner)->at;
}

static inline void
merge_advance(struct merge *merge)
{
	struct run *run = run_of(merge, merge->winner);
	size_t position = (size_t)(run - merge->runs);

	run->at += size_of(run->at);
	__builtin_prefetch(run->at + CACHE_LINE);
	__builtin_prefetch(run->at + 2 * CACHE_LINE - 1);
	record_rank rising = rank_of(merge, position);

	for (size_t node = (merge->count + position) / 2; node > 0; node /= 2)
		rising = play(merge, node, rising);
	merge->winner = rising;
}

static void
merge_free(struct merge *merge)
{
	for (size_t i = 0; i < merge->count; i++)
		free(merge->runs[i].text);
	free(merge->losers);
}

/* Merges runs of that many bytes into one of at most `limit` rows, and frees their text. */
static struct run
merge_in_memory(struct run *runs, size_t count, size_t bytes, size_t limit, const char **last)
{
	struct merge merge = {runs, count};
	struct run merged = {reallocate(NULL, bytes + BUFFER_SLACK, 1)};
	char *out = merged.text;

	merge_start(&merge);
	for (const char *record; merged.rows < limit && (record = merge_first(&merge));
	     merge_advance(&merge), merged.rows++) {
		*last = memcpy(out, record, size_of(record));
		out += size_of(record);
	}
	merge_free(&merge);
	memset(out, 0, BUFFER_SLACK);
	merged.at = merged.text;
	merged.end = out;
	return merged;
}

struct run
sort_records(struct span records, size_t count)
{
	struct run *runs = allocate(count, sizeof *runs);
	const char *at = records.text;

	for (size_t i = 0; i < count; i++, at += size_of(at))
		runs[i] = (struct run){NULL, at, at + size_of(at)};
	struct run sorted = merge_in_memory(runs, count, records.length, SIZE_MAX, &at);

	free(runs);
	return sorted;
}

/*
 * The libraries and each thread's stack and batches come out of the limit first.  Rows get a third
 * of the rest, which leaves room for any groups, and for a merge under --top.
 */
struct sorter
sorter_start(size_t limit, size_t threads)
{
	enum { MEBIBYTE = 1 << 20 };
	static const int resources[] = {RLIMIT_AS, RLIMIT_DATA};
	struct sorter sorter = {limit, .most_bytes = SIZE_MAX, .file = -1};
	struct rlimit memory;

	for (size_t i = 0; i < LENGTH(resources); i++) {
		if (getrlimit(resources[i], &memory) != 0 || memory.rlim_cur == RLIM_INFINITY)
			continue;
		size_t rest = memory.rlim_cur - MIN(memory.rlim_cur, (8 + 5 * threads) * MEBIBYTE);

		sorter.most_bytes = MIN(sorter.most_bytes, MAX(rest / 3, MEBIBYTE));
	}
	return sorter;
}

static void
hold(struct sorter *sorter, struct run run)
{
	APPEND(sorter->runs, sorter->count, sorter->capacity, run);
	sorter->rows += run.rows;
	sorter->bytes += (size_t)(run.end - run.at);
}

static void
drop_worst_rows(struct sorter *sorter)
{
	const char *last = NULL;
	struct run best =
	    merge_in_memory(sorter->runs + sorter->spilled, sorter->count - sorter->spilled,
	                    sorter->bytes, sorter->limit, &last);

	sorter->cutoff.length = 0;
	if ((sorter->has_cutoff = last != NULL))
		buffer_add_span(&sorter->cutoff, key_of(last));
	sorter->count = sorter->spilled;
	sorter->rows = sorter->bytes = 0;
	hold(sorter, best);
}

static void
spill_block(struct sorter *sorter, struct buffer *block)
{
	if (sorter->file < 0 && (sorter->file = descriptor_open_temporary()) < 0)
		cannot_spill();
	if (!descriptor_write(sorter->file, buffer_span(block)))
		cannot_spill();
	sorter->file_size += (off_t)block->length;
	block->length = 0;
}

/* Merges the runs in memory into one at the end of the file. */
static void
spill(struct sorter *sorter)
{
	struct merge merge = {sorter->runs + sorter->spilled, sorter->count - sorter->spilled};
	struct run spilled = {.offset = sorter->file_size};
	struct buffer block = {0};

	merge_start(&merge);
	for (const char *record; spilled.rows < sorter->limit && (record = merge_first(&merge));
	     merge_advance(&merge), spilled.rows++) {
		buffer_add(&block, record, size_of(record));
		if (block.length >= LARGEST_BLOCK)
			spill_block(sorter, &block);
	}
	spill_block(sorter, &block);
	buffer_free(&block);
	merge_free(&merge);
	spilled.unread = sorter->file_size - spilled.offset;
	sorter->runs[sorter->spilled++] = spilled;
	sorter->count = sorter->spilled;
	sorter->rows = sorter->bytes = 0;
}

void
sorter_add(struct sorter *sorter, struct run run)
{
	if (run.rows == 0) {
		free(run.text);
		return;
	}
	hold(sorter, run);
	if (sorter->bytes > sorter->most_bytes)
		spill(sorter);
	else if (sorter->rows > SPARE_ROWS && (sorter->rows - SPARE_ROWS) / 2 >= sorter->limit)
		drop_worst_rows(sorter);
}

void
sorter_finish(struct sorter *sorter, struct writer *writer)
{
	size_t share = sorter->most_bytes / 2 / MAX(sorter->spilled, 1), rows = 0;
	struct merge merge = {sorter->runs, sorter->count, .file = sorter->file,
	                      .block = MAX(SMALLEST_BLOCK, MIN(share, LARGEST_BLOCK))};

	merge_start(&merge);
	for (const char *record; rows < sorter->limit && (record = merge_first(&merge));
	     merge_advance(&merge), rows++) {
		struct span key = key_of(record);

		writer_verbatim(
		    writer, (struct span){key.text + key.length, head_of(record).row_length - 1});
		writer_end_row(writer);
	}
	merge_free(&merge);
	free(sorter->runs);
	buffer_free(&sorter->cutoff);
	if (sorter->file >= 0)
		close(sorter->file);
}
