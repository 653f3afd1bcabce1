import os, sys
import polars as pl

rows = pl.scan_csv(os.environ["INPUT"]).sort("time_us", descending=True, maintain_order=True)
rows.collect().write_csv(sys.stdout.buffer, separator="\t")
