"""Query the parts of a fitted ensemble directly, without its distributor. `explain` uses these."""

from typing import Any

import numpy as np

from rpht_bench.arrays import Floats, Indices, Mask, Patterns
from rpht_bench.learners.classification.base import Classifier
from rpht_bench.learners.classification.op_rphs import OTHER_CLASSES, OPRPHSClassifier


def modules_of(learner: Classifier) -> list[tuple[Classifier, Mask]]:
    """Return each recursive model, and a mask of its classes other than `OTHER_CLASSES`."""
    if isinstance(learner, OPRPHSClassifier):
        return [(module, module.classes_ != OTHER_CLASSES) for module in learner.modules_]
    return [(learner, np.ones(len(learner.classes_), dtype=bool))]


def module_inputs(learner: Classifier, module: Classifier, X: Floats) -> Floats:
    """Return the learner's inputs as this module was given them."""
    return X if module is learner else learner._centred(X)


def module_labels(learner: Classifier, module: Classifier, y: Indices) -> Indices:
    """Return the learner's labels as this module was given them."""
    if module is learner:
        return y
    numbers = np.searchsorted(learner.classes_, y)
    in_group = np.isin(numbers, module.classes_) & np.isin(y, learner.classes_)
    return np.where(in_group, numbers, OTHER_CLASSES)


def perfectly_routed(learner: Classifier, patterns: Patterns) -> Indices:
    """Predict as if an oracle sent each pattern to the expert that does best by its label."""
    scores, rows = np.zeros((len(patterns), len(learner.classes_))), np.arange(len(patterns))
    for module, in_group in modules_of(learner):
        X = module._centred(module_inputs(learner, module, patterns.X))
        columns = np.flatnonzero(in_group) if module is learner else module.classes_[in_group]
        best = np.full(len(patterns), -np.inf)
        for expert in module.ensemble_.experts:
            outputs = module._ask(expert.model, X)[:, in_group]
            winner = outputs.argmax(axis=1)
            top, is_right = outputs[rows, winner], learner.classes_[columns[winner]] == patterns.y
            # Prefer the most confident right answer, or else the least confident wrong one.
            merit = np.where(is_right, 1 + top, -top)
            better = np.flatnonzero(merit > best)
            best[better], scores[better[:, None], columns] = merit[better], outputs[better]
    return learner.classes_[scores.argmax(axis=1)]


def member_answers(learner: Any, X: Floats) -> dict[str, Indices]:
    """Return the predictions of each member, for a learner that blends several."""
    inputs, members = learner.blend_.inputs(X), learner.blend_.members
    return {name: learner.classes_[ask(inputs).argmax(axis=1)] for name, ask in members.items()}
