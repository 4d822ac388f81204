"""Impute, encode and scale a split, with statistics from its training part alone."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np

from rpht_bench.data.splits import Split
from rpht_bench.learners.core.arrays import Floats, Patterns

Scaling: TypeAlias = Literal["standard", "minmax", "none"]


@dataclass(frozen=True)
class Parts:
    """What a task works on. Without labels, `y` is all zeros."""

    train: Patterns
    validation: Patterns
    test: Patterns
    split: Split


def prepare(split: Split, scaling: Scaling) -> Parts:
    data = split.data
    blocks = [
        _one_hot(column, column[split.train])
        if index in data.text_features
        else _numeric(column, column[split.train], scaling)
        for index, column in enumerate(data.X.T)
    ]
    rows = Patterns(np.column_stack(blocks), np.zeros(len(data), int) if data.y is None else data.y)
    return Parts(rows[split.train], rows[split.validation], rows[split.test], split)


def _one_hot(column: Floats, train: Floats) -> Floats:
    """A gap becomes the commonest category; one unseen in training becomes all zeros."""
    categories, counts = np.unique(train[~np.isnan(train)], return_counts=True)
    if not len(categories):
        return np.zeros_like(column)
    filled = np.where(np.isnan(column), categories[counts.argmax()], column)
    return (filled[:, None] == categories).astype(np.float32)


def _numeric(column: Floats, train: Floats, scaling: Scaling) -> Floats:
    """A gap becomes the median."""
    known = train[~np.isnan(train)]
    median = float(np.median(known)) if len(known) else 0.0
    column, train = np.nan_to_num(column, nan=median), np.nan_to_num(train, nan=median)
    if scaling == "none":
        return column
    if not np.ptp(train):
        return np.zeros_like(column)  # nothing can be learnt from it, and it has no scale
    if scaling == "minmax":
        return (column - train.min()) / np.ptp(train)
    return (column - train.mean()) / train.std()
