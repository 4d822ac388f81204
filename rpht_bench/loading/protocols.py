"""Choose the protocol that splits a data set, and check that the data can fill its sets."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from rpht_bench.data.dataset import Dataset
from rpht_bench.data.nist import resimulate
from rpht_bench.data.splits import (
    Folds,
    Forward,
    ForwardHoldout,
    Fresh,
    GivenTest,
    Holdout,
    Protocol,
    Whole,
    count_times,
)
from rpht_bench.errors import InputError, listed
from rpht_bench.paths import located
from rpht_bench.tabular.duplicates import group_duplicates
from rpht_bench.tabular.matching import append_test
from rpht_bench.tabular.options import ReadOptions

_MIN_FOLDS = 3  # one each to train, validate and test
_SMALL_FOLD = 30  # a fold with fewer rows must have at least a third of an even share


def with_protocol(
    name: object, data: Dataset, options: ReadOptions, folds: int
) -> tuple[Dataset, Protocol]:
    """Group duplicate rows, and choose how to split `data`. Errors start with its `name`."""
    if options.resimulate and data.task != "curve":
        raise InputError(
            f"{name}: `resimulate` needs a NIST curve, but the task is {data.task}; leave it out"
        )
    if data.task == "clustering":
        if options.test or options.sizes:
            raise InputError(f"{name}: clustering uses every row; leave `test` and `sizes` out")
        return data, Whole()
    if folds < _MIN_FOLDS:
        raise InputError(
            f"`folds` is {folds}, but must be at least {_MIN_FOLDS}, to train, validate and test"
        )
    if options.sizes and options.test:
        raise InputError(f"{name}: give `sizes` or `test`, not both")
    if options.resimulate:
        fold_rows = len(data) // folds
        sizes = options.sizes or (len(data) - 2 * fold_rows, fold_rows, fold_rows)
        check_sizes(name, data, sizes)
        return data, Fresh(sizes, partial(resimulate, data))

    if data.task != "curve":
        data = group_duplicates(data, options.copies, folds)
    protocol: Protocol
    if options.sizes:
        check_sizes(name, data, options.sizes)
        protocol = Holdout(options.sizes) if data.times is None else ForwardHoldout(options.sizes)
    elif data.times is None:
        _check_folds(name, data, folds)
        data, protocol = _note_rare_classes(data, folds), Folds(folds)
    else:
        # The first two periods only train and validate.
        protocol = Forward(count_times(data.times, at_most=folds + 2) - 2)
    if options.test:
        data, protocol = _with_test_file(data, located(options.test, Path()), folds)
    if data.times is not None and data.groups is not None:
        _check_groups_in_time(name, data, protocol)
    if isinstance(protocol, Forward):
        _check_early_classes(name, data)
    return data, protocol


def check_sizes(name: object, data: Dataset, sizes: tuple[int, int, int]) -> None:
    """Raise an InputError if `data` cannot fill sets of the given sizes."""
    if sum(sizes) > len(data):
        raise InputError(
            f"{name}: `sizes` add up to {sum(sizes)}, but it has {len(data)} rows; lower them"
        )
    if data.groups is not None and data.groups.max() + 1 < len(sizes):
        raise InputError(
            f"{name}: {data.groups.max() + 1} groups cannot fill a training, a validation and a "
            "test set; give a finer `group`, or `copies: random`"
        )


def _check_folds(name: object, data: Dataset, folds: int) -> None:
    """Raise an InputError if a fold would be empty, or if groups leave it a handful of rows."""
    hint = "give fewer `folds` or a finer `group`, `drop` the id, or set `copies: random`"
    if data.groups is None:
        if len(data) < folds:
            raise InputError(f"{name}: {len(data)} rows cannot fill {folds} folds; give fewer")
        return
    sizes = np.sort(np.bincount(data.groups))[::-1]
    if len(sizes) < folds:
        raise InputError(f"{name}: {len(sizes)} groups cannot fill {folds} folds; {hint}")
    # At best, each of the k largest groups has a fold of its own, and the rest are shared evenly.
    remaining = len(data) - np.cumsum(sizes[: folds - 1])
    smallest = int(np.min(remaining / np.arange(folds - 1, 0, -1)))
    if smallest < min(_SMALL_FOLD, len(data) / folds / 3):
        raise InputError(
            f"{name}: one group has {sizes[0]:,} of the {len(data):,} rows, so keeping the groups "
            f"whole leaves a fold with at most {smallest} rows; {hint}"
        )


def _check_groups_in_time(name: object, data: Dataset, protocol: Protocol) -> None:
    for fold in range(protocol.folds):
        split = protocol.split(data, seed=0, repeat=0, fold=fold)
        if not (len(split.train) and len(split.validation) and len(split.test)):
            raise InputError(
                f"{name}: there are too few groups to test on rows that are both later and of new "
                "groups; set `shuffle` to test on new groups, or `keep` the id and leave `group` "
                "out to test on later rows"
            )


def _check_early_classes(name: object, data: Dataset) -> None:
    """Raise an InputError if the earliest rows, on which the first run trains, have one class."""
    if not data.classes or data.y is None or data.times is None:
        return
    first_class = data.y[data.times.argmin()]
    n_before_another = np.count_nonzero(data.times < data.times[data.y != first_class].min())
    if n_before_another >= len(data) / 3:
        raise InputError(
            f"{name}: the earliest {n_before_another:,} rows all have the class "
            f"{data.classes[first_class]!r}, so testing forward in time has nothing to learn from; "
            "set `shuffle` to split at random, and `drop` any date, which would reveal the class"
        )


def _note_rare_classes(data: Dataset, folds: int) -> Dataset:
    if not data.classes or data.y is None:
        return data
    counts = zip(data.classes, np.bincount(data.y), strict=True)
    rare = [label for label, count in counts if count < folds]
    if not rare:
        return data
    return data.with_notes(f"Classes with fewer rows than the {folds} folds: {listed(rare)}.")


def _with_test_file(train: Dataset, path: Path, folds: int) -> tuple[Dataset, Protocol]:
    data = append_test(train, path)
    test_rows = len(data) - len(train)
    if train.times is not None:  # the test rows' own times are never used
        data = replace(data, times=np.append(train.times, np.full(test_rows, np.inf)))
    return data, GivenTest(folds, test_rows=test_rows)
