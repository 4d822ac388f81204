"""The facts of one fit of a recursive method. Errors are in percent, and NaN of no patterns."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from rpht_bench.arrays import Indices, Mask
from rpht_bench.data.preprocessing import SplitData
from rpht_bench.learners.classification.routing import (
    member_answers,
    module_inputs,
    module_labels,
    modules_of,
    perfectly_routed,
)
from rpht_bench.learners.clustering.recursive import RecursiveClusterer
from rpht_bench.learners.core.distributor import Distributor
from rpht_bench.tasks.metrics import misassigned_rows as misassigned


@dataclass(frozen=True)
class Recursion:
    entered: int
    learnt: int
    classes: dict[int, int]  # of the patterns learnt, the commonest first; empty without labels
    units: int | None  # hidden units, or a clusterer's neurons
    judged: int = 0  # patterns that `error` is measured on
    error: float = np.nan
    orders: list[int] = field(default_factory=list)  # of higher-order neurons
    joins: list[int] = field(default_factory=list)  # the final cluster of each neuron

    @property
    def left(self) -> int:
        return self.entered - self.learnt


@dataclass(frozen=True)
class Guard:
    """Its decision, and the validation errors that it rests on."""

    fell_back: bool
    base: float
    ensemble: float


@dataclass(frozen=True)
class Decomposition:
    """A method has one of these, except OP-RPHS, which has one for each module."""

    levels: Indices  # the recursion, from 0, that took each training pattern; −1 if none saw it
    recursions: list[Recursion]
    guard: Guard | None = None
    module: list[int] = field(default_factory=list)  # a module's own classes


@dataclass(frozen=True)
class MemberFacts:
    name: str
    weight: float
    error: float  # on validation


@dataclass(frozen=True)
class ClassifierFacts:
    """The errors are on the test part."""

    decompositions: list[Decomposition]
    members: list[MemberFacts] | None  # of a blend, which routes nothing
    error: float
    unguarded_error: float
    perfect_error: float
    neighbour_error: float


@dataclass(frozen=True)
class ClustererFacts:
    """The counts are None without labels."""

    decompositions: list[Decomposition]
    clusters: Indices
    misassigned: int | None = None
    perfectly_merged: int | None = None  # misassigned, were each neuron to stand for its best class


Facts = ClassifierFacts | ClustererFacts


def gather(learner: Any, parts: SplitData) -> Facts:
    if isinstance(learner, RecursiveClusterer):
        return _of_clusterer(learner, parts)
    return _of_classifier(learner, parts)


def _of_classifier(learner: Any, parts: SplitData) -> ClassifierFacts:
    train, validation, test = parts.train, parts.validation, parts.test
    distributor = Distributor(train.X)
    anchors = distributor.nearest(validation.X)
    members = None
    if hasattr(learner, "blend_"):
        answers = member_answers(learner, validation.X)
        members = [
            MemberFacts(name, float(weight), _percent(answers[name] != validation.y))
            for name, weight in zip(learner.members_, learner.weights_, strict=True)
        ]
        every = list(member_answers(learner, test.X).values()) or [learner.predict(test.X)]
        missed = np.all(np.not_equal(every, test.y), axis=0)
    else:
        missed = perfectly_routed(learner, test) != test.y
    return ClassifierFacts(
        [_of_module(learner, *each, parts, anchors) for each in modules_of(learner)],
        members,
        error=_percent(learner.predict(test.X) != test.y),
        unguarded_error=_percent(_unguarded(learner)(test.X) != test.y),
        perfect_error=_percent(missed),
        neighbour_error=_percent(train.y[distributor.nearest(test.X)] != test.y),
    )


def _of_module(
    learner: Any, module: Any, own: Mask, parts: SplitData, anchors: Indices
) -> Decomposition:
    """Each validation pattern is judged under the recursion of its nearest training pattern."""
    levels, validation = module.decomposition_, parts.validation
    answers = _unguarded(module)(module_inputs(learner, module, validation.X))
    wrong = answers != module_labels(learner, module, validation.y)
    recursions = []
    for level in range(module.recursions_):
        judged = wrong[levels[anchors] == level]
        sizes = _sizes(levels, level, parts.train.y)
        recursions.append(Recursion(*sizes, _units(module, level), len(judged), _percent(judged)))
    errors = getattr(module, "guard_errors_", None)
    guard = Guard(bool(module.fell_back_), **errors) if errors else None
    classes = [] if module is learner else learner.classes_[module.classes_[own]].tolist()
    return Decomposition(levels, recursions, guard, classes)


def _units(module: Any, level: int) -> int | None:
    if hasattr(module, "blend_"):  # with one level, the lines are a kernel machine's: it has none
        return module.units if getattr(module, "levels", 1) > 1 else None
    return sum(expert.model.units for expert in module.ensemble_.levels[level])


def _of_clusterer(learner: RecursiveClusterer, parts: SplitData) -> ClustererFacts:
    levels, clusters = learner.decomposition_, learner.labels_
    y = None if parts.split.data.y is None else parts.train.y
    wrong = None if y is None else misassigned(y, clusters)
    recursions = []
    for level in range(learner.partitions_):
        neurons = np.unique(learner.owners_[levels == level])
        judged = np.zeros(0, dtype=bool) if wrong is None else wrong[levels == level]
        shapes = [learner.neurons_[j] for j in neurons]
        recursions.append(
            Recursion(
                *_sizes(levels, level, y),
                units=len(neurons),
                judged=len(judged),
                error=_percent(judged),
                orders=[neuron.order for neuron in shapes if hasattr(neuron, "order")],
                joins=learner.neuron_clusters_[neurons].tolist(),
            )
        )
    decompositions = [Decomposition(levels, recursions)]
    if y is None or wrong is None:
        return ClustererFacts(decompositions, clusters)
    neurons = learner.neuron_of(parts.train.X)
    right = sum(np.bincount(y[neurons == j]).max() for j in np.unique(neurons))
    return ClustererFacts(decompositions, clusters, int(wrong.sum()), int(len(y) - right))


def _sizes(levels: Indices, level: int, y: Indices | None) -> tuple[int, int, dict[int, int]]:
    """How many patterns entered a recursion, how many it learnt, and their classes."""
    learnt = levels == level
    counts = np.zeros(0, dtype=int) if y is None else np.bincount(y[learnt])
    classes = {int(c): int(counts[c]) for c in np.argsort(-counts, kind="stable") if counts[c]}
    return int(np.sum(levels >= level)), int(learnt.sum()), classes


def _unguarded(learner: Any) -> Any:
    return getattr(learner, "predict_unguarded", learner.predict)


def _percent(wrong: Mask) -> float:
    return 100 * float(wrong.mean()) if len(wrong) else np.nan
