#!/usr/bin/env bats
load ../lib/helpers

@test "units, cells with units and precisions are read in every spelling" {
	unit schema/units
}

@test "a header is read with its clues, and a survey picks the best column" {
	unit schema/meanings
}

@test "dates agree with libc's calendar" {
	unit number/date
}

@test "quantiles, compensated sums and 64-bit whole numbers are exact" {
	unit number/summaries
}
