#!/usr/bin/env bats
# prof2tsv on perf script and perf report.  The inputs are synthetic, in perf's own layout.
# shellcheck disable=SC2154

load ../../lib/helpers

# frames 'SYMBOL (FILE)'...: a call chain, from the leaf.
frames() {
	local frame
	for frame; do printf '\t%16x %s\n' 4198400 "$frame"; done
	echo
}

# sample PERIOD SYMBOL...
sample() {
	local symbols=("${@:2}")
	printf 'app 41   7.000001: %10d cpu-clock: \n' "$1"
	frames "${symbols[@]/%/+0x1f (/bin/app)}"
}

@test "perf script: a row for each stack, largest first, with a clock's periods as time" {
	{ sample 1000 f main && sample 4500 g f main && sample 2000 f main; } >in
	try 'prof2tsv in'
	succeeds
	prints 'function\tstack\tcommand\tevent\tsamples\tcount\ttime_us
g\tmain;f;g\tapp\tcpu-clock\t1\t4500\t4.5\nf\tmain;f\tapp\tcpu-clock\t2\t3000\t3'
	try "sed 's/\$/\r/' in | gzip | prof2tsv in -"
	succeeds
	same "$(cells samples)" '2 4'
}

@test "perf script: each version's and each -F's first line" {
	local line command event count
	while IFS='|' read -r line command event count; do
		{ echo "$line" && frames 'f (/bin/app)' 'main (/bin/app)'; } >in
		try 'prof2tsv in'
		succeeds
		same "$(cells stack)|$(cells command)|$(cells event)|$(cells count)" "main;f|$command|$event|$count"
	done <<-'END'
		java 19983 cycles: |java|cycles|1
		dd 29776 666709.771979:   10101010 cycles:u: |dd|cycles:u|10101010
		my worker 2 27409/28744 [003] 441995.133575: cycles: |my worker 2|cycles|1
		tmux: server    12 [000]     1.000000001:          7 cpu/mem-loads,ldlat=30/P: |tmux: server|cpu/mem-loads,ldlat=30/P|7
		kworker/0:1 25185/25185 K       358.545710:     500000 cycles: |kworker/0:1|cycles|500000
		app 5 2024-01-02 03:04:05.000006  3.000000: cycles: |app|cycles|1
		app     500000 cycles: |app|cycles|500000
		app 25205 [000]   364.132904: sched:sched_switch: prev_comm=app prev_pid=2 ==> next: 3|app|sched:sched_switch|1
		app 25205|app|no column event|1
		|no column command|no column event|1
	END
}

@test "perf script: names lose their offsets, and unknown ones are named after their file" {
	{
		echo 'app 41 7.000001: cycles:'
		frames '[unknown] (/usr/lib/libm.so.6)' '[unknown] ([kernel.kallsyms])' '[unknown] ([unknown])' \
			'A<void (int)>::operator()(int) const+0x4 (/tmp/a b (deleted))' 'Lio/Loop;::run (/tmp/perf-1.map)' \
			'step(int)' 'main+0x1 (inlined)'
	} | awk '1; NR == 1 { print "\tffffffff81000000 [unknown] ([unknown])" }' >in
	try 'prof2tsv in'
	succeeds
	same "$(cells stack)" 'main;step(int);Lio/Loop::run;A<void (int)>::operator()(int) const;[unknown];[kernel.kallsyms];[libm.so.6];[kernel]'
}

@test "perf script: without call chains, a data address and source lines are not the function" {
	try prof2tsv '              dd 25193   360.777960:          3 page-faults:     5613942480b8 table+0x0 (/bin/dd) ffffffff8187cfb8 load+0x228 ([kernel.kallsyms])
  load.c:12
              dd 25193   360.778000:     250000   cpu-clock:                0           401234 add+0x1 (/bin/dd)\n'
	succeeds
	prints 'function\tcommand\tevent\tsamples\tcount\nload\tdd\tpage-faults\t1\t3\nadd\tdd\tcpu-clock\t1\t250000'
	try prof2tsv ' ffffffff816fa096 read\n           401234 add\n           401238 add\n'
	succeeds
	prints 'function\tsamples\tcount\nadd\t2\t2\nread\t1\t1'
}

@test "perf script: a capture that was pasted, with a header and other records" {
	{
		printf '# ========\n# cmdline : perf record -g\n#\napp 41 7.000000: PERF_RECORD_COMM exec: app:41/41\n'
		sample 5 f main && sample 5 f main
	} | sed 's/^\t *//' >in
	try 'prof2tsv in'
	succeeds
	same "$(cells stack) $(cells samples)" 'main;f 2'
}

@test "perf script: lost samples, and a capture that is cut at either end" {
	{ sample 5 g main && sample 7 f main; } >in
	try '{ cat in; echo "app 41 7.000002: PERF_RECORD_LOST lost "{2,8} | sed "s/2 app/2\napp/"; } | prof2tsv'
	warns 'perf lost 10 samples'
	same "$(cells stack) $(cells samples) $(cells time_us)" 'main;f main;g [lost] 1 1 10 0.007 0.005 _'
	try 'svgplot -T svg' "$output\n"
	succeeds
	holds "$output" 'from 2 samples (10 more lost)'
	try 'head -c -20 in | prof2tsv'
	warns 'stdin:7: the capture is cut short'
	same "$(cells stack)" 'main;g'
	try 'head -n 7 in | prof2tsv'
	warns 'may be cut short'
	same "$(cells stack)" 'main;f main;g'
	try 'sed 1,2d in | prof2tsv'
	warns '1 frame belongs to no sample'
	same "$(cells stack)" 'main;f'
}

@test "perf script: what cannot be read is refused with its remedy" {
	sample 5 f main >in
	try "sed '3s/.*/\tnonsense/' in | prof2tsv"
	fails 1 'stdin:3: "nonsense" is not a frame' --lenient
	try prof2tsv 'app 41 7.000001: cycles:\n'
	fails 1 'add ip and sym'
	try '{ cat in; echo "#error earlier: it failed"; } | prof2tsv'
	fails 1 'it failed'
	touch perf.data
	try 'prof2tsv perf.data'
	fails 1 'perf script -i'
}

@test "perf script: memory does not grow with the samples or with their addresses" {
	needs_ulimit
	try "awk 'BEGIN { for (i = 0; i < 400000; i++)
		printf \"a 1 1.000000: c:\n\t%16x f+0x%x (/a/long/path/to/a/library/that/is/sampled.so)\n\n\", i, i }' |
		(ulimit -v 40000 && prof2tsv -j 1)"
	succeeds
	same "$(cells samples)" 400000
}

REPORT="# Total Lost Samples: 0
#
# Samples: 2K of event 'cpu-clock:u'
# Event count (approx.): 2000000
#
# Children      Self  Command  Shared Object  Symbol
# ........  ........  .......  .............  ......
#
   100.00%     0.00%  my app   app            [.] main
            |
            ---main
               |--75.00%--f<int, 2>
75.00% main;f<int, 2>
    75.00%    75.00%  my app   app            [.] f<int, 2>
    25.00%    25.00%  my app   libm.so.6      [.] 0x000000000007053a
"

@test "perf report: own shares of the event count, in either decimal mark and in colour" {
	local edit
	for edit in '' 's/\([0-9]\)\.\([0-9][0-9]%\)/\1,\2/g' $'s/ *75.00%/\e[31m&\e[m/g'; do
		try "sed '$edit' | prof2tsv" "$REPORT"
		warns 'call graphs' 'perf script | prof2tsv'
		prints 'function\tcommand\tevent\tcount\ttime_us\nf<int, 2>\tmy app\tcpu-clock:u\t1500000\t1500
[libm.so.6]\tmy app\tcpu-clock:u\t500000\t500'
	done
}

@test "perf report: rows that it left out keep their share, and unlike events stay apart" {
	try "sed '\$d; s/Samples: 0/Samples: 3/' | prof2tsv" "$REPORT"
	warns 'perf lost 3 samples'
	same "$(cells function) $(cells count)" 'f<int, 2> [not listed] [lost] 1500000 500000 _'
	try 'prof2tsv -q' "$REPORT# Samples: 3  of event 'faults'\n# Event count (approx.): 30
# Overhead       Samples        Period  Symbol\n# ........  ............  ............  ......
   100.00%             3            30  [k] clear_page\n"
	succeeds
	same "$(cells event) $(cells samples) $(cells count)" 'cpu-clock:u cpu-clock:u faults _ _ 3 1500000 500000 30'
	lacks "$output" time_us
}

@test "perf report: before Linux 3.5 there are only percentages" {
	try prof2tsv '# Events: 1K cycles\n#\n# Overhead  Command  Shared Object  Symbol
# ........  .......  .............  ......\n#
    60.15%      app  app            [.] solve
    30.10%      app  libc-2.9.so    [.]    663c0\n'
	succeeds
	same "$(cells function) $(cells count)" 'solve [libc-2.9.so] [not listed] 60.15 30.1 9.75'
	holds "$output" 'percent of cycles'
}

@test "perf report: layouts that do not give each function's count are refused" {
	local edit
	for edit in 's/Symbol/Source/' '/^#/d' '/^# \.\./d' "s/'cpu-clock:u'/'anon group { a, b }'/"; do
		try "sed \"$edit\" | prof2tsv" "$REPORT"
		fails 1 'perf report --stdio --no-group'
	done
}
