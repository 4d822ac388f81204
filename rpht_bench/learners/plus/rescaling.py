"""Puts inputs on one scale, so that no long tail rules the distances."""

import numpy as np

from rpht_bench.learners.core.arrays import Floats

_LONG_TAILED = 6  # a kurtosis: twice the normal distribution's
_KNOTS = 256


class Rescaling:
    """Standardises each column, or takes its ranks if it has a long tail.

    A value outside the training range counts as the nearer end of that range.
    """

    def __init__(self, X: Floats) -> None:
        self._maps = [_knots(column.astype(np.float64)) for column in X.T]

    def __call__(self, X: Floats) -> Floats:
        rescaled = np.empty(X.shape, np.float32)
        for index, (values, images) in enumerate(self._maps):
            rescaled[:, index] = np.interp(X[:, index], values, images)
        return rescaled


def _knots(column: Floats) -> tuple[Floats, Floats]:
    """Some of a column's values, and what they become."""
    ends = np.array([column.min(), column.max()])
    if ends[0] == ends[1]:
        return ends[:1], np.zeros(1)
    mean, sd = column.mean(), column.std()
    if np.mean(np.square(np.square((column - mean) / sd))) < _LONG_TAILED:
        return ends, (ends - mean) / sd
    ordered = np.sort(column)
    values = np.unique(ordered[np.linspace(0, len(column) - 1, _KNOTS).astype(int)])
    ranks = (ordered.searchsorted(values, "left") + ordered.searchsorted(values, "right")) / 2
    # Untied ranks get unit variance. Tied ones get less, so a rare category is not blown up.
    return values, (ranks / len(column) - 0.5) * np.sqrt(12)
