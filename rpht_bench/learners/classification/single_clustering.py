"""Decomposition by one clustering of the inputs, without recursion."""

import numpy as np

from rpht_bench.arrays import Floats, Patterns, Rng
from rpht_bench.learners.classification.network.columns import Subproblem
from rpht_bench.learners.classification.network.constructive import Growth, solve_each
from rpht_bench.learners.classification.network.perceptron import Subnetworks
from rpht_bench.learners.classification.routed import RoutedClassifier
from rpht_bench.learners.classification.ward import ward_clusters
from rpht_bench.learners.core.parameters import param
from rpht_bench.learners.core.recursion import Ensemble, Expert, Problem


class SingleClusteringClassifier(Subnetworks, Growth, RoutedClassifier):
    """Cluster the inputs once, and train a CBP network on each cluster.

    A new input goes to the network whose cluster holds its nearest training pattern.

    Attributes
    ----------
    clusters_ : int
        The number of clusters.
    ensemble_ : Ensemble
        The networks, and the training patterns of each.

    Notes
    -----
    This is the ablation of RSL-CC that the thesis describes, and not the method of Engelbrecht and
    Brits (2002) that it cites. The clusters ignore the classes, because clusters of one class would
    make it 1-NN.

    References
    ----------
    Thesis section 3.3.3 and Table 5.1.

    Examples
    --------
    >>> from sklearn.datasets import load_iris
    >>> from rpht_bench import SingleClusteringClassifier
    >>> X, y = load_iris(return_X_y=True)
    >>> model = SingleClusteringClassifier(clusters_per_class=2).fit(X, y)
    >>> model.clusters_
    6
    """

    clusters_per_class: int = param(4, "Ward clusters, as a multiple of the classes", low=1)

    def _fit(self, train: Patterns, validation: Patterns, rng: Rng) -> None:
        problem = Problem(train, validation)
        cluster = ward_clusters(train.X, self.clusters_per_class * len(self.classes_), rng)
        self.clusters_ = int(cluster.max()) + 1
        members = cluster == np.arange(self.clusters_)[:, None]
        subproblems = [
            Subproblem(*problem.subset(rows), self._outputs(train[rows], self.all_outputs))
            for rows in members
        ]
        experts = list(map(Expert, solve_each(self, subproblems, rng), members))
        ensemble = Ensemble([experts], problem.distributor)
        self._keep(ensemble, self._fit_route(ensemble, train, validation))
        self.decomposition_ = cluster

    def _scores(self, X: Floats) -> Floats:
        return self._ensemble_scores(X)
