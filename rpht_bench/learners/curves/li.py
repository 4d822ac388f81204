import numpy as np

from rpht_bench.arrays import Floats
from rpht_bench.learners.curves.base import CurveFitter
from rpht_bench.learners.curves.genetic import CurveEvolution
from rpht_bench.learners.curves.search import CurveSearch


class LIFitter(CurveEvolution, CurveFitter):
    """Linear interpolation: one GA, which crosses less and mutates more as it loses diversity.

    References:
        Vasconcelos et al. (2001). A baseline of thesis section 4.4; Table 4.1 and Figure 4.9.

    Notes:
        With g the mean fitness over the best, crossover has the rate 1 − 0.5g and mutation
        0.025 + 0.225g. The thesis gives no constants, and these are not confirmed against
        Vasconcelos's paper. Fitness is the reciprocal of squared error.
    """

    def _solve(self, search: CurveSearch) -> Floats:
        return self._search_globally(search, search.train, self.max_evaluations)

    def _rates(self, costs: Floats, genes: int) -> tuple[float, float]:
        return adapted_rates(costs)


def adapted_rates(costs: Floats) -> tuple[float, float]:
    least = costs.min()
    g = float(np.mean(least / costs)) if 0 < least < np.inf else 1.0
    return 1 - 0.5 * g, 0.025 + 0.225 * g
