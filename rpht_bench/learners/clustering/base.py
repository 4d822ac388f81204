"""What every clusterer shares: patterns in, cluster numbers out, and no use for labels."""

from abc import ABC, abstractmethod
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import ClusterMixin

from rpht_bench.arrays import Floats, Indices, Rng
from rpht_bench.errors import ParameterError
from rpht_bench.learners.core.estimator import Estimator
from rpht_bench.learners.core.genetic import Breed, Cost, Genes, evolve
from rpht_bench.learners.core.parameters import Parameters, param


class Sampling(Parameters):
    """A costly method trains on a sample of a large table, and then assigns every row."""

    max_patterns: int = param(2000, "train on a random sample of at most this many rows", low=1)


class ClusterEvolution(Sampling):
    """The parameters of a genetic search (Table 3.3 and section 8.4.3.2)."""

    population: int = param(50, "chromosomes", low=2, high=10_000)
    generations: int = param(300, "most generations of one search", low=1)
    patience: int = param(10, "stagnant generations that end a search", low=1)
    crossover: float = param(0.9, "chance that a child has two parents", low=0, high=1)
    mutation: float = param(0.2, "chance of each kind of mutation", low=0, high=1)

    def _evolve(self, population: Genes, cost: Cost, breed: Breed, rng: Rng) -> Genes:
        limits = {"generations": self.generations, "patience": self.patience}
        return evolve(population, cost, breed, rng, **limits)


class Clusterer(ClusterMixin, Estimator, ABC):
    """A method implements `_fit` and `_assign`.

    Attributes after `fit`:
        labels_: each pattern's cluster, from 0. A cluster may end up empty.
        partitions_: how many partitions were combined into `labels_`.
        train_rows_: the rows that it trained on; all of them unless it samples.
    """

    n_clusters: int = param(2, "clusters to find; an experiment gives the number of classes", low=1)

    def check_problem(self, n_rows: int, n_features: int, n_classes: int) -> None:
        if self.n_clusters > n_rows:
            problem = f"n_clusters must be at most the {n_rows} rows, not {self.n_clusters}"
            raise ParameterError("n_clusters", problem)
        if self.n_clusters > self._sample_size(n_rows):
            problem = f"max_patterns must be at least n_clusters, {self.n_clusters}"
            raise ParameterError("max_patterns", problem)

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        """Cluster X (rows, features). `y` is ignored; scikit-learn's pipelines pass one."""
        inputs, rng = self._unlabelled(X)
        self._n_rows, size = len(inputs), self._sample_size(len(inputs))
        sampled = size < len(inputs)
        self.train_rows_ = rng.choice(len(inputs), size, False) if sampled else np.arange(size)
        self.partitions_ = 1
        self._fit(inputs[self.train_rows_] if sampled else inputs, rng)
        self.labels_ = self._assign(inputs)
        return self

    def predict(self, X: ArrayLike) -> Indices:
        return self._assign(self._inputs(X))

    def _sample_size(self, n_rows: int) -> int:
        return min(n_rows, self.max_patterns) if isinstance(self, Sampling) else n_rows

    @abstractmethod
    def _fit(self, X: Floats, rng: Rng) -> None: ...

    @abstractmethod
    def _assign(self, X: Floats) -> Indices: ...
