"""The solutions that a decomposition is made of, and a classifier that routes between them."""

from copy import deepcopy
from typing import Any, TypeAlias

import numpy as np

from rpht_bench.learners.classification.base import Classifier
from rpht_bench.learners.classification.network.perceptron import Network
from rpht_bench.learners.core.arrays import Floats, Indices, Patterns
from rpht_bench.learners.core.estimator import validation_arguments
from rpht_bench.learners.core.recursion import Ensemble


class Delegate:
    """A fitted copy of any scikit-learn-style classifier, which answers as a `Network` does."""

    def __init__(self, learner: Any, train: Patterns, validation: Patterns, seed: int | None):
        self.learner = deepcopy(learner)
        if getattr(learner, "random_state", 0) is None:
            self.learner.random_state = seed
        self.learner.fit(train.X, train.y, **validation_arguments(learner, validation))
        ours = isinstance(self.learner, Classifier)
        self.units: int = self.learner.hidden_units_ if ours else 0
        self.curve = [error * len(train) for error in self.learner.curve_] if ours else []

    def scores(self, X: Floats, n_classes: int) -> Floats:
        scores = np.zeros((len(X), n_classes))
        if len(X) and hasattr(self.learner, "predict_proba") and hasattr(self.learner, "classes_"):
            scores[:, self.learner.classes_] = self.learner.predict_proba(X)
        elif len(X):
            scores[np.arange(len(X)), np.ravel(self.learner.predict(X)).astype(int)] = 1
        return scores


Solver: TypeAlias = Network | Delegate


class RoutedClassifier(Classifier):
    """Keeps an ensemble of solvers, and asks the one that owns an input's nearest pattern."""

    def _keep(self, ensemble: Ensemble[Solver]) -> None:
        self.ensemble_ = ensemble
        self.recursions_ = len(ensemble.levels)
        self.hidden_units_ = sum(expert.model.units for expert in ensemble.experts)
        self.decomposition_ = ensemble.decomposition
        self.curve_ = _training_curve(ensemble)

    def _route(
        self, ensemble: Ensemble[Solver], X: Floats, nearest: Indices | None = None
    ) -> Floats:
        return ensemble.answer(X, lambda model, X: model.scores(X, len(self.classes_)), nearest)


def _training_curve(ensemble: Ensemble[Solver]) -> list[float]:
    """Eq. 4.1 by epoch. A pattern that waits for its solver has no output, so an error of one."""
    waiting = np.ones_like(ensemble.experts[0].rows)
    settled, curve = 0.0, []
    for expert in ensemble.experts:
        own_share = np.sum(expert.rows & waiting) / expert.rows.sum()
        waiting &= ~expert.rows
        errors = own_share * np.array(expert.model.curve)
        curve.append((settled + errors + waiting.sum()) / len(waiting))
        settled += errors[-1:].sum()
    return np.concatenate(curve).tolist()
