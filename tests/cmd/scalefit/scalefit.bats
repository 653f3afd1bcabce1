#!/usr/bin/env bats
# shellcheck disable=SC2154,SC2016

load ../../lib/helpers
load ../../lib/svg

# law NAME 'FORMULA IN x' X...: three runs at each x, in the order given, 1% apart.
law() {
	awk -v name="$1" -v xs="${*:3}" "BEGIN {
		print \"nodes,\" name
		for (i = 1; i <= split(xs, list); i++)
			for (run = -1; run <= 1; run++) {
				x = list[i]
				printf \"%s,%.15g\\n\", x, ($2) * 1.01 ^ run
			}
	}"
}

@test "laws are found again, and the band holds" { unit scalefit/study; }

@test "speed-up is against the smallest scale, whatever the order" {
	law seconds '10 + 960 / x' 32 2 64 8 4 16 >runs.csv
	try 'scalefit -x nodes -y seconds --predict 960,8,24,960 --digits 8 runs.csv'
	succeeds
	same "${output%%$'\n'*}" "$(tr ' ' '\t' <<<'x_name y_name x runs median min max speedup efficiency_pct fit low high law power holdout_error_pct')"
	same "$(cells x), $(cells runs)" '2 4 8 16 24 32 64 960, 3 3 3 3 0 3 3 0'
	same "$(cells median)" '490 250 130 70 _ 40 25 _'
	same "$(cells max)" '494.9 252.5 131.3 70.7 _ 40.4 25.25 _'
	same "$(cells speedup)" '1 1.96 3.7692308 7 _ 12.25 19.6 _'
	same "$(cells efficiency_pct)" '100 98 94.230769 87.5 _ 76.5625 61.25 _'
	same "$(cells fit)" '490 250 130 70 50 40 25 11'
	holds "$output" $'\t10 + 960 / x\t-1\t'
}

@test "the band is the runs' spread at a measured scale, and widens beyond the last" {
	law seconds '960 / x' 1 2 4 8 >runs.csv
	try 'scalefit -x nodes -y seconds --predict 32 runs.csv | tail -n 2 | cut -f 11,12'
	succeeds
	# Twice the deviation of the logarithms, and then an eighth for each of two doublings.
	near "$output" "$(awk 'BEGIN {
		noise = 2 * log(1.01); far = exp(sqrt(noise ^ 2 + (2 / 8) ^ 2))
		printf "%.15g %.15g %.15g %.15g", 120 / exp(noise), 120 * exp(noise), 30 / far, 30 * far
	}')" 1e-9
}

@test "the holdout error is the miss at the largest scale, fitted without it" {
	try 'scalefit -x n -y seconds --digits 6' 'n,seconds\n1,64\n2,32\n4,16\n8,8\n16,5\n'
	succeeds
	same "$(cells holdout_error_pct)" '20 20 20 20 20'
	try 'scalefit -x n -y seconds --digits 6' 'n,seconds\n1,64\n2,32\n4,16\n'
	same "$(cells holdout_error_pct), $(cells fit)" '_ _ _, 64 32 16'
}

@test "a cost of communication turns the law upwards, and the formula is the law" {
	law seconds '2 + 512 / x + 0.5 * x' 1 2 4 8 16 32 64 128 >runs.csv
	try 'scalefit -x nodes -y seconds --predict 512 --digits 6 runs.csv | sed -n "1p; \$p"'
	succeeds
	same "$(cells law); $(cells power) $(cells fit)" '2 + 512 / x + 0.5 * x; 1 259'
	for formula in '3 * x - 2' '5 + 2 * x^(1/3)' '1 + 8 * x^2 * log(x) / log(2)' '1 / (0.5 + 4 / x)'; do
		law gflops "$formula" 1 2 4 8 16 | scalefit -x nodes -y gflops >fit.tsv
		try "csvderive -q -e 'again = $(cut -f 13 fit.tsv | sed -n '$s/\^/**/g; $p')' fit.tsv"
		near "$(cells again)" "$(cells median)" 1e-9
	done
}

@test "a rate is better higher, and weak scaling wants an even time" {
	try 'scalefit -q -x n -y gflops' 'n,gflops\n1,8\n4,24\n'
	same "$(cells speedup), $(cells efficiency_pct)" '1 3, 100 75'
	try 'scalefit -q -x n -y gflops --weak' 'n,gflops\n1,8\n4,24\n'
	same "$(cells efficiency_pct)" '100 75'
	try 'scalefit -q -x n -y seconds --weak' 'n,seconds\n1,8\n4,10\n'
	same "$(cells speedup), $(cells efficiency_pct)" '1 0.8, 100 80'
	try 'scalefit -x n -y score --better higher' 'n,score\n1,8\n2,16\n4,32\n'
	succeeds
	same "$(cells speedup), $(cells power)" '1 2 4, 1 1 1'
	holds "$output" $'\t8 * x\t'
}

@test "groups are apart, and one with under three scales has no law" {
	try 'scalefit -g law -x n -y time_s --predict 8 --digits 6' \
		'law,n,time_s\na,1,8\nb,4,1\na,2,4\nb,2,3\na,4,2\n'
	warns '"b" has runs at only two values of n' 'three scales' group_law
	same "$(cells group_law), $(cells x)" 'a a a a b b b, 1 2 4 8 2 4 8'
	same "$(cells speedup), $(cells fit)" '1 2 4 _ 1 3 _, 8 4 2 1 _ _ _'
}

@test "default groups that leave one scale each are refused, with a remedy that works" {
	local runs='ranks,nodes,time_s\n1,1,8\n2,1,4\n4,2,2\n8,4,1\n'
	try 'scalefit -x nodes' "$runs"
	fails 1 'no group by ranks has two values of nodes' '-x'
	try 'scalefit -x ranks' "$runs"
	succeeds
	same "$(cells speedup)" '1 2 4 8'
}

@test "what cannot be fitted is named, and never drawn as zero or less" {
	try 'scalefit -x n -y seconds' 'n,seconds\n1,4\n0,1\n2,0\n2,2\n4,\n4,1\n4,-1\n'
	warns 'stdin:3: column "n": this is zero' 'stdin:6: column "seconds": this is missing' '4 rows'
	same "$(cells runs)" '1 1 1'
	try 'scalefit -x n -y seconds --predict 1' 'n,seconds\n4,10\n8,30\n16,70\n32,150\n'
	warns 'no positive value at 1'
	holds "$output" $'\t1\t0\t\t\t\t\t\t\t\t\t5 * x - 10\t'
	try 'scalefit -x n -y seconds' 'n,seconds\n1,slow\n'
	fails 1 stdin:2 --lenient
	try 'scalefit -x n -y seconds' 'n,seconds\n1,0\n'
	fails 1 'no row has a positive'
	try 'scalefit -x n -y seconds --predict 0'
	fails 2 positive
	try 'scalefit -y seconds'
	fails 2 -x
}

@test "the picture has medians, whiskers, the law and hollow predictions" {
	law seconds '10 + 960 / x' 2 4 8 16 >runs.csv
	try 'scalefit -x nodes -y seconds --predict 64 runs.csv | svgplot'
	succeeds
	same "$(count 'class="point"') $(count 'class="interval"')" '10 4'
	shows 'seconds = 10 + 960 / nodes' 'Efficiency (%)' nodes 64 25 ideal predicted 'likely range'
	holds "$output" 61.25 # the predicted efficiency, in a tooltip: 490 * 2 / (25 * 64)
	try 'scalefit -q -g code -x n -y gflops | svgplot' 'code,n,gflops\n<a>,1,1\n<a>,2,2\nb,1,3\n'
	succeeds
	same "$(count 'class="point"')" 6
	shows '&lt;a&gt;' b
	well_formed
}

@test "the steps of Slurm's jobs are not runs" {
	printf '%s\n' 'JobID|NNodes|s' '7|1|80' '7.batch|1|80' '7.0|1|79' '8_1|2|40' '8_1.ba+|1|40' \
		'8_1.0|2|39' '9|4|20' '9.batch|1|20' '9.0|4|19' '10.extern|8|99' >jobs.txt
	try 'scalefit -x NNodes -y s jobs.txt'
	warns '7 rows are steps'
	same "$(cells runs), $(cells median)" '1 1 1, 80 40 20'
	try "csvderive -w 'match(JobID, \"[.][0-9]\")' jobs.txt | scalefit -x NNodes -y s"
	succeeds
	same "$(cells median)" '79 39 19'
}

@test "a duration gets the command that makes it a number" {
	try 'scalefit -x n -y Elapsed' 'n,Elapsed\n1,1-00:00:00\n2,12:00:00\n'
	fails 1 'is a duration' 'seconds(COLUMN)'
	try 'scalefit -x n -y Elapsed' 'n,Elapsed\n1,2026-03-01\n2,2026-03-02\n'
	fails 1 'not a number'
	lacks "$stderr" duration
}

@test "a column of speed-ups is better higher" {
	try 'scalefit -x n -y Speedup' 'n,Speedup\n1,1\n2,1.5\n4,2\n'
	same "$(cells speedup), $(cells efficiency_pct)" '1 1.5 2, 100 75 50'
}

@test "a small bump at the last scale earns no steep law" {
	try 'scalefit -x n -y seconds --weak --predict 4096 | sed -n "1p; \$p"' \
		'n,seconds\n1,96\n2,99.5\n4,100\n8,100.3\n16,99.8\n32,100\n64,100.2\n128,100.1\n256,100.4\n512,102.5\n'
	succeeds
	near "$(cells fit)" 102 0.05
}

@test "a rate that rises and then falls gets a law with a peak" {
	try 'scalefit -x n -y ns_per_day' 'n,ns_per_day\n1,50\n2,66\n4,75\n8,55\n16,33\n'
	succeeds
	near "$(cells fit)" '50 66 75 55 33' 0.1
}

@test "a parameter makes groups, and totals and failed jobs are no runs" {
	try 'scalefit -q -x nodes -y seconds' 'app,nodes,seconds\na,1,80\na,2,40\nb,1,8\nb,2,5\nTotal,,133\n'
	succeeds
	same "$(cells app), $(cells efficiency_pct)" 'a a b b, 100 100 100 80'
	try 'scalefit -q -x NNodes -y s' 'JobID|NNodes|State|s\n1|1|COMPLETED|8\n2|2|COMPLETED|4\n3|4|FAILED|1\n'
	same "$(cells x)" '1 2'
}

@test "an unknown quantity that rises needs --better, and a pace is no weak-scaling rate" {
	try 'scalefit -x n -y score' 'n,score\n1,8\n4,24\n'
	fails 2 '"score" rises with n' '--better higher'
	try 'scalefit -q -x n -y score' 'n,score\n1,8\n4,4\n'
	same "$(cells speedup)" '1 2'
	try 'scalefit -x n -y ns_day --weak' 'n,ns_day\n1,8\n4,7\n'
	fails 1 'does not grow with n'
}

@test "the picture names groups of two columns, and --no-notes moves the laws out" {
	local runs='net,size,n,seconds\nib,8,1,4\nib,8,2,2\nib,8,4,1\neth,8,1,8\neth,8,2,4\neth,8,4,2\n'
	try 'scalefit -g net,size -x n -y seconds | svgplot' "$runs"
	succeeds
	holds "$output" '>ib size=8: seconds = 4 / n<'
	try 'scalefit -g net,size -x n -y seconds | svgplot --no-notes' "$runs"
	warns 'seconds = 4 / n'
	holds "$output" '>ib size=8<'
	lacks "$output" '4 / n'
}
