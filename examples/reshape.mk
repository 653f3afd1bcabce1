RESULTS += $(OUT)/libraries.svg $(OUT)/teams.tsv $(OUT)/efficiency.tsv $(OUT)/weekly.tsv

# A column for each library becomes a line for each.
$(OUT)/libraries.svg: matmul_synthetic.csv
	tsvpivot --longer cublas,triton $< | \
		svgplot -k line -x m -y value --series name --ylabel TFLOP/s > $@

# Each team's share of the tuned time.  The teams come from a second table.
$(OUT)/teams.tsv: tuning_synthetic.csv owners_synthetic.csv
	tsvjoin -k kernel=name --with owners_synthetic.csv --keep matched $< | \
		csvderive -g team -e 'us = sum(after)' --over '' -e 'pct = 100 * us / sum(us)' > $@

# The jobs that used least of their cores.
$(OUT)/efficiency.tsv: sacct_steps_synthetic.txt
	csvderive -r slurm --sort cpu_efficiency_pct $< > $@

# Each kernel's change since the week before, with a column for each kernel.
$(OUT)/weekly.tsv: repeats_synthetic.csv
	csvderive -g day,kernel -e 'us = median(time_us)' --over kernel \
		-e 'change_pct = 100 * (us / previous(us) - 1)' $< | \
		tsvpivot --wider kernel -y change_pct -k day > $@
