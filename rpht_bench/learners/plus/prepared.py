"""What all the members of one blend learn from."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from rpht_bench.arrays import Floats, Patterns, Rng
from rpht_bench.learners.plus.encodings import Rescaling, Thermometer
from rpht_bench.learners.plus.targets import TargetCoding

_VALIDATED = 10_000  # most validation patterns in use
_CHUNK = 4096  # rows


class PreparedData:
    """Members learn from `train` alone. `validation` chooses, calibrates and blends."""

    def __init__(
        self, train: Patterns, validation: Patterns, target: TargetCoding, rng: Rng
    ) -> None:
        self.target = target
        self.train = target.encoded(train)
        self.validation = target.encoded(validation.sample(_VALIDATED, rng))

    @cached_property
    def rescaling(self) -> Rescaling:
        return Rescaling(self.train.X)

    @cached_property
    def thermometer(self) -> Thermometer:
        return Thermometer(self.train.X)

    @property
    def is_learnable(self) -> bool:
        """Both the inputs and the targets vary."""
        return bool(np.ptp(self.train.X, axis=0).any() and np.ptp(self.train.y, axis=0).any())


def in_chunks(function: Callable[[Floats], Floats], X: Floats) -> Floats:
    """`function(X)`, without holding its working arrays for all rows at once."""
    first = function(X[:_CHUNK])
    result = np.empty((len(X), first.shape[1]), first.dtype)
    result[:_CHUNK] = first
    for start in range(_CHUNK, len(X), _CHUNK):
        result[start : start + _CHUNK] = function(X[start : start + _CHUNK])
    return result


def mapped(function: Callable[[Floats], Floats], patterns: Patterns) -> Patterns:
    return Patterns(in_chunks(function, patterns.X), patterns.y)
