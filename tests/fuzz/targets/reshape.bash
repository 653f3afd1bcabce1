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

target_totals() {
	fuzzer=tools/timerank
	seed '' a <<<$'name,calls,time,unit\na,9,40.5,ms\nb,5,21,ms\ntotal,1,3,us\nSum,15,61.5,ms\nMean,5,30.75,ms'
	seed '' <<<$'phase,name,time_us\nf,a,4\nf,b,2\nf total,,6\nTotal,,6\n,all,12\nMax,,4'
	seed '' <<<$'JobID|JobName|Partition|State|time\n1_2+|a|p|FAILED|1 s\n1_2+|batch||COMPLETED|1:00'
}
