RESULTS += $(OUT)/paper.pdf
# A roofline for one column of a paper, at the size and with the text that it is printed in.
$(OUT)/paper.pdf: roofline_synthetic.csv
	csvderive < $< | roofceil -h max-1550 | \
		svgplot --connect --width 3.3in --font-size 7 -t '' --no-notes -o $@

# The figures that papers commonly have, at the same size.
PAPER = --width 3.3in --font-size 7
RESULTS += $(OUT)/paper_breakdown.pdf $(OUT)/paper_cdf.pdf $(OUT)/paper_speedup.pdf \
	$(OUT)/paper_bandwidth.pdf

$(OUT)/paper_breakdown.pdf: $(wildcard cluster/traces/rank*.gz)
	prof2tsv -q $^ | csvderive -g rank,category -e 'ms=sum(time_us)/1000' | \
		svgplot -k bars -x rank -y ms --color category --percent $(PAPER) -o $@

$(OUT)/paper_cdf.pdf: repeats_synthetic.csv
	svgplot -k cdf -x time_us --color kernel --vline budget=45 --xlabel 'Time (µs)' $(PAPER) -o $@ $<

$(OUT)/paper_speedup.pdf: builds/O0.csv builds/O2.csv
	benchdiff -q $^ | svgplot -k bars -t '' $(PAPER) -o $@

$(OUT)/paper_bandwidth.pdf: messages_synthetic.csv
	svgplot -k line -x size --xunit B --logx -y gbps --color link --xlabel 'Message size' \
		--ylabel 'Bandwidth (GB/s)' $(PAPER) -o $@ $<
