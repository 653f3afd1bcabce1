# Reading svgplot's SVG, which has an element a line, from $output.
# shellcheck shell=bash disable=SC2154

# texts: what the picture shows, a line each.  shows TEXT...: each is one of those lines.
texts() { sed -n '/^<text/{s/<[^>]*>//g;p;}' <<<"$output"; }

shows() {
	local text
	for text; do
		texts | grep -qxF -- "$text" || { echo "not shown: $text" && exit 1; }
	done
}

# count PATTERN: how many elements match.
count() { grep -c -- "$1" <<<"$output" || true; }

# attribute NAME PATTERN: its value in each element that matches, on one line.
attribute() {
	grep -- "$2" <<<"$output" | sed -n "s/^[^>]* $1=\"\\([^\"]*\\)\".*/\\1/p" | paste -sd ' '
}

# steps 'A B C': the ratio of C - B to B - A, which tells how three values were scaled.
steps() { awk '{ print ($3 - $2) / ($2 - $1) }' <<<"$1"; }

# well_formed: the picture is XML.  Without xmllint the rest of the test is skipped, so call it last.
well_formed() {
	command -v xmllint >/dev/null || skip 'needs xmllint'
	xmllint --noout - <<<"$output"
}
