"""The patterns of one network or of many, laid out as columns for `SquaredError`."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rpht_bench.arrays import Floats, Indices, Patterns
from rpht_bench.learners.classification.network.perceptron import with_bias


class Subproblem(NamedTuple):
    """What one network has to learn."""

    train: Patterns
    validation: Patterns
    classes: Indices  # the class of each output


class Columns(NamedTuple):
    """Inputs and targets, with a column for each pattern.

    A network with fewer patterns or outputs than the others is padded with zeros, in the row of
    biases too. Its outputs are zero there, as its targets are, so padding adds no error.
    """

    inputs: Floats  # (features + 1, patterns) if shared, or else (networks, features + 1, patterns)
    targets: Floats  # (networks, outputs, patterns), ±1
    frozen: Floats | None  # shaped as `targets`: half the logits that frozen weights contribute
    lengths: Indices  # of each network's patterns, before padding

    @classmethod
    def of(
        cls, parts: Sequence[Patterns], classes: Sequence[Indices], frozen: bool = False
    ) -> "Columns":
        """Lay out each network's patterns. Networks that are given the same object share it."""
        lengths, dtype = np.array([len(part) for part in parts]), parts[0].X.dtype
        targets = np.zeros((len(parts), max(map(len, classes)), lengths.max()), dtype)
        for rows, part, outputs in zip(targets, parts, classes, strict=True):
            rows[: len(outputs), : len(part)] = 2 * (part.y == outputs[:, None]).astype(dtype) - 1
        if all(part is parts[0] for part in parts):
            inputs = with_bias(parts[0].X)
        else:
            inputs = np.zeros((len(parts), parts[0].X.shape[1] + 1, lengths.max()), dtype)
            for rows, part in zip(inputs, parts, strict=True):
                rows[:, : len(part)] = with_bias(part.X)
        return cls(inputs, targets, np.zeros_like(targets) if frozen else None, lengths)

    @property
    def width(self) -> int:
        return self.targets.shape[-1]

    def inputs_of(self, network: int) -> Floats:
        """Return one network's inputs, without padding."""
        inputs = self.inputs if self.inputs.ndim == 2 else self.inputs[network]
        return inputs[:, : self.lengths[network]]

    def take(self, networks: list[int]) -> "Columns":
        """Return the columns of these networks, with no more padding than they need."""
        width = self.lengths[networks].max()
        if self.inputs.ndim == 2 or len(networks) == 1:
            inputs = self.inputs_of(networks[0])
        else:
            inputs = self.inputs[networks, :, :width]
        frozen = None if self.frozen is None else self.frozen[networks, :, :width]
        return Columns(inputs, self.targets[networks, :, :width], frozen, self.lengths[networks])
