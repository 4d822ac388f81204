"""Weights for averaging the class probabilities of several models."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import nnls

from rpht_bench.learners.core.arrays import Floats, Indices

_PRIOR = 1.0  # the pull toward equal weights, in units of summed squared error


def brier(probabilities: Floats, y: Indices) -> float:
    """Summed squared error of `probabilities` (patterns, classes) against the classes `y`."""
    return float(np.square(_residuals(probabilities, y)).sum())


def blend_weights(members: Sequence[Floats], y: Indices) -> Floats:
    """The w ≥ 0 with Σw = 1 that minimises brier(Σ wᵢ · memberᵢ, y) + prior · |w|².

    With few patterns or none, the prior keeps the weights near equal.
    """
    residuals = np.array([_residuals(member, y).ravel() for member in members])
    quadratic = residuals @ residuals.T + _PRIOR * np.eye(len(members))
    # The least of wᵀQw + (Σw − 1)² over w ≥ 0 is a multiple of the least of wᵀQw on the simplex.
    root = np.linalg.cholesky(quadratic / quadratic.max()).T
    target = np.append(np.zeros(len(members)), 1)
    weights, _ = nnls(np.vstack([root, np.ones(len(members))]), target)
    return weights / weights.sum()


def _residuals(probabilities: Floats, y: Indices) -> Floats:
    residuals = probabilities.astype(np.float64)
    residuals[np.arange(len(y)), y] -= 1
    return residuals
