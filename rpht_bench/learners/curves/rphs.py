from collections.abc import Iterator, Sequence
from typing import Literal, Self

import numpy as np
from numpy.typing import ArrayLike

from rpht_bench.learners.core.arrays import Floats, Indices, Mask, Patterns
from rpht_bench.learners.core.parameters import param
from rpht_bench.learners.core.recursion import Ensemble, Problem, recurse
from rpht_bench.learners.curves.base import HybridFitter
from rpht_bench.learners.curves.search import CurveSearch


class RPHSFitter(HybridFitter):
    """RPHS for curves: each recursion fits the formula anew to the patterns not yet learnt.

    References:
        Thesis Algorithm 4.1 and section 4.4; Tables 3.1 and 4.1, Figure 4.9.

    Notes:
        The thesis fixes the number of recursions. Here every depth up to `max_recursions` is
        built, and the one that learns most validation patterns is kept. All of them draw on the
        one cap on evaluations. Least-squares refinement is a control, and not the thesis's method.
    """

    max_recursions: int = param(3, "greatest depth tried", low=1)
    refinement: Literal["ga", "least-squares"] = param("ga", "the local search")

    def fit(
        self,
        X: ArrayLike,
        y: ArrayLike,
        X_val: ArrayLike | None = None,
        y_val: ArrayLike | None = None,
    ) -> Self:
        """Train on X (rows, 1) and y. Without `X_val`, a random third of it validates."""
        train, self._validation, rng = self._labelled(X, y, X_val, y_val, hold_out=True)
        self._fit(train, rng)
        return self

    def recursion_of(self, X: ArrayLike) -> Indices:
        """The recursion, from 0, that answers each input."""
        inputs = self._inputs(X)
        return self._ensemble.decomposition[self._ensemble.distributor.nearest(inputs)]

    def _least_evaluations(self) -> int:
        return 2 * (2 * self.max_recursions - 1) * max(self.population, len(self.lower) + 2)

    def _solve(self, search: CurveSearch) -> Floats:
        validation = self._validation
        problem = Problem(search.train, validation)

        def learnt(ensemble: Ensemble[Floats]) -> int:
            answers = ensemble.answer(validation.X, self._along, problem.anchors)
            return int(np.sum(np.abs(answers - validation.y) <= self.tolerance))

        self._ensemble = max(_Recursion(self, search).depths(problem), key=learnt)
        return np.array([expert.model for expert in self._ensemble.experts])

    def _predict(self, X: Floats) -> Floats:
        return self._ensemble.answer(X, self._along)


class _Recursion:
    """One fit. Global searches share half of the evaluations, and local searches the other half."""

    def __init__(self, fitter: RPHSFitter, search: CurveSearch) -> None:
        self.fitter, self.search = fitter, search
        self.global_budget = fitter.max_evaluations // (2 * fitter.max_recursions)
        # Every depth is closed by one local search, and all but the last go on with another.
        self.local_budget = fitter.max_evaluations // (2 * (2 * fitter.max_recursions - 1))
        self.settled = 0.0  # squared error of the patterns that have their expert

    def depths(self, problem: Problem) -> Iterator[Ensemble[Floats]]:
        """The ensembles of one recursion, of two, and so on."""
        self.problem = problem
        hooks = self._search, self._refine, self._finish
        return recurse(problem, *hooks, max_depth=self.fitter.max_recursions, every_depth=True)

    def _finish(self, train: Patterns, validation: Patterns) -> Floats:
        self.search.elsewhere = self.settled
        self.found = self.search.globally(
            train, self.fitter.population, self.fitter._rates, self.global_budget
        )
        return self._locally(self.found, train)

    def _search(self, remaining: Mask) -> Sequence[tuple[Floats, Mask]]:
        # Closing the last depth has just searched these very patterns.
        rest = self.problem.train[remaining]
        learnt = self.search.learnt(self.found, rest)
        self.search.elsewhere += float(self.search.squared_error(self.found, rest[~learnt]))
        return [(self.found, learnt)]

    def _refine(self, found: Floats, train: Patterns, validation: Patterns) -> Floats:
        refined = self._locally(found, train)
        self.settled += float(self.search.squared_error(refined, train))
        return refined

    def _locally(self, start: Floats, train: Patterns) -> Floats:
        fitter = self.fitter
        if fitter.refinement == "least-squares":
            return self.search.descend(start, train, self.local_budget)
        return self.search.locally(
            start, train, fitter.population, fitter._rates, self.local_budget
        )
