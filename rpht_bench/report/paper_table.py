"""Write table.csv, table.md and table.tex: an experiment's data sets × methods, fit for a paper."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import pandas as pd

from rpht_bench.files import Folder
from rpht_bench.report.findings import cautions, refitting, title
from rpht_bench.report.latex import latex_floats
from rpht_bench.report.lines import score, score_range, versus_reference, wins_ties_losses
from rpht_bench.report.names import Names
from rpht_bench.report.terms import GUARD
from rpht_bench.report.text_table import TextCell, TextRow, TextTable, as_markdown, markdown_text
from rpht_bench.report.wording import NOTHING, listed, mean_sd, number, share
from rpht_bench.results.folder import Results
from rpht_bench.stats.leaderboard import Leaderboard, varies_choices
from rpht_bench.stats.suite import Suite
from rpht_bench.stats.verdicts import BETTER, WORSE

_MARKS = {BETTER: "+", WORSE: "−"}


@dataclass(frozen=True)
class PaperTable:
    """The table of one task's data sets."""

    caption: str
    table: TextTable
    notes: str


def paper_table(suite: Suite) -> PaperTable:
    """Lay out a suite's means, with its ranks below them."""
    names = Names(suite.results.provenance)
    rows = []
    for board in suite.leaderboards:
        rows += [_row(board, suite, names), *_guard_rows(board, suite)]
    table = TextTable(["data set"], [*map(names.method, suite.methods)], rows + _footer(suite))
    metrics = listed(board.metric.label for board in suite.leaderboards)
    notes = " ".join(_notes(suite, names))
    return PaperTable(f"{suite.task.capitalize()}: {metrics}", table, notes)


def write_tables(
    results: Results, suites: list[Suite], tables: list[PaperTable], folder: Folder
) -> dict[str, str]:
    """Write the three formats, and return the name under which each was written."""
    heading, qualifiers = title(results), cautions(results)
    markdown, latex = [f"# {markdown_text(heading)}"], []
    for suite, table in zip(suites, tables, strict=True):
        notes = " ".join([table.notes, *qualifiers])
        markdown += [markdown_text(table.caption), as_markdown(table.table), markdown_text(notes)]
        name = results.name if len(suites) == 1 else f"{results.name}-{suite.task}"
        latex.append(latex_floats([table.table], f"{heading}. {table.caption}", notes, name))
    return {
        "table.csv": folder.write_csv("table.csv", _frame(results, suites)),
        "table.md": folder.write("table.md", "\n\n".join(markdown) + "\n"),
        "table.tex": folder.write("table.tex", "\n".join(latex)),
    }


def _row(board: Leaderboard, suite: Suite, names: Names) -> TextRow:
    cells = dict.fromkeys(suite.methods, TextCell(NOTHING))
    has_best = suite.has_rivals and len(board.leaders) < len(board.means)
    # Where the control has no result, the tests are against another method than the notes name.
    is_marked = board.control == suite.test.control or varies_choices(board.results)
    for row in board.summary.itertuples():
        pair = board.comparisons.get(row.method) if is_marked else None
        text = score(row)
        if board.results.provenance.draws and row.scored:
            text = f"{number(row.mean, like=row.mean)} [{score_range(row)}]"
        cells[row.method] = TextCell(
            text,
            aside=_missing_runs(row),
            bold=has_best and row.method in board.leaders,
            mark=_MARKS.get(pair.verdict, "") if pair else "",
        )
    name = names.dataset(board.dataset)
    stub = name if len(suite.metrics) == 1 else f"{name}: {board.metric.label}"
    return TextRow([stub], list(cells.values()))


def _guard_rows(board: Leaderboard, suite: Suite) -> list[TextRow]:
    """Where a guard answered for a method, give the method's own score and how often that was."""
    fallen = _fallen_back(board)
    if not fallen:
        return []
    scores = {name: mean_sd(row.unguarded_mean, row.unguarded_sd) for name, row in fallen.items()}
    shares = {name: share(row.fell_back) for name, row in fallen.items()}
    return [
        TextRow([stub], [TextCell(texts.get(name, "")) for name in suite.methods], indented=True)
        for stub, texts in {"unguarded": scores, "fell back": shares}.items()
    ]


def _fallen_back(board: Leaderboard) -> dict[str, Any]:
    """Return the summary's row of each method whose guard ever chose the base learner."""
    return {row.method: row for row in board.summary.itertuples() if row.fell_back > 0}


def _missing_runs(row: Any) -> str:
    if row.runs + row.failed == row.planned:
        return f"{row.failed} failed" if row.failed else ""
    return f"{row.runs} of {row.planned} runs"


def _footer(suite: Suite) -> list[TextRow]:
    if not suite.has_rivals or suite.test.reference is None:
        return []
    ranks = suite.test.mean_ranks
    rank_cells = {
        method: TextCell(f"{rank:.2f}", bold=rank == ranks.min() < ranks.max())
        for method, rank in ranks.items()
    }
    test_cells = {
        method: TextCell(wins_ties_losses(row), mark=_MARKS.get(row.verdict, ""))
        for method, row in versus_reference(suite).items()
    }
    rows = [TextRow(["over all data sets"])]
    for stub, cells in {"mean rank": rank_cells, "wins/ties/losses": test_cells}.items():
        rows.append(TextRow([stub], [cells.get(name, TextCell(NOTHING)) for name in suite.methods]))
    return rows


def _notes(suite: Suite, names: Names) -> Iterator[str]:
    test, boards = suite.test, suite.leaderboards
    if suite.results.provenance.draws:
        yield "Mean, and in brackets the range, over the draws."
    else:
        yield "Mean ± sd over the runs."
    if refitted := refitting(suite.results, names, suite.methods):
        yield refitted
    if pooled := [names.dataset(board.dataset) for board in boards if board.is_pooled]:
        yield f"On {listed(pooled)}, R² is pooled over the test sets."
    if varies_choices(suite.results):
        yield _explain_marks("the same method unvaried")
    elif suite.has_rivals:
        yield "Bold: the best mean, and any that ties with it."
        yield _explain_marks(names.method(test.control) if test.control else "the best mean")
    if suite.has_rivals and test.reference:
        yield (
            f"Wins, ties and losses are of the means, against {names.method(test.reference)}; "
            "a mark there is from a signed-rank test over the data sets."
        )
    if any(map(_fallen_back, boards)):
        yield f"{GUARD} Bold, marks and ranks include the guard."
    if any(len(board.means) < len(suite.methods) for board in boards):
        yield "A dash: the method has no finished run on that data set."
        if any((board.summary.scored[board.summary.runs > 0] == 0).any() for board in boards):
            yield "None: the method does not have this metric."
        if suite.has_rivals:
            yield "A method that lacks a data set has no mean rank."


def _explain_marks(against: str) -> str:
    return (
        f"A + or − after a mean: significantly better or worse than {against} (paired t-test at "
        "0.05, corrected for the rows that runs share and by Holm's method)."
    )


def _frame(results: Results, suites: list[Suite]) -> pd.DataFrame:
    """Give the means as numbers. Each task's data sets come before its ranks and its guards."""
    methods, rows = list(results.provenance.methods), []
    for suite in suites:
        metrics = " ".join(suite.metrics)
        lines = [(board.dataset, board.record.metric, board.means) for board in suite.leaderboards]
        if suite.has_rivals and suite.test.reference:
            tests = suite.test.versus(suite.test.reference)
            lines.append(("mean rank", metrics, suite.test.mean_ranks.to_dict()))
            lines += [(name, metrics, tests[name].to_dict()) for name in ("wins", "ties", "losses")]
        lines += [line for board in suite.leaderboards for line in _guard_lines(board)]
        summary = pd.concat([board.summary for board in suite.leaderboards])
        missing = (summary.planned - summary.runs).groupby(summary.method).sum()
        if missing.any():
            lines.append(("partial: runs missing", metrics, missing.to_dict()))
        rows += [[name, metric, *map(values.get, methods)] for name, metric, values in lines]
    stubs = ["dataset", "metric"]
    headings = [f"{method} (method)" if method in stubs else method for method in methods]
    return pd.DataFrame(rows, columns=stubs + headings).astype(dict.fromkeys(headings, float))


def _guard_lines(board: Leaderboard) -> Iterator[tuple[str, str, dict[str, float]]]:
    fallen = _fallen_back(board)
    if fallen:
        means = {name: row.unguarded_mean for name, row in fallen.items()}
        shares = {name: row.fell_back for name, row in fallen.items()}
        yield f"{board.dataset}: unguarded", board.record.metric, means
        yield f"{board.dataset}: fell back", "share of runs", shares
