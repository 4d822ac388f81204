"""Ask each of the papers' claims four questions, and give it one headline.

docs/reference/verdicts.md states the rules.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial
from math import isnan, nan

import pandas as pd

from rpht_bench.report.claims import Answer
from rpht_bench.reproduction.outline import outline
from rpht_bench.reproduction.printed_errors import is_comparable
from rpht_bench.reproduction.published import claims, contents, printed_value
from rpht_bench.reproduction.result_sets import FAITHFUL, STRENGTHENED, ResultSet
from rpht_bench.stats.claim_model import Claim
from rpht_bench.stats.claims import ChoiceEffect, ClaimResult, evaluate
from rpht_bench.stats.comparisons import Side, Study
from rpht_bench.stats.verdicts import (
    DEPENDS,
    DOES_NOT_REPRODUCE,
    FAILING,
    HOLDS,
    NOT_RUN,
    REPRODUCES,
    UNDECIDED,
)

INTERPRETATIONS, SUITE = "interpretations", "suite"
QUESTIONS = {
    FAITHFUL: "Under our best guess",
    INTERPRETATIONS: "Under other interpretations",
    STRENGTHENED: "With modern training",
    SUITE: "On other data",
}
HEADLINE_MEANINGS = {
    REPRODUCES: "It holds under our best guess, and on average over the interpretations.",
    DEPENDS: "It holds under some interpretations of the text, and fails under others.",
    DOES_NOT_REPRODUCE: "It fails under our best guess, and no single open setting can rescue it.",
    UNDECIDED: "The first two answers do not settle it, as when one of them is inconclusive.",
}


@dataclass(frozen=True, eq=False)
class ClaimAnswers:
    """One of the papers' claims, with its answers by question. Only a general claim has four."""

    name: str
    claim: Claim
    answers: dict[str, Answer]

    @cached_property
    def headline(self) -> str:
        faithful, draws = self.result(FAITHFUL), self.result(INTERPRETATIONS)
        if self._differs_by_dataset:
            return headline(self._faithful_on_scope_of_draws.verdict, draws, is_whole=False)
        return headline(faithful.verdict, draws)

    @property
    def turns_on(self) -> list[ChoiceEffect]:
        """The choices to name beside the headline: those that decide whether the claim holds.

        A claim that depends on the interpretation names at least one. The other choices that move
        its effect are in its evidence.
        """
        draws = self.result(INTERPRETATIONS)
        deciding = [choice for choice in draws.turns_on if choice.decides]
        if deciding or self.headline != DEPENDS:
            return deciding

        def clarity(choice: ChoiceEffect) -> tuple[float, ...]:
            moves_verdict = choice.turns and len(choice.verdicts) > 1
            return choice.reverses, moves_verdict, -choice.p, choice.spread

        return [max(draws.choices, key=clarity)]

    @property
    def remark(self) -> str:
        """What qualifies the headline, if anything does."""
        faithful, draws = self.result(FAITHFUL), self.result(INTERPRETATIONS)
        if NOT_RUN in (faithful.verdict, draws.verdict):
            return "It needs both the faithful runs and the draws."
        narrow = Answer(self.name, self._faithful_on_scope_of_draws).text
        like_for_like = (
            f"On the data sets that the interpretations use, our best guess gives {narrow.mean} "
            f"({narrow.verdict})."
        )
        if self._differs_by_dataset:
            return like_for_like
        if self.headline != DEPENDS or self.turns_on[0].reverses:
            return ""
        return f"{like_for_like} No one choice reverses the verdict; that takes several together."

    @property
    def printed(self) -> str:
        """The effect in the papers' tables. They print seconds where we count passes."""
        answer = self.answers[FAITHFUL]
        if answer.text.printed or answer.beside is None:
            return answer.text.printed
        return Answer(self.name, answer.beside).text.printed

    @property
    def requirement(self) -> str:
        """What the claim needs of its effect, from the answer that knows its margin best."""
        answers = [self.answers[FAITHFUL], self.answers[STRENGTHENED]]
        return max(answers, key=lambda answer: answer.result.is_complete).text.requirement

    def result(self, question: str) -> ClaimResult:
        """Return the result that answers one of the four questions."""
        return self.answers[question].result

    @cached_property
    def _faithful_on_scope_of_draws(self) -> ClaimResult:
        return evaluate(self.result(INTERPRETATIONS).claim, self.result(FAITHFUL).study)

    @cached_property
    def _differs_by_dataset(self) -> bool:
        """Whether the faithful verdict is reversed by the runs that the draws leave out."""
        full = self.result(FAITHFUL).verdict
        return _point_both_ways({full, self._faithful_on_scope_of_draws.verdict})


def headline(faithful: str, draws: ClaimResult, is_whole: bool = True) -> str:
    """Sum up the first two questions.

    Parameters
    ----------
    faithful : str
        The verdict in the faithful setup.
    draws : ClaimResult
        The result over the interpretations.
    is_whole : bool, default=True
        False if the faithful verdict on the claim's whole scope is the opposite of `faithful`. The
        claim can then depend on the interpretation, but it can neither reproduce nor fail to.
    """
    if NOT_RUN in (faithful, draws.verdict):
        return UNDECIDED
    if is_whole and faithful == HOLDS and draws.verdict == HOLDS:
        return REPRODUCES
    # Here a value need not differ significantly from the others: any doubt favours the claim.
    under_any_value = {draws.verdict}.union(*(choice.verdicts for choice in draws.choices))
    if is_whole and faithful in FAILING and draws.choices and HOLDS not in under_any_value:
        return DOES_NOT_REPRODUCE
    verdicts = {faithful, draws.verdict}.union(*(choice.verdicts for choice in draws.turns_on))
    return DEPENDS if _point_both_ways(verdicts) and draws.choices else UNDECIDED


def answer_claims(setups: Mapping[str, ResultSet]) -> list[ClaimAnswers]:
    """Ask the four questions of every claim."""
    answered = []
    for name, claim in claims().items():
        results = {
            FAITHFUL: in_setup(claim, setups[FAITHFUL]),
            INTERPRETATIONS: _over_draws(claim, setups[FAITHFUL]),
            STRENGTHENED: in_setup(claim, setups[STRENGTHENED]),
        }
        if claim.general:
            results[SUITE] = _on_other_data(claim, setups[STRENGTHENED])
        answers = {question: Answer(name, result) for question, result in results.items()}
        answered.append(ClaimAnswers(name, claim, answers))
    return answered


def in_setup(claim: Claim, setup: ResultSet) -> ClaimResult:
    """Test a claim on the runs of one setup, with the papers' data held fixed."""
    scores = partial(setup.scores, claim.experiments)
    return evaluate(claim, Study(setup.name, scores, corrected=False, printed=_printed_pair))


def by_headline(answered: Sequence[ClaimAnswers]) -> dict[str, list[ClaimAnswers]]:
    """Group the claims that the papers make, and leave out our own questions."""
    of_papers = [claim for claim in answered if not claim.claim.ours]
    return {name: [c for c in of_papers if c.headline == name] for name in HEADLINE_MEANINGS}


def headlines_frame(answered: Sequence[ClaimAnswers]) -> pd.DataFrame:
    """Tabulate the headlines, with the choices that each claim turns on."""
    rows = [
        {
            "claim": claim.name,
            "headline": claim.headline,
            "turns_on": "; ".join(choice.name for choice in claim.turns_on),
            "sides": "; ".join(map(claim.answers[INTERPRETATIONS].text.sides, claim.turns_on)),
        }
        for claim in answered
    ]
    return pd.DataFrame(rows)


def _over_draws(claim: Claim, faithful: ResultSet) -> ClaimResult:
    study = Study(
        name=INTERPRETATIONS,
        scores=faithful.any_draws,
        over="draws",
        corrected=False,
        printed=_printed_pair,
        is_baseline=outline().is_baseline,
    )
    # A sample of a data set stands in for it only if the claim has no other data in the draws.
    limited = claim.limited_to(faithful.draws) or claim.limited_to(faithful.any_draws)
    return evaluate(limited or claim, study)


def _on_other_data(claim: Claim, strengthened: ResultSet) -> ClaimResult:
    suite = outline().suite
    results = strengthened.experiments.get(suite)
    in_papers = {name for table in contents().tables.values() for name in table.datasets}
    datasets = [
        name
        for name, record in (results.provenance.datasets if results else {}).items()
        if record.task == "classification" and name not in in_papers
    ]
    scores = partial(strengthened.scores, [suite])
    moved = claim.moved_to(datasets).limited_to(scores)
    if moved is None:
        return evaluate(claim, Study(SUITE, lambda *_: None, over="datasets"))
    unguarded = moved.model_copy(update={"readings": ["unguarded"]})
    return evaluate(unguarded, Study(SUITE, scores, over="datasets", corrected=False))


def _point_both_ways(verdicts: set[str]) -> bool:
    return HOLDS in verdicts and not verdicts.isdisjoint(FAILING)


@cache
def _printed_pair(dataset: str, method: Side, rival: Side) -> tuple[float, float]:
    """Read both values from the first table that prints both, or else each from its first."""
    dataset = contents().printed_as.get(dataset, dataset)
    in_tables = [
        (printed_value(table, dataset, *method), printed_value(table, dataset, *rival))
        for table in contents().tables
    ]
    for pair in in_tables:
        if not isnan(sum(pair)):
            return pair
    if not is_comparable(dataset):  # a single value would say nothing of our version of the data
        return nan, nan
    of_method, of_rival = (
        next((value for value in side if not isnan(value)), nan)
        for side in zip(*in_tables, strict=True)
    )
    return of_method, of_rival
