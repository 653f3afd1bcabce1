/* The limits of a figure, and what the layout could not do with one. */
#ifndef LAYOUT_OUTCOME_H
#define LAYOUT_OUTCOME_H

#include <stddef.h>

enum { MOST_PANELS = 144, MOST_CURVES = 2000 };

/* What the user should be told once a figure is drawn. */
struct composition {
	size_t outside;           /* marks beyond a fixed range */
	size_t unlabelled;        /* labels of points and links that found no room */
	size_t unlabelled_curves; /* labels of curves that found no room */
	size_t unvalued;          /* bars whose labels found no room */
	size_t misplaced; /* labels that are nearer another mark than their own, or hide a line */
	size_t unnamed;   /* bars and the like whose names were skipped on their axis */
	double height;    /* more than the figure asked for, if that was too little */
};

#endif
