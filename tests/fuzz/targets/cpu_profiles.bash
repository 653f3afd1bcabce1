# CPU profiles and flame graphs; core.bash explains the notation.
# shellcheck shell=bash disable=SC2034,SC2016,SC2154

target_perf_script() {
	fuzzer=tools/prof2tsv
	gzip -dc argon_before.txt.gz | sed -n 1,30p | seed '' g
	printf '%s\n' 'a b 1/2 [000] K 3.000004: 5 cycles:u:  5613942480b8 t+0x0 (/bin/dd) ffffffff8187cfb8 f(int) ([k])' \
		'  f.c:1' 'a 1 3.000005: PERF_RECORD_LOST lost 2' 'a 1 3.000006: e:' '  4005b1 La;::b (/x (deleted))' | seed '' g
	printf 'java 19983 cycles:\n\t%16x [unknown] (/lib/a.so)\n\n' 4096 8192 | seed '' g
}

target_profiles() {
	fuzzer=tools/prof2tsv
	printf '%s\n' '# a' 'main;f;g 3' 'main;f (a.py:1) 0.5' | seed '' g
	printf '%s\n' '# Total Lost Samples: 1' "# Samples: 2K of event 'cpu-clock'" '# Event count (approx.): 200' \
		'# Overhead  Samples  Command  Shared Object  Symbol' '# ........  .......  .......  .............  ......' \
		'    75.00%        3  app      app            [.] f' '    20,00%        1  app      libm.so        [k] 0x12' | seed '' g
	printf '%s\n' 'creator: callgrind' 'positions: instr line' 'events: Ir Dr' 'ob=(1) /a' 'fn=(1) main' '0x10 3 20 1' \
		'cob=(2) ???' "cfn=(2) f'2" 'calls=1 0x40 9' '* * 110 8' 'fn=(2)' '+1 -2 110 .' 'totals: 130 1' | seed '' g
	printf '%s\n' ' time seconds seconds calls ms/call ms/call name' '75.00 0.57 0.57 150 3.80 3.80 f(int)' '5.00 0.7 0.19 main' |
		seed '' g
	printf '%s\n' 'flt type max_buf[B] visits time[s]' 'ALL 1,019 8 5.00 100.0 1.00 ALL' '' '* ALL 9 8 1.00 20.0 1.00 ALL-FLT' '' \
		'+ USR 9 8 0.00 80.0 1.00 f' | seed '' g
	printf '%s\n' '@--- Aggregate Time' 'Call Site Time App% MPI% COV' 'Wait '{1..20}' 5e+04 2.00 4.00 0.32' ---- \
		'@--- Callsite Time statistics (all, milliseconds)' 'Name Site' 'Wait 1 0 3 2 2 2 2 4' 'Wait 1 * 3 2 2 2 2 4' '' ---- | seed '' g
	printf '%s\n' '# Events: 1K cycles' '# Overhead  Symbol' '# ........  ......' $'\e[31m    60.15%\e[m  [.]   663c0' | seed '' g
}

target_flame() {
	fuzzer=tools/svgplot
	{
		printf 'function\tstack\tcommand\tevent\tsamples\tcount\n'
		printf 'f\tmain;%s\ta\tc\t1\t%d\n' 'void a<b>::operator()(int)' 5 '<T<U> as V>::f;a/b.c' 9 'x::{lambda(int)#1}::g() const' 2
	} | seed '' a b o q
	printf 'stack\ttime_us\tbase_us\tz\na;b\t1\t0\t1\na;c;é\t0\t2e3\t2\n\t1\t1\t1\n' | seed '' b g o
}
