"""One experiment, a data set at a time: each method's mean, and each pair's difference."""

import json
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from rpht_bench.methods.registry import BASELINES
from rpht_bench.results.folder import Results
from rpht_bench.results.provenance import DatasetRecord
from rpht_bench.stats.estimates import estimate, holm
from rpht_bench.stats.ranks import places, tied
from rpht_bench.stats.scores import Scores
from rpht_bench.stats.verdicts import BETTER, INCONCLUSIVE, NEGLIGIBLE, WORSE, better_or_worse
from rpht_bench.tasks.metrics import METRICS, Metric

COLUMNS = (
    *("dataset", "method", "metric", "mean", "sd", "low", "high", "runs", "planned", "failed"),
    *("unguarded_mean", "unguarded_sd", "fell_back", "train_seconds", "predict_seconds", "scored"),
)


class PairedTest(NamedTuple):
    """A row of pairs.csv: `method` less `against`, on the splits that both finished."""

    dataset: str
    method: str
    against: str
    effect: float
    low: float
    high: float
    p: float  # after Holm's correction
    runs: int
    verdict: str
    raw_p: float

    def reversed(self) -> "PairedTest":
        verdict = {BETTER: WORSE, WORSE: BETTER}.get(self.verdict, self.verdict)
        sides = self.against, self.method, -self.effect, -self.high, -self.low
        return PairedTest(self.dataset, *sides, self.p, self.runs, verdict, self.raw_p)


@dataclass(frozen=True, eq=False)
class Leaderboard:
    """The methods of one experiment on one of its data sets."""

    results: Results
    dataset: str

    @property
    def record(self) -> DatasetRecord:
        return self.results.provenance.datasets[self.dataset]

    @property
    def metric(self) -> Metric:
        return METRICS[self.record.metric]

    @cached_property
    def summary(self) -> pd.DataFrame:
        """A row for each method planned, in the spec's order, whether or not it finished."""
        rows = [_summary_row(Scores(self.results, self.dataset, m)) for m in self.record.methods]
        return pd.DataFrame(rows, columns=COLUMNS)

    @cached_property
    def best_first(self) -> pd.DataFrame:
        ascending = self.metric.lower_is_better
        return self.summary.sort_values("mean", ascending=ascending, kind="stable")

    @cached_property
    def means(self) -> dict[str, float]:
        """Of the methods that have the metric, best first."""
        rows = self.best_first
        pairs = zip(rows.method, rows["mean"], strict=True)
        return {method: mean for method, mean in pairs if not np.isnan(mean)}

    @cached_property
    def places(self) -> dict[str, int]:
        losses = [self.metric.loss(mean) for mean in self.means.values()]
        return dict(zip(self.means, places(losses), strict=True))

    @cached_property
    def leaders(self) -> list[str]:
        """The method with the best mean, and any that tie with it."""
        return [method for method, place in self.places.items() if place == 1]

    @property
    def control(self) -> str | None:
        control = self.results.provenance.control
        return control if control in self.means else None

    @cached_property
    def pairs(self) -> list[PairedTest]:
        """The comparisons that the spec asks for; by default every pair, the better mean first.

        The family is all pairs even where only those with the best are shown, since which method
        is best was not known beforehand.
        """
        if varies_choices(self.results):
            records = self.results.provenance.methods
            varied = [(m, records[m].entry) for m in self.means if records[m].choice]
            return self._tested([pair for pair in varied if self._is_variation(*pair)])
        if self.control:
            return self._tested([(m, self.control) for m in self.means if m != self.control])
        return self._tested(list(combinations(self.means, 2)))

    @cached_property
    def comparisons(self) -> dict[str, PairedTest]:
        """Each method's comparison with its control, its unvaried self, or else the best mean."""
        if self.control or varies_choices(self.results):
            return {pair.method: pair for pair in self.pairs}
        first = next(iter(self.means), None)
        return {pair.against: pair.reversed() for pair in self.pairs if pair.method == first}

    def unbeaten_baselines(self) -> Iterator[str]:
        """Each of `dummy` and `linear` that has rivals, none of them shown to be better.

        The question is fixed beforehand, so it is corrected for its own comparisons only. A
        control's family can be smaller still, and what it shows stands.
        """
        shown = [*self.pairs, *(pair.reversed() for pair in self.pairs)]
        for baseline, rivals in baselines(self.results, self.means).items():
            pairs = self._tested([(rival, baseline) for rival in rivals])
            pairs += [pair for pair in shown if pair.against == baseline and pair.method in rivals]
            if all(pair.verdict != BETTER for pair in pairs):
                yield baseline

    def tuned(self, method: str) -> list[tuple[dict[str, Any], int]]:
        """What `tune` chose, commonest first, with the number of runs that chose it."""
        return [(json.loads(text), runs) for text, runs in self._tuned[method].most_common()]

    @cached_property
    def _tuned(self) -> dict[str, Counter[str]]:
        counts: dict[str, Counter[str]] = {method: Counter() for method in self.record.methods}
        runs = self.results.runs
        if "tuned" in runs:
            own = runs[(runs.dataset == self.dataset) & (runs.tuned > "")]
            for method, choice in zip(own.method, own.tuned, strict=True):
                counts.setdefault(method, Counter())[choice] += 1
        return counts

    def _is_variation(self, variant: str, entry: str) -> bool:
        """A value that the method has anyway gives the very same runs, and nothing to test."""
        own, unvaried = (Scores(self.results, self.dataset, m).keys for m in (variant, entry))
        return entry in self.means and not own & unvaried

    def _tested(self, pairs: list[tuple[str, str]]) -> list[PairedTest]:
        with np.errstate(invalid="ignore"):  # two runs may both have diverged to infinity
            differences = [self._scores[a] - self._scores[b] for a, b in pairs]
        effects = [estimate(each[~np.isnan(each)], self.record.overlap) for each in differences]
        raw = [effect.p() for effect in effects]
        span = self.metric.high - self.metric.low
        rows = []
        for (a, b), effect, p, raw_p in zip(pairs, effects, holm(raw), raw, strict=True):
            verdict = better_or_worse(self.metric, effect.mean, p)
            is_tie = tied(self.means[a], self.means[b]) or self.places[a] == self.places[b]
            if verdict != INCONCLUSIVE and is_tie:
                verdict = NEGLIGIBLE
            low, high = max(effect.low, -span), min(effect.high, span)
            rows.append(
                PairedTest(
                    self.dataset, a, b, effect.mean, low, high, p, effect.runs, verdict, raw_p
                )
            )
        return rows

    @cached_property
    def _scores(self) -> dict[str, np.ndarray]:
        """Each method's values over the same splits, with NaN for one that it lacks."""
        values = {m: Scores(self.results, self.dataset, m).headline for m in self.means}
        splits = sorted({split for each in values.values() for split in each.index})
        by_split = {method: each.to_dict() for method, each in values.items()}
        return {m: np.array([own.get(s, np.nan) for s in splits]) for m, own in by_split.items()}


def standings(results: Results) -> dict[str, Leaderboard]:
    return {dataset: Leaderboard(results, dataset) for dataset in results.provenance.datasets}


def baselines(results: Results, methods: Collection[str]) -> dict[str, list[str]]:
    """Those of `methods` that are `dummy` or `linear`, each with the ones that should beat it."""
    records, found = results.provenance.methods, {}
    uses = {m: records[m].use for m in methods if not records[m].choice}  # a variant is no rival
    for index, use in enumerate(BASELINES):
        rivals = [method for method in uses if uses[method] not in BASELINES[: index + 1]]
        if rivals and (own := [method for method in uses if uses[method] == use]):
            found[own[0]] = rivals
    return found


def varies_choices(results: Results) -> bool:
    """Whether this is a study of sensitivity, which holds each variant against its original."""
    return any(method.choice for method in results.provenance.methods.values())


def is_quick_look(results: Results) -> bool:
    return results.provenance.repeats < results.provenance.full_repeats


def _summary_row(sample: Scores) -> tuple[object, ...]:
    metric = sample.record.metric
    score, bare = sample.score, sample.estimate(metric, unguarded=True)
    seconds = (sample.values(name).mean() for name in ("train_seconds", "predict_seconds"))
    return (
        *(sample.dataset, sample.method, metric, score.mean, score.sd, score.low, score.high),
        *(sample.finished, sample.planned, sample.failed, bare.mean, bare.sd, sample.fell_back),
        *(*seconds, score.runs),
    )
