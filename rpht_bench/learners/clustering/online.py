"""Online training of higher-order neurons: appendix D, one pattern at a time."""

from math import log

import numpy as np
from scipy.linalg.blas import dger

from rpht_bench.arrays import Floats, Mask, Rng
from rpht_bench.learners.clustering.neurons import Neuron, Winner, monomials, ridged


def train_online(
    U: Floats, members: Mask, order: int, winner: Winner, rate: float, epochs: int, rng: Rng
) -> list[Neuron]:
    """Each neuron starts as Σ φφᵀ over its row of `members`, and adds `rate` · φφᵀ when it wins.

    The inverse and the determinant follow each update by Sherman and Morrison's formula.
    """
    phi = np.column_stack([np.ones(len(U)), monomials(U, order)])
    count, side = len(members), phi.shape[1]
    tensors = np.array([phi[own].T @ phi[own] for own in members])  # step 2
    for tensor, size in zip(tensors, members.sum(axis=1), strict=True):
        tensor[1:, 1:] = size * ridged(tensor[1:, 1:] / size)
    inverses = np.linalg.inv(tensors)
    stacked, in_place = inverses.reshape(-1, side), [inverse.T for inverse in inverses]
    literal = winner == "literal"
    power = 2.0 if literal else 1 / side  # of the determinant; the literal norm is squared
    log_factors = power * np.linalg.slogdet(tensors).logabsdet
    wins = np.zeros((count, len(U)))

    for _ in range(epochs):
        for i in rng.permutation(len(U)).tolist():
            images = stacked.dot(phi[i]).reshape(count, side)  # Z⁻¹φ
            forms = np.vecdot(images, images) if literal else images.dot(phi[i])
            j = (np.log(forms) + log_factors).argmin()  # step 3
            growth = 1 + rate * images[j].dot(phi[i])  # step 4
            dger(-rate / growth, images[j], images[j], a=in_place[j], overwrite_a=True)
            log_factors[j] += power * log(growth)
            wins[j, i] += 1

    tensors += [rate * (phi.T * won) @ phi for won in wins]
    return [Neuron.of_tensor(tensor, order, U.shape[1], winner) for tensor in tensors]
