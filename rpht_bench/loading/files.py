"""Load a user's file or data frame, and choose the protocol that splits it."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from rpht_bench.data.dataset import Dataset
from rpht_bench.data.nist import is_nist, read_curve, resimulate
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
from rpht_bench.errors import InputError
from rpht_bench.tabular.duplicates import group_duplicates
from rpht_bench.tabular.matching import append_test, read_column
from rpht_bench.tabular.options import ReadOptions, parse_read_options
from rpht_bench.tabular.readers.cells import MISSING
from rpht_bench.tabular.readers.columns import listed
from rpht_bench.tabular.readers.formats import Source
from rpht_bench.tabular.replicates import target_distance
from rpht_bench.tabular.table import read_table

_MIN_FOLDS = 3  # one each to train, validate and test
_HANDFUL = 30  # a fold with fewer rows must have at least a third of an even share
_UNRELATED = 0.8  # targets that differ this much within groups hardly depend on the group
_OPTIONS_OF_ANY_DATA = {"task", "copies", "sizes", "shuffle", "resimulate"}


def load_file(source: Source, folds: int = 4, **reading: Any) -> tuple[Dataset, Protocol]:
    """Read a file or a data frame, and choose its protocol. `reading` holds `ReadOptions`."""
    name = "the data frame" if isinstance(source, pd.DataFrame) else source
    options = parse_read_options(name, reading)
    return with_protocol(name, read_file(source, options), options, folds)


def check_new_ids(data: Dataset, train: Path, new: Path) -> None:
    """Raise an InputError if an id that is left out of `data` would help to predict `new`.

    An id groups the rows on the assumption that new rows have new ids. If most rows of `new` have
    an id of `train`, only the user knows whether the model is meant for the same subjects.
    """
    if data.groups is None or data.y is None or data.schema.options.group is not None:
        return
    if target_distance(data, data.groups) > _UNRELATED:
        return
    for name in data.id_columns:
        if _is_mostly_known(name, train, new, data):
            raise InputError(
                f"{new}: most values of {name} occur in {train.name}, where the target depends on "
                f"them; give {name} to --keep to learn about these same ones, or to --group to "
                "leave it out, as `compare` does by default"
            )


def _is_mostly_known(column: str, train: Path, new: Path, data: Dataset) -> bool:
    try:
        new_ids = read_column(new, data, column)
    except InputError:  # a file to predict need not have the column
        return False
    known = set(read_column(train, data, column)) - MISSING
    return bool(new_ids.isin(known).mean() > 0.5)


def read_file(
    source: Source,
    options: ReadOptions,
    *,
    bundled: bool = False,
    patterns: int | None = None,
) -> Dataset:
    """Read a table or a NIST curve. Simulated points fill a curve up to `patterns` rows."""
    if not (isinstance(source, Path) and source.is_file() and is_nist(source)):
        return read_table(source, options, bundled=bundled)
    refuse_table_options(f"{source}: a NIST file is a curve task", options, "curve")
    return read_curve(source, patterns)


def refuse_table_options(description: str, options: ReadOptions, task: str) -> None:
    """Raise an InputError if data that are not a table were given a table's options."""
    refused = sorted(options.reading.keys() - _OPTIONS_OF_ANY_DATA)
    if options.task not in (None, task):
        refused.append("task")
    if refused:
        raise InputError(
            f"{description}, and takes no options for reading; leave out {listed(refused)}"
        )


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
        data, protocol = _with_test_file(data, Path(options.test).expanduser(), folds)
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
    hint = "give fewer `folds` or a finer `group`, `drop` the id, or say `copies: random`"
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
    if smallest < min(_HANDFUL, len(data) / folds / 3):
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
                "groups; say `shuffle` to test on new groups, or `keep` the id and leave `group` "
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
            "say `shuffle` to split at random, and `drop` any date, which would reveal the class"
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
