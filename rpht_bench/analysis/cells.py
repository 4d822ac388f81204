"""The measured counterpart of a printed figure, and the verdict on it."""

from dataclasses import dataclass, field, replace
from math import isclose, isnan, nan

from rpht_bench.analysis.evidence import Evidence
from rpht_bench.analysis.published import Layout, Metric, contents, figures
from rpht_bench.analysis.sample import Sample
from rpht_bench.analysis.statistics import Estimate, difference, estimate
from rpht_bench.experiment.results import Results
from rpht_bench.report.wording import NOT_RUN

MATCH_WITHIN = 0.1  # of the printed error
NOT_COMPARABLE = "not comparable"
VERDICTS = ("better", "matches", "unclear", "worse")


@dataclass(frozen=True)
class Measurement:
    experiment: str = ""  # empty: nothing of the kind was planned
    measured: Estimate = field(default_factory=Estimate)
    unguarded: Estimate = field(default_factory=Estimate)
    fell_back: float = nan
    planned: int = 0
    finished: int = 0
    failed: int = 0


@dataclass(frozen=True)
class Entry:
    """A place in a table: what was printed there, if anything, and what we found."""

    dataset: str
    method: str
    metric: str
    printed: str
    printed_sd: str
    ours: Measurement

    @property
    def verdict(self) -> str:
        return self.verdict_on(self.ours.measured)

    def verdict_on(self, ours: Estimate) -> str:
        if isnan(ours.mean) and not ours.runs:
            return NOT_RUN
        kind = metric_named(self.metric).judged_as
        if not (self.printed and kind) or self.dataset in contents().not_comparable:
            return NOT_COMPARABLE
        return judge(ours, float(self.printed), kind)


def judge(ours: Estimate, printed: float, kind: str) -> str:
    error = 1 - printed if kind == "accuracy" else printed
    tolerance = max(MATCH_WITHIN * error, 1.0 if kind == "count" else 0.0)
    distance = abs(ours.mean - printed)
    if distance <= tolerance or isclose(distance, tolerance):
        return "matches"
    if not (printed < ours.low or ours.high < printed):
        return "unclear"
    return "better" if (ours.mean > printed) == (kind == "accuracy") else "worse"


def metric_named(name: str) -> Metric:
    return contents().metrics.get(name) or Metric(label=name)


def entry(evidence: Evidence, table: str, dataset: str, method: str, metric: str) -> Entry:
    layout = contents().tables[table]
    if layout.parameters_of:
        ours = _parameter(evidence, layout, metric)
    elif not method:
        ours = _fact(evidence, layout, dataset, metric)
    elif method == "noise-ceiling":
        ours = _ceiling(evidence.holding(layout.experiments, dataset), dataset, metric)
    elif sample := evidence.sample(layout.experiments, dataset, method):
        ours = _score(sample, metric)
    else:
        ours = Measurement()
    printed, sd = (figures().get((table, dataset, method, m), "") for m in (metric, f"{metric}_sd"))
    return Entry(dataset, method, metric, printed, sd, ours)


def _score(sample: Sample, metric: str) -> Measurement:
    overlap = sample.record.overlap
    if metric == "p_mola_better":
        if sample.method == "mola":
            return Measurement()
        mola = replace(sample, method="mola").values("mse")
        lead = difference(mola, sample.values("mse"), overlap)
        measured = Estimate(lead.runs, lead.p_negative)
    elif metric == "accuracy_variance":
        accuracy = estimate(sample.values("accuracy"), overlap)
        measured = Estimate(accuracy.runs, accuracy.sd**2)
    else:
        values = sample.values(metric_named(metric).column or metric)
        measured = estimate(values if len(values) else sample.values(metric), overlap)
    unguarded = estimate(sample.unguarded(metric), overlap)
    counts = (sample.planned, len(sample.headline), sample.failed)
    return Measurement(sample.results.name, measured, unguarded, sample.fell_back, *counts)


def _ceiling(results: Results | None, dataset: str, metric: str) -> Measurement:
    """The accuracy of the true curve, which every run records of its own test points."""
    if results is None:
        return Measurement()
    record = results.provenance.datasets[dataset]
    recorded = (Sample(results, dataset, each).values("noise_ceiling") for each in record.methods)
    ceiling = estimate(max(recorded, key=len, default=[]), record.overlap)
    if metric == "accuracy_variance":
        ceiling = Estimate(ceiling.runs, ceiling.sd**2)
    return Measurement(results.name, ceiling)


def _fact(evidence: Evidence, layout: Layout, dataset: str, name: str) -> Measurement:
    if not (results := evidence.holding(layout.experiments, dataset)):
        return Measurement()
    if name not in results.runs:
        fact = results.provenance.datasets[dataset].facts.get(name, nan)
        return Measurement(results.name, Estimate(mean=fact))
    runs = results.runs[(results.runs.dataset == dataset) & (results.runs.status == "ok")]
    sizes = runs.drop_duplicates(["repeat", "fold"])[name]
    return Measurement(results.name, estimate(sizes, 0))


def _parameter(evidence: Evidence, layout: Layout, name: str) -> Measurement:
    """Read from the first of the layout's experiments that ran the method."""
    for results in filter(None, map(evidence.experiments.get, layout.experiments)):
        for record in results.provenance.datasets.values():
            if name in (params := record.methods.get(str(layout.parameters_of), {})):
                return Measurement(results.name, Estimate(mean=float(params[name])))
    return Measurement()
