#!/usr/bin/env bats
# roofceil: drivers' names, precisions that must be guessed, and rows with no FLOPs.
# shellcheck disable=SC2154

load ../../lib/helpers

ONE='arithmetic_intensity\n1\n'

# rows_named: a table with a row for each name on standard input.
rows_named() { awk 'BEGIN { print "hardware\tarithmetic_intensity" } { print $0 "\t0" }'; }

@test "drivers' names find their presets" {
	cat >pairs <<-'END'
		h100-sxm NVIDIA H100 80GB HBM3
		h100-pcie NVIDIA H100 PCIe
		h100-nvl NVIDIA H100 NVL
		h200-sxm NVIDIA H200
		h800-sxm NVIDIA H800
		b200 NVIDIA B200
		b200 NVIDIA B200-SXM-180GB
		b300 NVIDIA B300 SXM6 AC
		gb200 NVIDIA GB200
		gh200-144gb NVIDIA GH200 144G HBM3e
		t4 Tesla T4
		v100-sxm2 Tesla V100-SXM2-32GB
		a100-sxm-40gb A100-SXM4-40GB
		a100-pcie-40gb NVIDIA A100-PCIE-40GB
		a100-pcie-80gb NVIDIA A100 80GB PCIe
		a10 NVIDIA A10
		rtx-3090 GeForce RTX 3090
		mi300x AMD Instinct MI300X VF
		mi300a AMD Instinct MI300A Accelerator
		mi355x AMD Instinct MI355X OAM
		mi250x mi250x
		mi250x-gcd MI250X GCD
		arc-b580 Intel(R) Arc(TM) B580 Graphics
		epyc-7763 AMD EPYC 7763 64-Core Processor
		xeon-8380 Intel(R) Xeon(R) Platinum 8380 CPU @ 2.30GHz
		xeon-max-9480 Intel(R) Xeon(R) CPU Max 9480
		grace-480gb NVIDIA Grace 480GB
	END
	cut -d ' ' -f 2- pairs | rows_named >names.tsv
	for options in '' '--devices 2'; do
		try "roofceil $options names.tsv"
		succeeds
		same "$(cells hardware)" "$(cut -d ' ' -f 1 pairs | xargs)"
	done
}

@test "a device that is only like a preset stays unknown" {
	rows_named >names.tsv <<-'END'
		NVIDIA GeForce RTX 3090 Ti
		NVIDIA GeForce RTX 4090 Laptop GPU
		NVIDIA H200 NVL
		NVIDIA H800 PCIe
		NVIDIA H100 80GB HBM3 MIG 1g.10gb
		NVIDIA A10G
		NVIDIA L40
		NVIDIA A100 80GB
		Tesla V100-DGXS-32GB
		AMD Radeon Graphics
		NVIDIA
	END
	try 'roofceil --lenient names.tsv'
	warns 11
	same "$(cells peak_gbps)" '_ _ _ _ _ _ _ _ _ _ _'
}

@test "a name that could be two presets says which is taken" {
	for name in 'AMD Instinct MI250X' 'AMD Instinct MI250X/MI250'; do
		rows_named <<<"$name"$'\n'"$name" >names.tsv
		try 'roofceil names.tsv'
		warns 'is taken as mi250x-gcd' 'give -h mi250x'
		same "$(wc -l <<<"$stderr") $(cells peak_gbps)" '1 1638.4 1638.4'
		try 'roofceil -h mi250x names.tsv'
		succeeds
		same "$(cells peak_gbps)" '3276.8 3276.8'
	done
	try "roofceil -p bf16 -h 'Intel(R) Data Center GPU Max 1550'" "$ONE"
	warns 'taken as max-1550-tile' '-h max-1550'
	same "$(cells peak_tflops) $(cells peak_gbps)" '419.5 1638'
	try "roofceil -p fp32 -h 'NVIDIA GH200 480GB'" "$ONE"
	warns 'taken as gh200-96gb' '-h gh200-144gb'
}

@test "a trace with odd or no hardware is offered -h, or timerank" {
	for table in 'hardware,time_us,arithmetic_intensity\nAMD Radeon Graphics,1,1\n' \
		'hardware,time_us,arithmetic_intensity\n,1,1\n'; do
		try roofceil "$table"
		fails 1 stdin:2 '--list-hardware' 'straight to timerank'
	done
	try roofceil 'time_us,arithmetic_intensity\n1,1\n'
	fails 2 '-h NAME' 'straight to timerank'
	try roofceil 'hardware,arithmetic_intensity\nz80,1\n'
	fails 1 --peak-tflops
	lacks "$stderr" timerank
	try 'roofceil -h t4' 'hardware,arithmetic_intensity\nz80,0\nz80,0\n'
	warns '"z80" is replaced by t4'
	same "$(wc -l <<<"$stderr")" 1
}

@test "an assumed precision gets one line, if there is a choice and a row has FLOPs" {
	try 'roofceil -h a100-sxm-80gb' 'arithmetic_intensity,tflops\n0,0\n900,17.5\n900,17\n'
	warns 'stdin:3: no precision is given, so fp16 is assumed' -p fp32
	same "$(wc -l <<<"$stderr")" 1
	try 'roofceil -h a100-sxm-80gb' 'arithmetic_intensity,gbps\n0,100\n'
	succeeds
	for options in '--ceiling fp64=1,dram=9' '-h t4 --peak-tflops 3' '-h t4 -p fp16'; do
		try "roofceil $options" "$ONE"
		succeeds
	done
}

@test "other tools' columns show the precision, where the device has that ceiling" {
	try 'roofceil -h a100-sxm-80gb' 'arithmetic_intensity,dtype,a_type,q_dtype_w,A,B
1,,bf16_r,,,\n1,,,torch.int8,,\n1,,,,f32:column,f32:row\n1,fp64,bf16_r,,,\n1,,f8_r,,tf32:row,tf32:row\n'
	succeeds
	same "$(cells roof)" 'bf16/dram int8/dram fp32/dram fp64/dram tf32/dram'
	try 'roofceil -h a100-sxm-80gb' 'arithmetic_intensity,a_type,A,B,a
1,f8_r,,,\n1,,f32:row,s8:row,\n1,,3,3,4\n'
	warns 'fp16 is assumed'
	same "$(cells roof)" 'fp16/dram fp16/dram fp16/dram'
}

@test "16-bit accumulation has its own ceiling only where the device has one" {
	try roofceil 'hardware,precision,arithmetic_intensity\nrtx-4090,fp16-acc16,1\nt4,fp16-acc16,1\n'
	succeeds
	same "$(cells roof) $(cells peak_tflops)" 'fp16-acc16/dram fp16/dram 330.3 65'
}

@test "a row with no FLOPs needs no compute ceiling, and uses none up" {
	input='precision,arithmetic_intensity,tflops,gbps\nint64,0,0,160\nbool,,,\nfp64,0,0,80\nfp32,100,4.05,\n'
	try 'roofceil -h t4 --all-roofs' "$input"
	warns '1 row has no usable intensity'
	same "$(cells pct_of_ceiling)" '50 _ 25 50 _ _ _'
	same "$(cells bound)" 'memory _ memory compute _ _ _'
	same "$(cells peak_tflops)" '_ _ 0.2544 8.1 0.2544 65 130'
	try 'roofceil -h t4 --ceiling l2=900 --all-roofs' 'precision,arithmetic_intensity\nfp32,0\nint8,1\nfp32,1\n'
	same "$(cells roof)" 'fp32/dram int8/dram fp32/dram fp64/dram fp16/dram int8/l2'
}

@test "a user's device replaces a replaceable preset of its name" {
	printf 'preset,ceiling,value\nA40,fp32,30\nA40,dram,600\n' >mine.csv
	for options in '' "-h 'NVIDIA A40'"; do
		try "roofceil --roofs mine.csv $options" "$ONE"
		succeeds
		same "$(cells hardware_name) $(cells roof) $(cells peak_tflops)" 'A40 fp32/dram 30'
	done
	printf 'preset,name,ceiling,value\nmine,NVIDIA A10,fp32,20\nmine,,dram,500\n' >mine.csv
	try "roofceil --roofs mine.csv -h 'NVIDIA A10'" "$ONE"
	succeeds
	same "$(cells hardware) $(cells peak_gbps)" 'mine 500'
}

@test "each derived figure is the product that its source states" {
	try "roofceil -l | awk -F '\t' '\$7 ~ /^derived: [0-9]+ (cores|CUs|channels) x/ {
		split(\$7, word, \" \"); product = word[2] * word[5] * word[8] / 1000; seen++
		if (product / \$5 > 1.003 || product / \$5 < 0.997) print
	} END { if (seen < 40) print seen + 0 }'"
	succeeds
	prints ''
}

@test "a peak is known to be published, or the user's own" { unit schema/presets; }

@test "a file of ceilings in the wrong place is sent to --roofs" {
	roofceil -l -h t4 >roofs.tsv
	try 'roofceil roofs.tsv'
	fails 2 'file of ceilings, so give it to --roofs'
	try 'roofceil -h roofs.tsv' 'arithmetic_intensity\n1\n'
	fails 2 'a file of ceilings to --roofs'
}
