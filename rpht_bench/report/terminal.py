"""An experiment's results for standard output, under the names that a user types."""

from collections.abc import Iterable, Sequence
from textwrap import fill
from typing import Any

from tabulate import tabulate

from rpht_bench.report import findings
from rpht_bench.report.lines import (
    VERDICT,
    Line,
    comparison,
    comparison_key,
    method_lines,
    printed,
    score,
    suite_key,
    suite_lines,
)
from rpht_bench.report.wording import NOTHING, number
from rpht_bench.results.folder import Results
from rpht_bench.stats.leaderboard import Leaderboard, standings, varies_choices
from rpht_bench.stats.suite import Suite, suites

TextColumn = tuple[str, list[str]]  # its head and its cells

_WIDTH = 100


def table(results: Sequence[Results]) -> str:
    """One experiment's methods in the spec's order, with its setups side by side."""
    found = [suites(standings(each)) for each in results]
    alike: dict[tuple[str, str], list[Leaderboard]] = {}
    for suite in (suite for setup in found for suite in setup if not suite.is_summed_up):
        for each in suite.standings:
            alike.setdefault((each.dataset, each.record.metric), []).append(each)
    blocks = [_side_by_side(own) if len(results) > 1 else _alone(*own) for own in alike.values()]
    tested = [own[0] for own in alike.values() if own[0].control or varies_choices(own[0].results)]
    notes = [comparison_key(each, str) for each in tested[:1]]
    for one, setup in zip(results, found, strict=True):
        prefix = f"{findings.setup_name(one)}: " if len(results) > 1 else ""
        blocks += [_across_datasets(suite, prefix) for suite in setup if suite.is_rankable]
        notes += [prefix + text for text in findings.cautions(one)]
    return "\n\n".join(filter(None, [*blocks, _prose(notes)]))


def ranking(results: Results) -> str:
    """Each data set's methods, best first, each tested against the best."""
    blocks: list[str] = []
    keys: dict[str, None] = {}
    for each in standings(results).values():
        columns = _columns(method_lines(each, str, ranked=True), "unguarded", "fell back")
        said = [findings.outcome(each, str), *_remarks(each)]
        blocks += [_block(_title(each), columns), _prose(said)]
        if each.comparisons:
            keys[comparison_key(each, str)] = None
    return "\n\n".join(filter(None, [*blocks, _prose([*keys, *findings.cautions(results)])]))


def _alone(own: Leaderboard) -> str:
    columns = _columns(method_lines(own, str, ranked=False), "95% interval")
    return _block(_title(own), columns, _remarks(own))


def _side_by_side(setups: list[Leaderboard]) -> str:
    methods = list(dict.fromkeys(method for each in setups for method in each.record.methods))
    bundled = next((each for each in setups[::-1] if each.results.provenance.bundled), setups[0])
    columns = [("\nmethod", methods), ("\nprinted", [printed(bundled, m) for m in methods])]
    said = []
    for each in setups:
        setup = findings.setup_name(each.results)
        lines = {row.method: _setup_line(each, row) for row in each.summary.itertuples()}
        for index, head in enumerate(next(iter(lines.values()), {})):
            cells = [lines[m][head] if m in lines else NOTHING for m in methods]
            columns.append((f"{'' if index else setup}\n{head}", cells))
        said += [f"{setup}: {text}" for text in _remarks(each)]
    filled = [(head, cells) for head, cells in columns if set(cells) != {NOTHING}]
    return _block(_title(setups[0]), filled, said)


def _setup_line(own: Leaderboard, row: Any) -> Line:
    line = {
        "mean ± sd": score(row),
        "unguarded": number(row.unguarded_mean, like=row.unguarded_mean),
        "CPU s": number(row.train_seconds),
        "runs": f"{row.runs}, {row.failed} failed" if row.failed else str(row.runs),
    }
    if varies_choices(own.results):  # its names are long, and time is not its question
        del line["CPU s"]
        return line | {VERDICT: comparison(own, row.method)[VERDICT]}
    return line | comparison(own, row.method) if own.control else line


def _across_datasets(suite: Suite, prefix: str) -> str:
    said = [findings.overall(suite, str), findings.overall_test(suite.test), suite_key(suite, str)]
    if suite.is_summed_up:
        said += findings.suite_warnings(suite, str)
        said.append("Each data set's means are on the experiment's page, and in its table.md.")
    labels = dict.fromkeys(each.metric.label for each in suite.standings)
    title = f"{prefix}{suite.task}, over all data sets: {', '.join(labels)}"
    return _block(title, _columns(suite_lines(suite, str)), said)


def _remarks(own: Leaderboard) -> list[str]:
    return [*findings.warnings(own, str), *findings.tuning(own, str)]


def _title(own: Leaderboard) -> str:
    return f"{own.dataset}: {own.metric.label}"


def _columns(lines: list[Line], *left_out: str) -> list[TextColumn]:
    heads = [head for head in next(iter(lines), {}) if head not in left_out]
    return [(head, [line[head] for line in lines]) for head in heads]


def _block(title: str, columns: list[TextColumn], said: Iterable[str] = ()) -> str:
    rows = zip(*(cells for _, cells in columns), strict=True)
    body = tabulate(rows, [head for head, _ in columns], disable_numparse=True)
    return "\n".join(filter(None, [title, body, _prose(said)]))


def _prose(texts: Iterable[str]) -> str:
    wrapped = (fill(text, _WIDTH, break_long_words=False, break_on_hyphens=False) for text in texts)
    return "\n".join(filter(None, wrapped))
