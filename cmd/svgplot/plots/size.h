/* The size of a picture and of its text, as the command line gives them. */
#ifndef PLOTS_SIZE_H
#define PLOTS_SIZE_H

/* Each is 0 if it was not given. */
struct picture_size {
	double width, height; /* in CSS pixels, 96 to the inch */
	double font_size;     /* in points */
};

/*
 * Reads lengths such as "600" or "3.3in", and a font size such as "7" or "7pt".  Each can be NULL.
 * It is a usage error if the picture is too small for its text, or too large to draw.
 */
struct picture_size size_parse(const char *width, const char *height, const char *font_size);

/* How much the font size enlarges everything that is drawn. */
double size_zoom(const struct picture_size *size);

/* A length in pixels and in inches, rounded up, for a message. */
struct length_text {
	char text[64];
};
struct length_text size_describe(double pixels);

#endif
