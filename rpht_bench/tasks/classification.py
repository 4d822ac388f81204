"""Classification, ranked by default by the percentage of test rows that are misclassified."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from rpht_bench.arrays import Floats, Indices, Patterns
from rpht_bench.data.dataset import Dataset
from rpht_bench.data.preprocessing import SplitData
from rpht_bench.learners.classification.guard import GuardedClassifier
from rpht_bench.learners.core.cost import Meter
from rpht_bench.learners.core.estimator import Estimator
from rpht_bench.tasks.base import (
    PASSES,
    Predictions,
    SupervisedTask,
    Values,
    cost_values,
    measured_fit,
    reported,
)
from rpht_bench.tasks.decisions import BALANCED_ERROR, prior_sample, valid_probabilities
from rpht_bench.tasks.metrics import METRICS, ScoredRows, confusion_matrix, measure
from rpht_bench.tasks.plot_data import grid_around, plane, rounded, spread, thinned

_METRICS = ("error_pct", BALANCED_ERROR, "f1_macro", "auc", "log_loss")
# The values that a learner may report, as attributes with a trailing underscore.
_REPORTED = ("recursions", "hidden_units", "clusters", "fell_back")
# The prediction methods that a learner may have, by the prefix of their arrays and columns.
_PREDICT_METHODS = {
    "": "predict",
    "unguarded_": "predict_unguarded",
    "unvoted_": "predict_unvoted",
    "unguarded_unvoted_": "predict_unguarded_unvoted",
}
_IMBALANCED = 2 / 3  # once one class has this share of the rows, a constant prediction does well
_PLOTTED_ROWS, _REGION_CELLS = 500, 120
_MIN_TIMED_SECONDS = 0.01  # a single shorter call mostly measures cold caches


class Classification(SupervisedTask):
    kind = "classifier"
    scores_inputs = False
    columns = (
        *_METRICS,
        *("recursions", "hidden_units", "agrees_1nn_pct"),
        *("fell_back", "unguarded_error_pct", "unguarded_seconds", "unguarded_agrees_1nn_pct"),
        *("unguarded_predict_seconds", "parallel_seconds", "unguarded_parallel_seconds"),
        *("clusters", "unvoted_error_pct", "unvoted_predict_seconds"),
        *("unguarded_unvoted_error_pct", "unguarded_unvoted_predict_seconds"),
        *PASSES,
        *(f"unguarded_{name}" for name in PASSES),
        *("train_error_pct", "unguarded_train_error_pct"),
        *("subset_linear_error_pct", "unguarded_subset_linear_error_pct"),
        *(f"{name}_se" for name in _METRICS),
        "test_blocks",
    )

    def ranking_metrics(self, data: Dataset) -> tuple[str, ...]:
        return _METRICS

    def recommended_metric(self, data: Dataset) -> tuple[str, str]:
        assert data.y is not None
        share = np.bincount(data.y).max() / len(data)
        if share < _IMBALANCED:
            return super().recommended_metric(data)
        return BALANCED_ERROR, (
            f"One class has {share:.0%} of the rows, so the default --metric is balanced error, "
            "for which a method with probabilities predicts rare classes more readily."
        )

    def fit(self, learner: Any, sets: SplitData, **arguments: Any) -> Values:
        number = _class_order(sets).argsort()
        train = Patterns(sets.train.X, number[sets.train.y])
        validation = Patterns(sets.validation.X, number[sets.validation.y])
        renumbered = replace(sets, train=train, validation=validation)
        values = measured_fit(learner, renumbered, **arguments) | reported(learner, *_REPORTED)
        values["guarded"] = isinstance(learner, GuardedClassifier) and learner.is_guarded
        if hasattr(learner, "unguarded_cost_"):
            values |= cost_values(learner.unguarded_cost_, prefix="unguarded_")
        if hasattr(learner, "training_diagnostics"):
            values |= learner.training_diagnostics(train.X, train.y)
        return values

    def predict(self, learner: Any, sets: SplitData) -> tuple[Predictions, Values]:
        order, X = _class_order(sets), sets.test.X
        predictions: dict[str, Any] = {}
        times = {}
        for prefix, method in _PREDICT_METHODS.items():
            if hasattr(learner, method):
                numbers, times[f"{prefix}predict_seconds"] = _timed(getattr(learner, method), X)
                predictions[f"{prefix}predicted"] = _classes(numbers, order).astype(np.int16)
        if hasattr(learner, "predict_proba"):
            predictions["probabilities"] = _probabilities(learner, order, X).astype(np.float32)
            predictions["priors"] = _priors(learner, order, sets.train)
        return predictions, times

    def predictor(self, learner: Any, sets: SplitData) -> Callable[[Floats], Predictions]:
        order = _class_order(sets)
        priors = _priors(learner, order, sets.train) if hasattr(learner, "predict_proba") else None
        return partial(_predict_rows, learner, order, priors)

    def score(self, sets: SplitData, predictions: Predictions) -> Values:
        rows = ScoredRows(sets.test.y, predictions["predicted"], valid_probabilities(predictions))
        values = measure(_METRICS, rows)
        for prefix in _PREDICT_METHODS:
            if prefix and f"{prefix}predicted" in predictions:
                variant = ScoredRows(sets.test.y, predictions[f"{prefix}predicted"])
                values[f"{prefix}error_pct"] = float(METRICS["error_pct"].formula(variant))
        return values

    def learner_plot_data(
        self, learner: Any, sets: SplitData, predictions: Predictions
    ) -> dict[str, Any]:
        """Return the training `curve`, and the plot data of a decomposition if there is one.

        Those are `points`, `axes`, `classes` and `subsets`, and with two inputs the decision
        `regions` of the unguarded ensemble.
        """
        if not isinstance(learner, Estimator):
            return {}
        curve, subsets = getattr(learner, "curve_", []), getattr(learner, "decomposition_", [])
        plot_data: dict[str, Any] = {"curve": thinned(curve)} if len(curve) else {}
        if not np.any(np.greater(subsets, 0)):
            return plot_data
        train, plotted = sets.train, spread(len(sets.train), _PLOTTED_ROWS)
        points, axes = plane(train.X[plotted])
        plot_data |= {
            "points": rounded(points),
            "axes": axes,
            "classes": train.y[plotted].tolist(),
            "subsets": np.asarray(subsets)[plotted].tolist(),
        }
        if train.X.shape[1] == 2:
            predict: Any = getattr(learner, "predict_unguarded", learner.predict)
            plot_data["regions"] = _regions(lambda X: _class_order(sets)[predict(X)], points)
        return plot_data

    def prediction_plot_data(self, data: Dataset, runs: Sequence[Predictions]) -> dict[str, Any]:
        true = np.concatenate([run["true"] for run in runs])
        predicted = np.concatenate([run["predicted"] for run in runs])
        return {"confusion": confusion_matrix(true, predicted, len(data.classes)).tolist()}


def agreement(predictions: Predictions, nearest_neighbour: Predictions) -> Values:
    """Compute the percentage of predictions that equal 1-NN's, with the guard and without."""
    values = {}
    for prefix in ("", "unguarded_"):
        if f"{prefix}predicted" in predictions:
            agrees = predictions[f"{prefix}predicted"] == nearest_neighbour["predicted"]
            values[f"{prefix}agrees_1nn_pct"] = 100 * float(agrees.mean())
    return values


def _class_order(sets: SplitData) -> Indices:
    """List the classes in the order in which a learner numbers them.

    Classes without training rows come last, because some learners refuse a gap in the numbers.
    """
    is_absent = np.bincount(sets.train.y, minlength=len(sets.split.data.classes)) == 0
    return is_absent.argsort(kind="stable")


def _classes(numbers: ArrayLike, order: Indices) -> Indices:
    """Translate a learner's class numbers into the data set's."""
    is_valid = np.isin(numbers, range(len(order)))
    if not is_valid.all():
        raise ValueError(
            f"predict returned {np.asarray(numbers)[~is_valid][0]}, but it must return the "
            f"classes that fit was given: whole numbers from 0 to {len(order) - 1}"
        )
    return order[np.asarray(numbers).astype(int)]


def _probabilities(learner: Any, order: Indices, X: Floats) -> Floats:
    """Predict a probability for each of the data set's classes; 0 for one that was not trained."""
    scores = np.asarray(learner.predict_proba(X.copy())).reshape(len(X), -1)
    numbers = np.asarray(getattr(learner, "classes_", range(scores.shape[1])), dtype=int)
    probabilities = np.zeros((len(X), len(order)))
    probabilities[:, order[numbers]] = scores
    return probabilities


def _priors(learner: Any, order: Indices, train: Patterns) -> Floats:
    """Return the learner's mean probability of each class over the training rows."""
    rows, weights = prior_sample(train.y)
    return np.average(_probabilities(learner, order, train.X[rows]), axis=0, weights=weights)


def _predict_rows(learner: Any, order: Indices, priors: Floats | None, X: Floats) -> Predictions:
    predicted = _classes(np.reshape(learner.predict(X.copy()), len(X)), order)
    if priors is None:
        return {"predicted": predicted}
    probabilities = _probabilities(learner, order, X)
    return {"predicted": predicted, "probabilities": probabilities, "priors": priors}


def _timed(predict: Callable[[Floats], Indices], X: Floats) -> tuple[Indices, float]:
    """Predict, and return the predictions with the best time of up to three calls."""
    outputs: list[Indices] = []
    times: list[float] = []
    while len(times) < 3 and sum(times) < _MIN_TIMED_SECONDS:
        inputs = X.copy()
        with Meter() as meter:
            outputs.append(predict(inputs))
        times.append(meter.seconds)
    return np.reshape(outputs[0], len(X)), min(times)


def _regions(predict: Callable[[Floats], Indices], points: Floats) -> dict[str, Any]:
    grid, extent = grid_around(points, 0.08 * np.ptp(points, axis=0), _REGION_CELLS)
    classes = np.reshape(predict(grid), (_REGION_CELLS, _REGION_CELLS))
    return {"extent": rounded(extent), "classes": classes.tolist()}


TASK = Classification()
