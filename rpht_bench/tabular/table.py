"""Read a training table into a `Dataset`, and record the rules by which it was read."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from rpht_bench.arrays import Floats, Indices, Mask, spaced_sample
from rpht_bench.data import limits
from rpht_bench.data.dataset import LEAK, Dataset
from rpht_bench.data.outliers import mark_missing_codes, plausible_range
from rpht_bench.data.preprocessing import describe_preprocessing
from rpht_bench.data.splits import count_times
from rpht_bench.errors import InputError, listed
from rpht_bench.tabular.checks import check_target, check_totals
from rpht_bench.tabular.features import Categories, Dates, Numbers, encode_measurement
from rpht_bench.tabular.features.categories import BARE_MISSING, read_categories
from rpht_bench.tabular.features.dates import read_dates
from rpht_bench.tabular.identifiers import is_id
from rpht_bench.tabular.leaks import RowClues, prevent_leaks, recoded_features
from rpht_bench.tabular.options import ReadOptions
from rpht_bench.tabular.readers.columns import SAMPLE, Column, Table, TrainingHeader, folded
from rpht_bench.tabular.readers.formats import Source, open_table
from rpht_bench.tabular.schema import ColumnKey, Features, Schema, stack
from rpht_bench.tabular.selection import (
    IS_AN_ID,
    NAMES_EACH_ROW,
    Roles,
    Selection,
    assign_roles,
    select_features,
)
from rpht_bench.tabular.target import Target, read_target
from rpht_bench.tabular.time_order import ROW_ORDER

# A new value is far outside the training range beyond this share of the range's length.
_FAR_NUMBER = 1 / 3
_FAR_DATE = 1 / 8  # as long as one test block of a time series


def read_table(source: Source, options: ReadOptions, *, bundled: bool = False) -> Dataset:
    """Read a training table.

    Parameters
    ----------
    source : Path or DataFrame
        A table in any format that docs/reference/data-files.md lists.
    options : ReadOptions
        What the user has said about the table. The rest is inferred.
    bundled : bool
        Whether the table is a bundled data set. If so, it is used as it was published, with all
        of its columns and values.

    Returns
    -------
    Dataset
        Its `notes` say what was inferred, and `read_like` reads a second table by its rules.

    Raises
    ------
    InputError
        If the table is malformed or ambiguous.
    """
    table = open_table(source, options)
    if options.task == "curve":
        raise InputError(f"{table.path}: a table has no formula to fit; use the task 'regression'")
    _check_row_count(table, len(table))
    roles = assign_roles(table)
    target = read_target(roles.target) if roles.target else None
    selection = select_features(table, roles, target, bundled)
    rows = _select_rows(table, target, selection)

    features = stack({ColumnKey.of(c): encoded for c, encoded in selection.features.items()}, rows)
    data = _make_dataset(features, target, rows)
    if roles.group:
        data = replace(data, groups=_read_groups(roles.group, rows))
    if not bundled:
        data = _check_values(data, table, rows, roles, selection, features)
    data = prevent_leaks(data, rows, _find_clues(table, roles, selection), options, bundled=bundled)
    # The sample is drawn last, since ids and time order are best found in the whole table.
    if options.sample and len(data) > options.sample:
        data = _sample_rows(table, data, options.sample)

    notes = [*table.notes, *data.notes, *describe_preprocessing(data)]
    recoded = [] if bundled else recoded_features(data)
    if recoded:
        hint = "Unless it is known before the target is, leave it out with --drop"
        notes.insert(0, f"{LEAK} This feature is the target recoded: {listed(recoded)}. {hint}.")
    schema = _make_schema(table, roles, target, selection, data.X, features)
    return replace(data, schema=schema, notes=tuple(notes))


def _check_row_count(table: Table, count: int) -> None:
    if count < limits.FEWEST_ROWS:
        needed = f"at least {limits.FEWEST_ROWS} are needed"
        raise InputError(f"{table.path}: {count or 'no'} rows of data; {needed}")


def _select_rows(table: Table, target: Target | None, selection: Selection) -> Mask:
    """Mark the rows that have a target or, without a target, any feature."""
    if target:
        rows = ~np.isnan(target.values)
    else:
        rows = ~np.all([np.isnan(arrays[0]) for _, arrays in selection.features.values()], axis=0)
    table.note_skipped(table.lines[~rows], "the target is missing" if target else "empty")
    _check_row_count(table, int(rows.sum()))
    return rows


def _make_dataset(features: Features, target: Target | None, rows: Mask) -> Dataset:
    return Dataset(
        task=target.task if target else "clustering",
        X=features.X,
        y=target.values[rows].astype(np.intp if target.classes else float) if target else None,
        features=features.names,
        classes=target.classes if target else (),
        target=target.column.name if target else None,
        categories=features.categories,
    )


def _sample_rows(table: Table, data: Dataset, size: int) -> Dataset:
    """Keep `size` random rows in their order, with at least one row of each class."""
    if size < len(data.classes):
        problem = f"a `sample` of {size} rows cannot hold its {len(data.classes)} classes"
        raise InputError(f"{table.path}: {problem}; raise it")
    order = np.random.default_rng(0).permutation(len(data))
    if data.classes and data.y is not None:
        _, first_of_class = np.unique(data.y[order], return_index=True)
        order = np.concatenate([order[first_of_class], np.delete(order, first_of_class)])
    rows = np.sort(order[:size])
    times = None if data.times is None else data.times[rows]
    if times is not None and count_times(times, limits.FEWEST_TIMES) < limits.FEWEST_TIMES:
        raise InputError(
            f"{table.path}: a `sample` of {size} rows has fewer than the {limits.FEWEST_TIMES} "
            "different times that testing forward in time needs; raise it"
        )
    groups = None if data.groups is None else np.unique(data.groups[rows], return_inverse=True)[1]
    sample = replace(
        data,
        X=data.X[rows],
        y=None if data.y is None else data.y[rows],
        groups=groups,
        times=times,
    )
    return sample.with_notes(f"Kept a random sample of {size:,} of the {len(data):,} rows.")


def _read_groups(column: Column, rows: Mask) -> Indices:
    _, (codes,) = read_categories(column)
    is_missing = np.isnan(codes) & rows
    if is_missing.any():
        raise column.error(int(is_missing.argmax()), "names no group; give every row one")
    present, groups = np.unique(codes[rows], return_inverse=True)
    if len(present) < limits.FEWEST_GROUPS:
        raise InputError(
            f"{column.table.path}, column {column.number}: {len(present)} groups are too few to "
            "train, validate and test on; choose a finer --group"
        )
    column.table.notes.append(
        f"Each of the {len(present):,} groups of {column.name} stays in one fold."
    )
    return groups


def _check_values(
    data: Dataset,
    table: Table,
    rows: Mask,
    roles: Roles,
    selection: Selection,
    features: Features,
) -> Dataset:
    """Refuse a row of totals or a suspect target, and mark codes such as 9999 as missing."""
    # A column given to `--keep` is trusted. The check for totals covers the target and the numeric
    # columns together, so it is skipped if any of them is kept.
    if {roles.target, *selection.values_of(Numbers)}.isdisjoint(roles.kept):
        check_totals(data, table, rows)
    if roles.target and roles.target not in roles.kept:
        check_target(data, roles.target, rows)
    numeric = [column for column in selection.values_of(Numbers) if column not in roles.kept]
    to_check = {features.indices[ColumnKey.of(column)] for column in numeric}
    return mark_missing_codes(data, skip=set(range(len(data.features))) - to_check)


def _find_clues(table: Table, roles: Roles, selection: Selection) -> RowClues:
    """Collect the columns that may show which rows are related, or their order in time."""
    dates, numbers = selection.values_of(Dates), selection.values_of(Numbers)
    note_count = len(table.notes)
    # Dropping a date column does not remove the dependence between neighbouring rows.
    for column in roles.dropped:
        with suppress(InputError):
            encoded = read_dates(column)
            if encoded:
                _, arrays = encoded
                dates[column] = arrays[0]
    time = None
    if roles.time:
        time = roles.time.name, _read_times(roles.time, selection)
    elif table.options.time:
        time = ROW_ORDER, np.arange(len(table), dtype=float)
    # Reading these columns may have added notes that wrongly describe them as features.
    del table.notes[note_count:]
    return RowClues(
        ids=selection.unused.get(IS_AN_ID, []),
        names=selection.unused.get(NAMES_EACH_ROW, []),
        dates=dates,
        numbers=numbers | selection.row_numbers,
        has_kept_id=any(map(is_id, roles.kept)),
        time=time,
    )


def _read_times(column: Column, selection: Selection) -> Floats:
    encoded = selection.features.get(column)
    if not encoded or isinstance(encoded[0], Categories):
        encoded = encode_measurement(replace(column, declared=None))
    if not encoded:
        raise column.error(0, "is not a date or a number, so --time cannot order the rows by it")
    _, arrays = encoded
    return arrays[0]


def _make_schema(
    table: Table,
    roles: Roles,
    target: Target | None,
    selection: Selection,
    X: Floats,
    features: Features,
) -> Schema:
    """Record how the table was read, so that `read_like` can read another in the same way."""
    width = max(column.number for column in table.columns if not column.is_blank)
    names = frozenset(folded(column.header) for column in table.columns if column.header)
    dates = set(map(ColumnKey.of, selection.values_of(Dates)))
    ranges = {
        key: plausible_range(X[:, index], _FAR_DATE if key in dates else _FAR_NUMBER)
        for key, index in features.indices.items()
        if index not in features.categories
    }
    missing_shares = np.isnan(spaced_sample(X, SAMPLE)).mean(axis=0)
    grouping = [roles.group] if roles.group else selection.unused.get(IS_AN_ID, [])
    return Schema(
        options=table.options,
        header=TrainingHeader(names, frozenset(table.annotations)),
        columns=tuple(map(ColumnKey.of, table.columns[:width])),
        empty_columns=len(table.columns) - width,
        features={ColumnKey.of(c): encoding for c, (encoding, _) in selection.features.items()},
        target=(ColumnKey.of(target.column), target.encoding) if target else None,
        ranges=ranges,
        missing_shares={key: missing_shares[index] for key, index in features.indices.items()},
        kept=frozenset(map(ColumnKey.of, roles.kept)),
        group_values={
            ColumnKey.of(column): frozenset(column.text.distinct) - BARE_MISSING
            for column in grouping
            if table.options.test
        },
    )
