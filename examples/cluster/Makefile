# Reads each log apart, side by side under "make -j", and merges the parts into what one run
# would give.  When one log changes, only that one is read again.  submit.sh does this on Slurm.
#
#     make -j 4 LOGS='/scratch/run7/*.csv' OUT=run7                    counts the calls' shapes
#     make -j 4 LOGS='/scratch/run8/*.json.gz' OUT=run8 JOB=ranking    ranks traces' kernels by time
#     make -j 4 LOGS='/scratch/run8/*.json.gz' OUT=wall JOB=split      splits each rank's wall time
#
# With HARDWARE=h100-sxm or another preset, a ranking also shows what reaching the roof would save.
# Give each job, and each HARDWARE, an OUT of its own.
#
# The tools must be on PATH, and no two logs can have the same file name.  A fit splits the same
# way, with "polyfit ... --partial" for a part and "polyfit --merge" to join them.

JOB = shapes
LOGS = logs/*.csv
OUT = ../../build/demo/cluster

SHELL = bash
.SHELLFLAGS = -o pipefail -c
.DELETE_ON_ERROR:

logs := $(sort $(wildcard $(LOGS)))
parts := $(patsubst %,$(OUT)/parts/%.tsv,$(notdir $(logs)))
$(if $(logs),,$(error no log matches $(LOGS)))
$(if $(filter $(words $(logs)),$(words $(sort $(parts)))),,$(error two logs have the same name))
vpath % $(sort $(dir $(logs)))

# One thread for each part, since make already keeps the CPUs busy.
part_shapes = shapecount -j 1 --partial -g kernel -k m,n,k -o $@ $<
merge_shapes = shapecount --merge -o $@ $(parts)
draw_shapes = svgplot -o $@ $<

roofs = $(if $(HARDWARE),csvderive -j 1 | roofceil -j 1 -h '$(HARDWARE)' |)
part_ranking = prof2tsv -j 1 $< | $(roofs) timerank -j 1 -o $@
merge_ranking = timerank -o $@ $(parts)
draw_ranking = timerank --top 20 $< | svgplot -o $@

part_split = prof2tsv -j 1 --rank $< $< | timesplit -j 1 -o $@
merge_split = timesplit -o $@ $(parts)
draw_split = svgplot -o $@ $<

$(if $(filter shapes ranking split,$(JOB)),,$(error JOB is shapes, ranking or split, not $(JOB)))

$(OUT)/$(JOB).svg: $(OUT)/$(JOB).tsv
	$(draw_$(JOB))

$(OUT)/$(JOB).tsv: $(parts) $(OUT)/logs.txt
	$(merge_$(JOB))

$(parts): $(OUT)/parts/%.tsv: % | $(OUT)/parts
	$(part_$(JOB))

# Rewritten only when the list changes, so that removing a log merges again too.
$(OUT)/logs.txt: FORCE | $(OUT)/parts
	@printf '%s\n' $(logs) | cmp -s - $@ || printf '%s\n' $(logs) > $@

$(OUT)/parts:
	mkdir -p $@

.PHONY: FORCE
FORCE:
