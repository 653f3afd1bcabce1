#!/usr/bin/env bats
# Every filter takes the same rows and the same values from one table.  Each test has a clean table
# and an awkward one that means the same, and each filter must write the same bytes for both.

load ../lib/helpers

# The filters that add rows up, and those that take each row as a run.  Y stands for the value.
ADDERS=(
	'timerank -k name -y Y'
	'shapecount -k n -y Y'
	"csvderive -g n"
)
FITTERS=(
	'polyfit -x n -y Y'
	'polyfit -x n -y Y --points'
	"scalefit -g '' -x n -y Y"
	"stepfind -k '' -x n -y Y --points"
	'svgplot --no-notes -k box -x n -y Y'
	'svgplot --no-notes -k hist -x Y'
	'loao-eval -g n -y Y -x n --cycles= --models mean'
)
COMPARERS=('benchdiff -k n -y Y - clean')

# agree Y FILTER...: each filter makes the same of the files clean and awkward.
agree() {
	local filter differing=
	for filter in "${@:2}"; do
		filter=${filter//Y/$1}
		eval "$filter -q <clean >clean.out && $filter -q <awkward >awkward.out" &&
			cmp -s clean.out awkward.out || differing+="$filter; "
	done
	same "$differing" ''
}

lines() { printf '%s\n' "$@"; }

@test "a total is never added to its parts, ranked with them or fitted with them" {
	lines name,n,time_us a,1,40 b,2,21 c,4,12 >clean
	{ cat clean && echo Total,7,73; } >awkward
	agree time_us "${ADDERS[@]}" "${FITTERS[@]}"
	try 'timerank awkward'
	warns '1 row is a total' awkward:5
	same "$(cells time_us)" '40 21 12'
	try 'csvderive awkward'
	succeeds
	same "$(cells time_us)" '40 21 12 73'
}

@test "Google Benchmark's statistics are not runs, but a benchmark called mean is" {
	local header=name,iterations,real_time,time_unit,n
	lines $header BM,9,10,us,1 BM,9,11,us,1 BM,9,40,us,1 BM_rolling_mean,9,5,us,2 \
		BM_rolling_mean,9,6,us,2 BM_z,9,3,us,4 >clean
	sed '4a\
BM_mean,3,20,us,1\
BM_median,3,11,us,1\
BM_stddev,3,17,us,1' clean >awkward
	agree real_time "${ADDERS[@]}" "${FITTERS[@]}" "${COMPARERS[@]}"
	try 'timerank awkward'
	same "$(cells time_us)" '61 11 3'
}

@test "Slurm's steps are not jobs" {
	lines 'JobID|name|n|seconds' '1|a|1|80' '2|a|2|41' '3_1|b|4|22' >clean
	lines 'JobID|name|n|seconds' '1|a|1|80' '1.batch|batch|1|80' '1.0|a|1|79' '2|a|2|41' \
		'2.extern|extern|2|41' '3_1|b|4|22' '3_1.ba+|batch|1|22' >awkward
	agree seconds "${ADDERS[@]}" "${FITTERS[@]}" "${COMPARERS[@]}"
}

@test "a job that failed used its time, but is no run" {
	lines 'JobID|name|n|seconds|State' '1|a|1|80|COMPLETED' '2|a|2|41|COMPLETED' \
		'3|b|4|22|COMPLETED' >clean
	{ cat clean && lines '4|b|8|7|FAILED' '5|b|8|3|CANCELLED by 12'; } >awkward
	agree seconds "${FITTERS[@]}"
	sed 's/|[A-Z][A-Z ].*/|COMPLETED/' awkward >clean
	agree seconds "${ADDERS[@]}"
}

@test "a run whose status is failed or skipped is not fitted" {
	lines name,n,seconds,status a,1,80,ok a,2,41,ok b,4,22,ok >clean
	{ cat clean && lines b,8,1,failed b,16,1,skipped; } >awkward
	agree seconds "${FITTERS[@]}"
}

@test "time_unit, unit and a cell's own unit apply row by row" {
	lines name,n,real_time,time_unit a,1,2000,us b,2,1000,us c,4,500,us >clean
	lines name,n,real_time,time_unit a,1,2000,us b,2,1,ms c,4,500000,ns >awkward
	agree real_time "${ADDERS[@]}" "${FITTERS[@]}" "${COMPARERS[@]}"
	sed -i.old 's/real_time,time_unit/time,unit/' clean awkward
	agree time "${ADDERS[@]}" "${FITTERS[@]}" "${COMPARERS[@]}"
	sed -i.old 's/time,unit/value,unit/' clean awkward
	agree value "${ADDERS[@]}" "${FITTERS[@]}" "${COMPARERS[@]}"
	lines name,n,time 'a,1,2000 us' 'b,2,1000 us' 'c,4,500 us' >clean
	lines name,n,time 'a,1,2000 us' 'b,2,1 ms' 'c,4,500000ns' >awkward
	agree time "${ADDERS[@]}" "${FITTERS[@]}" "${COMPARERS[@]}"
}

@test "a row of units survives the row filters" {
	lines name,n,time ,,ms a,1,4 b,2,2 c,4,1 >clean
	csvderive -w 'n > 0' clean | csvderive --sort n >awkward
	agree time "${ADDERS[@]}" "${FITTERS[@]}" "${COMPARERS[@]}"
	try 'timerank awkward'
	same "$(cells time_us)" '4000 2000 1000'
}

@test "--unit says the unit of -y in every filter that has -y" {
	local filter
	lines name,n,cost ,,ms a,1,4 b,2,2 c,4,1 >clean
	sed 2d clean >awkward
	for filter in "${ADDERS[@]}" "${FITTERS[@]}"; do
		[[ $filter != *'-y Y'* ]] || agree cost "$filter --unit ms"
	done
}

@test "39.1% is a number to every filter, and 12472K to none" {
	local filter
	lines name,n,share a,1,39.1% b,2,20% c,4,10.5% >percent
	lines name,n,share a,1,12472K b,2,6000K c,4,3100K >sizes
	for filter in 'timerank -y share' 'shapecount -k n -y share' 'polyfit -x n -y share' \
		'scalefit -x n -y share --better lower' 'svgplot --no-notes -k hist -x share' \
		'benchdiff -k n -y share --better lower - percent' "csvderive -e 'x = 2 * share'"; do
		try "$filter -q <percent"
		succeeds
		try "$filter -q <sizes"
		fails 1 12472K 'bytes('
	done
	try "csvderive -e 'x = 2 * share' percent"
	same "$(cells x)" '78.2 40 21'
}

@test "a key such as 16,32 stays as it is in every filter" {
	local filter
	lines 'tile;n;seconds' '16,32;1;8,5' '16,32;2;4,5' '16,320;1;6,5' '16,320;2;3,5' >runs
	for filter in 'timerank -k tile' 'shapecount -k tile' 'csvderive -g tile' \
		'polyfit -g tile -x n -y seconds' 'scalefit -g tile -x n -y seconds' \
		'stepfind -k tile -x n -y seconds --points' 'benchdiff -k tile runs'; do
		try "$filter -q runs"
		succeeds
		same "$(cells tile | tr ' ' '\n' | sort -u | tr '\n' ' ')" '16,32 16,320 '
	done
}

@test "a mean beside a count of calls is multiplied by it" {
	lines name,n,calls,avg_us small,1,10000,5 big,2,1,900 >runs
	try 'timerank runs'
	same "$(cells time_us)" '50000 900'
	try 'shapecount -k n -y avg_us runs'
	same "$(cells count)" '50000 900'
}
