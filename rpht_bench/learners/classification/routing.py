"""What a fitted ensemble's parts would each answer, were they asked without the distributor."""

import numpy as np

from rpht_bench.arrays import Floats, Indices, Mask, Patterns
from rpht_bench.learners.classification.base import Classifier
from rpht_bench.learners.classification.op_rphs import OPRPHSClassifier


def modules_of(learner: Classifier) -> list[tuple[Classifier, Mask]]:
    """Each recursion that it holds, and which of that one's classes are the learner's own."""
    if isinstance(learner, OPRPHSClassifier):
        return [(module, module.classes_ >= 0) for module in learner.modules_]
    return [(learner, np.ones(len(learner.classes_), dtype=bool))]


def module_inputs(learner: Classifier, module: Classifier, X: Floats) -> Floats:
    return X if module is learner else learner._centred(X)


def module_labels(learner: Classifier, module: Classifier, y: Indices) -> Indices:
    """The learner's labels as a module of OP-RPHS knows them: −1 is "none of mine"."""
    if module is learner:
        return y
    numbers = np.searchsorted(learner.classes_, y)
    return np.where(np.isin(numbers, module.classes_) & np.isin(y, learner.classes_), numbers, -1)


def perfectly_routed(learner: Classifier, patterns: Patterns) -> Indices:
    """The answers if an oracle sent each pattern to the expert that does best by its label."""
    scores, each = np.zeros((len(patterns), len(learner.classes_))), np.arange(len(patterns))
    for module, own in modules_of(learner):
        X = module._centred(module_inputs(learner, module, patterns.X))
        columns = np.flatnonzero(own) if module is learner else module.classes_[own]
        best = np.full(len(patterns), -np.inf)
        for expert in module.ensemble_.experts:
            outputs = module._ask(expert.model, X)[:, own]
            winner = outputs.argmax(axis=1)
            top, is_right = outputs[each, winner], learner.classes_[columns[winner]] == patterns.y
            merit = np.where(is_right, 1 + top, -top)  # right and loud, or else quiet
            better = np.flatnonzero(merit > best)
            best[better], scores[better[:, None], columns] = merit[better], outputs[better]
    return learner.classes_[scores.argmax(axis=1)]


def member_answers(learner: Classifier, X: Floats) -> dict[str, Indices]:
    """Each member's own answers, for a learner that blends them."""
    inputs, members = learner._centred(X), learner.blend_.members
    return {name: learner.classes_[ask(inputs).argmax(axis=1)] for name, ask in members.items()}
