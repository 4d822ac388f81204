"""Turn a table's cells into the rows of its CSV file.

docs/reference/printed.md describes the columns.
"""

from collections.abc import Iterator, Mapping
from math import isnan, nan
from typing import Any

import pandas as pd

from rpht_bench.reproduction.cells import CellKey, PrintedCell
from rpht_bench.stats.verdicts import NOT_COMPARABLE, NOT_RUN

_PRINTED_COLUMNS = ["dataset", "method", "metric", "published", "calibration"]
# Each setup has these columns, under its name and a suffix.
_SUFFIXES = [
    *("", "_sd", "_runs", "_verdict", "_low", "_high"),
    *("_unguarded", "_unguarded_sd", "_unguarded_verdict", "_fell_back", "_experiment"),
]


def table_frame(cells: Mapping[str, Mapping[CellKey, PrintedCell]]) -> pd.DataFrame:
    """Return a row for each cell, given the same cells in each setup."""
    frames = {}
    for setup, its_cells in cells.items():
        rows = [row for cell in its_cells.values() for row in _rows(cell)]
        frames[setup] = pd.DataFrame(rows, columns=_PRINTED_COLUMNS + _SUFFIXES)
    printed = next(iter(frames.values()))[_PRINTED_COLUMNS]
    measured = [frame[_SUFFIXES].add_prefix(setup) for setup, frame in frames.items()]
    return pd.concat([printed, *measured], axis=1)


def _rows(cell: PrintedCell) -> Iterator[dict[str, Any]]:
    """Yield the cell's row, and a second one if its standard deviation was printed."""
    measured, unguarded = cell.measured, cell.unguarded
    is_fact = not measured.runs and not isnan(measured.mean)
    shared = {
        "dataset": cell.dataset,
        "method": cell.method,
        "_runs": nan if is_fact else measured.runs,
        "_fell_back": cell.fell_back,
        "_experiment": cell.source,
    }
    yield shared | {
        "metric": cell.metric,
        "published": cell.printed,
        "calibration": int(cell.is_calibration),
        "": measured.mean,
        "_sd": measured.sd,
        "_verdict": cell.verdict,
        "_low": measured.low,
        "_high": measured.high,
        "_unguarded": unguarded.mean,
        "_unguarded_sd": unguarded.sd,
        "_unguarded_verdict": cell.verdict_on(unguarded) if unguarded.runs else "",
    }
    if cell.printed_sd:
        yield shared | {
            "metric": f"{cell.metric}_sd",
            "published": cell.printed_sd,
            "calibration": 0,
            "": measured.sd,
            "_verdict": NOT_COMPARABLE if measured.runs else NOT_RUN,
            "_unguarded": unguarded.sd,
        }
