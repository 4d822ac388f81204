"""Decomposition by class, then by pattern."""

from collections.abc import Callable

import numpy as np

from rpht_bench.arrays import Floats, Indices, Patterns, Rng
from rpht_bench.learners.classification.base import Classifier, Solver
from rpht_bench.learners.classification.cbp import CBPClassifier
from rpht_bench.learners.classification.network.perceptron import Network, curve_in_series
from rpht_bench.learners.classification.partition import ClassGroups
from rpht_bench.learners.classification.rphs import RPHSClassifier
from rpht_bench.learners.core.parameters import param
from rpht_bench.learners.core.timing import Stopwatch

_NONE_OF_MINE = -1


class OPRPHSClassifier(ClassGroups, RPHSClassifier):
    """Output Parallelism in which each module is a whole RPHS.

    References: thesis chapter 7.

    Notes: each class has its own module unless `partition` is given. Each module has its own guard,
    so `fell_back_` is the share of modules that fell back. The modules run in series, and
    `parallel_seconds_` is the slowest one's time.
    """

    none_output: bool = param(True, 'a module has an output for "none of mine" too')

    def base_learner(self) -> None:
        """None: each module has a problem, and so a base, of its own."""

    def _fit(self, train: Patterns, validation: Patterns, rng: Rng) -> None:
        self.modules_, self.parallel_seconds_ = [], 0.0
        for group in self._groups(len(self.classes_), default_count=len(self.classes_)):
            plain = self.none_output or len(group) == len(self.classes_)
            module = (RPHSClassifier if plain else _BareRPHS)(**self._params_of(RPHSClassifier))
            module.random_state = int(rng.integers(2**31))
            y, y_val = _relabel(train.y, group), _relabel(validation.y, group)
            with Stopwatch() as watch:
                self.modules_.append(module.fit(train.X, y, validation.X, y_val))
            self.parallel_seconds_ = max(self.parallel_seconds_, watch.seconds)

        self.guard_errors_ = None
        self.recursions_ = max(module.recursions_ for module in self.modules_)
        self.hidden_units_ = sum(module.hidden_units_ for module in self.modules_)
        self.fell_back_ = float(np.mean([module.fell_back_ for module in self.modules_]))
        seconds = [module.unguarded_seconds_ for module in self.modules_]
        self.unguarded_seconds_, self.unguarded_parallel_seconds_ = sum(seconds), max(seconds)
        self.curve_ = curve_in_series([each.curve_ for each in self.modules_], len(self.modules_))

    def _scores(self, X: Floats) -> Floats:
        return self._merge(RPHSClassifier._scores, X)

    def _ensemble_scores(self, X: Floats) -> Floats:
        return self._merge(RPHSClassifier._ensemble_scores, X)

    def _merge(self, ask: Callable[[RPHSClassifier, Floats], Floats], X: Floats) -> Floats:
        scores = np.zeros((len(X), len(self.classes_)))
        for module in self.modules_:
            mine = module.classes_ != _NONE_OF_MINE
            scores[:, module.classes_[mine]] = ask(module, X)[:, mine]
        return scores


class _Bare(Classifier):
    """Its first class, "none of mine", has no output, and wins where no output is on (7.3)."""

    def _outputs(self, train: Patterns, every: bool = False) -> Indices:
        return np.setdiff1d(super()._outputs(train, every), 0)

    def _ask(self, solver: Solver, X: Floats) -> Floats:
        scores = super()._ask(solver, X)
        if isinstance(solver, Network):
            scores[:, 0] = 1 - scores[:, 1:].max(axis=1)
        return scores


class _BareCBP(_Bare, CBPClassifier):
    pass


class _BareRPHS(_Bare, RPHSClassifier):
    def _cbp(self) -> CBPClassifier:
        return _BareCBP(**self._params_of(CBPClassifier))


def _relabel(y: Indices, group: Indices) -> Indices:
    return np.where(np.isin(y, group), y, _NONE_OF_MINE)
