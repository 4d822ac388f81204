"""Batch training of higher-order neurons (thesis section 8.3.2)."""

from collections.abc import Callable

import numpy as np

from rpht_bench.arrays import Floats, Indices, Mask
from rpht_bench.learners.clustering.neurons import Neuron, Winner, tensor_side, winners
from rpht_bench.learners.core.parameters import Parameters, param

_REMEMBERED_COSTS = 2**22  # 32 MB


class WinnerRule(Parameters):
    winner: Winner = param(
        "density", "which neuron takes a pattern; `literal` is appendix D's rule as printed"
    )


class Competition:
    """Neurons compete for the patterns `U`, which are standardised by `scale`.

    A state is `labels`, each pattern's cluster, with `orders`, one for each cluster.
    """

    def __init__(self, U: Floats, scale: Floats, winner: Winner) -> None:
        self.U, self.scale, self.winner = U, scale, winner
        self._costs: dict[tuple[int, bytes], Floats] = {}  # a population repeats its clusters

    def neuron(self, members: Mask | Indices | slice, order: int) -> Neuron:
        return Neuron.of(self.U[members], order, self.scale, self.winner)

    def neurons(self, labels: Indices, orders: Indices) -> list[Neuron]:
        """A neuron for each cluster that has members."""
        return [self.neuron(labels == j, int(orders[j])) for j in np.unique(labels)]

    def costs(self, labels: Indices, orders: Indices) -> Floats:
        """(clusters, patterns); infinite for an empty cluster."""
        return np.array([self.cost(labels == j, m) for j, m in enumerate(orders.tolist())])

    def total_cost(self, labels: Indices, orders: Indices) -> float:
        return float(self.costs(labels, orders)[labels, np.arange(len(labels))].sum())  # (eq. 8.4)

    def cheapest(self, candidates: list[Indices], orders: Indices) -> Indices:
        return min(candidates, key=lambda labels: self.total_cost(labels, orders))

    def reassign(self, labels: Indices, orders: Indices) -> Indices:
        """One pass. Each cluster keeps its most typical member, so none dies out."""
        costs = self.costs(labels, orders)
        own = labels == np.arange(len(orders))[:, None]
        typical = np.where(own, costs, np.inf).argmin(axis=1)
        moved = costs.argmin(axis=0)
        moved[typical] = labels[typical]
        return moved

    def reassign_to_cores(self, labels: Indices, orders: Indices) -> Indices:
        """One pass of neurons trained on the more typical half of each cluster.

        A flexible neuron bends to hold its strays, and so `reassign` never frees them.
        """
        cores = []
        for j, costs in enumerate(self.costs(labels, orders)):
            own, order = np.flatnonzero(labels == j), int(orders[j])
            core = own[np.argsort(costs[own])[: len(own) // 2]]
            if len(core) <= tensor_side(self.U.shape[1], order):
                return labels
            cores.append(self.neuron(core, order))
        moved = winners(cores, self.U)
        return moved if len(np.unique(moved)) == len(orders) else labels

    def cost(self, own: Mask, order: int) -> Floats:
        """Each pattern's cost under the neuron of those that are its `own`."""
        if (key := (order, own.tobytes())) not in self._costs:
            if not own.any():
                return np.full(len(own), np.inf)
            if len(self._costs) * len(own) > _REMEMBERED_COSTS:
                self._costs.clear()
            self._costs[key] = self.neuron(own, order).cost(self.U, own)
        return self._costs[key]


def settle(
    step: Callable[[Indices, Indices], Indices], labels: Indices, orders: Indices, passes: int = 100
) -> Indices:
    """Repeat a pass until the labels come round to an earlier state."""
    seen: set[bytes] = set()
    while len(seen) < passes and (state := labels.tobytes()) not in seen:
        seen.add(state)
        labels = step(labels, orders)
    return labels
