"""What an experiment shows, in sentences. The terminal and the page say the same."""

from collections.abc import Callable, Iterable
from typing import Any

from rpht_bench.analysis.ranks import RankTest
from rpht_bench.analysis.sample import Sample
from rpht_bench.analysis.statistics import ALPHA
from rpht_bench.analysis.suite import Suite
from rpht_bench.analysis.summary import Standings, is_quick_look
from rpht_bench.analysis.verdicts import BETTER, INCONCLUSIVE, NEGLIGIBLE, WORSE
from rpht_bench.experiment.results import Results
from rpht_bench.report.wording import counted, listed, mean_sd, number, p_is

Naming = Callable[[str], str]  # a page shows display names; the terminal, those that a user types

_MOST_NAMES = 5


def cautions(results: Results) -> list[str]:
    """What a reader must know before trusting this experiment's values."""
    record, texts = results.provenance, shortfalls(results)
    if is_quick_look(results):
        texts.insert(
            0, f"A quick look: {record.repeats} of {counted(record.full_repeats, 'repeat')}"
        )
    elif record.repeats < record.protocol_repeats:
        whole = counted(record.protocol_repeats, "repeat")
        texts.insert(0, f"This setup is slow, and runs {record.repeats} of the protocol's {whole}")
    return [f"{text}." for text in texts]


def shortfalls(results: Results) -> list[str]:
    """Say how many runs failed, and how many have not been made."""
    samples = [
        Sample(results, dataset, method)
        for dataset, record in results.provenance.datasets.items()
        for method in record.methods
    ]
    planned, failed = sum(each.planned for each in samples), sum(each.failed for each in samples)
    unmade = planned - failed - sum(each.finished for each in samples)
    counts = {"failed or timed out": failed, "not yet made": unmade}
    return [f"{n} of {counted(planned, 'run')} {what}" for what, n in counts.items() if n]


def setup_name(results: Results) -> str:
    """`faithful`, or for a variant `strengthened + optimizer=gd`."""
    record = results.provenance
    return f"{record.setup} + {settings(record.variant)}" if record.variant else record.setup


def settings(params: dict[str, Any]) -> str:
    return ", ".join(f"{key}={value}" for key, value in params.items())


def outcome(standings: Standings, name: Naming) -> str:
    """Which method is best on a data set, if the runs show one; or how each meets the control."""
    if not standings.means:
        if standings.summary.runs.any():
            return f"No method has a value of {standings.metric.label}."
        return "No run finished."
    best = standings.best_first.iloc[0]
    score = f"{mean_sd(best['mean'], best.sd)} over {counted(best.scored, 'run')}"
    others = standings.comparisons
    if not others:
        return f"{name(best.method)} scores {score}."
    if standings.control:
        verdicts = {method: pair.verdict for method, pair in others.items()}
        return _against_control(verdicts, standings.control, name)
    cost = f"{number(best.train_seconds + best.predict_seconds)} CPU s a run"
    close = [method for method, pair in others.items() if pair.verdict != WORSE]
    if len(standings.leaders) > 1:
        level = _some(standings.leaders, name, "methods")
        return f"No method is best: {level} tie at {number(best['mean'])}."
    if not close:
        return f"{name(best.method)} is best, significantly: {score}, for {cost}."
    lead = f"{name(best.method)} has the best mean, {score}, for {cost}"
    if all(pair.runs < 2 for pair in others.values()):
        return f"{lead}; but there are too few runs to test the differences."
    rivals = _some(close, name, f"of the {len(others)} others")
    return f"No method is shown to be best. {lead}, but is not shown to beat {rivals}."


def warnings(standings: Standings, name: Naming) -> list[str]:
    """Say when nothing beats a baseline, and which methods the metric cannot rank."""
    texts = []
    for baseline in standings.unbeaten_baselines():
        is_dummy = standings.results.provenance.methods[baseline].use == "dummy"
        what = "which ignores the inputs" if is_dummy else "a plain linear model"
        why = "no lead over it is significant"
        if baseline in standings.leaders:
            why = "no method has a better mean"
        texts.append(f"Nothing beats {name(baseline)}, {what}: {why}.")
    rows = standings.summary
    if standings.means and (lacking := list(rows.method[(rows.runs > 0) & (rows.scored == 0)])):
        label = standings.metric.label
        texts.append(f"Not ranked, having no {label}: {listed(map(name, lacking))}.")
    return texts


def tuning(standings: Standings, name: Naming) -> list[str]:
    """What each tuned method chose most often."""
    texts = []
    for method in standings.record.methods:
        if choices := standings.tuned(method):
            (params, runs), total = choices[0], sum(runs for _, runs in choices)
            share = f"{runs} of {counted(total, 'run')}"
            texts.append(f"{name(method)} chose {settings(params)} in {share}.")
    return texts


def overall(suite: Suite, name: Naming) -> str:
    """The best method over a suite's data sets, how sure that is, and what it costs."""
    test = suite.test
    if len(test.losses.columns) < 2 or test.reference is None:
        return "Too few methods have results on every data set to rank them."
    over = f"Over {counted(len(test.losses), f'{suite.task} data set')}"
    contests = test.against(test.reference)
    if test.control:
        verdicts = {method: contest.verdict for method, contest in contests.items()}
        return f"{over}: {_against_control(verdicts, test.control, name)}"
    best, rank = test.reference, test.mean_ranks.iloc[0]
    level = list(test.mean_ranks.index[test.mean_ranks - rank < 0.005])
    close = [method for method, contest in contests.items() if contest.verdict != WORSE]
    rivals = _some(close, name, f"of the {len(contests)} others")
    if len(level) > 1:
        shared = _some(level, name, "methods")
        return f"{over}, no method is best: {shared} share the best mean rank, {rank:.2f}."
    if not close:
        sure = "and is significantly better than every other method"
    elif len(close) == len(contests):
        sure = "but is not shown to beat any other method"
    else:
        sure = f"and is significantly better than {len(contests) - len(close)} others, "
        sure += f"but is not shown to beat {rivals}"
    return f"{over}, {name(best)} has the best mean rank, {rank:.2f}, {sure}.{_cost(suite, name)}"


def overall_test(test: RankTest) -> str:
    """Whether the methods differ at all, and whether so few data sets could show which do."""
    f, p = test.iman_davenport
    texts = []
    if len(test.mean_ranks) > 1 and len(test.losses) > 1:
        shown = "shows" if p < ALPHA else "does not show"
        texts.append(
            f"Iman and Davenport's test {shown} that the methods differ "
            f"(F = {number(f)}, {p_is(p)})."
        )
    if not test.can_decide:
        texts.append(
            f"With {counted(len(test.losses), 'data set')} and "
            f"{counted(len(test.contests), 'pair')} to correct for, even winning on every data "
            "set cannot be significant."
        )
    if len(test.mean_ranks) < len(test.losses.columns):
        texts.append("A method that lacks a data set has no mean rank, and is tested on the rest.")
    return " ".join(texts)


def _cost(suite: Suite, name: Naming) -> str:
    best, yardstick = suite.test.reference, suite.yardstick
    if best is None or yardstick is None or yardstick == best or best not in suite.errors:
        return ""
    own = suite.ratios.loc[best]
    return (
        f" Its error is {own.error:.2f} times that of {name(yardstick)} ({own.low:.2f} to "
        f"{own.high:.2f}), for {number(own.seconds)} times the CPU time."
    )


def _against_control(verdicts: dict[str, str], control: str, name: Naming) -> str:
    parts = [
        f"{verdict}: {_some(own, name, 'methods')}"
        for verdict in (BETTER, WORSE, NEGLIGIBLE, INCONCLUSIVE)
        if (own := [method for method in verdicts if verdicts[method] == verdict])
    ]
    return f"Against the control, {name(control)}, {'; '.join(parts)}."


def _some(methods: Iterable[str], name: Naming, many: str) -> str:
    """Their names, or if they are too many their number."""
    names = [name(method) for method in methods]
    return listed(names) if len(names) <= _MOST_NAMES else f"{len(names)} {many}"
