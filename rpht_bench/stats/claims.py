"""The verdict on a claim in one study, by the rules of docs/reference/verdicts.md."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import isnan, nan

import numpy as np

from rpht_bench.stats.claim_model import Claim
from rpht_bench.stats.comparisons import (
    Comparison,
    Study,
    estimate_effect,
    metric_named,
    pooled_comparisons,
    single_comparisons,
)
from rpht_bench.stats.draws import values_by_choice
from rpht_bench.stats.estimates import ALPHA, holm
from rpht_bench.stats.pooling import effects_by_draw, over_draws, over_runs
from rpht_bench.stats.verdicts import FAILING, HOLDS, INCONCLUSIVE, NEGLIGIBLE, NOT_RUN, REFUTED
from rpht_bench.tasks.metrics import METRICS

# A method is flagged when its error is at least this many times the printed one.
MUCH_WORSE = 1.25


@dataclass(frozen=True, eq=False)
class ClaimResult:
    """A claim as tested in one study, either with the guard or without it."""

    claim: Claim
    study: Study
    reading: str
    tests: list[Comparison]  # the verdict rests on these
    singles: list[Comparison]  # every pair of methods on every data set
    sources: list[str]  # the folders of the runs
    draws: Sequence[Mapping[str, str]] = ()

    @property
    def verdict(self) -> str:
        verdicts = {test.verdict for test in self.tests}
        if len(verdicts) == 1:
            return verdicts.pop()
        if self.claim.over != "best":
            return next((verdict for verdict in FAILING if verdict in verdicts), INCONCLUSIVE)
        if HOLDS in verdicts:
            return HOLDS
        return NEGLIGIBLE if verdicts <= set(FAILING) else INCONCLUSIVE

    @cached_property
    def deciding(self) -> Comparison:
        """The test that stands for the claim: its weakest, or its strongest if one suffices."""
        made = [test for test in self.tests if test.effect.runs]
        agreeing = [test for test in made if test.verdict == self.verdict]
        pick = min if self.claim.over == "best" else max
        return pick(agreeing or made or self.tests, key=lambda test: test.excess)

    @property
    def is_complete(self) -> bool:
        return not any(single.missing for single in self.singles)

    @property
    def is_guarded(self) -> bool:
        return not all(isnan(single.fell_back) for single in self.singles)

    @property
    def draw_effects(self) -> dict[int, float]:
        """The deciding effect in each draw that has one, by the draw's number."""
        if not self.draws:
            return {}
        table = effects_by_draw(self.deciding.by_dataset, len(self.draws))
        return {n: float(np.nanmean(row)) for n, row in enumerate(table) if not np.isnan(row).all()}

    @property
    def tally(self) -> tuple[int, int]:
        """How many of the draws or data sets go the claim's way, and how many there are."""
        test = self.deciding
        effects = list(self.draw_effects.values())
        if self.study.over == "datasets":
            effects = [run_effects.values.mean() for run_effects in test.by_dataset.values()]
        return sum(test.rule.excess(effect) < 0 for effect in effects), len(effects)

    @property
    def share(self) -> float:
        in_favour, total = self.tally
        return in_favour / total if total else nan

    @property
    def diverged(self) -> frozenset[int]:
        """The draws in which a baseline diverged on some data set."""
        return frozenset().union(*(test.diverged for test in self.tests))

    @cached_property
    def rests_on(self) -> tuple[str, Comparison] | None:
        """The one data set without which a pooled win would not hold, and the test without it."""
        if self.verdict != HOLDS or self.study.over == "datasets":
            return None
        for test in [self.deciding, *self.tests]:
            if len(test.by_dataset) < 2 or not test.rule.claims_a_difference:
                continue
            best = min(test.by_dataset, key=lambda name: self._limited_to(test, [name]).excess)
            rest = self._limited_to(test, [name for name in test.by_dataset if name != best])
            is_trivial = _p_negligible(rest) < ALPHA and not _is_small(test)
            if is_trivial or not (rest.excess < 0 and rest.raw_p < ALPHA):
                return best, rest
        return None

    @cached_property
    def disagreement(self) -> tuple[list[Comparison], list[Comparison]]:
        """The data sets with a clear win and those with a clear loss, if the verdict hides any."""
        test = self.deciding
        if len(test.by_dataset) < 2 or self.study.over == "datasets":
            return [], []
        by_dataset = [self._limited_to(test, [name]) for name in test.by_dataset]
        corrected = holm([single.raw_p for single in by_dataset])
        clear = [
            single
            for single, p in zip(by_dataset, corrected, strict=True)
            if p < ALPHA and not (single.rule.claims_a_difference and _is_small(single))
        ]
        wins = [single for single in clear if single.excess < 0]
        losses = [single for single in clear if single.excess > 0]
        if (wins and self.verdict in FAILING) or (losses and (wins or self.verdict == HOLDS)):
            return wins, losses
        return [], []

    @property
    def much_worse_than_printed(self) -> dict[tuple[str, str], tuple[float, float]]:
        """The losers whose poor errors support the verdict, by (data set, method).

        Each has its measured error and its printed one.
        """
        losers = {}
        for single in self.singles:
            is_error = single.rule.metric in METRICS
            if not (is_error and metric_named(single.rule.metric).lower_is_better):
                continue
            supported_verdict = HOLDS if single.excess < 0 else REFUTED
            if self.verdict != supported_verdict or _is_small(single):
                continue
            loser = int(single.means[1] > single.means[0])
            measured, printed = single.means[loser], single.printed_means[loser]
            if measured >= MUCH_WORSE * printed > 0:
                name = (single.methods + single.rivals)[loser]
                losers[single.datasets[0], name] = measured, printed
        return losers

    @cached_property
    def choices(self) -> list["ChoiceEffect"]:
        """How the claim fares under each choice of a study with draws, in the spec's order."""
        if not self.draws or not any(test.by_dataset for test in self.tests):
            return []
        models = [over_draws(test.by_dataset, self.draws) for test in self.tests]
        choices = []
        for choice, values in values_by_choice(self.draws).items():
            effects = [[model.under(choice, value) for value in values] for model in models]
            results = {}
            for position, value in enumerate(values):
                tests = [
                    replace(test, effect=under[position])
                    for test, under in zip(self.tests, effects, strict=True)
                ]
                results[value] = replace(self, tests=judge(tests, self.claim.over == "best"))
            # Any of the claim's tests may show that the values differ, hence Bonferroni's factor.
            p_values = np.nan_to_num([model.p(choice) for model in models], nan=1.0)
            clearest = int(p_values.argmin())
            means = [effect.mean for effect in effects[clearest] if effect.runs]
            spread = max(means) - min(means) if means else 0.0
            p = min(1.0, len(models) * float(p_values[clearest]))
            choices.append(
                ChoiceEffect(choice, results, p, spread, self.tests[clearest].rule.margin)
            )
        corrected = holm([choice.p for choice in choices])
        return [replace(choice, p=p) for choice, p in zip(choices, corrected, strict=True)]

    @property
    def turns_on(self) -> list["ChoiceEffect"]:
        """The choices that the claim turns on. Those that can reverse its verdict come first."""
        turning = [choice for choice in self.choices if choice.turns]
        return sorted(turning, key=lambda choice: (not choice.reverses, choice.p))

    def _limited_to(self, test: Comparison, datasets: list[str]) -> Comparison:
        """Make a pooled test again, on only some of its data sets."""
        by_dataset = {name: test.by_dataset[name] for name in datasets}
        effect = estimate_effect(by_dataset, self.study, self.draws)
        rule = test.rule
        if len(datasets) == 1:  # a margin can depend on the data set's scale
            margin = next(
                single.rule.margin
                for single in self.singles
                if single.datasets == tuple(datasets) and single.rule.metric == rule.metric
            )
            rule = replace(rule, margin=margin)
        return replace(
            test,
            datasets=tuple(datasets),
            rule=rule,
            by_dataset=by_dataset,
            effect=effect,
            missing=(),
        )


@dataclass(frozen=True, eq=False)
class ChoiceEffect:
    """A claim under each value of one choice."""

    name: str
    values: dict[str, ClaimResult]
    p: float  # against the values having equal effects, with Holm's correction over the choices
    spread: float  # between the effects of its best and its worst value
    margin: float

    @property
    def turns(self) -> bool:
        """Whether the values differ significantly, and by enough to matter."""
        return self.p < ALPHA and self.spread > self.margin

    @property
    def verdicts(self) -> set[str]:
        return {result.verdict for result in self.values.values()}

    @property
    def decides(self) -> bool:
        """Whether the claim holds under some of the values, but not under all."""
        return self.verdicts > {HOLDS}

    @property
    def reverses(self) -> bool:
        """Whether the claim holds under one value and fails under another."""
        return HOLDS in self.verdicts and not self.verdicts.isdisjoint(FAILING)


def evaluate(claim: Claim, study: Study, reading: str | None = None) -> ClaimResult:
    """Test a claim on the runs of a study.

    Parameters
    ----------
    claim : Claim
        The claim to test.
    study : Study
        The runs, and what to treat as a sample.
    reading : {"guarded", "unguarded"}, optional
        Whether a method that has a guard is scored with it or without it. The default is the first
        of the claim's `readings`.
    """
    reading = claim.readings[0] if reading is None else reading
    needed = (study.scores(dataset, method) for dataset, method in sorted(claim.names()))
    planned = [scores for scores in needed if scores]
    sources = list(dict.fromkeys(scores.results.name for scores in planned))
    draws = planned[0].results.provenance.draws if planned and study.over == "draws" else []

    def estimated(comparison: Comparison) -> Comparison:
        if study.over == "datasets" and len(comparison.datasets) == 1:
            return replace(comparison, effect=over_runs(comparison.by_dataset))
        return replace(comparison, effect=estimate_effect(comparison.by_dataset, study, draws))

    singles = single_comparisons(claim, study, unguarded=reading == "unguarded")
    singles = judge([estimated(single) for single in singles], one_suffices=claim.over == "best")
    tests = singles
    if claim.over == "average":
        pooled = pooled_comparisons(singles, claim.for_each)
        tests = judge([estimated(test) for test in pooled], one_suffices=False)
    return ClaimResult(claim, study, reading, tests, singles, sources, draws)


def judge(family: Sequence[Comparison], one_suffices: bool) -> list[Comparison]:
    """Give each test its verdict.

    Holm's correction applies to the verdicts that a single test could force on the whole claim:
    to holding if `one_suffices`, and otherwise to failing.
    """
    raw = [test.raw_p for test in family]
    p_negligible = [_p_negligible(test) for test in family]
    if not one_suffices:
        p_negligible = holm(p_negligible)
    judged = []
    for test, raw_p, corrected, p_small in zip(family, raw, holm(raw), p_negligible, strict=True):
        in_favour = test.excess < 0
        could_decide_claim = in_favour if one_suffices else not in_favour
        p = corrected if could_decide_claim else raw_p
        # A tiny effect fails if a larger one was printed or, with no printed one, if it may be 0.
        is_lacking = test.falls_short or (isnan(test.printed) and not p < ALPHA)
        if not test.effect.runs:
            verdict = INCONCLUSIVE if test.diverged else NOT_RUN
        elif p_small < ALPHA and is_lacking:
            verdict = NEGLIGIBLE
        elif p < ALPHA:
            verdict = HOLDS if in_favour else REFUTED
        else:
            verdict = INCONCLUSIVE
        judged.append(replace(test, verdict=verdict, p=p))
    return judged


def _p_negligible(test: Comparison) -> float:
    """Return a p-value that is small if the effect is within the margin.

    It is NaN unless the claim is of a difference with no given size, since no other can fail so.
    """
    if test.missing or not test.rule.claims_a_difference or test.rule.size:
        return nan
    return test.effect.p_within(test.rule.margin)


def _is_small(test: Comparison) -> bool:
    return abs(test.effect.mean - test.boundary) < test.rule.margin
