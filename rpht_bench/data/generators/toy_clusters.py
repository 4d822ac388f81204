"""Four pairs of clusters with the properties of thesis Table 2.2, whose points are unpublished.

Round means that a cluster spreads equally in every direction (eq. 2.6). Far apart means that any
two patterns of one cluster are closer than any two of different clusters (eq. 2.7).
"""

import numpy as np

from rpht_bench.arrays import Floats
from rpht_bench.data.dataset import Dataset

_CLUSTER_SIZE = 60


def toy_a() -> Dataset:
    """Generate two round clusters, far apart."""
    return _pair(_oval((0, 0), (1, 1)), _oval((4, 2), (1, 1)))


def toy_b() -> Dataset:
    """Generate two round clusters that are close: a small disc beside a large one."""
    return _pair(_oval((0, 0), (2, 2)), _oval((2.8, 1), (0.7, 0.7)))


def toy_c() -> Dataset:
    """Generate two oval clusters, far apart."""
    return _pair(_oval((0, 0), (1.5, 0.5)), _oval((5.5, 1), (0.5, 1.5)))


def toy_d() -> Dataset:
    """Generate two long oval clusters that are close, bowed and staggered."""
    return _pair(_oval((0, 0), (3, 0.5), bow=-0.12), _oval((2.5, 1.8), (3, 0.5), bow=-0.12))


def _oval(centre: tuple[float, float], radii: tuple[float, float], bow: float = 0.0) -> Floats:
    """Fill an oval evenly with a sunflower spiral, so that its properties depend on no seed."""
    steps = np.arange(_CLUSTER_SIZE)
    radius, angle = np.sqrt((steps + 0.5) / _CLUSTER_SIZE), steps * np.pi * (3 - np.sqrt(5))
    x, y = radii[0] * radius * np.cos(angle), radii[1] * radius * np.sin(angle)
    # Rounding keeps the data's fingerprint the same under any maths library.
    return np.round(np.column_stack([x, y + bow * x**2]) + centre, 6)


def _pair(first: Floats, second: Floats) -> Dataset:
    labels = np.repeat([0, 1], _CLUSTER_SIZE)
    return Dataset("clustering", np.vstack([first, second]), labels, ("x", "y"), classes=("1", "2"))
