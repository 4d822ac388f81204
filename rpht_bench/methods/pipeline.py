"""Build and fit a method's pipeline. Runs, `predict`, `make_model` and `explain` all do it here."""

import json
import pickle
import random
import warnings
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from typing import Any, TypeAlias

import numpy as np

from rpht_bench.data.dataset import TaskName
from rpht_bench.data.preprocessing import Scaling, SplitData, prepare
from rpht_bench.data.splits import Split
from rpht_bench.learners.classification.cbp import CBPClassifier
from rpht_bench.learners.classification.guard import GuardedClassifier
from rpht_bench.methods.method import Method, as_written
from rpht_bench.tasks import task_named
from rpht_bench.tasks.base import Predictions, SupervisedTask, fit_takes
from rpht_bench.tasks.decisions import decide
from rpht_bench.tasks.metrics import METRICS

Bases: TypeAlias = dict[str, bytes]  # the CBPs fitted on one split, pickled, by their parameters

# A tuned method is charged for the whole search in each of these columns.
_CHARGED = ("train_seconds", "parallel_seconds", "unguarded_seconds", "unguarded_parallel_seconds")


@dataclass(frozen=True)
class Pipeline:
    """An unfitted pipeline: how to preprocess the columns, and how to make and tune the learner."""

    task: TaskName
    scaling: Scaling
    takes_raw_columns: bool  # the learner handles missing values and categories itself
    make_learner: Callable[..., Any]  # its keyword arguments override the learner's parameters
    tune: dict[str, list[Any]]  # the values to try for each tuned parameter
    metric: str  # that tuning optimises
    shares_work: bool  # with other runs on the same split


@dataclass(frozen=True)
class Fit:
    """A fitted learner, the preprocessed rows, and the learner's predictions of the test set."""

    learner: Any
    parts: SplitData
    predictions: Predictions  # empty if the test set is
    values: dict[str, Any]  # its times and whatever it reports, by column of runs.csv
    tuned: dict[str, Any]  # the parameters that tuning chose


def build_pipeline(
    method: Method, task: TaskName, scaling: Scaling, seed: int, metric: str = ""
) -> Pipeline:
    """Build the pipeline of a resolved method. `metric` is needed only if the method tunes."""
    return Pipeline(
        task=task,
        scaling=scaling,
        takes_raw_columns=fit_takes(method.load(), "categorical"),
        make_learner=partial(_seeded_learner, method, seed),
        tune=method.tune,
        metric=metric,
        # A user's class may fit its base learner on other rows than it was given.
        shares_work=method.is_built_in,
    )


def fit_pipeline(
    pipeline: Pipeline, split: Split, bases: Bases | None = None, **fit_arguments: Any
) -> Fit:
    """Fit a pipeline on a split's training set, and predict its test set.

    The validation set tunes the learner, and is passed to a learner whose `fit` takes `X_val`.
    `fit_arguments` are passed to the learner's `fit` as well.
    """
    task = task_named(pipeline.task)
    parts = prepare(split, pipeline.scaling, encode=not pipeline.takes_raw_columns)
    if pipeline.takes_raw_columns:
        fit_arguments["categorical"] = list(split.data.text_features)
    shared = bases if bases is not None and pipeline.shares_work else {}

    def train(parts: SplitData, tuned: dict[str, Any]) -> Fit:
        learner = pipeline.make_learner(**tuned)
        loan = _loan(learner, shared) if pipeline.shares_work else {}
        predictions, values = task.train(learner, parts, **fit_arguments, **loan)
        for fitted in (learner, getattr(learner, "base_", None)):
            if pipeline.shares_work and type(fitted) is CBPClassifier:
                shared.setdefault(_base_key(fitted), pickle.dumps(fitted))
        return Fit(learner, parts, predictions, values, tuned)

    if pipeline.tune and isinstance(task, SupervisedTask):
        return _tune(pipeline, task, parts, train)
    return train(parts, {})


def _seeded_learner(method: Method, seed: int, /, **params: Any) -> Any:
    # A user's method may draw from the global random streams.
    random.seed(seed)
    np.random.seed(seed)  # noqa: NPY002
    return method.build(seed, **params)


def _tune(
    pipeline: Pipeline,
    task: SupervisedTask,
    parts: SplitData,
    train: Callable[[SplitData, dict[str, Any]], Fit],
) -> Fit:
    """Fit every combination of values, and keep the first one with the best validation score."""
    split = replace(parts.split, test=parts.split.validation)
    validating = replace(parts, test=parts.validation, split=split)
    metric, best, best_loss, seconds = pipeline.metric, None, np.inf, 0.0
    for point in product(*pipeline.tune.values()):
        fit = train(validating, dict(zip(pipeline.tune, point, strict=True)))
        seconds += fit.values["train_seconds"] + fit.values["predict_seconds"]
        scores = task.score(validating, decide(fit.predictions, metric))
        if best is None and metric not in scores:
            default = task.ranking_metrics(split.data)[0]
            warnings.warn(f"it has no {metric}, so it was tuned by {default}", stacklevel=1)
            metric = default
        loss = METRICS[metric].loss(scores[metric]) if metric in scores else np.inf
        if best is None or loss < best_loss:
            best, best_loss = fit, loss
    assert best is not None

    search_seconds = seconds - best.values["train_seconds"]
    values = best.values | {"tuned": json.dumps(as_written(best.tuned))}
    values |= {name: values[name] + search_seconds for name in _CHARGED if name in values}
    predictions, times = task.predict(best.learner, parts) if len(parts.test) else ({}, {})
    return Fit(best.learner, parts, predictions, values | times, best.tuned)


def _loan(learner: Any, bases: Bases) -> dict[str, Any]:
    """The argument that hands a guard its base, if another run has fitted the same one."""
    if isinstance(learner, GuardedClassifier) and fit_takes(learner, "fitted_base"):
        base = learner.base_learner()
        if type(base) is CBPClassifier and (fitted := bases.get(_base_key(base))):
            return {"fitted_base": pickle.loads(fitted)}
    return {}


def _base_key(base: CBPClassifier) -> str:
    return repr(base.get_params())
