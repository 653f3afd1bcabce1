/*
 * The sums are exact, so threads can add points to them in any order.  Each thread has sums of its
 * own for the first groups that it meets, and these are added up at the end.  So a few groups never
 * wait for a lock.  Any further groups have one set of sums, which the threads share, so that many
 * groups do not take more memory with each thread.
 */
#include "gather.h"

#include <pthread.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/workers.h"
#include "fits.h"

/*
 * One thread's rows, waiting to be added to the sums.  That is quick only for many points of one
 * fit at a time, so rows of mixed groups are held for a while, and are then sorted by group.
 */

/* Where a group's rows go. */
struct target {
	struct fit *fits;      /* one for each x */
	pthread_mutex_t *lock; /* NULL unless other threads add to them too */
};

/* Set the model, zero the rest, and append a target for each group. */
struct queue {
	const struct model *model;
	struct target *targets;
	size_t target_count, target_capacity;

	size_t rows;
	double *values;   /* row by row: y as it is fitted, then each x as it was read; or NaN */
	uint32_t *groups; /* by row */
	bool has_fractions;
	size_t value_capacity, group_capacity;
};

static inline void
target_lock(const struct target *target)
{
	if (target->lock)
		pthread_mutex_lock(target->lock);
}

static inline void
target_unlock(const struct target *target)
{
	if (target->lock)
		pthread_mutex_unlock(target->lock);
}

/* With this many rows for each group, the queues take less memory than the sums. */
enum { ROWS_PER_GROUP = 8, FEWEST_VALUES = 1 << 17, LOOK_AHEAD = 16 };

static size_t
width_of(const struct queue *queue)
{
	return 1 + queue->model->x.count;
}

/* The groups are by row.  Returns the room for the rows' values, which the caller fills. */
static double *
queue_add_rows(struct queue *queue, const size_t *groups, size_t rows)
{
	size_t first = queue->rows;

	queue->rows += rows;
	queue->values = reserve(queue->values, &queue->value_capacity,
	                        queue->rows * width_of(queue), sizeof *queue->values);
	queue->groups =
	    reserve(queue->groups, &queue->group_capacity, queue->rows, sizeof *queue->groups);
	for (size_t row = 0; row < rows; row++)
		queue->groups[first + row] = (uint32_t)groups[row];
	return queue->values + first * width_of(queue);
}

/* Whether it has its share of the rows that so many threads should hold between them. */
static bool
queue_is_full(const struct queue *queue, int threads)
{
	size_t share = MIN(ROWS_PER_GROUP * queue->target_count / (size_t)threads, INT32_MAX);

	return queue->rows >= share && queue->rows * width_of(queue) >= FEWEST_VALUES;
}

/* The rows' numbers, group by group, in a new array.  `ends` starts zeroed, and gets each group's.
 */
static uint32_t *
sort_rows(const struct queue *queue, uint32_t *ends)
{
	uint32_t *order = allocate(queue->rows + LOOK_AHEAD, sizeof *order), start = 0;

	for (size_t row = 0; row < queue->rows; row++)
		ends[queue->groups[row]]++;
	for (size_t group = 0; group < queue->target_count; group++) {
		uint32_t count = ends[group];

		ends[group] = start;
		start += count;
	}
	for (uint32_t row = 0; row < queue->rows; row++)
		order[ends[queue->groups[row]]++] = row;
	return order;
}

/* The room is for twice as many values as there are rows. */
static void
add_group(const struct queue *queue, const struct target *target, const uint32_t *rows,
          size_t count, double *room)
{
	size_t width = width_of(queue);

	target_lock(target);
	for (size_t column = 1; column < width; column++) {
		struct points points = {room, room + count, 0, queue->has_fractions};

		for (size_t i = 0; i < count; i++) {
			const double *values = queue->values + rows[i] * width;

			__builtin_prefetch(queue->values + rows[i + LOOK_AHEAD] * width + column);
			points.x[points.count] = values[column];
			points.y[points.count] = values[0];
			points.count += !isunordered(values[column], values[0]);
		}
		fit_add_points(&target->fits[column - 1], points, queue->model->scale);
	}
	target_unlock(target);
}

/* Adds the rows to their targets, and leaves none waiting. */
static void
queue_flush(struct queue *queue)
{
	uint32_t *ends = allocate(queue->target_count, sizeof *ends),
	         *order = sort_rows(queue, ends);
	double *room = NULL;
	size_t capacity = 0;

	for (size_t group = 0, start = 0; group < queue->target_count; start = ends[group++]) {
		size_t count = ends[group] - start;

		if (count == 0)
			continue;
		room = reserve(room, &capacity, 2 * count, sizeof *room);
		add_group(queue, &queue->targets[group], order + start, count, room);
	}
	free(room);
	free(order);
	free(ends);
	queue->rows = 0;
	queue->has_fractions = false;
}

static void
queue_free(struct queue *queue)
{
	free(queue->targets);
	free(queue->values);
	free(queue->groups);
}

enum { OWN_GROUPS = 512, LOCKS = 1024 };

/* What the values of a column are like.  Zero means that they are all whole and of modest size. */
enum trait { HAS_GAPS = 1, HAS_FRACTIONS = 2, HAS_HUGE = 4 };

/* Why a column's rows are left out. */
struct skipped {
	struct tally missing, not_positive;
};

struct column {
	const struct measure *measure;
	double *values;  /* by row; NaN in a row that cannot be fitted */
	unsigned traits; /* of the values as they are fitted */
};

struct worker {
	struct keyer keyer;
	struct map keys; /* numbers the groups in the order that this thread met them */
	struct queue queue;
	size_t homes[OWN_GROUPS]; /* the numbers of its own groups in the shared fits */
	double *reals;
	size_t real_capacity;
	char padding[64]; /* keeps two threads' members off one cache line */
};

/* Numbers of groups in the shared fits.  A batch's state is those that were new to its worker. */
struct group_list {
	size_t *items, count, capacity;
};

struct pass {
	struct fits *fits;
	const struct binding *binding;
	int threads;
	struct worker *workers;
	struct skipped *skipped; /* for each x, then for y */
	pthread_mutex_t *locks; /* LOCKS for the shared sums, and one more for the list of groups */
	struct group_list met;  /* in input order, and once for each worker */
};

typedef double lanes __attribute__((vector_size(16)));
typedef int64_t lane_bits __attribute__((vector_size(16)));

static unsigned
find_traits(const double *values, size_t count)
{
	lane_bits gaps = {0}, fractions = {0}, huge = {0};

	for (size_t i = 0; i < count; i += 2) {
		lanes pair = {values[i], values[i + 1]};
		lanes size = (lanes)((lane_bits)pair & INT64_MAX);

		gaps |= ~(size >= 0);
		fractions |= size - ((size + 0x1p52) - 0x1p52) > 0;
		fractions |= size - ((size + 0x1p52) - 0x1p52) < 0;
		huge |= size >= 0x1p53;
	}
	return (gaps[0] | gaps[1] ? HAS_GAPS : 0) |
	       (fractions[0] | fractions[1] ? HAS_FRACTIONS : 0) |
	       (huge[0] | huge[1] ? HAS_HUGE : 0);
}

/* The room is for one value more than there are rows. */
static struct column
read_column(struct batch *batch, const struct measure *measure, bool logarithmic,
            struct skipped *skipped, double *room)
{
	measure_read_column(measure, batch, room);
	room[batch->rows] = 0;
	struct column column = {measure, room, find_traits(room, batch->rows)};

	for (size_t row = 0; logarithmic && row < batch->rows; row++)
		if (room[row] <= 0)
			batch_count(batch, row, &skipped->not_positive);
	for (size_t row = 0; column.traits & HAS_GAPS && row < batch->rows; row++)
		if (isnan(room[row]))
			batch_count(batch, row, &skipped->missing);
	if (logarithmic)
		column.traits = (column.traits & HAS_GAPS) | HAS_FRACTIONS;
	for (size_t row = 0; logarithmic && row < batch->rows; row++) {
		if (room[row] <= 0) {
			room[row] = NAN;
			column.traits |= HAS_GAPS;
		}
	}
	return column;
}

/* A double would round a timestamp in nanoseconds, so such cells are read again. */
static void
add_huge_points(const struct queue *queue, struct batch *batch, const size_t *groups,
                size_t position, const struct column *x, const struct column *y)
{
	enum fit_scale scale = queue->model->scale;

	for (size_t row = 0; row < batch->rows; row++) {
		if (isunordered(x->values[row], y->values[row]))
			continue;
		const struct target *target = &queue->targets[groups[row]];
		struct number x_value = binding_number(x->measure, batch, row);
		struct number y_value = binding_number(y->measure, batch, row);

		target_lock(target);
		fit_widen_range(&target->fits[position], x_value, x_value);
		sums_add_point(&target->fits[position].sums,
		               scale_apply(x_value, scale & FIT_LOG_X),
		               scale_apply(y_value, scale & FIT_LOG_Y));
		target_unlock(target);
	}
}

/* Adds the column's points at once if it can, and returns whether it did. */
static bool
add_directly(const struct queue *queue, struct batch *batch, const size_t *groups, size_t position,
             const struct column *x, const struct column *y)
{
	unsigned traits = x->traits | y->traits;

	if (traits & HAS_HUGE)
		add_huge_points(queue, batch, groups, position, x, y);
	else if (queue->model->groups.count == 0 && !(traits & HAS_GAPS))
		fit_add_points(
		    &queue->targets[0].fits[position],
		    (struct points){x->values, y->values, batch->rows, traits & HAS_FRACTIONS},
		    queue->model->scale);
	else
		return false;
	return true;
}

/* Starts the batch's rows in the queue, with their y and no x.  Returns their values. */
static double *
enqueue_rows(struct queue *queue, const size_t *groups, size_t rows, const struct column *y)
{
	size_t width = 1 + queue->model->x.count;
	double *values = queue_add_rows(queue, groups, rows);

	for (size_t row = 0; row < rows; row++) {
		values[row * width] = y->values[row];
		for (size_t i = 1; i < width; i++)
			values[row * width + i] = NAN;
	}
	return values;
}

static void
add_rows(const struct pass *pass, struct worker *worker, struct batch *batch, const size_t *groups)
{
	const struct model *model = pass->fits->model;
	struct queue *queue = &worker->queue;
	size_t rows = batch->rows, width = 1 + model->x.count;
	double *room = worker->reals =
	    reserve(worker->reals, &worker->real_capacity, 2 * (rows + 1), sizeof(double));
	double *queued = NULL;
	struct column y = read_column(batch, &pass->binding->y, model->scale & FIT_LOG_Y,
	                              &pass->skipped[model->x.count], room);

	for (size_t row = 0; model->scale & FIT_LOG_Y && row < rows; row++)
		y.values[row] = elementary_log10(y.values[row]);
	for (size_t i = 0; i < model->x.count; i++) {
		struct column x = read_column(batch, &pass->binding->x[i], model->scale & FIT_LOG_X,
		                              &pass->skipped[i], room + rows + 1);

		if (add_directly(queue, batch, groups, i, &x, &y))
			continue;
		if (!queued)
			queued = enqueue_rows(queue, groups, rows, &y);
		for (size_t row = 0; row < rows; row++)
			queued[row * width + 1 + i] = x.values[row];
		queue->has_fractions |= ((x.traits | y.traits) & HAS_FRACTIONS) != 0;
	}
}

/* Gives a target to each group that is new to the worker. */
static void
meet_groups(const struct pass *pass, struct worker *worker, struct group_list *met)
{
	struct queue *queue = &worker->queue;

	pthread_mutex_lock(&pass->locks[LOCKS]);
	for (size_t group = queue->target_count; group < worker->keys.count; group++) {
		size_t home = fits_group(pass->fits, worker->keys.keys[group]);
		struct target target = {fits_at(pass->fits, home, 0), &pass->locks[home % LOCKS]};

		if (group < OWN_GROUPS) {
			worker->homes[group] = home;
			target = (struct target){group_new(pass->fits->model)};
		}
		APPEND(queue->targets, queue->target_count, queue->target_capacity, target);
		APPEND(met->items, met->count, met->capacity, home);
	}
	pthread_mutex_unlock(&pass->locks[LOCKS]);
}

static void
work(const void *context, struct batch *batch, void *state)
{
	const struct pass *pass = context;
	struct worker *worker = &pass->workers[batch->worker];
	struct group_list *met = state;
	const size_t *groups = keyer_number_rows(&worker->keyer, batch, &worker->keys);

	met->count = 0;
	if (worker->keys.count > worker->queue.target_count)
		meet_groups(pass, worker, met);
	if (batch->rows)
		add_rows(pass, worker, batch, groups);
	if (queue_is_full(&worker->queue, pass->threads))
		queue_flush(&worker->queue);
}

/* A worker takes its batches in order, so a group's first row is always new to some worker. */
static void
collect(void *context, struct batch *batch, void *state)
{
	struct group_list *all = &((struct pass *)context)->met;
	const struct group_list *met = state;

	(void)batch;
	for (size_t i = 0; i < met->count; i++)
		APPEND(all->items, all->count, all->capacity, met->items[i]);
}

static void
release(void *state)
{
	free(((struct group_list *)state)->items);
}

static struct skipped
describe_skipped(struct arena *arena, const char *column)
{
	struct excerpt name = excerpt(span_of(column));

	return (struct skipped){
	    {arena_format(arena, "row is skipped for a missing \"%s\"", name.text),
	     arena_format(arena, "rows are skipped for a missing \"%s\"", name.text)},
	    {arena_format(arena, "row is skipped as its \"%s\" has no logarithm", name.text),
	     arena_format(arena, "rows are skipped as their \"%s\" has no logarithm", name.text)},
	};
}

static void
finish_worker(void *context, size_t index, int thread)
{
	const struct pass *pass = context;
	struct worker *worker = &pass->workers[index];

	(void)thread;
	queue_flush(&worker->queue);
	for (size_t group = 0; group < MIN(worker->queue.target_count, OWN_GROUPS); group++) {
		size_t home = worker->homes[group];

		pthread_mutex_lock(&pass->locks[home % LOCKS]);
		group_merge(fits_at(pass->fits, home, 0), worker->queue.targets[group].fits,
		            pass->fits->model);
		pthread_mutex_unlock(&pass->locks[home % LOCKS]);
	}
	queue_free(&worker->queue);
	free(worker->reals);
	keyer_free(&worker->keyer);
	map_free(&worker->keys);
}

void
gather(struct fits *fits, struct table *table, const struct binding *binding, int threads)
{
	const struct model *model = fits->model;
	struct arena arena = {0};
	struct pass pass = {fits,
	                    binding,
	                    threads,
	                    arena_allocate(&arena, (size_t)threads * sizeof *pass.workers),
	                    arena_allocate(&arena, (model->x.count + 1) * sizeof *pass.skipped),
	                    arena_allocate(&arena, (LOCKS + 1) * sizeof(pthread_mutex_t))};

	for (size_t i = 0; i < model->x.count; i++)
		pass.skipped[i] = describe_skipped(&arena, model->x.items[i]);
	pass.skipped[model->x.count] = describe_skipped(&arena, model->y.items[0]);
	for (int i = 0; i < threads; i++)
		pass.workers[i] = (struct worker){binding_keyer(binding), .queue = {model}};
	for (size_t i = 0; i <= LOCKS; i++)
		pthread_mutex_init(&pass.locks[i], NULL);
	table_run(table,
	          &(struct table_job){work, collect, release, &pass, sizeof(struct group_list)});
	workers_each(threads, (size_t)threads, finish_worker, &pass);
	fits_reorder(fits, pass.met.items, pass.met.count);
	tally_report();
	free(pass.met.items);
	arena_free(&arena);
}
