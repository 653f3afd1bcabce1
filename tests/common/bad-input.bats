#!/usr/bin/env bats
# Bad tables, the limits, and failure that travels down a pipe.

load ../lib/helpers

# Enough good rows for output to have begun, and then this one.
late() {
	awk -v row="$1" 'BEGIN {
		print "name,flop,bytes,time_us"
		for (i = 0; i < 40000; i++) print "kernel,2000,100,5"
		print row
	}' >late.csv
}

@test "text in a number names the file, line, column and value" {
	printf 'name,x\na,1\nb,FAILED\n' >runs.csv
	try "csvderive -e 'y = x + 1' runs.csv"
	fails 1
	same "$stderr" 'csvderive: runs.csv:3: column "x": "FAILED" is not a number; --lenient takes such cells as missing'
}

@test "--lenient is not offered where it would give a wrong table" {
	for case in '900 us,1.2 ms:convert(' '1000,7ffe00a0:concat(' 'red,green:another column'; do
		cells=${case%:*}
		try "csvderive -e 'y = x + 1'" "name,x\na,${cells%,*}\nb,${cells#*,}\n"
		fails 1 "${case#*:}"
		lacks "$stderr" --lenient
	done
	try 'csvderive --separator , --skip 1' 'title\na,b\n1,2,3\n4,5,6\n'
	fails 1 'stdin:3' '3 cells'
	lacks "$stderr" --lenient
}

@test "lines are counted through titles, comments and quoted newlines" {
	try "csvderive -q -e 'y = x + 1'" 'Title\nname,x\n"a\nb",1\n# note\n\nc,2\nd,oops\n'
	fails 1 'stdin:8:'
}

@test "a long row and an unclosed quote stop the filter" {
	try csvderive 'a,b\n1,2\n3,4\n5,6,7\n'
	fails 1 'stdin:4' '3 cells' 'header has 2'
	try csvderive 'a,b\n1,2\n"3,4\n5,6\n'
	fails 1 'stdin:3' quote
}

@test "--lenient takes a bad cell as missing, skips a bad row, and counts both" {
	try "csvderive --lenient -e 'y = x + 1'" 'name,x\na,1\nb,oops\nc,3,4\nd,5\n'
	warns 'stdin:3' 'stdin:4'
	same "$(cells y)" '2 _ 6'
}

@test "repeated warnings end in a count, and -q silences them" {
	awk 'BEGIN { print "a,b,c"; for (i = 0; i < 50; i++) print "1,2,3\n1,2,3\n1,2" }' >in
	try 'csvderive in'
	warns 'in:4' 'only 2 of 3' '50 short rows'
	(($(wc -l <<<"$stderr") < 8))
	try 'csvderive -q in'
	succeeds
}

@test "a short row is an error where cells would shift" {
	try csvderive 'name x y\na 1 2\nb 3 4\nc 5\n'
	fails 1 'stdin:4' 'write NA'
}

@test "two stray quotes that swallow rows are refused" {
	try csvderive 'a,b\n"x,1\ny,2\nz",3\n'
	fails 1 'stdin:2' 'runs over 3 lines'
	try 'csvderive --lenient -c b' 'a,b\n"x,1\ny,2\nz",3\n'
	succeeds && prints 'b\n3'
}

@test "empty input is an error; a header alone passes through a row filter only" {
	try csvderive ''
	fails 1 empty
	try "csvderive -e 'y = x'" 'x,z\n'
	succeeds && prints 'x\tz\ty'
	try 'csvderive -g x' 'x,z\n'
	fails 1 'no rows'
}

@test "binary input is named, with what to do" {
	try csvderive '\x28\xb5\x2f\xfd\0\0\0\0'
	fails 1 zstd 'zstd -dc'
	try csvderive 'PK\x03\x04\x14\0'
	fails 1 xlsx CSV
	try csvderive 'a,b\n1,2\n3,\0\n'
	fails 1 'stdin:3' NUL
}

@test "broken JSON names its line, and --lenient passes over a bad line" {
	try csvderive '[{"a":1},\n{"a":2}\n'
	fails 1 'cut short'
	try csvderive '[{"a":1}\n{"a":2}]\n'
	fails 1 'stdin:2' 'expected , or ]'
	try csvderive '{"a":1}\n{"a":}\n{"a":3}\n'
	fails 1 'stdin:2' 'bad JSON'
	try 'csvderive --lenient' '{"a":1}\n{"a":}\n{"a":3}\n'
	warns 'stdin:2'
	prints 'a\n1\n3'
}

@test "a profiler's export is sent to prof2tsv" {
	try "csvderive $ROOT/examples/ncu_synthetic.csv"
	fails 1 'use prof2tsv'
	try 'csvderive --lenient -c Counter_Value' 'Dispatch_Id,Kernel_Name,Counter_Name,Counter_Value\n1,k,SQ_WAVES,8\n'
	succeeds && prints 'Counter_Value\n8'
	try csvderive '{\n   "empirical": {\n      "metadata": {},\n      "gflops": {"data": []},\n      "gbytes": {"data": []}\n   }\n}\n'
	fails 1 'use prof2tsv'
}

@test "a file that cannot be read is named" {
	try 'csvderive absent.csv'
	fails 1 absent.csv 'No such file'
	try 'csvderive .'
	fails 1 directory
}

@test "a message never passes a cell's control characters to the terminal" {
	try "csvderive -e 'y = x + 1'" 'name,x\na,\x1b[2J\n'
	fails 1 'is not a number'
	lacks "$stderr" $'\033'
}

@test "a late failure ends the output with #error, and the last filter fails too" {
	late 'kernel,oops,100,5'
	try 'csvderive late.csv'
	fails 1 'late.csv:40002'
	holds "$(tail -n 1 <<<"$output")" '#error '
	try "sh -c 'csvderive late.csv | roofceil -h max-1550 | svgplot -o r.svg'"
	fails 1 'late.csv:40002' 'svgplot: '
	[[ ! -e r.svg ]]
}

@test "the last message of a failed pipeline names the cause" {
	for first in csvderive 'csvderive --oops' 'csvderive oops.csv'; do
		try "sh -c '$first | roofceil -h max-1550 | csvderive | svgplot'" 'flop,bytes,time_us\n4,oops,1\n'
		fails 1 && prints ''
		last=${stderr##*$'\n'}
		holds "$last" 'svgplot: stdin:1: an earlier filter failed' '(csvderive: ' oops
		lacks "$last" roofceil empty
	done
	try 'csvderive --oops 2>&1 | wc -l; csvderive absent -o out 2>/dev/null | wc -c'
	prints '1\n0'
}

@test "--lenient does not forgive an earlier filter's failure" {
	try 'csvderive --lenient' 'a\tb\n1\t2\n#error csvderive: it broke\n'
	fails 1 'earlier filter failed'
}

@test "a table is not written under a picture's name" {
	try 'csvderive -o r.png' 'a,b\n1,2\n'
	fails 2 svgplot
	[[ ! -e r.png ]]
}

@test "a late failure leaves the old output file whole" {
	late 'kernel,1,2,3,4'
	echo old >out.tsv
	try 'csvderive late.csv -o out.tsv'
	fails 1 'late.csv:40002'
	same "$(cat out.tsv)" old
	same "$(ls -A)" $'late.csv\nout.tsv'
}

@test "an endless row, quote or JSON record is refused in little memory" {
	needs_ulimit
	for start in '' 'a,b\n1,' 'a,b\n1,"' '{"a":"' '[{"a":"'; do
		try "{ printf '$start'; tr '\\0' x </dev/zero; } | (ulimit -v 200000; csvderive; echo \$? >rc)"
		same "$(cat rc)" 1
		holds "$stderr" '16 MiB'
	done
}

@test "65,536 columns are read, and one more is refused" {
	wide() { awk -v n="$1" 'BEGIN { for (r = 0; r < 2; r++) for (i = 1; i <= n; i++) printf "%s%d%s", r ? "" : "c", i, i < n ? "," : "\n" }'; }
	wide 65536 >in
	try 'csvderive -c c65536 in'
	succeeds && prints 'c65536\n65536'
	wide 65537 >in
	try 'csvderive in'
	fails 1 65,536
}

@test "nesting past 256 is refused in JSON and in expressions" {
	open=$(printf '%300s' '')
	try csvderive "{\"a\":${open// /[}${open// /]}}\n"
	fails 1 256
	try "csvderive -e 'y = ${open// /(}1${open// /)}'" 'x\n1\n'
	fails 2 256
}

@test "a row filter's memory does not grow with the rows" {
	needs_ulimit
	try "{ echo flop,bytes,time_us; yes 2000,100,5 | head -n 3000000 || :; } |
		(ulimit -v 32000; csvderive -j 1) | wc -l"
	succeeds
	same "$((output))" 3000001
}
