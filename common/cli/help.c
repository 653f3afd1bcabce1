#include "cli/help.h"

#include "base/utf8.h"

enum { HELP_COLUMN = 30, PAGE_WIDTH = 80 };

/* Sets group and option to each in turn. */
#define EACH_OPTION(groups)                                                                        \
	for (const struct option_group *group = (groups); group->title; group++)                   \
		for (const struct option_spec *option = group->options; option->name; option++)

/* The option's letter, or 0 if it has none or an earlier group took it. */
static char
letter_of(const struct option_group *groups, const struct option_spec *option)
{
	return options_find_letter(groups, option->letter, NULL) == option ? option->letter : '\0';
}

static bool
takes(const struct option_spec *option, const char *value)
{
	return option->value && strcmp(option->value, value) == 0;
}

static void
add_choices(struct buffer *out, const struct option_spec *option)
{
	for (const char *at = option->choices; *at; at++)
		buffer_add_byte(out, *at == '|' ? ' ' : *at);
}

static void
add_option(struct buffer *out, const struct option_spec *option, char letter)
{
	size_t start = out->length;

	if (letter)
		buffer_format(out, "  -%c, --%s", letter, option->name);
	else
		buffer_format(out, "      --%s", option->name);
	if (option->alias)
		buffer_format(out, ", --%s", option->alias);
	if (option->value)
		buffer_format(out, " %s", option->value);
	size_t column = out->length - start;

	if (column >= HELP_COLUMN - 1) {
		buffer_add_byte(out, '\n');
		column = 0;
	}
	buffer_repeat(out, ' ', HELP_COLUMN - column);
	utf8_add_wrapped(out, span_of(option->help), HELP_COLUMN, PAGE_WIDTH);
}

void
help_usage(struct buffer *out, const struct command *command, const struct option_group *groups)
{
	struct span rest = span_of(command->synopsis), line;

	buffer_format(out, "%s: %s\n\n", command->name, command->summary);
	for (const char *lead = "usage:"; span_split(&rest, '\n', &line); lead = "")
		buffer_format(out, "%6s %s %.*s\n", lead, command->name, SPAN_ARGS(line));
	for (const struct option_group *group = groups; group->title; group++) {
		buffer_format(out, "\n%s:\n", group->title);
		for (const struct option_spec *option = group->options; option->name; option++)
			add_option(out, option, letter_of(groups, option));
	}
	if (command->notes)
		buffer_format(out, "\n%s", command->notes);
	buffer_add_string(out, "\nExample:\n");
	for (rest = span_of(command->example); span_split(&rest, '\n', &line);)
		buffer_format(out, "  %.*s\n", SPAN_ARGS(line));
	buffer_format(out, "\nSee %s(1), ridgepole(7) and ridgepole-tsv(5).\n", command->name);
}

static void
add_bash_case(struct buffer *out, const struct option_spec *option, char letter)
{
	buffer_add_byte(out, '\t');
	if (letter)
		buffer_format(out, "-%c | ", letter);
	if (option->alias)
		buffer_format(out, "--%s | ", option->alias);
	buffer_format(out, "--%s) ", option->name);
	if (!takes(option, "FILE"))
		buffer_add_string(out, "compopt +o default 2>/dev/null; ");
	if (option->choices) {
		buffer_add_string(out, "COMPREPLY=($(compgen -W '");
		add_choices(out, option);
		buffer_add_string(out, "' -- \"$2\")); ");
	} else if (takes(option, "DIR")) {
		buffer_add_string(out, "compopt -o dirnames 2>/dev/null; ");
	}
	buffer_add_string(out, "return ;;\n");
}

void
help_bash(struct buffer *out, const struct command *command, const struct option_group *groups)
{
	/* Bash takes --name=value as three words. */
	buffer_format(out,
	              "_ridgepole_%s() {\n"
	              "\tlocal option=$3\n"
	              "\t[[ $option == = ]] && option=${COMP_WORDS[COMP_CWORD - 2]}\n"
	              "\tCOMPREPLY=()\n"
	              "\tcase $option in\n",
	              command->name);
	EACH_OPTION (groups)
		if (option->value)
			add_bash_case(out, option, letter_of(groups, option));
	buffer_add_string(out, "\tesac\n\t[[ $2 == -* ]] && COMPREPLY=($(compgen -W '");
	EACH_OPTION (groups)
		buffer_format(out, " --%s", option->name);
	buffer_format(out, "' -- \"$2\"))\n}\ncomplete -o default -F _ridgepole_%s %s\n",
	              command->name, command->name);
}

static void
add_zsh_text(struct buffer *out, const char *text)
{
	for (; *text; text++) {
		if (strchr("[]\\:", *text))
			buffer_add_byte(out, '\\');
		if (*text == '\'')
			buffer_add_string(out, "'\\'");
		buffer_add_byte(out, *text);
	}
}

/* One argument of zsh's _arguments: '*--name=[help]:value:action'. */
static void
add_zsh_spec(struct buffer *out, const struct option_spec *option, char letter)
{
	if (letter)
		buffer_format(out, " \\\n\t'*-%c%s[", letter, option->value ? "+" : "");
	else
		buffer_format(out, " \\\n\t'*--%s%s[", option->name, option->value ? "=" : "");
	add_zsh_text(out, option->help);
	buffer_add_byte(out, ']');
	if (option->value) {
		buffer_add_byte(out, ':');
		add_zsh_text(out, option->value);
		buffer_add_byte(out, ':');
	}
	if (option->choices) {
		buffer_add_byte(out, '(');
		add_choices(out, option);
		buffer_add_byte(out, ')');
	} else if (takes(option, "FILE") || takes(option, "DIR")) {
		buffer_add_string(out, takes(option, "DIR") ? "_files -/" : "_files");
	}
	buffer_add_byte(out, '\'');
}

void
help_zsh(struct buffer *out, const struct command *command, const struct option_group *groups)
{
	buffer_format(out, "#compdef %s\n_arguments -s -S", command->name);
	EACH_OPTION (groups) {
		if (letter_of(groups, option))
			add_zsh_spec(out, option, option->letter);
		add_zsh_spec(out, option, '\0');
	}
	buffer_add_string(out, " \\\n\t'*:file:_files'\n");
}
