"""Wild values, such as 9999 among ages. Left alone, one would set its whole column's scale."""

from collections.abc import Sequence
from typing import Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin

from rpht_bench.learners.core.arrays import Floats

_LEAP = 10  # a wild value is this many times as far from the median as any tame one
_MOST_WILD = 0.05  # of a column's values; more than that are a second population


def fences(column: Floats) -> tuple[float, float]:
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


class Clipper(TransformerMixin, BaseEstimator):
    """Clip `columns` to the fences of the training rows."""

    def __init__(self, columns: Sequence[int] = ()) -> None:
        self.columns = columns

    def fit(self, X: Floats, y: object = None) -> Self:
        self.bounds_ = np.tile([[-np.inf], [np.inf]], X.shape[1])
        for column in self.columns:
            self.bounds_[:, column] = fences(X[:, column])
        return self

    def transform(self, X: Floats) -> Floats:
        return np.clip(X, *self.bounds_)
