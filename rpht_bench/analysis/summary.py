"""One experiment in figures: each method's mean, each pair's difference, and what is missing."""

from collections.abc import Iterator
from itertools import combinations
from math import nan

import pandas as pd

from rpht_bench.analysis.sample import Sample
from rpht_bench.analysis.statistics import difference, estimate, holm
from rpht_bench.experiment.results import Results
from rpht_bench.metrics import METRICS
from rpht_bench.report.wording import counted

COLUMNS = (
    *("dataset", "method", "metric", "mean", "sd", "low", "high", "runs", "planned", "failed"),
    *("unguarded_mean", "unguarded_sd", "fell_back", "train_seconds", "predict_seconds"),
)
PAIR_COLUMNS = ("dataset", "method", "against", "effect", "low", "high", "p", "runs")


def summarise(results: Results) -> pd.DataFrame:
    """One row for each data set and method planned, whether or not any run of it finished."""
    return pd.DataFrame(_summaries(results), columns=COLUMNS)


def _summaries(results: Results) -> Iterator[tuple[object, ...]]:
    for dataset, record in results.provenance.datasets.items():
        for method in record.methods:
            sample = Sample(results, dataset, method)
            score, bare = sample.score, estimate(sample.unguarded(record.metric), record.overlap)
            yield (
                *(dataset, method, record.metric, score.mean, score.sd, score.low, score.high),
                *(score.runs, sample.planned, sample.failed, bare.mean, bare.sd),
                sample.fell_back if bare.runs else nan,
                *(sample.values(name).mean() for name in ("train_seconds", "predict_seconds")),
            )


def best_first(results: Results, summary: pd.DataFrame, dataset: str) -> pd.DataFrame:
    ascending = METRICS[results.provenance.datasets[dataset].metric].lower_is_better
    rows = summary[summary.dataset == dataset]
    return rows.sort_values("mean", ascending=ascending, kind="stable")


def pairwise(results: Results, dataset: str, methods: list[str]) -> pd.DataFrame:
    """Each method less each later one, with Holm's correction over all the pairs.

    The family is all pairs even where only those with the best are shown, since which method is
    best was not known beforehand.
    """
    record = results.provenance.datasets[dataset]
    values = {method: Sample(results, dataset, method).headline for method in methods}
    pairs = list(combinations(methods, 2))
    effects = [difference(values[a], values[b], record.overlap) for a, b in pairs]
    adjusted = holm([effect.p() for effect in effects])
    rows = [
        (dataset, *pair, effect.mean, effect.low, effect.high, p, effect.runs)
        for pair, effect, p in zip(pairs, effects, adjusted, strict=True)
    ]
    return pd.DataFrame(rows, columns=PAIR_COLUMNS)


def is_quick_look(results: Results) -> bool:
    return results.provenance.repeats < results.provenance.full_repeats


def shortfalls(summary: pd.DataFrame) -> list[str]:
    """Say how many runs failed, and how many have not been made."""
    done, planned, failed = (int(summary[name].sum()) for name in ("runs", "planned", "failed"))
    counts = {"failed or timed out": failed, "not yet made": planned - done - failed}
    return [f"{n} of {counted(planned, 'run')} {what}" for what, n in counts.items() if n]


def cautions(results: Results, summary: pd.DataFrame) -> list[str]:
    """What a reader must know before trusting this experiment's figures."""
    record = results.provenance
    quick = f"A quick look: {record.repeats} of {counted(record.full_repeats, 'repeat')}"
    return [f"{text}." for text in [quick] * is_quick_look(results) + shortfalls(summary)]
