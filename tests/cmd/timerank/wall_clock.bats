#!/usr/bin/env bats
# timerank on tables that know the wall clock.  The expected values are worked out by hand.

load ../../lib/helpers

HEADER='rank,device,step,kernel,category,calls,time_us,start_us,end_us,exposed_us,idle_us,host_wait_us,pct_of_ceiling\n'

# A span of 1000: 300 compute, 50 communication and 650 idle.  The all-reduce is mostly hidden.
RANK0='0,0,1,mm,gemm,2,200,0,200,200,0,0,50
0,0,1,allreduce,communication,1,250,0,250,50,0,0,20
0,0,2,relu,elementwise,1,100,900,1000,100,650,600,25\n'

# A span of 3000: 2400 compute, 100 copy and 500 idle.
RANK1='1,0,1,mm,gemm,2,2400,0,2400,2400,0,0,75
1,0,2,fetch,copy,1,100,2900,3000,100,500,0,\n'

@test "exposed and idle time are added up, and rank the keys" {
	try timerank "$HEADER$RANK0"
	succeeds
	same "$(cells kernel) $(cells category)" 'allreduce mm relu communication gemm elementwise'
	same "$(cells exposed_us) $(cells idle_us) $(cells span_pct)" '50 200 100 0 0 650 5 20 10'
	same "$(cells span_us) $(cells spans)" '1000 1000 1000 1 1 1'
	try 'timerank --by exposed' "$HEADER$RANK0"
	same "$(cells kernel)" 'mm relu allreduce'
	try 'timerank --by idle --top 1' "$HEADER$RANK0"
	same "$(cells short_name) $(cells exposed_us) $(cells category)" 'relu others 100 250 elementwise _'
	same "$(cells exposed_communication_us) $(cells host_wait_us)" '0 50 600 0'
}

@test "hidden time is not headroom" {
	try 'timerank --by headroom' "$HEADER$RANK0"
	same "$(cells kernel) $(cells headroom_us)" 'mm relu allreduce 100 75 40'
	try 'timerank | timerank' "$HEADER${RANK0}0,0,1,shadow,copy,1,90,0,90,0,0,0,10\n"
	succeeds
	same "$(cells headroom_us) $(cells pct_of_ceiling)" '40 100 75 0 20 50 25 10'
}

@test "people are told how the span divides, and what share of it could be saved" {
	printf '%b' "$HEADER$RANK0" >one.csv
	printf '%b' "$HEADER$RANK0$RANK1" >two.csv
	try 'timerank --markdown --top 1 one.csv | tail -1'
	prints 'The span is 1 ms: 30.0% compute, 5.0% communication, 65.0% idle. Waiting for the host to launch work takes 60.0% of the span. Reaching the roofs would save at most 21.5% of the span (215 µs).'
	try 'timerank --markdown two.csv'
	warns '2.5% of the span'
	holds "$output" '2 spans of 2 ms on average: 67.5% compute, 1.2% communication, 2.5% copy, 28.7% idle.' \
		'at most 20.4% of the span, not counting the 2.5% that has no ceiling.'
	on_terminal 'timerank one.csv'
	holds "$output" 'The span is 1 ms: 30.0% compute'
}

@test "the rankings of ranks join into the ranking of them all" {
	printf '%b' "$HEADER$RANK0$RANK1" | timerank -q >whole
	printf '%b' "$HEADER$RANK0" | timerank >0.tsv
	printf '%b' "$HEADER$RANK1" | timerank -q >1.tsv
	timerank -q 0.tsv 1.tsv | cmp - whole
	timerank -q whole | cmp - whole
	try 'timerank -q --top 1 0.tsv 1.tsv 0.tsv'
	same "$(cells span_us) $(cells spans)" '5000 5000 3 3'
}

@test "rows that were filtered out still take their part of the span" {
	try 'grep -v allreduce | timerank | timerank --markdown' "$HEADER$RANK0"
	same "$status" 0
	holds "$output" 'The span is 1 ms: 30.0% compute, 65.0% idle, 5.0% in rows left out.'
}

@test "a call with no time keeps the gap that it ended" {
	try timerank "${HEADER}0,0,1,a,gemm,1,10,0,10,10,0,0,\n0,0,1,b,gemm,1,,40,40,0,30,0,\n"
	warns '1 row has no time'
	same "$(cells idle_us) $(cells span_pct) $(cells calls)" '0 30 25 0 1 0'
}

@test "nothing is said of the span unless every row is on the clock" {
	try timerank "$HEADER$RANK0,,,host_op,other,1,5,,,,,,50\n"
	warns exposed_us
	lacks "$output" span_us
	try 'timerank --by idle' 'kernel,time_us,exposed_us,idle_us\na,1,,\n'
	fails 1 'not for a summary'
}

@test "each group is ranked apart, and a ranking keeps its groups" {
	printf '%b' "$HEADER$RANK1$RANK0" >both.csv
	try 'timerank -q -g rank --top 1 both.csv'
	same "$(head -1 <<<"$output" | cut -f 1-3)" $'rank\tshort_name\tkernel'
	same "$(cells rank) $(cells short_name)" '0 0 1 1 allreduce others mm others'
	same "$(cells span_us) $(cells cumulative_pct | cut -d ' ' -f 2-)" '1000 1000 3000 3000 100 96 100'
	try 'timerank -q -g step both.csv'
	same "$(cells step) $(cells span_us) $(cells spans)" '1 1 2 2 2650 2650 1350 1350 2 2 2 2'
	timerank -q -g rank both.csv >groups
	timerank -q groups | cmp - groups
	timerank -q -g '' groups | cmp - <(timerank -q both.csv)
	try 'timerank -g rank -k rank both.csv'
	fails 2 group
}

@test "a join that would miss the keys among the others is refused" {
	printf 'kernel,n,time_us\na,1,3\nb,1,2\nb,2,2\n' | timerank -k kernel,n --top 2 >top.tsv
	try 'timerank top.tsv top.tsv'
	fails 1 top.tsv:4 --top
	try 'timerank -k kernel top.tsv'
	fails 1 --top
	try 'timerank --top 1 top.tsv'
	succeeds
	same "$(cells time_us)" '3 4'
}
