"""Recursive unsupervised learning: Algorithm 8.1, for any kind of neuron."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from rpht_bench.arrays import Floats, Indices, Mask, Patterns, Rng
from rpht_bench.learners.clustering.base import Clusterer
from rpht_bench.learners.core.distances import squared_distances
from rpht_bench.learners.core.distributor import Distributor
from rpht_bench.learners.core.parameters import param
from rpht_bench.learners.core.recursion import Expert, Problem, recurse

View: TypeAlias = Callable[[int], Floats]  # a cluster → the patterns, as its neuron measures them
Clusters: TypeAlias = tuple[Indices, Indices]  # each pattern's cluster, and each cluster's order


@dataclass(frozen=True)
class Partition:
    """One recursion's patterns, clustered: `labels` index `neurons` and their `centres`."""

    labels: Indices
    neurons: list[Any]
    centres: Floats  # in the units of the inputs


class RecursiveClusterer(Clusterer):
    """A method fills in the four hooks; `_fit` is Algorithm 8.1.

    Attributes after `fit`:
        neurons_: those of all recursions.
        neuron_clusters_: the final cluster that each neuron stands for.
        decomposition_: the recursion, from 0, that took each row; −1 outside the training sample.
        owners_: the neuron that took each row; −1 likewise.
    """

    recursions: int = param(3, "most partitions; each takes half of the patterns left", low=1)
    half_of: Literal["cluster", "data"] = param(
        "cluster", "what the minmin split halves; section 8.2.3.2 halves the data"
    )
    merge: Literal["votes", "neuron"] = param(
        "votes", "a new cluster joins the nearest by its patterns, or by its neuron (Figure 8.1)"
    )
    final_labels: Literal["winner", "partition"] = param(
        "winner", "from the winner among all neurons, or kept from each partition (section 8.2.1)"
    )

    def _fit(self, X: Floats, rng: Rng) -> None:
        levels = count()

        def cluster_globally(X: Floats, level: int) -> Clusters:  # step 1
            return self._cluster_globally(X, min(self.n_clusters, len(X)), level, rng)

        def search(remaining: Mask) -> list[tuple[Clusters, Mask]]:
            rest = X[remaining]
            labels, orders = cluster_globally(rest, next(levels))
            view = partial(self._view, rest, labels, orders)
            well = well_clustered(labels, view, self.half_of)  # step 2
            return [((labels[well], orders), well)]

        def refine(found: Clusters, well: Patterns, _: Patterns) -> Partition:  # step 3
            return self._cluster_locally(well.X, *found)

        def finish(rest: Patterns, _: Patterns) -> Partition:  # (Figure 8.2)
            return self._cluster_locally(rest.X, *cluster_globally(rest.X, next(levels)))

        patterns = Patterns(X, np.zeros(len(X)))
        problem = Problem(patterns, patterns[:0], decompose_validation=False)
        (ensemble,) = recurse(
            problem, search, refine, finish, too_few=lambda _: False, max_depth=self.recursions
        )
        self._distributor = ensemble.distributor
        self._combine(X, ensemble.experts)

    def _combine(self, X: Floats, partitions: list[Expert[Partition]]) -> None:
        """Step 4: each partition's clusters join those of the partitions before it."""
        self.neurons_: list[Any] = []
        clusters = np.arange(len(partitions[0].model.neurons))
        levels, owners = np.full((2, len(X)), -1)
        for level, expert in enumerate(partitions):
            new, done = expert.model, owners >= 0
            if level and self.merge == "votes":
                joined = join_by_votes(X[expert.rows], new.labels, X[done], clusters[owners[done]])
                clusters = np.append(clusters, joined)
            elif level:
                earlier = np.vstack([each.model.centres for each in partitions[:level]])
                clusters = np.append(clusters, clusters[Distributor(earlier).nearest(new.centres)])
            levels[expert.rows], owners[expert.rows] = level, len(self.neurons_) + new.labels
            self.neurons_ += new.neurons
        self.neuron_clusters_, self.partitions_ = clusters, len(partitions)
        self.decomposition_, self.owners_ = self._by_given_row(levels), self._by_given_row(owners)

    def neuron_of(self, X: ArrayLike) -> Indices:
        """The neuron, of `neurons_`, whose cluster each input gets."""
        return self._neuron_of(self._inputs(X))

    def _assign(self, X: Floats) -> Indices:
        return self.neuron_clusters_[self._neuron_of(X)]

    def _neuron_of(self, X: Floats) -> Indices:
        if self.final_labels == "winner":
            return self._winners(X)
        return self.owners_[self.train_rows_[self._distributor.nearest(X)]]

    @abstractmethod
    def _cluster_globally(self, X: Floats, count: int, level: int, rng: Rng) -> Clusters: ...

    @abstractmethod
    def _view(self, X: Floats, labels: Indices, orders: Indices, cluster: int) -> Floats:
        """X in coordinates where Euclidean distance is the distance of that cluster's neuron."""

    @abstractmethod
    def _cluster_locally(self, X: Floats, labels: Indices, orders: Indices) -> Partition:
        """The refined labels, and a neuron for each cluster that has members."""

    @abstractmethod
    def _winners(self, X: Floats) -> Indices:
        """The winner among `neurons_` for each input."""


def well_clustered(labels: Indices, view: View, half_of: Literal["cluster", "data"]) -> Mask:
    """The minmin split: the half that is furthest from any other cluster's patterns.

    A lone cluster has no boundary, so all of it is well clustered.
    """
    if not np.ptp(labels):
        return np.ones(len(labels), dtype=bool)
    clusters, gaps = [labels == cluster for cluster in np.unique(labels)], np.empty(len(labels))
    for cluster, own in zip(np.unique(labels), clusters, strict=True):
        points = view(cluster)
        members, others = points[own], points[~own]
        nearest = others[Distributor(others).nearest(members)]
        gaps[own] = squared_distances(members, nearest)  # (eq. 8.2)
    well = np.zeros(len(labels), dtype=bool)
    for group in clusters if half_of == "cluster" else [~well]:
        by_gap = np.flatnonzero(group)[np.argsort(gaps[group], kind="stable")]
        well[by_gap[len(by_gap) // 2 :]] = True
    return well


def join_by_votes(X: Floats, labels: Indices, earlier: Floats, clusters: Indices) -> Indices:
    """Each new cluster joins the one of the `earlier` patterns nearest to most of its own."""
    votes = clusters[Distributor(earlier).nearest(X)]
    return np.array([np.bincount(votes[labels == j]).argmax() for j in np.unique(labels)])
