"""The squared error of networks and its gradient: the inner loop of all local training.

With t = tanh(z/2) and targets s = ±1, the sigmoid of z is (1 + t)/2, so that

    ‖d − o‖² = Σ(t − s)²/4    and    ∂(‖d − o‖²/2)/∂z = (t − s)(1 − t²)/8.

That slope vanishes where an output is saturated and wrong. `flat_spot` is added to the sigmoid's
derivative (Fahlman, 1988), which is to descend on `flat_spot` × cross-entropy as well. Logistic
hidden units use the same identity, and their layer is stored doubled, as 1 + t. The factors of one
half go into the weights while an epoch runs, and the inputs are doubled to match. Powers of two
change no digit.

Patterns are cut into blocks that stay in cache. The arithmetic of a block takes about as long as
Python's overhead for its calls. So an epoch is laid out once, as a list of numpy calls on fixed
arrays. Small networks share those calls, which is called training in lockstep.
"""

import operator
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from math import prod
from typing import NamedTuple, TypeAlias

import numpy as np
from scipy.linalg import get_blas_funcs

from rpht_bench.arrays import Floats, Mask, aligned
from rpht_bench.learners.classification.network.columns import Columns
from rpht_bench.learners.classification.network.perceptron import Network

Call: TypeAlias = Callable[[], object]

_BLOCK_CELLS = 75_000  # networks × (outputs + units) × patterns


class Batches(NamedTuple):
    """Plain descent at `rate`, on the gradient summed over `size` patterns at a time."""

    size: int
    rate: float


class _Block(NamedTuple):
    """Some of the patterns, and their scratch space. A single network has no first axis."""

    source: Columns
    cut: slice  # of the source's patterns
    inputs: Floats  # (features + 1, patterns)
    targets: Floats  # (outputs, patterns)
    frozen: Floats | None
    layer: Floats  # what feeds the outputs: the hidden units over a row of biases, or the inputs
    tanhs: Floats  # t of each hidden unit; for tanh units, their rows of `layer`
    slopes: Floats  # 1 − t² of each hidden unit
    outputs: Floats  # `slopes` follows it in memory
    errors: Floats


class SquaredError:
    """The error of each row of `weights`, which holds one network's layers (see `layers`).

    With no hidden units, the outputs read the inputs directly. With `chosen` (networks, training
    patterns), there is a network for each row, which descends on those patterns alone, and the
    errors are not measured.
    """

    def __init__(
        self,
        train: Columns,
        validation: Columns,
        units: int,
        flat_spot: float = 0,
        *,
        logistic: bool = False,
        batches: Batches | None = None,
        chosen: Mask | None = None,
    ) -> None:
        self.train, self.validation, self.units = train, validation, units
        self._flat_spot, self._logistic, self._batches = flat_spot, logistic, batches
        dtype, fan_in = train.inputs.dtype, train.inputs.shape[-2]
        count, n_outputs, _ = train.targets.shape
        width = 64 * max(1, _BLOCK_CELLS // (count * (n_outputs + units)) // 64)
        if chosen is not None:
            count = len(chosen)
        self._networks = (count,) if count > 1 else ()
        self._dot: Callable[..., Floats] = np.matmul if self._networks else np.ndarray.dot
        self._gain = 2 if logistic and units else 1
        self._one, self._raised_one = np.ones((), dtype), np.full((), 1 + 4 * flat_spot, dtype)

        self._shapes = (units, fan_in), (n_outputs, units + 1 if units else fan_in)
        self.weights = np.zeros((count, sum(map(prod, self._shapes))), dtype)
        self.gradient = np.empty_like(self.weights)  # of half the summed training error
        self._hidden, self._output = self.layers(self.weights.reshape(*self._networks, -1))
        self._scale = 0.5 / self._gain  # of the weights, while an epoch runs

        train_cuts = _cuts(train.width, batches.size if batches else width)
        validation_cuts = _cuts(validation.width, width)
        widest = max(cut.stop - cut.start for cut in train_cuts + validation_cuts)
        cells = count * (n_outputs + units) * widest
        self._scratch = [aligned(np.empty(cells, dtype)) for _ in range(2)]
        self._layers: dict[int, Floats] = {}  # scratch too, by width, as it keeps its last row
        self._blocks = [self._block(train, cut) for cut in train_cuts]
        self._blocks += [self._block(validation, cut) for cut in validation_cuts]

        self._totals = np.zeros((len(self._blocks), count), dtype)  # Σ(t − s)² of each block
        trains = np.arange(len(self._blocks)) < len(train_cuts)
        self._summing = np.array([trains, ~trains], dtype) / 4
        self._calls = list(self._epoch(len(train_cuts), chosen))

    def epoch(self) -> list[list[float]]:
        """Pass over the patterns, and return each network's Σ‖d − o‖² in training and validation.

        Without `batches` this fills in `gradient`. With them it takes a step after each, so a
        batch's error is that before its step, and the validation error that after the last.
        """
        deque(map(operator.call, self._calls), maxlen=0)  # faster than a `for` loop
        return self._summing.dot(self._totals).tolist()

    def layers(self, weights: Floats) -> tuple[Floats, Floats]:
        """View the last axis as hidden (units, features + 1) and output (outputs, units + 1)."""
        hidden, output = ((*weights.shape[:-1], *shape) for shape in self._shapes)
        cut = prod(self._shapes[0])
        return weights[..., :cut].reshape(hidden), weights[..., cut:].reshape(output)

    def freeze(self, row: int, network: Network) -> None:
        """Add the logits of `network` to those of the network in this row, from now on."""
        for columns in (self.train, self.validation):
            assert columns.frozen is not None
            logits = network.logits(columns.inputs_of(row))
            columns.frozen[row, : len(logits), : logits.shape[1]] += logits / 2
        for block in self._blocks:
            assert block.frozen is not None and block.source.frozen is not None
            block.frozen[row if self._networks else ...] = block.source.frozen[row, :, block.cut]

    def take(self, rows: list[int]) -> "SquaredError":
        """Return the error of these networks alone, with their present weights."""
        error = SquaredError(
            self.train.take(rows),
            self.validation.take(rows),
            self.units,
            self._flat_spot,
            logistic=self._logistic,
            batches=self._batches,
        )
        error.weights[:] = self.weights[rows]
        return error

    def _epoch(self, n_trained: int, chosen: Mask | None) -> Iterator[Call]:
        dtype, weights, batches = self.weights.dtype, self.weights.reshape(-1), self._batches
        scale, share = np.full((), self._scale, dtype), 1 / (8 * self._gain)
        gradients = np.empty((1 if batches else n_trained, len(weights)), dtype)
        add_multiple = get_blas_funcs("axpy", dtype=dtype)

        yield partial(np.multiply, weights, scale, weights)
        for i, block in enumerate(self._blocks[:n_trained]):
            gradient = gradients[0 if batches else i]
            yield from self._forward(block)
            if chosen is None:
                yield self._total(block.errors, i)
            yield from self._deltas(block, chosen)
            yield from self._backward(block, gradient)
            if batches:  # w ← w − rate·g
                step = -batches.rate * share * self._scale
                yield partial(add_multiple, gradient, weights, len(weights), step)
        if not batches:
            shares = np.full(n_trained, share, dtype)
            yield partial(shares.dot, gradients, self.gradient.reshape(-1))
        for i, block in enumerate(self._blocks[n_trained:], start=n_trained):
            # No backward pass needs these outputs, so the errors may overwrite them.
            yield from self._forward(block._replace(errors=block.outputs))
            yield self._total(block.outputs, i)
        yield partial(np.divide, weights, scale, weights)

    def _forward(self, block: _Block) -> Iterator[Call]:
        tanhs, outputs = block.tanhs, block.outputs
        if self.units:
            yield self._product(self._hidden, block.inputs, tanhs)
            yield partial(np.tanh, tanhs, tanhs)
        if self._gain == 2:
            is_padded = block.inputs.ndim == 3
            ones = aligned(block.inputs[:, -1:] / 2) if is_padded else self._one
            yield partial(np.add, tanhs, ones, block.layer[..., :-1, :])
        yield self._product(self._output, block.layer, outputs)
        if block.frozen is not None:
            yield partial(np.add, outputs, block.frozen, outputs)
        yield partial(np.tanh, outputs, outputs)
        yield partial(np.subtract, outputs, block.targets, block.errors)

    def _total(self, errors: Floats, index: int) -> Call:
        flat = errors.reshape(*self._networks, -1)
        if self._networks:
            return partial(np.vecdot, flat, flat, self._totals[index])
        return partial(flat.dot, flat, self._totals[index, 0, ...])

    def _deltas(self, block: _Block, chosen: Mask | None) -> Iterator[Call]:
        """Fill in `slopes`, and replace the outputs with (t − s)(1 − t² + 4 × `flat_spot`)."""
        deltas, slopes = block.outputs, block.slopes
        if block.tanhs is slopes and not self._flat_spot:  # both layers take the same two calls
            both = self._scratch[0][: deltas.size + slopes.size]
            yield partial(np.square, both, both)
            yield partial(np.subtract, self._one, both, both)
        else:
            yield partial(np.square, deltas, deltas)
            yield partial(np.subtract, self._raised_one, deltas, deltas)
            if self.units:
                yield partial(np.square, block.tanhs, slopes)
                yield partial(np.subtract, self._one, slopes, slopes)
        yield partial(np.multiply, block.errors, deltas, deltas)
        if chosen is not None:
            mask = chosen[:, block.cut].astype(deltas.dtype).reshape(*self._networks, 1, -1)
            yield partial(np.multiply, deltas, mask, deltas)

    def _backward(self, block: _Block, gradient: Floats) -> Iterator[Call]:
        """Fill `gradient` with 8 × `_gain` times the block's, by the unscaled weights."""
        deltas, layer = block.outputs, block.layer
        hidden_gradient, output_gradient = self.layers(gradient.reshape(*self._networks, -1))
        if self.units == 1 and not (self._batches or self._networks):
            # On a wide block, two matrix-vector products beat one narrow matrix product.
            for row, column in zip(layer, output_gradient.T, strict=True):
                product = np.empty_like(column)
                yield partial(deltas.dot, row, product)
                yield partial(np.copyto, column, product)
        else:
            yield self._product(deltas, layer.mT, output_gradient)
        if self.units:
            slopes, fed_back = block.slopes, layer[..., :-1, :]
            yield self._product(self._output[..., :-1].mT, deltas, fed_back)
            yield partial(np.multiply, fed_back, slopes, slopes)
            yield self._product(slopes, block.inputs.mT, hidden_gradient)

    def _product(self, left: Floats, right: Floats, out: Floats) -> Call:
        """Return the quickest call that writes `left @ right` to `out`."""
        if self._networks and left.shape[-1] == 1:
            return partial(np.multiply, left, right, out)
        if self._networks and left.shape[-2] == 1 and right.ndim == 2:
            return partial(np.matmul, left[:, 0], right, out[:, 0])  # one product for all networks
        return partial(self._dot, left, right, out)

    def _block(self, source: Columns, cut: slice) -> _Block:
        width, n_outputs = cut.stop - cut.start, source.targets.shape[1]
        networks = slice(None) if len(source.targets) > 1 else 0
        inputs = aligned(source.inputs[..., cut] * (2 if self.units else 1))
        layer = self._hidden_layer(inputs) if self.units else inputs
        outputs = self._space(0, n_outputs, width)
        slopes = self._space(0, self.units, width, start=outputs.size)
        return _Block(
            source=source,
            cut=cut,
            inputs=inputs,
            targets=aligned(source.targets[networks, :, cut]),
            frozen=None if source.frozen is None else aligned(source.frozen[networks, :, cut]),
            layer=layer,
            tanhs=slopes if self._gain == 2 else layer[..., :-1, :],
            slopes=slopes,
            outputs=outputs,
            errors=self._space(1, n_outputs, width),
        )

    def _hidden_layer(self, inputs: Floats) -> Floats:
        """Return space for the hidden units, over a row of biases that is zero in the padding."""
        width, is_padded = inputs.shape[-1], inputs.ndim == 3
        if is_padded or width not in self._layers:
            if self.units == 1 and self._networks:  # keep all the networks' units contiguous
                layer = aligned(np.empty((2, *self._networks, width), inputs.dtype)).swapaxes(0, 1)
            else:
                layer = aligned(np.empty((*self._networks, self.units + 1, width), inputs.dtype))
            layer[..., -1, :] = self._gain / 2 * inputs[..., -1, :]
            self._layers[width] = layer
        return self._layers[width]

    def _space(self, slot: int, rows: int, width: int, start: int = 0) -> Floats:
        """Return scratch space that every block uses in turn."""
        shape = *self._networks, rows, width
        return self._scratch[slot][start : start + prod(shape)].reshape(shape)


def _cuts(length: int, width: int) -> list[slice]:
    return [slice(start, min(start + width, length)) for start in range(0, length, width)]
