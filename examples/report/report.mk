# Writes a Markdown page with tables and pictures, for a colleague.  Give any of these:
#
#   make -f report.mk TRACES='rank*.json.gz'    GPU traces: why is the step slow?
#   make -f report.mk PROFILE=perf.txt          a CPU profile: where does the time go?
#   make -f report.mk OLD=a.json NEW=b.json     benchmark files or folders: did it change?
#   make -f report.mk HISTORY=nightly           nightly results: when did it change?
#
# BASELINE=FILES compares TRACES or PROFILE with an earlier run.  ROOF holds roofceil's options, such
# as ROOF='-h mi300x', for a trace that names no known device.  The page is $(OUT)/README.md.

OUT = report
TITLE = Performance report
TOP = 15

# The filters that were installed or built with this file come first.
HERE := $(dir $(abspath $(lastword $(MAKEFILE_LIST))))
export PATH := $(if $(BIN),$(abspath $(BIN)),$(HERE)../../bin:$(HERE)../../build/bin):$(PATH)

SHELL = bash
.SHELLFLAGS = -e -o pipefail -c
.DELETE_ON_ERROR:
.SILENT:
.ONESHELL:

SECTIONS = $(if $(TRACES),traces) $(if $(PROFILE),profile) $(if $(BASELINE),baseline) \
	$(if $(OLD)$(NEW),benchmarks) $(if $(HISTORY),history)
$(if $(strip $(SECTIONS)),,$(error give TRACES, PROFILE, OLD and NEW, or HISTORY))
$(if $(filter 1,$(words $(if $(OLD),old) $(if $(NEW),new))),$(error give both OLD and NEW))
$(if $(BASELINE),$(if $(filter 1,$(words $(if $(TRACES),a) $(if $(PROFILE),b))),,\
	$(error BASELINE goes with one of TRACES and PROFILE)))

quoted = '$(subst ','\'',$1)'
files = $(foreach pattern,$1,$(or $(sort $(wildcard $(pattern))),$(pattern)))

# A section's recipe writes the section to standard output.  What the filters say on standard error
# ends it, so that the reader sees their warnings too.
define begin
exec 3>&2 >$@ 2>$@.notes
trap 'uniq $@.notes >&3; rm -f $@.notes' EXIT
printf '\n## %s\n' $(call quoted,$1)
endef
end = [[ ! -s $@.notes ]] || { printf '\nThe filters noted:\n\n'; awk '!seen[$$0]++ { print "    " $$0 }' $@.notes; }
picture = svgplot $3 -o $(OUT)/$1.svg; printf '\n![%s](%s.svg)\n\n' $(call quoted,$2) $1
has_column = [[ $$'\t'$$(head -n 1 $1)$$'\t' == *$$'\t'$2$$'\t'* ]]

# The whole ranking is kept as a file, and the page shows the columns that people read.
SHOWN = event|short_name|shape|calls|base_us|time_us|amount|change_us|pct|inclusive_pct|exposed_us|idle_us|pct_of_ceiling|headroom_us|bound
show_ranking = csvderive --markdown --no-roofline -c "$$(head -n 1 $1 | tr '\t' '\n' | grep -xE '$(SHOWN)' | paste -sd ,)" $1

$(OUT)/README.md: $(patsubst %,$(OUT)/%.md,$(SECTIONS))
	{ printf '# %s\n' $(call quoted,$(TITLE)) && cat $^; } >$@
	echo Wrote $@

$(OUT)/traces.md: $(call files,$(TRACES)) FORCE | $(OUT)
	$(call begin,Where does the time go?)
	prof2tsv $(call files,$(TRACES)) >$(OUT)/calls.tsv
	csvderive -o $(OUT)/calls.tsv $(OUT)/calls.tsv
	roofceil $(ROOF) -o $(OUT)/calls.tsv $(OUT)/calls.tsv || $(if $(ROOF),exit,echo 'The ranking has no roofs; ROOF can name the device.' >&2)
	timerank --top $(TOP) $(OUT)/calls.tsv >$(OUT)/ranking.tsv
	<$(OUT)/ranking.tsv $(call picture,ranking,The calls that take most time)
	$(call show_ranking,$(OUT)/ranking.tsv)
	if $(call has_column,$(OUT)/calls.tsv,start_us) &&
		[[ $$(csvderive -q -g '' -e 'n = count(start_us)' -c n $(OUT)/calls.tsv | tail -n 1) != 0 ]]; then
		printf '\n## The wall clock\n'
		timesplit $(OUT)/calls.tsv | $(call picture,split,How each device's span divides)
		timesplit --markdown $(OUT)/calls.tsv
		prof2tsv -q --launches $(call files,$(TRACES)) | $(call picture,timeline,The timeline,-k timeline)
	fi
	$(end)

$(OUT)/profile.md: $(call files,$(PROFILE)) FORCE | $(OUT)
	$(call begin,Where does the CPU's time go?)
	prof2tsv $(call files,$(PROFILE)) >$(OUT)/functions.tsv
	timerank --top $(TOP) $(OUT)/functions.tsv >$(OUT)/hottest.tsv
	if $(call has_column,$(OUT)/functions.tsv,stack); then
		<$(OUT)/functions.tsv $(call picture,flame,A flame graph)
	else
		<$(OUT)/hottest.tsv $(call picture,hottest,The functions that take most time)
	fi
	$(call show_ranking,$(OUT)/hottest.tsv)
	$(end)

$(OUT)/baseline.md: $(call files,$(BASELINE)) $(OUT)/$(if $(TRACES),traces,profile).md
	$(call begin,What changed since the baseline?)
	prof2tsv $(call files,$(BASELINE)) >$(OUT)/baseline.tsv
	timerank --top $(TOP) --baseline $(OUT)/baseline.tsv $(OUT)/$(if $(TRACES),calls,functions).tsv >$(OUT)/change.tsv
	<$(OUT)/change.tsv $(call picture,change,The largest changes)
	$(call show_ranking,$(OUT)/change.tsv)
	$(end)

$(OUT)/benchmarks.md: $(OLD) $(NEW) FORCE | $(OUT)
	$(call begin,Did it change?)
	benchdiff $(OLD) $(NEW) | $(call picture,speedups,Each benchmark's speed-up)
	benchdiff --markdown $(OLD) $(NEW)
	$(end)

$(OUT)/history.md: $(call files,$(HISTORY)) FORCE | $(OUT)
	$(call begin,When did it change?)
	stepfind --points $(call files,$(HISTORY)) | $(call picture,steps,The histories that changed)
	stepfind --markdown $(call files,$(HISTORY))
	$(end)

$(OUT):
	mkdir -p $@

# The settings may differ from the last run's, so every section is made afresh.
.PHONY: FORCE
