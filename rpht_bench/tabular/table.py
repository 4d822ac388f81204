"""A table of rows as a data set: which columns are the target, the groups and the features."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from rpht_bench.arrays import Indices, Mask
from rpht_bench.data import limits
from rpht_bench.data.dataset import Dataset
from rpht_bench.errors import InputError
from rpht_bench.tabular import identifiers
from rpht_bench.tabular.checks import checked, describe_gaps, describe_text
from rpht_bench.tabular.features import Categories, Encoded, Numbers, encode, encode_measurement
from rpht_bench.tabular.features.categories import BARE_GAPS, read_categories
from rpht_bench.tabular.leaks import group_by_ids
from rpht_bench.tabular.options import ReadOptions
from rpht_bench.tabular.readers.columns import Column, Table, listed
from rpht_bench.tabular.readers.formats import Source, open_table
from rpht_bench.tabular.schema import Place, Schema, stack
from rpht_bench.tabular.target import read_target

_NAMES_ROWS, _AN_ID = "it names each row", "an id"


class _Roles(NamedTuple):
    target: Column | None
    group: Column | None
    kept: list[Column]  # features, whatever they look like
    candidates: list[Column]


def read_table(source: Source, options: ReadOptions, *, bundled: bool = False) -> Dataset:
    """A `bundled` table is as it was published: no column or value of it is second-guessed."""
    table = open_table(source, options)
    if options.task == "curve":
        raise InputError(f"{table.path}: a table has no formula to fit; use the task 'regression'")
    _check_rows(table, len(table))
    roles = _assign_roles(table, options)
    target = read_target(roles.target, options) if roles.target else None
    encoded, ids = _choose_features(table, roles, options, bundled)

    if target:
        rows = ~np.isnan(target.values)
    else:
        rows = ~np.all([np.isnan(values[0]) for _, values in encoded.values()], axis=0)
    table.skip(table.lines[~rows], "the target is missing" if target else "empty")
    _check_rows(table, int(rows.sum()))
    X, names, categories = stack(encoded, rows)
    data = Dataset("clustering", X, None, names, (), tuple(categories), categories=categories)
    if target:
        classes = target.encoding.names if isinstance(target.encoding, Categories) else ()
        y = target.values[rows].astype(np.intp if classes else float)
        data = replace(data, task=target.task, y=y, classes=classes, target=target.place.name)

    if roles.group:
        data = replace(data, groups=_given_groups(roles.group, rows))
    elif ids:
        numbers = {column: _id_groups(column, rows) for column in ids}
        data = replace(data, groups=group_by_ids(numbers, data.y if data.classes else None))
    if not bundled:
        data = checked(data, table, rows)

    width = max(column.number for column in table.columns if not column.is_blank)
    grouping = [column for column in (roles.group, *ids) if column and options.test]
    schema = Schema(
        tuple(map(Place.of, table.columns[:width])),
        {place: encoding for place, (encoding, _) in encoded.items()},
        (target.place, target.encoding) if target else None,
        options,
        {Place.of(column): frozenset(column.text.distinct) - BARE_GAPS for column in grouping},
        len(table.columns) - width,
    )
    return replace(data, schema=schema).noting(
        *table.notes, *describe_text(data), *describe_gaps(data)
    )


def _check_rows(table: Table, count: int) -> None:
    if count < limits.FEWEST_ROWS:
        needed = f"at least {limits.FEWEST_ROWS} are needed"
        raise InputError(f"{table.path}: {count or 'no'} rows of data; {needed}")


def _assign_roles(table: Table, options: ReadOptions) -> _Roles:
    dropped = [table.find(wanted, "drop") for wanted in options.drop]
    kept = [table.find(wanted, "keep") for wanted in options.keep]
    for wanted in options.categorical:
        kept.append(table.find(wanted, "categorical"))
        kept[-1].declared = "category"
    group = None if options.group is None else table.find(options.group, "group")
    target = None if options.target is None else table.find(options.target, "target")
    if target and (target in dropped or target is group):
        raise InputError(f"{table.path}: {target.name} is the target, so not for `drop` or `group`")
    if dropped:
        table.notes.append(f"Dropped as asked: {_names(dropped)}.")
    taken = {target, group, *dropped}
    rest = [column for column in table.columns if column not in taken and not column.is_blank]
    if target is None and options.task != "clustering" and rest:
        outputs = [column for column in rest if column.role == "output"]
        target = (outputs or [c for c in rest if not c.name.startswith("_")] or rest)[-1]
        rest.remove(target)
    return _Roles(target, group, kept, rest)


def _choose_features(
    table: Table, roles: _Roles, options: ReadOptions, bundled: bool
) -> tuple[dict[Place, Encoded], list[Column]]:
    """The features, and the ids that are to group the rows."""
    features, unused = {}, dict[str, list[Column]]()
    for column in roles.candidates:
        is_kept = column in roles.kept or (bundled and not column.name.startswith("_"))
        judged = encode(column, options) if is_kept else _judge(column, roles, options)
        if isinstance(judged, str):
            unused.setdefault(judged, []).append(column)
        else:
            features[Place.of(column)] = judged
    notes = {why: f"Not used as a feature ({why}): {_names(its)}." for why, its in unused.items()}
    if not features:
        problem = f"{table.path}: no column is left to be a feature."
        raise InputError(" ".join([problem, *notes.values(), "--keep overrides any such rule."]))
    is_grouped = not roles.group and options.task != "clustering"
    table.notes += [note for why, note in notes.items() if not (why == _AN_ID and is_grouped)]
    return features, unused.get(_AN_ID, []) if is_grouped else []


def _judge(column: Column, roles: _Roles, options: ReadOptions) -> Encoded | str:
    """The column's features, or why it gives none."""
    if column.name.startswith("_"):
        return "its name starts with _"
    if column.role == "unused" or (column.role and (not roles.target or roles.target.role)):
        return "the file declares that it is no input"
    if identifiers.is_id(column):
        numbers = identifiers.number_ids(column)
        if numbers.max() + 1 == np.count_nonzero(numbers >= 0):
            return _NAMES_ROWS
        if numbers.max() + 1 >= limits.FEWEST_GROUPS:
            return _AN_ID
    if not (encoded := encode_measurement(column, options)):
        if column.declared != "category" and identifiers.names_its_rows(column):
            return _NAMES_ROWS
        encoded = read_categories(column)
    encoding, (values, *_) = encoded
    if np.isnan(values[0]) and np.isnan(values).all():
        return "empty"
    if isinstance(encoding, Numbers):
        is_the_one_input = len(roles.candidates) == 1 and not column.header
        if identifiers.is_row_number(column, values) and not is_the_one_input:
            return "a row number, which can give the target away"
        if values[0] in (0, 1) and identifiers.counts_rows(values):
            hint = "--drop it if that is all it is"
            column.table.notes.append(f"{column.name} is a feature, but counts the rows; {hint}.")
    return encoded


def _id_groups(column: Column, rows: Mask) -> Indices:
    """A row without an id is a group of its own."""
    numbers = identifiers.number_ids(column)[rows]
    return pd.factorize(np.where(numbers < 0, -1 - np.arange(len(numbers)), numbers))[0]


def _given_groups(column: Column, rows: Mask) -> Indices:
    _, (codes,) = read_categories(column)
    if (gaps := np.isnan(codes) & rows).any():
        raise column.error(int(gaps.argmax()), "names no group; give every row one")
    present, groups = np.unique(codes[rows], return_inverse=True)
    if len(present) < limits.FEWEST_GROUPS:
        raise InputError(
            f"{column.table.path}, column {column.number}: {len(present)} groups are too few to "
            "train, validate and test on; choose a finer --group"
        )
    column.table.notes.append(f"Each of the {len(present)} groups of {column.name} stays whole.")
    return groups


def _names(columns: list[Column]) -> str:
    return listed([column.name for column in columns])
