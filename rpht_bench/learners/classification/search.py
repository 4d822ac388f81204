"""The global search of RPHS: steps 1 and 2a of thesis Algorithm 4.1."""

from typing import Any, Literal

import numpy as np

from rpht_bench.arrays import Floats, Indices, Mask, Patterns
from rpht_bench.learners.classification.network.perceptron import Network
from rpht_bench.learners.classification.network.population import Fitness, Genome, NetworkEvolution
from rpht_bench.learners.classification.separation import Separation
from rpht_bench.learners.core.genetic import evolve, evolve_minimally
from rpht_bench.learners.core.parameters import param

_STEPS_PER_GENERATION = 5  # of MCG


class GlobalSearch(NetworkEvolution):
    """The parameters that decide what a search finds."""

    search: Literal["mcg", "ga"] = param("mcg", "minimal coded or generational GA (section 2.3.1)")
    separation: float = param(0.0, "1 − w₁: weight of separation in eq. 4.17", low=0, high=1)
    separability: Literal["bound", "distance"] = param(
        "bound", "eq. 4.17's term: the fall in Bhattacharyya's bound, or his distance, as printed"
    )
    generations: int = param(20, "most generations of the GA; MCG has 5 steps for each", low=1)
    search_patience: int = param(5, "stagnant generations that end a search", low=1)
    sample: int | None = param(1000, "most patterns that measure fitness; all if null", low=1)


def search_globally(
    params: dict[str, Any], patterns: Patterns, outputs: Indices, seed: int
) -> tuple[Network, Mask]:
    """Evolve a network with the `GlobalSearch` parameters, and mark the patterns that it learnt."""
    options, rng = GlobalSearch(**params), np.random.default_rng(seed)
    genome = Genome(options, patterns.X.shape[1], outputs)
    sample = patterns.sample(options.sample or len(patterns), rng)
    fitness = Fitness(genome, sample)
    separation = Separation(sample.X) if options.separation else None

    def cost(population: Floats) -> Floats:
        error, learnt = fitness(population)
        if separation is None:
            return error
        measure = separation.gain if options.separability == "bound" else separation.distance
        return (1 - options.separation) * error - options.separation * measure(learnt)  # (eq. 4.17)

    population = genome.random(options.population, rng)
    generations, patience = options.generations, options.search_patience
    if options.search == "ga":
        best = evolve(
            population, cost, genome.breed, rng, generations=generations, patience=patience
        )
    else:
        steps, patience = _STEPS_PER_GENERATION * generations, _STEPS_PER_GENERATION * patience
        best = evolve_minimally(population, cost, genome.breed, rng, steps=steps, patience=patience)
    if sample is not patterns:
        fitness = Fitness(genome, patterns)
    _, (learnt,) = fitness(best[None])
    return genome.network(best), learnt
