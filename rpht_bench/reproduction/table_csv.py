"""Turn a table's cells into the rows of its CSV file. docs/printed.md describes the columns."""

from collections.abc import Iterable, Iterator, Mapping
from math import isnan, nan
from typing import Any

import pandas as pd

from rpht_bench.reproduction.cells import CellKey, PrintedCell
from rpht_bench.stats.verdicts import NOT_COMPARABLE, NOT_RUN

_COLUMNS = [
    *("dataset", "method", "metric", "published", "measured", "sd", "runs", "verdict"),
    *("low", "high", "unguarded", "unguarded_sd", "unguarded_verdict", "fell_back", "experiment"),
    "calibration",
]
# Each further setup repeats these columns, under its name and a suffix.
_SUFFIXES = {"measured": "", "sd": "_sd", "runs": "_runs", "verdict": "_verdict"}


def table_frame(cells: Mapping[str, Mapping[CellKey, PrintedCell]]) -> pd.DataFrame:
    """Return a row for each cell, given the same cells in each setup."""
    *further_setups, main_setup = cells
    frame = _setup_frame(cells[main_setup].values())
    for setup in further_setups:
        further = _setup_frame(cells[setup].values())
        for column, suffix in _SUFFIXES.items():
            frame.insert(len(frame.columns) - 1, setup + suffix, further[column])
    return frame


def _setup_frame(cells: Iterable[PrintedCell]) -> pd.DataFrame:
    return pd.DataFrame([row for cell in cells for row in _rows(cell)], columns=_COLUMNS)


def _rows(cell: PrintedCell) -> Iterator[dict[str, Any]]:
    """Yield the cell's row, and a second one if its standard deviation was printed."""
    measured, unguarded = cell.measured, cell.unguarded
    is_fact = not measured.runs and not isnan(measured.mean)
    shared = {
        "dataset": cell.dataset,
        "method": cell.method,
        "runs": nan if is_fact else measured.runs,
        "fell_back": cell.fell_back,
        "experiment": cell.source,
    }
    yield shared | {
        "metric": cell.metric,
        "published": cell.printed,
        "measured": measured.mean,
        "sd": measured.sd,
        "verdict": cell.verdict,
        "low": measured.low,
        "high": measured.high,
        "unguarded": unguarded.mean,
        "unguarded_sd": unguarded.sd,
        "unguarded_verdict": cell.verdict_on(unguarded) if unguarded.runs else "",
        "calibration": int(cell.is_calibration),
    }
    if cell.printed_sd:
        yield shared | {
            "metric": f"{cell.metric}_sd",
            "published": cell.printed_sd,
            "measured": measured.sd,
            "verdict": NOT_COMPARABLE if measured.runs else NOT_RUN,
            "unguarded": unguarded.sd,
            "calibration": 0,
        }
