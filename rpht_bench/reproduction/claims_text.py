"""Write the papers' claims for a terminal, each with its headline and its four answers."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from textwrap import fill, wrap

import pandas as pd

from rpht_bench.report.text_table import TERMINAL_WIDTH
from rpht_bench.report.wording import NOTHING, counted
from rpht_bench.reproduction.answers import HEADLINE_MEANINGS, INTERPRETATIONS, QUESTIONS
from rpht_bench.reproduction.published import PAPER_NAMES, claims
from rpht_bench.stats.verdicts import DEPENDS

_INTRODUCTION = (
    "Do the RPHT thesis and the MOLA paper reproduce?",
    "The thesis's main method, RPHS, trains a network, sets aside the rows that it has learnt, and "
    "trains another on the rest. A new row goes to the network of its nearest neighbour. Its base "
    "learner, CBP, is one network that grows as it trains. The paper's method, MOLA, trains a "
    "network on each cluster of the data, and lets them learn from each other's predictions. "
    "`rpht-bench list methods` explains the other names.",
    "Each claim is asked up to four questions. The first two give its headline, and the last is "
    "asked only of general claims about classifiers. We did not have the authors' code, so we "
    "made a best guess at their settings from their text.",
)
_KEY = (
    "An answer is `holds`, `refuted`, `negligible` (any effect is too small to matter) or "
    "`inconclusive` (the runs cannot tell). A * marks one that is sensitive to a setting which the "
    "text leaves open. The report gives those settings, and each effect with its interval."
)
_ANSWER_WIDTHS = (14, 15, 12, 12)  # each holds "inconclusive", and its question in two lines
_CLAIM_WIDTH = TERMINAL_WIDTH - sum(width + 2 for width in _ANSWER_WIDTHS)


def claims_text(headlines: pd.DataFrame, verdicts: pd.DataFrame, cautions: Iterable[str]) -> str:
    """Group the claims by headline, given the tables of headlines.csv and verdicts.csv."""
    rows = {row.claim: row for row in headlines.itertuples()}
    answers = verdicts.set_index(["claim", "setup"]).verdict.to_dict()

    def section(title: str, meaning: str, names: list[str]) -> str:
        lines = [title, _paragraph(meaning), "", *_heading()]
        for name in names:
            claim, row = claims()[name], rows[name]
            text = f"{claim.statement} ({row.headline if claim.ours else claim.source})"
            shown = {question: answers.get((name, question), NOTHING) for question in QUESTIONS}
            if row.turns_on:
                shown[INTERPRETATIONS] += " *"
            lines += _row(text, list(shown.values()))
            if row.headline == DEPENDS:
                lines.append(_paragraph(f"* It is most sensitive to: {row.turns_on}.", indent="  "))
        return "\n".join(lines)

    blocks = [*map(_paragraph, _INTRODUCTION)]
    of_papers = [name for name, claim in claims().items() if not claim.ours]
    for headline, meaning in HEADLINE_MEANINGS.items():
        names = [name for name in of_papers if rows[name].headline == headline]
        if names:
            blocks.append(section(f"{headline.upper()}: {len(names)}", meaning, names))
    our_questions = [name for name in claims() if name not in of_papers]
    blocks.append(
        section("OUR OWN QUESTIONS", "The papers do not make these claims.", our_questions)
    )
    blocks += [_paragraph(_KEY), _totals({name: rows[name].headline for name in of_papers})]
    return "\n\n".join([*blocks, *map(_paragraph, cautions)])


def _totals(headlines: dict[str, str]) -> str:
    """Count each paper's claims by headline. This comes last, where a terminal leaves it."""
    lines = []
    for paper, title in PAPER_NAMES.items():
        counts = Counter(headlines[name] for name in headlines if claims()[name].paper == paper)
        lines.append(f"{title} makes {counted(counts.total(), 'claim')}:")
        lines += [f"  {name:30}{counts[name]:3}" for name in HEADLINE_MEANINGS if counts[name]]
    return "\n".join(lines)


def _heading() -> Iterator[str]:
    columns = [wrap(*column) for column in zip(QUESTIONS.values(), _ANSWER_WIDTHS, strict=True)]
    for line in range(max(map(len, columns))):
        yield _line("", [column[line] if line < len(column) else "" for column in columns])
    yield _line("-" * _CLAIM_WIDTH, ["-" * width for width in _ANSWER_WIDTHS])


def _row(text: str, answers: Sequence[str]) -> list[str]:
    first, *further = wrap(text, _CLAIM_WIDTH, subsequent_indent="  ", break_on_hyphens=False)
    return [_line(first, answers), *further]


def _line(claim: str, answers: Sequence[str]) -> str:
    return "  ".join([claim.ljust(_CLAIM_WIDTH), *map(str.ljust, answers, _ANSWER_WIDTHS)]).rstrip()


def _paragraph(text: str, indent: str = "") -> str:
    return fill(
        text,
        TERMINAL_WIDTH,
        initial_indent=indent,
        subsequent_indent=indent,
        break_on_hyphens=False,
    )
