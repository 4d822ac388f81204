"""What every curve fitter shares: a formula, a box for its coefficients, and a budget."""

from abc import abstractmethod
from collections.abc import Sequence

import numpy as np

from rpht_bench.errors import InputError, ParameterError
from rpht_bench.learners.core.arrays import Floats, Patterns, Rng
from rpht_bench.learners.core.parameters import param
from rpht_bench.learners.curves.formula import Formula, FormulaError
from rpht_bench.learners.curves.search import CurveSearch
from rpht_bench.learners.regression.base import Regressor


class CurveFitter(Regressor):
    """A method implements `_solve`. An experiment takes the first four parameters from the data.

    Attributes after `fit`:
        coefficients_: (recursions, coefficients); a single row unless the method recurses.
        evaluations_: how many sets of coefficients were tried.
        history_: (evaluations, training mean squared error) at each improvement.
    """

    formula: str = param("", "y in terms of x and b1, b2, ...; a NIST file gives its own")
    lower: Sequence[float] = param((), "least value of each coefficient")
    upper: Sequence[float] = param((), "greatest value of each coefficient")
    tolerance: float = param(0.1, "a pattern this near the curve is learnt", low=1e-150)
    max_evaluations: int = param(50_000, "cap on fitness evaluations, over all searches", low=1)

    def check_params(self) -> None:
        super().check_params()
        if not self.formula:
            raise ParameterError("formula", "formula must be given, such as 'b1 * exp(-b2*x)'")
        try:
            count = len(Formula(self.formula).names)
        except FormulaError as error:
            raise ParameterError("formula", str(error)) from None
        for name, bounds in (("lower", self.lower), ("upper", self.upper)):
            if len(bounds) != count:
                problem = f"{name} must hold {count} numbers, one a coefficient, not {len(bounds)}"
                raise ParameterError(name, problem)
        if not np.less(self.lower, self.upper).all():
            raise ParameterError("upper", "each number of upper must be above that of lower")
        if self.max_evaluations < (least := self._least_evaluations()):
            problem = f"max_evaluations must be at least {least}, for every search to start"
            raise ParameterError("max_evaluations", problem)

    def check_problem(self, n_rows: int, n_features: int, n_classes: int) -> None:
        if n_features != 1:
            raise ParameterError("formula", f"a curve has one input, x, not {n_features}")

    @property
    def recursions_(self) -> int:
        return len(self.coefficients_)

    def _fit(self, train: Patterns, rng: Rng) -> None:
        self._formula = Formula(self.formula)
        lower, upper = np.array([self.lower, self.upper], dtype=float)
        search = CurveSearch(self._formula, lower, upper, float(self.tolerance), train, rng)
        self.coefficients_ = np.atleast_2d(self._solve(search))
        self.evaluations_, self.history_ = search.evaluations, search.history
        if not np.isfinite(self._predict(train.X)).any():
            raise InputError("the formula had no finite value where it was tried; check its bounds")

    def _predict(self, X: Floats) -> Floats:
        return self._along(self.coefficients_[0], X)

    def _along(self, coefficients: Floats, X: Floats) -> Floats:
        return self._formula(coefficients, X[:, 0]).copy()

    @abstractmethod
    def _least_evaluations(self) -> int: ...

    @abstractmethod
    def _solve(self, search: CurveSearch) -> Floats:
        """The best coefficients that the method finds."""


class GeneticFitter(CurveFitter):
    population: int = param(50, "chromosomes", low=2)

    def _least_evaluations(self) -> int:
        return 2 * self.population


class HybridFitter(GeneticFitter):
    """A global search and then a local one, both at Table 3.3's rates."""

    crossover: float = param(0.9, "chance that a child blends its parents", low=0, high=1)
    mutation: float = param(0.2, "mutated genes in a child, on average", low=0, high=1)

    def _rates(self, costs: Floats) -> tuple[float, float]:
        return self.crossover, self.mutation / len(self.lower)
