"""What the papers print and claim, as read from experiments/published/."""

from functools import cache
from typing import Literal

import pandas as pd
import yaml
from pydantic import BaseModel

from rpht_bench import paths
from rpht_bench.experiment.results import Results

Axis = Literal["dataset", "method", "metric"]


class Record(BaseModel, extra="forbid"):
    """Part of a YAML file, in which a misspelt key is an error."""


class Metric(Record):
    label: str
    judged_as: Literal["error", "accuracy", "count"] | None = None  # None: not comparable
    spread: bool = False  # shown with its sd
    column: str | None = None  # in runs.csv, if not of the same name
    unguarded: str | None = None  # the column of the ensemble's own figure


class Layout(Record):
    """A printed table: `rows` runs down the side, and the other two axes along the top."""

    title: str
    chapter: str
    experiments: list[str]  # the only ones that may fill it
    rows: Axis = "method"
    datasets: list[str] = [""]
    methods: list[str] = [""]
    metrics: list[str]
    controls: list[str] = []
    details: list[tuple[str, str]] = []  # (method, metric) rows, set in the last metric's column
    parts: int = 1  # a wide table is cut into this many, one above the other
    parameters_of: str | None = None  # the metrics are this method's parameters
    note: str = ""


class Chapter(Record):
    title: str
    figures_from: list[str] = []


class Ranking(Record):
    experiments: list[str]
    datasets: list[str]


class Contents(Record):
    chapters: dict[str, Chapter]
    tables: dict[str, Layout]
    ranking: Ranking
    metrics: dict[str, Metric]
    not_comparable: list[str]
    labels: dict[str, str]


class Comparisons(Record):
    """Each of `methods` against each of `against`, on each of `datasets`."""

    methods: list[str]
    against: list[str] = []  # none: each method against itself, on `against_metric`
    datasets: list[str]
    metric: str = "error_pct"
    against_metric: str | None = None
    expect: Literal["lower", "higher", "no worse", "no effect"] = "lower"


class Claim(Record):
    statement: str
    source: str
    experiments: list[str]
    compare: list[Comparisons]
    readings: list[Literal["guarded", "unguarded", ""]] = [""]  # the first gives the headline
    ours: bool = False  # a question that the papers do not ask
    fall_pct: float | None = None  # the claim is of a relative fall in error this large...
    over: Literal["each", "average", "best"] = "each"  # ...on average, or at best


@cache
def contents() -> Contents:
    return Contents(**yaml.safe_load((paths.PUBLISHED / "tables.yaml").read_bytes()))


@cache
def claims() -> dict[str, Claim]:
    entries = yaml.safe_load((paths.PUBLISHED / "claims.yaml").read_bytes())
    return {name: Claim(**entry) for name, entry in entries.items()}


@cache
def figures() -> dict[tuple[str, str, str, str], str]:
    """Each printed figure with its printed digits, by (table, data set, method, metric)."""
    rows = pd.read_csv(paths.PUBLISHED / "figures.csv", dtype=str, keep_default_na=False)
    return rows.set_index(["table", "dataset", "method", "metric"]).value.to_dict()


def label(name: str) -> str:
    """What the papers call a data set, method or metric."""
    metric = contents().metrics.get(name)
    return metric.label if metric else contents().labels.get(name, name)


def table_name(table: str) -> str:
    return f"MOLA Table {table[-1]}" if table.startswith("mola") else f"Table {table}"


def printed_headline(results: Results, dataset: str, method: str) -> tuple[float, str] | None:
    """The printed figure for a bundled experiment's headline metric, and the first table of it."""
    if not results.provenance.bundled:
        return None
    metric = results.provenance.datasets[dataset].metric
    experiment = dataset if results.name == "as-printed" else results.name
    for table, layout in contents().tables.items():
        if experiment not in layout.experiments:
            continue
        if value := figures().get((table, dataset, method, metric)):
            return float(value), table
        if value := figures().get((table, dataset, method, "accuracy")):
            return round(100 * (1 - float(value)), 6), table
    return None
