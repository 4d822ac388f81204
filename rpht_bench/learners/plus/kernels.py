"""Kernel ridge regression in single precision: (K + ridge · I) α = y, by Cholesky's method."""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import blas, lapack

from rpht_bench.arrays import Floats
from rpht_bench.learners.core.distances import as_stored, pairwise_squared, squared_norms

SMOOTHING = 1e-5  # added under the root, which would magnify the rounding between duplicates
_TILE = 2**18  # kernel values held at once in a prediction


def squared_between(points: Floats, others: Floats) -> Floats:
    squares = pairwise_squared(points, as_stored(others))
    return np.abs(squares, out=squares)


@dataclass(frozen=True)
class Kernel:
    """The function 1 / (1 + (steepness · d)²) of a distance d, or exp(−d) with no `steepness`."""

    steepness: float | None = None

    def __call__(self, squares: Floats, out: Floats | None = None) -> Floats:
        if self.steepness is None:
            values = np.add(squares, SMOOTHING, out=out)
            np.negative(np.sqrt(values, out=values), out=values)
            return np.exp(values, out=values)
        width = self.steepness**-2
        values = np.add(squares, width, out=out)
        return np.divide(width, values, out=values)

    def between(self, points: Floats, others: Floats) -> Floats:
        squares = squared_between(points, others)
        return self(squares, out=squares)


@dataclass(frozen=True)
class Expansion:
    """The function z ↦ Σⱼ kernel(z, centreⱼ) · coefficientⱼ."""

    kernel: Kernel
    centres: Floats
    coefficients: Floats

    def __call__(self, points: Floats) -> Floats:
        outputs = np.empty((len(points), self.coefficients.shape[1]), np.float32)
        stored, rows = as_stored(self.centres), max(128, _TILE // len(self.centres))
        for start in range(0, len(points), rows):
            squares = pairwise_squared(points[start : start + rows], stored)
            values = self.kernel(np.abs(squares, out=squares), out=squares)
            outputs[start : start + rows] = values @ self.coefficients
        return outputs


@dataclass(frozen=True)
class Factor:
    """The lower triangle L for which L Lᵀ = K + ridge · I."""

    lower: Floats

    @classmethod
    def of(cls, matrix: Floats, ridge: float | Floats) -> "Factor":
        """Factorise, and raise the ridge if rounding has left the matrix indefinite."""
        while True:
            ridged = np.array(matrix.T if matrix.flags.c_contiguous else matrix, np.float32)
            np.einsum("ii->i", ridged)[:] += ridge
            lower, failed = lapack.spotrf(ridged, lower=True, overwrite_a=True)
            if not failed:
                return cls(lower)
            ridge = 10 * ridge
            if not np.isfinite(ridge).all():
                raise FloatingPointError("the kernel matrix is not finite")

    def extended(self, cross: Floats, corner: Floats, ridge: float | Floats) -> "Factor":
        """Return the factor of [[K, crossᵀ], [cross, corner]], at the cost of its new rows."""
        below = self.whiten(cross)
        schur = Factor.of(corner - below @ below.T, ridge)
        old, size = len(self.lower), len(self.lower) + len(corner)
        lower = np.zeros((size, size), np.float32, order="F")
        lower[:old, :old], lower[old:, :old], lower[old:, old:] = self.lower, below, schur.lower
        return Factor(lower)

    def whiten(self, rows: Floats) -> Floats:
        """Return rows · L⁻ᵀ."""
        return blas.strsm(1, self.lower, rows.T, lower=True).T

    def solve(self, y: Floats) -> Floats:
        return lapack.spotrs(self.lower, y, lower=True)[0]

    def inverse(self) -> Floats:
        """Return L⁻¹."""
        return lapack.strtri(self.lower, lower=True)[0]

    def left_out(self, y: Floats, coefficients: Floats) -> Floats:
        """Return the leave-one-out output at each pattern: y − α / diag((L Lᵀ)⁻¹)."""
        return y - coefficients / squared_norms(self.inverse().T)[:, None]
