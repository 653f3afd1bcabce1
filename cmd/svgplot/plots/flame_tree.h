/* A table of stacks as trees of calls, in which stacks that start alike share their first nodes. */
#ifndef PLOTS_FLAME_TREE_H
#define PLOTS_FLAME_TREE_H

#include "base/map.h"
#include "plots/plot.h"

/* A table from timerank --baseline has two profiles.  Any other has only AFTER. */
enum profile { AFTER, BEFORE, PROFILES };

/* A parent is numbered before its children.  A root stands for a whole tree, and is not drawn. */
struct node {
	uint32_t tree, parent, name, depth; /* a root has the depth 0 */
	double total[PROFILES], self[PROFILES];
	double start[PROFILES]; /* of its frame; the larger of two siblings is on the left */
};

/* There is a tree for each event and each value of --facet, since they must not be added up. */
struct tree {
	uint32_t root;
	const char *event, *facet; /* or "" */
	double whole[PROFILES];    /* with the stacks that --focus leaves out */
	double samples;            /* or NaN */
	double lost;               /* samples that perf did not record */
};

struct forest {
	struct map names;
	struct node *nodes;
	struct tree *trees;
	size_t node_count, tree_count;

	int profiles;      /* 1 or 2 */
	bool has_commands; /* the nodes of depth 1 are commands, not functions */
	const char *unit;  /* the column of the weights; NULL if they are microseconds */
	struct arena arena;
};

/* `focus` is a regular expression, or NULL.  If no stack has a weight, the program ends. */
struct forest forest_read(struct plot *plot, const char *focus);

void forest_free(struct forest *forest);

#endif
