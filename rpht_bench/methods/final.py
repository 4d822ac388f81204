"""Fit a method on a whole data set, to predict new rows. `predict` and `make_model` do this."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, get_args

import numpy as np

from rpht_bench.arrays import Floats
from rpht_bench.data.dataset import Dataset, TaskName
from rpht_bench.data.splits import Split, validation_split
from rpht_bench.errors import InputError, unknown
from rpht_bench.methods.pipeline import Pipeline, build_pipeline, fit_pipeline
from rpht_bench.methods.refit import with_refit
from rpht_bench.methods.resolve import Resolver, WrongTask
from rpht_bench.methods.setups import checked_scaling, setup_for, setup_names
from rpht_bench.results.provenance import DEFAULT_SETUP
from rpht_bench.tasks import task_named
from rpht_bench.tasks.base import Predictions, SupervisedTask
from rpht_bench.tasks.decisions import decide


@dataclass(frozen=True)
class FinalModel:
    """A pipeline fitted on a whole data set."""

    preprocessor: Any
    learner: Any
    predictor: Callable[[Floats], Predictions]  # of preprocessed rows
    metric: str

    def predict(self, X: Floats) -> Predictions:
        """Predict rows whose columns are those of the training data set's `X`."""
        inputs = np.ascontiguousarray(self.preprocessor.transform(X))
        return decide(self.predictor(inputs), self.metric)


def pipeline_named(
    name: str, task: TaskName, settings: dict[str, Any], seed: int, setup: str = DEFAULT_SETUP
) -> Pipeline:
    """Build the pipeline of anything that a spec can `use`, under the protocol of `compare`.

    `settings` hold parameters and `scaling`. As with `--set`, a parameter applies to the method
    and to every method nested in it that has the parameter.
    """
    if task not in get_args(TaskName):
        raise InputError(unknown("task", task, get_args(TaskName)))
    if setup not in setup_names():
        raise InputError(unknown("setup", setup, setup_names()))
    setup_settings, params = setup_for(setup, task), dict(settings)
    scaling = checked_scaling(params.pop("scaling", setup_settings.scaling))
    resolver = Resolver(task, setup=setup_settings, forced=params)
    try:
        resolver.method(name, {})
        # The rest are the method's own: `a__b`, a name for its **kwargs, or a mistake to refuse.
        remaining = {
            key: value for key, value in params.items() if key not in resolver.applied_settings
        }
        method = resolver.method(name, remaining)
    except WrongTask as error:
        raise InputError(f"{error}, but the task is {task}") from None
    method = with_refit(method, task != "clustering")
    return build_pipeline(method, task, scaling if task_named(task).scaled else "none", seed)


def choose_metric(data: Dataset, requested: str | None) -> tuple[str, str]:
    """Return the requested metric, or else the one that `compare` would rank by, and a note."""
    task = task_named(data.task)
    if requested is None:
        return task.recommended_metric(data)
    if requested not in task.ranking_metrics(data):
        raise InputError(unknown(f"metric for {data.task}", requested, task.ranking_metrics(data)))
    return requested, ""


def fit_final(
    pipeline: Pipeline, data: Dataset, fit_arguments: Mapping[str, Any] | None = None
) -> FinalModel:
    """Fit a pipeline on all the rows of a data set that it can train on.

    A method that validates or tunes does so on a quarter of the rows, and is then refitted as it
    is in a run of `compare`. Any other method trains on every row at once.
    """
    if pipeline.validates or pipeline.tune:
        split = validation_split(data, pipeline.seed)
    else:
        rows = np.arange(len(data))
        split = Split(data, train=rows, validation=rows[:0], test=rows[:0])
    fit = fit_pipeline(pipeline, split, **(fit_arguments or {}))

    task = task_named(pipeline.task)
    assert isinstance(task, SupervisedTask)
    predictor = task.predictor(fit.learner, fit.parts)
    return FinalModel(fit.parts.preprocessor, fit.learner, predictor, pipeline.metric)
