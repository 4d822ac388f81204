"""Classification, ranked by the percentage of test patterns in error, or by another metric."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from scipy.stats import rankdata

from rpht_bench.arrays import Floats, Indices, Patterns
from rpht_bench.data.dataset import Dataset
from rpht_bench.data.preprocessing import SplitData
from rpht_bench.learners.classification.guard import GuardedClassifier
from rpht_bench.learners.core.estimator import Estimator
from rpht_bench.learners.core.timing import Stopwatch
from rpht_bench.tasks.base import Predictions, SupervisedTask, Values, reported, timed_fit
from rpht_bench.tasks.examples import plane, rounded, spread, thinned

_RANKING = ("error_pct", "balanced_error_pct", "f1_macro", "auc", "log_loss")
# Values that a learner reports of itself, as attributes with a trailing underscore.
_REPORTED = (
    *("recursions", "hidden_units", "clusters", "fell_back"),
    *("unguarded_seconds", "parallel_seconds", "unguarded_parallel_seconds"),
)
# Each way in which one fit can answer, by the prefix of its predictions and its columns.
_WAYS = {
    "": "predict",
    "unguarded_": "predict_unguarded",
    "unvoted_": "predict_unvoted",
    "unguarded_unvoted_": "predict_unguarded_unvoted",
}
_EPSILON = np.finfo(np.float64).eps
_REGION_CELLS = 120
_TOO_BRIEF = 0.01  # seconds; a single such call is mostly a measure of cold caches


class Classification(SupervisedTask):
    kind = "classifier"
    columns = (
        *_RANKING,
        *("recursions", "hidden_units", "agrees_1nn_pct"),
        *("fell_back", "unguarded_error_pct", "unguarded_seconds", "unguarded_agrees_1nn_pct"),
        *("unguarded_predict_seconds", "parallel_seconds", "unguarded_parallel_seconds"),
        *("clusters", "unvoted_error_pct", "unvoted_predict_seconds"),
        *("unguarded_unvoted_error_pct", "unguarded_unvoted_predict_seconds"),
    )

    def ranking_metrics(self, data: Dataset) -> tuple[str, ...]:
        return _RANKING

    def fit(self, learner: Any, parts: SplitData, **arguments: Any) -> Values:
        number = _class_order(parts).argsort()
        train, validation = (Patterns(p.X, number[p.y]) for p in (parts.train, parts.validation))
        renumbered = replace(parts, train=train, validation=validation)
        seconds = timed_fit(learner, renumbered, **arguments)
        if "fitted_base" in arguments and learner.base_ is not None:
            # Borrowing saves the harness time, not the method.
            seconds += learner.base_.fit_seconds_
        values = reported(learner, *_REPORTED) | {"train_seconds": seconds}
        values["guarded"] = isinstance(learner, GuardedClassifier) and learner.is_guarded
        values.setdefault("parallel_seconds", seconds)  # all of it, if the method has no modules
        if "unguarded_seconds" in values:
            values.setdefault("unguarded_parallel_seconds", values["unguarded_seconds"])
        return values

    def predict(self, learner: Any, parts: SplitData) -> tuple[Predictions, Values]:
        order, X = _class_order(parts), parts.test.X
        predictions, times = {}, {}
        for prefix, way in _WAYS.items():
            if hasattr(learner, way):
                answers, times[f"{prefix}predict_seconds"] = _timed(getattr(learner, way), X)
                if not np.isin(answers, range(len(order))).all():
                    raise ValueError("predict must answer with the classes that fit was given")
                predictions[f"{prefix}predicted"] = order[answers.astype(int)].astype(np.int16)
        if hasattr(learner, "predict_proba"):
            found = np.asarray(learner.predict_proba(X.copy())).reshape(len(X), -1)
            classes = np.asarray(getattr(learner, "classes_", range(found.shape[1])), dtype=int)
            predictions["probabilities"] = np.zeros((len(X), len(order)), np.float32)
            predictions["probabilities"][:, order[classes]] = found
        return predictions, times

    def score(self, parts: SplitData, predictions: Predictions) -> Values:
        """scikit-learn's metrics agree, but take longer than many methods take to train."""
        true = parts.test.y
        values = {
            f"{prefix}error_pct": 100 * float(np.mean(predictions[f"{prefix}predicted"] != true))
            for prefix in _WAYS
            if f"{prefix}predicted" in predictions
        }
        counts = _confusion(true, predictions["predicted"], len(parts.split.data.classes))
        right, actual, answered = counts.diagonal(), counts.sum(axis=1), counts.sum(axis=0)
        values["balanced_error_pct"] = 100 * (1 - _mean_ratio(right, actual))
        values["f1_macro"] = _mean_ratio(2 * right, actual + answered)
        scores = predictions.get("probabilities")
        if scores is not None and (scores >= 0).all() and np.allclose(scores.sum(1), 1, atol=1e-3):
            own = scores[np.arange(len(true)), true] / scores.sum(axis=1, dtype=np.float64)
            values["log_loss"] = float(-np.log(own.clip(_EPSILON, 1 - _EPSILON)).mean())
            if np.ptp(true):
                values["auc"] = _auc(true, scores)
        return values

    def example(self, learner: Any, parts: SplitData, predictions: Predictions) -> dict[str, Any]:
        """`curve` if it has one; for a decomposition its `points`, `axes`, `classes`, `subsets`,
        and with two inputs the unguarded decision `regions`."""
        if not isinstance(learner, Estimator):
            return {}
        curve, subsets = getattr(learner, "curve_", []), getattr(learner, "decomposition_", [])
        example = {"curve": thinned(curve)} if len(curve) else {}
        if not np.any(np.greater(subsets, 0)):
            return example
        train, shown = parts.train, spread(len(parts.train), 500)
        points, axes = plane(train.X[shown])
        drawn = {
            "points": rounded(points),
            "axes": axes,
            "classes": train.y[shown].tolist(),
            "subsets": np.asarray(subsets)[shown].tolist(),
        }
        if train.X.shape[1] == 2:
            predict = getattr(learner, _WAYS["unguarded_"], None) or getattr(learner, _WAYS[""])
            drawn["regions"] = _regions(lambda X: _class_order(parts)[predict(X)], points)
        return example | drawn

    def drawn(self, data: Dataset, runs: Sequence[Predictions]) -> dict[str, Any]:
        true, predicted = (np.concatenate([run[n] for run in runs]) for n in ("true", "predicted"))
        return {"confusion": _confusion(true, predicted, len(data.classes)).tolist()}


def agreement(predictions: Predictions, of_1nn: Predictions) -> Values:
    """The percentage of test answers that equal 1-NN's, with the guard and without."""
    return {
        f"{prefix}agrees_1nn_pct": 100 * float(np.mean(answers == of_1nn["predicted"]))
        for prefix in ("", "unguarded_")
        if (answers := predictions.get(f"{prefix}predicted")) is not None
    }


def _class_order(parts: SplitData) -> Indices:
    """The classes as a learner numbers them: those that train first, so no number is skipped."""
    absent = np.bincount(parts.train.y, minlength=len(parts.split.data.classes)) == 0
    return absent.argsort(kind="stable")


def _confusion(true: Indices, predicted: Indices, classes: int) -> Indices:
    cells = np.ravel_multi_index((true, predicted), (classes, classes))
    return np.bincount(cells, minlength=classes**2).reshape(classes, classes)


def _mean_ratio(parts: Indices, wholes: Indices) -> float:
    """Over the classes for which it is defined."""
    return float(np.mean(parts[wholes > 0] / wholes[wholes > 0]))


def _auc(true: Indices, scores: Floats) -> float:
    """Each class present against the rest, by Mann and Whitney's U, and averaged."""
    classes, sizes = np.unique(true, return_counts=True)
    rank_sums = np.sum(rankdata(scores[:, classes], axis=0) * (true[:, None] == classes), axis=0)
    return float(np.mean((rank_sums - sizes * (sizes + 1) / 2) / (sizes * (len(true) - sizes))))


def _timed(predict: Callable[[Floats], Indices], X: Floats) -> tuple[Indices, float]:
    answers: list[Indices] = []
    times: list[float] = []
    while len(times) < 3 and sum(times) < _TOO_BRIEF:
        inputs = X.copy()
        with Stopwatch() as watch:
            answers.append(predict(inputs))
        times.append(watch.seconds)
    return np.reshape(answers[0], len(X)), min(times)


def _regions(predict: Callable[[Floats], Indices], points: Floats) -> dict[str, Any]:
    margin = 0.08 * np.ptp(points, axis=0)
    low, high = points.min(axis=0) - margin, points.max(axis=0) + margin
    grid = np.stack(np.meshgrid(*np.linspace(low, high, _REGION_CELLS).T), axis=-1)
    classes = np.reshape(predict(grid.reshape(-1, 2)), grid.shape[:2])
    return {"extent": rounded([low[0], high[0], low[1], high[1]]), "classes": classes.tolist()}


TASK = Classification()
