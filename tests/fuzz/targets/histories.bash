# shellcheck shell=bash disable=SC2034

target_stepfind() {
	fuzzer=tools/stepfind
	printf '%s\n' g,x,time_ms a,{1..20},5 a,{21..30},9 b,c{1..12},1 | seed a ab abc abd abef
	printf '%s\n' g,x,time_ms a,{10..60} | sed '2,$s/,\(.*\)/,\1,\1/' | seed a ac ad
	head -n 80 history_synthetic.csv | seed '' c d
}
