"""Decide whether a method is refitted on the training and validation sets together.

Under a spec's `refit`, a method may choose on the validation set, and then learns from it too.
There are four kinds of method:

- The papers' methods and their subclasses keep the thesis's protocol, and are never refitted.
- A learner whose `fit` takes no validation set is fitted on both sets, after any tuning.
- A learner that takes a validation set and has a parameter `refit` is told to refit itself.
- Any other learner that takes a validation set is not refitted, since only it knows what it chose.
"""

from dataclasses import replace
from inspect import signature

from rpht_bench.errors import ParameterError
from rpht_bench.methods.method import Method
from rpht_bench.methods.registry import METHODS
from rpht_bench.tasks.base import fit_takes

_PAPERS_CLASSES = {
    path for method in METHODS.values() if method.in_papers for path in method.classes.values()
}


def with_refit(method: Method, requested: bool) -> Method:
    """Apply a protocol's `refit` to a method, unless the learner's parameters set it."""
    learner_class = method.load()
    if _is_from_papers(learner_class):
        return method
    if not uses_validation_set(learner_class):
        return replace(method, refit=requested)
    # `GridSearchCV` has a parameter of this name too, but it takes no validation set.
    if "refit" not in signature(learner_class).parameters:
        return method
    if "refit" in method.tune:
        problem = "refit cannot be tuned, since a refitted learner has seen the validation set"
        raise ParameterError("refit", f"{problem}; put it in `grid` to compare both values")
    params = {"refit": requested} | method.params
    return replace(method, params=params, refit=bool(params["refit"]))


def uses_validation_set(learner_class: type) -> bool:
    """Return whether a learner needs a validation set, for example to stop early."""
    # Runs give scikit-learn's learners no validation set, and 1-NN accepts one but ignores it.
    is_scikit_learn = learner_class.__module__.startswith("sklearn.")
    ignores_it = getattr(learner_class, "validates", True) is False
    return fit_takes(learner_class, "X_val") and not (is_scikit_learn or ignores_it)


def _is_from_papers(learner_class: type) -> bool:
    paths = {f"{base.__module__}:{base.__name__}" for base in learner_class.__mro__}
    return not paths.isdisjoint(_PAPERS_CLASSES)
