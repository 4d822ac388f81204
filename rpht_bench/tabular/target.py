"""The target column: which task it implies, and its classes or numbers."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd

from rpht_bench.arrays import Floats
from rpht_bench.data import limits
from rpht_bench.data.dataset import TaskName
from rpht_bench.errors import InputError
from rpht_bench.tabular.features import Categories, Encoding
from rpht_bench.tabular.features.categories import read_categories
from rpht_bench.tabular.features.dates import has_dates
from rpht_bench.tabular.features.durations import read_durations
from rpht_bench.tabular.features.numbers import read_numbers
from rpht_bench.tabular.readers.cells import MISSING, is_missing_number, to_truth
from rpht_bench.tabular.readers.columns import SAMPLE, Column

_MAX_NUMBERED_CLASSES = 30  # a target with more distinct numbers is a quantity
_MAY_BE_CLASSES = ("NA", "N/A", "n/a", "NULL", "null")
_CHOOSE_ANOTHER = "choose another --target"


@dataclass(frozen=True)
class Target:
    """The encoded target column."""

    column: Column
    task: TaskName
    encoding: Encoding
    values: Floats  # class indices or numbers, with NaN where a row has none

    @property
    def classes(self) -> tuple[str, ...]:
        return self.encoding.names if isinstance(self.encoding, Categories) else ()


def read_target(column: Column) -> Target:
    """Encode the target for the user's task, or else for the task that its values imply."""
    if has_dates(column):
        hint = f"{_CHOOSE_ANOTHER}, or give it to --categorical to make each date a class"
        raise column.error(0, f"is a date; {hint}")
    notes, note_count = column.table.notes, len(column.table.notes)
    encoded = read_durations(column) or read_numbers(column)
    as_numbers = None
    if encoded:
        encoding, (values, *_) = encoded
        if np.isnan(values).all():
            raise column.error(0, f"is missing, like the whole column; {_CHOOSE_ANOTHER}")
        as_numbers = Target(column, "regression", encoding, values)

    task, explanation = column.table.options.task, ""
    if task is None:
        task, reason = _infer_task(column, as_numbers)
        explanation = f", since {reason}" + (" (--task overrides this)" if as_numbers else "")
    note = f"The target is {column.name}; the task is {task}{explanation}."
    if task != "regression":
        notes[note_count:] = [note]  # classes stay as typed, so drop the notes on their numbers
        return Target(column, task, *_read_classes(column, are_numbers=bool(as_numbers)))
    notes.append(note)
    if not as_numbers:
        raise column.error(0, "is a category, but regression needs numbers; change the --task")
    values = as_numbers.values
    if np.nanmin(values) == np.nanmax(values):
        raise column.error(_first_filled(values), f"is the target's only value; {_CHOOSE_ANOTHER}")
    return as_numbers


def _infer_task(column: Column, as_numbers: Target | None) -> tuple[TaskName, str]:
    """Return the task and the reason for it."""
    if as_numbers is None:
        return "classification", "it holds categories"
    if column.declared in ("number", "duration"):
        return "regression", f"its type is {column.declared}"
    values = as_numbers.values[~np.isnan(as_numbers.values)]
    if len(np.unique(values[:SAMPLE])) > _MAX_NUMBERED_CLASSES:
        return "regression", f"it holds over {_MAX_NUMBERED_CLASSES} different numbers"

    distinct = pd.unique(values)
    spellings = [cell for cell in column.text.distinct if not is_missing_number(cell)]
    are_versions = len({cell.removesuffix(".0") for cell in spellings}) > len(distinct)  # 1.1, 1.10
    are_codes = len(distinct) <= 2 or are_versions or np.all(distinct % 1 == 0)
    are_few = len(distinct) <= min(_MAX_NUMBERED_CLASSES, len(values) / 3)
    task: TaskName = "classification" if are_codes and are_few else "regression"
    return task, f"it holds {len(spellings)} different numbers"


def _read_classes(column: Column, are_numbers: bool) -> tuple[Categories, Floats]:
    if are_numbers:
        missing = MISSING | frozenset(filter(is_missing_number, column.text.distinct))
    else:
        missing = MISSING - {word for word in _MAY_BE_CLASSES if _is_class(word, column)}
    classes, (codes,) = read_categories(column, missing, are_classes=True)
    n_classes, n_rows = len(classes.names), np.count_nonzero(~np.isnan(codes))
    if n_classes < 2:
        raise column.error(_first_filled(codes), f"is the only class; {_CHOOSE_ANOTHER}")
    place = f"{column.table.path}, column {column.number}"
    hint = f"{_CHOOSE_ANOTHER}, or give --task regression for a quantity"
    limits.check(place, "classes", n_classes, hint)
    if 2 * n_classes > n_rows:
        raise InputError(f"{place}: {n_classes} classes in {n_rows} rows is too many; {hint}")
    for word in _MAY_BE_CLASSES:
        if word in classes.names:
            column.table.notes.append(f"{word!r} is a class (--missing {word} overrides this).")
    return classes, codes


def _is_class(word: str, column: Column) -> bool:
    """Return whether a word such as `NA` is a class: it is common, or stands beside `EU`."""
    distinct, codes, counts = column.text
    if word not in distinct:
        return False
    others = [cell for cell in distinct if cell not in MISSING]
    if len(others) > 1 and all(to_truth(cell) is not None for cell in others):
        return False  # beside yes and no, it is a missing answer
    is_a_code = word == "NA" and any(re.fullmatch("[A-Z]{2}", cell) for cell in others)
    return is_a_code or len(others) < 2 or 10 * counts[distinct.index(word)] >= len(codes)


def _first_filled(values: Floats) -> int:
    return int(np.isnan(values).argmin())
