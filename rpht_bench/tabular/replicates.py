"""Replicates: repeated measurements of one thing, which are alike but not identical.

Candidate groups come from the stems of ids, from categorical features, from runs of similar rows
and from clusters of similar rows. A candidate is accepted only if the rows of a group are much
closer than random rows, both in their features and in their target.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.spatial import KDTree

from rpht_bench.arrays import Floats, Indices, Mask, spaced_sample
from rpht_bench.data.dataset import Dataset
from rpht_bench.tabular.groups import (
    connected_groups,
    number_groups,
    pairs_within,
    relative_distance,
    standardised,
    target_distance,
)
from rpht_bench.tabular.readers.columns import Column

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
_MAX_TIES = 0.4  # the share of values that may be equal within a group
_PROBES = 64  # the number of rows whose neighbours set the radius of a cluster

# Limits on the squared distance within a group, as a share of that between random rows.
_TARGET_LIMIT = 0.6
_FEATURE_LIMIT = 0.15
_NAMED_LIMIT = 0.6  # a shared name is evidence in itself, so a weaker likeness is enough
_RUN_LIMIT = 0.25


class Replicates(NamedTuple):
    groups: Indices
    evidence: str  # completes "rows that ..."


def find_replicates(data: Dataset, names: Sequence[Column], rows: Mask) -> Replicates | None:
    """Group the replicates in `data`, or return None if it has none.

    `names` are the table's columns that name each row, and `rows` marks the rows that `data` holds.
    """
    measured = _measurements(data)
    if not measured:
        return None
    # A grouping is tried on the first rows, and applied to all rows only if it passes there.
    head = standardised(data.X[:_SAMPLE_ROWS, measured])
    return (
        _by_stem(data, head, names, rows)
        or _by_category(data, head)
        or _by_closeness(data, head, measured)
    )


def _by_stem(data: Dataset, head: Floats, names: Sequence[Column], rows: Mask) -> Replicates | None:
    for column in names:
        if column.is_parsed:
            continue
        first_cells = column.cells.iloc[np.flatnonzero(rows)[:_SAMPLE_ROWS]]
        for affix in _AFFIXES:
            if _are_replicates(data, head, _stems(first_cells, affix), are_named=True):
                groups = _stems(column.cells[rows], affix)
                return Replicates(groups, f"share the stem of their {column.name}")
    return None


def _by_category(data: Dataset, head: Floats) -> Replicates | None:
    for feature, categories in data.categories.items():
        groups = _category_groups(data.X[:_SAMPLE_ROWS, feature])
        # A category that fixes the target is taken for the name of a subject.
        are_named = target_distance(data, groups) == 0
        are_small = len(data) <= _MAX_GROUP_SIZE * len(categories)
        if (are_named or are_small) and _are_replicates(data, head, groups, are_named):
            groups = _category_groups(data.X[:, feature])
            return Replicates(groups, f"share their {data.features[feature]}")
    return None


def _by_closeness(data: Dataset, head: Floats, measured: list[int]) -> Replicates | None:
    if len(measured) < 2:  # in one dimension, rows are often close by chance
        return None
    if _has_runs(head) and _are_replicates(data, head, _runs(head)):
        groups = _runs(standardised(data.X[:, measured]))
        return Replicates(groups, "follow one another and are nearly equal")
    if len(data) <= _MAX_CLUSTERED_ROWS:
        points = standardised(data.X[:, measured])
        for groups in _tight_clusters(points):
            if _are_replicates(data, points, groups):
                return Replicates(groups, "are nearly equal")
    return None


def _are_replicates(
    data: Dataset, points: Floats, groups: Indices, are_named: bool = False
) -> bool:
    """Tell whether `groups` of the first rows are alike in both their `points` and their target.

    Groups that `are_named`, as by the stem of an id, need less evidence.
    """
    n_groups = np.count_nonzero(np.bincount(groups) > 1)
    if n_groups < max(_MIN_GROUPS, 3 * len(data.classes)):  # so few may be the classes themselves
        return False
    pairs = pairs_within(groups)
    is_tied = points[pairs[0]] == points[pairs[1]]
    # Measuring again changes a value. Equal values are settings, or the attributes of a category.
    if not are_named and is_tied.mean() > _MAX_TIES:
        return False
    is_alike = target_distance(data, groups) < _TARGET_LIMIT
    limit = _NAMED_LIMIT if are_named else _FEATURE_LIMIT
    return is_alike and relative_distance(points, pairs) < limit


def _measurements(data: Dataset) -> list[int]:
    """Return the numeric features that take many values."""
    sample = spaced_sample(data.X, 1000)
    numeric = data.numeric_features[:_MAX_MEASUREMENTS]
    return [c for c in numeric if len(pd.unique(sample[:, c])) > _MIN_DISTINCT_VALUES]


def _category_groups(codes: Floats) -> Indices:
    return number_groups(np.nan_to_num(codes, nan=-1).astype(np.intp))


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
    """Group the rows that links to their `neighbours` connect."""
    return connected_groups((np.nonzero(is_linked)[0], neighbours[is_linked]), len(neighbours))
