"""Refuse the values that would ruin a fit: a row of totals, or a mistyped target."""

import numpy as np

from rpht_bench.arrays import Floats, Mask
from rpht_bench.data import limits
from rpht_bench.data.dataset import Dataset
from rpht_bench.data.outliers import isolated_values
from rpht_bench.tabular.readers.columns import SAMPLE, Column, Table

_GAP = 10  # a suspect value is this many times as far from the median as any ordinary one
_COMMON_ZEROS = 0.05  # zeros that fill this share of the rows, as among claims, are never suspect
_TOTAL_RATIO = 3  # a total dwarfs each of its terms; the end of a doubling series does not


def check_totals(data: Dataset, table: Table, rows: Mask) -> None:
    """Refuse a last row that holds the sums of most numeric columns, and of at least two."""
    columns = [data.X[:, index] for index in data.numeric_features]
    if data.task == "regression" and data.y is not None:
        columns.append(data.y)
    n_sums = sum(map(_ends_in_its_sum, columns))
    if rows[-1] and n_sums >= max(2, len(columns) / 2):
        hint = "delete it, or give a summed column to --keep if the row is real"
        raise table.error(table.lines[-1], f"this row is the sum of those above it; {hint}")


def check_target(data: Dataset, column: Column, rows: Mask) -> None:
    """Refuse a numeric target with a few values far from the rest, unless a feature explains them.

    The last rows of `data` are the rows of `column` that `rows` marks.
    """
    if data.task != "regression" or data.y is None:
        return
    is_zero = data.y == 0
    examined = data.y[~is_zero] if is_zero.mean() >= _COMMON_ZEROS else data.y
    suspects = isolated_values(examined, _GAP)
    if not suspects:
        return
    is_suspect = np.isin(data.y, suspects)
    suspects_in_column = np.flatnonzero(is_suspect[len(data) - rows.sum() :])
    if not len(suspects_in_column) or _is_explained(data.X, data.y, is_suspect):
        return
    row, others = np.flatnonzero(rows)[suspects_in_column[0]], data.y[~is_suspect]
    count = len(suspects_in_column)
    more = f", as one of {count:,} such rows" if count > 1 else ""
    raise column.error(
        row,
        f"is far from the other targets ({others.min():g} to {others.max():g}){more}, and would "
        "distort every prediction and score; correct it, or give the value to --missing to skip "
        "such rows, or give the column to --keep if the value is real",
    )


def _ends_in_its_sum(values: Floats) -> bool:
    last, above = values[-1], values[:-1]
    if (_TOTAL_RATIO * np.abs(above[-SAMPLE:]) >= abs(last)).any():
        return False
    has_enough_terms = np.count_nonzero(np.abs(above) > 0) >= limits.FEWEST_ROWS - 1
    return bool(has_enough_terms and np.isclose(last, np.nansum(above), rtol=1e-4, atol=0))


def _is_explained(X: Floats, y: Floats, is_suspect: Mask) -> bool:
    """Return whether some feature sets the suspect rows apart too, as with a bulk order."""
    for feature in X.T:
        suspects, others = feature[is_suspect], feature[~is_suspect]
        low, high = np.fmin.reduce(others), np.fmax.reduce(others)
        # One or two rows are often the extremes of some feature by chance, but not by this much.
        margin = high - low if len(suspects) < 3 else 0
        is_outside = (suspects < low - margin) | (suspects > high + margin)
        if is_outside.all() and not np.array_equal(suspects, y[is_suspect]):
            return True
    return False
