#!/usr/bin/env bats
# roofceil: the arithmetic, the choice of roof, files of ceilings, and the gate.
# shellcheck disable=SC2154

load ../../lib/helpers

ONE='arithmetic_intensity\n1\n'
HALF='precision,arithmetic_intensity\nfp16,1\n'
PEAKS='roofceil --peak-tflops 10 --peak-bandwidth 1000'
RUNS='name\tarithmetic_intensity\ttflops\ngemm\t100\t9\nscan\t2\t0.5\n'

@test "each row gets its ceiling, its share of it and its bound" {
	try "$PEAKS" "$RUNS"'ridge\t10\t10\n'
	succeeds
	prints 'name\tarithmetic_intensity\ttflops\thardware\thardware_name\troof\tpeak_tflops\tpeak_gbps\tceiling_tflops\tpct_of_ceiling\tbound
gemm\t100\t9\tcustom\tcustom\tpeak/dram\t10\t1000\t10\t90\tcompute
scan\t2\t0.5\tcustom\tcustom\tpeak/dram\t10\t1000\t2\t25\tmemory
ridge\t10\t10\tcustom\tcustom\tpeak/dram\t10\t1000\t10\t100\tcompute'
}

@test "a row with no FLOPs is held against the bandwidth" {
	try "$PEAKS" 'arithmetic_intensity,tflops,gbps\n0,0,750\n,0,500\n0,0,\n'
	succeeds
	same "$(cells pct_of_ceiling)" '75 50 _'
	same "$(cells bound)" 'memory memory memory'
}

@test "odd rows are kept and counted" {
	try "$PEAKS" 'n,arithmetic_intensity,tflops\na,,1\nb,-1,1\nc,1,2\nd,1,-1\ne,1,\n'
	warns '2 rows have no usable intensity, and so no ceiling (first at stdin:2)' '1 row is above the roof' \
		'1 row has a negative rate (stdin:5)'
	same "$(cells ceiling_tflops)" '_ _ 1 1 1'
	same "$(cells pct_of_ceiling)" '_ _ 200 _ _'
}

@test "a header alone passes through" {
	try "$PEAKS | cut -f 1,2,9" 'arithmetic_intensity\n'
	succeeds
	prints 'arithmetic_intensity\thardware\tbound'
}

@test "without an intensity it says how to get one" {
	try 'roofceil -h t4' 'name,ai\na,1\n'
	fails 1 'stdin:1' 'run csvderive first'
	try 'csvderive -q | roofceil -h t4' 'M,N,K,ms\n64,64,64,0.02\n'
	fails 1 '-r gemm'
	lacks "$stderr" 'csvderive first'
}

@test "text for a number fails with its place" {
	try 'roofceil -h t4' "$RUNS"'bad\t1\tfast\n'
	fails 1 'stdin:4: column "tflops"' fast
}

@test "a preset is named in any case, or by its full name" {
	for name in MAX-1550 'intel data center gpu max 1550 (pvc)'; do
		try "roofceil -h '$name'" "$HALF"
		succeeds
		same "$(cells hardware) $(cells roof) $(cells peak_tflops) $(cells ceiling_tflops)" \
			'max-1550 fp16/dram 839 3.276'
	done
}

@test "an unknown or absent device is a usage error with suggestions" {
	try 'roofceil -h max-1505' "$ONE"
	fails 2 'did you mean max-1550'
	try "roofceil -h 'NVIDIA H100'" "$ONE"
	fails 2 h100-sxm h100-pcie
	try 'roofceil' "$ONE"
	fails 2 '-h NAME'
	try 'roofceil --peak-tflops 3' "$ONE"
	fails 2 --peak-bandwidth
}

@test "rows choose their device, precision and level" {
	try 'roofceil --ceiling L2=9000' 'Hardware,dtype,memory_level,arithmetic_intensity
MI300X,torch.float64,HBM,1
mi300x,FP64_tensor,l2,1
mi300x,float8_e4m3fn,,1
mi300x,,,1
epyc-7742,,,1
epyc-7742,single,,1
'
	warns 'fp16 is assumed'
	same "$(cells roof)" 'fp64/dram fp64-matrix/l2 fp8/dram fp16/dram fp64/dram fp32/dram'
	same "$(cells peak_tflops)" '81.7 163.4 2614.9 1307.4 2.304 4.608'
	same "$(cells peak_gbps)" '5300 9000 5300 5300 204.8 204.8'
}

@test "-h and -p overrule the rows, and -h counts those that differ" {
	try 'roofceil -h t4 -p f32' 'hardware,precision,arithmetic_intensity\nT4,fp16,1\nl4,x,1\nl4,,1\n'
	warns 'stdin:3: column "hardware": "l4" is replaced by t4' '2 rows named other hardware'
	same "$(cells hardware) $(cells peak_tflops)" 't4 t4 t4 8.1 8.1 8.1'
}

@test "a precision that the device lacks lists those it has" {
	try 'roofceil -h epyc-7742 -p half' "$ONE"
	fails 2 'no fp16 ceiling' 'fp64, fp32'
	try 'roofceil -h epyc-7742' 'precision,arithmetic_intensity\nfp32,1\nbf16,1\n'
	fails 1 'stdin:3: column "precision"' 'fp64, fp32'
}

@test "--lenient keeps a row whose device or precision is unknown" {
	input='hardware,dtype,arithmetic_intensity\nz80,,1\nt4,fp4,1\nt4,,1\n'
	try roofceil "$input"
	fails 1 'stdin:2: column "hardware"' z80
	try 'roofceil --lenient' "$input"
	warns 2
	same "$(cells hardware) $(cells ceiling_tflops)" 'z80 t4 t4 _ _ 0.32'
}

@test "a level that the device lacks leaves the ceiling missing" {
	try 'roofceil -h t4' 'memory_level,arithmetic_intensity\nl2,1\ndram,1\n'
	warns 'stdin:2' 'no l2 ceiling' '--ceiling l2='
	same "$(cells ceiling_tflops) $(cells bound)" '_ 0.32 _ memory'
}

@test "figures can be overridden, added and multiplied" {
	while read -r want options; do
		try "roofceil -q $options" "$ONE"
		succeeds
		same "$(cells roof),$(cells peak_tflops),$(cells peak_gbps)" "$want"
	done <<-'END'
		fp16/dram,65,100 -h t4 --peak-bandwidth 100
		fp16/dram,7,320 -h t4 --peak-tflops 7
		fp4/dram,7,320 -h t4 --peak-tflops 7 -p fp4
		fp32/dram,0.5,2000 --ceiling float32=500GFLOP/s,hbm=2TB/s
		fp64/dram,29.1,4665 -h a100-sxm-40gb -p fp64 --devices 3
		peak/dram,2,6 --peak-tflops 1 --peak-bandwidth 3 --devices 2
	END
}

@test "a bad --ceiling is a usage error" {
	for ceiling in l2 =3 l2=0 l2=fast l2=inf l2=3TFLOP/s link=3 link=200Gb/s; do
		try "roofceil -h t4 --ceiling $ceiling" "$ONE"
		fails 2 --ceiling "$ceiling"
	done
}

@test "the listing reads back as it is, and every preset has a roof and sources" {
	try 'roofceil -l | tee all.tsv | cmp - <(roofceil -l --roofs <(roofceil -l))'
	succeeds
	try "awk -F '\t' '\$7 == \"\" || \$5 <= 0' all.tsv"
	prints ''
	try "cut -f 1 all.tsv | uniq | sed '1s/.*/hardware,arithmetic_intensity/; 2,\$s/\$/,1/' | roofceil -q"
	succeeds
	lacks " $(cells ceiling_tflops) " ' _ '
	read -ra presets <<<"$(cells hardware)"
	holds "${presets[*]}" max-1550 h100-sxm
	holds "$(<"$ROOT/man/roofceil.1")" "${presets[@]}"
}

@test "a file with one device needs no -h, and can extend a preset" {
	printf 'preset,ceiling,value,unit\nmine,FP32,250,GFLOP/s\nmine,dram,50,\n' >mine.csv
	try 'RIDGEPOLE_ROOFS=mine.csv roofceil' "$ONE"
	succeeds
	same "$(cells hardware) $(cells roof) $(cells peak_tflops) $(cells peak_gbps)" 'mine fp32/dram 0.25 50'
	printf 'preset,ceiling,value\nT4,l2,1300\nT4,dram,240\n' >t4.csv
	try 'roofceil -p fp16 --roofs t4.csv' 'memory_level,arithmetic_intensity\nl2,1\ndram,1\n'
	succeeds
	same "$(cells hardware_name) $(cells peak_gbps)" 'NVIDIA T4 NVIDIA T4 1300 240'
	try 'roofceil --roofs t4.csv --roofs mine.csv' "$ONE"
	fails 2 'which hardware'
}

@test "a fault in a file of ceilings has its place" {
	while read -r column row; do
		printf 'preset,kind,ceiling,value,unit\n%s\n' "$row" >bad.csv
		try 'roofceil --roofs bad.csv' "$ONE"
		fails 1 "bad.csv:2: column \"$column\""
	done <<-'END'
		preset ,memory,l2,1,GB/s
		kind a,cache,l2,1,GB/s
		ceiling a,,link,1,
		value a,memory,l2,-1,GB/s
		value a,memory,l2,,GB/s
		value a,memory,l2,many,GB/s
		unit a,memory,l2,1,furlongs
		unit a,compute,fp32,1,GB/s
	END
}

@test "--all-roofs appends each ceiling that no row has" {
	try 'roofceil -h t4 --ceiling l2=1300 --all-roofs' 'n,dtype,arithmetic_intensity\na,fp32,1\nb,int8,1\n'
	succeeds
	same "$(cells roof)" 'fp32/dram int8/dram fp64/dram fp16/dram fp32/l2'
	same "$(cells n) $(cells peak_gbps)" 'a b _ _ _ 320 320 320 320 1300'
	try 'roofceil -h grace --all-roofs' 'arithmetic_intensity\n'
	succeeds
	same "$(cells roof)" 'fp64/dram fp32/dram'
}

@test "its own output is measured again in place, and another's column gets a warning" {
	try 'roofceil -h t4 -p fp16 | roofceil -p fp32 | cmp - <(roofceil -h t4 -p fp32 <<<"arithmetic_intensity
1")' "$ONE"
	succeeds
	try 'roofceil -h t4 | cut -f 1' 'bound,arithmetic_intensity\nlatency,1\n'
	warns 'column "bound"' replaces
	prints 'bound\nmemory'
}

@test "its columns take their places in any order" {
	try "$PEAKS -q" 'roof,peak_tflops,n,peak_gbps,hardware_name,arithmetic_intensity,hardware\n,,a,,,1,\n'
	succeeds
	same "${output#*$'\n'}" $'peak/dram\t10\ta\t1000\tcustom\t1\tcustom\t1\t\tmemory'
}

@test "a second run that loses the first one's options is refused" {
	try 'roofceil -h mi300x --digits 3 | roofceil' "$HALF"
	succeeds
	try 'roofceil -h t4 --devices 8 | roofceil' "$ONE"
	fails 1 'stdin:2: column "peak_tflops": 520 would become 65' --devices
	try 'roofceil -h t4 --peak-bandwidth 200 | roofceil' "$ONE"
	fails 1 '200 would become 320'
}

@test "the gate names every row that falls short" {
	try "$PEAKS -q --fail-below 50" "$RUNS"'crash\t1\t\nclose\t100\t4.9999\n'
	fails 1 'stdin:3: "scan" reaches 25%' 'stdin:4: "crash" has no measurement' \
		'"close" reaches 49.999%' '3 of 4 rows'
	lacks "$stderr" gemm
	holds "$output" close
}

@test "the gate passes a row on the mark, and fails an empty table" {
	try "$PEAKS --fail-below 25 --all-roofs --ceiling l2=3000" "$RUNS"
	succeeds
	try "$PEAKS --fail-below 0" 'arithmetic_intensity\ttflops\n'
	fails 1 'no rows'
}

@test "a failed gate still writes its output file" {
	echo old >out.tsv
	try "$PEAKS --fail-below 50 -o out.tsv" "$RUNS"
	fails 1 scan
	same "$(cut -f 1 out.tsv | xargs)" 'name gemm scan'
}

@test "threads change neither the output nor the messages" {
	awk 'BEGIN { print "hardware,dtype,arithmetic_intensity,tflops"
		for (i = 1; i <= 150000; i++)
			print (i % 3 ? "t4" : "l4") "," (i % 7 ? "fp16" : "fp32") "," 1 + i % 997 "," (i % 50000 ? 0.3 : 0)
	}' >big.csv
	for j in 1 4; do
		try "roofceil -j $j --all-roofs --fail-below 0.1 big.csv >out$j"
		fails 1 big.csv:50001 big.csv:150001 '3 of 150000'
		echo "$stderr" >>out$j
	done
	cmp out1 out4
}

@test "the first filled cell gives the precision, and NA is not filled" {
	try 'roofceil -h t4' 'arithmetic_intensity,datatype,Data_Type,dtype,precision,memory_level
1,,,fp32,,\n1,,,fp32,int8,NA\n1,int8,fp64,NA,,\n1,int8,,,n/a,\n1,,,NA,,\n'
	warns 'stdin:6: no precision'
	same "$(cells roof)" 'fp32/dram int8/dram fp64/dram int8/dram fp16/dram'
	try 'roofceil -h t4' 'arithmetic_intensity,precision,dtype\n1,,fp4\n'
	fails 1 'column "dtype"'
}

@test "precisions, levels and devices are read as people and drivers write them" {
	try 'roofceil --ceiling l2=1' 'arithmetic_intensity,hardware,dtype,memory_level
1,NVIDIA A100-SXM4-80GB,Double Precision,HBM2e\n1,a100_sxm_80GB,single-precision,global memory
1,H100 SXM,half_precision,HBM3\n1,epyc7742,dp,DDR5\n1,t4,f16,L2 cache\n'
	succeeds
	same "$(cells hardware)" 'a100-sxm-80gb a100-sxm-80gb h100-sxm epyc-7742 t4'
	same "$(cells roof)" 'fp64/dram fp32/dram fp16/dram fp64/dram fp16/l2'
	try 'roofceil -h t4 --peak-gbps 7' "$ONE"
	same "$(cells peak_gbps)" 7
}

@test "two spellings of one ceiling in a file are an error" {
	printf 'preset,ceiling,value\nmax,fp64,3\nmax,HBM2e,1000\nmax,DDR5,300\n' >max.csv
	try 'roofceil --roofs max.csv' "$ONE"
	fails 1 max.csv:4 '"DDR5" and "HBM2e"'
}

@test "a second run names a changed roof, and refuses a changed peak, unless an option chose it" {
	while IFS='|' read -r first second want; do
		try "roofceil -h t4 $first | roofceil $second" "$HALF"
		case $want in
		'') succeeds ;;
		*would*) fails 1 "$want" ;;
		*) warns "$want" ;;
		esac
	done <<-'END'
		-p fp32|-h t4|fp32/dram becomes fp16/dram
		-p fp32|--devices 2|fp32/dram becomes fp16/dram
		-p fp32|--peak-bandwidth 5|fp32/dram becomes fp16/dram
		--devices 2|-p fp16|130 would become 65
		--devices 2|-p fp32|640 would become 320
		--peak-bandwidth 5|--peak-tflops 3|5 would become 320
		--devices 2|--devices 1|
		-p fp32|-p int8 --ceiling dram=5|
		-p fp32|--peak-tflops 3|
	END
}

@test "a table with custom peaks or bare roofs can be gated afterwards" {
	for options in '--peak-tflops 10 --peak-gbps 1000 --devices 2' '-h mi300x --all-roofs' \
		'--ceiling fp64=10,fp32=20,dram=1000 --all-roofs'; do
		try "csvderive -q -e 'precision=\"fp64\"' | roofceil $options -o first.tsv" "$RUNS"
		try 'roofceil --fail-below 1 first.tsv | cmp - first.tsv'
		succeeds
		try "roofceil $options first.tsv | cmp - first.tsv"
		succeeds
	done
	try "$PEAKS --ceiling l2=1 --all-roofs -q | roofceil --fail-below 50" "$RUNS"'crash\t\t\n'
	fails 1 '"scan" reaches 25%' '"crash" has no' '2 of 3 rows'
}

@test "the gate allows for rounding, takes a percent sign, and questions a fraction" {
	input='arithmetic_intensity,tflops\n0.7,0.71365\n'
	for mark in 50 50% 0.5%; do
		try "roofceil --peak-tflops 19.5 --peak-bandwidth 2039 --fail-below $mark" "$input"
		succeeds
	done
	try "$PEAKS --fail-below 0.6" "$RUNS"
	warns 'write 60'
	for mark in -1 % 6%% nan; do
		try "$PEAKS --fail-below $mark" "$RUNS"
		fails 2 percentage
	done
}

@test "the gate names a row's kernel as well as its first cell" {
	try "$PEAKS --fail-below 50" 'id,Kernel,arithmetic_intensity,tflops\n1,scan,2,0.5\n'
	fails 1 'stdin:2: "1" (scan) reaches 25%'
}

@test "a table that csvderive has not seen is sent there" {
	try roofceil 'flop,bytes\n1,1\n'
	fails 2 csvderive 'which hardware'
	for columns in GFLOP/s,n gflops,n flop,time_us; do
		try "$PEAKS" "arithmetic_intensity,$columns\n1,1,1\n"
		warns 'no tflops' 'run csvderive first'
	done
	try "$PEAKS" 'arithmetic_intensity,flop,peak_gflops\n1,1,1\n'
	succeeds
}

@test "the gate names a row as a plot would, and spells out control characters" {
	try "$PEAKS --fail-below 50" 'id,kernel,label,arithmetic_intensity,tflops\n1,k,a\033b,2,0.5\n'
	fails 1 '"1" (a\x1bb) reaches 25%'
	try "$PEAKS --fail-below 50" 'id,test_name,arithmetic_intensity,tflops\n1,scan,2,0.5\n'
	fails 1 '"1" (scan) reaches 25%'
}

@test "the gate passes over Google Benchmark's rows of spread" {
	try "csvderive -q | $PEAKS -q --fail-below 50" 'name,iterations,real_time,cpu_time,time_unit,flop,bytes
BM_a,9,2,2,us,18e6,1e3\nBM_a_stddev,3,0.1,0.1,us,0,0\nBM_a_cv,3,0.05,0.05,us,0,0\n'
	succeeds
	same "$(cells pct_of_ceiling)" '90 _ _'
}

@test "an unknown card is offered --peak-tflops, and never another card" {
	for name in 'NVIDIA GeForce RTX 4080' 'NVIDIA L20' rtx-4080 mi308x; do
		try "roofceil -h '$name'" "$ONE"
		fails 2 --peak-tflops
		lacks "$stderr" 'did you mean'
	done
}

@test "one rank's counts need --ranks under a whole processor's roof" {
	local rank='flop\tflop_fp64\tranks\tprecision\tarithmetic_intensity\ttflops\n7\t7\t64\tfp64\t1000\t0.01\n'
	try 'roofceil -h epyc-7763' "$rank"
	fails 1 'one rank' '--ranks N'
	try "csvderive --no-roofline -e 'flop = 32 * flop' | roofceil -h epyc-7763" "$rank"
	succeeds
	try "$PEAKS --ranks 500" "$rank"
	succeeds
	same "$(cells peak_tflops) $(cells peak_gbps) $(cells pct_of_ceiling)" '0.02 2 50'
}

@test "a row of units is passed on" {
	try "$PEAKS | timerank" 'kernel,arithmetic_intensity,duration\n,,[ms]\na,1,12.5\n'
	same "$status $(cells time_us)" '0 12500'
}
