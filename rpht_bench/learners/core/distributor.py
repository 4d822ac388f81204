"""The nearest-neighbour pattern distributor (thesis section 4.2.2)."""

from functools import cached_property
from math import ceil, isqrt

import numpy as np
from scipy.spatial.distance import cdist

from rpht_bench.arrays import Floats, Indices, Patterns
from rpht_bench.learners.core.distances import as_stored, squared_norms

_QUERIES, _STORED = 128, 1024  # a tile of distances that stays in cache
_MANY_QUERIES, _MANY_STORED = 2**10, 2**14  # from here on, it pays to sort the patterns into cells
_CHUNK = 2**15  # queries whose cells are worked out together
_SLACK = 1e-9  # a margin, relative to a squared length, that far exceeds any rounding error
_VOTE_DISTANCES = 2**22  # the most distances in memory at once, in `vote`


class Distributor:
    """Find each input's nearest stored pattern by Euclidean distance. Ties go to the first."""

    def __init__(self, X: Floats) -> None:
        # Expanding |x − s|² cancels digits. Centring and float64 keep unscaled data exact enough.
        self._centre = np.median(X, axis=0).astype(np.float64)
        self._columns = _as_columns(X - self._centre)

    def nearest(self, X: Floats) -> Indices:
        queries = _as_queries(X - self._centre)
        if len(queries) < _MANY_QUERIES or self._columns.shape[1] < _MANY_STORED:
            return _scan(queries, self._columns)[0]
        chunks = np.array_split(queries, ceil(len(queries) / _CHUNK))
        return np.concatenate([self._cells.nearest(chunk) for chunk in chunks])

    def vote(self, X: Floats, labels: Indices, k: int) -> Indices:
        """Find each input's nearest pattern with the label that most of its k neighbours have.

        Of labels with equal votes, that of the nearest neighbour wins.
        """
        queries, winners = _as_queries(X - self._centre), np.empty(len(X), np.intp)
        step, n_labels = max(1, _VOTE_DISTANCES // len(labels)), int(labels.max()) + 1
        for first in range(0, len(queries), step):
            neighbours = _k_smallest(
                queries[first : first + step] @ self._columns, min(k, len(labels))
            )
            rows = np.arange(len(neighbours))
            ballots = rows[:, None] * n_labels + labels[neighbours]
            votes = np.bincount(ballots.ravel())[ballots]
            winners[first : first + step] = neighbours[rows, votes.argmax(axis=1)]
        return winners

    @cached_property
    def _cells(self) -> "_Cells":
        return _Cells(self._columns)


def nearest_of_class(train: Patterns, others: Patterns) -> Indices:
    """Find each pattern's nearest training pattern of the same class, which must have one."""
    nearest = np.empty(len(others), np.intp)
    for label in np.unique(others.y):
        rows, queries = np.flatnonzero(train.y == label), others.y == label
        nearest[queries] = rows[Distributor(train.X[rows]).nearest(others.X[queries])]
    return nearest


class _Cells:
    """An index of n stored patterns: each lies in the cell of the nearest of about √n pivots.

    A query scans its own cell, and then only those whose border is nearer than the best so far.
    The result is exact. If no cell is ruled out, as in high-dimensional noise, all are scanned.
    """

    def __init__(self, columns: Floats) -> None:
        points = columns[:-1].T / -2
        pivots = points[:: isqrt(len(points))]
        nearest_pivot, _ = _scan(_as_queries(points), _as_columns(pivots))
        used, cell = np.unique(nearest_pivot, return_inverse=True)
        self._pivots = _as_columns(pivots[used])
        self._pivot_distances = cdist(pivots[used], pivots[used])
        self._members = _grouped(cell, len(used))
        self._columns = [columns[:, rows] for rows in self._members]

    def nearest(self, queries: Floats) -> Indices:
        nearest, least = np.zeros(len(queries), np.intp), np.full(len(queries), np.inf)

        def visit(cell: int, rows: Indices) -> None:
            member, distance = _scan(queries[rows], self._columns[cell])
            pattern, before = self._members[cell][member], least[rows]
            better = (distance < before) | ((distance == before) & (pattern < nearest[rows]))
            nearest[rows[better]], least[rows[better]] = pattern[better], distance[better]

        within_reach = np.zeros((len(self._members), len(queries)), dtype=bool)
        homes = _scan(queries, self._pivots)[0]
        for home, rows in enumerate(_grouped(homes, len(self._members))):
            visit(home, rows)
            lengths = squared_norms(queries[rows, :-1])
            slack = _SLACK * (2 * lengths + abs(least[rows]))
            reach = np.sqrt(least[rows] + lengths + slack)
            # The border between pivots p and h lies (|x − p|² − |x − h|²) / 2|p − h| from x.
            gaps = self._pivots.T @ queries[rows].T
            gaps -= gaps[home] + slack
            within_reach[:, rows] = gaps <= np.outer(2 * self._pivot_distances[home], reach)
            within_reach[home, rows] = False
        for cell, wanted in enumerate(within_reach):
            visit(cell, np.flatnonzero(wanted))
        return nearest


def _scan(queries: Floats, columns: Floats) -> tuple[Indices, Floats]:
    """Return each query's nearest column, and its |x − s|² less |x|²."""
    nearest, least = np.zeros(len(queries), np.intp), np.full(len(queries), np.inf)
    for first in range(0, len(queries), _QUERIES):
        rows = slice(first, first + _QUERIES)
        positions = np.arange(len(nearest[rows]))
        for start in range(0, columns.shape[1], _STORED):
            distances = queries[rows] @ columns[:, start : start + _STORED]
            best = distances.argmin(axis=1)
            distance = distances[positions, best]
            np.copyto(nearest[rows], start + best, where=distance < least[rows])
            np.minimum(least[rows], distance, out=least[rows])
    return nearest, least


def _k_smallest(distances: Floats, k: int) -> Indices:
    """Return the columns of each row's k least distances, in order. Ties go to the first."""
    # The k-th least of a sample bounds that of the whole row, so few distances need sorting.
    n_rows, n_columns = distances.shape
    sample = distances[:, :: max(1, isqrt(n_columns // (16 * k)))]
    bound = np.partition(sample, k - 1, axis=1)[:, k - 1, None]
    rows, columns = np.divmod(np.flatnonzero(distances <= bound), n_columns)
    order = np.lexsort((distances[rows, columns], rows))
    return columns[order[rows.searchsorted(np.arange(n_rows))[:, None] + np.arange(k)]]


def _as_columns(points: Floats) -> Floats:
    """Lay out stored patterns for `_scan`. |x|² cannot change the nearest, so it is left out."""
    return np.delete(as_stored(points), -2, axis=0)


def _as_queries(points: Floats) -> Floats:
    return np.column_stack([points, np.ones(len(points))])


def _grouped(labels: Indices, count: int) -> list[Indices]:
    """Return the rows that have each label, in order."""
    ends = np.cumsum(np.bincount(labels, minlength=count))
    return np.split(np.argsort(labels, kind="stable"), ends[:-1])
