"""Higher-order neurons (thesis appendix D): a cluster's shape is the moment tensor of its members.

A neuron of order m sees a pattern as φ, its D monomials of degree under m, and keeps
Z = mean φφᵀ (eq. 8.5). The form q = φᵀZ⁻¹φ is small on the cluster and grows fast away from it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations_with_replacement
from math import comb

import numpy as np
from scipy.linalg.lapack import dtrtri

from rpht_bench.learners.core.arrays import Floats, Indices, Mask

MAX_ORDER = 50
_REACH = 100.0  # standard deviations; clipping here keeps φφᵀ finite up to MAX_ORDER
_RIDGE, _SHRINKAGE = 0.01, 0.3
_PROBES = 512
_CHUNK = 1000


def tensor_side(n_features: int, order: int) -> int:
    """D, the number of monomials of degree under `order`."""
    return comb(n_features + order - 1, n_features)


def training_bytes(n_features: int, order: int, n_rows: int, n_neurons: int) -> int:
    """About the most memory in use: each neuron's tensor, working copies, and the monomials."""
    side = tensor_side(n_features, max(order, 2))
    return 8 * side * ((n_neurons + 3) * side + 3 * max(n_rows, _CHUNK))


def monomials(U: Floats, order: int) -> Floats:
    """φ without its constant, lowest degree first: (patterns, D − 1). Order 1 gets U itself."""
    if order <= 2:
        return U
    factors = np.column_stack([np.ones(len(U)), U.clip(-_REACH, _REACH)])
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
    """Neurons work on the features that vary, each scaled to unit variance."""

    varying: Mask
    mean: Floats
    scale: Floats

    @classmethod
    def of(cls, X: Floats) -> "Standardiser":
        varying = np.ptp(X, axis=0) > 0
        varying[0] |= not varying.any()
        scale = X[:, varying].std(axis=0)
        return cls(varying, X[:, varying].mean(axis=0), np.where(scale > 0, scale, 1.0))

    def __call__(self, X: Floats) -> Floats:
        return (X[:, self.varying] - self.mean) / self.scale


class Neuron:
    """The shape of `members`, standardised by `scale`. Order 1 is round in input units."""

    def __init__(self, members: Floats, order: int, scale: Floats) -> None:
        self.order, self.size, self.n_features = order, *members.shape
        phi = monomials(members, order)
        self.mean = phi.sum(axis=0) / self.size
        # With Z's constant row eliminated, q − 1 is the Mahalanobis distance of the monomials.
        centred = phi - self.mean
        tensor = centred.T @ centred / self.size
        # The fewer members there are to each monomial, the less their correlations are trusted.
        variances = tensor.diagonal() * (1 + _SHRINKAGE * len(tensor) / self.size) + _RIDGE
        if order == 1:
            tensor = np.diag(variances @ scale**2 / self.n_features / scale**2)
        else:
            np.fill_diagonal(tensor, variances)
        root = np.linalg.cholesky(tensor)
        self.whitener = dtrtri(root, lower=True)[0].T
        self.log_volume = self._log_volume(root[: self.n_features, : self.n_features])

    def view(self, U: Floats) -> Floats:
        """The monomials of U, in coordinates where the members' have unit covariance."""
        return (monomials(U, self.order) - self.mean) @ self.whitener

    def cost(self, U: Floats, own: Mask | None = None) -> Floats:
        """−2 log density, up to a constant. Its `own` members are each judged as if left out."""
        return self.remoteness(U, own) + 2 * self.log_volume

    def remoteness(self, U: Floats, own: Mask | None = None) -> Floats:
        """(q − 1) · d/(D − 1), which averages about d over the members, whatever the order."""
        white = self.view(U)
        q = 1 + np.vecdot(white, white)
        if own is not None and self.size > 1:
            # Sherman and Morrison's formula. A sphere's q does not measure a member's leverage.
            leverage = q[own] if self.order > 1 else 1 + (q[own] - 1) / self.n_features
            q[own] *= (self.size - 1) / np.maximum(self.size - leverage, 1e-6)
        return (q - 1) * (self.n_features / len(self.mean))

    def _log_volume(self, root: Floats) -> float:
        """log ∫ exp(−remoteness/2): exact for an ellipsoid, else sampled from that ellipsoid."""
        ellipsoid = float(np.log(root.diagonal()).sum())
        if self.order <= 2:
            return ellipsoid
        probes = _probes(self.n_features)
        remoteness = self.remoteness(self.mean[: self.n_features] + probes @ root.T)
        log_ratios = (np.vecdot(probes, probes) - remoteness) / 2
        return ellipsoid + float(np.logaddexp.reduce(log_ratios) - np.log(_PROBES))


@cache
def _probes(n_features: int) -> Floats:
    """The same standard normal points for every neuron, so that their volumes compare."""
    return np.random.default_rng(0).standard_normal((_PROBES, n_features))


def winners(neurons: Sequence[Neuron], U: Floats) -> Indices:
    """The cheapest neuron for each pattern (appendix D, step 3)."""
    chunks = np.split(U, range(_CHUNK, len(U), _CHUNK))
    return np.concatenate([np.argmin([n.cost(chunk) for n in neurons], axis=0) for chunk in chunks])
