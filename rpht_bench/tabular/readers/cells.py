"""What one cell can hold: a missing value, a yes or a no, or a number as people write it."""

import re
import unicodedata
from typing import NamedTuple

MISSING = frozenset({"", "?", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null"})
# Among words, "Na", "none" and "-" are categories like any other.
_MISSING_AMONG_NUMBERS = frozenset(
    {*map(str.lower, MISSING), "nat", "none", "n.a.", "-", "--", "–", "—", "."}
)

YES_NO_PAIRS = (("yes", "no"), ("y", "n"), ("true", "false"), ("t", "f"), ("1", "0"))
_TRUTH = {word: word == yes for yes, no in YES_NO_PAIRS for word in (yes, no)}

_CURRENCY = r"(?:[A-Z]{0,2}\$|[¢-¥₠-₿]|USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|Rs\.?(?![a-z]))"
# This is loose on purpose: "5 kg" makes a column numeric, and is then either read or refused.
NUMBER_LIKE = re.compile(
    rf"(?:[-+−(<>]|{_CURRENCY} ?){{0,2}} ?"
    r"[.,]?\d++(?>[.,'’]\d++|\s\d{3})*+\.?(?:[eE][-+]?\d+)?\s?[^\d\s_]{0,8}"
    rf"(?:\s{_CURRENCY})?"
)
_CURRENCY_SIGN = re.compile(rf"\s?{_CURRENCY}\s?")
_SUFFIX = re.compile(r"(?<=[\d\s])(?:[%‰]|°?[^\W\d_]{1,8}(?:/[^\W\d_]{1,4})?|°)(?=\)?$)")
# Accountants write -5.50 as (5.50) or 5.50-. Without its fraction, 5- may be a school mark.
_OTHER_MINUS = re.compile(r"^\((.*?)\s?\)$|^(.*[.,]\d+)-$")


def _compile_number(decimal: str, thousands: str) -> re.Pattern[str]:
    in_threes = rf"[1-9]\d{{0,2}}(?:[{thousands}'’ ]\d{{3}})+"
    in_lakhs = rf"[1-9]\d?(?:[{thousands}]\d\d)+[{thousands}]\d{{3}}"  # 12,34,567
    whole = rf"(?:{in_threes}|\d+|{in_lakhs})" if thousands == "," else rf"(?:{in_threes}|\d+)"
    return re.compile(rf"[-+]?(?:{whole}(?:[{decimal}]\d*)?|[{decimal}]\d+)(?:[eE][-+]?\d+)?")


_NUMBER = {".": _compile_number(".", ","), ",": _compile_number(",", ".")}
_TO_PLAIN = {".": str.maketrans("", "", ",'’ "), ",": str.maketrans(",", ".", ".'’ ")}


class Quantity(NamedTuple):
    """A cell such as `$1.5M` or `12 kg`, taken apart."""

    digits: str
    currency: str = ""
    suffix: str = ""


def split_quantity(cell: str) -> Quantity:
    currency = "".join(_CURRENCY_SIGN.findall(cell)).strip()
    if currency:
        cell = _CURRENCY_SIGN.sub("", cell)
    suffix = _SUFFIX.search(cell)
    if not suffix:
        return Quantity(cell, currency)
    return Quantity(cell[: suffix.start()].strip() + cell[suffix.end() :], currency, suffix[0])


def to_number(cell: str, decimal: str) -> float | None:
    """Return the value of a cell with this decimal mark, or None if it is not a number."""
    if not _NUMBER[decimal].fullmatch(cell):
        cell = _OTHER_MINUS.sub(r"-\1\2", unicodedata.normalize("NFKC", cell).replace("−", "-"))
        if not _NUMBER[decimal].fullmatch(cell):
            return None
    return float(cell.translate(_TO_PLAIN[decimal]))


def to_truth(cell: str) -> bool | None:
    """Return what a yes or a no means in any usual spelling, or None for any other cell."""
    return _TRUTH.get(cell.lower().removesuffix(".0"))


def is_number(cell: str) -> bool:
    return any(pattern.fullmatch(cell) for pattern in _NUMBER.values())


def decimal_mark(cell: str) -> str | None:
    """Return the decimal mark if the cell shows it. `1,5` does; `15` and `1,500` do not."""
    marks = [mark for mark in ".," if to_number(cell, mark) is not None]
    return marks[0] if len(marks) == 1 else None


def is_missing_number(cell: str) -> bool:
    """Return whether the cell is a missing value in a column of numbers, dates or durations."""
    return cell.lower() in _MISSING_AMONG_NUMBERS


def is_word(cell: str) -> bool:
    """Return whether the cell has no digits, like `never` among dates or `DNF` among times."""
    return not any(map(str.isdigit, cell))


def is_value(cell: str) -> bool:
    """Return whether the cell could stand in a column of numbers."""
    return is_missing_number(cell) or bool(NUMBER_LIKE.fullmatch(cell))
