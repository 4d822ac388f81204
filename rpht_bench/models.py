"""A method as a scikit-learn pipeline that takes a raw data frame."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.pipeline import Pipeline

from rpht_bench.data.dataset import Dataset, TaskName
from rpht_bench.data.preprocessing import make_preprocessor
from rpht_bench.errors import InputError, unknown
from rpht_bench.experiment.methods import METHODS
from rpht_bench.experiment.provenance import DEFAULT_SETUP
from rpht_bench.experiment.resolve import Resolver, WrongTask, standalone
from rpht_bench.experiment.setups import setup_for, setup_names
from rpht_bench.tasks import task_named


def make_model(
    name: str,
    task: TaskName | None = None,
    *,
    setup: str = DEFAULT_SETUP,
    seed: int = 0,
    **params: Any,
) -> Pipeline:
    """An unfitted pipeline that imputes, encodes and scales a data frame, and then learns.

    `name` is anything that a spec can `use`, and `params` are its parameters. `task` defaults to
    the method's own, and to classification where it has two.
    """
    task = task or (next(iter(METHODS[name].classes)) if name in METHODS else "classification")
    if setup not in setup_names():
        raise InputError(unknown("setup", setup, setup_names()))
    chosen = setup_for(setup, task)
    try:
        method = Resolver(task, setup=chosen).method(name, params)
    except WrongTask as error:
        raise InputError(f"{error}, but the task is {task}") from None
    scaling = chosen.scaling if task_named(task).scaled else "none"
    return Pipeline([("prepare", make_preprocessor(scaling)), ("learn", standalone(method, seed))])


def predict_rows(model: Pipeline, train: Dataset, new: Dataset) -> pd.DataFrame:
    """Fit on all of `train`. For each row of `new`: `prediction`, then each class's probability."""
    model.fit(train.frame(), train.y)
    predicted = np.ravel(model.predict(new.frame()))
    if not train.classes:
        return pd.DataFrame({"prediction": predicted})
    classes = np.array(train.classes, dtype=object)
    table = pd.DataFrame({"prediction": classes[predicted.astype(int)]})
    if not hasattr(model, "predict_proba"):
        return table
    shares = pd.DataFrame(model.predict_proba(new.frame()), columns=classes)
    return pd.concat([table, shares], axis=1)
