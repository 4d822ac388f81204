"""State an experiment's results in fixed sentences, for both the terminal and the web page.

A `Leaderboard` compares the methods on one data set. A `Suite` compares them over several data
sets of the same task.
"""

from collections.abc import Iterable, Iterator, Mapping
from math import isfinite

from rpht_bench.data.dataset import LEAK
from rpht_bench.methods.registry import METHODS
from rpht_bench.report.names import Names
from rpht_bench.report.wording import counted, listed, mean_sd, number, p_is, settings
from rpht_bench.results.folder import Results
from rpht_bench.results.provenance import DEFAULT_SETUP
from rpht_bench.stats.estimates import ALPHA
from rpht_bench.stats.leaderboard import SMALL_GAIN, Leaderboard, is_quick_look
from rpht_bench.stats.ranks import RankTest
from rpht_bench.stats.scores import Scores
from rpht_bench.stats.suite import Suite
from rpht_bench.stats.verdicts import BETTER, INCONCLUSIVE, NEGLIGIBLE, WORSE

_MAX_NAMES = 5  # a longer list of methods is replaced by its length
_VERDICTS = {
    BETTER: "Significantly better than {rival}: {methods}.",
    INCONCLUSIVE: "Not shown to differ from {rival}: {methods}.",
    NEGLIGIBLE: "Negligibly different from {rival}: {methods}.",
    WORSE: "Significantly worse than {rival}: {methods}.",
}
_BASELINES = {"dummy": "which ignores the features", "linear": "a plain linear model"}


def cautions(results: Results) -> list[str]:
    """List what a reader must know before trusting this experiment's values."""
    provenance = results.provenance
    texts = [
        f"Suspected leak in {name}. {note.replace(f'{LEAK} ', '')}"
        for name, record in provenance.datasets.items()
        for note in record.notes
        if LEAK in note
    ]
    unit = "draw" if provenance.draws else "repeat"
    if is_quick_look(results):
        full = counted(provenance.full_repeats, unit)
        texts.append(f"A quick look: {provenance.repeats} of {full}.")
    elif provenance.repeats < provenance.protocol_repeats:
        full = counted(provenance.protocol_repeats, unit)
        texts.append(f"This setup is slow, and runs {provenance.repeats} of the protocol's {full}.")
    if provenance.other_machines:
        texts.append("The runs were timed on more than one machine, so compare times with care.")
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


def refitting(results: Results, names: Names, methods: Iterable[str] = ()) -> str:
    """Say which of these methods, by default all, learn from the validation rows too, if any do."""
    records = results.provenance.methods
    methods = list(methods or records)
    refitted = [method for method in methods if records[method].refit]
    others = [method for method in methods if method not in refitted]
    if not refitted:
        return ""
    if len(refitted) < len(others):
        subject = f"Only {listed(map(names.method, refitted))} {'are' if refitted[1:] else 'is'}"
    else:
        exceptions = f" but {listed(map(names.method, others))}" if others else ""
        subject = f"Every method{exceptions} is"
    texts = [
        f"{subject} refitted on the training and validation rows together, after choosing any "
        "settings on the validation rows. The times include every fit."
    ]
    builtins = [METHODS.get(records[method].use) for method in methods]
    if any(builtin and builtin.in_papers for builtin in builtins):
        texts.append("The papers' methods keep their protocol, and fit only the training rows.")
    return " ".join(texts)


def setup_name(results: Results) -> str:
    """Name the setup, as in `faithful`, or for a variant `strengthened + optimizer=gd`."""
    provenance = results.provenance
    return " + ".join(filter(None, [provenance.setup, settings(provenance.variant)]))


def title(results: Results) -> str:
    """Return the experiment's title, noting a non-default setup or partial results.

    A table that is copied out of the report then keeps those caveats.
    """
    setup = setup_name(results)
    qualifiers = [] if setup == DEFAULT_SETUP else [setup]
    if shortfalls(results):
        qualifiers.append("partial")
    return results.provenance.title + (f" ({', '.join(qualifiers)})" if qualifiers else "")


def best_mean(board: Leaderboard, names: Names) -> str:
    """Say which method has the best mean on a data set."""
    if not board.means:
        has_runs = board.summary.runs.any()
        return f"No method has a value of {board.metric.label}." if has_runs else "No run finished."
    best = board.best_first.iloc[0]
    if len(board.leaders) > 1:
        leaders, mean = list_methods(board.leaders, names), number(best["mean"], like=best["mean"])
        return f"{leaders} tie for the best mean, {mean}."
    verb = "has the best mean," if len(board.means) > 1 else "scores"
    score = f"{mean_sd(best['mean'], best.sd)} over {counted(best.scored, 'run')}"
    return f"{names.method(best.method)} {verb} {score}."


def best_rank(test: RankTest, names: Names, noun: str = "data set") -> str:
    """Say which method has the best mean rank over several data sets."""
    ranks = test.mean_ranks.round(2)  # as they are shown
    if len(ranks) < 2:
        return "Too few methods have results on every data set to rank them."
    leaders = ranks.index[ranks == ranks.min()]
    return (
        f"{list_methods(leaders, names)} {'has' if len(leaders) == 1 else 'share'} the best mean "
        f"rank over {counted(len(test.losses), noun)}, {ranks.min():.2f}."
    )


def best_method(board: Leaderboard, names: Names) -> str:
    """Name the best mean, and list the others by their verdict against it or the control."""
    verdicts = {method: pair.verdict for method, pair in board.comparisons.items()}
    rival = board.control or next(iter(board.means), "")
    return " ".join([best_mean(board, names), *_by_verdict(verdicts, rival, names)])


def overall(suite: Suite, names: Names) -> str:
    """Name the best mean rank, and list the others by their verdict against it or the control."""
    rival = suite.test.reference or ""
    verdicts = suite.test.versus(rival).verdict.to_dict()
    best = best_rank(suite.test, names, f"{suite.task} data set")
    return " ".join([best, *_by_verdict(verdicts, rival, names)])


def recommendation(board: Leaderboard, names: Names) -> str:
    """Say which method to use, and for a regression how large its typical error is."""
    method = board.recommended
    if method is None:
        return ""
    name = names.method(method)
    dummies = [other for other in board.means if _role(board.results, other) == "dummy"]
    undecided = [board.unbeaten_baselines.get(dummy) for dummy in dummies]
    if method in dummies or [] in undecided:
        advice = "Use none of these methods: none beats one that ignores the features."
    elif any(undecided):
        advice = (
            "No method is yet shown to beat one that ignores the features. "
            f"If you must choose now, use {name}."
        )
    elif method in board.leaders:
        advice = f"Use {name}: no method has a better mean."
    elif board.unbeaten_baselines.get(method) == []:
        advice = f"Use {name}: it is the simplest, and no other method is {SMALL_GAIN:.0%} better."
    else:
        advice = f"Use {name}: the methods with better means failed in more runs."

    has_leak = any(LEAK in note for note in board.record.notes)
    texts = ["Rule out the suspected leak first.", advice] if has_leak else [advice]
    error = board.scores(method).values("mae").mean()
    if isfinite(error):
        size = f"{error:,.0f}" if 1e3 <= error < 1e15 else number(error, like=error)
        texts.append(
            f"The typical error of {name} is {size}, in the units of "
            f"{board.record.target or 'the target'} (its mean absolute error on the test rows)."
        )
    return " ".join(texts)


def dataset_warnings(board: Leaderboard, names: Names) -> list[str]:
    """Name the baselines that are not shown to be beaten, and any trouble with the metric."""
    texts = []
    for baseline, undecided in board.unbeaten_baselines.items():
        described = _describe_baseline(board.results, baseline, names)
        if not undecided:
            gain = f"{SMALL_GAIN:.0%}"
            texts.append(f"Nothing beats {described}: the intervals rule out a gain of {gain}.")
        elif baseline in board.leaders:
            texts.append(f"No method has a better mean than {described}.")
        else:
            texts.append(f"There are too few runs or rows to tell if any method beats {described}.")
    return texts + _metric_notes(board, names)


def suite_warnings(suite: Suite, names: Names) -> list[str]:
    """Name the baselines that are unbeaten over a suite, and any trouble with its metrics."""
    texts = []
    for baseline, is_behind in suite.unbeaten_baselines.items():
        described = _describe_baseline(suite.results, baseline, names)
        texts.append(
            f"There are too few {suite.task} data sets to tell if any method beats {described}."
            if is_behind
            else f"On most {suite.task} data sets, no one method beats {described}."
        )
    notes = (text for board in suite.leaderboards for text in _metric_notes(board, names))
    return [*texts, *dict.fromkeys(notes)]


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
    return " ".join(texts)


def list_methods(methods: Iterable[str], names: Names) -> str:
    """Name a few methods, or count many."""
    labels = [names.method(method) for method in methods]
    if len(labels) > _MAX_NAMES:
        return f"{len(labels)} methods"
    return "; ".join(labels) if any("," in label for label in labels) else listed(labels)


def _by_verdict(verdicts: Mapping[str, str], rival: str, names: Names) -> Iterator[str]:
    for verdict, text in _VERDICTS.items():
        methods = [method for method in verdicts if verdicts[method] == verdict]
        if methods:
            yield text.format(rival=names.method(rival), methods=list_methods(methods, names))


def _role(results: Results, method: str) -> str:
    return results.provenance.methods[method].role or ""


def _describe_baseline(results: Results, method: str, names: Names) -> str:
    return f"{names.method(method)}, {_BASELINES[_role(results, method)]}"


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
