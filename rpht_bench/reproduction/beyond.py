"""What many data sets say together: the best method, and whether RPHS beats its rivals."""

from collections.abc import Iterator
from dataclasses import replace

from rpht_bench.report.findings import overall, overall_test
from rpht_bench.report.lines import as_table, contest_line, record_of, suite_key, suite_lines
from rpht_bench.report.names import display_name
from rpht_bench.report.wording import counted, listed
from rpht_bench.reproduction.studies import Question
from rpht_bench.results.folder import Results
from rpht_bench.stats.leaderboard import standings
from rpht_bench.stats.ranks import RankTest, SignedRankResult
from rpht_bench.stats.scores import Scores
from rpht_bench.stats.suite import Suite, suites
from rpht_bench.stats.verdicts import BETTER, INCONCLUSIVE, WORSE

_VERBS = {BETTER: "beats", WORSE: "loses to", INCONCLUSIVE: "is not shown to differ from"}
_OURS = ("rphs-kernel", "rphs-plus")
_PEERS = ("catboost", "lightgbm", "gradient-boosting", "extra-trees", "svm", "mlp")
# Fixed before any run, so each is corrected for its own comparisons only: title, method, rivals.
_QUESTIONS = (
    ("Does RPHS beat CBP, OP or 1-NN in general?", "rphs-mcgd", ("cbp", "op", "1nn")),
    ("Does RPHS-plus beat today's methods?", "rphs-plus", _PEERS),
    ("Does RPHS-kernel beat today's methods?", "rphs-kernel", _PEERS),
    ("Does RPHS-plus beat its parts?", "rphs-plus", ("rphs-kernel", "learned-distributor")),
)


def sections(results: Results) -> list[Question]:
    """For the overview. The first holds each method against the best, whatever the control."""
    ranked = [
        suite if suite.control in suite.test.mean_ranks.index[:1] else replace(suite, control=None)
        for suite in suites(standings(results))
        if suite.is_rankable
    ]
    return [*map(standing, ranked), *(study for suite in ranked for study in questions(suite))]


def standing(suite: Suite) -> Question:
    finding = overall(suite, display_name)
    if suite.standings[0].results.provenance.bundled and set(_OURS) & set(suite.methods):
        finding += (
            f" These data sets were in view while we built {listed(map(display_name, _OURS))}, "
            "and their rivals are untuned, which favours ours."
        )
    return Question(
        f"{suite.task.capitalize()}, over all data sets",
        f"{overall_test(suite.test)} {suite_key(suite, display_name)}",
        finding,
        as_table(suite_lines(suite, display_name)),
        [suite.standings[0].results.name],
    )


def questions(suite: Suite) -> Iterator[Question]:
    losses = suite.test.losses
    for title, method, asked in _QUESTIONS:
        rivals = [rival for rival in asked if rival in losses]
        if method not in losses or not rivals:
            continue
        tests = {display_name(method): suite.test}
        if unguarded := _unguarded(suite, method):
            tests[f"Unguarded {display_name(method)}"] = unguarded
        pairs = [(method, rival) for rival in rivals]
        readings = {subject: test.tested(pairs) for subject, test in tests.items()}
        lines = [
            {"method": subject, "against": display_name(each.against)} | contest_line(each)
            for subject, contests in readings.items()
            for each in contests
        ]
        yield Question(
            f"{title} ({suite.task})",
            "In brackets: wins/ties/losses. The tests are signed-rank tests over the data sets. "
            "This question was set beforehand, so Holm's "
            f"correction is over its {counted(len(pairs), 'comparison')} alone, and p can be "
            "smaller than in the table of all methods; raw p is the same in both.",
            " ".join(_answer(subject, own) for subject, own in readings.items()),
            as_table(lines),
            [suite.standings[0].results.name],
        )


def _unguarded(suite: Suite, method: str) -> RankTest | None:
    """The same test with the ensemble's own values: a guard makes it hard to lose to the base."""
    own = {}
    for each in suite.standings:
        values = Scores(each.results, each.dataset, method).unguarded(each.record.metric)
        if len(values):
            own[each.dataset] = each.metric.loss(values.mean())
    losses = suite.test.losses.copy()
    losses[method] = losses.index.map(own)
    return replace(suite.test, losses=losses) if own else None


def _answer(subject: str, contests: list[SignedRankResult]) -> str:
    parts = [
        f"{verb} {listed(f'{display_name(each.against)} ({record_of(each)})' for each in own)}"
        for verdict, verb in _VERBS.items()
        if (own := [each for each in contests if each.verdict == verdict])
    ]
    return f"{subject} {'; it '.join(parts)}."
