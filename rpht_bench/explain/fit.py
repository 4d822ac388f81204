"""The one fit that `explain` looks into: a recursive method's first run on a data set."""

import sys
from contextlib import redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from rpht_bench.data.dataset import Dataset
from rpht_bench.data.preprocessing import SplitData
from rpht_bench.data.splits import Protocol
from rpht_bench.errors import InputError
from rpht_bench.learners.classification.multisieving import MultisievingClassifier
from rpht_bench.learners.classification.rphs import RPHSClassifier
from rpht_bench.learners.classification.rsl_cc import RSLCCClassifier
from rpht_bench.learners.clustering.recursive import RecursiveClusterer
from rpht_bench.learners.plus.rphs_kernel import RPHSKernelClassifier
from rpht_bench.learners.plus.rphs_plus import RPHSPlusClassifier
from rpht_bench.loading import catalogue
from rpht_bench.methods.registry import METHODS
from rpht_bench.runner.execute import fit_run
from rpht_bench.spec.model import Spec
from rpht_bench.spec.plan import Cell, Overrides, Run
from rpht_bench.spec.planner import Planner, make_plans

_RECURSIVE = (
    *(RPHSClassifier, MultisievingClassifier, RSLCCClassifier),
    *(RPHSKernelClassifier, RPHSPlusClassifier, RecursiveClusterer),
)
_USUAL = {"classification": "rphs-mcgd", "clustering": "recursive-som"}


@dataclass(frozen=True)
class SingleFit:
    cell: Cell
    parts: SplitData
    learner: Any


def load_for(
    name: str, method: str | None, clusters: int | None, reading: dict[str, Any]
) -> tuple[Dataset, Protocol]:
    """A file, or else a bundled set. Naming a clusterer, or `clusters`, asks for clustering."""
    if clusters and reading.get("task", "clustering") != "clustering":
        raise InputError(f"--clusters does not go with --task {reading['task']}")
    if clusters or (method in METHODS and "clustering" in METHODS[method].classes):
        reading = {"task": "clustering"} | reading
    data, protocol = catalogue.load_named(name, **reading)
    if data.task not in _USUAL:
        hint = "; if its target holds classes, give --task classification"
        raise InputError(
            f"explain is for classification and clustering, and {name} is a {data.task} task"
            + (hint if data.task == "regression" else "")
        )
    if data.y is None and not clusters:
        raise InputError(f"{name}: give --clusters N, or labels to count them from as --target")
    return data, protocol


def fit_once(
    name: str, loaded: tuple[Dataset, Protocol], method: str | None, setup: str, given: Overrides
) -> SingleFit:
    """Fit just as `run` would in repeat 0, fold 0."""
    data = loaded[0]
    spec = {"datasets": [{"name": Path(name).name}], "methods": [method or _USUAL[data.task]]}
    planner = Planner(Spec.model_validate(spec), given, datasets={Path(name).name: loaded})
    ((plan,),) = make_plans([planner], [setup])
    (cell,) = plan.cells
    if not issubclass(cell.method.load(), _RECURSIVE):
        names = ", ".join(_recursive_methods(data))
        raise InputError(f"{cell.name} has no recursions to explain; choose from: {names}")
    run = Run(cell, plan.seed, repeat=0, fold=0)
    with redirect_stdout(sys.stderr):
        fit = fit_run(run, data)
    return SingleFit(cell, fit.parts, fit.learner)


def _recursive_methods(data: Dataset) -> list[str]:
    paths = {name: str(builtin.class_for(data.task)) for name, builtin in METHODS.items()}
    ours = (name for name, path in paths.items() if path.startswith("rpht_bench.learners."))
    return [name for name in ours if issubclass(resolve_name(paths[name]), _RECURSIVE)]
