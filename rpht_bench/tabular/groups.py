"""Number and join groups of rows, and measure how alike the rows of a group are."""

from typing import TypeAlias

import numpy as np
import pandas as pd
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from rpht_bench.arrays import Floats, Indices
from rpht_bench.data import limits
from rpht_bench.data.dataset import Dataset

Pairs: TypeAlias = tuple[Indices, Indices]


def number_groups(ids: Indices) -> Indices:
    """Number groups from 0. A row whose id is −1 is a group of its own."""
    return pd.factorize(np.where(ids < 0, -1 - np.arange(len(ids)), ids))[0]


def connected_groups(links: Pairs, size: int) -> Indices:
    """Number the connected components of a graph with `size` nodes."""
    graph = coo_array((np.ones(len(links[0])), links), shape=(size, size))
    return connected_components(graph, directed=False)[1].astype(np.intp)


def join_groups(first: Indices, second: Indices) -> Indices:
    """Return the finest groups that divide no group of `first` or of `second`."""
    offset = first.max() + 1
    return connected_groups((first, second + offset), size=offset + second.max() + 1)[first]


def leaves_folds_even(joined: Indices, before: Indices) -> bool:
    """Tell whether joining the groups `before` made none that would overfill a default fold."""
    largest = np.bincount(joined).max()
    return bool(largest <= max(len(joined) / limits.FEWEST_GROUPS, np.bincount(before).max()))


def pairs_within(groups: Indices) -> Pairs:
    """Pair each row with the next row of its group."""
    order = np.argsort(groups, kind="stable")
    is_pair = groups[order[1:]] == groups[order[:-1]]
    return order[:-1][is_pair], order[1:][is_pair]


def relative_distance(X: Floats, pairs: Pairs, are_labels: bool = False) -> float:
    """Return the mean squared distance within `pairs`, as a share of that between random rows.

    Every column that varies has the same weight. Labels count only as equal or different.
    """
    if not len(pairs[0]):
        return 1.0
    if are_labels:
        shares = np.unique(X, return_counts=True)[1] / len(X)
        by_chance = 1 - shares @ shares
        return float(np.mean(X[pairs[0]] != X[pairs[1]]) / by_chance) if by_chance else 1.0
    ranks = standardised(pd.DataFrame(X).rank().to_numpy())  # so that no outlier decides
    ranks = ranks[:, ranks.any(axis=0)]
    return float(np.mean((ranks[pairs[0]] - ranks[pairs[1]]) ** 2) / 2) if ranks.size else 1.0


def target_distance(data: Dataset, groups: Indices) -> float:
    """Return the `relative_distance` of the first rows' targets within their `groups`."""
    assert data.y is not None
    target = data.y[: len(groups), None]
    return relative_distance(target, pairs_within(groups), are_labels=bool(data.classes))


def standardised(X: Floats) -> Floats:
    """Standardise each column. A missing value, and a constant column, become 0."""
    is_known = ~np.isnan(X)
    counts = np.maximum(is_known.sum(axis=0), 1)
    centred = np.where(is_known, X - np.nansum(X, axis=0) / counts, 0.0)
    spread = np.sqrt((centred**2).sum(axis=0) / counts)
    return centred / np.where(spread > 0, spread, 1.0)
