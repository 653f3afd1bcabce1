#!/usr/bin/env bats
# Finding the table: under a rule of dashes, below a banner, among prose, or inside JSON.
# shellcheck disable=SC2016 # backquotes are Markdown's

load ../lib/helpers

SACCT='JobID           JobName  Partition  AllocCPUS      State 
------------ ---------- ---------- ---------- ---------- 
101             ocean 2    compute         40    RUNNING 
101.batch         batch                    40    RUNNING 
102             ocean 3                     8    PENDING 
'

@test "seeded tables read back from under a rule and from Markdown, among other text" {
	unit table/page
}

@test "cells are cut at the gaps of a rule, so they can be blank or hold spaces" {
	want='JobID\tJobName\tPartition\tAllocCPUS\tState\n101\tocean 2\tcompute\t40\tRUNNING
101.batch\tbatch\t\t40\tRUNNING\n102\tocean 3\t\t8\tPENDING'
	try csvderive "$SACCT"
	succeeds && prints "$want"
	try 'sed "s/ *$/\r/" | csvderive' "$SACCT"
	succeeds && prints "$want"
	try 'csvderive -c JobID' "$SACCT$SACCT"
	succeeds && same "$(cells JobID)" '101 101.batch 102 101 101.batch 102'
	try csvderive 'Job Name   Time (ms)\n---------  ---------\n'
	succeeds && prints 'Job Name\tTime (ms)'
	try csvderive 'name     n  remark\n=======  =  ======\nocean 2  4\n"b c"    8  ok\n'
	succeeds && prints 'name\tn\tremark\nocean 2\t4\t\nb c\t8\tok'
}

@test "a rule counts characters; or terminal cells or bytes, if the rows were padded so" {
	for row in 'Größe 1 a b' '日本  1 a b' 'Grö  1 a b' '\xb5s    1 a b'; do
		try 'csvderive -q -c n,note' "name  n note\n----- - ----\n$row\nx       c\n"
		succeeds && prints 'n\tnote\n1\ta b\n\tc'
	done
}

@test "rows that ignore the rule are split at their spaces, and a closing rule is skipped" {
	try csvderive 'name  time\n----  ----\nalphabet  12\n'
	succeeds && prints 'name\ttime\nalphabet\t12'
	try csvderive 'name  time\n----  ----\na 1\nb 2\n'
	succeeds && prints 'name\ttime\na\t1\nb\t2'
	for table in 'name x\na 1\nb 2\n------\n' '-----  --\nname   x\n-----  --\na      1\nb      2\n-----  --\n' \
		'+------+---+\n| name | x |\n+------+---+\n| a    | 1 |\n| b    | 2 |\n+------+---+\n' \
		'name,x\na,1\nb,2\n======\n'; do
		try 'csvderive -q' "$table"
		succeeds && prints 'name\tx\na\t1\nb\t2'
	done
	try csvderive 'a,b\n---,---\n1,2\n---,---\n'
	succeeds && prints 'a\tb\n1\t2\n---\t---'
}

@test "a long ruled table streams, and a late row that does not fit is an error" {
	awk 'BEGIN {
		print "    name      n   note\n-------- ------ ------"
		for (i = 1; i <= 40000; i++) printf "%8s %6d %6s\n", "job " i % 10, i, i % 2 ? "" : "x"
	}' >in
	try "csvderive -j 3 -g '' -e 's = sum(n)' in"
	succeeds && prints 's\n800020000'
	try "{ head -n 1502 in; printf -- '--------\\nIn all: 5 s\\n'; } | csvderive -g '' -e 'n = count()'"
	warns '1 line of other text' && prints 'n\n1500'
	try '{ cat in; echo "a_very_long_name 7"; } | csvderive'
	fails 1 'stdin:40003' 'which are missing'
}

@test "a benchmark's table is found between its banner and its summary" {
	banner='DEMO\nVersion: 2.0\n\nRunning kernels 20 times\nArray size: 80.0 MB (=0.1 GB)\nOn device Demo One\n'
	table='Function    MBytes/sec  Min (sec)\nCopy        100.5       0.016\nAdd 2       110.0       0.021\n'
	want='Function\tMBytes/sec\tMin (sec)\nCopy\t100.5\t0.016\nAdd 2\t110.0\t0.021'
	try 'csvderive --no-roofline' "$banner$table"
	warns 'stdin:7' '5 lines of other text' && prints "$want"
	try 'csvderive --no-roofline' "$banner$table-----\nSolution validates: error under 1e-13\n"
	warns 'stdin:7' '6 lines' && prints "$want"
	try 'csvderive --no-roofline' "Device   A100\nThreads  4\nSize     100\n\n${table}\nTotal time: 5\n"
	warns 'stdin:5' && prints "$want"
	try "csvderive -e 'y = x + 1'" "Run\nname,x\na,1\nb,oops\n\nAll done here\n"
	fails 1 'stdin:4: column "x"'
	try csvderive ' a | b \n---+---\n 1 | 2 \n(1 row)\n'
	warns '1 line of other text' && prints 'a\tb\n1\t2'
	try 'csvderive --lenient' "$banner$table\n#error x: it broke\nSome more words\n"
	fails 1 'earlier filter failed'
}

@test "a bad row is never taken for prose, nor the top of a table for a banner" {
	try csvderive 'name x y\na 1 2\nb 3 4\nc failed\n'
	fails 1 'stdin:4'
	try csvderive 'name x y\na 1 2\nb 3 4\n\nc 5\n'
	fails 1 'stdin:5'
	try csvderive 'name,state\na,ok\nb,ok,extra\nc,failed\nd,4\ne,5\n'
	fails 1 'stdin:3'
	try csvderive 'name state\na ok\nb ok extra\nc failed\nd 4\ne 5\n'
	fails 1 'stdin:3'
	try 'csvderive -c kernel | wc -l' 'kernel\nrelu\nsoftmax\nconv fwd\ngemm 1\ngemm 2\nadd\nmul\nsum\nmax\n'
	succeeds && prints 10
	try 'csvderive -q -c name' 'name,x,y\na,1,2\nb,3,4\n\nc,OOM,OOM\nd,5,6\ne,7,8\n'
	same "$(cells name)" 'a b c d e'
}

@test "a Markdown page's table is found among its prose, and read through its emphasis" {
	table='| k | x |\n|-|--:|\n| a\\|b | `2` |\n| c | **3.5** |\n'
	try "csvderive -e 'y = 2 * x'" "# Notes\n\nWe ran it, twice, today.\n\n${table}\n## Building\n\n1. Run a | b\n2. Wait\n"
	warns 'stdin:5' '4 lines of other text'
	prints 'k\tx\ty\na|b\t`2`\t4\nc\t**3.5**\t7'
	try "csvderive -q -c x | csvderive -g '' -e 's = sum(x)'" "$table\nAnd later:\n\n$table"
	succeeds && prints 's\n11'
	try 'csvderive --markdown | csvderive' 'k,x\na|b,1\n'
	succeeds && prints 'k\tx\na|b\t1'
	try 'csvderive -q -c n' "n,text\n1,\"see\n$table\"\n2,b\n"
	succeeds && prints 'n\n1\n2'
}

@test "unlike tables are refused with their lines, and the remedy works" {
	printf '# A\n\n| k | x |\n|---|---|\n| a | 1 |\n\n# B\n\n| k | y |\n|---|---|\n| b | 2 |\n| c | 3 |\n' >page.md
	try 'csvderive --lenient page.md'
	fails 1 'page.md:9' '2 tables' '3-5, 9-12' 'sed -n 3,5p'
	try 'sed -n 3,5p page.md | csvderive'
	succeeds && prints 'k\tx\na\t1'
	for second in 'n,t\n1,2\n3,4\n' 'n,t,u\n1,2,3\n4,5,6\n' 'n  t\n-- --\n1  2\n'; do
		try csvderive "k,x,y\na,1,2\nb,3,4\n\n$second"
		fails 1 'stdin:5' '1-3, 5-7'
	done
}

@test "a separator inside a name is caught though the row's last cell is empty" {
	try csvderive 'id|name|n|elapsed|note\n1|ok|2|00:01|\n2|a|b|4|00:02|\n3|fine|8|00:03|\n'
	fails 1 'stdin:3: column "n"' 'holds the separator'
	try 'csvderive --lenient -c n' 'id|name|n|note|\n1|ok|2||\n2|a|b|4||\n'
	warns 'stdin:3' && prints 'n\n2'
	try csvderive 'a,b,c\n1,2,x\n3,FAILED,y,\n4,5,z,,\n'
	succeeds && prints 'a\tb\tc\n1\t2\tx\n3\tFAILED\ty\n4\t5\tz'
}

@test "a row of units is not data, and files must agree on it" {
	printf 'k,x,time\n,[W],(ms)\na,4,2\n' >a.csv
	try 'cat a.csv a.csv | csvderive --no-roofline'
	succeeds && prints 'k\tx\ttime\n\t[W]\t[ms]\na\t4\t2\na\t4\t2'
	try 'csvderive -q a.csv -' 'k,x,time\n,W,us\nb,4,2\n'
	fails 1 'column "time"' '"us" here and "ms" in a.csv'
	for table in 'k,unit\n,ms\n,us' 'k,x\nb,ms\na,2' 'k,x\n,none of them\na,2' 'x\ns\n2'; do
		try csvderive "$table\n"
		succeeds && prints "${table//,/\\t}"
	done
}

@test "--rows takes the rows from an array at any depth, of one object or of several" {
	object='{"ridge": 5.4, "tags": [1], "data": {"n": 2, "points": [{"k": "a"},\n{"k": "b"}]}, "z": [{}]}\n'
	try 'csvderive --rows data.points' "$object$object"
	succeeds && prints 'k\tridge\tn\na\t5.4\t2\nb\t5.4\t2\na\t5.4\t2\nb\t5.4\t2'
	try 'csvderive -c ridge' "$object"
	warns 'one row' '--rows data.points' && prints 'ridge\n5.4'
	try 'csvderive --rows points' "$object"
	fails 1 'no array "points"' 'tags, z'
	try 'csvderive --rows tags' "$object"
	succeeds && prints 'tags\tridge\n1\t5.4'
	try 'csvderive --rows a' '{"a": [{"k": 1}], "b": [1,'
	fails 1 'cut short'
	try 'csvderive --rows a' '[{"a": 1}]'
	fails 1 'no array "a"'
	try 'csvderive --rows a' 'a,b\n1,2\n'
	warns '--rows is ignored'
	try csvderive '{"schemaVersion": 1, "traceEvents": [{"ph": "X"}]}'
	holds "$stderr" prof2tsv
}

@test "JSON can have a fence or a comment around it, but no other text above it" {
	for records in '{"a": 1}\n// more\n{"a": 2}' '[{"a": 1},\n{"a": 2}]' '{"b": [{"a": 1}, {"a": 2}]}'; do
		try 'csvderive -q' "// exported\n\x60\x60\x60json\n$records\n\x60\x60\x60\n"
		succeeds && prints 'a\n1\n2'
	done
	try csvderive 'Starting\n{"a": 1, "b": 2}\n{"a": 3, "b": 4}\n'
	fails 1 'stdin:2' '--skip 1'
}

@test "a JSON array of any length streams, on one line too" {
	needs_ulimit
	awk 'BEGIN { text = sprintf("%200s", ""); for (i = 0; i < 100000; i++) printf "{\"a\":%d,%s\"b\":0},", i, text }' >items
	total() { try "{ printf '$1'; cat items; echo '{}$2'; } | (ulimit -v $3; csvderive -j 1 ${4-} -g '' -e 's = sum(a)' -q)"; }
	total '[' ']' 16000
	succeeds && prints 's\n4999950000'
	total '{"version": 1, "runs": [' ']}' 16000 '--rows runs'
	succeeds && prints 's\n4999950000'
	total '{"runs": [' ']}' 80000
	succeeds && prints 's\n4999950000'
	total '{"version": 1, "runs": [' ']}' 80000
	holds "$stderr" '16 MiB' '--rows runs'
}

@test "JSON records that are nearly like the one before are read as they are" {
	records=('{"a":"x","b":{"c":1}}' '{"a":"y","b":{"c":-2.5e+3}}' '{"a":null,"b":{"c":true}}' '{"a":"#","b":{"c":0}}'
		'{"a":" é\\\\","b":{"c":"a longer text than sixteen bytes"}}' '{"b":{"c":3},"a":4}' '{"b":{"c":5},"a":[6]}'
		'{"a":1,"a":2}' '{"a":3,"a":4}' '{"a":5}' '{"a":""}')
	want='a\tb.c\nx\t1\ny\t-2.5e+3\n\ttrue\n"#"\t0\n" é\\"\ta longer text than sixteen bytes\n4\t3\n[6]\t5\n2\t\n4\t\n5\t\n""\t'
	try csvderive "$(printf '%s\n' "${records[@]}")"
	succeeds && prints "$want"
	try csvderive "[$(IFS=,; echo "${records[*]}")]"
	succeeds && prints "$want"
	yes '{"a":1}' | head -n 1100 >good
	for value in 01 1. -  1e .5 nul '"a' '1}{' 1.e5; do
		try "{ cat good; echo '{\"a\":$value}'; } | csvderive >/dev/null"
		fails 1 'stdin:1101' 'bad JSON'
	done
}

@test "a separator inside a name is caught when it pushes text among durations" {
	try csvderive 'JobID|JobName|Elapsed|MaxRSS\n1_1|a|00:01:00|\n1_2|a|b|00:02:00|\n'
	fails 1 'stdin:3: column "Elapsed"'
}

@test "a banner's settings are no table, though their words line up by chance" {
	try csvderive 'Bench-3.0: A test of disks\nBegan : 1 May 2026\n\naccess  MiB/s  seconds\nwrite   10     2\nread    20     1\n'
	warns 'stdin:4: the table starts here'
	prints 'access\tMiB/s\tseconds\nwrite\t10\t2\nread\t20\t1'
	try csvderive 'n seconds\n1 2\n2 1\nand that was all\n'
	fails 1 stdin:4 'csvderive --lines'
}
