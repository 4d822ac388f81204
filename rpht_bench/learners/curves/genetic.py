"""The genetic algorithm that LI, PHP and RPHS share, so that they differ only in strategy."""

from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import Literal, TypeAlias

import numpy as np

from rpht_bench.arrays import Floats, Patterns, Rng
from rpht_bench.learners.core.genetic import generations_from, single_point_crossover
from rpht_bench.learners.core.parameters import Parameters, param
from rpht_bench.learners.curves.search import CurveSearch

Mutate: TypeAlias = Callable[[Floats], Floats]
Done: TypeAlias = Callable[[Floats, float], bool]  # given a generation's best chromosome and cost

_OVERSHOOT = 1.0  # how far beyond its parents a child may lie, as a share of their distance
_LOCAL_STEP = 0.01


def _never(best: Floats, cost: float) -> bool:
    return False


class CurveEvolution(Parameters):
    """The global and local genetic searches. A subclass implements `_rates`."""

    population: int = param(50, "number of chromosomes", low=2)
    crossing: Literal["blend", "single-point"] = param(
        "blend", "a child lies on its parents' line, or takes some genes from each"
    )

    def _rates(self, costs: Floats, genes: int) -> tuple[float, float]:
        """Return the probabilities of crossover and of each gene's mutation, given the costs."""
        raise NotImplementedError

    def _least_evaluations(self) -> int:
        return 2 * self.population

    def _search_globally(
        self, search: CurveSearch, patterns: Patterns, budget: int, done: Done = _never
    ) -> Floats:
        """Evolve random chromosomes. A mutation draws a gene anew."""

        def redraw(genes: Floats) -> Floats:
            return search.draw(len(genes))

        return self._evolve(search, search.draw(self.population), patterns, redraw, budget, done)

    def _search_locally(
        self, search: CurveSearch, start: Floats, patterns: Patterns, budget: int
    ) -> Floats:
        """Evolve chromosomes near `start`. A mutation moves a gene by a small step."""

        def nudge(genes: Floats) -> Floats:
            return search.clip(genes + search.span * search.rng.normal(0, _LOCAL_STEP, genes.shape))

        population = np.vstack([start, nudge(np.tile(start, (self.population - 1, 1)))])
        return self._evolve(search, population, patterns, nudge, budget, _never)

    def _evolve(
        self,
        search: CurveSearch,
        population: Floats,
        patterns: Patterns,
        mutate: Mutate,
        budget: int,
        done: Done,
    ) -> Floats:
        """Return the best chromosome once `budget` is spent, or the search is `done`."""

        def breed(costs: Floats, mothers: Floats, fathers: Floats, rng: Rng) -> Floats:
            crossover, mutation = self._rates(costs, mothers.shape[1])
            children = search.clip(self._cross(mothers, fathers, crossover, rng))
            return np.where(rng.random(children.shape) < mutation, mutate(children), children)

        cost = partial(search.evaluate, patterns=search.in_working_precision(patterns))
        generations = generations_from(
            population, cost, lambda costs: partial(breed, costs), search.rng
        )
        affordable = 1 + max(0, budget - len(population)) // (len(population) - 1)
        for chromosomes, costs in islice(generations, affordable):
            best = chromosomes[costs.argmin()]
            if done(best, costs.min()):
                break
        return best

    def _cross(self, mothers: Floats, fathers: Floats, chance: float, rng: Rng) -> Floats:
        if self.crossing == "single-point":
            return single_point_crossover(mothers, fathers, mothers.shape[1], chance, rng)
        # A blend can follow a valley that runs across the axes.
        blend = rng.uniform(-_OVERSHOOT, 1 + _OVERSHOOT, (len(mothers), 1))
        blend *= rng.random(blend.shape) < chance
        return mothers + blend * (fathers - mothers)


class FixedRates(CurveEvolution):
    """The fixed rates of crossover and mutation in Table 3.3."""

    crossover: float = param(0.9, "probability that a child has two parents", low=0, high=1)
    mutation: float = param(0.2, "rate of mutation", low=0, high=1)
    mutation_per: Literal["child", "gene"] = param(
        "child", "`mutation` is the mean number of mutated genes in a child, or each gene's chance"
    )

    def _rates(self, costs: Floats, genes: int) -> tuple[float, float]:
        return self.crossover, self.mutation / (genes if self.mutation_per == "child" else 1)
