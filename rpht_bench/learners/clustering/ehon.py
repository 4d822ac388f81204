import numpy as np

from rpht_bench.learners.clustering.base import EvolvingClusterer
from rpht_bench.learners.clustering.centres import nearest_centre, squared_distances
from rpht_bench.learners.clustering.competition import Competition
from rpht_bench.learners.clustering.hon import NeuronClusterer, check_memory
from rpht_bench.learners.clustering.neurons import MAX_ORDER, tensor_side
from rpht_bench.learners.core.arrays import Floats, Indices, Rng
from rpht_bench.learners.core.parameters import param


class NeuronSearch(EvolvingClusterer):
    """The eHON search. A chromosome is each pattern's cluster, then each cluster's order."""

    max_order: int = param(3, "highest order that a neuron may take", low=1, high=MAX_ORDER)

    def check_problem(self, n_rows: int, n_features: int, n_classes: int) -> None:
        super().check_problem(n_rows, n_features, n_classes)
        trained_on = min(n_rows, self.max_patterns)
        order = int(self._supported_order(n_features, np.array(trained_on)))
        check_memory("max_order", order, n_features, trained_on, self.n_clusters)

    def _supported_order(self, n_features: int, sizes: Indices) -> Indices:
        """An order above 2 is only for a cluster with more members than its tensor has rows."""
        sides = [float(tensor_side(n_features, order)) for order in range(3, self.max_order + 1)]
        return min(2, self.max_order) + np.searchsorted(sides, sizes)

    def _evolve_neurons(
        self, competition: Competition, count: int, allowed: range, rng: Rng
    ) -> tuple[Indices, Indices]:
        """The labels and the orders, from those `allowed`, of `count` clusters."""
        U = competition.U
        n = len(U)

        def encode(labels: Indices, orders: Indices) -> Indices:
            sizes = np.bincount(labels, minlength=count)
            return np.append(labels, np.minimum(orders, self._supported_order(U.shape[1], sizes)))

        def random_cells() -> Indices:
            labels = nearest_centre(U, U[rng.choice(n, count, replace=False)])
            return encode(labels, rng.integers(allowed.start, allowed.stop, count))

        def child(mother: Indices, father: Indices) -> Indices:
            labels, orders = mother[:n].copy(), mother[n:].copy()
            crosses, reorders, relabels, sheds = rng.random(4)
            if crosses < self.crossover:  # a cluster of the father's joins its closest match
                given = father[rng.integers(n)]
                members = father[:n] == given
                match = np.bincount(labels[members]).argmax()
                labels[members], orders[match] = match, father[n + given]
            if reorders < self.mutation:
                orders[rng.integers(count)] = rng.integers(allowed.start, allowed.stop)
            if relabels < self.mutation:
                by_distance = np.argsort(squared_distances(U, U[rng.integers(n)]))
                labels[by_distance[: rng.integers(n // count) + 1]] = rng.integers(count)
            if len(np.unique(labels)) < count:
                return mother
            orders = encode(labels, orders)[n:]
            if sheds < self.mutation:
                labels = competition.reassign_to_cores(labels, orders)
            return encode(competition.reassign(labels, orders), orders)

        def breed(mothers: Indices, fathers: Indices, rng: Rng) -> Indices:
            return np.array(list(map(child, mothers, fathers)))

        def cost(population: Indices) -> Floats:
            return np.array([competition.total_cost(genes[:n], genes[n:]) for genes in population])

        population = np.array([random_cells() for _ in range(self.population)])
        best = self._evolve(population, cost, breed, rng)
        return best[:n], best[n:]


class EHONClusterer(NeuronSearch, NeuronClusterer):
    """Evolutionary higher-order neurons: a genetic search for the clusters and each one's order.

    References:
        Thesis sections 8.3.1 and 8.3.2; Table 8.1.

    Notes:
        A chromosome holds labels, from which the tensors follow (eq. 8.5), since a tensor with a
        mutated element need not describe any cluster. It starts from random Voronoi cells, and
        every child takes one batch pass. The winner rule is that of `hon`, with the same caveat.
    """

    def _compete(self, competition: Competition, rng: Rng) -> tuple[Indices, Indices]:
        return self._evolve_neurons(competition, self.n_clusters, range(1, self.max_order + 1), rng)
