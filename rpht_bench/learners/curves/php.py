import numpy as np

from rpht_bench.arrays import Floats
from rpht_bench.learners.core.parameters import param
from rpht_bench.learners.curves.base import CurveFitter
from rpht_bench.learners.curves.genetic import FixedRates
from rpht_bench.learners.curves.search import CurveSearch


class PHPFitter(FixedRates, CurveFitter):
    """Percentage-based hybrid pattern training: a global GA to a share learnt, then a local GA.

    References:
        Guan and Ramanathan (2007). A baseline of thesis section 4.4; Table 4.1 and Figure 4.9.

    Notes:
        The thesis only names the method. If the share is never learnt, the global search ends
        at half of the evaluations, so that the local one still runs.
    """

    share: float = param(0.5, "learnt patterns that end the global search", low=0, high=1)

    def _solve(self, search: CurveSearch) -> Floats:
        train, cap, least = search.train, self.max_evaluations, np.inf

        def enough_learnt(best: Floats, cost: float) -> bool:
            nonlocal least
            is_new, least = cost < least, cost
            return bool(is_new and search.learnt(best, train).mean() >= self.share)

        best = self._search_globally(search, train, cap // 2, enough_learnt)
        return self._search_locally(search, best, train, cap - search.evaluations)
