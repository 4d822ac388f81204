"""Curve fitting, scored by the share of test points within 2σ of the fitted curve."""

from typing import Any

import numpy as np

from rpht_bench.data.dataset import Dataset
from rpht_bench.data.nist import certified_curve
from rpht_bench.data.preprocessing import Parts
from rpht_bench.learners.core.timing import Stopwatch
from rpht_bench.tasks.base import Metric, Task, reported, timed_fit
from rpht_bench.tasks.examples import rounded, spread
from rpht_bench.tasks.regression import predictions


class Curve(Task):
    kind = "regressor"
    metrics = ("accuracy", "rmse", "rmse_over_sigma", "recursions", "evaluations", "noise_ceiling")
    scaled = False  # the formula is written in the file's own units

    def headline(self, data: Dataset) -> Metric:
        return Metric("accuracy", "share of test points within 2σ", lower_is_better=False)

    def given_params(self, data: Dataset) -> dict[str, Any]:
        return dict(data.given)

    def evaluate(self, learner: Any, parts: Parts) -> dict[str, float]:
        data, test = parts.split.data, parts.test
        seconds, tolerance = timed_fit(learner, parts), data.given["tolerance"]
        with Stopwatch() as watch:
            errors = np.abs(predictions(learner, test.X) - test.y)
        noise = np.abs(certified_curve(data, test.X[:, 0]) - test.y)
        scores = {
            "train_seconds": seconds,
            "predict_seconds": watch.seconds,
            "accuracy": float(np.mean(errors <= tolerance)),
            "noise_ceiling": float(np.mean(noise <= tolerance)),
        }
        # A pole at a test point is a miss for accuracy, and leaves no RMSE to report.
        if np.isfinite(rmse := float(np.hypot.reduce(errors) / np.sqrt(len(errors)))):
            scores |= {"rmse": rmse, "rmse_over_sigma": rmse / data.facts["sigma"]}
        return scores | reported(learner, "recursions", "evaluations")

    def example(self, learner: Any, parts: Parts) -> dict[str, Any]:
        """The test points in order of `x`, with the fit at each, and the training `history`."""
        data, test = parts.split.data, parts.test
        shown = test[np.argsort(test.X[:, 0])[spread(len(test), 500)]]
        example = {
            "x": shown.X[:, 0].tolist(),
            "y": shown.y.tolist(),
            "certified": certified_curve(data, shown.X[:, 0]).tolist(),
            "fitted": [
                y if np.isfinite(y) else None for y in predictions(learner, shown.X).tolist()
            ],
        }
        if hasattr(learner, "recursion_of"):
            example["recursion"] = learner.recursion_of(shown.X).tolist()
        if hasattr(learner, "evaluations_") and (history := getattr(learner, "history_", None)):
            counts, errors = np.array(history)[spread(len(history), 200)].T
            example["history"] = {
                "evaluations": [*counts.tolist(), learner.evaluations_],
                "error": rounded([*errors, errors[-1]]),
            }
        return example


TASK = Curve()
