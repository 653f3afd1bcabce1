/* The text inside a frame: its notes, and the labels of its curves and links. */
#ifndef LAYOUT_TEXT_NOTES_H
#define LAYOUT_TEXT_NOTES_H

#include "layout/axes/frame.h"
#include "layout/text/obstacles.h"

bool notes_are_in(const struct panel *panel);

/* Call it after the marks, whose dots have this radius.  What finds no room is counted. */
void notes_draw(struct obstacles *obstacles, const struct frame *frame, double radius,
                struct composition *outcome);

#endif
