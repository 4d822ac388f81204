"""One run: split, prepare, train and score."""

import json
import pickle
import random
import warnings
from dataclasses import replace
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from rpht_bench import tasks
from rpht_bench.data.dataset import Dataset
from rpht_bench.data.preprocessing import SplitData, prepare
from rpht_bench.digests import digest
from rpht_bench.learners.classification.cbp import CBPClassifier
from rpht_bench.learners.classification.guard import GuardedClassifier
from rpht_bench.methods.method import as_written
from rpht_bench.results.outcome import Outcome, pack
from rpht_bench.spec.plan import Run
from rpht_bench.tasks.base import Predictions, SupervisedTask, Task, Values, fit_takes
from rpht_bench.tasks.metrics import METRICS

Bases: TypeAlias = dict[str, bytes]  # the CBPs fitted on one split, pickled, by their parameters

_CHARGED = ("train_seconds", "parallel_seconds", "unguarded_seconds", "unguarded_parallel_seconds")


def execute(run: Run, data: Dataset, bases: Bases) -> Outcome:
    """Train and score. A guard borrows its CBP from `bases`, and a new one is added to them."""
    cell, task = run.cell, tasks.task_named(data.task)
    native = fit_takes(cell.method.load(), "categorical")
    parts = parts_of(run, data, encode=not native)
    arguments = {"categorical": list(data.text_features)} if native else {}
    seed = run.learner_seed
    # A user's class may fit its CBP on other rows, so it neither lends one nor borrows.
    shares = cell.method.is_built_in

    def train(parts: SplitData, **chosen: Any) -> tuple[Any, Predictions, Values]:
        seed_globally(seed)
        learner = cell.method.build(seed, **chosen)
        loan = _loan(learner, bases) if shares else {}
        trained = task.train(learner, parts, **arguments, **loan)
        for fitted in (learner, getattr(learner, "base_", None)):
            if shares and type(fitted) is CBPClassifier:
                bases.setdefault(_base_key(fitted), pickle.dumps(fitted))
        return learner, *trained

    values: dict[str, Any]
    if cell.method.tune and isinstance(task, SupervisedTask):
        learner, values = _tune(run, task, parts, train)
        predictions, times = task.predict(learner, parts)
        values |= times
    else:
        learner, predictions, values = train(parts)
    sizes = {f"n_{part}": len(getattr(parts, part)) for part in ("train", "validation", "test")}
    return Outcome(
        "ok",
        values=sizes | values,
        metrics=task.score(parts, predictions),
        scored_by=scoring_code(),
        example=task.example(learner, parts, predictions) if run.repeat == run.fold == 0 else {},
        packed=pack({"rows": parts.split.test, "true": parts.test.y, **predictions}),
    )


def seed_globally(seed: int) -> None:
    """For users' methods that draw from the global streams."""
    random.seed(seed)
    np.random.seed(seed)  # noqa: NPY002


def rescored(run: Run, data: Dataset, outcome: Outcome) -> Outcome:
    """A stored run with today's metrics, from its predictions."""
    metrics = tasks.task_named(data.task).score(parts_of(run, data), outcome.predictions)
    return replace(outcome, metrics=metrics, scored_by=scoring_code())


def parts_of(run: Run, data: Dataset, encode: bool = True) -> SplitData:
    split = run.cell.protocol.split(data, run.seed, run.repeat, run.fold)
    return prepare(split, run.cell.scaling, encode)


@cache
def scoring_code() -> str:
    """Scoring is cheap, so any edit to the tasks has it done again."""
    files = sorted(Path(tasks.__file__).parent.glob("*.py"))
    return digest([file.read_text(encoding="utf-8") for file in files])


def _tune(run: Run, task: Task, parts: SplitData, train: Any) -> tuple[Any, dict[str, Any]]:
    """The learner that validates best, the first of equals. It is charged for every candidate."""
    split = replace(parts.split, test=parts.split.validation)
    validating = replace(parts, test=parts.validation, split=split)
    options, metric = run.cell.method.tune, run.cell.tuned_by
    best, least, seconds = None, np.inf, 0.0
    for point in product(*options.values()):
        chosen = dict(zip(options, point, strict=True))
        learner, predictions, values = train(validating, **chosen)
        seconds += values["train_seconds"] + values["predict_seconds"]
        scores = task.score(validating, predictions)
        if best is None and metric not in scores:
            default = task.ranking_metrics(split.data)[0]
            warnings.warn(f"it has no {metric}, so it was tuned by {default}", stacklevel=1)
            metric = default
        loss = METRICS[metric].loss(scores[metric]) if metric in scores else np.inf
        if best is None or loss < least:
            best, least = (learner, values | {"tuned": json.dumps(as_written(chosen))}), loss
    assert best is not None
    learner, values = best
    search = seconds - values["train_seconds"]
    return learner, values | {name: values[name] + search for name in _CHARGED if name in values}


def _loan(learner: Any, bases: Bases) -> dict[str, Any]:
    """The argument that hands a guard its base, if another run has fitted the same one."""
    if isinstance(learner, GuardedClassifier) and fit_takes(learner, "fitted_base"):
        base = learner.base_learner()
        if type(base) is CBPClassifier and (fitted := bases.get(_base_key(base))):
            return {"fitted_base": pickle.loads(fitted)}
    return {}


def _base_key(base: CBPClassifier) -> str:
    return repr(base.get_params())
