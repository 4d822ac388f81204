"""A column of numbers as people write them, and when text among them makes it categorical."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import islice

import numpy as np

from rpht_bench.data import limits
from rpht_bench.data.readers.cells import (
    GAPS,
    NUMBER_LIKE,
    decimal_mark,
    is_gap_among_numbers,
    is_number,
    split_unit,
    to_number,
)
from rpht_bench.data.readers.columns import SAMPLE, Column, listed, quoted
from rpht_bench.learners.core.arrays import Floats, Mask

_INFINITY = re.compile(r"[-+]?(inf|infinity|∞)", re.IGNORECASE)
_FEW_VALUES = 10
_FEW_WORDS = 3


@dataclass(frozen=True)
class Numbers:
    decimal: str | None = None  # None if no cell had a mark
    unit: str = ""
    gaps: frozenset[str] = frozenset()  # words that stand for a missing measurement

    def read(self, column: Column) -> tuple["Numbers", list[Floats]]:
        if column.is_parsed:
            return self, [_checked(column, column.cells.to_numpy(float, na_value=np.nan))]
        values, strays = _parse(column, _find_mark(column, self.decimal), {self.unit, ""})
        if self.gaps:
            strays &= [cell not in self.gaps for cell in column.text.distinct]
        if strays.any():
            raise column.error(column.first_row(strays), "is not a number, as in the training data")
        return self, [_checked(column, values[column.text.codes])]


def read_numbers(column: Column, decimal: str | None) -> tuple[Numbers, Floats] | None:
    """None if the column is one of text. `decimal` is the user's."""
    if column.is_parsed:
        values = column.cells.to_numpy(float, na_value=np.nan)
        return Numbers(column.table.decimal), _checked(column, values)
    filled = [cell for cell in column.sample if not is_gap_among_numbers(cell)]
    alike = [cell for cell in filled if NUMBER_LIKE.fullmatch(cell)]
    is_text = 2 * len(alike) < len(filled) or not (alike or GAPS.issuperset(column.sample))
    if is_text and not column.declared:
        return None
    unit = Counter(split_unit(cell)[1] for cell in alike or [""]).most_common(1)[0][0]
    mark = decimal or _find_mark(column)
    values, strays = _parse(column, mark, {unit})
    words = [column.text.distinct[at] for at in np.flatnonzero(strays)]
    notes, is_number_cell = column.table.notes, ~np.isnan(values)
    if words:
        row = column.first_row(strays)
        if column.declared or not _is_real_share(column, strays, is_number_cell, unit):
            hint = "mend it, leave the cell empty, or put the column in `drop` or `categorical`"
            if row < 3:
                hint += "; if the line is a header, say --header or --skip-rows"
            raise column.error(row, f"is not a number like the rest of its column; {hint}")
        # As categories, numbers that seldom repeat would be of no use.
        seldom_repeat = is_number_cell.sum() > max(3 * _FEW_VALUES, len(column.cells) / 2)
        if len(words) > _FEW_WORDS or not seldom_repeat:
            notes.append(f"{column.name} is text, as it has cells such as {quoted(words[0])}.")
            return None
        notes.append(
            f"No numbers, so missing in {column.name}: {listed(list(map(quoted, words)))}."
        )
    if unit:
        notes.append(f"Read {column.name} as numbers, without the unit {unit!r}.")
    return Numbers(mark, unit, frozenset(words)), _checked(column, values[column.text.codes])


def _parse(column: Column, mark: str | None, units: set[str]) -> tuple[Floats, Mask]:
    """The value of each distinct cell, and which cells are neither numbers nor gaps."""
    distinct, mark = column.text.distinct, mark or "."
    values, strays = np.full(len(distinct), np.nan), np.zeros(len(distinct), bool)
    for at, cell in enumerate(distinct):
        digits, unit = (cell, "") if units == {""} else split_unit(cell)
        if unit in units and (value := to_number(digits, mark)) is not None:
            values[at] = value
        elif _INFINITY.fullmatch(cell):
            values[at] = np.inf
        else:
            strays[at] = not is_gap_among_numbers(cell)
    return values, strays


def _is_real_share(column: Column, strays: Mask, numbers: Mask, unit: str) -> bool:
    """Whether the text is too much for a slip. Numbers with the other mark are always a slip."""
    distinct, _, counts = column.text
    words = [at for at in np.flatnonzero(strays) if not is_number(distinct[at])]
    count, filled = counts[words].sum(), counts[strays | numbers].sum()
    if numbers.sum() > _FEW_VALUES:
        return bool(count >= max(2, filled / 10) or len(words) >= 20)
    # A few codes, such as 2, 3, 4 and "more". One Loft is enough beside many a 1bed.
    are_labels = unit.isalpha() and 3 * len(distinct) <= filled
    return bool(count >= (1 if are_labels else min(10, max(2, filled / 20))))


def _checked(column: Column, values: Floats) -> Floats:
    if (too_large := np.abs(values) > limits.LARGEST_VALUE).any():
        problem = f"is beyond ±{limits.LARGEST_VALUE:g}; mend it or leave the cell empty"
        raise column.error(int(too_large.argmax()), problem)
    return values


def _find_mark(column: Column, in_training: str | None = None) -> str | None:
    """The column's own cells decide, or else the rest of the file, or else its format."""
    table, distinct = column.table, column.text.distinct
    marked = islice((cell for cell in distinct if "." in cell or "," in cell), SAMPLE)
    cells = {cell: split_unit(cell)[0] for cell in marked}
    if shown := Counter(filter(None, map(decimal_mark, cells.values()))):
        return shown.most_common(1)[0][0]
    doubts = [cell for cell, its in cells.items() if to_number(its, ".") != to_number(its, ",")]
    if not doubts:
        return None
    if mark := table.decimal or in_training:
        return mark
    if "." in doubts[0] and table.point_is_decimal:
        return "."
    raise column.error(
        column.first_row([cell == doubts[0] for cell in distinct]),
        "may have a decimal mark or a thousands separator; set `decimal` to '.' or ','",
    )
