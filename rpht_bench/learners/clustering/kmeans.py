from rpht_bench.learners.clustering.base import CentreClusterer
from rpht_bench.learners.clustering.centres import k_means
from rpht_bench.learners.core.arrays import Floats, Rng
from rpht_bench.learners.core.parameters import param


class KMeansClusterer(CentreClusterer):
    """k-means: Lloyd's iterations from k-means++ seeds, the best of several restarts.

    References:
        Not in the thesis. It is the control for Table 8.1.
    """

    restarts: int = param(10, "runs, of which the least squared error is kept", low=1)

    def _centres(self, X: Floats, rng: Rng) -> Floats:
        return k_means(X, self.n_clusters, self.restarts, rng)
