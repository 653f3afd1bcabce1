/*
 * Labels are placed one at a time, so an early one can take the only good place of a later one.
 * The first order is curves, then points with the most hemmed in leading, then links.  If a label
 * comes off badly it is moved to the front and all are placed again, and the best round is drawn.
 */
#include "layout/marks/marks.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "layout/marks/clip.h"
#include "layout/palette.h"
#include "layout/text/label_place.h"

#define SHORT_REACH 12
#define SAME_SPOT 1.5 /* units */

enum {
	MOST_ROUNDS = 16,
	MOST_PLACINGS = 240, /* over all the rounds, unless the first needs more */
	MOST_OTHERS = 500,   /* dots; among more, no place is nearest to one alone */
	COST_OF_LOSS = 1000,
	WIDEST_JOINED = 140,
	ROOMY_FRAME = 400, /* a narrower one leaves out the labels that the legend repeats */
};

struct request {
	struct label label;
	size_t *losses; /* counts it if it finds no room; NULL if the legend has the text too */
	size_t joined;  /* how many more notes, of points at the same spot, are in its text */
	size_t order;
	int good_places;
	bool promoted;
	struct label_place place;
};

struct requests {
	struct request *items;
	size_t count, capacity;
};

bool
notes_are_in(const struct panel *panel)
{
	for (size_t i = 0; i < panel->curve_count; i++)
		if (panel->curves[i].label)
			return true;
	return panel->note_count || panel->link_count;
}

static void
add_request(struct requests *requests, struct label label, size_t *losses)
{
	APPEND(requests->items, requests->count, requests->capacity,
	       (struct request){label, losses, .order = requests->count});
}

/* The label goes along the longest stretch that is in sight. */
static void
request_curve(struct requests *requests, const struct page *page, const struct frame *frame,
              const struct curve *curve, size_t *losses)
{
	struct label label = {curve->label,
	                      {small_font.size, palette_for_text(curve->look.colour)},
	                      INFINITY,
	                      .of_line = true,
	                      .share = curve->label_at,
	                      .may_break = curve->look.dashed};
	double length = 0;

	/* Grey text is hard to read on a dark terminal. */
	if (!page->can.shade && curve->look.colour == GREY)
		label.font.colour = INK;
	for (size_t i = 1; i < curve->count; i++) {
		struct point from = frame_place(frame, curve->points[i - 1]);
		struct point to = frame_place(frame, curve->points[i]);

		if (clip_segment(frame->box, &from, &to) &&
		    hypot(to.x - from.x, to.y - from.y) > length) {
			length = hypot(to.x - from.x, to.y - from.y);
			label.at = from;
			label.end = to;
		}
	}
	if (length >= 4)
		add_request(requests, label, losses);
}

static void
request_link(struct requests *requests, const struct frame *frame, const struct link *link,
             size_t *losses)
{
	struct label label = {link->label,
	                      {small_font.size, palette_for_text(link->colour)},
	                      link->repeated ? SHORT_REACH : INFINITY,
	                      frame_place(frame, link->from),
	                      .of_line = true,
	                      .end = frame_place(frame, link->to),
	                      .share = 0.5};

	if (clip_segment(frame->box, &label.at, &label.end))
		add_request(requests, label, link->repeated ? NULL : losses);
}

/* Adds the text to that of a point at the same spot, if the two together are still short. */
static bool
join(struct page *page, struct request *first, struct request *end, const struct label *added)
{
	for (struct request *request = first; request < end; request++) {
		struct label *label = &request->label;

		if (fabs(label->at.x - added->at.x) > SAME_SPOT ||
		    fabs(label->at.y - added->at.y) > SAME_SPOT)
			continue;
		if (strcmp(label->text, added->text) != 0) {
			const char *both =
			    arena_format(&page->arena, "%s, %s", label->text, added->text);

			if (page_text_width(page, both, &label->font) > WIDEST_JOINED)
				continue;
			label->text = both;
		}
		label->radius = MAX(label->radius, added->radius);
		request->joined++;
		return true;
	}
	return false;
}

static int
fewest_places_first(const void *first, const void *second)
{
	const struct request *a = first, *b = second;

	if (a->good_places != b->good_places)
		return a->good_places - b->good_places;
	return COMPARE(a->order, b->order);
}

/* What all the labels of a panel's points have in common. */
static struct label
point_label(struct page *page, const struct frame *frame)
{
	const struct panel *panel = frame->panel;
	size_t count = panel->dot_count <= MOST_OTHERS ? panel->dot_count : 0;
	struct point *dots = arena_allocate(&page->arena, count * sizeof *dots);

	for (size_t i = 0; i < count; i++) {
		struct dot dot = panel_dot(panel, i, false);

		dots[i] = frame_place(frame, (struct point){dot.x, dot.y});
	}
	return (struct label){.font = small_font, INFINITY, .others = dots, count};
}

static void
request_points(struct requests *requests, const struct obstacles *obstacles,
               const struct frame *frame, double radius, size_t *losses)
{
	const struct panel *panel = frame->panel;
	struct label label = point_label(obstacles->page, frame);
	double widest = 0.6 * (frame->box.right - frame->box.left);
	size_t first = requests->count;

	requests->items =
	    reserve(requests->items, &requests->capacity, first + 1, sizeof *requests->items);
	for (const struct note *note = panel->notes; note < panel->notes + panel->note_count;
	     note++) {
		label.font.bold = note->bold;
		label.text = page_fit(obstacles->page, note->text, &label.font, widest);
		label.at = frame_place(frame, note->at);
		label.radius = note->size && !obstacles->page->cells ? note->size / 10.0 : radius;
		if (clip_holds(frame->box, label.at) &&
		    !join(obstacles->page, requests->items + first,
		          requests->items + requests->count, &label))
			add_request(requests, label, losses);
	}
	for (size_t i = first; i < requests->count; i++)
		requests->items[i].good_places =
		    label_place_count_good(obstacles, &requests->items[i].label);
	qsort(requests->items + first, requests->count - first, sizeof *requests->items,
	      fewest_places_first);
}

/* Its sign tells which side of the line from a to b has the point. */
static double
side_of(struct point a, struct point b, struct point point)
{
	return (b.x - a.x) * (point.y - a.y) - (b.y - a.y) * (point.x - a.x);
}

static bool
straddles(const struct link *link, const struct link *other)
{
	return side_of(link->from, link->to, other->from) *
	           side_of(link->from, link->to, other->to) <
	       0;
}

/* Whether links cross so often that nobody could tell whose label is whose. */
static bool
is_tangled(const struct frame *frame)
{
	size_t count = frame->panel->link_count, crossings = 0;
	struct link *placed = allocate(count + 1, sizeof *placed);

	for (size_t i = 0; i < count; i++) {
		placed[i].from = frame_place(frame, frame->panel->links[i].from);
		placed[i].to = frame_place(frame, frame->panel->links[i].to);
		for (size_t k = 0; k < i; k++)
			crossings +=
			    straddles(&placed[i], &placed[k]) && straddles(&placed[k], &placed[i]);
	}
	free(placed);
	return crossings > count;
}

static double
cost_of(const struct request *request)
{
	return MIN(request->place.cost, request->losses ? COST_OF_LOSS : 2 * GOOD_PLACE);
}

/* Places the labels in their present order, and returns the total cost. */
static double
place_all(const struct obstacles *obstacles, struct request *requests, size_t count)
{
	struct obstacles scratch = obstacles_copy(obstacles);
	double total = 0;

	for (struct request *request = requests; request < requests + count; request++) {
		request->place = label_place_find(&scratch, &request->label);
		if (isfinite(request->place.cost))
			label_place_take(&scratch, &request->place);
		total += cost_of(request);
	}
	obstacles_free(&scratch);
	return total;
}

/* Moves to the front the worst placed label that has not had that chance; or returns false. */
static bool
promote_worst(struct request *requests, size_t count)
{
	struct request *worst = NULL;

	for (struct request *request = requests + 1; request < requests + count; request++)
		if (!request->promoted && request->losses &&
		    cost_of(request) > (worst ? cost_of(worst) : GOOD_PLACE))
			worst = request;
	if (!worst)
		return false;
	struct request moved = *worst;

	moved.promoted = true;
	memmove(requests + 1, requests, (size_t)(worst - requests) * sizeof *requests);
	requests[0] = moved;
	return true;
}

/* Leaves the requests with the places of the best round. */
static void
arrange(const struct obstacles *obstacles, struct request *requests, size_t count)
{
	struct request *trial =
	    memcpy(allocate(count, sizeof *trial), requests, count * sizeof *trial);
	size_t rounds = MIN(MOST_ROUNDS, MOST_PLACINGS / count + 1);
	double least = INFINITY;

	do {
		double total = place_all(obstacles, trial, count);

		if (total < least) {
			least = total;
			memcpy(requests, trial, count * sizeof *trial);
		}
	} while (--rounds > 0 && promote_worst(trial, count));
	free(trial);
}

void
notes_draw(struct obstacles *obstacles, const struct frame *frame, double radius,
           struct composition *outcome)
{
	const struct panel *panel = frame->panel;
	bool crowded = panel->link_count &&
	               (!obstacles->page->can.detail ||
	                frame->box.right - frame->box.left < ROOMY_FRAME || is_tangled(frame));
	struct requests requests = {0};

	for (size_t i = 0; i < panel->curve_count; i++)
		if (panel->curves[i].label)
			request_curve(&requests, obstacles->page, frame, &panel->curves[i],
			              &outcome->unlabelled_curves);
	if (panel->note_count)
		request_points(&requests, obstacles, frame, radius, &outcome->unlabelled);
	for (size_t i = 0; i < panel->link_count; i++)
		if (panel->links[i].label && !(crowded && panel->links[i].repeated))
			request_link(&requests, frame, &panel->links[i], &outcome->unlabelled);
	if (requests.count)
		arrange(obstacles, requests.items, requests.count);
	for (size_t i = 0; i < requests.count; i++) {
		const struct request *request = &requests.items[i];

		if (isfinite(request->place.cost)) {
			label_place_write(obstacles, &request->label, &request->place);
			outcome->misplaced += request->place.is_bad;
		} else if (request->losses) {
			*request->losses += 1 + request->joined;
		}
	}
	free(requests.items);
}
