"""Format an experiment's results for the terminal, under the names that a user types."""

from collections.abc import Iterable, Sequence
from textwrap import fill
from typing import Any

from tabulate import tabulate

from rpht_bench.report import findings, lines
from rpht_bench.report.extras import Extras
from rpht_bench.report.lines import VERDICT, Line
from rpht_bench.report.names import AS_TYPED
from rpht_bench.report.wording import NOTHING, number
from rpht_bench.results.folder import Results
from rpht_bench.stats.leaderboard import Leaderboard, leaderboards, varies_choices
from rpht_bench.stats.suite import Suite, suites

TextColumn = tuple[str, list[str]]  # a heading and its cells

_WIDTH = 100


def table(results: Sequence[Results], extras: Sequence[Extras] | None = None) -> str:
    """Show one experiment's methods in the spec's order, with its setups side by side.

    `results` has an item for each setup, and so has `extras` if it is given.
    """
    printed = {cell: value for extra in extras or () for cell, value in extra.printed.items()}
    merged = Extras(printed=printed)
    suites_by_setup = [suites(leaderboards(setup)) for setup in results]
    boards_by_dataset: dict[tuple[str, str], list[Leaderboard]] = {}
    for suite in (suite for setup in suites_by_setup for suite in setup):
        for board in [] if suite.is_summed_up else suite.leaderboards:
            boards_by_dataset.setdefault((board.dataset, board.record.metric), []).append(board)

    blocks, keys = [], []
    for boards in boards_by_dataset.values():
        if len(results) > 1:
            blocks.append(_side_by_side(boards, merged))
        else:
            blocks.append(_one_setup(boards[0], merged))
        blocks += [_by_choice(board, name_setup=len(results) > 1) for board in boards]
        if boards[0].control or varies_choices(boards[0].results):
            keys.append(lines.comparison_key(boards[0], AS_TYPED))

    notes = keys[:1]
    for setup, its_suites in zip(results, suites_by_setup, strict=True):
        prefix = f"{findings.setup_name(setup)}: " if len(results) > 1 else ""
        blocks += [_across_datasets(suite, prefix) for suite in its_suites if suite.is_rankable]
        notes += [prefix + text for text in findings.cautions(setup)]
    return "\n\n".join(filter(None, [*blocks, _prose(notes)]))


def ranking(results: Results) -> str:
    """Show each data set's methods from best to worst, each tested against the best."""
    blocks, keys = [], []
    for board in leaderboards(results).values():
        ranked = lines.method_lines(board, AS_TYPED, ranked=True)
        blocks.append(_block(_title(board), _columns(ranked, "unguarded", "fell back")))
        blocks.append(_prose([findings.best_method(board, AS_TYPED), *_remarks(board)]))
        if board.comparisons:
            keys.append(lines.comparison_key(board, AS_TYPED))
    notes = [*dict.fromkeys(keys), *findings.cautions(results)]
    return "\n\n".join(filter(None, [*blocks, _prose(notes)]))


def _one_setup(board: Leaderboard, extras: Extras) -> str:
    rows = lines.method_lines(board, AS_TYPED, extras, ranked=False)
    return _block(_title(board), _columns(rows, "95% interval"), _remarks(board))


def _side_by_side(boards: list[Leaderboard], extras: Extras) -> str:
    methods = list(dict.fromkeys(method for board in boards for method in board.record.methods))
    printed = [lines.printed(extras, boards[0].dataset, method) for method in methods]
    columns, remarks = [("\nmethod", methods), ("\nprinted", printed)], []
    for board in boards:
        setup = findings.setup_name(board.results)
        rows = {row.method: _setup_line(board, row) for row in board.summary.itertuples()}
        for index, heading in enumerate(next(iter(rows.values()), {})):
            cells = [rows[method][heading] if method in rows else NOTHING for method in methods]
            columns.append((f"{'' if index else setup}\n{heading}", cells))
        remarks += [f"{setup}: {text}" for text in _remarks(board)]
    # The column that carries a setup's name stays, even if none of its runs has finished.
    kept = [
        (heading, cells)
        for heading, cells in columns
        if set(cells) != {NOTHING} or not heading.startswith("\n")
    ]
    return _block(_title(boards[0]), kept, remarks)


def _setup_line(board: Leaderboard, row: Any) -> Line:
    runs = str(row.runs) if row.runs == row.planned else f"{row.runs}/{row.planned}"
    line = {
        "mean ± sd": lines.score(row),
        "range": lines.score_range(row),
        "unguarded": number(row.unguarded_mean, like=row.unguarded_mean),
        "CPU s": number(row.train_seconds),
        "runs": f"{runs}, {row.failed} failed" if row.failed else runs,
    }
    if varies_choices(board.results):  # the names of variants are long, and leave less room
        del line["CPU s"]
        return line | {VERDICT: lines.comparison(board, row.method)[VERDICT]}
    return line | lines.comparison(board, row.method) if board.control else line


def _by_choice(board: Leaderboard, name_setup: bool) -> str:
    choices = lines.choice_table(board, AS_TYPED)
    if choices is None:
        return ""
    prefix = f"{findings.setup_name(board.results)}: " if name_setup else ""
    rows = [row.stubs + [cell.text for cell in row.cells] for row in choices.rows]
    body = tabulate(rows, choices.flat_heads, disable_numparse=True)
    return f"{prefix}{_title(board)}, mean under each value of each choice\n{body}"


def _across_datasets(suite: Suite, prefix: str) -> str:
    remarks = [
        findings.overall(suite, AS_TYPED),
        findings.overall_test(suite.test),
        lines.suite_key(suite, AS_TYPED),
    ]
    if suite.is_summed_up:
        remarks += findings.suite_warnings(suite, AS_TYPED)
        remarks.append("Each data set's means are on the experiment's page, and in its table.md.")
    metrics = dict.fromkeys(board.metric.label for board in suite.leaderboards)
    title = f"{prefix}{suite.task}, over all data sets: {', '.join(metrics)}"
    return _block(title, _columns(lines.suite_lines(suite, AS_TYPED)), remarks)


def _remarks(board: Leaderboard) -> list[str]:
    return [*findings.dataset_warnings(board, AS_TYPED), *findings.tuning(board, AS_TYPED)]


def _title(board: Leaderboard) -> str:
    return f"{board.dataset}: {board.metric.label}"


def _columns(rows: list[Line], *left_out: str) -> list[TextColumn]:
    headings = [heading for heading in next(iter(rows), {}) if heading not in left_out]
    return [(heading, [row[heading] for row in rows]) for heading in headings]


def _block(title: str, columns: list[TextColumn], remarks: Iterable[str] = ()) -> str:
    rows = zip(*(cells for _, cells in columns), strict=True)
    body = tabulate(rows, [heading for heading, _ in columns], disable_numparse=True)
    return "\n".join(filter(None, [title, body, _prose(remarks)]))


def _prose(texts: Iterable[str]) -> str:
    wrapped = (fill(text, _WIDTH, break_long_words=False, break_on_hyphens=False) for text in texts)
    return "\n".join(filter(None, wrapped))
