"""An experiment's results for standard output."""

from collections.abc import Callable

import pandas as pd
from tabulate import tabulate

from rpht_bench.analysis.published import printed_headline, table_name
from rpht_bench.analysis.statistics import ALPHA
from rpht_bench.analysis.summary import best_first, cautions, pairwise, summarise
from rpht_bench.experiment.results import Results
from rpht_bench.metrics import METRICS
from rpht_bench.report.wording import NOTHING, interval, mean_sd, number, p_value, share

Line = dict[str, str]


def table(results: Results) -> str:
    """Each data set's methods, in the spec's order."""
    return _by_dataset(results, method_lines)


def ranking(results: Results) -> str:
    """Each data set's methods, best first, each tested against the best."""
    test = "p: paired t-test against the best, corrected for overlap and (Holm) for all pairs."
    return f"{_by_dataset(results, _ranked_lines)}\n\n{test}"


def method_lines(results: Results, summary: pd.DataFrame, dataset: str) -> list[Line]:
    """A line of text cells for each method, without the columns that would be empty."""
    lines = []
    for row in summary[summary.dataset == dataset].itertuples():
        printed = printed_headline(results, dataset, row.method)
        lines.append(
            {
                "method": row.method,
                "mean ± sd": mean_sd(row.mean, row.sd),
                "unguarded": mean_sd(row.unguarded_mean, row.unguarded_sd),
                "fell back": share(row.fell_back),
                "printed": f"{printed[0]:g} ({table_name(printed[1])})" if printed else NOTHING,
                "CPU s": number(row.train_seconds),
                "runs": _runs(row.runs, row.planned, row.failed),
            }
        )
    empty = [
        head
        for head in ("unguarded", "fell back", "printed")
        if all(line[head] == NOTHING for line in lines)
    ]
    return [{head: text for head, text in line.items() if head not in empty} for line in lines]


def _ranked_lines(results: Results, summary: pd.DataFrame, dataset: str) -> list[Line]:
    rows = best_first(results, summary, dataset)
    finished = rows[rows.runs > 0].method.tolist()
    pairs = pairwise(results, dataset, finished).head(len(finished) - 1).set_index("against")
    ascending = METRICS[results.provenance.datasets[dataset].metric].lower_is_better
    ranks = rows["mean"].rank(method="min", ascending=ascending)
    lines = []
    for rank, row in zip(ranks, rows.itertuples(), strict=True):
        against_best, p = "best" if row.runs else "no run finished", NOTHING
        if row.method in pairs.index:
            pair = pairs.loc[row.method]
            against_best, p = _against_best(pair, ascending), p_value(pair.p)
        lines.append(
            {
                "rank": number(rank),
                "method": row.method,
                "mean ± sd": mean_sd(row.mean, row.sd),
                "95% interval": interval(row.low, row.high),
                "CPU s": number(row.train_seconds),
                "runs": _runs(row.runs, row.planned, row.failed),
                "p": p,
                "against the best": against_best,
            }
        )
    return lines


def _against_best(pair: pd.Series, lower_is_better: bool) -> str:
    if pair.runs < 2:
        return "too few runs to tell"
    # Where runs failed, the splits in common can favour the method with the worse mean.
    best_leads = (pair.effect < 0) == lower_is_better
    return "worse" if pair.p < ALPHA and best_leads else "not shown to be worse"


def _runs(done: int, planned: int, failed: int) -> str:
    return f"{done}/{planned}" + (f", {failed} failed" if failed else "")


def _by_dataset(results: Results, lines: Callable[[Results, pd.DataFrame, str], list[Line]]) -> str:
    summary = summarise(results)
    blocks = [
        f"{dataset}: {METRICS[record.metric].label}\n"
        + tabulate(lines(results, summary, dataset), "keys", disable_numparse=True)
        for dataset, record in results.provenance.datasets.items()
    ]
    return "\n\n".join([*blocks, *cautions(results, summary)])
