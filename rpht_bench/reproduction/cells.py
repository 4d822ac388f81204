"""Measure the counterpart of each printed value, and give the verdict on it."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from itertools import combinations, product
from math import isclose, isnan, nan
from typing import TypeAlias

from rpht_bench.reproduction.published import (
    ERROR_KINDS,
    PrintedMetric,
    TableLayout,
    contents,
    printed_text,
)
from rpht_bench.reproduction.result_sets import ResultSet
from rpht_bench.results.folder import Results
from rpht_bench.stats import verdicts
from rpht_bench.stats.estimates import Estimate, estimate
from rpht_bench.stats.paired import paired_difference
from rpht_bench.stats.scores import Scores
from rpht_bench.stats.verdicts import BETTER, INCONCLUSIVE, MATCHES, WORSE
from rpht_bench.tasks.metrics import METRICS

# For a match, our mean and our interval must come within these shares of the printed error.
MEAN_WITHIN = 0.1
INTERVAL_WITHIN = 0.05
ERROR_VERDICTS = (MATCHES, BETTER, WORSE, INCONCLUSIVE)

CellKey: TypeAlias = tuple[str, str, str]  # data set, method, metric


@dataclass(frozen=True)
class PrintedCell:
    """A place in a table: what was printed there, if anything, and what one setup gave."""

    dataset: str
    method: str
    metric: str
    printed: str = ""
    printed_sd: str = ""
    source: str = ""  # the results folder; empty if no experiment planned these runs
    measured: Estimate = field(default_factory=Estimate)
    unguarded: Estimate = field(default_factory=Estimate)
    fell_back: float = nan
    work: float = nan  # for a time, the mean of the column that counts the same work
    planned: int = 0
    failed: int = 0
    finished: int = 0

    @property
    def definition(self) -> PrintedMetric:
        return contents().metrics[self.metric]

    @property
    def kind(self) -> str | None:
        return self.definition.judged_as

    @property
    def is_error(self) -> bool:
        """Whether this is a printed error on which the tables give a verdict."""
        is_comparable = self.dataset not in contents().not_comparable
        return bool(self.printed) and is_comparable and self.kind in ERROR_KINDS

    @property
    def is_calibration(self) -> bool:
        """Whether this printed error was in view when the faithful setup was chosen."""
        if not self.printed or self.kind not in ERROR_KINDS:
            return False
        return contents().is_calibration(self.dataset, self.method)

    @property
    def has_content(self) -> bool:
        """Whether anything was printed or measured here, or is still to be measured."""
        is_awaited = self.planned > 0 and not self.finished
        return bool(self.printed) or not isnan(self.measured.mean) or is_awaited

    @property
    def mean_without_guard(self) -> float:
        """The papers have no guard, so its time must not count against a method."""
        return self.unguarded.mean if self.unguarded.runs else self.measured.mean

    @property
    def verdict(self) -> str:
        return self.verdict_on(self.measured)

    def verdict_on(self, measured: Estimate) -> str:
        """Compare one of this cell's estimates with its printed value."""
        if isnan(measured.mean) and not measured.runs:
            return verdicts.NOT_RUN
        if self.printed and self.kind == "exact":
            # A set's size is a mean over folds, which may differ by one pattern.
            tolerance = 0.99 if measured.runs else 0
            agrees = isclose(measured.mean, float(self.printed), abs_tol=tolerance)
            return verdicts.CONFIRMED if agrees else verdicts.DIFFERS
        if not self.is_error:
            return verdicts.NOT_COMPARABLE
        return judge(as_printed(measured, self.dataset), float(self.printed), str(self.kind))


def as_printed(measured: Estimate, dataset: str) -> Estimate:
    """Widen the interval to that of a single split, where the authors probably used only one."""
    return measured.of_one_run if dataset in contents().one_split else measured


def judge(measured: Estimate, printed: float, kind: str) -> str:
    """Return the verdict on our estimate of a printed error, accuracy or count."""
    if comes_within(MEAN_WITHIN, measured.mean, measured.mean, printed, kind):
        has_interval = not isnan(measured.low)
        low, high = (measured.low, measured.high) if has_interval else (printed, printed)
        if comes_within(INTERVAL_WITHIN, low, high, printed, kind):
            return MATCHES
    metric = METRICS["accuracy" if kind == "accuracy" else "error_pct"]
    difference, p = measured.mean - printed, measured.p(printed)
    return verdicts.better_or_worse(difference, p, metric.lower_is_better)


def comes_within(share: float, low: float, high: float, printed: float, kind: str) -> bool:
    """Return whether the range from `low` to `high` comes within a share of the printed error.

    The share is of the error even where an accuracy was printed. A count may always be off by one.
    """
    error = 1 - printed if kind == "accuracy" else printed
    tolerance = max(share * error, 1.0 if kind == "count" else 0.0) * (1 + 1e-9)
    return low - tolerance <= printed <= high + tolerance


def pairs_in_order(
    cells: Iterable[PrintedCell], metric: str, measure: Callable[[PrintedCell], float]
) -> tuple[int, int]:
    """Count the pairs that we order as they are printed, and all the pairs that are not tied.

    A pair is two methods on one data set, or two data sets where only one method is printed.
    """
    printed = [cell for cell in cells if cell.metric == metric and cell.printed]
    if any(cell.is_error or cell.kind in (None, "exact") for cell in printed):
        return 0, 0
    has_several_methods = len({cell.method for cell in printed}) > 1
    groups = defaultdict(list)
    for cell in printed:
        if not isnan(measure(cell)):
            groups[cell.dataset if has_several_methods else ""].append(cell)
    agreements = [
        (float(first.printed) - float(second.printed)) * (measure(first) - measure(second)) > 0
        for group in groups.values()
        for first, second in combinations(group, 2)
        if float(first.printed) != float(second.printed)
    ]
    return sum(agreements), len(agreements)


def table_cells(result_set: ResultSet, table: str) -> dict[CellKey, PrintedCell]:
    """Return every cell of a table, filled from one setup's results."""
    layout = contents().tables[table]
    columns = [*product(layout.methods + layout.controls, layout.metrics), *layout.details]
    cells = {}
    for dataset, (method, metric) in product(layout.datasets, columns):
        printed = printed_text(table, dataset, method, metric)
        printed_sd = printed_text(table, dataset, method, f"{metric}_sd")
        empty = PrintedCell(dataset, method, metric, printed, printed_sd)
        cells[dataset, method, metric] = _measure(empty, result_set, layout)
    return cells


def mean_of(scores: Scores, metric: str) -> Estimate:
    """Estimate the mean of a printed metric from the column of runs.csv that records it."""
    column = contents().metrics[metric].column
    return scores.estimate(column if column and scores.values(column).size else metric)


def _measure(cell: PrintedCell, result_set: ResultSet, layout: TableLayout) -> PrintedCell:
    if layout.parameters_of:
        return _with_parameter(cell, result_set, layout.experiments, layout.parameters_of)
    results = result_set.holding(layout.experiments, cell.dataset)
    if results is None:
        return cell
    if not cell.method:
        return replace(cell, source=results.name, measured=_dataset_fact(cell, results))
    if cell.method in contents().recorded_rows:
        return replace(cell, source=results.name, measured=_recorded(cell, results))
    scores = result_set.scores(layout.experiments, cell.dataset, cell.method)
    if scores is None:
        return cell
    if cell.definition.statistic == "p-value" and cell.method == layout.tested_method:
        return cell  # a method is not tested against itself
    return _with_scores(cell, scores, layout)


def _with_scores(cell: PrintedCell, scores: Scores, layout: TableLayout) -> PrintedCell:
    definition = cell.definition
    metric = definition.of or cell.metric
    if definition.statistic == "p-value":
        tested = replace(scores, method=str(layout.tested_method))
        lead = paired_difference(
            tested.values(metric), scores.values(metric), scores.record.overlap
        )
        measured = Estimate(lead.runs, lead.p_negative)
    else:
        measured = _statistic(cell, mean_of(scores, metric))
    # A metric with a `column` already reads the ensemble's value without its guard.
    unguarded = Estimate() if definition.column else scores.estimate(cell.metric, unguarded=True)
    work = scores.without_guard(definition.counted_by).mean() if definition.counted_by else nan
    return replace(
        cell,
        source=scores.results.name,
        measured=measured,
        unguarded=unguarded,
        fell_back=scores.fell_back,
        work=work,
        planned=scores.planned,
        failed=scores.failed,
        finished=scores.finished,
    )


def _statistic(cell: PrintedCell, mean: Estimate) -> Estimate:
    return Estimate(mean.runs, mean.sd**2) if cell.definition.statistic == "variance" else mean


def _recorded(cell: PrintedCell, results: Results) -> Estimate:
    """Read a column that every method records alike, from the method with the most runs."""
    column = contents().recorded_rows[cell.method].column
    methods = results.provenance.datasets[cell.dataset].methods
    means = (Scores(results, cell.dataset, method).estimate(column) for method in methods)
    return _statistic(cell, max(means, key=lambda mean: mean.runs, default=Estimate()))


def _dataset_fact(cell: PrintedCell, results: Results) -> Estimate:
    """Read a fact about the data set, or the mean size of one of its sets over the splits."""
    if cell.metric not in results.runs:
        return Estimate(mean=results.provenance.datasets[cell.dataset].facts.get(cell.metric, nan))
    runs = results.runs[(results.runs.dataset == cell.dataset) & (results.runs.status == "ok")]
    return estimate(runs.drop_duplicates(["repeat", "fold"])[cell.metric], 0)


def _with_parameter(
    cell: PrintedCell, result_set: ResultSet, experiments: list[str], method: str
) -> PrintedCell:
    """Read a parameter's value from the first of the experiments that ran the method."""
    for results in filter(None, map(result_set.experiments.get, experiments)):
        for record in results.provenance.datasets.values():
            value = record.methods.get(method, {}).get(cell.metric)
            if isinstance(value, int | float):
                return replace(cell, source=results.name, measured=Estimate(mean=float(value)))
    return cell
