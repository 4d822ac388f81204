import numpy as np

from rpht_bench.arrays import Floats
from rpht_bench.learners.core.parameters import param
from rpht_bench.learners.curves.base import CurveFitter
from rpht_bench.learners.curves.descent import least_squares
from rpht_bench.learners.curves.search import CurveSearch


class LeastSquaresFitter(CurveFitter):
    """scipy's bounded least squares, the best of several random starts.

    References:
        Not in the thesis. It is the control for Table 4.1.

    Notes:
        Each start is the fittest of `draws` random points. From a single one, a descent often
        spends its evaluations beside a pole, or ends in a false basin.
    """

    starts: int = param(20, "descents, which share the evaluations", low=1)
    draws: int = param(100, "random points tried for each start", low=1)

    def _least_evaluations(self) -> int:
        return self.starts * (self.draws + len(self.lower) + 3)

    def _solve(self, search: CurveSearch) -> Floats:
        train, budget = search.train, self.max_evaluations // self.starts - self.draws - 1
        starts = (search.fittest(search.draw(self.draws), train) for _ in range(self.starts))
        ends = [least_squares(search, start, train, budget) for start in starts]
        return search.fittest(np.array(ends), train)
