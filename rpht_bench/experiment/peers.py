"""The one peer that scikit-learn does not supply ready-made."""

from collections.abc import Sequence
from itertools import product

import numpy as np
from sklearn.dummy import DummyClassifier
from sklearn.svm import SVC

from rpht_bench.errors import ParameterError
from rpht_bench.learners.classification.base import Classifier
from rpht_bench.learners.core.arrays import Floats, Patterns, Rng
from rpht_bench.learners.core.parameters import param


class TunedSVC(Classifier):
    """scikit-learn's RBF support vector machine, with C and γ chosen on the validation set.

    References: Cortes and Vapnik (1995); Chang and Lin (2011), LIBSVM.

    Notes: every pair of C and γ is fitted on the training part, and all the fits count toward its
    time. Of equals, the first wins. Its probabilities are all zero or one.
    """

    C: Sequence[float] = param((10, 100), "the penalties to try", low=1e-12)
    gamma: Sequence[float] = param((0.25, 1, 3), "the values of γ × features to try", low=1e-12)

    def check_params(self) -> None:
        super().check_params()
        for name in ("C", "gamma"):
            if not getattr(self, name):
                raise ParameterError(name, f"{name} must list at least one value")

    def _fit(self, train: Patterns, validation: Patterns, rng: Rng) -> None:
        grid = product(self.C, self.gamma)
        machines = [SVC(C=C, gamma=gamma / self.n_features_in_) for C, gamma in grid]
        if not np.ptp(train.y):
            machines = [DummyClassifier()]  # SVC refuses a single class
        fitted = (machine.fit(train.X, train.y) for machine in machines)
        if len(validation):
            self.machine_ = max(fitted, key=lambda each: each.score(validation.X, validation.y))
        else:
            self.machine_ = next(fitted)
        del self.recursions_, self.hidden_units_  # it has neither, like the other peers

    def _scores(self, X: Floats) -> Floats:
        scores = np.zeros((len(X), len(self.classes_)))
        if len(X):
            scores[np.arange(len(X)), self.machine_.predict(X)] = 1
        return scores
