RESULTS += $(OUT)/bad_pairs.tsv

# Of 66 logs of nccl-tests, the pairs of nodes that crashed or are over 10% below the median.
$(OUT)/bad_pairs.tsv: $(OUT)/pairs
	(cd $< && bench2tsv *.log) | csvderive --over benchmark,parameters -e 'share = value / median(value)' \
		-w 'status != "ok" || share < 0.9' -g file,status -e 'share = min(share)' > $@

$(OUT)/pairs: nccl_synthetic.awk
	mkdir -p $@ && awk -v folder=$@ -f $<
