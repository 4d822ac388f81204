"""The first step of `make_model`: read a data frame as `compare` reads a file, and prepare it."""

import warnings
from collections.abc import Sequence
from dataclasses import replace
from functools import wraps
from importlib import import_module
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn import get_config
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted, column_or_1d

from rpht_bench.arrays import Floats
from rpht_bench.data.dataset import Dataset, Scaling, TaskName
from rpht_bench.data.preprocessing import prepare
from rpht_bench.data.splits import Split
from rpht_bench.errors import InputError
from rpht_bench.loading.files import load_file
from rpht_bench.methods.refit import uses_validation_set
from rpht_bench.tabular import read_like
from rpht_bench.tabular.readers.frames import as_pandas

_OPTIONS_THAT_CHANGE_THE_ROWS = ("sample", "test")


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
    n_features_in_ : int
        The number of columns that `fit` was given.
    feature_names_in_ : ndarray of str
        Their names. It is defined only if all of them are strings.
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

    def get_feature_names_out(self, input_features: Sequence[str] | None = None) -> NDArray[Any]:
        """Name the output columns, such as `size`, `colour_red` and `missingindicator_size`.

        Parameters
        ----------
        input_features : list of str, optional
            The names of the input columns. By default they are `feature_names_in_`, or else
            `x0`, `x1` and so on.
        """
        check_is_fitted(self, "preprocessor_")
        return np.array(self._output_names(self.preprocessor_, input_features), dtype=object)

    def adapt_learner(self, learner: Any, preprocessor: Any) -> Any:
        """Have the learner that follows `preprocessor` given frames, if `set_output` says so."""
        chosen = getattr(self, "_sklearn_output_config", {})
        library = chosen.get("transform", get_config()["transform_output"])
        if library == "default":
            return learner
        return LearnerOfFrames(learner, library, self._output_names(preprocessor))

    def read_training(self, X: Any, y: ArrayLike | None) -> Dataset:
        """Read the training rows, and remember how they were read."""
        frame, options = as_pandas(X), dict(self.read_options or {})
        for name in _OPTIONS_THAT_CHANGE_THE_ROWS:
            if options.get(name) is not None:
                raise InputError(f"a model is fitted on the rows of X, so leave `{name}` out")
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
        if all(isinstance(name, str) for name in frame.columns):
            self.feature_names_in_ = frame.columns.to_numpy(dtype=object, copy=True)
        elif hasattr(self, "feature_names_in_"):
            del self.feature_names_in_
        self.layout_ = replace(data, X=data.X[:0].copy(), y=None, groups=None, times=None)
        return data

    def read_new(self, X: Any) -> Floats:
        """Read further rows by the rules of the training rows, and warn of extrapolation."""
        check_is_fitted(self, "layout_")
        rows = read_like(as_pandas(X), self.layout_)
        for warning in rows.warnings:
            warnings.warn(warning, stacklevel=2)
        return rows.X

    def _output_names(self, preprocessor: Any, columns: Sequence[str] | None = None) -> list[str]:
        layout = replace(self.layout_, features=self._feature_names(columns))
        return _made_unique(preprocessor.output_names(layout) if self.encode else layout.features)

    def _feature_names(self, columns: Sequence[str] | None) -> tuple[str, ...]:
        """Return `features_`, with these names for the columns that they were read from."""
        if hasattr(self, "feature_names_in_"):
            if columns is not None and not np.array_equal(columns, self.feature_names_in_):
                raise InputError("input_features is not equal to feature_names_in_")
            columns = self.feature_names_in_.tolist()
        elif columns is None:
            columns = [f"x{number}" for number in range(self.n_features_in_)]
        if len(columns) != self.n_features_in_:
            raise InputError(
                "input_features should have length equal to number of features "
                f"({self.n_features_in_}), got {len(columns)}"
            )
        names = [
            name
            for key, encoding in self.layout_.schema.features.items()
            for name in encoding.feature_names(columns[key.number - 1])
        ]
        return *names, *self.features_[len(names) :]  # the rest are the days between two dates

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


class LearnerOfFrames:
    """Stand in for a learner, and pass it as data frames the arrays that a run computes with."""

    def __init__(self, learner: Any, library: str, names: list[str]) -> None:
        self.learner, self._library, self._names = learner, library, names

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):  # pickling and copying must treat this object as itself
            raise AttributeError(name)
        attribute = getattr(self.learner, name)
        if not name.startswith(("fit", "predict", "training_diagnostics")):
            return attribute

        @wraps(attribute)  # the caller reads its signature
        def with_frames(X: Floats, *arguments: Any, **keywords: Any) -> Any:
            if not uses_validation_set(type(self.learner)):
                keywords = {key: keywords[key] for key in keywords if not key.endswith("_val")}
            elif "X_val" in keywords:
                keywords["X_val"] = self._frame(keywords["X_val"])
            return attribute(self._frame(X), *arguments, **keywords)

        return with_frames

    def _frame(self, X: Floats) -> Any:
        if self._library == "pandas":
            return pd.DataFrame(X, columns=self._names)
        return import_module("polars").DataFrame(X, schema=self._names, orient="row")


def _made_unique(names: Sequence[str]) -> list[str]:
    """Number any name that is taken, as when `a` has the category `b` beside a column `a_b`."""
    unique: dict[str, None] = {}  # a set that keeps its order
    for name in names:
        candidate, number = name, 1
        while candidate in unique:
            number += 1
            candidate = f"{name} ({number})"
        unique[candidate] = None
    return list(unique)
