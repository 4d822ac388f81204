"""A soft vote among neighbours: each stored point has a say of exp(−sharpness · distance)."""

import numpy as np

from rpht_bench.learners.core.arrays import Floats, Indices

_TILE = 2**18  # distances held at once
_SMOOTHING = 1e-2  # added to squared distances, so that twins have a finite gradient
_LEAST_EXPONENT = -40  # far smaller says would be subnormal numbers, which are slow
_LEAST_SHARE = 1e-3  # bounds the loss of a pattern that has no neighbour of its class


class Vote:
    """Stored `points` (patterns, dimensions) of classes `y`, which vote on new points."""

    def __init__(self, points: Floats, y: Indices, n_classes: int) -> None:
        self._order = np.argsort(y, kind="stable")
        self._classes, self._starts = np.unique(y[self._order], return_index=True)
        self._centre, self._n_classes = points.mean(axis=0), n_classes
        self._points = points[self._order] - self._centre
        self._stored = _as_stored(self._points)

    def shares(self, points: Floats, sharpness: float = 1) -> Floats:
        """Each class's share of the vote (points, classes)."""
        return self._count(points - self._centre, sharpness, leave_out=False)

    def left_out_shares(self) -> Floats:
        """The shares at each stored point, with its own say left out."""
        return self._count(self._points, 1, leave_out=True)[np.argsort(self._order)]

    def _count(self, points: Floats, sharpness: float, leave_out: bool) -> Floats:
        votes = np.zeros((len(points), self._n_classes), points.dtype)
        rows = max(16, _TILE // len(self._points))
        for start in range(0, len(points), rows):
            tile = slice(start, start + rows)
            distances = _distances(points[tile], self._stored)
            if leave_out:
                np.fill_diagonal(distances[:, tile], np.inf)
            says = _says(distances, sharpness, out=distances)
            votes[tile, self._classes] = np.add.reduceat(says, self._starts, axis=1)
        return votes / votes.sum(axis=1, keepdims=True)


def neighbour_gradient(points: Floats, y: Indices, queries: int) -> Floats:
    """The gradient, at every point, of the first `queries` points' mean −log(own class's share).

    Each query is voted on by all the other points. This is neighbourhood component analysis
    (Goldberger et al., 2004), on unsquared distances.
    """
    points = points - points.mean(axis=0)
    asked = points[:queries]
    distances = _distances(asked, _as_stored(points))
    np.fill_diagonal(distances, np.inf)
    says = _says(distances, 1, out=np.empty_like(distances))
    pull = says * (y[:queries, None] == y)
    total = says.sum(axis=1, keepdims=True)
    share = pull.sum(axis=1, keepdims=True) / total

    # ∂loss/∂distance = say · (same class − share) / (total · share)
    says *= share
    pull -= says
    pull /= distances
    pull /= total * (share + _LEAST_SHARE) * queries
    gradient = pull.sum(axis=0)[:, None] * points - pull.T @ asked
    gradient[:queries] += pull.sum(axis=1)[:, None] * asked - pull @ points
    return gradient


def _as_stored(points: Floats) -> Floats:
    """Columns (−2s, 1, |s|²), whose product with a row (x, |x|², 1) is |x − s|²."""
    squares = np.einsum("ij,ij->i", points, points)
    return np.vstack([-2 * points.T, np.ones_like(squares), squares])


def _distances(points: Floats, stored: Floats) -> Floats:
    squares = np.einsum("ij,ij->i", points, points)
    distances = np.column_stack([points, squares, np.ones_like(squares)]) @ stored
    np.abs(distances, out=distances)  # rounding can leave a square below zero
    distances += _SMOOTHING
    return np.sqrt(distances, out=distances)


def _says(distances: Floats, sharpness: float, out: Floats) -> Floats:
    """Scaled so that each row's nearest point has a say of one."""
    np.subtract(distances.min(axis=1, keepdims=True), distances, out=out)
    if sharpness != 1:
        out *= sharpness
    return np.exp(np.maximum(out, _LEAST_EXPONENT, out=out), out=out)
