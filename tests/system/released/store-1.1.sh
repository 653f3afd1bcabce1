#!/bin/sh
# Writes what released.bats holds later releases to.  It is run once, with the programs of the
# release on PATH; 1.1/ was written by commit d223f0c.
#
#     PATH=RELEASE/build/bin:$PATH sh store-1.1.sh RELEASE/examples NEW_FOLDER
set -eu

here=$(cd "$(dirname "$0")" && pwd)
examples=$(cd "$1" && pwd)
mkdir "$2"
cd "$2"

# Inputs, cut down from the release's examples.  The roofs are measured, so they are stored.
cp "$examples"/builds/O[02].csv "$examples/sacct_synthetic.txt" "$examples/nightly_synthetic.csv" \
	"$examples/gemm_synthetic.csv" "$examples"/cluster/logs/rank[01]_synthetic.csv .
grep -E ',(convolution|reorder),' "$examples/onednn.log" | head -n 8 >onednn.log
gzip -dc "$examples/mkl.log.gz" | grep 'GEMM(' | head -n 4 >mkl.log
roofprobe -q -j 1 --seconds 0.5 >probed.tsv
csvderive --show-recipe gemm >gemm.recipe
for i in 0 1; do
	polyfit -g kernel -x m -y time_us --partial "rank${i}_synthetic.csv" >"fits$i.part"
	shapecount -g kernel -k m,n,k --partial "rank${i}_synthetic.csv" >"shapes$i.part"
done

# Commands, each with the table that it gave.
cat >commands <<'END'
fits polyfit --merge fits0.part fits1.part
shapes shapecount --merge shapes0.part shapes1.part
roofs roofceil --roofs probed.tsv -l -h here
recipe csvderive -q -f gemm.recipe -s -tflops --top 3 gemm_synthetic.csv
lines csvderive --lines -e 'call = extract(line, "([A-Z_]+)[(]")' -g call -e 'n = count()' mkl.log
onednn prof2tsv -q onednn.log
mkl prof2tsv -q mkl.log
ranking timerank -k kernel rank0_synthetic.csv
headroom csvderive nightly_synthetic.csv | roofceil -h h100-sxm | timerank --by headroom --top 3
changes benchdiff O0.csv O2.csv
summary benchdiff --summary O0.csv O2.csv
scaling csvderive -w 'State == "COMPLETED" && JobName == "ocean"' -e 'seconds = seconds(Elapsed)' sacct_synthetic.txt | scalefit -g JobName -x NNodes -y seconds --predict 128
END
while read -r name command; do
	sh -c "$command" >"$name.tsv" </dev/null
done <commands

for tool in addr2rgb benchdiff csvderive loao-eval polyfit prof2tsv roofceil scalefit shapecount \
	svgplot timerank; do
	"$tool" --help | awk -v tool="$tool" -f "$here/options.awk"
done >options
# roofprobe reads nothing, so the options about input that it listed did nothing.
roofprobe --help | awk -v tool=roofprobe -f "$here/options.awk" |
	grep -vE ' --(lenient|separator|decimal|skip|rows|no-header) ' >>options
