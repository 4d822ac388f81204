"""Classification, scored by the percentage of test patterns in error."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rpht_bench.data.dataset import Dataset
from rpht_bench.data.preprocessing import Parts
from rpht_bench.learners.classification.base import Classifier
from rpht_bench.learners.classification.one_nn import NearestNeighbourClassifier
from rpht_bench.learners.core.arrays import Floats, Indices
from rpht_bench.learners.core.timing import Stopwatch
from rpht_bench.tasks.base import Metric, Task, reported, timed_fit
from rpht_bench.tasks.examples import plane, rounded, spread, thinned

# Metrics that a learner reports of itself, as attributes with a trailing underscore.
_REPORTED = (
    *("recursions", "hidden_units", "clusters", "fell_back"),
    *("unguarded_seconds", "parallel_seconds", "unguarded_parallel_seconds"),
)
_REGION_CELLS = 120
_TOO_BRIEF = 0.01  # seconds; a single such call is mostly a measure of cold caches


class Classification(Task):
    kind = "classifier"
    metrics = (
        *("error_pct", "recursions", "hidden_units", "agrees_1nn_pct"),
        *("fell_back", "unguarded_error_pct", "unguarded_seconds", "unguarded_agrees_1nn_pct"),
        *("unguarded_predict_seconds", "parallel_seconds", "unguarded_parallel_seconds"),
        *("clusters", "unvoted_error_pct", "unvoted_predict_seconds"),
        *("unguarded_unvoted_error_pct", "unguarded_unvoted_predict_seconds"),
    )

    def headline(self, data: Dataset) -> Metric:
        return Metric("error_pct", "test error (%)")

    def evaluate(self, learner: Any, parts: Parts) -> dict[str, float]:
        train, test = parts.train, parts.test
        scores = {"train_seconds": timed_fit(learner, parts)} | reported(learner, *_REPORTED)
        scores.setdefault("parallel_seconds", scores["train_seconds"])
        if "unguarded_seconds" in scores:
            scores.setdefault("unguarded_parallel_seconds", scores["unguarded_seconds"])
        by_1nn = NearestNeighbourClassifier().fit(train.X, train.y).predict(test.X)

        for prefix, predict in _predictors(learner).items():
            predicted, scores[f"{prefix}predict_seconds"] = _timed_answers(predict, test.X)
            if not np.isin(predicted, range(len(parts.split.data.classes))).all():
                raise ValueError("predict must answer with the classes that fit was given")
            scores[f"{prefix}error_pct"] = 100 * float(np.mean(predicted != test.y))
            if (agreement := f"{prefix}agrees_1nn_pct") in self.metrics:
                scores[agreement] = 100 * float(np.mean(predicted == by_1nn))
        return scores

    def example(self, learner: Any, parts: Parts) -> dict[str, Any]:
        """`curve` if it has one; for a decomposition its `points`, `axes`, `classes`, `subsets`,
        and with two inputs the unguarded decision `regions`."""
        if not isinstance(learner, Classifier):
            return {}
        example = {"curve": thinned(learner.curve_)} if learner.curve_ else {}
        if not learner.decomposition_.any():
            return example
        train, shown = parts.train, spread(len(parts.train), 500)
        points, axes = plane(train.X[shown])
        drawn = {
            "points": rounded(points),
            "axes": axes,
            "classes": train.y[shown].tolist(),
            "subsets": learner.decomposition_[shown].tolist(),
        }
        if train.X.shape[1] == 2:
            drawn["regions"] = _regions(
                getattr(learner, "predict_unguarded", learner.predict), points
            )
        return example | drawn


def _predictors(learner: Any) -> dict[str, Callable[[Floats], Indices]]:
    """Each way that one fit can answer, by the prefix of its metrics."""
    ways = ("unguarded", "unvoted", "unguarded_unvoted")
    others = {f"{way}_": getattr(learner, f"predict_{way}", None) for way in ways}
    return {"": learner.predict} | {prefix: way for prefix, way in others.items() if way}


def _timed_answers(predict: Callable[[Floats], Indices], X: Floats) -> tuple[Indices, float]:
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
