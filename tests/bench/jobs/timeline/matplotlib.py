import csv
import os
import sys

import matplotlib.pyplot as plt

lanes = {}
with open(os.environ["INPUT"]) as table:
    for row in csv.DictReader(table, delimiter="\t"):
        start, end = float(row["start_us"]), float(row["end_us"])
        lane = lanes.setdefault((row["rank"], row["stream"]), {})
        lane.setdefault(row["category"], []).append((start, end - start))
colours = {}
for number, name in enumerate(sorted(lanes)):
    for category, blocks in lanes[name].items():
        colour = colours.setdefault(category, f"C{len(colours)}")
        plt.broken_barh(blocks, (number - 0.4, 0.8), color=colour, rasterized=True)
plt.savefig(sys.stdout.buffer, format="svg")
