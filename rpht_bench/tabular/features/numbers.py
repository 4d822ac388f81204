"""A column of numbers as people write them, and when text among them makes it categorical."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import islice

import numpy as np

from rpht_bench.arrays import Floats, Mask
from rpht_bench.data import limits
from rpht_bench.tabular.readers.cells import (
    GAPS,
    NUMBER_LIKE,
    decimal_mark,
    is_gap_among_numbers,
    is_number,
    split_unit,
    to_number,
)
from rpht_bench.tabular.readers.columns import SAMPLE, Column, listed, quoted

_INFINITY = re.compile(r"[-+]?(inf|infinity|∞)", re.IGNORECASE)
_FEW_VALUES = 10
_MANY_VALUES = 30  # as categories, more numbers than this would lose their order
_FEW_WORDS = 3
_FEW_CELLS = 10


@dataclass(frozen=True)
class Numbers:
    decimal: str | None = None  # None if no cell had a mark
    unit: str = ""
    words: tuple[str, ...] = ()  # each stands in for a number, and is a feature of 0 or 1

    def read(self, column: Column) -> tuple["Numbers", list[Floats]]:
        if column.is_parsed and not self.words:
            return self, [_checked(column, column.cells.to_numpy(float, na_value=np.nan))]
        values, strays = _parse(column, _find_mark(column, self.decimal), {self.unit, ""})
        for at in np.flatnonzero(strays):
            if column.text.distinct[at] not in self.words:
                row = int((column.text.codes == at).argmax())
                raise column.error(row, "is not a number, as in the training data")
        return self, self.features(column, values)

    def features(self, column: Column, values: Floats) -> list[Floats]:
        """From the value of each distinct cell."""
        distinct, codes, _ = column.text
        flags = [np.array([cell == word for cell in distinct], float) for word in self.words]
        return [_checked(column, values[codes]), *(flag[codes] for flag in flags)]


def read_numbers(column: Column, decimal: str | None) -> tuple[Numbers, list[Floats]] | None:
    """None if the column is one of text. `decimal` is the user's."""
    if column.is_parsed:
        return Numbers(column.table.decimal).read(column)
    if not (column.declared or _may_be_numbers(column.sample)):
        return None
    units = Counter(split_unit(cell)[1] for cell in column.sample if NUMBER_LIKE.fullmatch(cell))
    unit = max(units, key=units.__getitem__, default="")
    mark = decimal or _find_mark(column)
    values, strays = _parse(column, mark, {unit})
    words = tuple(column.text.distinct[at] for at in np.flatnonzero(strays))
    notes, numbers = column.table.notes, ~np.isnan(values)
    if words:
        if column.declared or not _is_real_share(column, strays, numbers, unit):
            row = column.first_row(strays)
            hint = "mend it, leave the cell empty, or put the column in `drop` or `categorical`"
            if row < 3:
                hint += "; if the line is a header, say --header or --skip-rows"
            raise column.error(row, f"is not a number like the rest of its column; {hint}")
        if len(words) > _FEW_WORDS or numbers.sum() <= _MANY_VALUES:
            notes.append(f"{column.name} is text, as it has cells such as {quoted(words[0])}.")
            return None
        notes.append(
            f"{column.name} stays numbers, with a gap for each {listed([*map(quoted, words)])}; in "
            "a feature, a column of 0 and 1 marks each word (--categorical overrides this)."
        )
    if unit:
        notes.append(f"Read {column.name} as numbers, without the unit {unit!r}.")
    encoding = Numbers(mark, unit, words)
    return encoding, encoding.features(column, values)


def _may_be_numbers(sample: list[str]) -> bool:
    """Whether numbers are half of the cells or of their values, or there are only gaps."""
    if not (filled := [cell for cell in sample if not is_gap_among_numbers(cell)]):
        return GAPS.issuperset(sample)
    alike = [cell for cell in filled if NUMBER_LIKE.fullmatch(cell)]
    return 2 * len(alike) >= len(filled) or len(set(alike)) > max(
        _MANY_VALUES, len(set(filled)) / 2
    )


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
        is_usual = len(words) <= _FEW_WORDS and count >= _FEW_CELLS
        return bool(is_usual or count >= max(2, filled / 10) or len(words) >= 20)
    # A few codes, such as 2, 3, 4 and "more". One Loft is enough beside many a 1bed.
    are_labels = unit.isalpha() and 3 * len(distinct) <= filled
    return bool(count >= (1 if are_labels else min(_FEW_CELLS, max(2, filled / 20))))


def _checked(column: Column, values: Floats) -> Floats:
    if (too_large := (values > limits.LARGEST_VALUE) | (values < -limits.LARGEST_VALUE)).any():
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
