"""Continue a regressor's trend beyond the range of the rows that it was fitted to."""

import numpy as np

from rpht_bench.arrays import Floats
from rpht_bench.learners.plus.additive import Additive
from rpht_bench.learners.plus.encodings import Thermometer

_OUTER_SHARES = 1 / 6, 1 / 2  # of a column's bins, over which its end slopes are measured
_TOLERATED_SURPRISE = 4


class Trend:
    """What to add to a prediction for the part of each value that is outside the fitted range.

    The slope at each end of a column is the additive model's, over the outer half of the bins or
    the outer sixth, whichever is flatter. It is zero if the two disagree in sign. A line is thus
    continued, and a plateau stays flat.
    """

    def __init__(self, thermometer: Thermometer, additive: Additive, X: Floats) -> None:
        rises, widths = additive.coefficients[:, 0], thermometer.ends - thermometer.starts
        self._columns, firsts = np.unique(thermometer.columns, return_index=True)
        by_column = np.split(np.arange(len(rises)), firsts[1:])
        self._low = np.array([thermometer.starts[ramps[0]] for ramps in by_column])
        self._high = np.array([thermometer.ends[ramps[-1]] for ramps in by_column])
        self._below = np.array([_end_slope(rises[r], widths[r]) for r in by_column])
        self._above = np.array([_end_slope(rises[r[::-1]], widths[r[::-1]]) for r in by_column])

        self._is_sloped = (self._below != 0) | (self._above != 0)
        values = X[:: len(X) // 5000 + 1, self._columns[self._is_sloped]]
        self._mean = values.mean(axis=0)
        self._sd = np.maximum(values.std(axis=0), 1e-3 * (self._high - self._low)[self._is_sloped])
        standard = (values - self._mean) / self._sd
        correlations = standard.T @ standard / len(standard)
        self._precision = np.linalg.inv(correlations + 1e-3 * np.eye(len(correlations)))

    def __call__(self, X: Floats) -> Floats:
        values = X[:, self._columns]
        excess = values - values.clip(self._low, self._high)
        changes = excess * np.where(excess < 0, self._below, self._above)
        changes, values = changes[:, self._is_sloped], values[:, self._is_sloped]
        return np.sum(changes * self._credibility(values), axis=1, keepdims=True)

    def _credibility(self, values: Floats) -> Floats:
        """Discount a value that the row's other columns contradict, as they would a typing error.

        Its surprise is its squared distance from what they predict, in units of the usual miss.
        Among independent columns, or ones that move together, that is at most its squared z-score.
        """
        standard = (values - self._mean) / self._sd
        surprise = np.square(standard @ self._precision) / self._precision.diagonal()
        return np.minimum(1, _TOLERATED_SURPRISE * (1 + np.square(standard)) / (1 + surprise))


def _end_slope(rises: Floats, widths: Floats) -> float:
    """Return the slope at the end where these bins begin."""
    counts = [int(np.ceil(share * len(rises))) for share in _OUTER_SHARES]
    near, far = (float(rises[:count].sum() / widths[:count].sum()) for count in counts)
    return min(near, far, key=abs) if np.sign(near) == np.sign(far) else 0.0
