"""A network's squared error and its gradient: the inner loop of all local training.

With t = tanh(z/2) and targets s = ±1, the sigmoid of z is (1 + t)/2, so that

    ‖d − o‖² = Σ(t − s)²/4    and    ∂(‖d − o‖²/2)/∂z = (t − s)(1 − t²)/8.

That slope vanishes where an output is saturated and wrong. `flat_spot` is added to the sigmoid's
derivative (Fahlman, 1988), which is to descend on `flat_spot` × cross-entropy as well.

Patterns are cut into blocks that stay in cache, and an epoch allocates no arrays.
"""

from typing import NamedTuple

import numpy as np

from rpht_bench.learners.classification.network.perceptron import with_bias
from rpht_bench.learners.core.arrays import Floats, Indices, Patterns, aligned

_BLOCK_CELLS = 75_000  # (outputs + units) × patterns


class _Block(NamedTuple):
    inputs: Floats  # (features + 1, patterns)
    targets: Floats  # (outputs, patterns), ±1
    frozen: Floats | None  # half of the logits that frozen weights contribute
    layer: Floats  # what feeds the outputs: the hidden units over a row of ones, or the inputs
    units: Floats  # the hidden units' rows of `layer`
    slopes: Floats  # scratch, shaped as `units`
    outputs: Floats  # scratch, shaped as `targets`
    errors: Floats  # likewise


class SquaredError:
    """The error of `weights`, a flat vector of which `hidden` and `output` are views.

    With no hidden units, `output` is (outputs, features + 1) and reads the inputs directly.
    """

    def __init__(
        self, train: Patterns, validation: Patterns, classes: Indices, units: int, flat_spot: float
    ) -> None:
        dtype, fan_in = train.X.dtype, train.X.shape[1] + 1
        self.n_patterns = len(train) + len(validation)
        self._classes, self._units = classes, units
        self._shapes = (units, fan_in), (len(classes), units + 1 if units else fan_in)
        self.weights = np.zeros(sum(rows * columns for rows, columns in self._shapes), dtype)
        self.hidden, self.output = self._unpack(self.weights)
        self._half_output = np.empty_like(self.output)
        self._one, self._half = np.ones((), dtype), np.full((), 0.5, dtype)
        self._raised_one = np.full((), 1 + 4 * flat_spot, dtype)

        width = 64 * max(1, _BLOCK_CELLS // (len(classes) + units) // 64)
        cells = (len(classes) + units) * min(width, self.n_patterns)
        self._scratch = [aligned(np.empty(cells, dtype)) for _ in range(3)]
        self._train, self._validation = self._blocks(train, width), self._blocks(validation, width)
        self._gradients = np.empty((len(self._train), len(self.weights)), dtype)
        self._gradient_views = [self._unpack(row) for row in self._gradients]
        self._eighths = np.full(len(self._train), 1 / 8, dtype)
        self.gradient = np.empty_like(self.weights)  # of half the summed training error

    def evaluate(self) -> tuple[float, float]:
        """Fill in `gradient`, and return Σ‖d − o‖² over the training and the validation set."""
        np.multiply(self.output, self._half, self._half_output)
        training = validation = 0.0
        for block, gradients in zip(self._train, self._gradient_views, strict=True):
            training += self._forward(block)
            self._backward(block, *gradients)
        for block in self._validation:
            validation += self._forward(block)
        self._eighths.dot(self._gradients, self.gradient)
        return training / 4, validation / 4

    def freeze(self, hidden: Floats, output: Floats) -> None:
        """From now on, add to every logit what these weights contribute."""
        for blocks in (self._train, self._validation):
            for i, block in enumerate(blocks):
                if len(hidden):
                    logits = output[:, :-1] @ np.tanh(hidden @ block.inputs) + output[:, -1:]
                else:
                    logits = output @ block.inputs
                frozen = logits / 2 if block.frozen is None else block.frozen + logits / 2
                blocks[i] = block._replace(frozen=aligned(frozen))

    def _forward(self, block: _Block) -> float:
        inputs, targets, frozen, layer, units, _, outputs, errors = block
        if self._units:
            np.tanh(self.hidden.dot(inputs, units), units)
        self._half_output.dot(layer, outputs)
        if frozen is not None:
            np.add(outputs, frozen, outputs)
        np.subtract(np.tanh(outputs, outputs), targets, errors)
        return float((flat := errors.ravel()).dot(flat))

    def _backward(self, block: _Block, hidden_gradient: Floats, output_gradient: Floats) -> None:
        inputs, _, _, layer, units, slopes, outputs, errors = block
        np.subtract(self._raised_one, np.square(outputs, outputs), outputs)
        deltas = np.multiply(errors, outputs, outputs)
        if self._units == 1:  # two matrix-vector products beat one narrow matrix product
            output_gradient[:, 0] = deltas.dot(layer[0])
            output_gradient[:, 1] = deltas.dot(layer[1])
        else:
            deltas.dot(layer.T, output_gradient)
        if self._units:
            np.subtract(self._one, np.square(units, slopes), slopes)
            np.multiply(self.output[:, :-1].T.dot(deltas, units), slopes, slopes)
            slopes.dot(inputs.T, hidden_gradient)

    def _unpack(self, flat: Floats) -> tuple[Floats, Floats]:
        hidden, output = self._shapes
        cut = hidden[0] * hidden[1]
        return flat[:cut].reshape(hidden), flat[cut:].reshape(output)

    def _blocks(self, patterns: Patterns, width: int) -> list[_Block]:
        return [self._block(patterns[i : i + width]) for i in range(0, len(patterns), width)]

    def _block(self, patterns: Patterns) -> _Block:
        def scratch(slot: int, rows: int) -> Floats:
            return self._scratch[slot][: rows * len(patterns)].reshape(rows, len(patterns))

        inputs, n_outputs = with_bias(patterns.X), len(self._classes)
        targets = 2 * (patterns.y == self._classes[:, None]).astype(inputs.dtype) - 1
        layer = np.ones((self._units + 1, len(patterns)), inputs.dtype) if self._units else inputs
        spaces = scratch(0, self._units), scratch(1, n_outputs), scratch(2, n_outputs)
        return _Block(inputs, aligned(targets), None, layer, layer[: self._units], *spaces)
