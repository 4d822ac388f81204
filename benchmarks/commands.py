"""Whole commands, by the clock, on every core."""

import shutil
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from tabulate import tabulate

from benchmarks.measure import letters
from rpht_bench import paths
from rpht_bench.loading import catalogue

_COMMANDS = {
    "--help": "--help",
    "compare, WINE": "compare wine.csv",
    "compare, WINE again": "compare wine.csv",
    "compare, WINE by another metric": "compare wine.csv --metric auc",
    "compare, SATELLITE": "compare satellite.csv",
    "predict, WINE": "predict wine.csv wine.csv",
    "predict, 200,000 rows": "predict large.csv few.csv",
    "explain, WINE": "explain wine",
    "explain, 200,000 rows": "explain large.csv --method rphs-kernel",
    "report, redrawing the reference": "report reference",
}


def table() -> str:
    rows = []
    with TemporaryDirectory() as name:
        folder = Path(name)
        _lay_out(folder)
        for label, line in _COMMANDS.items():
            start = time.perf_counter()
            command = [sys.executable, "-m", "rpht_bench", *line.split()]
            subprocess.run(command, cwd=folder, check=True, capture_output=True)
            rows.append([label, time.perf_counter() - start])
    return tabulate(rows, ["command", "seconds"], "github", floatfmt=".1f")


def _lay_out(folder: Path) -> None:
    files = {name: catalogue.load(name)[0] for name in ("wine", "satellite")}
    for name, data in (files | {"large": letters(200_000), "few": letters(178)}).items():
        labels = np.array(data.classes)[np.asarray(data.y)]
        data.frame().round(4).assign(label=labels).to_csv(folder / f"{name}.csv", index=False)
    drawn = shutil.ignore_patterns("figures", ".built")
    shutil.copytree(paths.REFERENCE, folder / "reference", ignore=drawn)
