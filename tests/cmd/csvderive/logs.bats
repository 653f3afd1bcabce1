#!/usr/bin/env bats
# Numbers and patterns in text, Slurm's accounts, and input that is nested or partly unreadable.
# shellcheck disable=SC2016

load ../../lib/helpers

@test "number takes the whole of the first number" {
	try "csvderive --lines -e 'v = number(line)'" \
		'a 1.7423e+03 s\nb 1,742.3 s\n1.742,5\nrun-3\ndE = -1.5D-03.\nx\t-.5\n1,2,3\n0x1F!\nnone\nwait...5\n12. Done\n-np 8\n'
	succeeds
	same "$(cells v)" '1742.3 1742.3 1742.5 3 -0.0015 -0.5 1 31 _ 5 12 8'
}

@test "number refuses what it could only read in part" {
	for case in '1,742:--decimal' '16,32:--decimal' '1.2.3:extract' '1:02:03:seconds'; do
		try "csvderive --lines -e 'v = number(line)'" "took ${case%:*} s\n"
		fails 1 stdin:1 "\"${case%:*}\"" "${case##*:}"
	done
	try "csvderive --lines --decimal . -e 'v = number(line)'" 'a 1,742\nb 16,32\n'
	same "$(cells v)" '1742 16'
	try "csvderive --lines --decimal , -e 'v = number(line)'" 'a 1,742\nb 16,32\n'
	same "$(cells v)" '1.742 16.32'
}

@test "the shortcuts for patterns agree with the C library" {
	awk -v seed=1 -v count=600 -f "$BATS_TEST_DIRNAME/patterns.awk" >recipe
	try 'csvderive -f recipe texts'
	succeeds
	prints 'text\twrong'
	try "csvderive --lines -e 'v = extract(line, \"a[\\t]+([^x]+)\")' -c v" 'a\t\tb\tcx\n'
	prints 'v\nb\\tc'
}

@test "other languages' functions get a hint, and --help lists ours" {
	for case in 'avg:mean(x)' 'pow:x ** y' 'lag:previous(x)'; do
		try "csvderive -e 'v = ${case%:*}(x)'" 'x\n1\n'
		fails 2 "write ${case#*:}"
	done
	try 'csvderive --help'
	listed=$(sed -n '/^Functions:/,/^$/p' <<<"$output")
	for name in $(cd "$ROOT/cmd/csvderive/expression" && grep -ho '{"[a-z0-9]*", [0-9T]' ./*.c | cut -d '"' -f 2); do
		grep -qw "$name" <<<"$listed"
	done
}

@test "stop fails at the first row that reaches it, even under --lenient" {
	try "csvderive --lenient -w 'x > 1' -w 'stop(concat(k, \" is too big\"))'" 'k,x\na,1\nb,2\n'
	fails 1 'stdin:3: b is too big'
}

@test "--digits rounds copied fractions for people, and not for programs" {
	try 'csvderive --digits 2 --markdown' 'k,x,n\n1.5,3.14159,12345\n'
	holds "$output" ' 1.5 ' ' 3.1 ' ' 12345 '
	try 'csvderive --digits 2' 'k,x\na,3.14159\n'
	same "$(cells x)" 3.14159
}

@test "-r slurm gives seff's figures for memory by core, by node and in all" {
	try "csvderive -r slurm '$ROOT/examples/sacct_steps_synthetic.txt'"
	succeeds
	same "$(cells JobName), $(cells node_hours), $(cells core_hours)" 'ocean post md, 4 0.5 16, 128 16 512'
	near "$(cells cpu_efficiency_pct) $(cells memory_efficiency_pct)" '90 3 60 75 6.25 25'
	lacks "$output" _id
	try "csvderive -r slurm -e 'n = row()' '$ROOT/examples/sacct_steps_synthetic.txt'"
	same "$(cells n)" '1 2 3'
	try "csvderive -r slurm -e 'all = sum(core_hours)' '$ROOT/examples/sacct_steps_synthetic.txt'"
	fails 2 --over
	try 'csvderive -r slurm' 'JobID|Elapsed|TotalCPU|AllocTRES|TRESUsageInTot\n7_1|01:00:00|01:00:00|cpu=4,gres/gpumem=9G,mem=8G,node=2|\n7_1.0|01:00:00|01:00:00||cpu=01:00:00,vmem=7G,mem=2G\n'
	succeeds
	same "$(cells node_hours) $(cells cpu_efficiency_pct) $(cells memory_efficiency_pct)" '2 25 25'
}

@test "-r slurm leaves out what sacct does not know, and keeps requeued runs apart" {
	printf '%s\n' 'JobID|State|AllocCPUS|Elapsed|TotalCPU|ReqMem|MaxRSS' \
		'1|REQUEUED|1|01:00:00|30:00|4G|' '1.batch|CANCELLED|1|01:00:00|30:00||1G' \
		'1|COMPLETED|1|01:00:00|45:00|4G|' '1.batch|COMPLETED|1|01:00:00|45:00||2G' \
		'2|RUNNING|1|01:00:00|00:00:00|4G|' '2.batch|RUNNING|1|01:00:00|00:00:00||' \
		'3|COMPLETED|2|01:00:00|00:00:00|0?|' \
		'4|COMPLETED|8|01:00:00|08:00:00|8G|' '4.batch|COMPLETED|8|01:00:00|00:01||1M' '4.0|COMPLETED|8|01:00:00|07:59:59||1G' >in
	try 'csvderive -r slurm in'
	warns in:11 NTasks
	same "$(cells core_hours), $(cells cpu_efficiency_pct), $(cells memory_efficiency_pct)" '1 1 1 2 8, 50 75 _ _ 100, 25 50 _ _ _'
	try 'csvderive -r slurm' 'JobID|Elapsed\n12345678_10+|01:00\n'
	fails 1 'cut short' -P
	try 'csvderive -r slurm' 'JobID|Elapsed\n7.0|01:00\n'
	fails 1 'no row for its job'
}

@test "bytes never drops the c of a size for each core" {
	try "csvderive -e 'v = bytes(m)'" 'm,k\n2Gc,a\n'
	fails 1 'each core' 'bytes(ReqMem, AllocCPUS, NNodes)'
	try "csvderive -e 'v = bytes(m, 8, 2)'" 'm,k\n1Kc,a\n1Kn,a\n1K,a\n'
	same "$(cells v)" '8192 2048 1024'
}

@test "--rows goes through nested arrays, and rows keep their parents' values" {
	suites='[{"name": "a", "p": {"n": 4}, "runs": [{"t": 1, "name": "x"}, {}], "late": 7}, null, {"name": "b"}, {"runs": [{"t": 3}], "name": "c"}]'
	try 'csvderive --rows suites.runs' "{\"host\": \"h\", \"context\": {\"z\": 1}, \"suites\": $suites}"
	succeeds
	prints 't\tname\thost\tsuites.name\tp.n\tlate\n1\tx\th\ta\t4\t7\n\t\th\ta\t4\t7\n3\t\th\tc\t\t'
	try 'csvderive --rows times' '[{"k": "a", "times": [[1, 2], [3]]}, {"k": "b", "times": [4]}]'
	succeeds
	same "$(cells k), $(cells times)" 'a a a b, 1 2 3 4'
	try 'csvderive --rows suites.run' "{\"suites\": $suites}"
	fails 1 'no array "suites.run"' 'are: runs'
}

@test "a late JSON key is an error only if the result could depend on it" {
	awk 'BEGIN { for (i = 0; i < 1500; i++) print "{\"a\": 1}"; print "{\"a\": 2, \"late\": 1, \"flop\": 1}" }' >in
	try "csvderive -c a in | tail -n 1; csvderive -g '' -e 'n = sum(a)' in"
	succeeds
	prints '2\nn\n1502'
	for options in '' "-e 'b = optional(\"late\")' -c b" '-g a'; do
		try "csvderive $options in"
		fails 1 in:1501 'none of the first records'
	done
}

@test "--lenient skips and names each of several files that cannot be read" {
	printf 'a,b\n1,2\n' >one
	printf 'a,b\n3,4\n' >two
	echo 'Segmentation fault' >crashed
	: >empty
	try 'csvderive --lenient crashed one empty absent . two'
	warns 'skipped: crashed' 'skipped: empty' 'skipped: absent' 'skipped: .:'
	prints 'a\tb\n1\t2\n3\t4'
	try 'csvderive one empty two'
	fails 1 empty
	try 'csvderive --lenient empty absent'
	fails 1 'none of the 2 files'
	echo '[{"a": 1}, {"a": 2},' >cut.json
	try 'csvderive --lenient cut.json -' '[{"a": 3}]'
	warns cut.json 'rest of this file'
	prints 'a\n1\n2\n3'
}

@test "a log's last number is left out if its line has no end" {
	printf 'took 123.5\ntook 1' >cut.log
	try "csvderive --lines -e 'v = number(line)' cut.log"
	warns cut.log:2 --lenient
	same "$(cells v)" 123.5
	try "csvderive --lines --lenient -e 'v = number(line)' cut.log"
	same "$(cells v)" '123.5 1'
	printf '2 s' >>cut.log
	try "csvderive --lines -e 'v = number(line)' cut.log"
	succeeds
	same "$(cells v)" '123.5 12'
}

@test "seconds reads the durations of the shell, Go and Python" {
	try "csvderive -e 's = seconds(took)'" \
		'took\tn\n1m2.5s\t1\n1h2m3s\t1\n0 days 00:13:03\t1\n2 days, 1:00:00\t1\n'
	succeeds
	same "$(cells s)" '62.5 3723 783 176400'
	try "csvderive -e 's = seconds(took)'" 'took,n\n2s1m,1\n'
	fails 1 2s1m
}

@test "-g adds up a value whose unit is one of time" {
	try 'csvderive -g name' 'name,value,unit\na,2,s\na,500,ms\nb,3,us\n'
	succeeds
	same "$(cells time_us)" '2500000 3'
}

@test "-o replaces neither a log nor the rows that -g sums up" {
	printf 'name,ms\na,1\n' | tee copy >runs
	try 'csvderive --lines runs -o runs'
	fails 1 'also the output'
	try 'csvderive -g name -o runs <runs'
	fails 1 'also the output'
	cmp runs copy
}
