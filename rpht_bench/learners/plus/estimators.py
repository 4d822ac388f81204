"""The learners beyond the thesis: which members each one fits, and in what order."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from rpht_bench.arrays import Floats, Patterns, Rng
from rpht_bench.learners.classification.delegate import Delegate, check_classifier, fitted, seeded
from rpht_bench.learners.core.estimator import validation_arguments
from rpht_bench.learners.core.parameters import param
from rpht_bench.learners.plus.additive import (
    AdditiveFits,
    category_effects,
    fit_additive,
    fit_constant,
)
from rpht_bench.learners.plus.blend import (
    Blending,
    BlendingClassifier,
    BlendingRegressor,
    Members,
)
from rpht_bench.learners.plus.embedding import EmbeddingTraining, fit_vote
from rpht_bench.learners.plus.machines import KINDS, KernelMachines, MachineKind
from rpht_bench.learners.plus.metric import Designer
from rpht_bench.learners.plus.problem import Candidate, Inputs, Problem
from rpht_bench.learners.plus.rules import fit_rules
from rpht_bench.learners.plus.targets import Quantities
from rpht_bench.learners.plus.trend import Trend

_MOST_ROWS = 30_000  # of the training rows, that any member but the rules learns from
_PROBE_ROWS = 400


class RPHSKernel(KernelMachines, Blending):
    rule_rounds: int = param(1000, "most rounds of boosted rules; 0 leaves the rules out", low=0)
    min_interaction: float = param(
        0.07,
        "the machines are skipped unless the rules or a small machine take this share off the "
        "additive model's validation loss; 0 always fits them",
        low=0,
        high=1,
    )

    def _fit_members(self, problem: Problem, rng: Rng) -> Members:
        members, additive = _start_additively(problem)
        if self.rule_rounds:
            for name, start in self._starts_of_rules(problem, additive).items():
                members.candidates[name] = fit_rules(members.problem, start, self.rule_rounds, rng)

        limited = members.problem.limited(_MOST_ROWS)
        if self._has_interactions(limited, list(members.candidates.values()), rng):
            skipped = problem.n_train - limited.n_train  # rows, just before the validation rows
            for name, kind in self._machine_kinds(limited, rng):
                members.candidates[name], levels = self.fit_machine(kind, limited, rng)
                if not members.levels:
                    members.levels = [rows + skipped * (rows >= limited.n_train) for rows in levels]
        return members

    def _starts_of_rules(self, problem: Problem, additive: AdditiveFits) -> dict[str, AdditiveFits]:
        """Name each set of rules to fit, and give the model that it is boosted from."""
        return {"rules": fit_constant(problem, like=additive.final)}

    def _machine_kinds(self, problem: Problem, rng: Rng) -> Iterator[tuple[str, MachineKind]]:
        return ((name, KINDS[name]) for name in self.machines)

    def _has_interactions(self, problem: Problem, candidates: list[Candidate], rng: Rng) -> bool:
        """Tell whether the first candidate, the additive model, leaves more than noise unlearnt."""
        if not self.min_interaction or problem.n_train == len(problem.rows):
            return True
        wanted = (1 - self.min_interaction) * problem.blend_weights(candidates[:1])[1]
        if problem.blend_weights(candidates)[1] < wanted:
            return True
        sample = replace(problem.limited(_PROBE_ROWS), refits=False)
        probe, _ = KernelMachines(metric_rounds=1).fit_machine(KINDS["rotated"], sample, rng)
        return problem.blend_weights([*candidates, probe])[1] < wanted


def _start_additively(problem: Problem) -> tuple[Members, AdditiveFits]:
    """Fit the additive model with each link, and start from the one that validates best."""
    limited = problem.limited(_MOST_ROWS)
    fits = [fit_additive(limited, link) for link in problem.target.links]
    best = min(fits, key=lambda fit: problem.loss(fit.candidate(limited).held_out_answers))
    effects = category_effects(limited, best.trial)
    members = Members(problem.extended(effects), effects=effects)
    members.candidates["additive"] = best.candidate(limited)
    if isinstance(problem.target, Quantities):
        # The first link is the identity. A trend on a log scale would grow without bound.
        members.trend = Trend(problem.thermometer, fits[0].final, problem.rows.X[problem.fitted])
    return members, best


class RPHSPlus(EmbeddingTraining, RPHSKernel):
    def _starts_of_rules(self, problem: Problem, additive: AdditiveFits) -> dict[str, AdditiveFits]:
        return super()._starts_of_rules(problem, additive) | {"additive + rules": additive}

    def _machine_kinds(self, problem: Problem, rng: Rng) -> Iterator[tuple[str, MachineKind]]:
        yield from super()._machine_kinds(problem, rng)
        embedding = self._fit_embedding(problem, rng)
        yield "embedding", MachineKind(embedding.of_inputs, Designer.as_given)


class WithBase(BlendingClassifier):
    base: Any = param(None, "any classifier, to blend in as one more member")

    def check_params(self) -> None:
        super().check_params()
        check_classifier("base", self.base)

    def _with_base(self, members: Members, problem: Problem) -> Members:
        if self.base is None:
            return members
        patterns = Patterns(problem.rows.X, problem.rows.y.argmax(axis=1))
        train, validation = patterns[problem.train], patterns[problem.validation]
        trial = final = fitted(seeded(self.base, self.random_state), train, validation)
        if problem.refits and not validation_arguments(trial, validation):
            final = fitted(seeded(self.base, self.random_state), patterns, validation[:0])
        answers = partial(_base_answers, self.n_features_in_, len(self.classes_))
        held_out = replace(problem.inputs, raw=validation.X)
        members.candidates["base"] = Candidate(partial(answers, final), answers(trial, held_out))
        return members


def _base_answers(n_features: int, n_classes: int, learner: Any, inputs: Inputs) -> Floats:
    delegate = Delegate(learner, n_patterns=0, offset=np.zeros(n_features))
    return delegate.scores(inputs.raw[:, :n_features], n_classes)


class RPHSKernelClassifier(RPHSKernel, BlendingClassifier):
    """A blend of an additive model, boosted rules, and kernel machines with learned metrics.

    The additive model comes first, and then the rules. If those show that the features interact,
    three kernel machines follow. Each machine fits a sample exactly, and then recurses on the
    patterns left unlearnt, so that learnt patterns never enter its matrix. The validation rows
    make every choice and weigh the members, which are then refitted to all the rows.

    Notes
    -----
    This is not a method of the thesis. It takes unscaled inputs.

    References
    ----------
    Thesis Algorithm 4.1, for the recursion; Radhakrishnan et al. (arXiv:2212.13881), recursive
    feature machines, for two of the metrics.

    Examples
    --------
    >>> from sklearn.datasets import load_iris
    >>> from rpht_bench import RPHSKernelClassifier
    >>> X, y = load_iris(return_X_y=True)
    >>> RPHSKernelClassifier().fit(X[::2], y[::2]).score(X[1::2], y[1::2]) > 0.85
    True
    """


class RPHSKernelRegressor(RPHSKernel, BlendingRegressor):
    """A blend of an additive model, boosted rules, and kernel machines with learned metrics.

    It learns as `RPHSKernelClassifier` does. For a target that is never negative, the additive
    model and the rules use a log link if that validates better, and no prediction is negative.
    Beyond the range of the training inputs, it continues the additive model's trend.

    Notes
    -----
    This is not a method of the thesis. It takes unscaled inputs.

    References
    ----------
    Thesis Algorithm 4.1, for the recursion; Radhakrishnan et al. (arXiv:2212.13881), recursive
    feature machines, for two of the metrics.

    Examples
    --------
    >>> import numpy as np
    >>> from rpht_bench import RPHSKernelRegressor
    >>> X = np.arange(100.0).reshape(-1, 1)
    >>> RPHSKernelRegressor().fit(X, 2 * X[:, 0]).predict([[50], [150]]).round()
    array([100., 300.])
    """


class RPHSPlusClassifier(RPHSPlus, WithBase):
    """The members of `RPHSKernelClassifier`, more rules, and a machine in a learned embedding.

    The embedding is that of a learned distributor: it is trained so that a soft vote among
    neighbours is right.

    Notes
    -----
    This is not a method of the thesis. It takes unscaled inputs.

    References
    ----------
    Thesis section 9.1, which leaves a learned distributor to future work; Goldberger et al. (2004),
    neighbourhood components analysis; Ye et al. (2025), ModernNCA.

    Examples
    --------
    >>> from sklearn.datasets import load_iris
    >>> from rpht_bench import RPHSPlusClassifier
    >>> X, y = load_iris(return_X_y=True)
    >>> RPHSPlusClassifier().fit(X[::2], y[::2]).score(X[1::2], y[1::2]) > 0.85
    True
    """

    def _fit_members(self, problem: Problem, rng: Rng) -> Members:
        return self._with_base(super()._fit_members(problem, rng), problem)


class RPHSPlusRegressor(RPHSPlus, BlendingRegressor):
    """The members of `RPHSKernelRegressor`, more rules, and a machine in a learned embedding.

    The embedding is trained so that the neighbours' targets, weighted by nearness, predict well.

    Notes
    -----
    This is not a method of the thesis. It takes unscaled inputs.

    References
    ----------
    Thesis section 9.1, which leaves a learned distributor to future work; Ye et al. (2025),
    ModernNCA.

    Examples
    --------
    >>> import numpy as np
    >>> from rpht_bench import RPHSPlusRegressor
    >>> X = np.linspace(-2, 2, 80).reshape(-1, 1)
    >>> y = np.sin(X[:, 0])
    >>> RPHSPlusRegressor().fit(X[::2], y[::2]).score(X[1::2], y[1::2]) > 0.95
    True
    """

    noise: float = param(0.05, "training noise, in each input's standard deviations", low=0, high=9)
    sparsity: float = param(2.0, "L1 penalty on the inputs' gates, ÷ patterns", low=0, high=1e6)


class LearnedDistributorClassifier(EmbeddingTraining, WithBase):
    """A soft vote among neighbours, in an embedding that is trained for that vote.

    Notes
    -----
    This is not a method of the thesis. It takes unscaled inputs.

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

    def _fit_members(self, problem: Problem, rng: Rng) -> Members:
        limited = problem.limited(_MOST_ROWS)
        vote = fit_vote(self._fit_embedding(limited, rng), limited)
        return self._with_base(Members(problem, {"vote": vote}), problem)
