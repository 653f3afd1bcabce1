#!/usr/bin/env bats
# Tables for people: on a terminal, and as Markdown.
# shellcheck disable=SC2016 # backquotes and dollar signs are cells' text

load ../lib/helpers
load ../lib/programs

@test "a terminal gets aligned columns, rounded numbers and no control characters" {
	printf 'name,x\nlong name,1\n"a\033[2J",200\n' >in
	on_terminal "csvderive -e 'third = x / 3' in"
	same "$(head -n 2 <<<"$output")" $'name         x   third\nlong name    1  0.3333'
	lacks "$output" $'\033[2J'
}

@test "a table that is wider than the terminal is shown in parts, each with the first column" {
	printf 'name,first_value,second_value,remark\na,1,2,%s\nb,3,4,short\n' "$(printf %040d 0 | tr 0 x)" >in
	on_terminal 'COLUMNS=32 csvderive in'
	prints 'name  first_value  second_value\na               1             2\nb               3             4\n
name  remark\na     xxxxxxxxxxxxxxxxxxxxxx...\nb     short'
	awk 'BEGIN { print "name,first_value,second_value"; for (i = 0; i < 50; i++) print "a,1,2" }' >in
	on_terminal 'COLUMNS=24 csvderive in'
	same "$(grep -c '^name' <<<"$output") $(grep -c '^a' <<<"$output")" '4 100'
}

@test "--markdown aligns and rounds, and --digits overrules the rounding" {
	try "csvderive --markdown -e 'third = x / 3'" 'name,x\nGröße,1\nb,200\n'
	succeeds
	prints '| name  |   x |  third |\n| ----- | --: | -----: |\n| Größe |   1 | 0.3333 |\n| b     | 200 |  66.67 |'
	try "csvderive --markdown --digits 7 -e 'x = x / 3'" 'x,y\n1,\n'
	holds "$output" '| 0.3333333 |     |'
	try 'csvderive --markdown' 'a,b\n'
	succeeds && prints '|   a |   b |\n| --: | --: |'
}

@test "a cell's text is never taken for Markdown or HTML" {
	printf '%s\n' n,text '1,a|b' '2,<b>&x' '3,*a* `b` [c](d) ~e~ $f$' '4,_a_ time_us' '5,c:\d' \
		'6,"""q"""' $'7,"a\033[2J"' >in
	try 'csvderive --markdown -c text in | sed "s/ *|$//"'
	succeeds
	same "$(sed 1,2d <<<"$output")" "$(printf '| %s\n' 'a\|b' '&lt;b&gt;&amp;x' \
		'\*a\* \`b\` \[c\]\(d) \~e\~ \$f\$' '\_a\_ time_us' 'c:\\d' '"q"' 'a\\x1b\[2J')"
}

@test "a cell's text makes no link and mentions nobody on GitHub" {
	printf '%s\n' n,text 1,@me 2,a@b.org 3,www.b.org 4,https://b.org '5,memcpy@plt' '6,a.b @ 2' >in
	try 'csvderive --markdown -c text in | sed "1,2d; s/ *|$//"'
	succeeds
	same "$output" "$(printf '| %s\n' '@<!-- -->me' 'a@<!-- -->b.org' 'www\.b.org' 'https\://b.org' \
		memcpy@plt 'a.b @ 2')"
}

@test "a long Markdown table is the same from any count of threads, and from a pipe" {
	awk 'BEGIN { print "name\tx"; for (i = 1; i <= 70000; i++) printf "some_kernel_name\t%.0f\n", i * i }' >in
	csvderive --markdown -j 1 in >one
	try 'cat in | csvderive --markdown -j 4 | cmp - one && tail -n 1 one && wc -l <one'
	succeeds && prints '| some_kernel_name | 4900000000 |\n70002'
}

@test "every filter that writes a table takes --markdown" {
	# shellcheck disable=SC2317,SC2154 # each_job calls it, and sets job and tool
	check() {
		try "$job --markdown ../input"
		if [[ $tool == svgplot ]]; then
			fails 2 'unknown option --markdown'
		else
			succeeds
			[[ $(sed -n 2p <<<"$output") == '| --'*' |' ]]
		fi
	}
	each_job check
}
