"""A pattern distributor that is trained, and the optional guard that `rphs-plus` shares."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from rpht_bench.arrays import Floats, Indices, Patterns, Rng
from rpht_bench.learners.classification.base import Solver
from rpht_bench.learners.classification.guard import GuardedClassifier
from rpht_bench.learners.core.parameters import param
from rpht_bench.learners.plus.blend import Member
from rpht_bench.learners.plus.blending import Blending
from rpht_bench.learners.plus.levels import Distributors
from rpht_bench.learners.plus.prepared import PreparedData
from rpht_bench.learners.plus.targets import Classes


class LearnedDistributorClassifier(Distributors, Blending, GuardedClassifier):
    """A soft vote among neighbours in a learned embedding, which rphs-plus builds on.

    Notes
    -----
    This is not a method of the thesis. A base learner joins the blend only if `base` is given or
    `guard` is true. The parameters of Rprop and CBP apply to it alone.

    References
    ----------
    Thesis section 9.1, which leaves a learned distributor to future work; Goldberger et al. (2004),
    neighbourhood components analysis; Ye et al. (2025), ModernNCA.

    Examples
    --------
    >>> from sklearn.datasets import load_iris
    >>> from rpht_bench import LearnedDistributorClassifier
    >>> X, y = load_iris(return_X_y=True)
    >>> LearnedDistributorClassifier().fit(X[::2], y[::2]).score(X[1::2], y[1::2]) > 0.85
    True
    """

    revision = 3

    guard: bool = param(False, "fall back on the base learner unless the blend validates better")
    base: Any = param(None, "a classifier to blend in; if null, CBP when guarded and else none")

    def base_learner(self) -> Any:
        return super().base_learner() if self._has_base else None

    @property
    def _has_base(self) -> bool:
        return self.guard or self.base is not None

    def _fit_members(self, data: PreparedData, rng: Rng) -> tuple[Mapping[str, Member], Indices]:
        return self._fit_voters(data, rng)

    def _fit_ensemble(self, train: Patterns, validation: Patterns, rng: Rng) -> None:
        n_classes, given = len(self.classes_), {}
        if self._has_base:
            given["base"] = partial(_probabilities, self._base_solver(), n_classes)
            self.hidden_units_ = self._base_solver().units
        self._fit_blend(PreparedData(train, validation, Classes(n_classes), rng), rng, **given)
        trained = [name for name in self.members_ if name.startswith(("level", "network"))]
        self.hidden_units_ += self.units * len(trained)

    def _ensemble_scores(self, X: Floats) -> Floats:
        return self.blend_(X)


def _probabilities(solver: Solver, n_classes: int, X: Floats) -> Floats:
    scores = solver.scores(X, n_classes)
    return scores / scores.sum(axis=1, keepdims=True)
