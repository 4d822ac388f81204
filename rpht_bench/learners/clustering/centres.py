"""k-means, and operations on cluster centres of shape (clusters, features)."""

import numpy as np
from scipy.sparse import csr_array

from rpht_bench.arrays import Floats, Indices, Rng
from rpht_bench.learners.core.cost import count_passes
from rpht_bench.learners.core.distances import squared_distances
from rpht_bench.learners.core.distributor import Distributor


def nearest_centre(X: Floats, centres: Floats) -> Indices:
    """Return the index of the centre nearest to each row (eq. 2.5)."""
    return Distributor(centres).nearest(X)


def cluster_means(X: Floats, labels: Indices, fallback: Floats) -> Floats:
    """Return the mean of each cluster. An empty cluster keeps its row of `fallback`."""
    sizes = np.bincount(labels, minlength=len(fallback))[:, None]
    members = csr_array((np.ones(len(X)), labels, np.arange(len(X) + 1)), (len(X), len(fallback)))
    return np.where(sizes > 0, members.T @ X / np.maximum(sizes, 1), fallback)


def spread_seeds(X: Floats, count: int, rng: Rng) -> Floats:
    """Draw k-means++ seeds, each by its squared distance from the seeds before it."""
    seeds = [X[rng.integers(len(X))]]
    distances = np.full(len(X), np.inf)
    while len(seeds) < count:
        distances = np.minimum(distances, squared_distances(X, seeds[-1]))
        probabilities = distances / distances.sum() if distances.any() else None
        seeds.append(X[rng.choice(len(X), p=probabilities)])
    return np.array(seeds)


def lloyd(X: Floats, centres: Floats, iterations: int = 300, *, is_som: bool = False) -> Floats:
    """Move each centre to the mean of the patterns that it wins, until they converge.

    This is also a batch SOM in which only the winner moves. With `is_som`, its passes are counted.
    """
    tolerance = 1e-6 * X.var(axis=0).sum()
    for _ in range(iterations):
        if is_som:
            count_passes(len(X), centres.size)
        before, centres = centres, cluster_means(X, nearest_centre(X, centres), centres)
        if squared_distances(centres, before).sum() <= tolerance:
            break
    return centres


def k_means(X: Floats, count: int, restarts: int, rng: Rng) -> Floats:
    """Return the centres with the least squared error over `restarts` runs."""
    runs = (lloyd(X, spread_seeds(X, count, rng)) for _ in range(restarts))
    return min(runs, key=lambda run: squared_distances(X, run[nearest_centre(X, run)]).sum())
