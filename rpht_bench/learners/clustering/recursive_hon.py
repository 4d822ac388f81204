import numpy as np

from rpht_bench.arrays import Floats, Indices, Rng
from rpht_bench.learners.clustering.competition import Competition, WinnerRule, converge
from rpht_bench.learners.clustering.ehon import NeuronSearch
from rpht_bench.learners.clustering.neurons import Standardiser, tensor_side, winners
from rpht_bench.learners.clustering.recursive import Clusters, Partition, RecursiveClusterer
from rpht_bench.learners.core.parameters import param


class RecursiveHONClusterer(NeuronSearch, WinnerRule, RecursiveClusterer):
    """Multi-order recursive clustering: an eHON, applied again to the uncertain patterns.

    It works as `RecursiveSOMClusterer` does, with higher-order neurons. Recursion i has neurons of
    order i or i + 1, up to `max_order`.

    Notes
    -----
    By default a recursion may return to order 1 when few patterns are left, because an ellipsoid
    fitted to so few can span two clusters. The minmin rule measures distance by the tensor of each
    pattern's neuron. The winner rule is that of `HONClusterer`, whose errors on IRIS, WINE and
    GLASS are optimistic.

    References
    ----------
    Thesis Algorithm 8.1 and section 8.3.3; Table 8.1.

    Examples
    --------
    >>> from sklearn.datasets import make_blobs
    >>> from sklearn.metrics import adjusted_rand_score
    >>> from rpht_bench import RecursiveHONClusterer
    >>> X, y = make_blobs(90, centers=[[0, 0], [9, 0], [0, 9]], random_state=0)
    >>> model = RecursiveHONClusterer(n_clusters=3, generations=3).fit(X)
    >>> adjusted_rand_score(y, model.labels_)
    1.0
    >>> model.partitions_
    3
    """

    revision = 3

    spheres_below: int = param(
        5, "allow order 1 again below this many patterns for each row of a tensor", low=0
    )

    def check_problem(self, n_rows: int, n_features: int, n_classes: int) -> None:
        super().check_problem(n_rows, n_features, n_classes)
        self._check_tensors(self._sample_size(n_rows), n_features, self.n_clusters)

    def _fit(self, X: Floats, rng: Rng) -> None:
        self.standardiser_ = Standardiser.of(X)
        super()._fit(self.standardiser_(X), rng)

    def _neuron_of(self, X: Floats) -> Indices:
        return super()._neuron_of(self.standardiser_(X))

    def _cluster_globally(self, X: Floats, count: int, level: int, rng: Rng) -> Clusters:
        highest = min(level + 2, self.max_order)
        few_patterns = len(X) / count < self.spheres_below * tensor_side(X.shape[1], 2)
        allowed = range(1 if few_patterns else max(highest - 1, 1), highest + 1)
        return self._evolve_neurons(self._competition(X), count, allowed, rng)

    def _embed(self, X: Floats, labels: Indices, orders: Indices, cluster: int) -> Floats:
        return self._competition(X).neuron(labels == cluster, int(orders[cluster])).whiten(X)

    def _cluster_locally(self, X: Floats, labels: Indices, orders: Indices) -> Partition:
        competition = self._competition(X)
        labels = converge(competition.reassign, labels, orders)
        neurons = competition.neurons(labels, orders)
        centres = np.array([neuron.centre for neuron in neurons]) * competition.scale
        return Partition(np.unique(labels, return_inverse=True)[1], neurons, centres)

    def _winners(self, X: Floats) -> Indices:
        return winners(self.neurons_, X)

    def _competition(self, X: Floats) -> Competition:
        return Competition(X, self.standardiser_.scale, self.winner)
