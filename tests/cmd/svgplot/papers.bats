#!/usr/bin/env bats
# The figures that papers have, and that none of them hides or misstates data.

load ../../lib/helpers
load ../../lib/svg

PHASES='machine,solve,halo,io\nold,6,3,1\nnew,2,2,1\n'
CHANGES='name,series,speedup,low,high,verdict,processes\n'

# ratios 'A B ...': each as a multiple of the first.
ratios() { awk '{ for (i = 1; i <= NF; i++) printf "%s ", $i / $1 }' <<<"$1"; }

# shares: the heights, in percent, at which the first curve of a distribution has its corners.
shares() {
	grep -m 1 'stroke="#0072b2"' <<<"$output" | cut -d '"' -f 2 | tr ML '  ' |
		awk '{ for (i = 2; i <= NF; i += 2) printf "%s ", 100 * ($2 - $i) / ($2 - $NF) }'
}

@test "a stack has a segment for each part, as long as its value, and shows their sum" {
	try 'svgplot -k bars -x machine -y solve,halo,io --stack' "$PHASES"
	succeeds
	near "$(ratios "$(attribute height 'class="bar"')")" '1 0.5 0.16667 0.33333 0.33333 0.16667' 1e-3
	shows 10 5
	holds "$output" $'old, halo\nsolve, halo, io: 3<'
	try 'svgplot -k bars -x machine -y solve,halo,io --percent' "$PHASES"
	shows 60% 30% 10% 40% 20% 100
	try 'svgplot -k bars -x k -y a,b,c --stack' 'k,a,b,c\np,4,-3,2.5\n'
	shows 6.5 −3
}

@test "a stack leaves out a total, converts units, and refuses what it cannot add" {
	try 'svgplot -k bars -x k -y t --color part --stack' 'k,part,t\np,a,30\np,b,11\np,Total,41\n'
	warns 'is a total'
	shows 41
	try 'svgplot -k bars -x k -y a_ms,b_us --stack' 'k,a_ms,b_us\np,2,1250\n'
	shows 3.25 'a_ms, b_us (in the unit of a_ms)'
	try 'svgplot -k bars -x k -y t --color part --stack' 'k,part,t\np,a,1\np,a,2\np,b,1\n'
	fails 1 'csvderive -g'
	try 'svgplot -k bars -x k -y a,b --percent' 'k,a,b\np,4,-3\n'
	fails 1 negative
	try 'svgplot -k bars -x machine -y solve --stack' "$PHASES"
	fails 2 'nothing to stack'
	try 'svgplot -k bars -x machine -y solve,io --stack --logy' "$PHASES"
	fails 2 logarithmic
}

@test "with several columns and a colour, each colour has a stack beside the others of its x" {
	try 'svgplot -k bars -x k -y a,b --color v --stack' 'k,v,a,b\np,old,1,2\nq,old,1,2\np,new,1,1\nq,new,1,1\n'
	succeeds
	same "$(texts | grep '^[pq],' | paste -sd '|')" 'p, old|p, new|q, old|q, new'
}

@test "a distribution steps at each value, and counts the rows that its axis cannot show" {
	try 'svgplot -k cdf -x t' 't\n4\n1\n2\n2\n'
	succeeds
	near "$(shares)" '0 25 25 75 75 100' 1e-3
	try 'svgplot -k cdf -x t --logx --yrange 0:100' 't\n0\n1\n10\n100\n'
	succeeds
	shows 'The shares include 1 value of zero or less, left of the axis.'
	holds "$(grep -m 1 'stroke="#0072b2"' <<<"$output")" " $(attribute y '>100<' | awk '{ print $2 - 4.2 }')\""
	try 'svgplot -k cdf -x t --logx' 't\n0\n'
	fails 1 'above zero'
}

@test "a rule is named in the legend, and nothing white is painted over the data" {
	try 'svgplot -k cdf -x t --vline goal=2 --hline 50' 't\n1\n2\n3\n'
	succeeds
	shows 'goal: 2'
	same "$(count 'fill="#ffffff"')" 1
	try 'svgplot -k bars -x machine -y io --vline 2' "$PHASES"
	fails 2 'x axis has names'
}

@test "a bar that a range cuts shows a break and its value" {
	try 'svgplot -k bars -x k -y t --yrange 0:3' 'k,t\na,6.25\nb,2.95\nc,1.25\n'
	succeeds
	shows 6.25 2.95 1.25
	same "$(count '<path.*fill="#ffffff"')" 1
	try 'svgplot -k bars -x k -y t --yrange 5:9' 'k,t\na,6.25\nb,8.25\n'
	same "$(count '<path.*fill="#ffffff"')" 2
	try 'svgplot -k bars -x machine -y solve,halo,io --stack --yrange 0:7.5 -T term' "$PHASES"
	holds "$output" /10/
}

@test "values that are too wide for their bars turn upright, or are counted" {
	{ echo k,s,t && printf '%s,123456\n' {a,b,c,d,e,f}','{1,2,3,4}; } >in
	try 'svgplot -k bars -x k -y t --color s in'
	succeeds
	same "$(count 'rotate(-90.*>123456<')" 24
	try 'svgplot -k bars -x k -y t --color s --width 330 in'
	warns 'no room to write the values of 24 bars'
}

@test "files are series where they would mix" {
	printf 'app,n,t\nx,1,2\nx,2,3\n' | tee a.csv >b.csv
	printf 'app,n,t\nx,3,2\nx,4,3\n' >later.csv
	try 'svgplot -k line -x n -y t a.csv b.csv'
	shows a.csv b.csv
	try 'svgplot -k line -x n -y t --color app a.csv b.csv'
	shows 'a.csv, x' 'b.csv, x'
	for arguments in '--color app a.csv later.csv' "--color '' a.csv b.csv"; do
		try "svgplot -k line -x n -y t $arguments"
		succeeds
		lacks "$output" .csv
	done
}

@test "series of a histogram that would hide each other are outlines, with their counts at their own x" {
	printf 's,t\na,0\na,0\na,10\nb,0\nb,10\nb,10\nb,10\n' >in
	try 'svgplot -k hist -x t --color s --bins 2 -T term in'
	succeeds
	[ "$(wc -l <<<"$output")" -lt 24 ]
	same "$(awk '/^[1-3] / { sub(/  -.- [ab]$/, ""); left = substr($0, 1, 37); right = substr($0, 38)
		gsub(/[^o^]/, "", left); gsub(/[^o^]/, "", right); printf "%d:%s:%s ", $1, left, right }' <<<"$output")" '3::^ 2:o: 1:^:o '
	echo c,7 >>in
	for log in '' --logy; do
		try "svgplot -k hist -x t --color s --bins 2 $log in"
		succeeds
		same "$(count 'class="bar"') $(count 'class="point"')" '0 5'
		holds "$output" $'b\n5 to 10: 3 rows'
	done
}

@test "where rows repeat an x, a line goes through their median and reaches both extremes" {
	try 'svgplot -k line -x n -y t' 'n,t\n1,0\n2,70\n2,10\n2,20\n2,40\n3,100\n'
	succeeds
	near "$(shares)" '0 30 10 70 30 100' 1e-3
	shows 'Where rows repeat an x, the line goes through their median.'
}

@test "under --xrange, the y axis follows the marks that are in sight" {
	{ echo n,t && seq 100 | awk '{ print $1 "," ($1 < 90 ? $1 % 4 : 9000) }'; } >in
	for kind in line scatter; do
		try "svgplot -k $kind -x n -y t --xrange 10:20 in"
		shows 2 3
		lacks "$(texts)" 000
		same "$(count 'class="point"')" 11
	done
}

@test "a cell at the centre of a diverging scale differs from a missing one" {
	try 'svgplot -k heatmap -x m -y n --value s --center 1' 'm,n,s\n1,1,0.5\n1,2,1\n2,1,2\n'
	same "$(count 'fill="#f7f7f7" stroke=.*class="cell"') $(count 'stroke=.*class="cell"')" '1 1'
}

@test "a stack that lacks a part has no total, and no shares" {
	printf 'k,a,b,c\np,10.5,,21\nq,10.5,11,12\n' >in
	try 'svgplot -k bars -x k -y a,b,c --stack in'
	shows 33.5 21
	lacks "$(texts)" 31.5
	try 'svgplot -k bars -x k -y a,b,c --percent in'
	fails 1 '"p" lacks a value'
	try "csvderive -e 'b=coalesce(b,0)' in | svgplot -k bars -x k -y a,b,c --percent"
	shows 33% 67%
}

@test "the legend of a stack reads as the stack does, and past five series has stripes" {
	printf 'k,load_ms,solve_ms,halo_ms,reduce_ms,write_ms,other_ms\np,1,1,1,1,1,1\n' >in
	try "svgplot -k bars -x k -y $(head -1 in | cut -d , -f 2-) --stack in"
	succeeds
	same "$(texts | grep _ms | paste -sd ' ')" 'other_ms write_ms reduce_ms halo_ms solve_ms load_ms'
	shows 'Total (ms)'
	[ "$(count 'stroke-opacity="0.75"')" -gt 10 ]
	try "svgplot -k bars -x k -y $(head -1 in | cut -d , -f 2-6) --stack --width 3.3in in"
	same "$(texts | grep _ms | head -1) $(count 'stroke-opacity="0.75"')" 'load_ms 0'
}

@test "a rule passes behind the value of a bar" {
	try 'svgplot -k bars -x k -y t --hline 10.3' 'k,t\na,10.1\nb,5.25\n'
	succeeds
	same "$(grep -m 3 -oE 'dasharray|<path.*fill="#ffffff"|>10.1<' <<<"$output" | cut -c 1-5 | paste -sd ' ')" 'dasha <path >10.1'
}

@test "a low bar is a sliver in a terminal, and thinned bars are counted" {
	try 'svgplot -k bars -x k -y a,b -T term' 'k,a,b\np,1000,3\n'
	succeeds
	holds "$output" '#___'
	try '{ echo t; seq 7000; } | svgplot -k bars -x t -y t'
	shows '7,000 bars. Where many are close, the longest are drawn.'
}

@test "long keys of a harness lose their noise, and numbers keep their names" {
	try svgplot "${CHANGES}$(printf '%s,new,2,1,3,faster,5\\n' \
		{Select,Insert}'Benchmark.oneRow database='{sqlite,postgres}' rows='{1,8})"
	succeeds
	shows 'Select.oneRow sqlite rows=8' 'Insert.oneRow postgres rows=1'
	try 'svgplot --series-order q,p' "${CHANGES}a,p,2,1,3,faster,5\na,q,2,1,3,faster,5\n"
	same "$(texts | grep -x '[pq]' | paste -sd ' ')" 'q p'
}

@test "a roofline says how much of the time its points are, if some rows have no intensity" {
	try svgplot "arithmetic_intensity,tflops,ceiling_tflops,peak_tflops,peak_gbps,time_us\n$(
		printf '%s,9,9,900,%s\\n' 20,1 25 0,0 35 , 40)"
	shows 'The points are 25% of the time.'
	holds "$(texts)" '35% of the time'
}

@test "sizes in bytes, and values in base units, get prefixes" {
	printf 'size_bytes,size,flop_per_bytes,y\n1,1,1,1\n4194304,4194304,4194304,2\n' >in
	for x in size_bytes 'size --xunit B'; do
		try "svgplot -x $x -y y --logx in"
		shows '1 B' '1 KiB' '1 MiB'
	done
	try 'svgplot -k bars -x size_bytes -y size --yunit B in'
	shows '4 MiB' '2 MiB'
	try 'svgplot -x flop_per_bytes -y y --logx in'
	lacks "$(texts)" iB
	try 'svgplot -k bars -x k -y value --facet m --free y' 'k,m,value,unit\na,r,2.5e9,B/s\na,t,3e-6,s\nb,t,4,us\n'
	succeeds
	shows '2.5 GB/s' '3 µs' '4 µs'
	try 'svgplot -x y -y size --unit ms in'
	shows 'size (ms)'
}

@test "--free gives a panel its own range, its own names, or its own column" {
	printf 'g,k,n,t\ns,p,1,0.002\ns,p,2,0.004\nl,q,1,200\nl,q,2,400\n' >in
	try 'svgplot -k line -x n -y t --facet g --free y in'
	shows 0.0040 400
	try 'svgplot -k box -x k -y t --facet g --free x in'
	same "$(texts | grep -cx '[pq]')" 2
	try 'svgplot -k hist -x t --facet g --free x in'
	same "$(count 'class="bar"')" 4
	try 'svgplot -x t -y n,t --free y in'
	shows n 2
	same "$(count 'class="point".*')" "$(count 'fill="#0072b2"')"
	try 'svgplot -x n -y t --free y in'
	fails 2 --facet
}

@test "a diverging scale is white at its centre, and a range says what it clips" {
	printf 'm,n,s\n1,1,0.5\n1,2,1\n2,1,2\n2,2,8\n' >in
	try 'svgplot -k heatmap -x m -y n --value s --center 1 --colorrange 0.5:2 in'
	succeeds
	same "$(attribute fill 'class="cell"')" '#c75400 #f7f7f7 #063a66 #063a66'
	holds "$(texts)" 'from 0.5 to 8'
	try 'svgplot -k heatmap -x m -y n --value s --center 3 --colorrange 0.5:2 in'
	fails 2 between
	try 'svgplot -x m -y n --center 1 in'
	fails 2 --color
}

@test "--series-order keeps a series's colour when another is absent" {
	for kind in scatter line; do
		try "svgplot -k $kind -x solve -y io --color machine --series-order new,gone,old" "$PHASES"
		warns gone
		same "$(attribute fill '<title>old') $(attribute fill '<title>new')" '#009e73 #0072b2'
	done
	try 'svgplot --series-order b,a' 'working_set_bytes,kernel,gbps\n4096,a,1\n8192,b,2\n'
	same "$(attribute fill '<title>b')" '#0072b2'
	try "polyfit -g g -x x -y y --points | svgplot --series-order b,a" 'g,x,y\na,1,1\na,2,2\na,3,4\nb,1,2\nb,2,3\nb,3,3\n'
	same "$(attribute fill '<title>b')" '#0072b2 #0072b2 #0072b2'
	try 'svgplot -x solve -y io --series-order a' "$PHASES"
	fails 2 'no series'
}

@test "neighbouring bars differ in lightness" {
	try 'svgplot -k bars -x k -y y --color s --stack' "k,y,s\n$(printf 'p,1,s%s\\n' {0..9})"
	last=-100
	for colour in $(attribute fill 'class="bar"' | tr -d '#'); do
		grey=$(((30 * 16#${colour:0:2} + 59 * 16#${colour:2:2} + 11 * 16#${colour:4:2}) / 100))
		((grey - last > 50 || last - grey > 50))
		last=$grey
	done
	same "$(count 'class="bar"')" 10
}

@test "--label names points, and --colorlabel a legend" {
	try 'svgplot -x solve -y halo --label machine' "$PHASES"
	shows old new
	try 'svgplot -x solve -y halo,io --colorlabel Phase' "$PHASES"
	shows Phase
	try 'svgplot -x solve -y halo --colorlabel Phase' "$PHASES"
	fails 2 --colorlabel
	try 'svgplot -x solve -y halo --stack' "$PHASES"
	fails 2 '--stack does not apply to a scatter plot; it is for bars'
	try 'svgplot -x solve -y halo -o a.html' "$PHASES"
	fails 2 .html
	[[ ! -e a.html ]]
}

@test "names lose the start that they share, and numbers their padding" {
	try 'svgplot -k bars -x k -y y' "k,y\n$(printf 'results/2026/strong_scaling/ocean_model/%s/final_timing_report,1\\n' small large)"
	shows …small/final_timing_report …large/final_timing_report
	try 'svgplot -k bars -x k -y y' 'k,y\n1024.000000,7\n0.250000,7\n3.10,7\n'
	shows 1024 0.25 3.10
}

@test "benchdiff's bars start at 1, and end in the geometric mean" {
	try 'svgplot -k bars' "${CHANGES}a,new,8,,,faster,\nb,new,0.5,,,slower,\n"
	succeeds
	shows 8.00× 0.50× 2.00× 'geometric mean'
	near "$(ratios "$(attribute height 'class="bar"')")" '1 0.33333 0.33333' 1e-3
	try 'svgplot -k bars' "$PHASES"
	fails 2 '-x COL -y COL'
}

@test "both pictures of changes show failures, zeros, metrics and too few processes" {
	for kind in changes bars; do
		try "svgplot -k $kind" "${CHANGES}a,new,2,1.5,3,faster,1\nb,new,,,,failed,\nc,new,,,,skipped,\nd,new,,,,slower,\n"
		succeeds
		shows failed slower 'Failed in the baseline or in new: b.' 'Skipped in the baseline and in new: c.'
		holds "$(texts)" 'one process'
		try "svgplot -k $kind" "${CHANGES}b,new,,,,failed,\n"
		shows b failed
		try "svgplot -k $kind" 'k,metric,series,speedup,low,high,verdict\na p=8,t,n,2,,,faster\nb p=8,t,n,8,,,faster\na p=8,mem,n,1,,,same\nb p=8,mem,n,9,,,faster\n'
		shows t mem a b 'All have p=8'
		holds "$(texts)" 4.00× 3.00×
		lacks "$(texts)" 'one process'
	done
}

@test "a failed run is not drawn, and the picture says so" {
	try 'svgplot -k bars -x k -y t' 'k,t,status\na,5,ok\nb,0.01,failed\n'
	warns 'did not complete'
	shows '1 run is not drawn: it did not complete.'
	try 'svgplot -k bars -x k -y t --color status' 'k,t,status\na,5,ok\nb,0.01,failed\n'
	succeeds
}

@test "a roofline says how much of the time has no FLOPs, and how near its roof that is" {
	try 'csvderive | roofceil -q --peak-tflops 100 --peak-bandwidth 1000 | svgplot -q' \
		'kernel,flop,bytes,time_us\ngemm,1e9,1e6,60\ncopy,0,1e7,10\nfill,0,1e7,30\n'
	holds "$(texts | paste -sd ' ')" 'They take 40% of the time, at 50% of the memory roof.'
}

@test "--no-notes moves a scaling law out of the picture" {
	try 'scalefit -q -x n -y seconds | svgplot --no-notes' 'n,seconds\n1,64\n2,32\n4,16\n8,8\n16,4\n'
	warns 'seconds = '
	lacks "$(texts)" ' = '
}
