"""Read what the papers print and claim from experiments/published/.

docs/reference/published.md describes the keys of these files.
"""

from functools import cache
from math import isnan, nan
from typing import Any, Literal, NamedTuple, TypeAlias

import pandas as pd

from rpht_bench import paths
from rpht_bench.report.names import method_label
from rpht_bench.results.folder import Results
from rpht_bench.results.provenance import Paper
from rpht_bench.spec.bundled import bundled_specs
from rpht_bench.spec.model import Spec, parse_spec
from rpht_bench.stats.claim_model import Claim, Record
from rpht_bench.yaml_file import read_yaml

ErrorKind: TypeAlias = Literal["error", "accuracy", "count"]
ERROR_KINDS = ("error", "accuracy", "count")
PAPER_NAMES: dict[Paper, str] = {"thesis": "The thesis", "mola": "The MOLA paper"}


class ValueKey(NamedTuple):
    """The place of a printed value: the first four columns of figures.csv."""

    table: str
    dataset: str
    method: str
    metric: str


class PrintedMetric(Record):
    """A quantity that a table prints, and how ours is measured and compared with it."""

    label: str
    judged_as: ErrorKind | Literal["exact", "order"] | None = None
    spread: bool = False  # whether tables show its standard deviation
    column: str | None = None  # the column of runs.csv to prefer, where a run has it
    statistic: Literal["mean", "variance", "p-value"] = "mean"
    of: str | None = None  # the metric that a variance or a p-value is computed from
    counted_by: str | None = None  # for a time, the column that counts the work itself


class TableLayout(Record):
    """A printed table. `rows` runs down the side, and the other two axes run along the top."""

    title: str
    name: str = ""  # by default, "Table" and its key
    chapter: str
    experiments: list[str]  # the only experiments that may fill it
    rows: Literal["dataset", "method", "metric"] = "method"
    datasets: list[str] = [""]
    methods: list[str] = [""]
    metrics: list[str]
    controls: list[str] = []
    details: list[tuple[str, str]] = []  # (method, metric), shown below for each data set
    facts_from: str | None = None  # a quick method, whose runs record the data sets' sizes
    parameters_of: str | None = None  # the metrics are this method's parameters
    tested_method: str | None = None  # the method that its p-values test against each rival
    copied: list[str] = []  # methods whose printed values the authors took from other papers
    note: str = ""


class RecordedRow(Record):
    """A row of a table that comes from a column of runs.csv, and not from a method."""

    label: str
    column: str


class Chapter(Record):
    """A page of tables and figures."""

    title: str
    opening: str  # a paragraph on the chapter's method
    paper: Paper = "thesis"


class Ranking(Record):
    """The data sets over which the classifiers are ranked."""

    experiments: list[str]
    datasets: list[str]


class Calibration(Record):
    """Printed errors that were in view when the faithful setup was chosen."""

    methods: list[str]
    datasets: list[str]


class Contents(Record):
    """The contents of tables.yaml."""

    chapters: dict[str, Chapter]
    tables: dict[str, TableLayout]
    ranking: Ranking
    metrics: dict[str, PrintedMetric]
    recorded_rows: dict[str, RecordedRow]
    not_comparable: list[str]
    one_split: list[str]
    printed_as: dict[str, str]
    calibration: list[Calibration]

    def is_calibration(self, dataset: str, method: str) -> bool:
        """Return whether this printed error was in view when the faithful setup was chosen."""
        return any(
            dataset in cells.datasets and method in cells.methods for cells in self.calibration
        )

    def forms_of(self, dataset: str) -> list[str]:
        """Return the data set and any other form of it that its printed values may describe."""
        return [dataset, *(form for form, name in self.printed_as.items() if name == dataset)]


@cache
def contents() -> Contents:
    """Return the layout of the papers' tables."""
    return Contents(**read_published("tables.yaml"))


@cache
def claims() -> dict[str, Claim]:
    """Return the papers' claims by name."""
    return {name: Claim(**entry) for name, entry in read_published("claims.yaml").items()}


@cache
def printed_values() -> dict[ValueKey, str]:
    """Return every printed value as text, so that it keeps its printed digits."""
    rows = pd.read_csv(paths.PUBLISHED / "figures.csv", dtype=str, keep_default_na=False)
    return {ValueKey(*key): value for *key, value in rows.itertuples(index=False)}


def printed_text(table: str, dataset: str, method: str, metric: str) -> str:
    """Return a value as it was printed, or an empty string if it was not."""
    return printed_values().get(ValueKey(table, dataset, method, metric), "")


def printed_value(table: str, dataset: str, method: str, metric: str) -> float:
    """Return a printed value, or NaN. An error may have been printed as an accuracy."""
    text = printed_text(table, dataset, method, metric)
    if text:
        return float(text)
    if metric == "error_pct":
        return error_pct_of(printed_value(table, dataset, method, "accuracy"))
    return nan


def error_pct_of(accuracy: float) -> float:
    """Convert an accuracy to an error in per cent, without the noise of binary fractions."""
    return round(100 * (1 - accuracy), 6)


def printed_headline(results: Results, dataset: str, method: str) -> tuple[float, str] | None:
    """Return the printed value of a bundled experiment's main metric, and its first table's key."""
    provenance = results.provenance
    if not provenance.bundled:
        return None
    for table, layout in contents().tables.items():
        value = printed_value(table, dataset, method, provenance.datasets[dataset].metric)
        if provenance.experiment in layout.experiments and not isnan(value):
            return value, table
    return None


def table_name(table: str) -> str:
    """Return the name by which pages cite a table, such as "Table 4.2"."""
    return contents().tables[table].name or f"Table {table}"


def row_label(method: str) -> str:
    """Return the label of a method in the papers' tables, whether or not it has been run."""
    if method in contents().recorded_rows:
        return contents().recorded_rows[method].label
    return _labels_in_specs().get(method) or method_label(method)


@cache
def reproduction_specs() -> dict[str, Spec]:
    """Return the specs of the experiments behind the papers' tables and claims, by name."""
    specs = {name: parse_spec(read_yaml(path)) for name, path in bundled_specs().items()}
    return {name: spec for name, spec in specs.items() if spec.role in ("tables", "sensitivity")}


@cache
def _labels_in_specs() -> dict[str, str]:
    """Collect the labels that the tables' experiments give to their entries."""
    specs = [spec for spec in reproduction_specs().values() if spec.role == "tables"]
    entries = [entry for spec in specs for entry in spec.methods]
    return {entry.name: entry.label for entry in entries if entry.name and entry.label}


def read_published(name: str) -> Any:
    """Read one of the YAML files in experiments/published/."""
    return read_yaml(paths.PUBLISHED / name).content
