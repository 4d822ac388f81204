"""A table of rows as a data set: which columns are the target, the groups and the features."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from rpht_bench.data import limits
from rpht_bench.data.dataset import Dataset, TaskName
from rpht_bench.data.readers.columns import Column
from rpht_bench.data.readers.formats import read_grid
from rpht_bench.data.readers.grid import Grid, listed
from rpht_bench.data.readers.layout import find_table
from rpht_bench.data.readers.naming import find_column, make_columns
from rpht_bench.errors import InputError
from rpht_bench.learners.core.arrays import Floats, Indices, Mask

_MOST_NUMBERED_CLASSES = 30  # a target with more whole values is taken for a quantity


def read_table(
    path: Path,
    *,
    target: str | int | None = None,
    drop: Sequence[str | int] = (),
    group: str | int | None = None,
    task: TaskName | None = None,
    header: bool | None = None,
    categorical: Sequence[str | int] = (),
    decimal: str | None = None,
    sheet: str | int | None = None,
    bundled: bool = False,
) -> Dataset:
    """Read delimited text, ARFF or xlsx. Columns go by name, or by number from 1.

    `header`, `categorical`, `decimal` and `sheet` settle what a file leaves in doubt.
    """
    if decimal not in (None, ".", ","):
        raise InputError(f"{path}: `decimal` is '.' or ',', not {decimal!r}")
    if task == "curve":
        raise InputError(f"{path}: a table has no formula to fit; use the task 'regression'")
    grid = read_grid(path, sheet, decimal)
    if grid.rows and not grid.names:
        find_table(grid, header)
    _check_rows(grid, len(grid.rows))
    columns = make_columns(grid, decimal)
    for wanted in categorical:
        find_column(columns, wanted, "categorical").categorical = True
    label, grouping, candidates = _assign_roles(columns, target, drop, group, task)

    kept = np.ones(len(grid.rows), bool)
    y, classes = None, tuple[str, ...]()
    if label:
        task = _choose_task(label, task)
        y, classes = (_quantities(label), ()) if task == "regression" else _classes(label)
        kept = ~np.isnan(y)
        grid.skip([grid.rows[at] for at in np.flatnonzero(~kept)], "the target is missing")
        _check_rows(grid, kept.sum())
        y = y[kept].astype(np.intp if classes else float)
    task = task or "clustering"
    if bundled:
        features = [column for column in candidates if not column.name.startswith("_")]
    else:
        features = _choose_features(grid, candidates, task)
    X = _feature_matrix(grid, features, kept)
    if kept[-1]:
        _refuse_totals(grid, X)
    return Dataset(
        task,
        X,
        y,
        features=tuple(column.name for column in features),
        classes=classes,
        text_features=tuple(at for at, column in enumerate(features) if column.numbers is None),
        groups=_groups(grouping, kept) if grouping else None,
        notes=tuple(grid.notes),
        target=label.name if label else None,
        categories={at: c.categories()[1] for at, c in enumerate(features) if c.numbers is None},
    )


def _check_rows(grid: Grid, count: int) -> None:
    if count < limits.FEWEST_ROWS:
        needed = f"at least {limits.FEWEST_ROWS} are needed"
        raise InputError(f"{grid.path}: {count or 'no'} rows of data; {needed}")


def _assign_roles(
    columns: list[Column],
    target: str | int | None,
    drop: Sequence[str | int],
    group: str | int | None,
    task: TaskName | None,
) -> tuple[Column | None, Column | None, list[Column]]:
    """The target, the group column, and the columns that may be features."""
    grid = columns[0].grid
    dropped = [find_column(columns, wanted, "drop") for wanted in drop]
    grouping = None if group is None else find_column(columns, group, "group")
    label = None if target is None else find_column(columns, target, "target")
    if label and (label in dropped or label is grouping):
        raise InputError(f"{grid.path}: {label.name} is the target, so not for `drop` or `group`")
    if dropped:
        grid.notes.append(f"Dropped as asked: {_names(dropped)}.")
    rest = [column for column in columns if column not in (label, grouping, *dropped)]
    if target is None and task != "clustering" and rest:
        label = next((c for c in reversed(rest) if not c.name.startswith("_")), rest[-1])
        rest.remove(label)
    return label, grouping, rest


def _choose_task(label: Column, asked: TaskName | None) -> TaskName:
    if not label.counts:
        raise label.error(
            label.cells[0], "is a gap, like the whole column; choose another --target"
        )
    if label.holds_dates():
        raise label.error(next(iter(label.counts)), "is a date or time; choose another --target")
    task: TaskName
    if asked:
        task, why = asked, ""
    elif label.numbers is None:
        task, why = "classification", ", since it holds categories"
    else:
        known = label.numbers[~np.isnan(label.numbers)]
        values = np.unique(known)
        are_codes = len(values) <= 2 or np.all(values == np.round(values))
        are_few = len(values) <= min(_MOST_NUMBERED_CLASSES, len(known) / 3)
        task = "classification" if are_codes and are_few else "regression"
        why = f", since it holds {len(values)} different numbers (--task overrides this)"
    label.grid.notes.append(f"The target is {label.name}; the task is {task}{why}.")
    return task


def _quantities(label: Column) -> Floats:
    first = next(iter(label.counts))
    if label.numbers is None:
        raise label.error(first, "is a category, and regression needs numbers; change the --task")
    if len(np.unique(label.numbers[~np.isnan(label.numbers)])) < 2:
        raise label.error(first, "is the target's only value; choose another --target")
    return label.numbers


def _classes(label: Column) -> tuple[Floats, tuple[str, ...]]:
    """Each row's class number, NaN where it has none, and the classes."""
    if label.numbers is None:
        codes, classes = label.categories()
    else:
        values = np.unique(label.numbers[~np.isnan(label.numbers)])
        codes = np.where(np.isnan(label.numbers), np.nan, np.searchsorted(values, label.numbers))
        classes = tuple(str(value + 0.0).removesuffix(".0") for value in values)
    sizes = np.bincount(codes[~np.isnan(codes)].astype(np.intp))
    place = f"{label.grid.path}, column {label.number}"
    mend = "choose another --target, or --task regression for a quantity"
    if len(classes) < 2:
        raise label.error(next(iter(label.counts)), "is the only class; choose another --target")
    limits.check(place, "classes", len(classes), mend)
    if 2 * len(classes) > sizes.sum():
        raise InputError(
            f"{place}: {len(classes)} classes in {sizes.sum()} rows is too many; {mend}"
        )
    if rare := [name for name, size in zip(classes, sizes, strict=True) if size < 4]:
        label.grid.notes.append(f"Classes with fewer rows than the four quarters: {listed(rare)}.")
    return codes, classes


def _groups(column: Column, kept: Mask) -> Indices:
    codes = column.categories()[0]
    if len(gaps := np.flatnonzero(np.isnan(codes) & kept)):
        raise column.error(column.cells[gaps[0]], "names no group; give every row one")
    present, groups = np.unique(codes[kept], return_inverse=True)
    if len(present) < limits.FEWEST_GROUPS:
        raise InputError(
            f"{column.grid.path}, column {column.number}: {len(present)} groups cannot fill four "
            "quarters; choose a finer --group"
        )
    column.grid.notes.append(f"Each of the {len(present)} groups of {column.name} stays whole.")
    return groups


def _choose_features(grid: Grid, columns: list[Column], task: TaskName) -> list[Column]:
    by_reason: dict[str | None, list[Column]] = {}
    for column in columns:
        by_reason.setdefault(_why_no_feature(column, task, len(columns) == 1), []).append(column)
    features = by_reason.pop(None, [])
    notes = [
        f"Not used as a feature ({why}): {_names(unused)}." for why, unused in by_reason.items()
    ]
    if not features:
        raise InputError(" ".join([f"{grid.path}: no column is left to be a feature.", *notes]))
    grid.notes += notes
    return features


def _why_no_feature(column: Column, task: TaskName, alone: bool) -> str | None:
    if column.name.startswith("_"):
        return "its name starts with _"
    if column.is_empty():
        return "empty"
    if column.holds_dates():
        return "dates or times"
    if column.is_named_as_id() or column.names_its_rows():
        return "it names each row"
    # In regression a count may be the very input, such as the year; not so an unnamed index.
    is_unnamed = not column.grid.names[column.number - 1]
    if (task != "regression" or (is_unnamed and not alone)) and column.counts_its_rows():
        return "a row number, which can give the target away"
    return None


def _feature_matrix(grid: Grid, features: list[Column], kept: Mask) -> Floats:
    X = np.empty((len(kept), len(features)), order="F")
    widths = {}
    for index, column in enumerate(features):
        if column.numbers is None:
            X[:, index], categories = column.categories()
            widths[column] = len(categories)
        else:
            X[:, index] = column.numbers
    if widths:
        encoded = len(features) - len(widths) + sum(widths.values())
        widest = max(widths, key=widths.__getitem__)
        mend = f"drop {widest.name}, which has {widths[widest]:,} categories"
        limits.check(grid.path, "columns after one-hot encoding", encoded, mend)
        limits.check(grid.path, "cells after one-hot encoding", encoded * len(X), mend)
        grid.notes.append(f"Text, to be one-hot encoded: {_names(list(widths))}.")
    X = X[kept]
    if (gaps := np.isnan(X)).any():
        where = _names([features[index] for index in np.flatnonzero(gaps.any(axis=0))])
        grid.notes.append(f"Missing values, to be imputed: {gaps.sum()} in {where}.")
    return X


def _refuse_totals(grid: Grid, X: Floats) -> None:
    """A row of totals that bears no label shows only in its values."""
    last, above = X[-1], X[:-1]
    are_sums = np.isclose(last, np.nansum(above, axis=0), rtol=1e-4, atol=0)
    are_sums &= (np.abs(above) > 0).sum(axis=0) >= limits.FEWEST_ROWS - 1
    are_sums &= ~(np.abs(above) >= np.abs(last)).any(axis=0)  # centred columns add up by design
    if 2 * are_sums.sum() >= X.shape[1]:
        raise grid.error(grid.rows[-1].line, "this row is the sum of those above it; delete it")


def _names(columns: list[Column]) -> str:
    return listed([column.name for column in columns])
