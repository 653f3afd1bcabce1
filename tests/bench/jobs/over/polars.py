import os, sys
import polars as pl

time = pl.col("time_us")
rows = pl.scan_csv(os.environ["INPUT"]).with_columns(share=time / time.sum().over("job"))
rows.collect().write_csv(sys.stdout.buffer, separator="\t")
