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
from rpht_bench.methods.refit import uses_validation_set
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
    # The last fit is on the training and validation sets together. A learner that validates does
    # that itself, by its parameter `refit`.
    refit: bool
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
    split: Split  # as it was given
    parts: SplitData  # as the learner was last given them; a refit may have merged two of the sets
    predictions: Predictions  # empty if there are no test rows
    values: dict[str, Any]  # the timings and the learner's diagnostics, by column of runs.csv


def build_pipeline(
    method: Method, task: TaskName, scaling: Scaling, seed: int, metric: str = ""
) -> Pipeline:
    """Build the pipeline of a resolved method."""
    return Pipeline(
        task=task,
        scaling=scaling,
        takes_raw_columns=fit_takes(method.load(), "categorical"),
        validates=uses_validation_set(method.load()),
        refit=method.refit,
        make_learner=partial(method.build, seed),
        seed=seed,
        tune=method.tune,
        metric=metric,
    )


def fit_pipeline(pipeline: Pipeline, split: Split, **fit_arguments: Any) -> Fit:
    """Fit a pipeline on a split, and predict its test set.

    The validation set is used for tuning, and is passed to a learner whose `fit` takes `X_val`.
    The reported training costs include those of tuning and of any refit.

    `fit_arguments` are passed to the learner's `fit`. Those that have a value for each row of the
    data set, such as `sample_weight`, are cut down to the rows that it is given.
    """
    task = task_named(pipeline.task)
    encode = not pipeline.takes_raw_columns
    if pipeline.takes_raw_columns:
        fit_arguments["categorical"] = list(split.data.text_features)

    def train(parts: SplitData, params: dict[str, Any]) -> Fit:
        # A user's method may draw from the global random streams.
        random.seed(pipeline.seed)
        np.random.seed(pipeline.seed)  # noqa: NPY002
        learner = pipeline.make_learner(params)
        if pipeline.adapt_learner:
            learner = pipeline.adapt_learner(learner, parts.preprocessor)
        arguments = _arguments_for(learner, parts.split, fit_arguments)
        if fit_takes(learner, "tuning_metric"):
            arguments["tuning_metric"] = pipeline.metric
        predictions, values = task.train(learner, parts, **arguments)
        return Fit(learner, split, parts, predictions, values)

    def last_fit(params: dict[str, Any]) -> Fit:
        rows = split.merged() if pipeline.refit and not pipeline.validates else split
        return train(prepare(rows, pipeline.scaling, encode, pipeline.refit), params)

    if not (pipeline.tune and isinstance(task, SupervisedTask)):
        return last_fit({})

    parts = prepare(split, pipeline.scaling, encode)
    fit, tuned, costs = _tune(pipeline, task, parts, train)
    if pipeline.refit:
        fit = last_fit(tuned)
        costs.update(_training_costs(fit.values))
    else:
        predictions, times = task.predict(fit.learner, parts) if len(parts.test) else ({}, {})
        fit = replace(fit, parts=parts, predictions=predictions, values=fit.values | times)
    return replace(fit, values=fit.values | dict(costs) | {"tuned": json.dumps(as_written(tuned))})


def _arguments_for(learner: Any, split: Split, fit_arguments: dict[str, Any]) -> dict[str, Any]:
    """Cut each argument that has a value for every row down to the rows of a split."""
    arguments = dict(fit_arguments)
    for name, value in fit_arguments.items():
        if name == "categorical" or np.shape(value)[:1] != (len(split.data),):
            continue
        arguments[name] = np.asarray(value)[split.train]
        if len(split.validation) and fit_takes(learner, f"{name}_val"):
            arguments[f"{name}_val"] = np.asarray(value)[split.validation]
    return arguments


def _tune(
    pipeline: Pipeline,
    task: SupervisedTask,
    parts: SplitData,
    train: Callable[[SplitData, dict[str, Any]], Fit],
) -> tuple[Fit, dict[str, Any], Counter[str]]:
    """Fit every combination of values on the training set, and score it on the validation set.

    Returns the best fit, its combination, and the costs of the whole search. The first combination
    wins a tie.
    """
    if not len(parts.validation):
        raise InputError("no rows are left to tune on; fix each tuned parameter with --set")
    # `train` predicts the test set, so put the validation set in its place.
    split = replace(parts.split, test=parts.split.validation)
    tuning_parts = replace(parts, test=parts.validation, split=split)
    # A candidate that refitted itself would be scored on rows that it had trained on.
    fixed = {"refit": False} if pipeline.refit and pipeline.validates else {}
    metric = pipeline.metric
    best, best_params, best_loss = None, {}, np.inf
    costs: Counter[str] = Counter()
    for point in product(*pipeline.tune.values()):
        params = dict(zip(pipeline.tune, point, strict=True))
        fit = train(tuning_parts, params | fixed)
        # Predicting the validation set is part of the search, so it counts as training.
        costs.update(_training_costs(fit.values, extra_seconds=fit.values["predict_seconds"]))
        scores = task.score(tuning_parts, decide(fit.predictions, metric))
        if best is None and metric not in scores:
            default = task.ranking_metrics(split.data)[0]
            warnings.warn(f"it has no {metric}, so it was tuned by {default}", stacklevel=1)
            metric = default
        loss = METRICS[metric].loss(scores[metric]) if metric in scores else np.inf
        if best is None or loss < best_loss:
            best, best_params, best_loss = fit, params, loss
    assert best is not None
    return best, best_params, costs


def _training_costs(values: dict[str, Any], extra_seconds: float = 0) -> dict[str, float]:
    """Select a fit's training costs, and add `extra_seconds` to each that is a time."""
    costs = {name: value for name, value in values.items() if name.endswith("passes")}
    for name, value in values.items():
        if name.endswith("seconds") and not name.endswith("predict_seconds"):
            costs[name] = value + extra_seconds
    return costs
