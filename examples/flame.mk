RESULTS += $(OUT)/flame.svg $(OUT)/flame_change.svg $(OUT)/flame_forces.pdf $(OUT)/functions.tsv

# perf script's output for argon.c, which says how it was recorded.
$(OUT)/argon_%.tsv: argon_%.txt.gz | $(OUT)
	prof2tsv -o $@ $<

$(OUT)/flame.svg: $(OUT)/argon_before.tsv
	svgplot -o $@ $<

# Each function's own time, and its time with all that it calls.
$(OUT)/functions.tsv: $(OUT)/argon_before.tsv
	timerank -o $@ $<

# One part of the program, for a column of a paper.
$(OUT)/flame_forces.pdf: $(OUT)/argon_before.tsv
	svgplot --focus '^compute_forces$$' --width 3.3in --font-size 7 -t '' --no-notes -q -o $@ $<

# What replacing pow by multiplications did.
$(OUT)/flame_change.svg: $(OUT)/argon_before.tsv $(OUT)/argon_after.tsv
	timerank -k stack --baseline $^ | svgplot -o $@
