"""Define the terms of tables and captions, in the same words wherever they appear."""

import re
from collections.abc import Sequence

from rpht_bench.report.names import Names
from rpht_bench.report.wording import listed
from rpht_bench.stats.leaderboard import Leaderboard, varies_choices
from rpht_bench.stats.suite import Suite
from rpht_bench.tasks.metrics import METRICS, Metric

GUARD = (
    "A method with a guard falls back on its base learner (one network, by default) in any run "
    "where it does no better on the validation rows, and its mean then includes the base learner's "
    "scores. “Fell back” is the share of such runs, and “unguarded” is the method's own test error."
)
UNGUARDED = (
    "Some methods have a guard, which falls back on a simpler base learner if that validates as "
    "well; an unguarded mean is the score without it."
)
OVERLAP = "The tests pair the runs by split, so they can separate means whose intervals overlap."
PAIRED_TEST = (
    "p is from a paired t-test that allows for the rows that runs share. It has Holm's correction "
    "for testing {family}; raw p has none. A verdict is inconclusive unless p is under 0.05."
)
SETUPS = {
    "faithful": ", which follows their published descriptions",
    "strengthened": ", which gives them modern training",
}
_MEANINGS = {
    "error_pct": "the percentage of test rows that are given the wrong class",
    "balanced_error_pct": "the percentage of a class's test rows that are missed, averaged over "
    "the classes",
    "f1_macro": "the harmonic mean of precision and recall, averaged over the classes",
    "auc": "the area under the receiver operating characteristic curve: 1 ranks the rows "
    "perfectly, and 0.5 is chance",
    "log_loss": "minus the logarithm of the probability that the true class is given",
    "mse": "the mean squared error on the test rows",
    "rmse": "the root of the mean squared error, in the target's units",
    "mae": "the mean absolute error, in the target's units",
    "r2": "the share of the target's variance that is explained",
    "misassigned": "the number of rows that are wrong when clusters are matched to classes",
    "adjusted_rand": "the agreement of clusters and classes: 1 is perfect, and 0 is chance",
    "silhouette": "how much nearer a row is to its own cluster than to the next, from −1 to 1",
    "accuracy": "the accuracy of the fit, where σ is the standard deviation of the noise",
}
METRIC_MEANINGS = {metric.label: _MEANINGS[name] for name, metric in METRICS.items()}
_ABBREVIATIONS = {
    "NN": "nearest neighbour",
    "CBP": "constructive backpropagation",
    "OP": "Output Parallelism, with any numbers in brackets counting the classes of each module",
    "PD": "pattern distributor",
    "TSS": "topology-based subset selection",
    "RPHS": "recursive pattern based hybrid supervised learning",
    "P-RPHS": "parallel RPHS, with any number counting its searches",
    "GA": "genetic algorithm",
    "GAD": "genetic algorithm, decomposed validation set",
    "GAND": "genetic algorithm, validation set not decomposed",
    "MCGD": "minimal coded genetic algorithm, decomposed validation set",
    "MCGND": "minimal coded genetic algorithm, validation set not decomposed",
    "RSL-CC": "recursive supervised learning with clustering and combinatorial optimisation",
    "SOM": "self-organising map",
    "eSOM": "evolutionary self-organising map",
    "HON": "higher-order neurons, with any number giving their order",
    "eHON": "evolutionary higher-order neurons",
    "LI": "linear interpolation",
    "PHP": "percentage-based hybrid pattern training",
    "OLA": "observational learning algorithm, with any number counting its networks",
    "MOLA": "modular observational learning algorithm",
    "MSE": "mean squared error",
    "SVM": "support vector machine",
    "RBF": "radial basis function",
    "MLP": "multilayer perceptron",
}
_WORDS = {
    "RPHS": "It trains a network on the rows that it can learn, and starts again on the rest.",
    "pattern": "A row of the data.",
    "recursion": "One round of training, on the rows that earlier rounds did not learn.",
    "decomposed": "Divided among the recursions, as the training rows are.",
    "minimal coded": "Said of a genetic algorithm that breeds only a few offspring at each step.",
    "distributor": "A classifier that picks which part of a model answers for a row.",
    "learnt pattern": "The test that a row must pass for a network to keep it.",
    "Multisieving": "An earlier method that also passes unlearnt rows on to a new network.",
    "separation criterion": "A term of the search that favours subsets which lie far apart.",
    "weighted passes": "Rows passed through a network in training, times the network's size.",
    "2:1:1": "Split at random into training, validation and test rows, in that ratio.",
}


def abbreviations(text: str) -> dict[str, str]:
    """Spell out the abbreviations that occur in a text."""
    return {
        term: full for term, full in _ABBREVIATIONS.items() if re.search(rf"\b{term}s?\b", text)
    }


def definitions(text: str) -> dict[str, str]:
    """Define the thesis's own words that occur in a text."""
    return {term: means for term, means in _WORDS.items() if re.search(rf"\b{term}s?\b", text)}


def direction(metrics: Sequence[Metric], lower: str, higher: str) -> str:
    """Say which way is better in a figure, given its words for a lower and a higher value."""
    rising = [metric.label for metric in metrics if not metric.lower_is_better]
    if len(rising) == len(metrics):
        return f"{higher} is better."
    return f"{lower} is better" + (f", except in {listed(rising)}." if rising else ".")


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
    error = suite.error.name + (f" + {suite.error.offset} points" if suite.error.offset else "")
    return (
        "Rank 1 is the best on a data set, and a method that lacks a data set has no mean rank. "
        f"Ratios are geometric means against {names.method(baseline)}, of {error} and of the CPU "
        "time to train and predict; their intervals have no correction. Wins, ties, losses and "
        f"verdicts are against {names.method(reference)}. p is from a signed-rank test, with "
        f"Holm's correction for testing {'several methods' if suite.test.control else 'all pairs'}"
        "; raw p has none."
    ) + (f" {GUARD}" if suite.fell_back.notna().any() else "")
