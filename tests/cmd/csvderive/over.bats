#!/usr/bin/env bats
# Steps that look at other rows: --over, row, previous and fill; and which rows aggregates count.
# shellcheck disable=SC2016

load ../../lib/helpers

RUNS='job,app,s\n7,md,10\n9,fft,5\n8,md,30\n6,md,20\n'

# gives OPTIONS WANTED [INPUT]: the column v comes out so, in silence.
gives() {
	try "csvderive $1" "${3-$RUNS}"
	succeeds
	same "$(cells v)" "$2"
}

@test "every row stays, and aggregates run over its group" {
	gives "--over app -e 'v = s / max(s) * count()'" '1 1 3 2'
	gives "--over app -e 'v = s / first(job == 6 ? s : missing)'" '0.5 _ 1.5 1'
	gives "--over app -e 'v = last(concat(app, job))'" 'md6 fft9 md6 md6'
	gives "--over app -e 'a = sum(s)' --over '' -e 'v = sum(s) - a'" '5 60 5 5'
	gives "--over app -e 'v = sum(s)'" '' 'app,s\n'
}

@test "an aggregate sees the rows that reach it, and the results before it" {
	gives "--over '' -e 'v = sum(s)' -w 's > 5'" '65 65 65'
	gives "--over '' -w 's < mean(s)' -e 'v = sum(s)'" '15 15'
	gives "--over '' -e 'v = median(abs(s - median(s)))'" '7.5 7.5 7.5 7.5'
	gives "--over '' -e 'big = s > mean(s)' --over big -e 'v = sum(s)'" '15 15 50 50'
	gives "--over app -w 's >= median(s)' -g app -e 'v = sum(s)'" '5 50'
	gives "-g app -e 't = sum(s)' --over '' -e 'v = t - min(t)' -s v" '0 55'
}

@test "row, previous and fill follow the rows that are kept, within the groups" {
	gives "-w 's > 5' -e 'v = row()'" '1 2 3'
	gives "--over app -e 'v = s - previous(s)'" '_ _ 20 -10'
	gives "-e 'v = previous(previous(app))'" '_ _ md fft'
	gives "--over app -w 'row() == count()' -e 'v = job'" '9 6'
	gives "-g app -e 't = sum(s)' -e 'v = previous(t)'" '_ 60'
	gives "-e 'v = previous(x)'" '_ 1 _' 'k,x\na,1\nb,\nc,3\n'
	gives "--over k -e 'v = fill(x)'" '_ p q p q' 'k,x\na,\na,p\nb,q\na,NA\nb,\n'
}

@test "fill starts afresh in each file, and row and previous do not" {
	printf 'k,x\na,1\nb,\n' >one
	printf 'k,x\nc,\nd,2\n' >two
	gives "-e 'v = fill(x)' one two" '1 1 _ 2'
	gives "-e 'v = concat(row(), previous(k))' one two" '_ 2a 3b 4c'
}

@test "warnings come once, however many passes there are" {
	try "csvderive --lenient -e 'a = assume(x + 1, \"guessed\")' --over '' -e 'v = sum(a) + y'" 'x,y\n1,1\nbad,2\n3,worse\n'
	warns 'sum(a) skipped 1 of 3'
	same "$(cells v)" '7 8 _'
	for word in guessed '"bad"' '"worse"'; do
		same "$(grep -c "$word" <<<"$stderr")" 1
	done
}

@test "more files than can be open at once are read twice" {
	for i in {1..40}; do printf 'x\n%d\n' "$i" >"$i.csv"; done
	try "ulimit -n 24; csvderive --over '' -w 'x == max(x)' -e 'v = sum(x)' *.csv"
	succeeds
	prints 'x\tv\n40\t40'
}

@test "a seeded table agrees with awk, from a file or a pipe, on any number of threads" {
	awk 'BEGIN { seed = 1; OFS = "\t"; print "k", "x" >"in"; print "k", "x", "sum", "n", "before", "filled"
		for (i = 0; i < 60000; i++) {
			k[i] = "k" (seed = seed * 16807 % 2147483647) % 700
			x[i] = (seed = seed * 16807 % 2147483647) % 5 ? seed % 1000 : ""
			sum[k[i]] += x[i]; print k[i], x[i] >"in"
		}
		for (i = 0; i < 60000; i++) {
			if (x[i] != "") filled[k[i]] = x[i]
			print k[i], x[i], sum[k[i]], ++n[k[i]], before[k[i]], filled[k[i]]; before[k[i]] = x[i]
		} }' >want
	steps="-q --over k -e 'sum = sum(x)' -e 'n = row()' -e 'before = previous(x)' -e 'filled = fill(x)'"
	try "csvderive -j 1 $steps in | cmp - want && cat in | csvderive -j 4 $steps | cmp - want"
	succeeds
}

@test "--over with sums holds only the groups" {
	needs_ulimit
	awk 'BEGIN { print "k\tx\tnote"; for (i = 0; i < 100000; i++) printf "k%d\t1\t%0200d\n", i % 2, 0 }' >in
	try "cat in | (ulimit -v 16000; csvderive -j 1 --over k -e 'v = sum(x)' -c v) | uniq"
	succeeds
	prints 'v\n50000'
}

@test "a total is not added to its parts, but can be asked for" {
	table='k,s\na,60\nb,40\nTotal,100\n'
	gives "-q --over '' -e 'v = s / sum(s)'" '0.6 0.4 1' "$table"
	gives "-q -g '' -e 'v = max(s)'" 60 "$table"
	gives "-g k -e 'v = sum(s)'" '60 40 100' "$table"
	gives "--over '' -e 'v = s / first(k == \"Total\" ? s : missing)'" '0.6 0.4 1' "$table"
	gives "-w 'k == \"Total\"' -g '' -e 'v = sum(s)'" 100 "$table"
}

@test "steps count only for what their jobs do not give" {
	table='JobID|JobName|s|rss\n7|md|80|\n7.batch|batch|80|3\n7.0|md|79|9\n8|md|40|\n8.batch|batch|40|4\n'
	gives "-q -g JobName -e 'v = sum(s)'" 120 "$table"
	gives "-e 'j = extract(JobID, \"[0-9]+\")' -g j -e 'v = sum(s) + max(rss)'" '89 44' "$table"
	gives "-g JobID -e 'v = sum(s)'" '80 80 79 40 40' "$table"
}

@test "Google Benchmark's statistics are not runs" {
	table='name,iterations,real_time,cpu_time,time_unit\nB,9,1,1,us\nB,9,1,1,us\nB,9,4,4,us\n'
	table+='B_mean,3,2,2,us\nB_median,3,1,1,us\nB_stddev,3,1.7,1.7,us\n'
	gives "-q -g '' -e 'v = sum(real_time)'" 6 "$table"
	gives "-g '' -e 'v = first(name == \"B_stddev\" ? real_time : missing)'" 1.7 "$table"
}

@test "totals multiply a mean by its count of calls" {
	try "csvderive -q -g ''" 'k,calls,flop,bytes,avg_us\na,1000,2e6,1,5\nb,1,3e9,1,5000\n'
	succeeds
	same "$(cells time_us) $(cells bytes) $(cells tflops)" '10000 1001 0.5'
}

@test "a unit follows its column through copies, keys and aggregates" {
	try "csvderive -q -g size -e 't = median(time)' -e 'n = count(time)' -e 'twice = 2 * t'" 'size,time\nKB,ms\n4,1\n4,3\n'
	succeeds
	prints 'size\tt\tn\ttwice\n[KB]\t[ms]\t\t\n4\t2\t2\t4'
}
