"""What a method's runs depend on. An edit that changes none of it retrains nothing."""

import inspect
import json
from pathlib import Path
from typing import Any

from rpht_bench.methods.loaded import file_digest, version
from rpht_bench.methods.method import Method, as_written, replace_methods
from rpht_bench.methods.user_code import UserCode
from rpht_bench.results.provenance import NUMERIC_LIBRARIES


def identity(method: Method) -> dict[str, Any]:
    """Its class, the state of that class's code, and the parameters that are not at default."""
    learner_class, code = method.load(), ""
    if isinstance(method.module, UserCode):
        code = method.module.digest
    elif not method.is_built_in:
        file = getattr(method.imported(), "__file__", None) or ""
        code = f"{method.module} {file_digest(Path(file))}"
    elif not method.module.startswith("rpht_bench."):  # ours may move between modules
        code = method.module
    usual = defaults(method)
    changed = {
        name: value
        for name, value in replace_methods(method.params, identity).items()
        if name not in usual or repr(value) != repr(usual[name])  # to some, 1 and 1.0 differ
    }
    tune = list(replace_methods(method.tune, identity).items())  # the first of equals is chosen
    return {
        "class": [method.class_name, code, revision(learner_class)],
        "params": json.loads(json.dumps(changed, default=repr)),
        "tune": json.loads(json.dumps(tune, default=repr)),
    }


def revision(learner_class: type) -> int:
    declared = getattr(learner_class, "revision", 1)
    return declared if isinstance(declared, int) else 1


def libraries(method: Method) -> dict[str, str]:
    """The versions of the libraries that it is known to compute with."""
    own = (getattr(each.load(), "library", None) for each in method.walk() if each.is_built_in)
    return {name: version(name) for name in (*NUMERIC_LIBRARIES, *filter(None, own))}


def defaults(method: Method) -> dict[str, Any]:
    """Those that a spec could write, but for the seed, which a run sets."""
    return {
        name: each.default
        for name, each in inspect.signature(method.load()).parameters.items()
        if name != "random_state" and isinstance(each.default, bool | int | float | str | None)
    }


def resolved_params(method: Method) -> dict[str, Any]:
    """Every parameter that is not tuned, defaults included, as a spec would write it."""
    params = defaults(method) | as_written(method.params)
    return {name: value for name, value in params.items() if name not in method.tune}
