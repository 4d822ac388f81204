"""What an experiment's own page says of each data set."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from rpht_bench.report import findings
from rpht_bench.report.lines import as_table, comparison_key, method_lines
from rpht_bench.report.names import display_name
from rpht_bench.report.text_table import TextCell, TextRow, TextTable
from rpht_bench.report.wording import NOTHING, counted, listed, number, p_value, share
from rpht_bench.results.folder import Results
from rpht_bench.results.provenance import DatasetRecord
from rpht_bench.stats.leaderboard import Leaderboard, varies_choices
from rpht_bench.stats.scores import Scores
from rpht_bench.stats.suite import MANY
from rpht_bench.stats.verdicts import BETTER, WORSE
from rpht_bench.tasks.metrics import METRICS

_MOST_CLASSES = 40  # of a confusion matrix
_MOST_CELLS = 2000  # of all the confusion matrices of a data set; the best method's always shows
_NOTABLE = 0.05  # a share of a class's patterns that is shaded when they go to one wrong class


@dataclass(frozen=True, eq=False)
class Section:
    name: str
    record: DatasetRecord
    measure: str
    finding: str
    warnings: list[str]
    standings: TextTable
    key: str
    other_metrics: TextTable | None
    tuned: TextTable | None
    matrix: TextTable | None
    recall: TextTable | None
    confusions: dict[str, TextTable]


def section(own: Leaderboard, examples: dict[str, Any]) -> Section:
    """`examples` are this data set's, by method."""
    is_light = varies_choices(own.results)
    is_one_of_many = len(own.results.provenance.datasets) >= MANY
    has_matrix = len(own.means) > 2 and not (is_light or is_one_of_many or own.control)
    counts = {} if is_light else _confusion_counts(own, examples)
    classes = list(own.record.class_counts)
    room = 1 if is_one_of_many else max(1, _MOST_CELLS // max(1, len(classes)) ** 2)
    shown = list(counts)[:room] if len(classes) <= _MOST_CLASSES else []
    return Section(
        name=display_name(own.dataset),
        record=own.record,
        measure=own.metric.label,
        finding=_variants(own) if is_light else findings.outcome(own, display_name) + _ceiling(own),
        warnings=findings.warnings(own, display_name),
        standings=as_table(method_lines(own, display_name, ranked=not is_light)),
        key=comparison_key(own, display_name) if own.comparisons else "",
        other_metrics=None if is_light else _other_metrics(own),
        tuned=_tuned(own),
        matrix=_matrix(own) if has_matrix else None,
        recall=_recall(counts, classes) if counts else None,
        confusions={display_name(m): _confusion(counts[m], classes) for m in shown},
    )


def failures(results: Results) -> TextTable | None:
    """Each distinct message once, with the number of runs that ended in it."""
    failed = results.runs[results.runs.status != "ok"]
    counts = failed.groupby(["dataset", "method", "status", "message"]).size()
    rows = [
        TextRow(
            [display_name(method)], [*map(TextCell, (display_name(dataset), status, str(n), said))]
        )
        for (dataset, method, status, said), n in counts.items()
    ]
    return TextTable(["method"], ["data set", "status", "runs", "message"], rows) if rows else None


def _ceiling(own: Leaderboard) -> str:
    first = Scores(own.results, own.dataset, next(iter(own.means), ""))
    if not len(ceiling := first.values("noise_ceiling")) or own.record.metric != "accuracy":
        return ""
    return f" The true curve itself scores {number(ceiling.mean())}, because of the noise."


def _variants(own: Leaderboard) -> str:
    if not own.pairs:
        return "There is no variant to hold against its method unvaried."
    records = own.results.provenance.methods
    moved = [records[pair.method].choice for pair in own.pairs if pair.verdict in (BETTER, WORSE)]
    which = listed(choice[0] for choice in moved if choice)
    said = f"The result changes significantly in {len(moved)} of"
    through = f", through the choice of {which}" if moved else ""
    return f"{said} {counted(len(own.pairs), 'variant')}{through}."


def _other_metrics(own: Leaderboard) -> TextTable | None:
    """Every metric's mean, where the runs have more than the one that ranks."""
    finished = own.best_first.method[own.best_first.runs > 0]
    samples = [Scores(own.results, own.dataset, method) for method in finished]
    means = {
        name: [sample.values(name).mean() for sample in samples]
        for name in METRICS
        if name in own.results.runs
    }
    means = {name: values for name, values in means.items() if not np.isnan(values).all()}
    if len(means) < 2:
        return None
    rows = [
        TextRow([display_name(method)], [TextCell(number(x, like=x)) for x in values])
        for method, *values in zip(finished, *means.values(), strict=True)
    ]
    return TextTable(["method"], [METRICS[name].label for name in means], rows)


def _tuned(own: Leaderboard) -> TextTable | None:
    rows = [
        TextRow(
            ["" if index else display_name(method)],
            [TextCell(findings.settings(params)), TextCell(str(runs))],
        )
        for method in own.record.methods
        for index, (params, runs) in enumerate(own.tuned(method))
    ]
    return TextTable(["method"], ["chose", "runs"], rows) if rows else None


def _matrix(own: Leaderboard) -> TextTable:
    """The upper triangle: each method, best first, less each that ranks below it."""
    methods, size = list(own.means), float(np.median(np.abs(list(own.means.values()))))
    has_room = len(methods) <= 10
    cells = {
        (pair.method, pair.against): TextCell(
            number(pair.effect, like=size, sign="+"),
            aside=f"p {p_value(pair.p)}; raw {p_value(pair.raw_p)}"
            if has_room and pair.runs > 1
            else "",
            tint=pair.verdict if pair.verdict in (BETTER, WORSE) else "",
        )
        for pair in own.pairs
    }
    rows = [
        TextRow([display_name(a)], [cells.get((a, b), TextCell()) for b in methods[1:]])
        for a in methods[:-1]
    ]
    return TextTable(["method"], [*map(display_name, methods[1:])], rows)


def _confusion_counts(own: Leaderboard, examples: dict[str, Any]) -> dict[str, np.ndarray]:
    """True × predicted over all of a method's runs; best method first."""
    shape = (len(own.record.class_counts),) * 2
    found = {m: np.array(examples.get(m, {}).get("confusion", ())) for m in own.best_first.method}
    return {method: counts for method, counts in found.items() if counts.shape == shape}


def _recall(confusions: dict[str, np.ndarray], classes: list[str]) -> TextTable:
    rows = [
        TextRow(
            [display_name(method)],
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
        return TextCell(str(count), tint=WORSE if count >= _NOTABLE * counts[true].sum() else "")

    indices = range(len(classes))
    rows = [TextRow([classes[true]], [cell(true, other) for other in indices]) for true in indices]
    return TextTable(["true class"], classes, rows, ["predicted class"] * len(classes))
