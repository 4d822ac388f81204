"""Two ways to put inputs of any scale and shape into single precision, ready for distances.

In both, a value outside the training range counts as the nearer end of that range.
"""

from collections.abc import Callable

import numpy as np

from rpht_bench.arrays import Floats

_LONG_TAILED = 6  # a kurtosis: twice the normal distribution's
_KNOTS = 256
_TWO_VALUED = 0.7  # so that two one-hot categories lie as far apart as a standardised −1 and 1
_BINS = 12
_RAMPS = 1000  # a wide table gets fewer bins, to stay near this many columns


class Rescaling:
    """Standardise each column, or take its ranks if it has a long tail."""

    def __init__(self, X: Floats) -> None:
        self._maps = [_knots(column) for column in X.T]

    def __call__(self, X: Floats) -> Floats:
        rescaled = np.empty(X.shape, np.float32)
        for index, (values, images) in enumerate(self._maps):
            rescaled[:, index] = np.interp(X[:, index], values, images)
        return rescaled


class Thermometer:
    """Make a ramp from −½ to ½ across each quantile bin of each column.

    A weighted sum of a column's ramps is any piecewise linear function of it. The squared distance
    between rows of ramps is close to the L1 distance between their ranks.
    """

    def __init__(self, X: Floats) -> None:
        edges = [bin_edges(column, _BINS) for column in X.T]
        ramps = sum(len(cuts) - 1 for cuts in edges)
        if ramps > _RAMPS:
            edges = [bin_edges(column, max(_BINS * _RAMPS // ramps, 1)) for column in X.T]
        self.columns = np.repeat(np.arange(X.shape[1]), [len(cuts) - 1 for cuts in edges])
        self.starts = np.concatenate([cuts[:-1] for cuts in edges])
        self.ends = np.concatenate([cuts[1:] for cuts in edges])

    def __call__(self, X: Floats) -> Floats:
        return in_chunks(self._ramps, X)

    def _ramps(self, X: Floats) -> Floats:
        ramps = X.take(self.columns, axis=1).clip(self.starts, self.ends)
        ramps -= self.starts
        ramps /= self.ends - self.starts
        return np.subtract(ramps, 0.5, dtype=np.float32)


def one_hot_groups(X: Floats) -> list[slice]:
    """Find each run of three or more columns of zeros and ones, with at most one 1 in a row."""
    groups, first, is_taken = [], 0, np.zeros(len(X), bool)
    for index, column in enumerate(X.T):
        is_one = column == 1
        is_indicator = np.all(is_one | (column == 0))
        if is_indicator and not np.any(is_one & is_taken):
            is_taken |= is_one
            continue
        groups.append(slice(first, index))
        first, is_taken = (index, is_one) if is_indicator else (index + 1, np.zeros_like(is_one))
    groups.append(slice(first, X.shape[1]))
    return [group for group in groups if group.stop - group.start >= 3]


def in_chunks(function: Callable[[Floats], Floats], X: Floats, size: int = 2048) -> Floats:
    """Return `function(X)`, without holding its working arrays for all rows at once."""
    first = function(X[:size])
    if len(X) <= size:
        return first
    result = np.empty((len(X), first.shape[1]), first.dtype)
    result[:size] = first
    for start in range(size, len(X), size):
        result[start : start + size] = function(X[start : start + size])
    return result


def _knots(column: Floats) -> tuple[Floats, Floats]:
    """Return some of a column's values, and what they become."""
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


def bin_edges(column: Floats, bins: int) -> Floats:
    """Return the distinct values of a column, or its quantiles if there are too many."""
    ordered = np.sort(column)
    values = ordered[np.append(True, ordered[1:] > ordered[:-1])]
    return values if len(values) <= bins + 1 else _quantiles(ordered, bins + 1)


def _quantiles(ordered: Floats, count: int) -> Floats:
    return np.unique(ordered[np.linspace(0, len(ordered) - 1, count).astype(int)])
