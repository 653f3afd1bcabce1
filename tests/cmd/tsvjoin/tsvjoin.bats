#!/usr/bin/env bats
# shellcheck disable=SC2016

load ../../lib/helpers

RUNS='job,app,s\n7,md,10\n8,md,30\n9,fft,5\n'

@test "rows keep their order and gain columns, and those with no match are counted" {
	printf 'id;nodes;app\n8;4;x\n7;2,5;y\n' >jobs.csv
	try 'tsvjoin -k job=id --with jobs.csv' "$RUNS"
	warns '1 row has no match' stdin:4
	prints 'job\tapp\ts\tnodes\tapp_2\n7\tmd\t10\t2.5\ty\n8\tmd\t30\t4\tx\n9\tfft\t5\t\t'
	try 'tsvjoin -k job=id --with jobs.csv --keep unmatched' "$RUNS"
	succeeds
	prints 'job\tapp\ts\n9\tfft\t5'
	try 'tsvjoin -k job=id --with jobs.csv --keep matched | tsvjoin -k job=id --with jobs.csv' "$RUNS"
	succeeds
	same "$(cells job), $(cells app_2), $(cells app_2_2)" '7 8, y x, y x'
}

@test "numbers match by value, but long ids, lists and empty keys do not" {
	printf '%s\n' $'k\tv' $'08\ta' $'1e3\tb' $'0.50\tc' $'9007199254740993\td' \
		$'100000000000000000000001\te' $'16,32\tf' $'\tg' $'\th' $'Md\ti' >other
	try 'tsvjoin -q -k k --with other' 'k\tn\n8.0\t1\n1000\t1\n.5\t1\n9007199254740992\t1\n9007199254740993\t1\n100000000000000000000002\t1\n16,320\t1\n16,32\t1\n\t1\nmd\t1\n'
	succeeds
	same "$(cells v)" 'a b c _ d _ _ f _ _'
}

@test "a repeated key is an error before any row is written, unless --many asks for the pairs" {
	printf 'job,gpu\n7,0\n8,0\n07,1\n' >gpus
	try 'tsvjoin -k job --with gpus' "$RUNS"
	fails 1 gpus:4 'line 2' --many
	lacks "$output" md
	try 'tsvjoin -k job --with gpus --many --keep matched' "$RUNS"
	succeeds
	same "$(cells job), $(cells gpu)" '7 7 8, 0 1 0'
	try 'tsvjoin -k job --with gpus --keep unmatched' "$RUNS"
	same "$(cells job)" 9
}

@test "units are passed on, and keys must agree in theirs" {
	printf 'size,time\nKB,ms\n4,2\n' >other
	try 'tsvjoin -q -k size --with other' 'k,size\n,KB\na,4\n'
	succeeds
	prints 'k\tsize\ttime\n\t[KB]\t[ms]\na\t4\t2'
	try 'tsvjoin -k size --with other' 'k,size\n,MB\na,4\n'
	fails 1 'in KB' 'in MB'
}

@test "misuse is refused, and the other table is never replaced" {
	printf 'job,n\n7,1\n' >jobs.csv
	try 'tsvjoin -k job' "$RUNS"
	fails 2 --with
	try 'tsvjoin -k job --with -' "$RUNS"
	fails 2 'standard input'
	try 'tsvjoin -k app --with jobs.csv' "$RUNS"
	fails 1 jobs.csv:1 app
	try 'tsvjoin -k job --with jobs.csv -o jobs.csv' "$RUNS"
	((status > 0))
	same "$(<jobs.csv)" $'job,n\n7,1'
}

@test "a large seeded join agrees with awk's on any number of threads" {
	awk 'function next_below(n) { seed = seed * 16807 % 2147483647; return seed % n }
		BEGIN { seed = 1; OFS = "\t"
		print "a", "b", "v" >"other"; print "row", "b", "a" >"in"; print "row", "b", "a", "v" >"want"
		for (i = 0; i < 3000; i++) {
			a = next_below(900); b = "k" next_below(3)
			print "0" a, b, i >"other"; values[a, b, ++count[a, b]] = i
		}
		for (i = 0; i < 50000; i++) {
			a = next_below(1000); b = "k" next_below(3); print i, b, a >"in"
			if (!count[a, b]) print i, b, a, "" >"want"
			for (j = 1; j <= count[a, b]; j++) print i, b, a, values[a, b, j] >"want"
		} }'
	for jobs in 1 4; do
		try "tsvjoin -q -j $jobs -k a,b --many --with other in | cmp - want"
		succeeds
	done
}
