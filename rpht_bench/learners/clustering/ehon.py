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
        "cells", "a new chromosome's: around random patterns, or at random as in section 8.3.2"
    )
    breeding: Literal["clusters", "tensors"] = param(
        "clusters", "what crossover and mutation act on; section 8.3.2 has tensors"
    )

    def _supported_order(self, n_features: int, sizes: Indices) -> Indices:
        """An order above 2 is only for a cluster with more members than its tensor has rows."""
        sides = [float(tensor_side(n_features, order)) for order in range(3, self.max_order + 1)]
        return min(2, self.max_order) + np.searchsorted(sides, sizes)

    def _check_tensors(self, n_rows: int, n_features: int, count: int) -> None:
        order = int(self._supported_order(n_features, np.array(n_rows)))
        check_memory("max_order", order, n_features, n_rows, count)

    def _evolve_neurons(
        self, competition: Competition, count: int, allowed: range, rng: Rng
    ) -> tuple[Indices, Indices]:
        """The labels and the orders, from those `allowed`, of `count` clusters."""
        n, breeder = len(competition.U), _Breeder(self, competition, count, allowed, rng)
        child = breeder.by_clusters if self.breeding == "clusters" else breeder.by_tensors

        def breed(mothers: Indices, fathers: Indices, rng: Rng) -> Indices:
            return np.array(list(map(child, mothers, fathers)))

        def cost(population: Indices) -> Floats:
            return np.array([competition.total_cost(genes[:n], genes[n:]) for genes in population])

        population = np.array([breeder.founder() for _ in range(self.population)])
        best = self._evolve(population, cost, breed, rng)
        return best[:n], best[n:]


@dataclass
class _Breeder:
    """Makes the chromosomes of one search. Every child ends with one batch pass."""

    params: NeuronSearch
    competition: Competition
    count: int
    allowed: range
    rng: Rng

    def founder(self) -> Indices:
        U, count, rng = self.competition.U, self.count, self.rng
        if self.params.first_clusters == "random":
            labels: Indices = rng.permutation(len(U)) % count
        else:
            labels = nearest_centre(U, U[rng.choice(len(U), count, replace=False)])
        return self._encode(labels, rng.integers(self.allowed.start, self.allowed.stop, count))

    def by_clusters(self, mother: Indices, father: Indices) -> Indices:
        U, count, rng, mutation = self.competition.U, self.count, self.rng, self.params.mutation
        n = len(U)
        labels, orders = mother[:n].copy(), mother[n:].copy()
        crosses, reorders, relabels, sheds = rng.random(4)
        if crosses < self.params.crossover:  # a cluster of the father's joins its closest match
            given = father[rng.integers(n)]
            members = father[:n] == given
            match = np.bincount(labels[members]).argmax()
            labels[members], orders[match] = match, father[n + given]
        if reorders < mutation:
            orders[rng.integers(count)] = self._any_order()
        if relabels < mutation:
            by_distance = np.argsort(squared_distances(U, U[rng.integers(n)]))
            labels[by_distance[: rng.integers(n // count) + 1]] = rng.integers(count)
        if len(np.unique(labels)) < count:
            return mother
        orders = self._encode(labels, orders)[n:]
        if sheds < mutation:
            labels = self.competition.reassign_to_cores(labels, orders)
        return self._encode(self.competition.reassign(labels, orders), orders)

    def by_tensors(self, mother: Indices, father: Indices) -> Indices:
        """Single-point crossover between neurons, and section 8.3.2's two mutations."""
        competition, count, rng = self.competition, self.count, self.rng
        n = len(competition.U)
        crosses, reorders, perturbs = rng.random(3)
        point = rng.integers(count) if crosses < self.params.crossover else 0
        parents = [father] * point + [mother] * (count - point)
        members = np.array([parent[:n] == j for j, parent in enumerate(parents)])
        orders = np.array([parent[n + j] for j, parent in enumerate(parents)])
        if not members.any(axis=1).all():
            return mother
        if reorders < self.params.mutation:
            orders[rng.integers(count)] = self._any_order()
            orders = self._supported(orders, members.sum(axis=1))
        costs = list(map(competition.cost, members, orders.tolist()))
        if perturbs < self.params.mutation:
            j = rng.integers(count)
            mutant = competition.neuron(members[j], int(orders[j])).mutated(rng)
            costs[j] = mutant.cost(competition.U)
        labels = np.argmin(costs, axis=0)
        return self._encode(labels, orders) if np.bincount(labels, None, count).all() else mother

    def _any_order(self) -> int:
        return int(self.rng.integers(self.allowed.start, self.allowed.stop))

    def _supported(self, orders: Indices, sizes: Indices) -> Indices:
        return np.minimum(orders, self.params._supported_order(self.competition.U.shape[1], sizes))

    def _encode(self, labels: Indices, orders: Indices) -> Indices:
        return np.append(labels, self._supported(orders, np.bincount(labels, minlength=self.count)))


class EHONClusterer(NeuronSearch, NeuronClusterer):
    """Evolutionary higher-order neurons: a genetic search for the clusters and each one's order.

    References:
        Thesis sections 8.3.1 and 8.3.2; Table 8.1.

    Notes:
        A chromosome holds labels, from which the tensors follow (eq. 8.5), and every child takes
        one batch pass. The thesis's operators are `first_clusters: random` and `breeding: tensors`.
        The winner rule is that of `hon`, with the same caveat.
    """

    revision = 2

    def check_problem(self, n_rows: int, n_features: int, n_classes: int) -> None:
        super().check_problem(n_rows, n_features, n_classes)
        self._check_tensors(self._sample_size(n_rows), n_features, self.n_clusters)

    def _train(self, competition: Competition, rng: Rng) -> list[Neuron]:
        allowed = range(1, self.max_order + 1)
        labels, orders = self._evolve_neurons(competition, self.n_clusters, allowed, rng)
        return competition.neurons(labels, orders)
