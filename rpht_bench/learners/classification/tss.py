"""Evolution on a changing subset of the patterns."""

from itertools import islice

import numpy as np

from rpht_bench.arrays import Floats, Indices, Patterns, Rng
from rpht_bench.learners.classification.base import Classifier
from rpht_bench.learners.classification.network.population import Fitness, Genome, NetworkEvolution
from rpht_bench.learners.core.cost import count_passes
from rpht_bench.learners.core.genetic import generations_from
from rpht_bench.learners.core.parameters import param


class TSSClassifier(NetworkEvolution, Classifier):
    """Topology-based subset selection: evolve one network on patterns that are not solved together.

    The link between two patterns strengthens whenever an individual solves both, and all links
    decay. Each generation is judged on a subset of weakly linked patterns.

    Attributes
    ----------
    network_ : Network
        Of each generation's best network, the one with the fewest training and validation mistakes.
    links_ : ndarray of shape (pool, pool)
        The strength of the link between each pair of patterns.

    Notes
    -----
    The original method evolves programs. This one evolves RPHS's networks.

    References
    ----------
    Thesis sections 2.3.3 and 3.3.3; Lasarczyk, Dittrich and Banzhaf (2004).

    Examples
    --------
    >>> from sklearn.datasets import load_iris
    >>> from rpht_bench import TSSClassifier
    >>> X, y = load_iris(return_X_y=True)
    >>> model = TSSClassifier(generations=30).fit(X, y)
    >>> model.score(X, y) > 0.6
    True
    """

    generations: int = param(500, "number of generations", low=1)
    subset: float = param(0.5, "share of the pool that judges a generation", low=0, high=1)
    pool: int = param(500, "most patterns in the link matrix", low=1, high=5000)
    decay: float = param(0.7, "share of a link that lasts a generation", low=0, high=1)

    def _fit(self, train: Patterns, validation: Patterns, rng: Rng) -> None:
        genome = Genome(self, train.X.shape[1], self._outputs(train, all_outputs=True))
        pool = train.sample(self.pool, rng)
        first, n_classes = genome.random(self.population, rng), len(self.classes_)
        self.links_ = np.zeros((len(pool), len(pool)), np.float32)

        def cost(population: Floats) -> Floats:
            rows = weakly_linked(self.links_, max(1, round(self.subset * len(pool))), rng)
            costs, solved = Fitness(genome, pool[rows])(population)
            self.links_ *= self.decay
            self.links_[np.ix_(rows, rows)] += solved.T.astype(np.float32) @ solved
            return costs

        generations = generations_from(
            first, cost, lambda costs: genome.breed, rng, changing_cost=True
        )
        fewest = np.inf
        for population, costs in islice(generations, self.generations):
            fittest = genome.network(population[costs.argmin()])
            scores = fittest.scores(pool.X, n_classes)
            count_passes(len(pool) + len(validation), fittest.n_weights)
            self.curve_.append(float(np.sum((scores - np.eye(n_classes)[pool.y]) ** 2)) / len(pool))
            mistakes = pool.mistakes(scores)
            mistakes += validation.mistakes(fittest.scores(validation.X, n_classes))
            if mistakes < fewest:
                self.network_, fewest = fittest, mistakes
        self.hidden_units_ = self.network_.units

    def _scores(self, X: Floats) -> Floats:
        return self.network_.scores(X, len(self.classes_))


def weakly_linked(links: Floats, count: int, rng: Rng) -> Indices:
    """Shuffle the patterns, and take those least linked to any that come before them."""
    order = rng.permutation(len(links))
    strongest = np.tril(links[order][:, order], -1).max(axis=1)
    return order[np.argsort(strongest, kind="stable")[:count]]
