"""How each kind of task fits, predicts and scores. The runner knows none of them by name."""

from importlib import import_module

from rpht_bench.data.dataset import TaskName
from rpht_bench.tasks.base import Task


def task_named(name: TaskName) -> Task:
    return import_module(f"{__name__}.{name}").TASK
