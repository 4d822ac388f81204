"""A soft vote among neighbours: each stored point has a weight of exp(−sharpness · distance)."""

import numpy as np

from rpht_bench.arrays import Floats
from rpht_bench.learners.core.distances import as_stored, pairwise_squared
from rpht_bench.learners.plus.targets import TargetCoding

_TILE = 2**18  # distances held at once
_SMOOTHING = 1e-2  # added to squared distances, so that twins have a finite gradient
_LEAST_EXPONENT = -40  # far smaller says would be subnormal numbers, which are slow


class Vote:
    """Stored `points` (patterns, dimensions), whose targets `y` are averaged at new points."""

    def __init__(self, points: Floats, y: Floats) -> None:
        self._centre, self._y = points.mean(axis=0), y
        self._points = points - self._centre
        self._stored = as_stored(self._points)

    def answers(self, points: Floats, sharpness: float = 1) -> Floats:
        return self._count(points - self._centre, sharpness, leave_out=False)

    def left_out_answers(self) -> Floats:
        """The answers at each stored point, with its vote for itself left out."""
        return self._count(self._points, 1, leave_out=True)

    def _count(self, points: Floats, sharpness: float, leave_out: bool) -> Floats:
        answers = np.empty((len(points), self._y.shape[1]), points.dtype)
        rows = max(16, _TILE // len(self._points))
        for start in range(0, len(points), rows):
            tile = slice(start, start + rows)
            distances = _distances(points[tile], self._stored)
            if leave_out:
                np.fill_diagonal(distances[:, tile], np.inf)
            says = _says(distances, sharpness, out=distances)
            answers[tile] = says @ self._y / says.sum(axis=1, keepdims=True)
        return answers


def neighbour_gradient(points: Floats, y: Floats, queries: int, target: TargetCoding) -> Floats:
    """The gradient, at every point, of the target's loss on the first `queries` points.

    Each query is voted on by all the other points. For classes this is neighbourhood components
    analysis (Goldberger et al., 2004), on unsquared distances.
    """
    points = points - points.mean(axis=0)
    asked = points[:queries]
    distances = _distances(asked, as_stored(points))
    np.fill_diagonal(distances, np.inf)
    says = _says(distances, 1, out=np.empty_like(distances))
    total = says.sum(axis=1, keepdims=True)
    answers = says @ y / total
    slopes = target.vote_gradient(answers, y[:queries]) / total

    # ∂loss/∂distance = say · slope · (answer − voter's y), as one product for speed
    offsets = np.sum(slopes * answers, axis=1)
    pull = np.column_stack([-slopes, offsets]) @ np.column_stack([y, np.ones_like(y[:, 0])]).T
    pull *= says
    pull /= distances
    gradient = pull.sum(axis=0)[:, None] * points - pull.T @ asked
    gradient[:queries] += pull.sum(axis=1)[:, None] * asked - pull @ points
    return gradient


def _distances(points: Floats, stored: Floats) -> Floats:
    distances = pairwise_squared(points, stored)
    np.abs(distances, out=distances)
    distances += _SMOOTHING
    return np.sqrt(distances, out=distances)


def _says(distances: Floats, sharpness: float, out: Floats) -> Floats:
    """Scaled so that each row's nearest point has a weight of one."""
    np.subtract(distances.min(axis=1, keepdims=True), distances, out=out)
    if sharpness != 1:
        out *= sharpness
    return np.exp(np.maximum(out, _LEAST_EXPONENT, out=out), out=out)
