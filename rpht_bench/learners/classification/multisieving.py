"""Recursive decomposition by gradient descent alone."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from rpht_bench.arrays import Floats, Mask, Patterns, Rng
from rpht_bench.learners.classification.base import Classifier, Solver
from rpht_bench.learners.classification.network.descent import Descent, backpropagate
from rpht_bench.learners.classification.network.perceptron import (
    Network,
    Subnetworks,
    starting_biases,
    starting_weights,
)
from rpht_bench.learners.core.parameters import param
from rpht_bench.learners.core.recursion import Problem, recurse


class MultisievingClassifier(Subnetworks, Descent, Classifier):
    """Multisieving: train to stagnation, keep the patterns with valid outputs, repeat on the rest.

    References: thesis sections 2.3.3 and 3.3.3; Lu, Ito, Kita and Nishikawa (1995).

    Notes: as in the thesis, it has no validation and is routed by RPHS's distributor. After a
    sieve that keeps under a quarter of its patterns, the next has twice the hidden units; sieves
    of one size can take hundreds of rounds.
    """

    validates = False

    tolerance: float = param(0.1, "ξ: the most that a valid output errs (Table 3.3)", low=0, high=1)
    units: int = param(20, "hidden units of the first sieve", low=1, high=10_000)
    max_units: int = param(160, "hidden units that sieves may grow to", low=1, high=10_000)

    def _fit(self, train: Patterns, validation: Patterns, rng: Rng) -> None:
        problem, self._next_units = Problem(train, validation[:0]), self.units
        (ensemble,) = recurse(
            problem,
            search=partial(self._search, problem, rng=rng),
            refine=lambda sieve, *subset: sieve,
            finish=partial(self._sieve, rng=rng),
            too_few=lambda remaining: False,
        )
        self._keep(ensemble)
        # Unlike RPHS's subnetworks, a sieve trains on all the patterns left, and not just its own.
        self.curve_, settled = [], 0.0
        for sieve in self.ensemble_.experts:
            self.curve_ += [(settled + error) / len(train) for error in sieve.model.curve]
            settled += float(np.sum(self._errors(sieve.model, train[sieve.rows]) ** 2))

    def _scores(self, X: Floats) -> Floats:
        return self.ensemble_.answer(X, self._ask)

    def _search(self, problem: Problem, remaining: Mask, rng: Rng) -> Sequence[tuple[Solver, Mask]]:
        patterns = problem.train[remaining]
        sieve = self._sieve(patterns, problem.validation, rng)
        valid = self._errors(sieve, patterns).max(axis=1) < self.tolerance
        if valid.mean() < 0.25 and 2 * self._next_units <= self.max_units:
            self._next_units *= 2
            if not valid.any():
                return self._search(problem, remaining, rng)
        return [(sieve, valid)]

    def _sieve(self, train: Patterns, validation: Patterns, rng: Rng) -> Solver:
        outputs, units = self._outputs(train, self.all_outputs), self._next_units
        output = starting_weights(len(outputs), units + 1, self.initial_range, rng)
        output[:, -1] = starting_biases(train, outputs, self.initial_range, rng)
        hidden = starting_weights(units, train.X.shape[1] + 1, self.initial_range, rng)
        network = Network(hidden, output, outputs, logistic=self.activation == "logistic")
        return backpropagate(self, network, train, validation, rng)

    def _errors(self, sieve: Solver, patterns: Patterns) -> Floats:
        n_classes = len(self.classes_)
        return np.abs(sieve.scores(patterns.X, n_classes) - np.eye(n_classes)[patterns.y])
