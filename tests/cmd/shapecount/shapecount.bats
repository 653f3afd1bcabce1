#!/usr/bin/env bats
# shapecount on tables and workload records, and its merge.

load ../../lib/helpers

PART='shapecount_partial\tpart_row\tpart_rows'
HEADER='definition\taxes\tshape\tcount'

# calls ROWS: a seeded log whose key columns are apart, with several spellings of each value.
calls() {
	awk -v rows="$1" 'BEGIN {
		srand(1)
		split("%d %d.0 0%d", spelling)
		print "m,kernel,time,n"
		for (i = 0; i < rows; i++)
			printf spelling[i % 3 + 1] ",k%d,%.3f,%d\n", rand() * 40, rand() * 5, rand(), rand() * 20
	}'
}

@test "the hash table numbers keys as a plain search does" { unit base/map; }

@test "spellings of a number are one value, in numeric order axis by axis" {
	try 'shapecount -k m,n' 'm,n\n128,2\n16,10\n16.0,9\n016,10\n0x10,1e1\n-0.0,0.50\n0,.5\n'
	succeeds
	prints "$HEADER\tm\tn
\t(m, n)\t(0, 0.5)\t2\t0\t0.5
\t(m, n)\t(16, 9)\t1\t16\t9
\t(m, n)\t(16, 10)\t3\t16\t10
\t(m, n)\t(128, 2)\t1\t128\t2"
}

@test "one axis is bare, and definitions are in name order and never respelt" {
	try 'shapecount -g op -k m' 'op,M\nb,2\n007,1\n7,1\nb,2\nB,3\n'
	succeeds
	prints "$HEADER\tM\n007\tM\t1\t1\t1\n7\tM\t1\t1\t1\nB\tM\t3\t1\t3\nb\tM\t2\t2\t2"
}

@test "text follows numbers, and is kept as it is" {
	try 'shapecount -k t' 't\tx\nfp16\t1\nNone\t1\nfp8\t1\n32\t1\nNA\t1\n16,32\t1\n16,3200\t1\n'
	succeeds
	same "$(cells shape)" '32 16,32 16,3200 fp8 fp16 NA None'
}

@test "numbers that a double cannot tell apart stay apart" {
	try 'shapecount -k id' \
		'id\n18446744073709551617\n9007199254740993\n18446744073709551616\n9007199254740992\n'
	succeeds
	same "$(cells shape)" \
		'9007199254740992 9007199254740993 18446744073709551616 18446744073709551617'
}

@test "a whole number has one spelling, however long" {
	try 'shapecount -k m' 'm\n1e15\n1000000000000000\n2e6\n2000000.0\n'
	succeeds
	same "$(cells shape) $(cells count)" '2000000 1000000000000000 2 2'
}

@test "a key with a comma is text in every dialect, and settles no other number" {
	local separator
	for separator in '\t' ';' '|' ' '; do
		try 'shapecount -k tile --weight w' "$(printf "%s$separator%s\\\\n" \
			tile w 16,32 1 16,320 2 16,3200 3 16,32 4 016,32 5 16320 6)"
		succeeds
		same "$(cells shape)" '16320 016,32 16,32 16,320 16,3200'
		same "$(cells count)" '6 5 5 2 3'
	done
	try 'shapecount -k tile --weight w' 'tile;w\n16,32;0,5\n16,32;0,25\n'
	succeeds
	same "$(cells shape) $(cells count)" '16,32 0.75'
	try 'shapecount -k tile --weight w' 'tile;w\n16,32;1,234\n'
	fails 1 '"w"' --decimal
}

@test "a key with a space is text too, in tables and in records" {
	try 'shapecount -k tile' 'tile,x\n128 128,1\n128128,1\n'
	succeeds
	same "$(cells count)" '1 1'
	try shapecount '{"axes": {"tile": "128 128"}}\n{"axes": {"tile": "16,32"}}\n'
	succeeds
	same "$(cells shape)" '16,32 128 128'
}

@test "--decimal makes keys with commas numbers" {
	try 'shapecount -k m --decimal .' 'm\tx\n4,096\t1\n4096\t1\n16,32\t1\n'
	succeeds
	same "$(cells shape) $(cells count)" '4096 16,32 2 1'
	try 'shapecount -k m --decimal ,' 'm;x\n0,5;1\n0,50;1\n1.024;1\n'
	succeeds
	same "$(cells shape) $(cells count)" '0.5 1024 2 1'
	try 'shapecount -k m' 'm;x\n1.024;1\n'
	fails 1 stdin:2 --decimal
}

@test "values that hold commas cannot run together, before or after a merge" {
	try 'shapecount -k a,b | tee part | cut -f 3,4' 'a\tb\nx, y\tz\nx\ty, z\nq"\tz\n'
	succeeds
	prints 'shape\tcount\n("q""", z)\t1\n(x, "y, z")\t1\n("x, y", z)\t1'
	try 'shapecount --merge part | cmp - part'
	succeeds
}

@test "an empty key is a value" {
	try 'shapecount -k m,n | cut -f 3,4' 'm,n,x\n1,,a\n1,2,b\n1,,c\n'
	succeeds
	prints 'shape\tcount\n(1, 2)\t1\n(1, "")\t2'
}

@test "a key named like an output column does not hide that column" {
	try 'shapecount -k shape,Count | shapecount --merge' 'shape\tCount\n(2, 3)\t7\n'
	succeeds
	prints "$HEADER\tshape_key\tCount\n\t(shape, Count)\t(\"(2, 3)\", 7)\t1\t(2, 3)\t7"
}

@test "--by-count and --top order each definition apart, and --top keeps the totals" {
	local input='g,m\na,1\na,2\na,2\na,3\na,3\nb,9\n'
	try 'shapecount -g g -k m --by-count' "$input"
	succeeds
	same "$(cells shape)" '2 3 1 9'
	try 'shapecount -g g -k m --top 1' "$input"
	succeeds
	prints "$HEADER\tm\ttotal_count\ttotal_shapes\na\tm\t2\t2\t2\t5\t3\nb\tm\t9\t1\t9\t1\t1"
}

@test "whole weights add up exactly, and fractions without drift" {
	try 'shapecount -k m --weight w' 'm,w\n1,9007199254740992\n1,1\n2,0\n'
	succeeds
	same "$(cells count)" '9007199254740993 0'
	try '{ echo m,w; for _ in {1..1000}; do echo 1,0.1; done; } | shapecount -k m --weight w'
	succeeds
	same "$(cells count)" 100
	try 'shapecount -k m --weight w' 'm,w\n1,9223372036854775807\n1,9223372036854775807\n'
	succeeds
	near "$(cells count)" 18446744073709551614
}

@test "missing weights are counted, and bad ones are errors" {
	try 'shapecount -k m --weight w' 'm,w\n1,2\n2,NA\n3,\n'
	warns '2 rows have no weight' 'stdin:3'
	same "$(cells shape)" 1
	try 'shapecount -k m --weight w' 'm,w\n1,2\n2,-3\n'
	fails 1 'stdin:3' '"w"' '-3' negative
	try 'shapecount -k m --weight w' 'm,w\n1,2\n2,lots\n'
	fails 1 'stdin:3' lots
	try 'shapecount -k m --weight w' 'm,w\n1,NA\n'
	fails 1 'nothing to count'
	try 'shapecount -k m --weight w' 'm,w\n1,1e308\n1,1e308\n'
	fails 1 'too large'
}

@test "a large log agrees with awk, at any thread count, from a file or a pipe" {
	calls 150000 >calls.csv
	awk -F , 'NR > 1 { count[$2 "\t" $1 + 0 "\t" $4]++ }
		END { for (key in count) print key "\t" count[key] }' calls.csv |
		sort -k 1,1 -k 2,2n -k 3,3n >want
	try 'shapecount -j 4 -g kernel -k m,n calls.csv >got'
	succeeds
	awk -F '\t' -v OFS='\t' 'NR > 1 { print $1, $5, $6, $4 }' got | cmp - want
	try 'cat calls.csv | shapecount -j 1 -g kernel -k m,n | cmp - got'
	succeeds
	try 'cmp <(shapecount -j 1 -k n --weight time calls.csv) <(shapecount -j 4 -k n --weight time calls.csv)'
	succeeds
}

@test "more distinct keys than a thread remembers are all counted" {
	try '{ echo m; seq 200000; seq 200000; } | shapecount -j 1 -k m | cut -f 4 | uniq -c | tr -s " "'
	succeeds
	prints ' 1 count\n 200000 2'
}

@test "sizes and other numbers sort together, and so do counts of any size" {
	local values='-1e30 -3 -0.5 0 0.5 7 7.25 2147483647 2147483647.5 2147483648 1e30 a2 a10'
	try "{ echo a,m; printf '%s\n' {1,0},{${values// /,}} | sort -r; } | shapecount -k a,m"
	succeeds
	same "$(cells m)" "$values $values"
	try 'shapecount -k m --weight w --by-count' \
		'm,w\n1,0\n2,0.5\n3,9007199254740992\n4,9007199254740993\n5,9007199254740995\n6,1e300\n7,3\n8,0.5\n'
	succeeds
	same "$(cells m)" '6 5 4 3 7 2 8 1'
}

@test "records need no options, and can give their axes in any order" {
	try shapecount '{"definition": "b", "workload": {"axes": {"n": 2, "m": 1}}}
{"definition": "a", "axes": {"M": 16.0}}
{"definition": "b", "workload": {"axes": {"m": 1, "n": 2}}}
{"definition": "c", "axes": {}}
{"definition": "a", "axes": {"M": "16"}}\n'
	succeeds
	prints "$HEADER\na\tM\t16\t2\nb\t(n, m)\t(2, 1)\t2\nc\t()\t()\t1"
}

@test "a JSON array is read too, and -k counts any JSON" {
	try shapecount '[{"axes": {"m": 1}},\n {"axes": {"m": 1}}]'
	succeeds
	prints "$HEADER\n\tm\t1\t2"
	try 'shapecount -k size.m | cut -f 3,4' '{"size": {"m": 4}}\n{"size": {"m": 4}}\n'
	succeeds
	prints 'shape\tcount\n4\t2'
}

@test "a bad record is an error with its line, or is skipped under --lenient" {
	local good='{"definition": "a", "axes": {"m": 1}}' bad
	for bad in '{"definition": "a", "axes": {"q": 1}}' '{"definition": "a"}' \
		'{"definition": "a", "axes": {"m": null}}' '{"definition": 3, "axes": {"m": 1}}' \
		'{"definition": "a", "axes": {"m": 1, "m": 2}}' \
		'{"definition": "a", "axes": {"m": "a\\u0000b"}}'; do
		try shapecount "$good\n$bad\n"
		fails 1 'stdin:2' --lenient
		prints ''
		try 'shapecount --lenient' "$good\n$bad\n"
		warns '1 record was skipped'
		same "$(cells count)" 1
	done
}

@test "misuse says what to do" {
	try shapecount 'm,n\n1,2\n'
	fails 2 '-k' 'm, n'
	try 'shapecount -g m' 'm,n\n1,2\n'
	fails 2 'need -k'
	try 'shapecount -k m,M' 'm,n\n1,2\n'
	fails 2 twice
	try 'shapecount -k m .'
	fails 2 'for tables'
	try 'shapecount --merge -k m'
	fails 2 --merge
	try 'shapecount -k batch' 'batch_size,n\n1,2\n'
	fails 1 batch_size
	try 'shapecount -k m' 'm,n\n'
	fails 1 rows
}

@test "merged parts are what one run writes" {
	calls 3000 >calls.csv
	head -n 1000 calls.csv | shapecount -g kernel -k m,n >a
	sed 2,1000d calls.csv | shapecount -g kernel -k m,n --by-count >b
	try 'shapecount --merge b a'
	same "$(cells count | tr ' ' '\n' | awk '{ sum += $1 } END { print sum }')" 3000
	try 'cmp <(shapecount --merge b a) <(shapecount -g kernel -k m,n calls.csv)'
	succeeds
	try 'cmp <(cat a b | shapecount --merge --top 3) <(shapecount -g kernel -k m,n --top 3 calls.csv)'
	succeeds
}

@test "a weight is named, so that parts with other weights are refused" {
	printf 'm,us,bytes\n1,2,3\n' >in.csv
	shapecount -k m --weight US in.csv | tee a >b
	shapecount -k m --weight bytes in.csv >heavy
	shapecount -k m in.csv >rows
	try 'shapecount --merge --top 1 a b'
	warns 'b: this part is the same as an earlier one'
	prints "$HEADER\tm\tweighted_by\ttotal_count\ttotal_shapes\n\tm\t1\t4\t1\tus\t4\t1"
	try 'shapecount --merge a heavy'
	fails 1 heavy:2 'the weight bytes, but a has us'
	try 'shapecount --merge rows a'
	fails 1 a:1 'belong together'
}

@test "parts of records merge though their axes came in other orders" {
	shapecount >a <<<'{"definition": "d", "axes": {"m": 10, "n": 2}}'
	shapecount >b <<<'{"definition": "d", "axes": {"n": 2, "m": 10}}
{"definition": "d", "axes": {"n": 2, "m": 9}}'
	try 'shapecount --merge a b'
	succeeds
	prints "$HEADER\nd\t(m, n)\t(9, 2)\t1\nd\t(m, n)\t(10, 2)\t2"
}

@test "parts that are damaged or do not belong together are refused" {
	printf 'm,n\n1,2\n3,4\n' >in.csv
	shapecount -k m,n in.csv >a
	shapecount -k m in.csv >other
	shapecount -k m,n --top 1 in.csv >top
	printf %s "$(<a)" >unended
	head -n 1 other >bare
	sed '2s/(1, 2)/(1)/' a >shape
	sed '2s/)\t1\t/)\tx\t/' a >count
	sed '2s/(m, n)/(m, q)/' a >axes
	ln a again
	local row part
	for row in 'other:belong together' top:--top unended:newline 'bare:belong together' \
		'shape:not a shape' \
		'count:not a count' 'axes:belong together' again:twice 'in.csv:own output'; do
		part=${row%%:*}
		try "shapecount --merge a $part"
		fails 1 "$part" "${row#*:}"
		prints ''
	done
}

@test "a column that shows its commas to be decimal marks or thousands holds numbers" {
	try 'shapecount -k s --weight t' 's;t\n0,5;1,25\n0,50;2,5\n10,0;1,5\n10;1,5\n2,25;1\n'
	succeeds
	same "$(cells shape) / $(cells count) / $(cells weighted_by)" '0.5 2.25 10 / 3.75 1 3 / t t t'
	try 'shapecount -g g -k m,tile' \
		'g\tm\ttile\na\t1,048,576\t3,3\na\t1048576\t3,3\nb\t4,096\t0,1\nb\t4096\t0,1\n'
	succeeds
	same "$(cells m) / $(cells tile) / $(cells count)" '1048576 4096 / 3,3 0,1 / 2 2'
}

@test "keys that could be numbers or lists stay text" {
	local keys
	for keys in '64,128,256' '4,096' '1,5' '10,2\n10' '0,5\n1,048,576'; do
		try 'shapecount --separator tab -k m' "m\n$keys\n"
		succeeds
		holds "$(cells shape)" "${keys%%\\*}"
	done
}

@test "large numbers have one spelling too" {
	try 'shapecount -k m' 'm\n1e16\n10000000000000000\n1e20\n1E20\n100000000000000000000
1.23456789012345e18\n1234567890123450000\n-1e16\n-10000000000000000.0\n'
	succeeds
	same "$(cells count)" '2 2 2 3'
	holds "$(cells shape)" '-10000000000000000 10000000000000000 1234567890123450000 '
}

@test "an empty share is a part that adds nothing" {
	try 'shapecount -k m --weight w --partial -o empty' 'm,w\n'
	succeeds
	try 'shapecount -k m --weight w --partial -o full' 'm,w\n1,2\n'
	try 'shapecount --merge --partial empty full | cmp - full && cat full empty empty | shapecount --merge --partial | cmp - full'
	succeeds
	try 'shapecount --merge --partial empty | cmp - empty'
	succeeds
	try 'shapecount --merge empty'
	fails 1 'nothing to count'
	try 'shapecount --partial'
	succeeds
	prints "$HEADER\t$PART\n\t\t\t\t2\t1\t1"
	try 'shapecount --partial --top 1'
	fails 2 --merge
}

@test "a part says how long it is, so one that is cut at any line is refused" {
	local lines
	try 'shapecount -k m --weight w --digits 2 --partial | tee whole' 'm,w\n1,1.125\n2,1\n3,1\n'
	succeeds
	prints "$HEADER\tm\tweighted_by\t$PART
\tm\t1\t1.125\t1\tw\t2\t1\t3\n\tm\t2\t1\t2\tw\t2\t2\t3\n\tm\t3\t1\t3\tw\t2\t3\t3"
	for lines in 1 2 3; do
		try "head -n $lines whole >cut && shapecount --merge whole cut"
		fails 1 cut 'cut short'
	done
	try 'cat cut whole | shapecount --merge'
	fails 1 stdin:5 'after 2 of its 3 rows'
	try 'sed 3d whole | shapecount --merge'
	fails 1 'row 3 of a part stands where row 2'
	try "sed 's/\tw\t2/\tw\t3/' whole | shapecount --merge"
	fails 1 'format 3 needs a later release'
	try 'shapecount -k m --partial --markdown' 'm\n1\n'
	fails 2 --merge
}

@test "parts merge beside ordinary outputs, and equal ones get a warning" {
	printf 'part_row\n1\n2\n' >in.csv
	shapecount -k part_row in.csv >plain
	shapecount -k part_row --partial in.csv >part
	sed 3d in.csv | shapecount -k part_row --partial >other
	try 'shapecount --merge other plain'
	succeeds
	prints "$HEADER\tpart_row\n\tpart_row\t1\t2\t1\n\tpart_row\t2\t1\t2"
	try 'cat other part part | shapecount --merge plain -'
	warns 'stdin:5: this part is the same' '2 parts repeat another'
	same "$(cells count)" '4 3'
}

@test "-g says that it takes one column, whose name can have a comma" {
	try 'shapecount -k m -g a,b' 'a,b,m\n1,2,3\n'
	fails 2 'one column' concat
	try 'shapecount -k m -g a,b' 'a,b\tm\nx\t3\n'
	succeeds
	same "$(cells definition)" x
}

@test "a row stands for its calls, unless --weight is empty or they are in the key" {
	local table='m,calls\n16,1000\n32,1\n32,1\n'
	try 'shapecount -k m' "$table"
	succeeds
	same "$(cells count) $(cells weighted_by)" '1000 2 calls calls'
	try "shapecount -k m --weight ''" "$table"
	same "$(cells count)" '1 2'
	try 'shapecount -k m,calls' "$table"
	same "$(cells count)" '1 2'
}

@test "a part is TSV whatever its file is called" {
	try 'shapecount -k m --partial -o part.csv && shapecount --merge part.csv' 'm,x\n=1,1\n'
	succeeds
	same "$(cells m)" =1
	try 'shapecount -k m --partial --csv' 'm,x\n1,1\n'
	fails 2 'cannot be CSV'
}
