import numpy as np

from rpht_bench.arrays import Floats
from rpht_bench.learners.curves.base import CurveFitter
from rpht_bench.learners.curves.genetic import CurveEvolution
from rpht_bench.learners.curves.search import CurveSearch


class LIFitter(CurveEvolution, CurveFitter):
    """Linear interpolation: one genetic algorithm, whose rates follow its diversity.

    As the population loses diversity, it crosses less and mutates more.

    Notes
    -----
    Fitness is the reciprocal of squared error. With g the mean fitness divided by the best, the
    rate of crossover is 1 − 0.5g and that of mutation 0.025 + 0.225g. The thesis gives no
    constants, and these are not confirmed against Vasconcelos's paper.

    References
    ----------
    Vasconcelos et al. (2001). A baseline of thesis section 4.4; Table 4.1 and Figure 4.9.

    Examples
    --------
    >>> import numpy as np
    >>> from rpht_bench import LIFitter
    >>> X = np.linspace(0, 4, 60).reshape(-1, 1)
    >>> y = 3 * np.exp(-0.7 * X[:, 0])
    >>> fitter = LIFitter(
    ...     formula="b1 * exp(-b2*x)", lower=[0, 0], upper=[10, 5], max_evaluations=6000
    ... )
    >>> fitter.fit(X, y).coefficients_.round(1)
    array([[3. , 0.7]])
    """

    def _solve(self, search: CurveSearch) -> Floats:
        return self._search_globally(search, search.train, self.max_evaluations)

    def _rates(self, costs: Floats, genes: int) -> tuple[float, float]:
        return adapted_rates(costs)


def adapted_rates(costs: Floats) -> tuple[float, float]:
    """Return LI's rates of crossover and mutation for a generation with these costs."""
    least = costs.min()
    g = float(np.mean(least / costs)) if 0 < least < np.inf else 1.0
    return 1 - 0.5 * g, 0.025 + 0.225 * g
