#!/usr/bin/env bats
# svgplot's roofline.

load ../../lib/helpers
load ../../lib/svg

# A device whose ridge is at 100 FLOP/byte.
ROOF='roofceil -q --peak-tflops 100 --peak-bandwidth 1000'
POINTS='arithmetic_intensity\ttflops'
PAIRS="series\tlabel\tpair\t$POINTS
Original\tn=1024\tp\t10\t2\nOptimized\tn=1024\tp\t20\t5
Original\tn=16\tq\t200\t50\nOptimized\tn=16\tq\t900\t40\n"

# Arrows' heads are the only triangles with no rim.
arrows() { count '^<path d="M[^ ]* [^ ]*L[^ ]* [^ ]* [^ ]* [^ ]*Z" fill="#[0-9a-f]*"/>'; }

key() { texts | sed -n '/^Key$/,$p' | sed '1d;/^Roofs: /d' | paste -sd ' '; }

@test "the roof is labelled with its figures, its ridge and its device" {
	try 'roofceil -h max-1550 -p fp16 | svgplot' "$POINTS\n10\t5\n"
	succeeds
	well_formed
	shows 'Intel Data Center GPU Max 1550 (PVC)' 'FP16 839 TFLOP/s' 'DRAM 3276 GB/s' \
		'ridge 256 FLOP/byte' 'Arithmetic intensity (FLOP/byte)' 'Performance (TFLOP/s)'
	holds "$(grep 'GB/s</text>' <<<"$output")" 'rotate(-'
	holds "$output" '10 FLOP/byte, 5 TFLOP/s, 15.3% of the roof'
	try 'roofceil -h max-1550 -p fp16 | svgplot -t Mine' "$POINTS\n10\t5\n"
	shows Mine 'Intel Data Center GPU Max 1550 (PVC)'
}

@test "a point at the ridge lies on the roof's corner" {
	try "$ROOF | svgplot" "$POINTS\n100\t100\n"
	succeeds
	local point
	point="$(attribute cx 'class="point"') $(attribute cy 'class="point"')"
	[[ $point =~ ^[0-9.]+\ [0-9.]+$ ]]
	# Each of the two ceilings has its far end, the corner, and a step past the corner.
	same "$(attribute d 'stroke-width="2"' | tr ML '  ' | awk '{ print $3, $4, $9, $10 }')" \
		"$point $point"
}

@test "the axes hold every point, even far above the roof" {
	try "$ROOF | svgplot" "$POINTS\n1e-9\t1e9\n1e12\t1e-7\n"
	succeeds
	same "$(count 'class="point"')" 2
	shows 'ridge 100 FLOP/byte'
}

@test "a peak under 1 TFLOP/s is shown in GFLOP/s" {
	try 'roofceil --peak-tflops 0.4 --peak-bandwidth 50 | svgplot' "$POINTS\n2\t0.05\n"
	succeeds
	shows 'Performance (GFLOP/s)' 'peak 400 GFLOP/s'
	holds "$output" '2 FLOP/byte, 50 GFLOP/s, 50% of the roof'
}

@test "a row with no tflops is hollow on the roof, and the legend says so" {
	try "$ROOF | svgplot" "$POINTS\n10\t\n10\t10\n"
	succeeds
	shows 'not measured: on the roof'
	same "$(attribute fill 'class="point"')" '#ffffff #0072b2'
	near "$(attribute cy 'class="point"' | awk '{ print $1 / $2 }')" 1
	try "$ROOF | svgplot" 'arithmetic_intensity\n1\n900\n'
	warns 'no row has tflops'
}

@test "rows with no intensity or no FLOPs are counted, and rows of --all-roofs are not" {
	try 'roofceil -q -h a100-sxm-80gb --all-roofs | svgplot' "label\t$POINTS\na\t1\t1\nb\t\t\nc\t0\t0\n"
	warns '1 row is not drawn: its intensity or rate is unknown' '1 row is not drawn: it has no FLOPs'
	same "$(count 'class="point"')" 1
	shows 'FP64 9.7 TFLOP/s' 'FP64-matrix, FP32 19.5 TFLOP/s' 'FP16, BF16 312 TFLOP/s' 'INT8 624 TFLOP/s'
	same "$(count 'stroke-width="2"')" 2
}

@test "a table without roofceil's columns, or with a bad peak, is refused" {
	try svgplot "$POINTS\tceiling_tflops\n1\t1\t1\n"
	fails 1 peak_tflops roofceil
	try svgplot "$POINTS\tceiling_tflops\tpeak_tflops\tpeak_gbps\n1\t1\t1\t5\t-3\n"
	fails 1 'stdin:2' peak_gbps -3
}

@test "each device has a panel on shared axes, and arrows stay within one" {
	try 'roofceil -p fp16 | svgplot --connect' "hardware\tseries\tpair\t$POINTS
max-1550\tbase\tp\t10\t2\nmi300x\tbase\tp\t10\t2\nmi300x\tnew\tp\t10\t8\n"
	succeeds
	shows 'Intel Data Center GPU Max 1550 (PVC)' 'AMD Instinct MI300X' 'DRAM 5300 GB/s' 4.00×
	near "$(attribute cy '<circle.*class="point"' | awk '{ print $1 / $2 }')" 1
	same "$(arrows)" 1
}

@test "the series picks colour and marker, or the marker alone beside a family" {
	local rows='a\tgemm\t1\t0.1\nb\tgemm\t2\t0.2\na\tnorm\t3\t0.3\n'

	try "$ROOF | svgplot" "Backend\tother\t$POINTS\n$rows"
	succeeds
	same "$(attribute fill 'class="point"')" '#0072b2 #d55e00 #0072b2'
	try "$ROOF | svgplot --family other" "Backend\tother\t$POINTS\n$rows"
	succeeds
	shows Other gemm norm Backend a b
	same "$(attribute fill 'class="point"')" '#0072b2 #0072b2 #d55e00'
	same "$(count '<circle.*class="point"')" 2
}

@test "--series-order fixes the legend and the colours" {
	try "$ROOF | svgplot --series-order Optimized,Original" "$PAIRS"
	succeeds
	same "$(texts | grep '^O' | paste -sd ' ')" 'Optimized Original'
	same "$(attribute fill 'class="point"')" '#d55e00 #0072b2 #d55e00 #0072b2'
	try "$ROOF | svgplot --series-order Absent,Optimized" "$PAIRS"
	warns Absent
	same "$(attribute fill 'class="point"')" '#009e73 #d55e00 #009e73 #d55e00'
}

@test "--connect gives the ratio to the baseline, even under 1" {
	try "$ROOF | svgplot --connect" "$PAIRS"
	succeeds
	same "$(arrows)" 2
	shows 2.50× 0.80×
	try "$ROOF | svgplot --connect --baseline optimized" "$PAIRS"
	succeeds
	shows 0.40× 1.25×
	try "$ROOF | svgplot --connect --baseline Orignal" "$PAIRS"
	fails 1 'did you mean Original' 'column "series"' --series
}

@test "among several others the head is opt..., and with no baseline there is no ratio" {
	try "$ROOF | svgplot --connect" "series\tpair\t$POINTS
vendor\tp\t50\t40\nopt2\tp\t50\t6\nbefore\tp\t50\t2\n"
	succeeds
	same "$(texts | grep ×)" 3.00×
	try "$ROOF | svgplot --connect" "series\tpair\t$POINTS\na\tp\t50\t40\nb\tp\t50\t6\n"
	succeeds
	same "$(arrows)" 1
	lacks "$(texts)" ×
}

@test "--connect says when it has nothing to join, or must choose a baseline" {
	try "$ROOF | svgplot --connect" "$POINTS\n1\t1\n"
	warns 'nothing to join' --pair
	try "$ROOF | svgplot --connect" "series\tpair\t$POINTS\nbase\tp\t9\t1\nbase\tp\t9\t2\nnew\tp\t9\t8\n"
	warns '1 pair has several rows of the baseline' 'no ratio'
	lacks "$(texts)" 8.00× 4.00×
}

@test "the key is in alphabetical order with numbers by value, and wins over --annotate" {
	try "$ROOF | svgplot --connect --annotate --key" "${PAIRS}Original\tAlone\t\t3\t1\n"
	succeeds
	same "$(key)" 'FLOP/s ratio 1 Alone 2 n=16 0.80× 3 n=1024 2.50×'
	same "$(texts | grep -c n=16)" 1
}

@test "unasked, few labels are annotated, some dozens keyed, and more left out" {
	rows() { printf 'label\t%b\n' "$POINTS" && seq "$1" | awk '{ print "k" $1 "\t" $1 * $1 "\t" $1 / 9 }'; }
	rows 5 >few && rows 30 >dozens && rows 200 >many
	try "$ROOF few | svgplot"
	succeeds
	shows k1 k5
	lacks "$(texts)" Key
	try "$ROOF dozens | svgplot"
	succeeds
	holds "$(key)" '9 k9 10 k10'
	try "$ROOF many | svgplot"
	succeeds
	lacks "$(texts)" k1
	try "$ROOF few | svgplot --no-labels"
	lacks "$(texts)" k1
}

@test "points on one spot share their labels, and rows that share a label share a colour" {
	try "$ROOF | svgplot" "label\t$POINTS\na\t5\t1\nb\t5\t1\n"
	shows 'a, b'
	try "$ROOF | svgplot" "kernel\t$POINTS\na\t5\t1\na\t6\t1\na\t7\t1\nb\t5\t2\nb\t6\t2\nb\t7\t2\n"
	succeeds
	same "$(attribute fill 'class="point"')" '#0072b2 #0072b2 #0072b2 #d55e00 #d55e00 #d55e00'
}

@test "a long name is short in the picture and whole in the tooltip" {
	try "$ROOF | svgplot" "kernel\t$POINTS\nvoid at::native::fill_kernel<float>(float*, int)\t5\t1\n"
	succeeds
	shows fill_kernel
	holds "$output" '<title>void at::native::fill_kernel&lt;float&gt;(float*, int)'
}

@test "a kernel's memory levels are joined, with one label, under ceilings of their colours" {
	try 'roofceil -h a100-sxm-80gb -p fp16 --ceiling l2=5000 | svgplot' "kernel\tmemory_level\t$POINTS
gemm\tdram\t60\t14\ngemm\tl2\t9\t14\nspmv\tdram\t0.2\t0.2\nspmv\tl2\t0.1\t0.2\n"
	succeeds
	shows 'Memory level' DRAM L2 'DRAM 2039 GB/s' 'L2 5000 GB/s'
	same "$(texts | grep -c -e gemm -e spmv)" 2
	same "$(count 'stroke-width="1.4"')" 2
	same "$(attribute stroke 'stroke-width="2"')" '#1a1a1a #0072b2 #d55e00'
}

@test "many rows with long names stay under 5 MB" {
	awk -v points="$POINTS" 'BEGIN {
		name = sprintf("%100s", ""); gsub(/ /, "\\&", name)
		print "label\tseries\tfamily\t" points
		for (i = 1; i <= 40000; i++)
			print name i "\t" name i % 8 "\t" name i % 3 "\t" 1.01 ^ (i % 997) "\t" 1.01 ^ (i % 461)
	}' >in
	try "$ROOF in | svgplot | wc -c"
	warns 'no room for the labels of 2 lines'
	((output > 1000000 && output < 5000000))
}

@test "every ceiling of every preset has its label" {
	local preset
	csvderive "$ROOT/examples/roofline_synthetic.csv" >in
	for preset in $(roofceil --list-hardware | awk -F '\t' '/\tfp32\t/ { print $1 }'); do
		try "roofceil -q -h $preset -p fp32 --all-roofs in | svgplot --no-labels"
		succeeds
		holds "$(texts)" FP32 GB/s
	done
	[[ $preset ]]
}

@test "ratios stand on the arrows, or only in the key if the arrows are a tangle" {
	pairs() {
		printf 'series\tpair\t%b\n' "$POINTS"
		seq 6 | awk -v turn="$1" '{
			print "base\tp" $1 "\t200\t" 2 ^ $1
			print "new\tp" $1 "\t9000\t" 1.5 * 2 ^ (turn ? 7 - $1 : $1)
		}'
	}
	pairs 0 >apart && pairs 1 >tangled
	try "$ROOF apart | svgplot --connect --key"
	succeeds
	same "$(texts | grep -c ×)" 12
	try "$ROOF tangled | svgplot --connect --key"
	succeeds
	same "$(texts | grep -c ×)" 6
	holds "$(key)" '1 p1 48.0×' '6 p6 0.047×'
}

@test "numbers on one spot are in order, and a lone label of many rows is given once" {
	try "$ROOF | svgplot --key" "label\t$POINTS\nb\t5\t1\nc\t5\t1\na\t5\t1\n"
	shows '1, 2, 3'
	try "$ROOF | svgplot" "kernel\t$POINTS\naxpy(float*)\t1\t0.1\naxpy(float*)\t9\t1\naxpy(float*)\t90\t9\n"
	same "$(texts | grep axpy)" axpy
}

@test "a terminal without colour has no legend of colours" {
	local table="series\tfamily\t$POINTS\nold\tgemm\t5\t1\nnew\tscan\t50\t9\n"
	try "$ROOF | svgplot -T term" "$table"
	succeeds
	holds "$output" old new
	lacks "$output" gemm
	printf '%b' "$table" >in
	on_terminal "$ROOF in | TERM=xterm svgplot"
	holds "$output" old gemm
}

@test "an arrow with no baseline is explained, and on a terminal --baseline is named" {
	printf '%b' "series\tpair\t$POINTS\nv1\tp\t50\t40\nv2\tp\t50\t6\n" >in
	try "$ROOF in | svgplot --connect"
	succeeds
	holds "$(texts)" 'no baseline'
	try "$ROOF in | svgplot --baseline v1"
	succeeds
	shows 0.15×
	lacks "$(texts)" 'no baseline'
	on_terminal "$ROOF in | svgplot --connect -o p.svg"
	holds "$output" regression --baseline
}

@test "with no label, a column of names is taken, or else the first of text" {
	try "$ROOF | svgplot" "size\tnote\tdevice_name\tcase_name\tengine_type\t$POINTS\n7\tslow\tgpu0\tfirst\tgraph\t5\t1\n"
	succeeds
	shows first graph 'Engine type'
	lacks "$(texts)" slow gpu0
	try "$ROOF | svgplot" "size\ttimestamp\tvariant\tnote\t$POINTS\n7\tnoon\tcausal\tslow\t5\t1\n"
	shows causal
	lacks "$(texts)" slow noon
	try "$ROOF | svgplot" "note\tpair\t$POINTS\nslow\tgemm\t5\t1\n"
	shows gemm
	try "$ROOF | svgplot" "$POINTS\n5\t1\n"
	lacks "$(texts)" memory custom
}

@test "kernels with no FLOPs get a footnote, or if they are all there is, a command that draws them" {
	printf 'kernel\tgbps\t%b\ncopy\t250\t0\t0\nfill\t500\t0\t0\n' "$POINTS" >in
	try "$ROOF in | svgplot"
	fails 1 '2 rows do no FLOPs' 'try -k bars -x kernel -y pct_of_ceiling'
	try "$ROOF in | svgplot ${stderr##*try }"
	succeeds
	shows copy 25 fill 50
	printf 'gemm\t100\t50\t5\n' >>in
	try "$ROOF in | svgplot"
	warns '2 rows are not drawn'
	shows '2 rows have no FLOPs, and no place on these axes.'
}

@test "--color picks the colour, and leaves the marker to a series" {
	local rows='a\tgemm\t1\t0.1\nb\tgemm\t2\t0.2\na\tnorm\t3\t0.3\n'

	try "$ROOF | svgplot --color version" "version\top\t$POINTS\n$rows"
	succeeds
	same "$(attribute fill 'class="point"')" '#0072b2 #d55e00 #0072b2'
	try "$ROOF | svgplot --color what" "series\twhat\t$POINTS\n$rows"
	succeeds
	same "$(attribute fill 'class="point"')" '#0072b2 #0072b2 #d55e00'
	same "$(count '<circle.*class="point"')" 2
	try "$ROOF | svgplot --color series --family op" "series\top\t$POINTS\n$rows"
	fails 2 --color --family
}

@test "bandwidths that run close together are labelled along their slopes, and both axes in powers" {
	try 'roofceil -q --peak-tflops 0.3 --peak-bandwidth 70 --ceiling l1=1000 --ceiling l2=540 \
		--ceiling l3=290 --all-roofs | svgplot' "$POINTS\n2e-5\t2e-8\n0.3\t0.02\n"
	succeeds
	same "$(count 'rotate(-.*GB/s</text>')" 4
	same "$(texts | grep -c '^0\.0')" 0
}

@test "a terminal lists many ceilings from the top, and gives each device the whole width" {
	try "COLUMNS=120; export COLUMNS; $ROOF --ceiling l2=3000 --ceiling l1=9000 --all-roofs | svgplot -T term" "$POINTS\n5\t1\n"
	succeeds
	holds "$output" 'Slopes, from the top: L1 9000 GB/s; L2 3000 GB/s; DRAM 1000 GB/s' 'peak 100 TFLOP/s'
	same "$(grep -c GB/s <<<"$output")" 1
	try 'roofceil -p fp16 | svgplot -T term' "hardware\t$POINTS\nmax-1550\t10\t2\nmi300x\t10\t2\n"
	succeeds
	same "$(grep -c -e 'Max 1550' -e MI300X <<<"$output")" 2
}

@test "a roofline is logarithmic already, so --logx and --logy change nothing" {
	printf '%b' "$PAIRS" | $ROOF >in
	try 'svgplot --logx --logy in'
	succeeds
	same "$(count 'class="point"')" 4
	same "$output" "$(svgplot in)"
}

@test "--size gives each point an area, and with many labels only the largest are named" {
	try "$ROOF | svgplot --size time_us" "time_us\t$POINTS\n25\t1\t0.5\n100\t10\t5\n"
	succeeds
	same "$(attribute r 'class="point"')" '12 6'
	shows time_us 100 20
	holds "$output" 'time_us: 25'
	{ printf 'label\ttime_us\t%b\n' "$POINTS" && seq 60 | awk '{ print "k" $1 "\t" $1 "\t" $1 * $1 "\t" $1 / 9 }'; } >in
	try "$ROOF in | svgplot --size time_us"
	succeeds
	same "$(texts | grep '^k' | paste -sd ' ')" 'k53 k54 k55 k56 k57 k58 k59 k60'
}

@test "under --size, a trace's repeated calls are one point, with their total time and its share" {
	# 1 us at 8 TFLOP/s and 3 us at 4 are 20 MFLOP in 4 us.
	local rows="time_us\tshape\t$POINTS\n1\t1\ta\t50\t8\n1\t1\tb\t50\t9\n1\t3\ta\t50\t4\n1\t15\tcopy\t\t\n"
	try "$ROOF | svgplot --size time_us" "calls\t$rows"
	warns '1 row is not drawn'
	same "$(attribute r 'class="point"')" '12 6'
	holds "$output" '50 FLOP/byte, 5 TFLOP/s' 'time_us: 4'
	shows 'Calls that repeat are one point, with their total time.' 'The points are 25% of the time.'
	try "$ROOF | svgplot --size time_us" "threads\t$rows"
	same "$(count 'class="point"')" 3
}

@test "a --color of many numbers is a colour bar, and leaves the marker to the series" {
	{ printf 'series\twatts\t%b\n' "$POINTS" && seq 12 | awk '{ print "s" $1 % 2 "\t" $1 "\t" $1 "\t0.5" }'; } >in
	try "$ROOF in | svgplot --color watts"
	succeeds
	same "$(attribute fill 'class="point"' | cut -d ' ' -f 1,12)" '#440154 #fde725'
	same "$(count '<circle.*class="point"')" 6
	shows watts s0 s1
	try "cut -f 2- in | $ROOF | svgplot --color watts"
	succeeds
	same "$(attribute fill '<circle.*class="point"' | cut -d ' ' -f 1,12)" '#440154 #fde725'
}

@test "a footnote says whose figures the roofs are" {
	local rows="memory_level\t$POINTS\ndram\t9\t1\nl2\t2\t1\n"
	try 'roofceil -h a100-sxm-80gb -p fp32 | svgplot' "$POINTS\n9\t1\n"
	shows 'Roofs: datasheet peaks.'
	try "$ROOF | svgplot" "$POINTS\n9\t1\n"
	shows "Roofs: the user's own figures."
	try 'roofceil -h a100-sxm-80gb -p fp32 --ceiling l2=5000 | svgplot' "$rows"
	shows "Roofs: datasheet peaks, and the user's own for L2."
	try 'roofceil -h a100-sxm-80gb -p fp32 --ceiling dram=1800 | svgplot' "$POINTS\n9\t1\n"
	shows "Roofs: datasheet peaks, and the user's own for DRAM."
}

@test "memory levels are joined only within one run, in whatever order the rows come" {
	local roof='roofceil --ceiling fp64=10,l1=9000,dram=900' header="kernel\tmemory_level\t$POINTS\n"
	try "$roof | svgplot" "${header}triad\tl1\t0.1\t0.5\ntriad\tdram\t0.1\t0.05\n"
	succeeds
	same "$(count 'stroke-width="1.4"') $(texts | grep -c triad)" '0 2'
	try "$roof | svgplot" "${header}k\tl1\t1\t2\nk\tl1\t1\t0.5\nk\tdram\t8\t2.001\nk\tdram\t8\t0.5\n"
	succeeds
	# Both lines are level, give or take the rounding of 2.001.
	same "$(attribute d 'stroke-width="1.4"' | tr ML '  ' | awk '{ print NF, int($2 - $4), int($6 - $8) }')" '8 0 0'
}

@test "a row with no FLOPs brings no compute roof, unless all roofs are asked for" {
	printf 'precision\tgbps\t%b\nbf16\t10\t100\t1\nfp64\t10\t0\t0\n' "$POINTS" >in
	try 'roofceil -h mi300x in | svgplot'
	warns '1 row is not drawn'
	holds "$(texts)" BF16
	lacks "$(texts)" FP64
	try 'roofceil -h mi300x --all-roofs in | svgplot'
	holds "$(texts)" 'FP64 '
}

@test "a table that cannot give a roofline is told what it lacks" {
	try 'svgplot -k roofline' 'kernel\tflop\ttime_us\na\t1\t2\n'
	fails 1 'needs bytes'
	try svgplot 'kernel\tflop\tbytes\na\t1\t2\n'
	fails 1 'run csvderive first'
}

@test "thinning keeps every lone point, rare look and largest size, and loses no count" {
	unit svgplot/crowd
}

@test "a crowd that is thinned as it is read keeps its outlier, its rare series and its total" {
	awk -v points="$POINTS" 'BEGIN {
		roof = "\t9\t100\t1000"
		print "label\tseries\t" points "\tceiling_tflops\tpeak_tflops\tpeak_gbps"
		for (i = 1; i <= 319998; i++) print "k" i % 40 "\tusual\t" 1000 + i % 997 "\t" 10 + i % 11 roof
		print "hidden\trare\t1500\t15" roof "\nlone\tusual\t1500\t25" roof
	}' >in
	try 'svgplot in'
	succeeds
	holds "$output" '<title>hidden' '<title>lone' '>320,000 points.'
	same "$(awk '/class="point"/ { n++ } /^and [0-9]* more here/ { n += $2 } END { print n }' <<<"$output")" 320000
}

@test "close repeats share a label wherever they lie, and distant ones do not" {
	# 10 ^ (1 / 24) is 1.1007, so 1.09 and 1.11 round to different twelfths of a decade.
	try 'roofceil -h t4 -p fp32 | svgplot --annotate' \
		'series,label,arithmetic_intensity,tflops\na,k,50,1.09\na,k,50,1.11\na,k,50,4\n'
	succeeds
	same "$(texts | grep -cx k)" 2
}
