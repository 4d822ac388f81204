import numpy as np

from rpht_bench.arrays import Floats
from rpht_bench.learners.core.parameters import param
from rpht_bench.learners.curves.base import CurveFitter
from rpht_bench.learners.curves.descent import least_squares
from rpht_bench.learners.curves.search import CurveSearch


class LeastSquaresFitter(CurveFitter):
    """Bounded least squares by scipy, the best of several random starts.

    Each start is the best of `draws` random points. From a single random point, a descent often
    spends its evaluations beside a pole, or ends in a local minimum.

    References
    ----------
    It is not in the thesis, and serves as the control for Table 4.1.

    Examples
    --------
    >>> import numpy as np
    >>> from rpht_bench import LeastSquaresFitter
    >>> X = np.linspace(0, 4, 60).reshape(-1, 1)
    >>> y = 3 * np.exp(-0.7 * X[:, 0])
    >>> fitter = LeastSquaresFitter(
    ...     formula="b1 * exp(-b2*x)", lower=[0, 0], upper=[10, 5], max_evaluations=6000
    ... )
    >>> fitter.fit(X, y).coefficients_.round(1)
    array([[3. , 0.7]])
    """

    starts: int = param(20, "number of descents, which share the evaluations", low=1)
    draws: int = param(100, "number of random points tried for each start", low=1)

    def _least_evaluations(self) -> int:
        return self.starts * (self.draws + len(self.lower) + 3)

    def _solve(self, search: CurveSearch) -> Floats:
        train, budget = search.train, self.max_evaluations // self.starts - self.draws - 1
        starts = (search.fittest(search.draw(self.draws), train) for _ in range(self.starts))
        solutions = [least_squares(search, start, train, budget) for start in starts]
        return search.fittest(np.array(solutions), train)
