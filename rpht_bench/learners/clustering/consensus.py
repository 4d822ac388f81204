import numpy as np
from scipy.linalg import eigh

from rpht_bench.arrays import Floats, Indices, Rng
from rpht_bench.learners.clustering.base import Clusterer, Sampling
from rpht_bench.learners.clustering.centres import k_means, nearest_centre
from rpht_bench.learners.core.distributor import Distributor
from rpht_bench.learners.core.parameters import param


class ConsensusClusterer(Sampling, Clusterer):
    """Consensus clustering: patterns that many k-means runs put together stay together.

    Two patterns are linked by the number of runs that put them in one cluster, and a normalised
    spectral cut divides that graph.

    Notes
    -----
    Strehl and Ghosh cut the graph with METIS. A new pattern joins the cluster of its nearest
    training pattern.

    References
    ----------
    Thesis sections 2.4.2 and 3.4.2, after Strehl and Ghosh (2002); Table 8.1.

    Examples
    --------
    >>> from sklearn.datasets import make_blobs
    >>> from sklearn.metrics import adjusted_rand_score
    >>> from rpht_bench import ConsensusClusterer
    >>> X, y = make_blobs(90, centers=[[0, 0], [9, 0], [0, 9]], random_state=0)
    >>> model = ConsensusClusterer(n_clusters=3, partitions=10).fit(X)
    >>> adjusted_rand_score(y, model.labels_)
    1.0
    """

    partitions: int = param(100, "number of k-means runs", low=1)
    cluster_factor: int = param(
        2, "each run has from `n_clusters` to this many times as many clusters", low=1, high=100
    )
    max_patterns: int = param(
        2000, "train on a random sample of at most this many rows", low=1, high=5000
    )

    def _fit(self, X: Floats, rng: Rng) -> None:
        together = np.zeros((len(X), len(X)))
        most_clusters = self.cluster_factor * self.n_clusters
        for count in rng.integers(self.n_clusters, most_clusters + 1, self.partitions):
            labels = nearest_centre(X, k_means(X, count, 1, rng))
            together += labels[:, None] == labels
        self._distributor, self._clusters = Distributor(X), self._cut(together, rng)
        self.partitions_ = self.partitions

    def _cut(self, affinity: Floats, rng: Rng) -> Indices:
        """Divide the graph by Ng, Jordan and Weiss's normalised cut."""
        weights = affinity.sum(axis=0) ** -0.5
        leading = len(affinity) - self.n_clusters, len(affinity) - 1
        _, points = eigh(weights[:, None] * affinity * weights, subset_by_index=leading)
        points /= np.maximum(np.linalg.norm(points, axis=1, keepdims=True), 1e-12)
        return nearest_centre(points, k_means(points, self.n_clusters, 10, rng))

    def _assign(self, X: Floats) -> Indices:
        return self._clusters[self._distributor.nearest(X)]
