"""Detect whether a table's rows depend on their neighbours in time, and find their order.

A random split of such rows lets a method interpolate between the neighbours of each test row,
which it cannot do for the future. Every check here compares the differences between neighbours
with those between rows that are farther apart, and looks at a bounded sample of the rows.

The code uses these terms:

- A clock is a column that gives the time of each row.
- A series is the rows of one subject, such as a shop. A panel is a table of several series, and
  its keys are the features that identify them.
- A signal is the target, or its residual from a linear model.
- Dependence is 1 minus the ratio of the squared differences between neighbours to their expected
  value in a random order. It is close to the autocorrelation at lag 1.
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
from rpht_bench.tabular.replicates import pairs_within, standardised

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
_MAX_CLASSES = 10
_MIN_TIMES = 4
_MIN_UNDATED_ROWS = 30
_MIN_SERIES_ROWS = 10
_MIN_DEPENDENCE = 0.2
_MIN_Z_SCORE = 3.3  # gives about one false alarm in 2,000 checks of dependence
_MIN_DRIFT = 0.7  # a feature with less dependence hardly tells a method which rows are neighbours


class TimeOrder(NamedTuple):
    name: str  # the name of the column or columns that give the times, or ROW_ORDER
    times: Floats  # NaN where a row's time is missing


def order_by_clock(
    data: Dataset, dates: Mapping[str, Floats], numbers: Mapping[str, Floats]
) -> TimeOrder | None:
    """Return the times of the first date or clock column along which the targets are related.

    `dates` and `numbers` are the table's date columns and numeric columns, by name.
    """
    for name, times in list(dates.items())[:_MAX_CLOCKS]:
        if not _NOT_WHEN_OBSERVED.search(header_words(name)) and _target_depends_on_time(
            data, name, times
        ):
            return TimeOrder(name, times)
    for name, times in _numeric_clocks(numbers):
        if _target_depends_on_time(data, name, times, must_be_regular=True):
            return TimeOrder(name, times)
    return None


def order_by_position(data: Dataset) -> TimeOrder | None:
    """Return each row's position in its series if, in the table's order, the rows drift."""
    assert data.y is not None
    if len(data) < _MIN_UNDATED_ROWS or _is_sorted_by_class(data):
        return None
    rows = np.arange(min(len(data), _SAMPLE_ROWS))
    signals = _signals(data, rows)
    candidates = [
        (keys, series)
        for keys, series in _series_candidates(data, rows)
        if len(rows) >= _MIN_SERIES_ROWS * (series.max() + 1) and _is_dependent(signals, series)
    ]
    if not candidates:
        return None

    all_keys = {key for keys, _ in candidates for key in keys}
    numeric = _numeric_features(data)
    measured = [column for column in numeric if column not in all_keys]
    ranks = np.hstack([signals[0], _ranks(data.X[rows][:, measured])])
    # The true series has the smallest steps. A single series wins a near tie.
    steps = [
        _mean_squared_step(ranks, series) * (1.1 if keys else 1) for keys, series in candidates
    ]
    keys, series = candidates[np.argmin(steps)]
    # Centre each series, or the differences between them would pass for a drift.
    table = pd.DataFrame(np.column_stack([data.y[rows], data.X[rows[:, None], numeric]]))
    centred = (table - table.groupby(series).transform("mean")).to_numpy()
    centred = centred[np.argsort(series, kind="stable")]
    if not _drifts(centred[:, 1:], centred[:, 0], bool(data.classes)):
        return None
    # A sorted measurement makes neighbours alike. If it explains all their likeness, time does not.
    if any(map(_is_sorted, centred.T[1:])) and not _is_dependent(signals[-1:], series):
        return None
    positions = pd.Series(0, range(len(data))).groupby(_series_of(data.X[:, keys])).cumcount()
    return TimeOrder(ROW_ORDER, positions.to_numpy(float))


def are_series(data: Dataset, groups: Indices) -> bool:
    """Tell whether the target varies within most `groups`, and is autocorrelated within them."""
    assert data.y is not None
    if len(data) < _MIN_SERIES_ROWS * (groups.max() + 1):
        return False
    rows = np.arange(min(len(data), _SAMPLE_ROWS))
    moves = pd.Series(data.y[rows]).groupby(groups[rows]).nunique() > 1
    return bool(moves.mean() > 0.5) and _is_dependent(_signals(data, rows), groups[rows])


def _numeric_clocks(numbers: Mapping[str, Floats]) -> Iterator[tuple[str, Floats]]:
    """Yield the name and values of each numeric column whose name suggests a time.

    Calendar columns, such as `year` and `month`, are first yielded as one combined clock.
    """
    words = {name: header_words(name) for name in numbers if name != "T"}  # T is a temperature
    clocks = {name: words[name] for name in words if _CLOCK.fullmatch(words[name])}
    calendar = [name for unit in _CALENDAR for name in clocks if re.fullmatch(unit, clocks[name])]
    if len(calendar) > 1:
        times = numbers[calendar[0]]
        for name in calendar[1:]:
            times = times * (np.fmax.reduce(numbers[name]) + 1) + numbers[name]
        yield " and ".join(calendar), times
    for name in list(clocks)[:_MAX_CLOCKS]:
        yield name, numbers[name]


def _target_depends_on_time(
    data: Dataset, name: str, times: Floats, must_be_regular: bool = False
) -> bool:
    """Tell whether rows that are neighbours in `times` have similar targets, in any series."""
    for rows in _samples_in_time(times):
        if len(pd.unique(times[rows])) < _MIN_TIMES:
            continue
        if data.groups is not None:  # a group stays in one fold, so compare different groups
            rows = rows[np.r_[True, np.diff(data.groups[rows]) != 0]]
        signals = _signals(data, rows, clock=name)
        for _, series in _series_candidates(data, rows, clock=name):
            first, second = pairs_within(series)
            ticks = times[rows[second]] - times[rows[first]]
            if not len(ticks):
                continue
            if must_be_regular and not _is_regular(times, rows, ticks):
                continue
            # Where many rows share a time, they are separate observations whose mix may change
            # from day to day. Then test only the last signal, which is the residual if any.
            # A number such as a car's year may be a plain feature, so its steady effect is removed.
            if np.mean(ticks == 0) < 0.2:
                tested = signals
            else:
                tested = (_signals(data, rows) if must_be_regular else signals)[-1:]
            if _is_dependent(tested, series):
                return True
    return False


def _samples_in_time(times: Floats) -> Iterator[Indices]:
    """Yield samples of the rows, sorted by time. Rows with the same time come in random order.

    A large table gives two samples. One covers the whole period, to detect a slow drift. The other
    covers the earliest rows densely, to detect a fast one.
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


def _is_regular(times: Floats, rows: Indices, ticks: Floats) -> bool:
    """Tell a numeric clock from a feature of the same name, such as a car's year or a duration.

    Either the table is sorted by a clock, or the clock advances with each row of a series. `ticks`
    holds the time from each row to the next row of its series.
    """
    steps = np.diff(times[np.sort(rows)])
    distinct = np.unique(times[rows])
    if len(distinct) > 2 * _MIN_TIMES and (np.all(steps >= 0) or np.all(steps <= 0)):
        return True
    if np.mean(ticks == 0) > 0.05:
        return False
    is_unix_time = distinct[0] > 1e8
    return bool(is_unix_time or np.mean(np.isclose(ticks, np.median(ticks))) > 0.7)


def _series_candidates(
    data: Dataset, rows: Indices, clock: str | None = None
) -> Iterator[tuple[list[int], Indices]]:
    """Yield the sets of features that may name the series of a panel, with each row's series.

    The first candidate is the empty set, which treats the whole table as a single series.
    """
    yield [], np.zeros(len(rows), np.intp)
    if data.groups is not None:
        return
    keys = list(data.text_features[:_MAX_SERIES_KEYS])
    for column in _numeric_features(data, clock)[:_MAX_SERIES_KEYS]:
        values = data.X[rows, column]
        if not np.any(values % 1) and 1 < len(pd.unique(values)) <= len(rows) / _MIN_TIMES:
            keys.append(column)
    for columns in [*combinations(keys[:_MAX_SERIES_KEYS], 1), *combinations(keys[:3], 2)]:
        yield list(columns), _series_of(data.X[rows[:, None], list(columns)])


def _series_of(keys: Floats) -> Indices:
    """Number the distinct rows of `keys` from 0, and return the number of each row."""
    series = np.zeros(len(keys), np.intp)
    for key in keys.T:
        codes, values = pd.factorize(key, use_na_sentinel=False)
        series = pd.factorize(series * len(values) + codes)[0]
    return series


def _signals(data: Dataset, rows: Indices, clock: str | None = None) -> list[Floats]:
    """Return the target and then, since strong features can mask a drift, its linear residual.

    Each is a 2-D array, of ranks or of one column per class. The residual is left out if too few
    rows remain to fit it. The fit does not use the features made from the column named `clock`.
    """
    assert data.y is not None
    y = data.y[rows, None]
    if data.classes:
        commonest = np.argsort(-np.bincount(y[:, 0]))[:_MAX_CLASSES]
        y = (y == commonest).astype(float)
    features = _numeric_features(data, clock)
    signals = [y]
    if features and len(rows) >= 5 * len(features):
        X, mean = standardised(data.X[rows[:, None], features]), y.mean(axis=0)
        fitted = mean + X @ np.linalg.lstsq(X, y - mean, rcond=None)[0]
        if data.classes:  # the residual then marks the mistakes
            fitted = np.eye(y.shape[1])[fitted.argmax(axis=1)]
        is_exact = np.std(y - fitted) <= 1e-6 * y.std()
        signals.append(np.zeros(y.shape) if is_exact else y - fitted)
    return signals if data.classes else [_ranks(signal) for signal in signals]


def _numeric_features(data: Dataset, clock: str | None = None) -> list[int]:
    """Return the numeric features to examine, without those made from the column `clock`."""
    numeric = data.numeric_features[:_MAX_COLUMNS]
    return [column for column in numeric if data.features[column].partition(" (")[0] != clock]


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
        if dependence > _dependence_threshold(signal, len(first)):
            return True
    return False


def _dependence_threshold(signal: Floats, n_pairs: int) -> float:
    """Return the threshold above which a dependence is unlikely to be due to chance.

    If a few rows hold most of the variance, as with a rare class, the effective sample size is
    small and the threshold is higher.
    """
    squares = np.sum((signal - signal.mean(axis=0)) ** 2, axis=1)
    effective_rows = squares.sum() ** 2 / np.sum(squares**2)
    return max(_MIN_DEPENDENCE, _MIN_Z_SCORE / np.sqrt(min(n_pairs, 4 * effective_rows)))


def _mean_squared_step(values: Floats, series: Indices) -> float:
    first, second = pairs_within(series)
    return float(np.mean((values[first] - values[second]) ** 2))


def _is_sorted_by_class(data: Dataset) -> bool:
    if not data.classes or data.y is None:
        return False
    sample = data.y[:: len(data) // _SAMPLE_ROWS + 1]
    return bool(np.count_nonzero(np.diff(sample)) < 2 * len(data.classes))


def _drifts(X: Floats, y: Floats, are_classes: bool) -> bool:
    """Tell a time series from a table that is merely sorted, or listed block by block.

    In both, neighbouring targets are alike. Only in a time series does a column also move up and
    down by small steps from nearly every row to the next.
    """
    if sum(_is_block_attribute(column) for column in X.T) >= 3:
        return False
    drifting = [column for column in X.T if _moves_gradually(column)]
    if drifting and not any(_is_sorted(column) for column in (y, *X.T)):
        return True
    # Any smooth function of a sorted column moves gradually too, so more evidence is needed.
    if not are_classes and _moves_gradually(y):
        drifting.append(y)
    return any(_is_random_walk(column) for column in drifting)


def _is_block_attribute(column: Floats) -> bool:
    """Tell whether a column is constant in short blocks of rows, as a town's tax rate is.

    A column of months is also constant in blocks, so more than 12 distinct values are required.
    """
    is_tied = np.diff(column) == 0
    n_values = len(np.unique(column[1:][is_tied]))
    return bool(0.7 < is_tied.mean() < 1 - 1 / _MIN_SERIES_ROWS and n_values > 12)


def _is_sorted(column: Floats) -> bool:
    """Tell whether a column sorts the table, or each of a few blocks of it."""
    steps = np.diff(column)
    rises, falls = np.count_nonzero(steps > 0), np.count_nonzero(steps < 0)
    return bool(rises + falls > 0.2 * len(steps) and min(rises, falls) < 0.1 * (rises + falls))


def _moves_gradually(column: Floats) -> bool:
    """Tell whether a column rises and falls in small steps.

    It must change in most rows, and much less between neighbours than between distant rows.
    """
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
