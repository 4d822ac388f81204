"""Replicates: repeated measurements of one thing, which are alike but not identical.

Candidate groups come from the stems of ids, from categorical features, from runs of similar rows
and from clusters of similar rows. A candidate is accepted only if the rows of a group are much
closer than random rows, both in their features and in their target.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
import pandas as pd
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from scipy.spatial import KDTree

from rpht_bench.arrays import Floats, Indices, Mask
from rpht_bench.data.dataset import Dataset
from rpht_bench.tabular.readers.columns import Column

Pairs: TypeAlias = tuple[Indices, Indices]

# What an id may add to its stem: `007_3`, `007b`, `007r3.png` or `rep3_007`.
_AFFIXES = (
    re.compile(r"(?i)([-_./:# ]+[^-_./:# ]+|(?<=\d)[a-z]+\d*)(\.[a-z]\w{1,3})?$"),
    re.compile(r"^[^-_./:# ]+[-_./:# ]+"),
)
_MIN_GROUPS = 8
_MIN_DISTINCT_VALUES = 10  # a feature with fewer may be the replicate's own number
_MAX_GROUP_SIZE = 20  # larger clusters and categories are structure for a method to learn
_SAMPLE_ROWS = 10_000
_MAX_CLUSTERED_ROWS = 50_000
_MAX_MEASUREMENTS = 100
_MAX_TIES = 0.4
_PROBES = 64

# Limits on the squared distance within a group, as a share of that between random rows.
_TARGET_LIMIT = 0.6
_STEM_LIMIT = 0.6  # the ids are evidence in themselves, so a weaker likeness is enough
_LIMIT = 0.15
_RUN_LIMIT = 0.25


class Replicates(NamedTuple):
    groups: Indices
    evidence: str  # completes "rows that ..."


def find_replicates(data: Dataset, names: Sequence[Column], rows: Mask) -> Replicates | None:
    """Group the replicates in `data`, or return None if it has none.

    `names` are the table's columns that name each row, and `rows` marks the rows that `data` holds.
    """
    measured = _measurements(data)
    return next(_accepted_groupings(data, measured, names, rows), None) if measured else None


def _accepted_groupings(
    data: Dataset, measured: list[int], names: Sequence[Column], rows: Mask
) -> Iterator[Replicates]:
    """Yield each grouping that is accepted. The first rows screen it before all are grouped."""
    head = standardised(data.X[:_SAMPLE_ROWS, measured])
    for column in names:
        if column.is_parsed:
            continue
        first_cells = column.cells.iloc[np.flatnonzero(rows)[:_SAMPLE_ROWS]]
        for affix in _AFFIXES:
            if _are_replicates(data, head, _stems(first_cells, affix), _STEM_LIMIT):
                groups = _stems(column.cells[rows], affix)
                yield Replicates(groups, f"share the stem of their {column.name}")

    for feature, categories in data.categories.items():
        codes = np.nan_to_num(data.X[:_SAMPLE_ROWS, feature], nan=-1).astype(np.intp)
        groups = number_groups(codes)
        # A category that fixes the target, as a subject's name does, is evidence in itself.
        fixes_target = target_distance(data, groups) == 0
        is_small = len(data) <= _MAX_GROUP_SIZE * len(categories)
        limit = _STEM_LIMIT if fixes_target else _LIMIT
        if (fixes_target or is_small) and _are_replicates(data, head, groups, limit):
            codes = np.nan_to_num(data.X[:, feature], nan=-1).astype(np.intp)
            yield Replicates(number_groups(codes), f"share their {data.features[feature]}")

    if len(measured) < 2:  # in one dimension, rows are often close by chance
        return
    if _has_runs(head) and _are_replicates(data, head, _runs(head), _LIMIT):
        groups = _runs(standardised(data.X[:, measured]))
        yield Replicates(groups, "follow one another and are nearly equal")
    if len(data) <= _MAX_CLUSTERED_ROWS:
        points = standardised(data.X[:, measured])
        for groups in _tight_clusters(points):
            if _are_replicates(data, points, groups, _LIMIT):
                yield Replicates(groups, "are nearly equal")


def number_groups(ids: Indices) -> Indices:
    """Number groups from 0. A row whose id is −1 is a group of its own."""
    return pd.factorize(np.where(ids < 0, -1 - np.arange(len(ids)), ids))[0]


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


def _are_replicates(data: Dataset, points: Floats, groups: Indices, limit: float) -> bool:
    """Tell whether `groups` of the first rows are alike in both their `points` and their target."""
    n_groups = np.count_nonzero(np.bincount(groups) > 1)
    if n_groups < max(_MIN_GROUPS, 3 * len(data.classes)):  # so few may be the classes themselves
        return False
    pairs = pairs_within(groups)
    is_tied = points[pairs[0]] == points[pairs[1]]
    # Measuring again changes a value. Equal values are settings, or the attributes of a category.
    if limit < _STEM_LIMIT and is_tied.mean() > _MAX_TIES:
        return False
    is_alike = target_distance(data, groups) < _TARGET_LIMIT
    return is_alike and relative_distance(points, pairs) < limit


def target_distance(data: Dataset, groups: Indices) -> float:
    """Return the `relative_distance` of the first rows' targets within their `groups`."""
    assert data.y is not None
    target = data.y[: len(groups), None]
    return relative_distance(target, pairs_within(groups), are_labels=bool(data.classes))


def _measurements(data: Dataset) -> list[int]:
    """Return the numeric features that take many values."""
    sample = data.X[:: len(data) // 1000 + 1]
    numeric = data.numeric_features[:_MAX_MEASUREMENTS]
    return [c for c in numeric if len(pd.unique(sample[:, c])) > _MIN_DISTINCT_VALUES]


def standardised(X: Floats) -> Floats:
    """Standardise each column. A missing value, and a constant column, become 0."""
    is_known = ~np.isnan(X)
    counts = np.maximum(is_known.sum(axis=0), 1)
    centred = np.where(is_known, X - np.nansum(X, axis=0) / counts, 0.0)
    spread = np.sqrt((centred**2).sum(axis=0) / counts)
    return centred / np.where(spread > 0, spread, 1.0)


def _stems(cells: pd.Series, affix: re.Pattern[str]) -> Indices:
    stems = [affix.sub("", str(cell).strip(), count=1) or None for cell in cells.to_numpy(object)]
    return number_groups(pd.factorize(np.array(stems, object))[0])


def _relative_steps(points: Floats) -> Floats:
    """Return the squared distance from each row to the next, over its median for random rows."""
    first, second = np.random.default_rng(0).integers(len(points), size=(2, 1000))
    typical = np.median(((points[first] - points[second]) ** 2).sum(axis=1))
    return (np.diff(points, axis=0) ** 2).sum(axis=1) / max(typical, 1e-12)


def _runs(points: Floats) -> Indices:
    """Number the runs of consecutive rows that are close together."""
    return np.cumsum(np.r_[False, _relative_steps(points) > _RUN_LIMIT])


def _has_runs(points: Floats) -> bool:
    """Tell whether the rows alternate between very small steps and jumps to anywhere.

    A time series has no such jumps. In a sorted table, the sorted feature does not jump.
    """
    steps = _relative_steps(points)
    is_jump = steps > _RUN_LIMIT
    is_middling = (steps > _RUN_LIMIT / 2) & (steps < 2 * _RUN_LIMIT)
    if not 0 < is_jump.mean() < 0.6 or is_middling.mean() > 0.17 or np.median(steps[is_jump]) < 0.6:
        return False
    squares = np.diff(points, axis=0) ** 2
    does_jump = squares[is_jump].mean(axis=0) > 8 * squares[~is_jump].mean(axis=0)
    return bool(does_jump.mean() > 2 / 3)


def _tight_clusters(points: Floats) -> Iterator[Indices]:
    """Yield groupings of close rows that change little when the linking radius is doubled.

    Among independent rows, doubling the radius always links many more.
    """
    if len(points) <= _MAX_GROUP_SIZE + 1:
        return
    probes = points[np.random.default_rng(0).permutation(len(points))[:_PROBES]]
    squares = (probes**2).sum(axis=1)[:, None] - 2 * probes @ points.T + (points**2).sum(axis=1)
    squares = np.partition(squares, [1, _MAX_GROUP_SIZE], axis=1)
    nearest, beyond_a_group = np.sqrt(np.maximum(squares[:, [1, _MAX_GROUP_SIZE]], 0)).T
    # The second radius is for many dimensions, in which distances vary little. The third is for
    # replicates that only a minority of the rows have.
    for radius in np.array([2.5, 1.5, 2.5]) * np.quantile(nearest, [0.5, 0.5, 0.15]):
        if not 1e-6 < radius < np.median(beyond_a_group) / 2:
            continue
        distances, neighbours = KDTree(points).query(
            points, k=_MAX_GROUP_SIZE, distance_upper_bound=2 * radius
        )
        groups = _linked(neighbours, distances <= radius)
        n_groups, n_wider = groups.max() + 1, _linked(neighbours, distances < np.inf).max() + 1
        n_merged = n_groups - n_wider
        is_stable = n_merged <= 0.4 * n_groups and n_merged <= 0.2 * (len(points) - n_groups)
        if is_stable and len(points) <= _MAX_GROUP_SIZE * n_groups:
            yield groups


def _linked(neighbours: Indices, is_linked: Mask) -> Indices:
    """Number the connected components of the graph that links rows to their `neighbours`."""
    rows, size = np.nonzero(is_linked)[0], len(neighbours)
    links = coo_array((np.ones(len(rows)), (rows, neighbours[is_linked])), shape=(size, size))
    return connected_components(links, directed=False)[1].astype(np.intp)
