"""Recursion over clusters of patterns rather than single ones."""

from collections.abc import Sequence
from functools import partial
from math import ceil

import numpy as np

from rpht_bench.arrays import Floats, Indices, Mask, Patterns, Rng, assign_folds
from rpht_bench.learners.classification.guard import GuardedClassifier
from rpht_bench.learners.classification.network.perceptron import Subnetworks
from rpht_bench.learners.classification.network.population import Breeding
from rpht_bench.learners.classification.network.trials import Trials
from rpht_bench.learners.classification.routed import RoutedClassifier
from rpht_bench.learners.classification.ward import ward_clusters
from rpht_bench.learners.core.distributor import nearest_of_class
from rpht_bench.learners.core.genetic import evolve, single_point_crossover
from rpht_bench.learners.core.parameters import param
from rpht_bench.learners.core.recursion import Problem, recurse


class RSLCCClassifier(Breeding, Subnetworks, RoutedClassifier, GuardedClassifier):
    """Recursive supervised learning with clustering and combinatorial optimisation.

    Each class is cut into clusters. A genetic search picks the clusters that a small network learns
    best together, the base learner takes those, and the search starts again on the rest.

    Attributes
    ----------
    clusters_ : int
        The number of clusters.
    cluster_of_ : ndarray
        The cluster of each training pattern.
    ensemble_ : Ensemble
        The solution of each recursion, and its training patterns.

    Notes
    -----
    Equation 5.3 alone would be won by one cluster or none, so the empty choice is forbidden and
    ties go to more clusters. Each choice is tried briefly, on a sample of the patterns.

    References
    ----------
    Thesis chapter 5.

    Examples
    --------
    >>> from sklearn.datasets import load_iris
    >>> from rpht_bench import RSLCCClassifier
    >>> X, y = load_iris(return_X_y=True)
    >>> model = RSLCCClassifier(clusters_per_class=1, guard=False).fit(X, y)
    >>> model.score(X, y) > 0.9
    True
    """

    clusters_per_class: int = param(4, "Ward clusters in each class", low=1)
    generations: int = param(4, "generations of each search", low=1)
    trial_units: int = param(
        10, "hidden units of a trial network (section 5.3.1)", low=1, high=1000
    )
    trial_epochs: int = param(25, "epochs that a trial network trains for", low=1)
    sample: int | None = param(400, "about the most patterns in a trial; all if null", low=1)

    def _fit_ensemble(self, train: Patterns, validation: Patterns, rng: Rng) -> None:
        problem = self._pretrain(train, validation[np.isin(validation.y, train.y)], rng)
        solve = partial(self._solve, rng=rng, all_outputs=self.all_outputs)
        ensemble = recurse(
            problem,
            search=partial(self._search, problem, rng=rng),
            refine=lambda _, *subset: solve(*subset),
            finish=solve,
            # Conditions 2 and 3 of set 5.1: one cluster is left, or one class.
            too_few=lambda remaining: not np.ptp(train.y[remaining]),
        )
        self._keep(ensemble, self._fit_route(ensemble, train, validation))

    def _pretrain(self, train: Patterns, validation: Patterns, rng: Rng) -> Problem:
        """Cluster each class, and tie its validation patterns to those clusters (section 5.2.1)."""
        problem = Problem(train, validation)
        problem.anchors = nearest_of_class(train, validation)
        self.cluster_of_, self.clusters_ = np.empty(len(train), np.intp), 0
        for label in np.unique(train.y):
            rows = np.flatnonzero(train.y == label)
            clusters = ward_clusters(train.X[rows], self.clusters_per_class, rng)
            self.cluster_of_[rows] = self.clusters_ + clusters
            self.clusters_ += int(clusters.max()) + 1  # (eq. 5.2)
        return problem

    def _search(self, problem: Problem, remaining: Mask, rng: Rng) -> Sequence[tuple[None, Mask]]:
        """Choose among the remaining clusters. A chromosome has one binary gene for each."""
        left, gene_of = np.unique(self.cluster_of_[remaining], return_inverse=True)
        train, validation = problem.subset(remaining)
        validation_gene_of = np.searchsorted(left, self.cluster_of_[problem.anchors])
        train, train_genes = _sample(train, gene_of, self.sample, rng)
        validation, validation_genes = _sample(
            validation, validation_gene_of[remaining[problem.anchors]], self.sample, rng
        )
        outputs = self._outputs(train, self.all_outputs)
        trials = Trials(self, train, outputs, self.trial_units, self.trial_epochs, rng)

        def cost(choices: Mask) -> Floats:
            trains, validates = choices[:, train_genes], choices[:, validation_genes]
            predicted = trials.predict(trains, np.vstack([train.X, validation.X]))
            trials.count_passes(trains, n_scored=int(trains.sum() + validates.sum()))
            train_error = _error_rates(predicted[:, : len(train)] != train.y, trains)
            validation_error = _error_rates(predicted[:, len(train) :] != validation.y, validates)
            error = (train_error + validation_error) / 2  # (eq. 5.3)
            return np.where(choices.any(axis=1), error - 1e-9 * choices.mean(axis=1), np.inf)

        if 2 ** len(left) <= self.population:  # section 5.3.2: try every choice
            choices = (np.arange(2 ** len(left))[:, None] >> np.arange(len(left))) % 2 == 1
            best = choices[cost(choices).argmin()]
        else:
            choices, limit = rng.random((self.population, len(left))) < 0.5, self.generations
            best = evolve(choices, cost, self._breed, rng, generations=limit, patience=limit)
        return [(None, best[gene_of])]

    def _breed(self, mothers: Mask, fathers: Mask, rng: Rng) -> Mask:
        children = single_point_crossover(mothers, fathers, mothers.shape[1], self.crossover, rng)
        return children ^ (rng.random(children.shape) < self.mutation)


def _sample(
    patterns: Patterns, genes: Indices, size: int | None, rng: Rng
) -> tuple[Patterns, Indices]:
    """Return about `size` patterns, with every cluster among them, and the gene of each."""
    if size is None:
        return patterns, genes
    kept = assign_folds(genes, max(1, ceil(len(genes) / size)), rng) == 0
    clusters, first_rows = np.unique(genes, return_index=True)
    kept[first_rows] |= ~np.isin(clusters, genes[kept])
    return patterns[kept], genes[kept]


def _error_rates(wrong: Mask, chosen: Mask) -> Floats:
    """Return the share of each row's chosen patterns that it got wrong."""
    return (wrong & chosen).sum(axis=1) / np.maximum(chosen.sum(axis=1), 1)
