"""A learned map of the inputs: a gate on each, then a linear map plus a layer of ReLU units."""

from typing import NamedTuple

import numpy as np

from rpht_bench.arrays import Floats, Rng
from rpht_bench.learners.plus.prepared import in_chunks


class Embedding(NamedTuple):
    """x ↦ g·direct + relu(g·hidden + bias)·output, where g = x ∘ gates."""

    gates: Floats  # (features,)
    direct: Floats  # (features, outputs)
    hidden: Floats  # (features, units)
    bias: Floats  # (units,)
    output: Floats  # (units, outputs)

    @classmethod
    def random(cls, spread: Floats, units: int, outputs: int, rng: Rng) -> "Embedding":
        """Weights that give a sum of unit variance, from inputs whose deviations are `spread`."""

        def normal(sd: float, *shape: int) -> Floats:
            return rng.normal(0, sd, shape).astype(spread.dtype)

        sd = 1 / max(1, float(np.linalg.norm(spread)))
        return cls(
            gates=np.ones_like(spread),
            direct=normal(sd, len(spread), outputs),
            hidden=normal(sd, len(spread), units),
            bias=normal(0.3, units),
            output=normal(0.5 / np.sqrt(units), units, outputs),
        )

    def __call__(self, X: Floats) -> Floats:
        return in_chunks(lambda chunk: self.forward(chunk)[0], X)

    def copy(self) -> "Embedding":
        return Embedding(*(weights.copy() for weights in self))

    def forward(self, X: Floats) -> tuple[Floats, Floats]:
        """The outputs, and the hidden units' activity."""
        gated = X * self.gates
        activity = gated @ self.hidden
        activity += self.bias
        np.maximum(activity, 0, out=activity)
        return gated @ self.direct + activity @ self.output, activity

    def backward(self, X: Floats, activity: Floats, at_outputs: Floats) -> "Embedding":
        """A loss's gradient for each weight, from its gradient `at_outputs`."""
        at_units = at_outputs @ self.output.T
        at_units *= activity > 0
        direct, hidden = X.T @ at_outputs, X.T @ at_units
        return Embedding(
            gates=(direct * self.direct).sum(axis=1) + (hidden * self.hidden).sum(axis=1),
            direct=direct * self.gates[:, None],
            hidden=hidden * self.gates[:, None],
            bias=at_units.sum(axis=0),
            output=activity.T @ at_outputs,
        )
