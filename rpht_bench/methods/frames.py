"""The first step of `make_model`: read a data frame as `compare` reads a file, and prepare it."""

import warnings
from dataclasses import replace
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted, column_or_1d

from rpht_bench.arrays import Floats
from rpht_bench.data.dataset import Dataset, Scaling, TaskName
from rpht_bench.data.preprocessing import prepare
from rpht_bench.data.splits import Split
from rpht_bench.errors import InputError
from rpht_bench.loading.files import load_file
from rpht_bench.tabular import read_like


class FramePreprocessor(TransformerMixin, BaseEstimator):
    """Turn a data frame of numbers, text, categories, booleans and dates into a learner's inputs.

    Parameters
    ----------
    task : str
        The kind of problem, which decides how the target is read.
    scaling : {"standard", "minmax", "none"}
        How to scale the numeric columns.
    encode : bool
        If false, missing values stay NaN, and text becomes category numbers.
    read_options : dict, optional
        The keys of a spec's data set, such as `drop`, `keep`, `group` or `time`.

    Attributes
    ----------
    features_ : tuple of str
        The features that were read from the columns.
    notes_ : tuple of str
        What was dropped, grouped, encoded or imputed.
    """

    def __init__(
        self,
        task: TaskName = "classification",
        scaling: Scaling = "standard",
        encode: bool = True,
        read_options: dict[str, Any] | None = None,
    ) -> None:
        self.task = task
        self.scaling = scaling
        self.encode = encode
        self.read_options = read_options

    def fit(self, X: Any, y: ArrayLike | None = None) -> Self:
        self.fit_transform(X, y)
        return self

    def fit_transform(self, X: Any, y: ArrayLike | None = None) -> Floats:
        data = self.read_training(X, y)
        rows = np.arange(len(data))
        parts = prepare(Split(data, rows, rows[:0], rows[:0]), self.scaling, self.encode)
        self.preprocessor_ = parts.preprocessor
        # Without a target, the importer skips empty rows, but a transformer must keep them.
        return parts.train.X if len(data) == len(X) else self.transform(X)

    def transform(self, X: Any) -> Floats:
        features = self.read_new(X)
        return np.ascontiguousarray(self.preprocessor_.transform(features))

    def read_training(self, X: Any, y: ArrayLike | None) -> Dataset:
        """Read the training rows, and remember how they were read."""
        frame, options = pd.DataFrame(X), dict(self.read_options or {})
        if frame.shape[1] == 1:  # the only column cannot be meant as an id
            options.setdefault("keep", [str(frame.columns[0])])
        if y is None or self.task == "clustering":
            options["task"] = "clustering"
            data, _ = load_file(frame, **options)
        else:
            data = self._read_labelled(frame, column_or_1d(y), options)
        unused = [key.name for key in data.schema.inputs if key not in data.schema.features]
        # Without names, a column that counts the rows may well be meant as a feature.
        if unused and isinstance(frame.columns, pd.RangeIndex) and not self.read_options:
            warnings.warn(
                f"These columns are not features, for the reasons in notes_: {', '.join(unused)}. "
                'Give read_options={"keep": [COLUMN]} to use one.',
                stacklevel=2,
            )
        self.features_, self.notes_ = data.features, data.notes
        self.n_features_in_ = frame.shape[1]
        self.layout_ = replace(data, X=data.X[:0].copy(), y=None, groups=None, times=None)
        return data

    def read_new(self, X: Any) -> Floats:
        """Read further rows by the rules of the training rows, and warn of extrapolation."""
        check_is_fitted(self, "layout_")
        rows = read_like(pd.DataFrame(X), self.layout_)
        for warning in rows.warnings:
            warnings.warn(warning, stacklevel=2)
        return rows.X

    def _read_labelled(self, frame: pd.DataFrame, y: Any, options: dict[str, Any]) -> Dataset:
        if len(y) != len(frame):
            raise InputError(f"X has {len(frame)} rows, but y has {len(y)}")
        if pd.isna(y).any():
            raise InputError("y has missing values; drop those rows from X and y first")
        if self.task == "classification":
            if y.dtype.kind == "f" and (y % 1).any():
                raise InputError('y holds fractions, which are no classes; give task="regression"')
            # Number the labels, so that the importer cannot take one for a missing value.
            self.classes_, y = np.unique(y, return_inverse=True)
        table, width = frame.copy(deep=False), frame.shape[1]
        has_names = not isinstance(frame.columns, pd.RangeIndex)
        table.insert(width, "(target)" if has_names else width, y, allow_duplicates=True)
        if not has_names:
            table.columns = pd.RangeIndex(width + 1)
        options.update(task=self.task, target=str(table.columns[-1]))
        data, _ = load_file(table, **options)
        if self.task == "classification":
            return replace(data, y=y, classes=tuple(map(str, self.classes_)))
        return data
