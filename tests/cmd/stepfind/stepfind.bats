#!/usr/bin/env bats
# stepfind, and svgplot's picture of its points.
# shellcheck disable=SC2154 # the helpers set output and stderr

load ../../lib/helpers
load ../../lib/svg

# nights NAME COUNT 'LEVEL': rows whose time is an awk expression of i, with a ripple of 0.5%.
nights() {
	awk -v name="$1" -v count="$2" "BEGIN { for (i = 0; i < count; i++)
		printf \"%s,c%d,%g\\n\", name, i, ($3) * (1 + (i % 3 - 1) / 200) }"
}

history() { { echo name,commit,time_ms && cat; } >in.csv; }

@test "planted steps and drifts are found, and spikes are not" { unit stepfind/staircase; }

@test "a step is one row, with the medians on each side" {
	nights a 60 'i < 36 ? 10 : 12.5' | history
	try 'stepfind in.csv'
	succeeds
	prints 'name\tlast_before\tfirst_after\tn_before\tn_after\tbefore\tafter\tspeedup\tverdict\tunit
a\tc35\tc36\t36\t24\t10\t12.5\t0.8\tslower\t'
	try "sed 1s/time_ms/gflops/ in.csv | stepfind"
	same "$(cells speedup) $(cells verdict)" '1.25 faster'
	try "sed 1s/time_ms/score/ in.csv | stepfind -y score"
	fails 2 --better
}

@test "spikes and small steps give no row, and a drift gives one" {
	{ nights spiky 60 'i == 20 || i == 21 || i == 59 ? 30 : 10' && nights small 60 'i < 30 ? 100 : 102' &&
		nights drift 60 '10 + i / 20'; } | history
	try 'stepfind in.csv'
	succeeds
	same "$(cells name) $(cells verdict)" 'drift drift'
	near "$(cells before) $(cells after)" '10 12.95' 0.02
	try 'stepfind --min-change 1.5 in.csv'
	same "$(cells name)" 'small drift'
}

@test "numbers and dates go by value, text as first seen, and a newest-first log by its dates" {
	local order
	awk 'BEGIN { print "n,date,commit,version,time_ms"; for (i = 28; i >= 1; i--)
		printf "%d,2026-02-%02d,c%d,1.%d,%d\n", i, i, i, i, (i < 12 ? 10 : 20) }' >in.csv
	for order in n:12 date:2026-02-12 commit:c12 version:1.12; do
		try "stepfind -k '' -x ${order%%:*} in.csv"
		succeeds
		same "$(cells first_after) $(cells verdict)" "${order#*:} slower"
	done
	try 'cut -d , -f 3,5 in.csv | stepfind'
	same "$(cells first_after) $(cells verdict)" 'c11 faster'
}

@test "repeats count by their median, and a parameter joins the key" {
	awk 'BEGIN { print "name,size,commit,time_ms"; for (i = 0; i < 20; i++) for (size = 1; size <= 2; size++)
		for (run = 0; run < 3; run++) print "a," size ",c" i "," (run ? size * (size == 2 && i >= 10 ? 2 : 1) : 99) }' >in.csv
	try 'stepfind in.csv'
	succeeds
	same "$(cells size) $(cells n_before) $(cells before) $(cells after)" '2 10 2 4'
}

@test "the gate fails on a slowdown that stays, and small ones add up" {
	{ nights stays 60 'i < 30 ? 10 : 12' && nights undone 60 'i >= 20 && i < 40 ? 12 : 10' &&
		nights twice 60 'i < 20 ? 100 : i < 40 ? 104 : 108.2' && nights faster 60 'i < 30 ? 12 : 10'; } | history
	try 'stepfind --fail-slower 5 in.csv'
	fails 1 'stays got 20% slower between c29 and c30' 'twice got 4% slower' 'now 8.2% slower' '2 of 4 failed'
	lacks "$stderr" undone faster
	same "$(cells name)" 'stays undone undone twice twice faster'
	try 'stepfind --fail-slower 5 --last 30 in.csv'
	fails 1 '1 of 4 failed'
	try 'stepfind --fail-slower 5 --last 29 in.csv'
	succeeds
	try 'stepfind --fail-slower 1 --min-change 3 in.csv'
	fails 2 'would hide'
}

@test "the gate fails on a last run with no value, and when it judged nothing" {
	{ nights a 20 10 && echo a,c20,0; } | history
	try 'stepfind -q --fail-slower 5 in.csv'
	fails 1 'a failed or has no value at c20'
	nights a 9 'i < 4 ? 1 : 9' | history
	try 'stepfind --fail-slower 5 in.csv'
	fails 1 'too few to judge' 'judged nothing'
	same "$(cells name)" ''
}

@test "gaps and benchmarks that come or go are said, and do not disturb the order" {
	{ nights gapped 40 'i < 20 ? 10 : 20' | sed 19,22d && nights whole 40 'i < 20 ? 10 : 20' && nights gone 15 10; } | history
	try 'stepfind in.csv'
	warns 'gapped: began late or has gaps' 'gone: no runs at the end'
	same "$(cells last_before) $(cells first_after)" 'c17 c19 c22 c20'
}

@test "a folder of a harness's files needs no options, unless they are named after commits" {
	local night
	mkdir nightly hashes
	for night in 1 2 3 4 5 6 7 8 9 10 11 12 13 14; do
		printf 'goos: linux\nBenchmarkSum-8 \t1000\t%d ns/op\nPASS\n' $((night < 10 ? 100 : 150)) |
			tee "hashes/$((night * 7919 % 97))abcdef0.txt" >"nightly/night$night.txt"
	done
	try 'stepfind nightly'
	succeeds
	same "$(cells first_after) $(cells n_before) $(cells verdict) $(cells unit)" 'nightly/night10.txt 9 slower s'
	try 'stepfind hashes'
	fails 1 'named after commits' 'oldest first'
}

@test "the picture has a panel for each history that changed, worst first, and names the steps" {
	{ nights better 40 'i < 20 ? 30 : 10' && nights steady 40 10 && nights worse 40 'i == 5 ? 90 : i < 25 ? 10 : 12'; } | history
	try 'stepfind --points in.csv | svgplot'
	succeeds
	same "$(texts | grep -E '^(better|steady|worse)$' | xargs)" 'worse better'
	shows '20% slower at c25' '3× faster at c20' 'off the scale'
	try 'grep -v -e ^better -e ^worse in.csv | stepfind --points | svgplot'
	succeeds
	shows 'No step or drift was found.'
	well_formed
}

@test "a benchmark that dates show to be long gone fails no gate, but one that runs seldom does" {
	dated() { awk -F , -v OFS=, '{ $2 = sprintf("%d-01-01", 1800 + substr($2, 2)); print }' | history; }
	{ nights stays 90 10 && nights removed 40 'i < 20 ? 10 : 20' && echo removed,c40,0; } >rows
	dated <rows
	try 'stepfind --fail-slower 5 in.csv'
	warns 'removed: no runs for a long time'
	history <rows
	try 'stepfind -q --fail-slower 5 in.csv'
	fails 1 'removed got 100% slower'
	{ nights stays 200 10 && nights seldom 180 'i < 90 ? 10 : 20' | awk 'NR % 7 == 0'; } | dated
	try 'stepfind -q --fail-slower 5 in.csv'
	fails 1 'seldom got 100% slower'
}

@test "a crashed night fails the gate only if it is the last, and leaves the order to the dates" {
	local night
	mkdir nightly && echo notes >nightly/README.md
	for night in {10..23}; do
		printf '{"context": {"date": "2026-01-%d"}, "benchmarks": [{"name": "a", "real_time": %d}]}' \
			"$night" $((night < 18 ? 20 : 10)) >"nightly/$((night * 7919 % 97))abcdef0.json"
	done
	: >"nightly/$((12 * 7919 % 97))abcdef1.json"
	try 'stepfind -q --fail-slower 5 nightly'
	succeeds
	same "$(cells n_before) $(cells n_after) $(cells verdict)" '8 6 faster'
	: >"nightly/$((23 * 7919 % 97))abcdef1.json"
	try 'stepfind -q --fail-slower 5 nightly'
	fails 1 '(no results) failed'
}

@test "one log of many nights, and a count that leaves 0" {
	local night
	for night in {1..14}; do
		printf 'BenchmarkA \t9\t5 ns/op\t%d allocs/op\nBenchmarkB \t9\t5 ns/op\t0 allocs/op\nPASS\n' $((night < 9 ? 0 : 3))
	done >all.txt
	try 'stepfind -y allocs/op --fail-slower 5 all.txt'
	fails 1 'went from 0 to 3 at 9' '1 of 2 failed'
	same "$(cells before) $(cells after) $(cells verdict)" '0 3 slower'
	try 'stepfind -y all all.txt'
	same "$(cells metric)" allocs/op
	try 'stepfind -y allocs/op --points all.txt | svgplot'
	succeeds
	shows 'slower at 9'
}

@test "people get four digits and the start of a hash" {
	nights a 20 'i < 10 ? 10.0051 : 20' | sed 's/,c\([0-9]\),/,c0\1,/; s/,c../&0123456789012345678901234567890123456/' | history
	try 'stepfind --markdown in.csv'
	succeeds
	holds "$output" ' c100123456 ' ' 10.01 '
}

@test "the picture drops the package from long names, and says a shared parameter once" {
	local class=org.example.benchmarks.collections.Maps
	{ nights "$class.put threads=1" 20 'i < 10 ? 1 : 2' && nights "$class.get threads=1" 20 'i < 10 ? 1 : 3'; } | history
	try 'stepfind --points in.csv | svgplot'
	succeeds
	same "$(texts | grep -E 'put|get|threads' | xargs)" 'All have threads=1 get put'
}
