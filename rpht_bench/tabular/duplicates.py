"""Duplicate rows. If a split separates them, a method is tested on rows that it trained on."""

from dataclasses import replace

import numpy as np
import pandas as pd

from rpht_bench.arrays import Floats, Indices
from rpht_bench.data.dataset import Dataset
from rpht_bench.tabular.groups import join_groups, leaves_folds_even, number_groups
from rpht_bench.tabular.options import Copies

_CHANCE_FACTOR = 3  # chance explains up to this many times the expected number of duplicates
_FEW_VALUES = 20
_SAMPLE_ROWS = 50_000  # enough to estimate how often two values match
_BLOCK_ROWS = 20_000  # the hashes of this many rows stay in the processor's cache


def hash_rows(X: Floats) -> Indices:
    """Return a 64-bit hash of each row."""
    hashes = np.zeros(len(X), np.uint64)
    for start in range(0, len(X), _BLOCK_ROWS):
        block = hashes[start : start + _BLOCK_ROWS]
        for column in X[start : start + _BLOCK_ROWS].T:
            bits = np.where(np.isnan(column), np.nan, column + 0.0)  # one NaN, and no −0
            block[:] = pd.util.hash_array(block ^ bits.view(np.uint64), categorize=False)
    return hashes


def group_duplicates(data: Dataset, copies: Copies | None, folds: int) -> Dataset:
    """Put rows with the same features in one group, joined with any groups that `data` has.

    Without `copies`, duplicates are left alone if chance explains them, or if grouping them would
    make the folds very uneven.
    """
    hashes = hash_rows(data.X)
    counts = np.unique(hashes, return_counts=True)[1]
    n_duplicates = len(data) - len(counts)
    if not n_duplicates:
        return data
    note = f"Rows whose features repeat an earlier row's: {n_duplicates:,}."
    if copies == "random":
        return data.with_notes(f"{note} They are split at random (`copies: random`).")
    if copies is None and _are_due_to_chance(data.X, counts):
        reason = "Features this coarse repeat naturally"
        return data.with_notes(f"{note} {reason}, so they are split at random.")

    groups = pd.factorize(hashes)[0]
    max_count = max(_FEW_VALUES, len(data) / 10, 2 * np.median(counts))
    if copies is None and counts.max() > max_count:
        is_common = np.bincount(groups)[groups] > max_count
        note += f" The {is_common.sum():,} rows with very common values are split at random."
        groups = number_groups(np.where(is_common, -1, groups))
    before = groups if data.groups is None else data.groups
    if data.groups is not None:
        groups = join_groups(groups, data.groups)
    if copies is None and not (groups.max() + 1 >= folds and leaves_folds_even(groups, before)):
        reason = f"Keeping duplicates together would not give {folds} even folds"
        return data.with_notes(f"{note} {reason}, so they may be in different folds.")
    return replace(data, groups=groups).with_notes(f"{note} Duplicates stay in one fold.")


def can_group_duplicates(data: Dataset, groups: Indices) -> bool:
    """Tell whether the folds stay even if `groups` are joined wherever they share duplicates."""
    return leaves_folds_even(join_groups(pd.factorize(hash_rows(data.X))[0], groups), groups)


def _are_due_to_chance(X: Floats, row_counts: Indices) -> bool:
    """Tell whether independent rows would repeat about as often as `row_counts` say these do."""
    observed = _match_probability(row_counts)
    if len(X) > _SAMPLE_ROWS:
        X = X[np.random.default_rng(0).choice(len(X), _SAMPLE_ROWS, replace=False)]
    distinct_rows = np.unique(hash_rows(X), return_index=True)[1]
    expected, all_coarse = 1.0, True
    for column in X.T:
        values, counts = np.unique(column, return_counts=True)
        all_coarse &= len(values) <= _FEW_VALUES
        if len(values) > _FEW_VALUES and np.any(values % 1 > 0):
            # Copying makes even a fine measurement repeat, so its own repeats prove nothing. How
            # often it takes two adjacent values shows how often it would repeat by chance.
            steps = np.diff(values)
            adjacent_pairs = (counts[1:] * counts[:-1])[steps < 1.5 * np.nanmin(steps)].sum()
            distinct_counts = np.unique(column[distinct_rows], return_counts=True)[1]
            expected *= max(adjacent_pairs / len(X) ** 2, _match_probability(distinct_counts))
        else:
            expected *= _match_probability(counts)
        if observed > _CHANCE_FACTOR * expected and not all_coarse:
            return False
    if observed <= _CHANCE_FACTOR * expected:
        return True
    # Related features, such as one-hot columns, repeat far more often than independent ones. But
    # only copying makes every row occur ten or twenty times, and none nine or eleven times.
    return bool(row_counts.mean() >= 10 and np.gcd.reduce(row_counts) == 1)


def _match_probability(counts: Indices) -> float:
    """Return the probability that two different rows have the same value."""
    total = float(counts.sum())
    return float(counts @ (counts - 1)) / max(total * (total - 1), 1)
