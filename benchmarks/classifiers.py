"""Each kind of classifier's training time against scikit-learn's default MLPClassifier."""

from statistics import geometric_mean
from typing import Any

from tabulate import tabulate

from benchmarks.measure import UCI_SETS, first_fold, training_cost

# The peers are timed by the `suite` experiment, on forty data sets.
_NAMES = (
    *("cbp", "multisieving", "op", "rphs-gad", "rphs-mcgd", "rsl-cc", "p-rphs", "op-rphs"),
    *("rphs-kernel", "rphs-plus"),
)


def table() -> str:
    folds = [first_fold(name) for name in UCI_SETS]
    baseline = [training_cost("sklearn.neural_network:MLPClassifier", fold) for fold in folds]
    seconds = [cost.seconds for cost in baseline]
    rows = [["mlp (seconds)", *seconds, geometric_mean(seconds), baseline[-1].megabytes]]

    entrants: dict[str, tuple[str, dict[str, Any]]] = {
        "rphs-mcgd, no guard": ("rphs-mcgd", {"guard": False})
    }
    for label, (method, params) in (entrants | {name: (name, {}) for name in _NAMES}).items():
        costs = [training_cost(method, fold, **params) for fold in folds]
        ratios = [cost.seconds / unit for cost, unit in zip(costs, seconds, strict=True)]
        rows.append([label, *ratios, geometric_mean(ratios), max(cost.megabytes for cost in costs)])
    headers = ["training time ÷ mlp's", *UCI_SETS, "geometric mean", "peak MB"]
    return tabulate(rows, headers, "github", floatfmt=["", *[".2f"] * 6, ".0f"])
