"""What the learners of this package share: they fit several members, and blend their answers."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from itertools import compress
from numbers import Real
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import ClassifierMixin, RegressorMixin
from sklearn.utils.class_weight import compute_class_weight

from rpht_bench.arrays import Floats, Indices, Patterns, Rng
from rpht_bench.errors import InputError, ParameterError
from rpht_bench.learners.core.cost import Meter
from rpht_bench.learners.core.estimator import Estimator
from rpht_bench.learners.core.parameters import param
from rpht_bench.learners.plus.encodings import Rescaling, Thermometer, in_chunks
from rpht_bench.learners.plus.problem import Candidate, Inputs, Member, Problem, with_effects
from rpht_bench.learners.plus.targets import Classes, Quantities, Rows, Target
from rpht_bench.learners.plus.trend import Trend

_MOST_VALIDATION_ROWS = 10_000
_LEADING_ROWS = 3  # of each class come first, so that no sample misses a rare class


@dataclass
class Members:
    """The candidates for a blend by name, and what else was learnt in fitting them."""

    problem: Problem  # as the last of them saw it
    candidates: dict[str, Candidate] = field(default_factory=dict)
    effects: Floats | None = None  # maps the inputs to the extra columns of `problem`
    trend: Trend | None = None
    levels: list[Indices] = field(default_factory=list)  # the rows of `problem` that each one added


class Blend:
    """The fitted model. With no members, it answers with the mean of the targets."""

    def __init__(self, members: Members) -> None:
        problem, candidates = members.problem, members.candidates
        self.members: dict[str, Member] = {name: candidates[name].member for name in candidates}
        self.weights = problem.blend_weights(candidates.values())[0] if candidates else np.zeros(0)
        self._target, self._mean = problem.target, problem.rows[problem.fitted].mean()
        self._encodings: tuple[Thermometer, Rescaling] = problem.thermometer, problem.rescaling
        self._effects, self._trend = members.effects, members.trend

    def __call__(self, X: Floats) -> Floats:
        if not (self.members and len(X)):
            return np.tile(self._mean, (len(X), 1))
        return in_chunks(self._answers, X, size=8192)

    def inputs(self, X: Floats) -> Inputs:
        """Return the rows in the forms that the members read."""
        raw = X if self._effects is None else with_effects(X, self._effects)
        return Inputs(raw, *self._encodings)

    def _answers(self, X: Floats) -> Floats:
        inputs, is_used = self.inputs(X), self.weights > 0
        if not is_used.any():  # the weights of classes may all be zero, if every member misleads
            return np.tile(self._mean, (len(X), 1))
        answers = [member(inputs) for member in compress(self.members.values(), is_used)]
        blended = self._target.blend(np.array(answers), self.weights[is_used])
        return blended + self._trend(X) if self._trend else blended


class Blending(Estimator, ABC):
    """The base of the learners that blend. One `_fit_members` serves both tasks.

    Attributes
    ----------
    members_ : list of str
        The names of the members that were fitted.
    weights_ : ndarray
        The weight of each member in the blend.
    recursions_ : int
        The levels of the first kernel machine's recursion.
    decomposition_ : ndarray
        For each row of X, the level that added it to that machine. It is also 0 for a row that was
        never needed, and −1 for a row that was not fitted.
    fit_seconds_ : float
        The CPU time of `fit`.
    """

    revision = 4

    refit: bool = param(True, "after choosing on the validation rows, fit them too")

    def fit(
        self,
        X: ArrayLike,
        y: ArrayLike,
        X_val: ArrayLike | None = None,
        y_val: ArrayLike | None = None,
        sample_weight: ArrayLike | None = None,
        sample_weight_val: ArrayLike | None = None,
    ) -> Self:
        """Fit the members and their blend.

        Parameters
        ----------
        X : array-like of shape (n_samples, n_features)
            The inputs: numbers of any scale, with no missing values.
        y : array-like of shape (n_samples,)
            The targets.
        X_val, y_val : array-like, default=None
            The rows on which to choose settings and weigh the members. By default they are a
            third of X. With `refit`, the final model is fitted to them too.
        sample_weight, sample_weight_val : array-like, default=None
            The relative weight of each row of X and of `X_val`. The default is 1.

        Returns
        -------
        self : object
            The fitted learner.
        """
        if self.refit and y_val is not None and not np.size(y_val):
            X_val = y_val = None  # no row is lost by holding some out
        train, validation, rng = self._labelled(X, y, X_val, y_val, hold_out=True)
        with Meter() as meter:
            # Number the rows of X from 0, and then those of `X_val`.
            n_rows = len(train) + len(validation)
            numbers = np.append(self.train_rows_, np.delete(np.arange(n_rows), self.train_rows_))
            weights = np.append(
                _checked_weights(sample_weight, self._n_rows, "sample_weight"),
                _checked_weights(sample_weight_val, n_rows - self._n_rows, "sample_weight_val"),
            )
            problem, order = self._problem(train, validation, weights[numbers], rng)
            members = self._fit_members(problem, rng) if problem.is_learnable else Members(problem)
            self.blend_ = Blend(members)
        self.fit_seconds_ = meter.seconds
        self.members_, self.weights_ = list(self.blend_.members), self.blend_.weights

        levels = np.full(n_rows, -1)
        levels[numbers[order[problem.fitted]]] = 0
        for level, rows in enumerate(members.levels):
            levels[numbers[order[rows]]] = level
        self.decomposition_, self.recursions_ = levels[: self._n_rows], int(levels.max()) + 1
        return self

    def _problem(
        self, train: Patterns, validation: Patterns, weights: Floats, rng: Rng
    ) -> tuple[Problem, Indices]:
        """Shuffle and encode the rows. Also return where each of the problem's rows came from."""
        y = np.concatenate([train.y, validation.y])
        strata = y if isinstance(self, ClassifierMixin) else np.zeros(len(y), np.intp)
        rows = rng.permutation(np.flatnonzero(weights))
        fitted, held_out = rows[rows < len(train)], rows[rows >= len(train)]
        can_judge = np.arange(len(held_out)) < _MOST_VALIDATION_ROWS
        if self.refit:
            # A class that the trial fits have never seen would only mislead their calibration.
            can_judge &= np.isin(strata[held_out], strata[fitted])
            fitted = np.append(fitted, held_out[~can_judge])
        if not len(fitted):
            raise InputError("sample_weight is zero for every training row; one must be above zero")

        order = np.append(fitted[_leaders_first(strata[fitted])], held_out[can_judge])
        learnt = order if self.refit else fitted
        target = self._new_target(y[learnt], weights[learnt])
        X = np.vstack([train.X, validation.X])[order]
        relative_weights = np.maximum(weights[order] / weights[order].mean(), 1e-9)
        problem_rows = Rows(X, target.encode(y[order]), relative_weights.astype(np.float32))
        return Problem.of(problem_rows, len(fitted), target, self.refit), order

    @abstractmethod
    def _new_target(self, y: NDArray[Any], weights: Floats) -> Target: ...

    @abstractmethod
    def _fit_members(self, problem: Problem, rng: Rng) -> Members: ...


class BlendingClassifier(ClassifierMixin, Blending):
    """The base of the classifiers that blend.

    Attributes
    ----------
    classes_ : ndarray
        The labels, sorted.
    """

    class_weight: Any = param(
        None, "'balanced', or a weight for each label; it multiplies the class's probability"
    )

    def check_params(self) -> None:
        super().check_params()
        given = self.class_weight
        is_mapping = isinstance(given, dict) and all(
            isinstance(weight, Real) and 0 <= float(weight) < np.inf for weight in given.values()
        )
        if not (is_mapping or given is None or given == "balanced"):
            expected = "'balanced', or a weight of at least 0 for each label"
            raise ParameterError("class_weight", f"class_weight must be {expected}, not {given!r}")

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """Predict the label of each row of X."""
        winners = self.predict_proba(X).argmax(axis=1)
        return self.classes_[winners]

    def predict_proba(self, X: ArrayLike) -> Floats:
        """Return the probability (rows, classes) of each class. It is calibrated on validation."""
        inputs = self._inputs(X)
        # Weighting a class in the log loss multiplies its best probability by that weight.
        scores = self.blend_(inputs) * self._class_weights + np.finfo(np.float64).tiny
        return scores / scores.sum(axis=1, keepdims=True)

    def _new_target(self, y: NDArray[Any], weights: Floats) -> Target:
        classes = self.classes_
        if self.class_weight == "balanced":
            totals = np.bincount(y, weights, minlength=len(classes))
            self._class_weights = np.divide(1, totals, out=np.zeros(len(classes)), where=totals > 0)
        else:
            weight = self.class_weight
            self._class_weights = compute_class_weight(weight, classes=classes, y=classes)
        return Classes(len(classes))


class BlendingRegressor(RegressorMixin, Blending):
    def predict(self, X: ArrayLike) -> Floats:
        """Predict the target of each row of X."""
        inputs = self._inputs(X)
        return self._quantities.decode(self.blend_(inputs))

    def _new_target(self, y: NDArray[Any], weights: Floats) -> Target:
        self._quantities = Quantities(y)
        return self._quantities


def _checked_weights(weights: ArrayLike | None, n_rows: int, name: str) -> Floats:
    values = np.asarray(1 if weights is None else weights, np.float64)
    if values.ndim and values.shape != (n_rows,):
        raise InputError(f"{name} has the shape {values.shape}, but there are {n_rows} rows")
    if not np.all(np.isfinite(values) & (values >= 0)):
        raise InputError(f"{name} has a negative, infinite or missing value; give numbers from 0")
    return np.broadcast_to(values, n_rows)


def _leaders_first(strata: Indices) -> Indices:
    """Return an order that moves the first few rows of each stratum to the front."""
    by_stratum = np.argsort(strata, kind="stable")
    ordered = strata[by_stratum]
    is_leader = np.empty(len(strata), bool)
    is_leader[by_stratum] = np.arange(len(strata)) - ordered.searchsorted(ordered) < _LEADING_ROWS
    return np.argsort(~is_leader, kind="stable")
