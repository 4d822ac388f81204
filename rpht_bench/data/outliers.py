"""Wild values, such as 9999 among ages. Left alone, one would set its whole column's scale."""

from collections.abc import Container

import numpy as np

from rpht_bench.arrays import Floats, Indices

_LEAP = 10  # a wild value is this many times as far from the median as any tame one
_MOST_WILD = 0.05  # of a column's values; more than that are a second population


def clip_bounds(column: Floats) -> tuple[float, float]:
    """The bounds to clip to. They leave room, so that a wild value still stands out."""
    known = column[~np.isnan(column)]
    if not len(known) or not np.ptp(known):
        return -np.inf, np.inf
    centre = float(np.median(known))
    farthest = np.sort(np.abs(known - centre))[-2 - int(_MOST_WILD * len(known)) :]
    farthest = farthest[farthest > 0]
    leaps = np.flatnonzero(farthest[1:] > _LEAP * farthest[:-1])
    reach = 2 * farthest[leaps[0]] if len(leaps) else _LEAP * farthest[-1]
    return centre - reach, centre + reach


def outlier_features(X: Floats, text: Container[int]) -> dict[int, Indices]:
    """Each column of numbers that holds wild values, and their rows."""
    found = {at: _wild_rows(column) for at, column in enumerate(X.T) if at not in text}
    return {at: rows for at, rows in found.items() if len(rows)}


def _wild_rows(column: Floats) -> Indices:
    """The rows whose values lie beyond the column's own clip bounds."""
    sample = column[:: len(column) // 1000 + 1]
    if len(sample := sample[~np.isnan(sample)]):
        low, high = np.quantile(sample, [0.1, 0.9])
        if np.fmax.reduce(column) - np.fmin.reduce(column) < _LEAP * (high - low) / 2:
            return np.arange(0)  # no room for a leap, and no need to sort
    low, high = clip_bounds(column)
    return np.flatnonzero((column < low) | (column > high))
