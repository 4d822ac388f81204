"""Impute, encode and scale, with statistics from the training rows alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Self, TypeAlias

import numpy as np
from sklearn import config_context
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.compose import ColumnTransformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import OneHotEncoder

from rpht_bench.arrays import Floats, Patterns
from rpht_bench.data import limits
from rpht_bench.data.outliers import clip_bounds
from rpht_bench.data.splits import Split

Scaling: TypeAlias = Literal["standard", "minmax", "none"]


@dataclass(frozen=True)
class SplitData:
    """What a task works on. Without labels, `y` is all zeros."""

    train: Patterns
    validation: Patterns
    test: Patterns
    split: Split


def prepare(split: Split, scaling: Scaling, encode: bool = True) -> SplitData:
    """Without `encode` the parts are as read: unscaled, with NaN gaps and category numbers."""
    data, X = split.data, split.data.X
    if encode:
        pipeline = numeric_pipeline(X.shape, data.text_features, data.outlier_features, scaling)
        with config_context(skip_parameter_validation=True):  # a third of a small fit's time
            X = pipeline.fit(X[split.train]).transform(X)
    y = np.zeros(len(data), int) if data.y is None else data.y
    rows = Patterns(np.ascontiguousarray(X), y)
    return SplitData(rows[split.train], rows[split.validation], rows[split.test], split)


class Clipper(TransformerMixin, BaseEstimator):
    """Clip `columns` to the clip bounds of the training rows."""

    def __init__(self, columns: Sequence[int] = ()) -> None:
        self.columns = columns

    def fit(self, X: Floats, y: object = None) -> Self:
        self.bounds_ = np.tile([[-np.inf], [np.inf]], X.shape[1])
        for column in self.columns:
            self.bounds_[:, column] = clip_bounds(X[:, column])
        return self

    def transform(self, X: Floats) -> Floats:
        return np.clip(X, *self.bounds_)


class Scaler(TransformerMixin, BaseEstimator):
    """Unlike scikit-learn's scalers, this zeroes a column that never varied in training.

    Nothing can be learnt from such a column, and it has no scale to put a new value on.
    """

    def __init__(self, scaling: Scaling = "standard") -> None:
        self.scaling = scaling

    def fit(self, X: Floats, y: object = None) -> Self:
        X = np.asfortranarray(X)  # so that each column is summed pairwise, which rounds least
        span = np.ptp(X, axis=0)
        self.varies_ = span > 0
        if self.scaling == "minmax":
            self.origin_, self.unit_ = X.min(axis=0), span
        else:
            self.origin_, self.unit_ = X.mean(axis=0), X.std(axis=0)
        return self

    def transform(self, X: Floats) -> Floats:
        return np.divide(X - self.origin_, self.unit_, out=np.zeros(X.shape), where=self.varies_)


def numeric_pipeline(
    shape: tuple[int, ...], text: Sequence[int], wild: Sequence[int], scaling: Scaling
) -> Pipeline:
    """Numbers first, a gap as the median. Then categories, of which a gap is one."""
    numbers = make_pipeline(SimpleImputer(strategy="median", keep_empty_features=True))
    if scaling != "none":
        numbers.steps.append(("scaler", Scaler(scaling)))
    steps = [("clipper", Clipper(wild))] if wild else []
    if not text:
        return Pipeline(steps + numbers.steps)
    categories = OneHotEncoder(
        handle_unknown="ignore",
        sparse_output=False,
        max_categories=limits.most_categories(shape[0], shape[1], len(text)),
    )
    numeric = sorted(set(range(shape[1])) - set(text))
    by_kind = ColumnTransformer([("numbers", numbers, numeric), ("text", categories, list(text))])
    return Pipeline([*steps, ("columns", by_kind)])
