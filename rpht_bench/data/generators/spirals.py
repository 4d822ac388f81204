"""Lang and Witbrock's two spirals, in the two forms of thesis section 3.3.1.2."""

import numpy as np

from rpht_bench.arrays import Floats
from rpht_bench.data.dataset import Dataset


def two_spiral_split() -> Dataset:
    """Generate the 194 original points."""
    return _spirals(np.arange(97.0))


def two_spiral() -> Dataset:
    """Generate the 194 points, 192 a third of a step further along, and 192 two thirds along."""
    steps = np.arange(97.0)
    return _spirals(np.concatenate([steps, steps[:-1] + 1 / 3, steps[:-1] + 2 / 3]))


def _spirals(steps: Floats) -> Dataset:
    angle, radius = steps * np.pi / 16, 6.5 * (104 - steps) / 104
    arm = np.column_stack([radius * np.sin(angle), radius * np.cos(angle)])
    X = np.stack([arm, -arm], axis=1).reshape(-1, 2)
    return Dataset("classification", X, np.arange(len(X)) % 2, ("x", "y"), classes=("0", "1"))
