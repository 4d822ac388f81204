from dataclasses import dataclass
from typing import Literal

import numpy as np

from rpht_bench.arrays import Floats, Indices, Rng
from rpht_bench.learners.clustering.base import ClusterEvolution
from rpht_bench.learners.clustering.centres import nearest_centre
from rpht_bench.learners.clustering.competition import Competition
from rpht_bench.learners.clustering.hon import NeuronClusterer
from rpht_bench.learners.clustering.neurons import MAX_ORDER, Neuron, check_memory, tensor_side
from rpht_bench.learners.core.distances import squared_distances
from rpht_bench.learners.core.parameters import param


class NeuronSearch(ClusterEvolution):
    """The eHON search. A chromosome is each pattern's cluster, then each cluster's order."""

    max_order: int = param(3, "highest order that a neuron may take", low=1, high=MAX_ORDER)
    first_clusters: Literal["cells", "random"] = param(
        "cells", "start from cells around random patterns, or from random labels (section 8.3.2)"
    )
    breeding: Literal["clusters", "tensors"] = param(
        "clusters", "what crossover and mutation act on; section 8.3.2 has tensors"
    )

    def _supported_order(self, n_features: int, sizes: Indices) -> Indices:
        """Return the highest order that a cluster of each size supports.

        Above order 2, a cluster needs more members than its tensor has rows.
        """
        sides = [float(tensor_side(n_features, order)) for order in range(3, self.max_order + 1)]
        return min(2, self.max_order) + np.searchsorted(sides, sizes)

    def _check_tensors(self, n_rows: int, n_features: int, count: int) -> None:
        order = int(self._supported_order(n_features, np.array(n_rows)))
        check_memory("max_order", order, n_features, n_rows, count)

    def _evolve_neurons(
        self, competition: Competition, count: int, allowed: range, rng: Rng
    ) -> tuple[Indices, Indices]:
        """Search for `count` clusters of `allowed` orders, and return their labels and orders."""
        n, breeder = len(competition.U), _Breeder(self, competition, count, allowed, rng)
        child = breeder.by_clusters if self.breeding == "clusters" else breeder.by_tensors

        def breed(mothers: Indices, fathers: Indices, rng: Rng) -> Indices:
            return np.array(list(map(child, mothers, fathers)))

        def cost(population: Indices) -> Floats:
            return np.array([competition.total_cost(genes[:n], genes[n:]) for genes in population])

        population = np.array([breeder.random_chromosome() for _ in range(self.population)])
        best = self._evolve(population, cost, breed, rng)
        return best[:n], best[n:]


@dataclass
class _Breeder:
    """The genetic operators of one search. Each child also takes one pass of batch training."""

    params: NeuronSearch
    competition: Competition
    count: int
    allowed: range
    rng: Rng

    def random_chromosome(self) -> Indices:
        U, count, rng = self.competition.U, self.count, self.rng
        if self.params.first_clusters == "random":
            labels: Indices = rng.permutation(len(U)) % count
        else:
            labels = nearest_centre(U, U[rng.choice(len(U), count, replace=False)])
        return self._encode(labels, rng.integers(self.allowed.start, self.allowed.stop, count))

    def by_clusters(self, mother: Indices, father: Indices) -> Indices:
        """Breed a child by exchanging and relabelling whole clusters."""
        U, count, rng = self.competition.U, self.count, self.rng
        n = len(U)
        labels, orders = mother[:n].copy(), mother[n:].copy()
        crosses = rng.random() < self.params.crossover
        reorders, relabels, takes_cores = rng.random(3) < self.params.mutation
        if crosses:  # a cluster of the father's joins its closest match
            donor = father[rng.integers(n)]
            members = father[:n] == donor
            match = np.bincount(labels[members]).argmax()
            labels[members], orders[match] = match, father[n + donor]
        if reorders:
            orders[rng.integers(count)] = self._random_order()
        if relabels:
            by_distance = np.argsort(squared_distances(U, U[rng.integers(n)]))
            labels[by_distance[: rng.integers(n // count) + 1]] = rng.integers(count)
        if len(np.unique(labels)) < count:
            return mother
        orders = self._encode(labels, orders)[n:]
        if takes_cores:
            labels = self.competition.reassign_to_cores(labels, orders)
        return self._encode(self.competition.reassign(labels, orders), orders)

    def by_tensors(self, mother: Indices, father: Indices) -> Indices:
        """Breed a child by single-point crossover, and the two mutations of section 8.3.2."""
        competition, count, rng = self.competition, self.count, self.rng
        n = len(competition.U)
        crosses = rng.random() < self.params.crossover
        reorders, perturbs = rng.random(2) < self.params.mutation
        point = rng.integers(count) if crosses else 0
        parents = [father] * point + [mother] * (count - point)
        members = np.array([parent[:n] == j for j, parent in enumerate(parents)])
        orders = np.array([parent[n + j] for j, parent in enumerate(parents)])
        if not members.any(axis=1).all():
            return mother
        if reorders:
            orders[rng.integers(count)] = self._random_order()
            orders = self._supported(orders, members.sum(axis=1))
        competition.count_pass(orders)
        costs = list(map(competition.cost, members, orders.tolist()))
        if perturbs:
            j = rng.integers(count)
            mutant = competition.neuron(members[j], int(orders[j])).mutated(rng)
            costs[j] = mutant.cost(competition.U)
        labels = np.argmin(costs, axis=0)
        none_is_empty = np.bincount(labels, minlength=count).all()
        return self._encode(labels, orders) if none_is_empty else mother

    def _random_order(self) -> int:
        return int(self.rng.integers(self.allowed.start, self.allowed.stop))

    def _supported(self, orders: Indices, sizes: Indices) -> Indices:
        return np.minimum(orders, self.params._supported_order(self.competition.U.shape[1], sizes))

    def _encode(self, labels: Indices, orders: Indices) -> Indices:
        return np.append(labels, self._supported(orders, np.bincount(labels, minlength=self.count)))


class EHONClusterer(NeuronSearch, NeuronClusterer):
    """Evolutionary higher-order neurons: a genetic search for the clusters and their orders.

    A chromosome holds the cluster of each pattern and the order of each cluster. The tensors follow
    from these (eq. 8.5), and every child takes one pass of batch training.

    Notes
    -----
    The thesis's operators are `first_clusters="random"` and `breeding="tensors"`. The winner rule
    is that of `HONClusterer`, whose errors on IRIS, WINE and GLASS are optimistic.

    References
    ----------
    Thesis sections 8.3.1 and 8.3.2; Table 8.1.

    Examples
    --------
    >>> from sklearn.datasets import make_blobs
    >>> from sklearn.metrics import adjusted_rand_score
    >>> from rpht_bench import EHONClusterer
    >>> X, y = make_blobs(90, centers=[[0, 0], [9, 0], [0, 9]], random_state=0)
    >>> model = EHONClusterer(n_clusters=3, generations=3).fit(X)
    >>> adjusted_rand_score(y, model.labels_)
    1.0
    """

    revision = 3

    def check_problem(self, n_rows: int, n_features: int, n_classes: int) -> None:
        super().check_problem(n_rows, n_features, n_classes)
        self._check_tensors(self._sample_size(n_rows), n_features, self.n_clusters)

    def _train(self, competition: Competition, rng: Rng) -> list[Neuron]:
        allowed = range(1, self.max_order + 1)
        labels, orders = self._evolve_neurons(competition, self.n_clusters, allowed, rng)
        return competition.neurons(labels, orders)
