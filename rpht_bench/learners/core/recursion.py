"""The thesis's one idea (Algorithms 1.1 and 4.1), for any kind of model.

Search globally, split off the patterns that were learnt, refine the solution on them, recurse on
the rest, and answer a new input with the solution that owns its nearest training pattern.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, TypeVar

import numpy as np

from rpht_bench.arrays import Floats, Indices, Mask, Patterns
from rpht_bench.learners.core.cost import in_parallel
from rpht_bench.learners.core.distributor import Distributor

Solution = TypeVar("Solution")  # what a global search finds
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
        """Return TR_i and VAL_i for these training rows (Algorithm 4.2). VAL_i may be empty."""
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
        """Call `ask(model, inputs)` on the first expert that owns each input's nearest pattern."""
        nearest = self.distributor.nearest(X) if nearest is None else nearest
        experts = self.experts
        owner = np.argmax([expert.rows[nearest] for expert in experts], axis=0)
        answers = [ask(expert.model, X[owner == i]) for i, expert in enumerate(experts)]
        by_owner = np.argsort(owner, kind="stable")
        return np.concatenate(answers)[np.argsort(by_owner)]


def few_are_left(remaining: Mask) -> bool:
    """Say whether under ten patterns remain, or under a hundredth of them."""
    return bool(remaining.sum() < max(10, 0.01 * len(remaining)))


def recurse(
    problem: Problem,
    search: Callable[[Mask], Sequence[tuple[Solution, Mask]]],
    refine: Callable[[Solution, Patterns, Patterns], Model],
    finish: Callable[[Patterns, Patterns], Model],
    *,
    too_few: Callable[[Mask], bool] = few_are_left,
    max_depth: int | None = None,
    every_depth: bool = False,
) -> Iterator[Ensemble[Model]]:
    """Run Algorithm 4.1. Yield the one ensemble, or with `every_depth` that of each depth in turn.

    `search(remaining)` trains globally on those rows of `problem.train`. It returns solutions, each
    with a mask of the remaining patterns that it learnt. `refine(solution, train, validation)`
    trains a solution locally on those. `finish(train, validation)` solves the rest, as the last
    recursion.
    """
    levels: list[list[Expert[Model]]] = []
    remaining = np.ones(len(problem.train), dtype=bool)

    def closed() -> Ensemble[Model]:  # step 2d
        last = [[Expert(finish(*problem.subset(remaining)), remaining)]] if remaining.any() else []
        return Ensemble([*levels, *last], problem.distributor)

    def refined(solution: tuple[Solution, Mask]) -> Expert[Model]:  # steps 2b and 2c
        start, learnt = solution
        rows = remaining.copy()
        rows[remaining] = learnt
        return Expert(refine(start, *problem.subset(rows)), rows)

    while True:
        if every_depth:
            yield closed()
        if not remaining.any() or too_few(remaining) or len(levels) + 1 == max_depth:
            break
        solutions = [solution for solution in search(remaining) if solution[1].any()]  # 1 and 2a
        level = in_parallel(refined, solutions)
        if not level:
            break
        levels.append(level)
        remaining = remaining & ~np.any([expert.rows for expert in level], axis=0)
    if not every_depth:
        yield closed()
