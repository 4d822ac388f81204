import numpy as np

from rpht_bench.arrays import Floats, Patterns, Rng
from rpht_bench.learners.core.parameters import param
from rpht_bench.learners.regression.ensemble import NetworkEnsemble, bootstrap
from rpht_bench.learners.regression.marquardt import RegressionNetwork


class OLARegressor(NetworkEnsemble):
    """Observational learning: bagged networks that also learn from the ensemble's predictions.

    Each network first trains on a bootstrap sample. In every later generation it also trains on
    virtual data: noisy copies of its inputs, with the ensemble's predictions as their targets.

    Notes
    -----
    The paper does not give the size of the noise. Networks keep their weights from one generation
    to the next.

    References
    ----------
    The MOLA paper, section 1 and Figure 1; Table 1.

    Examples
    --------
    >>> import numpy as np
    >>> from rpht_bench import OLARegressor
    >>> X = np.linspace(-2, 2, 80).reshape(-1, 1)
    >>> y = np.sin(X[:, 0])
    >>> OLARegressor(networks=4).fit(X, y).score(X, y) > 0.95
    True
    """

    epochs: int = param(5, "Levenberg-Marquardt steps in each generation", low=1)
    generations: int = param(4, "rounds of training, with new virtual data between them", low=1)
    noise: float = param(
        0.3, "size of the noise in virtual inputs, in standard deviations of each feature", low=0
    )

    def _train_members(self, train: Patterns, rng: Rng) -> list[RegressionNetwork]:
        subsets, noise_sd = self._subsets(train, rng), self.noise * train.X.std(axis=0)
        members = [self._new_member(subset, rng) for subset in subsets]  # the first T-step
        for _ in range(self.generations - 1):
            observed = list(members)
            for j, subset in enumerate(subsets):
                X = rng.normal(self._virtual_centres(subset, train, rng), noise_sd)  # O-step
                y = self._combine(observed, X)
                merged = Patterns(np.vstack([subset.X, X]), np.append(subset.y, y))
                members[j] = members[j].trained(merged, self.epochs, self.decay)  # T-step
        return members

    def _subsets(self, train: Patterns, rng: Rng) -> list[Patterns]:
        """Return the real patterns of each network."""
        return [bootstrap(train, rng) for _ in range(self.networks)]

    def _virtual_centres(self, subset: Patterns, train: Patterns, rng: Rng) -> Floats:
        """Return the inputs around which the network of `subset` gets its virtual inputs."""
        return subset.X
