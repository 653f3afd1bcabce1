#include "cli/options.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>

#include "base/buffer.h"
#include "base/diag.h"

struct parser {
	const struct option_group *groups;
	char **next, **end; /* the arguments that are left */
	struct names *given;
};

const struct option_spec *
options_find_letter(const struct option_group *groups, char letter,
                    const struct option_group **group)
{
	for (; groups->title; groups++) {
		for (const struct option_spec *option = groups->options; option->name; option++) {
			if (option->letter != letter)
				continue;
			if (group)
				*group = groups;
			return option;
		}
	}
	return NULL;
}

/*
 * -k, -g and -y mean the same wherever they exist.  If the word is one that this filter lacks, the
 * program ends with the option that does the nearest thing.
 */
static void
suggest_counterpart(const struct option_group *groups, struct span word)
{
	static const struct {
		const char *words, *counterparts;
	} roles[] = {{"-k --keys", "group"},
	             {"-g --group", "keys color facet"},
	             {"-y --y", "weight time y-column expression"}};

	for (size_t i = 0; i < LENGTH(roles); i++) {
		if (!span_is_listed(word, roles[i].words))
			continue;
		for (const struct option_spec *option = groups->options; option->name; option++)
			if (span_is_listed(span_of(option->name), roles[i].counterparts))
				die_usage("unknown option %.*s; here, use --%s %s: %s",
				          SPAN_ARGS(word), option->name, option->value,
				          option->help);
	}
}

static const struct option_spec *
find_name(const struct option_group *groups, struct span name, const struct option_group **group)
{
	struct names known = {0};

	for (*group = groups; (*group)->title; ++*group)
		for (const struct option_spec *option = (*group)->options; option->name; option++)
			if (span_is(name, option->name) ||
			    (option->alias && span_is(name, option->alias)))
				return option;

	suggest_counterpart(groups, (struct span){name.text - 2, name.length + 2});
	for (; groups->title; groups++) {
		for (const struct option_spec *option = groups->options; option->name; option++) {
			struct buffer spelled = {0};

			buffer_format(&spelled, "--%s", option->name);
			names_add(&known, buffer_span(&spelled));
			buffer_free(&spelled);
		}
	}
	char *word = span_copy((struct span){name.text - 2, name.length + 2});

	die_usage("unknown option %s (%s --help lists them)%s", word, diag_tool(),
	          names_suggest(&known, word));
}

static _Noreturn void
out_of_range(const struct option_spec *option, const char *what, const char *value)
{
	if (option->maximum >= 0x1p62)
		die_usage("--%s takes %s of at least %.15g, not \"%s\"", option->name, what,
		          option->minimum, value);
	die_usage("--%s takes %s from %.15g to %.15g, not \"%s\"", option->name, what,
	          option->minimum, option->maximum, value);
}

static int64_t
parse_integer(const struct option_spec *option, const char *value)
{
	char *end;

	errno = 0;
	long long number = strtoll(value, &end, strpbrk(value, "xX") ? 16 : 10);

	if (errno || end == value || *end || (double)number < option->minimum ||
	    (double)number > option->maximum)
		out_of_range(option, "a whole number", value);
	return number;
}

static double
parse_real(const struct option_spec *option, const char *value)
{
	char *end;
	double number = strtod(value, &end);

	if (end == value || *end || !isfinite(number) || number < option->minimum ||
	    number > option->maximum)
		out_of_range(option, "a number", value);
	return number;
}

static int
parse_choice(const struct option_spec *option, const char *value)
{
	struct span rest = span_of(option->choices), choice;
	struct names known = {0};

	for (int index = 0; span_split(&rest, '|', &choice); index++)
		if (span_is_any_case(choice, value))
			return index;
	for (rest = span_of(option->choices); span_split(&rest, '|', &choice);)
		names_add(&known, choice);
	die_usage("--%s takes one of %s, not \"%s\"%s", option->name, names_join(&known), value,
	          names_suggest(&known, value));
}

static void
store(struct parser *parser, const struct option_spec *option, void *settings, const char *value)
{
	void *member = (char *)settings + option->offset;

	if (names_index(parser->given, option->name) < 0)
		names_add(parser->given, span_of(option->name));
	switch (option->type) {
	case OPTION_FLAG:
		*(bool *)member = true;
		break;
	case OPTION_TEXT:
		*(const char **)member = value;
		break;
	case OPTION_LIST:
		if (span_trim(span_of(value)).length)
			names_add_list(member, value);
		break;
	case OPTION_INTEGER:
		*(int64_t *)member = parse_integer(option, value);
		break;
	case OPTION_REAL:
		*(double *)member = parse_real(option, value);
		break;
	case OPTION_CHOICE:
		*(int *)member = parse_choice(option, value);
		break;
	case OPTION_CALL:
		option->call(settings, value);
		break;
	}
}

static const char *
take_value(struct parser *parser, const struct option_spec *option)
{
	if (parser->next == parser->end)
		die_usage("--%s needs a value: %s", option->name, option->value);
	return *parser->next++;
}

static void
parse_long(struct parser *parser, const char *word)
{
	const struct option_group *group;
	struct span name = {word, strcspn(word, "=")};
	const struct option_spec *option = find_name(parser->groups, name, &group);
	const char *value = word[name.length] ? word + name.length + 1 : NULL;

	if (value && !option->value)
		die_usage("--%s takes no value", option->name);
	if (!value)
		value = option->value ? take_value(parser, option) : "";
	store(parser, option, group->settings, value);
}

static void
parse_letters(struct parser *parser, const char *letters)
{
	for (; *letters; letters++) {
		const struct option_group *group;
		const struct option_spec *option =
		    options_find_letter(parser->groups, *letters, &group);

		if (!option) {
			suggest_counterpart(parser->groups,
			                    (struct span){(char[]){'-', *letters}, 2});
			die_usage("unknown option -%c (%s --help lists them)", *letters,
			          diag_tool());
		}
		if (option->value) {
			store(parser, option, group->settings,
			      letters[1] ? letters + 1 : take_value(parser, option));
			return;
		}
		store(parser, option, group->settings, "");
	}
}

void
options_parse(const struct option_group *groups, int argc, char **argv, struct names *operands,
              struct names *given)
{
	struct parser parser = {groups, argv + MIN(argc, 1), argv + argc, given};
	bool only_operands = false;

	while (parser.next < parser.end) {
		const char *word = *parser.next++;

		if (only_operands || word[0] != '-' || !word[1])
			names_add(operands, span_of(word));
		else if (strcmp(word, "--") == 0)
			only_operands = true;
		else if (word[1] == '-')
			parse_long(&parser, word + 2);
		else
			parse_letters(&parser, word + 1);
	}
}
