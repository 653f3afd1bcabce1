/* The notation of formulas, and what must hold of the files of them that are built in. */
#include <math.h>
#include <stdlib.h>

#include "check.h"
#include "profile/formula_file.h"

static const char sample[] = "# A comment, with a \" and a (\n"
                             "device new  gfx2 \"model B\"\n"
                             "	collect tool --new\n"
                             "device old  gfx1\n"
                             "device unknown\n"
                             "	collect other\n"
                             "	collect tool --any\n"
                             "fp64 = 2 * (a? + 3 * b?) + [c]\n"
                             "matrix fp64 = 512 * m\n"
                             "l1 = 128 * line\n"
                             "	on new\n"
                             "l1 = 64 * line\n"
                             "	warn a guess\n"
                             "dram_read = 32 * small + 64 * (all - small)\n"
                             "dram_written = channel_{0..2}\n"
                             "likwid l2 = \"L2 (a+b) [GB]\"\n";

struct reading {
	const char *name;
	double value;
};

/* The list ends with a reading that has no name. */
static struct launch
derive(const struct formulas *formulas, const struct reading *list, int device,
       struct profile *profile)
{
	struct counts readings = {0};
	struct results results;

	profile_free(profile);
	for (; list->name; list++)
		*counts_at(&readings, formulas_find(formulas, span_of(list->name))) = list->value;
	formulas_apply(formulas, &readings, device, &results);
	formulas_store(formulas, &readings, &results, profile,
	               profile_add(profile, span_of(""), span_of("")));
	free(readings.values);
	return profile->launches[0];
}

static void
check_sums(const struct formulas *formulas)
{
	const struct reading whole[] = {
	    {"A", 1},   {"b", 10},        {"m", 1},         {"line", 1},      {"small", 1},
	    {"all", 3}, {"channel.0", 1}, {"Channel 1", 2}, {"CHANNEL_2", 4}, {0}};
	const struct reading part[] = {{"b", 10},  {"c", 5},         {"line", 1}, {"small", 1},
	                               {"all", 3}, {"channel_0", 1}, {0}};
	struct profile profile = {0};
	struct launch launch = derive(formulas, whole, 0, &profile);

	CHECK(launch.amounts[FP64] == 62 + 512, "fp64 is %g", launch.amounts[FP64]);
	CHECK(launch.amounts[L1] == 128, "l1 is %g", launch.amounts[L1]);
	CHECK(launch.amounts[DRAM] == 32 + 128 + 7, "dram is %g", launch.amounts[DRAM]);
	CHECK(isnan(launch.amounts[FP32]) && profile.notes.count == 0, "something is extra");
	launch = derive(formulas, part, UNKNOWN_DEVICE, &profile);
	CHECK(isnan(launch.amounts[FP64]), "a partial fp64 is %g", launch.amounts[FP64]);
	CHECK(launch.amounts[L1] == 64 && isnan(launch.amounts[DRAM]), "wrong bytes");
	CHECK(profile.notes.count == 2 && span_ends(profile.notes.keys[0], "incomplete: no a") &&
	          span_is(profile.notes.keys[1], "a guess"),
	      "wrong warnings");
	profile_free(&profile);
}

static void
check_devices(const struct formulas *formulas)
{
	CHECK(formulas_identify(formulas, span_of("a GFX1"), UNKNOWN_DEVICE) == 1, "missed old");
	CHECK(formulas_identify(formulas, span_of("Model b"), 1) == 0, "missed new");
	CHECK(formulas_identify(formulas, span_of("gfx1"), 0) == 0, "a later device won");
	CHECK(formulas_identify(formulas, span_of("model"), UNKNOWN_DEVICE) == UNKNOWN_DEVICE,
	      "a part of a sign counted");
	CHECK(strcmp(formulas_command(formulas, 0, "tool"), "tool --new") == 0, "wrong command");
	CHECK(strcmp(formulas_command(formulas, 1, "tool"), "tool --any") == 0, "no fallback");
	CHECK(formulas_find(formulas, span_of("L2 (a+b) GB")) != MAP_ABSENT, "lost a quoted name");
}

/* Each formula must be reached on some device, when only its own counters are there. */
static void
check_reachable(const char *file)
{
	struct formulas formulas = {0};
	struct results results;

	formulas_parse(&formulas, data_file(file));
	CHECK(formulas.count > 10, "%s is nearly empty", file);
	for (const struct formula *f = formulas.items; f < formulas.items + formulas.count; f++) {
		const struct term *terms = formulas.terms + f->first_term;
		struct counts readings = {0};
		bool is_reached = false;

		for (size_t i = 0; i < f->term_count; i++)
			*counts_at(&readings, terms[i].counter) = 1;
		for (int device = 0; device <= UNKNOWN_DEVICE; device++) {
			formulas_apply(&formulas, &readings, device, &results);
			is_reached |= results.of[f->kind][f->quantity].formula == f;
		}
		CHECK(is_reached, "%s: an earlier formula hides that of %.*s", file,
		      SPAN_ARGS(terms->name));
		free(readings.values);
	}
	formulas_free(&formulas);
}

int
main(void)
{
	struct formulas formulas = {0};

	formulas_parse(&formulas, span_of(sample));
	check_sums(&formulas);
	check_devices(&formulas);
	formulas_free(&formulas);
	check_reachable("ncu.formulas");
	check_reachable("rocprof.formulas");
	check_reachable("cpu.formulas");
	return check_finish();
}
