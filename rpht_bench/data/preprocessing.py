"""Impute, encode and scale, with statistics from the training rows alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, Self, TypeAlias

import numpy as np
import pandas as pd
from sklearn import config_context
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.compose import ColumnTransformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.utils.validation import check_is_fitted

from rpht_bench.data import features, limits
from rpht_bench.data.options import Reading
from rpht_bench.data.readers.columns import Table
from rpht_bench.data.readers.frames import read_frame
from rpht_bench.data.schema import Place, Schema, stack
from rpht_bench.data.splits import Split
from rpht_bench.data.wild import fences
from rpht_bench.learners.core.arrays import Floats, Patterns

Scaling: TypeAlias = Literal["standard", "minmax", "none"]


@dataclass(frozen=True)
class Parts:
    """What a task works on. Without labels, `y` is all zeros."""

    train: Patterns
    validation: Patterns
    test: Patterns
    split: Split


def prepare(split: Split, scaling: Scaling, encode: bool = True) -> Parts:
    """Without `encode` the parts are as read: unscaled, with NaN gaps and category numbers."""
    data, X = split.data, split.data.X
    if encode:
        pipeline = _pipeline(X.shape, data.text_features, data.wild_features, scaling)
        with config_context(skip_parameter_validation=True):  # a third of a small fit's time
            X = pipeline.fit(X[split.train]).transform(X)
    y = np.zeros(len(data), int) if data.y is None else data.y
    rows = Patterns(np.ascontiguousarray(X), y)
    return Parts(rows[split.train], rows[split.validation], rows[split.test], split)


def make_preprocessor(scaling: Scaling = "standard", encode: bool = True) -> "Preprocessor":
    """What `prepare` does, as an unfitted transformer of raw data frames."""
    return Preprocessor(scaling, encode)


class Preprocessor(TransformerMixin, BaseEstimator):
    """Turn a data frame of numbers, text, categories, booleans and dates into a learner's inputs.

    Without `encode`, gaps stay NaN and the columns `categorical_` hold category numbers.
    """

    def __init__(self, scaling: Scaling = "standard", encode: bool = True) -> None:
        self.scaling = scaling
        self.encode = encode

    def fit(self, X: Any, y: object = None) -> Self:
        columns = _as_table(X).columns
        encoded = {Place.of(column): features.encode(column, Reading()) for column in columns}
        self.schema_ = Schema(tuple(encoded), {place: its for place, (its, _) in encoded.items()})
        numbers, _, categories = stack(encoded)
        self.n_features_in_, self.categorical_ = len(columns), tuple(categories)
        wild = [at for at in range(numbers.shape[1]) if at not in categories]
        pipeline = _pipeline(numbers.shape, self.categorical_, wild, self.scaling)
        self.pipeline_ = pipeline.fit(numbers) if self.encode else None
        return self

    def transform(self, X: Any) -> Floats:
        check_is_fitted(self)
        numbers = self.schema_.read_features(_as_table(X)).X
        return np.ascontiguousarray(
            self.pipeline_.transform(numbers) if self.pipeline_ else numbers
        )


def _as_table(X: Any) -> Table:
    """An array's columns have no names, so they are matched by position."""
    frame = pd.DataFrame(X)
    if not hasattr(X, "columns"):
        frame = frame.set_axis([""] * frame.shape[1], axis="columns")
    return read_frame(Table("the data frame"), frame)


class Clipper(TransformerMixin, BaseEstimator):
    """Clip `columns` to the fences of the training rows."""

    def __init__(self, columns: Sequence[int] = ()) -> None:
        self.columns = columns

    def fit(self, X: Floats, y: object = None) -> Self:
        self.bounds_ = np.tile([[-np.inf], [np.inf]], X.shape[1])
        for column in self.columns:
            self.bounds_[:, column] = fences(X[:, column])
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


def _pipeline(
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
