#!/usr/bin/env bats
# The releases' promises: their options, columns and exit statuses remain, and the files that they
# wrote still open.  released/store-*.sh say how each made the files in its folder.
# shellcheck disable=SC2154,SC2030,SC2031 # the helpers set output and stderr, and read OLD

load ../lib/helpers
load ../lib/svg

OLD=$BATS_TEST_DIRNAME/released/1.0

# gives NAME 'PIPELINE': run among the stored files, it writes the stored table NAME, with any new
# columns on the right.
gives() {
	try "cd '$OLD' && $2"
	same "$status" 0
	same "$(cut -f "1-$(awk -F '\t' '{ print NF; exit }' "$OLD/$1.tsv")" <<<"$output")" "$(<"$OLD/$1.tsv")"
}

# command_for NAME: the command that wrote that table.
command_for() { sed -n "s/^$1 //p" "$OLD/commands"; }

@test "every option keeps its letter, its long names and whether it takes a value" {
	local tool
	sort -u "$OLD"/../1.*/options >promised
	cut -d ' ' -f 1 promised | uniq | while read -r tool; do
		"$tool" --help | awk -v tool="$tool" -f "$OLD/../options.awk"
	done >options
	(($(wc -l <promised) > 350))
	same "lost: $(grep -vxFf options promised)" 'lost: '
}

@test "1.0's commands give the same columns and values, with its recipe and its roofs file" {
	local name command
	(($(wc -l <"$OLD/commands") == 15))
	while read -r name command; do
		# The upgrade step for a file of AMD's counters that names no GPU.
		gives "$name" "${command/--levels/--levels --arch gfx90a}"
	done <"$OLD/commands"
}

@test "1.1's commands give the same columns and values, with its parts, recipe and measured roofs" {
	local name command OLD=$OLD/../1.1
	(($(wc -l <"$OLD/commands") == 12))
	while read -r name command; do
		gives "$name" "$command"
	done <"$OLD/commands"
	gives shapes 'shapecount -g kernel -k m,n,k --partial rank1_synthetic.csv | shapecount --merge shapes0.part -'
	gives shapes 'shapecount --merge ../1.0/shapes0.part shapes1.part'
	gives ranking 'timerank ranking.tsv'
}

@test "a stored table goes on down the pipeline" {
	gives placed 'roofceil placed.tsv'
	gives derived 'csvderive derived.tsv'
	gives shapes 'shapecount --merge shapes.tsv'
}

@test "polyfit merges stored parts, alone and beside a new one" {
	gives fits 'polyfit --merge fits0.part fits1.part'
	gives fits 'polyfit -g kernel -x m -y time_us --partial rank1_synthetic.csv |
		polyfit --merge fits0.part -'
}

@test "shapecount merges stored parts, alone and beside a new one" {
	gives shapes 'shapecount --merge shapes0.part shapes1.part'
	gives shapes 'shapecount -g kernel -k m,n,k --partial rank1_synthetic.csv |
		shapecount --merge shapes0.part -'
}

@test "loao-eval merges stored shards, alone and beside a new one" {
	gives metrics 'loao-eval -q --merge study0.part study1.part'
	gives predictions "$(command_for metrics) --shard 2/2 |
		loao-eval -q --merge --report predictions study0.part -"
}

@test "stored tables are drawn as the kind that they were, with no options" {
	local table text
	while read -r table text; do
		try "svgplot -q '$OLD/$table'"
		succeeds
		holds "$(texts)" "$text"
	done <<-END
		placed.tsv gemm_8192
		measured.tsv AMD GPU 0
		points.tsv time_us
		shapes.tsv mlp_down
		shapes0.part qkv_proj
		metrics.tsv dense_lu
		predictions.tsv dense_lu
		importance.tsv PAPI_TOT_INS
		../1.1/headroom.tsv attention_4k
		../1.1/changes.tsv stencil
		../1.1/scaling.tsv Efficiency
	END
	try "svgplot '$OLD/pixels.tsv'"
	succeeds
	holds "$output" '<svg' 'data:image/png'
}

@test "the exit status is 1 for bad data or a failed gate, and 2 for bad usage" {
	local tool
	for tool in $(cut -d ' ' -f 1 "$OLD/options" | uniq); do
		try "$tool --no-such-option"
		fails 2 --no-such-option
	done
	for tool in 'addr2rgb -m 1 -n 1' csvderive loao-eval 'polyfit -x a -y b' prof2tsv \
		'roofceil -h h100-sxm' 'shapecount -k a' svgplot; do
		try "$tool absent.csv"
		fails 1 absent.csv
	done
	try 'polyfit -x a -y c' 'a\tb\n1\t2\n'
	fails 1 '"c"'
	try "csvderive -e 'c = a + b'" 'a\tb\n1\t2\n3\tthree\n'
	fails 1 three
	try "roofceil --fail-below 99 '$OLD/placed.tsv'"
	fails 1 gemm_8192
}
