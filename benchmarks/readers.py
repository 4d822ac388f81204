"""Reading a CSV file, against `pandas.read_csv`, which neither checks nor infers anything."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from tabulate import tabulate

from benchmarks.measure import least_seconds
from rpht_bench.loading.files import load_file


def table() -> str:
    rows = []
    with TemporaryDirectory() as folder:
        for shape, size in _FILES:
            _SHAPES[shape](size).to_csv(path := Path(folder, "table.csv"), index=False)
            ours, theirs = (
                least_seconds(partial(read, path), calls=1, rounds=2)
                for read in (load_file, pd.read_csv)
            )
            rows.append([shape, size, ours, ours / theirs])
    headers = ["columns", "rows", "seconds", "÷ pandas.read_csv"]
    return tabulate(rows, headers, "github", floatfmt=["", "", ".3f", ".1f"], intfmt=",")


def _mixed(size: int) -> pd.DataFrame:
    """Six measurements, a count, a category and a label."""
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(size, 6)).round(4), columns=list("abcdef"))
    return table.assign(
        count=rng.poisson(20, size),
        colour=rng.choice(["red", "green", "blue"], size),
        label=rng.choice(["yes", "no"], size),
    )


def _dated(size: int) -> pd.DataFrame:
    days = np.datetime64("2020-01-01") + np.random.default_rng(1).integers(2000, size=size)
    first = pd.DataFrame({"id": np.arange(size), "day": days})
    return first.join(_mixed(size).drop(columns=["a", "b", "c"]))


def _narrow(size: int) -> pd.DataFrame:
    return _mixed(size)[["a", "b", "count"]].round(2)


_SHAPES = {"nine, mixed": _mixed, "eight, with an id and dates": _dated, "three, short": _narrow}
_FILES = [("nine, mixed", 2_000), ("nine, mixed", 200_000), *((s, 2_000_000) for s in _SHAPES)]
