"""Build and fit a method's pipeline, for runs, `predict`, `make_model` and `explain` alike."""

import json
import random
import warnings
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import product
from typing import Any

import numpy as np

from rpht_bench.data.dataset import Scaling, TaskName
from rpht_bench.data.preprocessing import SplitData, prepare
from rpht_bench.data.splits import Split
from rpht_bench.errors import InputError
from rpht_bench.methods.method import Method, as_written
from rpht_bench.tasks import task_named
from rpht_bench.tasks.base import Predictions, SupervisedTask, fit_takes
from rpht_bench.tasks.decisions import decide
from rpht_bench.tasks.metrics import METRICS


@dataclass(frozen=True)
class Pipeline:
    """The instructions for preprocessing the columns, and for making and tuning the learner.

    Unlike scikit-learn's `Pipeline`, this is not an estimator. Pass it to `fit_pipeline`.
    """

    task: TaskName
    scaling: Scaling
    takes_raw_columns: bool  # the learner handles missing values and categories itself
    validates: bool  # the learner uses a validation set, for example for early stopping
    # Returns an unfitted learner, given a value for each tuned parameter.
    make_learner: Callable[[dict[str, Any]], Any] = field(repr=False)
    seed: int
    tune: dict[str, list[Any]]  # the values to try for each tuned parameter
    metric: str  # tuning optimises it, and a final model chooses its predicted classes for it
    # Returns what to fit in a learner's place, given the learner and the fitted preprocessor.
    adapt_learner: Callable[[Any, Any], Any] | None = field(default=None, repr=False)


@dataclass(frozen=True)
class Fit:
    """A fitted learner, the preprocessed rows, and the learner's predictions of the test set."""

    learner: Any
    parts: SplitData
    predictions: Predictions  # empty if there are no test rows
    values: dict[str, Any]  # the timings and the learner's diagnostics, by column of runs.csv
    tuned: dict[str, Any]  # the parameters that tuning chose


def build_pipeline(
    method: Method, task: TaskName, scaling: Scaling, seed: int, metric: str = ""
) -> Pipeline:
    """Build the pipeline of a resolved method."""
    return Pipeline(
        task=task,
        scaling=scaling,
        takes_raw_columns=fit_takes(method.load(), "categorical"),
        validates=uses_validation_set(method.load()),
        make_learner=partial(method.build, seed),
        seed=seed,
        tune=method.tune,
        metric=metric,
    )


def fit_pipeline(pipeline: Pipeline, split: Split, **fit_arguments: Any) -> Fit:
    """Fit a pipeline on a split's training set, and predict its test set.

    The validation set is used for tuning, and is passed to a learner whose `fit` takes `X_val`.
    `fit_arguments` are passed to the learner's `fit` as well.
    """
    task = task_named(pipeline.task)
    parts = prepare(split, pipeline.scaling, encode=not pipeline.takes_raw_columns)
    if pipeline.takes_raw_columns:
        fit_arguments["categorical"] = list(split.data.text_features)

    def train(parts: SplitData, tuned: dict[str, Any]) -> Fit:
        # A user's method may draw from the global random streams.
        random.seed(pipeline.seed)
        np.random.seed(pipeline.seed)  # noqa: NPY002
        learner = pipeline.make_learner(tuned)
        if pipeline.adapt_learner:
            learner = pipeline.adapt_learner(learner, parts.preprocessor)
        predictions, values = task.train(learner, parts, **fit_arguments)
        return Fit(learner, parts, predictions, values, tuned)

    if pipeline.tune and isinstance(task, SupervisedTask):
        return _tune(pipeline, task, parts, train)
    return train(parts, {})


def uses_validation_set(learner_class: type) -> bool:
    """Tell whether a learner needs a validation set, for example to stop early."""
    # Runs give scikit-learn's learners no validation set, and 1-NN accepts one but ignores it.
    is_scikit_learn = learner_class.__module__.startswith("sklearn.")
    ignores_it = getattr(learner_class, "validates", True) is False
    return fit_takes(learner_class, "X_val") and not (is_scikit_learn or ignores_it)


def _tune(
    pipeline: Pipeline,
    task: SupervisedTask,
    parts: SplitData,
    train: Callable[[SplitData, dict[str, Any]], Fit],
) -> Fit:
    """Fit every combination of values, and keep the one with the best validation score.

    The first combination wins a tie. Unlike in `GridSearchCV`, the best learner is not refitted.
    The reported training costs are those of the whole search.
    """
    if not len(parts.validation):
        raise InputError("no rows are left to tune on; fix each tuned parameter with --set")
    # `train` predicts the test set, so put the validation set in its place.
    split = replace(parts.split, test=parts.split.validation)
    tuning_parts = replace(parts, test=parts.validation, split=split)
    metric = pipeline.metric
    best, best_loss = None, np.inf
    search_costs: Counter[str] = Counter()
    for point in product(*pipeline.tune.values()):
        fit = train(tuning_parts, dict(zip(pipeline.tune, point, strict=True)))
        search_costs.update(_candidate_cost(fit.values))
        scores = task.score(tuning_parts, decide(fit.predictions, metric))
        if best is None and metric not in scores:
            default = task.ranking_metrics(split.data)[0]
            warnings.warn(f"it has no {metric}, so it was tuned by {default}", stacklevel=1)
            metric = default
        loss = METRICS[metric].loss(scores[metric]) if metric in scores else np.inf
        if best is None or loss < best_loss:
            best, best_loss = fit, loss
    assert best is not None

    values = best.values | dict(search_costs) | {"tuned": json.dumps(as_written(best.tuned))}
    predictions, times = task.predict(best.learner, parts) if len(parts.test) else ({}, {})
    return Fit(best.learner, parts, predictions, values | times, best.tuned)


def _candidate_cost(values: dict[str, Any]) -> dict[str, float]:
    """Return what a candidate adds to each of a tuned method's training costs."""
    costs = {name: value for name, value in values.items() if name.endswith("passes")}
    for name, value in values.items():
        if name.endswith("seconds") and not name.endswith("predict_seconds"):
            # Predicting the validation set is part of the search, so it counts as training.
            costs[name] = value + values["predict_seconds"]
    return costs
