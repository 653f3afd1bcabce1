#!/bin/sh
# The Makefile's jobs on Slurm: an array that makes a part from each log, and a merge of the parts.
#
#     ./submit.sh run7 /scratch/run7/*.csv                  counts the shapes in logs of calls
#     ./submit.sh --rank run8 /scratch/run8/rank*.json.gz   ranks the kernels of traces by time
#     ./submit.sh --split wall /scratch/run8/rank*.json.gz  splits each rank's wall time
#
# With HARDWARE=h100-sxm or another preset, a ranking also shows what reaching the roof would save.
#
# The tools must be on PATH, and the logs and the output folder on a file system that the nodes
# share.  SBATCH_PARTITION and SBATCH_ACCOUNT choose where it runs.  Slurm allows 1,000 tasks in an
# array by default, so with more logs each task takes several.  MOST_TASKS sets another limit.
set -eu

case ${1-} in
--rank) job=ranking memory=2G && shift ;;
--split) job=split memory=2G && shift ;;
*) job=shapes memory=256M ;;
esac
if [ $# -lt 2 ]; then
	echo "usage: $0 [--rank | --split] NEW_FOLDER LOG..." >&2
	exit 2
fi
here=$(cd "$(dirname "$0")" && pwd)
out=$1
shift

# Better found now than after a wait in the queue.
for log; do
	if [ ! -r "$log" ]; then
		echo "$0: cannot read $log" >&2
		exit 1
	fi
done

# A new folder, so that no part of an earlier run can be taken for one of this run.
mkdir -- "$out"
mkdir -- "$out/parts"
for log; do
	case $log in
	/*) printf '%s\n' "$log" ;;
	*) printf '%s\n' "$PWD/$log" ;;
	esac
done >"$out/logs.txt"
cd -- "$out"

most=${MOST_TASKS:-1000}
tasks=$(($# < most ? $# : most))
minutes=$((10 * (($# + tasks - 1) / tasks)))

# --parsable prints "JOB" or "JOB;CLUSTER".
array=$(sbatch --parsable --array="1-$tasks" --mem="$memory" --time="$minutes" \
	"$here/part.sbatch" "$job" "$tasks")
merge=$(sbatch --parsable --dependency="afterok:${array%%;*}" "$here/merge.sbatch" "$job")
echo "job $array reads $# logs; job $merge will then write $out/$job.tsv and $out/$job.svg"
