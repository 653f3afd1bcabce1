#!/usr/bin/env bats
# The output does not depend on the threads, the scanner, or whether the input is a pipe.

load ../lib/helpers

# rows COUNT QUOTED: a CSV file in which every QUOTED-th label has quotes and newlines.
rows() {
	awk -v count="$1" -v quoted="$2" 'BEGIN {
		print "label,family,flop,bytes,time_us"
		for (i = 1; i <= count; i++) {
			seed = (seed * 1103 + 12345) % 1000003
			label = quoted && i % quoted == 0 ? "\"a \"\"b\"\"\n#c\n\nd" i "\"" : "k" i
			printf "%s,f%d,%d,%d,%.3f\n", label, seed % 7, seed + 1, i, 10 + seed / 997
		}
	}'
}

scanners() {
	for scanner in avx2 sse2 neon portable; do
		echo a | RIDGEPOLE_SCANNER=$scanner csvderive - <(echo a; echo b) &>/dev/null && echo "$scanner"
	done
}

# every_way 'COMMAND': on the file "in", it always gives the same status, output and messages.
every_way() {
	local first='' way ways=("$1 -j 1 <in" "$1 -j 4 <in" "cat in | $1 -j 3" "dd bs=4099 <in 2>/dev/null | $1 -j 2")
	for scanner in $(scanners); do
		ways+=("RIDGEPOLE_SCANNER=$scanner $1 -j 2 <in")
	done
	holds "${ways[*]}" portable
	for way in "${ways[@]}"; do
		try "$way >out"
		same "$status $stderr $(cksum <out)" "${first:=$status $stderr $(cksum <out)}"
	done
}

@test "clean rows, held against awk" {
	rows 40000 0 >in
	every_way csvderive
	succeeds
	same "$(cut -f 1-5 out | tr '\t' , | cksum)" "$(cksum <in)"
	same "$(awk 'NR > 1 && $6 == $3 / $4 && $7 == $3 / $5 / 1e6' out | wc -l)" "$(sed 1d in | wc -l)"
}

@test "quoted newlines fall on the chunks' bounds" {
	rows 25000 1 >in
	every_way csvderive
	succeeds
	same "$(grep -c '^a "b"\\n#c\\n\\nd[0-9]*	f' out)" 25000
}

@test "a file with all its text in quotes reads as one with none" {
	rows 40000 0 >plain
	sed -E 's/^([a-z0-9]*),([a-z0-9]*)/"\1","\2"/' plain >in
	every_way csvderive
	succeeds
	csvderive plain | cmp - out
}

@test "clean and quoted chunks take turns, with CRLF" {
	rows 40000 9001 | sed 's/$/\r/' >in
	every_way 'csvderive -c family,tflops'
	succeeds
	same "$(grep -c '' out)" 40001
}

@test "groups and their sums" {
	rows 40000 5000 >in
	every_way "csvderive -g family -e 'n = count()' -e 'a = sum(time_us / 3)' -e 's = stddev(flop)' -e 'l = last(label)'"
	succeeds
	same "$(awk 'NR > 1 { n += $2 } END { print n }' out)" 40000
}

@test "JSON Lines" {
	awk 'BEGIN { for (i = 1; i <= 40000; i++) printf "{\"flop\":%d,\"bytes\":4,\"a\":{\"b\":\"x\"}}\n", i }' >in
	every_way csvderive
	succeeds
	same "$(tail -n 1 out)" $'40000\t4\tx\t10000'
}

@test "a compressed JSON array inside an object" {
	awk 'BEGIN {
		printf "{\"n\":1,\"runs\":["
		for (i = 1; i <= 30000; i++) printf "{\"flop\":%d,\"bytes\":4,\"a\":\"%s\"}%s", i, i % 999 ? "x" : "\\\"", i < 30000 ? "," : "]}"
	}' | gzip -1 >in
	every_way 'csvderive --rows runs'
	succeeds
	same "$(tail -n 1 out) $(grep -c '""' out)" $'30000\t4\tx\t1\t7500 30'
}

@test "the first of several faults is the one reported, after the same rows" {
	rows 40000 0 | sed '30001s/,f\(.\),/,f\1,x/; 34000s/$/,9/; 39000s/,f\(.\),/,f\1,y/' >in
	csvderive -j 1 in >want 2>/dev/null || true
	for jobs in 1 4; do
		try "csvderive -j $jobs in >out"
		fails 1 'in:30001: column "flop"'
		cmp want out
	done
	same "$(grep -c '' out)" 30001
}

@test "warnings come in the input's order" {
	rows 40000 0 | awk 'NR > 1 && NR % 7000 == 0 { sub(/,[^,]*$/, "") } 1' >in
	every_way csvderive
	warns 'stdin:7000' '5 short rows'
}

@test "the whole roofline pipeline" {
	rows 40000 0 | csvderive | roofceil -q -h max-1550 >in
	every_way 'roofceil -h h100-sxm'
	every_way svgplot
	holds "$(tail -n 1 out)" '</svg>'
}
