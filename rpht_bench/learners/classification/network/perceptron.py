"""A three-layer perceptron: tanh hidden units, and a sigmoid output for each class it knows.

Arrays are float32, laid out (units, patterns). The last column of a weight matrix is the bias.
"""

from dataclasses import dataclass, field

import numpy as np

from rpht_bench.learners.core.arrays import Floats, Indices, Patterns, Rng


@dataclass(frozen=True)
class Network:
    hidden: Floats  # (units, features + 1)
    output: Floats  # (outputs, units + 1)
    classes: Indices  # the class of each output
    direct: Floats | None = None  # (outputs, features + 1): connections that skip the hidden layer
    curve: list[float] = field(default_factory=list)  # summed squared training error, by epoch

    @classmethod
    def random(cls, train: Patterns, units: int, rng: Rng) -> "Network":
        classes = np.unique(train.y)
        output = random_weights(len(classes), units + 1, rng)
        output[:, -1] = log_odds(train, classes)
        return cls(random_weights(units, train.X.shape[1] + 1, rng), output, classes)

    @classmethod
    def constant(cls, n_features: int, classes: Indices) -> "Network":
        """For patterns of one class, where there is nothing to learn."""
        certain = np.full((1, 1), 20, np.float32)
        return cls(np.empty((0, n_features + 1), np.float32), certain, classes, curve=[0.0])

    @property
    def units(self) -> int:
        return len(self.hidden)

    def logits(self, inputs: Floats) -> Floats:
        """Outputs before the sigmoid (outputs, patterns), for inputs made by `with_bias`."""
        logits = self.output[:, :-1] @ np.tanh(self.hidden @ inputs) + self.output[:, -1:]
        return logits if self.direct is None else logits + self.direct @ inputs

    def scores(self, X: Floats, n_classes: int) -> Floats:
        """Outputs (patterns, n_classes); zero for a class that has no output here."""
        # In float64, so that two outputs near one are still told apart.
        logits = self.logits(with_bias(X)).T.astype(np.float64)
        scores = np.zeros((len(X), n_classes))
        scores[:, self.classes] = 1 / (1 + np.exp(-np.maximum(logits, -700)))
        return scores


def with_bias(X: Floats) -> Floats:
    """Patterns as columns, over a row of ones: (features + 1, patterns)."""
    inputs = np.ones((X.shape[1] + 1, len(X)), dtype=X.dtype)
    inputs[:-1] = X.T
    return inputs


def random_weights(units: int, fan_in: int, rng: Rng) -> Floats:
    """Uniform weights that give standardised inputs a sum of unit variance."""
    return (rng.uniform(-1, 1, (units, fan_in)) * np.sqrt(3 / fan_in)).astype(np.float32)


def log_odds(train: Patterns, classes: Indices) -> Floats:
    """Output biases to start from. From zero, descent drives all outputs flat before they learn."""
    counts = (train.y == classes[:, None]).sum(axis=1)
    return np.log((counts + 1) / (len(train) - counts + 1))


def curve_in_series(curves: list[list[float]], divisor: float) -> list[float]:
    """The summed error of modules trained in turn, each at its first error until its turn."""
    total = sum(curve[0] for curve in curves if curve)
    joined: list[float] = []
    for curve in filter(None, curves):
        joined += [(total - curve[0] + error) / divisor for error in curve]
        total += curve[-1] - curve[0]
    return joined
