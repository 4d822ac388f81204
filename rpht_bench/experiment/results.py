"""One experiment's results folder: the only thing that the report reads.

runs.csv          one row a run
provenance.json   `Provenance`
examples.json     {data set: {method: what `Task.example` kept of repeat 0, fold 0}}
spec.yaml         the resolved spec
"""

import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd
from pydantic import BaseModel

from rpht_bench.data.dataset import TaskName
from rpht_bench.errors import InputError
from rpht_bench.files import read_csv

FORMAT_VERSION = 1
RUN_COLUMNS = (
    *("dataset", "method", "repeat", "fold", "status", "message"),
    *("n_train", "n_validation", "n_test", "train_seconds", "predict_seconds"),
)


class DatasetRecord(BaseModel):
    task: TaskName
    fingerprint: str
    metric: str  # the headline column of runs.csv
    metric_label: str
    lower_is_better: bool
    folds: int  # runs in one repeat
    overlap: float  # Nadeau and Bengio's n_test / (n − n_test); 0 for independent runs
    facts: dict[str, float]  # rows, inputs (not constant), classes; a curve's coefficients, P_g
    methods: dict[str, dict[str, Any]]  # each method planned on it, with its resolved parameters


class MethodRecord(BaseModel):
    use: str
    code: str  # digest of the source and library versions that its runs depend on
    revision: int = 1  # as the learner declares it


class Provenance(BaseModel):
    format_version: int
    title: str
    bundled: bool  # the bundled experiment of this name, unchanged but for repeats and seed
    seed: int
    scaling: str
    repeats: int  # asked for so far: each method should have repeats × folds runs
    full_repeats: int  # what the spec calls for; fewer makes this a quick look
    written: str  # ISO 8601, UTC
    commit: str | None
    machine: dict[str, str]
    versions: dict[str, str]
    datasets: dict[str, DatasetRecord]
    methods: dict[str, MethodRecord]


@dataclass(frozen=True, eq=False)
class Results:
    folder: Path
    provenance: Provenance
    runs: pd.DataFrame  # failed ones too

    @property
    def name(self) -> str:
        return self.folder.name

    @cached_property
    def examples(self) -> dict[str, dict[str, Any]]:
        return json.loads((self.folder / "examples.json").read_bytes())


def read_results(folder: Path) -> Results:
    try:
        stored = json.loads((folder / "provenance.json").read_bytes())
        if stored["format_version"] > FORMAT_VERSION:
            raise ValueError("a newer rpht-bench wrote them")
        runs = read_csv(folder / "runs.csv", ["dataset", "method", "status", "message"])
        if missing := [name for name in RUN_COLUMNS if name not in runs]:
            raise ValueError(f"runs.csv has no column {missing[0]!r}")
        return Results(folder, Provenance(**stored), runs)
    except (OSError, ValueError, KeyError, TypeError) as error:
        cause = str(error).splitlines()[0]
        raise InputError(
            f"{folder}: cannot read these results ({cause}); run the experiment again"
        ) from None


def read_all(directory: Path) -> dict[str, Results]:
    """Every experiment directly under `directory`, by name."""
    found = sorted(directory.glob("*/provenance.json"))
    return {path.parent.name: read_results(path.parent) for path in found}
