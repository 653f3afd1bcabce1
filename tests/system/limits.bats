#!/usr/bin/env bats
# Input that is far larger than it looks: it is refused, or it streams in little memory.

load ../lib/helpers

# bomb START TEXT: a small gzip file of START, and then TEXT again and again for 256 MiB or more.
bomb() {
	local i
	TEXT=$2 awk 'BEGIN { for (s = ENVIRON["TEXT"]; length(s) < 2 ^ 22;) s = s s; printf "%s", s }' |
		gzip >piece.gz
	printf '%s' "$1" | gzip
	for ((i = 0; i < 64; i++)); do echo piece.gz; done | xargs cat
}

@test "a harness's file has a limit, and other JSON is taken a piece at a time" {
	needs_ulimit
	bomb '{"results": [{"command": "a", "times": [1]},'$'\n''{"command": "' a >string.gz
	try 'ulimit -v 900000; benchdiff -j 1 --by command string.gz'
	fails 1 string.gz '256 MiB'
	bomb '{' "\"context\": \"$(printf '%01009d' 0)\"," >keys.gz
	try 'ulimit -v 150000; benchdiff -j 1 --by command keys.gz'
	fails 1 keys.gz:1: '16 MiB'
}

@test "benchdiff refuses hyperfine's runs if their commands add up to too much" {
	needs_ulimit
	printf '{"results": [{"command": "%0100000d", "times": [%s1]}]}' 0 "$(printf '1,%.0s' {1..2000})" >runs.json
	try 'ulimit -v 900000; benchdiff -j 1 --by command runs.json'
	fails 1 runs.json '256 MiB' bench2tsv
}

@test "JSON that must be read whole has a limit" {
	needs_ulimit
	mkdir kernel trace
	bomb '{"name": "' a >kernel/definition.json
	echo '{}' >kernel/workload.jsonl
	try 'ulimit -v 150000; shapecount -j 1 kernel'
	fails 1 'definition.json: this is over 16 MiB long'
	echo '{}' >trace/se0_sm0_sl0_wv0.json
	dd if=/dev/null of=trace/code.json bs=1024k seek=257
	try 'ulimit -v 150000; prof2tsv -j 1 trace'
	fails 1 code.json: '256 MiB'
	mv trace/code.json trace/filenames.json
	echo '{"code": null}' >trace/code.json
	try 'ulimit -v 150000; prof2tsv -j 1 trace'
	fails 1 filenames.json: '256 MiB'
}

@test "a recipe and a list of roofs, which are kept in memory, have a limit" {
	needs_ulimit
	bomb '' $'\n' >recipe.gz
	try 'ulimit -v 150000; csvderive -j 1 -f recipe.gz' 'x\n1\n'
	fails 1 'recipe.gz: this is over 16 MiB long, so it is not a recipe'
	bomb $'Name,Bandwidth,Type\n' $'L1 Bandwidth,9,memory\n' >roofs.gz
	try 'ulimit -v 150000; prof2tsv -j 1 roofs.gz'
	fails 1 'roofs.gz: this is over 16 MiB long'
}

@test "benchdiff's rows are in the order of keys and series, where each series has its own keys" {
	awk 'BEGIN { print "b,kernel,time_s\na,k0,1"; for (i = 3; i > 0; i--) print "s" i ",k" i % 2 + 1 ",1" }' >in
	try 'benchdiff -q --by b in'
	succeeds
	same "$(cells kernel), $(cells series)" 'k0 k0 k0 k2 k2 k1, s3 s2 s1 s3 s1 s2'
	same "$(cells verdict)" 'missing missing missing added added added'
}
