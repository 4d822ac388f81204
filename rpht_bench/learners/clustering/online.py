"""Online training of higher-order neurons, one pattern at a time (thesis appendix D)."""

from math import log

import numpy as np
from scipy.linalg.blas import dger

from rpht_bench.arrays import Floats, Indices, Mask, Rng
from rpht_bench.learners.clustering.neurons import Neuron, Winner, monomials, ridged
from rpht_bench.learners.core.cost import count_passes


def train_online(
    U: Floats, members: Mask, order: int, winner: Winner, rate: float, epochs: int, rng: Rng
) -> list[Neuron]:
    """Train one neuron for each row of `members`.

    A neuron's tensor starts as Σ φφᵀ over its members, and gains `rate` · φφᵀ from each pattern
    that it wins.
    """
    phi = np.column_stack([np.ones(len(U)), monomials(U, order)])
    tensors = np.array([phi[rows].T @ phi[rows] for rows in members])  # step 2
    for tensor, size in zip(tensors, members.sum(axis=1), strict=True):
        tensor[1:, 1:] = size * ridged(tensor[1:, 1:] / size)

    count_passes(epochs * len(U), tensors.size)
    schedule = np.array([rng.permutation(len(U)) for _ in range(epochs)])
    if winner == "literal":
        tensors = _present_in_turn(tensors, phi, schedule.ravel(), winner, rate)
    else:
        tensors = _present_epochs(tensors, phi, schedule, rate)
    return [Neuron.of_tensor(tensor, order, U.shape[1], winner) for tensor in tensors]


def _present_in_turn(
    tensors: Floats, phi: Floats, rows: Indices, winner: Winner, rate: float
) -> Floats:
    """Return the tensors after the patterns `rows` have been presented in that order.

    The inverse and the determinant follow each update by Sherman and Morrison's formula.
    """
    count, side, _ = tensors.shape
    inverses = np.linalg.inv(tensors)
    stacked, in_place = inverses.reshape(-1, side), [inverse.T for inverse in inverses]
    literal = winner == "literal"
    power = 2.0 if literal else 1 / side  # of the determinant; the literal norm is squared
    log_factors = power * np.linalg.slogdet(tensors).logabsdet
    wins = np.zeros((count, len(phi)))
    for i in rows.tolist():
        images = stacked.dot(phi[i]).reshape(count, side)  # Z⁻¹φ
        forms = np.vecdot(images, images) if literal else images.dot(phi[i])
        j = (np.log(forms) + log_factors).argmin()  # step 3
        growth = 1 + rate * images[j].dot(phi[i])  # step 4
        dger(-rate / growth, images[j], images[j], a=in_place[j], overwrite_a=True)
        log_factors[j] += power * log(growth)
        wins[j, i] += 1
    return _grown(tensors, phi, rate * wins)


def _present_epochs(tensors: Floats, phi: Floats, schedule: Indices, rate: float) -> Floats:
    """Do what `_present_in_turn` does under the unit-determinant rule, many epochs at a time.

    Suppose that every pattern keeps its winner for some epochs. Tensors only grow, so throughout
    those epochs each cost lies between bounds that the first and last tensors give. If every
    winner's upper bound is below its rivals' lower bounds, the supposition holds in any order of
    presentation. Only an epoch for which it cannot be shown is presented pattern by pattern.
    """
    epoch, span = 0, 1
    log_forms, log_scales = _log_cost_terms(tensors, phi)
    while epoch < len(schedule):
        span = min(span, len(schedule) - epoch)
        wins = (log_forms + log_scales).argmin(axis=0) == np.arange(len(tensors))[:, None]
        grown = _grown(tensors, phi, span * rate * wins)
        last_forms, last_scales = _log_cost_terms(grown, phi)
        winners_at_most = np.where(wins, log_forms + last_scales, -np.inf).max(axis=0)
        rivals_at_least = np.where(wins, np.inf, last_forms + log_scales).min(axis=0)
        if (winners_at_most < rivals_at_least).all():
            tensors, log_forms, log_scales = grown, last_forms, last_scales
            epoch, span = epoch + span, 2 * span
        elif span > 1:
            span //= 2
        else:
            tensors = _present_in_turn(tensors, phi, schedule[epoch], "unit-determinant", rate)
            log_forms, log_scales = _log_cost_terms(tensors, phi)
            epoch += 1
    return tensors


def _log_cost_terms(tensors: Floats, phi: Floats) -> tuple[Floats, Floats]:
    """Return log φᵀZ⁻¹φ (neurons, patterns) and log det Z / D (neurons, 1)."""
    forms = np.array([np.vecdot(phi @ np.linalg.inv(tensor), phi) for tensor in tensors])
    return np.log(forms), np.linalg.slogdet(tensors).logabsdet[:, None] / phi.shape[1]


def _grown(tensors: Floats, phi: Floats, weights: Floats) -> Floats:
    """Return each tensor plus Σ weight · φφᵀ, for `weights` of shape (neurons, patterns)."""
    return tensors + [(phi.T * row) @ phi for row in weights]
