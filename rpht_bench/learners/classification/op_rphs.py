"""Decomposition by class, then by pattern."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from rpht_bench.arrays import Floats, Indices, Patterns, Rng
from rpht_bench.errors import InputError
from rpht_bench.learners.classification.network.perceptron import curve_in_series
from rpht_bench.learners.classification.partition import ClassGroups
from rpht_bench.learners.classification.rphs import RPHSClassifier
from rpht_bench.learners.core.cost import Cost, in_parallel
from rpht_bench.learners.core.parameters import param

OTHER_CLASSES = -1  # a module's label for all the classes outside its group


class OPRPHSClassifier(ClassGroups, RPHSClassifier):
    """Output Parallelism in which each module is a whole RPHS.

    A module tells the classes of its group from each other, and from one more class that stands
    for all the others. Each class has its own module unless `partition` is given.

    Attributes
    ----------
    modules_ : list of RPHSClassifier
        The fitted module of each group of classes. It has the ensemble and the base learner.

    Notes
    -----
    Each module has its own guard, so `fell_back_` is the share of modules that fell back. The
    modules run in series, and `parallel_seconds_` counts only the slowest.

    For modules of a subclass of RPHS, write ``class Both(OPRPHSClassifier, MyRPHS)``.

    References
    ----------
    Thesis chapter 7.

    Examples
    --------
    >>> from sklearn.datasets import load_iris
    >>> from rpht_bench import OPRPHSClassifier
    >>> X, y = load_iris(return_X_y=True)
    >>> model = OPRPHSClassifier(guard=False).fit(X, y)
    >>> [module.classes_.tolist() for module in model.modules_]
    [[-1, 0], [-1, 1], [-1, 2]]
    """

    none_output: bool = param(True, "a module also has an output for all the other classes")

    def check_params(self) -> None:
        super().check_params()
        for step in ("global_search", "refine", "finish"):
            if getattr(type(self), step) is not getattr(self._module_class, step):
                name = type(self).__name__
                raise InputError(
                    f"{name} overrides {step}, but only its modules recurse; move {step} to "
                    f"class MyRPHS(RPHSClassifier), and write {name}(OPRPHSClassifier, MyRPHS)"
                )

    def base_learner(self) -> None:
        """Return None, since each module has a base learner for its own problem."""

    def training_diagnostics(self, X: ArrayLike, y: ArrayLike) -> dict[str, float]:
        """Return nothing, since each module decomposes the training set in a different way."""
        return {}

    @property
    def _module_class(self) -> type[RPHSClassifier]:
        """The nearest base class that is an RPHS without modules."""
        return next(
            base
            for base in type(self).__mro__
            if issubclass(base, RPHSClassifier) and not issubclass(base, OPRPHSClassifier)
        )

    def _fit(self, train: Patterns, validation: Patterns, rng: Rng) -> None:
        def fit_module(group: Indices) -> RPHSClassifier:
            module = self._module_class(**self._params_of(self._module_class))
            has_others = len(group) < len(self.classes_)
            module._first_class_is_implicit = has_others and not self.none_output
            # A module's seed follows its classes, so partitions can share their common modules.
            module.random_state = int(seeds[group[0]])
            y, y_val = _relabel(train.y, group), _relabel(validation.y, group)
            return module.fit(train.X, y, validation.X, y_val)

        seeds = rng.integers(2**31, size=len(self.classes_))
        groups = self._groups(len(self.classes_), default_count=len(self.classes_))
        self.modules_ = in_parallel(fit_module, groups)
        self.unguarded_cost_ = Cost.in_parallel(
            [module.unguarded_cost_ for module in self.modules_]
        )
        self.guard_errors_ = None
        self.recursions_ = max(module.recursions_ for module in self.modules_)
        self.hidden_units_ = sum(module.hidden_units_ for module in self.modules_)
        self.fell_back_ = float(np.mean([module.fell_back_ for module in self.modules_]))
        self.curve_ = curve_in_series([module.curve_ for module in self.modules_], len(groups))

    def _scores(self, X: Floats) -> Floats:
        return self._merge(RPHSClassifier._scores, X)

    def _ensemble_scores(self, X: Floats) -> Floats:
        return self._merge(RPHSClassifier._ensemble_scores, X)

    def _merge(self, ask: Callable[[RPHSClassifier, Floats], Floats], X: Floats) -> Floats:
        scores = np.zeros((len(X), len(self.classes_)))
        for module in self.modules_:
            in_group = module.classes_ != OTHER_CLASSES
            scores[:, module.classes_[in_group]] = ask(module, X)[:, in_group]
        return scores


def _relabel(y: Indices, group: Indices) -> Indices:
    return np.where(np.isin(y, group), y, OTHER_CLASSES)
