"""What each kind of problem predicts, and how it is scored.

This module imports nothing heavy, because `--help` reads the metrics' names from this package.
"""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rpht_bench.data.dataset import TaskName
    from rpht_bench.tasks.base import Task


def task_named(name: TaskName) -> Task:
    """Return the task of this name, such as `classification`."""
    return import_module(f"{__name__}.{name}").TASK
