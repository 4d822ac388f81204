"""Read a training table: choose its target, its groups and its features, and encode them."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from rpht_bench.arrays import Floats, Indices, Mask
from rpht_bench.data import limits
from rpht_bench.data.dataset import Dataset
from rpht_bench.data.outliers import mark_missing_codes
from rpht_bench.data.preprocessing import describe_preprocessing
from rpht_bench.errors import InputError
from rpht_bench.tabular import identifiers
from rpht_bench.tabular.checks import check_target, check_totals
from rpht_bench.tabular.features import (
    Categories,
    Dates,
    Encoded,
    Numbers,
    encode,
    encode_measurement,
)
from rpht_bench.tabular.features.categories import BARE_MISSING, read_categories
from rpht_bench.tabular.features.dates import read_dates
from rpht_bench.tabular.leaks import RowClues, prevent_leaks, recoded_features
from rpht_bench.tabular.options import ReadOptions
from rpht_bench.tabular.readers.columns import Column, Table, TrainingHeader, folded, listed
from rpht_bench.tabular.readers.formats import Source, open_table
from rpht_bench.tabular.schema import ColumnKey, Features, Schema, stack
from rpht_bench.tabular.target import Target, read_target

# Two of the reasons for which a column is not a feature.
_NAMES_EACH_ROW, _IS_AN_ID = "it names each row", "an id"


class _Roles(NamedTuple):
    """The columns that the options name, and the others."""

    target: Column | None
    group: Column | None
    time: Column | None
    dropped: list[Column]
    kept: list[Column]  # used as they are, whatever they look like
    candidates: list[Column]  # those that may become features


@dataclass
class _Selection:
    """What became of the candidate columns."""

    features: dict[Column, Encoded] = field(default_factory=dict)
    unused: dict[str, list[Column]] = field(default_factory=dict)  # under the reason
    row_numbers: dict[Column, Floats] = field(default_factory=dict)

    def leave_out(self, column: Column, reason: str) -> None:
        self.unused.setdefault(reason, []).append(column)

    def values_of(self, encoding_type: type) -> dict[Column, Floats]:
        """Return the first feature of each column that has this type of encoding."""
        return {
            column: arrays[0]
            for column, (encoding, arrays) in self.features.items()
            if isinstance(encoding, encoding_type)
        }


def read_table(source: Source, options: ReadOptions, *, bundled: bool = False) -> Dataset:
    """Read a training table.

    Parameters
    ----------
    source : Path or DataFrame
        A table in any format that docs/own-data.md lists.
    options : ReadOptions
        What the user has said about the table. The rest is inferred.
    bundled : bool
        Use the table as it was published, with all of its columns and values.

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
    roles = _assign_roles(table)
    target = read_target(roles.target) if roles.target else None
    selection = _select_features(table, roles, target, bundled)
    rows = _select_rows(table, target, selection)

    features = stack({ColumnKey.of(c): encoded for c, encoded in selection.features.items()}, rows)
    data = _make_dataset(features, target, rows)
    if roles.group:
        data = replace(data, groups=_read_groups(roles.group, rows))
    if not bundled:
        data = _check_values(data, table, rows, roles, selection, features)
    data = prevent_leaks(data, rows, _find_clues(table, roles, selection), options, bundled=bundled)

    notes = [*table.notes, *data.notes, *describe_preprocessing(data)]
    recoded = [] if bundled else recoded_features(data)
    if recoded:
        hint = "Unless it is known before the target is, leave it out with --drop"
        notes.insert(0, f"LEAK? This feature is the target recoded: {listed(recoded)}. {hint}.")
    schema = _make_schema(table, roles, target, selection, data.X, features)
    return replace(data, schema=schema, notes=tuple(notes))


def _check_row_count(table: Table, count: int) -> None:
    if count < limits.FEWEST_ROWS:
        needed = f"at least {limits.FEWEST_ROWS} are needed"
        raise InputError(f"{table.path}: {count or 'no'} rows of data; {needed}")


def _assign_roles(table: Table) -> _Roles:
    options = table.options
    dropped = [table.find(wanted, "drop") for wanted in options.drop]
    kept = [table.find(wanted, "keep") for wanted in options.keep]
    for wanted in options.categorical:
        table.find(wanted, "categorical").declared = "category"
    group = None if options.group is None else table.find(options.group, "group")
    is_row_order = options.time == "rows" and not table.named("rows")
    time = None if options.time is None or is_row_order else table.find(options.time, "time")
    target = None if options.target is None else table.find(options.target, "target")
    if target and (target in dropped or target is group):
        problem = f"{target.name} is the target, so it cannot be given to --drop or --group"
        raise InputError(f"{table.path}: {problem}")
    if dropped:
        table.notes.append(f"Dropped as asked: {_list_names(dropped)}.")

    taken = {target, group, *dropped}
    candidates = [column for column in table.columns if column not in taken and not column.is_blank]
    if target is None and options.task != "clustering" and candidates:
        outputs = [column for column in candidates if column.role == "output"]
        ordinary = [c for c in candidates if not c.name.startswith("_") and c is not time]
        target = (outputs or ordinary or candidates)[-1]
        candidates.remove(target)
    return _Roles(target, group, time, dropped, kept, candidates)


def _select_features(
    table: Table, roles: _Roles, target: Target | None, bundled: bool
) -> _Selection:
    selection = _Selection()
    categorical = [table.find(wanted, "categorical") for wanted in table.options.categorical]
    for column in roles.candidates:
        if column in categorical or (bundled and not column.name.startswith("_")):
            selection.features[column] = encode(column)
        elif column in roles.kept:
            is_code = identifiers.is_id(column) and not _is_unique(identifiers.number_ids(column))
            selection.features[column] = read_categories(column) if is_code else encode(column)
        else:
            _add_if_feature(selection, column, roles)

    # An id that repeats groups the rows, unless it is a category such as a store.
    numbers = list(selection.values_of(Numbers).values())
    is_dated = bool(selection.values_of(Dates))
    for column in list(selection.unused.get(_IS_AN_ID, [])):
        if identifiers.is_category(column, numbers, target.values if target else None, is_dated):
            selection.unused[_IS_AN_ID].remove(column)
            selection.features[column] = read_categories(column)
    selection.features = dict(sorted(selection.features.items(), key=lambda item: item[0].number))

    notes = {
        reason: f"Not used as a feature ({reason}): {_list_names(columns)}."
        for reason, columns in selection.unused.items()
        if columns
    }
    if not selection.features:
        problem = f"{table.path}: no column is left to be a feature."
        raise InputError(" ".join([problem, *notes.values(), "--keep overrides any such rule."]))
    if not roles.group and table.options.task != "clustering":
        notes.pop(_IS_AN_ID, None)  # `prevent_leaks` says how these ids group the rows
    table.notes += notes.values()
    return selection


def _add_if_feature(selection: _Selection, column: Column, roles: _Roles) -> None:
    """Encode a column as a feature, or record why it is not one."""
    if column.name.startswith("_"):
        return selection.leave_out(column, "its name starts with _")
    is_other_output = column.role == "output" and (not roles.target or roles.target.role)
    if column.role == "unused" or is_other_output:
        return selection.leave_out(column, "the file declares that it is not an input")
    if identifiers.is_id(column):
        ids = identifiers.number_ids(column)
        if _is_unique(ids):
            return selection.leave_out(column, _NAMES_EACH_ROW)
        if ids.max() + 1 >= limits.FEWEST_GROUPS:
            return selection.leave_out(column, _IS_AN_ID)

    encoded = encode_measurement(column)
    if not encoded and column.declared != "category" and identifiers.names_its_rows(column):
        return selection.leave_out(column, _NAMES_EACH_ROW)
    encoding, arrays = encoded or read_categories(column)
    values = arrays[0]
    if np.isnan(values[0]) and np.isnan(values).all():
        return selection.leave_out(column, "empty")
    if isinstance(encoding, Numbers):
        is_the_only_input = len(roles.candidates) == 1 and not column.header
        if identifiers.is_row_number(column, values) and not is_the_only_input:
            selection.row_numbers[column] = values
            return selection.leave_out(column, "a row number, which can give the target away")
        if values[0] in (0, 1) and identifiers.counts_rows(values):
            hint = "if it is only a row number, leave it out with --drop"
            column.table.notes.append(f"{column.name} is a feature, but counts the rows; {hint}.")
    selection.features[column] = encoding, arrays
    return None


def _is_unique(ids: Indices) -> bool:
    return bool(ids.max() + 1 == np.count_nonzero(ids >= 0))


def _select_rows(table: Table, target: Target | None, selection: _Selection) -> Mask:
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
        text_features=tuple(features.categories),
        categories=features.categories,
    )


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
    roles: _Roles,
    selection: _Selection,
    features: Features,
) -> Dataset:
    """Refuse totals and suspect targets, and read codes such as 9999 in a feature as missing."""
    if {roles.target, *selection.values_of(Numbers)}.isdisjoint(roles.kept):
        check_totals(data, table, rows)
    if roles.target and roles.target not in roles.kept:
        check_target(data, roles.target, rows)
    numeric = [column for column in selection.values_of(Numbers) if column not in roles.kept]
    questioned = {features.indices[ColumnKey.of(column)] for column in numeric}
    return mark_missing_codes(data, skip=set(range(len(data.features))) - questioned)


def _find_clues(table: Table, roles: _Roles, selection: _Selection) -> RowClues:
    """Collect the columns that may show which rows are related, or their order in time."""
    dates, numbers = selection.values_of(Dates), selection.values_of(Numbers)
    note_count = len(table.notes)
    for column in roles.dropped:  # rows that are neighbours in time stay so without their dates
        with suppress(InputError):
            encoded = read_dates(column)
            if encoded:
                dates[column] = encoded[1][0]
    time = None
    if roles.time:
        time = roles.time.name, _read_times(roles.time, selection)
    elif table.options.time:
        time = "the order of the rows", np.arange(len(table), dtype=float)
    del table.notes[note_count:]  # those notes would call these columns features
    return RowClues(
        ids=selection.unused.get(_IS_AN_ID, []),
        names=selection.unused.get(_NAMES_EACH_ROW, []),
        dates=dates,
        numbers=numbers | selection.row_numbers,
        time=time,
    )


def _read_times(column: Column, selection: _Selection) -> Floats:
    encoded = selection.features.get(column)
    if not encoded or isinstance(encoded[0], Categories):
        encoded = encode_measurement(replace(column, declared=None))
    if not encoded:
        raise column.error(0, "is not a date or a number, so --time cannot order the rows by it")
    return encoded[1][0]


def _make_schema(
    table: Table,
    roles: _Roles,
    target: Target | None,
    selection: _Selection,
    X: Floats,
    features: Features,
) -> Schema:
    width = max(column.number for column in table.columns if not column.is_blank)
    names = frozenset(folded(column.header) for column in table.columns if column.header)
    ranges = {
        key: (np.fmin.reduce(X[:, index]), np.fmax.reduce(X[:, index]))
        for key, index in features.indices.items()
        if index not in features.categories
    }
    grouping = [roles.group] if roles.group else selection.unused.get(_IS_AN_ID, [])
    return Schema(
        options=table.options,
        header=TrainingHeader(names, frozenset(table.annotations)),
        columns=tuple(map(ColumnKey.of, table.columns[:width])),
        empty_columns=len(table.columns) - width,
        features={ColumnKey.of(c): encoding for c, (encoding, _) in selection.features.items()},
        target=(ColumnKey.of(target.column), target.encoding) if target else None,
        ranges=ranges,
        kept=frozenset(map(ColumnKey.of, roles.kept)),
        group_values={
            ColumnKey.of(column): frozenset(column.text.distinct) - BARE_MISSING
            for column in grouping
            if table.options.test
        },
    )


def _list_names(columns: list[Column]) -> str:
    return listed([column.name for column in columns])
