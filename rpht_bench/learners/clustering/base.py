"""The base class of the clusterers, and the parameters that several of them share."""

from abc import ABC, abstractmethod
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import ClusterMixin

from rpht_bench.arrays import Floats, Indices, Rng
from rpht_bench.errors import ParameterError
from rpht_bench.learners.core.estimator import Estimator
from rpht_bench.learners.core.genetic import Breed, CostFunction, Genes, evolve
from rpht_bench.learners.core.parameters import Parameters, param


class Sampling(Parameters):
    """The parameter of the costly clusterers, which train on a sample and then assign every row."""

    max_patterns: int = param(2000, "train on a random sample of at most this many rows", low=1)


class ClusterEvolution(Sampling):
    """The parameters of a genetic search (Table 3.3 and section 8.4.3.2)."""

    population: int = param(50, "number of chromosomes", low=2, high=10_000)
    generations: int = param(300, "maximum number of generations in one search", low=1)
    patience: int = param(10, "generations without improvement that end a search", low=1)
    crossover: float = param(0.9, "probability that a child has two parents", low=0, high=1)
    mutation: float = param(0.2, "probability of each kind of mutation", low=0, high=1)

    def _evolve(self, population: Genes, cost: CostFunction, breed: Breed, rng: Rng) -> Genes:
        """Run the genetic algorithm, and return its best chromosome."""
        return evolve(
            population, cost, breed, rng, generations=self.generations, patience=self.patience
        )


class Clusterer(ClusterMixin, Estimator, ABC):
    """Base class of the clusterers. A subclass implements `_fit` and `_assign`.

    Attributes
    ----------
    labels_ : ndarray of shape (n_samples,)
        The cluster of each row, from 0. A cluster may end up empty.
    partitions_ : int
        The number of partitions that were combined into `labels_`.
    train_rows_ : ndarray
        The rows that were used for training: all of them, unless the table was sampled.
    """

    n_clusters: int = param(2, "number of clusters; experiments use the number of classes", low=1)

    def check_problem(self, n_rows: int, n_features: int, n_classes: int) -> None:
        if self.n_clusters > n_rows:
            problem = f"n_clusters must be at most the {n_rows} rows, not {self.n_clusters}"
            raise ParameterError("n_clusters", problem)
        if self.n_clusters > self._sample_size(n_rows):
            problem = f"max_patterns must be at least n_clusters, {self.n_clusters}"
            raise ParameterError("max_patterns", problem)

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        """Cluster the rows of X. `y` is ignored, and is there for scikit-learn's pipelines."""
        inputs, rng = self._unlabelled(X)
        self._n_rows, size = len(inputs), self._sample_size(len(inputs))
        self.train_rows_, train = np.arange(size), inputs
        if size < len(inputs):
            self.train_rows_ = rng.choice(len(inputs), size, replace=False)
            train = inputs[self.train_rows_]
        self.partitions_ = 1
        self._fit(train, rng)
        self.labels_ = self._assign(inputs)
        return self

    def predict(self, X: ArrayLike) -> Indices:
        """Return the cluster of each row of X."""
        return self._assign(self._inputs(X))

    def _sample_size(self, n_rows: int) -> int:
        return min(n_rows, self.max_patterns) if isinstance(self, Sampling) else n_rows

    @abstractmethod
    def _fit(self, X: Floats, rng: Rng) -> None: ...

    @abstractmethod
    def _assign(self, X: Floats) -> Indices: ...
