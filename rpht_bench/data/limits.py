"""How large a table may be. Past these, reading or training would exhaust an ordinary machine."""

from rpht_bench.errors import InputError

LIMITS = {
    "bytes": 250_000_000,  # also once unpacked
    "bytes in a line": 5_000_000,
    "rows": 2_000_000,
    "columns": 10_000,
    "cells": 25_000_000,
    "classes": 1_000,
}
MOST_ENCODED_CELLS = 100_000_000  # one-hot encoding pools rare categories to stay within this
FEWEST_ROWS = 8  # two in each quarter
FEWEST_GROUPS = 4  # one in each quarter
LARGEST_VALUE = 1e30  # the networks compute in float32
MOST_CATEGORIES = 100  # one-hot columns for one feature; its rarer categories share the last


def most_categories(rows: int, features: int, text_features: int) -> int:
    """How many one-hot columns each text feature may have, so that all stay within the limits."""
    columns = min(LIMITS["columns"], MOST_ENCODED_CELLS // rows)
    share = (columns - features + text_features) // text_features
    return max(2, min(MOST_CATEGORIES, share))


def check(place: object, what: str, count: int, hint: str = "use a part of the data") -> None:
    if count > LIMITS[what]:
        raise InputError(f"{place}: more than the limit of {LIMITS[what]:,} {what}; {hint}")


def check_shape(place: object, rows: int, columns: int) -> None:
    for what, count in (("rows", rows), ("columns", columns), ("cells", rows * columns)):
        check(place, what, count)
