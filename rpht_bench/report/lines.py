"""Format the rows of the tables that both the terminal and the page show."""

from collections.abc import Mapping
from typing import Any

from rpht_bench.report import findings, terms
from rpht_bench.report.extras import NO_EXTRAS, Extras, Section
from rpht_bench.report.names import Names
from rpht_bench.report.text_table import TextCell, TextRow, TextTable
from rpht_bench.report.wording import NOTHING, interval, mean_sd, number, p_value, share
from rpht_bench.stats.leaderboard import Leaderboard, varies_choices
from rpht_bench.stats.suite import Suite

Line = dict[str, str]  # the cells of one row, by column heading
VERDICT = "verdict"


def method_lines(
    board: Leaderboard, names: Names, extras: Extras = NO_EXTRAS, *, ranked: bool
) -> list[Line]:
    """Make a line for each method on one data set. If `ranked`, sort them and add their tests."""
    lines = []
    for row in (board.best_first if ranked else board.summary).itertuples():
        line = {"rank": str(board.places.get(row.method, NOTHING))} if ranked else {}
        line["method"] = names.method(row.method)
        line["mean ± sd"] = score(row)
        line["unguarded"] = number(row.unguarded_mean, like=row.unguarded_mean)
        line["fell back"] = share(row.fell_back)
        line["95% interval"] = interval(row.low, row.high)
        line["range"] = score_range(row)
        line["printed"] = printed(extras, board.dataset, row.method)
        line["CPU s"] = number(row.train_seconds)
        line["runs"] = _run_counts(row)
        pair = board.comparisons.get(row.method) if shows_tests(board, ranked) else None
        lines.append(line | verdict_cells(pair))
    return without_empty_columns(lines)


def shows_tests(board: Leaderboard, ranked: bool) -> bool:
    """Tell whether a table has a best method, a control or an unvaried method to test against."""
    return bool(ranked or board.control or varies_choices(board.results))


def choice_table(board: Leaderboard, names: Names) -> TextTable | None:
    """Tabulate each method's mean under each value of each choice, for a study with `draws`."""
    if board.by_choice.empty:
        return None
    methods = list(board.by_choice.method.unique())
    rows, previous = [], None
    for (choice, value), group in board.by_choice.groupby(["choice", "value"], sort=False):
        means = zip(group.method, group["mean"], strict=True)
        cells = [number(mean, like=board.means[method]) for method, mean in means]
        stubs = ["" if choice == previous else choice, value]
        rows.append(TextRow(stubs, [TextCell(text) for text in [str(group.runs.max()), *cells]]))
        previous = choice
    return TextTable(["choice", "value"], ["draws", *map(names.method, methods)], rows)


def suite_lines(suite: Suite, names: Names) -> list[Line]:
    """Make a line for each method over many data sets, best first, with its signed-rank test."""
    test, tests, lines = suite.test, versus_reference(suite), []
    for method in dict.fromkeys([*test.mean_ranks.index, *test.losses]):
        rank, ratio = test.mean_ranks.get(method), suite.ratios.loc[method]
        line = {"method": names.method(method), "data sets": str(test.losses[method].count())}
        line["mean rank"] = NOTHING if rank is None else f"{rank:.2f}"
        line["fell back"] = share(suite.fell_back[method])
        line[f"{suite.error.name} ratio"] = number(ratio.error, like=1)
        line["95% interval"] = NOTHING
        if method != suite.baseline and ratio.low < ratio.high:
            line["95% interval"] = f"{number(ratio.low, like=1)} to {number(ratio.high, like=1)}"
        line["CPU ratio"] = number(ratio.seconds, like=ratio.seconds)
        lines.append(line | signed_rank_line(tests.get(method)))
    return without_empty_columns(lines)


def suite_section(suite: Suite, note: str = "") -> Section:
    """Make a page's section on all the data sets of a suite. `note` follows its finding."""
    names, test = Names(suite.results.provenance), suite.test
    return Section(
        title=f"{suite.task.capitalize()}, over all data sets",
        method=f"{findings.overall_test(test)} {terms.suite_key(suite, names)}",
        finding=f"{findings.overall(suite, names)} {note}".strip(),
        table=as_table(suite_lines(suite, names)),
        sources=[suite.results.name],
    )


def versus_reference(suite: Suite) -> Mapping[str, Any]:
    """Return each method's signed-rank test against the control, or else the best mean rank."""
    if suite.test.reference is None:
        return {}
    return {row.method: row for row in suite.test.versus(suite.test.reference).itertuples()}


def signed_rank_line(row: Any) -> Line:
    """Format a row of `RankTest.compare`, or None for a method that is not tested."""
    record = NOTHING if row is None else wins_ties_losses(row)
    return {"wins/ties/losses": record} | verdict_cells(row)


def wins_ties_losses(row: Any) -> str:
    return f"{row.wins}/{row.ties}/{row.losses}"


def verdict_cells(row: Any) -> Line:
    """Format the result of a test, or None for a method that is not tested."""
    if row is None:
        return dict.fromkeys(("raw p", "p", VERDICT), NOTHING)
    return {"raw p": p_value(row.raw_p), "p": p_value(row.p), VERDICT: row.verdict}


def score(row: Any) -> str:
    """Format the mean of a row of the summary. A method may finish and have none, as with AUC."""
    return "none" if row.runs and not row.scored else mean_sd(row.mean, row.sd)


def score_range(row: Any) -> str:
    """Format the lowest and highest score, which a row of the summary has only with `draws`."""
    return interval(row.min, row.max) if "min" in row._fields else NOTHING


def printed(extras: Extras, dataset: str, method: str) -> str:
    if (dataset, method) not in extras.printed:
        return NOTHING
    value, source = extras.printed[dataset, method]
    return f"{value:g} ({source})"


def without_empty_columns(lines: list[Line]) -> list[Line]:
    filled = {heading for line in lines for heading, text in line.items() if text != NOTHING}
    return [{heading: line[heading] for heading in line if heading in filled} for line in lines]


def as_table(lines: list[Line]) -> TextTable:
    """Turn lines into a table for a page, whose rows are named by the method."""
    headings = [heading for heading in next(iter(lines), {}) if heading != "method"]

    def cell(heading: str, text: str) -> TextCell:
        return TextCell(verdict=text) if heading == VERDICT and text != NOTHING else TextCell(text)

    rows = [
        TextRow([line["method"]], [cell(heading, line[heading]) for heading in headings])
        for line in lines
    ]
    return TextTable(["method"], headings, rows)


def _run_counts(row: Any) -> str:
    counts = [f"{row.runs}/{row.planned}"]
    if row.failed:
        counts.append(f"{row.failed} failed")
    if 0 < row.scored < row.runs:
        counts.append(f"{row.scored} scored")
    return ", ".join(counts)
