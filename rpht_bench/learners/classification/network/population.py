"""Messy chromosomes of networks (thesis section 2.3.1), and the fitness of a whole population.

A chromosome lists each hidden unit in turn: its input weights, its bias and its output weights. So
any crossover point leaves whole networks. The first unit is always on, which makes its output
weights the output biases. Shorter chromosomes are padded with zeros, which are never mutated and
add nothing to the outputs.
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from rpht_bench.arrays import Floats, Indices, Mask, Patterns, Rng
from rpht_bench.errors import ParameterError
from rpht_bench.learners.classification.network.perceptron import (
    Activation,
    Network,
    activate,
    with_bias,
)
from rpht_bench.learners.core.cost import count_passes
from rpht_bench.learners.core.genetic import single_point_crossover
from rpht_bench.learners.core.parameters import Parameters, param

_BLOCK_CELLS = 150_000  # networks × (units + outputs) × patterns
_MUTATION_SD = 0.3  # of `gene_range`
_ALWAYS_ON = 1e6  # a bias that no number of mutations brings out of saturation


class Breeding(Parameters):
    """The parameters of any genetic search."""

    population: int = param(50, "number of chromosomes (Table 3.3)", low=4, high=10_000)
    crossover: float = param(0.9, "chance that parents are crossed (Table 3.3)", low=0, high=1)
    mutation: float = param(0.2, "chance that a gene mutates (Table 3.3)", low=0, high=1)


class NetworkEvolution(Breeding, Activation):
    """The parameters of a genetic search among networks."""

    min_units: int = param(5, "fewest hidden units in a chromosome", low=1)
    max_units: int = param(35, "most hidden units in a chromosome", low=1, high=1000)
    gene_range: float = param(1.0, "a chromosome's weights start within ± this", low=0.01, high=100)
    tolerance: float = param(0.1, "ξ, in the test of a learnt pattern (Table 3.3)", low=0)
    learnt: Literal["lead", "mean-square", "norm"] = param(
        "lead", "its class leads by ξ in logits; it wins and ‖d − o‖² ÷ outputs ≤ ξ; or ‖d − o‖ ≤ ξ"
    )
    fitness: Literal["count", "squared-error"] = param(
        "count", "what a search minimises: the share of patterns not learnt, or eq. 2.1"
    )

    def check_params(self) -> None:
        super().check_params()
        if self.min_units > self.max_units:
            problem = f"min_units ({self.min_units}) must be at most max_units ({self.max_units})"
            raise ParameterError("min_units", problem)


@dataclass(frozen=True)
class Genome:
    """The layout of the chromosomes for one problem, and their genetic operators."""

    evolution: NetworkEvolution
    n_features: int
    outputs: Indices  # the classes that have an output: all of them, or all but the first

    @property
    def unit_length(self) -> int:
        return self.n_features + 1 + len(self.outputs)

    def n_weights(self, units: ArrayLike) -> Indices:
        """Return N_elem (eq. 2.2) for networks with so many hidden units."""
        return np.multiply(units, self.unit_length) + len(self.outputs)

    def random(self, count: int, rng: Rng) -> Floats:
        """Draw chromosomes of random lengths (Algorithm 2.2)."""
        fewest, most = self.evolution.min_units, self.evolution.max_units
        sizes = 1 + rng.integers(fewest, most + 1, count)
        units = rng.random((count, 1 + most, self.unit_length), dtype=np.float32)
        units -= 0.5
        units *= 2 * self.evolution.gene_range
        units[np.arange(1 + most) >= sizes[:, None]] = 0
        units[:, 0, : self.n_features], units[:, 0, self.n_features] = 0, _ALWAYS_ON
        return units.reshape(count, -1)

    def breed(self, mothers: Floats, fathers: Floats, rng: Rng) -> Floats:
        """Cross within the shorter parent (Figure 2.4), then give genes Gaussian noise."""
        shorter = self.unit_length * np.minimum(self.sizes(mothers), self.sizes(fathers))
        children = single_point_crossover(mothers, fathers, shorter, self.evolution.crossover, rng)
        genes = children.reshape(-1)
        # Four 16-bit draws from each random word cost far less than a float for each gene.
        draws = rng.bit_generator.random_raw(len(genes) // 4 + 1).view(np.uint16)[: len(genes)]
        (mutated,) = np.nonzero((draws < round(self.evolution.mutation * 2**16)) & (genes != 0))
        deviation = _MUTATION_SD * self.evolution.gene_range
        genes[mutated] += deviation * rng.standard_normal(len(mutated), dtype=np.float32)
        return children

    def sizes(self, population: Floats) -> Indices:
        """Count the units in each chromosome, including the one that is always on."""
        biases = population[:, self.n_features :: self.unit_length]
        return biases.shape[1] - (biases[:, ::-1] != 0).argmax(axis=1)

    def layers(self, population: Floats) -> tuple[Floats, Floats]:
        """View as hidden (count, units, features + 1) and output (count, classes, units)."""
        units = population.reshape(len(population), -1, self.unit_length)
        return units[..., : self.n_features + 1], units[..., self.n_features + 1 :].mT

    def network(self, chromosome: Floats) -> Network:
        """Decode one chromosome."""
        (size,) = self.sizes(chromosome[None])
        (hidden,), (output,) = self.layers(chromosome[None])
        biases_last = np.hstack([output[:, 1:size], output[:, :1]])
        logistic = self.evolution.is_logistic
        return Network(hidden[1:size].copy(), biases_last, self.outputs, logistic=logistic)


class Fitness:
    """The fitness function on one set of patterns, with scratch space for many networks."""

    def __init__(self, genome: Genome, patterns: Patterns) -> None:
        self._genome, self._params, self._inputs = genome, genome.evolution, with_bias(patterns.X)
        n, units, classes = len(patterns), 1 + self._params.max_units, genome.outputs[-1] + 1
        self._block = min(25, max(1, _BLOCK_CELLS // ((units + classes) * n)))
        self._hidden = np.empty(self._block * units * n, np.float32)
        self._logits = np.empty((self._block, classes, n), np.float32)
        # The flat index in `_logits` of each network's output for each pattern's true class.
        true_rows = np.arange(self._block)[:, None] * classes + patterns.y
        self._true_cells = true_rows * n + np.arange(n)
        self._lead = self._params.tolerance if self._params.learnt == "lead" else 0
        self._needs_squares = self._params.learnt != "lead" or self._params.fitness != "count"
        if self._needs_squares:
            self._targets = (patterns.y == genome.outputs[:, None]).astype(np.float32)

    def __call__(self, population: Floats) -> tuple[Floats, Mask]:
        """Return each network's cost, and the patterns that it learnt (networks, patterns)."""
        params = self._params
        leads, squares = self._measure(population)
        if params.learnt == "lead":
            learnt = leads
        elif params.learnt == "mean-square":
            # From ten outputs up, a network that answers zero to everything is within 0.1.
            learnt = leads & (squares <= params.tolerance * len(self._genome.outputs))
        else:
            learnt = squares <= params.tolerance**2  # section 4.2.2, step 2
        if params.fitness == "count":
            return 1 - np.count_nonzero(learnt, axis=1) / learnt.shape[1], learnt
        return squares.mean(axis=1, dtype=np.float64), learnt  # (eq. 2.1)

    def _measure(self, population: Floats) -> tuple[Mask, Floats]:
        """Return whether each pattern's class leads by enough, and its ‖d − o‖² if needed.

        Networks of similar size are taken together, in blocks that stay in cache.
        """
        sizes, first = self._genome.sizes(population), self._genome.outputs[0]
        by_size = sizes.argsort(kind="stable")
        hidden, output = self._genome.layers(population[by_size])
        count_passes(self._inputs.shape[1], self._genome.n_weights(sizes - 1).sum(), len(sizes))
        if self._params.is_logistic:
            # σ(z) = (1 + tanh(z/2))/2, so rescaled weights save three passes over each layer.
            hidden *= 0.5
            output *= 0.5
            output[..., 0] += output.sum(axis=-1)
        n, cells = self._inputs.shape[1], self._logits.reshape(-1)
        leads, squares = np.empty((len(sizes), n), bool), np.empty((len(sizes), n), np.float32)
        for start in range(0, len(population), self._block):
            block = slice(start, start + self._block)
            rows = by_size[block]
            count, units = len(rows), sizes[rows[-1]]
            layer = self._hidden[: count * units * n].reshape(count, units, n)
            np.matmul(hidden[block, :units], self._inputs, layer)
            np.tanh(layer, layer)
            logits = np.matmul(output[block, :, :units], layer, self._logits[:count, first:])
            if self._needs_squares:
                errors = activate(logits.copy(), logistic=True)
                errors -= self._targets
                squares[rows] = np.einsum("ijk,ijk->ik", errors, errors)
            self._logits[:count, :first] = 0  # a class with no output wins when none is on
            true_logits = cells.take(self._true_cells[:count])
            true_logits -= self._lead
            cells[self._true_cells[:count]] = -np.inf
            leads[rows] = true_logits >= self._logits[:count].max(axis=1)
        return leads, squares
