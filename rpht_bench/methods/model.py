"""A method as a scikit-learn pipeline that takes a raw data frame."""

from typing import Any, Self, get_args

import numpy as np
import pandas as pd
from sklearn.pipeline import Pipeline

from rpht_bench.data.dataset import Dataset, TaskName
from rpht_bench.errors import InputError, unknown
from rpht_bench.methods.adapter import adapted, labelled
from rpht_bench.methods.registry import METHODS
from rpht_bench.methods.resolve import Resolver, WrongTask
from rpht_bench.methods.setups import checked_scaling, setup_for, setup_names
from rpht_bench.results.provenance import DEFAULT_SETUP
from rpht_bench.tabular.preprocessor import make_preprocessor
from rpht_bench.tasks import task_named
from rpht_bench.tasks.base import fit_takes


class NativePipeline(Pipeline):
    """For a learner that takes gaps and categories itself, and is told which columns hold them."""

    def fit(self, X: Any, y: Any = None, **arguments: Any) -> Self:
        prepare, learn = self["prepare"], self["learn"]
        inputs = prepare.fit_transform(X)
        learn.fit(inputs, y, categorical=list(prepare.categorical_), **arguments)
        return self


def make_model(
    name: str,
    task: TaskName | None = None,
    *,
    setup: str = DEFAULT_SETUP,
    seed: int = 0,
    **params: Any,
) -> Pipeline:
    """An unfitted pipeline that imputes, encodes and scales a data frame, and then learns.

    `name` is anything that a spec can `use`, and `params` are its parameters, or `scaling`.
    `task` defaults to the method's own, and to classification where it has two.
    """
    task = task or (next(iter(METHODS[name].classes)) if name in METHODS else "classification")
    return pipeline_for(name, task, params, seed, setup)


def pipeline_for(
    name: str, task: TaskName, settings: dict[str, Any], seed: int, setup: str = DEFAULT_SETUP
) -> Pipeline:
    """`make_model`, for settings of any names: a user's class may have a `seed` of its own."""
    if task not in get_args(TaskName):
        raise InputError(unknown("task", task, get_args(TaskName)))
    if setup not in setup_names():
        raise InputError(unknown("setup", setup, setup_names()))
    chosen, params = setup_for(setup, task), dict(settings)
    scaling = checked_scaling(params.pop("scaling", chosen.scaling))
    try:
        method = Resolver(task, setup=chosen).method(name, params)
    except WrongTask as error:
        raise InputError(f"{error}, but the task is {task}") from None
    native = fit_takes(method.load(), "categorical")
    prepare = make_preprocessor(scaling if task_named(task).scaled else "none", encode=not native)
    steps = [("prepare", prepare), ("learn", adapted(method.build(seed), task, seed))]
    return NativePipeline(steps) if native else Pipeline(steps)


def predict_rows(model: Pipeline, train: Dataset, new: Dataset) -> pd.DataFrame:
    """Fit on all of `train`. For each row of `new`: `prediction`, then each class's probability."""
    model.fit(train.frame(), train.y)
    predicted = np.reshape(model.predict(new.frame()), len(new))
    if not train.classes:
        if not np.isfinite(predicted).all():
            raise ArithmeticError("predict answered with NaN or infinity")
        return pd.DataFrame({"prediction": predicted})
    classes = np.array(train.classes, dtype=object)
    table = pd.DataFrame({"prediction": labelled(predicted, classes)})
    if not hasattr(model, "predict_proba"):
        return table
    shares = pd.DataFrame(model.predict_proba(new.frame()), columns=classes)
    return pd.concat([table, shares], axis=1)
