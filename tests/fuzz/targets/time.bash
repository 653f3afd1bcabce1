# Fuzz targets for rankings of the wall clock and of stacks, and for the pictures of time.
# shellcheck shell=bash disable=SC2034

placed_calls() {
	printf '%s\n' rank,device,stream,kernel,category,calls,time_us,start_us,end_us,exposed_us,idle_us,host_wait_us,pct_of_ceiling \
		0,0,7,mm,gemm,1,200,0,200,200,0,0,50 0,0,9,sum,communication,1,250,0,250,50,0,0, \
		0,0,7,relu,elementwise,1,100,900,1000,100,650,600,25 1,0,7,get,copy,1,9,0,9,9,0,, \
		1,0,9,sum,communication,1,20,9,29,20,0,0,
}

sampled_stacks() {
	printf '%s\n' function,stack,event,samples,count 'g,m;f;f;g,cycles,1,3' 'f,m;f,cycles,1,1' 'h,m;h,faults,2,4'
}

target_ranked_profiles() {
	fuzzer=tools/timerank
	placed_calls | seed '' af h i j
	placed_calls | timerank -q -g rank --top 2 | seed '' f
	printf '%s\n\f%s\n' "$(placed_calls)" "$(placed_calls | sed 3d)" | seed g gf ghi
	sampled_stacks | seed '' k l
	printf '%s\n\f%s\n' "$(sampled_stacks)" "$(sampled_stacks | timerank)" | seed g gk
}

target_time_pictures() {
	fuzzer=tools/svgplot
	local format
	for format in '' b r; do
		placed_calls | timerank -q | seed "$format"
		placed_calls | timerank -q -g rank --by idle | seed "$format"
		placed_calls | timerank -q --top 2 --baseline <(placed_calls | sed 2d) | seed "$format"
		sampled_stacks | timerank --by inclusive | seed "$format"
		placed_calls | timesplit | seed "$format"
		placed_calls | seed "$format"{D,DE}
	done
}
