/*
 * The built-in font, as the PNG and PDF back ends use it.  font.h reads the path of a pen through
 * each character from data/font.txt.  This file divides a text into letters, and turns each into
 * the outline of its ink.  A letter is a character with the combining accents that follow it.
 */
#ifndef RENDER_FONT_LETTERS_H
#define RENDER_FONT_LETTERS_H

#include "render/font/font.h"
#include "render/shapes/polygon.h"

/* Takes one letter off a text that is not empty. */
struct span letter_next(struct span *text);

/* From the start of a letter to the start of the next, in ems. */
double letter_advance(const struct font *font, struct span letter, bool bold);

/* The sum of the advances of a text, in the units of the style's size. */
double letters_width(const struct font *font, const char *text, const struct text_style *style);

/*
 * Fills an empty polygon with the letter's outline, for an em of this size.  The origin is where
 * the letter starts on the baseline, and y goes up.  The rings of its strokes can overlap.
 */
void letter_outline(const struct font *font, struct span letter, bool bold, double size,
                    struct polygon *outline);

/* A unit vector along a text, on a page where y goes down. */
struct point letters_direction(const struct text_style *style);

/* Warns, once in a run, of a text with a printable character that is shown as an empty box. */
void letters_warn_of_missing(const struct font *font, const char *text, const char *format);

/* Paints as a canvas's text does, with the point and the size in pixels. */
void letters_paint(const struct font *font, struct image *image, struct point at, const char *text,
                   const struct text_style *style);

#endif
