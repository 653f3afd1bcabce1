#define _GNU_SOURCE /* madvise */

#include "base/memory.h"

#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "base/buffer.h"
#include "base/diag.h"

static _Noreturn void
out_of_memory(void)
{
	die("out of memory; give it less input, or raise the limit that ulimit -v shows");
}

/* A large array that is used in no order, as a hash table is, misses the TLB far less in huge
 * pages. */
static void
ask_for_huge_pages(char *items, size_t bytes)
{
#ifdef MADV_HUGEPAGE
	enum { HUGE_PAGE = 2 << 20 };
	size_t skipped = -(uintptr_t)items % HUGE_PAGE;

	if (bytes >= 4 * (size_t)HUGE_PAGE)
		madvise(items + skipped, (bytes - skipped) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
#else
	(void)items;
	(void)bytes;
#endif
}

void *
allocate(size_t count, size_t size)
{
	void *items = calloc(MAX(count, 1), MAX(size, 1));

	if (!items)
		out_of_memory();
	ask_for_huge_pages(items, count * size);
	return items;
}

void *
reallocate(void *items, size_t count, size_t size)
{
	if (size && count > SIZE_MAX / 2 / size)
		out_of_memory();
	size_t bytes = count * size;

	items = realloc(items, bytes ? bytes : 1);
	if (!items)
		out_of_memory();
	return items;
}

void *
reserve(void *items, size_t *capacity, size_t needed, size_t size)
{
	if (items && needed <= *capacity)
		return items;
	*capacity = MAX(needed, MAX(2 * *capacity, 8));
	return reallocate(items, *capacity, size);
}

char *
string_copy(const char *string)
{
	return span_copy(span_of(string));
}

char *
string_vformat(const char *format, va_list arguments)
{
	struct buffer text = {0};

	buffer_vformat(&text, format, arguments);
	return buffer_string(&text);
}

char *
string_format(const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	char *string = string_vformat(format, arguments);

	va_end(arguments);
	return string;
}
