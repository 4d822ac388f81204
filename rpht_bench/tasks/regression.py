"""Regression, scored by mean squared test error in the target's own units."""

import inspect
from typing import Any

import numpy as np

from rpht_bench.data.dataset import Dataset
from rpht_bench.data.preprocessing import Parts
from rpht_bench.learners.core.arrays import Floats
from rpht_bench.learners.core.timing import Stopwatch
from rpht_bench.tasks.base import Metric, Task, reported, timed_fit
from rpht_bench.tasks.examples import rounded, spread

_MESH_LINES = 21


class Regression(Task):
    kind = "regressor"
    metrics = ("mse", "networks")

    def headline(self, data: Dataset) -> Metric:
        return Metric("mse", "test MSE")

    def evaluate(self, learner: Any, parts: Parts) -> dict[str, float]:
        groups, extra = parts.split.data.groups, {}
        if groups is not None and "clusters" in inspect.signature(learner.fit).parameters:
            extra["clusters"] = groups[parts.split.train]
        scores = {"train_seconds": timed_fit(learner, parts, **extra)}
        with Stopwatch() as watch:
            errors = predictions(learner, parts.test.X) - parts.test.y
        scores |= {"predict_seconds": watch.seconds, "mse": float(np.mean(errors**2))}
        return scores | reported(learner, "networks")

    def example(self, learner: Any, parts: Parts) -> dict[str, Any]:
        """`true` and `predicted` test targets, and with two numeric inputs the fitted `mesh`."""
        shown = parts.test[spread(len(parts.test), 400)]
        example = {"true": rounded(shown.y), "predicted": rounded(predictions(learner, shown.X))}
        data = parts.split.data
        if len(data.features) == 2 and not data.text_features and np.ptp(parts.train.X, 0).all():
            example["mesh"] = _mesh(learner, parts)
        return example


def predictions(learner: Any, X: Floats) -> Floats:
    """One number a row, even from a learner that answers with a column."""
    return np.asarray(learner.predict(X.copy()), dtype=np.float64).reshape(len(X))


def _mesh(learner: Any, parts: Parts) -> dict[str, Any]:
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
        "labels": list(data.features),
        "axes": np.asarray(axes).tolist(),
        "fitted": rounded(predictions(learner, inputs.reshape(-1, 2)).reshape(grid.shape[:2])),
        "true": rounded(data.given["surface"]) if "surface" in data.given else None,
        "points": rounded(np.where(np.isnan(raw), np.nanmedian(raw, axis=0), raw)[shown]),
        "clusters": groups[shown].tolist(),
    }


TASK = Regression()
