"""Constructive backpropagation (Lehtokangas, 1999; thesis appendix A)."""

from dataclasses import dataclass

import numpy as np

from rpht_bench.learners.classification.network.backpropagation import SquaredError
from rpht_bench.learners.classification.network.descent import Descent
from rpht_bench.learners.classification.network.perceptron import Network, log_odds, random_weights
from rpht_bench.learners.core.arrays import Indices, Patterns, Rng


@dataclass(frozen=True)
class Growth:
    descent: Descent
    max_units: int
    patience: int

    def grow(self, train: Patterns, validation: Patterns, classes: Indices, rng: Rng) -> Network:
        """Train direct connections, then add, train and freeze one hidden unit at a time.

        The network is cut back to the size at which its validation error was least.
        """
        linear = self.descent.error(train, validation, classes, units=0)
        linear.output[:, -1] = log_odds(train, classes)
        curve, least = self._train(linear, validation)

        error = self.descent.error(train, validation, classes, units=1)
        error.freeze(linear.hidden, linear.output)
        hidden = np.empty((self.max_units, linear.output.shape[1]), train.X.dtype)
        output = np.empty((self.max_units, len(classes), 2), train.X.dtype)
        size, epochs = 0, len(curve)
        for unit in range(self.max_units):
            error.hidden[:], error.output[:] = random_weights(1, hidden.shape[1], rng), 0
            unit_curve, judged = self._train(error, validation)
            error.freeze(error.hidden, error.output)
            hidden[unit], output[unit] = error.hidden, error.output
            curve += unit_curve
            if judged < least - self.descent.min_gain * (len(validation) or len(train)):
                size, epochs, least = unit + 1, len(curve), judged
            elif unit + 1 - size >= self.patience:
                break

        weights, biases = output[:size].T
        joined = np.column_stack([weights, biases.sum(axis=1)])
        return Network(hidden[:size].copy(), joined, classes, linear.output, curve[:epochs])

    def _train(self, error: SquaredError, validation: Patterns) -> tuple[list[float], float]:
        """The training curve, and the error to judge by: training's, if nothing validates."""
        curve, validation_error = self.descent.minimise(error)
        return curve, validation_error if len(validation) else curve[-1]
