"""Higher-order neurons (thesis appendix D): a cluster's shape is the moment tensor of its members.

A neuron of order m sees a pattern as φ, its D monomials of degree under m, and keeps
Z = mean φφᵀ (eq. 8.5). The form q = φᵀZ⁻¹φ is small on the cluster and grows fast away from it.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import combinations_with_replacement
from math import comb, log10
from typing import Literal, Self, TypeAlias

import numpy as np
from scipy.linalg.lapack import dtrtri

from rpht_bench.arrays import Floats, Indices, Mask, Rng
from rpht_bench.errors import ParameterError

Winner: TypeAlias = Literal["density", "unit-determinant", "literal"]

MAX_ORDER = 50
_CLIP = 100.0  # standard deviations; clipping keeps φφᵀ finite up to MAX_ORDER
_RIDGE, _SHRINKAGE = 0.01, 0.3  # see `ridged`
_PROBES = 512  # the points that estimate a neuron's volume
_CHUNK = 1000  # the patterns that are assigned at a time
_MAX_EXPONENT = 400  # keeps a sum of costs finite
_MEMORY_LIMIT = 2**30


def tensor_side(n_features: int, order: int) -> int:
    """Return D, the number of monomials of degree under `order`."""
    return comb(n_features + order - 1, n_features)


@cache
def tensor_size(n_features: int, order: int) -> int:
    """Return the number of a neuron's weights: its tensor's entries, or its centre's at order 1."""
    return n_features if order == 1 else tensor_side(n_features, order) ** 2


def check_memory(name: str, order: int, n_features: int, n_rows: int, n_neurons: int) -> None:
    """Raise a `ParameterError` for the parameter `name` if the tensors would not fit in memory."""
    side = tensor_side(n_features, max(order, 2))
    # Each neuron's tensor, working copies, and the monomials.
    needed = 8 * side * ((n_neurons + 3) * side + 3 * max(n_rows, _CHUNK))
    if needed > _MEMORY_LIMIT:
        size = f"{needed / 2**30:,.1f}" if needed < 2**60 else f"10^{log10(needed >> 30):.0f}"
        raise ParameterError(
            name,
            f"a neuron of order {order} on {n_features} features is a {side:,} × {side:,} tensor, "
            f"and training {n_neurons} needs {size} GiB (the limit is 1 GiB); "
            "use a lower order, or fewer features or clusters",
        )


def monomials(U: Floats, order: int) -> Floats:
    """Return φ without its constant, lowest degree first: (patterns, D − 1). Order 1 gets U."""
    if order <= 2:
        return U
    factors = np.column_stack([np.ones(len(U)), U.clip(-_CLIP, _CLIP)])
    first, *others = _factor_columns(U.shape[1], order)
    products = factors[:, first]
    for columns in others:
        products *= factors[:, columns]
    return products


@cache
def _factor_columns(n_features: int, order: int) -> Indices:
    return np.array(list(combinations_with_replacement(range(n_features + 1), order - 1))[1:]).T


@dataclass(frozen=True)
class Standardiser:
    """Drop the constant features, and scale the others to zero mean and unit variance."""

    varying: Mask
    mean: Floats
    scale: Floats

    @classmethod
    def of(cls, X: Floats) -> "Standardiser":
        varying = np.ptp(X, axis=0) > 0
        if not varying.any():  # a neuron needs at least one feature
            varying[0] = True
        scale = X[:, varying].std(axis=0)
        return cls(varying, X[:, varying].mean(axis=0), np.where(scale > 0, scale, 1.0))

    def __call__(self, X: Floats) -> Floats:
        return (X[:, self.varying] - self.mean) / self.scale


def ridged(tensor: Floats, shrinkage: float = 0.0) -> Floats:
    """Add a share of itself and a constant to each variance, so that the inverse exists."""
    tensor = tensor.copy()
    np.fill_diagonal(tensor, tensor.diagonal() * (1 + shrinkage) + _RIDGE)
    return tensor


@dataclass
class Neuron:
    """A neuron's tensor, with the row of the constant monomial eliminated.

    What is left is the `mean` of the other monomials, and the Cholesky `root` of their covariance.
    q − 1 is then their squared Mahalanobis distance.
    """

    mean: Floats
    root: Floats
    size: float  # of the cluster
    order: int
    n_features: int
    winner: Winner

    def __post_init__(self) -> None:
        self._whitener = dtrtri(self.root, lower=True)[0].T

    @classmethod
    def of(cls, members: Floats, order: int, scale: Floats, winner: Winner) -> Self:
        """Fit a neuron to `members`, which `scale` standardised. Order 1 is round in raw units."""
        size, n_features = members.shape
        phi = monomials(members, order)
        mean = phi.sum(axis=0) / size
        centred = phi - mean
        # The fewer members there are to each monomial, the less their correlations are trusted.
        shrinkage = _SHRINKAGE * len(mean) / size if winner == "density" else 0.0
        covariance = ridged(centred.T @ centred / size, shrinkage)
        if order == 1:
            covariance = np.diag(covariance.diagonal() @ scale**2 / n_features / scale**2)
        return cls(mean, np.linalg.cholesky(covariance), size, order, n_features, winner)

    @classmethod
    def of_tensor(cls, tensor: Floats, order: int, n_features: int, winner: Winner) -> Self:
        """Make a neuron from Σ φφᵀ, whose first row belongs to the constant monomial."""
        size = float(tensor[0, 0])
        root = np.linalg.cholesky(tensor / size)
        return cls(root[1:, 0], root[1:, 1:], size, order, n_features, winner)

    @property
    def centre(self) -> Floats:
        return self.mean[: self.n_features]

    def mutated(self, rng: Rng) -> Self:
        """Return a copy with one element of the Cholesky factor moved, which keeps Z definite."""
        factor = np.column_stack([self.mean, self.root])
        row = rng.integers(len(factor))
        factor[row, rng.integers(row + 2)] += rng.normal(0, np.linalg.norm(self.root[row]))
        factor[row, row + 1] = abs(factor[row, row + 1])
        return replace(self, mean=factor[:, 0], root=factor[:, 1:])

    def whiten(self, U: Floats) -> Floats:
        """Return the monomials of U, transformed so that the members' have unit covariance."""
        return (monomials(U, self.order) - self.mean) @ self._whitener

    def cost(self, U: Floats, members: Mask | None = None) -> Floats:
        """Return each pattern's cost under this neuron; the neuron with the lowest wins it.

        The density rule scores each row in `members` as if the neuron had been fitted without it.
        """
        if self.winner == "density":  # −2 log density, up to a constant
            return self.mahalanobis(U, members) + 2 * self._log_volume
        white, side = self.whiten(U), len(self.mean) + 1
        log_determinant = 2 * np.log(self.root.diagonal()).sum()
        if self.winner == "unit-determinant":  # φᵀZ⁻¹φ, with Z scaled to a determinant of 1
            return (1 + np.vecdot(white, white)) * np.exp(log_determinant / side)
        image = white @ self._whitener.T  # ‖Z⁻¹φ‖ / det Z⁻¹, with Z the sum of eq. 8.5
        norms = np.hypot(1 - image @ self.mean, np.linalg.norm(image, axis=1))
        exponent = log_determinant + (side - 1) * np.log(self.size)
        return norms * np.exp(np.clip(exponent, -_MAX_EXPONENT, _MAX_EXPONENT))

    def mahalanobis(self, U: Floats, members: Mask | None = None) -> Floats:
        """Return (q − 1) · d/(D − 1), which averages about d over the members, at any order."""
        white = self.whiten(U)
        q = 1 + np.vecdot(white, white)
        if members is not None and self.size > 1:
            # Sherman and Morrison's formula. A sphere's q does not measure a member's leverage.
            leverage = q[members] if self.order > 1 else 1 + (q[members] - 1) / self.n_features
            q[members] *= (self.size - 1) / np.maximum(self.size - leverage, 1e-6)
        return (q - 1) * (self.n_features / len(self.mean))

    @cached_property
    def _log_volume(self) -> float:
        """Return log ∫ exp(−mahalanobis/2), by importance sampling above order 2."""
        root = self.root[: self.n_features, : self.n_features]
        ellipsoid = float(np.log(root.diagonal()).sum())
        if self.order <= 2:
            return ellipsoid
        probes = _probes(self.n_features)
        distances = self.mahalanobis(self.centre + probes @ root.T)
        log_ratios = (np.vecdot(probes, probes) - distances) / 2
        return ellipsoid + float(np.logaddexp.reduce(log_ratios) - np.log(_PROBES))


@cache
def _probes(n_features: int) -> Floats:
    """Return the same normal points for every neuron, so that their volumes are comparable."""
    return np.random.default_rng(0).standard_normal((_PROBES, n_features))


def winners(neurons: Sequence[Neuron], U: Floats) -> Indices:
    """Return the neuron with the lowest cost for each pattern (appendix D, step 3)."""
    chunks = np.split(U, range(_CHUNK, len(U), _CHUNK))
    return np.concatenate(
        [np.argmin([neuron.cost(chunk) for neuron in neurons], axis=0) for chunk in chunks]
    )
