"""The base class of all learners: input checks, the random seed and the validation set."""

from copy import deepcopy
from inspect import signature
from typing import Any, ClassVar

import numpy as np
from numpy.random import RandomState
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, is_classifier
from sklearn.utils import assert_all_finite
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from rpht_bench.arrays import Floats, Indices, Mask, Patterns, Rng, assign_folds
from rpht_bench.duplicates import first_copies
from rpht_bench.errors import InputError
from rpht_bench.learners.core.parameters import Parameters, param


class Estimator(Parameters, BaseEstimator):
    """A scikit-learn estimator whose parameters are declared with `param`."""

    # Stored runs are keyed on the revision. Raise it when a learner's results change.
    revision: ClassVar[int] = 1
    _input_checks: ClassVar[dict[str, Any]] = {"dtype": np.float64, "order": "C"}

    random_state: int | RandomState | None = param(
        0, "random seed; an experiment sets it for each run", low=0
    )

    def _unlabelled(self, X: ArrayLike) -> tuple[Floats, Rng]:
        """Start an unsupervised fit, and return the checked inputs and a random generator."""
        self.check_params()
        inputs = validate_data(self, X, **self._input_checks)
        self.check_problem(len(inputs), inputs.shape[1], 0)
        return inputs, self._new_rng()

    def _labelled(
        self,
        X: ArrayLike,
        y: ArrayLike,
        X_val: ArrayLike | None = None,
        y_val: ArrayLike | None = None,
        *,
        hold_out: bool = False,
    ) -> tuple[Patterns, Patterns, Rng]:
        """Start a supervised fit, and return the training set, validation set and random generator.

        A classifier's labels become indices into `classes_`. With `hold_out` and no `X_val`, a
        stratified third of the rows is the validation set. `train_rows_` lists the other rows of X.
        """
        self.check_params()
        train, validation = self._checked_sets(X, y, X_val, y_val)
        rng, n_rows = self._new_rng(), len(train)
        inputs, targets = train.X, train.y
        if len(validation):
            inputs = np.vstack([inputs, validation.X])
            targets = np.concatenate([targets, validation.y])

        strata = np.zeros(len(targets), dtype=np.intp)
        if is_classifier(self):
            self.classes_, strata = np.unique(targets, return_inverse=True)
            targets = strata
        self.check_problem(len(inputs), inputs.shape[1], len(getattr(self, "classes_", ())))

        held_out = np.arange(len(inputs)) >= n_rows
        if hold_out and X_val is None:
            # Spawn from a copy, so that the fit is the same as if these rows came as `X_val`.
            held_out = _stratified_third(inputs, strata, deepcopy(rng).spawn(1)[0])
        self.train_rows_ = np.flatnonzero(~held_out)
        self._n_rows = n_rows
        patterns = Patterns(inputs, targets)
        return patterns[~held_out], patterns[held_out], rng

    def _by_given_row(self, values: Indices) -> Indices:
        """Reindex the training patterns' values by the rows given to `fit`. Other rows get −1."""
        entries = np.full(self._n_rows, -1)
        entries[self.train_rows_] = values
        return entries

    def _inputs(self, X: ArrayLike) -> Floats:
        """Check new inputs against those that `fit` saw, and return them as an array."""
        check_is_fitted(self)
        return validate_data(self, X, reset=False, ensure_min_samples=0, **self._input_checks)

    def _checked_sets(
        self, X: ArrayLike, y: ArrayLike, X_val: ArrayLike | None, y_val: ArrayLike | None
    ) -> tuple[Patterns, Patterns]:
        """Check and return the training set, and the validation set, which may be empty."""
        if (X_val is None) != (y_val is None):
            raise InputError("give both X_val and y_val, or neither")
        train = self._checked(X, y, reset=True)
        if X_val is None or y_val is None or not np.size(y_val):
            return train, train[:0]
        validation = self._checked(X_val, y_val, reset=False)
        if isinstance(train.y[0], str) != isinstance(validation.y[0], str):
            raise InputError("y and y_val must both hold text, or both hold numbers")
        return train, validation

    def _checked(self, X: ArrayLike, y: ArrayLike, reset: bool) -> Patterns:
        inputs, targets = validate_data(self, X, y, reset=reset, **self._input_checks)
        if targets.dtype == object and any(target is None for target in targets):
            raise InputError("y has missing labels; drop those rows first")
        if is_classifier(self):
            check_classification_targets(targets)
        else:  # objects and text were not checked as numbers
            targets = targets.astype(np.float64)
            assert_all_finite(targets, input_name="y")
        return Patterns(inputs, targets)

    def _new_rng(self) -> Rng:
        seed = self.random_state
        return np.random.default_rng(seed.randint(2**31) if isinstance(seed, RandomState) else seed)


def _stratified_third(X: Floats, strata: Indices, rng: Rng) -> Mask:
    """Choose the validation rows. Copies of a row stay together, or memorising would validate."""
    keys = first_copies(X) * len(X) + strata
    _, distinct, copy_of = np.unique(keys, return_index=True, return_inverse=True)
    strata = strata[distinct]
    is_alone = np.bincount(strata)[strata] == 1  # the only row of a class must train
    return ((assign_folds(strata, 3, rng) == 2) & ~is_alone)[copy_of]


def validation_arguments(learner: Any, validation: Patterns) -> dict[str, Any]:
    """Return the keywords that pass a validation set to a learner's `fit`, if it takes one."""
    # scikit-learn's boosting has such arguments too, but refuses them without early stopping.
    from_sklearn = type(learner).__module__.startswith("sklearn.")
    if from_sklearn or not len(validation) or "X_val" not in signature(learner.fit).parameters:
        return {}
    return {"X_val": validation.X, "y_val": validation.y}
