"""What every classifier shares: labels of any type in, labels and probabilities out."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rpht_bench.errors import InputError
from rpht_bench.learners.core.arrays import Floats, Indices, Patterns, Rng, deal
from rpht_bench.learners.core.estimator import Estimator


@dataclass(kw_only=True, eq=False)
class Classifier(Estimator, ABC):
    """A method implements `_fit` and `_scores`, on float32 inputs and classes 0, 1, 2, ...

    Attributes after `fit`:
        classes_: the labels, sorted.
        recursions_, hidden_units_: the size of the solution.
        curve_: mean squared training error after each epoch of descent.
        decomposition_: the subset, from 0, that each training pattern went to.
    """

    kind: ClassVar[Literal["classifier"]] = "classifier"
    validates: ClassVar[bool] = True  # False: nothing is held out when no validation set is given

    def fit(
        self,
        X: ArrayLike,
        y: ArrayLike,
        X_val: ArrayLike | None = None,
        y_val: ArrayLike | None = None,
    ) -> Self:
        """Train on X (rows, features). Without `X_val`, a stratified third of it validates."""
        inputs, rng = self._begin_fit(X, np.float32)
        if (X_val is None) != (y_val is None):
            raise InputError("give both X_val and y_val, or neither")
        labels = _as_labels(y, len(inputs))
        if X_val is not None and y_val is not None:
            more = self._inputs(X_val, np.float32)
            if len(more):  # an empty list's float type would otherwise change the labels'
                labels = np.concatenate([labels, _as_labels(y_val, len(more))])
            inputs = np.vstack([inputs, more])
        self.classes_, classes = np.unique(labels, return_inverse=True)
        self.check_problem(len(inputs), self.n_features_in_, len(self.classes_))

        held_out = np.zeros(len(inputs), dtype=bool)
        if X_val is not None:
            held_out[len(inputs) - len(more) :] = True
        elif self.validates:
            # A class's only row is of more use in training.
            held_out = (deal(classes, 3, rng.spawn(1)[0]) == 2) & (
                np.bincount(classes)[classes] > 1
            )
        patterns = Patterns(inputs, classes)
        train, validation = patterns[~held_out], patterns[held_out]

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
        scores = self._scores(self._inputs(X, np.float32)).astype(np.float64)
        scores += np.finfo(np.float64).tiny
        return scores / scores.sum(axis=1, keepdims=True)

    def score(self, X: ArrayLike, y: ArrayLike) -> float:
        """Accuracy."""
        return float(np.mean(self.predict(X) == np.ravel(y)))

    def _winners(self, scores: Callable[[Floats], Floats], X: ArrayLike) -> NDArray[Any]:
        winners = scores(self._inputs(X, np.float32)).argmax(axis=1)
        return self.classes_[winners]

    @abstractmethod
    def _fit(self, train: Patterns, validation: Patterns, rng: Rng) -> None: ...

    @abstractmethod
    def _scores(self, X: Floats) -> Floats:
        """Outputs (rows, classes), none negative; the largest wins."""


def _as_labels(y: ArrayLike, n_rows: int) -> NDArray[Any]:
    labels = np.asarray(y)
    if labels.shape not in ((n_rows,), (n_rows, 1)):
        raise InputError(f"y must hold one label for each of {n_rows} rows, not {labels.shape}")
    if any(label is None or label != label for label in set(labels.ravel().tolist())):
        raise InputError("y has missing labels; drop those rows first")
    return labels.ravel()
