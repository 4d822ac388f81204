"""Describe an experiment's findings in sentences, for both the terminal and the web page.

A `Leaderboard` compares the methods on one data set. A `Suite` compares them over several data
sets of the same task.
"""

from collections.abc import Iterable
from typing import Any

from rpht_bench.report.names import Names
from rpht_bench.report.wording import counted, listed, mean_sd, number, p_is
from rpht_bench.results.folder import Results
from rpht_bench.results.provenance import DEFAULT_SETUP
from rpht_bench.stats.estimates import ALPHA
from rpht_bench.stats.leaderboard import SMALL_GAIN, Leaderboard, baselines, is_quick_look
from rpht_bench.stats.ranks import RankTest
from rpht_bench.stats.scores import Scores
from rpht_bench.stats.suite import Suite
from rpht_bench.stats.verdicts import BETTER, INCONCLUSIVE, NEGLIGIBLE, WORSE

_MAX_NAMES = 5  # a longer list of methods is replaced by its length
_RANK_TOLERANCE = 0.005  # mean ranks are shown to two decimals, so closer ones count as tied
_AGAINST_CONTROL = {
    BETTER: "better",
    WORSE: "worse",
    NEGLIGIBLE: "different by a negligible amount",
    INCONCLUSIVE: "not shown to differ from it",
}


def cautions(results: Results) -> list[str]:
    """List what a reader must know before trusting this experiment's values."""
    provenance, texts = results.provenance, []
    unit = "draw" if provenance.draws else "repeat"
    if is_quick_look(results):
        texts.append(
            f"A quick look: {provenance.repeats} of {counted(provenance.full_repeats, unit)}."
        )
    elif provenance.repeats < provenance.protocol_repeats:
        whole = counted(provenance.protocol_repeats, unit)
        texts.append(
            f"This setup is slow, and runs {provenance.repeats} of the protocol's {whole}."
        )
    if missing := shortfalls(results):
        texts.append(f"Partial results: {listed(missing)}.")
    return texts


def shortfalls(results: Results) -> list[str]:
    """Say how many runs failed, and how many have not been made."""
    cells = [
        Scores(results, dataset, method)
        for dataset, record in results.provenance.datasets.items()
        for method in record.methods
    ]
    planned = sum(scores.planned for scores in cells)
    failed = sum(scores.failed for scores in cells)
    not_made = planned - failed - sum(scores.finished for scores in cells)
    counts = {"failed or timed out": failed, "not yet made": not_made}
    return [f"{n} of {counted(planned, 'run')} {what}" for what, n in counts.items() if n]


def setup_name(results: Results) -> str:
    """Name the setup, as in `faithful`, or for a variant `strengthened + optimizer=gd`."""
    provenance = results.provenance
    if provenance.variant:
        return f"{provenance.setup} + {settings(provenance.variant)}"
    return provenance.setup


def title(results: Results) -> str:
    """Return the experiment's title, noting a non-default setup or partial results.

    A table that is copied out of the report then keeps those caveats.
    """
    setup = setup_name(results)
    qualifiers = [] if setup == DEFAULT_SETUP else [setup]
    if shortfalls(results):
        qualifiers.append("partial")
    return results.provenance.title + (f" ({', '.join(qualifiers)})" if qualifiers else "")


def settings(params: dict[str, Any]) -> str:
    """Format parameters as comma-separated `key=value` pairs."""
    return ", ".join(f"{key}={value}" for key, value in params.items())


def best_method(board: Leaderboard, names: Names) -> str:
    """Say which method is best on a data set, or how each compares with the control."""
    if not board.means:
        if board.summary.runs.any():
            return f"No method has a value of {board.metric.label}."
        return "No run finished."
    best = board.best_first.iloc[0]
    name = names.method(best.method)
    score = f"{mean_sd(best['mean'], best.sd)} over {counted(best.scored, 'run')}"
    verdicts = {method: pair.verdict for method, pair in board.comparisons.items()}
    if not verdicts:
        return f"{name} scores {score}."
    if board.control:
        return _against_control(verdicts, board.control, names)
    if len(board.leaders) > 1:
        leaders = _list_methods(board.leaders, names)
        return f"No method is best: {leaders} tie at about {number(best['mean'])}."

    seconds = number(best.train_seconds + best.predict_seconds)
    cost = f"It takes {seconds} CPU s to train and predict."
    unbeaten = [method for method, verdict in verdicts.items() if verdict != WORSE]
    if not unbeaten:
        return f"{name} is significantly the best: {score}. {cost}"
    lead = f"{name} has the best mean, {score}"
    if all(pair.runs < 2 for pair in board.comparisons.values()):
        return f"{lead}, but there are too few runs to test the differences. {cost}"
    # A paired test uses only the splits that both methods finished, so the best mean can lose it.
    winners = [method for method in unbeaten if verdicts[method] == BETTER]
    if winners:
        doubt = f"on the splits that both finished, it loses to {_list_methods(winners, names)}"
    else:
        doubt = f"its lead over {_list_methods(unbeaten, names)} is not significant"
    return f"No method is shown to be best. {lead}, but {doubt}. {cost}"


def dataset_warnings(board: Leaderboard, names: Names) -> list[str]:
    """Name the baselines that are not shown to be beaten, and any trouble with the metric."""
    texts = [
        _unbeaten_warning(board, baseline, undecided, names)
        for baseline, undecided in board.unbeaten_baselines.items()
    ]
    return texts + _metric_notes(board, names)


def suite_warnings(suite: Suite, names: Names) -> list[str]:
    """Name the baselines that are unbeaten over a suite, and any trouble with its metrics."""
    texts, test = [], suite.test
    for baseline, rivals in baselines(suite.results, test.losses.columns).items():
        described = _describe_baseline(suite.results, baseline, names)
        tests = test.compare([(rival, baseline) for rival in rivals])
        # As in `Leaderboard.unbeaten_baselines`, a win in the suite's own tests also counts.
        suite_verdicts = test.versus(baseline).verdict.filter(items=rivals)
        if BETTER not in {*tests.verdict, *suite_verdicts}:
            ahead = list(tests.method[tests.wins > tests.losses])
            if ahead:
                texts.append(
                    f"There are too few {suite.task} data sets to tell whether "
                    f"{_list_methods(ahead, names)} can beat {described}."
                )
            else:
                texts.append(f"On most {suite.task} data sets, no one method beats {described}.")
        led = [board.dataset for board in suite.leaderboards if baseline in board.leaders]
        if led:
            where = listed(map(names.dataset, led))
            texts.append(f"On {where}, no method has a better mean than {described}.")
    notes = (text for board in suite.leaderboards for text in _metric_notes(board, names))
    return [*texts, *dict.fromkeys(notes)]


def tuning(board: Leaderboard, names: Names) -> list[str]:
    """Say what each tuned method chose most often."""
    texts = []
    for method in board.record.methods:
        if choices := board.tuned(method):
            params, runs = choices[0]
            total = counted(sum(count for _, count in choices), "run")
            texts.append(f"{names.method(method)} chose {settings(params)} in {runs} of {total}.")
    return texts


def overall(suite: Suite, names: Names) -> str:
    """Say which method is best over a suite's data sets, how sure that is, and what it costs."""
    test = suite.test
    if len(test.mean_ranks) < 2 or test.reference is None:
        return "Too few methods have results on every data set to rank them."
    over = f"Over {counted(len(test.losses), f'{suite.task} data set')}"
    best, rank = test.mean_ranks.index[0], test.mean_ranks.iloc[0]
    verdicts = test.versus(test.reference).verdict.to_dict()
    control = f" {_against_control(verdicts, test.control, names)}" if test.control else ""
    leaders = test.mean_ranks.index[test.mean_ranks - rank < _RANK_TOLERANCE]
    if len(leaders) > 1:
        shared = f"{_list_methods(leaders, names)} share the best mean rank, {rank:.2f}"
        return f"{over}, no method is best: {shared}.{control}"

    lead = f"{over}, {names.method(best)} has the best mean rank, {rank:.2f}"
    cost = _describe_cost(suite, best, names)
    if best != test.reference:
        return f"{lead}. {cost}{control}"
    unbeaten = [method for method, verdict in verdicts.items() if verdict != WORSE]
    if not unbeaten:
        return f"{lead}, and is significantly better than every other method. {cost}"
    winners = [method for method in unbeaten if verdicts[method] == BETTER]
    if winners:
        loses = f"on the data sets that both finished, it loses to {_list_methods(winners, names)}"
        return f"{lead}, but {loses}. {cost}"
    if not test.can_decide:
        return f"{lead}, but these are too few data sets to test so many pairs. {cost}"
    family = "With every method tested against it" if test.control else "With all pairs tested"
    if len(unbeaten) == len(verdicts):
        return f"{lead}. {family}, it is not shown to beat any other method. {cost}"
    beaten = f"is significantly better than {len(verdicts) - len(unbeaten)} of the others"
    rest = _list_methods(unbeaten, names)
    return f"{lead}. {family}, it {beaten}, but is not shown to beat {rest}. {cost}"


def overall_test(test: RankTest) -> str:
    """Say whether the methods differ at all, and whether the data sets could show which do."""
    f, p = test.iman_davenport
    texts = []
    if len(test.mean_ranks) > 1 and len(test.losses) > 1:
        shows = "shows" if p < ALPHA else "does not show"
        texts.append(
            f"Iman and Davenport's test {shows} that the methods differ "
            f"(F = {number(f)}, {p_is(p)})."
        )
    if not test.can_decide:
        texts.append(
            f"With {counted(len(test.losses), 'data set')} and "
            f"{counted(len(test.pairs), 'pair')} to correct for, even winning on every data "
            "set cannot be significant here."
        )
    if len(test.mean_ranks) < len(test.losses.columns):
        texts.append(
            "A method without results on some data set has no mean rank, and is tested on the "
            "other data sets."
        )
    return " ".join(texts)


def _unbeaten_warning(board: Leaderboard, baseline: str, undecided: list[str], names: Names) -> str:
    described = _describe_baseline(board.results, baseline, names)
    if not undecided:
        return f"Nothing beats {described}: the intervals rule out a gain of {SMALL_GAIN:.0%}."
    if baseline in board.leaders:
        return f"No method has a better mean than {described}."
    rival = undecided[0]  # the one with the best mean
    means = [number(board.means[name], like=board.means[name]) for name in (rival, baseline)]
    return (
        f"There are too few runs or test rows to tell whether {names.method(rival)} beats "
        f"{described}: their means are {means[0]} and {means[1]}."
    )


def _describe_cost(suite: Suite, best: str, names: Names) -> str:
    baseline = suite.baseline
    if baseline is None or baseline == best or best not in suite.errors:
        seconds = number(suite.times[best].median())
        return f"On the median data set it takes {seconds} CPU s to train and predict."
    ratio = suite.ratios.loc[best]
    interval = f" ({ratio.low:.2f} to {ratio.high:.2f})" if ratio.low <= ratio.high else ""
    return (
        f"Its error is {ratio.error:.2f} times that of {names.method(baseline)}{interval}, "
        f"for {number(ratio.seconds)} times the CPU time."
    )


def _describe_baseline(results: Results, method: str, names: Names) -> str:
    is_dummy = results.provenance.methods[method].role == "dummy"
    what = "which ignores the inputs" if is_dummy else "a plain linear model"
    return f"{names.method(method)}, {what}"


def _metric_notes(board: Leaderboard, names: Names) -> list[str]:
    rows, label, texts = board.summary, board.metric.label, []
    lacking = rows.method[(rows.runs > 0) & (rows.scored == 0)]
    if board.means and len(lacking):
        texts.append(f"Not ranked, having no {label}: {listed(map(names.method, lacking))}.")
    if board.is_pooled:
        texts.append(
            f"The target of {names.dataset(board.dataset)} is constant or nearly so in some test "
            "sets, so R² is pooled over them all."
        )
    elif ((rows.scored > 0) & (rows.scored < rows.runs)).any():
        texts.append(f"Runs in which {label} is undefined are left out of its mean.")
    return texts


def _against_control(verdicts: dict[str, str], control: str, names: Names) -> str:
    clauses = []
    for verdict, phrase in _AGAINST_CONTROL.items():
        methods = [method for method in verdicts if verdicts[method] == verdict]
        if methods:
            verb = "is" if len(methods) == 1 else "are"
            clauses.append(f"{_list_methods(methods, names)} {verb} {phrase}")
    return f"{names.method(control)} is the control: {'; '.join(clauses)}."


def _list_methods(methods: Iterable[str], names: Names) -> str:
    labels = [names.method(method) for method in methods]
    return listed(labels) if len(labels) <= _MAX_NAMES else f"{len(labels)} methods"
