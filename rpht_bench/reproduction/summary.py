"""Count each paper's claims by headline, for the first screen of the overview."""

from collections.abc import Sequence
from dataclasses import dataclass

from rpht_bench.report.wording import counted, listed
from rpht_bench.reproduction.answers import ClaimAnswers
from rpht_bench.results.provenance import Paper
from rpht_bench.stats.verdicts import HEADLINES

PAPER_NAMES: dict[Paper, str] = {"thesis": "The thesis", "mola": "The MOLA paper"}


@dataclass(frozen=True)
class ClaimGroup:
    """The claims that share a headline."""

    headline: str
    claims: list[ClaimAnswers]

    @property
    def examples(self) -> str:
        """Name the main claims, and count the others."""
        gists = [f"that {answers.claim.gist}" for answers in self.claims if answers.claim.gist]
        n_others = len(self.claims) - len(gists)
        if gists and n_others:
            gists.append(counted(n_others, "other"))
        text = listed(gists)
        return f"{text[0].upper()}{text[1:]}." if text else ""


@dataclass(frozen=True)
class PaperSummary:
    """One paper's claims, grouped by headline."""

    paper: Paper
    name: str
    groups: list[ClaimGroup]

    @property
    def n_claims(self) -> int:
        return sum(len(group.claims) for group in self.groups)


def by_headline(answered: Sequence[ClaimAnswers]) -> list[ClaimGroup]:
    """Group the claims by headline, and leave out the headlines that no claim has."""
    groups = (
        ClaimGroup(headline, [claim for claim in answered if claim.headline == headline])
        for headline in HEADLINES
    )
    return [group for group in groups if group.claims]


def summarise(answered: Sequence[ClaimAnswers]) -> list[PaperSummary]:
    """Sum up each paper. Questions that the papers do not ask count for neither."""
    of_papers = [answers for answers in answered if not answers.claim.ours]
    return [
        PaperSummary(paper, name, by_headline([a for a in of_papers if a.claim.paper == paper]))
        for paper, name in PAPER_NAMES.items()
    ]
