"""Numbers that stand apart from the rest of their column, such as 9999 among ages.

Left in place, one such number sets its whole column's scale. In a feature it is read as missing,
and in a target it is refused. Real values are never clipped, and a long tail is real.
"""

import re
from collections.abc import Container, Mapping
from dataclasses import replace

import numpy as np

from rpht_bench.arrays import Floats, Indices, Mask, spaced_sample
from rpht_bench.data.dataset import Dataset

_NINES = re.compile(r"-?9+[789](\.9+)?|-9")  # 99, 9998, -999 and 999.9
# A number stands apart if it is this many times as far from the median as every ordinary value.
_GAP_FOR_NINES = 3
_GAP_IN_FEATURES = 30
_MAX_CODES = 3  # more distinct values than this, and than one in fifty, are a real tail
_SURPRISE = 6  # a power-law tail has a gap this surprising with a chance of about exp(-6)
_MIN_ORDINARY_VALUES = 10
_SAMPLE_ROWS = 1000


def mark_missing_codes(data: Dataset, skip: Container[int] = ()) -> Dataset:
    """Replace missing-value codes by NaN in every numeric column but those in `skip`."""
    codes = {}
    for column in data.numeric_features:
        if column in skip:
            continue
        values = data.X[:, column]
        suspects = _suspected_codes(values)
        suspects = [value for value in suspects if not _moves_target(data, values, suspects, value)]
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


def plausible_range(column: Floats, share: float) -> tuple[float, float]:
    """Return the bounds beyond which a new value is far outside a training column.

    Each lies beyond the column's range by a `share` of that range or, if it is more, by twice the
    length of the outermost twentieth, since a long tail often sets a new record.
    """
    low, high = np.fmin.reduce(column), np.fmax.reduce(column)
    sample = spaced_sample(column, _SAMPLE_ROWS)
    sample = np.append(sample[~np.isnan(sample)], [low, high])
    lower, upper = np.quantile(sample, [0.05, 0.95])
    margin = share * (high - low)
    return low - max(margin, 2 * (lower - low)), high + max(margin, 2 * (high - upper))


def isolated_values(column: Floats, min_gap: float) -> list[float]:
    """Return the few values, if any, beyond a gap that is too wide for the column's tail.

    They must be `min_gap` times as far from the median as every other value. Nines need less.

    A long tail sets its own standard. Let d hold the n distances from the median in falling order.
    In a power-law tail, k * log(d[k] / d[k+1]) is exponentially distributed, and its mean is about
    log(d[k+1] / median(d)) / log(n / 2 / (k+1)). The ratio of the two is the gap's surprise.
    """
    if not _may_have_isolated_values(column, min_gap):
        return []
    # Distinct values count once, so that a code such as -999 stands out however often it occurs.
    values = np.unique(column[~np.isnan(column)])
    if len(values) < 3:
        return []
    distances = np.abs(values - np.median(values))
    farthest = np.argsort(-distances, kind="stable")
    values, distances = values[farthest], distances[farthest]

    max_count = min(max(_MAX_CODES, len(values) // 50), len(values) - 2)
    is_wide = distances[:-1] >= _GAP_FOR_NINES * distances[1:]
    for last in np.flatnonzero(is_wide[:max_count])[::-1]:
        suspects = sorted(values[: last + 1].tolist())
        gap, rank = distances[last] / distances[last + 1], last + 1
        tail_length = np.log(distances[last + 1] / np.median(distances))
        tail_ranks = np.log(len(values) / 2 / (rank + 1))
        is_surprising = rank * np.log(gap) * tail_ranks > _SURPRISE * tail_length > 0
        if (gap > min_gap and is_surprising) or all(map(_is_nines, suspects)):
            return suspects
    return []


def _may_have_isolated_values(column: Floats, min_gap: float) -> bool:
    """Rule out most long columns from their extremes and a sample, which avoids sorting them."""
    low, high = np.fmin.reduce(column), np.fmax.reduce(column)
    if len(column) <= _SAMPLE_ROWS or _is_nines(low) or _is_nines(high):
        return True
    sample = spaced_sample(column, _SAMPLE_ROWS)
    values = np.unique(sample[~np.isnan(sample)])
    trimmed = max(_MAX_CODES, len(values) // 30)
    if len(values) <= 2 * trimmed:
        return bool(len(values) == 0 or low < values[0] or high > values[-1])
    return bool(high - low >= min_gap * (values[-1 - trimmed] - values[trimmed]) / 2)


def _suspected_codes(column: Floats) -> list[float]:
    """Return a feature's isolated values, or else a lone negative code, as -999 among incomes."""
    isolated = isolated_values(column, _GAP_IN_FEATURES)
    if isolated:
        return isolated if len(isolated) <= _MAX_CODES else []
    low = float(np.fmin.reduce(column))
    if low > -99 or not _is_nines(low):
        return []
    others = np.unique(column[column > low])
    return [low] if len(others) >= _MIN_ORDINARY_VALUES and others[0] >= 0 else []


def _is_nines(value: float) -> bool:
    return bool(_NINES.fullmatch(f"{value:.12g}"))


def _moves_target(data: Dataset, column: Floats, suspects: list[float], value: float) -> bool:
    """Tell whether the rows that hold `value` have unusual targets too, which shows it is real."""
    if data.y is None or data.task == "clustering":
        return False
    if data.classes:  # a code may go with a class too, and its indicator then says so
        return not _is_nines(value) and _share_an_unlikely_class(data.y, np.isin(column, suspects))
    distance = np.abs(column - np.nanmedian(np.unique(column)))
    has_value = column == value
    is_nearer = distance < distance[has_value][0] / _GAP_FOR_NINES
    if not is_nearer.any():
        return False
    ordinary = data.y[is_nearer]
    margin = ordinary.std()
    return not ordinary.min() - margin <= np.median(data.y[has_value]) <= ordinary.max() + margin


def _share_an_unlikely_class(y: Indices, rows: Mask) -> bool:
    """Tell whether the marked rows have one class, which random rows seldom would all have."""
    labels = y[rows]
    return bool(np.all(labels == labels[0]) and np.mean(y == labels[0]) ** len(labels) < 0.2)
