"""The thesis's main method. Its loop is in `core/recursion.py`, and its search in `search.py`."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from rpht_bench.arrays import Floats, Indices, Mask, Patterns, Rng
from rpht_bench.errors import ParameterError
from rpht_bench.learners.classification.base import Solver
from rpht_bench.learners.classification.diagnostics import error_pct, linear_error_pct
from rpht_bench.learners.classification.guard import GuardedClassifier
from rpht_bench.learners.classification.network.descent import backpropagate
from rpht_bench.learners.classification.network.perceptron import Network, Subnetworks
from rpht_bench.learners.classification.network.population import Genome
from rpht_bench.learners.classification.search import GlobalSearch, search_globally
from rpht_bench.learners.core.parameters import param
from rpht_bench.learners.core.recursion import Ensemble, Problem, few_are_left, recurse
from rpht_bench.learners.core.sharing import shared


class RPHSClassifier(GlobalSearch, Subnetworks, GuardedClassifier):
    """Recursive pattern based hybrid supervised learning.

    A genetic search finds a network that gets some patterns right, backpropagation perfects it on
    those, and the search starts again on the rest. The base learner takes the last few. A new input
    goes to the network that owns its nearest training pattern.

    Attributes
    ----------
    ensemble_ : Ensemble
        `ensemble_.levels` lists each recursion's solutions (`model`) and their patterns (`rows`).

    Notes
    -----
    By default a pattern is learnt when its class leads by ξ before the sigmoid, fitness is the
    share of patterns not learnt, and a subnetwork keeps outputs only for the classes of its subset.
    A `base` learner, when given, also does the local training of every subset.

    References
    ----------
    Thesis chapter 4, Algorithm 4.1.

    Examples
    --------
    >>> from sklearn.datasets import load_iris
    >>> from rpht_bench import RPHSClassifier
    >>> X, y = load_iris(return_X_y=True)
    >>> model = RPHSClassifier(guard=False).fit(X, y)
    >>> model.score(X, y) > 0.9
    True
    >>> model.recursions_ == len(model.ensemble_.levels)
    True
    """

    decompose_validation: bool = param(True, "validate on the subset's own patterns (Alg. 4.2)")
    stepwise: bool = param(False, "stop as in Figure 4.6, in place of the guard")
    recursions: int | None = param(None, "force this depth, without the guard", low=1)
    patterns_per_weight: float = param(
        0.0, "recursion ends at this many patterns for each weight; eq. 4.8 has 10", low=0
    )
    neighbours: Literal[1] = param(1, "neighbours that the distributor consults (Table 3.3)")

    def check_params(self) -> None:
        super().check_params()
        if self.stepwise and self.recursions:
            raise ParameterError("recursions", "recursions cannot be forced when stepwise is true")

    @property
    def is_guarded(self) -> bool:
        return bool(self.guard) and not (self.stepwise or self.recursions)

    def training_diagnostics(self, X: ArrayLike, y: ArrayLike) -> dict[str, float]:
        """Describe the training set's errors, given the `X` and `y` that `fit` was given.

        Returns `train_error_pct` and `subset_linear_error_pct`, and the same for the ensemble alone
        under the prefix `unguarded_`.
        """
        train = self._training_patterns(X, y)
        error = error_pct(train, self._routed_scores(train.X, nearest=np.arange(len(train))))
        linear_error = linear_error_pct(train, self.ensemble_.decomposition)
        values = {
            "unguarded_train_error_pct": error,
            "unguarded_subset_linear_error_pct": linear_error,
        }
        if self.fell_back_:
            error = error_pct(train, self._scores(train.X))
            linear_error = linear_error_pct(train, subsets=np.zeros(len(train), np.intp))
        return values | {"train_error_pct": error, "subset_linear_error_pct": linear_error}

    def _fit_ensemble(self, train: Patterns, validation: Patterns, rng: Rng) -> None:
        problem = Problem(train, validation, self.decompose_validation)
        genome = Genome(self, train.X.shape[1], self._outputs(train, every=True))
        fewest = self.patterns_per_weight * genome.n_weights(self.min_units)  # (eq. 4.8)
        # With a stream of their own, the searches do not depend on how subsets are trained.
        search_rng, rng = rng.spawn(2)
        depths = recurse(
            problem,
            search=partial(self._search, problem, rng=search_rng),
            refine=partial(self._refine, rng=rng),
            finish=partial(self._solve, rng=rng, all_outputs=self.all_outputs),
            too_few=lambda remaining: few_are_left(remaining) or remaining.sum() <= fewest,
            max_depth=self.recursions,
            every_depth=self.stepwise,
        )
        self._keep(self._before_first_rise(problem, depths) if self.stepwise else next(depths))

    def _ensemble_scores(self, X: Floats) -> Floats:
        return self._routed_scores(X, self.ensemble_.distributor.nearest(X))

    def _routed_scores(self, X: Floats, nearest: Indices) -> Floats:
        """Return the ensemble's outputs, given each input's nearest training pattern."""
        return self.ensemble_.answer(X, self._ask, nearest)

    def _search(
        self, problem: Problem, remaining: Mask, rng: Rng
    ) -> Sequence[tuple[Network, Mask]]:
        """Evolve a network on the remaining patterns, and see which it learnt (steps 1 and 2a)."""
        patterns = problem.train[remaining]
        outputs, seed = self._outputs(patterns, every=True), int(rng.integers(2**63))
        return [shared(search_globally, self._params_of(GlobalSearch), patterns, outputs, seed)]

    def _refine(self, evolved: Network, train: Patterns, validation: Patterns, rng: Rng) -> Solver:
        """Train the evolved network by backpropagation on the patterns it learnt (step 2c)."""
        if self.base is not None or not (self.all_outputs or np.ptp(train.y)):
            return self._solve(train, validation, rng, self.all_outputs)
        network = evolved.with_outputs(self._outputs(train, self.all_outputs))
        return backpropagate(self, network, train, validation, rng)

    def _before_first_rise(
        self, problem: Problem, depths: Iterable[Ensemble[Solver]]
    ) -> Ensemble[Solver]:
        """Go one recursion deeper for as long as validation error does not rise (Figure 4.6)."""
        validation, fewest = problem.validation, np.inf
        for ensemble in depths:
            scores = ensemble.answer(validation.X, self._ask, problem.anchors)
            mistakes = validation.mistakes(scores)
            if mistakes > fewest:
                break
            best, fewest = ensemble, mistakes
        return best
