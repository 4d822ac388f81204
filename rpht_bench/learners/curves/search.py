"""The state that all searches of one fit share, including the count of fitness evaluations."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from rpht_bench.arrays import Floats, Mask, Patterns, Rng
from rpht_bench.learners.curves.formula import Formula

_ROUNDING = 1e-4  # of a squared error that was summed in single precision


@dataclass
class CurveSearch:
    """A curve problem, and the progress of the searches for its coefficients.

    A chromosome is a set of coefficients, each between its `lower` and `upper` bound. Errors are
    measured in tolerances. `history` records (evaluations, training mean squared error) at each
    improvement. While a subset is searched, `other_error` is the squared error of the other rows.
    """

    formula: Formula
    lower: Floats
    upper: Floats
    tolerance: float
    train: Patterns
    rng: Rng
    evaluations: int = 0
    other_error: float = 0.0
    history: list[tuple[int, float]] = field(default_factory=list)

    @cached_property
    def span(self) -> Floats:
        return self.upper - self.lower

    def draw(self, count: int) -> Floats:
        return self.lower + self.span * self.rng.random((count, len(self.lower)))

    def clip(self, genes: Floats) -> Floats:
        return np.minimum(np.maximum(genes, self.lower), self.upper)

    def residuals(self, genes: Floats, patterns: Patterns) -> Floats:
        with np.errstate(all="ignore"):
            b = genes.astype(patterns.X.dtype)
            return (self.formula(b, patterns.X[:, 0]) - patterns.y) * (1 / self.tolerance)

    def learnt(self, genes: Floats, patterns: Patterns) -> Mask:
        return np.abs(self.residuals(genes, patterns)) <= 1

    def squared_error(self, genes: Floats, patterns: Patterns) -> Floats:
        """Return each chromosome's squared error, which is infinite at a pole or an overflow."""
        residuals = self.residuals(genes, patterns)
        return np.fmin(np.einsum("...i,...i", residuals, residuals), np.inf, dtype=np.float64)

    def evaluate(self, population: Floats, patterns: Patterns) -> Floats:
        """Return the squared errors, and count them as evaluations."""
        return self.record(self.squared_error(population, patterns))

    def fittest(self, population: Floats, patterns: Patterns) -> Floats:
        return population[self.evaluate(population, patterns).argmin()]

    def record(self, costs: Floats) -> Floats:
        """Count these costs as evaluations, note any improvement, and return them."""
        self.evaluations += len(costs)
        error = (self.other_error + float(costs.min())) / len(self.train)
        error *= self.tolerance * self.tolerance
        if error < (self.history[-1][1] if self.history else np.inf):
            self.history.append((self.evaluations, error))
        return costs

    def history_down_to(self, final_error: float) -> list[tuple[int, float]]:
        """Return `history` up to where it first reaches `final_error`, that of the kept fit.

        Lower errors belong to fits that validation rejected, and would flatter the method.
        """
        history = self.history or [(self.evaluations, final_error)]
        above = sum(error > final_error * (1 + _ROUNDING) for _, error in history)
        end = min(above, len(history) - 1)
        return [*history[:end], (history[end][0], final_error)]

    def in_working_precision(self, patterns: Patterns) -> Patterns:
        return Patterns(patterns.X.astype(self._precision), patterns.y.astype(self._precision))

    @cached_property
    def _precision(self) -> type[np.floating]:
        """Choose single precision, which is faster, if it is right to 1% of the tolerance."""
        X, probe = self.train.X, self.lower + self.span * np.linspace(0.55, 0.7, len(self.lower))
        with np.errstate(all="ignore"):
            single = Patterns(X.astype(np.float32), self.train.y.astype(np.float32))
            lost = self.residuals(probe, single) - self.residuals(probe, self.train)
        # A probe where the curve is flat would not show that a large offset has blurred x.
        blurred = np.abs(single.X - X).max() > 1e-6 * np.ptp(X)
        return np.float32 if np.median(np.abs(lost)) < 0.01 and not blurred else np.float64
