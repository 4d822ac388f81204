"""Copies of a row. Split apart, they let a method be tested on what it was trained on."""

from dataclasses import replace

import numpy as np
import pandas as pd
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from rpht_bench.data.dataset import Dataset
from rpht_bench.data.options import Copies
from rpht_bench.learners.core.arrays import Floats, Indices

_CHANCE = 3  # up to this many times the repeats that chance would give are natural
_FEW_VALUES = 20


def number_rows(X: Floats) -> Indices:
    """A number for each row, which it shares with its copies alone."""
    frame = pd.DataFrame(X + 0.0, copy=False)  # adding 0 turns −0 into 0
    return pd.factorize(pd.util.hash_pandas_object(frame, index=False))[0]


def group_copies(data: Dataset, copies: Copies | None, folds: int) -> Dataset:
    """Join each row's group to its copies', unless told not to or repeats are natural."""
    rows = number_rows(data.X)
    repeats = len(rows) - rows.max() - 1
    if not repeats:
        return data
    found = f"Rows whose features repeat an earlier row's: {repeats:,}."
    if copies == "random":
        return data.noting(f"{found} They are split at random (`copies: random`).")
    groups = rows if data.groups is None else _joined(rows, data.groups)
    if copies is None and _are_natural(data.X, rows):
        return data.noting(f"{found} Features this coarse repeat naturally, so they may be split.")
    if copies is None and groups.max() + 1 < folds:
        return data.noting(f"{found} They may be split, or they could not fill {folds} parts.")
    return replace(data, groups=groups).noting(f"{found} Copies stay in one part.")


def _are_natural(X: Floats, rows: Indices) -> bool:
    """Whether independent draws of such features would repeat about as often."""
    sizes = np.bincount(rows)
    distinct = X[np.unique(rows, return_index=True)[1]]
    chance, are_few = 1.0, True
    for column, once_each in zip(X.T, distinct.T, strict=True):
        values, counts = np.unique(column, return_counts=True)
        if len(values) > _FEW_VALUES:
            are_few = False
            if np.any(values % 1 > 0):  # a fine measurement, which only copying makes repeat
                counts = np.unique(once_each, return_counts=True)[1]
        chance *= _chance_of_a_match(counts)
    # Related features, such as one-hot columns, repeat far more often than independent ones.
    is_saturated = are_few and sizes.mean() >= 10
    return bool(is_saturated or _chance_of_a_match(sizes) <= _CHANCE * chance)


def _chance_of_a_match(counts: Indices) -> float:
    """That two different rows have the same value."""
    total = float(counts.sum())
    return float(counts @ (counts - 1)) / max(total * (total - 1), 1)


def _joined(first: Indices, second: Indices) -> Indices:
    """The finest groups that split neither grouping."""
    offset = first.max() + 1
    size = offset + second.max() + 1
    links = coo_array((np.ones(len(first)), (first, second + offset)), shape=(size, size))
    return connected_components(links, directed=False)[1][first].astype(np.intp)
