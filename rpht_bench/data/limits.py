"""Limits on a table's size. Beyond them, reading or training would exhaust an ordinary machine."""

from rpht_bench.errors import InputError

LIMITS = {
    "bytes": 250_000_000,  # applies to the unpacked size too
    "bytes in a line": 5_000_000,
    "rows": 2_000_000,
    "columns": 10_000,
    "cells": 25_000_000,
    "classes": 1_000,
}
FEWEST_ROWS = 8  # two in each of the four default folds
FEWEST_GROUPS = 4  # one in each of the four default folds
FEWEST_TIMES = 4  # of a time series: for a training set, a validation set and two test sets
LARGEST_VALUE = 1e30  # the networks compute in float32
MAX_CATEGORIES = 100  # a feature with this many categories is not one-hot encoded in full
MAX_ENCODED_CELLS = 100_000_000


def check(source: object, what: str, count: int, hint: str = "use a part of the data") -> None:
    """Raise an InputError if `count` exceeds the limit named `what`."""
    if count > LIMITS[what]:
        raise InputError(f"{source}: more than the limit of {LIMITS[what]:,} {what}; {hint}")


def check_shape(source: object, rows: int, columns: int) -> None:
    """Raise an InputError if a table has too many rows, columns or cells."""
    for what, count in (("rows", rows), ("columns", columns), ("cells", rows * columns)):
        check(source, what, count)
