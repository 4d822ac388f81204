"""A column of dates, as a count of days and the parts of the calendar."""

import re
import warnings
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from rpht_bench.arrays import Floats, Mask
from rpht_bench.errors import listed
from rpht_bench.tabular.features.date_order import YEAR_LAST, find_order, is_year_first
from rpht_bench.tabular.features.zones import find_offsets, without_zones
from rpht_bench.tabular.readers.cells import is_missing_number, is_word
from rpht_bench.tabular.readers.columns import Column, quoted, quoted_list

# pandas takes nearly anything for a date, so it is given only cells with one of these shapes.
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(r?uary|[a-z]*ber|ch|il|ust|[eyt])?"
_SHAPES = (
    r"^\d{4}[-/]\d\d?[-/]\d|^(19|20)\d{6}([T ]\d\d|\d{4}$|\d{6}$)",
    r"(^| )(\d\d?[-/.] ?\d\d?[-/.] ?\d{4}|\d\d?[-/]\d\d?[-/]\d\d|\d\d\.\d\d\.\d\d)(?![\d./-])",
    r"^(19|20)\d\d([-/](0\d|1[012])|-?Q[1-4]|-?W[0-5]\d)$|^\d\d?/(19|20)\d\d$",
    rf"^(?=.*((1[6-9]|20)\d\d|\d\D+\d\d)).*(?<![a-z]){_MONTH}(?![a-z])",
)
_DATE = re.compile("|".join(_SHAPES), re.IGNORECASE)
_COMPACT = re.compile(r"(19|20)\d\d(0[1-9]|1[012])(0[1-9]|[12]\d|3[01])(\d{4}|\d{6})?")
_SHORT_YEAR_FIRST = re.compile(r"^(\d\d)([-/.])(\d\d?|[A-Za-z]{3,9})\2(\d\d?)(?!\d)")
_SHORT_YEAR = re.compile(r"^(\d\d?([-/. ])(?:\d\d?|[A-Za-z]{3,9})\2)(\d\d)(?![\d:])")
# How to respell what pandas would not read, or would not read as people mean it.
_RESPELLINGS = {
    r"^(\d{4})[._:年년] ?(\d\d?)[._:月월] ?(\d\d?)[.日일]?": r"\1-\2-\3",
    r"(?<=\d{4}):(?=\d\d:\d\d)": " ",
    r"(?<=\d{4} )(\d\d)\.(\d\d)\.(\d\d)$": r"\1:\2:\3",
    r"^(\d\d?:\d\d\S*(?: [AP]M)?) (\d.*)": r"\2 \1",
    rf"(?i)^{_MONTH}-(\d\d)$": r"1 \1 \3",  # Excel's Jan-21
    r"^Q([1-4])[- ](\d{4})$": r"\2Q\1",
    r"^(\d{4}) Q([1-4])$": r"\1Q\2",
}
_MAX_INVALID_SHARE = 0.1
_PARTS = {
    "days": lambda dates: (dates - pd.Timestamp(0)) / pd.Timedelta(days=1),  # since 1970
    "year": lambda dates: dates.year,
    "month": lambda dates: dates.month,
    "day": lambda dates: dates.day,
    "weekday": lambda dates: dates.day_of_week,
    "hour": lambda dates: (dates - dates.normalize()) / pd.Timedelta(hours=1),
}


class _Cells(NamedTuple):
    """The time of each distinct cell."""

    dates: pd.DatetimeIndex  # on the local clock
    is_invalid: Mask  # neither a date nor a missing value
    zones: list[str] | None  # as typed, and empty for a cell without one; None if no cell has one


@dataclass(frozen=True)
class Dates:
    """The encoding of dates as `parts`, of which the first is always `days`."""

    parts: tuple[str, ...] = ("days",)
    day_first: bool | None = None  # None if no training date shows the order
    year_first: bool = False  # whether 24-01-31 is 31 January 2024
    format: str | None = None  # as the training file declared it
    first_year: int | None = None  # a year of two digits is in the century that starts here
    words: frozenset[str] = frozenset()  # the training cells that were read as missing
    zones: frozenset[str] | None = None  # of the training times, if any has a time zone

    def feature_names(self, name: str) -> list[str]:
        return [f"{name} ({part})" for part in self.parts]

    def read(self, column: Column) -> tuple["Dates", list[Floats]]:
        encoding = replace(self, format=column.date_format or self.format).with_order_of(column)
        cells = _parse(column, encoding)
        is_invalid = cells.is_invalid & [cell not in self.words for cell in column.text.distinct]
        if is_invalid.any():
            problem = "is not a date, but the training column holds dates; correct or empty it"
            raise column.error(column.first_row(is_invalid), problem)
        return self, self.to_features(column, cells)

    def with_order_of(self, column: Column) -> "Dates":
        """Return this encoding with the order of the year, month and day in the column's dates."""
        if self.format or self.year_first:
            return self
        if self.day_first is None and is_year_first(column):
            return replace(self, year_first=True)
        return replace(self, day_first=find_order(column, self.day_first))

    def to_features(self, column: Column, cells: _Cells) -> list[Floats]:
        """Return the parts. `days` is in UTC if there are time zones, and the others are local.

        If all training times are in one zone, that zone's clock is the local one for every row.
        """
        universal = local = cells.dates
        if self.zones or cells.zones:
            zones = cells.zones or [""] * len(local)
            offsets, training_offset = find_offsets(column, zones, local.notna(), self.zones)
            universal = local - pd.to_timedelta(offsets, unit="min")
            if training_offset is not None:
                local = universal + pd.Timedelta(minutes=training_offset)
        parts = (_PARTS[part](universal if part == "days" else local) for part in self.parts)
        return [values.to_numpy(float)[column.text.codes] for values in parts]


def read_dates(column: Column) -> tuple[Dates, list[Floats]] | None:
    """Encode a training column. Return None if it does not hold dates."""
    if column.declared != "date" and not has_dates(column):
        return None
    encoding = Dates(format=column.date_format).with_order_of(column)
    cells = _parse(column, encoding)
    dates, is_invalid = cells.dates, cells.is_invalid
    if column.declared == "date" and is_invalid.any():
        raise column.error(column.first_row(is_invalid), "is not a date of the declared format")
    distinct, _, counts = column.text
    valid, words = dates.dropna(), [distinct[index] for index in np.flatnonzero(is_invalid)]
    filled_rows = counts[is_invalid | dates.notna()].sum()
    are_rare = counts[is_invalid].sum() <= max(1, _MAX_INVALID_SHARE * filled_rows)
    if not len(valid) or not (are_rare or all(map(is_word, words))):
        return None

    middle_year = (valid.min().year + valid.max().year) // 2
    encoding = replace(
        encoding,
        parts=_choose_parts(valid),
        first_year=middle_year - 49,
        words=frozenset(words),
        zones=frozenset(cells.zones) - {""} if cells.zones else None,
    )
    notes, example = column.table.notes, quoted(distinct[dates.notna().argmax()])
    notes.append(
        f"Dates in {column.name} ({example} is {valid[0].date()}) become the features: "
        f"{listed(encoding.parts)}."
    )
    if words:
        notes.append(f"Not dates, so missing in {column.name}: {quoted_list(words)}.")
    return encoding, encoding.to_features(column, cells)


def has_dates(column: Column) -> bool:
    """Return whether most of the column's distinct cells have the shape of a date."""
    if column.declared not in (None, "text"):
        return column.declared == "date"
    if column.is_parsed:  # this avoids reading every numeric column again as text
        smallest = column.cells.iloc[:100].astype(float).min()
        if not _COMPACT.fullmatch(f"{smallest:.0f}"):
            return False
    filled = [cell for cell in set(column.sample) if not is_missing_number(cell)]
    if filled and all(map(_COMPACT.fullmatch, filled)):
        return len(filled) > 2
    cells = _respell(column, without_zones(column, filled)[0])
    return 2 * sum(bool(_DATE.search(cell)) for cell in cells) > len(filled)


def _choose_parts(dates: pd.DatetimeIndex) -> tuple[str, ...]:
    """Return `days` and the other parts that vary. Monthly dates have no day or weekday."""
    parts = ["year", "month", "day", "weekday", "hour"]
    if dates.is_month_start.all() or dates.is_month_end.all():
        parts = ["year", "month", "hour"]
    return ("days", *(part for part in parts if np.ptp(_PARTS[part](dates).to_numpy()) > 0))


def _parse(column: Column, encoding: Dates) -> _Cells:
    cells, zones = without_zones(column, column.text.distinct)
    cells = _respell(column, cells)
    day_first = bool(encoding.day_first)
    if encoding.year_first:  # these are then read as dates that start with their day
        cells, day_first = [_SHORT_YEAR_FIRST.sub(r"\4\2\3\2\1", cell) for cell in cells], True
    if not encoding.format and any(map(_SHORT_YEAR.match, column.sample)):
        cells = _add_centuries(cells, encoding.first_year)
    text = np.array(cells, object)
    try:
        dates = _to_datetime(text, format=encoding.format or "ISO8601")
    except (ValueError, re.error):
        raise column.error(0, "has a declared date format that is not read; correct it") from None

    unread = [i for i in np.flatnonzero(np.isnat(dates)) if not is_missing_number(cells[i])]
    date_like = [index for index in unread if _DATE.search(cells[index]) and not encoding.format]
    year_last = [index for index in date_like if YEAR_LAST.search(cells[index])]
    # Only dates that end in their year get `dayfirst`, which would also turn 2024/01/02 round.
    for indices, dayfirst in ((year_last, day_first), (date_like, False)):
        for date_format in (None, "mixed"):  # the first cell's format is quick; "mixed" is slow
            left = np.array(indices, int)[np.isnat(dates[indices])]
            dates[left] = _to_datetime(text[left], format=date_format, dayfirst=dayfirst)
    weeks = [index for index in date_like if np.isnat(dates[index]) and "W" in cells[index]]
    mondays = [f"{cells[index].replace('-', '')}1" for index in weeks]  # of 2024-W05
    dates[weeks] = _to_datetime(np.array(mondays, object), format="%GW%V%u")
    is_invalid = np.zeros(len(cells), bool)
    is_invalid[unread] = np.isnat(dates[unread])
    return _Cells(pd.DatetimeIndex(dates), is_invalid, zones)


def _respell(column: Column, cells: list[str]) -> list[str]:
    if column.date_format:
        return cells
    for spelling, replacement in _RESPELLINGS.items():
        pattern = re.compile(spelling)
        if any(map(pattern.search, column.sample)):
            cells = [pattern.sub(replacement, cell) for cell in cells]
    return cells


def _add_centuries(cells: list[str], first_year: int | None) -> list[str]:
    """Write years of two digits in full. By default, keep them as close together as they can be."""
    if first_year is None:
        years = np.unique([int(match[3]) for match in map(_SHORT_YEAR.match, cells) if match] or 0)
        # The century starts in the middle of the longest stretch of years that do not occur.
        gaps = np.diff(years, append=years[0] + 100)
        first_year = 1900 + (years[gaps.argmax()] + (gaps.max() + 1) // 2) % 100

    def in_full(match: re.Match[str]) -> str:
        return f"{match[1]}{first_year + (int(match[3]) - first_year) % 100}"

    return [_SHORT_YEAR.sub(in_full, cell) for cell in cells]


def _to_datetime(cells: np.ndarray, **arguments: Any) -> np.ndarray:
    with warnings.catch_warnings(action="ignore"):  # pandas warns of formats that it cannot infer
        index = pd.Index(cells, dtype=object)
        dates = pd.to_datetime(index, errors="coerce", utc=True, cache=False, **arguments)
    return dates.tz_localize(None).to_numpy("M8[us]", copy=True)
