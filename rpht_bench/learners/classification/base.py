"""The base class of the classifiers, which encodes the labels and centres the inputs."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, ClassVar, Protocol, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import ClassifierMixin

from rpht_bench.arrays import Floats, Indices, Patterns, Rng
from rpht_bench.errors import InputError
from rpht_bench.learners.classification.network.perceptron import Network
from rpht_bench.learners.core.cost import Meter
from rpht_bench.learners.core.estimator import Estimator
from rpht_bench.learners.core.parameters import param

_FAR = 3  # an input is centred if its mean is more standard deviations than this from zero


class Solver(Protocol):
    """The model that answers for a subset: a network, or a `Delegate` for any classifier."""

    @property
    def units(self) -> int: ...

    @property
    def curve(self) -> list[float]: ...

    def scores(self, X: Floats, n_classes: int) -> Floats: ...


class Classifier(ClassifierMixin, Estimator, ABC):
    """The base of every classifier.

    A method implements `_fit` and `_scores`, on float32 inputs and the classes 0, 1, 2, ...

    Attributes
    ----------
    classes_ : ndarray
        The labels, sorted.
    recursions_, hidden_units_ : int
        The size of the solution.
    curve_ : list of float
        The mean squared training error after each epoch of descent.
    decomposition_ : ndarray
        The subset, from 0, that each row went to, or −1 if the row was held out.
    cost_ : Cost
        The CPU seconds, passes and weighted passes of `fit`, in series and in parallel.
    fit_seconds_, parallel_seconds_ : float
        The two times in `cost_`.
    """

    revision = 2
    validates: ClassVar[bool] = True  # False: nothing is held out when no validation set is given
    _precision: ClassVar[type] = np.float32
    # In a module of OP-RPHS, class 0 may have no output, and win where none is on (section 7.3).
    _first_class_is_implicit = False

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
        """Predict the label of each row of X."""
        return self._winners(self._scores, X)

    def predict_proba(self, X: ArrayLike) -> Floats:
        """Return the outputs (rows, classes), scaled to sum to one. They are not calibrated."""
        scores = self._scores(self._centred(self._inputs(X))).astype(np.float64)
        scores += np.finfo(np.float64).tiny
        return scores / scores.sum(axis=1, keepdims=True)

    @property
    def fit_seconds_(self) -> float:
        return self.cost_.seconds

    @property
    def parallel_seconds_(self) -> float:
        return self.cost_.parallel_seconds

    def _fit_checked(self, train: Patterns, validation: Patterns, rng: Rng) -> Self:
        with Meter() as meter:
            _check_range(train.X)
            mean = train.X.mean(axis=0)
            self._offset = np.where(self.centre & (abs(mean) > _FAR * train.X.std(axis=0)), mean, 0)
            train, validation = (Patterns(self._centred(p.X), p.y) for p in (train, validation))
            self.recursions_ = 1
            self.hidden_units_ = 0
            self.curve_: list[float] = []
            self.decomposition_: Indices = np.zeros(len(train), dtype=np.intp)
            self._fit(train, validation, rng)
        self.cost_ = meter.cost
        self.decomposition_ = self._by_given_row(self.decomposition_)
        return self

    def _centred(self, X: Floats) -> Floats:
        """Remove large offsets, which would cost digits, and convert to the working precision."""
        return (X - self._offset).astype(self._precision)

    def _training_patterns(self, X: ArrayLike, y: ArrayLike) -> Patterns:
        """Rebuild the patterns that `_fit` trained on, from the arguments of `fit`."""
        patterns = Patterns(self._centred(self._inputs(X)), self.classes_.searchsorted(np.ravel(y)))
        return patterns[self.train_rows_]

    def _winners(self, scores: Callable[[Floats], Floats], X: ArrayLike) -> NDArray[Any]:
        winners = scores(self._centred(self._inputs(X))).argmax(axis=1)
        return self.classes_[winners]

    def _outputs(self, train: Patterns, all_outputs: bool = False) -> Indices:
        """Return the classes that a network for these patterns has outputs for."""
        classes = np.arange(len(self.classes_)) if all_outputs else np.unique(train.y)
        return classes[classes != 0] if self._first_class_is_implicit else classes

    def _ask(self, solver: Solver, X: Floats) -> Floats:
        scores = solver.scores(X, len(self.classes_))
        if self._first_class_is_implicit and isinstance(solver, Network):
            scores[:, 0] = 1 - scores[:, 1:].max(axis=1)
        return scores

    @abstractmethod
    def _fit(self, train: Patterns, validation: Patterns, rng: Rng) -> None: ...

    @abstractmethod
    def _scores(self, X: Floats) -> Floats:
        """Return the outputs (rows, classes). None is negative, and the largest wins."""


def _check_range(X: Floats) -> None:
    """Refuse a value that single precision would turn into infinity, and the fit into NaN."""
    largest = np.maximum(X.max(axis=0), -X.min(axis=0))
    columns = np.flatnonzero(largest > np.finfo(np.float32).max)
    if len(columns):
        raise InputError(
            f"column {columns[0]} of X reaches ±{largest[columns[0]]:.1e}, beyond single "
            "precision; rescale it, or take its logarithm"
        )
