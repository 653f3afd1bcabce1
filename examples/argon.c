/*
 * Molecular dynamics of a Lennard-Jones fluid, to profile.  With any argument it finds the powers
 *of a distance by multiplying, and without one by calling pow.
 *
 * argon_before.txt.gz and argon_after.txt.gz are its two profiles.  They were recorded on an x86-64
 * virtual machine with gcc 12 and perf 6.1, and the folders were taken out of the files' names:
 *
 *	cc -O2 -g -fno-inline -fno-optimize-sibling-calls -fno-ipa-cp -fno-ipa-sra -o argon argon.c
 *-lm perf record -e cpu-clock:u -F 499 --call-graph dwarf ./argon [multiply] perf script
 *--no-inline | sed 's|(/.*[/]|(|' | gzip -9n
 */
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum { SIDE = 12, ATOMS = SIDE * SIDE * SIDE, MOST_NEIGHBOURS = 256, STEPS = 400 };

static const double spacing = 1.1, cutoff = 2.5, skin = 0.4, step_time = 0.002;

static struct atom {
	double position[3], velocity[3], force[3];
	int neighbours[MOST_NEIGHBOURS], neighbour_count;
} atoms[ATOMS];

static bool multiplies;

/* The squared distance to the nearest periodic image. */
static double
separation(const struct atom *a, const struct atom *b, double apart[3])
{
	double box = SIDE * spacing, square = 0;

	for (int axis = 0; axis < 3; axis++) {
		apart[axis] = a->position[axis] - b->position[axis];
		apart[axis] -= box * ((apart[axis] > box / 2) - (apart[axis] < -box / 2));
		square += apart[axis] * apart[axis];
	}
	return square;
}

static void
find_neighbours(void)
{
	double apart[3];

	for (struct atom *a = atoms; a < atoms + ATOMS; a++) {
		a->neighbour_count = 0;
		for (struct atom *b = a + 1; b < atoms + ATOMS; b++)
			if (separation(a, b, apart) < (cutoff + skin) * (cutoff + skin) &&
			    a->neighbour_count < MOST_NEIGHBOURS)
				a->neighbours[a->neighbour_count++] = (int)(b - atoms);
	}
}

/* The force over the distance. */
static double
lennard_jones(double square)
{
	if (!multiplies)
		return 48 * pow(square, -7) - 24 * pow(square, -4);
	double second = 1 / square, sixth = second * second * second;

	return (48 * sixth - 24) * sixth * second;
}

static void
compute_forces(void)
{
	for (struct atom *a = atoms; a < atoms + ATOMS; a++) {
		for (int i = 0; i < a->neighbour_count; i++) {
			struct atom *b = &atoms[a->neighbours[i]];
			double apart[3], square = separation(a, b, apart);
			double strength = square < cutoff * cutoff ? lennard_jones(square) : 0;

			for (int axis = 0; axis < 3; axis++) {
				a->force[axis] += strength * apart[axis];
				b->force[axis] -= strength * apart[axis];
			}
		}
	}
}

static void
integrate(void)
{
	for (struct atom *a = atoms; a < atoms + ATOMS; a++) {
		for (int axis = 0; axis < 3; axis++) {
			a->velocity[axis] += step_time * a->force[axis];
			a->position[axis] += step_time * a->velocity[axis];
			a->force[axis] = 0;
		}
	}
}

static void
advance(int step)
{
	if (step % 20 == 0)
		find_neighbours();
	compute_forces();
	integrate();
}

static void
write_frame(FILE *file)
{
	for (const struct atom *a = atoms; a < atoms + ATOMS; a++)
		fprintf(file, "Ar %.9f %.9f %.9f\n", a->position[0], a->position[1],
		        a->position[2]);
}

int
main(int argc, char **argv)
{
	FILE *trajectory = tmpfile();

	(void)argv;
	if (!trajectory)
		return EXIT_FAILURE;
	multiplies = argc > 1;
	for (int i = 0; i < ATOMS; i++) {
		for (int axis = 0, rest = i; axis < 3; axis++, rest /= SIDE) {
			atoms[i].position[axis] = spacing * (rest % SIDE);
			atoms[i].velocity[axis] = sin(i * (axis + 1.5) * i);
		}
	}
	for (int step = 0; step < STEPS; step++) {
		advance(step);
		if (step % 2 == 0)
			write_frame(trajectory);
	}
	return fclose(trajectory) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
