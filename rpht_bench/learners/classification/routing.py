"""What a fitted ensemble's parts would each answer, were they asked without the distributor."""

import numpy as np

from rpht_bench.arrays import Floats, Indices, Mask, Patterns
from rpht_bench.learners.classification.base import Classifier
from rpht_bench.learners.classification.op_rphs import OPRPHSClassifier


def modules_of(learner: Classifier) -> list[tuple[Classifier, Mask]]:
    """Return each recursive model, and which of its classes are real and not "none of mine"."""
    if isinstance(learner, OPRPHSClassifier):
        return [(module, module.classes_ >= 0) for module in learner.modules_]
    return [(learner, np.ones(len(learner.classes_), dtype=bool))]


def module_inputs(learner: Classifier, module: Classifier, X: Floats) -> Floats:
    """Return the learner's inputs as this module was given them."""
    return X if module is learner else learner._centred(X)


def module_labels(learner: Classifier, module: Classifier, y: Indices) -> Indices:
    """Return the learner's labels as a module of OP-RPHS knows them: −1 is "none of mine"."""
    if module is learner:
        return y
    numbers = np.searchsorted(learner.classes_, y)
    return np.where(np.isin(numbers, module.classes_) & np.isin(y, learner.classes_), numbers, -1)


def perfectly_routed(learner: Classifier, patterns: Patterns) -> Indices:
    """Predict as if an oracle sent each pattern to the expert that does best by its label."""
    scores, rows = np.zeros((len(patterns), len(learner.classes_))), np.arange(len(patterns))
    for module, is_real in modules_of(learner):
        X = module._centred(module_inputs(learner, module, patterns.X))
        columns = np.flatnonzero(is_real) if module is learner else module.classes_[is_real]
        best = np.full(len(patterns), -np.inf)
        for expert in module.ensemble_.experts:
            outputs = module._ask(expert.model, X)[:, is_real]
            winner = outputs.argmax(axis=1)
            top, is_right = outputs[rows, winner], learner.classes_[columns[winner]] == patterns.y
            merit = np.where(is_right, 1 + top, -top)  # prefer right and confident, or else unsure
            better = np.flatnonzero(merit > best)
            best[better], scores[better[:, None], columns] = merit[better], outputs[better]
    return learner.classes_[scores.argmax(axis=1)]


def member_answers(learner: Classifier, X: Floats) -> dict[str, Indices]:
    """Return the predictions of each member, for a learner that blends several."""
    inputs, members = learner._centred(X), learner.blend_.members
    return {name: learner.classes_[ask(inputs).argmax(axis=1)] for name, ask in members.items()}
