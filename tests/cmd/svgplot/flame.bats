#!/usr/bin/env bats
# Flame graphs.
# shellcheck disable=SC2154

load ../../lib/helpers
load ../../lib/svg

STACKS='stack\ttime_us\nmain;f;g\t3000\nmain;f\t1000\nmain;h<a&b>\t6000\n'

# box NAME [N]: the left, right and top of the first or Nth frame with this name, in tens of units.
box() {
	grep "class=\"frame\".*<title>$1\$" <<<"$output" | sed -n "${2-1}s/.* d=\"\\([^\"]*\\)\".*/\\1/p" |
		tr -c '0-9.\n' ' ' | awk '{ printf "%.0f %.0f %.0f\n", $1 / 10, $3 / 10, $2 / 10 }'
}

@test "flame: frames stand on their callers, larger ones first, as wide as their time" {
	local main f g h
	try 'svgplot --width 1044' "$STACKS"
	succeeds
	same "$(count 'class="frame"')" 4
	shows '10 ms in all' 'main 100.0%' 'h&lt;a&amp;b&gt; 60.0%' 'f 40.0%' 'g 30.0%'
	holds "$output" $'<title>f\ntotal: 4 ms (40.0%)\nself: 1 ms (10.0%)'
	lacks "$output" '<script'
	read -ra main < <(box main) && read -ra f < <(box f) && read -ra g < <(box g) && read -ra h < <(box 'h.*')
	near "$((main[1] - main[0])) $((h[1] - h[0])) $((f[1] - f[0])) $((g[1] - g[0]))" '100 60 40 30' 0.04
	same "${h[0]} ${f[1]} ${g[0]} ${f[2]}" "${main[0]} ${main[1]} ${f[0]} ${h[2]}"
	((g[2] < f[2] && f[2] < main[2]))
	well_formed
}

@test "flame: the terminal, PNG and PDF" {
	try 'COLUMNS=42 svgplot -T term | tr -d .' "$STACKS"
	succeeds
	holds "$output" $'                        |g 300%\n|h<a&b> 600%' $'|f 400%\n|main 1000%'
	try 'cat >in && svgplot -o a.pdf --width 3.3in in && svgplot -o a.png --dpi 30 in' "$STACKS"
	succeeds
	same "$(head -c 4 a.pdf) $(head -c 4 a.png | tail -c 3)" '%PDF PNG'
}

@test "flame: --focus starts at the outermost match, and shares stay those of the whole" {
	try "svgplot --focus '^f\$'" 'stack\tcount\na;f(int);f(int);g\t3\nb;f(int)\t1\na;ff\t6\n'
	succeeds
	same "$(count 'class="frame"')" 3
	shows '4 (40.0%) of 10 in all' 'f(int) 40.0%' 'f(int) 30.0%' 'g 30.0%'
	try 'svgplot --focus zz' "$STACKS"
	fails 1 'no row has a function that matches --focus'
	try "svgplot --focus '('" "$STACKS"
	fails 2 'regular expression'
}

@test "flame: unlike events get a panel each, and several commands a frame each" {
	try svgplot 'function\tstack\tcommand\tevent\tcount\nf\tf\ta\tcycles\t300\nf\tf\tb\tcycles\t100\nf\tf\ta\tfaults\t5\n'
	succeeds
	shows '400 cycles' '5 faults' 'a 75.0%' 'b 25.0%' 'f 100.0%'
	same "$(count 'class="frame"')" 5
}

@test "flame: two profiles share a scale, and a stack that has gone is still seen" {
	local before after
	try svgplot 'stack\ttime_us\tbase_us\nmain;f\t2000\t1000\nmain;gone\t0\t3000\n'
	succeeds
	shows 'Before: 4 ms' 'After: 2 ms' 'gone 3 ms' 'f +1 ms' 'main −2 ms'
	read -ra before < <(box main 1) && read -ra after < <(box main 2)
	near $((before[1] - before[0])) $((2 * (after[1] - after[0]))) 0.04
	same "$(attribute fill 'frame.*<title>gone$') $(count '<title>gone$')" '#2f6db5 1'
}

@test "flame: a long name loses its parameters and then its scopes, never its function" {
	local name='void geo::Mesh<float, std::allocator<float> >::smooth(std::vector<int> const&) const'
	try svgplot "stack\tcount\nmain;$name\t500\nmain;a;$name\t110\nmain;b;$name\t60\nmain\t330\n"
	succeeds
	shows 'geo::Mesh::smooth 50.0%' 'Mesh::smooth' 'smooth'
	holds "$output" 'allocator&lt;float&gt; &gt;::smooth(std::vector'
}

@test "flame: a huge or deep profile makes a small picture, which says what it leaves out" {
	try "awk 'BEGIN { print \"stack\tcount\"; for (i = 0; i < 20000; i++) print \"main;f\" i % 100 \";g\" i \"\t1\" }' | svgplot"
	succeeds
	same "$(count 'class="frame"')" 101
	awk 'BEGIN { print "stack\tcount"; for (i = 1; i <= 400; i++) print (s = s "f;") "g\t1" }' >deep
	try 'svgplot deep'
	# Levels 41 to 296 are drawn, and 105 of the 400 stacks are deeper.
	shows 'Deeper frames, with 26.2% of the total, are not drawn.' \
		'The lowest levels, which most stacks share, are left out.'
	try 'svgplot --height 200 deep'
	succeeds
	same "$(attribute height '^<svg')" 200
}

@test "flame: weights that cannot be drawn, and a column named stack that holds no calls" {
	try svgplot 'stack\tcount\na;b\t-1\n'
	fails 1 'stdin:2' negative
	try svgplot 'stack\tbytes\na;b\t8\n'
	fails 1 'name the weight with -y'
	try 'svgplot -y bytes' 'stack\tbytes\na;b\t8\na\t\n'
	warns '1 row is not drawn'
	shows '8 bytes'
	try svgplot 'stack\tcount\ncuda\t1\nrocm\t2\n'
	fails 1 'no kind of plot suits'
}

@test "short names of functions keep their scopes" {
	unit schema/function_name
}
