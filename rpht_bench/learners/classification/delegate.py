"""Any classifier, in the place of one of the thesis's networks."""

from copy import deepcopy
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.base import RegressorMixin

from rpht_bench.arrays import Floats, Patterns
from rpht_bench.errors import InputError, ParameterError
from rpht_bench.learners.classification.base import Classifier, Solver
from rpht_bench.learners.classification.network.perceptron import Network
from rpht_bench.learners.core.estimator import validation_arguments


@dataclass(frozen=True)
class Delegate:
    """Any fitted scikit-learn-style classifier, made to answer as a `Network` does."""

    learner: Any
    n_patterns: int  # that it trained on
    offset: Floats  # added to our centred inputs, since it was fitted on the original ones

    @property
    def units(self) -> int:
        return getattr(self.learner, "hidden_units_", 0) if self._is_built_in else 0

    @property
    def curve(self) -> list[float]:
        return (
            [error * self.n_patterns for error in self.learner.curve_] if self._is_built_in else []
        )

    @property
    def _is_built_in(self) -> bool:
        return isinstance(self.learner, Classifier)

    def scores(self, X: Floats, n_classes: int) -> Floats:
        learner, X, scores = self.learner, X + self.offset, np.zeros((len(X), n_classes))
        if len(X) and hasattr(learner, "predict_proba") and hasattr(learner, "classes_"):
            scores[:, np.asarray(learner.classes_, np.intp)] = learner.predict_proba(X)
        elif len(X):
            scores[np.arange(len(X)), np.ravel(learner.predict(X)).astype(np.intp)] = 1
        return scores


def as_solver(model: Any, train: Patterns, step: str) -> Solver:
    """Adapt the model that a step of RPHS, which may be a user's, returned for these patterns."""
    if isinstance(model, Network | Delegate):
        return model
    if not hasattr(model, "predict"):
        raise InputError(f"{step} must return a network or a fitted classifier, not {model!r}")
    return Delegate(model, len(train), offset=np.zeros(train.X.shape[1], train.X.dtype))


def check_classifier(name: str, value: Any) -> None:
    """Refuse a parameter's value unless it is None or a classifier."""
    if isinstance(value, type):
        raise ParameterError(name, f"{name} must be an object, so write {value.__name__}()")
    has_methods = hasattr(value, "fit") and hasattr(value, "predict")
    if value is not None and (not has_methods or isinstance(value, RegressorMixin)):
        problem = f"{name} must be a classifier, with fit and predict, not {value!r}"
        raise ParameterError(name, problem)


def seeded(learner: Any, seed: Any) -> Any:
    """Copy a learner, and fill every unset `random_state` with `seed`, a pipeline's steps too."""
    copy = deepcopy(learner)
    parts = copy.get_params().values() if hasattr(copy, "get_params") else ()
    for part in (copy, *parts):
        if getattr(part, "random_state", 0) is None:
            part.random_state = seed
    return copy


def fitted(learner: Any, train: Patterns, validation: Patterns) -> Any:
    """Fit any learner, and give it the validation set if it takes one."""
    arguments = validation_arguments(learner, validation)
    if arguments and getattr(learner, "refit", False) is True:
        learner.refit = False  # or the guard would judge it on rows that it had trained on
    learner.fit(train.X, train.y, **arguments)
    return learner
