"""Questions beyond the papers' claims, each answered in a sentence and a table."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import isnan, nan
from statistics import fmean

from rpht_bench.report.names import display_name
from rpht_bench.report.text_table import TextCell, TextRow, TextTable
from rpht_bench.report.verdict_text import ClaimResultText
from rpht_bench.report.wording import NOTHING, counted, listed, mean_sd, number, share
from rpht_bench.reproduction.published import claims, contents, printed_headline
from rpht_bench.reproduction.result_sets import FAITHFUL, STRENGTHENED, ResultSet
from rpht_bench.reproduction.sensitivity import Choice, Choices
from rpht_bench.stats.claims import ClaimResult
from rpht_bench.stats.estimates import Estimate, estimate
from rpht_bench.stats.scores import Scores
from rpht_bench.stats.verdicts import HOLDS, NEGLIGIBLE, REFUTED

ROUTER_CLAIM = "rphs-beats-its-distributor"
_PRINTED_SETS = ("segmentation", "vowel", "spam", "letter", "pendigits", "glass")


@dataclass(frozen=True)
class Question:
    title: str
    method: str  # what was done
    finding: str  # computed
    table: TextTable
    sources: list[str]
    in_short: str = ""  # for the first screen


def high_errors(setups: Mapping[str, ResultSet]) -> Iterator[Question]:
    """CBP's error as printed, in each setup, and after each single change to a setup."""
    samples = {
        name: {d: found for d in _PRINTED_SETS if (found := _scored(setup.sample([d], d, "cbp")))}
        for name, setup in setups.items()
    }
    if not (datasets := [d for d in _PRINTED_SETS if all(d in own for own in samples.values())]):
        return
    errors = {name: {d: own[d].score.mean for d in datasets} for name, own in samples.items()}
    printed = {
        d: (printed_headline(samples[FAITHFUL][d].results, d, "cbp") or [nan])[0] for d in datasets
    }

    def row(title: str, values: Mapping[str, float]) -> TextRow:
        return TextRow(
            [title], [TextCell(number(values[d], 10) if d in values else "") for d in datasets]
        )

    rows = [row("Printed", printed), *(row(name.capitalize(), errors[name]) for name in errors)]
    sentences = list(_gap_closed(printed, errors))
    if above := [d for d in datasets if samples[FAITHFUL][d].score.low > printed[d]]:
        names = listed(map(display_name, above))
        sentences.append(f"On {names} the faithful setup overshoots the printed error.")
    sources = [own[d].results.name for own in samples.values() for d in datasets]
    for name, setup in setups.items():
        choices = Choices(setup)
        if varied := _varied_errors(choices, datasets):
            rows.append(TextRow([f"One change to the {name} setup, in the sensitivity runs"]))
            rows += [row(": ".join(c) if c else "none", own) for c, own in varied.items()]
            sentences += _widest_changes(name, varied)
            sources += [s.results.name for d in datasets if (s := choices.sample(None, d, "cbp"))]
    yield Question(
        "Why were the printed errors so high?",
        "The table has the test error (%) of CBP, from which the thesis measures its gains.",
        " ".join(sentences),
        TextTable([""], [display_name(dataset) for dataset in datasets], rows),
        list(dict.fromkeys(sources)),
        " ".join(sentences[:2]),
    )


def _gap_closed(printed: dict[str, float], errors: dict[str, dict[str, float]]) -> Iterator[str]:
    def said(datasets: Sequence[str]) -> str:
        columns = (printed, errors[FAITHFUL], errors[STRENGTHENED])
        values = (number(fmean(column[d] for d in datasets)) for column in columns)
        return "{}% as printed, {}% faithful and {}% strengthened".format(*values)

    # An excess on one data set must not make up for a shortfall on another.
    low = errors[STRENGTHENED]
    gap = sum(max(0, printed[d] - low[d]) for d in printed)
    closed = sum(max(0, min(printed[d], errors[FAITHFUL][d]) - low[d]) for d in printed)
    if not gap:
        yield "On these data sets they were not high."
    elif closed > gap / 2:
        yield "Mostly because of how the networks were trained, and not because the data are hard."
    else:
        yield "The thesis's set-up, as far as we can rebuild it, explains under half of the gap."
    yield f"Over {counted(len(printed), 'data set')}, CBP's mean error is {said(list(printed))}."
    unseen = [d for d in printed if not contents().is_calibration(d, "cbp")]
    if not unseen:
        yield "These printed errors were in view when the faithful setup was chosen."
    elif len(unseen) < len(printed):
        names = listed(map(display_name, unseen))
        yield f"Away from the calibration cells, on {names}, it is {said(unseen)}."


def _varied_errors(choices: Choices, datasets: list[str]) -> dict[Choice | None, dict[str, float]]:
    ran = [d for d in datasets if _scored(choices.sample(None, d, "cbp"))]
    changes = choices.touching({(dataset, "cbp") for dataset in ran})
    errors = {
        choice: {d: _score(choices.sample(choice, d, "cbp")).mean for d in ran}
        for choice in [None, *changes]
    }
    moved = {choice: own for choice, own in errors.items() if own != errors[None]}
    return {None: errors[None], **moved} if moved else {}


def _widest_changes(setup: str, varied: dict[Choice | None, dict[str, float]]) -> Iterator[str]:
    """The two choices that take CBP furthest towards the other setup."""
    start, towards = fmean(varied[None].values()), -1 if setup == FAITHFUL else 1
    widest: dict[str, str] = {}
    moves = {choice: fmean(own.values()) - start for choice, own in varied.items() if choice}
    helpful = [choice for choice, move in moves.items() if towards * move > 0]
    for choice in sorted(helpful, key=lambda each: -abs(moves[each])):
        widest.setdefault(choice[0], f"“{': '.join(choice)}” ({number(moves[choice], sign='+')})")
    if widest:
        yield (
            f"From the {setup} setup, the error {'falls' if towards < 0 else 'rises'} by the most "
            f"points with {listed(list(widest.values())[:2])}."
        )


def router(setups: Mapping[str, ResultSet], findings: Sequence[ClaimResult]) -> Iterator[Question]:
    """`findings` are those on ROUTER_CLAIM, one for each setup."""
    claim, rows, sentences, in_short = claims()[ROUTER_CLAIM], [], [], []
    for setup, finding in zip(setups.values(), findings, strict=True):
        errors, agreement, own_rows = [], [], []
        for dataset in claim.compare[0].datasets:
            methods = ("cbp", "rphs-mcgd", "1nn")
            found = (_scored(setup.sample(claim.experiments, dataset, m)) for m in methods)
            if len(samples := [sample for sample in found if sample]) < len(methods):
                continue
            own = [estimate(sample.own("error_pct"), 0) for sample in samples]
            errors.append([each.mean for each in own])
            agreement.append(samples[1].own("agrees_1nn_pct").mean() / 100)
            cells = [*map(_spread, own), TextCell(share(agreement[-1]))]
            own_rows.append(TextRow([display_name(dataset)], cells))
        if own_rows:
            rows += [TextRow([setup.name.capitalize()]), *own_rows]
            cbp, rphs, alone = (fmean(column) for column in zip(*errors, strict=True))
            in_short.append(f"{setup.name.capitalize()}: {_router_answer(finding)}")
            sentences.append(
                f"{in_short[-1]} RPHS gains "
                f"{number(cbp - rphs)} points on CBP, and 1-NN alone gains {number(cbp - alone)}; "
                f"RPHS's error less 1-NN's is {ClaimResultText(finding).effect}."
            )
    if rows:
        yield Question(
            "Is RPHS's gain more than its nearest-neighbour router's?",
            "RPHS sends a pattern to the subnetwork of its nearest training pattern. 1-NN simply "
            "takes that neighbour's class. The table has test errors (%), without the guard.",
            " ".join(sentences),
            TextTable(["Data set"], ["CBP", "RPHS-MCGD", "1-NN", "RPHS answers as 1-NN"], rows),
            [source for finding in findings for source in finding.sources],
            " ".join([*in_short, "That is the thesis's RPHS, without our guard."]),
        )


def _router_answer(finding: ClaimResult) -> str:
    if not finding.is_complete:
        return "more data sets must run for a verdict."
    answers = {HOLDS: "yes.", REFUTED: "no, it is less.", NEGLIGIBLE: "no, it is about the same."}
    return answers.get(finding.verdict, "the runs do not show that it is.")


def new_speakers(setup: ResultSet) -> Iterator[Question]:
    if not (results := setup.experiments.get("vowel-by-speaker")):
        return
    rows, changes = [], []
    for method in results.provenance.methods:
        by_row = _score(setup.sample(["vowel"], "vowel", method))
        by_speaker = Scores(results, "vowel", method).score
        changes.append(change := by_speaker.mean - by_row.mean)
        cells = [_spread(by_row), _spread(by_speaker), TextCell(number(change, sign="+"))]
        rows.append(TextRow([display_name(method)], cells))
    finding = "Run vowel as well, to compare."
    if known := [change for change in changes if not isnan(change)]:
        span = " to ".join(dict.fromkeys(number(end(known), sign="+") for end in (min, max)))
        finding = (
            f"On unheard speakers the error rises for {sum(change > 0 for change in known)} of "
            f"{counted(len(known), 'method')}; the change is {span} points."
        )
    yield Question(
        "Does VOWEL carry over to new speakers?",
        "Each speaker says each vowel several times, so a split by row tests on voices heard in "
        f"training. A split by speaker does not. The table has {setup.name} test errors (%).",
        finding,
        TextTable(["Method"], ["Split by row", "Split by speaker", "Change"], rows),
        [each.name for each in (setup.experiments.get("vowel"), results) if each],
    )


def _scored(sample: Scores | None) -> Scores | None:
    return sample if sample and sample.finished else None


def _score(sample: Scores | None) -> Estimate:
    return sample.score if sample else Estimate()


def _spread(score: Estimate) -> TextCell:
    return TextCell(mean_sd(score.mean, score.sd) if score.runs else NOTHING)
