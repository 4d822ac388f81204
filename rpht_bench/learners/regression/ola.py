import numpy as np

from rpht_bench.arrays import Patterns, Rng
from rpht_bench.learners.core.parameters import param
from rpht_bench.learners.regression.ensemble import NetworkEnsemble, bootstrap
from rpht_bench.learners.regression.marquardt import RegressionNetwork


class OLARegressor(NetworkEnsemble):
    """Observational learning: bagged networks that also learn the ensemble's own answers.

    References:
        The MOLA paper, section 1 and Figure 1; Table 1.

    Notes:
        The paper gives no size for the virtual inputs' noise. Networks keep their weights from
        one generation to the next.
    """

    generations: int = param(4, "training steps, with new virtual data between them", low=1)
    noise: float = param(0.3, "sd of a virtual input's shift, in sds of that input", low=0)

    def _grow(self, train: Patterns, rng: Rng) -> list[RegressionNetwork]:
        shares, shift = self._shares(train, rng), self.noise * train.X.std(axis=0)
        members = [self._new_member(share, rng) for share in shares]  # the first T-step
        for _ in range(self.generations - 1):
            observed = list(members)
            for j, share in enumerate(shares):
                X = rng.normal(share.X, shift)  # O-step
                y = self._combine(observed, X)
                merged = Patterns(np.vstack([share.X, X]), np.append(share.y, y))
                members[j] = members[j].trained(merged, self.epochs, self.decay)  # T-step
        return members

    def _shares(self, train: Patterns, rng: Rng) -> list[Patterns]:
        """Each network's real patterns."""
        return [bootstrap(train, rng) for _ in range(self.networks)]
