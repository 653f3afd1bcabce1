import os, sys
import polars as pl

jobs = pl.scan_csv(os.environ["INPUT"] + ".jobs")
rows = pl.scan_csv(os.environ["INPUT"]).join(jobs, on="job", how="left", maintain_order="left")
rows.sink_csv(sys.stdout.buffer, separator="\t")
