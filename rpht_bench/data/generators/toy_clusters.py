"""Four pairs of clusters with the properties of thesis Table 2.2, whose points are unpublished.

Round means that a cluster spreads equally in every direction (eq. 2.6). Far apart means that any
two patterns of one cluster are closer than any two of different clusters (eq. 2.7).
"""

import numpy as np

from rpht_bench.arrays import Floats
from rpht_bench.data.dataset import Dataset

_CLUSTER_SIZE = 60


def toy_a() -> Dataset:
    """Round and far apart."""
    return _pair(_oval((0, 0), (1, 1)), _oval((4, 2), (1, 1)))


def toy_b() -> Dataset:
    """Round, but close: a small disc beside a large one."""
    return _pair(_oval((0, 0), (2, 2)), _oval((2.8, 1), (0.7, 0.7)))


def toy_c() -> Dataset:
    """Oval and far apart."""
    return _pair(_oval((0, 0), (1.5, 0.5)), _oval((5.5, 1), (0.5, 1.5)))


def toy_d() -> Dataset:
    """Oval and close: two long ovals, bowed and staggered."""
    return _pair(_oval((0, 0), (3, 0.5), bow=-0.12), _oval((2.5, 1.8), (3, 0.5), bow=-0.12))


def _oval(centre: tuple[float, float], radii: tuple[float, float], bow: float = 0.0) -> Floats:
    """A sunflower spiral fills the oval evenly, so the properties hold without a lucky seed."""
    steps = np.arange(_CLUSTER_SIZE)
    reach, angle = np.sqrt((steps + 0.5) / _CLUSTER_SIZE), steps * np.pi * (3 - np.sqrt(5))
    x, y = radii[0] * reach * np.cos(angle), radii[1] * reach * np.sin(angle)
    # Rounding keeps the data's fingerprint the same under any maths library.
    return np.round(np.column_stack([x, y + bow * x**2]) + centre, 6)


def _pair(first: Floats, second: Floats) -> Dataset:
    labels = np.repeat([0, 1], _CLUSTER_SIZE)
    return Dataset("clustering", np.vstack([first, second]), labels, ("x", "y"), classes=("1", "2"))
