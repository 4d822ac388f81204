"""What a method's runs depend on. An edit that changes none of it retrains nothing."""

import inspect
import json
from functools import partial
from pathlib import Path
from typing import Any

from rpht_bench.methods.loaded import file_digest, version
from rpht_bench.methods.method import Method, as_written, replace_instances
from rpht_bench.methods.pickled import Pickled
from rpht_bench.methods.user_code import UserCode
from rpht_bench.paths import relative
from rpht_bench.results.provenance import NUMERIC_LIBRARIES


def identity(method: Method, out: Path = Path("results")) -> dict[str, Any]:
    """Describe a method by its class, that class's code, and its non-default parameters.

    A user's file is also identified by its folder, because it may load other files from there.
    The folder is taken relative to the results directory `out`, so that a project can be moved.
    """

    def identified(values: dict[str, Any]) -> dict[str, Any]:
        values = replace_instances(values, Pickled, lambda pickled: {"pickled": pickled.digest})
        return replace_instances(values, Method, partial(identity, out=out))

    default_params = defaults(method)
    params = {
        name: value
        for name, value in identified(method.params).items()
        # Compare as text, because some learners treat 1 and 1.0 differently.
        if name not in default_params or repr(value) != repr(default_params[name])
    }
    tune = list(identified(method.tune).items())  # in order, which breaks ties
    if isinstance(method.module, Pickled):
        # Unlike JSON, a repr tells a tuple from a list, and the key 1 from the key "1".
        params = {name: repr(value) for name, value in params.items()}
        tune = [(name, repr(values)) for name, values in tune]
    description = {
        "class": [method.class_name, _code_identity(method, out), revision(method.load())],
        "params": json.loads(json.dumps(params, default=repr)),
        "tune": json.loads(json.dumps(tune, default=repr)),
    }
    return {**description, "refit": True} if method.refit else description


def _code_identity(method: Method, out: Path) -> str:
    if isinstance(method.module, Pickled):
        return method.module.digest
    if isinstance(method.module, UserCode):
        return f"{relative(method.module.root, out)} {method.module.source_digest}"
    if not method.is_built_in:
        file = getattr(method.imported(), "__file__", None) or ""
        return f"{method.module} {file_digest(Path(file))}"
    # This package's classes may move between modules, and declare a `revision` instead.
    return "" if method.module.startswith("rpht_bench.") else method.module


def revision(learner_class: type) -> int:
    """Return the number that a learner raises whenever its results change."""
    declared = getattr(learner_class, "revision", 1)
    return declared if isinstance(declared, int) else 1


def libraries(method: Method) -> dict[str, str]:
    """Return the versions of the libraries that the method is known to compute with."""
    wrapped = [getattr(part.load(), "library", None) for part in method.walk() if part.is_built_in]
    return {name: version(name) for name in (*NUMERIC_LIBRARIES, *filter(None, wrapped))}


def defaults(method: Method) -> dict[str, Any]:
    """Return the default values that a spec could write, except the seed, which a run sets."""
    return {
        name: parameter.default
        for name, parameter in inspect.signature(method.load()).parameters.items()
        if name != "random_state" and isinstance(parameter.default, bool | int | float | str | None)
    }


def resolved_params(method: Method) -> dict[str, Any]:
    """Return every parameter that is not tuned, defaults included, as a spec would write it."""
    params = defaults(method) | as_written(method.params)
    return {name: value for name, value in params.items() if name not in method.tune}
