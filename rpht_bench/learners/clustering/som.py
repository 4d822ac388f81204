from rpht_bench.learners.clustering.base import CentreClusterer
from rpht_bench.learners.clustering.centres import kohonen_chain
from rpht_bench.learners.core.arrays import Floats, Rng
from rpht_bench.learners.core.parameters import param


class SOMClusterer(CentreClusterer):
    """Self-organising map: a chain of neurons, one for each cluster.

    References:
        Thesis section 2.4.1; Tables 2.2 and 8.1.

    Notes:
        The nearest neuron wins (eq. 2.5). Under eq. 2.4 the longest weight vector would win
        nearly every pattern of uncentred data. An epoch presents at most 2000 patterns.
    """

    epochs: int = param(30, "passes over the patterns", low=1)
    rate: float = param(0.5, "first learning rate; it falls to 0.01", low=0.001, high=1)

    def _centres(self, X: Floats, rng: Rng) -> Floats:
        return kohonen_chain(X, self.n_clusters, self.epochs, self.rate, rng)
