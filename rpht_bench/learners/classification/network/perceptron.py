"""A three-layer perceptron: one hidden layer, and a sigmoid output for each class it knows.

Arrays are float32, laid out (units, patterns). The last column of a weight matrix is the bias.
"""

from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np

from rpht_bench.arrays import Floats, Indices, Patterns, Rng
from rpht_bench.learners.core.parameters import Parameters, param


class Activation(Parameters):
    """The parameter that all networks share, whether they are trained or evolved."""

    activation: Literal["tanh", "logistic"] = param("tanh", "function of the hidden units")

    @property
    def is_logistic(self) -> bool:
        return self.activation == "logistic"


class Subnetworks(Parameters):
    """The parameter of the methods that train a network on each subset of the patterns."""

    all_outputs: bool = param(False, "a subset's network has outputs for classes that it lacks too")


@dataclass(frozen=True)
class Network:
    """The weights of one network, and the training curve that led to them."""

    hidden: Floats  # (units, features + 1)
    output: Floats  # (outputs, units + 1)
    classes: Indices  # the class of each output
    direct: Floats | None = None  # (outputs, features + 1): connections that skip the hidden layer
    curve: list[float] = field(default_factory=list)  # summed squared training error, by epoch
    logistic: bool = False  # of the hidden units; tanh otherwise

    @classmethod
    def constant(cls, n_features: int, classes: Indices) -> "Network":
        """Return a network that always predicts one class, where there is nothing to learn."""
        certain = np.full((1, 1), 20, np.float32)
        return cls(np.empty((0, n_features + 1), np.float32), certain, classes, curve=[0.0])

    @property
    def units(self) -> int:
        return len(self.hidden)

    @property
    def n_weights(self) -> int:
        return (
            self.hidden.size + self.output.size + (0 if self.direct is None else self.direct.size)
        )

    def with_outputs(self, classes: Indices) -> "Network":
        return replace(self, output=self.output[np.isin(self.classes, classes)], classes=classes)

    def logits(self, inputs: Floats) -> Floats:
        """Return the outputs before the sigmoid (outputs, patterns), for `with_bias` inputs."""
        layer = activate(self.hidden @ inputs, self.logistic)
        logits = self.output[:, :-1] @ layer + self.output[:, -1:]
        return logits if self.direct is None else logits + self.direct @ inputs

    def scores(self, X: Floats, n_classes: int) -> Floats:
        """Return the outputs (patterns, n_classes), and zero for a class that has no output."""
        # In float64, so that two outputs near one are still told apart.
        logits = self.logits(with_bias(X.astype(np.float32, copy=False))).T.astype(np.float64)
        scores = np.zeros((len(X), n_classes))
        scores[:, self.classes] = 1 / (1 + np.exp(-np.maximum(logits, -700)))
        return scores


def with_bias(X: Floats) -> Floats:
    """Lay patterns out as columns over a row of ones: (features + 1, patterns)."""
    inputs = np.ones((X.shape[1] + 1, len(X)), dtype=X.dtype)
    inputs[:-1] = X.T
    return inputs


def activate(sums: Floats, logistic: bool) -> Floats:
    """Apply the hidden units' activation, in place."""
    if not logistic:
        return np.tanh(sums, sums)
    sums *= 0.5
    np.tanh(sums, sums)
    sums += 1
    sums *= 0.5
    return sums


def starting_weights(units: int, fan_in: int, spread: float | None, rng: Rng) -> Floats:
    """Draw weights within ± `spread`, or else so that standardised inputs sum to unit variance."""
    spread = np.sqrt(3 / fan_in) if spread is None else spread
    return (rng.uniform(-1, 1, (units, fan_in)) * spread).astype(np.float32)


def nguyen_widrow_unit(low: Floats, high: Floats, logistic: bool, rng: Rng) -> Floats:
    """Draw a hidden unit whose sloping part crosses the inputs' range, `low` to `high`.

    This is Nguyen and Widrow's rule for a layer of one unit. An input whose range is under ±1 is
    not magnified, since a constant one would get an infinite weight.
    """
    length = 0.7 * (4 if logistic else 2)  # 4 and 2 are the half-widths of the sloping part
    weights = rng.uniform(-1, 1, len(low))
    weights *= length / np.linalg.norm(weights) / np.maximum((high - low) / 2, 1)
    bias = rng.uniform(-length, length) - weights @ (low + high) / 2
    return np.append(weights, bias)[None].astype(np.float32)


def starting_outputs(outputs: int, units: int, spread: float | None, rng: Rng) -> Floats:
    """Draw output weights within ± `spread`, or else make them zero. The biases are zero."""
    weights = np.zeros((outputs, units + 1), np.float32)
    if spread is not None:
        weights[:, :-1] = starting_weights(outputs, units, spread, rng)
    return weights


def starting_biases(train: Patterns, classes: Indices, spread: float | None, rng: Rng) -> Floats:
    """Draw output biases within ± `spread`, or else use each class's log odds.

    From biases of zero, Rprop drives every output flat before it learns anything.
    """
    if spread is not None:
        return starting_weights(1, len(classes), spread, rng)[0]
    counts = (train.y == classes[:, None]).sum(axis=1)
    return np.log((counts + 1) / (len(train) - counts + 1))


def curve_in_series(curves: list[list[float]], divisor: float) -> list[float]:
    """Join the training curves of modules into one, as if they had been trained in turn.

    A module adds its first error to the total until its turn comes, and its last error afterwards.
    """
    total = sum(curve[0] for curve in curves if curve)
    joined: list[float] = []
    for curve in filter(None, curves):
        joined += [(total - curve[0] + error) / divisor for error in curve]
        total += curve[-1] - curve[0]
    return joined
