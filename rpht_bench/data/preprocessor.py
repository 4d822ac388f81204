"""The transformer that imputes, encodes and scales, from the training rows' statistics alone."""

from collections.abc import Sequence
from itertools import compress
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.preprocessing import OneHotEncoder, TargetEncoder

from rpht_bench.arrays import Floats
from rpht_bench.data import limits
from rpht_bench.data.dataset import Dataset, Scaling, TaskName

_ENCODING_FOLDS = 10
_REGRESSION_ROWS = 20_000  # enough to estimate the linear effect of the other features


class Preprocessor(TransformerMixin, BaseEstimator):
    """Turn an array laid out like `Dataset.X` into the finite numbers that a learner takes.

    The output has, in order: the numbers, imputed with the median and scaled; the one-hot
    categories; an indicator for each number that is missing in any training row; and the target
    encodings of the wide features. No value is clipped.

    Use `fit_transform` for the training rows. It encodes each row without that row's own target.

    Parameters
    ----------
    categorical : sequence of int
        The columns that hold category codes.
    scaling : {"standard", "minmax", "none"}
        How to scale the numbers.
    task : {"classification", "regression", "clustering", "curve"}
        What `y` holds. Clustering ignores `y`.
    wide : sequence of int
        The categorical columns that have too many categories for one-hot encoding.
    max_categories : int
        The most columns that one categorical column may become.
    """

    def __init__(
        self,
        categorical: Sequence[int] = (),
        scaling: Scaling = "standard",
        task: TaskName = "classification",
        wide: Sequence[int] = (),
        max_categories: int = limits.MAX_CATEGORIES,
    ) -> None:
        self.categorical = categorical
        self.scaling = scaling
        self.task = task
        self.wide = wide
        self.max_categories = max_categories

    @classmethod
    def for_dataset(cls, data: Dataset, scaling: Scaling = "standard") -> Self:
        """Return an unfitted preprocessor for the columns and task of `data`."""
        return cls(data.text_features, scaling, data.task, data.wide_features, data.max_categories)

    def fit(self, X: Floats, y: ArrayLike | None = None) -> Self:
        self.fit_transform(X, y)
        return self

    def fit_transform(
        self, X: Floats, y: ArrayLike | None = None, n_train: int | None = None
    ) -> Floats:
        """Fit, and transform the same rows without leaking any row's target into its inputs.

        The rows after the first `n_train` are a validation set. Only `transform` encodes by their
        targets.
        """
        X = np.asarray(X, float)
        targets = self._targets_to_encode(y)
        self.n_features_in_ = X.shape[1]
        self.numeric_ = sorted(set(range(X.shape[1])) - set(self.categorical))
        self.target_encoded_ = [] if targets is None else list(self.wide)
        self.one_hot_ = [c for c in self.categorical if c not in self.target_encoded_]

        numbers = X[:, self.numeric_]
        self.has_missing_ = np.asarray(np.isnan(numbers).any(axis=0))
        self.medians_ = _medians(numbers)
        self.scaler_ = _Scaler(self._impute(numbers), self.scaling)
        if self.one_hot_:
            encoder = OneHotEncoder(
                handle_unknown="ignore", sparse_output=False, max_categories=self.max_categories
            )
            self.one_hot_encoder_ = encoder.set_output(transform="default").fit(X[:, self.one_hot_])
        inputs = self._transform_without_targets(X)
        if targets is None:
            return inputs

        if self.task == "regression":
            # Otherwise the other features' effects would be noise in the mean of a small category.
            targets = _linear_residuals(inputs, targets)
        codes = X[:, self.target_encoded_]
        self.target_means_ = _TargetMeans(codes, targets)
        encoded = _cross_fitted_means(codes[:n_train], targets[:n_train])
        if len(encoded) < len(codes):
            training_means = _TargetMeans(codes[:n_train], targets[:n_train])
            encoded = np.vstack([encoded, training_means.transform(codes[n_train:])])
        self.encoding_scaler_ = _Scaler(encoded, self.scaling)
        return np.hstack([inputs, self.encoding_scaler_.transform(encoded)])

    def transform(self, X: Floats) -> Floats:
        X = np.asarray(X, float)
        inputs = self._transform_without_targets(X)
        if not self.target_encoded_:
            return inputs
        encoded = self.target_means_.transform(X[:, self.target_encoded_])
        return np.hstack([inputs, self.encoding_scaler_.transform(encoded)])

    def output_names(self, data: Dataset) -> list[str]:
        """Name the output columns after those of `data`, as scikit-learn's transformers would."""
        numeric = [data.features[column] for column in self.numeric_]
        names = numeric.copy()
        for position, column in enumerate(self.one_hot_):
            names += [f"{data.features[column]}_{name}" for name in self._one_hot(data, position)]
        names += [f"missingindicator_{name}" for name in compress(numeric, self.has_missing_)]
        wide = [data.features[column] for column in self.target_encoded_]
        if not wide or len(self.target_means_.encoders) == 1:
            return names + wide
        classes = [data.classes[number] for number in self.encoded_classes_]
        return names + [f"{name}_{label}" for label in classes for name in wide]

    def _one_hot(self, data: Dataset, position: int) -> list[str]:
        """List the categories that have a column, for the one-hot feature at `position`."""
        categories = data.categories[self.one_hot_[position]]
        codes = self.one_hot_encoder_.categories_[position]
        names = ["nan" if np.isnan(code) else categories[int(code)] for code in codes]
        rare = self.one_hot_encoder_.infrequent_categories_[position]
        if rare is None:
            return names
        is_frequent = ~np.isin(np.nan_to_num(codes, nan=-1), np.nan_to_num(rare, nan=-1))
        return [*compress(names, is_frequent), "infrequent_sklearn"]

    def _transform_without_targets(self, X: Floats) -> Floats:
        numbers = X[:, self.numeric_]
        blocks = [self.scaler_.transform(self._impute(numbers))]
        if self.one_hot_:
            blocks.append(self.one_hot_encoder_.transform(X[:, self.one_hot_]))
        blocks.append(np.isnan(numbers[:, self.has_missing_]))
        return np.ascontiguousarray(np.hstack(blocks))

    def _impute(self, numbers: Floats) -> Floats:
        return np.where(np.isnan(numbers), self.medians_, numbers)

    def _targets_to_encode(self, y: ArrayLike | None) -> Floats | None:
        """Return the columns whose means encode a category, or None if none is encoded so."""
        if not self.wide or y is None or self.task == "clustering":
            return None
        if self.task != "classification":
            return np.asarray(y, float).reshape(-1, 1)
        classes, labels, counts = np.unique(y, return_inverse=True, return_counts=True)
        width = 1 if len(classes) == 2 else self.max_categories
        commonest = np.argsort(-counts, kind="stable")[:width]
        self.encoded_classes_ = classes[commonest]
        return (labels[:, None] == commonest).astype(float)


class _Scaler:
    """Scale columns as scikit-learn's scalers do, but zero any that is constant in training.

    Nothing can be learnt from such a column, and it has no scale to put a new value on.
    """

    def __init__(self, X: Floats, scaling: Scaling) -> None:
        X = np.asfortranarray(X)  # so that each column is summed pairwise, which rounds least
        span = np.ptp(X, axis=0)
        self.scaling, self.varies = scaling, span > 0
        if scaling == "minmax":
            self.origin, self.unit = X.min(axis=0), span
        else:
            self.origin, self.unit = X.mean(axis=0), X.std(axis=0)

    def transform(self, X: Floats) -> Floats:
        if self.scaling == "none":
            return X
        return np.divide(X - self.origin, self.unit, out=np.zeros(X.shape), where=self.varies)


class _TargetMeans:
    """Encode each category by the shrunken mean of each column of `targets` among its rows."""

    def __init__(self, codes: Floats, targets: Floats) -> None:
        self.encoders = [
            TargetEncoder(target_type="continuous").set_output(transform="default").fit(codes, y)
            for y in targets.T
        ]

    def transform(self, codes: Floats) -> Floats:
        return np.hstack([encoder.transform(codes) for encoder in self.encoders])


def _cross_fitted_means(codes: Floats, targets: Floats) -> Floats:
    """Encode each fold of rows by the target means of the other folds.

    `TargetEncoder.fit_transform` does this too, but how to seed it depends on the version.
    """
    folds = np.random.default_rng(0).permutation(len(codes)) % _ENCODING_FOLDS
    encoded = np.zeros((len(codes), codes.shape[1] * targets.shape[1]))
    if len(codes) < 2:  # there are no other rows to take a mean of
        return encoded
    for fold in np.unique(folds):
        is_held_out = folds == fold
        means = _TargetMeans(codes[~is_held_out], targets[~is_held_out])
        encoded[is_held_out] = means.transform(codes[is_held_out])
    return encoded


def _linear_residuals(inputs: Floats, targets: Floats) -> Floats:
    """Return what a linear model of `inputs` leaves of `targets`, if there are rows to fit one."""
    if not 0 < 5 * inputs.shape[1] <= len(inputs):
        return targets
    sample = slice(None, None, len(inputs) // _REGRESSION_ROWS + 1)
    centred = inputs - inputs[sample].mean(axis=0)
    weights = np.linalg.lstsq(centred[sample], targets[sample], rcond=None)[0]
    return targets - centred @ weights


def _medians(numbers: Floats) -> Floats:
    """Return each column's median, or 0 for a column that has no values."""
    is_empty = np.isnan(numbers).all(axis=0)
    return np.nanmedian(np.where(is_empty, 0.0, numbers), axis=0)
