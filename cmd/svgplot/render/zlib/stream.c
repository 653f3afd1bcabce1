
#include "base/word.h"
#include "render/parts.h"
#include "render/zlib/deflate.h"

enum { SUMMED_AT_ONCE = 1 << 16 }; /* few enough bytes that the sums cannot overflow */

struct zlib_stream
zlib_start(struct buffer *out)
{
	buffer_add_string(out, "\x78\x9c"); /* deflate, with a window of 32 KB */
	return (struct zlib_stream){out, deflate_start(out), .sum = 1};
}

/* Adler-32, eight bytes at a time: one product adds up four 16-bit lanes, each with its weight. */
static void
add_to_sums(struct zlib_stream *stream, const uint8_t *bytes, size_t count)
{
	const uint64_t lanes = UINT64_C(0x00ff00ff00ff00ff), ones = UINT64_C(0x0001000100010001);
	uint64_t sum = stream->sum, sum_of_sums = stream->sum_of_sums;
	size_t i = 0;

	for (; i + 8 <= count; i += 8) {
		uint64_t word = word_load(bytes + i), even = word & lanes;
		uint64_t pairs = even + (word >> 8 & lanes);

		sum_of_sums +=
		    8 * sum + ((pairs * UINT64_C(0x0007000500030001) + even * ones) >> 48);
		sum += pairs * ones >> 48;
	}
	for (; i < count; i++) {
		sum += bytes[i];
		sum_of_sums += sum;
	}
	stream->sum = sum % 65521;
	stream->sum_of_sums = sum_of_sums % 65521;
}

void
zlib_add(struct zlib_stream *stream, const uint8_t *bytes, size_t count)
{
	for (size_t done = 0; done < count; done += SUMMED_AT_ONCE)
		add_to_sums(stream, bytes + done, MIN(count - done, SUMMED_AT_ONCE));
	deflate_add(stream->deflate, bytes, count);
}

void
zlib_finish(struct zlib_stream *stream)
{
	deflate_finish(stream->deflate);
	encode_big_endian(stream->out, stream->sum_of_sums << 16 | stream->sum, 4);
}
