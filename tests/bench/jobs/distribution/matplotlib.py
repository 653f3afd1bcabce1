import os
import sys

import matplotlib.pyplot as plt
import numpy as np

values = np.sort(np.loadtxt(os.environ["INPUT"], delimiter=",", skiprows=1, usecols=2))
plt.semilogx(values, np.linspace(0, 100, len(values)))
plt.savefig(sys.stdout.buffer, format="svg")
