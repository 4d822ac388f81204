"""Protocols: which rows train, validate and test in each run.

A split depends on the data and on (seed, repeat, fold) alone, so all methods meet the same ones.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np
from scipy.sparse import csr_array

from rpht_bench.arrays import Indices, Rng, assign_folds
from rpht_bench.data.dataset import Dataset

_BALANCED_GROUPS = 1000  # the largest are placed one by one; the rest are small enough to deal


@dataclass(frozen=True)
class Split:
    data: Dataset
    train: Indices
    validation: Indices
    test: Indices


class Protocol(ABC):
    folds: int = 1  # runs in one repeat

    def split(self, data: Dataset, seed: int, repeat: int, fold: int) -> Split:
        return self._split(data, fold, np.random.default_rng([seed, repeat]))

    def overlap(self, data: Dataset) -> float:
        """Nadeau and Bengio's n_test / (n − n_test), or 0 where runs are independent."""
        return 0.0

    @abstractmethod
    def _split(self, data: Dataset, fold: int, rng: Rng) -> Split: ...


@dataclass(frozen=True)
class Folds(Protocol):
    """Fold k tests on part k, validates on the next and trains on the rest: 2:1:1 with four."""

    folds: int = 4

    def overlap(self, data: Dataset) -> float:
        return 1 / (self.folds - 1)

    def _split(self, data: Dataset, fold: int, rng: Rng) -> Split:
        role = (_assign_parts(data, len(data), self.folds, rng) - fold) % self.folds
        return Split(data, *map(np.flatnonzero, (role > 1, role == 1, role == 0)))


@dataclass(frozen=True)
class GivenTest(Protocol):
    """The last rows test in every run. Of the others, fold k validates on part k."""

    folds: int = 4
    test_rows: int = field(kw_only=True)

    def overlap(self, data: Dataset) -> float:
        return self.test_rows / (len(data) - self.test_rows)

    def _split(self, data: Dataset, fold: int, rng: Rng) -> Split:
        rows = len(data) - self.test_rows
        part = _assign_parts(data, rows, self.folds, rng)
        train, validation = map(np.flatnonzero, (part != fold, part == fold))
        return Split(data, train, validation, np.arange(rows, len(data)))


@dataclass(frozen=True)
class Fixed(Protocol):
    """The same consecutive parts in every run, four runs a repeat. Only the seed differs."""

    folds = 4
    sizes: tuple[int, int, int]

    def _split(self, data: Dataset, fold: int, rng: Rng) -> Split:
        return _cut(data, np.arange(len(data)), self.sizes)


@dataclass(frozen=True)
class Holdout(Protocol):
    """Sets of given sizes, drawn anew in each repeat. Each cut falls between two groups."""

    sizes: tuple[int, int, int]

    def overlap(self, data: Dataset) -> float:
        return self.sizes[2] / (len(data) - self.sizes[2])

    def _split(self, data: Dataset, fold: int, rng: Rng) -> Split:
        if data.groups is None:
            return _cut(data, rng.permutation(len(data)), self.sizes)
        rank = rng.permutation(data.groups.max() + 1)[data.groups]
        ends = np.cumsum(np.bincount(rank))
        # The groups that each part ends after: at least one more than the part before it.
        steps = np.arange(3)
        last = np.maximum.accumulate(np.searchsorted(ends, np.cumsum(self.sizes)) - steps)
        last = np.minimum(last, len(ends) - 3) + steps
        return _cut(data, np.argsort(rank, kind="stable"), np.diff(ends[last], prepend=0))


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


def _cut(data: Dataset, rows: Indices, sizes: tuple[int, int, int] | Indices) -> Split:
    train, validation, test, _ = np.split(rows, np.cumsum(sizes))
    return Split(data, train, validation, test)


def _assign_parts(data: Dataset, rows: int, count: int, rng: Rng) -> Indices:
    """A part for each of the first `rows` rows, even in size and in each class."""
    classes = data.y[:rows] if data.classes and data.y is not None else np.zeros(rows, int)
    if data.groups is None:
        return assign_folds(classes, count, rng)
    return _assign_groups(data.groups[:rows], classes, count, rng)


def _assign_groups(groups: Indices, classes: Indices, count: int, rng: Rng) -> Indices:
    """Give each group, largest first, to the part that is shortest of its classes."""
    sizes = np.bincount(groups)
    shuffled = rng.permutation(len(sizes))
    large, small = np.split(
        shuffled[np.argsort(-sizes[shuffled], kind="stable")], [_BALANCED_GROUPS]
    )
    counts = csr_array((np.ones(len(groups)), (groups, classes)))
    held = np.zeros((count, counts.shape[1]))
    part = np.empty(len(sizes), dtype=np.intp)
    for group, its_counts in zip(large, counts[large].toarray(), strict=True):
        part[group] = np.lexsort((held.sum(axis=1), held @ its_counts))[0]
        held[part[group]] += its_counts
    a_class = np.empty(len(sizes), dtype=np.intp)
    a_class[groups] = classes
    part[small] = assign_folds(a_class[small] * (sizes.max() + 1) + sizes[small], count, rng)
    return part[groups]
