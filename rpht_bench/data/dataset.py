"""The in-memory data set that files, data frames and generators are all loaded into."""

import hashlib
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rpht_bench.arrays import Floats, Indices
from rpht_bench.data import limits

TaskName: TypeAlias = Literal["classification", "clustering", "curve", "regression"]
Scaling: TypeAlias = Literal["standard", "minmax", "none"]

LEAK = "LEAK?"  # marks a note on a suspected leak, which reports show first
# Raise this when missing numbers or wide categorical features are preprocessed differently.
_PREPROCESSING_REVISION = b"preprocessing 2"


@dataclass(frozen=True, eq=False)
class Dataset:
    """A data set as it was read, before any imputation, encoding or scaling.

    `load_dataset` returns one. Use `frame()` to get the features as a data frame.

    Attributes
    ----------
    task : {"classification", "regression", "clustering", "curve"}
        The kind of problem.
    X : ndarray of shape (n_rows, n_features)
        The features. A missing value is NaN, and a category is its index in `categories`.
    y : ndarray of shape (n_rows,) or None
        Indices into `classes`, or numeric targets. None if the rows have no labels.
    features : tuple of str
        The name of each column of `X`.
    classes : tuple of str
        The class labels as typed. Empty if the target is numeric.
    groups : ndarray of shape (n_rows,) or None
        Each row's group, numbered from 0. A split never divides a group.
    given : dict
        What a method is told about the problem, such as a curve's formula and bounds.
    facts : dict
        Figures for the report, such as a curve's residual standard deviation.
    notes : tuple of str
        What was skipped, dropped, grouped or assumed while the data were read.
    warnings : tuple of str
        Those of the notes that cast doubt on predictions. A model issues them as warnings.
    target : str or None
        The name of the target column.
    categories : dict
        The category names of each categorical column of `X`.
    id_columns : tuple of str
        The names of the repeating ids that were found in the table and are not features.
    times : ndarray of shape (n_rows,) or None
        Each row's position in time, if the rows are to be tested forward in time.
    missing_codes : dict
        For columns of `X`, the numbers (such as 9999) that were read as missing values.
    schema : object or None
        How the table was read, so that a second table can be read in the same way.

    Examples
    --------
    >>> from rpht_bench import load_dataset
    >>> iris = load_dataset("iris")
    >>> print(iris)
    150 rows, 4 features, 3 classes
    >>> iris.classes[iris.y[0]]
    'setosa'
    >>> iris.frame().shape
    (150, 4)
    """

    task: TaskName
    X: Floats
    y: NDArray[Any] | None
    features: tuple[str, ...]
    classes: tuple[str, ...] = ()
    groups: Indices | None = None
    given: dict[str, Any] = field(default_factory=dict)
    facts: dict[str, float] = field(default_factory=dict)
    notes: tuple[str, ...] = ()
    target: str | None = None
    categories: dict[int, tuple[str, ...]] = field(default_factory=dict)
    id_columns: tuple[str, ...] = ()
    times: Floats | None = None
    missing_codes: dict[int, tuple[float, ...]] = field(default_factory=dict)
    warnings: tuple[str, ...] = ()
    schema: Any = field(default=None, repr=False)

    def __len__(self) -> int:
        return len(self.X)

    def __str__(self) -> str:
        classes = f", {len(self.classes)} classes" if self.classes else ""
        features = "1 feature" if len(self.features) == 1 else f"{len(self.features)} features"
        return f"{len(self)} rows, {features}{classes}"

    def with_notes(self, *notes: str) -> "Dataset":
        """Return a copy with `notes` added after the existing ones."""
        return replace(self, notes=(*self.notes, *notes))

    def frame(self) -> pd.DataFrame:
        """Return the features as a data frame, with text as pandas categories."""
        frame = pd.DataFrame(self.X, columns=list(self.features), copy=True)
        for column, categories in self.categories.items():
            codes = np.nan_to_num(self.X[:, column], nan=-1).astype(np.intp)
            frame.isetitem(column, pd.Categorical.from_codes(codes, categories))
        return frame

    @property
    def class_counts(self) -> dict[str, int]:
        """The number of rows of each class, in the order of `classes`."""
        return {name: int(np.sum(self.y == number)) for number, name in enumerate(self.classes)}

    @property
    def text_features(self) -> tuple[int, ...]:
        """The columns of `X` that are categorical."""
        return tuple(self.categories)

    @property
    def numeric_features(self) -> list[int]:
        """The columns of `X` that are not categorical."""
        return [column for column in range(self.X.shape[1]) if column not in self.categories]

    @property
    def max_categories(self) -> int:
        """The most columns that one categorical feature may be encoded into."""
        columns = min(limits.LIMITS["columns"], limits.MAX_ENCODED_CELLS // max(len(self), 1))
        share = (columns - len(self.numeric_features)) // max(len(self.categories), 1)
        return max(2, min(limits.MAX_CATEGORIES, share))

    @property
    def wide_features(self) -> list[int]:
        """The categorical columns of `X` that have too many categories for one-hot encoding."""
        limit = self.max_categories
        return [column for column, names in self.categories.items() if len(names) >= limit]

    @cached_property
    def fingerprint(self) -> str:
        """A digest of everything that can change a run's result. It ignores names."""
        digest = hashlib.sha256(
            repr((self.task, self.X.shape, self.text_features, self.given)).encode()
        )
        for array in (self.X, self.y, self.groups):
            digest.update(b"-" if array is None else np.asarray(array, np.float64).tobytes())
        # These two count only where they apply, so that other data keep their stored runs.
        if self.times is not None:
            digest.update(np.asarray(self.times, np.float64).tobytes())
        if self.wide_features or np.isnan(self.X)[:, self.numeric_features].any():
            digest.update(_PREPROCESSING_REVISION)
        return digest.hexdigest()
