#!/usr/bin/env bats
# The pictures of the wall clock: a ranking's span, a changed profile, timesplit and the timeline.

load ../../lib/helpers
load ../../lib/svg

HEADER='rank,stream,kernel,category,calls,time_us,start_us,end_us,exposed_us,idle_us,pct_of_ceiling\n'

# A span of 1000: 300 compute, 50 communication and 650 idle.  The all-reduce is 80% hidden.
CALLS="${HEADER}0,7,mm<&>,gemm,1,200,0,200,200,0,50
0,20,allreduce,communication,1,250,0,250,50,0,\n0,7,relu,elementwise,1,100,900,1000,100,650,25\n"

SPLIT='rank,span_us,compute_us,communication_us,copy_us,idle_us,hidden_communication_us\n'

# ratios WIDTHS: each over the first.
ratios() { awk '{ for (i = 1; i <= NF; i++) printf "%s ", $i / $1 }' <<<"$1"; }

@test "a ranking begins with the span, and its shares and savings are of the span" {
	try 'timerank -q | svgplot' "$CALLS"
	succeeds
	shows 'The span is 1 ms: 30.0% compute, 5.0% communication, 65.0% idle.' 'idle 65.0%' \
		'Reaching the roofs would save at most 17.5% of the span (175 µs), not counting the 5.0% that has no ceiling.' '5.0% (80% hidden)' \
		20.0% 10.0% 'hidden by other work'
	near "$(ratios "$(attribute width 'of the span</title>')")" '1 0.16667 2.16667' 1e-2
	well_formed
}

@test "the span stays whole under --top, and when rows are cut off" {
	try 'timerank -q --top 1 | svgplot' "$CALLS"
	holds "$(texts)" '30.0% compute, 5.0% communication, 65.0% idle.' 'at most 17.5% of the span'
	try 'timerank -q | sed 4d | svgplot' "$CALLS"
	holds "$(texts)" 'The span is 1 ms: 20.0% compute, 5.0% communication, 75.0% in rows left out.'
}

@test "a ranking is drawn by what it was ranked by, and an amount has no unit of time" {
	try 'timerank -q --by idle | svgplot' "$CALLS"
	shows 'Where the device waits' relu 65.0%
	try 'timerank --by inclusive | svgplot' 'function,stack,count\ng,main;f;g,3\nf,main;f,1\nh,main;h,4\n'
	succeeds
	shows '100.0% (0.0% self)' '50.0% (12.5% self)' 'in callees' '8 in all.'
	lacks "$(texts)" µs Time
	try 'timerank | svgplot' 'function,event,samples,count\nf,cycles,1,3e9\ng,cycles,1,1e9\nf,faults,1,2\n'
	shows cycles faults 'Amount (billions)' 75.0% 100.0%
}

@test "a changed profile has bars to both sides, both totals and both spans" {
	printf '%b' "$CALLS" >old.csv
	try 'timerank -q --baseline old.csv | svgplot' "${HEADER}0,7,mm<&>,gemm,1,500,0,500,500,0,\n0,7,fused,other,1,50,700,750,50,200,\n"
	succeeds
	holds "$(texts)" 'The span went from 1 ms to 750 µs (-25.0%).' 'from 550 µs to 550 µs'
	shows '+300 µs (+150.0%)' '−250 µs (gone)' '+50 µs (new)' baseline new 'idle 650 µs'
	near "$(ratios "$(attribute width 'class="bar' | cut -d ' ' -f 5-)")" '1 0.83333 0.33333 0.16667' 1e-2
	well_formed
}

@test "timesplit's bars point out the rank that spends least time in communication, hidden or not" {
	try svgplot "${SPLIT}0,100,50,10,0,40,30\n1,100,50,20,5,25,0\n2,100,50,0,0,50,0\n"
	succeeds
	shows 'rank 0' 'rank 2' 40.0% '← straggler' 'hidden communication'
	holds "$(texts | tr '\n' ' ')" 'wait for rank 1, which spends least time in communication: 20 µs, against up to 40 µs.'
	near "$(ratios "$(attribute width 'of the span</title>')")" '1 0.2 0.8 1 0.4 0.1 0.5 1 1' 1e-2
	try svgplot "${SPLIT}0,100,50,10,0,40,0\n1,100,40,10,0,50,0\n"
	lacks "$output" straggler wait
}

@test "of many ranks, some are drawn, and the straggler is among them" {
	awk -v header="$SPLIT" 'BEGIN { printf header; for (i = 0; i < 500; i++) print i ",1000,100," (i == 77 ? 5 : 300 + i % 9) ",0," (i == 77 ? 895 : 600 - i % 9) ",0" }' >ranks.csv
	try 'svgplot ranks.csv'
	succeeds
	shows 'rank 77' '← straggler'
	holds "$(texts)" '48 of 500 rows'
}

@test "a timeline has a lane for each rank and stream, and zooms" {
	try 'svgplot -k timeline' "${CALLS}1,7,mm,gemm,1,10,0,10,10,0,\n"
	succeeds
	shows 'rank 0, stream 7' 'rank 0, stream 20' 'rank 1, stream 7' allreduce communication
	same "$(count 'class="bar"')" 4
	for range in 300:1000 0.3ms:1ms 300us:; do
		try "svgplot -k timeline --xrange $range" "$CALLS"
		succeeds
		shows '1 event.' relu 300 1000
	done
	well_formed
}

@test "a timeline says what it lacks" {
	try 'svgplot -k timeline' 'start_us,end_us,calls\n0,9,2\n'
	fails 1 --launches
	try 'svgplot -k timeline' 'kernel,time_us\na,1\n'
	fails 1 start_us
	try 'svgplot -k timeline' 'start_us,end_us\n5,1\n'
	fails 1 stdin:2
	try 'svgplot -k timeline --xrange 1s:2s' "$CALLS"
	fails 1 --xrange
	for range in 5 1MB:2MB 2ms:1ms x:; do
		try "svgplot -k timeline --xrange $range" "$CALLS"
		fails 2 --xrange
	done
}

@test "many short events are merged into blocks that have their area" {
	# The stream is busy for 60% of the first half, and for all of the second.
	awk 'BEGIN { print "start_us,end_us,category"; for (i = 0; i < 30000; i++) print 10 * i "," 10 * i + (i < 15000 ? 6 : 10) ",gemm" }' >events.csv
	try 'svgplot -k timeline events.csv'
	succeeds
	same "$(count 'class="bar"')" 2
	near "$(grep 'class="bar"' <<<"$output" | sed 's/.* d="//; s/".*//; s/[A-Za-z,]/ /g' | awk '
		{ width = $3 - $1; height = $(NF % 2 ? 4 : 6) - $2; area[NR] = width * height } END { print area[1] / area[2] }')" 0.6 0.05
}

@test "each picture fits a terminal of 80 by 24, and a paper's column" {
	prof2tsv --launches "$ROOT"/examples/cluster/traces/*.gz >calls.tsv
	timerank calls.tsv >ranking.tsv
	for picture in 'svgplot <ranking.tsv' 'timerank --baseline ranking.tsv -k op calls.tsv | svgplot' \
		'timesplit -g step calls.tsv | svgplot' 'svgplot -k timeline <calls.tsv'; do
		try "export COLUMNS=80 LINES=24; $picture -T term"
		succeeds
		holds "$output" span
		(($(wc -l <<<"$output") <= 23))
		try "$picture --width 3.3in --font-size 7 -o column.pdf"
		succeeds
	done
}
