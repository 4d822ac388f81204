"""A column of durations or times of day, such as `3:05`, `1h 30m` or `5:30 PM`, as seconds."""

import re
from dataclasses import dataclass, replace
from itertools import compress
from typing import NamedTuple

import numpy as np

from rpht_bench.arrays import Floats, Mask
from rpht_bench.tabular.readers.cells import is_missing_number, is_word
from rpht_bench.tabular.readers.columns import Column, quoted, quoted_list

_MINUTE, _HOUR, _DAY = 60, 3600, 86_400
_UNIT_SECONDS = {
    unit: seconds
    for units, seconds in {
        "ms": 0.001,
        "s sec secs second seconds": 1,
        "m min mins minute minutes": _MINUTE,
        "h hr hrs hour hours": _HOUR,
        "d day days": _DAY,
        "w wk wks week weeks": 7 * _DAY,
        "mo month months": 365.25 / 12 * _DAY,
        "y yr yrs year years": 365.25 * _DAY,
    }.items()
    for unit in units.split()
}
# The patterns match cells in lower case.
_AMOUNT = re.compile(r"(\d+(?:\.\d+)?) ?([a-z]+)[., ]*")
_AMOUNTS = re.compile(rf"-?(?>{_AMOUNT.pattern})+")
_ISO_8601 = re.compile(r"p(\d+[wd])?(?:t([\d.hms]+))?")
_SIXTIETHS = r"[0-5]\d(?:[.,]\d+)?"
_TWO_FIELDS = re.compile(rf"(-?)(\d+):({_SIXTIETHS})")
_THREE_FIELDS = re.compile(
    rf"(?:(-?\d+) days?,? \+?)?(-?)(\d+):([0-5]\d):({_SIXTIETHS})(?: ?(?:z|utc|[-+]\d\d:?\d*))?"
)
_TWELVE_HOUR = re.compile(rf"(0?\d|1[012])(?::([0-5]\d))?(?::({_SIXTIETHS}))? ?([ap])\.?m\.?")
_MANY_VALUES = 30
_MIN_SHARE = 0.9  # of the distinct cells with digits that must parse, since 1:20 may be a ratio


class _Cells(NamedTuple):
    """The value of each distinct cell."""

    values: Floats  # seconds, or 60 * a + b for a cell `a:b`
    has_two_fields: Mask  # `a:b`, which may be hours and minutes, or minutes and seconds
    is_invalid: Mask

    @property
    def is_in_seconds(self) -> Mask:
        return ~np.isnan(self.values) & ~self.has_two_fields


@dataclass(frozen=True)
class Durations:
    """The encoding of durations as seconds.

    If every training cell is `a:b`, the unit of `b` does not matter, and the value is 60 * a + b.
    """

    is_in_seconds: bool = True
    last_field_seconds: int | None = None  # 1 if `a:b` is m:ss, 60 if h:mm, None if unknown
    words: frozenset[str] = frozenset()  # the training cells that were read as missing

    def feature_names(self, name: str) -> list[str]:
        return [name]

    def read(self, column: Column) -> tuple["Durations", list[Floats]]:
        if column.declared == "duration" and self.is_in_seconds:
            return self, [column.cells.to_numpy(float)]
        distinct = column.text.distinct
        if not self.is_in_seconds and any(re.match(r"(?!00)\d\d:\d\d:00$", c) for c in distinct):
            # A spreadsheet turns 17:30 into 17:30:00.
            distinct = [re.sub(r"^(\d\d:\d\d):00$", r"\1", cell) for cell in distinct]
        cells = _parse(distinct)
        is_invalid = cells.is_invalid & [cell not in self.words for cell in distinct]
        if is_invalid.any():
            problem = "is not a duration or time, as the training cells are; correct or empty it"
            raise column.error(column.first_row(is_invalid), problem)
        return self, [self.to_feature(column, cells)]

    def to_feature(self, column: Column, cells: _Cells) -> Floats:
        if self.is_in_seconds:
            has_other_form = cells.has_two_fields & (self.last_field_seconds is None)
        else:
            has_other_form = cells.is_in_seconds
        if has_other_form.any():
            raise column.error(
                column.first_row(has_other_form),
                "cannot be compared with the other values, since a:b may be h:mm or m:ss; "
                "write all of them as h:mm:ss",
            )
        scale = np.where(cells.has_two_fields, self.last_field_seconds or 1, 1)
        return (cells.values * scale)[column.text.codes]


def read_durations(column: Column) -> tuple[Durations, list[Floats]] | None:
    """Encode a training column. Return None if it does not hold durations."""
    if column.declared == "duration":
        return Durations().read(column)
    if column.declared not in (None, "text") or column.is_parsed or not _has_durations(column):
        return None
    distinct = column.text.distinct
    cells = _parse(distinct)
    words = [distinct[index] for index in np.flatnonzero(cells.is_invalid)]
    if not all(map(is_word, words)):
        if len(distinct) <= _MANY_VALUES:
            return None  # these are categories, such as "9 years" and "10+ years"
        raise column.error(
            column.first_row(cells.is_invalid & [not is_word(cell) for cell in distinct]),
            "is not a duration or time like the rest of its column; correct or empty the cell, "
            "or give it to --missing, or give the column to --categorical",
        )
    encoding = Durations(is_in_seconds=bool(cells.is_in_seconds.any()), words=frozenset(words))
    if encoding.is_in_seconds:
        encoding = replace(encoding, last_field_seconds=_find_last_field_seconds(distinct, cells))
    values = encoding.to_feature(column, cells)

    row, unit = int(np.isnan(values).argmin()), " seconds" if encoding.is_in_seconds else ""
    missing = f", and {quoted_list(words)} missing" if words else ""
    column.table.notes.append(
        f"Read {column.name} as durations or times: {quoted(column.cell(row))} is "
        f"{values[row]:.10g}{unit}{missing} (--categorical overrides this)."
    )
    return encoding, [values]


def _has_durations(column: Column) -> bool:
    filled = [cell.lower() for cell in set(column.sample) if not is_missing_number(cell)]
    with_digits = [cell for cell in filled if not is_word(cell)]
    is_valid = ~_parse(with_digits).is_invalid
    if 2 * is_valid.sum() <= len(filled) or is_valid.mean() < _MIN_SHARE:
        return False
    forms = {re.sub(r"[-\d. ]", "", cell) for cell in compress(with_digits, is_valid)}
    if any(form.endswith("m") for form in forms) and any(form.startswith("y") for form in forms):
        return False  # beside years, m means months
    # A column with one unit throughout, such as `5 m`, is read as numbers in that unit.
    return len(forms) > 1 or not forms <= _UNIT_SECONDS.keys()


def _find_last_field_seconds(distinct: list[str], cells: _Cells) -> int | None:
    """Infer from a column that has longer forms too whether its `a:b` is m:ss or h:mm."""
    if not (cells.values[cells.is_in_seconds] % _MINUTE).any():
        has_clock = any(":" in distinct[index] for index in np.flatnonzero(cells.is_in_seconds))
        return _MINUTE if has_clock else None
    short = cells.values[cells.has_two_fields]
    is_no_time_of_day = (short >= 24 * 60).any() or (short % 1).any()
    return 1 if is_no_time_of_day else None


def _parse(cells: list[str]) -> _Cells:
    values = np.full(len(cells), np.nan)
    has_two_fields, is_invalid = np.zeros(len(cells), bool), np.zeros(len(cells), bool)
    for index, cell in enumerate(cells):
        two_fields = _TWO_FIELDS.fullmatch(cell)
        if two_fields:
            sign, first, last = two_fields.groups()
            values[index] = float(f"{sign}1") * (60 * float(first) + _to_float(last))
            has_two_fields[index] = True
        else:
            values[index] = _to_seconds(" ".join(cell.lower().split()))
            is_invalid[index] = np.isnan(values[index]) and not is_missing_number(cell)
    return _Cells(values, has_two_fields, is_invalid)


def _to_seconds(cell: str) -> float:
    """Return the seconds in a cell whose units are beyond doubt, or NaN for any other cell."""
    if match := _THREE_FIELDS.fullmatch(cell):
        days, sign, hours, minutes, seconds = match.groups("0")
        clock = _HOUR * float(hours) + _MINUTE * float(minutes) + _to_float(seconds)
        return _DAY * float(days) + (-clock if sign else clock)
    if match := _TWELVE_HOUR.fullmatch(cell):
        hours, minutes, seconds, half = match.groups("0")
        hour = int(hours) % 12 + (12 if half == "p" else 0)
        return _HOUR * hour + _MINUTE * float(minutes) + _to_float(seconds)
    if match := _ISO_8601.fullmatch(cell):
        cell = "".join(match.groups(""))
    if not _AMOUNTS.fullmatch(cell):
        return np.nan
    amounts = _AMOUNT.findall(cell)
    total = sum(float(amount) * _UNIT_SECONDS.get(unit, np.nan) for amount, unit in amounts)
    return -total if cell.startswith("-") else total


def _to_float(field: str) -> float:
    return float(field.replace(",", "."))
