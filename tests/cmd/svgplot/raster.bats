#!/usr/bin/env bats
# Rasters.  Pixels are read back through gzip, so the check does not rest on svgplot's own code.

load ../../lib/helpers

HEADER='x\ty\tw\th\tr\tg\tb\n'

# size FILE: a PNG's width and height.
size() {
	od -An -j 16 -N 8 -t u1 "$1" |
		awk '{ print $2 * 65536 + $3 * 256 + $4, $6 * 65536 + $7 * 256 + $8 }'
}

# pixels FILE: a small PNG, a row on each line.  Its one IDAT chunk is given a gzip header; gzip
# then misses its own checksum, but has written the data.
pixels() {
	{ printf '\37\213\10\0\0\0\0\0\0\3' && tail -c +44 "$1"; } | { gzip -dc 2>/dev/null || :; } |
		od -An -v -t u1 | awk -v size="$(size "$1")" '
		function abs(v) { return v < 0 ? -v : v }
		function paeth(a, b, c) {
			if (abs(b - c) <= abs(a - c) && abs(b - c) <= abs(a + b - 2 * c))
				return a
			return abs(a - c) <= abs(a + b - 2 * c) ? b : c
		}
		{ for (i = 1; i <= NF; i++) byte[count++] = $i }
		END {
			split(size, side, " ")
			for (y = at = 0; y < side[2]; y++) {
				filter = byte[at++]
				for (i = 0; i < 3 * side[1]; i++) {
					guess[1] = a = out[y, i - 3] + 0
					guess[2] = b = out[y - 1, i] + 0
					guess[3] = int((a + b) / 2)
					guess[4] = paeth(a, b, out[y - 1, i - 3] + 0)
					out[y, i] = (byte[at++] + guess[filter]) % 256
					printf "%s%02x", (i && i % 3 == 0 ? " " : ""), out[y, i]
				}
				print ""
			}
		}'
}

# embedded FILE [N]: the first image in an SVG, or the Nth.
embedded() { sed -n 's/.*base64,\([^"]*\)".*/\1/p' "$1" | sed -n "${2-1}p" | base64 -d; }

@test "a PNG is the box around the rectangles, later ones on top, and black between" {
	try 'svgplot -o p.png' "$HEADER-1\t63\t2\t2\t1\t2\t3\n0\t64\t2.0\t2\t255\t0\t16\n"
	succeeds
	same "$(pixels p.png)" '010203 010203 000000
010203 ff0010 ff0010
000000 ff0010 ff0010'
}

@test "a trace comes out pixel for pixel, whole and cropped to what was touched, black or not" {
	local trace='Address,WorkgroupX,WorkgroupY,Workitem\n1,0,0,0\n7,1,0,2\n'
	try 'addr2rgb -m 2 -n 3 -w 2 | svgplot -o p.png' "$trace"
	succeeds
	same "$(pixels p.png | tr -d 0 | tr '\n' /)" '  /  /  / ffff /'
	try 'addr2rgb -m 2 -n 3 -w 2 -c | svgplot -o p.png' "$trace"
	succeeds
	same "$(pixels p.png)" $'000000 000000\n000000 000000\n000000 ffff00'
}

@test "the SVG embeds the same pixels, sharp, between axes in the input's coordinates" {
	local input="${HEADER}1000\t200\t40\t30\t9\t9\t9\n1005\t210\t1\t1\t200\t0\t0\n"
	try 'tee in.tsv | svgplot -t Title >p.svg && svgplot -o p.png in.tsv' "$input"
	succeeds
	embedded p.svg >inner.png
	same "$(size inner.png)" '40 30'
	same "$(pixels inner.png)" "$(pixels p.png)"
	holds "$(<p.svg)" pixelated '>Title<' '>Column<' '>220<'
}

@test "large cells are covered by an enlarged copy, for viewers that would blur them" {
	try 'svgplot --width 240 >p.svg' "${HEADER}0\t0\t1\t1\t255\t0\t0\n1\t0\t1\t1\t0\t0\t255\n"
	succeeds
	embedded p.svg 2 >large.png
	pixels large.png | uniq | tr ' ' '\n' | uniq -c >runs
	same "$(awk '{ printf "%s ", $2 }' runs)" 'ff0000 0000ff '
	same "$(awk '$1 > 100 { print $1 }' runs | uniq -c | awk '{ print $1 }')" 2
}

@test "past 4,096 pixels the SVG is reduced, and a lone cell stays; in a terminal too" {
	local input="${HEADER}0\t0\t10000\t1\t0\t0\t0\n5000\t0\t1\t1\t250\t200\t100\n"
	try 'svgplot >p.svg' "$input"
	succeeds
	embedded p.svg >inner.png
	same "$(size inner.png)" '3334 1'
	same "$(pixels inner.png | tr ' ' '\n' | grep -vn 000000)" 1667:fac864
	holds "$(<p.svg)" 'Reduced from 10000 by 1'
	try 'svgplot -T term >lone' "$input"
	succeeds
	try 'svgplot -T term | cmp -s - lone' "${HEADER}0\t0\t10000\t1\t0\t0\t0\n"
	same "$status" 1
}

@test "the sparse picture agrees with a plain one" {
	unit svgplot/mosaic
}

@test "values out of range are errors with line and column, and leave no file" {
	local row
	for row in '0.5\t0\t1\t1\t0\t0\t0:x' '0\t1e300\t1\t1\t0\t0\t0:y' '0\t0\t-1\t1\t0\t0\t0:w' \
		'0\t0\t1\t1\t0\t256\t0:g' '0\t0\t1\t1\t0\t0\tblue:b'; do
		try 'svgplot -o p.png' "${HEADER}0\t0\t1\t1\t1\t1\t1\n${row%:*}\n"
		fails 1 stdin:3 "\"${row#*:}\""
		[[ ! -e p.png ]]
	done
}

@test "rectangles with a missing value or no area are counted" {
	try 'svgplot -o p.png' "${HEADER}0\t0\t1\t1\t1\t1\t1\n9\t9\t0\t1\t1\t1\t1\n9\t\t1\t1\tNA\t1\t1\n"
	warns '1 rectangle has no area' '1 row is not drawn'
	same "$(pixels p.png)" 010101
	try 'svgplot -o p.png' "${HEADER}9\t9\t0\t1\t1\t1\t1\n"
	fails 1 'nothing to draw'
}

@test "options that a bare PNG cannot follow are refused" {
	try 'svgplot -o p.png -t Title' "${HEADER}0\t0\t1\t1\t1\t1\t1\n"
	fails 2 'bare image'
	try 'svgplot -o p.png --xrange 0:5' "${HEADER}0\t0\t1\t1\t1\t1\t1\n"
	fails 2 'whole bare image' range
}

@test "a picture past 2^31 pixels is refused at once, by its size or its spread" {
	needs_ulimit
	try 'ulimit -v 200000; svgplot -T png' "${HEADER}0\t0\t4000000000\t4000000000\t1\t1\t1\n"
	fails 1 stdin:2 '2^31'
	try 'ulimit -v 200000; svgplot' "${HEADER}0\t0\t1\t1\t1\t1\t1\n50000\t50000\t1\t1\t1\t1\t1\n"
	fails 1 stdin:3 '2^31'
}

@test "memory follows what is painted, not the picture's size" {
	needs_ulimit
	try 'ulimit -v 60000; svgplot -j 1 -o p.png' \
		"${HEADER}0\t0\t6000\t6000\t0\t0\t0\n5999\t5999\t1\t1\t1\t1\t1\n"
	succeeds
	same "$(size p.png)" '6000 6000'
	command -v pngcheck >/dev/null || skip 'needs pngcheck'
	pngcheck -q p.png
}

@test "--dpi does not scale a bare PNG, and is refused" {
	printf 'x\ty\tw\th\tr\tg\tb\n0\t0\t2\t3\t9\t9\t9\n' >in
	try 'svgplot --dpi 600 -o scaled.png in'
	fails 2 --dpi 'a pixel to a cell'
	[[ ! -e scaled.png ]]
}

@test "a tall picture has the same bytes on any number of threads" {
	awk 'BEGIN {
		print "x\ty\tw\th\tr\tg\tb"
		for (i = 0; i < 20000; i++)
			print i % 97 "\t" i * 7919 % 40000 - 333 "\t" 1 + i % 3 "\t" 1 + i % 150 "\t" i % 256 "\t9\t" i % 7
	}' >in
	for format in png svg; do
		svgplot -T "$format" -j 1 in >want
		(($(wc -c <want) > 10000))
		try "svgplot -T $format -j 4 in | cmp want -"
		succeeds
	done
}

@test "--scale repeats each pixel of a PNG, within the limits" {
	local input="${HEADER}0\t0\t1\t1\t1\t2\t3\n1\t0\t1\t1\t4\t5\t6\n"
	try 'svgplot --scale 2 -o p.png' "$input"
	succeeds
	same "$(pixels p.png)" $'010203 010203 040506 040506\n010203 010203 040506 040506'
	try 'svgplot --scale 2' "$input"
	fails 2 PNG --width
	try 'svgplot --scale 1000 -T png' "${HEADER}0\t0\t100\t100\t1\t2\t3\n"
	fails 1 '--scale 1000' '2^31'
}

@test "a picture with one very long side is refused at once" {
	local size format
	for size in '1\t2000000000' '2000000000\t1'; do
		for format in png svg; do
			try "svgplot -T $format" "${HEADER}0\t0\t$size\t1\t2\t3\n"
			fails 1 stdin:2 '2^25 on a side'
		done
	done
}

@test "a value column gives a colour bar of the picture's own colours, but not in a PNG" {
	strips() { sed -n '/<image/,$s/^<rect.* fill="#\(.*\)".*/\1/p' <<<"$output" | uniq | paste -sd ' '; }
	local header='x,y,w,h,r,g,b,value\n0,0,4,1,0,0,0,\n'
	try 'tee in | svgplot' "${header}0,0,1,1,0,0,200,1\n1,0,1,1,0,100,200,30\n2,0,1,1,0,200,200,1000\n"
	succeeds
	same "$(strips)" '00c8c8 0064c8 0000c8 000000'
	holds "$output" '>value<' '>1<' '>30<' '>1000<' '>Not touched<'
	seq 0 20 | awk 'BEGIN { print "x,y,w,h,r,g,b,value" } { print $1 ",0,1,1,0,0," 10 * $1 "," 2 ^ $1 }' >many
	try 'svgplot --colorlabel Reads many'
	succeeds
	same "$(strips | cut -d ' ' -f 1,11,21,22)" '0000c8 000064 000000'
	holds "$output" '>Reads<'
	try 'svgplot -o p.png in'
	succeeds
	same "$(size p.png)" '4 1'
	try svgplot "${header}0,0,1,1,0,0,200,7\n"
	succeeds
	same "$(strips)" '0000c8 000000'
	holds "$output" '>7<'
	try svgplot "${header}0,0,1,1,0,0,200,1\n1,0,1,1,9,9,9,2\n2,0,1,1,0,0,200,3\n"
	warns 'no colour bar'
}

@test "large rectangles of one colour show their value, however they were painted" {
	printf '%s\n' x,y,w,h,r,g,b,value 0,0,64,64,0,0,0, 0,0,10,32,0,0,200,777 10,0,10,32,0,0,200,777 \
		40,0,20,64,0,200,0,555 0,60,1,1,200,0,0,333 >in
	try 'svgplot in'
	succeeds
	# Each is on the colour bar too.
	same "$(grep -c '>777</text>' <<<"$output") $(grep -c '>555</text>' <<<"$output")" '2 2'
	same "$(grep -c '>333</text>' <<<"$output") $(grep -c 'class="cell"' <<<"$output")" '1 2'
	try 'svgplot --xrange 0:30 in'
	succeeds
}
