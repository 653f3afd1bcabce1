import os
import sys

import matplotlib.pyplot as plt
import numpy as np

plt.hist(np.loadtxt(os.environ["INPUT"], delimiter=",", skiprows=1, usecols=2), bins=50)
plt.savefig(sys.stdout.buffer, format="svg")
