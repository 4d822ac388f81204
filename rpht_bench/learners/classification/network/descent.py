"""Gradient descent with the early stopping of thesis appendix C."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Literal

import numpy as np

from rpht_bench.arrays import Floats, Indices, Mask, Patterns, Rng
from rpht_bench.learners.classification.network.backpropagation import Batches, SquaredError
from rpht_bench.learners.classification.network.perceptron import Activation, Network
from rpht_bench.learners.core.parameters import param


class Descent(Activation):
    """The parameters of local training."""

    optimizer: Literal["rprop", "gd"] = param("rprop", "Rprop, or the thesis's plain descent")
    learning_rate: float = param(0.01, "rate, or Rprop's first step (Table 3.3)", low=1e-9, high=1)
    batch_size: int | None = param(None, "patterns in a step of plain descent; all if null", low=1)
    flat_spot: float = param(0.1, "added to the sigmoid's slope under Rprop", low=0, high=1)
    initial_range: float | None = param(
        None,
        "weights start within ± this; if null, scaled, with biases at the log odds",
        low=0,
        high=1000,
    )
    generalization_loss: float = param(1.5, "stop at this rise in total error (Table 3.3)", low=0)
    stagnation_epochs: int = param(25, "stop after this many with no gain (Table 3.3)", low=1)
    min_gain: float = param(1e-4, "fall in squared error per pattern that is a gain", low=0)
    max_epochs: int = param(500, "most epochs of one descent", low=1)

    @property
    def batch(self) -> int | None:
        """Rprop goes by the signs of the whole gradient, so it never takes batches."""
        return self.batch_size if self.optimizer == "gd" else None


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


def error_on(
    descent: Descent,
    train: Patterns,
    validation: Patterns,
    *,
    outputs: Indices,
    units: int,
    rng: Rng,
    chosen: Mask | None = None,
    frozen: Network | None = None,
) -> SquaredError:
    """The error that `descent` minimises. Batches keep one shuffled order for every epoch."""
    if descent.batch:
        order = rng.permutation(len(train))
        train, chosen = train[order], None if chosen is None else chosen[:, order]
    return SquaredError(
        train,
        validation,
        outputs,
        units,
        flat_spot=descent.flat_spot if descent.optimizer == "rprop" else 0,
        logistic=descent.activation == "logistic",
        batches=Batches(descent.batch, descent.learning_rate) if descent.batch else None,
        frozen=frozen,
        chosen=chosen,
    )


def epochs_of(
    descent: Descent, error: SquaredError, first_step: float
) -> Iterator[tuple[float, float]]:
    """Move `error.weights` on without end, giving their training and validation error."""
    rprop = Rprop(error.weights, first_step) if descent.optimizer == "rprop" else None
    while True:
        yield error.epoch()
        if rprop:
            rprop.step(error.gradient)
        elif not descent.batch:  # batches have taken their steps
            error.weights -= descent.learning_rate * error.gradient


def minimise(descent: Descent, error: SquaredError) -> tuple[list[float], float]:
    """Leave `error.weights` where the total error was least.

    Returns the training error by epoch up to there, and the validation error there.
    """
    least_gain = descent.min_gain * error.n_patterns
    best, best_epoch, best_validation, least = error.weights.copy(), 0, 0.0, np.inf
    progress_epoch, progress_total = 0, np.inf
    curve = []
    epochs = islice(epochs_of(descent, error, descent.learning_rate), descent.max_epochs)
    for epoch, (training, validation) in enumerate(epochs):
        curve.append(training)
        total = training + validation
        if total < least:
            best[:] = error.weights
            best_epoch, best_validation, least = epoch, validation, total
        if total < progress_total - least_gain:
            progress_epoch, progress_total = epoch, total
        stagnant = epoch - progress_epoch >= descent.stagnation_epochs
        if stagnant or total - least > descent.generalization_loss * least:
            break
    error.weights[:] = best
    return curve[: best_epoch + 1], best_validation


def backpropagate(
    descent: Descent, network: Network, train: Patterns, validation: Patterns, rng: Rng
) -> Network:
    """Train all of a network's weights."""
    error = error_on(
        descent, train, validation, outputs=network.classes, units=network.units, rng=rng
    )
    error.hidden[:], error.output[:] = network.hidden, network.output
    curve, _ = minimise(descent, error)
    return replace(network, hidden=error.hidden, output=error.output, curve=curve)
