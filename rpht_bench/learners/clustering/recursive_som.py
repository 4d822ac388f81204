import numpy as np

from rpht_bench.arrays import Floats, Indices, Rng
from rpht_bench.learners.clustering.centres import cluster_means, lloyd, nearest_centre
from rpht_bench.learners.clustering.esom import CentreSearch
from rpht_bench.learners.clustering.recursive import Clusters, Partition, RecursiveClusterer


class RecursiveSOMClusterer(CentreSearch, RecursiveClusterer):
    """Single-order recursive clustering: an eSOM, applied again to the uncertain patterns.

    Each recursion clusters the remaining patterns, and sets aside the half that lies furthest from
    the boundaries. The clusters of later recursions then join those of the first, so a final
    cluster can be made of several round pieces.

    Notes
    -----
    By default the split halves each cluster, a later neuron joins the earlier cluster nearest to
    most of its patterns, and in the end every pattern goes to the cluster of its nearest neuron.
    The thesis has `half_of="data"`, `merge="neuron"` and `final_labels="partition"`.

    References
    ----------
    Thesis Algorithm 8.1 and section 8.2.4; Figures 8.5 to 8.8; Table 8.1.

    Examples
    --------
    >>> from sklearn.datasets import make_blobs
    >>> from sklearn.metrics import adjusted_rand_score
    >>> from rpht_bench import RecursiveSOMClusterer
    >>> X, y = make_blobs(90, centers=[[0, 0], [9, 0], [0, 9]], random_state=0)
    >>> model = RecursiveSOMClusterer(n_clusters=3, generations=10).fit(X)
    >>> adjusted_rand_score(y, model.labels_)
    1.0
    >>> model.partitions_
    3
    """

    revision = 2

    def _cluster_globally(self, X: Floats, count: int, level: int, rng: Rng) -> Clusters:
        labels = self._best_match(X, self._evolve_centres(X, count, rng))
        return labels, np.ones(count, dtype=np.intp)

    def _embed(self, X: Floats, labels: Indices, orders: Indices, cluster: int) -> Floats:
        return X

    def _cluster_locally(self, X: Floats, labels: Indices, orders: Indices) -> Partition:
        means = cluster_means(X, labels, np.zeros((len(orders), X.shape[1])))
        centres = lloyd(X, means[np.unique(labels)], is_som=True)
        used, labels = np.unique(nearest_centre(X, centres), return_inverse=True)
        return Partition(labels, list(centres[used]), centres[used])

    def _winners(self, X: Floats) -> Indices:
        return nearest_centre(X, np.array(self.neurons_))
