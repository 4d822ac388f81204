"""Shrink data and training curves to what a figure can show."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from rpht_bench.arrays import Floats, Indices


def spread(count: int, at_most: int) -> Indices:
    """Up to `at_most` evenly spaced indices below `count`."""
    return np.linspace(0, count - 1, min(count, at_most)).round().astype(int)


def rounded(values: ArrayLike) -> Any:
    """Nested lists of four significant digits."""
    return np.vectorize(lambda value: float(f"{value:.4g}"), otypes=[float])(values).tolist()


def thinned(curve: Sequence[float]) -> dict[str, Any]:
    steps = spread(len(curve), 300)
    return {"step": (steps + 1).tolist(), "error": rounded(np.asarray(curve)[steps])}


def plane(X: Floats) -> tuple[Floats, list[str]]:
    """Coordinates (rows, 2) and axis labels: two inputs as they are, else principal components."""
    if X.shape[1] == 2:
        return X, ["input 1", "input 2"]
    centred = X - X.mean(axis=0)
    directions = np.linalg.svd(centred, full_matrices=False)[2][:2]
    points = np.pad(centred @ directions.T, [(0, 0), (0, 2 - len(directions))])
    return points, ["principal component 1", "principal component 2"]
