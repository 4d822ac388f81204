"""Regression, ranked by default by the mean squared test error in the target's units."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np

from rpht_bench.arrays import Floats
from rpht_bench.data.dataset import Dataset
from rpht_bench.data.preprocessing import SplitData
from rpht_bench.learners.core.cost import Meter
from rpht_bench.tasks.base import (
    Predictions,
    SupervisedTask,
    Values,
    fit_takes,
    measured_fit,
    reported,
)
from rpht_bench.tasks.metrics import ScoredRows, measure
from rpht_bench.tasks.plot_data import rounded, spread

_METRICS = ("mse", "rmse", "mae", "r2")
_PLOTTED_ROWS, _MESH_LINES = 400, 21


class Regression(SupervisedTask):
    kind = "regressor"
    scores_inputs = False
    columns = (
        *_METRICS,
        *("networks", "recursions", "passes", "weighted_passes"),
        *(f"{name}_se" for name in _METRICS),
        *("target_mean", "target_variance", "test_blocks"),
    )

    def ranking_metrics(self, data: Dataset) -> tuple[str, ...]:
        return _METRICS

    def fit(self, learner: Any, sets: SplitData, **arguments: Any) -> Values:
        groups = sets.split.data.groups
        if groups is not None and fit_takes(learner, "clusters"):
            arguments["clusters"] = groups[sets.split.train]
        cost = measured_fit(learner, sets, **arguments)
        return cost | reported(learner, "networks", "recursions")

    def predict(self, learner: Any, sets: SplitData) -> tuple[Predictions, Values]:
        with Meter() as meter:
            predicted = predict_values(learner, sets.test.X)
        return {"predicted": predicted}, {"predict_seconds": meter.seconds}

    def predictor(self, learner: Any, sets: SplitData) -> Callable[[Floats], Predictions]:
        return partial(_predict_rows, learner)

    def score(self, sets: SplitData, predictions: Predictions) -> Values:
        predicted = _checked(predictions["predicted"])
        values = measure(_METRICS, ScoredRows(sets.test.y, predicted))
        if "mse" not in values:
            raise ArithmeticError("predict returned values so large that their squares overflow")
        return values

    def learner_plot_data(
        self, learner: Any, sets: SplitData, predictions: Predictions
    ) -> dict[str, Any]:
        """Return the fitted `mesh`, if the data set has exactly two inputs and both vary."""
        data, X = sets.split.data, sets.train.X
        is_plane = X.shape[1] == len(data.features) == 2 and not data.text_features
        return {"mesh": _mesh(learner, sets)} if is_plane and (np.ptp(X, 0) > 0).all() else {}

    def prediction_plot_data(self, data: Dataset, runs: Sequence[Predictions]) -> dict[str, Any]:
        plotted = spread(len(runs[0]["true"]), _PLOTTED_ROWS)
        return {name: rounded(runs[0][name][plotted]) for name in ("true", "predicted")}


def predict_values(learner: Any, X: Floats) -> Floats:
    """Predict one number for each row, even with a learner that returns a column."""
    return np.asarray(learner.predict(X.copy()), dtype=np.float64).reshape(len(X))


def _predict_rows(learner: Any, X: Floats) -> Predictions:
    return {"predicted": _checked(predict_values(learner, X))}


def _checked(predicted: Floats) -> Floats:
    if not np.isfinite(predicted).all():
        raise ArithmeticError("predict returned NaN or infinity")
    return predicted


def _mesh(learner: Any, sets: SplitData) -> dict[str, Any]:
    """Predict over a grid in the data set's units, beside the true surface if that is known."""
    data, scaled = sets.split.data, sets.train.X
    raw = data.X[sets.split.train]
    low, high = np.nanmin(raw, axis=0), np.nanmax(raw, axis=0)
    axes = data.given.get("axes", np.linspace(low, high, _MESH_LINES).T)
    grid = np.stack(np.meshgrid(*axes), axis=-1)
    inputs = scaled.min(axis=0) + (grid - low) / (high - low) * np.ptp(scaled, axis=0)
    plotted = spread(len(raw), _PLOTTED_ROWS)
    groups = np.zeros(len(raw), int) if data.groups is None else data.groups[sets.split.train]
    return {
        "axes": np.asarray(axes).tolist(),
        "fitted": rounded(predict_values(learner, inputs.reshape(-1, 2)).reshape(grid.shape[:2])),
        "true": rounded(data.given["surface"]) if "surface" in data.given else None,
        "points": rounded(np.where(np.isnan(raw), np.nanmedian(raw, axis=0), raw)[plotted]),
        "clusters": groups[plotted].tolist(),
    }


TASK = Regression()
