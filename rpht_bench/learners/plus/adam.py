"""Adam (Kingma and Ba, 2015), with decoupled weight decay (Loshchilov and Hutter, 2019)."""

from collections.abc import Sequence

import numpy as np

from rpht_bench.arrays import Floats

_MEAN_MEMORY, _SQUARE_MEMORY = 0.9, 0.99
_TINY = 1e-8


class Adam:
    """Updates `weights` in place: w ← w − rate · (m / √v + decay · w).

    m and v are running means of the gradient and of its square.
    """

    def __init__(self, weights: Sequence[Floats], decay: float = 0.0) -> None:
        self._state = [(array, np.zeros_like(array), np.zeros_like(array)) for array in weights]
        self._decay, self._steps = decay, 0

    def step(self, gradients: Sequence[Floats], rate: float) -> None:
        self._steps += 1
        # Dividing by the weight of the past so far keeps the means from leaning toward zero.
        mean_share = (1 - _MEAN_MEMORY) / (1 - _MEAN_MEMORY**self._steps)
        square_share = (1 - _SQUARE_MEMORY) / (1 - _SQUARE_MEMORY**self._steps)
        for (weights, mean, square), gradient in zip(self._state, gradients, strict=True):
            mean += mean_share * (gradient - mean)
            square += square_share * (gradient * gradient - square)
            weights -= rate * (mean / (np.sqrt(square) + _TINY) + self._decay * weights)
