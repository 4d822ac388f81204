"""Decomposition by class, with a network to choose the module."""

import numpy as np

from rpht_bench.arrays import Floats, Patterns, Rng
from rpht_bench.learners.classification.base import Classifier
from rpht_bench.learners.classification.network.columns import Subproblem
from rpht_bench.learners.classification.network.constructive import Growth, solve, solve_each
from rpht_bench.learners.classification.network.perceptron import (
    curve_in_series,
    with_bias,
)
from rpht_bench.learners.classification.partition import ClassGroups


class OPPDClassifier(ClassGroups, Growth, Classifier):
    """Output Parallelism with a pattern distributor: a network that picks the module to ask.

    There are about √classes groups unless `partition` is given. Each module trains on the patterns
    of its own group only.

    Attributes
    ----------
    distributor_ : Network
        The network that predicts the group.
    modules_ : list of Network
        The network of each group of classes.

    References
    ----------
    Thesis section 2.3.4; Guan et al. (2004).

    Examples
    --------
    >>> from sklearn.datasets import load_iris
    >>> from rpht_bench import OPPDClassifier
    >>> X, y = load_iris(return_X_y=True)
    >>> model = OPPDClassifier(max_hidden_units=3).fit(X, y)
    >>> len(model.modules_)
    2
    """

    def _fit(self, train: Patterns, validation: Patterns, rng: Rng) -> None:
        groups = self._groups(len(self.classes_), default_count=round(np.sqrt(len(self.classes_))))
        group_of = np.repeat(np.arange(len(groups)), [len(group) for group in groups])
        routes = Patterns(train.X, group_of[train.y])
        validation_routes = Patterns(validation.X, group_of[validation.y])
        self.distributor_ = solve(self, routes, validation_routes, self._outputs(routes), rng)
        problems = []
        for group in self.distributor_.classes:
            members = train[routes.y == group]
            validating = validation[validation_routes.y == group]
            problems.append(Subproblem(members, validating, self._outputs(members)))
        self.modules_ = solve_each(self, problems, rng)
        networks = [self.distributor_, *self.modules_]
        self.hidden_units_ = sum(network.units for network in networks)
        self.curve_ = curve_in_series([network.curve for network in networks], len(train))
        self.decomposition_ = routes.y

    def _scores(self, X: Floats) -> Floats:
        chosen = self.distributor_.logits(with_bias(X)).argmax(axis=0)
        scores = np.zeros((len(X), len(self.classes_)))
        for index, module in enumerate(self.modules_):
            scores[chosen == index] = self._ask(module, X[chosen == index])
        return scores
