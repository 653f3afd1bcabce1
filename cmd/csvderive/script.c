#include "script.h"

#include <stdlib.h>

#include "base/embed.h"
#include "base/memory.h"
#include "expression/aggregates.h"
#include "io/source.h"

#define RECIPE_ENDING ".recipe"

static void
note_names(struct script *script, const struct node *node)
{
	if (node->kind == NODE_NAME || node_is_text(node)) /* as in col("time") */
		names_add(&script->named, node->text);
	for (size_t i = 0; i < node->count; i++)
		note_names(script, node->arguments[i]);
}

/* What a file keeps should not throw away what the user adds after it. */
static void
add_step(struct script *script, struct step step)
{
	struct names *kept = &script->file_keep;

	if (step.expression)
		note_names(script, step.expression);
	for (size_t i = 0; i < step.columns.count && step.kind != STEP_DROP; i++) {
		names_add(&script->named, span_of(step.columns.items[i]));
		names_add(&script->labels, span_of(step.columns.items[i]));
	}
	if (step.kind == STEP_GROUP) {
		script->is_grouped = true;
		script->scope = SCOPE_GROUP;
		names_free(kept);
	} else if (step.kind == STEP_DROP) {
		struct names rest = {0};

		for (size_t i = 0; i < kept->count; i++)
			if (names_index(&step.columns, kept->items[i]) < 0)
				names_add(&rest, span_of(kept->items[i]));
		names_free(kept);
		*kept = rest;
	} else if (step.kind == STEP_OVER) {
		script->scope = SCOPE_OVER;
	} else if (step.kind == STEP_SET && kept->count && names_index(kept, step.name) < 0) {
		names_add(kept, span_of(step.name));
	}
	APPEND(script->steps, script->count, script->capacity, step);
}

static struct node *
parse_from(struct script *script, struct lexer *lexer, const char *at)
{
	lexer_start(lexer, at);
	return parse_expression(lexer, &script->arena, script->scope);
}

static void
add_set(struct script *script, struct lexer lexer, const char *form)
{
	const char *start = lexer.line + strspn(lexer.line, " \t"),
	           *end = start + strcspn(start, "=<>!\"'`");
	struct span name = span_trim(span_between(start, end));

	if (*start == '`') {
		lexer_start(&lexer, start);
		name = parse_unquote(lexer.token, &script->arena);
		lexer_advance(&lexer);
		end = lexer.token.text;
	}
	if (name.length == 0 || end[0] != '=' || end[1] == '=')
		lexer_fail(&lexer, end, "expected %s", form);
	if (*start != '`' && strchr("+-*/%", end[-1]))
		lexer_fail(
		    &lexer, end - 1,
		    "there is no %c=; write x = x %c ..., or put such a name in `backquotes`",
		    end[-1], end[-1]);
	add_step(script, (struct step){STEP_SET, arena_copy(&script->arena, name),
	                               parse_from(script, &lexer, end + 1)});
}

void
script_add_set(void *script, const char *assignment)
{
	add_set(script, (struct lexer){assignment, {"-e"}},
	        "NAME=EXPRESSION; it is -w that keeps rows");
}

void
script_add_where(void *script, const char *test)
{
	add_step(script,
	         (struct step){STEP_WHERE, .expression = parse_from(
	                                       script, &(struct lexer){test, {"-w"}}, test)});
}

static void
add_columns(struct names *columns, const char *list)
{
	if (span_trim(span_of(list)).length)
		names_add_list(columns, list);
}

static void
add_list_step(struct script *script, enum step_kind kind, const char *columns)
{
	struct step step = {kind};

	add_columns(&step.columns, columns);
	add_step(script, step);
}

void
script_add_group(void *script, const char *columns)
{
	add_list_step(script, STEP_GROUP, columns);
}

void
script_add_over(void *script, const char *columns)
{
	add_list_step(script, STEP_OVER, columns);
}

/* -`a,b` is taken as `-a,b`, which a list of names allows. */
void
script_add_sort(void *settings, const char *columns)
{
	struct script *script = settings;
	char *list = arena_copy(&script->arena, span_of(columns));

	for (char *at = list; (at = strstr(at, "-`")); at++) {
		if (at == list || strchr(", ", at[-1])) {
			at[0] = '`';
			at[1] = '-';
		}
	}
	names_add_list(&script->sort, list);
}

/* What follows the word, if the line starts with it and is not setting a column of that name. */
static char *
after_keyword(char *line, const char *word)
{
	size_t length = strlen(word);

	line += strspn(line, " \t");
	if (strncmp(line, word, length) != 0 || !strchr(" \t(#", line[length]))
		return NULL;
	line += length + strspn(line + length, " \t");
	return *line == '=' ? NULL : line;
}

static char *
without_comment(char *list)
{
	bool quoted = false;

	for (char *at = list; *at; at++) {
		quoted ^= *at == '`';
		if (*at == '#' && !quoted) {
			*at = '\0';
			break;
		}
	}
	return list;
}

static void
add_line(struct script *script, char *line, struct place place, struct names *keep)
{
	struct lexer lexer = {line, place};
	char *rest;

	if (strchr("#", line[strspn(line, " \t")]))
		return;
	if ((rest = after_keyword(line, "where")))
		add_step(script,
		         (struct step){STEP_WHERE, .expression = parse_from(script, &lexer, rest)});
	else if ((rest = after_keyword(line, "group")))
		script_add_group(script, without_comment(rest));
	else if ((rest = after_keyword(line, "over")))
		script_add_over(script, without_comment(rest));
	else if ((rest = after_keyword(line, "drop")))
		add_list_step(script, STEP_DROP, without_comment(rest));
	else if ((rest = after_keyword(line, "keep")))
		add_columns(keep, without_comment(rest));
	else if ((rest = after_keyword(line, "no-roofline")) && !*without_comment(rest))
		script->no_roofline = true;
	else
		add_set(script, lexer,
		        "NAME = EXPRESSION, or where, group, over, drop, keep or no-roofline");
}

/* A recipe's over ends with the recipe, so that a sum after -r slurm is not one job's. */
static void
end_over(struct script *script, size_t first_step)
{
	for (size_t i = first_step; i < script->count && script->scope == SCOPE_OVER; i++) {
		if (script->steps[i].kind == STEP_OVER) {
			add_step(script, (struct step){STEP_END_OVER});
			script->scope = script->is_grouped ? SCOPE_GROUP : SCOPE_NONE;
		}
	}
}

static void
add_source(struct script *script, struct source *source)
{
	struct names keep = {0};
	struct span line;
	size_t first_step = script->count;

	source_peek_all(source, "a recipe"); /* since every line is kept */
	for (struct place place = source_place(source); source_next_line(source, &line);
	     place.line++)
		add_line(script, arena_copy(&script->arena, line), place, &keep);
	end_over(script, first_step);
	if (keep.count) {
		names_free(&script->file_keep);
		script->file_keep = keep;
	}
	source_close(source);
}

void
script_add_file(void *script, const char *path)
{
	add_source(script, source_open(path));
}

struct span
script_recipe(const char *name)
{
	struct names known = {0};

	for (const struct embedded_file *file = embedded_files; file->name; file++) {
		struct span stem = {file->name, strlen(file->name) - strlen(RECIPE_ENDING)};

		if (span_is_any_case(stem, name)) {
			names_free(&known);
			return file->content;
		}
		names_add(&known, stem);
	}
	die_usage("there is no recipe \"%s\", only %s; -f reads steps from a file", name,
	          names_join(&known));
}

void
script_add_recipe(void *script, const char *name)
{
	add_source(script, source_from_text(name, script_recipe(name)));
}

const struct names *
script_kept(const struct script *script)
{
	return script->keep.count ? &script->keep : &script->file_keep;
}

static bool
has_aggregate(const struct node *node)
{
	for (size_t i = 0; i < node->count; i++)
		if (has_aggregate(node->arguments[i]))
			return true;
	return node->kind == NODE_AGGREGATE && !aggregate_is_running(node->aggregate);
}

bool
script_rereads(const struct script *script)
{
	for (size_t i = 0; i < script->count && script->steps[i].kind != STEP_GROUP; i++)
		if (script->steps[i].expression && has_aggregate(script->steps[i].expression))
			return true;
	return false;
}

void
script_free(struct script *script)
{
	for (size_t i = 0; i < script->count; i++)
		names_free(&script->steps[i].columns);
	free(script->steps);
	names_free(&script->labels);
	names_free(&script->named);
	names_free(&script->sort);
	names_free(&script->keep);
	names_free(&script->file_keep);
	arena_free(&script->arena);
}
