"""Refuse the values that would ruin a fit: a row of totals, or a mistyped target."""

import re

import numpy as np

from rpht_bench.arrays import Floats, Mask
from rpht_bench.data import limits
from rpht_bench.data.dataset import Dataset
from rpht_bench.tabular.readers.columns import SAMPLE, Column, Table

_GAP = 10  # a suspect value is this many times as far from the median as any ordinary one
_TAIL_GAPS = 5  # and its gap is this many times the mean of those within the tail below it
_NINES = re.compile(r"-?999+(\.9+)?")  # a usual code for a missing value
_GAP_FOR_NINES = 3
_TAIL_VALUES = 20
_MIN_TAIL_VALUES = 3
_TOTAL_RATIO = 3  # a total dwarfs each of its terms; the end of a doubling series does not


def check_totals(data: Dataset, table: Table, rows: Mask) -> None:
    """Refuse a last row that holds the sums of most numeric columns, and of at least two."""
    columns = [data.X[:, index] for index in data.numeric_features]
    if data.task == "regression" and data.y is not None:
        columns.append(data.y)
    sums = sum(map(_ends_in_its_sum, columns))
    if rows[-1] and sums >= max(2, len(columns) / 2):
        hint = "delete it, or give a summed column to --keep if the row is real"
        raise table.error(table.lines[-1], f"this row is the sum of those above it; {hint}")


def check_target(data: Dataset, column: Column, rows: Mask) -> None:
    """Refuse a numeric target with a few values far from the rest, unless a feature explains them.

    The last rows of `data` are the rows of `column` that `rows` marks.
    """
    if data.task != "regression" or data.y is None or not _has_room_for_gap(data.y):
        return
    is_suspect = _find_suspects(data.y)
    suspects_in_column = np.flatnonzero(is_suspect[len(data) - rows.sum() :])
    if not len(suspects_in_column) or _is_explained(data.X, data.y, is_suspect):
        return
    row, others = np.flatnonzero(rows)[suspects_in_column[0]], data.y[~is_suspect]
    more = f", like {len(suspects_in_column) - 1:,} more rows" * (len(suspects_in_column) > 1)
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


def _has_room_for_gap(y: Floats) -> bool:
    """Rule out most long columns from a sample and their extremes, which avoids sorting them."""
    if len(y) <= SAMPLE:
        return True
    values = np.unique(y[:: len(y) // SAMPLE + 1])
    low, high = np.quantile(values, [0.03, 0.97], method="nearest")
    has_code = any(_NINES.fullmatch(f"{value:.15g}") for value in (y.min(), y.max()))
    return has_code or len(values) < 50 or bool(np.ptp(y) >= _GAP * (high - low) / 2)


def _find_suspects(y: Floats) -> Mask:
    """Mark the values beyond a gap that is too wide for the tail that the other values form.

    In a power-law tail, k * log(d[k-1] / d[k]) is exponentially distributed with one mean for
    every k, where d holds the distances from the median in falling order. Lighter tails give
    smaller values further out. So a long tail sets its own standard, and is not suspect.
    """
    # Distinct values count once, so that a code such as -999 stands out however often it occurs.
    # Zeros are left out if they are common, as in insurance claims.
    is_candidate = (y != 0) | (np.mean(y == 0) < 0.05)
    values = np.unique(y[is_candidate])
    median = np.median(values)
    farthest = np.argsort(-np.abs(values - median), kind="stable")
    values, distances = values[farthest], np.abs(values[farthest] - median)
    # The shift keeps the logarithms of distances near 0 from passing for a long tail.
    shifted = distances[: len(distances) * 2 // 3] + np.median(distances)
    scaled_gaps = -np.diff(np.log(shifted)) * np.arange(1, len(shifted))

    most_suspects = max(3, len(values) // 50)
    is_wide = distances[:-1] > _GAP_FOR_NINES * distances[1:]
    for last in np.flatnonzero(is_wide[:most_suspects])[::-1]:
        tail = scaled_gaps[last + 1 : last + 1 + _TAIL_VALUES]
        are_codes = all(_NINES.fullmatch(f"{value:.15g}") for value in values[: last + 1])
        is_beyond_tail = (
            distances[last] > _GAP * distances[last + 1]
            and len(tail) >= _MIN_TAIL_VALUES
            and scaled_gaps[last] > _TAIL_GAPS * tail.mean()
        )
        if are_codes or is_beyond_tail:
            return np.isin(y, values[: last + 1])
    return np.zeros(len(y), bool)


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
