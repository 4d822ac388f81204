"""What an experiment shows, in sentences. The terminal and the page say the same."""

from collections.abc import Callable, Iterable
from typing import Any

from rpht_bench.report.wording import counted, listed, mean_sd, number, p_is
from rpht_bench.results.folder import Results
from rpht_bench.results.provenance import DEFAULT_SETUP
from rpht_bench.stats.estimates import ALPHA
from rpht_bench.stats.leaderboard import Leaderboard, baselines, is_quick_look
from rpht_bench.stats.ranks import RankTest
from rpht_bench.stats.scores import Scores
from rpht_bench.stats.suite import Suite
from rpht_bench.stats.verdicts import BETTER, INCONCLUSIVE, NEGLIGIBLE, WORSE

Naming = Callable[[str], str]  # a page shows display names; the terminal, those that a user types

_MOST_NAMES = 5
_AGAINST_CONTROL = {
    BETTER: "better",
    WORSE: "worse",
    NEGLIGIBLE: "apart from it by a negligible amount",
    INCONCLUSIVE: "not shown to differ from it",
}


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
        Scores(results, dataset, method)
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


def title(results: Results) -> str:
    """With the setup unless it is the usual one, so that a copied table cannot pass for that."""
    record, setup = results.provenance, setup_name(results)
    return record.title if setup == DEFAULT_SETUP else f"{record.title} ({setup})"


def settings(params: dict[str, Any]) -> str:
    return ", ".join(f"{key}={value}" for key, value in params.items())


def outcome(standings: Leaderboard, name: Naming) -> str:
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
    cost = f"{number(best.train_seconds + best.predict_seconds)} CPU s to train and predict"
    close = [method for method, pair in others.items() if pair.verdict != WORSE]
    if len(standings.leaders) > 1:
        level = _some(standings.leaders, name, "methods")
        return f"No method is best: {level} tie at about {number(best['mean'])}."
    if not close:
        return f"{name(best.method)} is significantly the best: {score}. It takes {cost}."
    lead = f"{name(best.method)} has the best mean, {score}"
    if all(pair.runs < 2 for pair in others.values()):
        return f"{lead}, but there are too few runs to test the differences. It takes {cost}."
    if ahead := [method for method in close if others[method].verdict == BETTER]:
        doubt = f"on the splits that both finished it loses to {_some(ahead, name, 'others')}"
    else:
        rivals = _some(close, name, f"of the {len(others)} others")
        doubt = f"its lead over {rivals} is not significant"
    return f"No method is shown to be best. {lead}, but {doubt}. It takes {cost}."


def warnings(standings: Leaderboard, name: Naming) -> list[str]:
    """Say when nothing beats a baseline, and which methods the metric cannot rank."""
    texts = []
    for baseline in standings.unbeaten_baselines():
        why = "no lead over it is significant"
        if baseline in standings.leaders:
            why = "no method has a better mean"
        texts.append(f"Nothing beats {_baseline(standings.results, baseline, name)}: {why}.")
    return texts + _unranked(standings, name)


def suite_warnings(suite: Suite, name: Naming) -> list[str]:
    """The same for many data sets, where a sentence for each would drown the rest."""
    texts, results = [], suite.standings[0].results
    for baseline, rivals in baselines(results, suite.test.losses.columns).items():
        said = f"nothing beats {_baseline(results, baseline, name)}"
        contests = suite.test.tested([(rival, baseline) for rival in rivals])
        contests += [c for c in suite.test.against(baseline).values() if c.method in rivals]
        if all(contest.verdict != BETTER for contest in contests):
            texts.append(f"Over the {suite.task} data sets, {said}: no lead is significant.")
        if led := [name(each.dataset) for each in suite.standings if baseline in each.leaders]:
            texts.append(f"On {listed(led)}, {said}: no method has a better mean.")
    unranked = (text for each in suite.standings for text in _unranked(each, name))
    return [*texts, *dict.fromkeys(unranked)]


def tuning(standings: Leaderboard, name: Naming) -> list[str]:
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
    if len(test.mean_ranks) < 2 or test.reference is None:
        return "Too few methods have results on every data set to rank them."
    over = f"Over {counted(len(test.losses), f'{suite.task} data set')}"
    best, rank = test.mean_ranks.index[0], test.mean_ranks.iloc[0]
    verdicts = {method: each.verdict for method, each in test.against(test.reference).items()}
    control = f" {_against_control(verdicts, test.control, name)}" if test.control else ""
    if len(level := test.mean_ranks.index[test.mean_ranks - rank < 0.005]) > 1:
        shared = f"{_some(level, name, 'methods')} share the best mean rank, {rank:.2f}"
        return f"{over}, no method is best: {shared}.{control}"
    lead = f"{over}, {name(best)} has the best mean rank, {rank:.2f}"
    cost = _cost(suite, best, name)
    if best != test.reference:
        return f"{lead}.{cost}{control}"
    close = [method for method, verdict in verdicts.items() if verdict != WORSE]
    if not close:
        return f"{lead}, and is significantly better than every other method.{cost}"
    if ahead := [method for method in close if verdicts[method] == BETTER]:
        winners = _some(ahead, name, "others")
        return f"{lead}, but on the data sets that both have it loses to {winners}.{cost}"
    if not test.can_decide:
        return f"{lead}, but these are too few data sets to test so many pairs.{cost}"
    family = "With every method tested against it" if test.control else "With all pairs tested"
    if len(close) == len(verdicts):
        return f"{lead}. {family}, it is not shown to beat any other method.{cost}"
    beaten = f"is significantly better than {len(verdicts) - len(close)} of the others"
    rest = _some(close, name, "more")
    return f"{lead}. {family}, it {beaten}, but is not shown to beat {rest}.{cost}"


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
            "set cannot be significant here."
        )
    if len(test.mean_ranks) < len(test.losses.columns):
        texts.append("A method that lacks a data set has no mean rank, and is tested on the rest.")
    return " ".join(texts)


def _cost(suite: Suite, best: str, name: Naming) -> str:
    yardstick = suite.yardstick
    if yardstick is None or yardstick == best or best not in suite.errors:
        seconds = suite.times[best].median()
        return f" On the median data set it takes {number(seconds)} CPU s to train and predict."
    own = suite.ratios.loc[best]
    reach = f" ({own.low:.2f} to {own.high:.2f})" if own.low <= own.high else ""
    return (
        f" Its error is {own.error:.2f} times that of {name(yardstick)}{reach}, "
        f"for {number(own.seconds)} times the CPU time."
    )


def _baseline(results: Results, method: str, name: Naming) -> str:
    is_dummy = results.provenance.methods[method].use == "dummy"
    return f"{name(method)}, {'which ignores the inputs' if is_dummy else 'a plain linear model'}"


def _unranked(standings: Leaderboard, name: Naming) -> list[str]:
    rows = standings.summary
    lacking = listed(map(name, rows.method[(rows.runs > 0) & (rows.scored == 0)]))
    if not (standings.means and lacking):
        return []
    return [f"Not ranked, having no {standings.metric.label}: {lacking}."]


def _against_control(verdicts: dict[str, str], control: str, name: Naming) -> str:
    parts = [
        f"{_some(own, name, 'methods')} {'is' if len(own) == 1 else 'are'} {said}"
        for verdict, said in _AGAINST_CONTROL.items()
        if (own := [method for method in verdicts if verdicts[method] == verdict])
    ]
    return f"{name(control)} is the control: {'; '.join(parts)}."


def _some(methods: Iterable[str], name: Naming, many: str) -> str:
    """Their names, or if they are too many their number."""
    names = [name(method) for method in methods]
    return listed(names) if len(names) <= _MOST_NAMES else f"{len(names)} {many}"
