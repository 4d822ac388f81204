"""Copies of a row. Split apart, they let a method be tested on what it was trained on."""

from dataclasses import replace

import numpy as np
import pandas as pd
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from rpht_bench.arrays import Floats, Indices
from rpht_bench.data.dataset import Dataset
from rpht_bench.tabular.options import Copies

_CHANCE = 3  # up to this many times the repeats that chance would give are natural
_FEW_VALUES = 20
_SAMPLE = 50_000  # rows that show how often values match
_BLOCK = 20_000  # rows whose hashes stay in the cache


def hash_rows(X: Floats) -> Indices:
    """A number for each row, which it shares with its copies alone."""
    hashes = np.zeros(len(X), np.uint64)
    for start in range(0, len(X), _BLOCK):
        block = hashes[start : start + _BLOCK]
        for column in X[start : start + _BLOCK].T:
            bits = np.where(np.isnan(column), np.nan, column + 0.0)  # one NaN, and one zero
            block[:] = pd.util.hash_array(block ^ bits.view(np.uint64), categorize=False)
    return hashes


def group_duplicates(data: Dataset, copies: Copies | None, folds: int) -> Dataset:
    """Join each row's group to its copies', unless told not to or repeats are natural."""
    hashes = hash_rows(data.X)
    sizes = np.unique(hashes, return_counts=True)[1]
    repeats = len(data) - len(sizes)
    if not repeats:
        return data
    found = f"Rows whose features repeat an earlier row's: {repeats:,}."
    if copies == "random":
        return data.noting(f"{found} They are split at random (`copies: random`).")
    if copies is None and _are_natural(data.X, sizes):
        why = "Features this coarse repeat naturally"
        return data.noting(f"{found} {why}, so they are split at random.")
    rows = pd.factorize(hashes)[0]
    most = max(_FEW_VALUES, len(rows) / 10, 2 * np.median(sizes))
    if copies is None and sizes.max() > most:
        is_usual = np.bincount(rows)[rows] > most
        found += f" Those of a very common row ({is_usual.sum():,}) are natural, and are split."
        rows = pd.factorize(np.where(is_usual, -1 - np.arange(len(rows)), rows))[0]
    groups = rows if data.groups is None else join_groups(rows, data.groups)
    if copies is None and (groups.max() + 1 < folds or 2 * np.bincount(groups).max() > len(rows)):
        return data.noting(f"{found} They may be split, or they could not fill {folds} parts.")
    return replace(data, groups=groups).noting(f"{found} Copies stay in one part.")


def _are_natural(X: Floats, sizes: Indices) -> bool:
    """Whether independent draws would repeat about as often. `sizes` counts each distinct row."""
    observed = _chance_of_a_match(sizes)
    if len(X) > _SAMPLE:
        X = X[np.random.default_rng(0).choice(len(X), _SAMPLE, replace=False)]
    firsts = np.unique(hash_rows(X), return_index=True)[1]
    chance, are_few = 1.0, True
    for column in X.T:
        values, counts = np.unique(column, return_counts=True)
        are_few &= len(values) <= _FEW_VALUES
        if len(values) > _FEW_VALUES and np.any(values % 1 > 0):
            # Copying makes even a fine measurement repeat. It does not make neighbours.
            steps = np.diff(values)
            neighbours = (counts[1:] * counts[:-1])[steps < 1.5 * np.nanmin(steps)].sum()
            once_each = np.unique(column[firsts], return_counts=True)[1]
            chance *= max(neighbours / len(X) ** 2, _chance_of_a_match(once_each))
        else:
            chance *= _chance_of_a_match(counts)
        if observed > _CHANCE * chance and not are_few:
            return False
    # Related features, such as one-hot columns, repeat far more often than independent ones.
    # But only copying makes every row occur ten times, or twenty, and none nine or eleven.
    return bool(observed <= _CHANCE * chance or (sizes.mean() >= 10 and np.gcd.reduce(sizes) == 1))


def _chance_of_a_match(counts: Indices) -> float:
    """That two different rows have the same value."""
    total = float(counts.sum())
    return float(counts @ (counts - 1)) / max(total * (total - 1), 1)


def join_groups(first: Indices, second: Indices) -> Indices:
    """The finest groups that split neither grouping."""
    offset = first.max() + 1
    size = offset + second.max() + 1
    links = coo_array((np.ones(len(first)), (first, second + offset)), shape=(size, size))
    return connected_components(links, directed=False)[1][first].astype(np.intp)
