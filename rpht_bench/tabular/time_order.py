"""Whether a table's rows depend on their neighbours in time, and in which order they come.

A random split of such rows lets a method interpolate between the neighbours of each test row,
which it cannot do for the future. Every check here compares the differences between neighbours
with those between rows that are farther apart, and looks at a bounded sample of the rows.
"""

import re
from collections.abc import Iterator, Mapping
from itertools import combinations
from typing import NamedTuple

import numpy as np
import pandas as pd

from rpht_bench.arrays import Floats, Indices
from rpht_bench.data.dataset import Dataset
from rpht_bench.tabular.identifiers import header_words
from rpht_bench.tabular.replicates import pairs_within

ROW_ORDER = "the order of the rows"

# These patterns match the result of `header_words`. The calendar's units go from the largest down.
_CALENDAR = ("year|yr", "quarter|qtr", "month|mon?|mnth", "week|wk", "day", "hour|hr", "minute")
_CLOCK = re.compile(
    rf"(unix |epoch )?(t|ts|time ?(stamp|step)?|date ?(time)?|epoch|period|step|tick|frame|cycle"
    rf"|{'|'.join(_CALENDAR)})( (s|ms|sec|utc|no|num|number|index|idx))?"
)
_NOT_WHEN_OBSERVED = re.compile(r"birth|\b(dob|born|built|founded)\b")

_SAMPLE_ROWS = 10_000
_MAX_COLUMNS = 50  # features that are examined
_MAX_SERIES_KEYS = 6
_MAX_CLOCKS = 4
_MIN_TIMES = 4
_MIN_UNDATED_ROWS = 30
_MIN_DEPENDENCE = 0.2
_STANDARD_ERRORS = 3.3  # that a dependence must exceed, for about one false alarm in 2,000 checks
_MIN_DRIFT = 0.5  # the dependence of a feature that drifts


class TimeOrder(NamedTuple):
    name: str  # of the column or columns that give the times, or ROW_ORDER
    times: Floats  # NaN where a row's time is missing


def find_time_order(
    data: Dataset, dates: Mapping[str, Floats], numbers: Mapping[str, Floats]
) -> TimeOrder | None:
    """Return the order in which the rows form a time series, or None if they are independent.

    `dates` and `numbers` are the table's date columns and numeric columns, by name.
    """
    for name, times in list(dates.items())[:_MAX_CLOCKS]:
        if not _NOT_WHEN_OBSERVED.search(header_words(name)) and _depends_on(data, times):
            return TimeOrder(name, times)
    for name, times in _numeric_clocks(numbers):
        if _depends_on(data, times, must_be_regular=True):
            return TimeOrder(name, times)
    if data.groups is not None or len(data) < _MIN_UNDATED_ROWS:
        return None  # neighbouring rows are mostly of one group, which no split divides
    return _order_of_rows(data)


def are_series(data: Dataset, groups: Indices) -> bool:
    """Tell whether the target follows the order of the rows within each of the `groups`."""
    rows = np.arange(min(len(data), _SAMPLE_ROWS))
    is_long = len(data) >= _MIN_UNDATED_ROWS / 2 * (groups.max() + 1)
    return is_long and _is_dependent(_signals(data, rows), groups[rows])


def _numeric_clocks(numbers: Mapping[str, Floats]) -> Iterator[tuple[str, Floats]]:
    """Yield the numeric columns that are named like times, and first `year`, `month`... as one."""
    clocks = {name: header_words(name) for name in numbers if _CLOCK.fullmatch(header_words(name))}
    calendar = [name for unit in _CALENDAR for name in clocks if re.fullmatch(unit, clocks[name])]
    if len(calendar) > 1:
        times = numbers[calendar[0]]
        for name in calendar[1:]:
            times = times * (np.fmax.reduce(numbers[name]) + 1) + numbers[name]
        yield " and ".join(calendar), times
    for name in list(clocks)[:_MAX_CLOCKS]:
        yield name, numbers[name]


def _depends_on(data: Dataset, times: Floats, must_be_regular: bool = False) -> bool:
    """Tell whether rows that are neighbours in `times` have similar targets, in any series."""
    for rows in _samples_in_time(times):
        if len(pd.unique(times[rows])) < _MIN_TIMES:
            continue
        signals = _signals(data, rows)
        if data.groups is not None:
            # Only a likeness between different groups can leak.
            is_new_group = np.r_[True, np.diff(data.groups[rows]) != 0]
            rows, signals = rows[is_new_group], [signal[is_new_group] for signal in signals]
        for _, series in _series_candidates(data, rows):
            is_clock = not must_be_regular or _is_regular(times, rows, series)
            if is_clock and _is_dependent(signals, series):
                return True
    return False


def _samples_in_time(times: Floats) -> Iterator[Indices]:
    """Yield samples of the rows, sorted by time. Rows with the same time come in random order.

    A large table gives two: rows from all over show a slow drift, and one period shows a fast one.
    """
    rng = np.random.default_rng(0)

    def sample_of(rows: Indices) -> Indices:
        rows = rows[~np.isnan(times[rows])]
        return rows[np.argsort(times[rows], kind="stable")]

    spread = sample_of(rng.choice(len(times), min(len(times), _SAMPLE_ROWS), replace=False))
    yield spread
    if len(times) > _SAMPLE_ROWS and len(spread):
        end = times[spread[len(spread) * _SAMPLE_ROWS // len(times)]]
        yield sample_of(rng.permutation(np.flatnonzero(times <= end))[: 2 * _SAMPLE_ROWS])


def _is_regular(times: Floats, rows: Indices, series: Indices) -> bool:
    """Tell a numeric clock from a feature of the same name, such as a car's year or a duration.

    A clock either sorts the table, or ticks once for each row of a series.
    """
    sampled = times[rows]
    steps = np.diff(times[np.sort(rows)])
    distinct = np.unique(sampled)
    if len(distinct) > 2 * _MIN_TIMES and (np.all(steps >= 0) or np.all(steps <= 0)):
        return True
    first, second = pairs_within(series)
    ticks = sampled[second] - sampled[first]
    if not len(ticks) or np.mean(ticks == 0) > 0.05:
        return False
    is_unix_time = distinct[0] > 1e8
    return bool(is_unix_time or np.mean(np.isclose(ticks, np.median(ticks))) > 0.7)


def _series_candidates(data: Dataset, rows: Indices) -> Iterator[tuple[list[int], Indices]]:
    """Yield the sets of features that may name the series of a panel, with each row's series.

    The first candidate is no feature, which makes the table a single series.
    """
    yield [], np.zeros(len(rows), np.intp)
    if data.groups is not None:
        return
    keys = list(data.text_features[:_MAX_SERIES_KEYS])
    for column in data.numeric_features[:_MAX_SERIES_KEYS]:
        values = data.X[rows, column]
        if not np.any(values % 1) and 1 < len(pd.unique(values)) <= len(rows) / _MIN_TIMES:
            keys.append(column)
    for columns in [*combinations(keys[:_MAX_SERIES_KEYS], 1), *combinations(keys[:3], 2)]:
        yield list(columns), _series_of(data.X[np.ix_(rows, columns)])


def _series_of(keys: Floats) -> Indices:
    series = np.zeros(len(keys), np.intp)
    for key in keys.T:
        codes, values = pd.factorize(key, use_na_sentinel=False)
        series = pd.factorize(series * len(values) + codes)[0]
    return series


def _signals(data: Dataset, rows: Indices) -> list[Floats]:
    """Return what must not be alike in neighbouring rows, each as an array with a row per row.

    That is the target and, since strong features can mask a drift, its linear residual.
    """
    assert data.y is not None
    y = data.y[rows]
    if data.classes:
        commonest = np.argsort(-np.bincount(y))[:10]
        return [(y[:, None] == commonest).astype(float)]
    signals = [_ranks(y[:, None])]
    X = data.X[np.ix_(rows, data.numeric_features[:_MAX_COLUMNS])]
    if 0 < 5 * X.shape[1] <= len(rows):
        X = np.nan_to_num(X - X[0])
        X = (X - X.mean(axis=0)) / np.maximum(X.std(axis=0), 1e-12)
        residuals = y - y.mean() - X @ np.linalg.lstsq(X, y - y.mean(), rcond=None)[0]
        if residuals.std() > 1e-6 * y.std():
            signals.append(_ranks(residuals[:, None]))
    return signals


def _ranks(X: Floats) -> Floats:
    return pd.DataFrame(X).rank().fillna(len(X) / 2).to_numpy()


def _is_dependent(signals: list[Floats], series: Indices) -> bool:
    """Tell whether consecutive rows of a series are more alike than any two rows of it."""
    first, second = pairs_within(series)
    if len(first) < 2:
        return False
    sizes = np.bincount(series)
    for signal in signals:
        means = np.column_stack([np.bincount(series, column) for column in signal.T])
        deviations = signal - means[series] / sizes[series, None]
        # For rows in random order, the squared steps are expected to add up to this.
        by_chance = 2 * np.sum(deviations**2)
        if by_chance < 1e-9:
            continue
        dependence = 1 - np.sum((signal[first] - signal[second]) ** 2) / by_chance
        if dependence > _least_dependence(signal, len(first)):
            return True
    return False


def _least_dependence(signal: Floats, n_pairs: int) -> float:
    """Return the dependence that chance does not explain. A rare class is few observations."""
    n_unusual = np.count_nonzero((signal != np.median(signal, axis=0)).any(axis=1))
    n_observations = max(min(n_pairs, 4 * n_unusual), 1)
    return max(_MIN_DEPENDENCE, _STANDARD_ERRORS / np.sqrt(n_observations))


def _order_of_rows(data: Dataset) -> TimeOrder | None:
    """Return the rows' positions in their series if, in the table's order, they drift."""
    assert data.y is not None
    rows = np.arange(min(len(data), _SAMPLE_ROWS))
    if data.classes:
        sample = data.y[:: len(data) // _SAMPLE_ROWS + 1]
        if np.count_nonzero(np.diff(sample)) < 2 * len(data.classes):  # sorted by class
            return None
    signals = _signals(data, rows)
    X = data.X[np.ix_(rows, data.numeric_features[:_MAX_COLUMNS])]
    candidates = [
        (columns, series)
        for columns, series in _series_candidates(data, rows)
        if len(rows) >= _MIN_UNDATED_ROWS / 2 * (series.max() + 1)
        and _is_dependent(signals, series)
    ]
    if not candidates:
        return None

    # Of these, the true series has the smallest steps. A single series wins a near tie.
    ranks = np.hstack([signals[0], _ranks(X)])

    def mean_step(candidate: tuple[list[int], Indices]) -> float:
        first, second = pairs_within(candidate[1])
        others = np.delete(ranks, [signals[0].shape[1] + c for c in keys], axis=1)
        return np.mean((others[first] - others[second]) ** 2) * (1.1 if candidate[0] else 1.0)

    numeric = data.numeric_features[:_MAX_COLUMNS]
    keys = {numeric.index(c) for columns, _ in candidates for c in columns if c in numeric}
    columns, series = min(candidates, key=mean_step)
    order = np.argsort(series, kind="stable")
    if not _drifts(X[order], data.y[rows][order], bool(data.classes)):
        return None
    positions = pd.Series(0, range(len(data))).groupby(_series_of(data.X[:, columns])).cumcount()
    return TimeOrder(ROW_ORDER, positions.to_numpy(float))


def _drifts(X: Floats, y: Floats, are_classes: bool) -> bool:
    """Tell a time series from a table that is merely sorted, or listed block by block.

    In both, neighbouring targets are alike. Only in a time series does a column also move up and
    down by small steps from nearly every row to the next.
    """
    drifting = [column for column in X.T if _moves_gradually(column)]
    if drifting and not any(_is_sorted(column) for column in (y, *X.T)):
        return True
    # Any smooth function of a sorted column moves gradually too, so more evidence is needed.
    if not are_classes and _moves_gradually(y):
        drifting.append(y)
    return any(_is_random_walk(column) for column in drifting)


def _is_sorted(column: Floats) -> bool:
    """Tell whether a column sorts the table, or each of a few blocks of it."""
    steps = np.diff(column)
    rises, falls = np.count_nonzero(steps > 0), np.count_nonzero(steps < 0)
    return rises + falls > 0.2 * len(steps) and min(rises, falls) < 0.1 * (rises + falls)


def _moves_gradually(column: Floats) -> bool:
    """Tell whether a column changes in most rows, both ways, and by far less than over many."""
    column = column[~np.isnan(column)]
    if len(column) < _MIN_UNDATED_ROWS or np.mean(np.diff(column) == 0) > 0.4 or _is_sorted(column):
        return False
    ranks = _ranks(column[:, None])[:, 0]
    shortest = max(4, len(column) // 40)
    lags = np.linspace(shortest, 2 * shortest, 5).astype(int)
    far = np.mean([np.mean((ranks[lag:] - ranks[:-lag]) ** 2) for lag in lags])
    return bool(np.mean(np.diff(ranks) ** 2) < (1 - _MIN_DRIFT) * far)


def _is_random_walk(column: Floats) -> bool:
    """Tell whether a column's roughness grows with the lag as a random walk's does.

    Doubling the lag multiplies a walk's mean absolute second difference by √2. It leaves that of
    noise unchanged, and multiplies that of a smooth curve by 4.
    """
    column = column[~np.isnan(column)]
    roughness = np.array(
        [
            np.quantile(np.abs(column[2 * lag :] - 2 * column[lag:-lag] + column[: -2 * lag]), 0.7)
            for lag in (1, 2, 4)
        ]
    )
    if not roughness.all():
        return False
    growth = roughness[1:] / roughness[:-1]
    return bool(np.all((growth > 1.12) & (growth < 1.8)) and growth.prod() > 1.5)
