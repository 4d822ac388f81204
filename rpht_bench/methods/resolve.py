"""From a spec's `use` and `params` to a method, refusing whatever is not an estimator."""

import inspect
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass, field, replace
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from sklearn.base import ClassifierMixin, ClusterMixin, RegressorMixin, is_classifier
from sklearn.model_selection import KFold, StratifiedKFold

from rpht_bench.data.dataset import TaskName
from rpht_bench.errors import InputError, ParameterError, needs_extra, unknown
from rpht_bench.learners.core.estimator import Estimator
from rpht_bench.methods.method import Method
from rpht_bench.methods.registry import METHODS
from rpht_bench.methods.setups import Setup
from rpht_bench.methods.user_code import find_user_code
from rpht_bench.tasks import task_named

_KINDS = {"classifier": ClassifierMixin, "regressor": RegressorMixin, "clusterer": ClusterMixin}
_NESTED_NEEDS = ("fit", "fit_predict", "split", "get_params")  # any one: a step, splitter or kernel


class WrongTask(InputError):
    """The method is sound, but cannot do this task."""


@dataclass
class Resolver:
    """Resolves methods for one task. Its parameters reach every method that has them.

    From weakest to strongest: `given`, the setup's, the name's, `shared`, the entry's, `forced`.
    """

    task: TaskName
    folder: Path = field(default_factory=Path)  # that a file's path starts from
    setup: Setup = field(default_factory=Setup)
    shared: dict[str, Any] = field(default_factory=dict)
    forced: dict[str, Any] = field(default_factory=dict)
    given: dict[str, Any] = field(default_factory=dict)  # by the data, such as a curve's formula
    reached: set[str] = field(default_factory=set)  # those of them that some method has had

    def method(
        self, use: str, params: dict[str, Any], tune: dict[str, list[Any]] | None = None
    ) -> Method:
        """`use` is a method's name, `package.module:Class` or `file.py:Class`."""
        task = task_named(self.task)
        method = self._find(use)
        if not all(callable(getattr(method.load(), name, None)) for name in task.required_methods):
            needs = " and ".join(task.required_methods)
            raise InputError(f"{use} is not an estimator: it must be a class with {needs}")
        check_kind(method, task.kind)
        return self._with_params(method, params, tune or {})

    def _find(self, use: str) -> Method:
        builtin = METHODS.get(use)
        if builtin and not builtin.class_for(self.task):
            raise WrongTask(f"{use} is for {' and '.join(builtin.classes)}")
        if not builtin and ":" not in use:
            raise InputError(_misnamed(use))
        module, _, name = str(builtin.class_for(self.task) if builtin else use).rpartition(":")
        try:
            with redirect_stdout(sys.stderr):
                own = None if builtin else find_user_code(module, self.folder)
                found = (method := Method(use, own or module, name)).load()
        except InputError:
            raise
        except (Exception, SystemExit) as error:  # a user's module may raise anything
            raise InputError(f"cannot import {module}: {type(error).__name__}: {error}") from None
        if found is None:
            classes = (n for n, each in vars(method.imported()).items() if inspect.isclass(each))
            raise InputError(f"{module}: {unknown('class', name, classes)}")
        if not inspect.isclass(found):
            raise InputError(f"{use} is not an estimator: it must be a class")
        if builtin and not find_spec(library := getattr(found, "library", "sklearn")):
            raise needs_extra(use, library, "peers")
        return method

    def _with_params(
        self, method: Method, params: dict[str, Any], tune: dict[str, list[Any]]
    ) -> Method:
        accepted = inspect.signature(method.load()).parameters
        takes_any = any(each.kind is each.VAR_KEYWORD for each in accepted.values())
        for name in (*params, *tune):
            is_of_part = "__" in name and hasattr(method.load(), "set_params")
            if not (name in accepted or takes_any or is_of_part):
                raise ParameterError(name, unknown("parameter", name, accepted))

        its_own = {*accepted, *params, *tune}

        def its_share(offered: dict[str, Any]) -> dict[str, Any]:
            return {name: value for name, value in offered.items() if name in its_own}

        shared, forced = its_share(self.shared), its_share(self.forced)
        self.reached |= {*shared, *forced}
        params, tune = shared | params | forced, {n: v for n, v in tune.items() if n not in forced}
        if builtin := METHODS.get(method.use):
            # A parameter that the name tunes takes a list to try, or else one value to keep.
            lists = {n: v for n in builtin.tune if isinstance(v := params.get(n), list)}
            tune = {n: v for n, v in builtin.tune.items() if n not in params} | lists | tune
            if builtin.in_papers:
                own = self.setup.methods.get(method.use, {})
                params = its_share(self.setup.params) | builtin.params | own | params
            else:
                params = builtin.params | params
        params = its_share(self.given) | params
        for name in (name for name, values in tune.items() if not values):
            raise ParameterError(name, f"{name} must list at least one value")
        return replace(
            method,
            params={n: self._value(method, n, v) for n, v in params.items() if n not in tune},
            tune={n: [self._value(method, n, v) for v in values] for n, values in tune.items()},
        )

    def _value(self, owner: Method, name: str, value: Any) -> Any:
        """A parameter's value, with each `{use: ...}` in it resolved."""
        within = self._within(name)
        try:
            if name != "base" or value is None or not issubclass(owner.load(), Estimator):
                return within._nested(value)
            base = within._nested({"use": value} if isinstance(value, str) else value)
            if not isinstance(base, Method):
                raise InputError("it must be a method, or {use: METHOD, params: {...}}")
            check_kind(base, task_named(self.task).kind)
            return base
        except WrongTask as error:
            raise ParameterError(name, f"{name}: {error}, and this is {self.task}") from None
        except InputError as error:
            raise ParameterError(name, f"{name}: {error}") from None

    def _within(self, parameter: str) -> "Resolver":
        """A `base`, say, for every method is not for the base itself, or it would nest for ever."""
        shared, forced = (
            {name: value for name, value in params.items() if name != parameter}
            for params in (self.shared, self.forced)
        )
        return replace(self, shared=shared, forced=forced)

    def _nested(self, value: Any) -> Any:
        match value:
            case {"use": str(use), **rest} if set(rest) <= {"params"}:
                method = self._find(use)
                if not any(hasattr(method.load(), name) for name in _NESTED_NEEDS):
                    raise InputError(f"{use} is not an estimator, a transformer or a splitter")
                params: Any = rest.get("params") or {}
                if not isinstance(params, dict):
                    raise InputError(f"the params of {use} must be a mapping")
                return _searching(self._with_params(method, params, {}))
            case dict():
                return {key: self._nested(inner) for key, inner in value.items()}
            case list():
                return [self._nested(inner) for inner in value]
        return value


def _searching(method: Method) -> Method:
    """Outside a run there is no validation part to tune on, so cross-validation does it."""
    if not method.tune:
        return method
    # By its class, since its name would tune it again when a resolved spec is read back.
    use = f"{method.module}:{method.class_name}"
    params = {"estimator": replace(method, use=use, tune={}), "param_grid": method.tune, "cv": 3}
    module, name = "sklearn.model_selection", "GridSearchCV"
    return Method(f"{module}:{name}", module, name, params)


def standalone(method: Method, seed: int = 0) -> Any:
    """A learner that needs nothing of the harness."""
    learner = _searching(method).build(seed)
    if method.tune:  # a file may be sorted
        folds = StratifiedKFold if is_classifier(learner) else KFold
        learner.set_params(cv=folds(learner.cv, shuffle=True, random_state=seed))
    return learner


def check_kind(method: Method, needed: str) -> None:
    """Refuse a class that says it is of another kind, such as a regressor where classes are."""
    kinds = [kind for kind, mixin in _KINDS.items() if issubclass(method.load(), mixin)]
    if kinds and needed not in kinds:
        raise WrongTask(f"{method.class_name} is a {kinds[0]}")


def check_params(method: Method, shape: Sequence[int]) -> Any:
    """Refuse parameters that a learner of ours cannot take; return the learner, if it is safe.

    A user's constructor may hang or crash, so only a worker calls it.
    """
    if issubclass(method.load(), Estimator):  # ours can be checked without a user's `base`
        theirs = [n for n, v in method.params.items() if isinstance(v, Method) and v.is_custom]
        params, tune = (
            {name: value for name, value in held.items() if name.partition("__")[0] not in theirs}
            for held in (method.params, method.tune)
        )
        method = replace(method, params=params, tune=tune)
    if method.is_custom:
        return None
    choices = [{name: value} for name, values in method.tune.items() for value in values]
    for chosen in [*choices, {}]:
        try:
            learner = method.build(0, **chosen)
            parts: dict[str, Any] = getattr(learner, "get_params", dict)()
        except (TypeError, ValueError, AttributeError) as error:
            raise InputError(f"cannot make {method.use}: {error}") from None
        if isinstance(learner, Estimator):
            learner.check_params()
            learner.check_problem(*shape)
        for name, part in parts.items():
            if isinstance(part, Estimator):
                try:
                    part.check_params()
                except ParameterError as error:
                    raise ParameterError(name.partition("__")[0], f"{name}: {error}") from None
    return learner


def _misnamed(use: str) -> str:
    if use.endswith(".py"):
        return f"name the class too: {use}:ClassName"
    module, _, class_name = use.rpartition(".")
    if module and class_name.isidentifier():
        return f"a colon goes before the class: {module}:{class_name}"
    return unknown("method", use, METHODS)
