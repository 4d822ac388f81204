"""The base class of the curve fitters: a formula, bounds on its coefficients, and a budget."""

from abc import abstractmethod
from collections.abc import Sequence

import numpy as np
from sklearn.utils import Tags

from rpht_bench.arrays import Floats, Patterns, Rng
from rpht_bench.errors import InputError, ParameterError
from rpht_bench.learners.core.parameters import param
from rpht_bench.learners.curves.formula import Formula, FormulaError
from rpht_bench.learners.curves.search import CurveSearch
from rpht_bench.learners.regression.base import Regressor


class CurveFitter(Regressor):
    """Base class of the curve fitters. A subclass implements `_solve` and `_least_evaluations`.

    An experiment takes `formula`, `lower`, `upper` and `tolerance` from the data set.

    Attributes
    ----------
    coefficients_ : ndarray of shape (n_recursions, n_coefficients)
        The fitted coefficients. There is a single row unless the method recurses.
    recursions_ : int
        The number of rows of `coefficients_`.
    evaluations_ : int
        The number of sets of coefficients that were tried.
    history_ : list of tuple
        The evaluations so far and the training mean squared error at each improvement, down to the
        error of the fit that was kept.
    """

    formula: str = param("", "y in terms of x and b1, b2, ...; a NIST file supplies it")
    lower: Sequence[float] = param((), "lower bound of each coefficient")
    upper: Sequence[float] = param((), "upper bound of each coefficient")
    tolerance: float = param(0.1, "largest error at which a pattern counts as learnt", low=1e-150)
    max_evaluations: int = param(50_000, "maximum fitness evaluations, over all searches", low=1)
    column: int | None = param(None, "which input is x, from 0, if there are several", low=0)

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
                problem = f"must hold {count} numbers, one for each coefficient, not {len(bounds)}"
                raise ParameterError(name, f"{name} {problem}")
        if not np.less(self.lower, self.upper).all():
            raise ParameterError("upper", "each number of upper must be above that of lower")
        least = self._least_evaluations()
        if self.max_evaluations < least:
            problem = f"max_evaluations must be at least {least}, for every search to start"
            raise ParameterError("max_evaluations", problem)

    def check_problem(self, n_rows: int, n_features: int, n_classes: int) -> None:
        if self.column is None and n_features != 1:
            problem = f"a curve has one input, x, not {n_features}; set column to say which is x"
            raise ParameterError("formula", problem)
        if self.column is not None and self.column >= n_features:
            problem = f"column must be from 0 to {n_features - 1}, not {self.column}"
            raise ParameterError("column", problem)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.regressor_tags.poor_score = True  # on data that its formula does not describe
        return tags

    @property
    def recursions_(self) -> int:
        return len(self.coefficients_)

    def _fit(self, train: Patterns, rng: Rng) -> None:
        self._formula, train = Formula(self.formula), Patterns(self._x(train.X), train.y)
        lower, upper = np.array([self.lower, self.upper], dtype=float)
        search = CurveSearch(self._formula, lower, upper, float(self.tolerance), train, rng)
        self.coefficients_ = np.atleast_2d(self._solve(search))
        fitted = self._curve(train.X)
        if not np.isfinite(fitted).any():
            raise InputError("the formula had no finite value where it was tried; check its bounds")
        with np.errstate(over="ignore"):
            final_error = float(np.fmin(np.mean((fitted - train.y) ** 2), np.inf))
        self.evaluations_, self.history_ = search.evaluations, search.history_down_to(final_error)

    def _predict(self, X: Floats) -> Floats:
        return self._curve(self._x(X))

    def _x(self, X: Floats) -> Floats:
        """Return the column that is x, with shape (rows, 1)."""
        return X[:, [self.column or 0]]

    def _curve(self, x: Floats) -> Floats:
        return self._evaluate(self.coefficients_[0], x)

    def _evaluate(self, coefficients: Floats, x: Floats) -> Floats:
        return self._formula(coefficients, x[:, 0]).copy()

    @abstractmethod
    def _least_evaluations(self) -> int:
        """Return the smallest `max_evaluations` with which every search can start."""

    @abstractmethod
    def _solve(self, search: CurveSearch) -> Floats:
        """Return the best coefficients that the method finds."""
