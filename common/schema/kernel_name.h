/* What an engineer would call a kernel, from the name that a profiler gives it. */
#ifndef SCHEMA_KERNEL_NAME_H
#define SCHEMA_KERNEL_NAME_H

#include "base/buffer.h"

/*
 * Adds the name without its return type, namespaces and arguments, whether or not it is mangled.
 * A wrapper gives way to what it wraps: cutlass::Kernel2<NAME> is NAME, and PyTorch's
 * elementwise_kernel<4, MulFunctor<float>> is "elementwise Mul".  Text that is no C++ name is added
 * as it is.  The result can still be long; schema/shorten.h fits it to a width.
 */
void kernel_name_add(struct buffer *out, struct span name);

/* Whether it is the demangled name of such a wrapper, with its template arguments. */
bool kernel_name_is_wrapper(struct span name);

/* Whether the byte can be part of an identifier.  Any byte past ASCII can. */
static inline bool
kernel_name_is_word_byte(char byte)
{
	return ascii_is_alphanumeric(byte) || byte == '_' || (byte & 0x80);
}

#endif
