/*
 * The formats that a picture can be written in.  A back end opens a canvas (render/canvas.h), the
 * layout draws on it, and its finish function gives the bytes of the file.  To add a format, write
 * one file that implements the canvas, declare its function here, and add a row to main.c.
 */
#ifndef RENDER_BACKENDS_H
#define RENDER_BACKENDS_H

#include "render/canvas.h"

struct backend {
	const char *name;   /* as -T takes it */
	const char *ending; /* of a file's name */
	const char *title;  /* as a message names it */
	bool binary;        /* it would garble a terminal */
	bool for_web;       /* a web page can show it as an image */
	bool for_terminal;  /* it is the default on a terminal */
	struct canvas *(*open)(const struct canvas_options *options);
};

struct canvas *svg_canvas(const struct canvas_options *options) NEVER_NULL;
struct canvas *png_canvas(const struct canvas_options *options) NEVER_NULL;
struct canvas *pdf_canvas(const struct canvas_options *options) NEVER_NULL;
struct canvas *terminal_canvas(const struct canvas_options *options) NEVER_NULL;

#endif
