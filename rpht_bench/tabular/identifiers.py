"""Columns that name rows or groups of rows, and measure nothing: ids, names and row numbers."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from rpht_bench.arrays import Floats, Indices
from rpht_bench.tabular.groups import pairs_within, relative_distance
from rpht_bench.tabular.readers.cells import MISSING
from rpht_bench.tabular.readers.columns import Column

# These headers mark ids even if the cells are names.
_PERSON = "patient|participant|speaker|respondent"
# These do so only if the cells are numbered: a `subject` may be a school subject.
_PERSON_IF_NUMBERED = (
    "subj(ect)?|person|individual|customer|client|user|member|student|employee|passenger"
    "|donor|animal|mouse|rat"
)
# A model is wanted for new subjects of these kinds, so their ids are never features.
_SUBJECT = f"{_PERSON}|{_PERSON_IF_NUMBERED}|pat|cust|household|account|sample|case|record"
_NUMBER = "no|nr|num|number|code|#"
_ROW = r"row|line|entry|obs|observation|record|case|sample|instance|item|seq|sequence|serial|lfd"

# These patterns match the result of `header_words`.
_ID = re.compile(
    rf"(.* )?(id|uuid|guid|identifier|mrn)( ({_NUMBER}))?|id .*|[ps]id|{_PERSON}"
    rf"|({_SUBJECT})( ?(id|{_NUMBER}))+"
)
_SUBJECT_ID = re.compile(rf"\b(({_SUBJECT}|specimen)(id|{_NUMBER})*|mrn|[ps]id)\b")
_CODE = re.compile(r"(.* )?(zip(code)?|post(al)?code|plz|fips)|(?!.*\bof\b)(.* )?code")
_INDEX = re.compile(
    rf"(row|serial|s[lr]?) ?({_NUMBER}|id|index|names?)|row|idx|index|#|unnamed( \d+)+"
)
_COUNTER = re.compile(rf"({_ROW})( ?({_NUMBER}|index))?|{_NUMBER}|nummer|n|s n|instant|counter|\d*")
# A program may have made up these headers, but they may also mean nitric oxide, a current or a
# coordinate. This pattern matches the header as typed.
_AMBIGUOUS_HEADER = re.compile(r"NO|[INXi]|(?i:(column|col|level|[vx])[ _]?[01])")
# An amount of money, a fraction with a unit, or a number in two parts: `$300K`, `1.5 GB`, `5'10"`.
_QUANTITY = re.compile(
    r"[-+~<>]?([$€£¥₹] ?\d[\d.,]* ?[^\W\d]{0,7}|\d+[.,]\d+ ?[^\W\d]{1,4})"
    r"|\d+ \d\d?/\d\d?|\d' ?\d\d?(\.\d+)?\"?"
)

_MANY_QUANTITIES = 30
_MAX_CATEGORIES = 100_000  # beyond this, text that seldom repeats is too slow to encode
_MIN_ROWS_PER_CATEGORY = 5
_SAMPLE_ROWS = 20_000


def header_words(header: str) -> str:
    """Return a header's words in lower case, with one space between: `PatientID` is two."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z#])", " ", header)
    return " ".join(re.findall(r"[^\W_]+|#", spaced.lower()))


def is_id(column: Column) -> bool:
    """Tell whether a column is named like an id and has no fractions, as an inner diameter has."""
    words = header_words(column.header)
    is_named_id = bool(_ID.fullmatch(words))
    if not (is_named_id or re.fullmatch(_PERSON_IF_NUMBERED, words)):
        return False
    if column.is_parsed:
        return column.cells.dtype.kind in "iu" or not (column.cells % 1 > 0).any()
    cells = [cell for cell in column.sample if cell not in MISSING]
    if not cells or any(re.fullmatch(r"-?\d*[.,]\d*[1-9]0*", cell) for cell in cells):
        return False
    return is_named_id or all(re.search(r"\d", cell) for cell in cells)


def is_code(column: Column, values: Floats) -> bool:
    """Tell whether a column of numbers holds codes, such as postcodes, whose size means nothing."""
    is_named_so = bool(_CODE.fullmatch(header_words(column.header)))
    return is_named_so and not column.declared and not np.any(values % 1 > 0)


def is_category(
    column: Column, features: Sequence[Floats], y: Floats | None, is_dated: bool
) -> bool:
    """Tell whether an id that repeats, such as `store_id`, is a categorical feature.

    It is one if each value has several rows that are separate observations. It groups the rows
    instead if it names a subject, if it fixes the target, or if the numeric `features` reveal it.
    """
    if y is None or _SUBJECT_ID.search(header_words(column.header)):
        return False
    ids = number_ids(column)
    if np.count_nonzero(ids >= 0) < _MIN_ROWS_PER_CATEGORY * (ids.max() + 1):
        return False
    rows = np.flatnonzero((ids >= 0) & ~np.isnan(y))
    if len(rows) > _SAMPLE_ROWS:
        rows = np.random.default_rng(0).choice(rows, _SAMPLE_ROWS, replace=False)
    pairs = pairs_within(ids[rows])
    if relative_distance(y[rows, None], pairs, are_labels=True) < 0.2:
        return False
    # The features of a dated panel reveal its series too, but it is tested forward in time.
    if features and not is_dated:
        X = np.column_stack([feature[rows] for feature in features])
        return relative_distance(X, pairs) >= 0.5
    return True


def names_its_rows(column: Column) -> bool:
    """Tell whether a column's text is unique in most rows, and so says little about a new row.

    Raise an InputError if the text looks like quantities, which must not be lost in silence.
    """
    distinct, codes, counts = column.text
    missing = [distinct.index(cell) for cell in MISSING & set(column.sample)]
    n_names, n_filled = len(distinct) - len(missing), len(codes) - counts[missing].sum()
    if n_names > max(_MANY_QUANTITIES, n_filled / 2):
        _refuse_quantities(column)
    counts = np.delete(counts, missing)
    is_mostly_unique = n_names > 4 and 2 * np.count_nonzero(counts == 1) > n_filled
    has_categories = 10 * counts[counts >= _MIN_ROWS_PER_CATEGORY].sum() > n_filled
    is_too_wide = n_names > max(_MAX_CATEGORIES, len(codes) / 2)
    return is_too_wide or (is_mostly_unique and not has_categories)


def _refuse_quantities(column: Column) -> None:
    cells = [cell for cell in column.sample if cell not in MISSING]
    quantities = [cell for cell in cells if _QUANTITY.fullmatch(cell)]
    if 2 * len(quantities) > len(cells):
        raise column.error(
            column.row_of(quantities[0]),
            "looks like a quantity, but its column cannot be read as numbers; write plain numbers "
            "in one unit, or give the column to --drop or --categorical",
        )


def number_ids(column: Column) -> Indices:
    """Number each row's id from 0. A row without an id gets −1."""
    if column.cells.dtype.kind in "iu":
        values = column.cells.to_numpy()
        is_rising = np.all(values[1:] > values[:-1])  # the usual case, and far quicker to check
        return np.arange(len(values)) if is_rising else pd.factorize(values)[0]
    distinct, codes, _ = column.text
    ids = np.array([None if cell in MISSING else cell.casefold() for cell in distinct], object)
    return pd.factorize(ids)[0][codes]


def is_row_number(column: Column, values: Floats) -> bool:
    """Tell whether a column only numbers the rows.

    Its header must say so, or be empty, because `age` and `year` may count the rows too.
    """
    words = header_words(column.header)
    if _AMBIGUOUS_HEADER.fullmatch(column.header):
        return column.number == 1 and values[0] in (0, 1) and bool(np.all(np.diff(values) == 1))
    if not (_COUNTER.fullmatch(words) or _INDEX.fullmatch(words)):
        return False
    has_header_row = any(other.header for other in column.table.columns)
    is_blank_corner = column.number == 1 and not words and has_header_row
    if _INDEX.fullmatch(words) or is_blank_corner:  # even if the rows were filtered and shuffled
        is_whole = not np.any(values % 1 > 0)
        if is_whole and len(pd.unique(values)) > 0.9 * len(values):
            return True
    return counts_rows(values)


def counts_rows(values: Floats) -> bool:
    """Tell whether whole numbers count the rows: in any order, in several runs, or with skips."""
    if np.any(values[:100] % 1 > 0):
        return False
    steps = np.diff(values)
    if np.mean(steps == 1) > 0.9:
        return True
    if not len(values) - 1 <= np.ptp(values) < 2 * len(values):
        return False
    return bool((len(values) >= 20 and np.all(steps >= 1)) or np.all(np.diff(np.sort(values)) == 1))
