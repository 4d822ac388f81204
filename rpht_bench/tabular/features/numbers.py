"""A column of numbers as people write them: with separators, units, and words among them."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from rpht_bench.arrays import Floats, Mask
from rpht_bench.data import limits
from rpht_bench.tabular.readers.cells import (
    MISSING,
    NUMBER_LIKE,
    decimal_mark,
    is_missing_number,
    is_number,
    split_quantity,
    to_number,
    to_truth,
)
from rpht_bench.tabular.readers.columns import SAMPLE, Column, quoted, quoted_list

_INFINITY = re.compile(r"[-+]?(inf|infinity|∞)", re.IGNORECASE)
_CODE = re.compile(r"\d+[A-Z]+")  # a seat or a flat, such as 12B, and not a number with a unit
_MAGNITUDES = {
    "": 1.0,
    **dict.fromkeys(("k", "thousand"), 1e3),
    **dict.fromkeys(("m", "mm", "mn", "mio", "million"), 1e6),
    **dict.fromkeys(("b", "bn", "billion"), 1e9),
    **dict.fromkeys(("t", "tn", "trillion"), 1e12),
}
_FEW_VALUES = 10
_MANY_VALUES = 30  # as categories, more numbers than this would lose their order
_FEW_WORDS = 3
_MAX_WORDS = 10  # each word among numbers becomes a feature
_FEW_CELLS = 10


class Unit(NamedTuple):
    """What stands around the digits in every cell of a column."""

    currency: str = ""
    suffix: str = ""
    has_magnitudes: bool = False  # whether a suffix such as K or M multiplies the number

    @property
    def is_a_scale(self) -> bool:
        """Whether a bare number is ambiguous beside it: 0.5 may mean 0.5% or 50%."""
        return self.suffix in ("%", "‰", "k", "K", "M", "B", "bn") or self.suffix.endswith("llion")

    def parse(self, cell: str, decimal: str, needs_suffix: bool) -> float | None:
        """Return the value of a cell, or None if it is not a number in this unit."""
        if not any(self):
            return to_number(cell, decimal)
        digits, currency, suffix = split_quantity(cell)
        value = to_number(digits, decimal)
        if value is None or currency not in ("", self.currency):
            return None
        if self.has_magnitudes:
            magnitude = _MAGNITUDES.get(suffix.lower())
            return None if magnitude is None else value * magnitude
        is_bare = not suffix and (value == 0 or not needs_suffix)
        return value if suffix == self.suffix or is_bare else None


@dataclass(frozen=True)
class Numbers:
    """The encoding of numbers as themselves."""

    decimal: str | None = None  # None if the training table does not show its decimal mark
    has_thousands: bool = False  # whether the training column has thousands separators
    unit: Unit = Unit()
    words: tuple[str, ...] = ()  # each stands in for a number, and gets a feature of 0 or 1
    is_binary: bool = False  # whether it holds only 0 and 1, which no and yes may stand for

    def feature_names(self, name: str) -> list[str]:
        return [name, *(f"{name} ({word})" for word in self.words)]

    def read(self, column: Column) -> tuple["Numbers", list[Floats]]:
        # pandas took 1.250 at face value, which training data with decimal commas put in doubt.
        is_in_doubt = self.decimal == "," and not (column.table.decimal or column.declared)
        if column.is_parsed and not (self.words or self.unit.is_a_scale or is_in_doubt):
            return self, [_parsed_values(column)]
        decimal = _find_decimal_mark(column, self)
        values, is_invalid = _parse(column, decimal, self.unit, self.unit.is_a_scale)
        for index in np.flatnonzero(is_invalid):
            cell = column.text.distinct[index]
            if self.is_binary and to_truth(cell) is not None:
                values[index] = to_truth(cell)
            elif cell not in self.words:
                raise column.error(column.row_of(cell), self._explain(cell))
        return self, self.to_features(column, values)

    def to_features(self, column: Column, distinct_values: Floats) -> list[Floats]:
        distinct, codes, _ = column.text
        flags = [np.array([cell == word for cell in distinct], float) for word in self.words]
        return [_check_range(column, distinct_values[codes]), *(flag[codes] for flag in flags)]

    def _explain(self, cell: str) -> str:
        """Say why a cell does not fit the training column."""
        if not NUMBER_LIKE.fullmatch(cell):
            return "is not a number, but the training column holds numbers; correct or empty it"
        unit = self.unit.currency + self.unit.suffix
        described = f"the unit {unit!r}" if unit else "no unit"
        return (
            f"is not a number like those of the training column, which have {described}; "
            "write both columns alike"
        )


def read_numbers(column: Column) -> tuple[Numbers, list[Floats]] | None:
    """Encode a training column. Return None if it holds text."""
    table = column.table
    if column.declared not in (None, "number"):
        return None
    if column.is_parsed:
        values = _parsed_values(column)
        return Numbers(table.decimal, is_binary=_is_binary(values)), [values]
    if not (column.declared or _may_be_numbers(column.sample)):
        return None

    unit = _find_unit(column.sample)
    decimal = table.options.decimal or _find_decimal_mark(column, training=None) or table.decimal
    values, is_invalid = _parse(column, decimal, unit, needs_suffix=True)
    thousands = "." if decimal == "," else ","
    has_thousands = any(thousands in cell for cell in column.sample if NUMBER_LIKE.fullmatch(cell))
    encoding = Numbers(decimal, has_thousands, unit, is_binary=_is_binary(values))
    if is_invalid.any():
        words = _find_words(column, values, is_invalid, unit)
        if not words:
            return None
        encoding = replace(encoding, words=words)
    features = encoding.to_features(column, values)
    if any(unit):
        row = int(np.isnan(features[0]).argmin())
        table.notes.append(
            f"Read {column.name} as numbers: {quoted(column.cell(row))} is {features[0][row]:.15g}."
        )
    return encoding, features


def _may_be_numbers(sample: list[str]) -> bool:
    """Return whether numbers are half of the cells or distinct cells, or all cells are missing."""
    filled = [cell for cell in sample if not is_missing_number(cell)]
    if not filled:
        return MISSING.issuperset(sample)
    numbers = [cell for cell in filled if NUMBER_LIKE.fullmatch(cell)]
    are_most_cells = 2 * len(numbers) >= len(filled)
    return are_most_cells or len(set(numbers)) > max(_MANY_VALUES, len(set(filled)) / 2)


def _find_unit(sample: list[str]) -> Unit:
    counts = Counter(cell for cell in sample if NUMBER_LIKE.fullmatch(cell))
    currencies, suffixes = Counter[str](), Counter[str]()
    for cell, count in counts.items():
        _, currency, suffix = split_quantity(cell)
        currencies[currency] += count if currency else 0
        suffixes[suffix] += count
    currency = max(currencies, key=currencies.__getitem__, default="")
    suffix = max(suffixes, key=suffixes.__getitem__, default="")
    # Without a currency, K may be kelvins, m metres and 2B a code. It takes many values with
    # several suffixes, as in 950, 1.2K and 3M, to show that they are magnitudes.
    are_abbreviated = (
        len(counts) > _FEW_VALUES
        and len(suffixes) > 1
        and suffixes.keys() <= {"", "k", "K", "M", "B", "bn", "thousand", "million", "billion"}
        and not suffixes.keys() <= {"", "B"}
    )
    if are_abbreviated or (currency and suffix.lower() in _MAGNITUDES):
        return Unit(currency, has_magnitudes=True)
    return Unit(currency, suffix)


def _parse(
    column: Column, decimal: str | None, unit: Unit, needs_suffix: bool
) -> tuple[Floats, Mask]:
    """Return the value of each distinct cell, and mark those that are not numbers or missing."""
    distinct = column.text.distinct
    values, is_invalid = np.full(len(distinct), np.nan), np.zeros(len(distinct), bool)
    for index, cell in enumerate(distinct):
        value = unit.parse(cell, decimal or ".", needs_suffix)
        if value is not None:
            values[index] = value
        elif _INFINITY.fullmatch(cell):
            values[index] = np.inf
        else:
            is_invalid[index] = not is_missing_number(cell)
    return values, is_invalid


def _find_words(column: Column, values: Floats, is_invalid: Mask, unit: Unit) -> tuple[str, ...]:
    """Return the words that stand in for numbers, such as `refused`, or none if the column is text.

    Typing mistakes are refused, and so are measurements that would be lost as text.
    """
    is_valid = np.isfinite(values)
    words = tuple(column.text.distinct[index] for index in np.flatnonzero(is_invalid))
    is_text = len(words) > _MAX_WORDS or is_valid.sum() <= _MANY_VALUES
    other_units = sum(map(_has_unit, words))
    has_mixed_units = 2 * other_units > len(words) and is_valid.sum() + other_units > _MANY_VALUES
    seldom_repeats = 2 * len(values) > len(column.cells)
    are_measurements = seldom_repeats and 3 * np.sum(values[is_valid] % 1 > 0) > len(values)
    if (
        column.declared
        or has_mixed_units
        or (is_text and are_measurements)
        or not _is_intended(column, is_invalid, is_valid, unit)
    ):
        row = column.first_row(is_invalid)
        hint = (
            "correct or empty the cell, or give it to --missing, or give the column to --drop or "
            "--categorical"
        )
        if row < 3:
            hint += "; if the line is a header, give --header or --skip-rows"
        raise column.error(row, f"is not a number like the rest of its column; {hint}")
    notes = column.table.notes
    if is_text:
        notes.append(f"Read {column.name} as text, since it has cells such as {quoted(words[0])}.")
        return ()
    notes.append(
        f"Read {column.name} as numbers, with {quoted_list(words, _MAX_WORDS)} as missing. In a "
        "feature, a column of 0 and 1 marks each such word (--categorical overrides this)."
    )
    return words


def _has_unit(cell: str) -> bool:
    digits, currency, suffix = split_quantity(cell)
    return bool(currency or suffix) and is_number(digits) and not _CODE.fullmatch(cell)


def _is_intended(column: Column, is_invalid: Mask, is_valid: Mask, unit: Unit) -> bool:
    """Return whether the words are too common to be typing mistakes.

    A number with the wrong decimal mark is always a mistake, so it does not count as a word.
    """
    distinct, _, counts = column.text
    words = [index for index in np.flatnonzero(is_invalid) if not is_number(distinct[index])]
    word_rows, filled_rows = counts[words].sum(), counts[is_invalid | is_valid].sum()
    if is_valid.sum() > _FEW_VALUES:
        are_repeated = len(words) <= _FEW_WORDS and word_rows >= _FEW_CELLS
        return bool(are_repeated or word_rows >= max(2, filled_rows / 10) or len(words) >= 20)
    # The numbers are a few codes, as in 2, 3, 4 and "more". If they are labels such as `1bed`,
    # even a single `Loft` is intended.
    are_labels = unit.suffix.isalpha() and 3 * len(distinct) <= filled_rows
    return bool(word_rows >= (1 if are_labels else min(_FEW_CELLS, max(2, filled_rows / 20))))


def _find_decimal_mark(column: Column, training: Numbers | None) -> str | None:
    """Return the decimal mark, or None if no cell depends on it.

    The column's cells decide, or else the rest of the file, the training column or the format.
    """
    distinct = column.text.distinct
    with_marks = islice((cell for cell in distinct if "." in cell or "," in cell), SAMPLE)
    digits = {cell: split_quantity(cell).digits for cell in with_marks}
    shown = Counter(filter(None, map(decimal_mark, digits.values())))
    if shown:
        return shown.most_common(1)[0][0]
    ambiguous = [cell for cell, text in digits.items() if to_number(text, ".") is not None]
    return _resolve_decimal_mark(column, ambiguous[0], training) if ambiguous else None


def _resolve_decimal_mark(column: Column, cell: str, training: Numbers | None) -> str | None:
    """Find the decimal mark for a cell such as `1,250`, or refuse the cell if nothing shows it."""
    table = column.table
    symbol = "." if "." in split_quantity(cell).digits else ","
    problem = "may have a decimal mark or a thousands separator"
    if column.decimal or table.options.decimal or table.decimal == symbol:
        return column.decimal or table.decimal
    if training and training.decimal:
        if table.decimal is None:
            is_as_in_training = symbol == training.decimal or training.has_thousands
        else:
            is_as_in_training = table.decimal == training.decimal
        if is_as_in_training:
            return training.decimal
        problem += (
            f", and the training data have the decimal mark {training.decimal!r}; write the numbers"
            f" alike in both, or give --decimal {training.decimal} to read it with that mark"
        )
    elif table.decimal or (symbol == "." and table.point_is_decimal):
        return table.decimal or "."
    else:
        problem += "; give --decimal . or --decimal ,"
    raise column.error(column.row_of(cell), problem)


def _parsed_values(column: Column) -> Floats:
    return _check_range(column, column.cells.to_numpy(float))


def _is_binary(values: Floats) -> bool:
    def are_binary(some: Floats) -> bool:
        return bool(np.all((some == 0) | (some == 1) | np.isnan(some)))

    return are_binary(values[:SAMPLE]) and are_binary(values)  # the sample rules out most columns


def _check_range(column: Column, values: Floats) -> Floats:
    if max(np.fmax.reduce(values), -np.fmin.reduce(values)) > limits.LARGEST_VALUE:
        row = int((np.abs(values) > limits.LARGEST_VALUE).argmax())
        raise column.error(row, f"is beyond ±{limits.LARGEST_VALUE:g}; correct or empty the cell")
    return values
