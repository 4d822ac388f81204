"""The verdict on a claim, by the rules of docs/statistics.md."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from math import isnan, nan

import pandas as pd

from rpht_bench.reproduction.published import claims
from rpht_bench.reproduction.result_sets import ResultSet, scores_of
from rpht_bench.results.folder import Results
from rpht_bench.stats import verdicts
from rpht_bench.stats.claim_model import Claim
from rpht_bench.stats.comparisons import Comparison, ScoresOf, averages, pairs
from rpht_bench.stats.estimates import ALPHA, holm
from rpht_bench.stats.verdicts import FAILING, HOLDS, INCONCLUSIVE, NEGLIGIBLE, NOT_RUN, REFUTED

VERDICT_COLUMNS = ("claim", "source", "statement", "setup", "effect", "low", "high", "p", "verdict")
COMPARISON_COLUMNS = (
    *("claim", "source", "dataset", "effect", "low", "high", "p", "verdict", "method", "against"),
    *("metric", "expected", "reading", "runs", "fell_back", "claim_verdict", "statement"),
    *("raw_p", "printed"),
)


@dataclass(frozen=True)
class ClaimResult:
    """A claim as tested in one setup, with the guard or without it."""

    name: str
    claim: Claim
    setup: str
    reading: str
    tests: list[Comparison]  # what the verdict rests on
    singles: list[Comparison]  # what went into them, if they are averages
    sources: list[str]  # the folders of the runs

    @property
    def verdict(self) -> str:
        found = {each.verdict for each in self.tests}
        if len(found) == 1:
            return found.pop()
        if self.claim.over != "best":
            return next((verdict for verdict in FAILING if verdict in found), INCONCLUSIVE)
        if HOLDS in found:
            return HOLDS
        return NEGLIGIBLE if found <= set(FAILING) else INCONCLUSIVE

    @property
    def deciding(self) -> Comparison:
        """The test that stands for the claim: its weakest, or its best where one suffices."""
        made = [each for each in self.tests if each.effect.runs]
        alike = [each for each in made if each.verdict == self.verdict]
        pick = min if self.claim.over == "best" else max
        return pick(alike or made or self.tests, key=lambda each: each.excess)

    @property
    def rests_on(self) -> tuple[str, Comparison] | None:
        """The one data set without which a general gain would not hold, and the average then."""
        test = self.deciding
        if self.verdict != HOLDS or not test.claims_a_gain or len(test.parts) < 3:
            return None
        rest = test.without_best_part
        [dataset] = set(test.datasets) - set(rest.datasets)
        return None if rest.excess < 0 and rest.raw_p < ALPHA else (dataset, rest)

    @property
    def is_complete(self) -> bool:
        return all(each.effect.runs for each in self.tests + self.singles)

    @property
    def is_tested(self) -> bool:
        """Whether its verdict is more than a lack of runs."""
        return self.is_complete or self.verdict in (HOLDS, *FAILING)

    @property
    def is_guarded(self) -> bool:
        return not all(isnan(each.fell_back) for each in self.tests + self.singles)


def evaluate(name: str, claim: Claim, setup: str, samples: ScoresOf) -> list[ClaimResult]:
    """A finding for each reading. The first gives the verdict; others need a guard to differ."""
    used = filter(None, (samples(*names) for names in sorted(claim.names())))
    sources = list(dict.fromkeys(sample.results.name for sample in used))
    found: list[ClaimResult] = []
    for reading in claim.readings:
        made = list(pairs(claim, samples, unguarded=reading == "unguarded"))
        tests, singles = judged([pair.comparison for pair in made], claim.over == "best"), []
        if claim.over == "average":
            tests, singles = judged(averages(made, claim.for_each), one_suffices=False), tests
        found.append(ClaimResult(name, claim, setup, reading, tests, singles, sources))
        if not found[0].is_guarded:
            break
    return found


def judged(family: Sequence[Comparison], one_suffices: bool) -> list[Comparison]:
    """Holm's correction applies to the verdicts that one test could force on the whole claim."""
    raw = [each.raw_p for each in family]
    raw_small = [_p_negligible(each) for each in family]
    small = raw_small if one_suffices else holm(raw_small)
    found = []
    for each, corrected, p_small in zip(family, holm(raw), small, strict=True):
        in_favour = each.excess < 0
        p = corrected if in_favour == one_suffices else each.raw_p
        if not each.effect.runs:
            verdict = NOT_RUN
        elif p_small < ALPHA and (each.falls_short or (isnan(each.printed) and not p < ALPHA)):
            verdict = NEGLIGIBLE
        elif p < ALPHA:
            verdict = HOLDS if in_favour else REFUTED
        else:
            verdict = INCONCLUSIVE
        found.append(replace(each, verdict=verdict, p=p))
    return found


def _p_negligible(comparison: Comparison) -> float:
    """Only a claim of some gain, of no given size, can fail by being negligible."""
    if comparison.missing or comparison.boundary != 0:
        return nan
    return comparison.effect.p_within(comparison.margin)


def evaluate_papers_claims(evidence: ResultSet) -> dict[str, list[ClaimResult]]:
    return {
        name: evaluate(name, claim, evidence.name, partial(evidence.sample, claim.experiments))
        for name, claim in claims().items()
    }


def evaluate_user_claims(results: Results) -> dict[str, list[ClaimResult]]:
    """On the claims that a user's spec names, from that experiment's runs alone."""
    record = results.provenance
    setup = ResultSet(record.setup, record.variant).name
    own = {name: Claim(**entry | {"experiments": []}) for name, entry in record.claims.items()}
    return {
        name: evaluate(name, claim, setup, partial(scores_of, results))
        for name, claim in own.items()
    }


def outcome(verdict: str) -> str:
    """A verdict, with the two ways of failing as one."""
    return REFUTED if verdict in FAILING else verdict


def headline(by_setup: Sequence[ClaimResult]) -> str:
    outcomes = {outcome(finding.verdict) for finding in by_setup}
    if not all(finding.is_tested for finding in by_setup):
        return NOT_RUN if outcomes == {NOT_RUN} else verdicts.NEEDS_BOTH
    if len(outcomes) > 1:
        return verdicts.DEPENDS
    return {
        HOLDS: verdicts.HOLDS_IN_BOTH,
        REFUTED: verdicts.FAILS_IN_BOTH,
        INCONCLUSIVE: verdicts.INCONCLUSIVE_IN_BOTH,
    }[outcomes.pop()]


def verdicts_frame(found: Iterable[ClaimResult]) -> pd.DataFrame:
    rows = [
        (
            *(each.name, each.claim.source, each.claim.statement, each.setup),
            *(test.effect.mean, test.effect.low, test.effect.high, test.p, each.verdict),
        )
        for each in found
        for test in [each.deciding]
    ]
    return pd.DataFrame(rows, columns=VERDICT_COLUMNS)


def comparisons_frame(found: Iterable[ClaimResult]) -> pd.DataFrame:
    rows = [
        _comparison_row(finding, each, dataset)
        for finding in found
        for each, dataset in [
            *((test, "average" if finding.singles else test.datasets[0]) for test in finding.tests),
            *((single, single.datasets[0]) for single in finding.singles),
        ]
    ]
    return pd.DataFrame(rows, columns=COMPARISON_COLUMNS)


def _comparison_row(finding: ClaimResult, each: Comparison, dataset: str) -> tuple[object, ...]:
    effect, measure = each.effect, (each.metric, each.expect)
    if each.fall_pct is not None:
        measure = "relative_fall_pct", f"at least {each.boundary:g}"
    return (
        *(finding.name, finding.claim.source, dataset, effect.mean, effect.low, effect.high),
        *(each.p, each.verdict, ", ".join(each.methods), ", ".join(each.rivals), *measure),
        *(finding.reading, effect.runs, each.fell_back, finding.verdict, finding.claim.statement),
        *(each.raw_p, each.printed),
    )
