"""What one cell can be: a gap, or a number as people write it."""

import re
import unicodedata

GAPS = frozenset({"", "?", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null"})
# Among words, "Na", "none" and "-" are categories like any other.
_GAPS_AMONG_NUMBERS = frozenset({*map(str.lower, GAPS), "none", "n.a.", "-", "--", "–", "—", "."})

_CURRENCY = "$¢-¥₠-₿"
# Loose on purpose: "5 kg" makes a column numeric, and is then read or refused.
NUMBER_LIKE = re.compile(
    rf"[-+−(<>{_CURRENCY}]{{0,2}} ?"
    r"[.,]?\d++(?>[.,'’]\d++|\s\d{3})*+\.?(?:[eE][-+]?\d+)?\s?[^\d\s_]{0,8}"
)
_UNIT = re.compile(f"[{_CURRENCY}]|" r"(?<=[\d\s])(?:%|°?[^\W\d_]{1,8}(?:/[^\W\d_]{1,4})?|°)$")
_IN_BRACKETS = re.compile(r"^\((.*)\)$")  # an accountant's minus sign


def _number(decimal: str, thousands: str) -> re.Pattern[str]:
    whole = rf"(?:[1-9]\d{{0,2}}(?:[{thousands}'’ ]\d{{3}})+|\d+)"
    return re.compile(rf"[-+]?(?:{whole}(?:[{decimal}]\d*)?|[{decimal}]\d+)(?:[eE][-+]?\d+)?")


_NUMBER = {".": _number(".", ","), ",": _number(",", ".")}
_TO_PLAIN = {".": str.maketrans("", "", ",'’ "), ",": str.maketrans(",", ".", ".'’ ")}


def to_number(cell: str, decimal: str) -> float | None:
    """The value of a cell that is written with this decimal mark, or None if it is no number."""
    if not _NUMBER[decimal].fullmatch(cell):
        cell = _IN_BRACKETS.sub(r"-\1", unicodedata.normalize("NFKC", cell).replace("−", "-"))
        if not _NUMBER[decimal].fullmatch(cell):
            return None
    return float(cell.translate(_TO_PLAIN[decimal]))


def is_number(cell: str) -> bool:
    return any(pattern.fullmatch(cell) for pattern in _NUMBER.values())


def decimal_mark(cell: str) -> str | None:
    """The one mark with which the cell is a number. `1,5` tells it; `15` and `1,500` do not."""
    marks = [mark for mark in ".," if to_number(cell, mark) is not None]
    return marks[0] if len(marks) == 1 else None


def split_unit(cell: str) -> tuple[str, str]:
    """`$5`, `5%` and `5 kg` as the number and the unit."""
    units = _UNIT.findall(cell)
    return (_UNIT.sub("", cell).strip(), "".join(units)) if units else (cell, "")


def is_gap_among_numbers(cell: str) -> bool:
    return cell.lower() in _GAPS_AMONG_NUMBERS
