"""One run: split, prepare, train and score."""

import random
import warnings
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np
from threadpoolctl import threadpool_limits

from rpht_bench.data.dataset import Dataset
from rpht_bench.data.preprocessing import Scaling, prepare
from rpht_bench.data.splits import Protocol
from rpht_bench.experiment.recipe import Recipe
from rpht_bench.tasks import task_named

SharedFits = dict[str, Any]


@dataclass(frozen=True)
class Job:
    """All that a run needs, so that its worker needs no disk."""

    data: Dataset
    protocol: Protocol
    scaling: Scaling
    seed: int
    repeat: int
    fold: int
    recipe: Recipe


@dataclass(frozen=True)
class Outcome:
    status: Literal["ok", "failed", "timeout"]
    message: str = ""
    figures: dict[str, float] = field(default_factory=dict)  # the rest of its row in runs.csv
    example: dict[str, Any] | None = None


def execute(job: Job, fits: SharedFits, on_start: Callable[[], None] = lambda: None) -> Outcome:
    """Run a job, using and adding to its fold's shared `fits`. A failure is an outcome too."""
    try:
        with warnings.catch_warnings(record=True) as warned:
            figures, example = _train_and_score(job, fits, on_start)
    except (Exception, SystemExit) as error:  # a user's method may raise anything
        return Outcome("failed", _one_line(f"{type(error).__name__}: {error}"))
    message = _one_line(f"warning: {warned[0].message}") if warned else ""
    return Outcome("ok", message, figures, example)


def _train_and_score(
    job: Job, fits: SharedFits, on_start: Callable[[], None]
) -> tuple[dict[str, float], dict[str, Any] | None]:
    task = task_named(job.data.task)
    split = job.protocol.split(job.data, job.seed, job.repeat, job.fold)
    parts = prepare(split, job.scaling if task.scaled else "none")
    # The last word keeps this stream apart from the split's, which is seeded by the first two.
    seed = int(np.random.default_rng([job.seed, job.repeat, job.fold, 1]).integers(2**31))
    random.seed(seed)
    np.random.seed(seed)  # noqa: NPY002 - for users' methods that draw from the global stream
    learner = job.recipe.build(seed)

    on_start()
    with threadpool_limits(1):
        scores = task.evaluate(learner, parts)
        example = task.example(learner, parts) if job.repeat == job.fold == 0 else None
    headline = task.headline(job.data).name
    if not np.isfinite(scores[headline]):
        raise ArithmeticError(f"{headline} came out as {scores[headline]}")
    sizes = {f"n_{part}": len(getattr(parts, part)) for part in ("train", "validation", "test")}
    return sizes | {name: float(value) for name, value in scores.items()}, example


def _one_line(text: str) -> str:
    return " ".join(text.split())[:500]
