"""The preprocessing of a run, as a transformer of raw data frames."""

from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from rpht_bench.arrays import Floats
from rpht_bench.data.preprocessing import Scaling, numeric_pipeline
from rpht_bench.tabular import features
from rpht_bench.tabular.options import ReadOptions
from rpht_bench.tabular.readers.columns import Table
from rpht_bench.tabular.readers.frames import read_frame
from rpht_bench.tabular.schema import Place, Schema, stack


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
        encoded = {Place.of(column): features.encode(column, ReadOptions()) for column in columns}
        self.schema_ = Schema(tuple(encoded), {place: its for place, (its, _) in encoded.items()})
        numbers, _, categories = stack(encoded)
        self.n_features_in_, self.categorical_ = len(columns), tuple(categories)
        wild = [at for at in range(numbers.shape[1]) if at not in categories]
        pipeline = numeric_pipeline(numbers.shape, self.categorical_, wild, self.scaling)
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
