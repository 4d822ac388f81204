"""Load a user's file or data frame, as a table or as a NIST curve."""

from pathlib import Path
from typing import Any

import pandas as pd

from rpht_bench.data.dataset import Dataset
from rpht_bench.data.nist import is_nist, read_curve
from rpht_bench.data.splits import Protocol
from rpht_bench.errors import InputError, listed
from rpht_bench.loading.protocols import with_protocol
from rpht_bench.tabular.groups import target_distance
from rpht_bench.tabular.matching import read_column
from rpht_bench.tabular.options import ReadOptions, parse_read_options
from rpht_bench.tabular.readers.cells import MISSING
from rpht_bench.tabular.readers.formats import Source
from rpht_bench.tabular.table import read_table

_UNRELATED = 0.8  # targets that differ this much within groups hardly depend on the group
_OPTIONS_OF_ANY_DATA = {"task", "copies", "sizes", "shuffle", "resimulate"}


def load_file(source: Source, folds: int = 4, **read_options: Any) -> tuple[Dataset, Protocol]:
    """Read a file or a data frame, and choose its protocol. See `ReadOptions` for the options."""
    name = "the data frame" if isinstance(source, pd.DataFrame) else source
    options = parse_read_options(name, read_options)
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
    source: Source, options: ReadOptions, *, bundled: bool = False, patterns: int | None = None
) -> Dataset:
    """Read a table or a NIST curve. Simulated points fill a curve up to `patterns` rows."""
    if not (isinstance(source, Path) and source.is_file() and is_nist(source)):
        return read_table(source, options, bundled=bundled)
    refuse_table_options(f"{source}: a NIST file is a curve task", options, "curve")
    return read_curve(source, patterns)


def refuse_table_options(description: str, options: ReadOptions, task: str) -> None:
    """Raise an InputError if data that are not a table were given a table's options."""
    refused = sorted(options.given.keys() - _OPTIONS_OF_ANY_DATA)
    if options.task not in (None, task):
        refused.append("task")
    if refused:
        raise InputError(
            f"{description}, and takes no options for reading; leave out {listed(refused)}"
        )
