from typing import Literal

import numpy as np
from scipy.spatial.distance import cdist

from rpht_bench.arrays import Floats, Indices, Rng
from rpht_bench.learners.clustering.base import Clusterer, ClusterEvolution
from rpht_bench.learners.clustering.centres import nearest_centre
from rpht_bench.learners.core.cost import count_passes
from rpht_bench.learners.core.genetic import single_point_crossover
from rpht_bench.learners.core.parameters import param

_BLOCK_DISTANCES = 2**18  # computed in one call: 2 MB


class CentreSearch(ClusterEvolution):
    """The eSOM search. A chromosome is a set of centres (clusters, features)."""

    matching: Literal["distance", "dot-product"] = param(
        "distance", "match patterns to centres by equation 2.5, or by equations 2.4 and 8.1"
    )

    def _evolve_centres(self, X: Floats, count: int, rng: Rng) -> Floats:
        """Search for the `count` centres that match X best."""
        block_size = max(1, _BLOCK_DISTANCES // (count * len(X)))

        def cost(population: Floats) -> Floats:  # (eq. 8.1)
            count_passes(len(X), population.size, networks=len(population))
            costs = []
            for start in range(0, len(population), block_size):
                centres = np.concatenate(population[start : start + block_size])
                mismatches = self._mismatch(X, centres).reshape(-1, count, len(X))
                costs.append(mismatches.min(axis=1).sum(axis=1))
            return np.concatenate(costs)

        def breed(mothers: Floats, fathers: Floats, rng: Rng) -> Floats:
            children = single_point_crossover(mothers, fathers, count, self.crossover, rng)
            mutated = rng.random(children.shape[:2]) < self.mutation
            targets = X[rng.integers(len(X), size=mutated.sum())]
            # Cubing makes most steps fine adjustments, and a few of them leaps.
            steps = rng.random((len(targets), 1)) ** 3
            children[mutated] += steps * (targets - children[mutated])
            return children

        first_rows = [rng.choice(len(X), count, replace=False) for _ in range(self.population)]
        return self._evolve(X[np.array(first_rows)], cost, breed, rng)

    def _mismatch(self, X: Floats, centres: Floats) -> Floats:
        """Return an array of shape (centres, patterns), in which the lowest value wins."""
        return cdist(centres, X) if self.matching == "distance" else -np.abs(centres @ X.T)

    def _best_match(self, X: Floats, centres: Floats) -> Indices:
        if self.matching == "distance":
            return nearest_centre(X, centres)
        return self._mismatch(X, centres).argmin(axis=0)


class ESOMClusterer(CentreSearch, Clusterer):
    """Evolutionary SOM: a genetic search for the centres with the least summed distance.

    A chromosome is a set of centres. Crossover exchanges centres, and a mutation moves one part of
    the way to a random pattern.

    Attributes
    ----------
    cluster_centers_ : ndarray of shape (n_clusters, n_features)
        The centre of each cluster.

    Notes
    -----
    Equation 8.1 maximises dot products. On uncentred data the longest centre then takes nearly
    every pattern, so by default distances are minimised instead.

    References
    ----------
    Thesis section 8.2.2, after Painho and Bacao (2000); Table 8.1.

    Examples
    --------
    >>> from sklearn.datasets import make_blobs
    >>> from sklearn.metrics import adjusted_rand_score
    >>> from rpht_bench import ESOMClusterer
    >>> X, y = make_blobs(90, centers=[[0, 0], [9, 0], [0, 9]], random_state=0)
    >>> model = ESOMClusterer(n_clusters=3).fit(X)
    >>> adjusted_rand_score(y, model.labels_)
    1.0
    """

    revision = 2

    def _fit(self, X: Floats, rng: Rng) -> None:
        self.cluster_centers_ = self._evolve_centres(X, self.n_clusters, rng)

    def _assign(self, X: Floats) -> Indices:
        return self._best_match(X, self.cluster_centers_)
