"""Test each claim of experiments/published/claims.yaml by the rules of docs/statistics.md."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from math import isnan, nan

import pandas as pd

from rpht_bench.analysis.evidence import Evidence
from rpht_bench.analysis.published import Claim, Comparisons, claims, label
from rpht_bench.analysis.sample import Sample
from rpht_bench.analysis.statistics import ALPHA, Estimate, average, estimate, holm, relative_fall
from rpht_bench.report.text_table import TextCell, TextRow, TextTable
from rpht_bench.report.wording import NOT_RUN, interval, listed, number, p_value, share

MARGIN = 1.0  # points of error that "no worse" and "no effect" forgive
VERDICTS = ("holds", "refuted", "inconclusive", NOT_RUN)
CSV_COLUMNS = (
    *("claim", "source", "dataset", "effect", "low", "high", "p", "verdict", "method", "against"),
    *("metric", "expected", "reading", "runs", "fell_back", "claim_verdict", "statement"),
)


@dataclass(frozen=True)
class Comparison:
    dataset: str
    method: str
    against: str
    metric: str
    expected: str
    effect: Estimate
    excess: float  # how far the effect lies beyond what is claimed: negative bears the claim out
    p: float  # against an excess of zero
    fell_back: float = nan

    @property
    def verdict(self) -> str:
        if not self.effect.runs:
            return NOT_RUN
        if self.p < ALPHA:
            return "holds" if self.excess < 0 else "refuted"
        return "inconclusive"


@dataclass(frozen=True)
class Reading:
    """A claim's comparisons, with the guard or without it: one family for Holm's correction."""

    name: str
    comparisons: list[Comparison]
    one_suffices: bool

    @property
    def verdict(self) -> str:
        verdicts = {each.verdict for each in self.comparisons}
        decisive = "holds" if self.one_suffices else "refuted"
        if decisive in verdicts:
            return decisive
        return verdicts.pop() if len(verdicts) == 1 else "inconclusive"

    @property
    def finding(self) -> str:
        """The verdicts in a sentence."""
        if self.verdict == NOT_RUN:
            return "Not run."
        made = [each for each in self.comparisons if each.effect.runs]
        if len(self.comparisons) == 1 or self.one_suffices:
            best = min(made, key=lambda each: each.excess)
            where = f", on {label(best.dataset)}" * self.one_suffices
            reach = interval(best.effect.low, best.effect.high)
            noun = ("largest " * self.one_suffices) + _effect_name(best)
            reach = f" (95% interval {reach})" * (not isnan(best.effect.low))
            return f"The {noun} is {number(best.effect.mean)}{reach}{where}."
        phrases = {"holds": "borne out", "refuted": "contradicted", "inconclusive": "undecided"}
        parts = []
        for verdict in VERDICTS:
            if chosen := [each for each in self.comparisons if each.verdict == verdict]:
                where = self._where(chosen) * (verdict in ("holds", "refuted"))
                parts.append(f"{len(chosen)} {phrases.get(verdict, verdict)}{where}")
        count = len(self.comparisons)
        if len(parts) == 1:
            every = "Both" if count == 2 else f"All {count}"
            return f"{every} comparisons are {parts[0].partition(' ')[2]}."
        return f"Of {count} comparisons: {'; '.join(parts)}."

    def _where(self, chosen: list[Comparison]) -> str:
        """Their data sets; and their rivals too, where a data set has it both ways."""
        held, refuted = (
            {each.dataset for each in self.comparisons if each.verdict == verdict}
            for verdict in ("holds", "refuted")
        )
        rivals = f" against {listed(label(each.against) for each in chosen)}"
        return f" on {listed(label(each.dataset) for each in chosen)}" + rivals * bool(
            held & refuted
        )

    @property
    def rule(self) -> str:
        """What a comparison must show, in a sentence."""
        expected = self.comparisons[0].expected
        wanted = {
            "lower": "below 0",
            "higher": "above 0",
            "no worse": f"below {MARGIN:+g}",
            "no effect": f"within ±{MARGIN:g}",
        }.get(expected, expected)
        where = "in some row" if self.one_suffices else "in every row"
        return f"The claim needs the {_effect_name(self.comparisons[0])} to be {wanted} {where}."

    @property
    def grid(self) -> TextTable:
        first = self.comparisons[0]
        guarded = not all(isnan(each.fell_back) for each in self.comparisons)
        heads = ["Method", "Against", _effect_name(first).capitalize(), "95% interval", "p"]
        rows, previous = [], ""
        for each in sorted(self.comparisons, key=lambda each: each.dataset):
            effect = each.effect
            texts = [label(each.method), label(each.against), number(effect.mean, sign="+")]
            texts += [interval(effect.low, effect.high), p_value(each.p), str(effect.runs)]
            cells = [
                *map(TextCell, texts + [share(each.fell_back)] * guarded),
                TextCell("", each.verdict),
            ]
            rows.append(TextRow([label(each.dataset) * (each.dataset != previous)], cells))
            previous = each.dataset
        return TextTable(["Data set"], [*heads, "Runs", *["Fell back"] * guarded, "Verdict"], rows)


@dataclass(frozen=True)
class Finding:
    name: str
    claim: Claim
    readings: list[Reading]
    sources: list[str]

    @property
    def verdict(self) -> str:
        return self.readings[0].verdict


def findings(evidence: Evidence) -> list[Finding]:
    return [examine(name, claim, evidence) for name, claim in claims().items()]


def examine(name: str, claim: Claim, evidence: Evidence) -> Finding:
    readings = []
    for reading in claim.readings:
        pairs = list(_pairs(claim, evidence, unguarded=reading == "unguarded"))
        if claim.fall_pct is None:
            made = [_difference(pair) for pair in pairs]
        elif claim.over == "average":
            made = [_average_fall(pairs, claim.fall_pct)]
        else:
            made = [_fall(pair, claim.fall_pct) for pair in pairs]
        adjusted = holm([each.p for each in made])
        made = [replace(each, p=p) for each, p in zip(made, adjusted, strict=True)]
        readings.append(Reading(reading, made, one_suffices=claim.over == "best"))
    datasets = (dataset for asked in claim.compare for dataset in asked.datasets)
    sources = filter(None, (evidence.holding(claim.experiments, dataset) for dataset in datasets))
    return Finding(name, claim, readings, list(dict.fromkeys(each.name for each in sources)))


def as_frame(found: Sequence[Finding]) -> pd.DataFrame:
    rows = [
        (
            *(finding.name, finding.claim.source, each.dataset),
            *(each.effect.mean, each.effect.low, each.effect.high, each.p, each.verdict),
            *(each.method, each.against, each.metric, each.expected, reading.name),
            *(each.effect.runs, each.fell_back, reading.verdict, finding.claim.statement),
        )
        for finding in found
        for reading in finding.readings
        for each in reading.comparisons
    ]
    return pd.DataFrame(rows, columns=CSV_COLUMNS)


@dataclass(frozen=True, eq=False)
class _Pair:
    asked: Comparisons
    dataset: str
    method: str
    against: str
    ours: pd.Series
    theirs: pd.Series
    overlap: float = 0.0
    fell_back: float = nan


def _pairs(claim: Claim, evidence: Evidence, unguarded: bool) -> Iterator[_Pair]:
    def values(sample: Sample, metric: str) -> pd.Series:
        own = sample.unguarded(metric)
        return own if unguarded and len(own) else sample.values(metric)

    for asked in claim.compare:
        for dataset, method, rival in product(asked.datasets, asked.methods, asked.against or [""]):
            names = (asked, dataset, method, rival or str(asked.against_metric))
            ours = evidence.sample(claim.experiments, dataset, method)
            theirs = evidence.sample(claim.experiments, dataset, rival or method)
            if ours and theirs:
                a = values(ours, asked.metric)
                b = values(theirs, asked.against_metric or asked.metric)
                yield _Pair(*names, a, b, ours.record.overlap, ours.fell_back)
            else:
                yield _Pair(*names, pd.Series(dtype=float), pd.Series(dtype=float))


def _difference(pair: _Pair) -> Comparison:
    effect = estimate((pair.ours - pair.theirs).dropna(), pair.overlap)
    side, boundary = {
        "lower": (1, 0.0),
        "higher": (-1, 0.0),
        "no worse": (1, MARGIN),
        "no effect": (-1, -MARGIN) if effect.mean < 0 else (1, MARGIN),  # the nearer margin
    }[pair.asked.expect]
    names = (pair.dataset, pair.method, pair.against, pair.asked.metric, pair.asked.expect)
    excess = side * (effect.mean - boundary)
    return Comparison(*names, effect, excess, effect.p(boundary), pair.fell_back)


def _fall(pair: _Pair, claimed: float, effect: Estimate | None = None) -> Comparison:
    effect = effect or estimate(relative_fall(pair.ours, pair.theirs), pair.overlap)
    names = (pair.dataset, pair.method, pair.against, "relative_fall_pct", f"at least {claimed:g}")
    return Comparison(*names, effect, claimed - effect.mean, effect.p(claimed), pair.fell_back)


def _average_fall(pairs: list[_Pair], claimed: float) -> Comparison:
    """Pairs on one data set share their runs' seeds, so they are averaged run by run first."""
    parts = []
    for dataset in dict.fromkeys(pair.dataset for pair in pairs):
        own = [pair for pair in pairs if pair.dataset == dataset]
        falls = pd.DataFrame({i: relative_fall(p.ours, p.theirs) for i, p in enumerate(own)})
        parts.append(estimate(falls.dropna().mean(axis="columns"), own[0].overlap))
    whole = replace(
        pairs[0],
        dataset="average",
        method=listed(pair.method for pair in pairs),
        against=listed(pair.against for pair in pairs),
        fell_back=sum(pair.fell_back for pair in pairs) / len(pairs),
    )
    return _fall(whole, claimed, average(parts))


def _effect_name(comparison: Comparison) -> str:
    if comparison.metric == "relative_fall_pct":
        return "fall in error (%)"
    return f"difference in {label(comparison.metric).lower()}"
