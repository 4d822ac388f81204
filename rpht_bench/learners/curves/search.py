"""Searches for a formula's coefficients, which draw on one count of fitness evaluations."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import TypeAlias

import numpy as np
from scipy.optimize import least_squares

from rpht_bench.learners.core.arrays import Floats, Mask, Patterns, Rng
from rpht_bench.learners.core.genetic import next_generation
from rpht_bench.learners.curves.formula import Formula

Rates: TypeAlias = Callable[[Floats], tuple[float, float]]  # costs → crossover, mutation
Mutate: TypeAlias = Callable[[Floats], Floats]

_OVERSHOOT = 1.0  # how far beyond its parents a child may lie, as a share of their gap
_LOCAL_STEP = 0.01
_DIFFERENCE = 1e-8
_WORST = 1e30  # tolerances: the residual that stands for a pole or an overflow


@dataclass
class CurveSearch:
    """A chromosome is a set of coefficients, each between its `lower` and `upper` bound.

    Errors are measured in tolerances. `history` notes (evaluations, training mean squared error)
    at each improvement; while a subset is searched, `elsewhere` is the others' summed square.
    """

    formula: Formula
    lower: Floats
    upper: Floats
    tolerance: float
    train: Patterns
    rng: Rng
    evaluations: int = 0
    elsewhere: float = 0.0
    history: list[tuple[int, float]] = field(default_factory=list)

    @cached_property
    def _span(self) -> Floats:
        return self.upper - self.lower

    def draw(self, count: int) -> Floats:
        return self.lower + self._span * self.rng.random((count, len(self.lower)))

    def residuals(self, genes: Floats, patterns: Patterns) -> Floats:
        with np.errstate(all="ignore"):
            b = genes.astype(patterns.X.dtype)
            return (self.formula(b, patterns.X[:, 0]) - patterns.y) * (1 / self.tolerance)

    def learnt(self, genes: Floats, patterns: Patterns) -> Mask:
        return np.abs(self.residuals(genes, patterns)) <= 1

    def squared_error(self, genes: Floats, patterns: Patterns) -> Floats:
        """Each chromosome's summed square; infinite at a pole or an overflow."""
        residuals = self.residuals(genes, patterns)
        return np.fmin(np.einsum("...i,...i", residuals, residuals), np.inf, dtype=np.float64)

    def fittest(self, population: Floats, patterns: Patterns) -> Floats:
        return population[self._record(self.squared_error(population, patterns)).argmin()]

    def globally(
        self,
        patterns: Patterns,
        size: int,
        rates: Rates,
        budget: int,
        done: Callable[[Floats], bool] = lambda best: False,
    ) -> Floats:
        """A GA from random chromosomes, whose mutation draws a gene anew."""
        return self._evolve(
            self.draw(size), patterns, rates, lambda genes: self.draw(len(genes)), budget, done
        )

    def locally(
        self, start: Floats, patterns: Patterns, size: int, rates: Rates, budget: int
    ) -> Floats:
        """A GA from around `start`, whose mutation nudges a gene."""

        def nudge(genes: Floats) -> Floats:
            return self._clip(genes + self._span * self.rng.normal(0, _LOCAL_STEP, genes.shape))

        population = np.vstack([start, nudge(np.tile(start, (size - 1, 1)))])
        return self._evolve(population, patterns, rates, nudge, budget, lambda best: False)

    def descend(self, start: Floats, patterns: Patterns, budget: int) -> Floats:
        """Bounded least squares. A step costs one evaluation, and its Jacobian one a gene more."""

        # scipy works in shares of each range, since coefficients differ by many powers of ten.
        def residuals(shares: Floats) -> Floats:
            found = self.residuals(self.lower + shares * self._span, patterns)
            found = np.fmax(np.fmin(found, _WORST), -_WORST)
            self._record(np.atleast_1d(np.sum(found**2, axis=-1)))
            return found

        def jacobian(shares: Floats) -> Floats:
            found = residuals(np.vstack([shares, shares + _DIFFERENCE * np.eye(len(shares))]))
            return (found[1:] - found[0]).T / _DIFFERENCE

        shares, steps = (start - self.lower) / self._span, budget // (len(start) + 2)
        with np.errstate(all="ignore"):
            fitted = least_squares(residuals, shares, jacobian, bounds=(0, 1), max_nfev=steps)
        return self._clip(self.lower + fitted.x * self._span)

    def _evolve(
        self,
        population: Floats,
        patterns: Patterns,
        rates: Rates,
        mutate: Mutate,
        budget: int,
        done: Callable[[Floats], bool],
    ) -> Floats:
        """The best chromosome once `budget` is spent, or a new best is `done`."""
        patterns = Patterns(patterns.X.astype(self._precision), patterns.y.astype(self._precision))
        costs, least = self._record(self.squared_error(population, patterns)), np.inf
        for _ in range((budget - len(population)) // (len(population) - 1)):
            if costs.min() < least and done(population[costs.argmin()]):
                break
            least, breed = costs.min(), partial(self._breed, *rates(costs), mutate)
            population = next_generation(population, costs, breed, self.rng)
            costs = np.append(least, self._record(self.squared_error(population[1:], patterns)))
        return population[costs.argmin()]

    def _breed(
        self,
        crossover: float,
        mutation: float,
        mutate: Mutate,
        mothers: Floats,
        fathers: Floats,
        rng: Rng,
    ) -> Floats:
        """Blend along the parents' line, which can follow a valley across the axes; then mutate."""
        blend = rng.uniform(-_OVERSHOOT, 1 + _OVERSHOOT, (len(mothers), 1))
        blend *= rng.random(blend.shape) < crossover
        children = self._clip(mothers + blend * (fathers - mothers))
        return np.where(rng.random(children.shape) < mutation, mutate(children), children)

    def _clip(self, genes: Floats) -> Floats:
        return np.minimum(np.maximum(genes, self.lower), self.upper)

    def _record(self, costs: Floats) -> Floats:
        self.evaluations += len(costs)
        error = (self.elsewhere + float(costs.min())) / len(self.train)
        error *= self.tolerance * self.tolerance
        if error < (self.history[-1][1] if self.history else np.inf):
            self.history.append((self.evaluations, error))
        return costs

    @cached_property
    def _precision(self) -> type[np.floating]:
        """Single, which is several times faster, if it is right to a hundredth of the tolerance."""
        probe = self.lower + self._span * np.linspace(0.55, 0.7, len(self.lower))
        with np.errstate(all="ignore"):
            single = Patterns(self.train.X.astype(np.float32), self.train.y.astype(np.float32))
            lost = self.residuals(probe, single) - self.residuals(probe, self.train)
        return np.float32 if np.median(np.abs(lost)) < 0.01 else np.float64
