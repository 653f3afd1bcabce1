#!/usr/bin/env bats
# Figures for papers: PDF, physical sizes, --font-size and --no-notes.

load ../../lib/helpers

XY='x,y\n1,2\n3,5\n'
KERNELS='kernel,precision,arithmetic_intensity,tflops
gemm_large,bf16,2730,700\ngemm_small,fp32,680,50\nattention_4k,fp16,2048,540
layernorm,bf16,1,2.8\nstencil_27pt,fp64,0.5,1.4\n'

needs() {
	command -v "$1" >/dev/null || skip "needs $1"
}

# stream FILE NUMBER: the inflated stream of that object.  gzip complains that the trailer is not
# its own.
stream() {
	local start
	start=$(grep -a -b -A2 -x "$2 0 obj" "$1" | awk -F - '/-stream$/ { print $1; exit }')
	{ printf '\37\213\10\0\0\0\0\0\0\3' && tail -c +$((start + 10)) "$1"; } |
		{ gzip -d 2>/dev/null || :; }
}

content() {
	stream "$1" "$(grep -a -o 'Contents [0-9]*' "$1" | cut -d ' ' -f 2)"
}

@test "a PDF's table finds each object, and its bytes do not change" {
	printf '%b' "$XY" >in.csv
	try 'svgplot -x x -y y -t Title -o p.pdf in.csv && svgplot -x x -y y -t Title -T pdf in.csv >again'
	succeeds
	cmp p.pdf again
	same "$(head -n 1 p.pdf)" '%PDF-1.4'
	same "$(tail -n 1 p.pdf)" '%%EOF'
	same "$(tail -n 2 p.pdf | head -n 1):xref" "$(grep -a -b -x xref p.pdf)"
	same "$(grep -a ' 00000 n $' p.pdf | awk '{ print $1 + 0 ":" NR " 0 obj" }')" \
		"$(grep -a -b -x '[0-9]* 0 obj' p.pdf)"
	same "$(grep -a -c '/FontFile2 ' p.pdf)" 2
	same "$(grep -a -c -e /Type3 -e /Image p.pdf)" 0
}

@test "a length in any unit gives the page's true size" {
	local length
	for length in 4in 10.16cm 101.6mm 288pt 384px 384 '4 IN'; do
		try "svgplot -x x -y y --width '$length' --height 60mm --font-size 7 -o p.pdf" "$XY"
		succeeds
		holds "$(grep -a MediaBox p.pdf)" '[0 0 288 170.08 ]'
	done
	try 'svgplot -x x -y y --width 3.3in --height 2in --font-size 6pt' "$XY"
	holds "$output" 'width="316.8" height="192" viewBox="0 0 475.2 288"'
}

@test "the font size is that of the ticks, and it scales the whole picture" {
	printf '%b' "$XY" >in.csv
	svgplot -x x -y y --width 300 --height 200 in.csv >usual.svg
	svgplot -x x -y y --width 600 --height 400 --font-size 18 in.csv >double.svg
	sed 's/width="600" height="400"/width="300" height="200"/' double.svg | cmp - usual.svg
	svgplot -x x -y y --width 300 --height 200 --dpi 100 -o usual.png in.csv
	svgplot -x x -y y --width 600 --height 400 --font-size 18 --dpi 50 -o double.png in.csv
	cmp <(tail -c +55 usual.png) <(tail -c +55 double.png)
	svgplot -x x -y y --font-size 7 -o p.pdf in.csv
	near "$(content p.pdf | awk 'NR == 1 { scale = $1 } / Tf / { print scale * $3; exit }')" 7 0.001
}

@test "a size that cannot be met is refused or reported" {
	local option
	for option in '--width 3.3inches' '--width in' '--height -2in' '--width 0' '--width nan'; do
		try "svgplot -x x -y y $option" "$XY"
		fails 2 "${option% *}" 3.3in
	done
	try 'svgplot -x x -y y --width 1in' "$XY"
	fails 2 'at least 200 (2.09in)' --font-size
	try 'svgplot -x x -y y --width 3.3in --font-size 18' "$XY"
	fails 2 'at least 400 (4.17in)' '18 points'
	try 'svgplot -x x -y y --width 1e9in' "$XY"
	fails 2 'at most 20000'
	try 'svgplot -x x -y y --font-size 2' "$XY"
	fails 2 'from 4 to 72'
	try "svgplot -x x -y y --width 3in --height 1.3in -t '$(seq 60 | xargs)'" "$XY"
	warns '--height is too little'
}

@test "--no-notes moves each footnote to standard error, once" {
	awk 'BEGIN { print "x,y\n1,"; for (i = 0; i < 7000; i++) print i % 7 "," i % 5 }' >in.csv
	try 'svgplot -q -x x -y y in.csv'
	holds "$output" '1 row is not drawn' '7,000 points.'
	try 'svgplot -x x -y y --no-notes in.csv'
	warns '1 row is not drawn' '7,000 points.'
	same "$(grep -c . <<<"$stderr")" 2
	lacks "$output" 'not drawn' '7,000 points.'
}

@test "a roofline one column wide has all five labels, and any that are lost are counted" {
	printf '%b' "$KERNELS" | roofceil -h h100-sxm >in.tsv
	try 'svgplot --width 3.3in --font-size 7 in.tsv'
	succeeds
	holds "$output" '>gemm_large</text>' '>gemm_small</text>' '>attention_4k</text>' \
		'>layernorm</text>' '>stencil_27pt</text>'
	awk 'BEGIN {
		print "label,arithmetic_intensity,tflops"
		for (i = 1; i <= 12; i++) print "a_kernel_with_a_long_name_" i "," i "," i / 2
	}' | roofceil --peak-tflops 100 --peak-bandwidth 1000 >in.tsv
	try 'svgplot --width 240 --height 180 in.tsv'
	warns "no room for $((12 - $(grep -c '>a_ker.*</text>' <<<"$output"))) labels" --font-size
}

@test "the grid of obstacles is exact, and each label is nearest its own point" {
	unit svgplot/labels
}

@test "the embedded font has sound tables, and each outline lies in its box" {
	unit svgplot/truetype
}

@test "qpdf and poppler accept the PDF, and find its fonts and its text" {
	needs qpdf
	needs pdftotext
	local title='a(b) \ </c> % µs Ядро 行列 😀'
	try "svgplot -x x -y y --color g -t '$title' --xlabel $'bell\\a' -o p.pdf" 'x,y,g\n1,2,)Tj\n3,5,b\n'
	warns "PDF's font lacks"
	try 'qpdf --check p.pdf'
	succeeds
	try 'pdftotext p.pdf - && pdfinfo p.pdf'
	succeeds
	same "$(grep -c -F "$title" <<<"$output")" 2
	holds "$output" ')Tj' $'bell\xef\xbf\xbd'
	same "$(pdffonts p.pdf | awk 'NR > 2 { print $2, $3, $5, $6, $7 }' | uniq)" 'CID TrueType yes yes yes'
}

@test "poppler paints a bar and a raster where they belong, in their colours" {
	needs pdftoppm
	# colours FILE X Y WIDTH HEIGHT: those in a box of the page, in pixels.
	colours() {
		pdftoppm -r 96 -x "$2" -y "$3" -W "$4" -H "$5" "$1" | tail -c $((3 * $4 * $5)) |
			od -An -v -tu1 -w3 | uniq | xargs
	}
	printf 'name,n\na,3\n' | svgplot -k bars -x name -y n --width 240 --height 160 -o bar.pdf
	same "$(colours bar.pdf 130 50 20 40)" '0 114 178'
	printf 'x,y,w,h,r,g,b\n0,0,2,1,255,0,0\n0,1,1,1,0,0,255\n1,1,1,1,0,255,0\n' |
		svgplot --width 300 --height 300 -o raster.pdf
	same "$(colours raster.pdf 100 60 1 140)" '255 0 0 0 0 255'
	same "$(colours raster.pdf 100 200 140 1)" '0 0 255 0 255 0'
}

@test "a picture is never written over its own input" {
	printf '%b' "$XY" >in.csv
	ln -s in.csv link.svg
	cp in.csv other.csv
	local arguments
	for arguments in '-o in.csv in.csv' '-o ./in.csv other.csv in.csv' '-o link.svg in.csv' \
		'-o in.csv <in.csv'; do
		try "svgplot -x x -y y $arguments"
		fails 1 'also the output'
		cmp in.csv other.csv
	done
	try 'svgplot -x x -y y -T svg -o other.csv in.csv'
	succeeds
}

@test "a PDF is not written to a terminal" {
	printf '%b' "$XY" >in.csv
	on_terminal 'svgplot -x x -y y -T pdf in.csv; true'
	holds "$output" 'PDF would garble the terminal'
}

@test "bars that lose their names are counted" {
	try "seq 30 | sed 's/.*/kernel_&,&/; 1i k,n' | svgplot -k bars -x k -y n --width 3.3in --height 2in"
	warns "no room for $((30 - $(grep -c '>kernel_[0-9]*</text>' <<<"$output"))) of the names"
}

@test "on a slide, panels are arranged to fit and a key stands beside its frame" {
	awk 'BEGIN { print "g,x,y"; for (i = 0; i < 16; i++) print i % 8 "," i "," i }' >in.csv
	try 'svgplot -x x -y y --facet g --width 960 --height 330 in.csv'
	succeeds
	holds "$output" 'width="960" height="330"'
	awk 'BEGIN {
		print "label,arithmetic_intensity,tflops"
		for (i = 1; i <= 13; i++) print "a_kernel_with_a_long_name_" i "," i * i "," i / 2
	}' | roofceil --peak-tflops 100 --peak-bandwidth 1000 >in.tsv
	try 'svgplot --width 640 --height 360 in.tsv'
	succeeds
	(($(awk -F '"' '/>Key</ { print int($2) }' <<<"$output") > 320))
}

@test "a gallery links to its PDF files, since a web page cannot show them" {
	try 'svgplot -T pdf --gallery out' 'definition,shape,count\ngemm,8,3\n'
	succeeds
	same "$(head -c 5 out/gemm.pdf)" %PDF-
	grep -q -x -F '[Shapes of gemm](gemm.pdf)' out/README.md
}

@test "with no title and no notes, nothing stands above the panel" {
	roofceil -q -h t4 -p fp32 <<<$'arithmetic_intensity,tflops\n1,0.1' >in.tsv
	try "svgplot -t '' in.tsv"
	succeeds && holds "$output" 'T4</text>'
	try "svgplot -t '' --no-notes in.tsv"
	warns 'note: NVIDIA' T4
	lacks "$output" 'T4</text>'
}

@test "a length with no unit is pointed out, and > fig.pdf gets a PDF" {
	try 'svgplot -x x -y y --width 3.3' "$XY"
	fails 2 'only 3.3 pixels' 3.3in
	try 'svgplot -x x -y y -T pdf > fig.pdf' "$XY"
	succeeds
	[[ -d /proc/self/fd ]] || skip 'the name of standard output is not known here'
	try 'svgplot -x x -y y > fig.pdf' "$XY"
	succeeds
	same "$(head -c 4 fig.pdf)" %PDF
}
