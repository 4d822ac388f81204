"""Measure one fit of a recursive method. Errors are percentages, and NaN where no rows count."""

from dataclasses import dataclass, field
from typing import Any, TypeAlias

import numpy as np

from rpht_bench.arrays import Floats, Indices, Mask
from rpht_bench.data.preprocessing import SplitData
from rpht_bench.learners.classification.inspection import (
    member_answers,
    module_inputs,
    module_labels,
    modules_of,
    perfectly_routed,
)
from rpht_bench.learners.clustering.recursive import RecursiveClusterer
from rpht_bench.learners.core.distributor import Distributor
from rpht_bench.tasks.metrics import misassigned_rows


@dataclass(frozen=True, kw_only=True)
class Recursion:
    """What one recursion was given, and what it learnt."""

    entered: int
    learnt: int
    classes: dict[int, int]  # counts of the learnt patterns, largest first; empty without labels
    units: int | None  # hidden units, or a clusterer's neurons
    error: float
    n_scored: int  # the number of patterns that `error` is measured on
    orders: list[int] = field(default_factory=list)  # of its higher-order neurons
    clusters: list[int] = field(default_factory=list)  # the final cluster of each of its neurons

    @property
    def left(self) -> int:
        return self.entered - self.learnt


@dataclass(frozen=True)
class Guard:
    """The guard's decision, and the two validation errors that it compared."""

    fell_back: bool
    base: float
    ensemble: float


@dataclass(frozen=True)
class Decomposition:
    """A sequence of recursions. OP-RPHS has one for each module, and other methods have one."""

    levels: Indices  # the recursion, from 0, that took each training pattern; −1 if none saw it
    recursions: list[Recursion]
    guard: Guard | None = None
    module_classes: list[int] = field(default_factory=list)


@dataclass(frozen=True)
class Member:
    """One member of a blend."""

    name: str
    weight: float
    validation_error: float


@dataclass(frozen=True)
class ClassifierFacts:
    """A classifier's recursions and its test errors."""

    decompositions: list[Decomposition]
    members: list[Member] | None  # None unless it blends its members instead of routing
    error: float
    unguarded_error: float
    perfect_error: float
    neighbour_error: float


@dataclass(frozen=True)
class ClustererFacts:
    """A clusterer's recursions and clusters. Without labels, the counts of mistakes are None."""

    decompositions: list[Decomposition]
    clusters: Indices
    misassigned: int | None = None
    perfectly_merged: int | None = None  # misassigned if each neuron stood for its majority class


Facts: TypeAlias = ClassifierFacts | ClustererFacts


def collect_facts(learner: Any, sets: SplitData) -> Facts:
    """Measure a fitted recursive classifier or clusterer on the split that it was fitted on."""
    if isinstance(learner, RecursiveClusterer):
        return _clusterer_facts(learner, sets)
    return _classifier_facts(learner, sets)


def _classifier_facts(learner: Any, sets: SplitData) -> ClassifierFacts:
    train, validation, test = sets.train, sets.validation, sets.test
    members = None
    if hasattr(learner, "blend_"):
        predicted = member_answers(learner, validation.X)
        members = [
            Member(name, float(weight), _percent(predicted[name] != validation.y))
            for name, weight in zip(learner.members_, learner.weights_, strict=True)
        ]
        by_member = list(member_answers(learner, test.X).values()) or [learner.predict(test.X)]
        always_wrong = np.all(np.not_equal(by_member, test.y), axis=0)
    else:
        always_wrong = perfectly_routed(learner, test) != test.y

    distributor = Distributor(train.X)
    neighbours = distributor.nearest(validation.X)
    return ClassifierFacts(
        decompositions=[
            _decomposition(learner, module, has_class, sets, neighbours)
            for module, has_class in modules_of(learner)
        ],
        members=members,
        error=_percent(learner.predict(test.X) != test.y),
        unguarded_error=_percent(_predict_unguarded(learner, test.X) != test.y),
        perfect_error=_percent(always_wrong),
        neighbour_error=_percent(train.y[distributor.nearest(test.X)] != test.y),
    )


def _decomposition(
    learner: Any, module: Any, has_class: Mask, sets: SplitData, neighbours: Indices
) -> Decomposition:
    """Describe a module. A validation pattern counts for its nearest neighbour's recursion."""
    levels, validation = module.decomposition_, sets.validation
    predicted = _predict_unguarded(module, module_inputs(learner, module, validation.X))
    is_wrong = predicted != module_labels(learner, module, validation.y)
    recursions = [
        _recursion(
            levels,
            level,
            sets.train.y,
            is_wrong[levels[neighbours] == level],
            units=_hidden_units(module, level),
        )
        for level in range(module.recursions_)
    ]
    errors = getattr(module, "guard_errors_", None)
    guard = Guard(bool(module.fell_back_), **errors) if errors else None
    classes = [] if module is learner else learner.classes_[module.classes_[has_class]].tolist()
    return Decomposition(levels, recursions, guard, classes)


def _hidden_units(module: Any, level: int) -> int | None:
    if hasattr(module, "blend_"):  # its recursions are those of a kernel machine
        return None
    return sum(expert.model.units for expert in module.ensemble_.levels[level])


def _clusterer_facts(learner: RecursiveClusterer, sets: SplitData) -> ClustererFacts:
    levels, clusters = learner.decomposition_, learner.labels_
    y = None if sets.split.data.y is None else sets.train.y
    is_wrong = None if y is None else misassigned_rows(y, clusters)
    recursions = []
    for level in range(learner.partitions_):
        numbers = np.unique(learner.owners_[levels == level])
        neurons = [learner.neurons_[number] for number in numbers]
        recursion = _recursion(
            levels,
            level,
            y,
            np.zeros(0, dtype=bool) if is_wrong is None else is_wrong[levels == level],
            units=len(neurons),
            orders=[neuron.order for neuron in neurons if hasattr(neuron, "order")],
            clusters=learner.neuron_clusters_[numbers].tolist(),
        )
        recursions.append(recursion)
    decompositions = [Decomposition(levels, recursions)]
    if y is None or is_wrong is None:
        return ClustererFacts(decompositions, clusters)
    winners = learner.neuron_of(sets.train.X)
    in_majority = sum(np.bincount(y[winners == number]).max() for number in np.unique(winners))
    return ClustererFacts(decompositions, clusters, int(is_wrong.sum()), int(len(y) - in_majority))


def _recursion(
    levels: Indices, level: int, y: Indices | None, is_wrong: Mask, **model_facts: Any
) -> Recursion:
    is_learnt = levels == level
    counts = np.zeros(0, dtype=int) if y is None else np.bincount(y[is_learnt])
    largest_first = np.argsort(-counts, kind="stable")
    return Recursion(
        entered=int(np.sum(levels >= level)),
        learnt=int(is_learnt.sum()),
        classes={int(label): int(counts[label]) for label in largest_first if counts[label]},
        error=_percent(is_wrong),
        n_scored=len(is_wrong),
        **model_facts,
    )


def _predict_unguarded(learner: Any, X: Floats) -> Indices:
    return getattr(learner, "predict_unguarded", learner.predict)(X)


def _percent(is_wrong: Mask) -> float:
    return 100 * float(is_wrong.mean()) if len(is_wrong) else np.nan
