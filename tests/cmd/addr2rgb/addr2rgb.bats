#!/usr/bin/env bats
# addr2rgb: the themes, and what is skipped.
# shellcheck disable=SC2154

load ../../lib/helpers

TRACE='Address,WorkgroupX,WorkgroupY,Workitem\n'
HEADER='x\ty\tw\th\tr\tg\tb\n'
FIRST='66\t63\t133' MIDDLE='33\t166\t133' LAST='253\t231\t37' # of the ramp

@test "wf: the black matrix, then each access, cut off at the bottom" {
	try 'addr2rgb -m 16 -n 4 -w 16 -t wf' "${TRACE}0,0,0,0\n58,0,0,65\n127,0,0,319\n"
	succeeds
	prints "${HEADER}0\t0\t4\t32\t0\t0\t0
0\t0\t1\t16\t63\t0\t3
1\t26\t1\t6\t127\t0\t7
3\t31\t1\t1\t63\t0\t255"
}

@test "wg: shares of the largest inside the matrix, truncated" {
	try 'addr2rgb -m 16 -n 4 -c' "${TRACE}0,1,0,1\n32,2,0,7\n128,99,99,99\n"
	warns '1 address is outside' stdin:4
	lacks "$stderr" '2 addresses'
	prints "${HEADER}0\t0\t1\t16\t127\t36\t0\n1\t0\t1\t16\t255\t255\t0"
}

@test "order runs along the ramp, and needs only Address" {
	try 'addr2rgb -m 4 -n 3 -w 8 -c -t order' 'Address\n16\n0\n8\n'
	succeeds
	prints "${HEADER}2\t0\t1\t8\t$FIRST\n0\t0\t1\t8\t$MIDDLE\n1\t0\t1\t8\t$LAST"
	try 'addr2rgb -m 4 -n 3 -w 8 -c -t order' 'Address\n0\n'
	succeeds
	prints "${HEADER}0\t0\t1\t8\t$FIRST"
}

@test "heat counts each byte, on a log scale, and never spills into the next column" {
	try 'addr2rgb -m 10 -n 2 -s 1 -w 4 -c -t heat' 'Address\n0\n3\n8\n8\n8\n8\n10\n10\n10\n10\n'
	succeeds
	prints "${HEADER}0\t0\t1\t3\t$FIRST
0\t3\t1\t1\t$MIDDLE
0\t4\t1\t3\t$FIRST
0\t8\t1\t2\t$LAST
1\t0\t1\t4\t$LAST"
}

@test "heat and the ramp hold their properties" {
	unit addr2rgb/heat
	unit addr2rgb/colour
}

@test "rocRoller's spellings and columns are taken" {
	try 'addr2rgb --m 2 --n 2 --element_size 4 --instruction_width 2 --theme wf --crop' \
		'Address,BufferDescriptor,Workitem\n9,0x200000000c00000007f3a5c000000,1\n'
	succeeds
	prints "${HEADER}1\t1\t1\t2\t63\t0\t7"
}

@test "--base is exact past 2^53, and other buffers are skipped and counted" {
	try 'addr2rgb -m 16 -n 4 -t wf -c --base 0x7000000000000001' \
		'Address,Workitem\n0x7000000000000000,0\n8070450532247928834,0\n-9223372036854775807,0\n0xffff800000000000,0\n'
	warns '3 addresses are outside' stdin:2
	prints "${HEADER}0\t1\t1\t16\t63\t0\t3"
}

@test "if no address is inside, the error gives their range, and the next filter fails too" {
	local theme
	for theme in wg wf order heat misses; do
		try "addr2rgb -m 16 -n 4 -t $theme" "${TRACE}8192,0,0,1\n4096,0,0,1\n"
		fails 1 '4096 to 8192' '--base 0x1000'
		try "set +o pipefail; addr2rgb -m 16 -n 4 -t $theme | svgplot -o t.png" "${TRACE}4096,0,0,1\n"
		fails 1 svgplot
		[[ ! -e t.png ]]
	done
}

@test "bad cells are errors with line and column, and are counted once under --lenient" {
	local row
	for row in 'oops,0,0,0:Address' '1.5,0,0,0:Address' '0,-1,0,0:WorkgroupX' '0,0,0,0.5:Workitem'; do
		try 'addr2rgb -m 16 -n 4 -c' "${TRACE}16.0,0,0,0\n${row%:*}\n"
		fails 1 stdin:3 "\"${row#*:}\""
		try 'addr2rgb -m 16 -n 4 -c --lenient' "${TRACE}16.0,0,0,0\n${row%:*}\n"
		warns stdin:3
		lacks "$stderr" ' 2 '
		prints "${HEADER}0\t16\t1\t16\t0\t0\t0"
	done
}

@test "rows that lack a value are counted" {
	try 'addr2rgb -m 16 -n 4 -c' "${TRACE}0,0,0,0\nNA,0,0,0\n16,0,,0\n"
	warns '2 rows lack a value'
	same "$(cells y)" 0
	try 'addr2rgb -m 16 -n 4' "${TRACE}NA,0,0,0\n"
	fails 1 'no row is a complete access'
}

@test "misuse and missing columns say what to do" {
	try 'addr2rgb -m 16'
	fails 2 '-n COLUMNS'
	try 'addr2rgb -m 0 -n 4'
	fails 2 '"0"'
	try 'addr2rgb -m 16 -n 4 -t hot'
	fails 2 heat
	try 'addr2rgb -m 100000 -n 100000'
	fails 2 --crop
	try 'addr2rgb -c -m 4000000000 -n 4000000000'
	fails 2 'too large'
	try 'addr2rgb -m 16 -n 4' 'Address\n0\n'
	fails 1 WorkgroupX '-t heat, order and misses need only Address'
	try 'addr2rgb -m 16 -n 4' "$TRACE"
	fails 1 rows
}

@test "a long trace agrees with awk, at any thread count, from a file or a pipe" {
	awk 'BEGIN {
		srand(2)
		print "Address,WorkgroupX,WorkgroupY,Workitem"
		for (i = 0; i < 120000; i++)
			printf "%d,%d,%d,%d\n", rand() * 60000, i / 1000, rand() * 7, i % 256
	}' >trace.csv
	awk -F , -v OFS='\t' 'NR > 1 {
		y = $1 % 200
		print int($1 / 200), y, 1, (y > 184 ? 200 - y : 16), int($2 / 119 * 255),
			int($4 / 255 * 255), int($3 / 6 * 255)
	}' trace.csv >want
	try 'addr2rgb -m 100 -n 300 -w 16 -c -j 4 trace.csv | sed 1d | cmp - want'
	succeeds
	local theme
	for theme in wg wf order heat misses; do
		try "cmp <(addr2rgb -m 100 -n 300 -w 16 -t $theme -j 1 trace.csv) \
			<(cat trace.csv | addr2rgb -m 100 -n 300 -w 16 -t $theme -j 4)"
		succeeds
	done
}

@test "heat holds only what was touched of a huge matrix" {
	needs_ulimit
	try 'ulimit -v 100000; addr2rgb -m 1000000 -n 1000000 -c -t heat' 'Address\n1999999999984\n0\n'
	succeeds
	prints "${HEADER}0\t0\t1\t16\t$FIRST\n999999\t1999984\t1\t16\t$FIRST"
}

@test "the default width is refused if the addresses are closer" {
	try 'addr2rgb -m 16 -n 4 -s 4 -t heat' 'Address\n0\n4\n8\n12\n'
	fails 1 '-w 4'
	try 'addr2rgb -m 16 -n 4 -s 4 -t heat -w 16' 'Address\n0\n4\n8\n12\n'
	succeeds
	try 'addr2rgb -m 16 -n 4 -t order' 'Address\n8\n40\n24\n'
	succeeds
}

@test "wf flows on a live pipe" {
	local line
	mkfifo feed result
	addr2rgb -m 16 -n 4 -c -t wf <feed >result 3>&- &
	exec 7>feed 8<result
	printf 'Address\tWorkitem\n32\t1\n' >&7
	read -r -t 60 line <&8
	read -r -t 60 line <&8
	exec 7>&- 8<&-
	same "$line" $'1\t0\t1\t16\t63\t0\t7'
}

@test "access_bytes gives each access its width, unless -w does" {
	local trace='Address,access_bytes\n0,32\n32,8.0\n56,16\n' cell
	try 'addr2rgb -m 8 -n 1 -s 8 -t order -c' "$trace"
	succeeds
	same "$(cells h)" '32 8 8'
	try 'addr2rgb -m 8 -n 1 -s 8 -t order -c -w 4' "$trace"
	succeeds
	same "$(cells h)" '4 4 4'
	try 'addr2rgb -m 8 -n 1 -s 8 -t heat -c' "${trace}40,\n"
	warns '1 row lacks a value'
	same "$(cells y), $(cells h)" '0 56, 40 8'
	for cell in 0 -8 1.5 1e30 wide; do
		try 'addr2rgb -m 8 -n 1 -s 8 -t misses' "${trace}40,$cell\n"
		fails 1 stdin:5 '"access_bytes"'
	done
}

@test "a size column gives the widths, unless it is a whole buffer's" {
	try 'addr2rgb -m 8 -n 1 -s 8 -t order -c' 'Address,Size\n0,4\n'
	succeeds
	same "$(cells h)" 4
	try 'addr2rgb -m 8 -n 1 -s 8 -t order -c' 'Address,Size\n0,49152\n'
	succeeds
	same "$(cells h)" 16
}

@test "bare hexadecimal is named, under --lenient too, and the remedy works" {
	local picture='addr2rgb -m 64 -n 64 -s 1 -w 1 -t order -c --base 0x4036000' cell remedy
	for cell in 0403601a 04036e10 4036a10 04036010; do
		try "$picture --lenient" "Address\n$cell\n"
		fails 1 hexadecimal
		lacks "$stderr" --lenient
	done
	remedy=${stderr##*with: }
	try "$remedy | $picture" 'Address\n0403601a\n04036e10\n04036010\n'
	succeeds
	same "$(cells x), $(cells y)" '0 56 0, 26 16 16'
	try 'addr2rgb -m 2000 -n 1 -s 1 -w 1 -t order -c' 'Address\n1e3\n'
	succeeds
	same "$(cells y)" 1000
}

@test "--values adds the count or the turn, and leaves the black matrix without one" {
	try 'addr2rgb -m 4 -n 1 -w 4 -t heat --values' 'Address\n0\n4\n4\n4\n'
	succeeds
	prints "${HEADER%\\n}\tvalue\n0\t0\t1\t8\t0\t0\t0\t\n0\t0\t1\t4\t$FIRST\t1\n0\t4\t1\t4\t$LAST\t3"
	try 'addr2rgb -m 4 -n 1 -w 4 -t order --values -c' 'Address\n4\n0\n4\n'
	succeeds
	same "$(cells value)" '1 2 3'
}

@test "misses tells a good order from a bad one, on one scale, where heat cannot" {
	local picture='addr2rgb -m 64 -n 64 -s 8 -w 8 -c' size
	awk 'BEGIN {
		print "Address" >"down"; print "Address" >"across"
		for (i = 0; i < 4096; i++) {
			print 8 * i >"down"
			print 512 * (i % 64) + 8 * int(i / 64) >"across"
		}
	}'
	try "cmp <($picture -t heat down) <($picture -t heat across)"
	succeeds
	try "$picture -t misses --cache 2K down | cut -f 4- | uniq"
	succeeds
	prints "h\tr\tg\tb\tvalue\n512\t$FIRST\t1"
	# A row crosses 64 lines, so 4 KiB is just enough.
	for size in 2K 4095 3.9KiB; do
		try "$picture -t misses --cache $size across | cut -f 4- | uniq"
		prints "h\tr\tg\tb\tvalue\n512\t$LAST\t8"
	done
	for size in 4K 4096 '4 kB' 1M; do
		try "$picture -t misses --cache '$size' across | cut -f 8 | uniq"
		prints 'value\n1'
	done
	try "$picture -t misses --cache 2K --line 128 across | cut -f 8 | uniq"
	prints 'value\n16'
	unit addr2rgb/misses
}

@test "misses: other buffers evict lines, and a line is drawn across columns" {
	try 'addr2rgb -m 40 -n 2 -s 1 --base 48 -t misses --cache 64 -c' \
		'Address,access_bytes\n48,4\n0xffff800000000000,8\n60,8\n4096,1\n64,1\n0,1\n'
	warns '3 addresses are outside the matrix, and only passed through the cache'
	same "$(cells x), $(cells y), $(cells h), $(cells value)" '0 0 1, 0 16 0, 16 24 40, 3 2 2'
	try 'addr2rgb -m 40 -n 2 -t misses -w 8' 'Address\n4096\n'
	fails 1 '--base 0x1000'
}

@test "options that a theme cannot use are refused" {
	local options
	for options in --values '-t wf --values' '-t heat --cache 32K' '--line 64' '-t misses --cache 32' \
		'-t misses --cache 32Q' '-t misses --cache K' '-t misses --cache 2G' '-t misses --line 0' \
		'-t misses -w 2000000'; do
		try "addr2rgb -m 4 -n 4 $options" "${TRACE}0,0,0,0\n"
		fails 2
	done
}
