"""Clusters that are described by their centres (clusters, features): k-means and Kohonen's rule."""

import numpy as np
from scipy.sparse import csr_array

from rpht_bench.learners.core.arrays import Floats, Indices, Rng
from rpht_bench.learners.core.distributor import Distributor

_EPOCH_PATTERNS = 2000  # a few centres learn nothing more from a longer epoch
_LAST_RATE, _LAST_RADIUS = 0.01, 0.1


def nearest_centre(X: Floats, centres: Floats) -> Indices:
    return Distributor(centres).nearest(X)  # (eq. 2.5)


def squared_distances(X: Floats, to: Floats) -> Floats:
    """From each row to one point, or to its own row of `to`."""
    offsets = X - to
    return np.einsum("ij,ij->i", offsets, offsets)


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


def kohonen_chain(X: Floats, count: int, epochs: int, rate: float, rng: Rng) -> Floats:
    """Train a 1 × `count` map online: w ← w + rate · exp(−links² / 2 radius²) · (x − w).

    The rate and the radius both fall geometrically, the radius from half of the chain until the
    winner moves alone.
    """
    weights = X[rng.choice(len(X), count, replace=False)]
    links = np.arange(1 - count, count)[:, None]
    rates = np.geomspace(rate, min(rate, _LAST_RATE), epochs)
    for step, radius in zip(rates, np.geomspace(count / 2, _LAST_RADIUS, epochs), strict=True):
        pull = step * np.exp(-0.5 * (links / radius) ** 2)
        around = [pull[count - 1 - winner :][:count] for winner in range(count)]
        for x in X[rng.choice(len(X), min(len(X), _EPOCH_PATTERNS), replace=False)]:
            offsets = x - weights
            weights += around[np.vecdot(offsets, offsets).argmin()] * offsets  # (eq. 2.5)
    return weights
