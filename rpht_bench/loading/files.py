"""Any data file, with the protocol that goes with its task."""

from pathlib import Path
from typing import Any

import numpy as np

from rpht_bench.data.dataset import Dataset
from rpht_bench.data.nist import is_nist, read_curve
from rpht_bench.data.splits import Folds, GivenTest, Holdout, Protocol, Whole
from rpht_bench.errors import InputError
from rpht_bench.tabular.duplicates import group_duplicates
from rpht_bench.tabular.matching import append_test
from rpht_bench.tabular.options import ReadOptions, parse_read_options
from rpht_bench.tabular.readers.columns import listed
from rpht_bench.tabular.table import read_table

_FEWEST_FOLDS = 3  # one each to train, validate and test


def load_file(path: Path, folds: int = 4, **reading: Any) -> tuple[Dataset, Protocol]:
    """Read a user's file. `reading` holds keys of `ReadOptions`."""
    options = parse_read_options(path, reading)
    return with_protocol(path, read_file(path, options), options, folds)


def read_file(
    path: Path, options: ReadOptions, *, bundled: bool = False, patterns: int | None = None
) -> Dataset:
    """`patterns` is a curve's size after topping up."""
    if not (path.is_file() and is_nist(path)):
        return read_table(path, options, bundled=bundled)
    refuse_table_options(f"{path}: a NIST file is a curve task", options, "curve")
    return read_curve(path, patterns)


def refuse_table_options(what: str, options: ReadOptions, task: str) -> None:
    if options.reading.keys() - {"task", "copies", "sizes"} or options.task not in (None, task):
        raise InputError(f"{what}, and takes no options for reading")


def with_protocol(
    place: object, data: Dataset, options: ReadOptions, folds: int
) -> tuple[Dataset, Protocol]:
    """Settle how the rows are split, and which of them must stay together."""
    if data.task == "clustering":
        if options.test or options.sizes:
            raise InputError(f"{place}: clustering uses every row; leave `test` and `sizes` out")
        return data, Whole()
    if folds < _FEWEST_FOLDS:
        raise InputError(f"`folds` is at least {_FEWEST_FOLDS}, to train, validate and test")
    if data.task != "curve":
        data = group_duplicates(data, options.copies, folds)
    if options.sizes:
        if options.test:
            raise InputError(f"{place}: give `sizes` or `test`, not both")
        check_sizes(place, data, options.sizes)
        return data, Holdout(options.sizes)
    count, units = (len(data), "rows") if data.groups is None else (data.groups.max() + 1, "groups")
    if count < folds:
        hint = "give fewer `folds`, a finer `group`, or `copies: random`"
        raise InputError(f"{place}: {count} {units} cannot fill {folds} parts; {hint}")
    if data.classes and data.y is not None:
        sizes = zip(data.classes, np.bincount(data.y), strict=True)
        if rare := [name for name, size in sizes if size < folds]:
            data = data.noting(f"Classes with fewer rows than the {folds} parts: {listed(rare)}.")
    if not options.test:
        return data, Folds(folds)
    both = append_test(data, Path(options.test).expanduser())
    return both, GivenTest(folds, test_rows=len(both) - len(data))


def check_sizes(place: object, data: Dataset, sizes: tuple[int, int, int]) -> None:
    if sum(sizes) > len(data):
        raise InputError(f"{place}: `sizes` add up to {sum(sizes)}, but it has {len(data)} rows")
    if data.groups is not None and data.groups.max() + 1 < len(sizes):
        raise InputError(f"{place}: too few groups for three parts; say `copies: random`")
