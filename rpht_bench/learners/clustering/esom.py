import numpy as np
from scipy.spatial.distance import cdist

from rpht_bench.learners.clustering.base import CentreClusterer, EvolvingClusterer
from rpht_bench.learners.core.arrays import Floats, Rng
from rpht_bench.learners.core.genetic import single_point_crossover


class CentreSearch(EvolvingClusterer):
    """The eSOM search. A chromosome is a set of centres (clusters, features)."""

    def _evolve_centres(self, X: Floats, count: int, rng: Rng) -> Floats:
        def cost(population: Floats) -> Floats:  # (eq. 8.1, with the distance of eq. 2.5)
            return np.array([cdist(centres, X).min(axis=0).sum() for centres in population])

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


class ESOMClusterer(CentreSearch, CentreClusterer):
    """Evolutionary SOM: a genetic search for the centres with the least summed distance.

    References:
        Thesis section 8.2.2, after Painho and Bacao (2000); Table 8.1.

    Notes:
        Equation 8.1 maximises dot products, which grow without bound, so distances are minimised
        instead. A mutation moves a centre part of the way to a random pattern.
    """

    def _centres(self, X: Floats, rng: Rng) -> Floats:
        return self._evolve_centres(X, self.n_clusters, rng)
