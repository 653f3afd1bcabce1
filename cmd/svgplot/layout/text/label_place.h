/* Finding the best free place for one label, beside its point or along its line. */
#ifndef LAYOUT_TEXT_LABEL_PLACE_H
#define LAYOUT_TEXT_LABEL_PLACE_H

#include "layout/text/obstacles.h"

/* A place that costs less than this is right beside what it names, and in nobody's way. */
#define GOOD_PLACE 20

/* A text, and what it names. */
struct label {
	const char *text;
	struct text_style font;
	double reach; /* how far from it the text may stand */

	struct point at;            /* a point, or the start of a line */
	double radius;              /* of the mark at a point */
	const struct point *others; /* the panel's marks, which the label should not be nearer to */
	size_t other_count;

	bool of_line;
	struct point end;
	double share;   /* the best place along the line, from 0 to 1 */
	bool may_break; /* the text can lie on the line */
};

struct label_place {
	struct label_box box;
	double cost; /* infinite if there is no room */
	enum text_anchor anchor;
	bool breaks_line;
	bool is_bad;     /* it is nearer another mark, hides a line, or has left its own line */
	bool has_leader; /* a thin line from the mark to the text */
	struct label_box leader;
};

struct label_place label_place_find(const struct obstacles *obstacles, const struct label *label);

/* How many good places there are right beside a label's point. */
int label_place_count_good(const struct obstacles *obstacles, const struct label *label);

/* Makes the place an obstacle for later labels. */
void label_place_take(struct obstacles *obstacles, const struct label_place *place);

/* Writes the label, on a white patch if it lies over any line. */
void label_place_write(const struct obstacles *obstacles, const struct label *label,
                       const struct label_place *place);

#endif
