"""Duplicate rows. If a split separates them, a method is tested on rows that it trained on."""

from dataclasses import replace

import numpy as np
import pandas as pd

from rpht_bench.arrays import Indices
from rpht_bench.data.dataset import Dataset
from rpht_bench.duplicates import are_due_to_chance, hash_rows, most_copies
from rpht_bench.tabular.groups import join_groups, leaves_folds_even, number_groups
from rpht_bench.tabular.options import Copies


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
    if copies is None and are_due_to_chance(data.X, counts):
        reason = "Features this coarse repeat naturally"
        return data.with_notes(f"{note} {reason}, so they are split at random.")

    groups = pd.factorize(hashes)[0]
    max_count = most_copies(counts)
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
