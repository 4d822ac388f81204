"""Curve fitting, scored by the share of test points within 2σ of the fitted curve."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from rpht_bench.data.dataset import Dataset
from rpht_bench.data.nist import certified_curve
from rpht_bench.data.preprocessing import SplitData
from rpht_bench.tasks.base import Predictions, SupervisedTask, Values, measured_fit, reported
from rpht_bench.tasks.metrics import ScoredRows, measure
from rpht_bench.tasks.plot_data import rounded, spread
from rpht_bench.tasks.regression import TASK as REGRESSION
from rpht_bench.tasks.regression import predict_values

_FITTED = 2  # a training RMSE of this many σ counts as a fit, for `evaluations_to_fit`
_PLOTTED_POINTS = 500


class Curve(SupervisedTask):
    kind = "regressor"
    columns = (
        *("accuracy", "rmse", "rmse_over_sigma", "recursions", "evaluations", "noise_ceiling"),
        *("train_rmse_over_sigma", "evaluations_to_fit"),
    )
    scaled = False  # the formula is written in the file's units
    revision = 2

    def ranking_metrics(self, data: Dataset) -> tuple[str, ...]:
        return "accuracy", "rmse"

    def given_params(self, data: Dataset) -> dict[str, Any]:
        return dict(data.given)

    def fit(self, learner: Any, sets: SplitData, **arguments: Any) -> Values:
        values = measured_fit(learner, sets, **arguments)
        values |= reported(learner, "recursions", "evaluations")
        sigma, train = sets.split.data.facts["sigma"], sets.train
        scores = _measure(["rmse"], ScoredRows(train.y, predict_values(learner, train.X)))
        if "rmse" in scores:
            values["train_rmse_over_sigma"] = scores["rmse"] / sigma
        history = _history(learner)
        if history:
            reached = (count for count, error in history if error <= (_FITTED * sigma) ** 2)
            values["evaluations_to_fit"] = next(reached, learner.evaluations_)
        return values

    def predict(self, learner: Any, sets: SplitData) -> tuple[Predictions, Values]:
        predictions, times = REGRESSION.predict(learner, sets)
        # With `resimulate`, a run's points cannot be looked up in the data set afterwards.
        predictions = {**predictions, "x": sets.test.X[:, 0]}
        if hasattr(learner, "recursion_of"):
            predictions = {**predictions, "recursion": learner.recursion_of(sets.test.X)}
        return predictions, times

    def score(self, sets: SplitData, predictions: Predictions) -> Values:
        data, test = sets.split.data, sets.test
        rows = ScoredRows(test.y, predictions["predicted"], tolerance=data.given["tolerance"])
        # A pole at a test point is a miss for accuracy, and leaves no RMSE to report.
        values = _measure(["accuracy", "rmse"], rows)
        if "rmse" in values:
            values["rmse_over_sigma"] = values["rmse"] / data.facts["sigma"]
        true_curve = rows._replace(predicted=certified_curve(data, test.X[:, 0]))
        values["noise_ceiling"] = _measure(["accuracy"], true_curve)["accuracy"]
        return values

    def learner_plot_data(
        self, learner: Any, sets: SplitData, predictions: Predictions
    ) -> dict[str, Any]:
        """Return the training `history`, if the learner keeps one."""
        history = _history(learner)
        if not history:
            return {}
        counts, errors = np.array(history)[spread(len(history), 200)].T
        evaluations = [*counts.tolist(), learner.evaluations_]
        return {"history": {"evaluations": evaluations, "error": rounded([*errors, errors[-1]])}}

    def prediction_plot_data(self, data: Dataset, runs: Sequence[Predictions]) -> dict[str, Any]:
        """Return the first run's test points in order of `x`, with the fitted value at each."""
        x = runs[0]["x"]
        plotted = x.argsort()[spread(len(x), _PLOTTED_POINTS)]
        first_run = {name: values[plotted].tolist() for name, values in runs[0].items()}
        plot_data = {
            "x": first_run["x"],
            "y": first_run["true"],
            "certified": certified_curve(data, x[plotted]).tolist(),
            "fitted": [y if np.isfinite(y) else None for y in first_run["predicted"]],
        }
        if "recursion" in first_run:
            plot_data["recursion"] = first_run["recursion"]
        return plot_data


def _history(learner: Any) -> list[tuple[int, float]]:
    return getattr(learner, "history_", []) if hasattr(learner, "evaluations_") else []


def _measure(names: list[str], rows: ScoredRows) -> Values:
    """Compute metrics without warnings, since a fitted curve may have a pole or overflow."""
    with np.errstate(all="ignore"):
        return measure(names, rows)


TASK = Curve()
