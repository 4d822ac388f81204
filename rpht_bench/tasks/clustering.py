"""Clustering, scored against labels that the clusterer never sees, or without any."""

from typing import Any

import numpy as np
from scipy.optimize import linear_sum_assignment
from sklearn.metrics import adjusted_rand_score, silhouette_score
from sklearn.metrics.cluster import contingency_matrix

from rpht_bench.arrays import Floats, Indices, Mask
from rpht_bench.data.dataset import Dataset
from rpht_bench.data.preprocessing import SplitData
from rpht_bench.errors import InputError
from rpht_bench.learners.core.timing import Stopwatch
from rpht_bench.tasks.base import Predictions, Task, Values, reported
from rpht_bench.tasks.examples import plane, rounded, spread

_SILHOUETTE_ROWS = 2000
_SHOWN_ROWS = 400
_SHAPE_CELLS = 40


class Clustering(Task):
    kind = "clusterer"
    columns = ("misassigned", "adjusted_rand", "partitions", "silhouette")
    required_methods = ("fit_predict",)

    def ranking_metrics(self, data: Dataset) -> tuple[str, ...]:
        return ("silhouette",) if data.y is None else ("misassigned", "adjusted_rand", "silhouette")

    def given_params(self, data: Dataset) -> dict[str, Any]:
        return {} if data.y is None else {"n_clusters": len(np.unique(data.y))}

    def needed_params(self, data: Dataset) -> dict[str, str]:
        return {"n_clusters": "there are no classes to count"} if data.y is None else {}

    def train(self, learner: Any, parts: SplitData, **arguments: Any) -> tuple[Predictions, Values]:
        inputs = parts.train.X.copy()  # the silhouette needs them as they were
        with Stopwatch() as watch:
            found = learner.fit_predict(inputs)
        values = {"train_seconds": watch.seconds, "partitions": 1} | reported(learner, "partitions")
        if hasattr(learner, "predict"):
            with Stopwatch() as watch:
                learner.predict(inputs)
            values["predict_seconds"] = watch.seconds
        return {"predicted": _numbered(found, len(inputs))}, values

    def score(self, parts: SplitData, predictions: Predictions) -> Values:
        classes, clusters = parts.test.y, predictions["predicted"]
        values = {"silhouette": silhouette(parts.test.X, clusters)}
        if parts.split.data.y is not None:
            values["misassigned"] = float(misassigned(classes, clusters).sum())
            values["adjusted_rand"] = float(adjusted_rand_score(classes, clusters))
        return values

    def example(self, learner: Any, parts: SplitData, predictions: Predictions) -> dict[str, Any]:
        """`points`, `axes` and `clusters`; with labels, `classes`, `misassigned` and their
        `misassigned_count`; a recursion's `levels` and `owners`; on two inputs, neuron `shapes`."""
        X, shown = parts.train.X, spread(len(parts.train), _SHOWN_ROWS)
        points, axes = plane(X[shown])
        example: dict[str, Any] = {"points": rounded(points), "axes": axes}
        by_row = {"clusters": predictions["predicted"]}
        if parts.split.data.y is not None:
            wrong = misassigned(parts.train.y, predictions["predicted"])
            by_row |= {"classes": parts.train.y, "misassigned": wrong.astype(int)}
            example["misassigned_count"] = int(wrong.sum())
        owners = np.asarray(getattr(learner, "owners_", ()))
        if len(owners) == len(X) and (owners >= 0).all():  # not when it trained on a sample
            by_row |= {"levels": learner.decomposition_, "owners": owners}
        if X.shape[1] == 2 and hasattr(learner, "mahalanobis"):
            example["shapes"] = _shapes(learner, points)
        return example | {name: values[shown].tolist() for name, values in by_row.items()}


def misassigned(classes: Indices, clusters: Indices) -> Mask:
    """The patterns left over by the best one-to-one matching of clusters to classes."""
    matched, to = linear_sum_assignment(contingency_matrix(clusters, classes), maximize=True)
    class_of = np.full(clusters.max() + 1, -1)
    class_of[np.unique(clusters)[matched]] = np.unique(classes)[to]
    return class_of[clusters] != classes


def silhouette(X: Floats, clusters: Indices) -> float:
    """The mean silhouette, on the same sample for every method; 0 where it is undefined."""
    rows = np.random.default_rng(0).permutation(len(X))[:_SILHOUETTE_ROWS]
    if not 1 < len(np.unique(clusters[rows])) < len(rows):
        return 0.0
    centred = X[rows] - X.mean(axis=0)  # scikit-learn's distances lose digits to an offset
    return float(silhouette_score(centred, clusters[rows]))


def _numbered(found: Any, n_rows: int) -> Indices:
    """Clusters of any names, as 0, 1, 2, ... in order of appearance, so that figures agree."""
    if np.shape(found) not in ((n_rows,), (n_rows, 1)):
        raise InputError(
            f"fit_predict must return one cluster for each of {n_rows} rows, "
            f"not shape {np.shape(found)}"
        )
    _, first, clusters = np.unique(np.ravel(found), return_index=True, return_inverse=True)
    return first.argsort().argsort()[clusters]


def _shapes(learner: Any, points: Floats) -> dict[str, Any]:
    """Each neuron's order, and its Mahalanobis distance over a grid around the points."""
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
