"""One experiment's results folder: the only thing that the analysis reads.

runs.csv          one row a run
provenance.json   `Provenance`
examples.json     {data set: {method: what the figures draw}}
spec.yaml         the resolved spec
"""

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd

from rpht_bench.errors import InputError
from rpht_bench.experiment.migration import migrated
from rpht_bench.experiment.provenance import Provenance
from rpht_bench.files import read_csv

RUN_COLUMNS = (
    *("dataset", "method", "repeat", "fold", "status", "message"),
    *("n_train", "n_validation", "n_test", "train_seconds", "predict_seconds"),
)
TEXT_COLUMNS = ["dataset", "method", "status", "message", "tuned", "key"]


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
        stored = migrated(json.loads((folder / "provenance.json").read_bytes()), folder)
        runs = read_csv(folder / "runs.csv", TEXT_COLUMNS)
        if missing := [name for name in RUN_COLUMNS if name not in runs]:
            raise ValueError(f"runs.csv has no column {missing[0]!r}")
        return Results(folder, Provenance(**stored), runs)
    except (OSError, ValueError, KeyError, TypeError) as error:
        cause = str(error).splitlines()[0]
        raise InputError(
            f"{folder}: cannot read these results ({cause}); run the experiment again"
        ) from None


def read_all(directory: Path, on_damage: Callable[[str], None] | None = None) -> dict[str, Results]:
    """Every experiment directly under `directory`, by folder. Damage is reported, or else raised."""
    found = {}
    for path in sorted(directory.glob("*/provenance.json")):
        try:
            found[path.parent.name] = read_results(path.parent)
        except InputError as error:
            if on_damage is None:
                raise
            on_damage(str(error))
    return found
