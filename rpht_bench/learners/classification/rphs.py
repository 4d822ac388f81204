"""The thesis's main method."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Literal

import numpy as np

from rpht_bench.arrays import Floats, Mask, Patterns, Rng
from rpht_bench.errors import ParameterError
from rpht_bench.learners.classification.base import Solver
from rpht_bench.learners.classification.guard import GuardedClassifier
from rpht_bench.learners.classification.network.descent import backpropagate
from rpht_bench.learners.classification.network.perceptron import Network, Subnetworks
from rpht_bench.learners.classification.network.population import Fitness, Genome, NetworkEvolution
from rpht_bench.learners.classification.separation import Separation
from rpht_bench.learners.core.genetic import evolve, evolve_minimally
from rpht_bench.learners.core.parameters import param
from rpht_bench.learners.core.recursion import Ensemble, Problem, few_are_left, recurse


class RPHSClassifier(NetworkEvolution, Subnetworks, GuardedClassifier):
    """Recursive pattern based hybrid supervised learning.

    A genetic search finds a network that gets some patterns right, backpropagation perfects it on
    those, and the rest go round again. The base learner takes the last few. A new input goes to
    the network that owns its nearest training pattern.

    References: thesis chapter 4, Algorithm 4.1. `core/recursion.py` has its loop, and
    `network/population.py` its chromosomes and their fitness.

    Notes: by default a pattern is learnt when its class leads by ξ before the sigmoid, fitness is
    the share not learnt, and a subnetwork keeps outputs only for its own subset's classes. A `base`
    learner, when given, also does the local training of every subset.
    """

    search: Literal["mcg", "ga"] = param("mcg", "minimal coded or generational GA (section 2.3.1)")
    decompose_validation: bool = param(True, "validate on the subset's own patterns (Alg. 4.2)")
    separation: float = param(0.0, "1 − w₁: weight of separation in eq. 4.17", low=0, high=1)
    separability: Literal["bound", "distance"] = param(
        "bound", "eq. 4.17's term: the fall in Bhattacharyya's bound, or his distance, as printed"
    )
    stepwise: bool = param(False, "stop as in Figure 4.6, in place of the guard")
    recursions: int | None = param(None, "force this depth, without the guard", low=1)
    patterns_per_weight: float = param(
        0.0, "patterns a weight needs to recurse; eq. 4.8 has 10", low=0
    )
    generations: int = param(20, "most generations of the GA; MCG has 5 steps for each", low=1)
    search_patience: int = param(5, "stagnant generations that end a search", low=1)
    sample: int | None = param(1000, "most patterns that measure fitness; all if null", low=1)
    neighbours: Literal[1] = param(1, "neighbours that the distributor consults (Table 3.3)")

    def check_params(self) -> None:
        super().check_params()
        if self.stepwise and self.recursions:
            raise ParameterError("recursions", "recursions cannot be forced when stepwise is true")

    @property
    def is_guarded(self) -> bool:
        return bool(self.guard) and not (self.stepwise or self.recursions)

    def _fit_ensemble(self, train: Patterns, validation: Patterns, rng: Rng) -> None:
        problem = Problem(train, validation, self.decompose_validation)
        fewest = self.patterns_per_weight * self._genome(train).fewest_weights  # (eq. 4.8)
        depths = recurse(
            problem,
            search=partial(self._search, problem, rng=rng),
            refine=partial(self._refine, rng=rng),
            finish=partial(self._solve, rng=rng, all_outputs=self.all_outputs),
            too_few=lambda remaining: few_are_left(remaining) or remaining.sum() <= fewest,
            max_depth=self.recursions,
            every_depth=self.stepwise,
        )
        self._keep(self._before_first_rise(problem, depths) if self.stepwise else next(depths))

    def _ensemble_scores(self, X: Floats) -> Floats:
        return self.ensemble_.answer(X, self._ask)

    def _search(
        self, problem: Problem, remaining: Mask, rng: Rng
    ) -> Sequence[tuple[Network, Mask]]:
        """Steps 1 and 2a: evolve a network on the remaining patterns, and see which it learnt."""
        patterns = problem.train[remaining]
        genome, sample = self._genome(patterns), patterns.sample(self.sample or len(patterns), rng)
        fitness = Fitness(genome, sample)
        separation = Separation(sample.X) if self.separation else None

        def cost(population: Floats) -> Floats:
            error, learnt = fitness(population)
            if separation is None:
                return error
            apart = separation.gain if self.separability == "bound" else separation.distance
            return (1 - self.separation) * error - self.separation * apart(learnt)  # (eq. 4.17)

        start = genome.random(self.population, rng), cost, genome.breed, rng
        if self.search == "ga":
            best = evolve(*start, generations=self.generations, patience=self.search_patience)
        else:
            steps, patience = 5 * self.generations, 5 * self.search_patience
            best = evolve_minimally(*start, steps=steps, patience=patience)
        if sample is not patterns:
            fitness = Fitness(genome, patterns)
        _, (learnt,) = fitness(best[None])
        return [(genome.network(best), learnt)]

    def _refine(self, found: Network, train: Patterns, validation: Patterns, rng: Rng) -> Solver:
        """Step 2c: backpropagation on the learnt patterns."""
        if self.base is not None or not (self.all_outputs or np.ptp(train.y)):
            return self._solve(train, validation, rng, self.all_outputs)
        network = found.with_outputs(self._outputs(train, self.all_outputs))
        return backpropagate(self, network, train, validation, rng)

    def _genome(self, train: Patterns) -> Genome:
        return Genome(self, train.X.shape[1], self._outputs(train, every=True))

    def _before_first_rise(
        self, problem: Problem, depths: Iterable[Ensemble[Solver]]
    ) -> Ensemble[Solver]:
        """Figure 4.6: go one recursion deeper for as long as validation error does not rise."""
        validation, fewest = problem.validation, np.inf
        for ensemble in depths:
            scores = ensemble.answer(validation.X, self._ask, problem.anchors)
            if (mistakes := validation.mistakes(scores)) > fewest:
                break
            best, fewest = ensemble, mistakes
        return best
