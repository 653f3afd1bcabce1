# Joins, pivots, and csvderive's steps that look at other rows.  See core.bash for the letters.
# shellcheck shell=bash disable=SC2034

target_join() {
	fuzzer=tools/tsvjoin
	printf 'k,x,z\n,ms,\na,08,1\nb,2.0,"#"\n,,3\n\fk;y;z\na;8;1,5\na;2;" "\n' | seed ac abc ace bd bg
}

target_pivot() {
	fuzzer=tools/tsvpivot
	printf 'k,x,y,name\n,ms,B,\na,1,2,p\nb,3,2,"#"\ny,,4,p\n' | seed a b bc d df dg
}

target_windows() {
	fuzzer=tools/csvderive
	printf 'kernel,x,y\na,1,\nb,2,5\na,4,\nTotal,7,5\n' | seed yz yzA yBC kyz yAq
	printf 'Elapsed = -1.7423e+03 s\n1,742.5\t.5 0x1F\n' | seed sD isD
	printf '{"n": 1, "a": [{"x": 1, "b": [{"x": 2}, 3, [4]], "y": {"z": 1}}, null]}\n' | seed t tv ct
	head -8 sacct_steps_synthetic.txt | seed E cE
}
