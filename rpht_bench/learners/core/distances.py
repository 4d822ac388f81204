"""Squared Euclidean distances between rows."""

import numpy as np

from rpht_bench.arrays import Floats


def squared_norms(X: Floats) -> Floats:
    return np.einsum("ij,ij->i", X, X)


def squared_distances(X: Floats, to: Floats) -> Floats:
    """Return the squared distance from each row to one point, or to the matching row of `to`."""
    return squared_norms(X - to)


def as_stored(points: Floats) -> Floats:
    """Return columns (−2s, 1, |s|²), whose product with a row (x, |x|², 1) is |x − s|²."""
    squares = squared_norms(points)
    return np.vstack([-2 * points.T, np.ones_like(squares), squares])


def pairwise_squared(X: Floats, stored: Floats, out: Floats | None = None) -> Floats:
    """Return the squared distance from each row to each point of `as_stored(points)`.

    This is one matrix product. It cancels digits, so centre both arguments first. Rounding can
    leave a result below zero.
    """
    squares = squared_norms(X)
    return np.matmul(np.column_stack([X, squares, np.ones_like(squares)]), stored, out=out)
