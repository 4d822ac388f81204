"""Read a second table by the rules of a training table: rows to predict, or a given test set."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from rpht_bench.arrays import Floats, Indices, Mask
from rpht_bench.data import limits
from rpht_bench.data.dataset import LEAK, Dataset
from rpht_bench.data.outliers import without_codes
from rpht_bench.data.preprocessing import describe_preprocessing
from rpht_bench.duplicates import hash_rows
from rpht_bench.errors import InputError, listed
from rpht_bench.tabular.checks import check_target
from rpht_bench.tabular.features import Categories
from rpht_bench.tabular.options import ReadOptions
from rpht_bench.tabular.readers.columns import Column, Table, quoted, quoted_list
from rpht_bench.tabular.readers.formats import Source, open_table
from rpht_bench.tabular.schema import ColumnKey, Schema, stack

# The training table's other options describe its own layout, which a second table need not share.
_SHARED_OPTIONS = {"decimal", "day_first", "year_first", "encoding", "missing", "sheet"}
_UNLIKELY = 0.01


def read_like(source: Source, train: Dataset) -> Dataset:
    """Read rows to predict by the rules of a training table.

    Parameters
    ----------
    source : Path or DataFrame
        A table that has the training table's feature columns.
    train : Dataset
        What `read_table` returned. Its rows are not needed.

    Returns
    -------
    Dataset
        One row for each row of `source`, in order, with the features of `train` and no target.

    Raises
    ------
    InputError
        If a column is absent, or a cell cannot be read as the training cells were.
    """
    schema, table = _open(source, train)
    return _read_features(train, schema, table, np.ones(len(table), bool))


def read_column(source: Source, train: Dataset, column: str | int) -> pd.Series:
    """Return a column of a second table as typed, with one cell for each row of `read_like`."""
    schema, table = _open(source, train)
    columns = table.columns
    if not any(column.header for column in columns):  # they go by the training columns' names
        for key, matched in schema.match(table).items():
            matched.header = key.header
        table.fill(columns, table.lines)
    wanted = table.find(column, "--id")
    cells = wanted.typed_cells.astype(object)
    return pd.Series(cells.where(cells.notna(), "").map(str).to_numpy(), name=wanted.name)


def append_test(train: Dataset, path: Path) -> Dataset:
    """Return the rows of `train`, followed by those of a test file that have a target."""
    schema, table = _open(path, train)
    columns = schema.match(table)
    y, classes = _read_test_target(train, schema, table, columns)
    rows = ~np.isnan(y)
    table.note_skipped(table.lines[~rows], "the target is missing")
    for key, values in schema.group_values.items():
        shared = values.intersection(columns[key].text.distinct) if key in columns else ()
        if shared:
            table.notes.append(f"{LEAK} {len(shared):,} values of {key.name} are in training too.")

    test = _read_features(train, schema, table, rows)
    assert schema.target and train.y is not None
    groups = train.groups
    both = replace(
        train,
        X=np.concatenate([train.X, test.X]),
        y=np.concatenate([train.y, y[rows].astype(train.y.dtype)]),
        classes=classes,
        categories=test.categories,
        groups=None if groups is None else np.append(groups, np.full(len(test), groups.max() + 1)),
    )
    target, _ = schema.target
    if target not in schema.kept:
        check_target(both, columns[target], rows)

    notes = [f"{len(test):,} rows, the test set of every run.", *test.notes]
    hashes = hash_rows(both.X)
    duplicates = np.isin(hashes[len(train) :], hashes[: len(train)]).sum()
    if duplicates:
        notes.append(f"Rows whose features repeat a training row's: {duplicates:,}.")
    return both.with_notes(*(f"{path.name}: {note}" for note in notes))


def _open(source: Source, train: Dataset) -> tuple[Schema, Table]:
    schema = train.schema
    if schema is None:
        raise InputError("the training data are not a table, so a second table cannot match them")
    options = ReadOptions(**schema.options.model_dump(include=_SHARED_OPTIONS))
    return schema, open_table(source, options, schema.header)


def _read_test_target(
    train: Dataset, schema: Schema, table: Table, columns: dict[ColumnKey, Column]
) -> tuple[Floats, tuple[str, ...]]:
    """Return the test file's targets, and the training classes followed by any new ones."""
    assert schema.target
    key, encoding = schema.target
    if key not in columns:
        raise InputError(f"{table.path}: no column {key.name}; a test file needs the target")
    encoding, (y, *_) = encoding.read(columns[key])
    if np.isnan(y).all():
        raise InputError(f"{table.path}: no row has a target; to get predictions, use `predict`")
    classes = encoding.names if isinstance(encoding, Categories) else ()
    new_classes = classes[len(train.classes) :]
    if new_classes and not (y < len(train.classes)).any():
        raise columns[key].error(
            int(np.isnan(y).argmin()),
            f"is not a training class ({listed(train.classes, 6)}), nor is any other value of its "
            "column; spell the classes alike in both files",
        )
    if new_classes:
        table.notes.append(f"New classes, which are always missed: {quoted_list(new_classes)}.")
    return y, classes


def _read_features(train: Dataset, schema: Schema, table: Table, rows: Mask) -> Dataset:
    columns = schema.match(table)
    encoded = {key: encoding.read(columns[key]) for key, encoding in schema.features.items()}
    features = stack(encoded, rows)
    X = without_codes(features.X, train.missing_codes)
    row_numbers = np.flatnonzero(rows)
    warnings: list[str] = []
    for key, encoding in schema.features.items():
        column, values = columns[key], X[:, features.indices[key]]
        if key not in schema.kept:
            _check_not_empty(column, schema.missing_shares[key], values)
        if not isinstance(encoding, Categories):
            warnings += _describe_far_values(column, schema.ranges[key], values, row_numbers)
            continue
        if key not in schema.kept:
            _check_categories(column, encoding, values, row_numbers)
        new = features.categories[features.indices[key]][len(encoding.names) :]
        if new:
            table.notes.append(f"New categories in {key.name}: {quoted_list(new)}.")
    data = replace(
        train, X=X, y=None, groups=None, times=None, categories=features.categories, notes=()
    )
    missing = [note for note in describe_preprocessing(data) if note.startswith("Missing")]
    return replace(data, warnings=tuple(warnings)).with_notes(*table.notes, *warnings, *missing)


def _check_not_empty(column: Column, training_share: float, values: Floats) -> None:
    """Refuse a long column without values, unless missing values were as common in training."""
    is_long = len(values) >= limits.FEWEST_ROWS
    if is_long and training_share ** len(values) < _UNLIKELY and np.isnan(values).all():
        raise InputError(
            f"{column.table.path}: {column.name} has no values, but the model was trained on it; "
            "fill it in, or give the column to --drop, or to --keep to predict without its values"
        )


def _check_categories(
    column: Column, training: Categories, codes: Floats, row_numbers: Indices
) -> None:
    """Refuse a column that has only new categories, unless new ones were common in training."""
    present = np.unique(codes[~np.isnan(codes)])
    if not len(present) or present[0] < len(training.names):
        return
    if training.novelty ** len(present) < _UNLIKELY:
        known = quoted_list(training.names)
        raise column.error(
            row_numbers[np.isnan(codes).argmin()],
            f"is not a training category ({known}), nor is any other value of its column; spell "
            "them alike, or give the column to --drop, or to --keep if its values are really new",
        )


def _describe_far_values(
    column: Column, bounds: tuple[float, float], values: Floats, row_numbers: Indices
) -> list[str]:
    far_rows = row_numbers[(values < bounds[0]) | (values > bounds[1])]
    if not len(far_rows):
        return []
    table, first = column.table, far_rows[0]
    more = f" and {len(far_rows) - 1:,} more" if len(far_rows) > 1 else ""
    return [
        f"Far outside the training range of {column.name}, so predictions may be unreliable: "
        f"{quoted(column.cell(first))} on {table.row_word} {table.lines[first]}{more}."
    ]
