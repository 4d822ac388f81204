"""The promise of Theorem 4.3: an ensemble is kept only if it beats its base learner."""

import warnings
from abc import abstractmethod
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rpht_bench.arrays import Floats, Patterns, Rng
from rpht_bench.learners.classification.base import Classifier, Solver
from rpht_bench.learners.classification.cbp import CBPClassifier
from rpht_bench.learners.classification.delegate import Delegate, check_classifier, fitted, seeded
from rpht_bench.learners.classification.network.constructive import Growth, solve
from rpht_bench.learners.core.cost import Meter
from rpht_bench.learners.core.parameters import param

_FEWEST_FOR_BASE = 10  # patterns; many classifiers, such as k-NN, cannot work with fewer


class GuardedClassifier(Growth, Classifier):
    """An ensemble that gives way to its base learner unless it does better on the validation set.

    A method implements `_fit_ensemble` and `_ensemble_scores`.

    Attributes
    ----------
    fell_back_ : bool
        Whether the base learner answers. The size and decomposition describe the ensemble anyway.
    guard_errors_ : dict or None
        The validation errors, in %, of `base` and `ensemble`, or None without the guard.
    base_ : classifier or None
        The base learner fitted on the whole problem, or None if it was never needed. Its labels are
        indices into `classes_`.
    unguarded_cost_ : Cost
        The cost of the ensemble alone.
    unguarded_seconds_ : float
        The CPU time in `unguarded_cost_`.
    """

    guard: bool = param(True, "fall back on the base learner unless the ensemble validates better")
    base: Any = param(None, "the base learner: any classifier; CBP if null")

    def check_params(self) -> None:
        super().check_params()
        check_classifier("base", self.base)

    @property
    def is_guarded(self) -> bool:
        return bool(self.guard)

    @property
    def unguarded_seconds_(self) -> float:
        return self.unguarded_cost_.seconds

    def base_learner(self) -> Any:
        """Return the unfitted learner that `fit` would train on the whole problem."""
        return self._cbp() if self.base is None else seeded(self.base, self.random_state)

    def fit(
        self,
        X: ArrayLike,
        y: ArrayLike,
        X_val: ArrayLike | None = None,
        y_val: ArrayLike | None = None,
    ) -> Self:
        """Train on X (rows, features). Without `X_val`, a stratified third of it validates."""
        train, validation, rng = self._labelled(X, y, X_val, y_val, hold_out=True)
        self.base_: Any = None
        self._given = train, validation
        try:
            return self._fit_checked(train, validation, rng)
        finally:
            del self._given

    def predict_unguarded(self, X: ArrayLike) -> NDArray[Any]:
        """Predict with the ensemble, even if the guard fell back."""
        return self._winners(self._ensemble_scores, X)

    def _fit(self, train: Patterns, validation: Patterns, rng: Rng) -> None:
        with Meter() as meter:
            self._fit_ensemble(train, validation, rng)
        self.unguarded_cost_ = meter.cost
        self.fell_back_: float = False
        self.guard_errors_: dict[str, float] | None = None
        if self.is_guarded and len(validation):
            base = validation.mistakes(self._ask(self._base_solver(), validation.X))
            ensemble = validation.mistakes(self._ensemble_scores(validation.X))
            self.fell_back_ = base <= ensemble
            percent = 100 / len(validation)
            self.guard_errors_ = {"base": percent * base, "ensemble": percent * ensemble}

    def _scores(self, X: Floats) -> Floats:
        if self.fell_back_:
            return self._ask(self._base_solver(), X)
        return self._ensemble_scores(X)

    def _base_solver(self) -> Solver:
        """Return the base learner on the whole problem, fitted on first use as if run alone."""
        if self.base_ is None:
            self.base_ = self._fit_base(*self._given)
            delegate = Delegate(self.base_, len(self.train_rows_), self._offset)
            self._whole: Solver = self.base_.network_ if self.base is None else delegate
        return self._whole

    def _fit_base(self, train: Patterns, validation: Patterns) -> Any:
        if self.base is None or not np.ptp(train.y):  # many classifiers refuse a single class
            return self._cbp().fit(train.X, train.y, validation.X, validation.y)
        return fitted(self.base_learner(), train, validation)

    def _cbp(self) -> CBPClassifier:
        cbp = CBPClassifier(**self._params_of(CBPClassifier))
        cbp._first_class_is_implicit = self._first_class_is_implicit
        return cbp

    def _is_whole_problem(self, train: Patterns) -> bool:
        """Tell whether these are all the training patterns, which a subclass may have altered."""
        whole = self._given[0]
        return np.array_equal(train.y, whole.y) and np.array_equal(train.X, self._centred(whole.X))

    def _solve(self, train: Patterns, validation: Patterns, rng: Rng, all_outputs: bool) -> Solver:
        """Fit the base learner on a subset, or CBP where the base learner cannot take it."""
        if self._is_whole_problem(train):
            return self._base_solver()
        if self.base is not None and np.ptp(train.y) and len(train) >= _FEWEST_FOR_BASE:
            learner = seeded(self.base, int(rng.integers(2**31)))
            uncentred = (Patterns(part.X + self._offset, part.y) for part in (train, validation))
            try:
                return Delegate(fitted(learner, *uncentred), len(train), self._offset)
            except ValueError as error:  # such as too few patterns of some class
                warnings.warn(f"CBP took a subset that base refused: {error}", stacklevel=1)
        return solve(self, train, validation, self._outputs(train, all_outputs), rng)

    @abstractmethod
    def _fit_ensemble(self, train: Patterns, validation: Patterns, rng: Rng) -> None: ...

    @abstractmethod
    def _ensemble_scores(self, X: Floats) -> Floats: ...
