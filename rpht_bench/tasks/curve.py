"""Curve fitting, scored by the share of test points within 2σ of the fitted curve."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from rpht_bench.arrays import Floats
from rpht_bench.data.dataset import Dataset
from rpht_bench.data.nist import certified_curve
from rpht_bench.data.preprocessing import SplitData
from rpht_bench.tasks.base import Predictions, SupervisedTask, Values, reported, timed_fit
from rpht_bench.tasks.examples import rounded, spread
from rpht_bench.tasks.regression import TASK as REGRESSION
from rpht_bench.tasks.regression import answers

_FITTED = 2  # a training RMSE of this many σ counts as a fit, for `evaluations_to_fit`
_SHOWN_POINTS = 500


class Curve(SupervisedTask):
    kind = "regressor"
    columns = (
        *("accuracy", "rmse", "rmse_over_sigma", "recursions", "evaluations", "noise_ceiling"),
        *("train_rmse_over_sigma", "evaluations_to_fit"),
    )
    scaled = False  # the formula is written in the file's own units

    def ranking_metrics(self, data: Dataset) -> tuple[str, ...]:
        return "accuracy", "rmse"

    def given_params(self, data: Dataset) -> dict[str, Any]:
        return dict(data.given)

    def fit(self, learner: Any, parts: SplitData, **arguments: Any) -> Values:
        values = {"train_seconds": timed_fit(learner, parts, **arguments)}
        values |= reported(learner, "recursions", "evaluations")
        sigma, train = parts.split.data.facts["sigma"], parts.train
        if np.isfinite(rmse := _rmse(answers(learner, train.X) - train.y)):
            values["train_rmse_over_sigma"] = rmse / sigma
        if history := _history(learner):
            reached = (count for count, error in history if error <= (_FITTED * sigma) ** 2)
            values["evaluations_to_fit"] = next(reached, learner.evaluations_)
        return values

    def predict(self, learner: Any, parts: SplitData) -> tuple[Predictions, Values]:
        predictions, times = REGRESSION.predict(learner, parts)
        if hasattr(learner, "recursion_of"):
            predictions = {**predictions, "recursion": learner.recursion_of(parts.test.X)}
        return predictions, times

    def score(self, parts: SplitData, predictions: Predictions) -> Values:
        data, test = parts.split.data, parts.test
        errors = predictions["predicted"] - test.y
        noise = certified_curve(data, test.X[:, 0]) - test.y
        values = {
            "accuracy": float(np.mean(np.abs(errors) <= data.given["tolerance"])),
            "noise_ceiling": float(np.mean(np.abs(noise) <= data.given["tolerance"])),
        }
        # A pole at a test point is a miss for accuracy, and leaves no RMSE to report.
        if np.isfinite(rmse := _rmse(errors)):
            values |= {"rmse": rmse, "rmse_over_sigma": rmse / data.facts["sigma"]}
        return values

    def example(self, learner: Any, parts: SplitData, predictions: Predictions) -> dict[str, Any]:
        """The training `history`."""
        if not (history := _history(learner)):
            return {}
        counts, errors = np.array(history)[spread(len(history), 200)].T
        evaluations = [*counts.tolist(), learner.evaluations_]
        return {"history": {"evaluations": evaluations, "error": rounded([*errors, errors[-1]])}}

    def drawn(self, data: Dataset, runs: Sequence[Predictions]) -> dict[str, Any]:
        """The first run's test points in order of `x`, with the fit at each."""
        x = data.X[runs[0]["rows"], 0]
        shown = x.argsort()[spread(len(x), _SHOWN_POINTS)]
        first = {name: values[shown].tolist() for name, values in runs[0].items()}
        drawn = {
            "x": x[shown].tolist(),
            "y": first["true"],
            "certified": certified_curve(data, x[shown]).tolist(),
            "fitted": [y if np.isfinite(y) else None for y in first["predicted"]],
        }
        return drawn | {name: first[name] for name in first.keys() & {"recursion"}}


def _history(learner: Any) -> list[tuple[int, float]]:
    return getattr(learner, "history_", []) if hasattr(learner, "evaluations_") else []


def _rmse(errors: Floats) -> float:
    return float(np.hypot.reduce(np.abs(errors)) / np.sqrt(len(errors)))


TASK = Curve()
