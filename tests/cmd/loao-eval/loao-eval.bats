#!/usr/bin/env bats
# loao-eval: the study, its reports and --predict.  Shards and plots have files of their own.
# shellcheck disable=SC2016,SC2154

load ../../lib/helpers

# Three applications whose times are powers of ten, so that means of logarithms are plain to see.
POWERS='app,runtime_s,f\nc,1000,5\na,1,1\nb,10,3\na,100,2\nb,10,4\n'
DIRECT='loao-eval --cycles='

# The time is 10^f, in five applications whose ranges of f overlap.
lawful() {
	awk 'BEGIN {
		print "app,runtime_s,f,noise"
		for (i = 0; i < 60; i++)
			printf "app%d,%.17g,%g,%d\n", i % 5, 10 ^ (i / 20), i / 20, i * 37 % 11
	}' >lawful.csv
}

# The summary with its lines joined, and runs of spaces as one.
flowed() { tr -s ' \n' '  ' <<<"$output"; }

@test "folds learn only from their training rows" { unit loao-eval/fold; }
@test "the tree agrees with a brute-force one" { unit loao-eval/tree; }
@test "each model finds a known solution" { unit loao-eval/models; }

@test "the mean baseline predicts the geometric mean of the other applications" {
	try "$DIRECT --models mean --report predictions --digits 6" "$POWERS"
	succeeds
	prints 'approach\tmodel\tapp\tactual_s\tpredicted_s
direct\tMean baseline\ta\t1\t46.4159
direct\tMean baseline\ta\t100\t46.4159
direct\tMean baseline\tb\t10\t46.4159
direct\tMean baseline\tb\t10\t46.4159
direct\tMean baseline\tc\t1000\t10'
}

@test "metrics are each application's median factor, worst factor and MAPE" {
	try 'loao-eval --models mean --clock 1000 | head -n 3' \
		'app,runtime_s,cycles,f\na,1,500,1\na,4,1000,2\na,10,10000,7\nb,8,1000,3\nb,2,1000,3\n'
	succeeds
	prints 'approach\tmodel\theld_out_app\tmedian_factor\tmax_factor\tMAPE_pct
analytic\tcycles / peak clock\ta\t2\t4\t41.666666666666664
analytic\tcycles / peak clock\tb\t5\t8\t68.75'
}

@test "the residual approach divides the analytic time by the others' eta" {
	try 'loao-eval --models mean --clock 1e9 --report predictions' \
		'app,ncore,runtime_s,cycles,f\na,007,4,2e9,1\nb,8,10,1e9,2\n'
	succeeds
	same "$(cells approach)" 'analytic analytic direct direct residual residual'
	same "$(cells ncore)" '007 8 007 8 007 8'
	near "$(cells predicted_s)" '2 1 10 4 20 2'
}

@test "a prediction counts as at least a nanosecond" {
	try 'loao-eval --models mean --clock 1e12 | head -n 2' 'app,runtime_s,cycles,f\na,1,1,1\nb,1,1,2\n'
	warns 'in seconds?'
	near "$(cells median_factor)" 1e9
}

@test "every model learns a law that holds across applications" {
	lawful
	try "$DIRECT lawful.csv --ridge-alpha 1e-6 --lasso-alpha 1e-9 | grep -v Mean"
	succeeds
	same "$(cut -f 2 <<<"$output" | uniq | paste -sd ,)" 'model,Ridge,Lasso,Random Forest,Gradient Boosting'
	same "$(awk -F '\t' 'NR > 1 && $4 > ($2 ~ / / ? 1.3 : 1.001)' <<<"$output")" ''
}

@test "an application's own times never reach its predictions" {
	lawful
	awk -F , -v OFS=, '$1 == "app2" { $2 *= 50 } 1' lawful.csv >slower.csv
	try "$DIRECT --report predictions lawful.csv | cut -f 3,5"
	local before=$output
	try "$DIRECT --report predictions slower.csv | cut -f 3,5"
	succeeds
	same "$(grep -c app2 <<<"$output")" 60
	same "$(grep app2 <<<"$output")" "$(grep app2 <<<"$before")"
	[[ $output != "$before" ]]
}

@test "one seed gives one result at any -j, and another seed gives another" {
	lawful
	try "for j in 1 2 7; do $DIRECT -j \$j --outdir \$j lawful.csv || exit; done"
	succeeds
	diff -r 1 2
	diff -r 1 7
	try "$DIRECT --seed 1 --outdir other lawful.csv"
	try 'diff {1,other}/metrics.csv | grep "^<" | cut -d , -f 2 | uniq'
	holds "$output" 'Random Forest'
	lacks "$output" Ridge Lasso Mean
}

@test "each setting changes its own model and no other" {
	local setting
	lawful
	$DIRECT lawful.csv >usual
	for setting in 'ridge-alpha 1:Ridge' 'lasso-alpha 0.2:Lasso' 'forest-trees 7:Random Forest' \
		'forest-leaf-rows 9:Random Forest' 'boosting-trees 5:Gradient Boosting' \
		'boosting-depth 1:Gradient Boosting' 'boosting-rate 0.5:Gradient Boosting'; do
		try "$DIRECT --${setting%:*} lawful.csv | grep -vxFf usual | cut -f 2 | uniq"
		succeeds
		prints "${setting#*:}"
	done
}

@test "a lasso that runs out of sweeps says so" {
	try "$DIRECT --lasso-sweeps 1 --lasso-alpha 1e-6" \
		'app,runtime_s,f,g\na,1,1,1\na,9,2,3\na,4,3,2\nb,2,1,2\nb,3,2,1\nb,9,4,4\n'
	warns "2 of the lasso's fits did not converge" --lasso-sweeps
}

@test "importances fall, add up to 1, and are 0 for a constant" {
	lawful
	try "sed '1s/\$/,flat/; 2,\$s/\$/,3/' lawful.csv | $DIRECT --report importance"
	succeeds
	same "$(cells feature)" 'f noise flat'
	near "$(cells importance | awk '{ print $1, $1 + $2, $3 }')" '1 1 0' 0.02
	near "$(cells importance | awk '{ printf "%.17g", $1 + $2 }')" 1
}

@test "with cycles, importances are for eta and not for the time" {
	awk 'BEGIN {
		print "app,runtime_s,cycles,size,stalls"
		for (i = 0; i < 40; i++)
			printf "%d,%g,%g,%d,%d\n", i % 3, 2 ^ i * (1 + i % 2), 2 ^ i * 1e9, i, i % 2
	}' >runs.csv
	try 'loao-eval --report importance runs.csv'
	succeeds
	same "$(cells feature)" 'stalls size'
	try "$DIRECT -x size,stalls --report importance runs.csv"
	same "$(cells feature)" 'size stalls'
}

@test "the summary gives the verdict, the data and the figures" {
	lawful
	try "$DIRECT --report summary --models mean,ridge --ridge-alpha 1e-6 lawful.csv"
	succeeds
	holds "$(flowed)" 'The best model beats the best baseline, overall and in 5 of 5 applications' \
		'Ridge (direct) is typically off by a factor of 1.00' \
		'60, of 5 applications, lasting from 1 to 891 s' '2 used: f, noise' \
		'1 direct Ridge 1.00 1.00 0.00 2 direct Mean baseline' 'app4 12 '
	same "$(awk 'length > 79' <<<"$output")" ''
}

@test "the summary says plainly when no model beats the baselines" {
	try 'loao-eval --report summary --clock 1e9' \
		'app,runtime_s,cycles,f\na,2,1e9,1\na,4,2e9,2\nb,6,3e9,4\nb,20,10e9,3\n'
	succeeds
	holds "$(flowed)" 'No model beats the best baseline' '1 residual Mean baseline 1.00 1.00 0.00' \
		'analytic cycles / peak clock 2.00 2.00 50.00 baseline' '0.50 to 0.50 GHz; peak 1.00 GHz' \
		'Mean baseline 1.00 1.00 0 of 2' 'peak clock 2.00 1.00 2 of 2'
}

@test "the summary has no verdict without a baseline" {
	try "$DIRECT --report summary --models ridge" "$POWERS"
	succeeds
	holds "$(flowed)" 'Verdict None'
	lacks "$output" 'against each baseline'
}

@test "a terminal gets the summary" {
	lawful
	on_terminal "$DIRECT lawful.csv"
	holds "$output" Verdict Ranking
}

@test "--outdir writes the four reports and prints the summary" {
	local pair
	lawful
	try "$DIRECT --outdir new/out lawful.csv"
	succeeds
	same "$output" "$(<new/out/summary.txt)"
	for pair in metrics:metrics predictions:predictions importance:feature_importance; do
		try "$DIRECT --report ${pair%:*} lawful.csv | tr '\t' , | cmp - new/out/${pair#*:}.csv"
		succeeds
	done
}

@test "names stay text in a spreadsheet and on a terminal" {
	try "$DIRECT --models mean --id @id --outdir out" \
		'app,@id,runtime_s,+f\n=1+1,-5,1,1\n"a,""b",-x,1,2\n\033[2J,x;y,1,3\n'
	succeeds
	holds "$output" '\x1b[2J'
	lacks "$output" $'\033'
	holds "$(<out/predictions.csv)" "app,'@id,actual_s" ",'=1+1,-5,1,1" ",\"a,\"\"b\",'-x,1,1" '"x;y"'
	holds "$(<out/feature_importance.csv)" "'+f,0"
}

@test "rows with no application, time or cycles are skipped and counted" {
	try 'loao-eval --models mean --report predictions' \
		'app,runtime_s,cycles,f\na,1,1,1\na,0,1,1\na,NA,1,1\na,-1,1,1\nb,2,,1\n,3,1,1\nb,4,1,2\n'
	warns '3 rows have no positive time' stdin:3 '1 row has no cycles' '1 row names no application'
	same "$(cells actual_s)" '1 4 1 4 1 4'
}

@test "without cycles only the direct approach runs, and a note says so" {
	try 'loao-eval --models mean' "$POWERS"
	warns 'no cycles column'
	same "$(cells approach)" 'direct direct direct'
}

@test "a clock that is too slow for the cycles is questioned" {
	try 'loao-eval --models mean' 'app,runtime_s,cycles,f\na,1,3e9,1\nb,1,1e9,2\n'
	warns '1 of 2 runs' '2.25 GHz' 'up to 3 GHz' --clock
}

@test "a time is converted to seconds, and one with no unit is questioned by the cycles" {
	local case
	for case in 'time_us=1e-6 2e-6' 'Duration [ms]=1e-3 2e-3' 'wall_hours=3600 7200' 'time=1 2' \
		'items_status=1 2'; do
		try "$DIRECT --models mean --report predictions -y '${case%=*}'" \
			"app,${case%=*},f\na,1,1\nb,2,5\n"
		succeeds
		near "$(cells actual_s)" "${case#*=}"
	done
	try "$DIRECT -y gflops" 'app,gflops,f\na,1,1\nb,2,5\n'
	fails 1 'not a time'
	try 'loao-eval --models mean' 'app,runtime_s,cycles,f\na,1000,2e9,1\nb,2000,4e9,2\n'
	warns 'is runtime_s in seconds?'
}

@test "the summary counts the values that were filled in" {
	try "$DIRECT --models mean --report summary" 'app,runtime_s,f,g,h\na,1,1,,\na,2,,4,\nb,4,2,5,\n'
	succeeds
	holds "$(flowed)" '2 of their 6 values' '1 constant or empty: h'
}

@test "a copy of the time in another unit is warned of, in the summary too" {
	lawful
	awk -F , '{ print $0 "," (NR > 1 ? $2 * (1000 + NR % 7 * 10) : "wall_ms") }' lawful.csv >leaky.csv
	try "$DIRECT --models mean --report summary leaky.csv"
	warns 'wall_ms is nearly a copy of runtime_s'
	holds "$(flowed)" 'Caution wall_ms is nearly a copy'
}

@test "features that never vary are warned of, and leave every model at the mean" {
	try "$DIRECT --forest-trees 20 --report predictions" 'app,runtime_s,f,g\na,2,1,\nb,8,1,\n'
	warns 'no feature varies'
	near "$(cells predicted_s)" '8 2 8 2 8 2 8 2 8 2'
}

@test "a messy table's columns are used, or left out with a reason" {
	local messy=',app,runtime_s,f,host,odd,f\n1,a,1,1,n1,5,9\n2,a,2,3,n1,<INVALID>,9\n3,b,4,2,n2,7,8\n'
	try "$DIRECT --report importance" "$messy"
	warns 'no name are not features: column 1' 'repeated name is a feature: f' \
		'stdin:3: column "odd": "<INVALID>" is not a number' --lenient
	lacks "$stderr" host
	same "$(cells feature)" f
	try "$DIRECT --report importance --lenient" "$messy"
	warns '1 cell of a feature is not a number'
	same "$(cells feature)" 'f odd'
	try "$DIRECT -x odd" "$messy"
	fails 1 'stdin:3' odd '<INVALID>'
}

@test "extreme features give finite predictions" {
	try "$DIRECT --report predictions" \
		'app,runtime_s,f\na,1,1e-300\na,100,3e-300\nb,1,-1e308\nb,100,1e308\n'
	succeeds
	lacks "$(cells predicted_s)" _
	holds "$(cells predicted_s)" '1e-150 1e150'
}

@test "a table that cannot make a study is refused" {
	try loao-eval 'app,runtime_s,f\na,1,1\na,2,2\n'
	fails 1 'the only application is "a"'
	try loao-eval 'app,runtime_s,cycles,f\na,1,,1\nb,2,,2\n'
	fails 1 'no row is left' "--cycles ''"
	try loao-eval 'app,runtime_s,host\na,1,x\nb,2,y\n'
	fails 1 'nothing to learn from'
	try loao-eval 'kernel,runtime_s,f\na,1,1\nb,2,2\n'
	fails 1 '-g COL' kernel
	try loao-eval 'app,runtime_s,f\na,1,1\nb,fast,2\n'
	fails 1 stdin:3 runtime_s fast
	try loao-eval 'app,runtime_s,f\n'
	fails 1 row
	try 'loao-eval --cycles cyc' "$POWERS"
	fails 1 cyc
	prints ''
}

@test "bad usage is status 2" {
	local options
	for options in '--models rige' '--report all' '--clock 2.25' '-x f,F' '-x f,runtime_s' \
		'--id Model' '--predict -' '--predict new --report metrics' "--outdir ''" '--forest-trees 0'; do
		try "loao-eval $options" "$POWERS"
		fails 2
	done
	try 'loao-eval --models rige'
	fails 2 'did you mean ridge'
}

@test "--predict adds the best model's times to another table" {
	lawful
	printf 'note,noise,f\n007,1,1\nx,,4\n' >new.csv
	try "$DIRECT --ridge-alpha 1e-6 --predict new.csv lawful.csv"
	warns '1 row to predict lacks a feature' new.csv:3
	same "$(cut -f 1-3 <<<"$output")" "$(tr , '\t' <new.csv)"
	near "$(cells predicted_s) $(cells low_s) $(cells high_s)" '10 1e4 10 1e4 10 1e4' 1e-6
}

@test "--predict's range is the factor that 90% of held-out runs stayed within" {
	awk 'BEGIN {
		print "app,runtime_s,cycles,f"
		for (i = 1; i <= 10; i++)
			printf "%s,%d,1000,%d\n", (i < 3 ? "a" : "b"), (i < 8 ? 1 : i * 100), i % 2
	}' >runs.csv
	try 'loao-eval --models mean --clock 1000 --predict - runs.csv' 'cycles,f\n9000,1\n,1\n'
	warns '1 row has no cycles'
	prints 'cycles\tf\tpredicted_s\tlow_s\thigh_s\n9000\t1\t9\t0.01\t8100\n\t1\t\t\t'
	try 'loao-eval --models mean --clock 1000 --predict - runs.csv' 'f\n1\n'
	warns 'it has no cycles'
	near "$(cells predicted_s)" "$(awk 'BEGIN { printf "%.17g", (800 * 900 * 1000) ^ 0.1 }')"
}

@test "--predict needs every feature, as numbers" {
	lawful
	try "$DIRECT --predict - lawful.csv" 'f\n1\n'
	fails 1 noise
	try "$DIRECT --predict - lawful.csv" 'f,noise\n1,loud\n'
	fails 1 stdin:2 loud
	prints ''
}

@test "--predict names its method only on a terminal" {
	lawful
	local command="$DIRECT --models ridge --predict lawful.csv -o out.tsv lawful.csv"
	try "$command"
	succeeds
	on_terminal "$command"
	holds "$output" 'predicting with Ridge (direct); 90% of'
}

@test "a copy of the time is found in a tiny table, and with a constant added" {
	try "$DIRECT --models mean" 'app,runtime_s,f,g\na,2,2,1\nb,3,3,7\n'
	warns 'f is nearly a copy' --exclude
	lawful
	awk -F , '{ print $0 "," (NR > 1 ? $2 + 5 : "wall") }' lawful.csv >leaky.csv
	try "$DIRECT --models mean leaky.csv"
	warns 'wall is nearly a copy'
	try "$DIRECT --models mean -x f,wall leaky.csv"
	warns 'leave it out of -x'
}

@test "a column that only names the application is questioned, and --exclude leaves it out" {
	lawful
	awk -F , '{ print $0 "," (NR > 1 ? NR % 5 : "AppId") }' lawful.csv >named.csv
	try "$DIRECT --models mean named.csv"
	warns 'AppId is one number for each application' --exclude
	try "$DIRECT --models mean -x f,AppId named.csv"
	succeeds
	try "$DIRECT --report importance --exclude appid,noise named.csv"
	succeeds
	same "$(cells feature)" f
	try "$DIRECT --exclude nois named.csv"
	fails 1 'did you mean noise'
	try "$DIRECT --exclude noise -x f named.csv"
	fails 2 --exclude
}

@test "a clock with a unit, a list of groups and a study with no verdict get a remedy" {
	try 'loao-eval --clock 2.4GHz' "$POWERS"
	fails 2 hertz 2.4e9
	try 'loao-eval -g app,f' "$POWERS"
	fails 2 'one column'
	try "$DIRECT --models ridge --report summary" "$POWERS"
	holds "$(flowed)" 'add mean to --models'
}
