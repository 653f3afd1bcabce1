/* The models of PyTorch's operators: the lines of data/aten.operators and of a user's file. */
#ifndef FORMATS_PYTORCH_ATEN_H
#define FORMATS_PYTORCH_ATEN_H

#include "formats/pytorch/inputs.h"
#include "formats/pytorch/trace.h"

/* One line. */
struct aten_operator {
	struct span name, inputs, formula;
	struct span inner; /* the operator, called by this one, whose inputs those are; or empty */
	enum category category;
	struct cost (*cost)(const struct inputs *inputs); /* or NULL for a formula of bytes */
	bool has_overload;                                /* on the next line */
	bool is_prefix;                                   /* the name ended in a star */
};

struct aten_operators {
	struct aten_operator *lines;
	size_t count, capacity;
	struct buffer user_text;
};

/* Fills a zeroed list.  The lines of the user's file, if there is one, come first. */
void aten_operators_read(struct aten_operators *operators, const char *path);
void aten_operators_free(struct aten_operators *operators);

/* The first line for an operator such as aten::addmm, or NULL if it has no model. */
const struct aten_operator *aten_find(const struct aten_operators *operators, struct span name);

/* Gives the operation its category and cost, if the inputs tell enough. */
void aten_model(struct operation *operation, const struct aten_operator *line,
                struct inputs inputs);

#endif
