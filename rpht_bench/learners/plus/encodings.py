"""Two ways to put inputs of any scale and shape into single precision, fit for distances.

In both, a value outside the training range counts as the nearer end of that range.
"""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from rpht_bench.arrays import Floats

InputCoding: TypeAlias = Callable[[Floats], Floats]

_LONG_TAILED = 6  # a kurtosis: twice the normal distribution's
_KNOTS = 256
_TWO_VALUED = 0.7  # so that two one-hot categories lie as far apart as a standardised −1 and 1
_BINS = 12
_RAMPS = 1000  # wide data gets fewer bins, to stay near this many columns


class Rescaling:
    """Standardises each column, or takes its ranks if it has a long tail."""

    def __init__(self, X: Floats) -> None:
        self._maps = [_knots(column.astype(np.float64)) for column in X.T]

    def __call__(self, X: Floats) -> Floats:
        rescaled = np.empty(X.shape, np.float32)
        for index, (values, images) in enumerate(self._maps):
            rescaled[:, index] = np.interp(X[:, index], values, images)
        return rescaled


class Thermometer:
    """A ramp from −½ to ½ across each quantile bin of each column.

    Squared distance is then close to the L1 distance of ranks, and a weight on each ramp says
    where along its column a difference matters, as the splits of a tree do.
    """

    def __init__(self, X: Floats) -> None:
        bins = int(np.clip(_RAMPS // X.shape[1], 1, _BINS))
        edges = [_edges(column, bins) for column in X.T]
        self._columns = np.repeat(np.arange(X.shape[1]), [len(cuts) - 1 for cuts in edges])
        self._starts = np.concatenate([cuts[:-1] for cuts in edges])
        self._ends = np.concatenate([cuts[1:] for cuts in edges])

    def __call__(self, X: Floats) -> Floats:
        ramps = X.take(self._columns, axis=1).clip(self._starts, self._ends)
        ramps -= self._starts
        ramps /= self._ends - self._starts
        return np.subtract(ramps, 0.5, dtype=np.float32)


def _knots(column: Floats) -> tuple[Floats, Floats]:
    """Some of a column's values, and what they become."""
    ends = np.array([column.min(), column.max()])
    if ends[0] == ends[1]:
        return ends[:1], np.zeros(1)
    if np.all((column == ends[0]) | (column == ends[1])):
        return ends, np.array([-_TWO_VALUED, _TWO_VALUED])
    mean, sd = column.mean(), column.std()
    if np.mean(np.square(np.square((column - mean) / sd))) < _LONG_TAILED:
        return ends, (ends - mean) / sd
    ordered = np.sort(column)
    values = _quantiles(ordered, _KNOTS)
    ranks = (ordered.searchsorted(values, "left") + ordered.searchsorted(values, "right")) / 2
    # Untied ranks get unit variance. Tied ones get less, so a rare value is not blown up.
    return values, (ranks / len(column) - 0.5) * np.sqrt(12)


def _edges(column: Floats, bins: int) -> Floats:
    values = np.unique(column)
    return values if len(values) <= bins + 1 else _quantiles(np.sort(column), bins + 1)


def _quantiles(ordered: Floats, count: int) -> Floats:
    return np.unique(ordered[np.linspace(0, len(ordered) - 1, count).astype(int)])
