"""The measured counterpart of a printed value, and the verdict on it."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import combinations, product
from math import isclose, isnan, nan

from rpht_bench.reproduction.published import PrintedMetric, TableLayout, contents, printed_values
from rpht_bench.reproduction.result_sets import ResultSet
from rpht_bench.results.folder import Results
from rpht_bench.stats import verdicts
from rpht_bench.stats.estimates import Estimate, difference, estimate
from rpht_bench.stats.scores import Scores
from rpht_bench.stats.verdicts import BETTER, INCONCLUSIVE, MATCHES, WORSE
from rpht_bench.tasks.metrics import METRICS

MATCH_WITHIN = 0.1  # of the printed error; the interval must come within half of that
ERROR_VERDICTS = (MATCHES, BETTER, WORSE, INCONCLUSIVE)

CellKey = tuple[str, str, str]  # data set, method, metric


@dataclass(frozen=True)
class PrintedCell:
    """A place in a table: what was printed there, if anything, and what one setup gave."""

    dataset: str
    method: str
    metric: str
    printed: str = ""
    printed_sd: str = ""
    source: str = ""  # the folder of the runs; empty if nothing of the kind was planned
    measured: Estimate = field(default_factory=Estimate)
    unguarded: Estimate = field(default_factory=Estimate)
    fell_back: float = nan
    planned: int = 0
    failed: int = 0
    finished: int = 0

    @property
    def kind(self) -> str | None:
        return printed_metric(self.metric).judged_as

    @property
    def is_error(self) -> bool:
        """Whether it is a printed error that ours can be held against."""
        comparable = bool(self.printed) and self.dataset not in contents().not_comparable
        return comparable and self.kind in ("error", "accuracy", "count")

    @property
    def is_calibration(self) -> bool:
        is_error = bool(self.printed) and self.kind in ("error", "accuracy", "count")
        return is_error and contents().is_calibration(self.dataset, self.method)

    @property
    def has_content(self) -> bool:
        """A metric that a method does not have, and that was not printed, is no missing cell."""
        awaited = self.planned > 0 and not self.finished
        return bool(self.printed) or not isnan(self.measured.mean) or awaited

    @property
    def verdict(self) -> str:
        return self.verdict_on(self.measured)

    def verdict_on(self, ours: Estimate) -> str:
        if isnan(ours.mean) and not ours.runs:
            return verdicts.NOT_RUN
        if self.printed and self.kind == "exact":
            # A size is a mean over folds, which differ by a pattern.
            agrees = isclose(ours.mean, float(self.printed), abs_tol=0.99 if ours.runs else 0)
            return verdicts.CONFIRMED if agrees else verdicts.DIFFERS
        if not self.is_error:
            return verdicts.NOT_COMPARABLE
        one_split = self.dataset in contents().one_split
        return judge(ours.of_one_run if one_split else ours, float(self.printed), str(self.kind))


def judge(ours: Estimate, printed: float, kind: str) -> str:
    error = 1 - printed if kind == "accuracy" else printed
    least = 1.0 if kind == "count" else 0.0
    gap = max(0.0, ours.low - printed, printed - ours.high)  # 0 too if there is no interval
    near = _at_most(abs(ours.mean - printed), max(least, MATCH_WITHIN * error))
    if near and _at_most(gap, max(least, MATCH_WITHIN * error / 2)):
        return MATCHES
    metric = METRICS["accuracy" if kind == "accuracy" else "error_pct"]
    return verdicts.better_or_worse(metric, ours.mean - printed, ours.p(printed))


def printed_metric(name: str) -> PrintedMetric:
    return contents().metrics[name]


def table_cells(evidence: ResultSet, table: str) -> dict[CellKey, PrintedCell]:
    layout = contents().tables[table]
    asked = [*product(layout.methods + layout.controls, layout.metrics), *layout.details]
    places = [(dataset, *what) for dataset, what in product(layout.datasets, asked)]
    return {place: _cell(evidence, table, *place) for place in places}


def distinct_errors(cells: Iterable[PrintedCell]) -> list[PrintedCell]:
    """The printed errors that can be judged. One that several tables repeat counts once."""
    errors = (cell for cell in cells if cell.is_error)
    return list({(c.dataset, c.method, c.metric, float(c.printed)): c for c in errors}.values())


def pairs_in_order(cells: Iterable[PrintedCell]) -> tuple[int, int]:
    """How many pairs of cells we order as was printed, and of how many; printed ties are left out.

    A guard is not the papers', so its time is left out.
    """
    values = [
        (float(cell.printed), ours.mean)
        for cell in cells
        for ours in [cell.unguarded if cell.unguarded.runs else cell.measured]
        if cell.printed and not isnan(ours.mean)
    ]
    agree = [(a - b) * (x - y) > 0 for (a, x), (b, y) in combinations(values, 2) if a != b]
    return sum(agree), len(agree)


def _at_most(distance: float, tolerance: float) -> bool:
    return distance <= tolerance or isclose(distance, tolerance)


def _cell(evidence: ResultSet, table: str, dataset: str, method: str, metric: str) -> PrintedCell:
    layout = contents().tables[table]
    keys = ((table, dataset, method, name) for name in (metric, f"{metric}_sd"))
    printed, sd = (printed_values().get(key, "") for key in keys)
    cell = PrintedCell(dataset, method, metric, printed, sd)
    if layout.parameters_of:
        return _with_parameter(cell, evidence, layout)
    if not (results := evidence.holding(layout.experiments, dataset)):
        return cell
    if not method:
        return replace(cell, source=results.name, measured=_fact(results, dataset, metric))
    if method == "noise-ceiling":
        return replace(cell, source=results.name, measured=_ceiling(results, dataset, metric))
    sample = evidence.sample(layout.experiments, dataset, method)
    return _with_score(cell, sample) if sample else cell


def _with_score(cell: PrintedCell, sample: Scores) -> PrintedCell:
    if cell.metric == "p_mola_better":
        if sample.method == "mola":
            return cell
        mola = replace(sample, method="mola").values("mse")
        lead = difference(mola, sample.values("mse"), sample.record.overlap)
        measured = Estimate(lead.runs, lead.p_negative)
    elif cell.metric == "accuracy_variance":
        measured = _variance(sample.estimate("accuracy"))
    else:
        column = printed_metric(cell.metric).column
        measured = sample.estimate(column if column and sample.values(column).size else cell.metric)
    has_own_column = printed_metric(cell.metric).column is not None
    return replace(
        cell,
        source=sample.results.name,
        measured=measured,
        unguarded=Estimate() if has_own_column else sample.estimate(cell.metric, unguarded=True),
        fell_back=sample.fell_back,
        planned=sample.planned,
        failed=sample.failed,
        finished=sample.finished,
    )


def _variance(found: Estimate) -> Estimate:
    return Estimate(found.runs, found.sd**2)


def _ceiling(results: Results, dataset: str, metric: str) -> Estimate:
    """The accuracy of the true curve, which every run records of its own test points."""
    methods = results.provenance.datasets[dataset].methods
    recorded = (Scores(results, dataset, each).estimate("noise_ceiling") for each in methods)
    ceiling = max(recorded, key=lambda each: each.runs, default=Estimate())
    return _variance(ceiling) if metric == "accuracy_variance" else ceiling


def _fact(results: Results, dataset: str, name: str) -> Estimate:
    if name not in results.runs:
        return Estimate(mean=results.provenance.datasets[dataset].facts.get(name, nan))
    runs = results.runs[(results.runs.dataset == dataset) & (results.runs.status == "ok")]
    return estimate(runs.drop_duplicates(["repeat", "fold"])[name], 0)


def _with_parameter(cell: PrintedCell, evidence: ResultSet, layout: TableLayout) -> PrintedCell:
    """Read from the first of the layout's experiments that ran the method."""
    for results in filter(None, map(evidence.experiments.get, layout.experiments)):
        for record in results.provenance.datasets.values():
            value = record.methods.get(str(layout.parameters_of), {}).get(cell.metric)
            if isinstance(value, int | float):
                return replace(cell, source=results.name, measured=Estimate(mean=float(value)))
    return cell
