#!/usr/bin/env bats
# shellcheck disable=SC2016

load ../../lib/helpers

WIDE='m\tcublas\ttriton\n64\t1.5\t2\n128\t3\t\n'

@test "--longer makes a row of each cell, empty or not, and --wider undoes it" {
	try 'tsvpivot --longer cublas,triton' "$WIDE"
	succeeds
	prints 'm\tname\tvalue\n64\tcublas\t1.5\n64\ttriton\t2\n128\tcublas\t3\n128\ttriton\t'
	try 'tsvpivot --longer cublas,triton | tsvpivot --wider name -y value' "$WIDE"
	succeeds
	prints "$WIDE"
	try 'tsvpivot --longer x' 'x,name\n1,#a\n'
	succeeds
	prints 'name\tname_2\tvalue\n"#a"\tx\t1'
}

@test "--wider keeps the order first seen, and leaves gaps empty" {
	try 'tsvpivot --wider host -y s -k app' 'run,app,host,s\n1,md,b,10\n2,fft,app,5\n3,md,app,7\n'
	succeeds
	prints 'app\tb\tapp_2\nmd\t10\t7\nfft\t\t5'
	try "tsvpivot --wider k -y v -k ''" 'k,v,n\na,1,5\nb,2,6\n'
	succeeds
	prints 'a\tb\n1\t2'
}

@test "--wider never overwrites a cell or makes a column with no name" {
	try 'tsvpivot --wider host -y s' 'app,host,s\nfft,a,1\nmd,a,10\nmd,b,3\nmd,a,10\n'
	fails 1 stdin:5 stdin:3 '"a"' 'csvderive -g'
	lacks "$output" fft
	try 'tsvpivot --wider host -y s' 'app,host,s\nmd,a,1\nmd,,2\n'
	fails 1 stdin:3 'empty cell'
}

@test "--transpose makes the first column the header, and undoes itself" {
	try 'tsvpivot --transpose' "$WIDE"
	succeeds
	prints 'm\t64\t128\ncublas\t1.5\t3\ntriton\t2\t'
	try 'tsvpivot --transpose | tsvpivot -q --transpose' "$WIDE"
	succeeds
	prints "$WIDE"
}

@test "units follow their values" {
	table='k,size,cold,warm\n,KB,ms,us\na,4,2,900\n'
	try 'tsvpivot -q --longer cold,warm' "$table"
	prints 'k\tsize\tname\tvalue\tunit\n\t[KB]\t\t\t\na\t4\tcold\t2\tms\na\t4\twarm\t900\tus'
	try 'tsvpivot -q --wider k -y cold -k size' "$table"
	prints 'size\ta\n[KB]\t[ms]\n4\t2'
	try 'tsvpivot -q --transpose' "$table"
	prints 'k\ta\tunit\nsize\t4\tKB\ncold\t2\tms\nwarm\t900\tus'
	try 'tsvpivot --wider k -y time -k n' 'n,k,time,time_unit\n1,a,2,ms\n2,a,900,us\n'
	fails 1 stdin:3 time_unit convert
	try 'tsvpivot --wider k -y time -k n' 'n,k,time,time_unit\n1,a,2,ms\n1,b,9,us\n'
	succeeds
	prints 'n\ta\tb\n\t[ms]\t[us]\n1\t2\t9'
}

@test "misuse and too many columns are refused" {
	for options in '' '--transpose --longer m' '--wider m' '--longer m -k m'; do
		try "tsvpivot $options" "$WIDE"
		fails 2 --wider
	done
	awk 'BEGIN { print "k\tv"; for (i = 0; i < 70000; i++) print "k" i "\t1" }' >in
	for options in --transpose '--wider k -y v'; do
		try "tsvpivot $options in"
		fails 1 65,536
	done
}

@test "a large seeded table goes there and back on any number of threads" {
	awk 'BEGIN { seed = 1; print "k\ta\tb\tc"
		for (i = 0; i < 30000; i++) {
			printf "k%d", i
			for (j = 0; j < 3; j++) printf "\t%s", ((seed = seed * 16807 % 2147483647) % 9 ? seed : "")
			print ""
		} }' >in
	for jobs in 1 4; do
		try "tsvpivot -j $jobs --longer a,b,c in | csvderive -s name | tsvpivot --wider name -y value | cmp - in"
		succeeds
	done
}
