/* Finding which harness wrote a file, and calling its reader. */
#include "harness/harness.h"
#include "harness/readers/reader.h"
#include "json/nesting.h"

enum { START = 1 << 20, LOG_START = 1 << 18, LONGEST_FILE = 256 << 20 };

/* Of two whose JSON signatures both fit, the first is taken. */
static const struct harness *const harnesses[] = {
    &github_action_harness, &pytest_harness,      &nvbench_harness, &jmh_json_harness,
    &google_json_harness,   &hyperfine_harness,   &pyperf_harness,  &asv_harness,
    &google_csv_harness,    &google_text_harness, &jmh_csv_harness, &go_harness,
    &criterion_harness,     &osu_harness,         &imb_harness,     &nccl_harness,
    &stream_harness,        &hpl_harness,
};

static const char script_start[] = "window.BENCHMARK_DATA";

/* Moves to the next line that opens a JSON document.  A log's "[INFO]" opens none. */
static bool
find_document(struct span *text, struct place *place)
{
	for (struct span rest = *text, line; span_split(&rest, '\n', &line); place->line++) {
		struct span start = span_trim(line);
		const char *brace =
		    span_starts(start, script_start) ? span_find(start, span_of("{")) : NULL;

		if (brace || span_starts(start, "{") || span_is(start, "[") ||
		    (span_starts(start, "[") &&
		     span_starts(span_trim(span_after(start, 1)), "{"))) {
			*text = span_between(brace ? brace : start.text, text->text + text->length);
			return true;
		}
	}
	return false;
}

static const struct harness *
find_json_harness(struct span text)
{
	if (!find_document(&text, &(struct place){0}))
		return NULL;
	text.length = MIN(text.length, (size_t)START);
	size_t length = json_value_length(text);

	text.length = length ? length : text.length;
	for (size_t i = 0; i < LENGTH(harnesses); i++)
		if (harnesses[i]->read_json && signatures_match(harnesses[i]->keys, text))
			return harnesses[i];
	return NULL;
}

static bool
has_results(const struct harness *harness, const struct json *root)
{
	const struct json *list = harness->member ? json_member(root, harness->member) : root;

	return json_is(list, JSON_ARRAY) || (harness->member && json_is(list, JSON_OBJECT));
}

/* Joined files hold several documents.  False if the first is not the harness's. */
static bool
read_documents(struct results *results, const struct harness *harness, struct span text)
{
	struct json_document document = {0};
	struct place place = {results->file, 1};
	bool is_known = false;

	results->document = &document;
	while (find_document(&text, &place)) {
		struct span whole = {text.text, json_value_length(text)};

		if (!whole.length) {
			warning_at(place, "this JSON is cut short, so it counts as a failed run");
			results_fail_file(results);
			is_known = true;
			break;
		}
		if (!has_results(harness, json_require(&document, whole, place))) {
			if (is_known)
				die_at(place,
				       "this is not more of %s's JSON; give each harness a "
				       "file of its own",
				       harness->name);
			break;
		}
		is_known = true;
		results_start(results, harness);
		harness->read_json(results, document.root);
		place.line += (int64_t)span_count(whole, '\n');
		text = span_after(text, whole.length);
	}
	results->document = NULL;
	json_free(&document);
	return is_known;
}

/* Counts the lines that open each harness's output, and returns the first harness that has any. */
static const struct harness *
count_openings(struct span log, size_t *openings)
{
	const struct harness *first = NULL;

	for (struct line line = {log}; line_next(&line);)
		for (size_t i = 0; line.count && i < LENGTH(harnesses); i++)
			if (harnesses[i]->opens && harnesses[i]->opens(&line)) {
				first = first ? first : harnesses[i];
				openings[i]++;
			}
	return first;
}

static const struct harness *
survey_log(struct span text, size_t *openings)
{
	struct buffer log = lines_clean(text);
	const struct harness *first = count_openings(buffer_span(&log), openings);

	buffer_free(&log);
	return first;
}

/* One job's log can hold the output of several harnesses. */
static const struct harness *
read_log(struct results *results, struct span text)
{
	struct buffer log = lines_clean(text);
	size_t openings[LENGTH(harnesses)] = {0};
	const struct harness *first = count_openings(buffer_span(&log), openings);

	for (size_t i = 0; i < LENGTH(harnesses); i++)
		if (openings[i]) {
			results_start(results, harnesses[i]);
			harnesses[i]->read_text(results, (struct line){buffer_span(&log)});
		}
	buffer_free(&log);
	return first;
}

static struct span
peek_whole(struct source *source)
{
	struct span text = source_peek(source, START);
	double done, size;

	source_progress(source, &done, &size);
	while (!source_is_drained(source) && MAX(size, (double)text.length) <= LONGEST_FILE)
		text = source_peek(source, text.length + START);
	if (MAX(size, (double)text.length) > LONGEST_FILE)
		die_at((struct place){source_place(source).file},
		       "this passes the limit of 256 MiB for a harness's file; record fewer "
		       "runs in each file");
	text.length -= text.length && source_lacked_newline(source);
	return text;
}

const struct harness *
read_results(struct results *results, struct source *source, bool is_expected)
{
	struct span start = source_peek(source, START);
	size_t openings[LENGTH(harnesses)] = {0}, before = results->seen;

	start.length = MIN(start.length, (size_t)START);
	const struct harness *harness = find_json_harness(start);

	results_start_file(results, source_place(source).file);
	start.length = MIN(start.length, (size_t)LOG_START);
	if (!harness && !is_expected && !survey_log(start, openings))
		return NULL;
	struct span text = peek_whole(source);

	if (!harness || !read_documents(results, harness, text))
		harness = read_log(results, text);
	if (harness && results->seen == before)
		results_fail_file(results);
	return harness;
}

const char *
harness_misread(struct span start)
{
	size_t openings[LENGTH(harnesses)] = {0};

	if (span_starts(start, script_start))
		return github_action_harness.name;
	survey_log(start, openings);
	for (size_t i = 0; i < LENGTH(harnesses); i++)
		if (openings[i] > (harnesses[i]->is_table ? harnesses[i]->openings_in_table : 0))
			return harnesses[i]->name;
	return NULL;
}
