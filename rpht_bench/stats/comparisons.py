"""The effects that a claim is about: of each pair of methods on each data set, and pooled."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import copysign, exp, isfinite, log, nan
from statistics import fmean
from typing import Any, Literal

import numpy as np
import pandas as pd

from rpht_bench.stats.claim_model import Claim, ComparisonGroup
from rpht_bench.stats.estimates import Estimate
from rpht_bench.stats.paired import paired_effects
from rpht_bench.stats.pooling import RunEffects, over_datasets, over_draws, over_runs
from rpht_bench.stats.scores import Scores, without_prefixes
from rpht_bench.stats.verdicts import NOT_RUN
from rpht_bench.tasks.metrics import METRICS, Metric

# An effect is too small to matter below one point of a metric that is a share, and otherwise below
# this percentage of the rival's value.
MARGIN_PCT = 5.0
# A run has diverged if it gets less than this share of the way from guessing to a perfect score.
LEAST_SKILL = 0.1
# A data set is left out if fewer draws than this remain in which its baseline did not diverge.
FEWEST_DRAWS = 5

Side = tuple[str, str]  # a method and one of its metrics


@dataclass(frozen=True)
class Study:
    """The runs on which a claim is tested, and the way to test them."""

    name: str
    scores: Callable[[str, str], Scores | None]  # by data set and method; None if not planned
    over: Literal["runs", "draws", "datasets"] = "runs"  # what the test treats as a sample
    corrected: bool = True  # whether to allow for other samples of the data, or hold them fixed
    # The values that a paper prints for two sides on a data set.
    printed: Callable[[str, Side, Side], tuple[float, float]] = lambda *_: (nan, nan)
    # Whether a draw is set aside when this rival diverges on this data set.
    is_baseline: Callable[[str, str], bool] = lambda *_: True


@dataclass(frozen=True)
class Rule:
    """What a claim needs of an effect."""

    metric: str
    expect: Literal["lower", "higher", "no worse", "no effect"]
    scale: Literal["difference", "gain", "ratio"]  # a gain is in per cent; a ratio is in logs
    size: float  # how large the effect is claimed to be
    margin: float

    @property
    def claims_a_difference(self) -> bool:
        return self.expect in ("lower", "higher")

    @property
    def wants_lower(self) -> bool:
        """Whether the claim gains as the method's value goes down."""
        if self.claims_a_difference:
            return self.expect == "lower"
        return metric_named(self.metric).lower_is_better

    def side(self, effect: float) -> int:
        """Return 1 if the claim needs this effect to lie below its boundary, and −1 if above."""
        if self.expect == "no effect":  # the nearer margin is the boundary
            return int(copysign(1, effect))
        return 1 if self.wants_lower and self.scale != "gain" else -1

    def boundary(self, effect: float) -> float:
        """Return the value that an effect must pass for the claim to hold."""
        if not self.claims_a_difference:
            return self.side(effect) * self.margin
        if self.scale == "gain" and self.size:  # a gain of a given size may miss it by the margin
            return self.size - self.margin
        return self.size

    def excess(self, effect: float) -> float:
        """Return how far an effect lies on the wrong side. A negative excess supports the claim."""
        return self.side(effect) * (effect - self.boundary(effect))

    def shown(self, effect: float) -> float:
        """Return an effect in the units that pages and files use."""
        return exp(min(effect, 700)) if self.scale == "ratio" else effect  # exp(710) overflows

    def effect_of(self, value: float, rival: float) -> float:
        """Return the effect of one value against its rival. Dividing by 0 raises no error."""
        with np.errstate(all="ignore"):
            return float(self.effects_of(np.array(value), np.array(rival)))

    def effects_of(self, values: Any, rivals: Any) -> Any:
        """Return the effect of each value against its rival, for arrays or Series."""
        if self.scale == "ratio":
            return np.log(values / rivals)
        if self.scale == "gain":
            return (100 if self.wants_lower else -100) * (rivals - values) / abs(rivals)
        return values - rivals


@dataclass(frozen=True, eq=False)
class Comparison:
    """One method against one rival on one data set, or the average of several such."""

    datasets: tuple[str, ...]
    methods: tuple[str, ...]
    rivals: tuple[str, ...]
    rule: Rule
    by_dataset: Mapping[str, RunEffects] = field(default_factory=dict)
    effect: Estimate = field(default_factory=Estimate)
    printed: float = nan  # the same effect, worked out from the papers' tables
    missing: tuple[str, ...] = ()  # the data sets that have no finished runs yet
    diverged: frozenset[int] = frozenset()  # the draws in which a baseline diverged
    fell_back: float = nan
    # Only a single comparison has these. Each is the method's value, then the rival's.
    means: tuple[float, float] = (nan, nan)
    printed_means: tuple[float, float] = (nan, nan)
    # `claims.judge` sets these. This p-value has Holm's correction where that applies.
    verdict: str = NOT_RUN
    p: float = nan

    @property
    def side(self) -> int:
        return self.rule.side(self.effect.mean)

    @property
    def boundary(self) -> float:
        return self.rule.boundary(self.effect.mean)

    @property
    def excess(self) -> float:
        return self.rule.excess(self.effect.mean)

    @property
    def raw_p(self) -> float:
        return nan if self.missing else self.effect.p(self.boundary)

    @property
    def falls_short(self) -> bool:
        """Whether the whole interval shows less of an effect than was printed."""
        if not (self.rule.claims_a_difference and self.side * self.printed < 0):
            return False
        ends = (self.effect.low, self.effect.high)
        return all(self.side * (end - self.printed) > 0 for end in ends)


def metric_named(column: str) -> Metric:
    """Describe a column of runs.csv. An unknown one, such as a cost, is better when lower."""
    name = without_prefixes(column)
    if name not in METRICS and name.endswith("error_pct"):
        return METRICS["error_pct"]
    return METRICS.get(name, Metric(column))


def estimate_effect(
    by_dataset: Mapping[str, RunEffects], study: Study, draws: Sequence[Mapping[str, str]]
) -> Estimate:
    """Pool the effects on some data sets in the way that the study asks for."""
    if not by_dataset:
        return Estimate()
    if study.over == "draws":
        return over_draws(by_dataset, draws).mean
    return over_datasets(by_dataset) if study.over == "datasets" else over_runs(by_dataset)


def single_comparisons(claim: Claim, study: Study, unguarded: bool) -> list[Comparison]:
    """Collect the runs of each pair of methods on each data set. No effect is estimated yet."""
    comparisons = {}
    for group in claim.compare:
        for pair in group.pairs():
            key = *pair, group.metric, group.against_metric, group.against_fact, group.expect
            comparisons[key] = _single_comparison(claim, group, pair, study, unguarded)
    return list(comparisons.values())


def pooled_comparisons(singles: Sequence[Comparison], for_each: Sequence[str]) -> list[Comparison]:
    """Pool the comparisons that measure the same thing, except along the axes of `for_each`."""
    groups = defaultdict(list)
    for single in singles:
        axes = {"method": single.methods, "against": single.rivals}
        key = single.rule.metric, single.rule.expect, *(axes[axis] for axis in for_each)
        groups[key].append(single)
    return [_pool(group) for group in groups.values()]


def _pool(singles: list[Comparison]) -> Comparison:
    on_dataset = defaultdict(list)
    for single in singles:
        on_dataset[single.datasets[0]].append(single)
    by_dataset = {}
    for dataset, pairs in on_dataset.items():
        usable = [pair.by_dataset[dataset] for pair in pairs if pair.by_dataset]
        if usable and not any(pair.missing for pair in pairs):
            by_dataset[dataset] = RunEffects.mean_of(usable)

    def mean_over_datasets(value: Callable[[Comparison], float]) -> float:
        return fmean(fmean(map(value, on_dataset[name])) for name in by_dataset or on_dataset)

    return Comparison(
        datasets=tuple(on_dataset),
        methods=tuple(dict.fromkeys(single.methods[0] for single in singles)),
        rivals=tuple(dict.fromkeys(single.rivals[0] for single in singles)),
        rule=replace(singles[0].rule, margin=mean_over_datasets(lambda pair: pair.rule.margin)),
        by_dataset=by_dataset,
        printed=mean_over_datasets(lambda pair: pair.printed),
        missing=tuple(dict.fromkeys(name for single in singles for name in single.missing)),
        diverged=frozenset().union(*(single.diverged for single in singles)),
        fell_back=mean_over_datasets(lambda pair: pair.fell_back),
    )


def _single_comparison(
    claim: Claim, group: ComparisonGroup, pair: tuple[str, str, str], study: Study, unguarded: bool
) -> Comparison:
    dataset, method, rival = pair
    rival_metric = group.against_metric or group.metric
    scores, rival_scores = study.scores(dataset, method), study.scores(dataset, rival or method)
    fact = scores.record.facts.get(str(group.against_fact), nan) if scores else nan
    printed = study.printed(dataset, (method, group.metric), (rival or method, rival_metric))
    if group.against_fact:
        printed = printed[0], fact
    rule = _rule(claim, group)
    comparison = Comparison(
        datasets=(dataset,),
        methods=(method,),
        rivals=(rival or str(group.against_metric or group.against_fact),),
        rule=rule,
        printed=rule.effect_of(*printed),
        printed_means=printed,
        missing=(dataset,),
    )
    if not (scores and rival_scores):
        return comparison

    if unguarded:
        values = scores.without_guard(group.metric)
        rival_values = rival_scores.without_guard(rival_metric)
    else:
        values, rival_values = scores.values(group.metric), rival_scores.values(rival_metric)
    if group.against_fact:
        rival_values = pd.Series(fact, values.index, dtype=float)
    diverged: frozenset[int] = frozenset()
    if study.over == "draws" and rival and study.is_baseline(dataset, rival):
        diverged = _diverged_draws(rival_scores, group.metric)
        rival_values = rival_values[~rival_values.index.get_level_values("repeat").isin(diverged)]
    values, rival_values = values.align(rival_values, join="inner")
    if not len(values) and not diverged:
        return comparison

    means = float(values.mean()), float(rival_values.mean())
    rule = _rule(claim, group, means[1])
    effects, weights = _run_effects(rule, values, rival_values, study)
    run_effects = RunEffects(effects)
    if study.corrected:
        rival_sample = None if group.against_fact else rival_scores.sample(rival_metric)
        terms = [(weights[0], scores.sample(group.metric)), (weights[1], rival_sample)]
        run_effects = RunEffects(effects, scores.record.overlap, terms)
    is_usable = len(effects) >= (FEWEST_DRAWS if diverged else 1)
    return replace(
        comparison,
        rule=rule,
        by_dataset={dataset: run_effects} if is_usable else {},
        missing=(),
        diverged=diverged,
        fell_back=scores.fell_back,
        means=means,
    )


def _run_effects(
    rule: Rule, values: pd.Series, rivals: pd.Series, study: Study
) -> tuple[pd.Series, tuple[float, float]]:
    """Return the effect in each run, and how much it moves with each of the two means."""
    effects, weights = paired_effects(values, rivals, relative=rule.scale == "gain")
    with np.errstate(all="ignore"):
        if rule.scale == "ratio":
            is_defined = (values > 0) & (rivals > 0)
            weights = 1 / np.float64(values.mean()), -1 / np.float64(rivals.mean())
            return rule.effects_of(values[is_defined], rivals[is_defined]), weights
        if rule.scale == "gain" and study.over == "draws":  # each draw has a gain of its own
            return rule.effects_of(values[rivals != 0], rivals[rivals != 0]), weights
    if rule.scale == "gain" and not rule.wants_lower:  # the gain is a rise, not a reduction
        return -effects, weights
    return effects, weights


def _rule(claim: Claim, group: ComparisonGroup, rival_mean: float = nan) -> Rule:
    """Work out what a claim needs. For an unbounded metric, `rival_mean` sets the margin."""
    metric = metric_named(group.metric)
    expect = group.expect
    if expect == "better" or expect == "worse":
        expect = "lower" if (expect == "better") == metric.lower_is_better else "higher"
    if claim.ratio is not None:
        margin = log(1 + (claim.margin or MARGIN_PCT) / 100)
        return Rule(group.metric, expect, "ratio", log(claim.ratio), margin)
    if claim.fall_pct is not None:  # a gain of a given size gets no allowance unless it asks
        margin = claim.margin or (0.0 if claim.fall_pct else MARGIN_PCT)
        return Rule(group.metric, expect, "gain", claim.fall_pct, margin)
    margin = metric.high / 100 if isfinite(metric.high) else MARGIN_PCT / 100 * abs(rival_mean)
    return Rule(group.metric, expect, "difference", 0.0, claim.margin or margin)


def _diverged_draws(scores: Scores, metric: str) -> frozenset[int]:
    """Return the draws in which a method failed, overflowed or did little better than guess."""
    runs = scores.results.runs
    runs = runs[(runs.dataset == scores.dataset) & (runs.method == scores.method)]
    failed = runs["repeat"][runs.status != "ok"]
    skill = _skill(scores, metric)
    poor = skill[skill < LEAST_SKILL].index.get_level_values("repeat")
    overflowed = scores.headline[np.isinf(scores.headline)].index.get_level_values("repeat")
    return frozenset(int(draw) for draw in [*failed, *poor, *overflowed])


def _skill(scores: Scores, metric: str) -> pd.Series:
    """Score each run from 0, for ignoring the inputs, to 1, for making no mistakes."""
    if metric == "auc":  # a model can rank well and still always answer the commonest class
        return 2 * scores.values("auc") - 1
    if scores.record.task == "classification":
        chance = 100 * (1 - 1 / scores.record.facts["classes"])
        return 1 - scores.values("balanced_error_pct") / chance
    return scores.values("adjusted_rand" if scores.record.task == "clustering" else "r2")
