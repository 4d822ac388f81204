"""Recursive unsupervised learning: Algorithm 8.1, and its two kinds of neuron."""

from abc import abstractmethod
from collections.abc import Callable
from functools import partial
from typing import Any, TypeAlias

import numpy as np

from rpht_bench.learners.clustering.base import EvolvingClusterer
from rpht_bench.learners.clustering.centres import (
    cluster_means,
    lloyd,
    nearest_centre,
    squared_distances,
)
from rpht_bench.learners.clustering.competition import Competition, settle
from rpht_bench.learners.clustering.ehon import NeuronSearch
from rpht_bench.learners.clustering.esom import CentreSearch
from rpht_bench.learners.clustering.neurons import Neuron, Standardiser, tensor_side, winners
from rpht_bench.learners.core.arrays import Floats, Indices, Mask, Rng
from rpht_bench.learners.core.distributor import Distributor
from rpht_bench.learners.core.parameters import param

_PATTERNS_PER_ROW = 5  # of a second-order tensor; with fewer, one mixed cluster often fits best

View: TypeAlias = Callable[[int], Floats]  # a cluster → the patterns, as its neuron measures them


class RecursiveClusterer(EvolvingClusterer):
    """A method fills in the four hooks; `_fit` is Algorithm 8.1.

    Attributes after `fit`:
        neurons_: those of all recursions.
        neuron_clusters_: the final cluster that each neuron stands for.
        decomposition_: the recursion, from 0, that took each training pattern.
        owners_: the neuron that took each training pattern.
    """

    recursions: int = param(3, "most partitions; each takes half of the patterns left", low=1)

    def _fit(self, X: Floats, rng: Rng) -> None:
        self.neurons_: list[Any] = []
        self.neuron_clusters_: Indices = np.zeros(0, dtype=np.intp)
        self.decomposition_, self.owners_ = np.full((2, len(X)), -1)
        for level in range(self.recursions):
            done = self.owners_ >= 0
            if not len(rows := np.flatnonzero(~done)):
                break
            count = min(self.n_clusters, len(rows))
            labels, orders = self._cluster_globally(X[rows], count, level, rng)  # step 1
            if level < self.recursions - 1 and np.ptp(labels):
                well = well_clustered(labels, partial(self._view, X[rows], labels, orders))
                rows, labels = rows[well], labels[well]  # step 2
            labels, neurons = self._cluster_locally(X[rows], labels, orders)  # step 3
            labels = np.unique(labels, return_inverse=True)[1]
            clusters = (  # step 4
                combine(X[rows], labels, X[done], self.neuron_clusters_[self.owners_[done]])
                if level
                else np.arange(len(neurons))
            )
            self.decomposition_[rows], self.owners_[rows] = level, len(self.neurons_) + labels
            self.neurons_ += neurons
            self.neuron_clusters_ = np.append(self.neuron_clusters_, clusters)
            self.partitions_ = level + 1

    def _assign(self, X: Floats) -> Indices:
        return self.neuron_clusters_[self._winners(X)]

    @abstractmethod
    def _cluster_globally(
        self, X: Floats, count: int, level: int, rng: Rng
    ) -> tuple[Indices, Indices]:
        """Each pattern's cluster, and each cluster's order."""

    @abstractmethod
    def _view(self, X: Floats, labels: Indices, orders: Indices, cluster: int) -> Floats:
        """X in coordinates where Euclidean distance is the distance of that cluster's neuron."""

    @abstractmethod
    def _cluster_locally(
        self, X: Floats, labels: Indices, orders: Indices
    ) -> tuple[Indices, list[Any]]:
        """The refined labels, and a neuron for each cluster that has members."""

    @abstractmethod
    def _winners(self, X: Floats) -> Indices:
        """The winner among `neurons_` for each input."""


def well_clustered(labels: Indices, view: View) -> Mask:
    """The minmin split: the half of each cluster that is furthest from any other's patterns."""
    well = np.zeros(len(labels), dtype=bool)
    for cluster in np.unique(labels):
        points, own = view(cluster), labels == cluster
        members, others = points[own], points[~own]
        gaps = squared_distances(members, others[Distributor(others).nearest(members)])  # (eq. 8.2)
        well[np.flatnonzero(own)[np.argsort(gaps, kind="stable")[len(gaps) // 2 :]]] = True
    return well


def combine(X: Floats, labels: Indices, earlier: Floats, earlier_clusters: Indices) -> Indices:
    """Each new cluster joins the earlier one that is nearest to most of its patterns."""
    votes = earlier_clusters[Distributor(earlier).nearest(X)]
    return np.array([np.bincount(votes[labels == j]).argmax() for j in np.unique(labels)])


class RecursiveSOMClusterer(RecursiveClusterer, CentreSearch):
    """Single-order recursive clustering: eSOM, set aside the sure half, and recurse on the rest.

    References:
        Thesis Algorithm 8.1 and section 8.2.4; Figures 8.5 to 8.8; Table 8.1.

    Notes:
        The split halves each cluster, so that none is left out of the first partition. A later
        neuron joins the earlier cluster nearest to most of its patterns. In the end every pattern
        goes to the cluster of its nearest neuron, from whichever recursion.
    """

    def _cluster_globally(
        self, X: Floats, count: int, level: int, rng: Rng
    ) -> tuple[Indices, Indices]:
        return nearest_centre(X, self._evolve_centres(X, count, rng)), np.ones(count, dtype=np.intp)

    def _view(self, X: Floats, labels: Indices, orders: Indices, cluster: int) -> Floats:
        return X

    def _cluster_locally(
        self, X: Floats, labels: Indices, orders: Indices
    ) -> tuple[Indices, list[Any]]:
        means = cluster_means(X, labels, np.zeros((len(orders), X.shape[1])))
        centres = lloyd(X, means[np.unique(labels)])  # a batch SOM whose winner moves alone
        labels = nearest_centre(X, centres)
        return labels, list(centres[np.unique(labels)])

    def _winners(self, X: Floats) -> Indices:
        return nearest_centre(X, np.array(self.neurons_))


class RecursiveHONClusterer(NeuronSearch, RecursiveClusterer):
    """Multi-order recursive clustering: eHON, set aside the sure half, and recurse on the rest.

    References:
        Thesis Algorithm 8.1 and section 8.3.3; Table 8.1.

    Notes:
        Recursion i has neurons of order i or i + 1, up to `max_order`, and may use order 1 when few
        patterns are left. The minmin rule measures distance by the tensor of each pattern's own
        neuron. The split and the merge are those of `recursive-som`; the winner rule is that of
        `hon`, with the same caveat.
    """

    def _fit(self, X: Floats, rng: Rng) -> None:
        self.standardiser_ = Standardiser.of(X)
        super()._fit(self.standardiser_(X), rng)

    def _cluster_globally(
        self, X: Floats, count: int, level: int, rng: Rng
    ) -> tuple[Indices, Indices]:
        highest = min(level + 2, self.max_order)
        few = len(X) / count < _PATTERNS_PER_ROW * tensor_side(X.shape[1], 2)
        allowed = range(1 if few else max(highest - 1, 1), highest + 1)
        return self._evolve_neurons(Competition(X, self.standardiser_.scale), count, allowed, rng)

    def _view(self, X: Floats, labels: Indices, orders: Indices, cluster: int) -> Floats:
        return Neuron(X[labels == cluster], int(orders[cluster]), self.standardiser_.scale).view(X)

    def _cluster_locally(
        self, X: Floats, labels: Indices, orders: Indices
    ) -> tuple[Indices, list[Any]]:
        competition = Competition(X, self.standardiser_.scale)
        labels = settle(competition.reassign, labels, orders)
        return labels, competition.neurons(labels, orders)

    def _winners(self, X: Floats) -> Indices:
        return winners(self.neurons_, self.standardiser_(X))
