/* Keeps -o from replacing a file that the filter reads, such as a baseline, a recipe or a trace. */
#ifndef IO_INPUT_GUARD_H
#define IO_INPUT_GUARD_H

/* Names the file that -o will replace.  NULL guards nothing. */
void input_guard_start(const char *output_path);

/* Call this on opening any input.  If that is the guarded file, the program ends. */
void input_guard_check(const char *path);

#endif
