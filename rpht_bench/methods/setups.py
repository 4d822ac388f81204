"""A setup is a named set of parameters and scaling: experiments/setups/NAME/TASK.yaml."""

from functools import cache
from typing import Any, get_args

from pydantic import BaseModel

from rpht_bench import paths
from rpht_bench.data.dataset import Scaling, TaskName
from rpht_bench.errors import InputError, unknown
from rpht_bench.results.provenance import DEFAULT_SETUP
from rpht_bench.yaml_file import read_yaml


class Setup(BaseModel, extra="forbid", frozen=True):
    """The settings of one setup for one task."""

    scaling: Scaling = "standard"
    params: dict[str, Any] = {}  # for each of the papers' methods that has the parameter
    methods: dict[str, dict[str, Any]] = {}  # by method; these override `params`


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
