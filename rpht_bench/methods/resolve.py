"""Turn a spec's `use` and `params` into a `Method`, and refuse anything but an estimator."""

import inspect
import sys
from collections.abc import Iterable, Mapping, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TypeAlias

from sklearn.base import ClassifierMixin, ClusterMixin, RegressorMixin

from rpht_bench.data.dataset import TaskName
from rpht_bench.errors import InputError, ParameterError, needs_extra, unknown
from rpht_bench.learners.core.estimator import Estimator
from rpht_bench.methods.method import Method
from rpht_bench.methods.pickled import UNSAVED, unsaved_value
from rpht_bench.methods.registry import METHODS, Builtin
from rpht_bench.methods.setups import Setup
from rpht_bench.methods.user_code import find_user_code
from rpht_bench.tasks import task_named

Params: TypeAlias = dict[str, Any]
Grid: TypeAlias = dict[str, list[Any]]

_KINDS = {"classifier": ClassifierMixin, "regressor": RegressorMixin, "clusterer": ClusterMixin}
# A class nested in a parameter must have one of these, as estimators, splitters and kernels do.
NESTED_CLASS_METHODS = ("fit", "fit_predict", "split", "get_params")
# The parameters in which searches such as GridSearchCV list the values to try.
_SEARCH_SPACES = ("param_grid", "param_distributions", "search_spaces")
# These parameters of our learners hold another learner, which may be given by its name alone.
_LEARNER_PARAMS = ("base", "distributor")


class WrongTask(InputError):
    """The method is valid, but does not support this task."""


def settings_for(names: Iterable[str], settings: Mapping[str, Any]) -> Params:
    """Return the value that `settings` give to each of these parameters, where they give one.

    A setting applies to the parameter of its name at any depth, so `C` also sets `svc__C`. The
    most specific setting wins.
    """
    matches = {name: _matching_setting(name, settings) for name in names}
    return {name: settings[key] for name, key in matches.items() if key}


def _matching_setting(name: str, settings: Mapping[str, Any]) -> str | None:
    keys = [key for key in settings if f"__{name}".endswith(f"__{key}")]
    return max(keys, key=len, default=None)


@dataclass
class Resolver:
    """Resolve methods for one task: find each one's class, and merge its parameters.

    In increasing order of precedence, a parameter's value comes from `given`, the setup's values
    for all methods, the registry, the setup's values for this method, `shared`, the method's entry
    in the spec, and `forced`. The values in `given`, `shared` and `forced` apply to every method
    that accepts them. A default that a user's subclass declares takes the place of the setup's.
    """

    task: TaskName
    folder: Path = field(default_factory=Path)  # paths to a user's files are relative to this
    setup: Setup = field(default_factory=Setup)
    shared: Params = field(default_factory=dict)  # the spec's `params`
    forced: Params = field(default_factory=dict)  # `--set`, and the value of a choice
    given: Params = field(default_factory=dict)  # from the data, such as a curve's formula
    unsaved: Mapping[str, Any] = field(default_factory=dict)  # the value of each placeholder
    # Filled in while resolving: the shared and forced settings that some method accepted.
    applied_settings: set[str] = field(default_factory=set)

    def method(self, use: str, params: Params, tune: Grid | None = None) -> Method:
        """Resolve a built-in method's name, `package.module:Class` or `file.py:Class`."""
        task = task_named(self.task)
        method = self._find(use)
        if not all(callable(getattr(method.load(), name, None)) for name in task.required_methods):
            required = " and ".join(task.required_methods)
            raise InputError(f"{use} is not an estimator: it must be a class with {required}")
        _check_kind(method, task.kind)
        return self._with_params(method, params, tune or {})

    def _find(self, use: str) -> Method:
        """Import the class that `use` names, and return it as a method without parameters."""
        builtin = METHODS.get(use)
        if builtin and not builtin.class_for(self.task):
            raise WrongTask(f"{use} is for {' and '.join(builtin.classes)}")
        if not builtin and ":" not in use:
            raise InputError(_unknown_method(use))
        path = str(builtin.class_for(self.task)) if builtin else use
        module, _, class_name = path.rpartition(":")
        if module.startswith(UNSAVED):
            return Method(use, unsaved_value(module, self.unsaved), class_name)
        try:
            with redirect_stdout(sys.stderr):  # a user's module may print when it is imported
                user_code = None if builtin else find_user_code(module, self.folder)
                method = Method(use, user_code or module, class_name)
                loaded = method.load()
        except InputError:
            raise
        except (Exception, SystemExit) as error:  # a user's module may raise anything
            raise InputError(f"cannot import {module}: {type(error).__name__}: {error}") from None

        if loaded is None:
            members = vars(method.imported())
            classes = [name for name, value in members.items() if inspect.isclass(value)]
            raise InputError(f"{module}: {unknown('class', class_name, classes)}")
        if not inspect.isclass(loaded):
            raise InputError(f"{use} is not an estimator: it must be a class")
        library = builtin.missing_library() if builtin else None
        if library:
            raise needs_extra(use, library, "peers")
        return method

    def _with_params(self, method: Method, params: Params, tune: Grid) -> Method:
        """Merge the parameters from every source, and resolve the methods nested in them."""
        accepted = _accepted_params(method, [*params, *tune])
        shared, forced = _subset(self.shared, accepted), self._forced_values(accepted)
        self.applied_settings.update(shared)
        params = shared | params | forced
        tune = {name: values for name, values in tune.items() if name not in forced}

        builtin = METHODS.get(method.use)
        if builtin:
            tune = _builtin_grid(builtin, params) | tune
        params = self.setup.params_for(method.use, method.load()) | params
        params = _subset(self.given, accepted) | params
        for name in _SEARCH_SPACES:
            if name in params:
                params[name] = self._narrow_search_space(params[name])

        grid: Grid = {}
        for name, values in tune.items():
            if not values:
                raise ParameterError(name, f"{name} must list at least one value")
            grid[name] = [self._resolve_param(method, name, value) for value in values]
        fixed = {
            name: self._resolve_param(method, name, value)
            for name, value in params.items()
            if name not in tune
        }
        return replace(method, params=fixed, tune=grid)

    def _forced_values(self, names: Sequence[str]) -> Params:
        """Return the forced values of these parameters, and record which settings were used."""
        for name in names:
            setting = _matching_setting(name, self.forced)
            if setting:
                self.applied_settings.add(setting)
        return settings_for(names, self.forced)

    def _narrow_search_space(self, space: Any) -> Any:
        """Leave only the forced value in a search's space, so that the search cannot undo it."""
        if isinstance(space, list):
            return [self._narrow_search_space(subspace) for subspace in space]
        if not isinstance(space, dict):
            return space
        forced = self._forced_values([str(name) for name in space])
        return space | {name: [value] for name, value in forced.items()}

    def _resolve_param(self, owner: Method, name: str, value: Any) -> Any:
        """Resolve each `{use: ...}` in the value of one of `owner`'s parameters."""
        inner = self._without(name)
        try:
            is_learner = name in _LEARNER_PARAMS and issubclass(owner.load(), Estimator)
            if not is_learner or value is None:
                return inner._resolve_nested(value)
            learner = inner._resolve_nested({"use": value} if isinstance(value, str) else value)
            if not isinstance(learner, Method):
                raise InputError("it must be a method, or {use: METHOD, params: {...}}")
            _check_kind(learner, task_named(self.task).kind)
            return learner
        except WrongTask as error:
            raise ParameterError(name, f"{name}: {error}, but the task is {self.task}") from None
        except InputError as error:
            raise ParameterError(name, f"{name}: {error}") from None

    def _without(self, parameter: str) -> "Resolver":
        """Return a resolver that does not pass `parameter` down to nested methods.

        Otherwise a setting such as `base` would also apply to the base learner, without end.
        """
        shared = {name: value for name, value in self.shared.items() if name != parameter}
        forced = {name: value for name, value in self.forced.items() if name != parameter}
        return replace(self, shared=shared, forced=forced)

    def _resolve_nested(self, value: Any) -> Any:
        match value:
            case {"use": str(use), **rest} if set(rest) <= {"params"}:
                method = self._find(use)
                if not any(hasattr(method.load(), name) for name in NESTED_CLASS_METHODS):
                    raise InputError(f"{use} is not an estimator, a transformer or a splitter")
                params: Any = rest.get("params") or {}
                if not isinstance(params, dict):
                    raise InputError(f"the params of {use} must be a mapping")
                return _as_grid_search(self._with_params(method, params, {}))
            case dict():
                return {key: self._resolve_nested(inner) for key, inner in value.items()}
            case list() | tuple() if type(value) in (list, tuple):
                return type(value)(map(self._resolve_nested, value))
            case str() if value.startswith(UNSAVED):
                return unsaved_value(value, self.unsaved)
        return value


def check_params(method: Method, shape: Sequence[int]) -> Any:
    """Refuse parameters that a built-in learner cannot take on data of this shape.

    Returns the unfitted learner, or None for a user's class. A user's constructor may hang or
    crash, so only a worker calls it.
    """
    if issubclass(method.load(), Estimator):
        method = _without_custom_parts(method)
    if method.is_custom:
        return None
    candidates = [{name: value} for name, values in method.tune.items() for value in values]
    for overrides in [*candidates, {}]:  # the last learner, without overrides, is returned
        try:
            learner = method.build(0, overrides)
            parts: Params = learner.get_params() if hasattr(learner, "get_params") else {}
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


def _without_custom_parts(method: Method) -> Method:
    """Drop the parameters that hold a user's class, so that the others can still be checked."""
    custom = {
        name
        for name, value in method.params.items()
        if isinstance(value, Method) and value.is_custom
    }

    def built_in(params: Params) -> Params:
        return {name: params[name] for name in params if name.partition("__")[0] not in custom}

    return replace(method, params=built_in(method.params), tune=built_in(method.tune))


def _accepted_params(method: Method, given: list[str]) -> list[str]:
    """Refuse unknown names among those `given`, and list them with the class's other parameters."""
    declared = inspect.signature(method.load()).parameters
    takes_any = any(parameter.kind is parameter.VAR_KEYWORD for parameter in declared.values())
    for name in given:
        is_nested = "__" in name and hasattr(method.load(), "set_params")
        if not (name in declared or takes_any or is_nested):
            raise ParameterError(name, unknown("parameter", name, declared))
    return [*declared, *given]


def _subset(params: Params, names: Sequence[str]) -> Params:
    return {name: value for name, value in params.items() if name in names}


def _builtin_grid(builtin: Builtin, params: Params) -> Grid:
    """Return the parameter grid of a built-in method.

    In `params`, a list replaces the default candidates, and a single value fixes the parameter.
    """
    defaults = {name: values for name, values in builtin.tune.items() if name not in params}
    lists = {name: params[name] for name in builtin.tune if isinstance(params.get(name), list)}
    return defaults | lists


def _as_grid_search(method: Method) -> Method:
    """Tune a nested method by cross-validation, because it is given no validation set."""
    if not method.tune:
        return method
    # Refer to the class by its path. Under its built-in name, it would get its default grid again
    # when the resolved spec is read back.
    estimator = replace(method, use=f"{method.module}:{method.class_name}", tune={})
    params = {"estimator": estimator, "param_grid": method.tune, "cv": 3}
    module, class_name = "sklearn.model_selection", "GridSearchCV"
    return Method(f"{module}:{class_name}", module, class_name, params)


def _check_kind(method: Method, expected: str) -> None:
    """Refuse a class that declares another kind, such as a regressor for classification."""
    kinds = [kind for kind, mixin in _KINDS.items() if issubclass(method.load(), mixin)]
    if kinds and expected not in kinds:
        raise WrongTask(f"{method.class_name} is a {kinds[0]}")


def _unknown_method(use: str) -> str:
    if use.endswith(".py"):
        return f"{use} names no class; write {use}:ClassName"
    module, _, class_name = use.rpartition(".")
    if module and class_name.isidentifier():
        return f"put a colon before the class: {module}:{class_name}"
    return unknown("method", use, METHODS)
