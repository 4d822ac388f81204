from rpht_bench.arrays import Patterns, Rng
from rpht_bench.learners.regression.ensemble import NetworkEnsemble, bootstrap
from rpht_bench.learners.regression.marquardt import RegressionNetwork


class BaggingRegressor(NetworkEnsemble):
    """Bagging: the mean of networks that each train on a bootstrap sample.

    Notes
    -----
    OLA and MOLA train each network for 20 epochs in all. `epochs=20` gives bagging as many.

    References
    ----------
    A baseline of the MOLA paper, sections 3 and 4; Tables 1 and 2.

    Examples
    --------
    >>> import numpy as np
    >>> from rpht_bench import BaggingRegressor
    >>> X = np.linspace(-2, 2, 80).reshape(-1, 1)
    >>> y = np.sin(X[:, 0])
    >>> BaggingRegressor(networks=5).fit(X, y).score(X, y) > 0.95
    True
    """

    def _train_members(self, train: Patterns, rng: Rng) -> list[RegressionNetwork]:
        return [self._new_member(bootstrap(train, rng), rng) for _ in range(self.networks)]
