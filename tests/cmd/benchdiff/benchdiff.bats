#!/usr/bin/env bats
# shellcheck disable=SC2154

load ../../lib/helpers
load ../../lib/svg

# runs HEADER 'KEY VALUE...'...: a table with a row for each value.
runs() {
	printf '%s\n' "${@:2}" | awk -v header="$1" '
		BEGIN { print header }
		{ for (i = 2; i <= NF; i++) print $1 "," $i }'
}

write_pair() {
	runs kernel,time_us 'up 20 22 24 26' 'down 10 10 10 10' 'flat 1000 1001 1002 1003' \
		'noisy 10 20 30 40' 'once 6' 'gone 1 2' >old.csv
	runs kernel,time_us 'born 5' 'up 10 11 12 13' 'down 15 15 15 15' 'flat 1000 1001 1002 1003' \
		'noisy 10 20 30 40' 'once 2' >new.csv
}

@test "p, the estimate and the interval agree with enumeration" { unit benchdiff/change; }

@test "each verdict, with its figures" {
	write_pair
	try 'benchdiff old.csv new.csv'
	succeeds
	same "${output%%$'\n'*}" "$(tr ' ' '\t' <<<'kernel series n_base n_new base new speedup low high p p_holm verdict')"
	same "$(cells kernel)" 'up down flat noisy once gone born'
	same "$(cells verdict)" 'faster slower same unsure unsure missing added'
	same "$(cells n_base), $(cells n_new)" '4 4 4 4 1 2 0, 4 4 4 4 1 0 1'
	same "$(cells base), $(cells new)" '23 10 1001.5 25 6 1.5 _, 11.5 15 1001.5 25 2 _ 5'
	try 'benchdiff old.csv new.csv --digits 4'
	# Four runs a side have 70 orders, and the interval is then the least and the greatest ratio.
	same "$(cells speedup)" '2 0.6667 1 1 3 _ _'
	same "$(cells low), $(cells high)" '1.538 0.6667 0.997 0.25 _ _ _, 2.6 0.6667 1.003 4 _ _ _'
	same "$(cells p), $(cells p_holm)" '0.02857 0.02857 1 1 1 _ _, 0.1429 0.1429 1 1 1 _ _'
	try 'benchdiff old.csv new.csv --min-change 60%'
	same "$(cells verdict)" 'faster same same unsure unsure missing added'
}

@test "the summary counts verdicts, and people get it under the table" {
	write_pair
	try 'benchdiff --summary --digits 12 old.csv new.csv old.csv'
	succeeds
	prints 'series\tkeys\tfaster\tslower\tsame\tunsure\tmissing\tadded\tgeomean\tfailed\tskipped\tfew_processes
new.csv\t7\t1\t1\t1\t2\t1\t1\t1.31950791077\t0\t0\t0\nold.csv\t6\t0\t0\t2\t4\t0\t0\t1\t0\t0\t0' # 4 ^ (1 / 5)
	try 'benchdiff --markdown old.csv new.csv'
	succeeds
	holds "$(tr -s ' ' <<<"$output")" '| kernel | series |' '| new.csv | 7 | 1 | 1 | 1 | 2 | 1 | 1 | 1.32' \
		'1 comparison in 20' '0.2 of these 4' 'time_us; lower is better' '1 has too few runs'
}

@test "a rate is better higher, and anything else needs --better" {
	runs kernel,tflops 'a 1 1 1 1' >old.csv
	runs kernel,gflops 'a 3000 3000 3000 3000' >new.csv
	try 'benchdiff old.csv new.csv'
	succeeds
	same "$(cells new) $(cells speedup) $(cells verdict)" '3 3 faster'
	try 'benchdiff --better lower old.csv new.csv'
	same "$(cells verdict)" slower
	runs kernel,joules 'a 4' >energy.csv
	try 'benchdiff energy.csv energy.csv'
	fails 1 energy.csv:1 '-y' joules
	try 'benchdiff -y joules energy.csv energy.csv'
	fails 1 '--better lower'
	runs kernel,gbps 'a 4' >bandwidth.csv
	try 'benchdiff old.csv bandwidth.csv'
	fails 1 bandwidth.csv:2 'cannot be converted' -y
}

@test "files need not share a dialect, a unit or their other columns" {
	printf 'host;name;Time [ms]\nn1;a;1,5\nn1;a;2,5\n' >old.csv
	printf '{"time_us": 500, "name": "a", "note": 1.5}\n' >new.jsonl
	try 'benchdiff old.csv new.jsonl'
	succeeds
	same "$(cells name) $(cells base) $(cells new)" 'a 2 0.5'
}

@test "the key is told or asked for, and parameters join it" {
	printf 'routine,n,rep,cycles,time_s\n' >runs.csv
	printf 'mm,%s\n' 64,1,901,1 64,2,902,1 128,1,7001,8 128,2,7002,8 >>runs.csv
	sed 's/,\([0-9]*\),\([0-9]\)$/,1\1,\2/' runs.csv >new.csv
	try 'benchdiff runs.csv new.csv'
	succeeds
	same "$(cells n) $(cells base)" '64 128 1 8'
	lacks "$output" rep cycles
	head -n 3 runs.csv >one_size.csv
	try 'benchdiff one_size.csv new.csv'
	succeeds
	same "$(cells n) $(cells verdict)" '64 128 unsure added'
	try 'benchdiff --by build' 'build,who,what,time_s\na,x,y,2\nb,x,y,1\n'
	fails 1 '-k' "-k ''"
	try "benchdiff --by build -k ''" 'build,m,time_s\na,1,2\nb,1,1\n'
	succeeds
	same "${output%%$'\t'*} $(cells speedup)" 'series 2'
	try 'benchdiff --by build' 'build,series,time_s\na,x,2\nb,x,1\n'
	warns key_series
}

@test "--by compares a column's values with the first, or with --baseline" {
	table='build,kernel,time_us\ngcc,a,8\nclang,a,4\nicx,a,2\nicx,b,1\n'
	try 'benchdiff --by build' "$table"
	succeeds
	same "$(cells kernel), $(cells series), $(cells speedup)" 'a a b, clang icx icx, 2 4 _'
	try 'benchdiff --by build --baseline icx' "$table"
	same "$(cells series), $(cells speedup)" 'gcc clang gcc clang, 0.25 0.5 _ _'
	try 'benchdiff --by build --baseline icc' "$table"
	fails 1 'gcc, clang, icx'
	try 'benchdiff --by build' 'build,time_us\ngcc,1\n'
	fails 1 'nothing to compare'
	try 'benchdiff old.csv'
	fails 2 --by
	try 'benchdiff --baseline gcc old.csv new.csv'
	fails 2 --by
}

@test "a value that is not positive fails its key, and text is an error" {
	runs kernel,time_us 'a 4 6' 'b 1' 'c 4 -1' 'd 4' 'e 4' >old.csv
	runs kernel,time_us 'a 5 5.1 0' 'b 0' 'c 5' 'd NaN' 'e 4 inf' >new.csv
	try 'benchdiff old.csv new.csv'
	succeeds
	same "$(cells verdict)" 'failed failed failed failed failed'
	same "$(cells base), $(cells new), $(cells speedup)" '5 1 _ 4 4, _ _ 5 _ _, _ _ _ _ _'
	try 'benchdiff --fail-slower 5 old.csv new.csv'
	fails 1 '"a" failed in new.csv: 1 of 3 runs' new.csv:4 '"c" failed in old.csv' '5 failed to run'
	runs kernel,time_us 'a crashed' >new.csv
	try 'benchdiff old.csv new.csv'
	fails 1 new.csv:2 --lenient
}

@test "the gate needs the whole interval to be slower, and leaves the table whole" {
	runs kernel,time_us 'sure 100 101 102 103' 'unsure 100 101 102 103' >old.csv
	runs kernel,time_us 'sure 110 111 112 113' 'unsure 104 130 140 150' >new.csv
	try 'benchdiff --fail-slower 5 -o table.tsv old.csv new.csv'
	fails 1 '"sure" is 9.85% slower' '6.8% to 13%' '1 of 2 failed'
	lacks "$stderr" unsure
	try 'benchdiff old.csv new.csv'
	same "$(<table.tsv)" "$output"
	try 'benchdiff --fail-slower 7 old.csv new.csv'
	succeeds
	try 'benchdiff -q --fail-slower 5 old.csv new.csv | svgplot'
	fails 1 '"sure"'
	same "$(count 'class="point"')" 2
	try 'benchdiff --fail-slower five old.csv new.csv'
	fails 2 percentage
}

@test "the gate fails on a missing key, and on few runs only if all are slower" {
	write_pair
	try 'benchdiff --fail-slower 1000 old.csv new.csv'
	fails 1 '"gone" has no runs in new.csv' '0 slower, 1 missing'
	try 'benchdiff --by b --fail-slower 5' 'b,time_s\nold,1\nold,2\nnew,3\n'
	fails 1 'too few runs' 'at least 50% slower'
	try 'benchdiff --by b --fail-slower 5' 'b,time_s\nold,1\nold,2.9\nnew,3\n'
	succeeds
}

# google UNIT TIME...: what --benchmark_format=json writes, with an aggregate after the repeats.
google() {
	local time
	printf '{\n "context": {"caches": [{"level": 1}]},\n "benchmarks": [\n'
	for time in "${@:2}"; do
		printf '  {"name": "mm/64", "run_type": "iteration", "iterations": 9, "real_time": %s, "cpu_time": 1, "time_unit": "%s"},\n' "$time" "$1"
	done
	printf '  {"name": "mm/64_cv", "run_type": "aggregate", "aggregate_name": "cv", "real_time": 0.1, "cpu_time": 0.1, "time_unit": "%s"}\n ]\n}\n' "$1"
}

@test "Google Benchmark's JSON: every repeat, no aggregate, and one unit" {
	google ms 2 4 6 >old.json
	google us 500 1000 1500 | gzip >new.json.gz
	try 'benchdiff old.json new.json.gz'
	succeeds
	same "$(cells name) $(cells n_new) $(cells base) $(cells new) $(cells speedup)" 'mm/64 3 4 1 4'
	try 'benchdiff -y cpu_time old.json new.json.gz'
	same "$(cells speedup)" 1000
	google ms >means.json
	try 'benchdiff old.json means.json'
	succeeds
	same "$(cells verdict)" 'missing failed'
	try 'benchdiff -k run_type old.json new.json.gz'
	succeeds
	same "$(cells run_type) $(cells speedup)" 'iteration 4'
}

@test "hyperfine's JSON: each of its times, and commands against each other" {
	result='{"command": "%s", "mean": 9, "times": [%s], "exit_codes": [%s], "parameters": {"n": "%s"}}'
	# shellcheck disable=SC2059
	printf "{\"results\": [$result,\n$result]}" 'a \"b\"\t,' '2, 4, 6' '0, 0, 0' 1 c '1, 3, 0.1' '0, 0, 1' 2 >runs.json
	try 'benchdiff runs.json runs.json'
	succeeds
	same "$(cells command), $(cells n_base), $(cells base)" 'a "b"\t, c, 3 2, 4 _'
	same "$(cells verdict)" 'unsure failed'
	try "sed 's/0, 1]/0, 0]/' runs.json | benchdiff --by n -k ''"
	same "$(cells series) $(cells new)" '2 1'
	try "sed 's/0, 1]/0, 0]/' runs.json | benchdiff --by command -y time_s -k ''"
	same "$(cells series) $(cells new)" 'c 1'
	head -c 70 runs.json >cut.json
	try 'benchdiff --fail-slower 5 runs.json cut.json'
	fails 1 cut.json:
}

@test "the picture has a point and an interval for each key, a rule at 1 and the mean" {
	write_pair
	try 'benchdiff old.csv new.csv | svgplot'
	succeeds
	same "$(count 'class="point"') $(count 'class="interval"')" '5 4'
	shows up once 'faster (1)' 'unsure (2)' 'geometric mean 1.32×' 'Missing from new.csv: gone.' \
		'Added in new.csv: born.'
	try 'benchdiff old.csv new.csv old.csv | svgplot'
	shows new.csv old.csv 'geometric mean 1.00×'
	awk 'BEGIN { print "b,kernel,time_s"; for (i = 1; i <= 90; i++) print "a,k" i ",1\nb,k" i "," i }' >many.csv
	try 'benchdiff --by b many.csv | svgplot'
	same "$(count 'class="point"')" 60
	shows k31 k90
	holds "$(texts)" '60 of 90 keys'
	well_formed
}

@test "files with no key in common get a warning, whose remedy works" {
	runs command,time_s 'old 4 4 4 4' >old.csv
	runs command,time_s 'new 2 2 2 2' >new.csv
	try 'benchdiff old.csv new.csv'
	warns 'new.csv has no key in common with old.csv' "-k ''"
	try "benchdiff -k '' old.csv new.csv"
	succeeds
	same "$(cells speedup)" 2
}

@test "a unit that one file lacks is named, and so is a time that never varies" {
	printf 'name,time\na,2\n' >old.csv
	try 'benchdiff old.csv -' 'name,time\na,1 ms\n'
	warns '"time" states no unit, so it is taken as microseconds'
	printf 'name,slot_time,score\na,10 s,5\nb,10 s,7\n' >settings.csv
	try 'benchdiff settings.csv settings.csv'
	warns '"slot_time" is the same in every row'
}

@test "units in a CSV's cells, or in its time_unit column, are applied" {
	printf 'name,time,time_unit\na,2,ms\n' >old.csv
	printf 'name,time,time_unit\na,500,us\n' >new.csv
	try 'benchdiff old.csv new.csv'
	succeeds
	same "$(cells base) $(cells new) $(cells speedup)" '2 0.5 4'
	printf 'name,iterations,real_time,cpu_time,time_unit\na,9,2,7,ms\na,9,2,7,ms\na_mean,2,2,7,ms\n' >google.csv
	try 'benchdiff google.csv new.csv'
	same "$(cells speedup)" 4
	printf 'Benchmark,Time,CPU,Iterations\na,2 ms,1 ms,9\n' >cells.csv
	try "sed 's/2 ms/250 us/' cells.csv | benchdiff cells.csv -"
	succeeds
	same "$(cells Benchmark) $(cells speedup)" 'a 8'
}
