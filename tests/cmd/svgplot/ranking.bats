#!/usr/bin/env bats
# The picture of timerank's table.

load ../../lib/helpers
load ../../lib/svg

PLACED='kernel,calls,time_us,pct_of_ceiling,bound
gemm<&>,3,6000,75,compute\naxpy,1,3000,50,memory\nnorm,1,1000,,\n'

@test "bars show each key's time and share, and their pale ends the headroom" {
	try 'timerank -q | svgplot' "$PLACED"
	succeeds
	shows 'Where the time goes' 'Time (ms)' '60.0% (3 × 2 ms)' 30.0% 10.0% axpy 'gemm&lt;&amp;&gt;' \
		'10 ms in 5 calls. Reaching the roofs would save 3 ms (30.0%) of that.' 'memory bound' 'compute bound' \
		'no ceiling' '10.0% of the time has no ceiling, so its headroom is unknown.'
	near "$(attribute width 'class="bar' | awk '{ for (i = 1; i <= NF; i++) printf "%s ", $i / $NF }')" '6 3 1' 1e-2
	well_formed
}

@test "a ranking with no ceilings has plain bars, and a long one ends in the rest" {
	awk 'BEGIN { print "kernel,time_us"; for (i = 1; i <= 40; i++) print "k" i "," i }' | timerank >ranking.tsv
	try 'svgplot ranking.tsv'
	succeeds
	same "$(count 'class="bar"')" 20
	shows k40 k21 'Time (µs)' '820 µs in 40 calls.' 'The 20 others, not drawn, take 210 µs (25.6%).'
	lacks "$output" headroom
	try 'timerank --top 30 ranking.tsv | sed 7,31d | svgplot'
	same "$(count 'class="bar"')" 6
	shows others 6.7% 4.9% 'These rows are a part of the ranking, with 29.9% of its total.'
	try 'timerank -q | svgplot' 'kernel,time_us\na,0\n'
	fails 1 'a time'
}

@test "the others keep their share of the time that has no ceiling" {
	try 'timerank -q --top 1 | svgplot' "$PLACED"
	shows '10.0% of the time has no ceiling, so its headroom is unknown.'
}

@test "a narrow picture cuts no shape in two" {
	try 'timerank | svgplot --width 3.3in --font-size 7' 'op,shape,calls,time_us
aten::convolution_backward,4x32x56x56 to 256 fp32,2,3\naten::addmm,7840x10240x2560 fp32,1,1\n'
	succeeds
	shows 75.0%
	same "$(texts | grep '[0-9]x\|x[0-9]' | grep -cv '4x32x56x56\|7840x10240x2560')" 0
	holds "$(texts)" 7840x10240x2560
}

@test "a long ranking fits a terminal of 80 by 24" {
	try "prof2tsv -q '$ROOT/examples/torch_trace.json.gz' | csvderive |
		roofceil -q --roofs '$ROOT/examples/torch_roofs.tsv' | timerank -q | COLUMNS=80 LINES=24 svgplot -T term"
	succeeds
	holds "$output" 'addmm 784x1024x256 fp32' '% compute' ' others'
	(($(wc -l <<<"$output") <= 23))
}
