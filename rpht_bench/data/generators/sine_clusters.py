"""The artificial data of the MOLA paper's section 3: a wavy surface, sampled in four clusters."""

import numpy as np

from rpht_bench.arrays import Floats, Rng
from rpht_bench.data.dataset import Dataset

_CENTRES = np.array([(-0.5, -0.5), (0.5, -0.5), (-0.5, 0.5), (0.5, 0.5)])
_ROWS = 320 + 80 + 400


def sine_clusters(rng: Rng) -> Dataset:
    """Draw the training, validation and test rows. The clusters alternate, to balance each set."""
    cluster = np.arange(_ROWS) % len(_CENTRES)
    X = rng.normal(_CENTRES[cluster], 0.3)
    y = rng.normal(_surface(*X.T), 0.05)
    # Figures 3 and 4 show the true surface over [−1, 1]². No learner is told of it.
    axis = np.linspace(-1, 1, 21)
    mesh = {"axes": [axis.tolist()] * 2, "surface": _surface(*np.meshgrid(axis, axis)).tolist()}
    return Dataset("regression", X, y, ("x1", "x2"), groups=cluster, given=mesh)


def _surface(x1: Floats, x2: Floats) -> Floats:
    return np.sin(2 * x1 + 3 * x2**2)
