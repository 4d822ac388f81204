"""Find the order of the year, the month and the day in dates such as 01/02/03."""

import re

import numpy as np

from rpht_bench.arrays import Indices
from rpht_bench.tabular.readers.columns import Column, quoted

YEAR_LAST = re.compile(r"(?:^| )(\d\d?)([-/.]) ?(\d\d?)\2 ?\d\d")
_THREE_SHORT_FIELDS = re.compile(r"(\d\d?)([-/.])(\d\d?)\2(\d\d?)(?!\d)")


def is_year_first(column: Column) -> bool:
    """Return whether 24-01-31 starts with its year, and refuse a column that does not show it.

    An option decides, or else a number that is impossible in one order, or else which of the outer
    fields takes the values that days take.
    """
    options = column.table.options
    if options.year_first or options.day_first is not None:
        return options.year_first
    if not any(map(_THREE_SHORT_FIELDS.match, column.sample)):
        return False
    matches = [_THREE_SHORT_FIELDS.match(cell) for cell in column.text.distinct]
    if any(match and len(match[1]) == 1 for match in matches):
        return False
    first, middle, last = np.array([match.group(1, 3, 4) for match in matches if match], int).T
    if middle.max() > 12 or not _may_be_days(last):
        return False
    if not _may_be_days(first):
        return True
    if _are_like_days(first) != _are_like_days(last):
        return _are_like_days(last)
    problem = "may have its year first or last; give --year-first, --day-first or --month-first"
    raise column.error(column.first_row([bool(match) for match in matches]), problem)


def _may_be_days(field: Indices) -> bool:
    return bool(field.min() >= 1 and field.max() <= 31)


def _are_like_days(field: Indices) -> bool:
    """Return whether a field spans a month, or is always the month's first day or its last."""
    spans_a_month = field.min() <= 8 and field.max() >= 27
    return bool(spans_a_month or field.max() == 1 or (field.min() >= 28 and field.max() == 31))


def find_order(column: Column, in_training: bool | None) -> bool | None:
    """Return whether the day comes first in 01/02/2024, or None if the order does not matter.

    The user's option decides, or else the training column, or else a number over 12 in this
    column or another. A date that contradicts the order is refused.
    """
    given = column.table.options.day_first
    expected = in_training if given is None else given
    examples = _find_examples_of_order(column)
    if examples is None:
        return expected
    if len(examples) == 2:
        earlier, later = sorted(examples.values())
        problem = f"has its day and month in the other order than {quoted(column.cell(earlier))}"
        raise column.error(later, f"{problem}; write all dates alike")
    if expected is not None:
        if (not expected) in examples:
            order = "day" if expected else "month"
            source = "the training dates have" if given is None else f"--{order}-first puts"
            hint = "write the dates in that order, or as 2024-01-31"
            problem = f"is in another order, since {source} the {order} first; {hint}"
            raise column.error(examples[not expected], problem)
        return expected

    orders = set(examples)
    if not orders:
        others = (other for other in column.table.columns if not other.is_parsed)
        orders = {order for other in others for order in _find_examples_of_order(other) or ()}
    if len(orders) == 1:
        return orders.pop()
    matches = [YEAR_LAST.search(cell) for cell in column.text.distinct]
    if all(match[2] == "." for match in matches if match):
        return True  # nobody writes 01.02.2024 with the month first
    is_ambiguous = [bool(match and int(match[1]) != int(match[3])) for match in matches]
    if any(is_ambiguous):
        problem = "may have the day or the month first; give --day-first or --month-first"
        raise column.error(column.first_row(is_ambiguous), problem)
    return None


def _find_examples_of_order(column: Column) -> dict[bool, int] | None:
    """Map each value of `day_first` to a row that proves it. None if no date ends in its year."""
    if not any(map(YEAR_LAST.search, column.sample)) and not column.table.training:
        return None
    matches = [YEAR_LAST.search(cell) for cell in column.text.distinct]
    examples = {}
    for day_first, day_field in ((True, 1), (False, 3)):
        proves = [bool(match and int(match[day_field]) > 12) for match in matches]
        if any(proves):
            examples[day_first] = column.first_row(proves)
    return examples if any(matches) else None
