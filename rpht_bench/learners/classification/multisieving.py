"""Recursive decomposition by gradient descent alone."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from rpht_bench.arrays import Floats, Mask, Patterns, Rng
from rpht_bench.learners.classification.base import Solver
from rpht_bench.learners.classification.diagnostics import error_pct, linear_error_pct
from rpht_bench.learners.classification.network.descent import Descent, backpropagate
from rpht_bench.learners.classification.network.perceptron import (
    Network,
    Subnetworks,
    starting_biases,
    starting_weights,
)
from rpht_bench.learners.classification.routed import RoutedClassifier
from rpht_bench.learners.core.cost import count_passes
from rpht_bench.learners.core.parameters import param
from rpht_bench.learners.core.recursion import Problem, recurse


class MultisievingClassifier(Subnetworks, Descent, RoutedClassifier):
    """Multisieving: train a network, set aside the patterns that it has learnt, and repeat.

    Each network, or sieve, trains on all the remaining patterns until it stagnates, and keeps those
    whose outputs are all within `tolerance` of their targets.

    Attributes
    ----------
    ensemble_ : Ensemble
        The sieves, and the training patterns that each one kept.

    Notes
    -----
    As in the thesis, it uses no validation set and is routed by RPHS's distributor. After a sieve
    that keeps under a quarter of its patterns, the next has twice the hidden units, because sieves
    of one size can take hundreds of rounds. It ends when the largest sieve keeps no pattern, even
    from the larger weights of `retry_range`. An ordinary sieve then answers for the rest.

    References
    ----------
    Thesis sections 2.3.3 and 3.3.3; Lu, Ito, Kita and Nishikawa (1995).

    Examples
    --------
    >>> from sklearn.datasets import load_iris
    >>> from rpht_bench import MultisievingClassifier
    >>> X, y = load_iris(return_X_y=True)
    >>> model = MultisievingClassifier(max_epochs=100).fit(X, y)
    >>> model.score(X, y) > 0.9
    True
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
        return {
            "train_error_pct": error_pct(train, self._training_scores(train)),
            "subset_linear_error_pct": linear_error_pct(train, self.ensemble_.decomposition),
        }

    def _fit(self, train: Patterns, validation: Patterns, rng: Rng) -> None:
        sieving = _Sieving(self, train, rng)
        ensemble = recurse(
            Problem(train),
            search=sieving.search,
            refine=lambda sieve, *subset: sieve,
            finish=sieving.finish,
            too_few=lambda remaining: False,
        )
        self._keep(ensemble, self._fit_route(ensemble, train, validation))
        # A sieve trains on all the remaining patterns, and not just on those that it keeps.
        self.curve_, settled = [], 0.0
        for sieve in self.ensemble_.experts:
            self.curve_ += [(settled + error) / len(train) for error in sieve.model.curve]
            settled += float(np.sum(self._errors(sieve.model, train[sieve.rows]) ** 2))

    def _scores(self, X: Floats) -> Floats:
        return self._ensemble_scores(X)

    def _sieve(self, train: Patterns, units: int, spread: float | None, rng: Rng) -> Network:
        """Train a network on all these patterns, from weights within ± `spread`."""
        outputs = self._outputs(train, self.all_outputs)
        output = starting_weights(len(outputs), units + 1, spread, rng)
        output[:, -1] = starting_biases(train, outputs, spread, rng)
        hidden = starting_weights(units, train.X.shape[1] + 1, spread, rng)
        network = Network(hidden, output, outputs, logistic=self.is_logistic)
        return backpropagate(self, network, train, train[:0], rng)

    def _errors(self, sieve: Solver, patterns: Patterns) -> Floats:
        """Return |d − o| for each pattern and class."""
        n_classes = len(self.classes_)
        return np.abs(sieve.scores(patterns.X, n_classes) - np.eye(n_classes)[patterns.y])


class _Sieving:
    """The state of one fit: how large the next sieve is, and how large its first weights are."""

    def __init__(self, learner: MultisievingClassifier, train: Patterns, rng: Rng) -> None:
        self._learner, self._train, self._rng = learner, train, rng
        self._units, self._spread = learner.units, learner.initial_range
        self._failed: Network | None = None  # an ordinary sieve that kept no remaining pattern

    def search(self, remaining: Mask) -> Sequence[tuple[Network, Mask]]:
        """Train sieves on the remaining patterns until one keeps some, or none is left to try."""
        learner, patterns = self._learner, self._train[remaining]
        self._failed = None
        while True:
            sieve = learner._sieve(patterns, self._units, self._spread, self._rng)
            count_passes(len(patterns), sieve.n_weights)
            valid = learner._errors(sieve, patterns).max(axis=1) < learner.tolerance
            can_grow = 2 * self._units <= learner.max_units
            if can_grow and valid.mean() < 0.25:
                self._units *= 2
            if valid.any():
                return [(sieve, valid)]
            if can_grow:
                continue
            if self._spread == learner.initial_range:
                self._failed = sieve
            if learner.retry_range in (None, self._spread):
                return []
            self._spread = learner.retry_range

    def finish(self, patterns: Patterns, validation: Patterns) -> Network:
        """Return an ordinary sieve for the patterns that none kept: large weights fit worse."""
        spread = self._learner.initial_range
        return self._failed or self._learner._sieve(patterns, self._units, spread, self._rng)
