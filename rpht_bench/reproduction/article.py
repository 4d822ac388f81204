"""Fill the written article with the results, as long as they bear out what it says.

The findings are prose in templates/findings.md.jinja. Beside each statement, that template names
the verdicts and the directions that the statement relies on, and `Facts` checks them.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import nan
from typing import Any
from urllib.parse import quote

import numpy as np
from markdown_it import MarkdownIt
from markupsafe import Markup

from rpht_bench.report.pages import render
from rpht_bench.report.verdict_text import VerdictText
from rpht_bench.reproduction.answers import INTERPRETATIONS, ClaimAnswers
from rpht_bench.reproduction.protocol import is_full_protocol
from rpht_bench.reproduction.published import printed_value
from rpht_bench.reproduction.result_sets import ResultSet
from rpht_bench.reproduction.studies import agreement_pct
from rpht_bench.stats.claims import ClaimResult


class UnsupportedError(Exception):
    """The results do not bear out a statement of the article."""


@dataclass(frozen=True)
class Facts:
    """The results that the findings quote. A statement that they contradict raises an error."""

    claims: Sequence[ClaimAnswers]
    setups: Mapping[str, ResultSet]
    links: Mapping[str, str]  # the name that each page is written under

    printed = staticmethod(printed_value)

    def require(self, is_true: object, statement: str) -> str:
        """Check a statement, and print nothing."""
        if not is_true:
            raise UnsupportedError(statement)
        return ""

    def claim(self, name: str, headline: str = "", **verdicts: str) -> ClaimAnswers:
        """Return a claim, which must have this headline, and these verdicts by question."""
        [claim] = [claim for claim in self.claims if claim.name == name]
        self.require(headline in ("", claim.headline), f"{name} has the headline “{headline}”")
        for question, verdict in verdicts.items():
            statement = f"{name} has the {question} verdict “{verdict}”"
            self.require(claim.result(question).verdict == verdict, statement)
        return claim

    def under(self, claim: ClaimAnswers, choice_name: str) -> dict[str, ClaimResult]:
        """Return a claim's result under each value of a choice, on which it must turn."""
        turning = {choice.name: choice for choice in claim.result(INTERPRETATIONS).turns_on}
        self.require(choice_name in turning, f"{claim.name} turns on “{choice_name}”")
        return turning[choice_name].values

    def error(self, setup: str, dataset: str, method: str, experiment: str = "") -> float:
        """Return a method's mean error, by default in the experiment named after the data set."""
        scores = self.setups[setup].scores([experiment or dataset], dataset, method)
        return scores.score.mean if scores else nan

    def least_agreement(self, claim: ClaimAnswers) -> float:
        """Return how often, at least, a claim's method answers as 1-NN does, in per cent."""
        all_scores = [
            setup.scores(claim.claim.experiments, dataset, method)
            for setup in self.setups.values()
            for dataset, method, _ in claim.claim.compare[0].pairs()
        ]
        return float(np.min([agreement_pct(scores) if scores else nan for scores in all_scores]))

    def page(self, name: str, anchor: str = "") -> Markup:
        """Return the address of a page, or of a place in it."""
        return Markup(quote(self.links[name]) + (anchor and f"#{anchor}"))

    def url(self, claim: ClaimAnswers) -> Markup:
        """Return the address of a claim's evidence."""
        return self.page("claims.html", f"claim-{claim.name}")

    @staticmethod
    def size(result: ClaimResult) -> str:
        """Write an effect as its claim's page does, but leave its direction to the sentence."""
        return VerdictText(result).mean.removeprefix("-")


@dataclass(frozen=True)
class Article:
    """The text of the front page. If it has no findings, `omission` says why."""

    markdown: str
    omission: str = ""

    @property
    def html(self) -> Markup:
        return Markup(MarkdownIt().render(self.markdown))


def write_article(context: Mapping[str, Any]) -> Article:
    """Explain the methods, and add the findings if they are true of these results."""
    findings, omission = "", "the papers' experiments and the suite have not all run in full"
    if is_full_protocol(context["setups"]):
        try:
            findings, omission = write_findings(context), ""
        except UnsupportedError as statement:
            omission = f"they do not bear out that {statement}"
    introduction = render("introduction.md.jinja", __package__, omission=omission, **context)
    return Article(f"{introduction}\n{findings}", omission)


def write_findings(context: Mapping[str, Any]) -> str:
    """Fill in the findings, or raise `UnsupportedError` for the first that is not true."""
    facts = Facts(context["claims"], context["setups"], context["links"])
    return render("findings.md.jinja", __package__, facts=facts, **context)
