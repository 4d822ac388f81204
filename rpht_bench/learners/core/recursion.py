"""The thesis's one idea (Algorithms 1.1 and 4.1), for any kind of model.

Search globally, split off the patterns that were learnt, refine the solution on them, recurse on
the rest, and answer a new input with the solution that owns its nearest training pattern.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, TypeVar

import numpy as np

from rpht_bench.learners.core.arrays import Floats, Indices, Mask, Patterns, Rng
from rpht_bench.learners.core.distributor import Distributor

Found = TypeVar("Found")  # what a global search finds
Model = TypeVar("Model")  # what answers for a subset


@dataclass
class Problem:
    """The patterns of one fit, and which validation patterns go with which training patterns."""

    train: Patterns
    validation: Patterns
    decompose_validation: bool = True

    @cached_property
    def distributor(self) -> Distributor:
        return Distributor(self.train.X)

    @cached_property
    def anchors(self) -> Indices:
        """Each validation pattern's nearest training pattern."""
        return self.distributor.nearest(self.validation.X)

    def subset(self, rows: Mask) -> tuple[Patterns, Patterns]:
        """TR_i and VAL_i (Algorithm 4.2). VAL_i may be empty."""
        if self.decompose_validation:
            return self.train[rows], self.validation[rows[self.anchors]]
        return self.train[rows], self.validation


@dataclass(frozen=True)
class Expert(Generic[Model]):
    """A solution, and the training patterns that it answers for."""

    model: Model
    rows: Mask


@dataclass(frozen=True)
class Ensemble(Generic[Model]):
    """The experts of each recursion behind one distributor (Figure 4.3)."""

    levels: list[list[Expert[Model]]]
    distributor: Distributor

    @property
    def experts(self) -> list[Expert[Model]]:
        return [expert for level in self.levels for expert in level]

    @property
    def decomposition(self) -> Indices:
        """The recursion, from 0, that took each training pattern."""
        taken = [np.any([expert.rows for expert in level], axis=0) for level in self.levels]
        return np.argmax(taken, axis=0)

    def answer(
        self, X: Floats, ask: Callable[[Model, Floats], Floats], nearest: Indices | None = None
    ) -> Floats:
        """`ask(model, inputs)` of the first expert that owns each input's `nearest` pattern."""
        nearest = self.distributor.nearest(X) if nearest is None else nearest
        experts = self.experts
        owner = np.argmax([expert.rows[nearest] for expert in experts], axis=0)
        answers = [ask(expert.model, X[owner == i]) for i, expert in enumerate(experts)]
        by_owner = np.argsort(owner, kind="stable")
        return np.concatenate(answers)[np.argsort(by_owner)]


class Recursive(ABC, Generic[Found, Model]):
    """A method fills in the three hooks; `_levels` and `_close` are the algorithm."""

    @abstractmethod
    def _search(self, problem: Problem, remaining: Mask, rng: Rng) -> Sequence[tuple[Found, Mask]]:
        """Global training: solutions, each with the patterns of `train[remaining]` it learnt."""

    @abstractmethod
    def _refine(self, found: Found, train: Patterns, validation: Patterns, rng: Rng) -> Model:
        """Local training of a solution on the patterns that it learnt."""

    @abstractmethod
    def _finish(self, train: Patterns, validation: Patterns, rng: Rng) -> Model:
        """A solution for whatever the recursions left."""

    def _too_few(self, problem: Problem, remaining: Mask) -> bool:
        return bool(remaining.sum() < max(10, 0.01 * len(remaining)))

    def _levels(self, problem: Problem, rng: Rng) -> Iterator[list[Expert[Model]]]:
        """Yield the experts of one recursion after another. The caller may stop at any depth."""
        remaining = np.ones(len(problem.train), dtype=bool)
        while remaining.any() and not self._too_few(problem, remaining):
            level = []
            for found, learnt in self._search(problem, remaining, rng):  # steps 1 and 2a
                if learnt.any():
                    rows = remaining.copy()
                    rows[remaining] = learnt  # step 2b
                    refined = self._refine(found, *problem.subset(rows), rng)  # step 2c
                    level.append(Expert(refined, rows))
            if not level:
                return
            yield level
            remaining = remaining & ~np.any([expert.rows for expert in level], axis=0)

    def _close(
        self, problem: Problem, levels: list[list[Expert[Model]]], rng: Rng
    ) -> Ensemble[Model]:
        """Give the patterns that `levels` left to one last solution (step 2d)."""
        rest = np.ones(len(problem.train), dtype=bool)
        for level in levels:
            for expert in level:
                rest &= ~expert.rows
        if rest.any():
            levels = [*levels, [Expert(self._finish(*problem.subset(rest), rng), rest)]]
        return Ensemble(list(levels), problem.distributor)
