#!/usr/bin/env bats
# timerank.  The sums that are expected here are worked out by hand, or by awk.

load ../../lib/helpers

PLACED='kernel,Duration [ms],pct_of_ceiling,bound
a,6,90,compute\nb,1,10,compute\nb,2,40,memory\nc,0.5,,\nd,0.5,120,memory\n'

@test "time is added up by key, largest first, with each one's share" {
	try timerank 'kernel,calls,time_us\nb,2,0.1\na,1,1.2\nb,4,0.2\nc,1,\n'
	warns '1 row has no time' stdin:5
	prints 'short_name\tkernel\tcalls\ttime_us\tmean_us\tpct\tcumulative_pct
a\ta\t1\t1.2\t1.2\t80\t80\nb\tb\t6\t0.3\t0.05\t20\t100'
}

@test "after roofceil, each key has its headroom" {
	try timerank "$PLACED"
	warns '5% of the time has no ceiling'
	same "$(cells kernel) $(cells time_us)" 'a b c d 6000 3000 500 500'
	same "$(cells pct_of_ceiling) $(cells bound)" '90 30 _ 120 compute memory _ memory'
	same "$(cells headroom_us)" '600 2100 _ 0'
	try 'timerank -q --by headroom' "$PLACED"
	same "$(cells kernel) $(cells cumulative_pct)" 'b a d c 30 90 95 100'
	try 'timerank -q --by headroom --top 1' "$PLACED"
	same "$(cells short_name) $(cells kernel) $(cells calls) $(cells pct)" 'b others b _ 2 3 30 70'
	same "$(cells headroom_us)" '2100 600'
	try 'timerank -q --top 4' "$PLACED"
	lacks "$output" others
}

@test "the key and the time are found, or can be named" {
	try timerank 'op,shape,kernel,id,time_us,wall_s\nmm,2x2,k,1,1,9\nmm,2x2,k,2,2,9\n'
	same "$(head -1 <<<"$output" | cut -f 2-5) $(cells time_us)" $'op\tshape\tkernel\tcalls 3'
	try timerank 'host,phase,seconds\nn1,read,1\nn2,solve,2\nn2,read,0.5\n'
	same "$(cells phase) $(cells time_us)" 'solve read 2000000 1500000'
	try 'timerank -k host,n -y b_ms' 'host,n,a_ms,b_ms\nx,1,1,2\nx,2,1,3\n'
	succeeds
	same "$(cells short_name) $(cells time_us)" 'x n=2 x n=1 3000 2000'
	try timerank 'name,time\na,900 us\nb,1.2 ms\n'
	same "$(cells time_us)" '1200 900'
	try 'timerank -y cycles' 'name,cycles\na,3\n'
	same "$(cells amount) $(cells mean)" '3 3'
	try 'timerank -k bound' "$PLACED"
	warns key_bound
	same "$(cells key_bound) $(cells short_name)" 'compute memory _ compute memory (no name)'
}

@test "what cannot be ranked is refused, with the remedy" {
	try timerank 'kernel,flop\na,1\n'
	fails 1 -y
	try timerank 'n,time_us\n1,2\n'
	fails 1 -k
	try timerank 'kernel,calls,time_us\na,1,\n'
	fails 1 'shapecount --weight calls'
	try timerank 'kernel,time_us\na,1\nb,-2\n'
	fails 1 stdin:3 negative
	try 'timerank --by headroom' 'kernel,time_us\na,1\n'
	fails 1 roofceil
	try 'timerank -y gbps' 'kernel,gbps\na,1\n'
	fails 2 rate
	try timerank 'kernel,time_us\na,0\n'
	same "$status $(cells pct)" '0 _'
}

@test "a launch at several memory levels counts once, where it is nearest its ceiling" {
	local header='kernel,time_us,memory_level,pct_of_ceiling\n'
	for rows in 'a,4,dram,25\na,4,l2,50\na,4,dram,75\na,4,l2,\nb,1,l2,10\n' \
		'a,4,dram,25\na,4,dram,75\nb,1,l2,10\na,4,l2,50\na,4,l2,\n'; do
		try timerank "$header$rows"
		succeeds
		same "$(cells calls) $(cells time_us) $(cells headroom_us)" '2 1 8 1 3 0.9'
	done
}

@test "rankings of parts join into the ranking of the whole, on any number of threads" {
	awk -v scale=9000 -f "$ROOT/tests/bench/inputs/launches.awk" |
		awk -F '\t' -v OFS='\t' 'NR % 7 == 0 { $4 = $5 = "" } { print >"all"; print >"part" (NR == 1 ? 0 : NR % 3) }'
	for part in 1 2; do head -1 all | cat - "part$part" >whole && mv whole "part$part"; done
	for part in 0 1 2; do timerank -q "part$part" >"ranking$part"; done
	timerank -q -j 1 all >one
	timerank -q -j 4 all | cmp - one
	timerank -q ranking? >joined
	cmp <(cut -f 1-7,9 joined) <(cut -f 1-7,9 one)
	try 'timerank -q --top 30 ranking?'
	near "$(cells pct_of_ceiling)" "$(timerank -q --top 30 all | cut -f 8 | sed 1d)" 1e-4
	near "$(cells headroom_us | cut -d ' ' -f 1)" \
		"$(awk -F '\t' '$2 ~ /_0<float, 0>/ && $4 { sum += $3 * (1 - $4 / 100) } END { printf "%.15g", sum }' all)"
}

@test "a ranking keeps its key and its others when it is read again" {
	try 'timerank -k kernel,n --top 2 | timerank' 'kernel,n,time_us\nothers,1,4\nothers,2,3\nb,1,2\nc,1,1\n'
	succeeds
	same "$(cells n) $(cells calls) $(cells pct)" '1 2 _ 1 1 2 40 30 30'
	same "$(cut -f 1 <<<"$output" | grep -cx others)" 1
}

@test "short names say what a call is, in 60 characters, and stay distinct" {
	local shape='64x1024x14x14 to 2048, 3x3 s2 p1 g32 bf16'
	printf '%s\t%s\t%s\t%s\n' op shape kernel time_us aten::addmm '8x8x8 bf16' gemm_a 7 aten::addmm '8x8x8 bf16' gemm_b 6 \
		aten::_scaled_dot_product_flash_attention 1x2x3x4 attn 5 aten::convolution_backward "$shape" k 4 \
		aten::mul '' 'void at::vectorized_elementwise_kernel<4, at::MulFunctor<float> >(int)' 3 \
		aten::native_layer_norm_backward '' aten::native_layer_norm_backward 2 aten::relu '' '' 1 >calls.tsv
	try 'timerank calls.tsv | cut -f 1'
	prints "short_name\naten::addmm 8x8x8 bf16 [gemm_a]\naten::addmm 8x8x8 bf16 [gemm_b]\nflash_attention 1x2x3x4
convolution…ckward $shape\nelementwise Mul\naten::native_layer_norm_backward\naten::relu"
}

@test "a mean is multiplied by its calls, and a row that is the total is left out" {
	try timerank 'name,Calls,avg_time_ms\na,100,1\nb,1,5\n'
	succeeds
	same "$(cells time_us) $(cells mean_us)" '100000 5000 1000 5000'
	try timerank 'name,avg_time_ms\na,1\nb,5\n'
	same "$(cells time_us)" '5000 1000'
	try timerank 'kernel,time_us,calls,total_time_us\na,5,100,500\nb,90,1,90\n'
	same "$(cells time_us)" '500 90'
	try 'timerank -q' '| name | time |\n|-|-|\n| a | *900 us* |\n| b | 100 us |\n| **Total** | **1 ms** |\n'
	same "$(cells time_us) $(cells pct)" '900 100 90 10'
}

@test "a mean is read without the spread that follows it" {
	try timerank '| Command | Mean [ms] |\n|-|-|\n| a | 854.8 ± 10.0 |\n| b | **2.5** ± 1 |\n'
	succeeds
	same "$(cells time_us)" '854800 2500'
	try timerank 'name,time_ms\na,1\nb,2 ± much\n'
	fails 1 stdin:3
}
