"""Two genetic algorithms over any array of chromosomes (one a row). Lower cost is fitter."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from rpht_bench.arrays import Floats, Indices, Rng

Genes: TypeAlias = NDArray[Any]
CostFunction: TypeAlias = Callable[[Genes], Floats]  # chromosomes → one cost each
Breed: TypeAlias = Callable[[Genes, Genes, Rng], Genes]  # mothers, fathers → one child each


def generations_from(
    population: Genes,
    cost: CostFunction,
    breed_for: Callable[[Floats], Breed],
    rng: Rng,
    *,
    changing_cost: bool = False,
) -> Iterator[tuple[Genes, Floats]]:
    """Yield each generation of Algorithm 2.1 and its costs, from `population` on, without end.

    `breed_for(costs)` lets the rates adapt to a generation. Tournament winners breed. The best
    chromosome survives, and its cost is computed again only with `changing_cost`.
    """
    costs = cost(population)
    while True:
        yield population, costs
        contestants = rng.integers(len(costs), size=(2, 2, len(costs) - 1))
        mothers, fathers = _winners(costs, *contestants)
        children = breed_for(costs)(population[mothers], population[fathers], rng)
        population = np.concatenate([population[[costs.argmin()]], children])
        costs = cost(population) if changing_cost else np.append(costs.min(), cost(population[1:]))


def evolve(
    population: Genes,
    cost: CostFunction,
    breed: Breed,
    rng: Rng,
    *,
    generations: int,
    patience: int,
) -> Genes:
    """Return the best chromosome after `generations`, or after `patience` stagnant ones."""
    best, least, stagnant = population[0], np.inf, -1
    history = generations_from(population, cost, lambda costs: breed, rng)
    for chromosomes, costs in islice(history, 1 + generations):
        stagnant = 0 if costs.min() < least else stagnant + 1
        best, least = chromosomes[costs.argmin()], costs.min()
        if stagnant >= patience:
            break
    return best


def evolve_minimally(
    population: Genes, cost: CostFunction, breed: Breed, rng: Rng, *, steps: int, patience: int
) -> Genes:
    """Run Algorithm 2.3 (MCG) with u = 4 parents and one child a step, overwriting `population`.

    Steps whose parents differ cannot affect each other, so the population is cut into families of
    four, and one step of each family is taken at once.
    """
    costs = cost(population)
    best, least = population[costs.argmin()].copy(), costs.min()
    taken = improved_at = 0
    while True:
        count = min(len(costs) // 4, steps - taken, improved_at + patience - taken)
        if count <= 0:
            return best
        families = rng.permutation(len(costs))[: 4 * count].reshape(2, 2, count)  # step 1
        mothers, fathers = _winners(costs, *families)
        children = breed(population[mothers], population[fathers], rng)  # step 2
        child_costs = cost(children)
        fittest = int(child_costs.argmin())
        if child_costs[fittest] < least:
            best, least, improved_at = children[fittest], child_costs[fittest], taken + fittest + 1

        first, second = families[:, 0]  # step 3
        pool = np.array([children, population[first], population[second]])
        pool_costs = np.array([child_costs, costs[first], costs[second]])
        survivors = _roulette(pool_costs, rng), np.arange(count)
        population[first], costs[first] = children, child_costs  # step 4
        population[second], costs[second] = pool[survivors], pool_costs[survivors]
        taken += count


def single_point_crossover(
    mothers: Genes, fathers: Genes, lengths: Indices | int, probability: float, rng: Rng
) -> Genes:
    """Take the mother's genes before a random point under `lengths`, and then the father's."""
    chance, place = rng.random((2, len(mothers)))
    points = np.where(chance < probability, place * lengths, 0).astype(np.intp)
    children = fathers.copy()
    for child, mother, point in zip(children, mothers, points.tolist(), strict=True):
        child[:point] = mother[:point]
    return children


def _winners(costs: Floats, some: Indices, others: Indices) -> Indices:
    """Hold a tournament between each of `some` and the matching one of `others`."""
    return np.where(costs[some] <= costs[others], some, others)


def _roulette(costs: Floats, rng: Rng) -> Indices:
    """Draw a row for each column, with chances in proportion to its lead over the worst."""
    wheel = np.cumsum(costs.max(axis=0) - costs + 1e-9, axis=0)
    return (wheel < rng.random(costs.shape[1]) * wheel[-1]).sum(axis=0)
