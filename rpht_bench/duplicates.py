"""Finding duplicate rows, and telling copies from rows that are the same by chance."""

import numpy as np
import pandas as pd

from rpht_bench.arrays import Floats, Indices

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


def first_copies(X: Floats) -> Indices:
    """Return, for each row, the index of the first row that it is a copy of, or else its own."""
    _, firsts, groups, counts = np.unique(
        hash_rows(X), return_index=True, return_inverse=True, return_counts=True
    )
    own = np.arange(len(X))
    if len(counts) == len(X) or are_due_to_chance(X, counts):
        return own
    return np.where(counts[groups] > most_copies(counts), own, firsts[groups])


def most_copies(row_counts: Indices) -> float:
    """Return the count above which a row is a very common value, and not a set of copies."""
    return float(max(_FEW_VALUES, row_counts.sum() / 10, 2 * np.median(row_counts)))


def are_due_to_chance(X: Floats, row_counts: Indices) -> bool:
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
