RESULTS += $(OUT)/changes.svg $(OUT)/changes.md $(OUT)/turns.svg $(OUT)/turns.tsv

# What -O2 gains over -O0, as a picture and as a table for a pull request.
$(OUT)/changes.svg: builds/O0.csv builds/O2.csv
	benchdiff $^ | svgplot -t '-O2 against -O0' > $@

$(OUT)/changes.md: builds/O0.csv builds/O2.csv
	benchdiff --markdown $^ > $@

# Two builds take ten turns each, so that a busy minute slows both.  Each file is a process.
TURNS = $(OUT)/turns

$(TURNS)/done: $(TURNS)/quick-O0 $(TURNS)/quick-O2
	mkdir -p $(TURNS)/old $(TURNS)/new
	for i in 1 2 3 4 5 6 7 8 9 10; do \
		$(TURNS)/quick-O0 > $(TURNS)/old/$$i.csv && $(TURNS)/quick-O2 > $(TURNS)/new/$$i.csv || exit; \
	done
	touch $@

$(TURNS)/quick-%: quick.c
	mkdir -p $(@D) && cc -std=c11 -$* -o $@ $<

$(OUT)/turns.svg: $(TURNS)/done
	(cd $(TURNS) && benchdiff old new) | svgplot -t '-O2 against -O0, in turns' > $@

# A gate for CI, at half the slowdown that matters.  With old and new exchanged, make fails.
# make deletes the target of a rule that fails, so the table is first written under another name.
$(OUT)/turns.tsv: $(TURNS)/done
	benchdiff --fail-slower 5 $(TURNS)/old $(TURNS)/new -o $(TURNS)/last.tsv && cp $(TURNS)/last.tsv $@
