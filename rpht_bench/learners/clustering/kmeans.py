from rpht_bench.arrays import Floats, Indices, Rng
from rpht_bench.learners.clustering.base import Clusterer
from rpht_bench.learners.clustering.centres import k_means, nearest_centre
from rpht_bench.learners.core.parameters import param


class KMeansClusterer(Clusterer):
    """k-means: Lloyd's iterations from k-means++ seeds, the best of several restarts.

    Attributes
    ----------
    cluster_centers_ : ndarray of shape (n_clusters, n_features)
        The centre of each cluster.

    References
    ----------
    It is not in the thesis, and serves as the control for Table 8.1.

    Examples
    --------
    >>> from sklearn.datasets import make_blobs
    >>> from sklearn.metrics import adjusted_rand_score
    >>> from rpht_bench import KMeansClusterer
    >>> X, y = make_blobs(90, centers=[[0, 0], [9, 0], [0, 9]], random_state=0)
    >>> model = KMeansClusterer(n_clusters=3).fit(X)
    >>> adjusted_rand_score(y, model.labels_)
    1.0
    """

    restarts: int = param(10, "number of runs; the one with the least squared error is kept", low=1)

    def _fit(self, X: Floats, rng: Rng) -> None:
        self.cluster_centers_ = k_means(X, self.n_clusters, self.restarts, rng)

    def _assign(self, X: Floats) -> Indices:
        return nearest_centre(X, self.cluster_centers_)
