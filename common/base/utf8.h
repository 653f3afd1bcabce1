/* UTF-8, whatever the locale. */
#ifndef BASE_UTF8_H
#define BASE_UTF8_H

#include <stdint.h>

#include "base/buffer.h"

enum { UTF8_REPLACEMENT = 0xfffd };

/* The length of the well-formed character that starts the text, which is not empty; else 0. */
size_t utf8_decode(struct span text, uint32_t *code);

/* Takes one character off a text that is not empty.  A bad byte gives UTF8_REPLACEMENT. */
uint32_t utf8_next(struct span *text);

void utf8_add(struct buffer *buffer, uint32_t code);

/* The length of the longest well-formed start of the text. */
size_t utf8_valid_length(struct span text);

/* Whether a terminal would act on the character: C0, DEL, C1, or a change of text direction. */
bool utf8_is_control(uint32_t code);

/* Terminal columns: 0 for a combining mark, 2 for East Asian wide characters and emoji, else 1. */
int utf8_code_width(uint32_t code);
size_t utf8_width(struct span text);

/* Adds the text with control characters and bad bytes spelled as \xNN, so that it is safe to show.
 */
void utf8_add_printable(struct buffer *buffer, struct span text);

/* Adds whole lines, broken at spaces.  The caller has already indented the first to the margin. */
void utf8_add_wrapped(struct buffer *buffer, struct span text, size_t margin, size_t width);

#endif
