"""A weighted mean of several models' answers, calibrated."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeAlias

import numpy as np
from scipy.optimize import nnls

from rpht_bench.arrays import Floats
from rpht_bench.learners.plus.prepared import PreparedData
from rpht_bench.learners.plus.targets import TargetCoding

Member: TypeAlias = Callable[[Floats], Floats]  # inputs → answers


class Blend:
    """With no members, it answers with the training patterns' mean."""

    def __init__(self, members: Mapping[str, Member], data: PreparedData) -> None:
        self.members, self._target = dict(members), data.target
        self._mean, self._sharpness = data.train.y.mean(axis=0), 1.0
        self.weights: Floats = np.zeros(0)
        if members:
            X, y = data.validation.X, data.validation.y
            opinions = [member(X) for member in members.values()]
            self.weights = blend_weights(opinions, y, self._target)
            outputs = self._target.outputs(np.tensordot(self.weights, opinions, axes=1))
            self._sharpness = self._target.sharpness(outputs, y, expected=1)

    def __call__(self, X: Floats) -> Floats:
        if not self.members:
            return np.tile(self._mean, (len(X), 1))
        weighted = zip(self.weights, self.members.values(), strict=True)
        answers = np.sum([weight * member(X) for weight, member in weighted if weight], axis=0)
        return self._target.answers(self._target.outputs(answers), self._sharpness)


def blend_weights(opinions: Sequence[Floats], y: Floats, target: TargetCoding) -> Floats:
    """The w ≥ 0 with Σw = 1 that minimises |Σ wᵢ · opinionᵢ − y|² + prior · |w|².

    With few patterns or none, the prior keeps the weights near equal.
    """
    residuals = np.array([(opinion - y).ravel() for opinion in opinions], np.float64)
    quadratic = residuals @ residuals.T
    prior = target.blend_prior(quadratic.diagonal().min() / max(len(y), 1))
    quadratic += prior * np.eye(len(opinions))
    # The least of wᵀQw + (Σw − 1)² over w ≥ 0 is a multiple of the least of wᵀQw on the simplex.
    root = np.linalg.cholesky(quadratic / quadratic.max()).T
    wanted = np.append(np.zeros(len(opinions)), 1)
    weights, _ = nnls(np.vstack([root, np.ones(len(opinions))]), wanted)
    return weights / weights.sum()
