"""A column of dates or times, as its year, month, weekday and hour."""

import re
import warnings
from dataclasses import dataclass

import numpy as np
import pandas as pd

from rpht_bench.arrays import Floats, Mask
from rpht_bench.tabular.readers.cells import is_gap_among_numbers
from rpht_bench.tabular.readers.columns import Column, listed, quoted

# pandas takes nearly anything for a date, so it is given only the cells that hold one of these.
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(r?uary|[a-z]*ber|ch|il|ust|[eyt])?"
_TIME = r"([01]?\d|2[0-3]):[0-5]\d[\d:.]*( ?[ap]m)?"
_SIGNS = (
    r"^\d{4}[-/]\d\d?[-/]\d|^(19|20)\d{6}([T ]\d\d|\d{4}$|\d{6}$)",
    r"(^| )(\d\d?[-/.] ?\d\d?[-/.] ?\d{4}|\d\d?[-/]\d\d?[-/]\d\d|\d\d\.\d\d\.\d\d)(?![\d./-])",
    r"^(19|20)\d\d([-/](0\d|1[012])|-?Q[1-4])$|^\d\d?/(19|20)\d\d$",
    rf"^(?=.*((1[6-9]|20)\d\d|\d\D+\d\d)).*(?<![a-z]){_MONTH}(?![a-z])",
    rf"^{_TIME}$",
)
_DATE = re.compile("|".join(_SIGNS), re.IGNORECASE)
_COMPACT = re.compile(r"(19|20)\d\d(0[1-9]|1[012])(0[1-9]|[12]\d|3[01])(\d{4}|\d{6})?")
_YEAR_LAST = re.compile(r"(?:^| )(\d\d?)([-/.]) ?(\d\d?)\2 ?\d\d")
_ZONE = r"(?<=:\d\d)([.,]\d+)?( ?[AP]M)? ?(?:Z|(?:[A-Z]{3,4})?[-+]\d\d:?\d*|[A-Z]{3,4})\b"
# How to respell what pandas would not read, or would read otherwise than people mean it.
_RESPELLINGS = {
    _ZONE: r"\2",  # which leaves the local clock
    r"^(\d{4})[._:年년] ?(\d\d?)[._:月월] ?(\d\d?)[.日일]?": r"\1-\2-\3",
    r"(?<=\d{4}):(?=\d\d:\d\d)": " ",
    r"(?<=\d{4} )(\d\d)\.(\d\d)\.(\d\d)$": r"\1:\2:\3",
    r"^(\d\d?:\d\d\S*(?: [AP]M)?) (\d.*)": r"\2 \1",
    rf"(?i)^{_MONTH}-(\d\d)$": r"1 \1 \3",  # Excel's Jan-21
}
_MOST_STRAYS = 0.1


@dataclass(frozen=True)
class Dates:
    parts: tuple[str, ...]
    day_first: bool | None  # None if no date was written with its year last
    format: str | None

    def read(self, column: Column) -> tuple["Dates", list[Floats]]:
        day_first = _find_order(column) if self.day_first is None else self.day_first
        stamps, strays = _parse(column, day_first, column.date_format or self.format)
        if strays.any() and stamps.isna().all():
            raise column.error(column.first_row(strays), "is not a date, as in the training data")
        return self, self.features(column, stamps, strays)

    def features(self, column: Column, stamps: pd.DatetimeIndex, strays: Mask) -> list[Floats]:
        if shown := [quoted(column.text.distinct[at]) for at in np.flatnonzero(strays)]:
            column.table.notes.append(f"No dates, so missing in {column.name}: {listed(shown, 6)}.")
        fields = [part.replace("weekday", "day_of_week") for part in self.parts]
        return [getattr(stamps, field).to_numpy(float)[column.text.codes] for field in fields]


def read_dates(column: Column, day_first: bool | None) -> tuple[Dates, list[Floats]] | None:
    """None if the column holds something else. `day_first` is the user's."""
    if column.declared != "date" and not _looks_like_dates(column):
        return None
    day_first = _find_order(column) if day_first is None else day_first
    stamps, strays = _parse(column, day_first, column.date_format)
    counts, known = column.text.counts, stamps.dropna()
    if column.declared == "date" and strays.any():
        raise column.error(column.first_row(strays), "is not a date of the declared format")
    if counts[strays].sum() > max(1, _MOST_STRAYS * counts[strays | stamps.notna()].sum()):
        return None
    example = column.text.distinct[stamps.notna().argmax()]
    parts: tuple[str, ...] = ("year", "month", "weekday")
    if re.fullmatch(_TIME, _respelt(column, [example])[0], re.IGNORECASE):
        parts = ("hour",)
    elif (known != known.normalize()).any():
        parts += ("hour",)
    shown = f" ({quoted(example)} is {known[0].date()})" if len(known) and parts[1:] else ""
    column.table.notes.append(f"Dates in {column.name}{shown} become features: {listed(parts)}.")
    dates = Dates(parts, day_first, column.date_format)
    return dates, dates.features(column, stamps, strays)


def _looks_like_dates(column: Column) -> bool:
    if column.declared == "number":
        return False
    if column.is_parsed:  # spare reading every numeric column again as text
        least = column.cells.iloc[:100].astype(float).min()
        if not _COMPACT.fullmatch(f"{least:.0f}"):
            return False
    filled = [cell for cell in column.sample if not is_gap_among_numbers(cell)]
    if len(set(filled)) > 2 and all(map(_COMPACT.fullmatch, filled)):
        return True
    return 2 * sum(bool(_DATE.search(cell)) for cell in _respelt(column, filled)) > len(filled)


def _find_order(column: Column) -> bool | None:
    """Whether the day comes first in 01/02/2024: a number over 12 anywhere in the column tells."""
    if column.date_format or not any(map(_YEAR_LAST.search, column.sample)):
        return None
    found = [_YEAR_LAST.search(cell) for cell in column.text.distinct]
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
    cells = np.array(_respelt(column, column.text.distinct), object)
    try:
        stamps = _to_datetime(cells, format=declared or "ISO8601")
    except (ValueError, re.error):
        raise column.error(0, "has a declared date format that is not read; mend it") from None
    left = [at for at in np.flatnonzero(np.isnat(stamps)) if not is_gap_among_numbers(cells[at])]
    others = [at for at in left if _DATE.search(cells[at]) and not column.date_format]
    year_last = [at for at in others if _YEAR_LAST.search(cells[at])]
    # Only these get `dayfirst`, which would turn 2024/01/02 round too.
    for some, is_day_first in ((year_last, bool(day_first)), (others, False)):
        for how in (None, "mixed"):  # the first cell's format is quick; the rest go one by one
            unread = np.array(some, int)[np.isnat(stamps[some])]
            stamps[unread] = _to_datetime(cells[unread], format=how, dayfirst=is_day_first)
    strays = np.zeros(len(cells), bool)
    strays[left] = np.isnat(stamps[left])
    return pd.DatetimeIndex(stamps), strays


def _respelt(column: Column, cells: list[str]) -> list[str]:
    for spelling in [_ZONE] if column.date_format else _RESPELLINGS:
        pattern = re.compile(spelling)
        if any(map(pattern.search, column.sample)):
            cells = [pattern.sub(_RESPELLINGS[spelling], cell) for cell in cells]
    return cells


def _to_datetime(cells: np.ndarray, **how: object) -> np.ndarray:
    with warnings.catch_warnings(action="ignore"):  # about the formats that it cannot guess
        index = pd.Index(cells, dtype=object)
        stamps = pd.to_datetime(index, errors="coerce", utc=True, cache=False, **how)
    return stamps.tz_localize(None).to_numpy("M8[s]", copy=True)
