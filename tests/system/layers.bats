#!/usr/bin/env bats
# Includes point one way, and so do calls.

load ../lib/helpers

# upward FOLDER LAYER...: each include below the folder that names a later layer than its own.
upward() {
	(cd "$ROOT/$1" && grep -r '^#include "' .) | awk -F '[/"]' -v layers="${*:2}" '
		BEGIN { for (i = split(layers, list, " "); i; i--) rank[list[i]] = i }
		$2 in rank && $(NF - 1) ~ /\.h$/ {
			split(substr($0, index($0, "\"") + 1), path, "/")
			seen++
			if (rank[path[1]] > rank[$2]) print
		}
		END { if (!seen) print "no includes were found" }'
}

# calls FOLDER: a line "caller callee" for each two of its files of which one uses the other.
calls() {
	(cd "$ROOT" && find "$1" -name '*.c') | sed "s|^|$BUILD/obj/|; s/\.c$/.o/" |
		tr '\n' '\0' | xargs -0 nm -gAP | awk -F ': ' '
		{ split($2, word, " ") }
		word[2] == "U" { uses[$1, word[1]]; next }
		{ home[word[1]] = $1 }
		END {
			for (use in uses) {
				split(use, pair, SUBSEP)
				if (pair[2] in home) print pair[1] "\t" home[pair[2]]
			}
		}' | tr ' ' _
}

@test "common/ and svgplot include only their lower layers" {
	same "$(upward common base number io json table timeline schema exports measure harness cli)" ''
	same "$(upward cmd/svgplot render layout plots)" ''
}

@test "only the table reader includes its own internals" {
	cd "$ROOT"
	same "$(grep -rlE '^#include "table/[a-z]+/' cmd common | grep -v '^common/table/')" ''
}

# base/ is left out: running out of memory prints a message, and a message takes memory.
@test "calls between files go in no circle" {
	[[ -d $BUILD/obj ]] || skip 'needs the object files'
	for folder in common "$ROOT"/cmd/*; do
		calls "${folder#"$ROOT"/}" | sed '/common.base/d' >edges
		try 'tsort edges >/dev/null'
		succeeds
	done
}
