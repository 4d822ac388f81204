"""Local searches that follow the gradient.

Coefficients differ by many powers of ten, so each is scaled to its share of the way from its lower
bound to its upper one. A Jacobian counts as one evaluation, plus one for each coefficient.
"""

from dataclasses import dataclass

import numpy as np
from scipy import optimize

from rpht_bench.arrays import Floats, Patterns
from rpht_bench.learners.curves.search import CurveSearch

_DIFFERENCE = 1e-8
_WORST = 1e30  # the residual, in tolerances, that stands for a pole or an overflow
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
        residuals = self.search.residuals(self.genes(shares), self.patterns)
        residuals = np.fmax(np.fmin(residuals, _WORST), -_WORST)
        self.search.record((residuals**2).sum(axis=-1).reshape(-1))
        return residuals

    def jacobian(self, shares: Floats) -> Floats:
        """Estimate the derivatives (patterns, shares) by forward differences."""
        steps = _DIFFERENCE * np.eye(len(shares) + 1, len(shares), k=-1)  # the first is no step
        residuals = self.residuals(shares + steps)
        return (residuals[1:] - residuals[0]).T / _DIFFERENCE


def least_squares(search: CurveSearch, start: Floats, patterns: Patterns, budget: int) -> Floats:
    """Refine `start` by scipy's bounded least squares, within `budget` evaluations."""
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
    """Refine `start` by steepest descent, stopped by training plus validation error (appendix C).

    With a `rate`, each step is that multiple of the mean squared error's gradient with respect to
    the coefficients. Without one, the step grows while it lowers the error, and is halved when
    it does not.
    """
    surface, end = _Surface(search, train), search.evaluations + budget

    def total_error(shares: Floats, residuals: Floats) -> float:
        validation_error = search.squared_error(surface.genes(shares), validation)
        return float(residuals @ residuals + validation_error)

    best = shares = surface.shares(start)
    residuals, step, stagnant = surface.residuals(shares), _FIRST_STEP, 0
    best_error = total_error(shares, residuals)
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
                trial_residuals = surface.residuals(trial)
                if trial_residuals @ trial_residuals < residuals @ residuals:
                    shares, residuals, step = trial, trial_residuals, step * _GROWTH
                    break
                step *= _CUT
        error, stagnant = total_error(shares, residuals), stagnant + 1
        if error < best_error:
            best, best_error, stagnant = shares, error, 0
        elif error > best_error * (1 + _GENERALISATION_LOSS):
            break
    return search.clip(surface.genes(best))
