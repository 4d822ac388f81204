"""Messy chromosomes of networks (thesis section 2.3.1), and what a whole population has learnt.

A chromosome lists each hidden unit in turn: its input weights, its bias and its output weights. So
any crossover point leaves whole networks. The first unit is always on, which makes its output
weights the output biases. Shorter chromosomes are padded with zeros, which are never mutated and
add nothing to the outputs.
"""

from dataclasses import dataclass

import numpy as np

from rpht_bench.learners.classification.network.perceptron import Network, with_bias
from rpht_bench.learners.core.arrays import Floats, Indices, Mask, Patterns, Rng
from rpht_bench.learners.core.genetic import single_point_crossover

_BLOCK_CELLS = 150_000  # networks × (units + outputs) × patterns
_MUTATION_SD = 0.3
_ALWAYS_ON = 1e4  # a bias that no number of mutations brings out of saturation


@dataclass(frozen=True)
class Genome:
    n_features: int
    n_classes: int
    min_units: int
    max_units: int
    crossover: float
    mutation: float

    @property
    def unit_length(self) -> int:
        return self.n_features + 1 + self.n_classes

    def random(self, count: int, rng: Rng) -> Floats:
        """Algorithm 2.2, with weights in ±1."""
        sizes = 1 + rng.integers(self.min_units, self.max_units + 1, count)
        units = rng.random((count, 1 + self.max_units, self.unit_length), dtype=np.float32)
        units -= 0.5
        units *= 2
        units[np.arange(1 + self.max_units) >= sizes[:, None]] = 0
        units[:, 0, : self.n_features], units[:, 0, self.n_features] = 0, _ALWAYS_ON
        return units.reshape(count, -1)

    def breed(self, mothers: Floats, fathers: Floats, rng: Rng) -> Floats:
        """Cross within the shorter parent (Figure 2.4), then give genes Gaussian noise."""
        shorter = self.unit_length * np.minimum(self.sizes(mothers), self.sizes(fathers))
        children = single_point_crossover(mothers, fathers, shorter, self.crossover, rng)
        genes = children.reshape(-1)
        # Four 16-bit lots from each random word cost far less than a float for each gene.
        lots = rng.bit_generator.random_raw(len(genes) // 4 + 1).view(np.uint16)[: len(genes)]
        (mutated,) = np.nonzero((lots < round(self.mutation * 2**16)) & (genes != 0))
        genes[mutated] += _MUTATION_SD * rng.standard_normal(len(mutated), dtype=np.float32)
        return children

    def sizes(self, population: Floats) -> Indices:
        """Units in each chromosome, counting the one that is always on."""
        biases = population[:, self.n_features :: self.unit_length]
        return biases.shape[1] - (biases[:, ::-1] != 0).argmax(axis=1)

    def layers(self, population: Floats) -> tuple[Floats, Floats]:
        """Views: hidden (count, units, features + 1) and output (count, classes, units)."""
        units = population.reshape(len(population), -1, self.unit_length)
        return units[..., : self.n_features + 1], units[..., self.n_features + 1 :].mT

    def network(self, chromosome: Floats) -> Network:
        (size,) = self.sizes(chromosome[None])
        (hidden,), (output,) = self.layers(chromosome[None])
        biases_last = np.hstack([output[:, 1:size], output[:, :1]])
        return Network(hidden[1:size].copy(), biases_last, np.arange(self.n_classes))


class Examination:
    """Patterns set out for testing many networks on.

    A pattern is learnt when its class's logit leads every other by `tolerance`.
    """

    def __init__(self, genome: Genome, patterns: Patterns, tolerance: float) -> None:
        self._genome, self._tolerance = genome, tolerance
        self._inputs = with_bias(patterns.X)
        n, units, classes = len(patterns), 1 + genome.max_units, genome.n_classes
        self._block = min(25, max(1, _BLOCK_CELLS // ((units + classes) * n)))
        self._hidden = np.empty(self._block * units * n, np.float32)
        self._logits = np.empty((self._block, classes, n), np.float32)
        # Where in `_logits`, flattened, each network answers for each pattern's own class.
        self._own = (np.arange(self._block)[:, None] * classes + patterns.y) * n + np.arange(n)

    def learnt(self, population: Floats) -> Mask:
        """(networks, patterns). Networks of like size are taken together, in cache-sized blocks."""
        sizes = self._genome.sizes(population)
        by_size = sizes.argsort(kind="stable")
        hidden, output = self._genome.layers(population[by_size])
        n, cells = self._inputs.shape[1], self._logits.reshape(-1)
        own, rivals = np.empty((2, len(population), n), np.float32)
        for start in range(0, len(population), self._block):
            block = slice(start, start + self._block)
            count, units = len(by_size[block]), sizes[by_size[block][-1]]
            activations = self._hidden[: count * units * n].reshape(count, units, n)
            np.tanh(np.matmul(hidden[block, :units], self._inputs, activations), activations)
            logits = np.matmul(output[block, :, :units], activations, self._logits[:count])
            cells.take(self._own[:count], out=own[block], mode="wrap")  # "raise" would buffer
            cells[self._own[:count]] = -np.inf
            logits.max(axis=1, out=rivals[block])
        own -= self._tolerance
        return (own >= rivals)[by_size.argsort()]
