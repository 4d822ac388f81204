"""Constructive backpropagation (Lehtokangas, 1999; thesis appendix A)."""

from dataclasses import replace

import numpy as np

from rpht_bench.arrays import Indices, Patterns, Rng
from rpht_bench.learners.classification.network.backpropagation import SquaredError
from rpht_bench.learners.classification.network.descent import Descent, error_on, minimise
from rpht_bench.learners.classification.network.perceptron import (
    Network,
    starting_biases,
    starting_outputs,
    starting_weights,
)
from rpht_bench.learners.core.parameters import param


class Growth(Descent):
    """The parameters of CBP."""

    max_hidden_units: int = param(100, "most units that CBP adds", low=0, high=10_000)
    unit_patience: int = param(5, "CBP stops after this many units with no gain", low=1)
    direct_connections: bool = param(True, "CBP joins the inputs to the outputs too (appendix A)")


def grow(
    growth: Growth, train: Patterns, validation: Patterns, outputs: Indices, rng: Rng
) -> Network:
    """Train a network with no hidden unit, then add, train and freeze one at a time.

    The network is cut back to the size at which its validation error was least.
    """

    def train_and_judge(error: SquaredError) -> tuple[list[float], float]:
        curve, validation_error = minimise(growth, error)
        return curve, validation_error if len(validation) else curve[-1]

    n_features, spread = train.X.shape[1], growth.initial_range
    connected = n_features if growth.direct_connections else 0
    visible = (Patterns(part.X[:, :connected], part.y) for part in (train, validation))
    error = error_on(growth, *visible, outputs=outputs, units=0, rng=rng)
    error.output[:, -1] = starting_biases(train, outputs, spread, rng)
    curve, least = train_and_judge(error)
    linear = Network(
        hidden=np.empty((0, n_features + 1), train.X.dtype),
        output=np.zeros((len(outputs), 1), train.X.dtype),
        classes=outputs,
        direct=np.pad(error.output, [(0, 0), (n_features - connected, 0)]),
        logistic=growth.activation == "logistic",
    )

    error = error_on(growth, train, validation, outputs=outputs, units=1, rng=rng, frozen=linear)
    hidden = np.empty((growth.max_hidden_units, n_features + 1), train.X.dtype)
    output = np.empty((growth.max_hidden_units, len(outputs), 2), train.X.dtype)
    size, epochs = 0, len(curve)
    for unit in range(growth.max_hidden_units):
        error.hidden[:] = starting_weights(1, n_features + 1, spread, rng)
        error.output[:] = starting_outputs(len(outputs), 1, spread, rng)
        unit_curve, judged = train_and_judge(error)
        error.freeze(Network(error.hidden, error.output, outputs, logistic=linear.logistic))
        hidden[unit], output[unit] = error.hidden, error.output
        curve += unit_curve
        if judged < least - growth.min_gain * (len(validation) or len(train)):
            size, epochs, least = unit + 1, len(curve), judged
        elif unit + 1 - size >= growth.unit_patience:
            break

    weights, biases = output[:size].T
    joined = np.column_stack([weights, biases.sum(axis=1)])
    return replace(linear, hidden=hidden[:size].copy(), output=joined, curve=curve[:epochs])


def solve(
    growth: Growth, train: Patterns, validation: Patterns, outputs: Indices, rng: Rng
) -> Network:
    """As `grow`, but patterns that are all of one class need no training."""
    if not np.ptp(train.y):
        return Network.constant(train.X.shape[1], train.y[:1])
    return grow(growth, train, validation, outputs, rng)
