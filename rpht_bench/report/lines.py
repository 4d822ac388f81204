"""Lines of text that the terminal and the page both set out as tables."""

from typing import Any

from rpht_bench.report.findings import Naming
from rpht_bench.report.text_table import TextCell, TextRow, TextTable
from rpht_bench.report.wording import NOTHING, interval, mean_sd, number, p_value, share
from rpht_bench.reproduction.published import printed_headline, table_name
from rpht_bench.stats.leaderboard import Leaderboard, varies_choices
from rpht_bench.stats.ranks import SignedRankResult
from rpht_bench.stats.suite import Suite

Line = dict[str, str]  # cells, by the head of their column
VERDICT = "verdict"
_INTERVALS = " An interval has no such correction, so it can exclude 1 beside an inconclusive test."


def method_lines(standings: Leaderboard, name: Naming, ranked: bool) -> list[Line]:
    """A line for each method on one data set. If `ranked`, best first and with its test."""
    is_tested = ranked or standings.control or varies_choices(standings.results)
    lines = []
    for row in (standings.best_first if ranked else standings.summary).itertuples():
        line = {"method": name(row.method)}
        if ranked:
            line = {"rank": str(standings.places.get(row.method, NOTHING))} | line
        line["mean ± sd"] = score(row)
        line["95% interval"] = interval(row.low, row.high)
        line["unguarded"] = mean_sd(row.unguarded_mean, row.unguarded_sd)
        line["fell back"] = share(row.fell_back)
        line["printed"] = printed(standings, row.method)
        line["CPU s"] = number(row.train_seconds)
        line["runs"] = _runs(row)
        lines.append(line | comparison(standings, row.method) if is_tested else line)
    return without_empty_columns(lines)


def suite_lines(suite: Suite, name: Naming) -> list[Line]:
    """A line for each method over many data sets, best first, each against the reference."""
    test = suite.test
    contests = test.against(test.reference) if test.reference else {}
    lines = []
    for method in dict.fromkeys([*test.mean_ranks.index, *test.losses]):
        rank, ratio = test.mean_ranks.get(method), suite.ratios.loc[method]
        line = {"method": name(method), "data sets": str(test.losses[method].count())}
        line["mean rank"] = NOTHING if rank is None else f"{rank:.2f}"
        line["error ratio"] = number(ratio.error, like=1)
        line["95% interval"] = NOTHING
        if method != suite.yardstick and ratio.low < ratio.high:
            line["95% interval"] = f"{number(ratio.low, like=1)} to {number(ratio.high, like=1)}"
        line["CPU ratio"] = number(ratio.seconds, like=ratio.seconds)
        lines.append(line | contest_line(contests.get(method)))
    return without_empty_columns(lines)


def suite_key(suite: Suite, name: Naming) -> str:
    """What the columns of `suite_lines` mean."""
    if (reference := suite.test.reference) is None or suite.yardstick is None:
        return ""
    error = "RMSE" if suite.task == "regression" else "error + 0.5 points"
    ratios = "CPU time" if suite.errors.empty else f"{error}, and of CPU time"
    family = "these comparisons" if suite.test.control else "all pairs"
    caveat = "" if suite.errors.empty else _INTERVALS
    if caveat and suite.yardstick != reference:
        caveat = " So an interval and the verdict beside it are of different comparisons."
    return (
        f"Ratios are geometric means of {ratios} to train and predict, against "
        f"{name(suite.yardstick)}. Wins, ties, losses and verdicts are against {name(reference)}; "
        f"p is from a signed-rank test, with Holm's correction over {family}.{caveat}"
    )


def contest_line(contest: SignedRankResult | None) -> Line:
    heads = ("wins/ties/losses", "raw p", "p", VERDICT)
    if contest is None:
        return dict.fromkeys(heads, NOTHING)
    tests = p_value(contest.raw_p), p_value(contest.p), contest.verdict
    return dict(zip(heads, (record_of(contest), *tests), strict=True))


def record_of(contest: SignedRankResult) -> str:
    return f"{contest.wins}/{contest.ties}/{contest.losses}"


def comparison(standings: Leaderboard, method: str) -> Line:
    pair = standings.comparisons.get(method)
    if pair is None:
        return dict.fromkeys(("raw p", "p", VERDICT), NOTHING)
    return {"raw p": p_value(pair.raw_p), "p": p_value(pair.p), VERDICT: pair.verdict}


def comparison_key(standings: Leaderboard, name: Naming) -> str:
    """What `comparison` holds a method against, and how."""
    against, family = "the best mean", "all pairs"
    if varies_choices(standings.results):
        against = "the same method unvaried; a value that it has anyway gets none"
        family = "these comparisons"
    elif standings.control:
        against, family = f"the control, {name(standings.control)}", "these comparisons"
    return (
        f"Verdicts are against {against}. p is from a paired t-test that allows for the overlap "
        f"of the splits, with Holm's correction over {family}; raw p is without it."
    )


def score(row: Any) -> str:
    """Of a row of the summary. A method may finish and have no value, as for AUC."""
    return "none" if row.runs and not row.scored else mean_sd(row.mean, row.sd)


def printed(standings: Leaderboard, method: str) -> str:
    found = printed_headline(standings.results, standings.dataset, method)
    return f"{found[0]:g} ({table_name(found[1])})" if found else NOTHING


def without_empty_columns(lines: list[Line]) -> list[Line]:
    filled = {head for line in lines for head, text in line.items() if text != NOTHING}
    return [{head: text for head, text in line.items() if head in filled} for line in lines]


def as_table(lines: list[Line]) -> TextTable:
    """For a page. The method names the row, and a verdict is set as one."""
    heads = [head for head in next(iter(lines), {}) if head != "method"]

    def cell(head: str, text: str) -> TextCell:
        return TextCell(verdict=text) if head == VERDICT and text != NOTHING else TextCell(text)

    rows = [TextRow([line["method"]], [cell(head, line[head]) for head in heads]) for line in lines]
    return TextTable(["method"], heads, rows)


def _runs(row: Any) -> str:
    parts = [f"{row.runs}/{row.planned}"]
    if row.failed:
        parts.append(f"{row.failed} failed")
    if 0 < row.scored < row.runs:
        parts.append(f"{row.scored} scored")
    return ", ".join(parts)
