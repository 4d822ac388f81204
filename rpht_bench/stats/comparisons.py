"""The effects that a claim is about: of each pair of methods on each data set, and pooled."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from math import copysign, isfinite, isnan, nan
from statistics import fmean

import pandas as pd

from rpht_bench.reproduction.published import contents, printed_value
from rpht_bench.stats.claim_model import Claim, Comparisons
from rpht_bench.stats.estimates import Estimate, average, estimate, relative_fall
from rpht_bench.stats.scores import NO_VALUES, Scores
from rpht_bench.stats.verdicts import NOT_RUN
from rpht_bench.tasks.metrics import METRICS

ScoresOf = Callable[[str, str], Scores | None]  # by data set and method

# Too small to matter: one point of a metric that is a share, and otherwise this much of the rival.
MARGIN_PCT = 5.0


@dataclass(frozen=True)
class Comparison:
    """Of one method with one rival on one data set, or the average of several such."""

    datasets: tuple[str, ...]
    methods: tuple[str, ...]
    rivals: tuple[str, ...]
    metric: str
    expect: str
    fall_pct: float | None  # if given, the effect is a relative fall and not a difference
    effect: Estimate = field(default_factory=Estimate)
    printed: float = nan  # the same effect, from the papers' tables
    margin: float = nan
    fell_back: float = nan
    missing: tuple[str, ...] = ()  # data sets that an average still lacks
    parts: dict[str, Estimate] = field(default_factory=dict)  # of an average, by data set
    # Set by `claims.judged`:
    verdict: str = NOT_RUN
    p: float = nan  # the one that the verdict goes by

    @property
    def side(self) -> int:
        """1 if the claim wants the effect below its boundary, −1 if above."""
        if self.fall_pct is not None or self.expect == "higher":
            return -1
        if self.expect == "no effect":  # the nearer margin
            return int(copysign(1, self.effect.mean))
        if self.expect == "no worse" and self.metric in METRICS:
            return int(METRICS[self.metric].loss(1))
        return 1

    @property
    def boundary(self) -> float:
        if self.fall_pct is not None:
            return self.fall_pct and self.fall_pct - self.margin
        return self.side * self.margin if self.expect.startswith("no ") else 0.0

    @property
    def excess(self) -> float:
        """How far the effect lies on the wrong side: a negative one bears the claim out."""
        return self.side * (self.effect.mean - self.boundary)

    @property
    def raw_p(self) -> float:
        return nan if self.missing else self.effect.p(self.boundary)

    @property
    def claims_a_gain(self) -> bool:
        return self.fall_pct is not None or not self.expect.startswith("no ")

    @property
    def falls_short(self) -> bool:
        """Whether the whole interval is of less gain than was printed."""
        ends = (self.side * (end - self.printed) for end in (self.effect.low, self.effect.high))
        return self.claims_a_gain and self.side * self.printed < 0 and min(ends) > 0

    @property
    def is_real_but_smaller(self) -> bool:
        is_real = max(self.side * self.effect.low, self.side * self.effect.high) < 0
        return is_real and self.falls_short and not self.missing

    @property
    def without_best_part(self) -> "Comparison":
        """An average, less the data set that does most for the claim."""
        best = min(self.parts, key=lambda name: self.side * self.parts[name].mean)
        others = {name: part for name, part in self.parts.items() if name != best}
        effect = average(list(others.values()))
        return replace(self, datasets=tuple(others), parts=others, effect=effect)


@dataclass(frozen=True, eq=False)
class Pair:
    """A single comparison, with the effect in each run so that it can be pooled."""

    comparison: Comparison
    effects: pd.Series
    overlap: float = 0.0


def pairs(claim: Claim, scores_of: ScoresOf, unguarded: bool) -> Iterator[Pair]:
    def values(sample: Scores, metric: str) -> pd.Series:
        return sample.own(metric) if unguarded else sample.values(metric)

    for asked in claim.compare:
        for dataset, method, rival in asked.pairs():
            named = rival or str(asked.against_metric or asked.against_fact)
            ours, theirs = scores_of(dataset, method), scores_of(dataset, rival or method)
            fact = ours.record.facts.get(str(asked.against_fact), nan) if ours else nan
            single = Comparison(
                *((dataset,), (method,), (named,), asked.metric, asked.expect, claim.fall_pct),
                printed=_printed_effect(claim, asked, (dataset, method, rival), fact),
                margin=_margin(claim, asked.metric, nan),
            )
            if not (ours and theirs):
                yield Pair(single, NO_VALUES)
                continue
            a, b = values(ours, asked.metric), values(theirs, asked.against_metric or asked.metric)
            if asked.against_fact:
                b = pd.Series(fact, a.index)
            effects = a - b if claim.fall_pct is None else relative_fall(a, b)
            if effects.hasnans:  # splits that only one of them finished
                effects = effects.dropna()
            single = replace(
                single,
                effect=estimate(effects, ours.record.overlap),
                margin=_margin(claim, asked.metric, estimate(b, 0).mean),
                fell_back=ours.fell_back,
            )
            yield Pair(single, effects, ours.record.overlap)


def averages(found: Iterable[Pair], for_each: Sequence[str]) -> list[Comparison]:
    """Pool all that measure the same thing, except along the axes of `for_each`."""
    groups = defaultdict(list)
    for pair in found:
        single = pair.comparison
        axes = {"method": single.methods, "against": single.rivals}
        groups[single.metric, single.expect, *(axes[axis] for axis in for_each)].append(pair)
    return [_average(group) for group in groups.values()]


def _average(group: list[Pair]) -> Comparison:
    """Data sets weigh the same. Pairs on one share its splits, so they are averaged run by run."""
    by_dataset = defaultdict(list)
    for pair in group:
        by_dataset[pair.comparison.datasets[0]].append(pair)
    ran = {name: own for name, own in by_dataset.items() if all(len(p.effects) for p in own)}

    def pooled(value: Callable[[Comparison], float]) -> float:
        return fmean(
            fmean(value(p.comparison) for p in own) for own in (ran or by_dataset).values()
        )

    parts = {name: _mean_over_pairs(own) for name, own in ran.items()}
    singles = [pair.comparison for pair in group]
    return replace(
        singles[0],
        datasets=tuple(by_dataset),
        methods=tuple(dict.fromkeys(each.methods[0] for each in singles)),
        rivals=tuple(dict.fromkeys(each.rivals[0] for each in singles)),
        effect=average(list(parts.values())),
        parts=parts,
        printed=pooled(lambda each: each.printed),
        margin=pooled(lambda each: each.margin),
        fell_back=pooled(lambda each: each.fell_back),
        missing=tuple(name for name in by_dataset if name not in ran),
    )


def _mean_over_pairs(own: list[Pair]) -> Estimate:
    if len(own) == 1:
        return own[0].comparison.effect
    total = sum((pair.effects for pair in own[1:]), start=own[0].effects)
    return estimate(total.dropna().to_numpy() / len(own), own[0].overlap)


def _margin(claim: Claim, metric: str, rival_mean: float) -> float:
    if claim.margin is not None:
        return claim.margin
    if claim.fall_pct is not None:  # a fall of a given size gets no allowance unless it asks
        return 0.0 if claim.fall_pct else MARGIN_PCT
    known = METRICS.get(metric.removeprefix("unguarded_").removeprefix("unvoted_"))
    return (
        known.high / 100 if known and isfinite(known.high) else MARGIN_PCT / 100 * abs(rival_mean)
    )


def _printed_effect(
    claim: Claim, asked: Comparisons, names: tuple[str, str, str], fact: float
) -> float:
    if not claim.experiments:  # a user's own
        return nan
    dataset, method, rival = names
    theirs = rival or method, asked.against_metric or asked.metric
    a, b = _printed_pair(
        contents().printed_as.get(dataset, dataset), (method, asked.metric), theirs
    )
    if asked.against_fact:
        b = fact
    return a - b if claim.fall_pct is None else 100 * (1 - a / b)


@cache
def _printed_pair(dataset: str, *sides: tuple[str, str]) -> list[float]:
    """From the first table that prints both (method, metric), or else from the first of each."""
    printed = [[printed_value(t, dataset, *side) for side in sides] for t in contents().tables]
    firsts = [next((x for x in side if not isnan(x)), nan) for side in zip(*printed, strict=True)]
    return next((both for both in printed if not isnan(sum(both))), firsts)
