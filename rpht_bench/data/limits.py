"""How large a table may be. Past these, reading or training would exhaust an ordinary machine."""

from rpht_bench.errors import InputError

LIMITS = {
    "bytes": 250_000_000,  # of a workbook, also once unpacked
    "rows": 2_000_000,
    "columns": 10_000,
    "cells": 25_000_000,
    "columns after one-hot encoding": 10_000,
    "cells after one-hot encoding": 100_000_000,
    "classes": 1_000,
}
FEWEST_ROWS = 8  # two in each quarter
FEWEST_GROUPS = 4  # one in each quarter
LARGEST_VALUE = 1e30  # the networks compute in float32
MOST_CATEGORIES = 100  # one-hot columns for one feature; its rarer categories share the last


def most_categories(rows: int, features: int, text_features: int) -> int:
    """How many one-hot columns each text feature may have, so that all stay within the limits."""
    columns = min(
        LIMITS["columns after one-hot encoding"], LIMITS["cells after one-hot encoding"] // rows
    )
    share = (columns - features + text_features) // text_features
    return max(2, min(MOST_CATEGORIES, share))


def check(place: object, what: str, count: int, mend: str = "use a part of the data") -> None:
    if count > LIMITS[what]:
        raise InputError(f"{place}: more than the limit of {LIMITS[what]:,} {what}; {mend}")
