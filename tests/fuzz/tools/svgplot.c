/* Every kind of plot, through each back end. */
#include "../fuzz.h"
#include "../tool.h"
#include "base/utf8.h"
#include "io/inflate.h"

enum { DEEPEST = 16, TERMINAL_WIDTH = 80 };

static bool
take(struct span *rest, const char *text)
{
	if (!span_starts(*rest, text))
		return false;
	*rest = span_after(*rest, strlen(text));
	return true;
}

static struct span
take_until(struct span *rest, const char *stops)
{
	struct span taken = {rest->text, 0};

	while (taken.length < rest->length && !strchr(stops, rest->text[taken.length]))
		taken.length++;
	*rest = span_after(*rest, taken.length);
	return taken;
}

static void
check_characters(struct span text)
{
	REQUIRE(!span_contains(text, "]]>") && !span_contains(text, "<"), "markup is not escaped");
	while (text.length) {
		uint32_t code = utf8_next(&text);

		REQUIRE(code != 0xfffe && code != 0xffff, "XML has no U+%04X", code);
		REQUIRE(code != '&' || take(&text, "amp;") || take(&text, "lt;") ||
		            take(&text, "gt;") || take(&text, "quot;") || take(&text, "apos;"),
		        "an ampersand starts no entity");
	}
}

/* No attribute holds a user's text, and a number that is not finite would spoil the picture. */
static void
check_attributes(struct span *rest)
{
	while (take(rest, " ")) {
		struct span name = take_until(rest, "=<>/ \"");

		REQUIRE(name.length && take(rest, "=\""), "an attribute is not name=\"value\"");
		struct span value = take_until(rest, "\"");

		REQUIRE(take(rest, "\""), "an attribute's quote is not closed");
		check_characters(value);
		REQUIRE(span_starts(value, "data:") ||
		            !(span_contains(value, "nan") || span_contains(value, "inf")),
		        "%.*s is \"%.*s\"", SPAN_ARGS(name), SPAN_ARGS(value));
	}
}

static void
check_svg(struct span rest)
{
	struct span open[DEEPEST];
	int depth = 0;

	tool_check_printable(rest, "the SVG");
	if (take(&rest, "<?xml"))
		take_until(&rest, "<");
	REQUIRE(span_starts(rest, "<svg "), "the root is not <svg>");
	do {
		check_characters(take_until(&rest, "<"));
		if (depth > 0 && take(&rest, "</")) {
			REQUIRE(span_equal(take_until(&rest, ">"), open[--depth]) &&
			            take(&rest, ">"),
			        "<%.*s> is closed by another tag", SPAN_ARGS(open[depth]));
			continue;
		}
		REQUIRE(take(&rest, "<") && depth < DEEPEST, "an element is not closed");
		open[depth] = take_until(&rest, " />");
		check_attributes(&rest);
		if (!take(&rest, "/>"))
			REQUIRE(take(&rest, ">") && open[depth++].length, "a tag is malformed");
	} while (depth > 0);
	REQUIRE(span_is(rest, "\n"), "something follows </svg>");
}

/* The chunks' lengths lead exactly to the end. */
static void
check_png(struct span rest)
{
	enum { FRAME = 12 }; /* length, type and checksum */
	bool is_ended = false;

	REQUIRE(take(&rest, "\x89PNG\r\n\x1a\n"), "there is no PNG signature");
	while (!is_ended) {
		size_t length = 0;

		REQUIRE(rest.length >= FRAME, "the PNG has no IEND");
		for (int i = 0; i < 4; i++)
			length = length << 8 | (uint8_t)rest.text[i];
		REQUIRE(length <= rest.length - FRAME, "a chunk runs past the end");
		is_ended = span_starts(span_after(rest, 4), "IEND");
		rest = span_after(rest, FRAME + length);
	}
	REQUIRE(rest.length == 0, "something follows IEND");
}

/* Text is in hexadecimal, so the operators hold no string, comment or number that is not finite. */
static void
check_pdf_operators(struct span stream)
{
	struct inflate *inflate = inflate_new();
	struct buffer operators = {0};
	enum inflate_status status;

	stream = span_after(stream, 2); /* zlib's header */
	do {
		struct span piece;

		status = inflate_run(inflate, &stream, &piece);
		REQUIRE(piece.length || status == INFLATE_ENDED, "a stream is damaged");
		buffer_add_span(&operators, piece);
	} while (status != INFLATE_ENDED);
	const char *text = buffer_string(&operators);

	REQUIRE(strstr(text, "begincmap") ||
	            !(strpbrk(text, "()\\%") || strstr(text, "nan") || strstr(text, "inf")),
	        "the page holds more than operators and finite numbers");
	buffer_free(&operators);
	free(inflate);
}

/* Each line of the table leads to its object. */
static void
check_pdf_objects(struct span file, struct span table)
{
	enum { LINE = 20 };

	take(&table, "xref\n");
	take_until(&table, "\n");
	table = span_after(table, 1 + LINE); /* object 0 is always free */
	for (size_t number = 1; !span_starts(table, "trailer"); number++) {
		size_t offset = strtoul(table.text, NULL, 10);
		struct span object = span_after(file, MIN(offset, file.length));

		REQUIRE(strtoul(take_until(&object, " ").text, NULL, 10) == number &&
		            take(&object, " 0 obj\n"),
		        "object %zu is not at %zu", number, offset);
		if (take(&object, "<</Filter/FlateDecode") && take_until(&object, "\n").length &&
		    take(&object, "\nstream\n"))
			check_pdf_operators(object);
		table = span_after(table, LINE);
	}
}

/* The number on the last line but one leads to the table of objects. */
static void
check_pdf(struct span file)
{
	const char *ending = "\n%%EOF\n";
	size_t table = 0, at = file.length - strlen(ending);

	REQUIRE(span_starts(file, "%PDF-") && span_ends(file, ending), "this is not a whole PDF");
	for (size_t weight = 1; ascii_is_digit(file.text[--at]); weight *= 10)
		table += weight * (size_t)(file.text[at] - '0');
	REQUIRE(table < file.length && span_starts(span_after(file, table), "xref\n"),
	        "there is no table at %zu", table);
	check_pdf_objects(file, span_after(file, table));
}

static void
check_terminal(struct span rest)
{
	struct span line;

	tool_check_printable(rest, "the drawing");
	while (span_split(&rest, '\n', &line))
		REQUIRE(utf8_width(line) <= TERMINAL_WIDTH, "too wide: %.*s", SPAN_ARGS(line));
}

static void
check(const struct run *run)
{
	struct span picture = buffer_span(&run->output);
	const char *format = "svg";

	for (char **word = run->arguments; word[1]; word++)
		if (strcmp(*word, "-T") == 0)
			format = word[1];
	if (strcmp(format, "png") == 0)
		check_png(picture);
	else if (strcmp(format, "pdf") == 0)
		check_pdf(picture);
	else if (strcmp(format, "term") == 0)
		check_terminal(picture);
	else
		check_svg(picture);
}

const struct target target = {
    "svgplot",
    {"-T png --dpi 20",
     "-T term",
     "-k scatter -x x -y y",
     "-k line -x x -y y,z",
     "-k bars -x g -y y",
     "--color g",
     "--facet z",
     "--logx",
     "--logy",
     "--connect",
     "--key",
     "--annotate",
     "--xrange 1:100",
     "--yrange :5",
     "--width 240 --height 160",
     "--lenient",
     "-T pdf",
     "--width 3.3in --font-size 7",
     "--no-notes",

     "-k box -x g -y y",
     "-k hist -x x",
     "-k heatmap -x x -y g --value y",
     "--low x --high z",
     "--size z",
     "--color z",
     "--hline 3",
     "--bins 3",
     "--size time_us",
     "--hline goal=1e300",

     "-k timeline",
     "--xrange 0.1ms:1ms",
     "--focus a|f",
     "-k cdf -x x",
     "-k bars -x g -y y,z --stack",
     "--percent",
     "-k bars",
     "--free xy",
     "--vline 2",
     "--center 1",
     "--colorrange 0.5:",
     "--xunit B",
     "--unit B",
     "--label g",
     "--series-order b,a",
     "--colorlabel c"},
    {"rows"},
    check,
};
