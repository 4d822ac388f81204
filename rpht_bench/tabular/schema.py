"""Where a data set's features came from, so that another table can be read the same way."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from rpht_bench.arrays import Floats, Mask
from rpht_bench.errors import InputError
from rpht_bench.tabular.features import Categories, Dates, Encoded, Encoding, Numbers
from rpht_bench.tabular.options import ReadOptions
from rpht_bench.tabular.readers.columns import Column, Table, listed


class Place(NamedTuple):
    """A column of the training table."""

    number: int
    header: str
    name: str

    @classmethod
    def of(cls, column: Column) -> "Place":
        return cls(column.number, column.header, column.name)


class Features(NamedTuple):
    X: Floats
    names: tuple[str, ...]
    categories: dict[int, tuple[str, ...]]  # of each column of X that holds category numbers


@dataclass(frozen=True)
class Schema:
    columns: tuple[Place, ...]
    features: dict[Place, Encoding]
    target: tuple[Place, Encoding] | None = None
    options: ReadOptions = field(default_factory=ReadOptions)
    groups: dict[Place, frozenset[str]] = field(default_factory=dict)  # kept for a test file
    empty_columns: int = 0  # at the right, which a separator at the end of each line makes

    def read_features(self, table: Table, rows: Mask | None = None) -> Features:
        columns = self.match(table)
        if missing := [place.name for place in self.features if place not in columns]:
            hint = "it needs every column that was a feature in training"
            raise InputError(f"{table.path}: no column {listed(missing, 10)}; {hint}")
        encoded = {place: its.read(columns[place]) for place, its in self.features.items()}
        return stack(encoded, rows)

    def match(self, table: Table) -> dict[Place, Column]:
        """By name, or by position if either table has no header."""
        has_header = any(column.header for column in table.columns)
        if not (has_header and any(place.header for place in self.columns)):
            return self._match_by_position(table)
        found = {}
        exact = {place.name for place in self.columns}
        for place in self.columns:
            alike = [
                c for c in table.called(place.name) if c.name == place.name or c.name not in exact
            ]
            if len(alike) > 1 and place in self.features:
                raise InputError(f"{table.path}: {len(alike)} columns are called {place.name!r}")
            if alike:
                found[place] = alike[0]
            elif table.is_sparse:
                found[place] = Column(table, place.number, place.header, 0 * table.columns[0].cells)
        return found

    def _match_by_position(self, table: Table) -> dict[Place, Column]:
        columns, spare = list(table.columns), self.empty_columns
        while columns and columns[-1].is_blank and (spare > 0 or len(columns) > len(self.columns)):
            del columns[-1]
            spare -= 1
        unlabelled = [place for place in self.columns if not self.target or place != self.target[0]]
        for places in (self.columns, unlabelled, self.features):
            if len(places) == len(columns):
                return dict(zip(places, columns, strict=True))
        raise InputError(
            f"{table.path}: {len(columns)} columns, where the training data have "
            f"{len(self.columns)}; without headers in both, only the target may be left out"
        )


def stack(encoded: Mapping[Place, Encoded], rows: Mask | None = None) -> Features:
    names, categories, arrays = list[str](), {}, list[Floats]()
    for place, (encoding, values) in encoded.items():
        match encoding:
            case Categories():
                categories[len(names)] = encoding.names
                names.append(place.name)
            case Numbers():
                names += place.name, *(f"{place.name} ({word})" for word in encoding.words)
            case Dates():
                names += (f"{place.name} ({part})" for part in encoding.parts)
        arrays += values if rows is None or rows.all() else [each[rows] for each in values]
    return Features(np.array(arrays).T, tuple(names), categories)
