"""A setup is a named set of parameters and scaling: experiments/setups/NAME/TASK.yaml."""

from dataclasses import fields
from functools import cache
from inspect import signature
from typing import Any, get_args

from pydantic import BaseModel

from rpht_bench import paths
from rpht_bench.data.dataset import Scaling, TaskName
from rpht_bench.errors import InputError, unknown
from rpht_bench.learners.core.parameters import users_defaults
from rpht_bench.methods.registry import METHODS
from rpht_bench.results.provenance import DEFAULT_SETUP
from rpht_bench.yaml_file import read_yaml


class Setup(BaseModel, extra="forbid", frozen=True):
    """The settings of one setup for one task."""

    scaling: Scaling = "standard"
    params: dict[str, Any] = {}  # for each of the papers' methods that has the parameter
    methods: dict[str, dict[str, Any]] = {}  # by method; these override `params`

    def params_for(self, use: str, learner_class: type) -> dict[str, Any]:
        """Return the parameters that a method starts from: the setup's and the registry's.

        A setup applies to the papers' learners and to their subclasses. It leaves alone any
        parameter to which a subclass gives its own default.
        """
        builtin = METHODS.get(use)
        if builtin and not builtin.in_papers:
            return builtin.params
        name = use if builtin else _inherited_method(learner_class)
        if name is None:
            return {}
        settable = {field.name for field in fields(learner_class)} - users_defaults(learner_class)
        params = self.params | METHODS[name].params | self.methods.get(name, {})
        params = {key: value for key, value in params.items() if key in settable}
        refused = [key for key in params if key not in signature(learner_class).parameters]
        if refused:
            raise InputError(
                f"the setup sets {refused[0]}, which the constructor of {learner_class.__name__} "
                "does not take; pass **kwargs on to the base class, or remove __init__ and "
                "declare any new parameter with rpht_bench.param"
            )
        return params


def _inherited_method(learner_class: type) -> str | None:
    """Name the papers' method whose class is nearest among the bases, with its plain defaults."""
    names = {
        path: name
        for name, builtin in METHODS.items()
        if builtin.in_papers and not builtin.params
        for path in builtin.classes.values()
    }
    bases = (f"{base.__module__}:{base.__name__}" for base in learner_class.__mro__)
    return next((names[path] for path in bases if path in names), None)


def setup_names() -> list[str]:
    """List the names of the setups, with the default last."""
    return [*sorted(path.name for path in paths.SETUPS.glob("*/")), DEFAULT_SETUP]


@cache
def setup_for(name: str, task: TaskName) -> Setup:
    """Read a setup. The default one has no files, because it is the learners' defaults."""
    path = paths.SETUPS / name / f"{task}.yaml"
    return Setup(**read_yaml(path, only_parameters=True).content) if path.exists() else Setup()


def checked_scaling(name: Any) -> Scaling:
    """Return the name of a scaling, or refuse an unknown one."""
    if name not in get_args(Scaling):
        raise InputError(unknown("scaling", name, get_args(Scaling)))
    return name
