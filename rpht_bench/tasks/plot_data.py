"""Reduce data and training curves to what a figure can show."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from rpht_bench.arrays import Floats, Indices

_CURVE_POINTS = 300


def spread(count: int, at_most: int) -> Indices:
    """Choose up to `at_most` evenly spaced indices below `count`."""
    return np.linspace(0, count - 1, min(count, at_most)).round().astype(int)


def rounded(values: ArrayLike) -> Any:
    """Round an array to four significant digits, and return it as nested lists."""
    return np.vectorize(lambda value: float(f"{value:.4g}"), otypes=[float])(values).tolist()


def thinned(curve: Sequence[float]) -> dict[str, Any]:
    """Sample a training curve at evenly spaced steps, which count from 1."""
    steps = spread(len(curve), _CURVE_POINTS)
    return {"step": (steps + 1).tolist(), "error": rounded(np.asarray(curve)[steps])}


def grid_around(points: Floats, margin: Floats | float, size: int) -> tuple[Floats, list[float]]:
    """Cover points in a plane with a square grid, and return its nodes row by row and its extent.

    The extent is left, right, bottom and top, as matplotlib takes it.
    """
    x, y = np.linspace(points.min(axis=0) - margin, points.max(axis=0) + margin, size).T
    nodes = np.stack(np.meshgrid(x, y), axis=-1).reshape(-1, 2)
    return nodes, [float(edge) for edge in (x[0], x[-1], y[0], y[-1])]


def plane(X: Floats) -> tuple[Floats, list[str]]:
    """Project rows onto two axes, and return the points and the axes' labels.

    Two inputs are used as they are. More are reduced to their first two principal components.
    """
    if X.shape[1] == 2:
        return X, ["input 1", "input 2"]
    centred = X - X.mean(axis=0)
    directions = np.linalg.svd(centred, full_matrices=False)[2][:2]
    points = np.pad(centred @ directions.T, [(0, 0), (0, 2 - len(directions))])
    return points, ["principal component 1", "principal component 2"]
