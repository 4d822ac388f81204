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

    Each class has its own module unless `partition` is given. The largest output wins.

    Attributes
    ----------
    modules_ : list of Network
        The network of each group of classes.

    Notes
    -----
    The modules train in lockstep on one processor. `parallel_seconds_` is the largest module's
    share of that time, in proportion to its weighted passes.

    References
    ----------
    Thesis section 2.3.4 and appendix B; Guan and Li (2002).

    Examples
    --------
    >>> from sklearn.datasets import load_iris
    >>> from rpht_bench import OPClassifier
    >>> X, y = load_iris(return_X_y=True)
    >>> model = OPClassifier(partition=[1, 2], max_hidden_units=3).fit(X, y)
    >>> [module.classes.tolist() for module in model.modules_]
    [[0], [1, 2]]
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
