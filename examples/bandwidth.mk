RESULTS += $(OUT)/bandwidth.svg

# Any table can be drawn by naming its columns.  "roofprobe -j 1 --sweep" measured this one.
$(OUT)/bandwidth.svg: bandwidth.tsv
	svgplot -x working_set_bytes -y gbps --color kernel --logx $< > $@
