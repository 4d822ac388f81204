"""Train many small networks at once, each on its own choice of the same patterns."""

import numpy as np

from rpht_bench.arrays import Floats, Indices, Mask, Patterns, Rng
from rpht_bench.learners.classification.network.columns import Subproblem
from rpht_bench.learners.classification.network.descent import Descent, Rprop, error_on, take_step
from rpht_bench.learners.classification.network.perceptron import (
    activate,
    starting_biases,
    starting_outputs,
    starting_weights,
    with_bias,
)
from rpht_bench.learners.core.cost import count_passes

_BLOCK_CELLS = 80_000  # networks × (outputs + units) × patterns in a step
_FIRST_STEP = 0.1  # of Rprop: a trial is too short to grow its steps from Table 3.3's 0.01


class Trials:
    """Networks that start from the same weights, and so differ by their patterns alone."""

    def __init__(
        self, descent: Descent, train: Patterns, outputs: Indices, units: int, epochs: int, rng: Rng
    ) -> None:
        self._descent, self._train, self._outputs, self._epochs = descent, train, outputs, epochs
        spread = descent.initial_range
        self._hidden = starting_weights(units, train.X.shape[1] + 1, spread, rng)
        self._output = starting_outputs(len(outputs), units, spread, rng)
        self._output[:, -1] = starting_biases(train, outputs, spread, rng)
        self._seed = rng.spawn(1)[0].integers(2**31)  # so that every block shuffles alike

    def predict(self, chosen: Mask, X: Floats) -> Indices:
        """Train a network on each row of `chosen`; return their classes for X (networks, rows)."""
        width = min(self._descent.batch or len(self._train), len(self._train))
        block = max(1, _BLOCK_CELLS // (width * (len(self._outputs) + len(self._hidden))))
        inputs, winners = with_bias(X), []
        for start in range(0, len(chosen), block):
            hidden, output = self._trained(chosen[start : start + block])
            layer = np.ones((len(hidden), len(self._hidden) + 1, len(X)), X.dtype)
            layer[:, :-1] = activate(hidden @ inputs, self._descent.is_logistic)
            winners.append((output @ layer).argmax(axis=1))
        return self._outputs[np.concatenate(winners)]

    def _trained(self, chosen: Mask) -> tuple[Floats, Floats]:
        descent, rng = self._descent, np.random.default_rng(self._seed)
        problem = Subproblem(self._train, self._train[:0], self._outputs)
        error = error_on(descent, [problem], len(self._hidden), rng, chosen=chosen)
        hidden, output = error.layers(error.weights)
        hidden[:], output[:] = self._hidden, self._output
        rprop = Rprop(error.weights, _FIRST_STEP)
        for _ in range(self._epochs):
            error.epoch()
            take_step(descent, error, rprop)
        return hidden, output

    def count_passes(self, chosen: Mask, n_scored: int) -> None:
        """Count the passes that the method needs, to train on `chosen` and score the networks.

        Lockstep also computes the patterns that a network did not choose, but it discards them.
        """
        passes = self._epochs * int(chosen.sum()) + n_scored
        count_passes(passes, self._hidden.size + self._output.size)
