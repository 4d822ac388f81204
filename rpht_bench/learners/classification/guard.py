"""The promise of Theorem 4.3: an ensemble is kept only if it beats its base learner."""

import warnings
from abc import abstractmethod
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rpht_bench.errors import ParameterError
from rpht_bench.learners.classification.cbp import CBPClassifier
from rpht_bench.learners.classification.neural import GrowingClassifier
from rpht_bench.learners.classification.solvers import Delegate, Solver
from rpht_bench.learners.core.arrays import Floats, Patterns, Rng
from rpht_bench.learners.core.parameters import param
from rpht_bench.learners.core.timing import Stopwatch

_FEWEST_FOR_BASE = 10  # patterns; many classifiers, such as k-NN, cannot work with fewer


class GuardedClassifier(GrowingClassifier):
    """A method implements `_fit_ensemble` and `_ensemble_scores`.

    Attributes after `fit` (all others describe the ensemble, whether or not it was kept):
        fell_back_: the base learner answers, since the ensemble did no better on validation.
        unguarded_seconds_: CPU time of the ensemble alone.
    """

    guard: bool = param(True, "fall back on the base learner unless the ensemble validates better")
    base: Any = param(None, "the base learner: any classifier; CBP if null")

    def check_params(self) -> None:
        super().check_params()
        if self.base is not None and not all(hasattr(self.base, m) for m in ("fit", "predict")):
            raise ParameterError("base", f"base must be a classifier, not {self.base!r}")

    def predict_unguarded(self, X: ArrayLike) -> NDArray[Any]:
        """The ensemble's own answers, even where the guard fell back."""
        return self._winners(self._ensemble_scores, X)

    def _fit(self, train: Patterns, validation: Patterns, rng: Rng) -> None:
        self._n_train = len(train)
        with Stopwatch() as watch:
            self._fit_ensemble(train, validation, rng)
        self.unguarded_seconds_ = watch.seconds
        self.fell_back_: float = False
        if self._guarded and len(validation):
            self.base_ = self._fit_base(train, validation)
            base_scores = self.base_.scores(validation.X, len(self.classes_))
            own_scores = self._ensemble_scores(validation.X)
            self.fell_back_ = validation.mistakes(base_scores) <= validation.mistakes(own_scores)

    def _scores(self, X: Floats) -> Floats:
        if self.fell_back_:
            return self.base_.scores(X, len(self.classes_))
        return self._ensemble_scores(X)

    @property
    def _guarded(self) -> bool:
        return self.guard

    def _fit_base(self, train: Patterns, validation: Patterns) -> Solver:
        """The base learner on the whole problem, just as it would be if run alone."""
        if self.base is not None and np.ptp(train.y):
            return Delegate(self.base, train, validation, self.random_state)
        cbp = CBPClassifier(**self._params_of(CBPClassifier))
        return cbp.network_for(train, validation)

    def _solve(self, train: Patterns, validation: Patterns, rng: Rng) -> Solver:
        """The base learner on a subset, or CBP where it cannot take that subset."""
        if len(train) == self._n_train:
            return self._fit_base(train, validation)
        if self.base is not None and np.ptp(train.y) and len(train) >= _FEWEST_FOR_BASE:
            try:
                return Delegate(self.base, train, validation, int(rng.integers(2**31)))
            except ValueError as error:  # such as too few patterns of some class
                warnings.warn(f"CBP took a subset that base refused: {error}", stacklevel=1)
        return self._grow(train, validation, rng)

    @abstractmethod
    def _fit_ensemble(self, train: Patterns, validation: Patterns, rng: Rng) -> None: ...

    @abstractmethod
    def _ensemble_scores(self, X: Floats) -> Floats: ...
