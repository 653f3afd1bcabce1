#!/usr/bin/env bats
# prof2tsv on folded stacks, callgrind, gprof, Score-P and mpiP.  The inputs are synthetic.
# shellcheck disable=SC2154

load ../../lib/helpers

@test "folded: repeated stacks add up, and frames can hold spaces and numbers" {
	try prof2tsv '# a comment\nmain;f (a.py:1) 3\r\n\nmain;thread 2 0.5\nmain;f (a.py:1) 4\nidle 1\n'
	succeeds
	prints 'function\tstack\tcount\nf (a.py:1)\tmain;f (a.py:1)\t7\nidle\tidle\t1\nthread 2\tmain;thread 2\t0.5'
}

@test "folded: a bad line, a cut one and two counts a line" {
	try prof2tsv 'a;b 1\na;c 2\na;d\n'
	fails 1 'stdin:3: "a;d" is not a stack and a count'
	try 'prof2tsv --lenient' 'a;b 1\na;c 2\na;d\n'
	warns '1 bad line was skipped'
	try prof2tsv 'a;b 1\na;c 2\na;d'
	fails 1 'stdin:3:' 'cut short' --lenient
	try prof2tsv 'a;b 1\na;c 2'
	warns 'cut short'
	same "$(cells count)" '2 1'
	try prof2tsv 'a;b 1 5\na;c 2 6\n'
	fails 1 'two counts' 'timerank --baseline'
}

@test "a table with semicolons or padded numbers is not taken for a profile" {
	try prof2tsv 'name;date\na;May 5\nb;May 6\nc;May 7\n'
	fails 1 'no export that prof2tsv knows'
	try prof2tsv '           401234 add\n           401238 sub\n'
	fails 1 'no export that prof2tsv knows'
}

CALLGRIND="# callgrind format
creator: callgrind-3.19.0
positions: instr line
events: Ir Dr
summary: 137 9

ob=(1) /bin/app
fn=(1) main
0x10 3 20 1
cfn=(2) fib(int)
calls=1 0x40 9
* * 110 8
cob=(2) /lib/libm.so.6
cfn=(3) 0x0000000000001260
calls=4 0x99 0
+1 * 7
jump=3 +4 *
* *
fn=(2)
0x40 9 10 3
cfn=(4) fib(int)'2
calls=2 0x40 9
* * 100 5
fn=(4)
-8 +1 100 5
ob=(2)
fn=(3)
0x99 0 7
totals: 137 9
"

@test "callgrind: own costs and calls for each event, with a recursion as one function" {
	try prof2tsv "$CALLGRIND"
	succeeds
	prints 'function\tevent\tcount\tcalls\nfib(int)\tIr\t110\t3\nmain\tIr\t20\t\n[libm.so.6]\tIr\t7\t4
fib(int)\tDr\t8\t3\nmain\tDr\t1\t\n[libm.so.6]\tDr\t0\t4'
}

@test "callgrind: an object that old versions leave without a name" {
	try "sed 's/^cob=(2).*/cob=(2)/' | prof2tsv" "$CALLGRIND"
	succeeds
	holds "$output" $'[unknown]\tIr\t7\t4'
}

@test "callgrind: a cut or damaged file is refused" {
	try "sed '\$d' | prof2tsv" "$CALLGRIND"
	fails 1 'cut short'
	try "sed 's/^fn=(2)/fn=(9)/' | prof2tsv" "$CALLGRIND"
	fails 1 'stdin:19: (9) has not been given a name'
	try "sed 's/ 20 1/ 2o 1/' | prof2tsv" "$CALLGRIND"
	fails 1 'stdin:9: "2o" is not a count'
}

@test "callgrind: a real run agrees with its own total" {
	[[ -z ${EMULATED-} ]] && valgrind --tool=callgrind --callgrind-out-file=out true 2>/dev/null ||
		skip 'needs valgrind'
	try "prof2tsv out | awk -F '\t' '{ sum += \$3 } END { print sum }'"
	succeeds
	prints "$(sed -n 's/^totals: //p' out)"
}

GPROF='Flat profile:

Each sample counts as 0.01 seconds.
  %   cumulative   self              self     total
 time   seconds   seconds    calls  ms/call  ms/call  name
 75.00      0.57     0.57      150     3.80     3.80  f(int, char*)
 25.00      0.76     0.19                             main
'

@test "gprof: the flat profile, and not the call graph" {
	try prof2tsv "$GPROF\n %  the percentage\n\f\nindex % time    self  children    called     name\n[1] 100.0 0.19 0.57 main [1]\n"
	succeeds
	prints 'function\tcalls\ttime_us\nf(int, char*)\t150\t570000\nmain\t\t190000'
	try "sed '\$d' | prof2tsv" "$GPROF"
	same "$(cells function) $(cells time_us)" 'f(int, char*) [not listed] 570000 190000'
	try "sed 's/main/main [2]/' | prof2tsv" "$GPROF"
	same "$(cells function)" 'f(int, char*) main'
	try "sed 's/0.19/O.19/' | prof2tsv" "$GPROF"
	fails 1 'stdin:7:' 'is not a row'
}

@test "Score-P: regions and not their groups, with a filter's marks or with hits" {
	local groups='flt     type max_buf[B]    visits time[s] time[%] time/visit[us]  region
         ALL  1,019,921 2,000,004    9.00   100.0           4.50  ALL
         USR  1,019,000 2,000,000    6.00    66.7           3.00  USR\n'
	try prof2tsv "$groups
 +       USR  1,019,000 2,000,000    6.00    66.7           3.00  T square(T) [with T = float]
         MPI        921         4    3.00    33.3      750000.00  MPI_Wait\n"
	succeeds
	prints 'function\tcalls\ttime_us\nT square(T) [with T = float]\t2000000\t6000000\nMPI_Wait\t4\t3000000'
	try prof2tsv 'flt type max_buf[B] visits hits time[s] time[%] time/visit[us] region
ALL 9 8 7 5.00 100.0 1.00 ALL\n\nUSR 9 8 7 4.00 80.0 1.00 f\n'
	same "$(cells function) $(cells calls) $(cells time_us)" 'f [not listed] 8 _ 4000000 1000000'
	try prof2tsv "$groups
 *       ALL        921         4    3.00    33.3      750000.00  ALL-FLT
 +       FLT  1,019,000 2,000,000    6.00    66.7           3.00  FLT

 +       USR  1,019,000 2,000,000    9.00   100.0           4.50  f
 -       MPI        921         4    0.00     0.0          17.38  MPI_Wait\n"
	succeeds
	prints 'function\tcalls\ttime_us\nf\t2000000\t9000000\nMPI_Wait\t4\t69.52'
	try prof2tsv "$groups"
	fails 1 'scorep-score -r'
}

@test "mpiP: call sites add up by function, and the sites past the twentieth keep their share" {
	local top='@ mpiP\n@--- Aggregate Time (top twenty, descending, milliseconds) ---\n-------\n'
	try prof2tsv "${top}Call Site Time App% MPI% Count COV\nWait 8 5e+04 25.00 50.00 7 0.32
Barrier 4 2e+04 10.00 20.00 2 0.65\nWait 5 1e+04 5.00 10.00 1 0.56\n-------
@--- Aggregate Sent Message Size (top twenty, descending, bytes) ---\nSend 7 320 1.92e+06 6e+03 99.96\n"
	succeeds
	prints 'function\tcalls\ttime_us\nWait\t8\t60000000\nBarrier\t2\t20000000\n[not listed]\t\t20000000'
	try prof2tsv "${top}Call Site Time App% MPI% COV\nTest 29 0.948 0.02 100.00 0.00\n"
	prints 'function\ttime_us\nTest\t948'
}

@test "mpiP: past twenty call sites, the statistics of every site give a function's whole time" {
	printf '%s\n' '@--- Aggregate Time (top twenty) ---' 'Call Site Time App% MPI% Count COV' \
		'Wait '{1..20}' 6 2.00 4.00 3 0.00' ---- >top
	printf '%s\n' '@--- Callsite Time statistics (all, milliseconds): 25' ---- 'Name Site Rank Count' >title
	printf 'Wait %d 0 3 2 2 2 2.00 4.00\nWait 1 * 3 2 2 2 2.00 4.00\n\n' {1..25} | cat top title - >short
	try '{ cat short; echo ----; } | prof2tsv'
	succeeds
	prints 'function\tcalls\ttime_us\nWait\t75\t150000'
	try 'prof2tsv short'
	prints 'function\tcalls\ttime_us\nWait (listed part)\t60\t120000\n[not listed]\t\t30000'
	printf '%s\n' '@--- Callsite Time statistics (all callsites, milliseconds): 25' 'Name Site Tasks' \
		'Wait '{1..25}' 2 4 3 2 0 1' ---- >>top
	try 'prof2tsv top'
	prints 'function\ttime_us\nWait\t150000'
}
