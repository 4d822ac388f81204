"""One method on one data set, resolved and checked."""

import inspect
import json
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from rpht_bench.data.dataset import Dataset
from rpht_bench.data.preprocessing import prepare
from rpht_bench.data.splits import Protocol
from rpht_bench.errors import InputError, ParameterError
from rpht_bench.experiment.execute import execute
from rpht_bench.experiment.methods import METHODS
from rpht_bench.experiment.recipe import Recipe
from rpht_bench.experiment.resolve import check_kind, find_class, resolved_params, with_params
from rpht_bench.experiment.sources import code_digest, digest, imported_files
from rpht_bench.experiment.spec import MethodEntry
from rpht_bench.learners.core.estimator import Estimator
from rpht_bench.tasks import task_named
from rpht_bench.tasks.base import Task

_UNKNOWN_COST = 10  # a user's method may be the slowest, so it starts early


@dataclass(frozen=True)
class Subject:
    """A data set, as a spec names and splits it."""

    name: str
    data: Dataset
    protocol: Protocol

    @cached_property
    def shape(self) -> tuple[int, ...]:
        """Training rows, encoded features and classes."""
        parts = prepare(self.protocol.split(self.data, seed=0, repeat=0, fold=0), "none")
        return *parts.train.X.shape, len(self.data.classes)


@dataclass(frozen=True)
class Cell:
    subject: Subject
    method: str
    use: str
    recipe: Recipe
    params: dict[str, Any]  # resolved
    code: str  # digest of the learner's, the task's and the protocol's source

    @property
    def dataset(self) -> str:
        return self.subject.name

    @property
    def cost(self) -> int:
        weight = METHODS[self.use].cost if self.use in METHODS else _UNKNOWN_COST
        return round(weight * len(self.subject.data)) + 1


def make_cell(subject: Subject, entry: MethodEntry, folder: Path) -> Cell:
    """Raises a ParameterError where one parameter is to blame, and otherwise an InputError."""
    data, task, use = subject.data, task_named(subject.data.task), entry.used
    if use in METHODS and not METHODS[use].suits(data.task):
        purpose = METHODS[use].task
        raise InputError(f"{use} is for {purpose}, but {subject.name} is a {data.task} task")
    recipe = find_class(use, folder, task.required_methods)
    accepted = inspect.signature(recipe.load()).parameters
    given = {name: value for name, value in task.given_params(data).items() if name in accepted}
    chosen = entry.params | entry.per_dataset.get(subject.name, {})
    recipe = with_params(recipe, given | chosen, folder)
    for name, reason in task.needed_params(data).items():
        if name in accepted and name not in recipe.params:
            raise ParameterError(name, f"set {name} in its params, since {reason}")
    try:
        learner, params = recipe.build(seed=0), json.loads(json.dumps(resolved_params(recipe)))
    except Exception as error:  # a user's constructor may raise anything
        raise InputError(f"cannot make {entry.label}: {error}") from None
    check_kind(learner, task.kind)
    if isinstance(learner, Estimator):
        learner.check_params()
        learner.check_problem(*subject.shape)
    return Cell(subject, entry.label, use, recipe, params, digest(recipe.code, _frame_code(task)))


@cache
def _frame_code(task: Task) -> str:
    running, scoring = (Path(inspect.getfile(each)) for each in (execute, type(task)))
    return code_digest(imported_files(running) | imported_files(scoring))
