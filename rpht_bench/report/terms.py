"""Define the terms that tables use, in the same words for the terminal, pages and papers."""

from rpht_bench.report.names import Names
from rpht_bench.stats.leaderboard import Leaderboard, varies_choices
from rpht_bench.stats.suite import Suite
from rpht_bench.tasks.metrics import METRICS

GUARD = (
    "A method with a guard falls back on its base learner (CBP by default) in any run where it "
    "does no better on the validation rows, and its mean then includes the base learner's scores. "
    "“Fell back” is the share of such runs, and “unguarded” is the method's own test error."
)
PAIRED_TEST = (
    "p is from a paired t-test that allows for the rows that runs share. It has Holm's correction "
    "for testing {family}; raw p has none. A verdict is inconclusive unless p is under 0.05."
)


SETUPS = {"faithful": ", which follows the papers", "strengthened": ", which has modern training"}
_MEANINGS = {
    "error_pct": "the percentage of test rows that are given the wrong class",
    "balanced_error_pct": "the percentage of a class's test rows that are missed, averaged over "
    "the classes",
    "f1_macro": "the harmonic mean of precision and recall, averaged over the classes",
    "auc": "the area under the ROC curve: 1 ranks the rows perfectly, and 0.5 is chance",
    "log_loss": "minus the logarithm of the probability that the true class is given",
    "mse": "the mean squared error on the test rows",
    "rmse": "the root of the mean squared error, in the target's units",
    "mae": "the mean absolute error, in the target's units",
    "r2": "the share of the target's variance that is explained",
    "misassigned": "the number of rows that are wrong when clusters are matched to classes",
    "adjusted_rand": "the agreement of clusters and classes: 1 is perfect, and 0 is chance",
    "silhouette": "how much nearer a row is to its own cluster than to the next, from −1 to 1",
    "accuracy": "the share of test points that the fit misses by at most twice the noise, σ",
}
METRIC_MEANINGS = {metric.label: _MEANINGS[name] for name, metric in METRICS.items()}
# A page defines those of these words that the descriptions of its methods use.
WORDS = {
    "RPHS": "Recursive pattern based hybrid supervised learning: it trains a network on the rows "
    "that it can learn, and starts again on the rest.",
    "GA": "A genetic algorithm, which searches for a network's weights.",
    "GAD": "RPHS with a genetic algorithm and a decomposed validation set.",
    "MCGD": "RPHS with a minimal coded genetic algorithm and a decomposed validation set.",
    "decomposed": "Divided among the recursions, as the training rows are.",
    "CBP": "Constructive backpropagation: one network, grown a hidden unit at a time.",
    "SOM": "A self-organising map. An eSOM is one found by a genetic algorithm.",
    "HON": "Higher-order neurons. An eHON is a set of them found by a genetic algorithm.",
    "pattern": "A row of the data.",
    "distributor": "A classifier that picks which part of a model answers for a row.",
}


def comparison_key(board: Leaderboard, names: Names) -> str:
    """Explain what a leaderboard's verdicts compare each method with, and how."""
    against, family = "the best mean", "all pairs"
    if varies_choices(board.results):
        against, family = "the same method unvaried", "several variants"
    elif board.control:
        against, family = f"the control, {names.method(board.control)}", "several methods"
    return f"Verdicts are against {against}. {PAIRED_TEST.format(family=family)}"


def suite_key(suite: Suite, names: Names) -> str:
    """Explain the columns of the table of methods over many data sets."""
    reference, baseline = suite.test.reference, suite.baseline
    if reference is None or baseline is None:
        return ""
    error = "RMSE" if suite.task == "regression" else "error + 0.5 points"
    return (
        "Rank 1 is the best on a data set, and a method that lacks a data set has no mean rank. "
        f"Ratios are geometric means against {names.method(baseline)}, of {error} and of the CPU "
        "time to train and predict; their intervals have no correction. Wins, ties, losses and "
        f"verdicts are against {names.method(reference)}. p is from a signed-rank test, with "
        f"Holm's correction for testing {'several methods' if suite.test.control else 'all pairs'}"
        "; raw p has none."
    ) + (f" {GUARD}" if suite.fell_back.notna().any() else "")
