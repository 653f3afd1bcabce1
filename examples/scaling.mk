RESULTS += $(OUT)/scaling.tsv $(OUT)/scaling.svg $(OUT)/jobs.svg

# A study from job logs.  The node count is in each file's name, and the time is on one of its lines.
$(OUT)/scaling.tsv: $(sort $(wildcard scaling_synthetic/*.log))
	csvderive --lines -w 'startswith(line, "Elapsed")' \
		-e 'nodes = extract(file(), "([0-9]+)nodes")' -e 'seconds = number(line)' $^ | \
		scalefit -x nodes -y seconds --predict 128,256 > $@

$(OUT)/scaling.svg: $(OUT)/scaling.tsv
	svgplot -t 'Strong scaling (synthetic runs)' $< > $@

# A study for each code, from: sacct -X -P -o JobID,JobName,NNodes,Elapsed,State
$(OUT)/jobs.svg: sacct_synthetic.txt
	csvderive -w 'State == "COMPLETED"' -e 'seconds = seconds(Elapsed)' $< | \
		scalefit -g JobName -x NNodes -y seconds | svgplot > $@
