import os, sys
import polars as pl

line = pl.col("line")
lines = pl.scan_csv(
    os.environ["INPUT"], has_header=False, separator="\x1f", quote_char=None, new_columns=["line"]
)
lines.filter(line.str.contains("step [0-9]+ converged")).select(
    step=line.str.extract("step ([0-9]+)"), seconds=line.str.extract("time = ([0-9.]+) s")
).sink_csv(sys.stdout.buffer, separator="\t")
