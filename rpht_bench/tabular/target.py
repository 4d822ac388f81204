"""The target column: which task it sets, and its classes or quantities."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd

from rpht_bench.arrays import Floats
from rpht_bench.data import limits
from rpht_bench.data.dataset import TaskName
from rpht_bench.errors import InputError
from rpht_bench.tabular.features import Categories, Numbers
from rpht_bench.tabular.features.categories import read_categories
from rpht_bench.tabular.features.dates import read_dates
from rpht_bench.tabular.features.numbers import read_numbers
from rpht_bench.tabular.options import ReadOptions
from rpht_bench.tabular.readers.cells import GAPS, is_gap_among_numbers
from rpht_bench.tabular.readers.columns import SAMPLE, Column
from rpht_bench.tabular.schema import Place

_MOST_NUMBERED_CLASSES = 30  # a target with more whole values is taken for a quantity
_MAY_BE_CLASSES = ("NA", "N/A", "n/a", "NULL", "null")
_ANSWERS = {"yes", "no", "y", "n", "true", "false", "t", "f"}
_ANOTHER = "choose another --target"


@dataclass(frozen=True)
class Target:
    place: Place
    task: TaskName
    encoding: Categories | Numbers
    values: Floats  # class numbers or quantities; NaN where a row has none


def read_target(column: Column, options: ReadOptions) -> Target:
    kind = column.declared
    if kind != "category" and read_dates(column, day_first=True):
        raise column.error(0, f"is a date or time; {_ANOTHER}")
    encoded = read_numbers(column, options.decimal) if kind in (None, "number") else None
    numbers = (encoded[0], encoded[1][0]) if encoded else None
    if numbers and np.isnan(numbers[1]).all():
        raise column.error(0, f"is a gap, like the whole column; {_ANOTHER}")
    task, why = (options.task, "") if options.task else _judge_task(column, numbers)
    column.table.notes.append(f"The target is {column.name}; the task is {task}{why}.")
    if task != "regression":
        return Target(Place.of(column), task, *_read_classes(column, are_numbers=bool(numbers)))
    if not numbers:
        raise column.error(0, "is a category, and regression needs numbers; change the --task")
    if np.nanmin(numbers[1]) == np.nanmax(numbers[1]):
        raise column.error(_first_known(numbers[1]), f"is the target's only value; {_ANOTHER}")
    return Target(Place.of(column), task, *numbers)


def _judge_task(column: Column, numbers: tuple[Numbers, Floats] | None) -> tuple[TaskName, str]:
    if numbers is None:
        return "classification", ", since it holds categories"
    if column.declared == "number":
        return "regression", ", since the file declares it a number (--task overrides this)"
    known = numbers[1][~np.isnan(numbers[1])]
    if len(np.unique(known[:SAMPLE])) > _MOST_NUMBERED_CLASSES:
        why = f", since it holds over {_MOST_NUMBERED_CLASSES} different numbers"
        return "regression", f"{why} (--task overrides this)"
    values = pd.unique(known)
    spellings = [cell for cell in column.text.distinct if not is_gap_among_numbers(cell)]
    are_versions = len({cell.removesuffix(".0") for cell in spellings}) > len(values)  # 1.1, 1.10
    are_codes = len(values) <= 2 or are_versions or np.all(values % 1 == 0)
    are_few = len(values) <= min(_MOST_NUMBERED_CLASSES, len(known) / 3)
    why = f", since it holds {len(spellings)} different numbers (--task overrides this)"
    return "classification" if are_codes and are_few else "regression", why


def _read_classes(column: Column, are_numbers: bool) -> tuple[Categories, Floats]:
    distinct = column.text.distinct
    place = f"{column.table.path}, column {column.number}"
    hint = f"{_ANOTHER}, or --task regression for a quantity"
    if are_numbers:
        gaps = GAPS | frozenset(filter(is_gap_among_numbers, distinct))
    else:
        gaps = GAPS - {word for word in _MAY_BE_CLASSES if _is_class(word, column)}
    classes, (codes,) = read_categories(column, gaps, are_classes=True)
    count, rows = len(classes.names), np.count_nonzero(~np.isnan(codes))
    if count < 2:
        raise column.error(_first_known(codes), f"is the only class; {_ANOTHER}")
    limits.check(place, "classes", count, hint)
    if 2 * count > rows:
        raise InputError(f"{place}: {count} classes in {rows} rows is too many; {hint}")
    if words := [repr(word) for word in _MAY_BE_CLASSES if word in classes.names]:
        column.table.notes.append(f"{words[0]} is a class; empty its cells if it means missing.")
    return classes, codes


def _is_class(word: str, column: Column) -> bool:
    """`NA` is North America beside `EU`, or in a real share of the rows; beside `yes`, a gap."""
    distinct, codes, counts = column.text
    if word not in distinct:
        return False
    others = [cell for cell in distinct if cell not in GAPS]
    if len(others) > 1 and {cell.lower() for cell in others} <= _ANSWERS:
        return False
    is_a_code = word == "NA" and any(re.fullmatch("[A-Z]{2}", cell) for cell in others)
    return is_a_code or len(others) < 2 or 10 * counts[distinct.index(word)] >= len(codes)


def _first_known(values: Floats) -> int:
    return int(np.isnan(values).argmin())
