"""The thesis's main method."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Literal

import numpy as np

from rpht_bench.errors import ParameterError
from rpht_bench.learners.classification.evolving import EvolvingNetworksClassifier
from rpht_bench.learners.classification.guard import GuardedClassifier
from rpht_bench.learners.classification.network.perceptron import Network
from rpht_bench.learners.classification.network.population import Examination
from rpht_bench.learners.classification.separation import Separation
from rpht_bench.learners.classification.solvers import RoutedClassifier, Solver
from rpht_bench.learners.core.arrays import Floats, Mask, Patterns, Rng
from rpht_bench.learners.core.genetic import evolve, evolve_minimally
from rpht_bench.learners.core.parameters import param
from rpht_bench.learners.core.recursion import Ensemble, Problem, recurse


class RPHSClassifier(EvolvingNetworksClassifier, GuardedClassifier, RoutedClassifier):
    """Recursive pattern based hybrid supervised learning.

    A genetic search finds a network that gets some patterns right, backpropagation perfects it on
    those, and the rest go round again. The base learner takes the last few. A new input goes to
    the network that owns its nearest training pattern.

    References: thesis chapter 4, Algorithm 4.1; `parts.recursion` has the loop.

    Notes: a pattern is learnt when its class leads by ξ before the sigmoid, and fitness is the
    share not learnt. A subnetwork keeps outputs only for its own subset's classes. A `base`
    learner, when given, also does the local training of every subset.
    """

    search: Literal["mcg", "ga"] = param("mcg", "minimal coded or generational GA (section 2.3.1)")
    decompose_validation: bool = param(True, "validate on the subset's own patterns (Alg. 4.2)")
    separation: float = param(0.0, "1 − w₁: weight of separation in eq. 4.17", low=0, high=1)
    stepwise: bool = param(False, "stop as in Figure 4.6, in place of the guard")
    recursions: int | None = param(None, "force this depth, without the guard", low=1)
    generations: int = param(20, "most generations of the GA; MCG has 5 steps for each", low=1)
    search_patience: int = param(5, "stagnant generations that end a search", low=1)
    sample: int = param(1000, "most patterns that fitness is measured on", low=1)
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
        depths = recurse(
            problem,
            search=partial(self._search, problem, rng=rng),
            refine=partial(self._refine, rng=rng),
            finish=partial(self._solve, rng=rng),
            max_depth=self.recursions,
            every_depth=self.stepwise,
        )
        self._keep(self._before_first_rise(problem, depths) if self.stepwise else next(depths))

    def _ensemble_scores(self, X: Floats) -> Floats:
        return self._route(self.ensemble_, X)

    def _search(
        self, problem: Problem, remaining: Mask, rng: Rng
    ) -> Sequence[tuple[Network, Mask]]:
        patterns = problem.train[remaining]
        genome, sample = self._genome(patterns), patterns.sample(self.sample, rng)
        examination = Examination(genome, sample, self.tolerance)
        separation = Separation(sample.X) if self.separation else None

        def cost(population: Floats) -> Floats:
            learnt = examination.learnt(population)
            error = 1 - np.count_nonzero(learnt, axis=1) / len(sample)
            if separation is None:
                return error
            gain = separation.gain(learnt)
            return (1 - self.separation) * error - self.separation * gain  # (eq. 4.17)

        start = genome.random(self.population, rng), cost, genome.breed, rng
        if self.search == "ga":
            best = evolve(*start, generations=self.generations, patience=self.search_patience)
        else:
            steps, patience = 5 * self.generations, 5 * self.search_patience
            best = evolve_minimally(*start, steps=steps, patience=patience)
        if sample is not patterns:
            examination = Examination(genome, patterns, self.tolerance)
        return [(genome.network(best), examination.learnt(best[None])[0])]

    def _refine(self, found: Network, train: Patterns, validation: Patterns, rng: Rng) -> Solver:
        classes = np.unique(train.y)
        if self.base is not None or len(classes) == 1:
            return self._solve(train, validation, rng)
        network = replace(found, output=found.output[classes], classes=classes)
        return self._descent.train(network, train, validation)

    def _before_first_rise(
        self, problem: Problem, depths: Iterable[Ensemble[Solver]]
    ) -> Ensemble[Solver]:
        """Figure 4.6: go one recursion deeper for as long as validation error does not rise."""
        validation, fewest = problem.validation, np.inf
        for ensemble in depths:
            mistakes = validation.mistakes(self._route(ensemble, validation.X, problem.anchors))
            if mistakes > fewest:
                break
            best, fewest = ensemble, mistakes
        return best
