"""Columns that name rows or their groups, and measure nothing: ids, names and row numbers."""

import re

import numpy as np
import pandas as pd

from rpht_bench.arrays import Floats, Indices
from rpht_bench.tabular.readers.cells import GAPS
from rpht_bench.tabular.readers.columns import Column

_WHO = "patient|participant|speaker|respondent"  # alone, these head ids even if those are names
# These do only if the ids are numbered: a `subject` may be a school subject, an `animal` a species.
_WHO_IF_NUMBERED = (
    "subj(ect)?|person|individual|customer|client|user|member|student|employee|passenger"
    "|donor|animal|mouse|rat"
)
_WHAT = f"{_WHO}|{_WHO_IF_NUMBERED}|pat|cust|household|account|sample|case|record"
_NUMBER = "no|nr|num|number|code|#"
# These patterns match a header's words, in lower case and with one space between.
_ID = re.compile(
    rf"(.* )?(id|uuid|guid|identifier|mrn)( ({_NUMBER}))?|id .*|[ps]id|{_WHO}"
    rf"|({_WHAT})( ?(id|{_NUMBER}))+"
)
_INDEX = re.compile(
    rf"(row|serial|s[lr]?) ?({_NUMBER}|id|index|names?)|row|idx|index|#|unnamed( \d+)+"
)
_ROW = r"row|line|entry|obs|observation|record|case|sample|instance|item|seq|sequence|serial|lfd"
_COUNTER = re.compile(rf"({_ROW})( ?({_NUMBER}|index))?|{_NUMBER}|nummer|n|s n|instant|counter|\d*")
# Headers as typed that a program may have made up, or else nitric oxide, a current, a coordinate.
_DOUBTFUL = re.compile(r"NO|[INXi]|(?i:(column|col|level|[vx])[ _]?[01])")
_MANY_NAMES = 30


def is_id(column: Column) -> bool:
    """Named like `id` or `patient_no`, and with no fractions, which an inner diameter has."""
    words = _words(column.header)
    if not (_ID.fullmatch(words) or re.fullmatch(_WHO_IF_NUMBERED, words)):
        return False
    if column.is_parsed:
        return not (column.cells % 1 > 0).any()
    cells = [cell for cell in column.sample if cell not in GAPS]
    if any(re.fullmatch(r"-?\d*[.,]\d*[1-9]0*", cell) for cell in cells):
        return False
    return bool(cells) and (bool(_ID.fullmatch(words)) or all(re.search(r"\d", c) for c in cells))


def names_its_rows(column: Column) -> bool:
    """Text that seldom repeats, and so says next to nothing of a new row."""
    distinct, codes, counts = column.text
    gaps = [distinct.index(gap) for gap in GAPS & set(column.sample)]
    names, filled = len(distinct) - len(gaps), len(codes) - counts[gaps].sum()
    return (names > 0.9 * filled and names > 4) or names > max(_MANY_NAMES, len(codes) / 2)


def number_ids(column: Column) -> Indices:
    """A number for each row's id, or −1 where it has none."""
    if column.cells.dtype.kind in "iu":
        values = column.cells.to_numpy()
        is_rising = np.all(values[1:] > values[:-1])  # the usual case, and far quicker to tell
        return np.arange(len(values)) if is_rising else pd.factorize(values)[0]
    distinct, codes, _ = column.text
    ids = np.array([None if cell in GAPS else cell.casefold() for cell in distinct], object)
    return pd.factorize(ids)[0][codes]


def is_row_number(column: Column, values: Floats) -> bool:
    """The name must say so, or be missing: `age` and `year` may count the rows too."""
    words = _words(column.header)
    if _DOUBTFUL.fullmatch(column.header):
        return column.number == 1 and values[0] in (0, 1) and bool(np.all(np.diff(values) == 1))
    if not (_COUNTER.fullmatch(words) or _INDEX.fullmatch(words)):
        return False
    is_blank_corner = (
        column.number == 1 and not words and any(c.header for c in column.table.columns)
    )
    if _INDEX.fullmatch(words) or is_blank_corner:  # even if the rows were filtered and shuffled
        is_whole = not np.any(values % 1 > 0)
        if is_whole and len(pd.unique(values)) > 0.9 * len(values):
            return True
    return counts_rows(values)


def counts_rows(values: Floats) -> bool:
    """Whole numbers that count up or down, in any order, in several runs, or with some left out."""
    if np.any(values[:100] % 1 > 0):
        return False
    steps = np.diff(values)
    if np.mean(steps == 1) > 0.9:
        return True
    if not len(values) - 1 <= np.ptp(values) < 2 * len(values):
        return False
    return bool((len(values) >= 20 and np.all(steps >= 1)) or np.all(np.diff(np.sort(values)) == 1))


def _words(header: str) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z#])", " ", header)
    return " ".join(re.findall(r"[^\W_]+|#", spaced.lower()))
