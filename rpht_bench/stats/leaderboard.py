"""Rank an experiment's methods on one data set, and test the differences between them."""

import json
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from rpht_bench.results.folder import Results
from rpht_bench.results.provenance import DatasetRecord
from rpht_bench.stats.paired import paired_test, swap_sides
from rpht_bench.stats.ranks import places, tied
from rpht_bench.stats.sampling import RowSample, estimate_weighted_sum
from rpht_bench.stats.scores import Scores, pooled_variance
from rpht_bench.stats.verdicts import BETTER, INCONCLUSIVE, NEGLIGIBLE, better_or_worse
from rpht_bench.tasks.metrics import METRICS, Metric

SUMMARY_COLUMNS = (
    *("dataset", "method", "metric", "mean", "sd", "low", "high", "runs", "planned", "failed"),
    *("unguarded_mean", "unguarded_sd", "fell_back", "train_seconds", "predict_seconds", "scored"),
)
CHOICE_COLUMNS = ("dataset", "method", "metric", "choice", "value", "mean", "runs")
SMALL_GAIN = 0.05  # as a fraction of a baseline's distance from a perfect score
_BASELINE_ROLES = ("dummy", "linear")  # from the weakest to the strongest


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

    @property
    def is_pooled(self) -> bool:
        """Whether the methods are ranked by R² pooled over the test sets."""
        return self.record.metric == "r2" and bool(pooled_variance(self.results, self.dataset))

    def scores(self, method: str) -> Scores:
        return Scores(self.results, self.dataset, method)

    @cached_property
    def summary(self) -> pd.DataFrame:
        """A row for each planned method, in the spec's order, whether or not it finished."""
        columns = list(SUMMARY_COLUMNS)
        if "passes" in self.results.runs and self.results.runs.passes.notna().any():
            columns.append("passes")
        if self.results.provenance.draws:
            columns += ["min", "max"]
        rows = [_summary_row(self.scores(method)) for method in self.record.methods]
        return pd.DataFrame(rows, columns=columns)

    @cached_property
    def best_first(self) -> pd.DataFrame:
        ascending = self.metric.lower_is_better
        return self.summary.sort_values("mean", ascending=ascending, kind="stable")

    @cached_property
    def means(self) -> dict[str, float]:
        """The mean of each method that has the metric, best first."""
        return self.best_first.set_index("method")["mean"].dropna().to_dict()

    @cached_property
    def places(self) -> dict[str, int]:
        """The rank of each method, from 1. Methods that tie share a rank."""
        losses = [self.metric.loss(mean) for mean in self.means.values()]
        return dict(zip(self.means, places(losses), strict=True))

    @cached_property
    def leaders(self) -> list[str]:
        """The method with the best mean, and any that tie with it."""
        return [method for method, place in self.places.items() if place == 1]

    @property
    def control(self) -> str | None:
        """The method that the spec tests all others against, if it has a mean on this data set."""
        control = self.results.provenance.control
        return control if control in self.means else None

    @cached_property
    def pairs(self) -> pd.DataFrame:
        """The tests that the spec calls for. By default these are all pairs, better mean first.

        Holm's correction is over all pairs even where only those with the best method are shown,
        because it was not known beforehand which method would be best.
        """
        if varies_choices(self.results):
            records = self.results.provenance.methods
            variants = [(name, records[name].entry) for name in self.means if records[name].choice]
            return self.compare([pair for pair in variants if self._is_testable_variant(*pair)])
        if self.control:
            others = [method for method in self.means if method != self.control]
            return self.compare([(method, self.control) for method in others])
        return self.compare(list(combinations(self.means, 2)))

    @cached_property
    def comparisons(self) -> dict[str, Any]:
        """Each method's test against its reference, as a row of `pairs`.

        If the spec varies its choices, the reference is the same method with no choice applied.
        Otherwise it is the control or, without a control, the method with the best mean.
        """
        tests = self.pairs
        if not (self.control or varies_choices(self.results)):
            best = next(iter(self.means), None)
            tests = swap_sides(tests[tests.method == best])
        return {row.method: row for row in tests.itertuples()}

    def compare(self, pairs: list[tuple[str, str]]) -> pd.DataFrame:
        """Test these pairs, with Holm's correction over them alone."""
        tests = paired_test(
            self._by_split,
            pairs,
            overlap=self.record.overlap,
            lower_is_better=self.metric.lower_is_better,
            samples=self._samples,
        )
        # No difference can be larger than the metric's range, so clip the intervals to it.
        span = self.metric.high - self.metric.low
        return tests.assign(
            low=np.maximum(tests.low.to_numpy(float), -span),
            high=np.minimum(tests.high.to_numpy(float), span),
            verdict=[
                NEGLIGIBLE if verdict != INCONCLUSIVE and self._is_tie(*pair) else verdict
                for pair, verdict in zip(pairs, tests.verdict, strict=True)
            ],
        )

    @cached_property
    def unbeaten_baselines(self) -> dict[str, list[str]]:
        """The baselines that no rival beats significantly, each with the rivals that still might.

        A rival might still win if its confidence interval allows a gain above `SMALL_GAIN`.

        These comparisons are chosen in advance, so Holm's correction covers only them. A
        significant win in `pairs` also counts, because with a control `pairs` may have fewer
        comparisons to correct for. So does a win by the rivals' average.
        """
        shown = pd.concat([self.pairs, swap_sides(self.pairs)])
        unbeaten = {}
        for baseline, rivals in baselines(self.results, self.means).items():
            tests = self.compare([(rival, baseline) for rival in rivals])
            also_shown = shown[(shown.against == baseline) & shown.method.isin(rivals)]
            if BETTER in {*tests.verdict, *also_shown.verdict}:
                continue
            if self._is_beaten_on_average(baseline, rivals):
                continue
            if self.metric.lower_is_better:
                largest_gains, distance_to_perfect = -tests.low, self.means[baseline]
            else:
                largest_gains = tests.high
                distance_to_perfect = self.metric.high - self.means[baseline]
            # A missing interval is NaN, which compares as False and so rules nothing out.
            is_ruled_out = largest_gains <= SMALL_GAIN * distance_to_perfect
            unbeaten[baseline] = list(tests.method[~is_ruled_out])
        return unbeaten

    @cached_property
    def recommended(self) -> str | None:
        """The method to use: the one with the best mean, or the quickest of those that tie.

        Failed runs can flatter a mean, so only the methods with the fewest failures are considered.
        The linear model is preferred if no rival can gain `SMALL_GAIN` on it.
        """
        rows = self.best_first[self.best_first.method.isin(self.means)]
        if rows.empty:
            return None
        rows = rows[rows.failed == rows.failed.min()]
        for method in rows.method:
            is_linear = self.results.provenance.methods[method].role == "linear"
            if is_linear and self.unbeaten_baselines.get(method) == []:
                return method
        best = rows[rows.method.map(self.places) == self.places[rows.method.iloc[0]]]
        return best.method[(best.train_seconds + best.predict_seconds).idxmin()]

    @cached_property
    def by_choice(self) -> pd.DataFrame:
        """With `draws`, each method's mean over the draws that took each value of each choice."""
        draws = pd.DataFrame(self.results.provenance.draws)
        rows = []
        for choice, taken in draws.items():
            for value in sorted(taken.dropna().unique()):
                numbers = taken.index[taken == value]
                for method, scores in self._by_split.items():
                    chosen = scores[scores.index.get_level_values("repeat").isin(numbers)]
                    names = (self.dataset, method, self.record.metric, choice, value)
                    rows.append((*names, chosen.mean(), chosen.count()))
        return pd.DataFrame(rows, columns=CHOICE_COLUMNS)

    def tuned(self, method: str) -> list[tuple[dict[str, Any], int]]:
        """Return what `tune` chose, commonest first, with the number of runs that chose it."""
        counts = Counter(self.scores(method).texts("tuned"))
        return [(json.loads(text), runs) for text, runs in counts.most_common()]

    def _is_beaten_on_average(self, baseline: str, rivals: list[str]) -> bool:
        """Return whether the rivals' average beats a baseline, so that one of them must.

        This is a single test. With few folds, Holm's correction for many rivals can hide even a
        large gain that they all share.
        """
        scores = self._by_split[[baseline, *rivals]].dropna()
        average = scores[rivals].mean(axis="columns")
        terms = [(1 / len(rivals), self._samples[rival]) for rival in rivals]
        terms.append((-1, self._samples[baseline]))
        gain = estimate_weighted_sum(average - scores[baseline], self.record.overlap, terms)
        is_better = better_or_worse(gain.mean, gain.p(), self.metric.lower_is_better) == BETTER
        return is_better and not tied(average.mean(), scores[baseline].mean())

    def _is_tie(self, method: str, rival: str) -> bool:
        return tied(self.means[method], self.means[rival]) or (
            self.places[method] == self.places[rival]
        )

    def _is_testable_variant(self, variant: str, entry: str) -> bool:
        """Return whether a variant can be tested against the entry that it varies.

        If a choice sets the value that the method already has, both have the same runs.
        """
        if entry not in self.means:
            return False
        shared_runs = self.scores(variant).keys & self.scores(entry).keys
        return not shared_runs

    @cached_property
    def _by_split(self) -> pd.DataFrame:
        """A row for each split and a column for each method that has a mean."""
        methods = [method for method in self.record.methods if method in self.means]
        return pd.DataFrame({method: self.scores(method).headline for method in methods})

    @cached_property
    def _samples(self) -> dict[str, RowSample | None]:
        return {method: self.scores(method).sample(self.record.metric) for method in self.means}


def leaderboards(results: Results) -> dict[str, Leaderboard]:
    """Return the leaderboard of each of an experiment's data sets."""
    return {dataset: Leaderboard(results, dataset) for dataset in results.provenance.datasets}


def baselines(results: Results, methods: Collection[str]) -> dict[str, list[str]]:
    """Find the dummy and the linear model among `methods`, and the rivals that should beat each."""
    records = results.provenance.methods
    roles = {name: records[name].role for name in methods if not records[name].choice}
    rivals_of = {}
    for index, role in enumerate(_BASELINE_ROLES):
        baseline = next((name for name in roles if roles[name] == role), None)
        same_or_weaker = _BASELINE_ROLES[: index + 1]
        rivals = [name for name in roles if roles[name] not in same_or_weaker]
        if baseline is not None and rivals:
            rivals_of[baseline] = rivals
    return rivals_of


def varies_choices(results: Results) -> bool:
    """Tell whether an experiment varies its choices one at a time, giving variants of methods."""
    return any(method.choice for method in results.provenance.methods.values())


def is_quick_look(results: Results) -> bool:
    """Tell whether fewer repeats were asked for than the spec calls for."""
    return results.provenance.repeats < results.provenance.full_repeats


def _summary_row(scores: Scores) -> dict[str, object]:
    metric = scores.record.metric
    score, unguarded = scores.score, scores.estimate(metric, unguarded=True)
    low, high = scores.interval(metric)
    headline = scores.headline
    means = ("train_seconds", "predict_seconds", "passes")
    return {
        "dataset": scores.dataset,
        "method": scores.method,
        "metric": metric,
        "mean": score.mean,
        "sd": score.sd,
        "low": low,
        "high": high,
        "runs": scores.finished,
        "planned": scores.planned,
        "failed": scores.failed,
        "unguarded_mean": unguarded.mean,
        "unguarded_sd": unguarded.sd,
        "fell_back": scores.fell_back,
        "scored": score.runs,
        "min": headline.min(),
        "max": headline.max(),
    } | {name: scores.values(name).mean() for name in means}
