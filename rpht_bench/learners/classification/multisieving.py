"""Recursive decomposition by gradient descent alone."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from rpht_bench.arrays import Floats, Mask, Patterns, Rng
from rpht_bench.learners.classification.base import Classifier, Solver
from rpht_bench.learners.classification.diagnostics import error_pct, linear_error_pct
from rpht_bench.learners.classification.network.descent import Descent, backpropagate
from rpht_bench.learners.classification.network.perceptron import (
    Network,
    Subnetworks,
    starting_biases,
    starting_weights,
)
from rpht_bench.learners.core.cost import count_passes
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
    retry_range: float | None = param(
        None,
        "`initial_range` once the largest sieve has kept no pattern",
        low=0,
        high=1000,
    )

    def training_diagnostics(self, X: ArrayLike, y: ArrayLike) -> dict[str, float]:
        """Return `train_error_pct` and `subset_linear_error_pct`, given `fit`'s `X` and `y`."""
        train = self._training_patterns(X, y)
        scores = self.ensemble_.answer(train.X, self._ask, nearest=np.arange(len(train)))
        return {
            "train_error_pct": error_pct(train, scores),
            "subset_linear_error_pct": linear_error_pct(train, self.ensemble_.decomposition),
        }

    def _fit(self, train: Patterns, validation: Patterns, rng: Rng) -> None:
        problem = Problem(train, validation[:0])
        units, spread = self.units, self.initial_range
        failed: Network | None = None  # the last ordinary sieve that kept none of these patterns

        def search(remaining: Mask) -> Sequence[tuple[Network, Mask]]:
            nonlocal units, spread, failed
            patterns, failed = train[remaining], None
            while True:
                sieve = self._sieve(patterns, units, spread, rng)
                count_passes(len(patterns), sieve.n_weights)
                valid = self._errors(sieve, patterns).max(axis=1) < self.tolerance
                can_grow = 2 * units <= self.max_units
                if can_grow and valid.mean() < 0.25:
                    units *= 2
                if valid.any():
                    return [(sieve, valid)]
                if can_grow:
                    continue
                if spread == self.initial_range:
                    failed = sieve
                if self.retry_range in (None, spread):
                    return []
                spread = self.retry_range

        def finish(patterns: Patterns, _: Patterns) -> Network:
            return failed or self._sieve(patterns, units, self.initial_range, rng)

        (ensemble,) = recurse(
            problem, search, lambda sieve, *subset: sieve, finish, too_few=lambda remaining: False
        )
        self._keep(ensemble)
        # Unlike RPHS's subnetworks, a sieve trains on all the patterns left, and not just its own.
        self.curve_, settled = [], 0.0
        for sieve in self.ensemble_.experts:
            self.curve_ += [(settled + error) / len(train) for error in sieve.model.curve]
            settled += float(np.sum(self._errors(sieve.model, train[sieve.rows]) ** 2))

    def _scores(self, X: Floats) -> Floats:
        return self.ensemble_.answer(X, self._ask)

    def _sieve(self, train: Patterns, units: int, spread: float | None, rng: Rng) -> Network:
        """Train a network on all these patterns, from weights within ± `spread`."""
        outputs = self._outputs(train, self.all_outputs)
        output = starting_weights(len(outputs), units + 1, spread, rng)
        output[:, -1] = starting_biases(train, outputs, spread, rng)
        hidden = starting_weights(units, train.X.shape[1] + 1, spread, rng)
        network = Network(hidden, output, outputs, logistic=self.activation == "logistic")
        return backpropagate(self, network, train, train[:0], rng)

    def _errors(self, sieve: Solver, patterns: Patterns) -> Floats:
        n_classes = len(self.classes_)
        return np.abs(sieve.scores(patterns.X, n_classes) - np.eye(n_classes)[patterns.y])
