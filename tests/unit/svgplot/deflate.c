/*
 * Writes NAME.plain and NAME.deflated for awkward inputs, for gzip to judge, and checks what can be
 * seen without an inflater.
 */
#include "render/zlib/deflate.h"
#include "base/memory.h"
#include "base/output.h"
#include "base/random.h"
#include "check.h"
#include "render/zlib/block.h"

enum { LARGE = 700000 };

static void
add_noise(struct buffer *out, struct random *random, size_t count, unsigned values)
{
	for (size_t i = 0; i < count; i++)
		buffer_add_byte(out, (char)random_below(random, values));
}

static void
add_copy(struct buffer *out, size_t distance, size_t length)
{
	for (size_t i = 0; i < length; i++)
		buffer_add_byte(out, out->text[out->length - distance]);
}

static void
compress(struct buffer *out, struct span text, size_t piece)
{
	struct deflate *deflate = deflate_start(out);

	for (size_t done = 0; done < text.length; done += piece)
		deflate_add(deflate, text.text + done, MIN(piece, text.length - done));
	deflate_finish(deflate);
}

static void
save(const char *name, const char *ending, struct buffer *content)
{
	char *path = string_format("%s.%s", name, ending);

	output_save(path, buffer_span(content));
	free(path);
	buffer_free(content);
}

/* Empties the buffer. */
static void
try_case(const char *name, struct buffer *plain)
{
	struct buffer whole = {0}, pieces = {0};

	compress(&whole, buffer_span(plain), LARGE * 2);
	compress(&pieces, buffer_span(plain), 97);
	CHECK(span_equal(buffer_span(&whole), buffer_span(&pieces)), "%s depends on its pieces",
	      name);
	buffer_free(&pieces);
	save(name, "plain", plain);
	save(name, "deflated", &whole);
}

static void
write_cases(void)
{
	struct random random = {1};
	struct buffer plain = {0};

	try_case("empty", &plain);
	buffer_add_byte(&plain, 'x');
	try_case("one", &plain);
	buffer_repeat(&plain, 0, LARGE);
	try_case("zeros", &plain);
	add_noise(&plain, &random, LARGE / 2, 256);
	try_case("noise", &plain);
	add_noise(&plain, &random, LARGE / 8, 3);
	try_case("three", &plain);
	add_noise(&plain, &random, 32768, 256);
	add_copy(&plain, 32768, LARGE);
	try_case("farthest", &plain);
	add_noise(&plain, &random, 32769, 256);
	add_copy(&plain, 32769, LARGE / 2);
	try_case("beyond", &plain);
	add_noise(&plain, &random, 32768, 256);
	while (plain.length < LARGE) {
		size_t distance = 1 + random_below(&random, 1U << random_below(&random, 16));

		add_copy(&plain, distance, random_below(&random, 300));
		add_noise(&plain, &random, random_below(&random, 6), 256);
	}
	try_case("matches", &plain);
}

/* Fibonacci counts make the deepest tree.  Kraft's sum is 1 just when the code is complete. */
static void
check_deep_code(int symbols, int longest)
{
	struct huffman code = {.counts = {1, 1}};
	double kraft = 0;

	for (int i = 2; i < symbols; i++)
		code.counts[i] = code.counts[i - 1] + code.counts[i - 2];
	huffman_build(&code, longest);
	for (int i = 0; i < symbols; i++) {
		CHECK(code.lengths[i] >= 1 && code.lengths[i] <= longest, "a code of %d bits",
		      code.lengths[i]);
		kraft += ldexp(1, -code.lengths[i]);
	}
	CHECK_NEAR(kraft, 1, 0);
}

int
main(void)
{
	write_cases();
	check_deep_code(30, HUFFMAN_LONGEST);
	check_deep_code(19, 7);
	return check_finish();
}
