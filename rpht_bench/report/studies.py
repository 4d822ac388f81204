"""What the report finds beyond the papers' tables and claims, each in a table and a sentence."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import isnan, nan

from rpht_bench.analysis.cells import MATCH_WITHIN
from rpht_bench.analysis.claims import examine
from rpht_bench.analysis.evidence import Evidence
from rpht_bench.analysis.published import Claim, Comparisons, claims, label, printed_headline
from rpht_bench.analysis.sample import Sample
from rpht_bench.analysis.statistics import Estimate, estimate
from rpht_bench.experiment.results import Results
from rpht_bench.report.text_table import TextCell, TextRow, TextTable
from rpht_bench.report.wording import NOTHING, counted, listed, mean_sd, number, share


@dataclass(frozen=True)
class Study:
    title: str
    method: str  # what was done
    finding: str  # computed
    grid: TextTable
    sources: list[str]


# Experiments that change one thing in another: ({name: column head} for both, title, method).
_VARIATIONS = (
    (
        {"vowel": "Split by row", "vowel-by-speaker": "Split by speaker"},
        "Does VOWEL carry over to new speakers?",
        "Each speaker says each vowel several times, so a split by row tests on voices heard in "
        "training. A split by speaker does not. Figures are test errors (%).",
    ),
    (
        {"clustering": "Raw features", "clustering-scaled": "Standardised"},
        "Does scaling change the clusters?",
        "Table 8.1 clusters raw features. Here they are also standardised. Figures are "
        "misassigned patterns.",
    ),
)


def explanations(evidence: Evidence) -> list[Study]:
    """The studies of the reproduction for which there are runs."""
    varied = (study for each in _VARIATIONS for study in _variation(evidence, *each))
    return [*_distributor(evidence), *_as_printed(evidence), *varied]


def modern(evidence: Evidence) -> list[Study]:
    results = evidence.experiments.get("modern")
    return [_standings(results), _recursion_gain(evidence, results)] if results else []


def _distributor(evidence: Evidence) -> Iterator[Study]:
    claim = claims()["rphs-beats-its-distributor"]
    rows, agreement, sources = [], [], []
    for dataset in claim.compare[0].datasets:
        rphs, alone = (evidence.sample(claim.experiments, dataset, m) for m in ("rphs-mcgd", "1nn"))
        if not (rphs and alone and len(agrees := rphs.values("unguarded_agrees_1nn_pct"))):
            continue
        errors = [estimate(e, 0) for e in (rphs.unguarded("error_pct"), alone.values("error_pct"))]
        cells = [
            *map(_spread, errors),
            TextCell(f"{agrees.mean():.1f}%"),
            TextCell(share(rphs.fell_back)),
        ]
        rows.append(TextRow([label(dataset)], cells))
        agreement.append(agrees.mean())
        sources.append(rphs.results.name)
    if rows:
        heads = ["RPHS-MCGD, unguarded", "1-NN", "Same answer", "Guard fell back"]
        yield Study(
            "How much of RPHS is its distributor?",
            "RPHS sends a pattern to the subnetwork of its nearest training pattern. The table "
            "sets its test error (%) beside that of simply taking that neighbour's class.",
            f"Unguarded, RPHS answers as 1-NN does on {_span(agreement)}% of test patterns.",
            TextTable(["Data set"], heads, rows),
            list(dict.fromkeys(sources)),
        )


def _as_printed(evidence: Evidence) -> Iterator[Study]:
    if not (results := evidence.experiments.get("as-printed")):
        return
    rows, explained, sources = [], {}, [results.name]
    for dataset, record in results.provenance.datasets.items():
        for index, method in enumerate(record.methods):
            default = evidence.sample([dataset], dataset, method)
            ours, literal = _score(default), _score(Sample(results, dataset, method))
            printed, _ = printed_headline(results, dataset, method) or (nan, "")
            part = nan
            if abs(printed - ours.mean) > MATCH_WITHIN * printed and literal.runs:
                part = (literal.mean - ours.mean) / (printed - ours.mean)
                explained[f"{label(method)} on {label(dataset)}"] = part
            cells = [
                _spread(ours),
                _spread(literal),
                TextCell(number(printed)),
                TextCell(share(part)),
            ]
            rows.append(TextRow([label(dataset) * (index == 0), label(method)], cells))
            sources += [dataset] * bool(default)
    kinds = {
        "explain most of the gap for": [name for name, x in explained.items() if 0.5 < x < 1.5],
        "explain half or less for": [name for name, x in explained.items() if x <= 0.5],
        "overshoot it by half or more for": [name for name, x in explained.items() if x >= 1.5],
    }
    parts = [f"{what} {listed(names)}" for what, names in kinds.items() if names]
    heads = ["Our defaults", "Unscaled, plain descent", "Printed", "Gap explained"]
    yield Study(
        "Do unscaled inputs and plain descent explain the printed errors?",
        "We standardise the inputs and train by Rprop. Here the inputs are raw and the descent is "
        "plain. The gap runs from our test error (%) to the printed one: at 100%, these two "
        "choices land on the printed figure.",
        f"The two choices {'; they '.join(parts)}." if parts else "There is no gap to measure yet.",
        TextTable(["Data set", "Method"], heads, rows),
        list(dict.fromkeys(sources)),
    )


def _variation(
    evidence: Evidence, experiments: dict[str, str], title: str, method: str
) -> Iterator[Study]:
    usual, varied = experiments
    if not (results := evidence.experiments.get(varied)):
        return
    rows, changes = [], []
    for dataset, record in results.provenance.datasets.items():
        for index, name in enumerate(record.methods):
            before = _score(evidence.sample([usual], dataset, name))
            after = _score(Sample(results, dataset, name))
            changes.append(change := after.mean - before.mean)
            cells = [_spread(before), _spread(after), TextCell(number(change, sign="+"))]
            rows.append(TextRow([label(dataset) * (index == 0), label(name)], cells))
    finding = f"Run {usual} as well, to compare."
    if known := [change for change in changes if not isnan(change)]:
        up, down = sum(change > 0 for change in known), sum(change < 0 for change in known)
        finding = (
            f"The mean rises in {up} of {counted(len(known), 'row')} and falls in {down}; "
            f"the change is {_span(known, '+')}."
        )
    grid = TextTable(["Data set", "Method"], [*experiments.values(), "Change"], rows)
    yield Study(title, method, finding, grid, [n for n in experiments if n in evidence.experiments])


def _standings(results: Results) -> Study:
    datasets, methods = results.provenance.datasets, results.provenance.methods
    samples = {(d, m): Sample(results, d, m) for d in datasets for m in methods}
    scores = {key: _score(sample) for key, sample in samples.items()}
    lowest = {
        dataset: min(finished, key=lambda method: scores[dataset, method].mean)
        for dataset in datasets
        if (finished := [method for method in methods if scores[dataset, method].runs])
    }

    def cell(dataset: str, method: str) -> TextCell:
        sample = samples[dataset, method]
        seconds = sample.values("train_seconds") + sample.values("predict_seconds")
        aside = f"{number(seconds.mean())} s" if len(seconds) else ""
        mark = "lowest" * (lowest.get(dataset) == method)
        return TextCell(_spread(scores[dataset, method]).text, mark, aside)

    wins = [
        f"{label(method)} on {listed(label(d) for d in lowest if lowest[d] == method)}"
        for method in dict.fromkeys(lowest.values())
    ]
    rows = [TextRow([label(method)], [cell(d, method) for d in datasets]) for method in methods]
    return Study(
        "Test error and training time",
        "Test error (%), and in brackets the CPU time to train and predict. These five data "
        "sets were in view while rphs-plus and learned-distributor were developed, so their "
        "figures may be optimistic.",
        f"Lowest mean error: {'; '.join(wins)}." if wins else "No run finished.",
        TextTable(["Method"], [label(dataset) for dataset in datasets], rows),
        [results.name],
    )


def _recursion_gain(evidence: Evidence, results: Results) -> Study:
    datasets = list(results.provenance.datasets)
    asked = Comparisons(methods=["rphs-plus"], against=["learned-distributor"], datasets=datasets)
    claim = Claim(statement="", source="", experiments=[results.name], compare=[asked])
    [reading] = examine(results.name, claim, evidence).readings
    effects = [each.effect.mean for each in reading.comparisons if each.effect.runs]
    shown = [
        f"{what} on {listed(names)}"
        for verdict, what in (("holds", "a gain"), ("refuted", "a loss"))
        if (names := [label(c.dataset) for c in reading.comparisons if c.verdict == verdict])
    ]
    return Study(
        "What does the recursion add?",
        "learned-distributor is rphs-plus without the recursion. The verdicts are on the claim "
        "that the recursion lowers the test error.",
        f"The recursion changes the error by {_span(effects, '+')} points. The tests show "
        f"{', and '.join(shown) or 'neither a gain nor a loss on any data set'}."
        if effects
        else "The two methods have no runs in common yet.",
        reading.grid,
        [results.name],
    )


def _score(sample: Sample | None) -> Estimate:
    return sample.score if sample else Estimate()


def _spread(score: Estimate) -> TextCell:
    return TextCell(mean_sd(score.mean, score.sd) if score.runs else NOTHING)


def _span(values: list[float], sign: str = "") -> str:
    return " to ".join(dict.fromkeys(number(end(values), sign=sign) for end in (min, max)))
