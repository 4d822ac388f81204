"""Recursive decomposition (thesis Algorithms 1.1 and 4.1), for any kind of model.

Search globally, split off the patterns that were learnt, refine the solution on them, recurse on
the rest, and answer a new input with the solution that owns its nearest training pattern.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from rpht_bench.arrays import Floats, Indices, Mask, Patterns
from rpht_bench.errors import InputError
from rpht_bench.learners.core.cost import in_parallel
from rpht_bench.learners.core.distributor import Distributor

Solution = TypeVar("Solution")  # what a global search finds
Model = TypeVar("Model")  # what answers for a subset

Search: TypeAlias = Callable[[Mask], Sequence[tuple[Solution, Mask]]]
Refine: TypeAlias = Callable[[Solution, Patterns, Patterns], Model]
Finish: TypeAlias = Callable[[Patterns, Patterns], Model]


class Problem:
    """The patterns that `recurse` decomposes.

    Parameters
    ----------
    train : Patterns
        The training patterns.
    validation : Patterns, optional
        The validation patterns. By default there are none.
    decompose_validation : bool, default=True
        Whether a subset validates only on the patterns whose nearest training pattern it holds
        (Algorithm 4.2), and not on all of them.

    Examples
    --------
    >>> import numpy as np
    >>> from rpht_bench import Patterns
    >>> train = Patterns(np.array([[0.0], [10.0]]), np.array([0, 1]))
    >>> validation = Patterns(np.array([[1.0], [9.0]]), np.array([0, 1]))
    >>> _, validating = Problem(train, validation).subset(np.array([False, True]))
    >>> validating.X.tolist()
    [[9.0]]
    """

    def __init__(
        self, train: Patterns, validation: Patterns | None = None, decompose_validation: bool = True
    ) -> None:
        self.train = train
        self.validation = train[:0] if validation is None else validation
        self.decompose_validation = decompose_validation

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

    def predict(self, X: Floats) -> NDArray[Any]:
        """Predict each row with the model that owns its nearest training pattern."""

        def predict_with(model: Any, inputs: Floats) -> NDArray[Any]:
            return model.predict(inputs)

        return self.answer(np.asarray(X), predict_with)

    def answer(
        self, X: Floats, ask: Callable[[Model, Floats], Floats], anchors: Indices | None = None
    ) -> Floats:
        """Call `ask(model, inputs)` on the first expert that owns each input's anchor.

        An input's anchor is a training pattern, by default its nearest.
        """
        anchors = self.distributor.nearest(X) if anchors is None else anchors
        experts = self.experts
        owner = np.argmax([expert.rows[anchors] for expert in experts], axis=0)
        asked = np.unique(owner) if len(X) else [0]  # many models refuse an empty array
        answers = [ask(experts[index].model, X[owner == index]) for index in asked]
        by_owner = np.argsort(owner, kind="stable")
        return np.concatenate(answers)[np.argsort(by_owner)]


def few_are_left(remaining: Mask) -> bool:
    """Say whether under ten patterns remain, or under a hundredth of them."""
    return bool(remaining.sum() < max(10, 0.01 * len(remaining)))


def recurse(
    problem: Problem,
    search: Search[Solution],
    refine: Refine[Solution, Model],
    finish: Finish[Model],
    *,
    too_few: Callable[[Mask], bool] = few_are_left,
    max_depth: int | None = None,
) -> Ensemble[Model]:
    """Decompose a training set recursively, by the thesis's Algorithm 4.1, with any kind of model.

    To vary RPHS itself, it is simpler to subclass `RPHSClassifier`.

    Parameters
    ----------
    problem : Problem
        The training and validation patterns.
    search : callable
        ``search(remaining)`` trains on the rows of ``problem.train`` in that mask. It returns a
        list of pairs, usually one: a solution, and a mask of the remaining patterns that it learnt.
        The recursion ends if none was learnt.
    refine : callable
        ``refine(solution, train, validation)`` returns the model for the learnt patterns.
    finish : callable
        ``finish(train, validation)`` returns the model for the patterns that are left at the end.
    too_few : callable, optional
        ``too_few(remaining)`` ends the recursion. By default it does so at under ten patterns, or
        under a hundredth of them.
    max_depth : int, optional
        The most recursions, counting the last.

    Returns
    -------
    Ensemble
        Its `levels` hold each recursion's experts, each with a `model` and its training `rows`.
        Its `predict` asks the model that owns each row's nearest training pattern.

    Examples
    --------
    >>> from sklearn.datasets import load_iris
    >>> from sklearn.tree import DecisionTreeClassifier
    >>> from rpht_bench import Patterns, Problem
    >>> X, y = load_iris(return_X_y=True)
    >>> def stump(train, validation=None):
    ...     return DecisionTreeClassifier(max_depth=1, random_state=0).fit(train.X, train.y)
    >>> def search(remaining):
    ...     rest = Patterns(X, y)[remaining]
    ...     model = stump(rest)
    ...     return [(model, model.predict(rest.X) == rest.y)]
    >>> ensemble = recurse(Problem(Patterns(X, y)), search, lambda model, *subset: model, stump)
    >>> [int(expert.rows.sum()) for expert in ensemble.experts]
    [100, 50]
    >>> ensemble.predict(X[[0, 50, 100]]).tolist()
    [0, 1, 2]
    """
    *_, (levels, remaining) = _recursions(problem, search, refine, too_few, max_depth)
    return _finished(problem, levels, remaining, finish)


def every_depth(
    problem: Problem,
    search: Search[Solution],
    refine: Refine[Solution, Model],
    finish: Finish[Model],
    *,
    too_few: Callable[[Mask], bool] = few_are_left,
    max_depth: int | None = None,
) -> Iterator[Ensemble[Model]]:
    """Recurse as `recurse` does, but yield the ensemble of each depth in turn (Figure 4.6)."""
    for levels, remaining in _recursions(problem, search, refine, too_few, max_depth):
        yield _finished(problem, levels, remaining, finish)


def _recursions(
    problem: Problem,
    search: Search[Solution],
    refine: Refine[Solution, Model],
    too_few: Callable[[Mask], bool],
    max_depth: int | None,
) -> Iterator[tuple[list[list[Expert[Model]]], Mask]]:
    """Yield the experts so far and the remaining patterns: at first, and after each recursion."""
    levels: list[list[Expert[Model]]] = []
    remaining = np.ones(len(problem.train), dtype=bool)

    def refined(subset: tuple[Solution, Mask]) -> Expert[Model]:  # step 2c
        solution, rows = subset
        return Expert(refine(solution, *problem.subset(rows)), rows)

    yield levels, remaining
    while remaining.any() and not too_few(remaining) and len(levels) + 1 != max_depth:
        solutions = search(remaining)  # steps 1 and 2a
        subsets = [(solution, _rows(learnt, remaining)) for solution, learnt in solutions]  # 2b
        level = in_parallel(refined, [(solution, rows) for solution, rows in subsets if rows.any()])
        if not level:
            return
        levels = [*levels, level]
        remaining = remaining & ~np.any([expert.rows for expert in level], axis=0)
        yield levels, remaining


def _rows(learnt: Mask, remaining: Mask) -> Mask:
    """Turn a mask of the remaining patterns into a mask of all the training patterns."""
    learnt = np.asarray(learnt)
    if learnt.dtype != bool or learnt.shape != (remaining.sum(),):
        raise InputError(
            f"the search must mark each of its {remaining.sum()} patterns as learnt or not, with "
            f"an array of booleans, but it returned {learnt.dtype} values of shape {learnt.shape}"
        )
    rows = remaining.copy()
    rows[remaining] = learnt
    return rows


def _finished(
    problem: Problem, levels: list[list[Expert[Model]]], remaining: Mask, finish: Finish[Model]
) -> Ensemble[Model]:
    """Solve the remaining patterns, as the last recursion (step 2d)."""
    last = [[Expert(finish(*problem.subset(remaining)), remaining)]] if remaining.any() else []
    return Ensemble([*levels, *last], problem.distributor)
