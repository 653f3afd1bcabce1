RESULTS += $(OUT)/kernels.svg $(OUT)/levels.svg $(OUT)/wave_lifetime.svg

# A roofline from Nsight Compute's export, with the launches of each kernel added up.
$(OUT)/kernels.svg: ncu_synthetic.csv
	prof2tsv $< | csvderive -g kernel | roofceil -h a100-sxm-80gb | svgplot > $@

# A hierarchical roofline: each kernel's traffic at L1, L2 and DRAM, under measured ceilings.
$(OUT)/levels.svg: rocprofv3_synthetic.csv $(OUT)/measured_roofs.tsv
	prof2tsv --levels --arch gfx90a $< | csvderive | roofceil --roofs $(OUT)/measured_roofs.tsv | svgplot > $@

$(OUT)/measured_roofs.tsv: rocprof_roofs_synthetic.csv | $(OUT)
	prof2tsv $< > $@

# What makes some waves of a kernel live longer than others, from an AMD thread trace.
$(OUT)/wave_lifetime.svg: trace_synthetic.awk
	mkdir -p $(OUT)/ui_output_synthetic
	awk -v folder=$(OUT)/ui_output_synthetic -f $<
	prof2tsv $(OUT)/ui_output_synthetic | csvderive -r waves | \
		polyfit -y lifetime -x waitcnt_latency,non_valu_latency,valu_latency,idle_time --points | \
		svgplot --title 'Wave lifetime against its parts, in cycles' > $@
