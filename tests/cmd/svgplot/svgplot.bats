#!/usr/bin/env bats
# svgplot: what holds for every plot, and points, lines and bars of any columns.

load ../../lib/helpers
load ../../lib/svg

XY='x\ty\n1\t10\n2\t30\n4\t20\n'

@test "ticks are round, exact and at least two, over any range" {
	unit svgplot/ticks
}

@test "no text touches other text, a point or the edge, on a page or in a terminal" {
	unit svgplot/compose
}

@test "merging keeps outliers and extremes, and clipping is exact" {
	unit svgplot/merge
}

@test "a scatter puts each row where its values say" {
	try 'svgplot -x x -y y' "$XY"
	succeeds
	well_formed
	shows x y 1 2 3 4 10 20 30
	near "$(steps "$(attribute cx 'class="point"')")" 2 1e-3
	near "$(steps "$(attribute cy 'class="point"')")" -0.5 1e-3
	holds "$output" $'<title>x: 2\ny: 30</title>'
	lacks "$output" '<script' 'href=' 'url('
}

@test "log axes space equal ratios equally" {
	try 'svgplot -x x -y y --logx --logy' 'x\ty\n1\t1\n10\t100\n1000\t1000\n'
	succeeds
	near "$(steps "$(attribute cx 'class="point"')")" 2 1e-3
	near "$(steps "$(attribute cy 'class="point"')")" 0.5 1e-3
}

@test "rows that cannot be drawn are counted, and none drawable is an error" {
	try 'svgplot -x x -y y --logy' 'x\ty\n1\t1\n2\t0\n3\t-1\nNA\t5\n'
	warns '2 rows are not drawn: a log axis' 'first at stdin:3' '1 row is not drawn: a value is missing'
	same "$(count 'class="point"')" 1
	try 'svgplot -x x -y y --logy' 'x\ty\n2\t0\n'
	fails 1 'nothing to draw'
	prints ''
	try 'svgplot -x x -y y' 'x\ty\n'
	fails 1 'no rows'
}

@test "text in a column of numbers is an error, and leaves the old picture" {
	echo old >plot.svg
	try 'svgplot -x x -y y -o plot.svg' "$XY"'oops\t1\n'
	fails 1 'stdin:5' '"x"' oops
	same "$(cat plot.svg) $(ls)" 'old plot.svg'
}

@test "a failure upstream is not drawn as half a plot" {
	try 'svgplot -x x -y y' "$XY"'#error csvderive: it broke\n'
	fails 1
	prints ''
}

@test "a header that suits no kind gets a few lines on what to do" {
	try svgplot "$XY"
	fails 1 'x, y' roofline scatter '-x COL -y COL' '-k line, bars' 'svgplot -x x -y y'
	same "$(grep -c . <<<"$stderr")" 3
	try svgplot 'arithmetic_intensity\ttflops\n1\t1\n'
	fails 1 'roofceil -h'
}

@test "misuse has status 2 and says what would do" {
	try 'svgplot -k scater' "$XY"
	fails 2 'did you mean scatter'
	try 'svgplot -x x' "$XY"
	fails 2 '-y COL'
	try 'svgplot -x x -y y --connect' "$XY"
	fails 2 '--connect' 'roofline'
	try 'svgplot -x x -y y --xrange 5' "$XY"
	fails 2 'LOW:HIGH'
	try 'svgplot -x x -y y --xrange 5:1' "$XY"
	fails 2 'less than'
	try 'svgplot -x x -y y --logy --yrange 0:9' "$XY"
	fails 2 'above zero'
	try 'svgplot -k bars -x x -y y --logx' "$XY"
	fails 2 '--logx'
	try 'svgplot -x x -y y -o plot.eps' "$XY"
	fails 2 '.eps' '.svg' '.pdf'
	try 'svgplot -x x -y z' "$XY"
	fails 1 '"z"'
}

@test "the format follows -T, else the file's ending" {
	printf '%b' "$XY" >in
	for file in a.svg b.PNG c.txt d; do
		try "svgplot -x x -y y -o $file in"
		succeeds
	done
	try 'svgplot -x x -y y -T svg -o e.png in'
	succeeds
	same "$(head -c 5 a.svg) $(head -c 4 b.PNG | tail -c 3) $(head -c 5 d) $(head -c 5 e.png)" \
		'<?xml PNG <?xml <?xml'
	lacks "$(cat c.txt)" '<svg'
	holds "$(cat c.txt)" 30
}

@test "a PNG is not sent to a terminal" {
	printf '%b' "$XY" >in
	on_terminal 'svgplot -x x -y y -T png in'
	same "$status" 2
	holds "$output" 'name a file with -o'
}

@test "title, labels and size are the user's" {
	try "svgplot -x x -y y -t 'A & <B>' --xlabel Cores --ylabel '' --width 500 --height 300" "$XY"
	succeeds
	shows 'A &amp; &lt;B&gt;' Cores
	same "$(texts | grep -cx '[xy]')" 0
	same "$(attribute viewBox '<svg')" '0 0 500 300'
}

@test "a range cuts marks off, and says so" {
	try 'svgplot -x x -y y --xrange 0:3 --yrange=-50:' "$XY"
	warns '1 mark lies beyond'
	same "$(count 'class="point"')" 2
	shows 0 3 −40
}

@test "any bytes in a label stay text" {
	try "svgplot -x x -y y --color c -t $'\\xff\\x01]]>\\xef\\xbf\\xbf'" \
		'x\ty\tc\n1\t1\t</text><script>\x1b[2J\n'
	succeeds
	well_formed
	lacks "$output" '<script' $'\x01' $'\xff' $'\x1b' ']]>'
	holds "$output" '&lt;/text&gt;&lt;script&gt;'
}

@test "colour, facets and several y columns make series and panels" {
	local table='app\tnode\tn\ta\tb\nlu\tskx\t1\t5\t6\nfft\tskx\t2\t7\t8\nlu\tzen\t2\t3\t4\n'

	try 'svgplot -x n -y a --color app --facet node' "$table"
	succeeds
	shows app lu fft 'node: skx' 'node: zen'
	same "$(attribute fill 'class="point"')" '#0072b2 #d55e00 #0072b2'
	try 'svgplot -x n -y a,b --color app' "$table"
	succeeds
	shows 'lu, a' 'lu, b' 'fft, a' 'fft, b'
	same "$(count 'class="point"')" 6
}

@test "too many panels are refused" {
	try "(echo x; seq 145) | svgplot -x x -y x --facet x"
	fails 1 '145 values of --facet' 144
}

@test "a line runs in the order of x, whatever the order of the rows" {
	try 'svgplot -k line -x x -y y >a' "$XY"
	try 'svgplot -k line -x x -y y' 'x\ty\n4\t20\n1\t10\n2\t30\n'
	succeeds
	same "$output" "$(cat a)"
	near "$(steps "$(attribute d 'stroke="#0072b2"' | tr ML '  ' | awk '{ print $1, $3, $5 }')")" 2 1e-3
}

@test "bars start at zero, and lie down when their names are long" {
	try 'svgplot -k bars -x k -y v' 'k\tv\na\t1\nb\t2\nc\t-4\n'
	succeeds
	shows a b c −4
	near "$(attribute height 'class="bar"' | awk '{ print $2 / $1, $3 / $1 }')" '2 4' 1e-3
	try "(echo k v; seq 12 | sed 's/.*/a_rather_long_kernel_& &/') | svgplot -k bars -x k -y v"
	succeeds
	shows a_rather_long_kernel_1 a_rather_long_kernel_12
	near "$(attribute width 'class="bar"' | awk '{ print $12 / $1 }')" 12 1e-3
}

@test "names can be on either axis" {
	try 'svgplot -k bars -x v -y k' 'k\tv\na\t1\nb\t3\n'
	succeeds
	near "$(attribute width 'class="bar"' | awk '{ print $2 / $1 }')" 3 1e-3
	try 'svgplot -x k -y v' 'k\tv\nlu\t1\nfft\t3\nlu\t2\n'
	succeeds
	shows lu fft
	near "$(steps "$(attribute cx 'class="point"')")" -1
}

@test "rows that repeat a bar's name are neither added up nor hidden" {
	try 'svgplot -k bars -x k -y v' 'k\tv\na\t1\na\t2\n'
	warns '1 row has the "k" of another' 'csvderive -g'
	same "$(attribute x 'class="bar"' | tr ' ' '\n' | sort -u | wc -l)" 2
}

@test "the same input gives the same bytes, in any locale and from any thread count" {
	awk 'BEGIN { print "x\ty"; for (i = 0; i < 30000; i++) print i % 997 / 7 "\t" i % 1009 }' >in
	try 'svgplot -x x -y y -j 1 in | tee want | cmp - <(cat in | LC_ALL=C.UTF-8 svgplot -x x -y y -j 4)'
	succeeds
	grep -q '>30,000 points' want
}

@test "every kind stays under 5 MB, and an outlier stays" {
	awk 'BEGIN {
		name = sprintf("%60s", ""); gsub(/ /, "<", name)
		print "label\tx\ty\tc"
		for (i = 1; i <= 60000; i++) print name i "\t" i "\t" i * 7919 % 1000 "\t" i % 7
		print "outlier\t60001\t1100\t0"
	}' >in
	for kind in scatter line bars; do
		try "svgplot -k $kind -x x -y y --color c -o $kind.svg in"
		succeeds
		(($(wc -c <"$kind.svg") < 5000000))
	done
	grep -q '<title>outlier' scatter.svg
	grep -q '<title>60001, outlier' bars.svg
}

@test "values and equations are printed with raised powers" {
	unit svgplot/notation
	try 'polyfit -x x -y y --logx --logy --points | svgplot' 'x,y\n1,8\n4,4\n16,2\n'
	succeeds
	holds "$output" 'y = 8 x<tspan' '>−0.5</tspan>'
}

@test "colours and panels that are numbers come in their order" {
	try 'svgplot -x x -y y --color c --facet f' 'x,y,c,f\n1,1,512,2.5\n2,2,64,-1\n3,3,128,10\n'
	succeeds
	same "$(texts | grep -xE '64|128|512|f: .*' | paste -sd ' ')" 'f: -1 f: 2.5 f: 10 64 128 512'
	same "$(attribute fill 'class="point"')" '#0072b2 #009e73 #d55e00'
}

@test "a legend takes the place of a missing panel" {
	seq 5 | awk 'BEGIN { print "x,y,c" } { print $1 "," $1 ",c" $1 }' >in
	try 'svgplot -x x -y y --facet c in'
	local width
	width=$(attribute width '^<svg')
	try 'svgplot -x x -y y --facet c --color c in'
	same "$(attribute width '^<svg')" "$width"
	shows c1 c5
}

@test "names that do not fit side by side turn a scatter, and slant under a line" {
	seq 12 | awk 'BEGIN { print "day,y" } { print "2026/01/" $1 + 10 "," $1 }' >in
	try 'svgplot -x day -y y in'
	succeeds
	same "$(attribute x '>2026/' | tr ' ' '\n' | uniq -c | awk '{ print $1 }')" 12
	try 'svgplot -k line -x day -y y in'
	succeeds
	same "$(count 'rotate(-45 .*>2026/01/..<')" 12
}

@test "names that are cut to fit stay distinct" {
	printf 'name,y\n' >in
	printf 'Cijk_Ailk_Bljk_HHS_BH_MT%s_SE_1LDSB0_ISA90a,1\n' 64 128 256 >>in
	try 'COLUMNS=60 svgplot -T term -k bars -x name -y y in'
	succeeds
	holds "$output" MT64_ MT128_ MT256_
}

@test "a picture says when it merges points" {
	try "seq 7000 | sed 's/.*/&,&/' | svgplot --no-header -x 1 -y 2 | grep -v 'class='"
	succeeds
	holds "$(texts)" '7,000 points.'
	try "seq 6000 | sed 's/.*/&,&/' | svgplot --no-header -x 1 -y 2 | grep -v 'class='"
	lacks "$(texts)" points
}

@test "more fits or models than a picture can hold are refused" {
	seq 2001 | awk 'BEGIN { print "g,x_name,y_name,c0,x_min,x_max" } { print $1 ",x,y,1,0,1" }' >in
	try 'svgplot in'
	fails 1 'at most 2000 fits'
	seq 501 | awk 'BEGIN { print "model,median_factor" } { print "m" $1 ",2" }' >in
	try 'svgplot in'
	fails 1 '501 models' 'at most 500'
}

@test "a line can run down an axis of names" {
	try 'svgplot -k line -x y -y name' 'name,y\na,1\nb,2\nc,4\n'
	succeeds
	near "$(steps "$(attribute cx 'class="point"')")" 2 1e-3
	near "$(steps "$(attribute cy 'class="point"')")" 1 1e-3
	holds "$(attribute d 'stroke-width="1.8"')" "M$(attribute cx 'class="point"' | cut -d ' ' -f 1) "
}

@test "fits are named by all their group's columns, in a legend if they are many" {
	rows() { echo app,ranks,x,y && seq "$1" | awk '{ print "md," $1 ",1,1\nmd," $1 ",2," 1 + $1 }'; }
	rows 2 >few && rows 11 >many
	try 'polyfit -g app,ranks -x x -y y --points few | svgplot'
	succeeds
	holds "$(texts)" 'md, ranks=2: y = −1 + 2 x'
	try 'polyfit -g app,ranks -x x -y y --points many | svgplot'
	warns 'too many fits'
	shows 'app, ranks' 'md, ranks=11'
}

@test "fitted values give a smooth curve if they lie on a polynomial, and else are joined" {
	corners() { attribute d stroke-dasharray | tr M '\n' | tail -n 1 | tr L ' ' | wc -w; }
	seq 30 | awk 'BEGIN { print "x_name,y_name,x,y,fit" } { print "x,y," $1 ",0," $1 * $1 }' >smooth
	seq 30 | awk 'BEGIN { print "x_name,y_name,x,y,fit" } { print "x,y," $1 ",0," $1 % 2 }' >jagged
	try 'svgplot smooth'
	succeeds
	(($(corners) > 400))
	try 'svgplot jagged'
	succeeds
	same "$(corners)" 60
}

@test "--x, --y and --series are -x, -y and --color" {
	printf 'a\tb\tc\n1\t2\tu\n2\t3\tv\n' >in
	try 'svgplot --x a --y b --series c in'
	succeeds
	same "$output" "$(svgplot -x a -y b --color c in)"
	try 'svgplot -x a -y b --series c --color b in'
	fails 2 --color --series
}

@test "a footnote counts the rows that are left out, or the points if a row has several" {
	printf 'a\tb\tc\n1\t2\t3\n\t3\t4\n2\t5\t\n' >in
	try 'svgplot -x a -y b in'
	warns '1 row is not drawn'
	shows '1 row is not drawn: a value is missing.'
	try 'svgplot -x a -y b,c in'
	warns '3 points are not drawn'
	shows '3 points are not drawn: a value is missing.'
}

@test "a wide log axis is written in powers if the other is, and a narrow one is not" {
	try 'svgplot -x a -y b --logx --logy' 'a\tb\n1\t0.5\n1e9\t2000\n'
	lacks "$(texts)" 1000
	try 'svgplot -x a -y b --logx --logy' 'a\tb\n1\t20\n1e9\t500\n'
	shows 20 50 100 200 500
}
