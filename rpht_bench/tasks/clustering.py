"""Clustering, scored against labels that the clusterer never sees, or without any."""

from typing import Any

import numpy as np

from rpht_bench.arrays import Floats, Indices
from rpht_bench.data.dataset import Dataset
from rpht_bench.data.preprocessing import SplitData
from rpht_bench.errors import InputError
from rpht_bench.learners.core.cost import Meter
from rpht_bench.tasks.base import Predictions, Task, Values, cost_values, reported
from rpht_bench.tasks.metrics import ScoredRows, measure, misassigned_rows
from rpht_bench.tasks.plot_data import plane, rounded, spread

_PLOTTED_ROWS = 400
_SHAPE_CELLS = 40


class Clustering(Task):
    kind = "clusterer"
    columns = (
        "misassigned",
        "adjusted_rand",
        "partitions",
        "silhouette",
        "passes",
        "weighted_passes",
    )
    required_methods = ("fit_predict",)

    def ranking_metrics(self, data: Dataset) -> tuple[str, ...]:
        return ("silhouette",) if data.y is None else ("misassigned", "adjusted_rand", "silhouette")

    def given_params(self, data: Dataset) -> dict[str, Any]:
        return {} if data.y is None else {"n_clusters": len(np.unique(data.y))}

    def needed_params(self, data: Dataset) -> dict[str, str]:
        return {"n_clusters": "there are no classes to count"} if data.y is None else {}

    def train(self, learner: Any, parts: SplitData, **arguments: Any) -> tuple[Predictions, Values]:
        inputs = parts.train.X.copy()  # a user's learner may overwrite them
        with Meter() as meter:
            labels = learner.fit_predict(inputs)
        values = cost_values(meter.cost) | {"partitions": 1} | reported(learner, "partitions")
        values["train_seconds"] = values.pop("seconds")
        if hasattr(learner, "predict"):
            with Meter() as meter:
                learner.predict(inputs)
            values["predict_seconds"] = meter.seconds
        return {"predicted": _numbered(labels, len(inputs))}, values

    def score(self, parts: SplitData, predictions: Predictions) -> Values:
        rows = ScoredRows(parts.test.y, predictions["predicted"], inputs=parts.test.X)
        return measure(self.ranking_metrics(parts.split.data), rows)

    def learner_plot_data(
        self, learner: Any, parts: SplitData, predictions: Predictions
    ) -> dict[str, Any]:
        """Return the plot data: `points`, `axes` and `clusters`.

        Labelled data add `classes`, `misassigned` and `misassigned_count`. A recursive clusterer
        adds `levels` and `owners`, and higher-order neurons on two features add their `shapes`.
        """
        X, plotted = parts.train.X, spread(len(parts.train), _PLOTTED_ROWS)
        points, axes = plane(X[plotted])
        example: dict[str, Any] = {"points": rounded(points), "axes": axes}
        by_row = {"clusters": predictions["predicted"]}
        if parts.split.data.y is not None:
            wrong = misassigned_rows(parts.train.y, predictions["predicted"])
            by_row |= {"classes": parts.train.y, "misassigned": wrong.astype(int)}
            example["misassigned_count"] = int(wrong.sum())
        owners = np.asarray(getattr(learner, "owners_", ()))
        if len(owners) == len(X) and (owners >= 0).all():  # not when it trained on a sample
            by_row |= {"levels": learner.decomposition_, "owners": owners}
        if X.shape[1] == 2 and hasattr(learner, "mahalanobis"):
            example["shapes"] = _shapes(learner, points)
        return example | {name: values[plotted].tolist() for name, values in by_row.items()}


def _numbered(labels: Any, n_rows: int) -> Indices:
    """Number the clusters from 0 in order of appearance, so that figures use the same colours."""
    if np.shape(labels) not in ((n_rows,), (n_rows, 1)):
        raise InputError(
            f"fit_predict must return one cluster for each of {n_rows} rows, "
            f"not shape {np.shape(labels)}"
        )
    _, first, clusters = np.unique(np.ravel(labels), return_index=True, return_inverse=True)
    return first.argsort().argsort()[clusters]


def _shapes(learner: Any, points: Floats) -> dict[str, Any]:
    """Return each neuron's order, and its Mahalanobis distance over a grid around the points."""
    margin = 0.2 * np.ptp(points, axis=0).max() or 1.0
    x, y = np.linspace(points.min(axis=0) - margin, points.max(axis=0) + margin, _SHAPE_CELLS).T
    grid = np.stack(np.meshgrid(x, y), axis=-1).reshape(-1, 2)
    distances = learner.mahalanobis(grid).T.reshape(-1, len(y), len(x))
    return {
        "extent": [float(edge) for edge in (x[0], x[-1], y[0], y[-1])],
        "orders": [neuron.order for neuron in learner.neurons_],
        "remoteness": distances.clip(max=30).round(2).tolist(),
    }


TASK = Clustering()
