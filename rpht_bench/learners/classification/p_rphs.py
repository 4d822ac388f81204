"""RPHS with several searches in each recursion."""

from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rpht_bench.arrays import Floats, Indices, Mask, Patterns, Rng
from rpht_bench.learners.classification.rphs import RPHSClassifier
from rpht_bench.learners.core.cost import in_parallel
from rpht_bench.learners.core.parameters import param


class ParallelRPHSClassifier(RPHSClassifier):
    """Parallel RPHS: several searches in each recursion, whose networks vote.

    Each recursion takes every pattern that any of its processors learnt. All the networks that own
    an input's nearest training pattern have a vote.

    Notes
    -----
    The processors run one after another, so `fit_seconds_` is the series time of eq. 6.5.
    `parallel_seconds_` counts only the slowest search and the slowest local training of each
    recursion. The guard judges the voting ensemble.

    References
    ----------
    Thesis chapter 6, Algorithms 6.1 to 6.3.

    Examples
    --------
    >>> from sklearn.datasets import load_iris
    >>> from rpht_bench import ParallelRPHSClassifier
    >>> X, y = load_iris(return_X_y=True)
    >>> model = ParallelRPHSClassifier(processors=2, guard=False).fit(X, y)
    >>> len(model.ensemble_.levels[0])
    2
    """

    processors: int = param(3, "searches in each recursion", low=1, high=1000)
    ties: Literal["first", "random"] = param(
        "first", "the class that wins on equal votes and confidence"
    )

    def predict_unvoted(self, X: ArrayLike) -> NDArray[Any]:
        """Predict as `predict` does, but ask one processor only (Algorithm 6.2)."""
        return self.predict(X) if self.fell_back_ else self.predict_unguarded_unvoted(X)

    def predict_unguarded_unvoted(self, X: ArrayLike) -> NDArray[Any]:
        """Predict with one processor of the ensemble, even if the guard fell back."""
        return self._winners(self._unvoted_scores, X)

    def _fit_ensemble(self, train: Patterns, validation: Patterns, rng: Rng) -> None:
        super()._fit_ensemble(train, validation, rng)
        if self.ties == "random":  # drawn now, so that an input always gets the same answer
            self._tie_breakers = rng.random((len(train), len(self.classes_)))

    def _searches(self, patterns: Patterns, rng: Rng) -> list[tuple[Any, Mask]]:
        return in_parallel(lambda _: self.global_search(patterns, rng), range(self.processors))

    def _unvoted_scores(self, X: Floats) -> Floats:
        return super()._routed_scores(X, self._route(X))

    def _routed_scores(self, X: Floats, anchors: Indices) -> Floats:
        """Count the votes of the networks that own each input's anchor (Algorithm 6.3)."""
        votes, confidence = np.zeros((2, len(X), len(self.classes_)))
        for expert in self.ensemble_.experts:
            asked = np.flatnonzero(expert.rows[anchors])
            scores = self._ask(expert.model, X[asked])
            chosen = asked, scores.argmax(axis=1)
            votes[chosen] += 1
            confidence[chosen] = np.maximum(confidence[chosen], scores.max(axis=1))
        votes += confidence / 2  # under one vote, so that it only breaks ties
        if self.ties == "random":
            leaders = votes == votes.max(axis=1, keepdims=True)
            tied = leaders.sum(axis=1) > 1
            votes[tied] += leaders[tied] * self._tie_breakers[anchors[tied]]
        return votes
