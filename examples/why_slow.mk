RESULTS += $(OUT)/rank0_time.svg $(OUT)/timeline.svg $(OUT)/rank_change.svg

TRACE = cluster/traces/rank$(1)_synthetic.json.gz

# What to fix first on one device, as shares of the time that passed.
$(OUT)/rank0_time.svg: $(call TRACE,0)
	prof2tsv -q $< | csvderive | roofceil -q | timerank -q | svgplot > $@

# The first step on two ranks.  Rank 0 sits in the all-reduce while rank 2 waits for its host.
$(OUT)/timeline.svg: $(call TRACE,0) $(call TRACE,2)
	prof2tsv -q --launches $^ | svgplot -k timeline --xrange :10ms > $@

# How two profiles differ.  Here they are two ranks; they could be yesterday's and today's.
$(OUT)/rank_change.svg: $(call TRACE,2) $(call TRACE,0)
	prof2tsv -q $< > $(OUT)/rank2.tsv
	prof2tsv -q $(lastword $^) | timerank --baseline $(OUT)/rank2.tsv | svgplot > $@
