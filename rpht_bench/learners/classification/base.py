"""What every classifier shares: labels of any type in, labels and probabilities out."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import ClassifierMixin

from rpht_bench.learners.core.arrays import Floats, Indices, Patterns, Rng
from rpht_bench.learners.core.estimator import Estimator


class Classifier(ClassifierMixin, Estimator, ABC):
    """A method implements `_fit` and `_scores`, on float32 inputs and classes 0, 1, 2, ...

    Attributes after `fit`:
        classes_: the labels, sorted.
        recursions_, hidden_units_: the size of the solution.
        curve_: mean squared training error after each epoch of descent.
        decomposition_: the subset, from 0, that each training pattern went to.
    """

    validates: ClassVar[bool] = True  # False: nothing is held out when no validation set is given

    def fit(
        self,
        X: ArrayLike,
        y: ArrayLike,
        X_val: ArrayLike | None = None,
        y_val: ArrayLike | None = None,
    ) -> Self:
        """Train on X (rows, features). Without `X_val`, a stratified third of it validates."""
        train, validation, rng = self._labelled(X, y, X_val, y_val, hold_out=self.validates)
        train, validation = (Patterns(p.X.astype(np.float32), p.y) for p in (train, validation))

        self.recursions_ = 1
        self.hidden_units_ = 0
        self.curve_: list[float] = []
        self.decomposition_: Indices = np.zeros(len(train), dtype=np.intp)
        self._fit(train, validation, rng)
        return self

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        return self._winners(self._scores, X)

    def predict_proba(self, X: ArrayLike) -> Floats:
        """The outputs (rows, classes), scaled to sum to one. They are not calibrated."""
        scores = self._scores(self._inputs(X).astype(np.float32)).astype(np.float64)
        scores += np.finfo(np.float64).tiny
        return scores / scores.sum(axis=1, keepdims=True)

    def _winners(self, scores: Callable[[Floats], Floats], X: ArrayLike) -> NDArray[Any]:
        winners = scores(self._inputs(X).astype(np.float32)).argmax(axis=1)
        return self.classes_[winners]

    @abstractmethod
    def _fit(self, train: Patterns, validation: Patterns, rng: Rng) -> None: ...

    @abstractmethod
    def _scores(self, X: Floats) -> Floats:
        """Outputs (rows, classes), none negative; the largest wins."""
