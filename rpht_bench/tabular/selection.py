"""Choose the role of each column: the target, a feature, an id, or unused."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from rpht_bench.arrays import Floats, Indices
from rpht_bench.data import limits
from rpht_bench.errors import InputError, listed
from rpht_bench.tabular import identifiers
from rpht_bench.tabular.features import Dates, Encoded, Numbers, encode, encode_measurement
from rpht_bench.tabular.features.categories import read_categories
from rpht_bench.tabular.readers.columns import Column, Table
from rpht_bench.tabular.target import Target

# Two of the reasons for which a column is not a feature.
NAMES_EACH_ROW, IS_AN_ID = "it names each row", "an id"


class Roles(NamedTuple):
    """The columns that the options name, and the others."""

    target: Column | None
    group: Column | None
    time: Column | None
    dropped: list[Column]
    kept: list[Column]  # used as they are, whatever they look like
    candidates: list[Column]  # those that may become features


@dataclass
class Selection:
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


def assign_roles(table: Table) -> Roles:
    """Find the columns that the options name. The target defaults to the last ordinary column."""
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
    return Roles(target, group, time, dropped, kept, candidates)


def select_features(table: Table, roles: Roles, target: Target | None, bundled: bool) -> Selection:
    """Encode the candidates that are features, and note why the others are not."""
    selection = Selection()
    categorical = [table.find(wanted, "categorical") for wanted in table.options.categorical]
    for column in roles.candidates:
        if column in categorical or (bundled and not column.name.startswith("_")):
            selection.features[column] = encode(column)
        elif column in roles.kept:
            repeats = identifiers.is_id(column) and not _is_unique(identifiers.number_ids(column))
            selection.features[column] = read_categories(column) if repeats else encode(column)
        elif reason := _reason_to_skip(column, roles):
            selection.leave_out(column, reason)
        else:
            _add_if_informative(selection, column, roles)

    # An id that repeats groups the rows, unless it is a category such as a store.
    numbers = list(selection.values_of(Numbers).values())
    is_dated = bool(selection.values_of(Dates))
    for column in list(selection.unused.get(IS_AN_ID, [])):
        if identifiers.is_category(column, numbers, target.values if target else None, is_dated):
            selection.unused[IS_AN_ID].remove(column)
            table.notes.append(
                f"{column.name} is a categorical feature, so the scores are for new rows of the "
                f"same {identifiers.number_ids(column).max() + 1:,} values "
                "(use --group to test on new values)."
            )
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
        notes.pop(IS_AN_ID, None)  # `prevent_leaks` says how these ids group the rows
    table.notes += notes.values()
    return selection


def _reason_to_skip(column: Column, roles: Roles) -> str | None:
    """Return why a column's name or declared role rules it out as a feature, if it does."""
    if column.name.startswith("_"):
        return "its name starts with _"
    is_other_output = column.role == "output" and (not roles.target or roles.target.role)
    if column.role == "unused" or is_other_output:
        return "the file declares that it is not an input"
    if identifiers.is_id(column):
        ids = identifiers.number_ids(column)
        if _is_unique(ids):
            return NAMES_EACH_ROW
        if ids.max() + 1 >= limits.FEWEST_GROUPS:
            return IS_AN_ID
    return None


def _add_if_informative(selection: Selection, column: Column, roles: Roles) -> None:
    """Encode a column as a feature, unless it is empty, or only names or numbers the rows."""
    encoded = _encode_unless_codes(column)
    if not encoded and column.declared != "category" and identifiers.names_its_rows(column):
        selection.leave_out(column, NAMES_EACH_ROW)
        return
    encoding, arrays = encoded or read_categories(column)
    values, are_numbers = arrays[0], isinstance(encoding, Numbers)
    is_the_only_input = len(roles.candidates) == 1 and not column.header
    if np.isnan(values[0]) and np.isnan(values).all():  # the first value settles most columns
        selection.leave_out(column, "empty")
    elif are_numbers and identifiers.is_row_number(column, values) and not is_the_only_input:
        selection.row_numbers[column] = values
        selection.leave_out(column, "a row number, which can give the target away")
    else:
        selection.features[column] = encoding, arrays
        if are_numbers and values[0] in (0, 1) and identifiers.counts_rows(values):
            hint = "if it is only a row number, leave it out with --drop"
            column.table.notes.append(f"{column.name} is a feature, but counts the rows; {hint}.")


def _encode_unless_codes(column: Column) -> Encoded | None:
    """Encode a measurement. Return None for text, and for numbers that are codes."""
    encoded = encode_measurement(column)
    if encoded:
        encoding, arrays = encoded
        if isinstance(encoding, Numbers) and identifiers.is_code(column, arrays[0]):
            hint = "--keep reads it as numbers"
            column.table.notes.append(f"Read {column.name} as codes ({hint}).")
            return None
    return encoded


def _is_unique(ids: Indices) -> bool:
    return bool(ids.max() + 1 == np.count_nonzero(ids >= 0))


def _list_names(columns: list[Column]) -> str:
    return listed([column.name for column in columns])
