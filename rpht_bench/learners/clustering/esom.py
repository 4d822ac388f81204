from typing import Literal

import numpy as np
from scipy.spatial.distance import cdist

from rpht_bench.arrays import Floats, Indices, Rng
from rpht_bench.learners.clustering.base import Clusterer, ClusterEvolution
from rpht_bench.learners.clustering.centres import nearest_centre
from rpht_bench.learners.core.genetic import single_point_crossover
from rpht_bench.learners.core.parameters import param


class CentreSearch(ClusterEvolution):
    """The eSOM search. A chromosome is a set of centres (clusters, features)."""

    matching: Literal["distance", "dot-product"] = param(
        "distance", "how the genetic search matches a pattern: eq. 2.5, or eqs. 2.4 and 8.1"
    )

    def _evolve_centres(self, X: Floats, count: int, rng: Rng) -> Floats:
        def cost(population: Floats) -> Floats:  # (eq. 8.1)
            return np.array([self._mismatch(X, each).min(axis=0).sum() for each in population])

        def breed(mothers: Floats, fathers: Floats, rng: Rng) -> Floats:
            children = single_point_crossover(mothers, fathers, count, self.crossover, rng)
            mutated = rng.random(children.shape[:2]) < self.mutation
            targets = X[rng.integers(len(X), size=mutated.sum())]
            # Cubing makes most steps fine adjustments, and a few of them leaps.
            steps = rng.random((len(targets), 1)) ** 3
            children[mutated] += steps * (targets - children[mutated])
            return children

        drawn = [rng.choice(len(X), count, replace=False) for _ in range(self.population)]
        return self._evolve(X[np.array(drawn)], cost, breed, rng)

    def _mismatch(self, X: Floats, centres: Floats) -> Floats:
        """(centres, patterns); the least wins."""
        return cdist(centres, X) if self.matching == "distance" else -np.abs(centres @ X.T)

    def _best_match(self, X: Floats, centres: Floats) -> Indices:
        if self.matching == "distance":
            return nearest_centre(X, centres)
        return self._mismatch(X, centres).argmin(axis=0)


class ESOMClusterer(CentreSearch, Clusterer):
    """Evolutionary SOM: a genetic search for the centres with the least summed distance.

    References:
        Thesis section 8.2.2, after Painho and Bacao (2000); Table 8.1.

    Notes:
        Equation 8.1 maximises dot products, under which the longest centre takes nearly all
        uncentred data, so distances are minimised instead. A mutation moves a centre part of the
        way to a random pattern.
    """

    def _fit(self, X: Floats, rng: Rng) -> None:
        self.cluster_centers_ = self._evolve_centres(X, self.n_clusters, rng)

    def _assign(self, X: Floats) -> Indices:
        return self._best_match(X, self.cluster_centers_)
