"""A claim across the setups, in words: its headline, and the choices that it depends on."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import isnan

from rpht_bench.files import Folder
from rpht_bench.report.verdict_text import ClaimResultText, effect_name
from rpht_bench.report.wording import listed, number
from rpht_bench.reproduction.sensitivity import UNVARIED, Variation, turning, widest_first
from rpht_bench.results.folder import Results
from rpht_bench.stats.claim_model import Claim
from rpht_bench.stats.claims import (
    ClaimResult,
    evaluate_user_claims,
    headline,
    outcome,
    verdicts_frame,
)
from rpht_bench.stats.comparisons import Comparison
from rpht_bench.stats.verdicts import DEPENDS, NOT_RUN


@dataclass(frozen=True)
class ClaimText:
    name: str
    claim: Claim
    by_setup: list[list[ClaimResult]]  # each setup's readings
    variations: Sequence[Variation] = field(default_factory=list)

    @property
    def findings(self) -> list[ClaimResult]:
        """The one that gives each setup's verdict."""
        return [readings[0] for readings in self.by_setup]

    @property
    def verdicts(self) -> list[ClaimResultText]:
        return [ClaimResultText(finding) for finding in self.findings]

    @property
    def readings(self) -> list[ClaimResultText]:
        return [ClaimResultText(finding) for readings in self.by_setup for finding in readings]

    @property
    def asides(self) -> list[str]:
        """For each setup; with the verdict of a further reading, if that is another."""
        found = []
        for first, *others in self.by_setup:
            differing = (f"{o.reading}: {o.verdict}" for o in others if o.verdict != first.verdict)
            found.append("; ".join(filter(None, [ClaimResultText(first).aside, *differing])))
        return found

    @property
    def headline(self) -> str:
        return headline(self.findings)

    @property
    def printed(self) -> str:
        """The effect in the papers' own tables; its range, if the claim has several tests."""
        tests = self._fullest.tests
        values = [test.printed for test in tests if not isnan(test.printed)]
        if not values:
            return ""
        if self.claim.over == "best":
            return number(min(values, key=lambda value: tests[0].side * value))
        return " to ".join(dict.fromkeys(map(number, (min(values), max(values)))))

    @property
    def rule(self) -> str:
        """What the effect is, and what the claim needs of it."""
        tests = self._fullest.tests
        kinds = {(test.metric, test.expect): test for test in reversed(tests)}
        needs = listed(f"{effect_name(test)} {_wanted(test)}" for test in kinds.values())
        count = len(tests)
        scope = ["on average"] if self.claim.over == "average" else []
        if count > 1:
            scope.append(f"in {'any' if self.claim.over == 'best' else 'each'} of {count} tests")
        return ", ".join([f"Needs a {needs}", *scope]) + "."

    @property
    def turned_by(self) -> list[Variation]:
        if self.headline != DEPENDS:
            return []
        return turning(self.variations, {each.setup: each.verdict for each in self.findings})

    @property
    def choices(self) -> str:
        """For a claim that depends on the setup, the choices that it depends on."""
        if self.headline != DEPENDS:
            return ""
        if turned := self.turned_by:
            return f"turns on {listed(each.choice for each in turned)}"
        if widest := widest_first(self.variations):
            return f"no one choice turns it; {widest[0].choice} moves it most"
        return "not covered by the sensitivity runs"

    @property
    def sensitivity(self) -> list[str]:
        """What each setup gives in the sensitivity runs, and the changes that alter that."""
        sentences = []
        for start in (each for each in self.variations if each.choice == UNVARIED):
            setup, verdict = start.finding.setup, start.finding.verdict
            changes: dict[str, list[str]] = {}
            for each in self.variations:
                varied = each.finding
                if varied.setup == setup and outcome(varied.verdict) != outcome(verdict):
                    changes.setdefault(varied.verdict, []).append(f"“{each.choice}: {each.value}”")
            others = [f"{other} with {listed(names)}" for other, names in changes.items()]
            rest = f", but {'; '.join(others)}" if others else " under every choice"
            sentences.append(f"{setup.capitalize()}: {verdict}{rest}.")
        return sentences

    @property
    def _fullest(self) -> ClaimResult:
        return max(self.findings, key=lambda each: (each.is_complete, each.verdict != NOT_RUN))


def write_own_verdicts(results: Results, folder: Folder) -> list[ClaimText]:
    """Test the claims that the experiment's spec names, and write its verdicts.csv."""
    found = evaluate_user_claims(results)
    if found:
        folder.write_csv("verdicts.csv", verdicts_frame(first for first, *_ in found.values()))
    else:
        folder.remove("verdicts.csv")
    return [ClaimText(name, readings[0].claim, [readings]) for name, readings in found.items()]


def _wanted(test: Comparison) -> str:
    if test.fall_pct is None and test.expect == "no effect":
        return "within the margin" if isnan(test.margin) else f"within ±{number(test.margin)}"
    boundary = "the margin" if isnan(test.boundary) else number(test.boundary)
    return f"{'below' if test.side > 0 else 'above'} {boundary}"
