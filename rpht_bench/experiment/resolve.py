"""From a spec's `use` and `params` to a recipe, refusing whatever is not an estimator."""

import inspect
import sys
import sysconfig
from collections.abc import Sequence
from contextlib import redirect_stdout, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from rpht_bench import paths
from rpht_bench.errors import InputError, ParameterError, unknown
from rpht_bench.experiment.methods import METHODS
from rpht_bench.experiment.own_code import OwnCode, find_own_code
from rpht_bench.experiment.recipe import Recipe
from rpht_bench.experiment.sources import code_digest, digest, imported_files, library_version
from rpht_bench.learners.core.estimator import Estimator


def find_class(use: str, folder: Path, needs: Sequence[str] = ("fit", "predict")) -> Recipe:
    """A method's name, `package.module:Class`, or `file.py:Class` relative to `folder`."""
    if use not in METHODS and ":" not in use:
        raise InputError(_misnamed(use))
    module, _, class_name = (METHODS[use].target if use in METHODS else use).rpartition(":")
    try:
        own = None if use in METHODS else find_own_code(module, folder)
        recipe = Recipe(own or module, class_name)
        with redirect_stdout(sys.stderr):
            found = recipe.load()
    except InputError:
        raise
    except (Exception, SystemExit) as error:  # a user's module may raise anything
        if isinstance(error, ModuleNotFoundError) and error.name == "sklearn":
            mend = 'in a clone of rpht-bench, run: pip install ".[peers]"'
            raise InputError(f"{use} needs scikit-learn, the peers extra; {mend}") from None
        raise InputError(f"cannot import {module}: {type(error).__name__}: {error}") from None
    if found is None:
        names = (name for name, each in vars(recipe.imported()).items() if inspect.isclass(each))
        raise InputError(f"{module}: {unknown('class', class_name, names)}")
    if not (inspect.isclass(found) and all(callable(getattr(found, n, None)) for n in needs)):
        raise InputError(
            f"{use} is not an estimator: it must be a class with {' and '.join(needs)}"
        )
    params = METHODS[use].params if use in METHODS else {}
    return replace(recipe, params=params, code=digest(class_name, _code(recipe)))


def with_params(recipe: Recipe, params: dict[str, Any], folder: Path) -> Recipe:
    """Lay `params` over the recipe's own. A `base` is itself a method, to be resolved."""
    accepted = inspect.signature(recipe.load()).parameters
    takes_any = any(each.kind is each.VAR_KEYWORD for each in accepted.values())
    for name in params:
        if name not in accepted and not takes_any:
            raise ParameterError(name, unknown("parameter", name, accepted))
    if params.get("base") is not None and issubclass(recipe.load(), Estimator):
        params = params | {"base": _base(params["base"], folder)}
    return replace(recipe, params=recipe.params | params)


def resolved_params(recipe: Recipe) -> dict[str, Any]:
    """Every parameter as plain data, defaults included, but for the seed that a run sets."""
    defaults = {
        name: each.default
        for name, each in inspect.signature(recipe.load()).parameters.items()
        if name != "random_state" and isinstance(each.default, bool | int | float | str | None)
    }
    return defaults | {
        name: {"class": value.class_name, "code": value.code, "params": resolved_params(value)}
        if isinstance(value, Recipe)
        else value
        for name, value in recipe.params.items()
    }


def check_kind(learner: Any, needed: str) -> None:
    """Refuse a learner that says it is of another kind, such as a regressor where classes are."""
    kind = needed
    if hasattr(learner, "__sklearn_tags__"):
        with suppress(AttributeError):  # its mixins raise this in a class without BaseEstimator
            kind = learner.__sklearn_tags__().estimator_type
    if kind != needed and kind in ("classifier", "clusterer", "regressor"):
        raise InputError(f"{type(learner).__name__} is a {kind}, and this needs a {needed}")


def _misnamed(use: str) -> str:
    if use.endswith(".py"):
        return f"name the class too: {use}:ClassName"
    module, _, class_name = use.rpartition(".")
    if module and class_name.isidentifier():
        return f"a colon goes before the class: {module}:{class_name}"
    return unknown("method", use, METHODS)


def _base(entry: Any, folder: Path) -> Recipe:
    match {"use": entry} if isinstance(entry, str) else entry:
        case {"use": str(use), **rest} if set(rest) <= {"params"}:
            params: Any = rest.get("params", {})
        case _:
            raise ParameterError("base", "base must be a method, or {use: METHOD, params: {...}}")
    try:
        recipe = with_params(find_class(use, folder), params, folder)
        check_kind(learner := recipe.build(seed=0), "classifier")
        if isinstance(learner, Estimator):
            learner.check_params()
    except (ValueError, TypeError) as error:
        raise ParameterError("base", f"base: {error}") from None
    return recipe


def _code(recipe: Recipe) -> tuple[str, ...]:
    """The module's name, and what tells one state of its code from another."""
    if isinstance(own := recipe.module, OwnCode):
        files = (each for name, _ in own.files for each in imported_files(own.root / name))
        return own.module, code_digest(set(files))
    file, version = Path(getattr(recipe.imported(), "__file__", "") or ""), library_version(own)
    if file.suffix != ".py":
        return own, version
    if file.is_relative_to(paths.PACKAGE):
        return own, code_digest(imported_files(file))
    if version and any(file.is_relative_to(sysconfig.get_path(p)) for p in ("purelib", "platlib")):
        return own, version, code_digest([file])  # too large to follow, and it has releases
    root = file.parents[own.count(".") + (file.name == "__init__.py")]
    return own, code_digest(imported_files(file, [root]))
