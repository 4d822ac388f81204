"""Regression, ranked by mean squared test error in the target's own units, or by another metric."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from sklearn import metrics

from rpht_bench.arrays import Floats
from rpht_bench.data.dataset import Dataset
from rpht_bench.data.preprocessing import SplitData
from rpht_bench.learners.core.timing import Stopwatch
from rpht_bench.tasks.base import (
    Predictions,
    SupervisedTask,
    Values,
    fit_takes,
    reported,
    timed_fit,
)
from rpht_bench.tasks.examples import rounded, spread

_METRICS = {
    "mse": metrics.mean_squared_error,
    "rmse": metrics.root_mean_squared_error,
    "mae": metrics.mean_absolute_error,
    "r2": metrics.r2_score,
}
_MESH_LINES = 21


class Regression(SupervisedTask):
    kind = "regressor"
    columns = (*_METRICS, "networks", "recursions")

    def ranking_metrics(self, data: Dataset) -> tuple[str, ...]:
        return tuple(_METRICS)

    def fit(self, learner: Any, parts: SplitData, **arguments: Any) -> Values:
        groups = parts.split.data.groups
        if groups is not None and fit_takes(learner, "clusters"):
            arguments["clusters"] = groups[parts.split.train]
        seconds = timed_fit(learner, parts, **arguments)
        return {"train_seconds": seconds} | reported(learner, "networks", "recursions")

    def predict(self, learner: Any, parts: SplitData) -> tuple[Predictions, Values]:
        with Stopwatch() as watch:
            predicted = answers(learner, parts.test.X)
        return {"predicted": predicted}, {"predict_seconds": watch.seconds}

    def score(self, parts: SplitData, predictions: Predictions) -> Values:
        true, predicted = parts.test.y, predictions["predicted"]
        if not np.isfinite(predicted).all():
            raise ArithmeticError("predict answered with NaN or infinity")
        return {name: float(metric(true, predicted)) for name, metric in _METRICS.items()}

    def example(self, learner: Any, parts: SplitData, predictions: Predictions) -> dict[str, Any]:
        """With two numeric inputs, the fitted `mesh`."""
        data, X = parts.split.data, parts.train.X
        is_plane = X.shape[1] == len(data.features) == 2 and not data.text_features
        return {"mesh": _mesh(learner, parts)} if is_plane and (np.ptp(X, 0) > 0).all() else {}

    def drawn(self, data: Dataset, runs: Sequence[Predictions]) -> dict[str, Any]:
        shown = spread(len(runs[0]["true"]), 400)
        return {name: rounded(runs[0][name][shown]) for name in ("true", "predicted")}


def answers(learner: Any, X: Floats) -> Floats:
    """One number a row, even from a learner that answers with a column."""
    return np.asarray(learner.predict(X.copy()), dtype=np.float64).reshape(len(X))


def _mesh(learner: Any, parts: SplitData) -> dict[str, Any]:
    """The fit over a grid, in the data's own units, and the true surface if a generator gave it."""
    data, scaled = parts.split.data, parts.train.X
    raw = data.X[parts.split.train]
    low, high = np.nanmin(raw, axis=0), np.nanmax(raw, axis=0)
    axes = data.given.get("axes", np.linspace(low, high, _MESH_LINES).T)
    grid = np.stack(np.meshgrid(*axes), axis=-1)
    inputs = scaled.min(axis=0) + (grid - low) / (high - low) * np.ptp(scaled, axis=0)
    shown = spread(len(raw), 400)
    groups = np.zeros(len(raw), int) if data.groups is None else data.groups[parts.split.train]
    return {
        "axes": np.asarray(axes).tolist(),
        "fitted": rounded(answers(learner, inputs.reshape(-1, 2)).reshape(grid.shape[:2])),
        "true": rounded(data.given["surface"]) if "surface" in data.given else None,
        "points": rounded(np.where(np.isnan(raw), np.nanmedian(raw, axis=0), raw)[shown]),
        "clusters": groups[shown].tolist(),
    }


TASK = Regression()
