"""A user's class that runs in experiments, as a step that a scikit-learn pipeline accepts."""

from copy import deepcopy
from inspect import Parameter, signature
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin, is_classifier
from sklearn.utils.metaestimators import available_if

from rpht_bench.arrays import Floats, assign_folds
from rpht_bench.data.dataset import TaskName


def adapted(learner: Any, task: TaskName, seed: int) -> Any:
    """The learner itself, if a pipeline can use it as it is."""
    if task == "clustering" or (isinstance(learner, BaseEstimator) and not _validates(learner)):
        return learner
    return (AdaptedClassifier if task == "classification" else AdaptedRegressor)(learner, seed)


class _Adapted(BaseEstimator):
    def __init__(self, learner: Any, random_state: int = 0) -> None:
        self.learner = learner
        self.random_state = random_state

    def fit(self, X: Floats, y: ArrayLike, **arguments: Any) -> Self:
        """As in a run, classes are numbered. A third validates, if the learner insists on it."""
        targets, strata = np.asarray(y), np.zeros(len(X), np.intp)
        if is_classifier(self):
            self.classes_, strata = np.unique(targets, return_inverse=True)
            targets = strata
        held_out = np.zeros(len(X), bool)
        if _validates(self.learner):
            third = assign_folds(strata, 3, np.random.default_rng(self.random_state)) == 2
            held_out = third & (np.bincount(strata)[strata] > 1)  # so that no number is skipped
            arguments |= {"X_val": X[held_out], "y_val": targets[held_out]}
        self.learner_ = deepcopy(self.learner)
        self.learner_.fit(X[~held_out], targets[~held_out], **arguments)
        return self


class AdaptedClassifier(ClassifierMixin, _Adapted):
    def predict(self, X: Floats) -> NDArray[Any]:
        return labelled(self.learner_.predict(X), self.classes_)

    @available_if(lambda self: hasattr(self.learner, "predict_proba"))
    def predict_proba(self, X: Floats) -> Floats:
        return np.asarray(self.learner_.predict_proba(X))


class AdaptedRegressor(RegressorMixin, _Adapted):
    def predict(self, X: Floats) -> Floats:
        return np.ravel(self.learner_.predict(X))


def labelled(answers: ArrayLike, classes: NDArray[Any]) -> NDArray[Any]:
    """The classes that a learner's numbers stand for."""
    if not np.isin(answers, range(len(classes))).all():
        raise ValueError("predict must answer with the classes that fit was given")
    return classes[np.ravel(answers).astype(int)]


def _validates(learner: Any) -> bool:
    validation = signature(learner.fit).parameters.get("X_val")
    return validation is not None and validation.default is Parameter.empty
