"""The metrics that can rank methods, each with its formula, direction and range.

The formulas import their libraries when they are called, because `--help` reads this module.
A formula returns NaN where its metric is undefined.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from math import inf, isfinite, nan, sqrt
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from rpht_bench.arrays import Floats, Indices, Mask

_SILHOUETTE_ROWS = 2000


class ScoredRows(NamedTuple):
    """The rows to score: their targets, a method's predictions, and what some metrics need."""

    true: NDArray[Any]
    predicted: NDArray[Any]
    probabilities: Floats | None = None  # (rows, classes), with each row summing to one
    inputs: Floats | None = None  # for the silhouette
    tolerance: float = nan  # for a curve's accuracy


class Metric(NamedTuple):
    label: str
    lower_is_better: bool = True
    low: float = 0.0
    high: float = inf
    formula: Callable[[ScoredRows], float] = lambda rows: nan

    def loss(self, value: float) -> float:
        """Sign a value or a difference so that lower is better."""
        return value if self.lower_is_better else -value


def measure(names: Iterable[str], rows: ScoredRows) -> dict[str, float]:
    """Compute the named metrics, and leave out those that are undefined on these rows."""
    values = {name: float(METRICS[name].formula(rows)) for name in names}
    return {name: value for name, value in values.items() if isfinite(value)}


# scikit-learn's classification metrics agree with these, but take longer than many methods take
# to train.


def confusion_matrix(true: Indices, predicted: Indices, n_classes: int = 0) -> Indices:
    """Count the rows of each true class (rows) and predicted class (columns)."""
    import numpy as np

    size = max(n_classes, int(true.max()) + 1, int(predicted.max()) + 1)
    cells = np.ravel_multi_index((true, predicted), (size, size))
    return np.bincount(cells, minlength=size**2).reshape(size, size)


def _is_constant(values: NDArray[Any]) -> bool:
    return bool(values.min() == values.max())


def _mean_over_classes(numerators: Indices, denominators: Indices) -> float:
    defined = denominators > 0
    return (numerators[defined] / denominators[defined]).mean()


def _error_pct(rows: ScoredRows) -> float:
    return 100 * (rows.predicted != rows.true).mean()


def _balanced_error_pct(rows: ScoredRows) -> float:
    if _is_constant(rows.true):
        return nan
    counts = confusion_matrix(rows.true, rows.predicted)
    return 100 * (1 - _mean_over_classes(counts.diagonal(), counts.sum(axis=1)))


def _f1_macro(rows: ScoredRows) -> float:
    if _is_constant(rows.true):
        return nan
    counts = confusion_matrix(rows.true, rows.predicted)
    return _mean_over_classes(2 * counts.diagonal(), counts.sum(axis=1) + counts.sum(axis=0))


def _auc(rows: ScoredRows) -> float:
    """Average the AUC of each class against the rest, from Mann and Whitney's U."""
    import numpy as np
    from scipy.stats import rankdata

    if rows.probabilities is None or _is_constant(rows.true):
        return nan
    classes, sizes = np.unique(rows.true, return_counts=True)
    ranks = rankdata(rows.probabilities[:, classes], axis=0)
    rank_sums = np.sum(ranks * (rows.true[:, None] == classes), axis=0)
    return np.mean((rank_sums - sizes * (sizes + 1) / 2) / (sizes * (len(rows.true) - sizes)))


def _log_loss(rows: ScoredRows) -> float:
    import numpy as np

    if rows.probabilities is None:
        return nan
    totals = rows.probabilities.sum(axis=1, dtype=np.float64)
    of_true_class = rows.probabilities[np.arange(len(rows.true)), rows.true] / totals
    epsilon = np.finfo(np.float64).eps
    return -np.log(of_true_class.clip(epsilon, 1 - epsilon)).mean()


def _mse(rows: ScoredRows) -> float:
    return ((rows.predicted - rows.true) ** 2).mean()


def _rmse(rows: ScoredRows) -> float:
    return sqrt(_mse(rows))


def _mae(rows: ScoredRows) -> float:
    return abs(rows.predicted - rows.true).mean()


def _r2(rows: ScoredRows) -> float:
    return nan if _is_constant(rows.true) else 1 - _mse(rows) / rows.true.var()


def _share_within_tolerance(rows: ScoredRows) -> float:
    return (abs(rows.predicted - rows.true) <= rows.tolerance).mean()


def misassigned_rows(classes: Indices, clusters: Indices) -> Mask:
    """Mark the rows that the best one-to-one matching of clusters to classes gets wrong."""
    import numpy as np
    from scipy.optimize import linear_sum_assignment
    from sklearn.metrics.cluster import contingency_matrix

    counts = contingency_matrix(clusters, classes)
    matched_clusters, matched_classes = linear_sum_assignment(counts, maximize=True)
    class_of_cluster = np.full(clusters.max() + 1, -1)
    class_of_cluster[np.unique(clusters)[matched_clusters]] = np.unique(classes)[matched_classes]
    return class_of_cluster[clusters] != classes


def _misassigned(rows: ScoredRows) -> float:
    return misassigned_rows(rows.true, rows.predicted).sum()


def _adjusted_rand(rows: ScoredRows) -> float:
    from sklearn.metrics import adjusted_rand_score

    return adjusted_rand_score(rows.true, rows.predicted)


def _silhouette(rows: ScoredRows) -> float:
    """Average the silhouette over a sample that is the same for every method.

    A single cluster, or a cluster for every row, separates nothing and scores 0.
    """
    import numpy as np
    from sklearn.metrics import silhouette_score

    assert rows.inputs is not None
    sample = np.random.default_rng(0).permutation(len(rows.inputs))[:_SILHOUETTE_ROWS]
    clusters = rows.predicted[sample]
    if not 1 < len(np.unique(clusters)) < len(sample):
        return 0.0
    # Centre the inputs, because scikit-learn's distances lose digits to a large offset.
    return silhouette_score(rows.inputs[sample] - rows.inputs.mean(axis=0), clusters)


# Each name is also the metric's column in runs.csv.
METRICS = {
    "error_pct": Metric("test error (%)", formula=_error_pct, high=100),
    "balanced_error_pct": Metric("balanced test error (%)", formula=_balanced_error_pct, high=100),
    "f1_macro": Metric("macro F1", formula=_f1_macro, lower_is_better=False, high=1),
    "auc": Metric("AUC", formula=_auc, lower_is_better=False, high=1),
    "log_loss": Metric("log loss", formula=_log_loss),
    "mse": Metric("test MSE", formula=_mse),
    "rmse": Metric("test RMSE", formula=_rmse),
    "mae": Metric("test MAE", formula=_mae),
    "r2": Metric("test R²", formula=_r2, lower_is_better=False, low=-inf, high=1),
    "misassigned": Metric("misassigned patterns", formula=_misassigned),
    "adjusted_rand": Metric(
        "adjusted Rand index", formula=_adjusted_rand, lower_is_better=False, low=-0.5, high=1
    ),
    "silhouette": Metric("silhouette", formula=_silhouette, lower_is_better=False, low=-1, high=1),
    "accuracy": Metric(
        "share of test points within 2σ",
        formula=_share_within_tolerance,
        lower_is_better=False,
        high=1,
    ),
}
