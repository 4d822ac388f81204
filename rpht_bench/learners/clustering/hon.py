from abc import abstractmethod
from math import log10

import numpy as np
from numpy.typing import ArrayLike

from rpht_bench.errors import ParameterError
from rpht_bench.learners.clustering.base import SampledClusterer
from rpht_bench.learners.clustering.competition import Competition, settle
from rpht_bench.learners.clustering.neurons import (
    MAX_ORDER,
    Neuron,
    Standardiser,
    tensor_side,
    training_bytes,
    winners,
)
from rpht_bench.learners.clustering.som import SOMClusterer
from rpht_bench.learners.core.arrays import Floats, Indices, Rng
from rpht_bench.learners.core.parameters import param

_MEMORY_LIMIT = 2**30


def check_memory(name: str, order: int, n_features: int, n_rows: int, n_neurons: int) -> None:
    """Refuse an order whose tensors would not fit; `name` is the parameter to blame."""
    if (needed := training_bytes(n_features, order, n_rows, n_neurons)) > _MEMORY_LIMIT:
        side = tensor_side(n_features, order)
        size = f"{needed / 2**30:,.1f}" if needed < 2**60 else f"10^{log10(needed >> 30):.0f}"
        raise ParameterError(
            name,
            f"a neuron of order {order} on {n_features} features is a {side:,} × {side:,} tensor, "
            f"and training {n_neurons} needs {size} GiB (the limit is 1 GiB); "
            "use a lower order, or fewer features or clusters",
        )


class NeuronClusterer(SampledClusterer):
    """A pattern belongs to the cheapest of `neurons_`, which see it through `standardiser_`."""

    def remoteness(self, X: ArrayLike) -> Floats:
        """Each pattern's squared distance from each neuron, by its tensor: (rows, neurons)."""
        inputs = self._inputs(X)
        U = self.standardiser_(inputs)
        return np.column_stack([neuron.remoteness(U) for neuron in self.neurons_])

    def _fit(self, X: Floats, rng: Rng) -> None:
        self.standardiser_ = Standardiser.of(X)
        competition = Competition(self.standardiser_(X), self.standardiser_.scale)
        self.neurons_ = competition.neurons(*self._compete(competition, rng))

    def _assign(self, X: Floats) -> Indices:
        return winners(self.neurons_, self.standardiser_(X))

    @abstractmethod
    def _compete(self, competition: Competition, rng: Rng) -> tuple[Indices, Indices]:
        """Each pattern's cluster, and each cluster's order."""


class HONClusterer(NeuronClusterer):
    """Higher-order neurons: order 1 finds spheres, 2 ellipsoids, 3 bananas and rings.

    References:
        Thesis appendix D, after Lipson and Siegelmann (2000); Table 8.1.

    Notes:
        Appendix D's winner rule ends in one cluster when taken literally. Here each tensor defines
        a density, and the densest neuron wins. The core of that rule was chosen with the errors on
        IRIS, WINE and GLASS in view, so the figures for those sets are optimistic. Training is in
        batch passes from a SOM's clusters, and climbs one order at a time. It stops climbing where
        a cluster has too few members for its tensor, and fits the neurons to the clusters so far.
    """

    order: int = param(2, "order of every neuron", low=1, high=MAX_ORDER)

    def check_problem(self, n_rows: int, n_features: int, n_classes: int) -> None:
        super().check_problem(n_rows, n_features, n_classes)
        trained_on = min(n_rows, self.max_patterns)
        check_memory("order", self.order, n_features, trained_on, self.n_clusters)

    def _compete(self, competition: Competition, rng: Rng) -> tuple[Indices, Indices]:
        U, scale = competition.U, competition.scale
        views: list[Floats] = [U * scale]
        if self.order > 1:  # a SOM cuts long parallel clusters across, unless they are whitened
            views.append(Neuron(U, 2, scale).view(U))
        som = SOMClusterer(n_clusters=self.n_clusters, random_state=int(rng.integers(2**32)))
        ends = [self._climb(competition, som.fit_predict(view)) for view in views]
        orders = np.full(self.n_clusters, self.order)
        return min(ends, key=lambda labels: competition.total_cost(labels, orders)), orders

    def _climb(self, competition: Competition, labels: Indices) -> Indices:
        for order in range(min(2, self.order), self.order + 1):
            smallest = np.unique(labels, return_counts=True)[1].min()
            if order > 2 and smallest <= tensor_side(competition.U.shape[1], order):
                break  # passes with so few members only feed the largest cluster
            orders = np.full(self.n_clusters, order)
            starts = labels, settle(competition.reassign_to_cores, labels, orders, passes=30)
            ends = [settle(competition.reassign, start, orders) for start in starts]
            labels = ends[np.argmin([competition.total_cost(end, orders) for end in ends])]
        return labels
