"""The first screen: whether each paper reproduces, in sentences computed from the verdicts."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from rpht_bench.report.claims import ClaimText
from rpht_bench.report.wording import counted, listed, tally
from rpht_bench.reproduction.cells import ERROR_VERDICTS, PrintedCell
from rpht_bench.stats.claims import outcome
from rpht_bench.stats.verdicts import DEPENDS, HOLDS, INCONCLUSIVE, REFUTED

_THESIS, _MOLA, _OURS = "The thesis", "The MOLA paper", "Questions that the papers do not ask"
_ERROR_PHRASES = dict(
    zip(
        ERROR_VERDICTS,
        ("match {}", "beat {}", "do worse on {}", "are inconclusive on {}"),
        strict=True,
    )
)
_LABELS = {
    HOLDS: "Reproduces",
    DEPENDS: "Depends on the setup",
    REFUTED: "Does not reproduce",
    INCONCLUSIVE: "Inconclusive",
}


@dataclass(frozen=True)
class VerdictLine:
    label: str
    tone: str  # a verdict, for its colour
    count: int
    text: str


@dataclass(frozen=True)
class Answer:
    paper: str
    in_short: str
    scope: str
    lines: list[VerdictLine]
    errors: str


def by_paper(claims: Sequence[ClaimText]) -> dict[str, list[ClaimText]]:
    groups: dict[str, list[ClaimText]] = {_THESIS: [], _MOLA: [], _OURS: []}
    for each in claims:
        paper = _MOLA if each.claim.source.startswith("MOLA") else _THESIS
        groups[_OURS if each.claim.ours else paper].append(each)
    return groups


def answers(
    claims: Sequence[ClaimText], errors: Mapping[str, list[PrintedCell]]
) -> Iterator[Answer]:
    """`errors` holds each setup's distinct printed errors."""
    for paper in (_THESIS, _MOLA):
        own = {
            setup: [cell for cell in cells if (cell.metric == "mse") == (paper == _MOLA)]
            for setup, cells in errors.items()
        }
        yield _answer(paper, by_paper(claims)[paper], own)


def _answer(paper: str, claims: list[ClaimText], errors: Mapping[str, list[PrintedCell]]) -> Answer:
    """A claim counts once it has a verdict in every setup that has any."""
    setups = {f.setup for each in claims for f in each.findings if f.is_tested}
    groups: dict[str, list[ClaimText]] = {kind: [] for kind in _LABELS}
    for each in claims:
        findings = [finding for finding in each.findings if finding.setup in setups]
        if findings and all(finding.is_tested for finding in findings):
            outcomes = {outcome(finding.verdict) for finding in findings}
            groups[outcomes.pop() if len(outcomes) == 1 else DEPENDS].append(each)
    tested = sum(map(len, groups.values()))
    if len(setups) == 1:  # which is no ground for saying that a paper does or does not reproduce
        labels, where = _LABELS | {HOLDS: "Holds", REFUTED: "Fails"}, "that setup"
        in_short = f"only the {min(setups)} setup has verdicts"
    else:
        labels, where = _LABELS, "both setups"
        in_short = _in_short(groups, waiting=len(claims) - tested)
    lines = [
        VerdictLine(labels[kind], kind.split()[0], len(own), _examples(own, kind))
        for kind, own in groups.items()
        if own
    ]
    how_many = "all" if tested == len(claims) else f"{tested or 'none'} of"
    scope = f"We have tested {how_many} its {counted(len(claims), 'claim')} in {where}."
    return Answer(paper, in_short, scope, lines, " ".join(_errors(errors)))


def _in_short(groups: Mapping[str, list[ClaimText]], waiting: int) -> str:
    kinds = {kind for kind, own in groups.items() if own}
    held = any(f.verdict == HOLDS for own in groups.values() for each in own for f in each.findings)
    if waiting > sum(map(len, groups.values())):
        return "too few runs to say"
    if kinds == {HOLDS}:
        return "yes, so far" if waiting else "yes"
    if held:
        return "in part" if HOLDS in kinds else "in part, and only in one setup"
    return "the runs cannot tell" if kinds == {INCONCLUSIVE} else "no claim is shown to hold"


def _examples(claims: list[ClaimText], kind: str) -> str:
    """The main claims by name, and the number of the others."""
    by_qualifier: dict[str, list[str]] = {}
    for each in claims:
        if each.claim.gist:
            qualifier = _qualifier(each) if kind == DEPENDS else ""
            by_qualifier.setdefault(qualifier, []).append(f"that {each.claim.gist}")
    sentences = [
        f"{qualifier}{listed(gists)}" for qualifier, gists in sorted(by_qualifier.items())[::-1]
    ]
    others = [each.claim.statement for each in claims if not each.claim.gist]
    if not sentences:
        return " ".join(others) if len(others) <= 2 else "None is a main claim."
    if others:
        sentences.append(f"also {counted(len(others), 'other')}")
    return " ".join(f"{text[0].upper()}{text[1:]}." for text in sentences)


def _qualifier(claim: ClaimText) -> str:
    by_outcome = {outcome(each.verdict): each.setup for each in claim.findings}
    if HOLDS in by_outcome:
        return f"only {by_outcome[HOLDS]} runs show "
    return f"never shown, and failing in the {by_outcome[REFUTED]} runs: "


def _errors(errors: Mapping[str, list[PrintedCell]]) -> Iterator[str]:
    cells = next(iter(errors.values()))
    calibration = sum(cell.is_calibration for cell in cells)
    counts = {
        setup: tally((cell.verdict for cell in own if not cell.is_calibration), ERROR_VERDICTS)
        for setup, own in errors.items()
    }
    if not any(counts.values()):
        return
    others = len(cells) - calibration
    yield f"Of its {len(cells)} printed errors, {calibration} helped to choose the faithful setup."
    for index, (setup, own) in enumerate(each for each in counts.items() if each[1]):
        parts = listed(_ERROR_PHRASES[verdict].format(n) for verdict, n in own.items())
        yield f"{'The' if index else f'Of the other {others}, the'} {setup} runs {parts}."
