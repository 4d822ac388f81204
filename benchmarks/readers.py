"""Reading a CSV file, against `pandas.read_csv`, which neither checks nor infers anything."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from tabulate import tabulate

from benchmarks.measure import least_seconds
from rpht_bench.data.loading import load_file


def table() -> str:
    rows = []
    with TemporaryDirectory() as folder:
        for size in (2_000, 200_000, 2_000_000):
            _mixed(size).to_csv(path := Path(folder, "table.csv"), index=False)
            ours, theirs = (
                least_seconds(partial(read, path), calls=1, rounds=2)
                for read in (load_file, pd.read_csv)
            )
            rows.append([size, ours, ours / theirs])
    headers = ["rows", "seconds", "÷ pandas.read_csv"]
    return tabulate(rows, headers, "github", floatfmt=["", ".3f", ".1f"], intfmt=",")


def _mixed(size: int) -> pd.DataFrame:
    """Six measurements, a count, a category and a label."""
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(size, 6)).round(4), columns=list("abcdef"))
    return table.assign(
        count=rng.poisson(20, size),
        colour=rng.choice(["red", "green", "blue"], size),
        label=rng.choice(["yes", "no"], size),
    )
