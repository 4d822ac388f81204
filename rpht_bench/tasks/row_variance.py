"""How much a run's metrics depend on which rows happened to be in its test set.

To first order, a metric is its true value plus a sum of independent contributions, one for each
test row (its influence function). The spread of the contributions gives the metric's standard
error, in one pass over the rows.
"""

import json
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rpht_bench.arrays import Floats, Indices

_MAX_BLOCKS = 50
_PERIODS = 8
_EPSILON = 1e-15


def row_variance_columns(
    true: NDArray[Any],
    predictions: Mapping[str, NDArray[Any]],
    metrics: Mapping[str, float],
    *,
    groups: Indices | None = None,
    times: NDArray[Any] | None = None,
    keep_blocks: bool = False,
) -> dict[str, Any]:
    """Compute the columns of runs.csv that describe a run's test sample.

    Parameters
    ----------
    true : ndarray
        The targets of the test rows.
    predictions : mapping
        The run's `predicted` values, and its `probabilities` if it has any.
    metrics : mapping
        The run's metrics. Only classification and regression metrics get columns.
    groups : ndarray, optional
        The group of each test row. The rows of a group count as one observation.
    times : ndarray, optional
        The time of each test row. Neighbours in time are not independent, so the rows of a period
        count as one observation, unless there are fewer groups than periods.
    keep_blocks : bool
        Whether to add `test_blocks`: each metric's contributions, summed in blocks of rows. Runs
        with the same test set get the same blocks, so that two methods can be paired by block.

    Returns
    -------
    dict
        `<metric>_se` for each metric, and for regression `target_mean` and `target_variance`.
    """
    columns: dict[str, Any] = {}
    with np.errstate(all="ignore"):  # a diverged run can overflow
        if "error_pct" in metrics:
            contributions = _classification(true, predictions, metrics)
        elif "mse" in metrics:
            contributions = _regression(true, predictions["predicted"], metrics)
            variance = float(np.var(true)) if np.ptp(true) else 0.0
            columns = {"target_mean": float(np.mean(true)), "target_variance": variance}
        else:
            return columns

        units = _independent_units(len(true), groups, times)
        count = int(units.max()) + 1
        if count < 2:
            return columns
        for name, values in contributions.items():
            sums = np.bincount(units, values)
            columns[f"{name}_se"] = float(np.sqrt(np.sum(sums**2) * count / (count - 1)))
    if keep_blocks:
        # The blocks are shuffled, because a test file may be sorted or repeat a pattern.
        blocks = (np.random.default_rng(0).permutation(count) % _MAX_BLOCKS)[units]
        rounded = {
            name: [float(f"{total:.4g}") for total in np.bincount(blocks, values)]
            for name, values in contributions.items()
        }
        columns["test_blocks"] = json.dumps(rounded, separators=(",", ":"))
    return columns


def _independent_units(rows: int, groups: Indices | None, times: NDArray[Any] | None) -> Indices:
    """Number the sets of rows that count as independent observations."""
    units = np.arange(rows) if groups is None else np.unique_inverse(groups)[1]
    if times is not None:
        distinct, order = np.unique_inverse(times)
        count = min(_PERIODS, len(distinct))
        if 1 < count <= units.max():  # there are fewer periods than other units
            return order * count // len(distinct)
    return units


def _regression(true: Floats, predicted: Floats, metrics: Mapping[str, float]) -> dict[str, Floats]:
    errors = predicted - true
    squared = _of_mean(errors**2)
    contributions = {
        "mse": squared,
        "rmse": squared / (2 * np.sqrt(metrics["mse"]) or 1.0),
        "mae": _of_mean(np.abs(errors)),
    }
    if "r2" in metrics and np.ptp(true):
        spread = _of_mean((true - true.mean()) ** 2)
        contributions["r2"] = ((1 - metrics["r2"]) * spread - squared) / np.var(true)
    return contributions


def _classification(
    true: Indices, predictions: Mapping[str, NDArray[Any]], metrics: Mapping[str, float]
) -> dict[str, Floats]:
    predicted = predictions["predicted"]
    wrong = (predicted != true).astype(float)
    contributions = {"error_pct": 100 * _of_mean(wrong)}
    if "balanced_error_pct" in metrics:
        sizes = np.bincount(true)
        class_errors = np.bincount(true, wrong)[true] / sizes[true]
        # Dividing by the size less one keeps the variance of a small class from being too low.
        weights = 100 / (np.count_nonzero(sizes) * np.maximum(sizes[true] - 1, 1))
        contributions["balanced_error_pct"] = weights * (wrong - class_errors)
    if "f1_macro" in metrics:
        contributions["f1_macro"] = _f1_macro(true, predicted)
    if "log_loss" in metrics:
        of_true_class = predictions["probabilities"][np.arange(len(true)), true].astype(float)
        contributions["log_loss"] = _of_mean(-np.log(of_true_class.clip(_EPSILON, 1)))
    if "auc" in metrics:
        contributions["auc"] = _auc(true, predictions["probabilities"])
    return contributions


def _of_mean(values: Floats) -> Floats:
    """Return each row's contribution to the error of the mean of `values`."""
    return (values - values.mean()) / len(values)


def _f1_macro(true: Indices, predicted: Indices) -> Floats:
    """Apply the delta method to each class's F1, which is 2 × hits / (actual + predicted)."""
    size = max(true.max(), predicted.max()) + 1
    hit = predicted == true
    totals = np.bincount(true, minlength=size) + np.bincount(predicted, minlength=size)
    f1 = 2 * np.bincount(true, hit, minlength=size) / np.maximum(totals, 1)
    changes = (2 * hit - f1[true]) / totals[true] - f1[predicted] / totals[predicted]
    return changes / np.count_nonzero(totals)


def _auc(true: Indices, probabilities: Floats) -> Floats:
    """Use DeLong's placements, for each class against the rest."""
    classes = np.unique(true)
    contributions = np.zeros(len(true))
    for label in classes:
        scores, is_positive = probabilities[:, label], true == label
        for rows, sign in ((is_positive, 1), (~is_positive, -1)):
            others = np.sort(scores[~rows])
            below = others.searchsorted(scores[rows], "left")
            placements = (below + others.searchsorted(scores[rows], "right")) / (2 * len(others))
            contributions[rows] += sign * (placements - placements.mean()) / max(rows.sum() - 1, 1)
    return contributions / len(classes)
