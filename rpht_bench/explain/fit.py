"""Make the fit that `explain` describes: a recursive method's first run on a data set."""

import sys
from contextlib import redirect_stdout
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from rpht_bench.data.dataset import Dataset, TaskName
from rpht_bench.data.splits import Protocol
from rpht_bench.errors import InputError
from rpht_bench.learners.classification.multisieving import MultisievingClassifier
from rpht_bench.learners.classification.rphs import RPHSClassifier
from rpht_bench.learners.classification.rsl_cc import RSLCCClassifier
from rpht_bench.learners.clustering.recursive import RecursiveClusterer
from rpht_bench.learners.plus.estimators import RPHSKernelClassifier, RPHSPlusClassifier
from rpht_bench.loading import catalogue
from rpht_bench.methods.pipeline import Fit
from rpht_bench.methods.registry import METHODS
from rpht_bench.runner.execute import fit_run
from rpht_bench.spec.model import Spec
from rpht_bench.spec.plan import Cell, Overrides, Run
from rpht_bench.spec.planner import Planner, make_plans

_RECURSIVE_CLASSES = (
    RPHSClassifier,
    MultisievingClassifier,
    RSLCCClassifier,
    RPHSKernelClassifier,
    RPHSPlusClassifier,
    RecursiveClusterer,
)
_DEFAULT_METHODS = {"classification": "rphs-mcgd", "clustering": "recursive-som"}


def load_data(
    name: str, method: str | None, clusters: int | None, options: dict[str, Any]
) -> tuple[Dataset, Protocol]:
    """Load a file or a bundled data set. Naming a clusterer or `clusters` selects clustering."""
    if clusters and options.get("task", "clustering") != "clustering":
        raise InputError(f"--clusters is for clustering, so leave out --task {options['task']}")
    if clusters or (method in METHODS and "clustering" in METHODS[method].classes):
        options = {"task": "clustering"} | options
    data, protocol = catalogue.load_named(name, **options)
    if data.task not in _DEFAULT_METHODS:
        problem = f"explain is for classification and clustering, but {name} is a {data.task} task"
        if data.task == "regression":
            problem += "; if its target holds classes, give --task classification"
        raise InputError(problem)
    if data.y is None and not clusters:
        raise InputError(f"{name} has no labels to count; give --clusters N, or name a --target")
    return data, protocol


def fit_first_run(
    name: str,
    loaded: tuple[Dataset, Protocol],
    method: str | None,
    setup: str,
    overrides: Overrides,
) -> tuple[Cell, Fit]:
    """Fit a method exactly as `run` would in repeat 0, fold 0."""
    data, dataset_name = loaded[0], Path(name).name
    spec = Spec.model_validate(
        {"datasets": [{"name": dataset_name}], "methods": [method or _DEFAULT_METHODS[data.task]]}
    )
    ((plan,),) = make_plans([Planner(spec, overrides, datasets={dataset_name: loaded})], [setup])
    (cell,) = plan.cells
    if not issubclass(cell.method.load(), _RECURSIVE_CLASSES):
        names = ", ".join(_recursive_methods(data.task))
        raise InputError(f"{cell.name} has no recursions to explain; choose from: {names}")
    with redirect_stdout(sys.stderr):  # keep what a user's base learner prints out of the text
        return cell, fit_run(Run(cell, plan.seed, repeat=0, fold=0), data)


def _recursive_methods(task: TaskName) -> list[str]:
    paths = {name: builtin.class_for(task) for name, builtin in METHODS.items()}
    return [
        name
        for name, path in paths.items()
        if path and issubclass(resolve_name(path), _RECURSIVE_CLASSES)
    ]
