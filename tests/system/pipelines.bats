#!/usr/bin/env bats
# What passes between the filters of a pipeline besides rows, and what -o may write.
# shellcheck disable=SC2154 # the helpers set output and stderr

load ../lib/helpers

# Against these peaks, "fast" is at 80% of its ceiling and "slow" at 20%.
RATES='kernel\tarithmetic_intensity\ttflops\nfast\t100\t8\nslow\t100\t2\n'
CEIL='roofceil --peak-tflops 10 --peak-bandwidth 1000'

@test "a failed gate fails the last filter of a pipeline, which writes all its output first" {
	try "set +o pipefail; $CEIL --fail-below 50 | roofceil | csvderive -c kernel,pct_of_ceiling >out" "$RATES"
	fails 1 '"slow" reaches 20%' 'csvderive: the output is whole, but an earlier gate failed (roofceil: 1 of 2 rows'
	same "$(<out)" $'kernel\tpct_of_ceiling\nfast\t80\nslow\t20'
	try "set +o pipefail; $CEIL --fail-below 50 | svgplot" "$RATES"
	fails 1 'svgplot: the output is whole'
	holds "$output" '</svg>' slow
}

@test "a failed gate is passed on when no row is left, and never into Markdown or CSV" {
	try "set +o pipefail; $CEIL --fail-below 50 | csvderive -w 'tflops > 9' | csvderive -c kernel >out" "$RATES"
	fails 1 'an earlier gate failed'
	same "$(<out)" kernel
	for form in --markdown --csv; do
		try "$CEIL --fail-below 50 $form | cat" "$RATES"
		fails 1 '1 of 2 rows failed'
		lacks "$output" '#gate'
	done
}

@test "a gate that passes adds nothing to the table" {
	try "$CEIL --fail-below 10 | cut -f 1" "$RATES"
	succeeds && prints 'kernel\nfast\nslow'
}

@test "a rate of over twice the compute ceiling fails the gate" {
	try "$CEIL --fail-below 50 -o out" 'kernel\tarithmetic_intensity\ttflops\nsparse\t100\t19\nwrong\t100\t21\n'
	fails 1 '"wrong" runs at 2.1 times its compute ceiling' '1 of 2 rows failed --fail-below: 1 impossibly fast'
	same "$(wc -l <out)" 3
}

@test "a filter that a signal ends makes the next one fail" {
	local signal filter
	ulimit -c 0
	for signal in TERM HUP XCPU; do
		# Under nohup, HUP is ignored.
		[[ $(bash -c "kill -s $signal \$\$; echo ignored" 2>&1) != ignored ]] || continue
		rm -f in out && mkfifo in out
		csvderive <in >out 3>&- &
		filter=$!
		exec 7>in 8<out
		awk 'BEGIN { print "k\ttime_us"; for (i = 0; i < 2000; i++) print "a\t1" }' >&7
		read -r _ <&8 # so the filter has begun to write
		kill -s "$signal" "$filter"
		cat <&8 >rest
		exec 7>&- 8<&-
		try 'cat - rest | timerank' 'k\ttime_us\n'
		fails 1 'an earlier filter failed'
	done
}

@test "-o refuses to replace a file that an option names, or the input of a filter that sums rows" {
	printf '%b' "$RATES" >rates.tsv
	printf 'kernel\ttime_us\na\t1\na\t2\n' >times.tsv
	echo 'twice = 2 * tflops' >my.recipe
	roofceil -l -h h100-sxm >roofs.tsv
	ln -s my.recipe link
	cksum ./* >../sums
	for command in 'csvderive -f my.recipe rates.tsv -o my.recipe' 'csvderive -f my.recipe rates.tsv -o link' \
		'roofceil --roofs roofs.tsv rates.tsv -o roofs.tsv' 'timerank times.tsv -o times.tsv' \
		'timerank -o times.tsv <times.tsv' 'benchdiff times.tsv rates.tsv -o times.tsv'; do
		try "$command"
		fails 1 'this input is also the output'
	done
	cksum ./* | cmp - ../sums
	try "$CEIL rates.tsv -o rates.tsv && csvderive -c pct_of_ceiling rates.tsv"
	succeeds && prints 'pct_of_ceiling\n80\n20'
}

@test "--csv and -o FILE.csv write CSV in which text stays text" {
	local table='name\tx\n=1+1\t-5\na, b\t+2\n@cmd\t1e-3\n-O2\t\nsay "hi"\t0\n"#7"\t1\n-\t2\n'
	local csv="name,x\n'=1+1,-5\n\"a, b\",+2\n'@cmd,1e-3\n'-O2,\n\"say \"\"hi\"\"\",0\n\"#7\",1\n-,2"
	try 'csvderive --csv' "$table"
	succeeds && prints "$csv"
	try 'csvderive -o out.CSV && cat out.CSV' "$table"
	succeeds && prints "$csv"
	try 'csvderive --csv --markdown' "$table"
	fails 2 'not both'
}

@test "a filter that lacks -k, -g or -y names the option to use" {
	try 'csvderive -k kernel'
	fails 2 'unknown option -k; here, use --group'
	try 'csvderive -y time_us'
	fails 2 'unknown option -y; here, use --expression'
}

@test "benchdiff's failed gate reaches a filter, however late it starts, but not awk" {
	printf 'kernel\ttime_us\na\t1\n' >old.tsv
	printf 'kernel\ttime_us\na\t9\n' >new.tsv
	try 'set +o pipefail; benchdiff --fail-slower 5 old.tsv new.tsv | (sleep 0.2; csvderive -c kernel >out)'
	fails 1 'an earlier gate failed (benchdiff: '
	try 'tsvjoin -k kernel --with <(benchdiff --fail-slower 5 old.tsv new.tsv) old.tsv'
	fails 1 'tsvjoin: the output is whole'
	try 'benchdiff --fail-slower 5 old.tsv new.tsv | cut -f 1'
	fails 1 slower
	prints 'kernel\na'
}

@test "stopping a filter that follows a live stream adds nothing for a reader that is no filter" {
	local filter
	mkfifo in out
	csvderive --separator , --decimal . <in >out 3>&- &
	filter=$!
	exec 7>in 8<out
	printf 'a,b\n1,2\n' >&7
	read -r _ <&8 && read -r _ <&8
	# Once every thread sleeps, the write of those rows is over.
	while cut -d ' ' -f 3 "/proc/$filter"/task/*/stat | grep -qv S; do :; done
	kill "$filter"
	same "$(cat <&8)" ''
}
