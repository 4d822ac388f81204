"""Decomposition by class."""

import numpy as np

from rpht_bench.arrays import Floats, Patterns, Rng
from rpht_bench.learners.classification.base import Classifier
from rpht_bench.learners.classification.network.columns import Subproblem
from rpht_bench.learners.classification.network.constructive import Growth, grow
from rpht_bench.learners.classification.network.perceptron import curve_in_series
from rpht_bench.learners.classification.partition import ClassGroups


class OPClassifier(ClassGroups, Growth, Classifier):
    """Output Parallelism: a CBP module for each group of outputs, each trained on all patterns.

    References: thesis section 2.3.4 and appendix B; Guan and Li (2002).

    Notes: each class has its own module unless `partition` is given. The modules run in series,
    and `parallel_seconds_` is the slowest one's time.
    """

    def _fit(self, train: Patterns, validation: Patterns, rng: Rng) -> None:
        groups = self._groups(len(self.classes_), default_count=len(self.classes_))
        self.modules_ = grow(self, [Subproblem(train, validation, group) for group in groups], rng)
        self.hidden_units_ = sum(module.units for module in self.modules_)
        self.curve_ = curve_in_series([module.curve for module in self.modules_], len(train))

    def _scores(self, X: Floats) -> Floats:
        scores = np.zeros((len(X), len(self.classes_)))
        for module in self.modules_:
            scores += self._ask(module, X)
        return scores
