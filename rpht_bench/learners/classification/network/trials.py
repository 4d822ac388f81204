"""Train many small networks at once, each on its own choice of the same patterns."""

import numpy as np

from rpht_bench.learners.classification.network.descent import Rprop
from rpht_bench.learners.classification.network.perceptron import (
    log_odds,
    random_weights,
    with_bias,
)
from rpht_bench.learners.core.arrays import Floats, Indices, Mask, Patterns, Rng

_BLOCK_CELLS = 80_000  # networks × (outputs + units) × patterns
_FIRST_STEP = 0.1  # a trial is too short to grow its steps from Table 3.3's 0.01


class Trials:
    """Networks that start from the same weights, and so differ by their patterns alone."""

    def __init__(
        self, train: Patterns, units: int, epochs: int, flat_spot: float, rng: Rng
    ) -> None:
        self._raised_one = 1 + 4 * flat_spot
        self._units, self._epochs, self._inputs = units, epochs, with_bias(train.X)
        self._classes = np.unique(train.y)
        self._targets = 2 * (train.y == self._classes[:, None]).astype(train.X.dtype) - 1
        hidden = random_weights(units, len(self._inputs), rng)
        output = np.zeros((len(self._classes), units + 1))
        output[:, -1] = log_odds(train, self._classes)
        self.start = np.append(hidden, output).astype(train.X.dtype)

    def predict(self, chosen: Mask, X: Floats) -> Indices:
        """Train a network on each row of `chosen`; return their classes for X (networks, rows)."""
        block = max(1, _BLOCK_CELLS // (chosen.shape[1] * (len(self._classes) + self._units)))
        inputs, winners = with_bias(X), []
        for start in range(0, len(chosen), block):
            masks = chosen[start : start + block, None, :].astype(self.start.dtype)
            weights = np.tile(self.start, (len(masks), 1))
            descent = Rprop(weights, _FIRST_STEP)
            for _ in range(self._epochs):
                descent.step(self.gradient(weights, masks))
            winners.append(self._forward(weights, inputs)[1].argmax(axis=1))
        return self._classes[np.concatenate(winners)]

    def gradient(self, weights: Floats, masks: Floats) -> Floats:
        """Eight times each network's gradient (see `backpropagation`) on its masked patterns."""
        layer, outputs = self._forward(weights, self._inputs)
        np.tanh(outputs, outputs)
        deltas = outputs - self._targets
        deltas *= np.subtract(self._raised_one, np.square(outputs, outputs), outputs)
        hidden_deltas = self._unpack(weights)[1][..., :-1].mT @ deltas
        hidden_deltas *= (1 - np.square(layer[:, :-1])) * masks
        layer *= masks
        gradients = hidden_deltas @ self._inputs.T, deltas @ layer.mT
        return np.hstack([gradient.reshape(len(weights), -1) for gradient in gradients])

    def _forward(self, weights: Floats, inputs: Floats) -> tuple[Floats, Floats]:
        """The hidden layer over a row of ones, and half the logits."""
        hidden, output = self._unpack(weights)
        layer = np.ones((len(weights), self._units + 1, inputs.shape[1]), inputs.dtype)
        np.tanh(hidden @ inputs, layer[:, :-1])
        return layer, (output / 2) @ layer

    def _unpack(self, weights: Floats) -> tuple[Floats, Floats]:
        count, cut = len(weights), self._units * len(self._inputs)
        hidden, output = weights[:, :cut], weights[:, cut:]
        return hidden.reshape(count, self._units, -1), output.reshape(count, -1, self._units + 1)
