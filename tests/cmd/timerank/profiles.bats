#!/usr/bin/env bats
# timerank on CPU profiles, on amounts that are no times, and against a baseline.

load ../../lib/helpers

STACKS='function,stack,count\ng,main;f;f;g,3\nf,main;f,1\nh,main;h,4\n'

@test "a recursive function counts once, and callers with no time of their own are listed" {
	try timerank "$STACKS"
	succeeds
	same "$(cells function) $(cells amount) $(cells calls)" 'h g f main 4 3 1 0 _ _ _ _'
	same "$(cells pct) $(cells inclusive_pct)" '50 37.5 12.5 0 50 37.5 50 100'
	try 'timerank --by inclusive --top 2' "$STACKS"
	same "$(cells short_name) $(cells inclusive_pct) $(cells pct)" 'main h others 100 50 _ 0 50 50'
	try 'timerank --by inclusive' 'function,time_us\nf,1\n'
	fails 1 stack
}

@test "inclusive time is what awk finds in seeded stacks, whole or joined from parts" {
	awk 'BEGIN {
		OFS = "\t"; s = 7
		for (i = 0; i < 2; i++) print "command", "function", "stack", "samples", "count", "time_us" >"part" i
		for (i = 0; i < 400; i++) {
			stack = ""; split("", seen); command = "c" i % 3
			for (depth = 0; depth <= i % 7; depth++) {
				s = s * 16807 % 2147483647; leaf = "f" s % 9
				stack = stack (depth ? ";" : "") leaf
				if (!seen[leaf]++) sum[command OFS leaf] += i
			}
			print command, leaf, stack, 1, 5, i >"part" i % 2
		}
		for (key in sum) print key, sum[key] >"want"
	}'
	timerank -k command,function part0 part1 >whole
	csvderive -c command,function,inclusive_us whole | sed 1d | sort | cmp - <(sort want)
	timerank <(timerank -k command,function part0) <(timerank -k command,function part1) | cmp - whole
}

@test "unlike events are never added" {
	local events='function,event,samples,count\nf,instructions,1,30\nf,cycles,1,10\ng,cycles,2,30\n'
	for command in timerank "timerank -g ''" "timerank | timerank -g ''" 'timerank -k function -y count'; do
		try "$command" "$events"
		same "$(cells event) $(cells amount) $(cells pct)" 'instructions cycles cycles 30 30 10 100 75 25'
	done
	printf 'function,event,samples,count\nf,cache-misses,1,3\n' >old.csv
	try 'timerank --baseline old.csv' "$events"
	fails 1 event
}

@test "what is no time is an amount, and keeps its unit" {
	try 'timerank -y size | timerank' 'name,size\na,6 MB\nb,0.002 GB\n'
	succeeds
	same "$(cells amount) $(cells amount_unit) $(cells pct)" '6 2 MB MB 75 25'
	lacks "$output" _us
	try timerank 'name,Runtime\na,6\n'
	warns --unit
	same "$(cells amount)" 6
	try 'timerank --unit ms' 'name,Runtime\na,6\n'
	succeeds
	same "$(cells time_us)" 6000
	try timerank 'name,time\na,6\n'
	warns microseconds
	same "$(cells time_us)" 6
}

@test "a baseline is matched by operator and shape, or by kernel where there is no operator" {
	printf 'op,shape,kernel,calls,time_us\nmm,8x8,sm90_gemm,2,1225.31\nmm,8x8,reduce,2,1\n,,gone,1,900\n,,same,1,5\n' >old.csv
	printf 'op,shape,kernel,calls,time_us\nmm,8x8,Cijk,2,1716.301\n,,fresh,3,7\n,,same,1,5\n' >new.csv
	try 'timerank --baseline old.csv new.csv'
	succeeds
	same "$(cells short_name)" 'gone mm 8x8 fresh same'
	same "$(cells calls) $(cells time_us) $(cells mean_us)" '0 2 3 1 0 1716.301 7 5 _ 858.1505 2.33333333333333 5'
	same "$(cells base_calls) $(cells base_us) $(cells change_us)" '1 4 0 1 900 1226.31 0 5 -900 489.991 7 0'
	timerank old.csv | timerank --baseline - new.csv | cmp - <(timerank --baseline old.csv <new.csv)
	try 'timerank --baseline old.csv --top 1 new.csv'
	same "$(cells base_us) $(cells change_us)" '900 1231.31 -900 496.991'
	try 'timerank --baseline old.csv -k kernel new.csv'
	same "$(cells kernel)" 'Cijk sm90_gemm gone fresh reduce same'
}

@test "collectives are compared by kernel, since they share one operator" {
	printf 'op,kernel,time_us\nrecord_param_comms,AllReduce,5\nrecord_param_comms,AllGather,1\n' >old.csv
	try 'timerank --baseline old.csv' 'op,kernel,time_us\nrecord_param_comms,AllReduce,6\n'
	same "$(cells short_name) $(cells change_us)" 'AllReduce AllGather 1 -1'
}

@test "a function keeps its class in its short name" {
	try timerank 'function,samples,count\ngeo::Mesh::operator()(int) const,1,1\n'
	same "$(cells short_name)" 'geo::Mesh::operator()'
}

@test "a comparison gives both spans, and can go by exposed time" {
	local header='kernel,time_us,exposed_us,idle_us\n'
	printf '%b' "${header}mm,100,100,0\nnccl,100,10,90\n" >old.csv
	printf '%b' "${header}mm,120,120,0\nnccl,200,10,20\n" >new.csv
	try 'timerank --baseline old.csv --by exposed new.csv'
	same "$(cells kernel) $(cells base_exposed_us) $(cells base_span_us) $(cells span_us)" 'mm nccl 100 10 200 200 150 150'
	try 'timerank --baseline old.csv --markdown new.csv'
	holds "$output" 'The span went from 200 µs to 150 µs (-25.0%). The total went from 200 µs to 320 µs (+60.0%).'
}

@test "stacks can be compared, for a differential flame graph" {
	printf '%b' "$STACKS" >old.csv
	try 'timerank --baseline old.csv -k stack' 'function,stack,count\nh,main;h,1\nk,main;k,2\n'
	succeeds
	same "$(cells stack) $(cells short_name)" 'main;h main;f;f;g main;k main;f h g k f'
	same "$(cells amount) $(cells base_amount) $(cells change)" '1 0 2 0 4 3 0 1 -3 -3 2 -1'
}

@test "a baseline that cannot be compared is refused" {
	printf 'function,stack,count,time_us\nf,f,1,1\ng,g,1,1\n' >timed.csv
	try 'timerank --baseline timed.csv' "$STACKS"
	fails 1 timed.csv -y
	try 'timerank --baseline timed.csv -y count' "$STACKS"
	succeeds
	timerank --top 1 timed.csv >top.tsv
	try 'timerank --baseline top.tsv timed.csv'
	fails 1 top.tsv:3 --top
	try 'timerank --baseline -' "$STACKS"
	fails 2 'standard input'
	try 'timerank --baseline top.tsv -o top.tsv timed.csv'
	((status != 0))
	same "$(wc -l <top.tsv)" 3
}
