"""Clusters that are described by their centres (clusters, features), and k-means."""

import numpy as np
from scipy.sparse import csr_array

from rpht_bench.arrays import Floats, Indices, Rng
from rpht_bench.learners.core.distances import squared_distances
from rpht_bench.learners.core.distributor import Distributor


def nearest_centre(X: Floats, centres: Floats) -> Indices:
    return Distributor(centres).nearest(X)  # (eq. 2.5)


def cluster_means(X: Floats, labels: Indices, fallback: Floats) -> Floats:
    """The mean of each cluster; an empty one keeps its row of `fallback`."""
    sizes = np.bincount(labels, minlength=len(fallback))[:, None]
    members = csr_array((np.ones(len(X)), labels, np.arange(len(X) + 1)), (len(X), len(fallback)))
    return np.where(sizes > 0, members.T @ X / np.maximum(sizes, 1), fallback)


def spread_seeds(X: Floats, count: int, rng: Rng) -> Floats:
    """k-means++: each seed is drawn by its squared distance from the seeds before it."""
    seeds = [X[rng.integers(len(X))]]
    gaps = np.full(len(X), np.inf)
    while len(seeds) < count:
        gaps = np.minimum(gaps, squared_distances(X, seeds[-1]))
        seeds.append(X[rng.choice(len(X), p=gaps / gaps.sum() if gaps.any() else None)])
    return np.array(seeds)


def lloyd(X: Floats, centres: Floats, iterations: int = 300) -> Floats:
    """Move each centre to the mean of the patterns that it wins, until the centres settle."""
    settled = 1e-6 * X.var(axis=0).sum()
    for _ in range(iterations):
        before, centres = centres, cluster_means(X, nearest_centre(X, centres), centres)
        if squared_distances(centres, before).sum() <= settled:
            break
    return centres


def k_means(X: Floats, count: int, restarts: int, rng: Rng) -> Floats:
    """The centres with the least squared error over `restarts` runs."""
    runs = (lloyd(X, spread_seeds(X, count, rng)) for _ in range(restarts))
    return min(runs, key=lambda run: squared_distances(X, run[nearest_centre(X, run)]).sum())
