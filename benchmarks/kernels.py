"""The two hot loops against their floor: the same matrix products and tanh calls, and no more.

A floor works in cache-sized blocks and writes into ready buffers, so it is a hard one to meet.
"""

from collections.abc import Callable

import numpy as np
from tabulate import tabulate

from benchmarks.measure import UCI_SETS, first_fold, least_seconds
from rpht_bench.arrays import Floats, Patterns, aligned
from rpht_bench.learners.classification.network.columns import Subproblem
from rpht_bench.learners.classification.network.descent import Descent, Rprop, error_on
from rpht_bench.learners.classification.network.perceptron import Network, with_bias
from rpht_bench.learners.classification.network.population import Fitness, Genome, NetworkEvolution

_Pair = tuple[Callable[[], object], Callable[[], object]]  # a kernel and its floor
_FLOOR_CELLS = 75_000


def table() -> str:
    rows = []
    for name in UCI_SETS:
        parts = first_fold(name)
        train, validation = (
            Patterns(part.X.astype(np.float32), part.y) for part in (parts.train, parts.validation)
        )
        row: list[object] = [name]
        for kernel, floor in (_fitness(train[:1000]), _epoch(train, validation)):
            seconds = least_seconds(kernel)
            row += [1e6 * seconds, seconds / least_seconds(floor)]
        rows.append(row)
    headers = ["kernel", "fitness of 50 (µs)", "÷ floor", "CBP epoch (µs)", "÷ floor"]
    return tabulate(rows, headers, "github", floatfmt=["", ".0f", ".2f", ".0f", ".2f"])


def _fitness(sample: Patterns) -> _Pair:
    genome = Genome(NetworkEvolution(), sample.X.shape[1], np.arange(sample.y.max() + 1))
    population = genome.random(50, np.random.default_rng(0))
    fitness, inputs = Fitness(genome, sample), with_bias(sample.X)
    networks = [genome.network(chromosome) for chromosome in population]
    layers = [(network.hidden, network.output[:, :-1].copy()) for network in networks]
    units, outputs = _buffer(35, len(sample)), _buffer(len(genome.outputs), len(sample))

    def floor() -> None:
        for hidden, output in layers:
            buffer = units[: len(hidden)]
            output.dot(np.tanh(hidden.dot(inputs, buffer), buffer), outputs)

    return lambda: fitness(population), floor


def _epoch(train: Patterns, validation: Patterns) -> _Pair:
    classes = np.unique(train.y)
    rng = np.random.default_rng(0)
    problem = Subproblem(train, validation, classes)
    error = error_on(Descent(), [problem], units=1, rng=rng, frozen=True)
    error.weights[:] = rng.uniform(-1, 1, error.weights.shape)
    hidden, output = error.layers(error.weights[0])
    error.freeze(0, Network(hidden, output, classes))
    rprop, w, v = Rprop(error.weights, 0.01), hidden[0].copy(), output.copy()
    width = _FLOOR_CELLS // len(classes) // 64 * 64
    blocks = [
        (inputs := with_bias(part.X[i : i + width]), _buffer(2, inputs.shape[1]), part is train)
        for part in (train, validation)
        for i in range(0, len(part), width)
    ]
    space = {layer.shape[1]: _buffer(len(classes), layer.shape[1]) for _, layer, _ in blocks}

    def kernel() -> None:
        error.epoch()
        rprop.step(error.weights, error.gradient)

    def floor() -> None:
        for inputs, layer, backward in blocks:
            unit, outputs = layer[0], space[layer.shape[1]]
            np.tanh(w.dot(inputs, unit), unit)
            np.tanh(v.dot(layer, outputs), outputs)
            if backward:
                outputs.dot(unit), outputs.dot(layer[1])
                inputs.dot(v[:, 0].dot(outputs, unit))

    return kernel, floor


def _buffer(rows: int, columns: int) -> Floats:
    return aligned(np.ones((rows, columns), np.float32))
