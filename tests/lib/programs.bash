# For the tests that go over every program.
# shellcheck shell=bash

TOOLS=$(cd "$ROOT/cmd" && echo *)
# Those that read a table.
FILTERS=${TOOLS/roofprobe/}
FILTERS=${FILTERS/bench2tsv/}

# job TOOL: a command line that succeeds in silence on what "job_input TOOL" writes.
job() {
	case $1 in
	addr2rgb) echo 'addr2rgb -m 64 -n 48 -q' ;;
	benchdiff) echo 'benchdiff -q --by kernel -k m,n,k' ;;
	csvderive) echo 'csvderive -q -e twice=2*time_us' ;;
	loao-eval) echo 'loao-eval -q -x ncore -y wall_B --cycles= --forest-trees 20 --report predictions' ;;
	polyfit) echo 'polyfit -q -x m -y time_us --points' ;;
	prof2tsv) echo 'prof2tsv -q --counters --levels' ;;
	roofceil) echo 'roofceil -q -h max-1550' ;;
	scalefit) echo 'scalefit -q -g kernel -x m -y time_us --predict 9999' ;;
	shapecount) echo 'shapecount -q -g kernel -k m,n,k' ;;
	stepfind) echo 'stepfind -q -k benchmark --points' ;;
	svgplot) echo 'svgplot -q -x m -y time_us' ;;
	timerank) echo 'timerank -q -k kernel,m' ;;
	timesplit) echo 'timesplit -q' ;;
	tsvjoin) echo "tsvjoin -q -k kernel --with $ROOT/examples/tuning_synthetic.csv" ;;
	tsvpivot) echo 'tsvpivot -q --longer m,n,k' ;;
	*) echo "tests/lib/programs.bash has no job for $1" >&2 && return 1 ;;
	esac
}

job_input() {
	case $1 in
	addr2rgb) cat "$ROOT/examples/trace_synthetic.csv" ;;
	loao-eval) cat "$ROOT/examples/craypat_synthetic.csv" ;;
	prof2tsv) cat "$ROOT/examples/ncu_synthetic.csv" ;;
	roofceil) csvderive -q "$ROOT/examples/roofline_synthetic.csv" ;;
	stepfind) cat "$ROOT/examples/history_synthetic.csv" ;;
	timesplit) awk 'BEGIN { print "rank,start_us,end_us,category"
		for (i = 0; i < 120; i++) print i % 40 "," 10 * i "," 10 * i + 7 "," (i % 3 ? "gemm" : "copy") }' ;;
	*) cat "$ROOT/examples/calls_synthetic.csv" ;;
	esac
}

# each_job FUNCTION: calls it in an empty folder for each filter, with $tool and $job set, the
# job's input in ../input, and its right output in ../whole.
each_job() {
	local tool job
	for tool in $FILTERS; do
		job=$(job "$tool")
		mkdir -p "$tool/work"
		job_input "$tool" >"$tool/input"
		$job "$tool/input" >"$tool/whole"
		cd "$tool/work" || return
		"$1"
		cd ../..
	done
}
