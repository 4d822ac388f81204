"""Batch training of higher-order neurons (thesis section 8.3.2)."""

from collections.abc import Callable

import numpy as np

from rpht_bench.arrays import Floats, Indices, Mask
from rpht_bench.learners.clustering.neurons import Neuron, Winner, tensor_side, tensor_size, winners
from rpht_bench.learners.core.cost import count_passes
from rpht_bench.learners.core.parameters import Parameters, param

_CACHED_COSTS = 2**22  # 32 MB


class WinnerRule(Parameters):
    """The parameter that all clusterers with higher-order neurons share."""

    winner: Winner = param(
        "density", "which neuron takes a pattern; `literal` is appendix D's rule as printed"
    )


class Competition:
    """Neurons compete for the patterns `U`, which are standardised by `scale`.

    A clustering is given by `labels`, the cluster of each pattern, and `orders`, the order of each
    cluster's neuron.
    """

    def __init__(self, U: Floats, scale: Floats, winner: Winner) -> None:
        self.U, self.scale, self.winner = U, scale, winner
        self._costs: dict[tuple[int, bytes], Floats] = {}  # a population repeats its clusters

    def neuron(self, members: Mask | Indices | slice, order: int) -> Neuron:
        return Neuron.of(self.U[members], order, self.scale, self.winner)

    def neurons(self, labels: Indices, orders: Indices) -> list[Neuron]:
        """Fit a neuron to each cluster that has members."""
        return [self.neuron(labels == j, int(orders[j])) for j in np.unique(labels)]

    def costs(self, labels: Indices, orders: Indices) -> Floats:
        """Return the costs, of shape (clusters, patterns). An empty cluster's are infinite."""
        self.count_pass(orders)
        return np.array([self.cost(labels == j, order) for j, order in enumerate(orders.tolist())])

    def count_pass(self, orders: Indices) -> None:
        """Count one pass of every pattern through neurons of these orders, even a cached pass."""
        n_patterns, n_features = self.U.shape
        count_passes(n_patterns, sum(tensor_size(n_features, order) for order in orders.tolist()))

    def total_cost(self, labels: Indices, orders: Indices) -> float:
        return float(self.costs(labels, orders)[labels, np.arange(len(labels))].sum())  # (eq. 8.4)

    def least_costly(self, candidates: list[Indices], orders: Indices) -> Indices:
        return min(candidates, key=lambda labels: self.total_cost(labels, orders))

    def reassign(self, labels: Indices, orders: Indices) -> Indices:
        """Move each pattern to its winner. Every cluster keeps its most typical member."""
        costs = self.costs(labels, orders)
        members = labels == np.arange(len(orders))[:, None]
        typical = np.where(members, costs, np.inf).argmin(axis=1)
        moved = costs.argmin(axis=0)
        moved[typical] = labels[typical]
        return moved

    def reassign_to_cores(self, labels: Indices, orders: Indices) -> Indices:
        """Move each pattern to its winner among neurons fitted to each cluster's typical half.

        A flexible neuron bends to fit its outlying members, so `reassign` never moves them.
        """
        cores = []
        for j, costs in enumerate(self.costs(labels, orders)):
            rows, order = np.flatnonzero(labels == j), int(orders[j])
            core = rows[np.argsort(costs[rows])[: len(rows) // 2]]
            if len(core) <= tensor_side(self.U.shape[1], order):
                return labels
            cores.append(self.neuron(core, order))
        self.count_pass(orders)
        moved = winners(cores, self.U)
        return moved if len(np.unique(moved)) == len(orders) else labels

    def cost(self, members: Mask, order: int) -> Floats:
        """Return each pattern's cost under the neuron that is fitted to `members`."""
        key = order, members.tobytes()
        if key not in self._costs:
            if not members.any():
                return np.full(len(members), np.inf)
            if len(self._costs) * len(members) > _CACHED_COSTS:
                self._costs.clear()
            self._costs[key] = self.neuron(members, order).cost(self.U, members)
        return self._costs[key]


def converge(
    step: Callable[[Indices, Indices], Indices],
    labels: Indices,
    orders: Indices,
    max_steps: int = 100,
) -> Indices:
    """Repeat `step` until the labels return to an earlier state."""
    seen: set[bytes] = set()
    while len(seen) < max_steps and labels.tobytes() not in seen:
        seen.add(labels.tobytes())
        labels = step(labels, orders)
    return labels
