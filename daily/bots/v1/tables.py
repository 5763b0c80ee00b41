"""The fitted tables."""

import numpy as np

TABLES = np.zeros(1, np.int16)
