#!/usr/bin/env bats
# timesplit.

load ../../lib/helpers

EVENTS='start_us,end_us,category\n'
RANKS=$ROOT/examples/cluster/traces

parts() { echo "$(cells compute_us), $(cells communication_us), $(cells copy_us), $(cells idle_us)"; }

@test "compute hides communication, and both hide copies" {
	try timesplit "${EVENTS}90,100,copy\n0,60,gemm\n40,70,Communication\n50,65,communication\n10,75,copy\n5,20,compute\n"
	succeeds
	prints 'span_us\tcompute_us\tcommunication_us\tcopy_us\tidle_us\thost_wait_us\thidden_communication_us\tcompute_pct\tcommunication_pct\tcopy_pct\tidle_pct
100\t60\t10\t15\t15\t\t20\t60\t10\t15\t15'
}

@test "each rank and device has its own clock, and rows are in natural order" {
	try timesplit 'Device,rank,start_us,end_us,category\n0,10,0,4,gemm\n1,2,0,1,gemm\n0,2,7,9,copy\n1,2,3,4,other\n'
	succeeds
	same "$(cells rank): $(cells Device): $(cells span_us): $(cells idle_us)" '2 2 10: 0 1 0: 2 4 4: 0 2 0'
}

@test "groups share the span, and a gap goes to the group that ends it" {
	local table='step,start_us,end_us,category\n1,0,10,gemm\n2,6,12,gemm\n1,11,15,communication\n3,20,21,copy\n'
	try 'timesplit -g step' "$table"
	succeeds
	same "$(cells step): $(parts): $(cells hidden_communication_us)" '1 2 3: 8 4 0, 3 0 0, 0 0 1, 0 0 5: 1 0 0'
	try 'timesplit -g stpe' "$table"
	fails 1 'did you mean step'
}

@test "timestamps since 1970 keep their digits, and an instant has no percentages" {
	try timesplit "${EVENTS}1700000000000001,1700000000000002,gemm\n1700000000000002.5,1700000000000003,copy\n"
	same "$(parts)" '1, 0, 0.5, 0.5'
	try timesplit "${EVENTS}5,5,gemm\n"
	same "$(cells span_us) $(cells idle_pct)" '0 _'
	try timesplit "${EVENTS}1700000000000000000,1700000000000000001,gemm\n"
	fails 1 stdin:2 microseconds
}

@test "a row that cannot be placed stops it, unless --lenient" {
	while IFS='|' read -r row fault; do
		try timesplit "${EVENTS}0,1,gemm\n$row\n"
		fails 1 stdin:3 "$fault" --lenient
		try 'timesplit --lenient' "${EVENTS}0,1,gemm\n$row\n"
		same "$status $(cells span_us)" '0 1'
	done <<-'END'
		2,3,memcpy|"memcpy" is not compute
		2,,gemm|missing
		3,2,gemm|ends before it starts
	END
	try timesplit 'start,end_us,category\n0,1,gemm\n'
	fails 1 start_us
	try 'prof2tsv | timesplit' 'Name,Calls,TotalDurationNs\nk,2,10\n'
	fails 1 'not a summary'
}

@test "prof2tsv's shares are added up, so a subset of rows keeps its times" {
	local calls='category,start_us,end_us,exposed_us,idle_us,host_wait_us\ngemm,0,30,20,0,0\n'
	calls+='communication,25,50,20,0,0\nother,250,260,10,200,150\n'
	try timesplit "$calls"
	succeeds
	same "$(parts): $(cells host_wait_us) $(cells hidden_communication_us)" '30, 20, 0, 200: 150 5'
	try timesplit "${calls}other,,,,,\n"
	fails 1 '1 of 4 calls have no start_us' --lenient
	try 'timesplit --lenient' "${calls}other,262,263,1,2,\nother,,,,,\n"
	warns '1 of 5 calls have no start_us'
	same "$(cells idle_us) $(cells host_wait_us)" '202 150'
	try timesplit "${calls}other,270,271,1,10,\n"
	same "$(cells idle_us) $(cells host_wait_us)" '210 _'
}

@test "two runs under one rank are added, and their hidden time is missing" {
	prof2tsv -q "$RANKS/rank0_synthetic.json.gz" >run.tsv
	try 'timesplit run.tsv'
	local span
	span=$(cells span_us)
	try 'timesplit run.tsv run.tsv'
	warns 'several runs'
	same "$(cells span_us) $(cells hidden_communication_us)" "$((2 * span)) _"
}

@test "its own rows add up, and the events alone give what the shares give" {
	prof2tsv -q "$RANKS"/*.gz >calls.tsv
	timesplit calls.tsv >whole.tsv
	try 'timesplit -g step,annotation calls.tsv | timesplit | cmp - whole.tsv'
	succeeds
	try 'csvderive -c rank,device,start_us,end_us,category calls.tsv | timesplit | cut -f 1-7,9-'
	same "$output" "$(cut -f 1-7,9- whole.tsv)"

	# Each of 3 steps has 12 products of 420 us, 4 activations of 55 and an update of 380.
	same "$(cells compute_us): $(cells copy_us)" '16920 16920 16920 16920: 1020 1020 1020 1020'
}

@test "for people, it names the rank that the others wait for" {
	try "prof2tsv -q '$RANKS'/*.gz | timesplit --markdown"
	holds "$output" 'wait for rank 2, device 2'
	try "prof2tsv -q '$RANKS'/rank0* | timesplit --markdown"
	lacks "$output" 'wait for'
}
