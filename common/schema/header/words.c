#include "schema/header/words.h"

#include <math.h>
#include <stdint.h>

#include "schema/unit.h"

/* Longer runs of letters are not tried as one word. */
enum { LONGEST_WORD = 24 };

static const struct {
	struct word word;
	const char *spellings;
} vocabulary[] = {
    {{WORD_FLOP, 1}, "fpops"},
    {{WORD_BYTE, 1}, "nbytes"},
    {{WORD_PER}, "per /"},
    {{WORD_MULTIPLE, 1e3}, "kilo thousand thousands 1e3 x1e3 x1000"},
    {{WORD_MULTIPLE, 1e6}, "mega million millions 1e6 x1e6"},
    {{WORD_MULTIPLE, 1e9}, "giga billion billions 1e9 x1e9"},
    {{WORD_MULTIPLE, 1e12}, "tera trillion trillions 1e12 x1e12"},
    {{WORD_UNKNOWN, .as_suffix = 1e3}, "k"},
    {{WORD_UNKNOWN, .as_suffix = 1e6}, "m"},
    {{WORD_UNKNOWN, .as_suffix = 1e9}, "g"},
    {{WORD_TIME}, "time duration dur latency lat elapsed runtime walltime"},
    {{WORD_TIME, .as_suffix = 1e12}, "t"},
    {{WORD_INTENSITY}, "ai oi intensity"},
    {{WORD_SPEED},
     "perf performance throughput rate speed bandwidth bw achieved attained sustained"},
    {{WORD_COUNT}, "count counts num number work"},
    {{WORD_TRAFFIC}, "dram hbm ddr traffic moved transferred accessed movement volume"},
    {{WORD_READ}, "read reads rd load loads loaded fetch fetched input"},
    {{WORD_WRITTEN}, "write writes written wr store stores stored out output"},
    {{WORD_IN}, "in"},
    {{WORD_NEUTRAL}, "of arithmetic arith operational computational measured actual observed"},
    {{WORD_QUALIFIER},
     "mean median med avg average p50 total kernel gpu cpu device wall clock exec execution run "
     "effective estimated est compute data global "
     "host cuda hip rocm sycl xpu triton step"},
    {{WORD_IDEAL}, "theoretical theory theo ideal expected model analytic analytical algorithmic"},
    {{WORD_EXTREME}, "max maximum worst"},
    {{WORD_CAPACITY}, "memory mem size"},
    {{WORD_CACHE}, "l1 l1d l1i l2 l3 llc lds smem shared cache tex sram"},
    {{WORD_OTHER},
     "peak roof roofline ceiling ceil bound attainable ridge balance limit target sol spec machine "
     "predicted "
     "rpeak pred upper cap watt watts w joule joules cycle cycles clk memcpy 10 100 1000 "
     "log log2 log10 ln norm normalized normalised "
     "pct percent percentage % frac fraction ratio share util utilization utilisation efficiency "
     "speedup rel relative "
     "std stdev stddev sd sem var variance err error ci ci95 iqr mad cv spread range delta diff "
     "jitter "
     "compile compilation build jit tune tuning autotune setup init warmup start end begin stop "
     "timestamp stamp "
     "epoch date queue wait idle launch overhead timeout interval h2d d2h htod dtoh pcie nvlink "
     "network comm io disk file "
     "footprint alloc allocated capacity rss usage used free workspace working vram element elem "
     "dtype carbon"},
};

/* Units that a header more often uses for something else: some need other words, some never do. */
static const char weak_units[] = "b kb mb mbs s";
static const char never_units[] = "min minute h hr hour day days";

/* WORD_UNKNOWN if the text is not a unit of FLOPs, bytes or time.  A "/" follows if is_divided. */
static struct word
look_up_unit(struct span text, bool is_divided)
{
	struct unit unit = unit_parse(text);
	struct word word = {WORD_UNKNOWN, unit_size(unit, unit.of == DIMENSION_TIME ? -9 : 0),
	                    span_is_listed(text, weak_units)};

	/* "top" is a unit only in TOP/s. */
	word.is_operations = unit.of == DIMENSION_OPERATIONS &&
	                     (span_is_listed(text, "gops tops") || (is_divided && unit.power >= 6));
	if (unit.of == DIMENSION_FLOP || word.is_operations)
		word.class =
		    ascii_lower(text.text[text.length - 1]) == 's' ? WORD_FLOPS : WORD_FLOP;
	else if (unit.of == DIMENSION_BYTES && !unit.is_bits)
		word.class = unit.per == DIMENSION_TIME ? WORD_BYTE_RATE : WORD_BYTE;
	else if (unit.of == DIMENSION_TIME && !span_is_listed(text, never_units))
		word.class = WORD_TIME_UNIT;
	else
		return (struct word){WORD_UNKNOWN};
	if (span_is_any_case(text, "b"))
		word.as_suffix = NAN; /* bytes, or billions */
	return word;
}

/* Such as 1e15 or e9: a multiple, but not one that is known. */
static bool
is_power_of_ten(struct span word)
{
	size_t digits = 0;

	for (size_t i = 0; i < word.length; i++)
		digits += ascii_is_digit(word.text[i]);
	return span_count(word, 'e') == 1 && ascii_is_digit(word.text[word.length - 1]) &&
	       digits + 1 + span_starts(word, "x") == word.length;
}

static struct word
look_up(struct span text, bool is_divided)
{
	char letters[LONGEST_WORD];
	struct span word = {letters, text.length};

	if (text.length > sizeof letters)
		return (struct word){WORD_UNKNOWN};
	for (size_t i = 0; i < text.length; i++)
		letters[i] = ascii_lower(text.text[i]);
	for (size_t i = 0; i < LENGTH(vocabulary); i++)
		if (span_is_listed(word, vocabulary[i].spellings))
			return vocabulary[i].word;
	return is_power_of_ten(word) ? (struct word){WORD_OTHER} : look_up_unit(word, is_divided);
}

static bool
is_in_word(char byte)
{
	return ascii_is_alphanumeric(byte) || (uint8_t)byte >= 0x80;
}

static bool
is_capital(char byte)
{
	return ascii_lower(byte) != byte;
}

/* A word can end where capitals start another, as in dram|Bytes and DRAM|Bytes. */
static bool
can_end_at(struct span run, size_t at)
{
	return at == run.length || (is_capital(run.text[at]) &&
	                            (!is_capital(run.text[at - 1]) ||
	                             (at + 1 < run.length && !is_capital(run.text[at + 1]))));
}

/* The longest known word wins, so that GiB and GFLOPs are not cut at their capitals. */
bool
words_next(struct span *rest, struct word *word)
{
	while (rest->length && !is_in_word(rest->text[0]) && !strchr("/%", rest->text[0]))
		*rest = span_after(*rest, 1);
	if (rest->length == 0)
		return false;
	struct span run = {rest->text, 1};
	size_t length = 0;

	while (run.length < MIN(rest->length, 4 * LONGEST_WORD) && is_in_word(run.text[0]) &&
	       is_in_word(run.text[run.length]))
		run.length++;
	*word = (struct word){WORD_UNKNOWN};
	for (size_t end = run.length; end > 0 && word->class == WORD_UNKNOWN; end--)
		if (can_end_at(run, end))
			*word = look_up((struct span){run.text, length = end},
			                span_starts(span_after(*rest, end), "/"));
	word->text = (struct span){run.text, length};
	*rest = span_after(*rest, length);
	if (word->class == WORD_BYTE && span_starts(*rest, "/") &&
	    unit_symbol_is_bits(word->text)) {
		word->is_bits = true;
		word->scale /= 8;
	}
	return true;
}

bool
words_have_class(const char *header, enum word_class class)
{
	struct span rest = span_of(header);
	struct word word;

	while (words_next(&rest, &word))
		if (word.class == class)
			return true;
	return false;
}

double
words_time_unit(const char *header)
{
	struct span rest = span_of(header);
	struct word word;
	double size = 0;

	while (words_next(&rest, &word)) {
		if (word.class == WORD_MULTIPLE || (word.class == WORD_TIME_UNIT && size != 0))
			return 0;
		if (word.class == WORD_TIME_UNIT)
			size = word.scale;
		else if (size == 0 && rest.length <= 1 && span_is_listed(word.text, "h hr hour"))
			size = unit_size(unit_parse(word.text), -9);
	}
	return size;
}
