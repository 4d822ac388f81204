"""Protocols: which rows train, validate and test in each run.

A split depends on the data and on (seed, repeat, fold) alone, so all methods meet the same ones.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import ClassVar

import numpy as np

from rpht_bench.data.dataset import Dataset
from rpht_bench.learners.core.arrays import Indices, Rng, assign_folds


@dataclass(frozen=True)
class Split:
    data: Dataset
    train: Indices
    validation: Indices
    test: Indices


class Protocol(ABC):
    folds: ClassVar[int] = 1  # runs in one repeat

    def split(self, data: Dataset, seed: int, repeat: int, fold: int) -> Split:
        return self._split(data, fold, np.random.default_rng([seed, repeat]))

    def overlap(self, data: Dataset) -> float:
        """Nadeau and Bengio's n_test / (n − n_test), or 0 where runs are independent."""
        return 0.0

    @abstractmethod
    def _split(self, data: Dataset, fold: int, rng: Rng) -> Split: ...


@dataclass(frozen=True)
class Quarters(Protocol):
    """2:1:1. Fold k tests on quarter k, validates on the next and trains on the other two."""

    folds: ClassVar[int] = 4

    def overlap(self, data: Dataset) -> float:
        return 1 / 3

    def _split(self, data: Dataset, fold: int, rng: Rng) -> Split:
        classes = data.y if data.classes and data.y is not None else np.zeros(len(data), int)
        if data.groups is None:
            quarter = assign_folds(classes, 4, rng)
        else:
            quarter = _deal_groups(data.groups, classes, rng)
        role = (quarter - fold) % 4
        return Split(data, *map(np.flatnonzero, (role > 1, role == 1, role == 0)))


@dataclass(frozen=True)
class Fixed(Protocol):
    """The same consecutive parts in every run, four runs a repeat. Only the seed differs."""

    folds: ClassVar[int] = 4
    sizes: tuple[int, int, int]

    def _split(self, data: Dataset, fold: int, rng: Rng) -> Split:
        return _cut(data, np.arange(len(data)), self.sizes)


@dataclass(frozen=True)
class Holdout(Protocol):
    """Parts of given sizes, drawn anew in each repeat."""

    sizes: tuple[int, int, int]

    def overlap(self, data: Dataset) -> float:
        return self.sizes[2] / (len(data) - self.sizes[2])

    def _split(self, data: Dataset, fold: int, rng: Rng) -> Split:
        return _cut(data, rng.permutation(len(data)), self.sizes)


@dataclass(frozen=True)
class Fresh(Protocol):
    """New data in each repeat, cut into consecutive parts."""

    sizes: tuple[int, int, int]
    draw: Callable[[Rng], Dataset] = field(repr=False)

    def _split(self, data: Dataset, fold: int, rng: Rng) -> Split:
        return _cut(self.draw(rng), np.arange(len(data)), self.sizes)


@dataclass(frozen=True)
class Whole(Protocol):
    """Clustering: every row is clustered, and every row is scored."""

    def _split(self, data: Dataset, fold: int, rng: Rng) -> Split:
        rows = np.arange(len(data))
        return Split(data, rows, rows[:0], rows)


def _cut(data: Dataset, rows: Indices, sizes: tuple[int, int, int]) -> Split:
    train, validation, test, _ = np.split(rows, np.cumsum(sizes))
    return Split(data, train, validation, test)


def _deal_groups(groups: Indices, classes: Indices, rng: Rng) -> Indices:
    """Give each group, largest first, to the quarter that is shortest of its classes."""
    counts = np.zeros((groups.max() + 1, classes.max() + 1))
    np.add.at(counts, (groups, classes), 1)
    shuffled = rng.permutation(len(counts))
    held = np.zeros((4, counts.shape[1]))
    quarter = np.empty(len(counts), dtype=np.intp)
    for group in shuffled[np.argsort(-counts[shuffled].sum(axis=1), kind="stable")]:
        quarter[group] = np.lexsort((held.sum(axis=1), held @ counts[group]))[0]
        held[quarter[group]] += counts[group]
    return quarter[groups]
