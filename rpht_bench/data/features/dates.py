"""A column of dates or times, as its year, month, weekday and hour."""

import re
import warnings
from dataclasses import dataclass

import numpy as np
import pandas as pd

from rpht_bench.data.readers.cells import is_gap_among_numbers
from rpht_bench.data.readers.columns import Column, listed, quoted
from rpht_bench.learners.core.arrays import Floats, Mask

_MONTH = (
    r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:r?uary|[a-z]*ber|ch|il|ust|[eyt])?\.?"
)
_DAY = r"\d\d?(?:st|nd|rd|th|\.)?"
_TIME = r"(?:[01]?\d|2[0-3]):[0-5]\d\b.*"
_SPELLINGS = (
    r"\d{4}(?P<a>[-/.])\d\d?(?P=a)\d\d?",
    r"\d\d?(?P<b>[-/.]) ?\d\d?(?P=b) ?\d{4}",
    r"\d\d?(?P<c>[-/])\d\d?(?P=c)\d\d|\d\d\.\d\d\.\d\d",  # but 1.2.10 is a version
    r"(?:19|20)\d\d[-/](?:0\d|1[012])|\d\d?/(?:19|20)\d\d",
    rf"{_DAY}[-/ ]?{_MONTH}[-/, ]*\d{{2,4}}|\d{{4}}[-/ ]{_MONTH}[-/ ]\d\d?",
    rf"{_MONTH}[-/ ](?:{_DAY}[-/, ]+\d{{2,4}}|\d{{4}})|{_MONTH} +\d\d? {_TIME} \d{{4}}",
    r"\d{4}[年년] ?\d\d?[月월] ?\d\d?[日일]|\d{8}T\d{4,6}Z?",
)
_DATE = re.compile(
    rf"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? )?(?:{'|'.join(_SPELLINGS)})"
    rf"(?:(?:T|,? +|,? at ){_TIME})?|{_TIME}",
    re.IGNORECASE,
)
_COMPACT = re.compile(r"(19|20)\d\d(0[1-9]|1[012])(0[1-9]|[12]\d|3[01])")
_YEAR_LAST = re.compile(r"(?:[a-z]+\.?,? )?(\d\d?)([-/.]) ?(\d\d?)\2 ?\d\d", re.IGNORECASE)
_ZONE = re.compile(
    r"(?<=:\d\d)([.,]\d+)?( ?[AP]M)? ?(?:Z|(?:[A-Z]{3,4})?[-+]\d\d:?\d*|[A-Z]{3,4})\b"
)
_MOST_STRAYS = 0.1


@dataclass(frozen=True)
class Dates:
    parts: tuple[str, ...]
    day_first: bool | None = None  # None if no date was written with its year last
    format: str | None = None

    def read(self, column: Column) -> tuple["Dates", list[Floats]]:
        day_first = _find_order(column) if self.day_first is None else self.day_first
        stamps, strays = _parse(column, day_first, column.date_format or self.format)
        if strays.any() and stamps.isna().all():
            raise column.error(column.first_row(strays), "is not a date, as in the training data")
        return self, _parts(column, stamps, strays, self.parts)


def read_dates(column: Column, day_first: bool | None) -> tuple[Dates, list[Floats]] | None:
    """None if the column holds something else. `day_first` is the user's."""
    if column.declared != "date" and not _looks_like_dates(column):
        return None
    day_first = _find_order(column) if day_first is None else day_first
    stamps, strays = _parse(column, day_first, column.date_format)
    if strays.any():
        if column.declared == "date":
            raise column.error(column.first_row(strays), "is not a date of the declared format")
        counts = column.text.counts
        if counts[strays].sum() > max(1, _MOST_STRAYS * counts[strays | stamps.notna()].sum()):
            return None
    parts: tuple[str, ...] = ("year", "month", "weekday")
    if _is_parsed(column) or not _are_times(column.sample):
        parts += ("hour",) if (stamps.dropna() != stamps.dropna().normalize()).any() else ()
    else:
        parts = ("hour",)
    column.table.notes.append(f"Dates in {column.name} become features: {listed(parts)}.")
    return Dates(parts, day_first, column.date_format), _parts(column, stamps, strays, parts)


def _is_parsed(column: Column) -> bool:
    return column.cells.dtype.kind == "M"


def _are_times(cells: list[str]) -> bool:
    return 2 * sum(bool(re.fullmatch(_TIME, cell)) for cell in cells) > sum(map(bool, cells))


def _looks_like_dates(column: Column) -> bool:
    if column.declared == "number":
        return False
    if column.is_parsed and not 1.9e7 < column.cells.iloc[:100].astype(float).min() < 2.1e7:
        return False  # which spares reading every numeric column again as text
    filled = [cell for cell in column.sample if not is_gap_among_numbers(cell)]
    if len(set(filled)) > 2 and all(map(_COMPACT.fullmatch, filled)):
        return True
    return 2 * sum(bool(_DATE.fullmatch(cell)) for cell in filled) > len(filled)


def _find_order(column: Column) -> bool | None:
    """Whether the day comes first in 01/02/2024: a number over 12 anywhere in the column tells."""
    if _is_parsed(column) or column.date_format or not any(map(_YEAR_LAST.match, column.sample)):
        return None
    found = [_YEAR_LAST.match(cell) for cell in column.text.distinct]
    days_first, days_second = (
        [bool(match and int(match[at]) > 12) for match in found] for at in (1, 3)
    )
    if any(days_first) and any(days_second):
        row, other = sorted(map(column.first_row, (days_first, days_second)), reverse=True)
        problem = f"has day and month in the other order than {quoted(column.cell(other))}"
        raise column.error(row, f"{problem}; write all dates alike")
    if any(days_first) or any(days_second):
        return any(days_first)
    example = next(filter(None, found))
    day_first = example[2] != "/" or not column.table.point_is_decimal
    order, other_order = ("day", "month") if day_first else ("month", "day")
    column.table.notes.append(
        f"In {column.name}, {quoted(example.string)} is read with the {order} first, though no "
        f"date shows the order (--{other_order}-first overrides this)."
    )
    return day_first


def _parse(
    column: Column, day_first: bool | None, declared: str | None
) -> tuple[pd.DatetimeIndex, Mask]:
    """Each distinct cell's local time, and which cells are neither dates nor gaps."""
    if _is_parsed(column):
        return pd.DatetimeIndex(column.cells).tz_localize(None), np.zeros(0, bool)
    cells = pd.Index(column.text.distinct, dtype=object)
    if any(map(_ZONE.search, column.sample)):
        cells = cells.map(lambda cell: _ZONE.sub(r"\2", cell))
    try:
        stamps = _to_datetime(cells, format=declared or "ISO8601")
    except (ValueError, re.error):
        raise column.error(0, "has a declared date format that is not read; mend it") from None
    left = [at for at in np.flatnonzero(np.isnat(stamps)) if not is_gap_among_numbers(cells[at])]
    if others := [at for at in left if _DATE.fullmatch(cells[at]) and not column.date_format]:
        stamps[others] = _parse_spellings(cells[others], bool(day_first))
    strays = np.zeros(len(cells), bool)
    strays[left] = np.isnat(stamps[left])
    return pd.DatetimeIndex(stamps), strays


def _parse_spellings(cells: pd.Index, day_first: bool) -> np.ndarray:
    """With the first cell's format, which is quick, and then the rest one by one."""
    cells = cells.map(lambda cell: re.sub("[年月년월] ?", "-", re.sub("[日일]", "", cell)))
    stamps = np.full(len(cells), "NaT", "M8[s]")
    in_doubt = np.array([bool(_YEAR_LAST.match(cell)) for cell in cells])
    for some, is_day_first in ((in_doubt, day_first), (~in_doubt, False)):
        for how in (None, "mixed"):
            some = some & np.isnat(stamps)
            stamps[some] = _to_datetime(cells[some], format=how, dayfirst=is_day_first)
    return stamps


def _to_datetime(cells: pd.Index, **how: object) -> np.ndarray:
    with warnings.catch_warnings(action="ignore"):  # about the formats that it cannot guess
        stamps = pd.to_datetime(cells, errors="coerce", utc=True, cache=False, **how)
    return stamps.tz_localize(None).to_numpy("M8[s]", copy=True)


def _parts(
    column: Column, stamps: pd.DatetimeIndex, strays: Mask, parts: tuple[str, ...]
) -> list[Floats]:
    if strays.any():
        shown = [quoted(column.text.distinct[at]) for at in np.flatnonzero(strays)]
        column.table.notes.append(f"No dates, so missing in {column.name}: {listed(shown, 6)}.")
    rows = slice(None) if _is_parsed(column) else column.text.codes
    names = {"weekday": "day_of_week"}
    return [getattr(stamps, names.get(part, part)).to_numpy(float)[rows] for part in parts]
