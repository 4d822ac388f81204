"""Numbers that stand for a missing value, such as 9999 among ages.

Left in place, one such number sets its whole column's scale. Real values are never clipped, so a
number is read as missing only when it stands alone, far from the rest of its column.
"""

import re
from collections.abc import Container, Mapping
from dataclasses import replace

import numpy as np

from rpht_bench.arrays import Floats
from rpht_bench.data.dataset import Dataset

_NINES = re.compile(r"-?9+[789](\.9+)?|-9")  # 99, 9998, -999 and 999.9
# A number stands alone if it is this many times as far from the median as every ordinary value.
_GAP_FOR_NINES = 3
_GAP_FOR_ANY_NUMBER = 30
_MAX_CODES = 3  # more distinct values than this are a real tail
_MIN_ORDINARY_VALUES = 10  # fewer distinct values do not show how far their column can reach
_SAMPLE_ROWS = 1000


def mark_missing_codes(data: Dataset, skip: Container[int] = ()) -> Dataset:
    """Replace missing-value codes by NaN in every numeric column but those in `skip`."""
    codes = {}
    for column in data.numeric_features:
        values = data.X[:, column]
        suspects = [] if column in skip else _isolated_values(values)
        suspects = [value for value in suspects if not _moves_target(data, values, value)]
        if suspects:
            codes[column] = tuple(suspects)
    if not codes:
        return data
    shown = ", ".join(
        f"{value:.12g} in {data.features[column]}" for column in codes for value in codes[column]
    )
    return replace(data, X=without_codes(data.X, codes), missing_codes=codes).with_notes(
        f"Read as missing, being far from every other value: {shown} (--keep overrides this)."
    )


def without_codes(X: Floats, codes: Mapping[int, tuple[float, ...]]) -> Floats:
    """Return `X` with NaN in place of each column's missing-value codes."""
    if not codes:
        return X
    X = X.copy(order="K")
    for column, values in codes.items():
        X[np.isin(X[:, column], values), column] = np.nan
    return X


def _isolated_values(column: Floats) -> list[float]:
    """Return the few values, if any, that a wide gap separates from the rest of the column."""
    if not _may_have_isolated_values(column):
        return []
    values = np.unique(column[~np.isnan(column)])
    if len(values) < 3:
        return []
    # The median of the distinct values is an ordinary one, even if most rows hold a code.
    distances = np.abs(values - np.median(values))
    order = np.argsort(-distances)
    values, distances = values[order], distances[order]
    for count in range(min(_MAX_CODES, len(values) - 2), 0, -1):
        suspects, ordinary = values[:count].tolist(), values[count:]
        gap = distances[count - 1] / distances[count]
        if all(map(_is_nines, suspects)) and gap >= _GAP_FOR_NINES:
            return sorted(suspects)
        if len(ordinary) >= _MIN_ORDINARY_VALUES and gap >= _GAP_FOR_ANY_NUMBER:
            return sorted(suspects)
    negative = values[values < 0].tolist()  # -999 among incomes is near them, but still a code
    return negative if len(negative) == 1 and _is_far_below_zero(negative[0], values) else []


def _may_have_isolated_values(column: Floats) -> bool:
    """Rule out most columns from their extremes and a sample, which avoids sorting them."""
    low, high = np.fmin.reduce(column), np.fmax.reduce(column)
    if _is_nines(low) or _is_nines(high):
        return True
    sample = column[:: len(column) // _SAMPLE_ROWS + 1]
    values = np.unique(sample[~np.isnan(sample)])
    if len(values) <= 2 * _MAX_CODES:
        return bool(len(values) == 0 or low < values[0] or high > values[-1])
    ordinary_range = values[-1 - _MAX_CODES] - values[_MAX_CODES]
    return bool(high - low >= _GAP_FOR_ANY_NUMBER * ordinary_range / 2)


def _is_nines(value: float) -> bool:
    return bool(_NINES.fullmatch(f"{value:.12g}"))


def _is_far_below_zero(value: float, values: Floats) -> bool:
    return value <= -99 and _is_nines(value) and len(values) > _MIN_ORDINARY_VALUES


def _moves_target(data: Dataset, column: Floats, value: float) -> bool:
    """Tell whether the rows that hold `value` have extreme targets too, which shows it is real."""
    if data.task != "regression" or data.y is None:
        return False
    distance = np.abs(column - np.nanmedian(np.unique(column)))
    has_value = column == value
    is_nearer = distance < distance[has_value][0] / _GAP_FOR_NINES
    if not is_nearer.any():
        return False
    ordinary = data.y[is_nearer]
    margin = ordinary.std()
    return not ordinary.min() - margin <= np.median(data.y[has_value]) <= ordinary.max() + margin
