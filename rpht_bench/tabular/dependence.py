"""Statistics that tell whether consecutive values depend on each other, as in a time series.

Each compares the differences between neighbours with those between rows that are farther apart.
Dependence is 1 minus the ratio of the squared differences between neighbours to their expected
value in a random order. It is close to the autocorrelation at lag 1.
"""

import numpy as np
import pandas as pd

from rpht_bench.arrays import Floats, Indices
from rpht_bench.tabular.groups import pairs_within

MIN_DRIFT_ROWS = 30  # with fewer, a drift cannot be told from chance
_MIN_DRIFT = 0.7  # a feature with less dependence hardly tells a method which rows are neighbours
_MIN_DEPENDENCE = 0.2
_MIN_Z_SCORE = 3.3  # gives about one false alarm in 2,000 checks of dependence


def column_ranks(X: Floats) -> Floats:
    """Rank the values of each column. A missing value gets the middle rank."""
    return pd.DataFrame(X).rank().fillna(len(X) / 2).to_numpy()


def differs_by_block(values: Floats, blocks: Indices) -> bool:
    """Tell whether the blocks that rows belong to explain much of the variance of their values."""
    table = pd.DataFrame(values)
    between = table.groupby(blocks).transform("mean").var().sum()
    return bool(between > _MIN_DEPENDENCE * table.var().sum())


def is_dependent(signals: list[Floats], series: Indices) -> bool:
    """Tell whether, in any signal, consecutive rows of a series are more alike than random ones.

    Each signal is a 2-D array of rows, and `series` numbers the series that each row belongs to.
    """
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


def mean_squared_step(values: Floats, series: Indices) -> float:
    """Return the mean squared difference between consecutive rows of a series."""
    first, second = pairs_within(series)
    return float(np.mean((values[first] - values[second]) ** 2))


def drifts(X: Floats, y: Floats, are_classes: bool) -> bool:
    """Tell a time series from a table that is merely sorted, or listed block by block.

    In both, neighbouring targets are alike. Only in a time series does a column also move up and
    down by small steps from nearly every row to the next.
    """
    if sum(_is_block_attribute(column) for column in X.T) >= 3:
        return False
    drifting = [column for column in X.T if _moves_gradually(column)]
    if drifting and not any(is_sorted(column) for column in (y, *X.T)):
        return True
    # Any smooth function of a sorted column moves gradually too, so more evidence is needed.
    if not are_classes and _moves_gradually(y):
        drifting.append(y)
    return any(_is_random_walk(column) for column in drifting)


def _is_block_attribute(column: Floats) -> bool:
    """Tell whether a column is constant in blocks of 3 to 10 rows, as a town's tax rate is.

    A column of months is also constant in blocks, so more than 12 distinct values are required.
    """
    is_tied = np.diff(column) == 0
    n_values = len(np.unique(column[1:][is_tied]))
    return bool(0.7 < is_tied.mean() < 0.9 and n_values > 12)


def is_sorted(column: Floats) -> bool:
    """Tell whether a column sorts the table, or each of a few blocks of it."""
    steps = np.diff(column)
    rises, falls = np.count_nonzero(steps > 0), np.count_nonzero(steps < 0)
    return bool(rises + falls > 0.2 * len(steps) and min(rises, falls) < 0.1 * (rises + falls))


def _moves_gradually(column: Floats) -> bool:
    """Tell whether a column rises and falls in small steps.

    It must change in most rows, and much less between neighbours than between distant rows.
    """
    column = column[~np.isnan(column)]
    if len(column) < MIN_DRIFT_ROWS or np.mean(np.diff(column) == 0) > 0.4 or is_sorted(column):
        return False
    ranks = column_ranks(column[:, None])[:, 0]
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
