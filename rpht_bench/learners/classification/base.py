"""What every classifier shares: labels of any type in, labels and probabilities out."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import ClassifierMixin

from rpht_bench.learners.core.arrays import Floats, Indices, Patterns, Rng
from rpht_bench.learners.core.estimator import Estimator
from rpht_bench.learners.core.parameters import param
from rpht_bench.learners.core.timing import Stopwatch

_FAR = 3  # standard deviations from zero, beyond which an input's mean is taken off


class Classifier(ClassifierMixin, Estimator, ABC):
    """A method implements `_fit` and `_scores`, on float32 inputs and classes 0, 1, 2, ...

    Attributes after `fit`:
        classes_: the labels, sorted.
        recursions_, hidden_units_: the size of the solution.
        curve_: mean squared training error after each epoch of descent.
        decomposition_: the subset, from 0, that each row went to; −1 if it was held out.
        fit_seconds_: CPU time.
    """

    validates: ClassVar[bool] = True  # False: nothing is held out when no validation set is given

    centre: bool = param(True, "centre each input whose mean is over three deviations from zero")

    def fit(
        self,
        X: ArrayLike,
        y: ArrayLike,
        X_val: ArrayLike | None = None,
        y_val: ArrayLike | None = None,
    ) -> Self:
        """Train on X (rows, features). Without `X_val`, a stratified third of it validates."""
        return self._fit_checked(*self._labelled(X, y, X_val, y_val, hold_out=self.validates))

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        return self._winners(self._scores, X)

    def predict_proba(self, X: ArrayLike) -> Floats:
        """The outputs (rows, classes), scaled to sum to one. They are not calibrated."""
        scores = self._scores(self._single(self._inputs(X))).astype(np.float64)
        scores += np.finfo(np.float64).tiny
        return scores / scores.sum(axis=1, keepdims=True)

    def _fit_checked(self, train: Patterns, validation: Patterns, rng: Rng) -> Self:
        with Stopwatch() as watch:
            mean = train.X.mean(axis=0)
            self._offset = np.where(self.centre & (abs(mean) > _FAR * train.X.std(axis=0)), mean, 0)
            train, validation = (Patterns(self._single(p.X), p.y) for p in (train, validation))
            self.recursions_ = 1
            self.hidden_units_ = 0
            self.curve_: list[float] = []
            self.decomposition_: Indices = np.zeros(len(train), dtype=np.intp)
            self._fit(train, validation, rng)
        self.fit_seconds_ = watch.seconds
        of_training, self.decomposition_ = self.decomposition_, np.full(self._n_rows, -1)
        self.decomposition_[self.train_rows_] = of_training
        return self

    def _single(self, X: Floats) -> Floats:
        """In single precision, which would lose the digits beside a large offset."""
        return (X - self._offset).astype(np.float32)

    def _winners(self, scores: Callable[[Floats], Floats], X: ArrayLike) -> NDArray[Any]:
        winners = scores(self._single(self._inputs(X))).argmax(axis=1)
        return self.classes_[winners]

    @abstractmethod
    def _fit(self, train: Patterns, validation: Patterns, rng: Rng) -> None: ...

    @abstractmethod
    def _scores(self, X: Floats) -> Floats:
        """Outputs (rows, classes), none negative; the largest wins."""
