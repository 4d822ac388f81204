"""How a training table's columns became features, so that a second table can be read alike."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise
from typing import NamedTuple

import numpy as np

from rpht_bench.arrays import Floats, Mask
from rpht_bench.errors import InputError, listed
from rpht_bench.tabular.features import Categories, Dates, Encoded, Encoding
from rpht_bench.tabular.options import ReadOptions
from rpht_bench.tabular.readers.columns import Column, Table, TrainingHeader

_FEW_DATE_COLUMNS = 5  # with more, only neighbouring date columns are subtracted


class ColumnKey(NamedTuple):
    """What identifies a column of the training table, without its cells."""

    number: int
    header: str
    name: str

    @classmethod
    def of(cls, column: Column) -> "ColumnKey":
        return cls(column.number, column.header, column.name)


class Features(NamedTuple):
    """The features of all the encoded columns, side by side."""

    X: Floats
    names: tuple[str, ...]
    categories: dict[int, tuple[str, ...]]  # of each column of X that holds category codes
    indices: dict[ColumnKey, int]  # where each table column's first feature is in X


@dataclass(frozen=True)
class Schema:
    """All that is needed to read a second table by the rules of a training table."""

    options: ReadOptions
    header: TrainingHeader
    columns: tuple[ColumnKey, ...]
    empty_columns: int  # at the right, which a separator at the end of each line makes
    features: dict[ColumnKey, Encoding]
    target: tuple[ColumnKey, Encoding] | None
    ranges: dict[ColumnKey, tuple[float, float]]  # a number beyond these is far from training
    missing_shares: dict[ColumnKey, float]  # of each feature column's rows
    kept: frozenset[ColumnKey]  # the columns whose values the user has asked not to question
    group_values: dict[ColumnKey, frozenset[str]]  # recorded only if there is a test file

    def match(self, table: Table) -> dict[ColumnKey, Column]:
        """Find the training columns in a table, by name or, if names are lacking, by position."""
        headers = [column.header for column in table.columns]
        if not any(headers) or not self.header.names:
            return self._match_by_position(table)
        columns = self._match_by_name(table)
        absent = [key.name for key in self.features if key not in columns]
        if not absent:
            return columns
        inputs = [key.header for key in self.inputs]
        if _are_array_labels(headers) or _are_array_labels(inputs):
            return self._match_by_position(table)
        hint = "it needs every column that was a feature in training"
        raise InputError(f"{table.path}: no column {listed(absent, 10)}; {hint}")

    @property
    def inputs(self) -> list[ColumnKey]:
        """The training columns other than the target, whether they are features or not."""
        return [key for key in self.columns if not self.target or key != self.target[0]]

    def _match_by_name(self, table: Table) -> dict[ColumnKey, Column]:
        training_names = {key.name for key in self.columns}
        columns = {}
        for key in self.columns:
            # A column that has the exact name of another training column belongs to that one.
            matches = [
                column
                for column in table.named(key.name)
                if column.name == key.name or column.name not in training_names
            ]
            if len(matches) > 1 and key in self.features:
                problem = f"{len(matches)} columns are called {key.name!r}; rename all but one"
                raise InputError(f"{table.path}: {problem}")
            if matches:
                columns[key] = matches[0]
            elif table.is_sparse:
                columns[key] = Column(table, key.number, key.header, 0 * table.columns[0].cells)
        return columns

    def _match_by_position(self, table: Table) -> dict[ColumnKey, Column]:
        # Drop as many blank columns at the right as training had, and any beyond its columns.
        columns = list(table.columns)
        fewest = max(0, min(len(columns) - self.empty_columns, len(self.columns)))
        while len(columns) > fewest and columns[-1].is_blank:
            del columns[-1]
        for keys in (self.columns, self.inputs, self.features):
            if len(keys) == len(columns):
                return dict(zip(keys, columns, strict=True))
        raise InputError(
            f"{table.path}: {len(columns)} columns, where the training data have "
            f"{len(self.columns)}; without headers in both, only the target may be left out"
        )


def stack(encoded: Mapping[ColumnKey, Encoded], rows: Mask | None = None) -> Features:
    """Join the columns' features, and add the number of days between each two date columns."""
    names: list[str] = []
    arrays: list[Floats] = []
    categories, indices, days = {}, {}, {}
    for key, (encoding, features) in encoded.items():
        indices[key] = len(names)
        if isinstance(encoding, Categories):
            categories[len(names)] = encoding.names
        if isinstance(encoding, Dates):
            days[key.name] = features[0]
        names += encoding.feature_names(key.name)
        arrays += features
    # An interval is tiny beside the span of its two dates, so a learner would not find it.
    pairs = combinations(days, 2) if len(days) <= _FEW_DATE_COLUMNS else pairwise(days)
    for start, end in pairs:
        names.append(f"days from {start} to {end}")
        arrays.append(days[end] - days[start])
    if rows is not None and not rows.all():
        arrays = [array[rows] for array in arrays]
    return Features(np.array(arrays).T, tuple(names), categories, indices)


def _are_array_labels(headers: Sequence[str]) -> bool:
    """Return whether the headers are 0, 1, 2 and so on, which pandas gives to an array."""
    return all(header == str(index) for index, header in enumerate(headers))
