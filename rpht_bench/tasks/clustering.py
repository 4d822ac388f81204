"""Clustering, scored against labels that the clusterer never sees, or without any."""

from typing import Any

import numpy as np

from rpht_bench.arrays import Floats, Indices
from rpht_bench.data.dataset import Dataset
from rpht_bench.data.preprocessing import SplitData
from rpht_bench.errors import InputError
from rpht_bench.learners.core.cost import Meter
from rpht_bench.tasks.base import Predictions, Task, Values, reported, training_cost
from rpht_bench.tasks.metrics import ScoredRows, measure, misassigned_rows
from rpht_bench.tasks.plot_data import grid_around, plane, rounded, spread

_PLOTTED_ROWS = 400
_SHAPE_CELLS = 40


class Clustering(Task):
    kind = "clusterer"
    columns = (
        *("misassigned", "adjusted_rand", "partitions", "silhouette"),
        *("passes", "weighted_passes"),
    )
    required_methods = ("fit_predict",)

    def ranking_metrics(self, data: Dataset) -> tuple[str, ...]:
        return ("silhouette",) if data.y is None else ("misassigned", "adjusted_rand", "silhouette")

    def given_params(self, data: Dataset) -> dict[str, Any]:
        return {} if data.y is None else {"n_clusters": len(np.unique(data.y))}

    def needed_params(self, data: Dataset) -> dict[str, str]:
        return {"n_clusters": "there are no classes to count"} if data.y is None else {}

    def train(self, learner: Any, sets: SplitData, **arguments: Any) -> tuple[Predictions, Values]:
        inputs = sets.train.X.copy()  # a user's learner may overwrite them
        with Meter() as meter:
            labels = learner.fit_predict(inputs)
        values = training_cost(meter.cost) | {"partitions": 1} | reported(learner, "partitions")
        if hasattr(learner, "predict"):
            with Meter() as meter:
                learner.predict(inputs)
            values["predict_seconds"] = meter.seconds
        return {"predicted": _numbered(labels, len(inputs))}, values

    def score(self, sets: SplitData, predictions: Predictions) -> Values:
        rows = ScoredRows(sets.test.y, predictions["predicted"], inputs=sets.test.X)
        return measure(self.ranking_metrics(sets.split.data), rows)

    def learner_plot_data(
        self, learner: Any, sets: SplitData, predictions: Predictions
    ) -> dict[str, Any]:
        """Return the plot data: `points`, `axes` and `clusters`.

        Labelled data add `classes`, `misassigned` and `misassigned_count`. A recursive clusterer
        adds `levels` and `owners`, and higher-order neurons on two features add their `shapes`.
        """
        X, plotted = sets.train.X, spread(len(sets.train), _PLOTTED_ROWS)
        points, axes = plane(X[plotted])
        plot_data: dict[str, Any] = {"points": rounded(points), "axes": axes}
        by_row = {"clusters": predictions["predicted"]}
        if sets.split.data.y is not None:
            wrong = misassigned_rows(sets.train.y, predictions["predicted"])
            by_row |= {"classes": sets.train.y, "misassigned": wrong.astype(int)}
            plot_data["misassigned_count"] = int(wrong.sum())
        owners = np.asarray(getattr(learner, "owners_", ()))
        if len(owners) == len(X) and (owners >= 0).all():  # not when it trained on a sample
            by_row |= {"levels": learner.decomposition_, "owners": owners}
        if X.shape[1] == 2 and hasattr(learner, "mahalanobis"):
            plot_data["shapes"] = _shapes(learner, points)
        return plot_data | {name: values[plotted].tolist() for name, values in by_row.items()}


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
    grid, extent = grid_around(points, margin, _SHAPE_CELLS)
    distances = learner.mahalanobis(grid).T.reshape(-1, _SHAPE_CELLS, _SHAPE_CELLS)
    return {
        "extent": extent,
        "orders": [neuron.order for neuron in learner.neurons_],
        "remoteness": distances.clip(max=30).round(2).tolist(),
    }


TASK = Clustering()
