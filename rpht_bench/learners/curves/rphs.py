from collections.abc import Iterable
from typing import Literal, Self

import numpy as np
from numpy.typing import ArrayLike

from rpht_bench.arrays import Floats, Indices, Mask, Patterns
from rpht_bench.learners.core.parameters import param
from rpht_bench.learners.core.recursion import Ensemble, Problem, every_depth, recurse
from rpht_bench.learners.curves.base import CurveFitter
from rpht_bench.learners.curves.descent import gradient_descent, least_squares
from rpht_bench.learners.curves.genetic import FixedRates
from rpht_bench.learners.curves.search import CurveSearch

_LEAST_GAIN = 1e-3  # a generation that lowers the error by a smaller share is stagnant


class RPHSFitter(FixedRates, CurveFitter):
    """RPHS for curves: each recursion fits the formula anew to the patterns not yet learnt.

    A global genetic search fits the formula, and a local search refines it on the patterns that it
    has learnt. A new input is answered by the fit that took its nearest training pattern.

    Notes
    -----
    By default every depth up to `max_recursions` is built, the one that learns the most validation
    patterns is kept, and the local search is genetic. The thesis has `depth="fixed"` and
    `refinement="gradient"`. All the searches share `max_evaluations`.

    References
    ----------
    Thesis Algorithm 4.1 and section 4.4; Tables 3.1 and 4.1; Figure 4.9.

    Examples
    --------
    >>> import numpy as np
    >>> from rpht_bench import RPHSFitter
    >>> X = np.linspace(0, 4, 60).reshape(-1, 1)
    >>> y = 3 * np.exp(-0.7 * X[:, 0])
    >>> fitter = RPHSFitter(
    ...     formula="b1 * exp(-b2*x)", lower=[0, 0], upper=[10, 5], max_evaluations=6000
    ... )
    >>> fitter.fit(X, y).coefficients_.round(1)
    array([[3. , 0.7]])
    """

    max_recursions: int = param(3, "maximum number of recursions", low=1)
    depth: Literal["validated", "fixed"] = param(
        "validated", "keep the depth that is best on validation, or the greatest (Table 3.1)"
    )
    patterns_per_coefficient: int = param(
        0, "patterns per coefficient that a recursion must leave to the next (10 in eq. 4.8)", low=0
    )
    stagnation: int | None = param(
        None, "stagnant generations that end a global search; if null, its budget ends it", low=1
    )
    refinement: Literal["ga", "gradient", "least-squares"] = param("ga", "kind of local search")
    descent_rate: float | None = param(
        None, "fixed learning rate of gradient descent; if null, the step adapts", low=0
    )

    def fit(
        self,
        X: ArrayLike,
        y: ArrayLike,
        X_val: ArrayLike | None = None,
        y_val: ArrayLike | None = None,
    ) -> Self:
        """Fit the curve. Without `X_val` and `y_val`, a random third of X is the validation set."""
        train, validation, rng = self._labelled(X, y, X_val, y_val, hold_out=True)
        self._validation = Patterns(self._x(validation.X), validation.y)
        self._fit(train, rng)
        return self

    def recursion_of(self, X: ArrayLike) -> Indices:
        """Return the recursion, from 0, that answers each row of X."""
        x = self._x(self._inputs(X))
        return self._ensemble.decomposition[self._ensemble.distributor.nearest(x)]

    def _least_evaluations(self) -> int:
        return 2 * (2 * self.max_recursions - 1) * max(self.population, len(self.lower) + 2)

    def _solve(self, search: CurveSearch) -> Floats:
        validation = self._validation
        problem = Problem(search.train, validation)

        def count_learnt(ensemble: Ensemble[Floats]) -> int:
            answers = ensemble.answer(validation.X, self._evaluate, problem.anchors)
            return int(np.sum(np.abs(answers - validation.y) <= self.tolerance))

        self._ensemble = max(_Recursion(self, search, problem).ensembles(), key=count_learnt)
        return np.array([expert.model for expert in self._ensemble.experts])

    def _curve(self, x: Floats) -> Floats:
        return self._ensemble.answer(x, self._evaluate)


class _Recursion:
    """The state of one fit. Global searches get half of the evaluations, and local ones half."""

    def __init__(self, fitter: RPHSFitter, search: CurveSearch, problem: Problem) -> None:
        self.fitter, self.curve, self.problem = fitter, search, problem
        self.every_depth, depth = fitter.depth == "validated", fitter.max_recursions
        # Trying every depth takes two local searches a level: one to stop there, and one to go on.
        local_searches = 2 * depth - 1 if self.every_depth else depth
        self.global_budget = fitter.max_evaluations // (2 * depth)
        self.local_budget = fitter.max_evaluations // (2 * local_searches)
        self.finished_error = 0.0  # of the patterns that earlier recursions took
        self.searched: dict[int, Floats] = {}  # by the number of patterns left

    def ensembles(self) -> Iterable[Ensemble[Floats]]:
        steps, depth = (self.search, self.refine, self.finish), self.fitter.max_recursions
        if self.every_depth:
            return every_depth(self.problem, *steps, max_depth=depth)
        return [recurse(self.problem, *steps, max_depth=depth)]

    def search(self, remaining: Mask) -> list[tuple[Floats, Mask]]:
        rest = self.problem.train[remaining]
        coefficients = self._globally(rest)
        learnt = self.curve.learnt(coefficients, rest)
        left = rest[~learnt]
        if 0 < len(left) <= self.fitter.patterns_per_coefficient * len(coefficients):  # (eq. 4.8)
            return []
        left_error = float(self.curve.squared_error(coefficients, left))
        self.curve.other_error = self.finished_error + left_error
        return [(coefficients, learnt)]

    def refine(self, coefficients: Floats, train: Patterns, validation: Patterns) -> Floats:
        refined = self._locally(coefficients, train, validation)
        self.finished_error += float(self.curve.squared_error(refined, train))
        return refined

    def finish(self, train: Patterns, validation: Patterns) -> Floats:
        return self._locally(self._globally(train), train, validation)

    def _globally(self, rest: Patterns) -> Floats:
        """Search globally. The result is kept, since `finish` and `search` both need it."""
        self.curve.other_error = self.finished_error
        if len(rest) not in self.searched:
            self.searched[len(rest)] = self.fitter._search_globally(
                self.curve, rest, self.global_budget, _Stagnation(self.fitter.stagnation)
            )
        return self.searched[len(rest)]

    def _locally(self, start: Floats, train: Patterns, validation: Patterns) -> Floats:
        fitter, curve, budget = self.fitter, self.curve, self.local_budget
        if fitter.refinement == "gradient":
            return gradient_descent(curve, start, train, validation, budget, fitter.descent_rate)
        if fitter.refinement == "least-squares":
            return least_squares(curve, start, train, budget)
        return fitter._search_locally(curve, start, train, budget)


class _Stagnation:
    """End a search after `limit` generations in a row that have gained almost nothing."""

    def __init__(self, limit: int | None) -> None:
        self.limit, self.best_cost, self.stagnant = limit, np.inf, 0

    def __call__(self, best: Floats, cost: float) -> bool:
        self.stagnant += 1
        if cost < self.best_cost * (1 - _LEAST_GAIN):
            self.best_cost, self.stagnant = cost, 0
        return self.stagnant == self.limit
