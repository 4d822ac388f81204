"""Protocols, which decide the training, validation and test rows of each run.

A split depends only on the data and on (seed, repeat, fold), so every method gets the same splits.
A protocol's `repr` is part of each run's key: renaming a class or a field retrains stored runs.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import ClassVar, Literal

import numpy as np
from scipy.sparse import csr_array

from rpht_bench.arrays import Floats, Indices, Rng, assign_folds, spaced_sample
from rpht_bench.data.dataset import Dataset

_VALIDATION_FOLDS = 4  # `validation_split` holds out one of this many folds
_PERIODS_PER_FOLD = 4  # of a time series
_BALANCED_GROUPS = 1000  # the largest groups are placed one by one, and the rest are dealt in turn


@dataclass(frozen=True)
class Split:
    """The row indices of one run's training, validation and test sets."""

    data: Dataset
    train: Indices
    validation: Indices
    test: Indices

    def merged(self) -> "Split":
        """Return the split in which the validation rows train too.

        In a time series with groups, some rows are in no set, so that no group spans two sets.
        They stay unused unless there is no test set for them to leak into.
        """
        rows = np.union1d(self.train, self.validation) if len(self.test) else range(len(self.data))
        return Split(self.data, np.asarray(rows), self.validation[:0], self.test)


class Protocol(ABC):
    """A rule that splits a data set for each run of an experiment."""

    folds: int = 1  # the number of runs in one repeat
    # How the test rows vary, which decides how the statistics treat the runs. "resampled": each
    # repeat draws them anew. "fixed": all runs share them. "forward": all repeats of a fold share
    # them. "fresh": each repeat has new data.
    test_sets: ClassVar[Literal["resampled", "fixed", "forward", "fresh"]] = "resampled"

    def split(self, data: Dataset, seed: int, repeat: int, fold: int) -> Split:
        """Return the split of one run."""
        return self._split(data, fold, np.random.default_rng([seed, repeat]))

    def overlap(self, data: Dataset) -> float:
        """Return Nadeau and Bengio's n_test / (n − n_test), or 0 if the runs are independent."""
        return 0.0

    @abstractmethod
    def _split(self, data: Dataset, fold: int, rng: Rng) -> Split: ...


@dataclass(frozen=True)
class Folds(Protocol):
    """Cross-validation: run k tests on fold k, validates on the next and trains on the rest."""

    folds: int = 4

    def overlap(self, data: Dataset) -> float:
        return 1 / (self.folds - 1)

    def _split(self, data: Dataset, fold: int, rng: Rng) -> Split:
        offset = (_assign_rows(data, len(data), self.folds, rng) - fold) % self.folds
        return Split(data, *map(np.flatnonzero, (offset > 1, offset == 1, offset == 0)))


@dataclass(frozen=True)
class Forward(Protocol):
    """Forward testing of a time series, whose later half is cut into `folds` blocks.

    Run k tests on block k, validates on a block of the same size just before it, and trains on all
    earlier rows.
    """

    test_sets = "forward"
    folds: int = 4

    def overlap(self, data: Dataset) -> float:
        return 1 / (self.folds - 1)

    def _split(self, data: Dataset, fold: int, rng: Rng) -> Split:
        assert data.times is not None
        block_rows = len(data) / (2 * self.folds)
        ends = block_rows * np.arange(self.folds - 1, 2 * self.folds + 1)
        block = _cut_in_time(data.times, ends)
        sets = np.clip(block - fold, 0, 3)
        return Split(data, *_sets_with_whole_groups(sets, data.groups, count=3))


@dataclass(frozen=True)
class GivenTest(Protocol):
    """A given test set: the last `test_rows` rows. Run k validates on fold k of the rest."""

    test_sets = "fixed"
    folds: int = 4
    test_rows: int = field(kw_only=True)

    def overlap(self, data: Dataset) -> float:
        return self.test_rows / (len(data) - self.test_rows)

    def _split(self, data: Dataset, fold: int, rng: Rng) -> Split:
        n_rows = len(data) - self.test_rows
        train, validation = _hold_out_fold(data, n_rows, self.folds, fold, rng)
        return Split(data, train, validation, np.arange(n_rows, len(data)))


@dataclass(frozen=True)
class Fixed(Protocol):
    """The same consecutive sets in every run. The four runs of a repeat differ only in seed."""

    test_sets = "fixed"
    folds = 4
    sizes: tuple[int, int, int]

    def _split(self, data: Dataset, fold: int, rng: Rng) -> Split:
        return _cut(data, np.arange(len(data)), self.sizes)


@dataclass(frozen=True)
class Holdout(Protocol):
    """Sets of the given sizes, drawn anew in each repeat. Each cut falls between two groups."""

    sizes: tuple[int, int, int]

    def overlap(self, data: Dataset) -> float:
        return self.sizes[2] / (len(data) - self.sizes[2])

    def _split(self, data: Dataset, fold: int, rng: Rng) -> Split:
        if data.groups is None:
            return _cut(data, rng.permutation(len(data)), self.sizes)
        rank = rng.permutation(data.groups.max() + 1)[data.groups]
        ends = _nearest_boundaries(np.bincount(rank), np.cumsum(self.sizes))
        return _cut(data, np.argsort(rank, kind="stable"), np.diff(ends, prepend=0))


@dataclass(frozen=True)
class ForwardHoldout(Holdout):
    """Sets of the given sizes, which follow one another from the start of a time series."""

    test_sets = "fixed"

    def _split(self, data: Dataset, fold: int, rng: Rng) -> Split:
        assert data.times is not None
        sets = _cut_in_time(data.times, np.cumsum(self.sizes))
        return Split(data, *_sets_with_whole_groups(sets, data.groups, count=3))


@dataclass(frozen=True)
class Fresh(Protocol):
    """New data in each repeat, cut into consecutive sets of the given sizes."""

    test_sets = "fresh"
    sizes: tuple[int, int, int]
    draw: Callable[[Rng], Dataset] = field(repr=False)

    def _split(self, data: Dataset, fold: int, rng: Rng) -> Split:
        return _cut(self.draw(rng), np.arange(len(data)), self.sizes)


@dataclass(frozen=True)
class Whole(Protocol):
    """No split, for clustering: every row is clustered, and every row is scored."""

    def _split(self, data: Dataset, fold: int, rng: Rng) -> Split:
        rows = np.arange(len(data))
        return Split(data, rows, rows[:0], rows)


def validation_split(data: Dataset, seed: int = 0) -> Split:
    """Split all rows into a training set and a validation set, to fit a model that will be kept.

    A quarter of the rows validate, as in the first run with a given test set. They are whole
    groups, whole periods of a time series, or else a stratified sample. The test set is empty.
    """
    rng = np.random.default_rng([seed, 0])
    train, validation = _hold_out_fold(data, len(data), _VALIDATION_FOLDS, 0, rng)
    if data.classes and data.y is not None:
        # The model must be able to predict every class, so a class that it would not see trains.
        unseen = np.flatnonzero(~np.isin(data.y, data.y[train]))
        if data.groups is not None:
            unseen = np.flatnonzero(np.isin(data.groups, data.groups[unseen]))
        if len(unseen):
            train, validation = np.union1d(train, unseen), np.setdiff1d(validation, unseen)
    return Split(data, train, validation, train[:0])


def count_times(times: Floats, at_most: int) -> int:
    """Count the distinct `times`, up to `at_most`. A sample settles most long tables."""
    if len(np.unique(spaced_sample(times, 1000))) >= at_most:
        return at_most
    return min(len(np.unique(times)), at_most)


def _hold_out_fold(data: Dataset, n_rows: int, folds: int, fold: int, rng: Rng) -> list[Indices]:
    """Split the first `n_rows` rows into a training set and a validation set of one fold.

    The periods of a time series are dealt to the folds in turn. The latest period always trains,
    because it says the most about the future.
    """
    if data.times is None:
        is_held_out = _assign_rows(data, n_rows, folds, rng) == fold
        return [np.flatnonzero(~is_held_out), np.flatnonzero(is_held_out)]
    times = data.times[:n_rows]
    n_periods = count_times(times, at_most=_PERIODS_PER_FOLD * folds + 1)
    period = _cut_in_time(times, np.linspace(0, n_rows, n_periods + 1)[1:])
    folds = min(folds, n_periods - 1)
    sets = ((period % folds == fold % folds) & (period < n_periods - 1)).astype(np.intp)
    groups = None if data.groups is None else data.groups[:n_rows]
    return _sets_with_whole_groups(sets, groups, count=2)


def _cut(data: Dataset, rows: Indices, sizes: tuple[int, int, int] | Indices) -> Split:
    train, validation, test, _ = np.split(rows, np.cumsum(sizes))
    return Split(data, train, validation, test)


def _cut_in_time(times: Floats, ends: Floats | Indices) -> Indices:
    """Number each row's block in time. Block i ends after about `ends[i]` rows.

    Rows with the same time share a block.
    """
    _, rank, counts = np.unique(times, return_inverse=True, return_counts=True)
    boundaries = _nearest_boundaries(counts, np.rint(ends).astype(np.intp))
    return np.searchsorted(boundaries, np.cumsum(counts))[rank]


def _nearest_boundaries(sizes: Indices, ends: Indices) -> Indices:
    """Move each of `ends` up to a boundary between consecutive units of the given `sizes`.

    At least one unit lies between any two of the boundaries returned.
    """
    boundaries = np.cumsum(sizes)
    steps = np.arange(len(ends))
    last_unit = np.maximum.accumulate(np.searchsorted(boundaries, ends) - steps)
    return boundaries[np.minimum(last_unit, len(sizes) - len(ends)) + steps]


def _sets_with_whole_groups(sets: Indices, groups: Indices | None, count: int) -> list[Indices]:
    """Return the rows of sets 0 to `count` − 1, where `sets` gives each row's set in time.

    A group that spans several sets is kept in one of them, and its other rows go unused.
    """
    if groups is not None:
        is_present = np.zeros((groups.max() + 1, count + 1), bool)
        is_present[groups, sets] = True
        is_present = is_present[:, :count]
        # The groups take turns to prefer each set, and the training set gets two turns.
        turns = np.array([*range(count), 0])
        preferred = turns[np.arange(len(is_present)) % len(turns)]
        can_have_it = is_present[np.arange(len(is_present)), preferred]
        chosen = np.where(can_have_it, preferred, is_present.argmax(axis=1))
        sets = np.where(sets == chosen[groups], sets, count)
    return [np.flatnonzero(sets == number) for number in range(count)]


def _assign_rows(data: Dataset, n_rows: int, folds: int, rng: Rng) -> Indices:
    """Assign the first `n_rows` rows to stratified folds that keep every group whole."""
    classes = data.y[:n_rows] if data.classes and data.y is not None else np.zeros(n_rows, int)
    if data.groups is None:
        return assign_folds(classes, folds, rng)
    return _assign_groups(data.groups[:n_rows], classes, folds, rng)


def _assign_groups(groups: Indices, classes: Indices, folds: int, rng: Rng) -> Indices:
    """Give each group, largest first, to the fold that has the fewest rows of its classes."""
    sizes = np.bincount(groups)
    shuffled = rng.permutation(len(sizes))
    large, small = np.split(
        shuffled[np.argsort(-sizes[shuffled], kind="stable")], [_BALANCED_GROUPS]
    )
    class_counts = csr_array((np.ones(len(groups)), (groups, classes)))
    fold_counts = np.zeros((folds, class_counts.shape[1]))
    fold_of_group = np.empty(len(sizes), dtype=np.intp)
    for group, counts in zip(large, class_counts[large].toarray(), strict=True):
        fold_of_group[group] = np.lexsort((fold_counts.sum(axis=1), fold_counts @ counts))[0]
        fold_counts[fold_of_group[group]] += counts
    class_of_group = np.empty(len(sizes), dtype=np.intp)  # any one of its classes
    class_of_group[groups] = classes
    strata = class_of_group[small] * (sizes.max() + 1) + sizes[small]
    fold_of_group[small] = assign_folds(strata, folds, rng)
    return fold_of_group[groups]
