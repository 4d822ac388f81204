"""What the papers print and claim, as read from experiments/published/."""

from functools import cache
from math import nan
from typing import Any, Literal

import pandas as pd

from rpht_bench import paths
from rpht_bench.results.folder import Results
from rpht_bench.stats.claim_model import Claim, Record
from rpht_bench.yaml_file import read_yaml


class PrintedMetric(Record):
    label: str
    judged_as: Literal["error", "accuracy", "count", "exact", "order"] | None = None
    spread: bool = False  # shown with its sd
    column: str | None = None  # in runs.csv, if not of the same name


class TableLayout(Record):
    """A printed table: `rows` runs down the side, and the other two axes along the top."""

    title: str
    chapter: str
    experiments: list[str]  # the only ones that may fill it
    rows: Literal["dataset", "method", "metric"] = "method"
    datasets: list[str] = [""]
    methods: list[str] = [""]
    metrics: list[str]
    controls: list[str] = []
    details: list[tuple[str, str]] = []  # (method, metric), set below for each data set
    parts: int = 1  # a wide table is cut into this many, one above the other
    parameters_of: str | None = None  # the metrics are this method's parameters
    copied: list[str] = []  # methods whose printed values the authors took from other papers
    note: str = ""


class Chapter(Record):
    title: str
    figures_from: list[str] = []


class Ranking(Record):
    experiments: list[str]
    datasets: list[str]


class Calibration(Record):
    """Printed errors that were in view when the faithful setup was chosen."""

    methods: list[str]
    datasets: list[str]


class Contents(Record):
    chapters: dict[str, Chapter]
    tables: dict[str, TableLayout]
    ranking: Ranking
    metrics: dict[str, PrintedMetric]
    not_comparable: list[str]
    one_split: list[str]
    printed_as: dict[str, str]
    calibration: list[Calibration]

    def is_calibration(self, dataset: str, method: str) -> bool:
        return any(dataset in c.datasets and method in c.methods for c in self.calibration)


@cache
def contents() -> Contents:
    return Contents(**_read("tables.yaml"))


@cache
def claims() -> dict[str, Claim]:
    return {name: Claim(**entry) for name, entry in _read("claims.yaml").items()}


@cache
def printed_values() -> dict[tuple[str, str, str, str], str]:
    """Each printed value with its printed digits, by (table, data set, method, metric)."""
    rows = pd.read_csv(paths.PUBLISHED / "figures.csv", dtype=str, keep_default_na=False)
    return rows.set_index(["table", "dataset", "method", "metric"]).value.to_dict()


def printed_value(table: str, dataset: str, method: str, metric: str) -> float:
    """NaN if it was not printed. An error may have been printed as an accuracy."""
    if text := printed_values().get((table, dataset, method, metric)):
        return float(text)
    if metric == "error_pct":
        return round(100 * (1 - printed_value(table, dataset, method, "accuracy")), 6)
    return nan


def printed_headline(results: Results, dataset: str, method: str) -> tuple[float, str] | None:
    """The printed value of a bundled experiment's headline metric, and the first table of it."""
    record = results.provenance
    if not record.bundled:
        return None
    experiment = dataset if record.experiment == "as-printed" else record.experiment
    for table, layout in contents().tables.items():
        value = printed_value(table, dataset, method, record.datasets[dataset].metric)
        if experiment in layout.experiments and not pd.isna(value):
            return value, table
    return None


def table_name(table: str) -> str:
    return f"MOLA Table {table[-1]}" if table.startswith("mola") else f"Table {table}"


def _read(name: str) -> dict[str, Any]:
    return read_yaml(paths.PUBLISHED / name).content
