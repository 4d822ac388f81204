"""How a claim's effect moves when one choice of a setup is changed."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import pandas as pd

from rpht_bench.reproduction.published import claims
from rpht_bench.reproduction.result_sets import ResultSet
from rpht_bench.stats.claim_model import Claim
from rpht_bench.stats.claims import ClaimResult, evaluate, outcome
from rpht_bench.stats.scores import Scores
from rpht_bench.stats.verdicts import NOT_RUN

UNVARIED = "setup"  # stands for the choice in the row that changes nothing
COLUMNS = ("claim", "choice", "value", "effect", "low", "high", "verdict", "setup")

Choice = tuple[str, str]  # and its value


@dataclass(frozen=True, eq=False)
class Variation:
    choice: str
    value: str
    finding: ClaimResult


class Choices:
    """The runs of one setup's sensitivity experiments."""

    def __init__(self, evidence: ResultSet) -> None:
        self.setup = evidence.name
        self._samples: dict[tuple[str, str, Choice | None], Scores] = {}
        for name, results in sorted(evidence.experiments.items()):
            if not name.startswith("sensitivity-"):
                continue
            for dataset, record in results.provenance.datasets.items():
                for method in record.methods:
                    about = results.provenance.methods[method]
                    key = dataset, about.entry if about.choice else method, about.choice
                    self._samples.setdefault(key, Scores(results, dataset, method))

    def sample(self, choice: Choice | None, dataset: str, method: str) -> Scores | None:
        """A method that the choice does not touch stands as it is."""
        varied = self._samples.get((dataset, method, choice))
        return varied or self._samples.get((dataset, method, None))

    def touching(self, names: set[tuple[str, str]]) -> list[Choice]:
        """The choices that vary any of these (data set, method) pairs, in the specs' order."""
        found = (choice for *name, choice in self._samples if choice and tuple(name) in names)
        values = list(dict.fromkeys(found))
        choices = [choice for choice, _ in values]
        return sorted(values, key=lambda each: choices.index(each[0]))

    def variations(self, name: str, claim: Claim) -> Iterator[Variation]:
        """The claim, on as much of its scope as was run here: unvaried, then under each choice."""
        if not (narrow := self._narrowed(claim)):
            return
        for choice in [None, *self.touching(narrow.names())]:
            [finding] = evaluate(name, narrow, self.setup, partial(self.sample, choice))
            yield Variation(*choice or (UNVARIED, self.setup), finding)

    def _narrowed(self, claim: Claim) -> Claim | None:
        compare = [
            asked.model_copy(
                update={"datasets": [dataset], "methods": [method], "against": [rival]}
            )
            for asked in claim.compare
            for dataset, method, rival in asked.pairs()
            if self.sample(None, dataset, method) and self.sample(None, dataset, rival)
        ]
        narrow = claim.model_copy(update={"compare": compare, "readings": claim.readings[:1]})
        return narrow if compare else None


def all_variations(setups: Iterable[Choices]) -> dict[str, list[Variation]]:
    """By claim, for the claims that the sensitivity experiments bear on."""
    setups = list(setups)
    found = {
        name: [each for choices in setups for each in choices.variations(name, claim)]
        for name, claim in claims().items()
    }
    return {name: variations for name, variations in found.items() if variations}


def turning(variations: Sequence[Variation], verdicts: Mapping[str, str]) -> list[Variation]:
    """The single changes that take one setup to the verdict of the other, widest first.

    A setup counts only if, unvaried, it does not give the other's verdict already.
    """
    found = []
    for start, varied in _by_setup(variations):
        others = {outcome(v) for setup, v in verdicts.items() if setup != start.finding.setup}
        if outcome(start.finding.verdict) not in others:
            found += [each for each in varied if outcome(each.finding.verdict) in others]
    return [each for each in widest_first(variations) if each in found]


def widest_first(variations: Sequence[Variation]) -> list[Variation]:
    """The changes, by how far each moves the effect from that of its setup."""
    moves = [
        (abs(each.finding.deciding.effect.mean - start.finding.deciding.effect.mean), each)
        for start, varied in _by_setup(variations)
        for each in varied
    ]
    moved = [(move, each) for move, each in moves if move > 0]
    return [each for _, each in sorted(moved, key=lambda pair: pair[0], reverse=True)]


def _by_setup(variations: Sequence[Variation]) -> Iterator[tuple[Variation, list[Variation]]]:
    for start in variations:
        if start.choice == UNVARIED and start.finding.verdict != NOT_RUN:
            own = (each for each in variations if each.finding.setup == start.finding.setup)
            yield start, [each for each in own if each is not start]


def sensitivity_frame(found: Mapping[str, Sequence[Variation]]) -> pd.DataFrame:
    rows = [
        (
            *(name, each.choice, each.value, effect.mean, effect.low, effect.high),
            *(each.finding.verdict, each.finding.setup),
        )
        for name, variations in found.items()
        for each in variations
        for effect in [each.finding.deciding.effect]
    ]
    return pd.DataFrame(rows, columns=COLUMNS)
