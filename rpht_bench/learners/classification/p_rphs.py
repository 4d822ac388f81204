"""RPHS with several searches in each recursion."""

from collections.abc import Sequence
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rpht_bench.arrays import Floats, Indices, Mask, Patterns, Rng
from rpht_bench.learners.classification.network.perceptron import Network
from rpht_bench.learners.classification.rphs import RPHSClassifier
from rpht_bench.learners.core.cost import in_parallel
from rpht_bench.learners.core.parameters import param
from rpht_bench.learners.core.recursion import Problem


class ParallelRPHSClassifier(RPHSClassifier):
    """Parallel RPHS: each recursion takes all that any processor learnt, and their networks vote.

    References: thesis chapter 6, Algorithms 6.1 to 6.3.

    Notes: the processors run one after another, so the time is the series time of eq. 6.5. The
    guard judges the voting ensemble.
    """

    processors: int = param(3, "searches in each recursion", low=1, high=1000)
    ties: Literal["first", "random"] = param(
        "first", "the class that wins on equal votes and confidence"
    )

    def predict_unvoted(self, X: ArrayLike) -> NDArray[Any]:
        """As `predict`, but asking one processor only (Algorithm 6.2)."""
        return self.predict(X) if self.fell_back_ else self.predict_unguarded_unvoted(X)

    def predict_unguarded_unvoted(self, X: ArrayLike) -> NDArray[Any]:
        return self._winners(lambda inputs: self.ensemble_.answer(inputs, self._ask), X)

    def _fit_ensemble(self, train: Patterns, validation: Patterns, rng: Rng) -> None:
        super()._fit_ensemble(train, validation, rng)
        if self.ties == "random":  # drawn now, so that an input always gets the same answer
            self._lots = rng.random((len(train), len(self.classes_)))

    def _search(
        self, problem: Problem, remaining: Mask, rng: Rng
    ) -> Sequence[tuple[Network, Mask]]:
        search = super()._search
        return in_parallel(lambda _: search(problem, remaining, rng)[0], range(self.processors))

    def _routed_scores(self, X: Floats, nearest: Indices) -> Floats:
        """Algorithm 6.3: every network that owns the nearest pattern has a vote."""
        votes, confidence = np.zeros((2, len(X), len(self.classes_)))
        for expert in self.ensemble_.experts:
            asked = np.flatnonzero(expert.rows[nearest])
            scores = self._ask(expert.model, X[asked])
            chosen = asked, scores.argmax(axis=1)
            votes[chosen] += 1
            confidence[chosen] = np.maximum(confidence[chosen], scores.max(axis=1))
        votes += confidence / 2  # under one vote, so that it only breaks ties
        if self.ties == "random":
            leaders = votes == votes.max(axis=1, keepdims=True)
            tied = leaders.sum(axis=1) > 1
            votes[tied] += leaders[tied] * self._lots[nearest[tied]]
        return votes
