import numpy as np

from rpht_bench.arrays import Floats
from rpht_bench.learners.core.parameters import param
from rpht_bench.learners.curves.base import CurveFitter
from rpht_bench.learners.curves.genetic import FixedRates
from rpht_bench.learners.curves.search import CurveSearch


class PHPFitter(FixedRates, CurveFitter):
    """Percentage-based hybrid pattern training: a global genetic search, then a local one.

    The global search ends when its best chromosome has learnt a given share of the patterns.

    Notes
    -----
    The thesis only names the method. If the share is never learnt, the global search ends after
    half of the evaluations, so that the local one still runs.

    References
    ----------
    Guan and Ramanathan (2007). A baseline of thesis section 4.4; Table 4.1 and Figure 4.9.

    Examples
    --------
    >>> import numpy as np
    >>> from rpht_bench import PHPFitter
    >>> X = np.linspace(0, 4, 60).reshape(-1, 1)
    >>> y = 3 * np.exp(-0.7 * X[:, 0])
    >>> fitter = PHPFitter(
    ...     formula="b1 * exp(-b2*x)", lower=[0, 0], upper=[10, 5], max_evaluations=6000
    ... )
    >>> fitter.fit(X, y).coefficients_.round(1)
    array([[3. , 0.7]])
    """

    share: float = param(0.5, "share of learnt patterns that ends the global search", low=0, high=1)

    def _solve(self, search: CurveSearch) -> Floats:
        train, budget, best_cost = search.train, self.max_evaluations, np.inf

        def enough_learnt(best: Floats, cost: float) -> bool:
            nonlocal best_cost
            improved, best_cost = cost < best_cost, cost
            return bool(improved and search.learnt(best, train).mean() >= self.share)

        best = self._search_globally(search, train, budget // 2, enough_learnt)
        return self._search_locally(search, best, train, budget - search.evaluations)
