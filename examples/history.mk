RESULTS += $(OUT)/steps.tsv $(OUT)/steps.svg

# When each benchmark's nightly time changed.  A folder of a harness's files works the same way.
$(OUT)/steps.tsv: history_synthetic.csv
	stepfind -q $< > $@

$(OUT)/steps.svg: history_synthetic.csv
	stepfind -q --points $< | svgplot -t 'Nightly times (synthetic)' > $@
