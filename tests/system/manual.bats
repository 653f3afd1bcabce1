#!/usr/bin/env bats
# Every example in the README and the manual runs, and shows what it says.
#
# In a literal block, a line that starts with "$ " is a command, which goes on after a final \, |
# or &&.  The other lines are what it shows on a terminal of 80 columns; any run of blanks matches
# any other.  Each block has a fresh copy of examples/.

load ../lib/helpers
load ../lib/programs

# These write a document's literal blocks as N.block, where N is the line that each starts on.
mdoc_blocks() {
	awk '
		/^\.Ed/ { block = "" }
		block && !/^\./ {
			gsub(/\\e|\\\(rs/, "\001"); gsub(/\\&/, ""); gsub(/\\-/, "-")
			gsub(/\\\(aq/, "\047"); gsub(/\\\(dq/, "\""); gsub(/\\\(ga/, "`")
			gsub(/\\\(ha/, "^"); gsub(/\\\(ti/, "~"); gsub(/\\\(mu/, "×")
			gsub(/\\\(mc/, "µ"); gsub(/\\\(S2/, "²")
			print >block
		}
		/^\.Bd -(literal|unfilled)/ { block = NR ".block" }' "$1"
}

markdown_blocks() {
	awk '
		/^```/ { fenced = !fenced; block = fenced ? NR ".block" : ""; next }
		fenced { print >block; next }
		/^    / { if (!block) block = NR ".block"; print substr($0, 5) >block; next }
		/./ { block = "" }' "$1"
}

# Makes a script of a block, which shows each command and then runs it.
block_script() {
	tr '\001' '\134' <"$1" | awk '
		BEGIN { print "set -e -o pipefail" }
		/^\$ / || continued {
			typed = typed $0 "\n"
			continued = /(\\|\||&&)$/
			if (!continued) {
				printf "cat <<\047TYPED\047\n%sTYPED\n%s", typed, substr(typed, 3)
				typed = ""
			}
		}'
}

# Without blank lines, and without the progress that a slow machine shows.
squeezed() {
	tr '\001' '\134' | sed $'s/^.*\033\\[K//; s/[ \t][ \t]*/ /g; s/^ //; s/ $//; /^$/d'
}

examples_hold() {
	local block count=0 faults=0
	if [[ $1 == *.md ]]; then markdown_blocks "$ROOT/$1"; else mdoc_blocks "$ROOT/$1"; fi
	for block in *.block; do
		grep -q '^\$ ' "$block" || continue
		cp -R "$ROOT/examples" "$block.folder"
		block_script "$block" >"$block.sh"
		on_terminal "stty cols 80 rows 40; cd $block.folder; TERM=xterm NO_COLOR=1 bash ../$block.sh" \
			>/dev/null
		if ! diff -u <(squeezed <"$block") <(squeezed <<<"$output") || ((status)); then
			echo "$1:${block%.block}: the example ends with status $status"
			((++faults))
		fi
		((++count))
	done
	((count > 0 && faults == 0))
}

@test "the examples of README.md" { examples_hold README.md; }
@test "the examples of addr2rgb.1" { examples_hold man/addr2rgb.1; }
@test "the examples of bench2tsv.1" { examples_hold man/bench2tsv.1; }
@test "the examples of benchdiff.1" { examples_hold man/benchdiff.1; }
@test "the examples of csvderive.1" { examples_hold man/csvderive.1; }
@test "the examples of loao-eval.1" { examples_hold man/loao-eval.1; }
@test "the examples of polyfit.1" { examples_hold man/polyfit.1; }
@test "the examples of prof2tsv.1" { examples_hold man/prof2tsv.1; }
@test "the examples of roofceil.1" { examples_hold man/roofceil.1; }
@test "the examples of roofprobe.1" { examples_hold man/roofprobe.1; }
@test "the examples of scalefit.1" { examples_hold man/scalefit.1; }
@test "the examples of shapecount.1" { examples_hold man/shapecount.1; }
@test "the examples of stepfind.1" { examples_hold man/stepfind.1; }
@test "the examples of svgplot.1" { examples_hold man/svgplot.1; }
@test "the examples of timerank.1" { examples_hold man/timerank.1; }
@test "the examples of timesplit.1" { examples_hold man/timesplit.1; }
@test "the examples of tsvjoin.1" { examples_hold man/tsvjoin.1; }
@test "the examples of tsvpivot.1" { examples_hold man/tsvpivot.1; }
@test "the examples of ridgepole-tsv.5" { examples_hold man/ridgepole-tsv.5; }
@test "the examples of ridgepole.7" { examples_hold man/ridgepole.7; }

@test "each program has a page, and each page with an example is run above" {
	for tool in $TOOLS; do
		[[ -f $ROOT/man/$tool.1 ]]
	done
	while read -r page; do
		holds "$(<"$BATS_TEST_FILENAME")" "examples_hold man/${page##*/};"
	done < <(grep -l '^\$ ' "$ROOT"/man/*)
}
