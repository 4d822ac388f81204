"""A network's squared error and its gradient: the inner loop of all local training.

With t = tanh(z/2) and targets s = ±1, the sigmoid of z is (1 + t)/2, so that

    ‖d − o‖² = Σ(t − s)²/4    and    ∂(‖d − o‖²/2)/∂z = (t − s)(1 − t²)/8.

That slope vanishes where an output is saturated and wrong. `flat_spot` is added to the sigmoid's
derivative (Fahlman, 1988), which is to descend on `flat_spot` × cross-entropy as well. Logistic
hidden units use the same identity: their inputs are stored halved, and their layer doubled.

Patterns are cut into blocks that stay in cache. A batch's arithmetic takes about as long as
Python does to ask for it, so an epoch is laid out once, as a list of numpy calls on fixed arrays.
"""

from collections.abc import Callable, Iterator
from functools import partial
from math import prod
from typing import NamedTuple, TypeAlias

import numpy as np
from scipy.linalg import get_blas_funcs

from rpht_bench.arrays import Floats, Indices, Mask, Patterns, aligned
from rpht_bench.learners.classification.network.perceptron import Network, with_bias

Call: TypeAlias = Callable[[], object]

_BLOCK_CELLS = 75_000  # (outputs + units) × patterns


class Batches(NamedTuple):
    """Plain descent at `rate`, on the gradient summed over `size` patterns at a time."""

    size: int
    rate: float


class _Block(NamedTuple):
    inputs: Floats  # (features + 1, patterns)
    targets: Floats  # (outputs, patterns), ±1
    frozen: Floats | None  # half of the logits that frozen weights contribute
    layer: Floats  # what feeds the outputs: the hidden units over a row of biases, or the inputs
    tanhs: Floats  # t of each hidden unit; for tanh units, their rows of `layer`
    outputs: Floats  # scratch, shaped as `targets`
    errors: Floats  # likewise
    total: Floats  # Σ(t − s)², a cell of `_totals`


class SquaredError:
    """The error of `weights`, a flat vector of which `hidden` and `output` are views.

    With no hidden units, `output` is (outputs, features + 1) and reads the inputs directly. With
    `chosen` (networks, training patterns), those three gain a first axis: many networks train in
    lockstep, each on its own choice of the patterns. A `frozen` network adds to every logit.
    """

    def __init__(
        self,
        train: Patterns,
        validation: Patterns,
        classes: Indices,
        units: int,
        flat_spot: float = 0,
        *,
        logistic: bool = False,
        batches: Batches | None = None,
        chosen: Mask | None = None,
        frozen: Network | None = None,
    ) -> None:
        dtype, fan_in = train.X.dtype, train.X.shape[1] + 1
        self.n_patterns = len(train) + len(validation)
        self._classes, self._units = classes, units
        self._gain = 2 if logistic and units else 1
        self._networks = () if chosen is None else (len(chosen),)
        self._dot: Callable[..., Floats] = np.ndarray.dot if chosen is None else np.matmul
        self._one, self._raised_one = np.ones((), dtype), np.full((), 1 + 4 * flat_spot, dtype)

        self._shapes = (units, fan_in), (len(classes), units + 1 if units else fan_in)
        self.weights = np.zeros((*self._networks, sum(map(prod, self._shapes))), dtype)
        self.gradient = np.empty_like(self.weights)  # of half the summed training error
        self.hidden, self.output = self._unpack(self.weights)
        self._scaled_output = np.empty_like(self.output)

        width = 64 * max(1, _BLOCK_CELLS // (len(classes) + units) // 64)
        cuts = _cuts(len(train), batches.size if batches else width)
        parts = [train[cut] for cut in cuts] + [
            validation[cut] for cut in _cuts(len(validation), width)
        ]
        cells = prod(self._networks) * (len(classes) + units) * max(map(len, parts))
        self._scratch = [aligned(np.empty(cells, dtype)) for _ in range(4)]
        self._layers: dict[int, Floats] = {}  # scratch too, by width, as it keeps its last row
        self._totals, self._n_trained = np.zeros(len(parts), dtype), len(cuts)
        self._blocks = [
            self._block(part, self._totals[i, ...], frozen is not None)
            for i, part in enumerate(parts)
        ]
        masks = [None if chosen is None else chosen[:, None, cut].astype(dtype) for cut in cuts]
        self._calls = list(self._epoch(masks, batches))
        if frozen is not None:
            self.freeze(frozen)

    def epoch(self) -> tuple[float, float]:
        """Pass over the patterns, and return Σ‖d − o‖² of the training and the validation set.

        Without `batches` this fills in `gradient`. With them it takes a step after each, so a
        batch's error is that before its step, and the validation error that after the last.
        """
        for call in self._calls:
            call()
        totals = self._totals.tolist()
        return sum(totals[: self._n_trained]) / 4, sum(totals[self._n_trained :]) / 4

    def freeze(self, network: Network) -> None:
        """Add another network to the `frozen` one."""
        for block in self._blocks:
            assert block.frozen is not None
            np.add(block.frozen, network.logits(self._gain * block.inputs) / 2, block.frozen)

    def _epoch(self, masks: list[Floats | None], batches: Batches | None) -> Iterator[Call]:
        dtype, weights, share = self.weights.dtype, self.weights.reshape(-1), 1 / (8 * self._gain)
        scale = np.full((), 0.5 / self._gain, dtype)
        rescale = partial(np.multiply, self.output, scale, self._scaled_output)
        gradients = np.empty((1 if batches else len(masks), len(weights)), dtype)
        add_multiple = get_blas_funcs("axpy", dtype=dtype)

        yield rescale
        for i, (block, mask) in enumerate(zip(self._blocks, masks, strict=False)):
            gradient = gradients[0 if batches else i]
            yield from self._forward(block)
            yield from self._backward(block, mask, gradient, by_vectors=batches is None)
            if batches:  # w ← w − rate·g
                yield partial(add_multiple, gradient, weights, len(weights), -batches.rate * share)
                yield rescale
        if not batches:
            yield partial(
                np.full(len(masks), share, dtype).dot, gradients, self.gradient.reshape(-1)
            )
        for block in self._blocks[len(masks) :]:  # no backward pass needs their outputs
            yield from self._forward(block._replace(errors=block.outputs))

    def _forward(self, block: _Block) -> Iterator[Call]:
        inputs, targets, frozen, layer, tanhs, outputs, errors, total = block
        if self._units:
            yield partial(self._dot, self.hidden, inputs, tanhs)
            yield partial(np.tanh, tanhs, tanhs)
        if self._gain == 2:
            yield partial(np.add, tanhs, self._one, layer[..., :-1, :])
        yield partial(self._dot, self._scaled_output, layer, outputs)
        if frozen is not None:
            yield partial(np.add, outputs, frozen, outputs)
        yield partial(np.tanh, outputs, outputs)
        yield partial(np.subtract, outputs, targets, errors)
        yield partial(errors.ravel().dot, errors.ravel(), total)

    def _backward(
        self, block: _Block, mask: Floats | None, gradient: Floats, by_vectors: bool
    ) -> Iterator[Call]:
        """Fills `gradient` with 8 × `_gain` times the block's."""
        inputs, _, _, layer, tanhs, deltas, errors, _ = block
        hidden_gradient, output_gradient = self._unpack(gradient.reshape(self.weights.shape))
        yield partial(np.square, deltas, deltas)
        yield partial(np.subtract, self._raised_one, deltas, deltas)
        yield partial(np.multiply, errors, deltas, deltas)
        if mask is not None:
            yield partial(np.multiply, deltas, mask, deltas)
        if by_vectors and self._units == 1 and mask is None:
            # On a wide block, two matrix-vector products beat one narrow matrix product.
            for row, column in zip(layer, output_gradient.T, strict=True):
                product = np.empty_like(column)
                yield partial(deltas.dot, row, product)
                yield partial(np.copyto, column, product)
        else:
            yield partial(self._dot, deltas, layer.mT, output_gradient)
        if self._units:
            slopes, fed_back = self._space(0, self._units, inputs.shape[1]), layer[..., :-1, :]
            yield partial(np.square, tanhs, slopes)
            yield partial(np.subtract, self._one, slopes, slopes)
            yield partial(self._dot, self.output[..., :-1].mT, deltas, fed_back)
            yield partial(np.multiply, fed_back, slopes, slopes)
            yield partial(self._dot, slopes, inputs.T, hidden_gradient)

    def _block(self, patterns: Patterns, total: Floats, has_frozen: bool) -> _Block:
        dtype, n, n_outputs = patterns.X.dtype, len(patterns), len(self._classes)
        inputs = layer = aligned(with_bias(patterns.X) / self._gain)
        if self._units:
            if n not in self._layers:
                shape = *self._networks, self._units + 1, n
                self._layers[n] = aligned(np.full(shape, self._gain, dtype))
            layer = self._layers[n]
        targets = aligned(2 * (patterns.y == self._classes[:, None]).astype(dtype) - 1)
        frozen = aligned(np.zeros_like(targets)) if has_frozen else None
        tanhs = self._space(1, self._units, n) if self._gain == 2 else layer[..., :-1, :]
        spaces = self._space(2, n_outputs, n), self._space(3, n_outputs, n)
        return _Block(inputs, targets, frozen, layer, tanhs, *spaces, total)

    def _space(self, slot: int, rows: int, n_patterns: int) -> Floats:
        """Scratch that every block uses in turn."""
        shape = *self._networks, rows, n_patterns
        return self._scratch[slot][: prod(shape)].reshape(shape)

    def _unpack(self, flat: Floats) -> tuple[Floats, Floats]:
        hidden, output = ((*self._networks, *shape) for shape in self._shapes)
        cut = prod(self._shapes[0])
        return flat[..., :cut].reshape(hidden), flat[..., cut:].reshape(output)


def _cuts(length: int, width: int) -> list[slice]:
    return [slice(start, start + width) for start in range(0, length, width)]
