"""Assemble what an experiment's page shows about each data set."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from rpht_bench.methods.registry import METHODS
from rpht_bench.report import findings, terms
from rpht_bench.report.descriptions import summary
from rpht_bench.report.extras import Extras
from rpht_bench.report.lines import as_table, choice_table, method_lines
from rpht_bench.report.names import Names
from rpht_bench.report.text_table import TextCell, TextRow, TextTable
from rpht_bench.report.wording import NOTHING, counted, number, p_value, settings, share
from rpht_bench.results.folder import Results
from rpht_bench.results.provenance import DatasetRecord
from rpht_bench.stats.leaderboard import Leaderboard, varies_choices
from rpht_bench.stats.suite import MANY
from rpht_bench.stats.verdicts import BETTER, WORSE
from rpht_bench.tasks.metrics import METRICS, Metric

_FIRST = ("rank", "mean ± sd", "printed", "verdict")  # the columns that a phone has room for
_MAX_CLASSES = 40  # of a confusion matrix
_MAX_CELLS = 2000  # of a data set's confusion matrices together; the best method's always shows
_NOTABLE_SHARE = 0.05  # a mistake is shaded if it takes at least this share of a class


@dataclass(frozen=True, eq=False)
class DatasetSection:
    """The part of the page about one data set. A table that does not apply is None."""

    name: str
    record: DatasetRecord
    metric: Metric
    finding: str
    warnings: list[str]
    leaderboard: TextTable
    key: str
    choices: TextTable | None
    other_metrics: TextTable | None
    tuned: TextTable | None
    pairs: TextTable | None
    recall: TextTable | None
    confusions: dict[str, TextTable]


def dataset_section(
    board: Leaderboard, plot_data: dict[str, Any], extras: Extras
) -> DatasetSection:
    """Assemble one data set's section. `plot_data` is this data set's, by method."""
    provenance = board.results.provenance
    names = Names(provenance)
    has_variants = varies_choices(board.results)
    is_brief = has_variants or bool(provenance.draws)
    is_one_of_many = len(provenance.datasets) >= MANY
    has_pairs = len(board.means) > 2 and not (is_brief or is_one_of_many or board.control)

    counts = {} if is_brief else _confusion_counts(board, plot_data)
    classes = list(board.record.class_counts)
    room = 1 if is_one_of_many else max(1, _MAX_CELLS // max(1, len(classes)) ** 2)
    shown = list(counts)[:room] if len(classes) <= _MAX_CLASSES else []
    if has_variants:
        changed = board.pairs.verdict.isin([BETTER, WORSE]).sum()
        variants = counted(len(board.pairs), "variant")
        finding = f"The result changes significantly in {changed} of {variants}."
    else:
        finding = findings.best_method(board, names) + _noise_ceiling(board)
    return DatasetSection(
        name=names.dataset(board.dataset),
        record=board.record,
        metric=board.metric,
        finding=finding,
        warnings=findings.dataset_warnings(board, names),
        leaderboard=_leaderboard(board, names, extras),
        key=terms.comparison_key(board, names) if board.comparisons else "",
        choices=choice_table(board, names),
        other_metrics=None if is_brief else _other_metrics(board, names),
        tuned=_tuned(board, names),
        pairs=_pairs(board, names) if has_pairs else None,
        recall=_recall(counts, classes, names) if counts else None,
        confusions={names.method(method): _confusion(counts[method], classes) for method in shown},
    )


def abbreviations(results: Results) -> dict[str, str]:
    """Spell out the abbreviations in the labels of the built-in methods."""
    names, methods = Names(results.provenance), results.provenance.methods
    labels = [names.method(name) for name, record in methods.items() if record.use in METHODS]
    return terms.abbreviations(" ".join(labels))


def glossary(results: Results) -> dict[str, str]:
    """Describe each of the spec's methods in a line, and then the words that those lines use."""
    names, entries = Names(results.provenance), {}
    for name, record in results.provenance.methods.items():
        builtin = METHODS.get(record.use)
        entries[names.method(record.entry or name)] = summary(builtin) if builtin else record.use
    text, above = " ".join(entries.values()), abbreviations(results)
    words = {
        term: f"{meaning.capitalize()}."
        for term, meaning in terms.abbreviations(text).items()
        if term not in above
    } | terms.definitions(text)
    return entries | {term: meaning for term, meaning in words.items() if term not in entries}


def failures(results: Results) -> TextTable | None:
    """Tabulate each distinct error message, with the number of runs that ended in it."""
    names = Names(results.provenance)
    failed = results.runs[results.runs.status != "ok"]
    counts = failed.groupby(["dataset", "method", "status", "message"]).size()
    rows = []
    for (dataset, method, status, message), runs in counts.items():
        cells = [names.dataset(dataset), status, str(runs), message]
        rows.append(TextRow([names.method(method)], [TextCell(text) for text in cells]))
    return TextTable(["method"], ["data set", "status", "runs", "message"], rows) if rows else None


def _leaderboard(board: Leaderboard, names: Names, extras: Extras) -> TextTable:
    lines = method_lines(board, names, extras, ranked=not varies_choices(board.results))
    return as_table([{key: line[key] for key in _FIRST if key in line} | line for line in lines])


def _noise_ceiling(board: Leaderboard) -> str:
    ceiling = board.scores(next(iter(board.means), "")).values("noise_ceiling")
    if ceiling.empty or board.record.metric != "accuracy":
        return ""
    return f" The true curve itself scores {number(ceiling.mean())}, because of the noise."


def _other_metrics(board: Leaderboard, names: Names) -> TextTable | None:
    """Tabulate every metric's mean, if the runs have more than the one that ranks."""
    methods = list(board.best_first.method[board.best_first.runs > 0])
    means = {
        metric: [board.scores(method).values(metric).mean() for method in methods]
        for metric in METRICS
        if metric in board.results.runs
    }
    means = {metric: values for metric, values in means.items() if not np.isnan(values).all()}
    if len(means) < 2:
        return None
    rows = [
        TextRow([names.method(method)], [TextCell(number(mean, like=mean)) for mean in values])
        for method, *values in zip(methods, *means.values(), strict=True)
    ]
    return TextTable(["method"], [METRICS[metric].label for metric in means], rows)


def _tuned(board: Leaderboard, names: Names) -> TextTable | None:
    rows = [
        TextRow(
            ["" if index else names.method(method)],
            [TextCell(settings(params)), TextCell(str(runs))],
        )
        for method in board.record.methods
        for index, (params, runs) in enumerate(board.tuned(method))
    ]
    return TextTable(["method"], ["chose", "runs"], rows) if rows else None


def _pairs(board: Leaderboard, names: Names) -> TextTable:
    """Tabulate each method's mean, best first, minus that of each method ranked below it."""
    methods, size = list(board.means), float(np.median(np.abs(list(board.means.values()))))
    cells = {}
    for pair in board.pairs.itertuples():
        shows_p = len(methods) <= 10 and pair.runs > 1
        cells[pair.method, pair.against] = TextCell(
            number(pair.effect, like=size, sign="+"),
            aside=f"p {p_value(pair.p)}; raw {p_value(pair.raw_p)}" if shows_p else "",
            tint=pair.verdict if pair.verdict in (BETTER, WORSE) else "",
        )
    rows = [
        TextRow([names.method(a)], [cells.get((a, b), TextCell()) for b in methods[1:]])
        for a in methods[:-1]
    ]
    return TextTable(["method"], [*map(names.method, methods[1:])], rows)


def _confusion_counts(board: Leaderboard, plot_data: dict[str, Any]) -> dict[str, np.ndarray]:
    """Return each method's true × predicted counts over all its runs, best method first."""
    shape = (len(board.record.class_counts),) * 2
    stored = {
        method: np.array(plot_data.get(method, {}).get("confusion", ()))
        for method in board.best_first.method
    }
    return {method: counts for method, counts in stored.items() if counts.shape == shape}


def _recall(confusions: dict[str, np.ndarray], classes: list[str], names: Names) -> TextTable:
    rows = [
        TextRow(
            [names.method(method)],
            [
                TextCell(share(row[index] / row.sum()) if row.any() else NOTHING)
                for index, row in enumerate(counts)
            ],
        )
        for method, counts in confusions.items()
    ]
    return TextTable(["method"], classes, rows, ["recall of class"] * len(classes))


def _confusion(counts: np.ndarray, classes: list[str]) -> TextTable:
    def cell(true: int, predicted: int) -> TextCell:
        count = counts[true, predicted]
        if not count:
            return TextCell("0")
        if true == predicted:
            return TextCell(str(count), tint=BETTER)
        is_notable = count >= _NOTABLE_SHARE * counts[true].sum()
        return TextCell(str(count), tint=WORSE if is_notable else "")

    indices = range(len(classes))
    rows = [TextRow([classes[true]], [cell(true, other) for other in indices]) for true in indices]
    return TextTable(["true class"], classes, rows, ["predicted class"] * len(classes))
