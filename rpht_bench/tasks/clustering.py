"""Clustering, scored against labels that the clusterer never sees, or without any."""

from typing import Any

import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist

from rpht_bench.data.dataset import Dataset
from rpht_bench.data.preprocessing import Parts
from rpht_bench.errors import InputError
from rpht_bench.learners.core.arrays import Floats, Indices, Mask
from rpht_bench.learners.core.timing import Stopwatch
from rpht_bench.tasks.base import Metric, Task
from rpht_bench.tasks.examples import plane, rounded, spread

_SILHOUETTE_ROWS = 2000
_SHOWN_ROWS = 400
_SHAPE_CELLS = 40


class Clustering(Task):
    kind = "clusterer"
    metrics = ("misassigned", "adjusted_rand", "partitions", "silhouette")
    required_methods = ("fit_predict",)

    def headline(self, data: Dataset) -> Metric:
        if data.y is None:
            return Metric("silhouette", "silhouette", lower_is_better=False)
        return Metric("misassigned", "misassigned patterns")

    def given_params(self, data: Dataset) -> dict[str, Any]:
        return {} if data.y is None else {"n_clusters": len(np.unique(data.y))}

    def needed_params(self, data: Dataset) -> dict[str, str]:
        return {"n_clusters": "there are no classes to count"} if data.y is None else {}

    def evaluate(self, learner: Any, parts: Parts) -> dict[str, float]:
        X, classes = parts.train.X, parts.train.y
        inputs = X.copy()  # the silhouette needs X as it was, whatever the learner does to it
        with Stopwatch() as watch:
            found = learner.fit_predict(inputs)
        clusters = _numbered(found, len(X))
        scores = {
            "train_seconds": watch.seconds,
            "partitions": float(getattr(learner, "partitions_", 1)),
            "silhouette": silhouette(X, clusters),
        }
        if hasattr(learner, "predict"):
            with Stopwatch() as watch:
                learner.predict(inputs)
            scores["predict_seconds"] = watch.seconds
        if parts.split.data.y is not None:
            scores["misassigned"] = float(misassigned(classes, clusters).sum())
            scores["adjusted_rand"] = adjusted_rand(classes, clusters)
        return scores

    def example(self, learner: Any, parts: Parts) -> dict[str, Any]:
        """`points`, `axes` and `clusters`; with labels, `classes`, `misassigned` and their
        `misassigned_count`; a recursion's `levels` and `owners`; on two inputs, neuron `shapes`."""
        X, shown = parts.train.X, spread(len(parts.train), _SHOWN_ROWS)
        found = learner.labels_ if hasattr(learner, "labels_") else learner.fit_predict(X.copy())
        clusters = _numbered(found, len(X))
        points, axes = plane(X[shown])
        example: dict[str, Any] = {"points": rounded(points), "axes": axes}
        by_row = {"clusters": clusters}
        if parts.split.data.y is not None:
            wrong = misassigned(parts.train.y, clusters)
            by_row |= {"classes": parts.train.y, "misassigned": wrong.astype(int)}
            example["misassigned_count"] = int(wrong.sum())
        if len(getattr(learner, "owners_", ())) == len(X):  # not when it trained on a sample
            by_row |= {"levels": learner.decomposition_, "owners": learner.owners_}
        if X.shape[1] == 2 and hasattr(learner, "remoteness"):
            example["shapes"] = _shapes(learner, points)
        return example | {name: values[shown].tolist() for name, values in by_row.items()}


def misassigned(classes: Indices, clusters: Indices) -> Mask:
    """The patterns left over by the best one-to-one matching of clusters to classes."""
    matched, to = linear_sum_assignment(_contingency(clusters, classes), maximize=True)
    class_of = np.full(clusters.max() + 1, -1)
    class_of[matched] = to
    return class_of[clusters] != classes


def adjusted_rand(classes: Indices, clusters: Indices) -> float:
    """Hubert and Arabie's index: 1 for the same partition, 0 for chance agreement."""
    table = _contingency(classes, clusters)
    both, by_class, by_cluster, pairs = (
        int(np.sum(sizes * (sizes - 1) // 2))
        for sizes in (table, table.sum(axis=1), table.sum(axis=0), table.sum())
    )
    chance = by_class * by_cluster
    room = pairs * (by_class + by_cluster) - 2 * chance
    return 2 * (pairs * both - chance) / room if room else 1.0


def silhouette(X: Floats, clusters: Indices) -> float:
    """Rousseeuw's mean silhouette, on the same sample for every method. One cluster scores 0."""
    rows = np.random.default_rng(0).permutation(len(X))[:_SILHOUETTE_ROWS]
    _, own, sizes = np.unique(clusters[rows], return_inverse=True, return_counts=True)
    if len(sizes) == 1:
        return 0.0
    members = own[:, None] == np.arange(len(sizes))
    totals = cdist(X[rows], X[rows]) @ members
    within = totals[members] / np.maximum(sizes[own] - 1, 1)
    between = np.where(members, np.inf, totals / sizes).min(axis=1)
    larger = np.maximum(within, between)
    defined = (sizes[own] > 1) & (larger > 0)
    return float(np.sum((between - within)[defined] / larger[defined]) / len(rows))


def _contingency(some: Indices, others: Indices) -> Indices:
    table = np.zeros((some.max() + 1, others.max() + 1), dtype=np.int64)
    np.add.at(table, (some, others), 1)
    return table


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
    """Each neuron's order, and its remoteness over a grid around the points."""
    margin = 0.2 * np.ptp(points, axis=0).max() or 1.0
    x, y = np.linspace(points.min(axis=0) - margin, points.max(axis=0) + margin, _SHAPE_CELLS).T
    grid = np.stack(np.meshgrid(x, y), axis=-1).reshape(-1, 2)
    remoteness = learner.remoteness(grid).T.reshape(-1, len(y), len(x))
    return {
        "extent": [float(edge) for edge in (x[0], x[-1], y[0], y[-1])],
        "orders": [neuron.order for neuron in learner.neurons_],
        "remoteness": remoteness.clip(max=30).round(2).tolist(),
    }


TASK = Clustering()
