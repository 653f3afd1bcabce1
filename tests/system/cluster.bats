#!/usr/bin/env bats
# The Makefile and the Slurm scripts in examples/cluster.

load ../lib/helpers

shard() { try "make -f '$ROOT/examples/cluster/Makefile' -j 4 OUT=out $*"; }

is_one_run() { shapecount -g kernel -k m,n,k logs/*.csv | cmp - out/shapes.tsv; }

# Runs submit.sh with a stand-in for sbatch, which runs each job at once and honours afterok.
submit() {
	mkdir -p bin
	cat >bin/sbatch <<-'END'
		#!/bin/sh
		options=$*
		while [ "${1#--}" != "$1" ]; do shift; done
		case $options in
		'--parsable --array=1-'*)
			last=${options#*=1-} && last=${last%% *}
			[ "$last" -le "${LAST_INDEX:-1000}" ] || exit 1
			for task in $(seq "$last"); do
				SLURM_ARRAY_TASK_ID=$task bash "$@" >"part-$task.log" 2>&1 || touch failed
			done
			echo '41;cluster' ;;
		'--parsable --dependency=afterok:41 '*)
			[ -e failed ] || bash "$@" >merge.log 2>&1
			echo '42;cluster' ;;
		*) exit 1 ;;
		esac
	END
	chmod +x bin/sbatch
	try "PATH=\$PWD/bin:\$PATH '$ROOT/examples/cluster/submit.sh' $*"
}

@test "make -j merges the parts into what one run gives, and redoes only what changed" {
	cp -r "$ROOT/examples/cluster/logs" .
	shard
	succeeds
	same "$(grep -c 'shapecount -j 1' <<<"$output")" 4
	is_one_run
	grep -q 'class="bar"' out/shapes.svg

	touch -t 200001010000 logs/* out/parts/* out/logs.txt out/shapes.*
	echo 'extra,1,2,3,4.0' >>logs/rank2_synthetic.csv
	shard
	succeeds
	same "$(grep 'shapecount -j 1' <<<"$output" | grep -o 'logs/.*')" logs/rank2_synthetic.csv
	is_one_run

	touch -t 200001010000 logs/* out/parts/* out/logs.txt out/shapes.*
	rm logs/rank0_synthetic.csv
	shard
	succeeds
	is_one_run
}

@test "one bad log fails the job, and nothing is merged" {
	cp -r "$ROOT/examples/cluster/logs" .
	echo 'too,many,cells,in,this,row' >>logs/rank1_synthetic.csv
	shard
	fails 2 rank1_synthetic.csv:23
	[[ ! -e out/shapes.tsv && ! -e out/parts/rank1_synthetic.csv.tsv ]]
}

@test "no logs, or two of one name, are refused" {
	shard
	fails 2 'no log matches'
	mkdir a b
	touch a/log.csv b/log.csv
	shard "LOGS='*/log.csv'"
	fails 2 'same name'
}

@test "the job array and its merge give what one run gives" {
	cp -r "$ROOT/examples/cluster/logs" .
	mv logs/rank3_synthetic.csv 'logs/rank 3.csv'
	submit out 'logs/*'
	succeeds
	holds "$output" 'reads 4 logs' out/shapes.svg
	is_one_run
	grep -q 'class="bar"' out/shapes.svg

	rm out/parts/2.tsv out/shapes.*
	try "cd out && bash '$ROOT/examples/cluster/merge.sbatch' shapes"
	fails 1 parts/2.tsv
	[[ ! -e out/shapes.tsv ]]
}

@test "with more logs than an array may have tasks, each task takes several" {
	cp -r "$ROOT/examples/cluster/logs" .
	MOST_TASKS=3 LAST_INDEX=3 submit out 'logs/*'
	succeeds
	same "$(cd out && echo part-* parts/*)" \
		'part-1.log part-2.log part-3.log parts/1.tsv parts/2.tsv parts/3.tsv parts/4.tsv'
	is_one_run

	printf '#!/bin/sh\necho "$*" >>../submitted\n' >bin/sbatch
	try "PATH=\$PWD/bin:\$PATH '$ROOT/examples/cluster/submit.sh' many \$(yes logs/rank0* | head -n 2500)"
	succeeds
	holds "$(<submitted)" '--array=1-1000 ' '--time=30 ' 'part.sbatch shapes 1000'
}

@test "ranks' traces, ranked apart and joined, give what one run gives" {
	mkdir logs
	for rank in 1 2 3; do
		printf '%s\n' Name,Calls,TotalDurationNs,AverageNs,Percentage,MinNs,MaxNs,StdDev \
			"gemm,2,${rank}000,1,1,1,1,1" "scan$rank,1,500,1,1,1,1,1" >"logs/$rank.csv"
	done
	shard JOB=ranking
	same "$status" 0
	HARDWARE=mi300x submit --rank array 'logs/*'
	succeeds
	for folder in out array; do
		try "cat $folder/ranking.tsv"
		same "$(cells kernel): $(cells calls): $(cells time_us)" 'gemm scan1 scan2 scan3: 6 1 1 1: 6 0.5 0.5 0.5'
		grep -q 'class="bar"' $folder/ranking.svg
	done
	holds "$output" headroom_us
}

@test "ranks' wall times, split apart and joined, give what one run gives" {
	mkdir traces tables
	cp "$ROOT"/examples/cluster/traces/*.gz traces
	for rank in 9 10; do
		printf '%s\n' Agent_Id,Kernel_Name,Start_Timestamp,End_Timestamp "1,gemm,0,${rank}001" \
			1,ncclKernel,5000,20000 1,gemm,30000,31000 >"tables/$rank.csv"
	done
	for logs in traces tables; do
		prof2tsv -q "$PWD/$logs"/* | timesplit >whole.tsv
		shard JOB=split OUT=made_$logs "LOGS='$PWD/$logs/*'"
		same "$status" 0
		submit --split array_$logs "$logs/*"
		succeeds
		for folder in made_$logs array_$logs; do
			cmp whole.tsv "$folder/split.tsv"
			grep -q 'class="bar"' "$folder/split.svg"
		done
	done
}

@test "a task with a bad log fails, and writes no part" {
	cp -r "$ROOT/examples/cluster/logs" .
	echo 'too,many,cells,in,this,row' >>logs/rank1_synthetic.csv
	submit out 'logs/*'
	holds "$(<out/part-2.log)" rank1_synthetic.csv:23
	[[ -e out/failed && ! -e out/parts/2.tsv && ! -e out/shapes.tsv ]]
}

@test "nothing is submitted for a missing log, or into a folder that exists" {
	submit out absent.csv
	fails 1 'cannot read absent.csv'
	mkdir out
	touch log.csv
	submit out log.csv
	fails 1 'File exists'
	same "$(ls out)" ''
}
