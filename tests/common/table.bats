#!/usr/bin/env bats
# One table, saved in every way that the reader accepts.

load ../lib/helpers

CLEAN='name\tx\ty\ttwice\nalpha\t1.5\t7\t3\nbeta\t2.25\t8\t4.5'

# reads TEXT [OPTION...]: the text gives the cells of the clean table.
reads() {
	try "csvderive ${*:2} -e 'twice = 2 * x'" "$1"
	same "$status" 0
	prints "$CLEAN"
}

# values 'CELL...' [OPTION...]: reads the cells, one to a row of a TSV file, as numbers.
values() {
	try "csvderive ${*:2} -e 'v = +x'" "id\tx\n$(awk '{ print "row\t" $0 }' <<<"${1//|/$'\n'}")\n"
}

@test "the writer's tables read back, wherever the reads split" {
	unit table/table
}

@test "every scanner finds what a plain loop finds" {
	unit table/index
}

@test "the short cuts past quotes agree with the grammar" {
	unit table/quotes
}

@test "each separator is detected" {
	for separator in '\t' ',' ';' '|' ' ' '    ' ' , ' ' | '; do
		text='name_x_y\nalpha_1.5_7\nbeta_2.25_8\n'
		reads "${text//_/$separator}"
		succeeds
	done
}

@test "Excel's sep= line, a trailing separator, and quotes around every cell" {
	reads 'sep=;\nname;x;y\nalpha;1.5;7\nbeta;2.25;8\n' && succeeds
	reads 'name,x,y,\nalpha,1.5,7,\nbeta,2.25,8,\n' && succeeds
	reads '"name","x","y"\n"alpha","1.5","7"\n"beta","2.25","8"\n' && succeeds
	reads '"name"\t"x"\t"y"\n"alpha"\t1.5\t7\n"beta"\t2.25\t8\n' && succeeds
}

@test "a Markdown table, a fenced one, and sacct's rule line" {
	reads '| name | x | y |\n|---|--:|--:|\n| alpha | 1.5 | 7 |\n| beta | 2.25 | 8 |\n' && succeeds
	reads '\x60\x60\x60csv\nname,x,y\nalpha,1.5,7\nbeta,2.25,8\n\x60\x60\x60\n'
	lacks "$stderr" short
	reads ' name     x  y\n----- ----- --\nalpha   1.5  7\n beta  2.25  8\n' && succeeds
}

@test "wide gaps part cells that hold single spaces, but never join two numbers" {
	try csvderive 'Kernel  Time (ms)  GFLOPS\ngemm v1  10  200\ngemm v2  20  300\n'
	succeeds && prints 'Kernel\tTime (ms)\tGFLOPS\ngemm v1\t10\t200\ngemm v2\t20\t300'
	try csvderive '# Size      Bandwidth (MB/s)\n1           2.50\n2           4.75\n'
	succeeds && prints 'Size\tBandwidth (MB/s)\n1\t2.50\n2\t4.75'
	try csvderive 'elapsed threads   n\n    1.5       2 100\n    0.5       4 200\n'
	succeeds && prints 'elapsed\tthreads\tn\n1.5\t2\t100\n0.5\t4\t200'
}

@test "rows that R and pandas number, under a header that is one short" {
	for table in '"n" "t"\n"1" 128 256\n"2" 64 512\n' '"n"\t"t"\n"1"\t128\t256\n"2"\t64\t512\n' \
		'matmul-performance:\n     n    t\n0  128  256\n1   64  512\n'; do
		try 'csvderive -c n,t' "$table"
		warns 'rows are numbered'
		prints 'n\tt\n128\t256\n64\t512'
	done
	try csvderive 'n\tt\n1\t128\t256\n2\t64\t512\n'
	fails 1 'header has 2'
}

@test "blank cells among spaces are never shifted quietly" {
	try csvderive 'JobID   Partition   Elapsed\n16      debug      00:00:01\n17                 00:01:02\n'
	fails 1 'stdin:3' 'which are missing'
	try csvderive 'name     state   note\nalpha    done\nbeta     failed\n'
	warns 'read as one cell'
}

@test "line ends: CRLF, CR, and none at the end" {
	reads 'name,x,y\r\nalpha,1.5,7\r\nbeta,2.25,8\r\n' && succeeds
	reads 'name,x,y\ralpha,1.5,7\rbeta,2.25,8\r' && succeeds
	reads 'name,x,y\nalpha,1.5,7\nbeta,2.25,8'
	warns 'stdin:3' 'last line has no end'
	reads 'name\tx\ty\nalpha\t1.5\t7\nbeta\t2.25\t8'
	warns 'stdin:3' 'last line has no end'
}

@test "UTF-8 with a mark, UTF-16 either way round, and Windows-1252" {
	reads '\xef\xbb\xbfname,x,y\nalpha,1.5,7\nbeta,2.25,8\n' && succeeds
	try csvderive '\xff\xfea\0\t\0b\0\n\0\xb5\0\t\0\x3d\xd8\x00\xde\n\0'
	succeeds && prints 'a\tb\n\xc2\xb5\t\xf0\x9f\x98\x80'
	try csvderive '\xfe\xff\0a\0,\0b\0\n\0\xb5\0,\0\x31\0\n'
	succeeds && prints 'a\tb\n\xc2\xb5\t1'
	try csvderive 'a\0,\0b\0\n\0\x31\0,\0\x32\0\n\0'
	succeeds && prints 'a\tb\n1\t2'
	try csvderive 'a,b\n\xb5s \x80,1\n'
	warns 'stdin:2' Windows-1252
	prints 'a\tb\n\xc2\xb5s \xe2\x82\xac\t1'
}

@test "titles are skipped with a note, and --skip says how many" {
	reads 'Results of run 7\n\nname,x,y\nalpha,1.5,7\nbeta,2.25,8\n'
	warns 'stdin:3' title --skip
	reads 'Results,,\nname,x,y\nalpha,1.5,7\nbeta,2.25,8\n'
	warns title
	reads 'a,b,c\nname,x,y\nalpha,1.5,7\nbeta,2.25,8\n' --skip 1 && succeeds
}

@test "a header in a # line; comments and empty rows are counted below the header" {
	reads '# name x y\nalpha 1.5 7\nbeta 2.25 8\n' && succeeds
	reads '# made by a script\nname,x,y\nalpha,1.5,7\nbeta,2.25,8\n\n\n' && succeeds
	reads 'name,x,y\nalpha,1.5,7\n# gamma,0,0\n,,\n\nbeta,2.25,8\n'
	warns '1 line starts with #' '2 empty rows'
}

@test "a repeated header is skipped, but not under the title of a second table" {
	reads 'name\tx\ty\nalpha\t1.5\t7\nname\tx\ty\nbeta\t2.25\t8\n' && succeeds
	try csvderive 'name,x,y\nalpha,1.5,7\nSecond run\nname,x,y\nbeta,2.25,8\n'
	fails 1 'stdin:3' 'second table'
}

@test "JSON Lines and a JSON array, with nested keys" {
	reads '{"name":"alpha","x":1.5,"y":7}\n{"y":8,"x":2.25,"name":"beta"}\n' && succeeds
	reads '[\n {"name": "alpha",\n  "x": 1.5, "y": 7},\n {"name": "beta", "x": 2.25, "y": 8}\n]' && succeeds
	try "csvderive -e 'z = a.b + 1'" '{"a":{"b":1},"c":null}\n{"a":{"b":9007199254740992},"c":"t\\tu"}\n'
	succeeds
	prints 'a.b\tc\tz\n1\t\t2\n9007199254740992\tt\\tu\t9007199254740993'
}

@test "JSON Lines can have # lines too" {
	reads '# run 3\n\n{"name":"alpha","x":1.5,"y":7}\n# later\n{"name":"beta","x":2.25,"y":8}\n'
	warns '1 line starts with #'
	for filter in csvderive shapecount; do
		try "$filter --lenient" '{"axes":{"M":1}}\n#error x: y\n'
		fails 1 'stdin:2' 'earlier filter failed'
	done
}

@test "a benchmark library's one object gives the rows of its array" {
	reads '{\n "context": {"cpus": 2},\n "benchmarks": [\n  {"name": "alpha", "x": 1.5, "y": 7},\n  {"name": "beta", "x": 2.25, "y": 8}\n ],\n "version": "1"\n}\n'
	warns 'stdin:3' '"benchmarks"'
	try "csvderive -e 'y = x + 1'" '{"results": [{"x": 1},\n{"x": "oops"}]}'
	fails 1 'stdin:2: column "x"'
	try csvderive '{"flop": 4, "runs": [{"x": 1}]}'
	warns '--rows runs' && prints 'flop\truns\n4\t[{"x":1}]'
}

@test "a cell can repeat the unit in its header, and no other" {
	try "csvderive -e 'v = +\`used [MiB]\`'" 'index, used [MiB]\n0, 400 MiB\n1, [N/A]\n'
	succeeds
	same "$(cells v)" '400 _'
	try "csvderive -e 'v = +\`t (s)\`'" 'id,t (s)\na,4 s\nb,4 ms\n'
	fails 1 'stdin:3' '"4 ms"'
}

@test "JSON files can order their keys differently, and an array stays in one cell" {
	echo '{"a":1,"b":[1, "x"]}' >first
	try 'csvderive first -' '{"b":true,"a":2}\n'
	succeeds
	prints 'a\tb\n1\t[1,"x"]\n2\ttrue'
}

@test "a JSON key that comes after the sample is an error, not a lost column" {
	awk 'BEGIN { for (i = 0; i < 1500; i++) print "{\"a\":1}"; print "{\"a\":1,\"late\":2}" }' >in
	try 'csvderive in'
	fails 1 'in:1501' late
}

@test "several files must share a header" {
	printf 'name,x,y\nalpha,1.5,7\n' >a.csv
	reads 'name;x;y\nbeta;2,25;8\n' a.csv - && succeeds
	try 'csvderive a.csv -' 'name,x,z\nbeta,2.25,8\n'
	fails 1 'stdin:1' a.csv '"z" here and "y" there'
}

@test "counts of every length, rising and falling, in one column" {
	cells='' digits=1234567890123456789
	for length in $(seq 19) $(seq 19 -1 1); do cells+="|${digits:0:length}"; done
	values "${cells#|}"
	succeeds
	same "$(cells v)" "$(cells x)"
	values '12345678|1234567:|123456789012345/'  --lenient
	same "$(cells v)" '12345678 _ _'
}

@test "numbers with signs, exponents, leading zeros, hexadecimal and thousands" {
	values "+5|-2.5e3|1.5D2|007|0x1F|.5|5.|1,234,567|1,234.5|1 234|1'234"
	succeeds
	same "$(cells v)" '5 -2500 150 7 31 0.5 5 1234567 1234.5 1234 1234'
	same "$(cells x | cut -d ' ' -f 4)" 007
}

@test "missing values, in any case, are never zero" {
	values '1|NA|n/a|NaN|-inf|NULL|None|-|#N/A|#DIV/0!|<not counted>|<not supported>'
	succeeds
	same "$(cells v)" '1 _ _ _ _ _ _ _ _ _ _ _'
	try "csvderive -w 'x == \"None\"'" 'x,y\nNone,1\nSome,2\n'
	prints 'x\ty\nNone\t1'
}

@test "a semicolon file's decimal commas become points; elsewhere cells stay as they are" {
	reads 'name;x;y\nalpha;1,5;7\nbeta;2,25;8\n' && succeeds
	try csvderive 'name;x\na;1.234,5\n'
	prints 'name\tx\na\t1234.5'
	try csvderive 'tile;x\n16,32;0.5\n'
	prints 'tile\tx\n16,32\t0.5'
	try "csvderive -e 'twice = 2 * x'" 'tile\tx\n16,32\t3\n'
	succeeds
	prints 'tile\tx\ttwice\n16,32\t3\t6'
}

@test "1,234 is settled by another number or by --decimal, and never guessed" {
	values '1,234|5,678'
	fails 1 'stdin:2' 'column "x"' 1,234 --decimal
	values '1,234|0,5'
	same "$(cells v)" '1.234 0.5'
	values '1,234|0.5'
	same "$(cells v)" '1234 0.5'
	values '1,234' --decimal ,
	same "$(cells v)" 1.234
	values '1,234' --decimal .
	same "$(cells v)" 1234
	try "csvderive -e 'v = +x'" 'id;x\na;1.234\n'
	fails 1 1.234 --decimal
}

@test "a measure such as 0,25 settles other columns, and a possible pair such as 2,25 does not" {
	try "csvderive -e 'v = +n'" 'time\tn\n2,25\t1,234\n'
	fails 1 1,234 --decimal
	try "csvderive -e 'v = +n'" 'time\tn\n0,25\t1,234\n'
	succeeds
	same "$(cells v)" 1.234
	try "csvderive -e 'v = +n'" 'tile\tblock\tn\n16,32\t3,3\t1,234\n8,16\t32,1\t2,048\n'
	fails 1 1,234 --decimal
}

@test "a decimal mark that changes after the sample is an error" {
	awk 'BEGIN { print "id;x"; for (i = 0; i < 1500; i++) print "a;0,5"; print "a;0.25" }' >in
	try 'csvderive in'
	fails 1 'in:1502' 'column "x"' --decimal
}

@test "--separator and --no-header override what is detected" {
	reads 'name:x:y\nalpha:1.5:7\nbeta:2.25:8\n' --separator : && succeeds
	try 'csvderive --separator comma' 'a;b,c\n1;2,3\n'
	prints 'a;b\tc\n1;2\t3'
	try "csvderive --no-header -e 'sum = \`1\` + \`2\`'" '1.5,2\n3,4\n'
	succeeds
	prints '1\t2\tsum\n1.5\t2\t3.5\n3\t4\t7'
	try csvderive '1.5,2\n3,4\n'
	fails 1 --no-header
	try csvderive '1\t250\n2\t130\n'
	fails 1 --no-header
	try 'csvderive --no-header | csvderive' '1\t250\n2\t130\n'
	succeeds
}

@test "columns are found exactly, then in any case; a repeated name matters only if it is used" {
	try 'csvderive -c x,Y' 'X,x,y\n1,2,3\n'
	prints 'x\ty\n2\t3'
	try 'csvderive -c kernal' 'kernel,x\na,1\n'
	fails 1 'did you mean kernel' 'kernel, x'
	try 'csvderive -c b' 'a,a,b\n1,2,3\n'
	succeeds
	try 'csvderive -c a' 'a,a,b\n1,2,3\n'
	fails 1 '"a"' 'a#2'
	try "csvderive -e 'x = \`a#2\` - \`A#1\`' -c 'x,b#1'" 'a,b,a\n1,2,8\n'
	succeeds && prints 'x\tb\n7\t2'
	try "csvderive -c 'a#3'" 'a,b,a\n1,2,8\n'
	fails 1 'no column "a#3"'
}

@test "tabs and newlines in a cell are spelled out, and only cells that need quotes have them" {
	try csvderive 'a,b\n"x\ty\r\nz","say ""hi"""\n"#1"," pad "\n"""q""",c:\\new\n'
	succeeds
	prints 'a\tb\nx\\ty\\r\\nz\tsay "hi"\n"#1"\t" pad "\n"""q"""\tc:\\new'
}

# flows TEXT OPTION...: the first row of output, while the input is still open.
flows() {
	rm -f feed result && mkfifo feed result
	csvderive "${@:2}" -e 'twice = 2 * x' <feed >result 3>&- &
	exec 7>feed 8<result
	printf '%b' "$1" >&7
	read -r -t 60 line <&8
	read -r -t 60 line <&8
	exec 7>&- 8<&-
	wait
}

@test "a live pipe flows before it ends, if it is clean TSV or its dialect is given" {
	flows 'name\tx\nalpha\t4\n'
	same "$line" $'alpha\t4\t8'
	flows 'name,x\n"a, b","1,234"\n' --separator , --decimal .
	same "$line" $'a, b\t1,234\t2468'
	flows 'name;x;\nalpha;1,5;\n' --separator ';' --decimal ,
	same "$line" $'alpha\t1.5\t3'
	try "cat | csvderive --separator ';' --decimal ," 'a;b;c\n1;x;2\n1.000,5;y;2.5\n2,5;1,5;3.5\n'
	succeeds && prints 'a\tb\tc\n1\tx\t2\n1000.5\ty\t2.5\n2.5\t1,5\t3.5'
}

@test "a filter that waits for more lines says so on a terminal" {
	script -V 2>/dev/null | grep -q util-linux || skip 'needs script(1) from util-linux'
	cat >slowly <<-'END'
		printf 'a,b\n1,2\n'
		for _ in $(seq 300); do [ -e seen ] || sleep 0.1; done
	END
	try "script -qec 'sh slowly | csvderive -o out' /dev/null | { head -c 70; touch seen; cat >rest; }"
	holds "$output" 'waiting for 1000 lines; --separator and --decimal'
}
