"""Local searches that follow the gradient. A Jacobian costs an evaluation, and one a gene more.

They work in shares of each coefficient's range, since coefficients differ by many powers of ten.
"""

from dataclasses import dataclass

import numpy as np
from scipy import optimize

from rpht_bench.arrays import Floats, Patterns
from rpht_bench.learners.curves.search import CurveSearch

_DIFFERENCE = 1e-8
_WORST = 1e30  # tolerances: the residual that stands for a pole or an overflow
_FIRST_STEP, _GROWTH, _CUT = 0.01, 1.2, 0.5
_STAGNANT_EPOCHS, _GENERALISATION_LOSS = 25, 1.5  # (Table 3.3)


@dataclass(frozen=True)
class _Surface:
    """The residuals of some patterns, as a function of the shares."""

    search: CurveSearch
    patterns: Patterns

    def shares(self, genes: Floats) -> Floats:
        return (genes - self.search.lower) / self.search.span

    def genes(self, shares: Floats) -> Floats:
        return self.search.lower + shares * self.search.span

    def residuals(self, shares: Floats) -> Floats:
        found = self.search.residuals(self.genes(shares), self.patterns)
        found = np.fmax(np.fmin(found, _WORST), -_WORST)
        self.search.record(np.atleast_1d(np.sum(found**2, axis=-1)))
        return found

    def jacobian(self, shares: Floats) -> Floats:
        found = self.residuals(np.vstack([shares, shares + _DIFFERENCE * np.eye(len(shares))]))
        return (found[1:] - found[0]).T / _DIFFERENCE


def least_squares(search: CurveSearch, start: Floats, patterns: Patterns, budget: int) -> Floats:
    """scipy's bounded least squares."""
    surface, steps = _Surface(search, patterns), budget // (len(start) + 2)
    with np.errstate(all="ignore"):
        fitted = optimize.least_squares(
            surface.residuals, surface.shares(start), surface.jacobian, (0, 1), max_nfev=steps
        )
    return search.clip(surface.genes(fitted.x))


def gradient_descent(
    search: CurveSearch,
    start: Floats,
    train: Patterns,
    validation: Patterns,
    budget: int,
    rate: float | None,
) -> Floats:
    """Steepest descent, stopped early by training plus validation error (appendix C).

    A `rate` multiplies the gradient of the mean squared error by the coefficients themselves.
    Without one, a step grows while it lowers the error, and is halved until it does.
    """
    surface, end = _Surface(search, train), search.evaluations + budget

    def total_error(shares: Floats, residuals: Floats) -> float:
        return float(
            residuals @ residuals + search.squared_error(surface.genes(shares), validation)
        )

    best = shares = surface.shares(start)
    residuals, step, stagnant = surface.residuals(shares), _FIRST_STEP, 0
    least = total_error(shares, residuals)
    while stagnant < _STAGNANT_EPOCHS and search.evaluations + len(start) + 2 <= end:
        slope = residuals @ surface.jacobian(shares)
        if not slope.any():
            break
        if rate is not None:
            move = rate * 2 / len(train) * (search.tolerance / search.span) ** 2 * slope
            shares = np.clip(shares - move, 0, 1)
            residuals = surface.residuals(shares)
        else:
            while search.evaluations < end and step > np.finfo(float).eps:
                trial = np.clip(shares - step * slope / np.linalg.norm(slope), 0, 1)
                if (found := surface.residuals(trial)) @ found < residuals @ residuals:
                    shares, residuals, step = trial, found, step * _GROWTH
                    break
                step *= _CUT
        error, stagnant = total_error(shares, residuals), stagnant + 1
        if error < least:
            best, least, stagnant = shares, error, 0
        elif error > least * (1 + _GENERALISATION_LOSS):
            break
    return search.clip(surface.genes(best))
