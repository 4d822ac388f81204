"""Tabulate the smaller studies that explain the verdicts, as overview.yaml describes them."""

from collections.abc import Mapping, Sequence
from math import nan

from rpht_bench.report.extras import Section
from rpht_bench.report.names import dataset_label, method_label
from rpht_bench.report.text_table import TextCell, TextRow, TextTable
from rpht_bench.report.wording import NOTHING, mean_sd, number, share
from rpht_bench.reproduction.outline import outline
from rpht_bench.reproduction.published import claims, printed_headline
from rpht_bench.reproduction.result_sets import FAITHFUL, STRENGTHENED, ResultSet
from rpht_bench.stats.estimates import estimate
from rpht_bench.stats.scores import Scores


def sections(setups: Mapping[str, ResultSet]) -> dict[str, Section]:
    """Return a section for each study that has any runs, by its key in overview.yaml."""
    studies = {
        "training": _training(setups),
        "distributor": _distributor(setups),
        "speakers": _speakers(setups[STRENGTHENED]),
    }
    return {key: section for key, section in studies.items() if section}


def agreement_pct(scores: Scores) -> float:
    """Return the percentage of test rows that an ensemble, unguarded, answers as 1-NN does."""
    return float(scores.without_guard("agrees_1nn_pct").mean())


def _training(setups: Mapping[str, ResultSet]) -> Section | None:
    """Set the base learner's printed error beside each setup's, and beside each single change."""
    study = outline().training
    in_setup = {
        name: [setup.scores([dataset], dataset, study.method) for dataset in study.datasets]
        for name, setup in setups.items()
    }
    used = [scores for row in in_setup.values() for scores in row if scores]
    if not used:
        return None

    def row(title: str, values: Sequence[float]) -> TextRow:
        return TextRow([title], [TextCell(number(value, like=10)) for value in values])

    printed = dict.fromkeys(study.datasets, nan)
    for scores in used:
        headline = printed_headline(scores.results, scores.dataset, study.method)
        printed[scores.dataset] = headline[0] if headline else nan
    rows = [row("Printed", list(printed.values()))]
    rows += [row(name.capitalize(), [*map(_mean, in_setup[name])]) for name in setups]
    sources = [scores.results.name for scores in used]

    faithful = setups[FAITHFUL]
    varied = faithful.experiments.get(study.experiment)
    if varied:
        rows.append(TextRow(["One change to the faithful setup"]))
        for method, record in varied.provenance.methods.items():
            scores_by_dataset = (
                faithful.scores([study.experiment], dataset, method) for dataset in study.datasets
            )
            title = ": ".join(record.choice) if record.choice else "no change"
            rows.append(row(title, [*map(_mean, scores_by_dataset)]))
        sources.append(varied.name)
    table = TextTable([""], [dataset_label(dataset) for dataset in study.datasets], rows)
    return Section(study.title, study.note, "", table, list(dict.fromkeys(sources)))


def _distributor(setups: Mapping[str, ResultSet]) -> Section | None:
    study = outline().distributor
    claim = claims()[study.claim]
    [group] = claim.compare
    rows, sources = [], []
    for name, setup in setups.items():
        setup_rows = []
        for dataset in group.datasets:
            routed = setup.scores(claim.experiments, dataset, group.methods[0])
            if not routed:
                continue
            cells = [
                _error(setup.scores(claim.experiments, dataset, method)) for method in study.methods
            ]
            agreement = agreement_pct(routed) / 100
            setup_rows.append(
                TextRow([dataset_label(dataset)], [*cells, TextCell(share(agreement))])
            )
            sources.append(routed.results.name)
        if setup_rows:
            rows += [TextRow([name.capitalize()]), *setup_rows]
    if not rows:
        return None
    heads = [*map(method_label, study.methods), "Same answer as 1-NN"]
    table = TextTable(["Data set"], heads, rows)
    return Section(study.title, study.note, "", table, list(dict.fromkeys(sources)))


def _speakers(setup: ResultSet) -> Section | None:
    study = outline().speakers
    experiments = list(study.experiments.values())
    by_speaker = setup.experiments.get(experiments[-1])
    if by_speaker is None:
        return None
    rows = [
        TextRow(
            [method_label(method, by_speaker.provenance)],
            [_error(setup.scores([name], study.dataset, method)) for name in experiments],
        )
        for method in by_speaker.provenance.methods
    ]
    sources = [setup.experiments[name].name for name in experiments if name in setup.experiments]
    table = TextTable(["Method"], list(study.experiments), rows)
    return Section(study.title, study.note, "", table, sources)


def _mean(scores: Scores | None) -> float:
    return scores.score.mean if scores else nan


def _error(scores: Scores | None) -> TextCell:
    """Show the mean and standard deviation of a method's error without the guard."""
    error = estimate(scores.without_guard(scores.record.metric) if scores else [], 0)
    return TextCell(mean_sd(error.mean, error.sd) if error.runs else NOTHING)
