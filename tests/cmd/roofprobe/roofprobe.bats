#!/usr/bin/env bats
# roofprobe: the form of its tables, its kernels' results and its plans.  No test asserts a speed.
# shellcheck disable=SC2154

load ../../lib/helpers

# With so little memory DRAM is left out, whose arrays would take most of the time.
QUICK='roofprobe --seconds 0.01 --memory 2'

# put FILE TEXT
put() { mkdir -p "${1%/*}" && printf '%b\n' "$2" >"$1"; }

@test "every kernel gives the right result, and one that skips work is caught" {
	unit roofprobe/kernels
}

@test "working sets suit each design of caches" { unit roofprobe/plan; }

@test "cores, caches and limits on memory and CPU time are read from the system's files" {
	for cpu in 0 1 2 3 4 5 6 7; do
		folder=v2/sys/devices/system/cpu/cpu$cpu own=$((cpu % 4)),$((cpu % 4 + 4))
		((cpu % 4 < 2)) && group=0-1,4-5 || group=2-3,6-7
		put "$folder/topology/thread_siblings_list" "$own"
		mkdir -p "$folder"/cache/index{0,1,2,3}
		while read -r index level type size list; do
			cache=$folder/cache/index$index
			echo "$level" >"$cache/level" && echo "$type" >"$cache/type"
			echo "$size" >"$cache/size" && echo "$list" >"$cache/shared_cpu_list"
		done <<-END
			0 1 Data 48K $own
			1 1 Instruction 32K $own
			2 2 Unified 2048K $own
			3 3 Unified 32768K $group
		END
	done
	put v2/proc/cpuinfo 'model\t\t: 85\nmodel name\t: Intel(R) Xeon(R) Gold 6148 CPU @ 2.40GHz'
	put v2/proc/meminfo 'MemFree: 1 kB\nMemAvailable:    8000000 kB'
	put v2/proc/self/cgroup 0::/slurm/job_7/step_0
	put v2/sys/fs/cgroup/slurm/job_7/step_0/memory.max max
	put v2/sys/fs/cgroup/slurm/job_7/memory.max $((500 << 20))
	put v1/proc/cpuinfo 'model name\t: AMD EPYC 7763 64-Core Processor'
	put v1/proc/self/cgroup '12:cpuset:/slurm\n11:memory:/slurm/job_7'
	put v1/sys/fs/cgroup/memory/memory.limit_in_bytes 9223372036854771712
	put v1/sys/fs/cgroup/memory/slurm/job_7/memory.limit_in_bytes $((300 << 20))
	put v1/proc/sys/abi/sve_default_vector_length 64
	put quota2/proc/self/cgroup 0::/pod/box
	put quota2/sys/fs/cgroup/pod/box/cpu.max 'max 100000'
	put quota2/sys/fs/cgroup/pod/cpu.max '250000 100000'
	put quota1/proc/self/cgroup 4:cpu,cpuacct:/box
	put quota1/sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us -1
	put quota1/sys/fs/cgroup/cpu,cpuacct/box/cpu.cfs_quota_us 50000
	put quota1/sys/fs/cgroup/cpu,cpuacct/box/cpu.cfs_period_us 100000
	unit roofprobe/machine
}

@test "one core's roofs make a picture with roofceil and svgplot" {
	[[ -z ${SANITIZED-}${EMULATED-} ]] || skip 'DRAM takes too long in this build'
	try 'roofprobe -j 1 --seconds 0.01 | tee here.tsv'
	same "$status" 0
	[[ $stderr != *'dram is not measured'* ]] || skip 'needs more memory'
	[[ $(cells ceiling) =~ ^fp64\ (fp64-fma-add\ )?fp32\ (fp32-fma-add\ )?(l1\ )?(l2\ )?(l3\ )?dram$ ]]
	same "$(cut -f 1 here.tsv | uniq | xargs)" 'preset here'
	holds "$(cells name)" ', 1 core, measured'
	[[ ${output##*$'\t'} =~ ^roofprobe:\ [a-z4-]+\ kernel,\ .+,\ [0-9.]+\ MiB,\ best\ of\ [0-9]+,\ spread\ [0-9]+%$ ]]
	try 'roofceil --roofs here.tsv -l -h here | cmp - here.tsv'
	succeeds
	try 'roofceil --roofs here.tsv -p fp64 --all-roofs | svgplot' 'arithmetic_intensity,tflops\n1,1e-6\n'
	succeeds
	holds "$output" measured FP32 DRAM
}

@test "a thread runs on each allowed core, and too many are questioned" {
	try "$QUICK -j 9999 --name node7 --isa portable"
	warns 'asks for 9999 cores' 'dram is not measured' --memory
	[[ $stderr =~ may\ use\ only\ ([0-9]+) ]]
	((BASH_REMATCH[1] <= $(nproc)))
	holds "$(cells name)" ", ${BASH_REMATCH[1]} core"
	holds "$output" $'\nnode7\t' 'portable C, in registers'
	lacks "$(cells ceiling)" dram
}

@test "it stays inside the affinity mask and a limit on memory" {
	needs_ulimit
	command -v taskset >/dev/null || skip 'needs taskset'
	last=$(taskset -cp $$ | sed 's/.*[^0-9]//')
	try "ulimit -v 40000; taskset -c $last roofprobe -q --seconds 0.01"
	succeeds
	holds "$(cells name)" ', 1 core, measured'
}

@test "a busy core gets a warning" {
	command -v taskset >/dev/null || skip 'needs taskset'
	last=$(taskset -cp $$ | sed 's/.*[^0-9]//')
	taskset -c "$last" bash -c 'while ((SECONDS < 60)); do :; done' 3>&- &
	try "taskset -c $last roofprobe --memory 1 --seconds 0.2"
	kill $!
	warns 'the machine is busy'
	holds "$(cells name)" 'measured while busy'
}

@test "--sweep has two sizes to each doubling for each kernel, and svgplot draws it" {
	try 'roofprobe -q -j 1 --sweep --seconds 0.01 --memory 1 | tee sweep.tsv'
	succeeds
	same "${output%%$'\n'*}" $'working_set_bytes\tkernel\tgbps'
	same "$(cut -f 2 sweep.tsv | uniq -c | xargs)" '1 kernel 17 load 17 update 17 accumulate 17 copy'
	same "$(sed -n '2,5p; $p' sweep.tsv | cut -f 1 | xargs)" '4096 6144 8192 12288 1048576'
	try 'svgplot sweep.tsv'
	succeeds
	holds "$output" '4 KiB' '1 MiB' accumulate 'Bandwidth (GB/s)'
}

@test "misuse is status 2, before anything is measured" {
	while IFS='|' read -r options message; do
		try "roofprobe $options"
		fails 2 "$message"
		prints ''
	done <<-'END'
		here.tsv|use -o
		--isa mmx|portable on this processor
		--name ''|cannot be empty
		--sweep --name a|--sweep writes none
		-j 0|--cores takes
		--seconds 0|--seconds takes
		-o here.svg|pipe it into svgplot
	END
}
