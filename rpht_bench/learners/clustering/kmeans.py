from rpht_bench.arrays import Floats, Indices, Rng
from rpht_bench.learners.clustering.base import Clusterer
from rpht_bench.learners.clustering.centres import k_means, nearest_centre
from rpht_bench.learners.core.parameters import param


class KMeansClusterer(Clusterer):
    """k-means: Lloyd's iterations from k-means++ seeds, the best of several restarts.

    References:
        Not in the thesis. It is the control for Table 8.1.
    """

    restarts: int = param(10, "runs, of which the least squared error is kept", low=1)

    def _fit(self, X: Floats, rng: Rng) -> None:
        self.cluster_centers_ = k_means(X, self.n_clusters, self.restarts, rng)

    def _assign(self, X: Floats) -> Indices:
        return nearest_centre(X, self.cluster_centers_)
