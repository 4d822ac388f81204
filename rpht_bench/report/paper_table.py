"""table.csv, table.md and table.tex: an experiment's data sets × methods, fit for a paper."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil

import pandas as pd

from rpht_bench.files import Folder
from rpht_bench.report.findings import cautions, title
from rpht_bench.report.lines import record_of, score
from rpht_bench.report.names import display_name
from rpht_bench.report.text_table import (
    TextCell,
    TextRow,
    TextTable,
    as_markdown,
    latex_float,
    markdown_text,
)
from rpht_bench.report.wording import NOTHING, listed
from rpht_bench.results.folder import Results
from rpht_bench.stats.leaderboard import Leaderboard, varies_choices
from rpht_bench.stats.suite import Suite
from rpht_bench.stats.verdicts import BETTER, WORSE

_MARKS = {BETTER: "+", WORSE: "−"}
_MOST_CHARACTERS, _MOST_ROWS = 140, 36  # of a LaTeX float that can still be read


@dataclass(frozen=True)
class PaperTable:
    """The data sets of one task."""

    caption: str
    table: TextTable
    notes: str


def paper_table(suite: Suite) -> PaperTable:
    rows = [_row(each, suite) for each in suite.standings]
    table = TextTable(["data set"], [*map(display_name, suite.methods)], rows + _footer(suite))
    labels = listed(each.metric.label for each in suite.standings)
    return PaperTable(f"{suite.task.capitalize()}: {labels}", table, " ".join(_notes(suite)))


def write_tables(
    results: Results, suites: list[Suite], tables: list[PaperTable], folder: Folder
) -> dict[str, str]:
    """Returns the name used for each file."""
    heading, qualifiers = title(results), cautions(results)
    markdown, latex = [f"# {markdown_text(heading)}"], []
    for each in tables:
        notes = " ".join([each.notes, *qualifiers])
        markdown += [markdown_text(each.caption), as_markdown(each.table), markdown_text(notes)]
        for index, part in enumerate(_parts(each.table)):
            caption = f"{heading}. {each.caption}" + (", continued" if index else "")
            latex.append(latex_float(part, caption, notes))
    return {
        "table.csv": folder.write_csv("table.csv", _frame(results, suites)),
        "table.md": folder.write("table.md", "\n\n".join(markdown) + "\n"),
        "table.tex": folder.write("table.tex", "\n".join(latex)),
    }


def _row(own: Leaderboard, suite: Suite) -> TextRow:
    cells = dict.fromkeys(suite.methods, TextCell(NOTHING))
    has_best = suite.is_contest and len(own.leaders) < len(own.means)
    # Where the control has no result, the tests are against another method than the notes name.
    is_marked = own.control == suite.test.control or varies_choices(own.results)
    for row in own.summary.itertuples():
        pair = own.comparisons.get(row.method) if is_marked else None
        cells[row.method] = TextCell(
            score(row),
            aside=f"{row.failed} failed" if row.failed else "",
            bold=has_best and row.method in own.leaders,
            mark=_MARKS.get(pair.verdict, "") if pair else "",
        )
    name = display_name(own.dataset)
    stub = name if len(suite.metrics) == 1 else f"{name}: {own.metric.label}"
    return TextRow([stub], list(cells.values()))


def _footer(suite: Suite) -> list[TextRow]:
    if not suite.is_contest or (reference := suite.test.reference) is None:
        return []
    ranks, contests = suite.test.mean_ranks, suite.test.against(reference)
    mean_ranks = [
        TextCell(f"{ranks[m]:.2f}", bold=ranks[m] == ranks.min() < ranks.max())
        if m in ranks
        else TextCell(NOTHING)
        for m in suite.methods
    ]
    records = [
        TextCell(record_of(contests[m]), mark=_MARKS.get(contests[m].verdict, ""))
        if m in contests
        else TextCell(NOTHING)
        for m in suite.methods
    ]
    heading = TextRow(["over all data sets"])
    return [heading, TextRow(["mean rank"], mean_ranks), TextRow(["wins/ties/losses"], records)]


def _notes(suite: Suite) -> Iterator[str]:
    results = suite.standings[0].results
    yield "Mean ± sd over the runs."
    if varies_choices(results):
        yield _marks("the same method unvaried")
    elif suite.is_contest:
        yield "Bold: the best mean, and any that ties with it."
        yield _marks(display_name(suite.test.control) if suite.test.control else "the best mean")
    if suite.is_contest and suite.test.reference:
        yield (
            "Wins, ties and losses are of the means, against "
            f"{display_name(suite.test.reference)}; a mark there is from a signed-rank test over "
            "the data sets."
        )
    if any(len(each.means) < len(suite.methods) for each in suite.standings):
        yield "A dash in place of a mean: no run finished."
        if any((each.summary.scored[each.summary.runs > 0] == 0).any() for each in suite.standings):
            yield "None: the method does not have this metric."
        if suite.is_contest:
            yield "A method that lacks a data set has no mean rank."


def _marks(against: str) -> str:
    return (
        f"A + or − after a mean: significantly better or worse than {against} "
        "(paired t-test at 0.05, corrected for overlapping splits and by Holm's method)."
    )


def _parts(table: TextTable) -> Iterator[TextTable]:
    """Cut into parts of even size, each of which fits a page."""
    for rows in _slices(len(table.rows), len(table.rows) / _MOST_ROWS):
        for columns in _slices(len(table.columns), table.characters / _MOST_CHARACTERS):
            cut = [TextRow(row.stubs, row.cells[columns]) for row in table.rows[rows]]
            yield TextTable(table.stubs, table.columns[columns], cut)


def _slices(count: int, parts: float) -> list[slice]:
    size = ceil(count / ceil(parts))
    return [slice(start, start + size) for start in range(0, count, size)]


def _frame(results: Results, suites: list[Suite]) -> pd.DataFrame:
    """The means as numbers. Each task's data sets are followed by its ranks and counts."""
    methods, rows = list(results.provenance.methods), []
    for suite in suites:
        lines = [(each.dataset, each.record.metric, each.means) for each in suite.standings]
        if suite.is_contest and suite.test.reference:
            metrics, contests = " ".join(suite.metrics), suite.test.against(suite.test.reference)
            lines.append(("mean rank", metrics, dict(suite.test.mean_ranks)))
            for count in ("wins", "ties", "losses"):
                lines.append((count, metrics, {m: getattr(c, count) for m, c in contests.items()}))
        rows += [[name, metric, *map(values.get, methods)] for name, metric, values in lines]
    stubs = ["dataset", "metric"]
    heads = [f"{method} (method)" if method in stubs else method for method in methods]
    return pd.DataFrame(rows, columns=stubs + heads).astype(dict.fromkeys(heads, float))
