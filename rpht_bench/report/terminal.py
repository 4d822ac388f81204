"""Format an experiment's results for the terminal, under the names that a user types."""

import re
from collections.abc import Iterable, Sequence
from textwrap import TextWrapper

from tabulate import tabulate

from rpht_bench.report import findings, lines, terms
from rpht_bench.report.claims import user_answers
from rpht_bench.report.extras import Extras, Section
from rpht_bench.report.lines import Line
from rpht_bench.report.names import AS_TYPED
from rpht_bench.report.text_table import TERMINAL_WIDTH, as_plain_text
from rpht_bench.report.variant import variant_section
from rpht_bench.report.wording import NOTHING, counted, settings
from rpht_bench.results.folder import Results
from rpht_bench.stats.leaderboard import Leaderboard, leaderboards, varies_choices
from rpht_bench.stats.suite import Suite, suites


def table(results: Sequence[Results], extras: Sequence[Extras] | None = None) -> str:
    """Show one experiment's methods in the spec's order, with its setups side by side.

    `results` has an item for each setup, and so has `extras` if it is given.
    """
    printed = {cell: value for extra in extras or () for cell, value in extra.printed.items()}
    suites_by_setup = [suites(leaderboards(setup)) for setup in results]
    boards_by_dataset: dict[tuple[str, str], list[Leaderboard]] = {}
    for suite in (suite for setup in suites_by_setup for suite in setup):
        for board in [] if suite.is_summed_up else suite.leaderboards:
            boards_by_dataset.setdefault((board.dataset, board.record.metric), []).append(board)

    blocks, notes = [], []
    for boards in boards_by_dataset.values():
        if len(results) > 1:
            blocks.append(_side_by_side(boards, Extras(printed=printed)))
        else:
            rows = lines.method_lines(boards[0], AS_TYPED, Extras(printed=printed), ranked=False)
            blocks.append(_block(_title(boards[0]), rows, _remarks(boards[0]), "95% interval"))
        blocks += [_by_choice(board, _prefix(board.results, results)) for board in boards]
        notes += [key for board in boards for key in _keys(board, ranked=False)]
    blocks.append(_prose(dict.fromkeys(notes)))

    cautions = []
    for setup, its_suites in zip(results, suites_by_setup, strict=True):
        prefix = _prefix(setup, results)
        blocks += [_across_datasets(suite, prefix) for suite in its_suites if suite.is_rankable]
        blocks += [_against_default(setup, prefix), _verdicts(setup, prefix)]
        cautions += [prefix + text for text in findings.cautions(setup)]
    blocks.append(_prose([findings.refitting(results[0], AS_TYPED)]))
    blocks += [_section(extra.summary) for extra in extras or () if extra.summary]
    return "\n\n".join(filter(None, [*blocks, _prose(cautions)]))


def ranking(results: Results) -> str:
    """Show each data set's methods from best to worst, and end with the method to use."""
    blocks, advice = [], []
    for board in leaderboards(results).values():
        rows = lines.method_lines(board, AS_TYPED, ranked=True)
        # There is no room for the guard's two columns, so it gets a footnote.
        footnotes = []
        for row in rows:
            if row.get("fell back", NOTHING) not in (NOTHING, "0%"):
                row["mean ± sd"] += " †"
                unguarded = (
                    f" Unguarded, it scores {row['unguarded']}." if "unguarded" in row else ""
                )
                footnotes.append(
                    f"† {row['method']} fell back in {row['fell back']} of runs.{unguarded}"
                )
        blocks.append(_block(_title(board), rows, footnotes, "unguarded", "fell back"))
        blocks.append(_prose([*_keys(board, ranked=True), findings.refitting(results, AS_TYPED)]))
        blocks.append(_prose([findings.best_method(board, AS_TYPED), *_remarks(board)]))
        advice.append(findings.recommendation(board, AS_TYPED))
    blocks += [_against_default(results), _prose(findings.cautions(results)), _prose(advice)]
    return "\n\n".join(filter(None, blocks))


def _side_by_side(boards: list[Leaderboard], extras: Extras) -> str:
    """Show one data set with a group of columns for each setup, under a heading of two lines."""
    methods = dict.fromkeys(method for board in boards for method in board.record.methods)
    rows = [
        {"\nmethod": method, "\nprinted": lines.printed(extras, boards[0].dataset, method)}
        for method in methods
    ]
    rows, remarks = lines.without_empty_columns(rows), []
    for index, board in enumerate(boards):
        setup = findings.setup_name(board.results)
        line_of = {
            line["method"]: line for line in lines.method_lines(board, AS_TYPED, ranked=False)
        }
        left_out = {"method", "mean ± sd", "95% interval", "raw p"}
        if varies_choices(board.results):  # the names of variants are long, and leave less room
            left_out |= {"CPU s", "p"}
        for line in line_of.values():  # to save room, 40/40 runs are written as 40
            line["runs"] = re.sub(r"^(\d+)/\1\b", r"\1", line["runs"])
        headings = [heading for heading in next(iter(line_of.values())) if heading not in left_out]
        for row, method in zip(rows, methods, strict=True):
            line = line_of.get(method, {})
            row[f"{setup}\nmean ± sd"] = line.get("mean ± sd", NOTHING)
            # The spaces keep the headings of two setups apart.
            row |= {f"{' ' * index}\n{name}": line.get(name, NOTHING) for name in headings}
        remarks += [f"{setup}: {text}" for text in _remarks(board)]
    return _block(_title(boards[0]), rows, remarks)


def _by_choice(board: Leaderboard, prefix: str) -> str:
    choices = lines.choice_table(board, AS_TYPED)
    if choices is None:
        return ""
    rows = [row.stubs + [cell.text for cell in row.cells] for row in choices.rows]
    body = tabulate(rows, choices.flat_heads, disable_numparse=True)
    return f"{prefix}{_title(board)}, mean under each value of each choice\n{body}"


def _across_datasets(suite: Suite, prefix: str) -> str:
    remarks = [
        findings.overall(suite, AS_TYPED),
        findings.overall_test(suite.test),
        terms.suite_key(suite, AS_TYPED),
    ]
    if suite.is_summed_up:
        remarks += findings.suite_warnings(suite, AS_TYPED)
        remarks.append("Each data set's means are on the experiment's page, and in its table.md.")
    metrics = dict.fromkeys(board.metric.label for board in suite.leaderboards)
    title = f"{prefix}{suite.task}, over all data sets: {', '.join(metrics)}"
    return _block(title, lines.suite_lines(suite, AS_TYPED), remarks)


def _section(section: Section) -> str:
    remarks = _prose([section.finding, section.method])
    return "\n".join([section.title, as_plain_text(section.table), remarks])


def _against_default(results: Results, prefix: str = "") -> str:
    section = variant_section(results, AS_TYPED)
    if not section.changes:
        return ""
    title = _prose([f"{prefix}Against the default", *section.changes])
    return _block(title, section.lines, [section.key], "raw p")


def _verdicts(results: Results, prefix: str) -> str:
    """Give the verdict on each claim that the spec names, with its effect and its flags."""
    verdicts = []
    for answer in user_answers(results):
        text = answer.text
        evidence = "; ".join(filter(None, [text.effect, text.subject, text.tally, *text.flags]))
        effect = f" The effect is {evidence}." if text.effect else ""
        verdicts.append(f"{prefix}Claim {answer.name}: {text.verdict}. {text.requirement}{effect}")
    return _prose(verdicts)


def _keys(board: Leaderboard, ranked: bool) -> list[str]:
    """Explain the columns of a data set's table that need it."""
    is_tested = board.comparisons and lines.shows_tests(board, ranked)
    keys = [terms.comparison_key(board, AS_TYPED)] if is_tested else []
    fell_back = board.summary.fell_back
    shows_guard = (fell_back > 0).any() if ranked else fell_back.notna().any()
    return [terms.GUARD, *keys] if shows_guard else keys


def _remarks(board: Leaderboard) -> list[str]:
    texts = findings.dataset_warnings(board, AS_TYPED)
    for method in board.record.methods:
        for params, runs in board.tuned(method)[:1]:
            total = counted(board.scores(method).finished, "run")
            texts.append(f"{method} chose {settings(params)} in {runs} of {total}.")
    return texts


def _prefix(setup: Results, setups: Sequence[Results]) -> str:
    return f"{findings.setup_name(setup)}: " if len(setups) > 1 else ""


def _title(board: Leaderboard) -> str:
    return f"{board.dataset}: {board.metric.label}"


def _block(title: str, rows: list[Line], remarks: Iterable[str], *left_out: str) -> str:
    kept = [{name: text for name, text in row.items() if name not in left_out} for row in rows]
    body = tabulate(kept, "keys", disable_numparse=True) if kept else ""
    return "\n".join(filter(None, [title, body, _prose(remarks)]))


def _prose(texts: Iterable[str]) -> str:
    wrapper = TextWrapper(TERMINAL_WIDTH, break_long_words=False, break_on_hyphens=False)
    return "\n".join(filter(None, map(wrapper.fill, texts)))
