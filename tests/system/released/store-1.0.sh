#!/bin/sh
# Writes what released.bats holds later releases to.  It is run once, with the programs of the
# release on PATH; 1.0/ was written by commit 8b32063.
#
#     PATH=RELEASE/build/bin:$PATH sh store-1.0.sh RELEASE/examples NEW_FOLDER
set -eu

here=$(cd "$(dirname "$0")" && pwd)
examples=$(cd "$1" && pwd)
mkdir "$2"
cd "$2"

# Inputs, cut down from the release's examples.
cp "$examples/gemm.recipe" "$examples/gemm_synthetic.csv" "$examples/nightly_synthetic.csv" \
	"$examples/ncu_synthetic.csv" "$examples"/cluster/logs/rank[01]_synthetic.csv .
cp "$examples/rocprofv3_synthetic.csv" .
head -n 8 "$examples/trace_synthetic.csv" >trace_synthetic.csv
csvderive -q -w 'ncore == 1 || ncore == 16 || ncore == 128' -c app,ncore,runtime_s,PAPI_TOT_CYC,PAPI_TOT_INS,PAPI_FP_OPS \
	"$examples/craypat_synthetic.csv" | head -n 13 >runs_synthetic.tsv
csvderive --show-recipe waves >waves.recipe
prof2tsv "$examples/rocprof_roofs_synthetic.csv" >roofs.tsv

# Parts for --merge.
study='loao-eval -q --cycles PAPI_TOT_CYC --models mean,ridge,lasso,forest --forest-trees 5'
for i in 0 1; do
	polyfit -g kernel -x m -y time_us --partial "rank${i}_synthetic.csv" >"fits$i.part"
	shapecount -g kernel -k m,n,k --partial "rank${i}_synthetic.csv" >"shapes$i.part"
	$study --shard "$((i + 1))/2" runs_synthetic.tsv >"study$i.part"
done

# Commands, each with the table that it gave.
cat >commands <<END
derived csvderive -f gemm.recipe gemm_synthetic.csv
grouped csvderive -g kernel nightly_synthetic.csv
placed csvderive nightly_synthetic.csv | roofceil -h h100-sxm
measured csvderive nightly_synthetic.csv | roofceil -q --roofs roofs.tsv -p fp32 --all-roofs
counters prof2tsv ncu_synthetic.csv
levels prof2tsv --levels rocprofv3_synthetic.csv
fits polyfit -g kernel -x m -y time_us rank0_synthetic.csv rank1_synthetic.csv
points polyfit -x m -y time_us --logx --logy --points rank0_synthetic.csv
shapes shapecount -g kernel -k m,n,k rank0_synthetic.csv rank1_synthetic.csv
weights shapecount -k m --weight time_us --top 3 rank0_synthetic.csv
metrics $study runs_synthetic.tsv
predictions $study --report predictions runs_synthetic.tsv
importance $study --report importance runs_synthetic.tsv
pixels addr2rgb -q -m 64 -n 48 -c trace_synthetic.csv
heat addr2rgb -q -m 64 -n 48 -c -t heat trace_synthetic.csv
END
while read -r name command; do
	sh -c "$command" >"$name.tsv" </dev/null
done <commands

for tool in addr2rgb csvderive loao-eval polyfit prof2tsv roofceil shapecount svgplot; do
	"$tool" --help | awk -v tool="$tool" -f "$here/options.awk"
done >options
