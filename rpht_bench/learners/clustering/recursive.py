"""Recursive unsupervised learning: Algorithm 8.1, for any kind of neuron."""

import itertools
from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from rpht_bench.arrays import Floats, Indices, Mask, Patterns, Rng
from rpht_bench.learners.clustering.base import Clusterer
from rpht_bench.learners.core.distances import squared_distances
from rpht_bench.learners.core.distributor import Distributor
from rpht_bench.learners.core.parameters import param
from rpht_bench.learners.core.recursion import Expert, Problem, recurse

Embed: TypeAlias = Callable[[int], Floats]  # a cluster → the patterns, in its neuron's metric
Clusters: TypeAlias = tuple[Indices, Indices]  # each pattern's cluster, and each cluster's order


@dataclass(frozen=True)
class Partition:
    """One recursion's patterns, clustered: `labels` index `neurons` and their `centres`."""

    labels: Indices
    neurons: list[Any]
    centres: Floats  # in the units of the inputs


class RecursiveClusterer(Clusterer):
    """Base class of the recursive clusterers: `_fit` is Algorithm 8.1, with four abstract steps.

    Attributes
    ----------
    neurons_ : list
        The neurons of all recursions.
    neuron_clusters_ : ndarray of shape (n_neurons,)
        The final cluster that each neuron stands for.
    decomposition_ : ndarray of shape (n_samples,)
        The recursion, from 0, that took each row, or −1 for a row outside the training sample.
    owners_ : ndarray of shape (n_samples,)
        The neuron that took each row, or −1 for a row outside the training sample.
    """

    recursions: int = param(
        3, "maximum number of partitions; each takes half of what is left", low=1
    )
    half_of: Literal["cluster", "data"] = param(
        "cluster", "what the minmin split halves; section 8.2.3.2 halves the data"
    )
    merge: Literal["votes", "neuron"] = param(
        "votes", "a new cluster joins the nearest by its patterns, or by its neuron (Figure 8.1)"
    )
    final_labels: Literal["winner", "partition"] = param(
        "winner", "label by the winner among all neurons, or by each partition (section 8.2.1)"
    )

    def _fit(self, X: Floats, rng: Rng) -> None:
        levels = itertools.count()

        def cluster_globally(X: Floats, level: int) -> Clusters:  # step 1
            return self._cluster_globally(X, min(self.n_clusters, len(X)), level, rng)

        def search(remaining: Mask) -> list[tuple[Clusters, Mask]]:
            rest = X[remaining]
            labels, orders = cluster_globally(rest, next(levels))
            embed = partial(self._embed, rest, labels, orders)
            selected = well_clustered(labels, embed, self.half_of)  # step 2
            return [((labels[selected], orders), selected)]

        def refine(clusters: Clusters, subset: Patterns, _: Patterns) -> Partition:  # step 3
            return self._cluster_locally(subset.X, *clusters)

        def finish(rest: Patterns, _: Patterns) -> Partition:  # (Figure 8.2)
            return self._cluster_locally(rest.X, *cluster_globally(rest.X, next(levels)))

        patterns = Patterns(X, np.zeros(len(X)))
        problem = Problem(patterns, decompose_validation=False)
        ensemble = recurse(
            problem, search, refine, finish, too_few=lambda _: False, max_depth=self.recursions
        )
        self._distributor = ensemble.distributor
        self._combine(X, ensemble.experts)

    def _combine(self, X: Floats, partitions: list[Expert[Partition]]) -> None:
        """Join each partition's clusters to those of the partitions before it (step 4)."""
        self.neurons_: list[Any] = []
        clusters: Indices = np.empty(0, np.intp)  # the final cluster of each neuron
        levels, owners = np.full((2, len(X)), -1)
        for level, expert in enumerate(partitions):
            new, done = expert.model, owners >= 0
            if level == 0:
                joined: Indices = np.arange(len(new.neurons))
            elif self.merge == "votes":
                joined = join_by_votes(X[expert.rows], new.labels, X[done], clusters[owners[done]])
            else:
                earlier = np.vstack([partition.model.centres for partition in partitions[:level]])
                joined = clusters[Distributor(earlier).nearest(new.centres)]
            clusters = np.append(clusters, joined)
            levels[expert.rows], owners[expert.rows] = level, len(self.neurons_) + new.labels
            self.neurons_ += new.neurons
        self.neuron_clusters_, self.partitions_ = clusters, len(partitions)
        self.decomposition_, self.owners_ = self._by_given_row(levels), self._by_given_row(owners)

    def neuron_of(self, X: ArrayLike) -> Indices:
        """Return, for each row of X, the index in `neurons_` of the neuron that labels it."""
        return self._neuron_of(self._inputs(X))

    def _assign(self, X: Floats) -> Indices:
        return self.neuron_clusters_[self._neuron_of(X)]

    def _neuron_of(self, X: Floats) -> Indices:
        if self.final_labels == "winner":
            return self._winners(X)
        return self.owners_[self.train_rows_[self._distributor.nearest(X)]]

    @abstractmethod
    def _cluster_globally(self, X: Floats, count: int, level: int, rng: Rng) -> Clusters:
        """Search for `count` clusters in the patterns that reach recursion `level`."""

    @abstractmethod
    def _embed(self, X: Floats, labels: Indices, orders: Indices, cluster: int) -> Floats:
        """Transform X so that Euclidean distance is the distance of that cluster's neuron."""

    @abstractmethod
    def _cluster_locally(self, X: Floats, labels: Indices, orders: Indices) -> Partition:
        """Refine the labels, and fit a neuron to each cluster that has members."""

    @abstractmethod
    def _winners(self, X: Floats) -> Indices:
        """Return the winner among `neurons_` for each input."""


def well_clustered(labels: Indices, embed: Embed, half_of: Literal["cluster", "data"]) -> Mask:
    """Select the half of the patterns that is furthest from other clusters (the minmin rule).

    A single cluster has no boundary, so all of it is well clustered.
    """
    if not np.ptp(labels):
        return np.ones(len(labels), dtype=bool)
    clusters, margins = [labels == cluster for cluster in np.unique(labels)], np.empty(len(labels))
    for cluster, rows in zip(np.unique(labels), clusters, strict=True):
        points = embed(cluster)
        members, others = points[rows], points[~rows]
        nearest = others[Distributor(others).nearest(members)]
        margins[rows] = squared_distances(members, nearest)  # (eq. 8.2)
    groups = clusters if half_of == "cluster" else [np.ones(len(labels), dtype=bool)]
    selected = np.zeros(len(labels), dtype=bool)
    for group in groups:
        by_margin = np.flatnonzero(group)[np.argsort(margins[group], kind="stable")]
        selected[by_margin[len(by_margin) // 2 :]] = True
    return selected


def join_by_votes(X: Floats, labels: Indices, earlier: Floats, clusters: Indices) -> Indices:
    """Match each new cluster to an earlier one, by a vote of its patterns' nearest neighbours."""
    votes = clusters[Distributor(earlier).nearest(X)]
    return np.array([np.bincount(votes[labels == j]).argmax() for j in np.unique(labels)])
