from rpht_bench.learners.core.arrays import Floats
from rpht_bench.learners.core.parameters import param
from rpht_bench.learners.curves.base import HybridFitter
from rpht_bench.learners.curves.search import CurveSearch


class PHPFitter(HybridFitter):
    """Percentage-based hybrid pattern training: a global GA to a share learnt, then a local GA.

    References:
        Guan and Ramanathan (2007). A baseline of thesis section 4.4; Table 4.1 and Figure 4.9.

    Notes:
        The thesis only names the method. If the share is never learnt, the global search ends
        at half of the evaluations, so that the local one still runs.
    """

    share: float = param(0.5, "learnt patterns that end the global search", low=0, high=1)

    def _solve(self, search: CurveSearch) -> Floats:
        train, size, cap = search.train, self.population, self.max_evaluations

        def enough_learnt(best: Floats) -> bool:
            return bool(search.learnt(best, train).mean() >= self.share)

        best = search.globally(train, size, self._rates, cap // 2, enough_learnt)
        return search.locally(best, train, size, self._rates, cap - search.evaluations)
