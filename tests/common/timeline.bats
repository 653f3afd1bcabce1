#!/usr/bin/env bats
# common/timeline.

load ../lib/helpers

@test "the sweep agrees with a clock that looks at every tick" {
	unit timeline/sweep
}

@test "kernels' categories" {
	unit timeline/category
}
