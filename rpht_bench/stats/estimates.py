"""Intervals and tests that allow for the overlap of resampled runs. See docs/statistics.md.

References:
    Nadeau and Bengio, Inference for the generalization error, Machine Learning 52, 2003.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import copysign, hypot, inf, isnan, nan, sqrt

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import special

ALPHA = 0.05


@dataclass(frozen=True)
class Estimate:
    """A mean over runs. What too few runs cannot tell is NaN, which passes no test."""

    runs: int = 0
    mean: float = nan
    sd: float = nan
    standard_error: float = nan
    degrees_of_freedom: float = nan
    bounds: tuple[float, float] = (-inf, inf)  # of the metric; the interval stays inside them

    @property
    def low(self) -> float:
        return float(np.maximum(self.mean - self._half_width, self.bounds[0]))

    @property
    def high(self) -> float:
        return float(np.minimum(self.mean + self._half_width, self.bounds[1]))

    def p(self, boundary: float = 0.0) -> float:
        """Two-sided, against a true mean of `boundary`."""
        distance = abs(self.mean - boundary)
        if self.standard_error == 0:
            return float(distance == 0)
        return 2 * float(special.stdtr(self.degrees_of_freedom, -distance / self.standard_error))

    @property
    def p_negative(self) -> float:
        """One-sided: small when the true mean is below zero."""
        return self.p() / 2 if self.mean < 0 else 1 - self.p() / 2

    def p_within(self, margin: float) -> float:
        """Under ALPHA just when the interval lies between −`margin` and `margin`."""
        return self.p(copysign(margin, self.mean)) if abs(self.mean) < margin else 1.0

    @property
    def of_one_run(self) -> "Estimate":
        """With the prediction interval of a further run, in place of the mean's interval."""
        return replace(self, standard_error=hypot(self.sd, self.standard_error))

    @property
    def _half_width(self) -> float:
        return float(special.stdtrit(self.degrees_of_freedom, 1 - ALPHA / 2)) * self.standard_error


def estimate(values: ArrayLike, overlap: float) -> Estimate:
    """`overlap` is n_test / (n − n_test); 0 gives the plain t interval."""
    sample = np.asarray(values, dtype=float)
    n = len(sample)
    if n < 2:
        return Estimate(n, float(sample[0])) if n else Estimate()
    with np.errstate(invalid="ignore", over="ignore"):  # a diverged run can score infinity
        mean, sd = float(sample.mean()), float((sample - sample[0]).std(ddof=1))
    return Estimate(n, mean, sd, sd * sqrt(1 / n + overlap), n - 1)


def difference(a: pd.Series, b: pd.Series, overlap: float) -> Estimate:
    """a − b, on the splits that both finished."""
    return estimate((a - b).dropna(), overlap)


def relative_fall(error: pd.Series, base: pd.Series) -> pd.Series:
    """A value a run, with mean 100·(1 − mean error / mean base) and the delta method's spread."""
    if not error.index.equals(base.index):
        error, base = error.align(base, join="inner")
    a, b = error.to_numpy(), base.to_numpy()  # pandas' arithmetic costs ten times as much
    if not b.any():
        return base.iloc[:0]
    with np.errstate(invalid="ignore", divide="ignore"):  # a diverged run can score infinity
        ratio = a.mean() / b.mean()
        return pd.Series(100 * (1 - ratio - (a - ratio * b) / b.mean()), base.index)


def average(parts: Sequence[Estimate]) -> Estimate:
    """The mean of independent estimates, with Welch and Satterthwaite's degrees of freedom."""
    if not parts or not all(part.runs for part in parts):
        return Estimate()
    variance = sum(part.standard_error**2 for part in parts)
    spread = sum(part.standard_error**4 / part.degrees_of_freedom for part in parts)
    return Estimate(
        runs=sum(part.runs for part in parts),
        mean=sum(part.mean for part in parts) / len(parts),
        standard_error=sqrt(variance) / len(parts),
        degrees_of_freedom=variance**2 / spread if spread else inf,
    )


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's adjustment. A test not yet made (NaN) stays NaN but still counts in the family."""
    adjusted, floor = [nan] * len(p_values), 0.0
    made = sorted((p, i) for i, p in enumerate(p_values) if not isnan(p))
    for rank, (p, i) in enumerate(made):
        adjusted[i] = floor = min(1.0, max(floor, (len(p_values) - rank) * p))
    return adjusted
