"""What an experiment's own page says of each data set."""

from dataclasses import dataclass

import pandas as pd

from rpht_bench.analysis.sample import Sample
from rpht_bench.analysis.statistics import ALPHA
from rpht_bench.analysis.summary import best_first, pairwise
from rpht_bench.experiment.results import Results
from rpht_bench.metrics import METRICS
from rpht_bench.report.terminal import method_lines
from rpht_bench.report.text_table import TextCell, TextRow, TextTable
from rpht_bench.report.wording import counted, interval, listed, mean_sd, number, p_is


@dataclass(frozen=True, eq=False)
class Section:
    dataset: str
    measure: str
    finding: str
    standings: TextTable
    matrix: TextTable | None
    pairs: pd.DataFrame


def section(results: Results, summary: pd.DataFrame, dataset: str) -> Section:
    record = results.provenance.datasets[dataset]
    rows = best_first(results, summary, dataset)
    finished = rows[rows.runs > 0]
    pairs = pairwise(results, dataset, finished.method.tolist())
    pairs["verdict"] = [
        _verdict(pair, METRICS[record.metric].lower_is_better) for pair in pairs.itertuples()
    ]

    lines = method_lines(results, rows, dataset)
    heads = [head for head in next(iter(lines), {}) if head != "method"]
    standings = [
        TextRow(
            [line["method"]],
            [*(TextCell(line[head]) for head in heads), TextCell(interval(low, high))],
        )
        for line, low, high in zip(lines, rows.low, rows.high, strict=True)
    ]
    finding = _finding(finished, pairs)
    first = Sample(results, dataset, next(iter(finished.method), ""))
    if len(ceiling := first.values("noise_ceiling")):
        finding += f" The true curve itself scores {number(ceiling.mean())}, because of the noise."
    return Section(
        dataset,
        METRICS[record.metric].label,
        finding,
        TextTable(["method"], [*heads, "95% interval"], standings),
        _matrix(finished, pairs) if len(pairs) else None,
        pairs,
    )


def failures(results: Results) -> TextTable | None:
    """Each distinct message once, with the number of runs that ended in it."""
    failed = results.runs[results.runs.status != "ok"]
    counts = failed.groupby(["dataset", "method", "status", "message"]).size()
    rows = [
        TextRow([dataset, method], [TextCell(status), TextCell(str(count)), TextCell(message)])
        for (dataset, method, status, message), count in counts.items()
    ]
    return TextTable(["data set", "method"], ["status", "runs", "message"], rows) if rows else None


def _verdict(pair: pd.Series, lower_is_better: bool) -> str:
    if not pair.p < ALPHA:
        return "unclear"
    return "better" if (pair.effect < 0) == lower_is_better else "worse"


def _finding(finished: pd.DataFrame, pairs: pd.DataFrame) -> str:
    if finished.empty:
        return "No run finished."
    best = finished.iloc[0]
    score = f"{mean_sd(best['mean'], best.sd)} over {counted(best.runs, 'run')}"
    if pairs.empty:
        return f"{best.method} scores {score}."
    own = pairs[pairs.method == best.method]
    close = own.against[own.verdict != "better"].tolist()
    if own.p.isna().all():
        rivals = "There are too few runs to test the differences."
    elif not close:
        rivals = "It is significantly better than every other method."
    elif len(close) > 4:
        beaten = len(own) - len(close)
        rivals = f"It is significantly better than {beaten or 'none'} of the {len(own)} others."
    else:
        rivals = f"The runs do not show it to be better than {listed(close)}."
    return f"{best.method} has the best mean, {score}. {rivals}"


def _matrix(finished: pd.DataFrame, pairs: pd.DataFrame) -> TextTable:
    """The upper triangle: each method, best first, less each that ranks below it."""
    methods, size = finished.method.tolist(), finished["mean"].abs().median()
    room_for_p = len(methods) <= 10
    cells = {
        (pair.method, pair.against): TextCell(
            number(pair.effect, like=size, sign="+"),
            aside=p_is(pair.p) * (room_for_p and pair.runs > 1),
            tint=pair.verdict * (pair.verdict != "unclear"),
        )
        for pair in pairs.itertuples()
    }
    rows = [
        TextRow([a], [cells.get((a, b), TextCell()) for b in methods[1:]]) for a in methods[:-1]
    ]
    return TextTable([""], methods[1:], rows)
