"""The thesis's main method. Its loop is in `core/recursion.py`, and its search in `search.py`."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from rpht_bench.arrays import Mask, Patterns, Rng
from rpht_bench.errors import ParameterError
from rpht_bench.learners.classification.base import Solver
from rpht_bench.learners.classification.delegate import as_solver
from rpht_bench.learners.classification.diagnostics import error_pct, linear_error_pct
from rpht_bench.learners.classification.guard import GuardedClassifier
from rpht_bench.learners.classification.network.descent import backpropagate
from rpht_bench.learners.classification.network.perceptron import Network, Subnetworks
from rpht_bench.learners.classification.network.population import Genome
from rpht_bench.learners.classification.routed import RoutedClassifier
from rpht_bench.learners.classification.search import GlobalSearch, search_globally
from rpht_bench.learners.core.parameters import param
from rpht_bench.learners.core.recursion import Ensemble, Problem, every_depth, few_are_left, recurse
from rpht_bench.learners.core.sharing import shared


class RPHSClassifier(GlobalSearch, Subnetworks, RoutedClassifier, GuardedClassifier):
    """Recursive pattern based hybrid supervised learning.

    A genetic search finds a network that gets some patterns right, backpropagation perfects it on
    those, and the search starts again on the rest. The base learner takes the last few. A new input
    goes to the network that owns its nearest training pattern, or that `distributor` chooses.

    To make a variant, override `global_search`, `refine` or `finish` in a subclass.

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

    def check_params(self) -> None:
        super().check_params()
        if self.stepwise and self.recursions:
            raise ParameterError("recursions", "recursions cannot be forced when stepwise is true")

    @property
    def is_guarded(self) -> bool:
        return bool(self.guard) and not (self.stepwise or self.recursions)

    def global_search(self, patterns: Patterns, rng: Rng) -> tuple[Any, Mask]:
        """Find a solution that learns some of the remaining patterns (steps 1 and 2a).

        By default a genetic algorithm evolves a network.

        Parameters
        ----------
        patterns : Patterns
            The training patterns that no earlier recursion took. Their inputs `X` are float32, and
            their classes `y` are indices into `classes_`.
        rng : numpy.random.Generator
            The source of all randomness.

        Returns
        -------
        solution : object
            What `refine` starts from.
        learnt : ndarray of bool
            Whether each pattern joins this recursion's subset. If none does, the recursion ends.
        """
        outputs, seed = self._outputs(patterns, all_outputs=True), int(rng.integers(2**63))
        return shared(search_globally, self._params_of(GlobalSearch), patterns, outputs, seed)

    def refine(self, solution: Any, train: Patterns, validation: Patterns, rng: Rng) -> Any:
        """Train the model that answers for a recursion's subset (step 2c).

        By default backpropagation trains the evolved network further. If `base` is given, or the
        solution is not such a network, the base learner is fitted on the subset instead.

        Parameters
        ----------
        solution : object
            What `global_search` returned.
        train, validation : Patterns
            The subset, which may hold a single class, and its validation patterns, if it has any.
        rng : numpy.random.Generator
            The source of all randomness.

        Returns
        -------
        object
            A network, or any fitted classifier.
        """
        can_descend = self.base is None and isinstance(solution, Network)
        if not can_descend or not (self.all_outputs or np.ptp(train.y)):
            return self._solve(train, validation, rng, self.all_outputs)
        network = solution.with_outputs(self._outputs(train, self.all_outputs))
        return backpropagate(self, network, train, validation, rng)

    def finish(self, train: Patterns, validation: Patterns, rng: Rng) -> Any:
        """Train the model that answers for the patterns left at the end (step 2d).

        By default the base learner is fitted on them.

        Parameters
        ----------
        train, validation : Patterns
            Those patterns, which may be a single one, and their validation patterns, if any.
        rng : numpy.random.Generator
            The source of all randomness.

        Returns
        -------
        object
            A network, or any fitted classifier.
        """
        return self._solve(train, validation, rng, self.all_outputs)

    def training_diagnostics(self, X: ArrayLike, y: ArrayLike) -> dict[str, float]:
        """Describe the training set's errors, given the `X` and `y` that `fit` was given.

        Returns `train_error_pct` and `subset_linear_error_pct`, and the same for the ensemble alone
        under the prefix `unguarded_`.
        """
        train = self._training_patterns(X, y)
        error = error_pct(train, self._training_scores(train))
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
        genome = Genome(self, train.X.shape[1], self._outputs(train, all_outputs=True))
        fewest = self.patterns_per_weight * genome.n_weights(self.min_units)  # (eq. 4.8)
        # With a stream of their own, the searches do not depend on how subsets are trained.
        search_rng, rng = rng.spawn(2)

        def search(remaining: Mask) -> list[tuple[Any, Mask]]:
            return self._searches(train[remaining], search_rng)

        def refine(solution: Any, subset: Patterns, validating: Patterns) -> Solver:
            return as_solver(self.refine(solution, subset, validating, rng), subset, "refine")

        def finish(subset: Patterns, validating: Patterns) -> Solver:
            return as_solver(self.finish(subset, validating, rng), subset, "finish")

        def too_few(remaining: Mask) -> bool:
            return few_are_left(remaining) or remaining.sum() <= fewest

        if self.stepwise:
            depths = every_depth(problem, search, refine, finish, too_few=too_few)
            self._keep_best_depth(problem, depths)
        else:
            depth = self.recursions
            ensemble = recurse(problem, search, refine, finish, too_few=too_few, max_depth=depth)
            self._keep(ensemble, self._fit_route(ensemble, train, validation))

    def _searches(self, patterns: Patterns, rng: Rng) -> list[tuple[Any, Mask]]:
        """Run the searches of one recursion."""
        return [self.global_search(patterns, rng)]

    def _keep_best_depth(self, problem: Problem, depths: Iterable[Ensemble[Solver]]) -> None:
        """Go one recursion deeper for as long as validation error does not rise (Figure 4.6)."""
        validation, fewest = problem.validation, np.inf
        for ensemble in depths:
            route = self._fit_route(ensemble, problem.train, validation)
            anchors = problem.anchors if self._routes_by_nearest else route(validation.X)
            mistakes = validation.mistakes(ensemble.answer(validation.X, self._ask, anchors))
            if mistakes > fewest:
                break
            best, fewest = (ensemble, route), mistakes
        self._keep(*best)
