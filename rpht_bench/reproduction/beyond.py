"""Answer the questions of overview.yaml over many data sets, beyond what the papers ask."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import product
from math import isnan

from rpht_bench.report.extras import Section
from rpht_bench.report.findings import refitting
from rpht_bench.report.lines import as_table, signed_rank_line, suite_section
from rpht_bench.report.names import Names, method_label
from rpht_bench.report.wording import NOTHING, counted
from rpht_bench.reproduction.outline import outline
from rpht_bench.results.folder import Results
from rpht_bench.stats.leaderboard import leaderboards
from rpht_bench.stats.ranks import RankTest
from rpht_bench.stats.scores import Scores
from rpht_bench.stats.suite import Suite, across_tasks, suites

_HOW_TESTED = (
    "The tests are signed-rank tests over the data sets. This question was set beforehand, so "
    "Holm's correction is over its own comparisons alone. So p can be smaller than in the table of "
    "all methods, while raw p is the same in both."
)


def rankable_suites(results: Results) -> list[Suite]:
    """Return the experiment's data sets of each task, where there are enough of them to rank."""
    return [suite for suite in suites(leaderboards(results)) if suite.is_rankable]


def overall_sections(ranked: list[Suite]) -> Iterator[Section]:
    """Compare every method with the best one, even if the experiment has another control."""
    for suite in ranked:
        is_control_best = suite.control in suite.test.mean_ranks.index[:1]
        against_best = suite if is_control_best else replace(suite, control=None)
        yield suite_section(against_best, caveats(suite.results, suite.methods))


def held_out_section(results: Results, note: str) -> Section | None:
    """Compare our learners with their rivals over all the tables on which no default was chosen."""
    study, by_task = outline().held_out, suites(leaderboards(results))
    tests = across_tasks(by_task, list(product(study.methods, study.against)))
    if tests.empty:
        return None
    lines = []
    for row in tests.itertuples():
        ratios = {suite.error.name: getattr(row, suite.task) for suite in by_task}
        line = {"method": method_label(row.method), "against": method_label(row.against)}
        for name, ratio in (ratios | {"CPU": row.seconds}).items():
            line[name] = NOTHING if isnan(ratio) else f"{ratio:.3f}"
        lines.append(line | signed_rank_line(row))
    counts = [f"{s.error.name} over {counted(len(s.test.losses), 'table')}" for s in by_task]
    key = (
        "Each figure is a geometric mean of the method's ratio to its rival, so below 1 is better: "
        f"{', '.join(counts)}, and CPU time to train and predict over them all. "
        "Wins, ties and losses count all the tables. p is from a signed-rank test over them, with "
        "Holm's correction for these comparisons alone, which were set beforehand; raw p has none."
    )
    return Section(study.title, key, note, as_table(lines), [results.name])


def question_sections(ranked: list[Suite]) -> Iterator[Section]:
    """Make a table for each question whose methods ran."""
    for suite in ranked:
        for question in outline().suite_questions:
            pairs = [(question.method, r) for r in question.against if r in suite.test.losses]
            if question.method not in suite.test.losses or not pairs:
                continue
            label = method_label(question.method)
            tests = {label: suite.test}
            unguarded = _without_guard(suite, question.method)
            if unguarded:
                tests[f"{label}, unguarded"] = unguarded
            lines = [
                {"method": subject, "against": method_label(row.against)} | signed_rank_line(row)
                for subject, test in tests.items()
                for row in test.compare(pairs).itertuples()
            ]
            title = f"{question.title} ({suite.task})"
            yield Section(title, _HOW_TESTED, "", as_table(lines), [suite.results.name])


def caveats(results: Results, methods: Iterable[str] = ()) -> str:
    """Say what favours some of an experiment's methods, and which of them were refitted."""
    note = outline().suite_notes.get(results.provenance.experiment, "")
    return f"{note} {refitting(results, Names(results.provenance), methods)}".strip()


def _without_guard(suite: Suite, method: str) -> RankTest | None:
    """Return the suite's test with the method's unguarded values, or None if it has no guard."""
    unguarded = {}
    for board in suite.leaderboards:
        values = Scores(board.results, board.dataset, method).unguarded(board.record.metric)
        if len(values):
            unguarded[board.dataset] = board.metric.loss(values.mean())
    losses = suite.test.losses.copy()
    losses[method] = losses.index.map(unguarded)
    return replace(suite.test, losses=losses) if unguarded else None
