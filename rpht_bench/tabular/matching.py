"""A second file, read as the training file was: rows to predict, or a given test part."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from rpht_bench.arrays import Mask
from rpht_bench.data.dataset import Dataset
from rpht_bench.data.outliers import outlier_features
from rpht_bench.errors import InputError
from rpht_bench.tabular.checks import describe_gaps
from rpht_bench.tabular.duplicates import hash_rows
from rpht_bench.tabular.features import Categories
from rpht_bench.tabular.options import ReadOptions
from rpht_bench.tabular.readers.columns import Table, folded, listed, quoted
from rpht_bench.tabular.readers.formats import Source, open_table
from rpht_bench.tabular.schema import Schema


def read_like(path: Source, train: Dataset) -> Dataset:
    """Every row of the file, in order, with `train`'s features and no target."""
    schema, table = _open(path, train)
    return _with_features(train, schema, table, None)


def read_column(source: Source, train: Dataset, column: str | int) -> pd.Series:
    """Return one column of a second table as typed, with a cell for each row of `read_like`."""
    _, table = _open(source, train)
    found = table.find(column, "id")
    return pd.Series(np.array(found.text.distinct, object)[found.text.codes], name=found.name)


def append_test(train: Dataset, path: Path) -> Dataset:
    """`train`'s rows, and then those of the file that have a target."""
    schema, table = _open(path, train)
    assert schema.target and train.y is not None
    columns, (place, encoding) = schema.match(table), schema.target
    if place not in columns:
        raise InputError(f"{path}: no column {place.name}; a test file needs the target")
    encoding, (y, *_) = encoding.read(columns[place])
    if not (rows := ~np.isnan(y)).any():
        raise InputError(f"{path}: no row has a target; to get predictions, use `predict`")
    table.skip(table.lines[~rows], "the target is missing")
    classes = encoding.names if isinstance(encoding, Categories) else ()
    if unseen := [quoted(name) for name in classes[len(train.classes) :]]:
        if not (y < len(train.classes)).any():
            problem = f"is no class of the training data ({listed(train.classes, 6)}), nor is any"
            raise columns[place].error(int(rows.argmax()), f"{problem}; spell them alike")
        table.notes.append(f"Classes that training lacks, so always missed: {listed(unseen, 6)}.")
    for place, values in schema.groups.items():
        if place in columns and (shared := values.intersection(columns[place].text.distinct)):
            table.notes.append(f"LEAK? {len(shared):,} values of {place.name} are in training too.")

    test = _with_features(train, schema, table, rows)
    X = np.concatenate([train.X, test.X])
    hashes = hash_rows(X)
    notes = [f"{len(test):,} rows, the test part of every run.", *test.notes]
    if copies := np.isin(hashes[len(train) :], hashes[: len(train)]).sum():
        notes.append(f"Rows whose features repeat a training row's: {copies:,}.")
    groups = train.groups
    return replace(
        train,
        X=X,
        y=np.concatenate([train.y, y[rows].astype(train.y.dtype)]),
        classes=classes,
        categories=test.categories,
        groups=None if groups is None else np.append(groups, np.full(len(test), groups.max() + 1)),
        outlier_features=tuple(
            sorted({*train.outlier_features, *outlier_features(X, test.categories)})
        ),
    ).noting(*(f"{path.name}: {note}" for note in notes))


def _open(path: Source, train: Dataset) -> tuple[Schema, Table]:
    if (schema := train.schema) is None:
        raise InputError(f"{path}: the training data are no table, so it has no columns to match")
    options = ReadOptions(decimal=schema.options.decimal, sheet=schema.options.sheet)
    known = {folded(place.header) for place in schema.columns if place.header}
    return schema, open_table(path, options, known)


def _with_features(train: Dataset, schema: Schema, table: Table, rows: Mask | None) -> Dataset:
    X, _, categories = schema.read_features(table, rows)
    for at, names in categories.items():
        if unseen := [quoted(name) for name in names[len(train.categories[at]) :]]:
            table.notes.append(f"New categories in {train.features[at]}: {listed(unseen, 6)}.")
    data = replace(train, X=X, y=None, groups=None, categories=categories, notes=())
    return data.noting(*table.notes, *describe_gaps(data))
