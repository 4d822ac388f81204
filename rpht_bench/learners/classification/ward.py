"""Agglomerative clustering in bounded memory."""

import numpy as np
from scipy.cluster.hierarchy import fcluster, ward

from rpht_bench.arrays import Floats, Indices, Rng
from rpht_bench.learners.core.distributor import Distributor

_MAX_PATTERNS = 2000  # the tree takes memory in the square of this


def ward_clusters(X: Floats, count: int, rng: Rng) -> Indices:
    """Label each pattern with one of at most `count` clusters, numbered from 0.

    Of a large set only a sample is clustered, and each pattern joins its nearest sampled one.
    """
    if len(X) > _MAX_PATTERNS:
        sample = X[rng.choice(len(X), _MAX_PATTERNS, replace=False)]
        clusters = ward_clusters(sample, count, rng)[Distributor(sample).nearest(X)]
    else:
        clusters = fcluster(ward(X), count, "maxclust") if len(X) > 1 else np.zeros(len(X), int)
    return np.unique(clusters, return_inverse=True)[1]
