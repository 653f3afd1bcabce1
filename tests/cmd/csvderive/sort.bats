#!/usr/bin/env bats
# --sort and --top.
# shellcheck disable=SC2016

load ../../lib/helpers

# order OPTIONS INPUT WANTED: the k column comes out so.
order() {
	try "csvderive $1" "$2"
	succeeds
	same "$(cells k)" "$3"
}

@test "numbers go by value and before text, missing values last, and ties as they came" {
	table='k,v\na,10\nb,\nc,9\nd,zebra\ne,1e1\nf,NA\ng,-0.5\nh,Ant\ni,-0\nj,0\n'
	order '-s v' "$table" 'g i j c a e h d b f'
	order '-s -v' "$table" 'a e c i j g d h b f'
	order '-s -v --top 3' "$table" 'a e c'
	order '--top 2' "$table" 'a b'
	order '-s v --top 99' 'k,v\n' ''
}

@test "later keys settle ties, and a prefix comes before its text" {
	table='k,name,n\na,ab,1\nb,a,2\nc,ab,3\nd,a_very_long_name_with_2,1\ne,a_very_long_name_with_1,1\n'
	order '-s name,-n' "$table" 'b e d c a'
	order '-s -name -s n' "$table" 'a c d e b'
}

@test "64-bit values, cells with units and odd names sort rightly" {
	order '-s v' 'k,v\na,9007199254740993\nb,0xffffffffffffffff\nc,9007199254740992\nd,0xfffffffffffffffe\n' 'c a d b'
	order '-s v' 'k,v\na,1.2 ms\nb,900 us\nc,2s\n' 'b a c'
	order '-s real_time' 'k,real_time,time_unit\na,2,ms\nb,500,ns\nc,3,us\n' 'b c a'
	order "-s '-\`x,y\`'" 'k\tx,y\t-z\na\t1\t2\nb\t2\t1\n' 'b a'
	order '-s -z' 'k\tx,y\t-z\na\t1\t2\nb\t2\t1\n' 'b a'
}

@test "the sort sees the roofline's results and the groups, and -c comes after it" {
	table='k,flop,bytes,time_us\na,10,1,1\nb,900,1,1\na,4000,1,1\nc,90,1,1\n'
	order '-s -tflops -c k' "$table" 'a b c a'
	order '-g k -s tflops -c k --top 2' "$table" 'c b'
	try 'csvderive -s tflop' "$table"
	fails 1 'did you mean'
}

@test "sorted rows are written just as unsorted ones are" {
	printf 'k,v\n"#x",3\n"""a"" b",1\n,NA\nk,2\n"t\tu",0\n' >in
	try 'csvderive -s v in | sort'
	succeeds
	same "$output" "$(csvderive in | sort)"
	holds "$output" '#x' '"""a"" b"' 't\tu'
}

@test "seeded rows agree with sort(1), on any number of threads" {
	awk 'BEGIN { print "i\tname\tv"; s = 7
		for (i = 0; i < 40000; i++) { s = s * 16807 % 2147483647; print i "\tn" s % 37 "\t" (s % 2001 - 1000) / 8 } }' >in
	sed 1d in | sort -s -t $'\t' -k2,2 -k3,3gr >want
	for options in --jobs=1 --jobs=4 --top=1 --top=3000; do
		csvderive "$options" -s name,-v in | sed 1d >got
		[[ $options == --jobs* ]] && count=40000 || count=${options#*=}
		head -n "$count" want | cmp - got
	done
}

@test "--top holds only its rows" {
	needs_ulimit
	try "awk 'BEGIN { print \"i\\tpad\"; for (i = 0; i < 100000; i++) printf \"%d\\t%900s.\\n\", i, \"\" }' |
		(ulimit -v 60000; csvderive -j 1 -s -i --top 2)"
	succeeds
	same "$(cells i)" '99999 99998'
}

@test "Slurm's sizes and durations, and ratios, sort by value" {
	order '-s -v' 'k,v\na,900K\nb,1.2G\nc,0\nd,10M\n' 'b d a c'
	order '-s v' 'k,v\na,1-02:03:04\nb,59:01.1\nc,23:00:00\n' 'b c a'
	order '-s v' 'k,v\na,70x\nb,6.4×\nc,100x\nd,x\ne,12x12\n' 'b a c e d'
}

@test "a sort that does not fit in memory spills, gives the same bytes, and leaves no file" {
	needs_ulimit
	awk 'BEGIN { seed = 1; print "k\tn\tnote"; usual = sprintf("%0200d", 0)
		for (long = usual; length(long) < 300000;) long = long long
		for (i = 0; i < 80000; i++)
			print "a_long_common_prefix_" (seed = seed * 16807 % 2147483647) % 999 "\t" i "\t" (i == 500 ? long : usual) }' >in
	{ head -n 1 in && tail -n +2 in | sort -s -t $'\t' -k 1,1; } >want
	mkdir spill
	try '(ulimit -v 16000; TMPDIR=spill csvderive -j 1 -s k in) | cmp - want && rmdir spill'
	succeeds
	try '(ulimit -v 16000; csvderive -j 1 -s k --top 30000 in) | cmp - <(head -n 30001 want)'
	succeeds
	try '(ulimit -v 16000 -f 100; csvderive -j 1 -s k in) | cat'
	fails 1 'does not fit in memory' TMPDIR
}
