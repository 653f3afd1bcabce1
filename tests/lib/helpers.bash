# What every .bats file loads: the programs on PATH, an empty folder to work in, and assertions
# on the status, standard output and standard error of one command.
# shellcheck shell=bash

ROOT=${BATS_TEST_DIRNAME%/tests/*}
BUILD=${BUILD:-$ROOT/build}
PATH=$BUILD/bin:$PATH
export ROOT BUILD LC_ALL=C
unset RIDGEPOLE_ROOFS COLUMNS LINES NO_COLOR

setup() {
	set +T # bats would record a stack trace at each command of each helper, which is slow
	mkdir "$BATS_TEST_TMPDIR/work"
	cd "$BATS_TEST_TMPDIR/work" || return
}

# try 'PIPELINE' ['INPUT']: runs it with pipefail, and sets status, output and stderr.
# In INPUT, and in expected output, \t and \n are as in printf.
try() {
	printf '%b' "${2-}" >"$BATS_TEST_TMPDIR/stdin"
	status=0
	bash -o pipefail -c "$1" <"$BATS_TEST_TMPDIR/stdin" >"$BATS_TEST_TMPDIR/stdout" \
		2>"$BATS_TEST_TMPDIR/stderr" || status=$?
	{ output=$(<"$BATS_TEST_TMPDIR/stdout"); } 2>/dev/null # bash drops NULs, and says so
	stderr=$(<"$BATS_TEST_TMPDIR/stderr")
	printf '$ %s\nstatus %s\n%.2000s\n%.2000s\n' "$1" "$status" "$output" "$stderr"
}

# An assertion that fails ends the test by exit, since errexit would ignore the left side of an &&.
same() {
	[[ $1 == "$2" ]] || { printf 'got:  %.2000s\nwant: %.2000s\n' "$1" "$2" && exit 1; }
}

# holds TEXT WORD...: each word is in the text.
holds() {
	local word
	for word in "${@:2}"; do
		[[ $1 == *"$word"* ]] || { echo "missing: $word" && exit 1; }
	done
}

lacks() {
	local word
	for word in "${@:2}"; do
		[[ $1 != *"$word"* ]] || { echo "unwanted: $word" && exit 1; }
	done
}

# near GOT WANT [TOLERANCE]: lists of numbers agree, to a relative 1e-12 unless told otherwise.
near() {
	awk -v got="${1//$'\n'/ }" -v want="${2//$'\n'/ }" -v tolerance="${3-1e-12}" 'BEGIN {
		count = split(want, wanted)
		bad = split(got, found) != count
		for (i = 1; i <= count; i++)
			if (found[i] !~ /^[-+.0-9]/ ||
			    (found[i] - wanted[i]) ^ 2 > (tolerance * wanted[i]) ^ 2)
				bad = 1
		exit bad
	}' || { printf 'got:  %s\nwant: %s\n' "$1" "$2" && exit 1; }
}

# cells NAME: that column of the output, on one line, with _ for an empty cell.
cells() {
	awk -F '\t' -v name="$1" '
		NR == 1 { for (i = 1; i <= NF; i++) if ($i "" == name "") column = i; next }
		column { printf "%s%s", (NR > 2 ? " " : ""), ($column == "" ? "_" : $column) }
		END { if (!column) printf "no column %s", name }' <<<"$output"
}

prints() {
	local wanted
	printf -v wanted '%b' "$1"
	while [[ $wanted == *$'\n' ]]; do wanted=${wanted%$'\n'}; done
	same "$output" "$wanted"
}

has_message() { [[ $stderr ]] || { echo 'standard error is empty' && exit 1; }; }

# The three ways that a command ends.  WORDs must be on standard error.
succeeds() { same "$status" 0 && same "$stderr" ''; }
warns() { same "$status" 0 && has_message && holds "$stderr" "$@"; }
fails() { same "$status" "$1" && has_message && holds "$stderr" "${@:2}"; }

# unit TOOL/NAME: runs tests/unit/TOOL/NAME.c.
unit() {
	try "'$BUILD/unit/$1'"
	succeeds
	holds "$output" ' checks, 0 failed'
}

# Sanitizers and emulators reserve more address space than a test's ulimit -v allows.
needs_ulimit() {
	[[ -z ${SANITIZED-}${EMULATED-} ]] || skip 'ulimit -v does not suit this build'
}

# on_terminal 'PIPELINE': as try, with both outputs on a terminal and so in $output.
on_terminal() {
	script -V 2>/dev/null | grep -q util-linux || skip 'needs script(1) from util-linux'
	try "SHELL=$BASH script -qec $(printf '%q' "$1") /dev/null | tr -d '\r'"
}
