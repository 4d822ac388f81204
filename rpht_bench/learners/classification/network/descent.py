"""Full-batch gradient descent with the early stopping of thesis appendix C."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from rpht_bench.learners.classification.network.backpropagation import SquaredError
from rpht_bench.learners.classification.network.perceptron import Network
from rpht_bench.learners.core.arrays import Floats, Indices, Patterns


class Rprop:
    """Riedmiller and Braun's rule, without backtracking: w ← w − sign(g)·step.

    Each weight's step grows by 1.2 while its gradient keeps its sign, and halves when it flips.
    """

    def __init__(self, weights: Floats, first_step: float) -> None:
        self._weights, self._steps = weights, np.full_like(weights, first_step)
        self._previous = np.zeros(weights.shape, np.intp)
        self._factors = np.array([1, 1.2, 0.5], weights.dtype)  # by sign × previous: 0, 1, −1
        self._least, self._most = np.full((), 1e-8, weights.dtype), np.ones((), weights.dtype)

    def step(self, gradient: Floats) -> None:
        signs, steps = np.sign(gradient), self._steps
        whole = signs.astype(np.intp)
        steps *= self._factors[whole * self._previous]
        np.minimum(np.maximum(steps, self._least, out=steps), self._most, out=steps)
        self._weights -= signs * steps
        self._previous = whole


class PlainDescent:
    """w ← w − rate·g, on the gradient summed over all patterns."""

    def __init__(self, weights: Floats, rate: float) -> None:
        self._weights, self._rate = weights, rate

    def step(self, gradient: Floats) -> None:
        self._weights -= self._rate * gradient


@dataclass(frozen=True)
class Descent:
    optimizer: Literal["rprop", "gd"]
    learning_rate: float
    generalization_loss: float
    stagnation_epochs: int
    min_gain: float
    max_epochs: int
    flat_spot: float

    def error(
        self, train: Patterns, validation: Patterns, classes: Indices, units: int
    ) -> SquaredError:
        flat_spot = self.flat_spot if self.optimizer == "rprop" else 0
        return SquaredError(train, validation, classes, units, flat_spot)

    def minimise(self, error: SquaredError) -> tuple[list[float], float]:
        """Leave `error.weights` where the total error was least.

        Returns the training error by epoch up to there, and the validation error there.
        """
        rule = Rprop if self.optimizer == "rprop" else PlainDescent
        step = rule(error.weights, self.learning_rate).step
        least_gain = self.min_gain * error.n_patterns
        best, best_epoch, best_validation, least = error.weights.copy(), 0, 0.0, np.inf
        progress_epoch, progress_total = 0, np.inf
        curve = []
        for epoch in range(self.max_epochs):
            training, validation = error.evaluate()
            curve.append(training)
            total = training + validation
            if total < least:
                best[:], best_epoch, best_validation, least = (
                    error.weights,
                    epoch,
                    validation,
                    total,
                )
            if total < progress_total - least_gain:
                progress_epoch, progress_total = epoch, total
            stagnant = epoch - progress_epoch >= self.stagnation_epochs
            if stagnant or total - least > self.generalization_loss * least:
                break
            step(error.gradient)
        error.weights[:] = best
        return curve[: best_epoch + 1], best_validation

    def train(self, network: Network, train: Patterns, validation: Patterns) -> Network:
        """Backpropagation through all of a network's weights."""
        error = self.error(train, validation, network.classes, network.units)
        error.hidden[:], error.output[:] = network.hidden, network.output
        curve, _ = self.minimise(error)
        return replace(network, hidden=error.hidden, output=error.output, curve=curve)
