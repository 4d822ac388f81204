"""Detect whether a table's rows depend on their neighbours in time, and find their order.

A random split of such rows lets a method interpolate between the neighbours of each test row,
which it cannot do for the future. This module chooses the orders to try, on a bounded sample of the
rows, and `dependence.py` has the statistics that judge them.

The code uses these terms:

- A clock is a column that gives the time of each row.
- A series is the rows of one subject, such as a shop. A panel is a table of several series, and
  its keys are the features that identify them.
- A signal is the target, or its residual from a linear model.
"""

import re
from collections.abc import Iterator, Mapping
from itertools import combinations
from typing import NamedTuple

import numpy as np
import pandas as pd

from rpht_bench.arrays import Floats, Indices, spaced_sample
from rpht_bench.data.dataset import Dataset
from rpht_bench.data.limits import FEWEST_TIMES
from rpht_bench.tabular.dependence import (
    MIN_DRIFT_ROWS,
    column_ranks,
    differs_by_block,
    drifts,
    is_dependent,
    is_sorted,
    mean_squared_step,
)
from rpht_bench.tabular.groups import pairs_within, standardised
from rpht_bench.tabular.identifiers import header_words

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
_MIN_SERIES_ROWS = 10
_BLOCKS = 20  # enough to balance the folds, but few enough that few rows lie near a boundary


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
        if _NOT_WHEN_OBSERVED.search(header_words(name)):
            continue
        if _target_depends_on_time(data, name, times):
            return TimeOrder(name, times)
    for name, times in _numeric_clocks(numbers):
        if _target_depends_on_time(data, name, times, is_numeric=True):
            return TimeOrder(name, times)
    return None


def order_by_position(data: Dataset) -> TimeOrder | None:
    """Return each row's position in its series if, in the table's order, the rows drift."""
    assert data.y is not None
    if len(data) < MIN_DRIFT_ROWS or _is_sorted_by_class(data):
        return None
    rows = np.arange(min(len(data), _SAMPLE_ROWS))
    signals = _signals(data, rows)
    candidates = [
        (keys, series)
        for keys, series in _series_candidates(data, rows)
        if len(rows) >= _MIN_SERIES_ROWS * (series.max() + 1) and is_dependent(signals, series)
    ]
    if not candidates:
        return None

    all_keys = {key for keys, _ in candidates for key in keys}
    numeric = _numeric_features(data)
    measured = [column for column in numeric if column not in all_keys]
    ranks = np.hstack([signals[0], column_ranks(data.X[rows][:, measured])])
    # The true series has the smallest steps. A single series wins a near tie.
    steps = [mean_squared_step(ranks, series) * (1.1 if keys else 1) for keys, series in candidates]
    keys, series = candidates[np.argmin(steps)]
    # Centre each series, or the differences between them would pass for a drift.
    table = pd.DataFrame(np.column_stack([data.y[rows], data.X[rows[:, None], numeric]]))
    centred = (table - table.groupby(series).transform("mean")).to_numpy()
    centred = centred[np.argsort(series, kind="stable")]
    if not drifts(centred[:, 1:], centred[:, 0], bool(data.classes)):
        return None
    # A sorted measurement makes neighbours alike. If it explains all their likeness, time does not.
    if any(map(is_sorted, centred.T[1:])) and not is_dependent(signals[-1:], series):
        return None
    positions = pd.Series(0, range(len(data))).groupby(_series_of(data.X[:, keys])).cumcount()
    return TimeOrder(ROW_ORDER, positions.to_numpy(float))


def unrelated_blocks(data: Dataset, order: TimeOrder) -> Indices | None:
    """Cut rows that `order_by_position` has ordered into consecutive blocks, unless they drift.

    If a row's block explains little of any feature or of the residual, then only close neighbours
    are alike. Whole blocks can then be tested in any order, since they have few neighbours outside.
    """
    is_panel = order.times[-1] != len(data) - 1
    if is_panel:  # the differences between its series could hide a drift within each
        return None
    blocks = np.arange(len(data)) * _BLOCKS // len(data)
    rows = np.arange(0, len(data), len(data) // _SAMPLE_ROWS + 1)
    columns = [*_numeric_features(data), *data.text_features[:_MAX_COLUMNS]]
    features = column_ranks(data.X[rows][:, columns])
    examined = [_signals(data, rows)[-1], *features.T]
    return None if any(differs_by_block(values, blocks[rows]) for values in examined) else blocks


def are_series(data: Dataset, groups: Indices) -> bool:
    """Tell whether the target varies within most `groups`, and is autocorrelated within them."""
    assert data.y is not None
    if len(data) < _MIN_SERIES_ROWS * (groups.max() + 1):
        return False
    rows = np.arange(min(len(data), _SAMPLE_ROWS))
    moves = pd.Series(data.y[rows]).groupby(groups[rows]).nunique() > 1
    return bool(moves.mean() > 0.5) and is_dependent(_signals(data, rows), groups[rows])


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
    data: Dataset, name: str, times: Floats, is_numeric: bool = False
) -> bool:
    """Tell whether rows that are neighbours in `times` have similar targets, in any series.

    A column that `is_numeric`, unlike a date, may be a plain feature, so it needs more evidence.
    """
    for rows in _samples_in_time(times):
        if len(pd.unique(times[rows])) < FEWEST_TIMES:
            continue
        if data.groups is not None:  # a group stays in one fold, so compare different groups
            rows = rows[np.r_[True, np.diff(data.groups[rows]) != 0]]
        signals = _signals(data, rows, clock=name)
        for _, series in _series_candidates(data, rows, clock=name):
            first, second = pairs_within(series)
            ticks = times[rows[second]] - times[rows[first]]
            if not len(ticks):
                continue
            if is_numeric and not _is_regular(times, rows, ticks):
                continue
            # Where many rows share a time, they are separate observations whose mix may change
            # from day to day. Then test only the last signal, which is the residual if any.
            if np.mean(ticks == 0) < 0.2:
                tested = signals
            elif is_numeric:  # the fit also removes the steady effect of, say, a car's year
                tested = _signals(data, rows)[-1:]
            else:
                tested = signals[-1:]
            if is_dependent(tested, series):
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
    if len(distinct) > 2 * FEWEST_TIMES and (np.all(steps >= 0) or np.all(steps <= 0)):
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
        if not np.any(values % 1) and 1 < len(pd.unique(values)) <= len(rows) / FEWEST_TIMES:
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
    return signals if data.classes else [column_ranks(signal) for signal in signals]


def _numeric_features(data: Dataset, clock: str | None = None) -> list[int]:
    """Return the numeric features to examine, without those made from the column `clock`."""
    numeric = data.numeric_features[:_MAX_COLUMNS]
    if clock is None:
        return numeric
    names = re.compile(rf"{re.escape(clock)}( \(.*\))?")  # such as `seen` and `seen (month)`
    return [column for column in numeric if not names.fullmatch(data.features[column])]


def _is_sorted_by_class(data: Dataset) -> bool:
    if not data.classes or data.y is None:
        return False
    sample = spaced_sample(data.y, _SAMPLE_ROWS)
    return bool(np.count_nonzero(np.diff(sample)) < 2 * len(data.classes))
