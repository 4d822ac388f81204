"""The nearest-neighbour pattern distributor (thesis section 4.2.2)."""

import numpy as np

from rpht_bench.learners.core.arrays import Floats, Indices
from rpht_bench.learners.core.distances import as_stored

_QUERIES, _STORED = 128, 1024  # a tile of distances that stays in cache


class Distributor:
    """Finds each input's nearest stored pattern by Euclidean distance. Ties go to the first."""

    def __init__(self, X: Floats) -> None:
        # Expanding |x − s|² cancels digits. Centring and float64 keep unscaled data exact enough.
        self._centre = np.median(X, axis=0).astype(np.float64)
        # |x|² is the same for every stored pattern, so its row is left out.
        self._weights = np.delete(as_stored(X - self._centre), -2, axis=0)

    def nearest(self, X: Floats) -> Indices:
        queries = np.column_stack([X - self._centre, np.ones(len(X))])
        found = np.zeros(len(X), dtype=np.intp)
        for start in range(0, len(X), _QUERIES):
            chunk = slice(start, start + _QUERIES)
            found[chunk] = self._search(queries[chunk])
        return found

    def _search(self, queries: Floats) -> Indices:
        each = np.arange(len(queries))
        found, least = np.zeros_like(each), np.full(len(queries), np.inf)
        for start in range(0, self._weights.shape[1], _STORED):
            distances = queries @ self._weights[:, start : start + _STORED]  # less |x|²
            best = distances.argmin(axis=1)
            distance = distances[each, best]
            found = np.where(distance < least, start + best, found)
            least = np.minimum(least, distance)
        return found
