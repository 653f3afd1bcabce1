import os
import sys

import matplotlib.pyplot as plt
import numpy as np

x, y = np.loadtxt(os.environ["INPUT"], delimiter=",", skiprows=1, usecols=(1, 2), unpack=True)
plt.plot(x, y, ".", rasterized=True)
plt.savefig(sys.stdout.buffer, format="svg")
