"""Means over runs, with their intervals and p-values. See docs/reference/statistics.md.

References
----------
Nadeau and Bengio, Inference for the generalization error, Machine Learning 52, 2003.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import copysign, hypot, inf, isnan, log2, nan, sqrt

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

ALPHA = 0.05
# A sign test on m rows that all agree has p = 2 / 2**m. This is the m at which p reaches ALPHA.
_ROWS_TO_DECIDE = 1 - log2(ALPHA)


@dataclass(frozen=True)
class Estimate:
    """A mean over runs, with a t interval. With too few runs it holds NaN, which passes no test.

    The last two fields keep p from being smaller, and the interval from being narrower, than a
    sign test on the test rows would allow. Their defaults set no such limit.
    """

    runs: int = 0
    mean: float = nan
    sd: float = nan
    standard_error: float = nan
    degrees_of_freedom: float = nan
    bounds: tuple[float, float] = (-inf, inf)  # the metric's range, which clips the interval
    test_rows: float = inf  # the number of distinct rows that were tested
    row_weight: float = 0.0  # how far one of those rows can move the mean

    @property
    def low(self) -> float:
        return float(np.maximum(self.mean - self._half_width, self.bounds[0]))

    @property
    def high(self) -> float:
        return float(np.minimum(self.mean + self._half_width, self.bounds[1]))

    def p(self, boundary: float = 0.0) -> float:
        """Return the two-sided p-value against a true mean of `boundary`."""
        distance = abs(self.mean - boundary)
        if self.standard_error == 0:
            p = float(distance == 0)
        else:
            p = 2 * special.stdtr(self.degrees_of_freedom, -distance / self.standard_error)
        # A sign test on the rows needed to make up this distance gives the smallest p allowed.
        rows = min(self.test_rows, distance / self.row_weight if self.row_weight else inf)
        return float(np.clip(p, min(1.0, 2.0 ** (1 - rows)), 1.0))

    @property
    def p_negative(self) -> float:
        """The one-sided p-value, which is small when the true mean is below zero."""
        return self.p() / 2 if self.mean < 0 else 1 - self.p() / 2

    def p_within(self, margin: float) -> float:
        """Return a p-value that is under ALPHA exactly when the interval is inside ±`margin`."""
        return self.p(copysign(margin, self.mean)) if abs(self.mean) < margin else 1.0

    @property
    def of_one_run(self) -> "Estimate":
        """The same estimate, with the prediction interval of one more run as its interval."""
        return replace(self, standard_error=hypot(self.sd, self.standard_error))

    @property
    def _half_width(self) -> float:
        quantile = float(special.stdtrit(self.degrees_of_freedom, 1 - ALPHA / 2))
        can_decide = self.test_rows > _ROWS_TO_DECIDE
        sign_test_width = _ROWS_TO_DECIDE * self.row_weight if can_decide else inf
        return float(np.maximum(quantile * self.standard_error, sign_test_width))


def estimate(values: ArrayLike, overlap: float) -> Estimate:
    """Estimate the mean of one value for each run.

    `overlap` is Nadeau and Bengio's n_test / (n − n_test). An overlap of 0 gives the plain t
    interval.
    """
    sample = np.asarray(values, dtype=float)
    n = len(sample)
    if n == 0:
        return Estimate()
    if n == 1:
        return Estimate(1, float(sample[0]))
    with np.errstate(invalid="ignore", over="ignore"):  # a diverged run can score infinity
        mean, sd = float(sample.mean()), float((sample - sample[0]).std(ddof=1))
    return Estimate(n, mean, sd, sd * sqrt(1 / n + overlap), n - 1)


def average(estimates: Sequence[Estimate]) -> Estimate:
    """Average independent estimates, giving each the same weight."""
    if not estimates or not all(term.runs for term in estimates):
        return Estimate()
    standard_error, degrees_of_freedom = add_variances(
        [(term.standard_error, term.degrees_of_freedom) for term in estimates]
    )
    return Estimate(
        runs=sum(term.runs for term in estimates),
        mean=sum(term.mean for term in estimates) / len(estimates),
        standard_error=standard_error / len(estimates),
        degrees_of_freedom=degrees_of_freedom,
        test_rows=sum(term.test_rows for term in estimates),
        row_weight=max(term.row_weight for term in estimates) / len(estimates),
    )


def add_variances(errors: Sequence[tuple[float, float]]) -> tuple[float, float]:
    """Combine independent (standard error, degrees of freedom) pairs by Welch and Satterthwaite."""
    total = hypot(*(error for error, _ in errors))
    if not total:
        return total, inf
    spread = sum((error / total) ** 4 / degrees for error, degrees in errors)
    return total, 1 / spread if spread else inf


def holm(p_values: Sequence[float]) -> list[float]:
    """Apply Holm's correction. A missing p-value (NaN) stays NaN but counts in the family."""
    adjusted, floor = [nan] * len(p_values), 0.0
    ordered = sorted((p, index) for index, p in enumerate(p_values) if not isnan(p))
    for rank, (p, index) in enumerate(ordered):
        adjusted[index] = floor = min(1.0, max(floor, (len(p_values) - rank) * p))
    return adjusted
