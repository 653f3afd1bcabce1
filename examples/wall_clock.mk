RESULTS += $(OUT)/ranks.svg $(OUT)/steps_by_rank.svg

RANKS = $(sort $(wildcard cluster/traces/*.json.gz))

# Why is the step slow?  Rank 2 waits for its host, and the others wait for rank 2 in the all-reduce.
$(OUT)/ranks.svg: $(RANKS)
	prof2tsv -q $^ | timesplit | svgplot > $@

# The same for each step.
$(OUT)/steps_by_rank.svg: $(RANKS)
	prof2tsv -q $^ | timesplit -g step | svgplot > $@
