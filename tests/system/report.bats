#!/usr/bin/env bats
# report.mk, which writes a Markdown page from traces, a CPU profile or benchmarks.
# shellcheck disable=SC2154 # the helpers set output and stderr

load ../lib/helpers

EXAMPLES=$ROOT/examples
REPORT="make -f '$EXAMPLES/report/report.mk' BIN='$BUILD/bin'"

# pictures: those that the page shows, each of which must be there.
pictures() {
	sed -n 's/^!\[.*\](\(.*\))$/\1/p' report/README.md | while read -r file; do
		grep -q '</svg>' "report/$file" && echo "$file"
	done | xargs
}

@test "traces give a ranking, the wall clock and a timeline, and a baseline gives the changes" {
	cp "$EXAMPLES"/cluster/traces/* .
	try "$REPORT TRACES='rank[01]*.gz' BASELINE='rank[23]*.gz' TITLE=\"Ann's step\""
	same "$status $output" '0 Wrote report/README.md'
	same "$(pictures)" 'ranking.svg split.svg timeline.svg change.svg'
	holds "$(<report/README.md)" "# Ann's step" '| short_name ' ' idle_pct |' ' change_us |'
}

@test "a CPU's trace that names no device is ranked without roofs, and the page says so" {
	cp "$EXAMPLES/torch_trace.json.gz" .
	try "$REPORT TRACES=torch_trace.json.gz"
	warns 'no roofs'
	same "$(pictures)" ranking.svg
	holds "$(<report/README.md)" 'The filters noted' 'no roofs'
	try "$REPORT TRACES=torch_trace.json.gz ROOF='-h z80'"
	fails 2 'unknown hardware'
}

@test "a profile, benchmarks and a history give a section each, and a later run drops them" {
	cp "$EXAMPLES"/{argon_before.txt.gz,history_synthetic.csv,builds/O[02].csv} .
	try "$REPORT PROFILE=argon_before.txt.gz OLD=O0.csv NEW=O2.csv HISTORY=history_synthetic.csv"
	same "$status" 0
	same "$(pictures)" 'flame.svg speedups.svg steps.svg'
	try "$REPORT OLD=O2.csv NEW=O0.csv"
	same "$(pictures) $(grep -c '| slower  *|' report/README.md)" 'speedups.svg 5'
}

@test "a file that cannot be read stops make with the filter's message, and writes no page" {
	echo hello >notes.txt
	try "$REPORT TRACES=notes.txt"
	fails 2 'prof2tsv: notes.txt'
	[[ ! -e report/README.md ]]
	try "$REPORT OLD=notes.txt"
	fails 2 'give both OLD and NEW'
}
