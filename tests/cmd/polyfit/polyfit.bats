#!/usr/bin/env bats
# polyfit: the fits, their points, and merging parts.

load ../../lib/helpers

# y = 1 + 2x, with residuals 1, -2, 0, 2, -1.
LINE='x,y\n-2,-2\n-1,-3\n0,1\n1,5\n2,4\n'

# rows COUNT: seeded whole, fractional and missing values, in groups that keep appearing.
rows() {
	awk -v count="$1" 'BEGIN { print "g\ta\tb\ty"; s = 1
		for (i = 0; i < count; i++) {
			s = s * 16807 % 2147483647
			printf "k%d\t%d\t%s\t%.3f\n", s % (2 + int(i / 3000)), s % 1009 - 300,
				(s % 101 ? s % 99991 / 64 : "NA"), s % 1009 * 3.7 + s % 13
		} }'
}

@test "exact arithmetic" { unit polyfit/exact; }
@test "every way of summing agrees" { unit polyfit/sums; }
@test "known fits at every degree and offset" { unit polyfit/solve; }

@test "a line, with its errors" {
	try 'polyfit -x X -y y' "$LINE"
	succeeds
	same "${output%%$'\n'*}" $'x_name\ty_name\tn\tc0\tc1\tse0\tse1\tr2\tsigma\tx_min\tx_max\tscale'
	same "$(cells x_name) $(cells n) $(cells c0) $(cells c1) $(cells r2)" 'x 5 1 2 0.8'
	same "$(cells x_min) $(cells x_max) $(cells scale)" '-2 2 linear'
	near "$(cells sigma) $(cells se0) $(cells se1)" \
		"$(awk 'BEGIN { OFMT = "%.17g"; print sqrt(10 / 3), sqrt(2 / 3), sqrt(1 / 3) }')"
}

@test "degree 0 is the mean and its standard error" {
	try 'polyfit -x x -y y -d 0' 'x,y\n1,2\n1,4\n'
	succeeds
	same "$(cells c0) $(cells se0) $(cells r2)" '3 1 0'
}

@test "points on a quintic give it exactly" {
	try "seq 0 20 | awk '{ print \$1, 1 + \$1 + \$1^2 + \$1^3 + \$1^4 + \$1^5 }' |
		polyfit --no-header -x 1 -y 2 -d 7 | cut -f 4-11,20,21"
	succeeds
	prints 'c0\tc1\tc2\tc3\tc4\tc5\tc6\tc7\tr2\tsigma\n1\t1\t1\t1\t1\t1\t0\t0\t1\t0'
}

@test "timestamps keep all their digits" {
	input='t,y\n1700000000000000001,3\n1700000000000000002,6\n1700000000000000004,12\n'
	try 'polyfit -x t -y y' "$input"
	succeeds
	same "$(cells c1) $(cells sigma) $(cells x_min)" '3 0 1700000000000000001'
	try 'polyfit -x t -y y --points' "$input"
	same "$(cells fit) $(cells residual)" '3 6 12 0 0 0'
	try 'polyfit -x y -y t -d 0 --points' "$input"
	near "$(cells residual)" '-1.3333333333 -0.3333333333 1.6666666667' 1e-9
}

@test "values at the ends of a double's range" {
	try 'polyfit -x x -y y' 'x,y\n1e300,1e300\n2e300,2e300\n4e300,4e300\n1e-300,1e-300\n'
	succeeds
	same "$(cells c0) $(cells c1)" '0 1'
	try 'polyfit -x x -y y' 'x,y\n1e-300,1e300\n2e-300,2e300\n'
	warns 'too large or small'
	same "$(cells c0) $(cells c1)" '0 _'
}

@test "groups come in the order first seen, each with every x" {
	try 'polyfit -g app,k -x a,b -y y' 'app,k,a,b,y\nz,1,1,2,3\nq,,1,1,1\nz,1,2,4,6\nq,,2,0,0\n'
	succeeds
	same "$(cells app) $(cells k) $(cells x_name)" 'z z q q 1 1 _ _ a b a b'
	same "$(cells c1) $(cells sigma)" '3 1.5 -1 1 _ _ _ _'
}

@test "a group's column does not pass for one of polyfit's own" {
	try 'polyfit -g n -x x -y y' 'n,x,y\n64,1,1\n64,2,2\n'
	warns group_n
	same "$(cells group_n) $(cells n)" '64 2'
	try 'polyfit -g N -x X -y Y' 'N,X,Y\n64,1,1\n64,2,2\n'
	succeeds
	same "$(cells N) $(cells n)" '64 2'
}

@test "a group's column is renamed in any case, and never to the name of another" {
	try 'polyfit -q -g Scale --x-column x --y-column y --points | tee points | svgplot >fit.svg' \
		'Scale,x,y\nbig,1,1\nbig,2,2\n'
	succeeds
	same "$(head -n 1 points | cut -f 1,8-)" $'group_Scale\tfit_label'
	try 'polyfit -g x_name,group_x_name -x x -y y' 'x_name,group_x_name,x,y\na,b,1,1\na,b,2,2\n'
	warns group_group_x_name
	same "$(cells group_group_x_name) $(cells group_x_name) $(cells x_name)" 'a b x'
}

@test "log scales, and values that have no logarithm" {
	input='x,y\n1,100\n10,10\n100,1\n0,5\n'
	try 'polyfit -x x -y y --logx --logy' "$input"
	warns '1 row is skipped as its "x" has no logarithm (stdin:5)'
	same "$(cells c0) $(cells c1) $(cells x_min) $(cells x_max) $(cells scale)" '2 -1 1 100 loglog'
	try 'polyfit -x x -y y --logy' 'x,y\n-1,0.1\n2,100\n'
	succeeds
	near "$(cells c1)" 1
}

@test "a missing value costs only the fits that need it" {
	try 'polyfit -x a,b -y y' 'a,b,y\n1,1,1\n2,NA,2\n3,3,3\n9,9,\n'
	warns '1 row is skipped for a missing "b" (stdin:3)' 'missing "y" (stdin:5)'
	same "$(cells n) $(cells x_max)" '3 2 3 3'
}

@test "too few distinct x leaves the fit missing, and says why" {
	try 'polyfit -g g -x x -y y -d 2' 'g,x,y\na,1,1\na,2,2\na,2.0,3\nb,,1\n'
	warns 'column "x": no fit for g=a: degree 2 needs 3 distinct values, and there are 2' g=b
	same "$(cells n) $(cells c2) $(cells x_max)" '3 0 _ _ 2 _'
}

@test "a constant y has no r2" {
	try 'polyfit -x x -y y' 'x,y\n1,0.1\n2,0.1\n4,0.1\n'
	succeeds
	same "$(cells c0) $(cells c1) $(cells r2)" '0.1 0 _'
}

@test "bad data" {
	try 'polyfit -x a,b -y y' 'a,b,y\n1,1,1\n2,two,2\nthree,3,3\n'
	fails 1 'stdin:3: column "b"' two
	try 'polyfit -x a -y y --lenient --points' 'a,y\n1,1\ntwo,2\n3,3\n'
	warns two
	same "$(cells x)" '1 3'
	try 'polyfit -x node -y y' 'nodes,y\n1,1\n'
	fails 1 'did you mean nodes'
	try 'polyfit -x x -y y' 'x,y\n'
	fails 1 'no rows'
}

@test "bad usage" {
	for options in '-x x' '-y y' '-x x -y y,x' '-x x,X -y y' '-x x -y y -d 21' \
		'-x x -y y --points --partial' '--merge --points' '-x x -y y --partial --markdown'; do
		try "polyfit $options" "$LINE"
		fails 2
	done
}

@test "--points writes each point, with the label on a fit's first row" {
	try 'polyfit -x x -y y --points' "$LINE"
	succeeds
	prints 'x_name\ty_name\tx\ty\tfit\tresidual\tfit_label
x\ty\t-2\t-2\t-3\t1\ty = 1 + 2 x, R² = 0.8, n = 5
x\ty\t-1\t-3\t-1\t-2\t\nx\ty\t0\t1\t1\t0\t\nx\ty\t1\t5\t3\t2\t\nx\ty\t2\t4\t5\t-1\t'
}

@test "--points keeps the input's units, and points that have no fit" {
	try 'polyfit -g g -x x -y y --logx --logy --points' 'g,x,y\na,1,100\nb,5,5\na,10,10\n'
	warns g=b
	same "$(cells fit) $(cells scale)" '100 _ 10 loglog loglog loglog'
	holds "$output" 'y = 100 x^−1, R² = 1, n = 2' 'no fit: 1 distinct x, n = 1'
}

@test "--points gives the fit even where its terms cancel by dozens of digits" {
	try 'polyfit -x x -y y -d 6 --points' 'x,y\n0,3\n1,-1\n1e3,4\n1e6,0\n1e9,5\n1e12,9\n1e15,2\n'
	succeeds
	same "$(cells fit) $(cells residual)" '3 -1 4 0 5 9 2 0 0 0 0 0 0 0'
}

@test "a label has the digits that its equation needs" {
	try 'polyfit -x x -y y --points' 'x,y\n1000001,0\n1000002,1\n1000003,2\n'
	holds "$output" 'y = −1000001 + x,'
	try 'polyfit -x x -y y --points' 'x,y\n0,0\n100,100\n200,201\n'
	holds "$output" 'R² = 0.99999,'
}

@test "threads, pipes and the order of the rows change nothing" {
	rows 90000 >big.tsv
	for options in '-d 3 -g g' '--logy' '-g g --points'; do
		try "polyfit -q -x a,b -y y $options -j 1 big.tsv | tee fits |
			cmp - <(cat big.tsv | polyfit -q -x a,b -y y $options -j 4)"
		succeeds
		holds "$(head -n 3 fits)" $'a\ty\t'
	done
	try "polyfit -q -x a,b -y y -d 2 big.tsv |
		cmp - <((head -n 1 big.tsv; sed 1d big.tsv | sort) | polyfit -q -x a,b -y y -d 2)"
	succeeds
}

@test "each of many mixed groups gets the fit that it would get alone" {
	rows 90000 >big.tsv
	polyfit -q -g g -x a,b -y y --logx big.tsv >all
	for group in k0 k30; do
		try "grep -E -w 'g|$group' big.tsv | polyfit -q -x a,b -y y --logx | sed 1d"
		succeeds
		same "$output" "$(grep -w "$group" all | cut -f 2-)"
	done
}

@test "threads share the sums of thousands of groups, which keep their order" {
	awk 'BEGIN {
		print "g\tx\tstamp\ty"
		for (i = 0; i < 60000; i++) {
			g = i * 7 % 3001
			x = int(i / 3001) + 1
			printf "k%d\t%s\t17000000000000000%02d\t%.2f\n", g, (i % 97 ? x : ""), x, g + x / 4
			if (x == 1) printf "k%d\t%d\t0.25\nk%d\t0.25\n", g, g, g >"want"
		}
	}' >big.tsv
	try "polyfit -q -j 4 -g g -x x,stamp -y y big.tsv |
		awk -F '\t' 'NR > 1 { print \$1 (NR % 2 ? \"\" : \"\t\" \$5) \"\t\" \$6 }' | cmp - want"
	succeeds
}

@test "x that spans hundreds of orders of magnitude gets no fit of a high degree, and a remedy" {
	awk 'BEGIN { print "x,y"; for (i = 1; i <= 30; i++) print i "e" (i * 37 % 600 - 300) "," i }' >wide.csv
	try 'polyfit -x x -y y -d 20 wide.csv'
	warns 'too many orders of magnitude' --logx
	same "$(cells n) $(cells c0)" '30 _'
	try 'polyfit -x x -y y -d 20 --logx wide.csv'
	succeeds
	lacks "$(cells c20)" _
}

@test "a long input agrees with awk" {
	rows 90000 >big.tsv
	try 'polyfit -x a -y y big.tsv'
	succeeds
	near "$(cells c0) $(cells c1)" "$(awk 'NR > 1 { n++; x += $2; y += $4; xx += $2 * $2; xy += $2 * $4 }
		END { b = (n * xy - x * y) / (n * xx - x * x); printf "%.17g %.17g", (y - b * x) / n, b }' big.tsv)" 1e-9
}

# parts OPTIONS: whole.tsv in three shares, of which the second is empty, as the parts p1 to p3.
parts() {
	rows 7000 >whole.tsv
	head -n 2000 whole.tsv | polyfit -q "$@" --partial >p1
	head -n 1 whole.tsv | polyfit -q "$@" --partial >p2
	sed 2,2000d whole.tsv | polyfit -q "$@" --partial --digits 2 >p3
}

@test "merged parts give the bytes of one run" {
	for options in '-x a' '-x a,b -g g -d 3' '-x a -d 20' '-x b --logx --logy -d 0'; do
		read -ra words <<<"-y y $options"
		parts "${words[@]}"
		polyfit -q "${words[@]}" whole.tsv >want
		holds "$(<want)" c0 $'\ty\t'
		try "polyfit --merge p1 p2 p3 | cmp - want && cat p1 p2 p3 | polyfit --merge ${words[*]} |
			cmp - want && polyfit --merge --partial p1 p2 | polyfit --merge - p3 | cmp - want"
		succeeds
	done
}

@test "format 1 is written as documented, and will always be read" {
	part='g\tpolyfit_partial\tpart_row\tpart_rows\tx_count\tx_name\ty_name\tdegree\tscale\tn\tx_min\tx_max\tsum_x1\tsum_x2\tsum_x0y\tsum_x1y\tsum_yy
a\t1\t1\t1\t1\tx\ty\t1\tlinear\t2\t-0.5\t4\t0x38p-4\t0x104p-4\t0x0p0\t-0x48p-4\t0x2p0'
	try 'polyfit -g g -x x -y y --partial' 'g,x,y\na,-0.5,1\na,4,-1\n'
	prints "$part"
	try 'polyfit --merge' "$part\n"
	succeeds
	near "$(cells c0) $(cells c1)" '0.777777777777778 -0.444444444444444'
}

@test "parts that do not belong together" {
	parts -x a,b -y y -g g
	while IFS='|' read -r options says; do
		try "polyfit -q $options --partial whole.tsv >other && polyfit --merge p1 other"
		fails 1 other: "$says" 'do not belong together'
	done <<-'END'
		-x a,b -y y -g g -d 2|degree 2
		-x a,b -y y|-g (none)
		-x b,a -y y -g g|-x b
		-x a -y y -g g|x_count 1
		-x a,b -y a -g g|-y a
		-x a,b -y y -g g --logy|logy
	END
	for options in '-d 2' '-x a' '-y a' '-g a' --logx; do
		try "polyfit --merge $options p1"
		fails 1 'the parts'
	done
	try 'polyfit --merge whole.tsv'
	fails 1 'whole.tsv:1' --partial
	try 'polyfit --merge p2'
	fails 1 'no rows'
}

@test "parts that are cut short, damaged or repeated" {
	parts -x a,b -y y -g g
	while IFS='|' read -r damage says; do
		try "$damage >bad; polyfit --merge bad p3"
		fails 1 "$says"
	done <<-'END'
		printf %s "$(<p1)"|newline
		sed '$d' p1|cut short
		sed '$r p3' <(sed '$d' p1)|cut short
		sed 3d p1|row 3 of a part
		head -n 1 p1|no rows
		sed '2s/0x/0y/' p1|bad:2: column "sum_x1"
		sed '2s/p[-0-9]*$/p99999999/' p1|is not a sum
		sed $'2s/\t1\t/\t2\t/' p1|later release
		sed '2s/0x[^x]*$/-0x1p90/' p1|damaged
	END
	try 'polyfit --merge p1 p3 ./p1'
	fails 1 'given twice'
	try 'cat p1 p1 | polyfit --merge'
	warns 'same as an earlier one'
}

@test "values are fitted in the first row's unit, and parts in different units do not merge" {
	printf 'n,time,time_unit\n1,500,us\n2,1,ms\n' >a.csv
	printf 'n,time,time_unit\n4,2,ms\n' >b.csv
	try 'polyfit -x n -y time a.csv'
	succeeds
	same "$(cells y_name) $(cells c1)" 'time (us) 500'
	try "for f in a b; do polyfit -x n -y time --partial \$f.csv; done | polyfit --merge"
	fails 1 'time (ms)' 'do not belong together'
	try "for f in a b; do polyfit -x n -y time --unit ms --partial \$f.csv; done | polyfit --merge -y time"
	succeeds
	same "$(cells n) $(cells c1)" '3 0.5'
}
