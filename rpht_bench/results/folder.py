"""One experiment's results folder: the only thing that the analysis reads.

runs.csv           one row a run
provenance.json    `Provenance`
examples.json.xz   {data set: {method: what the figures draw}}
spec.yaml          the resolved spec
"""

import json
import lzma
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from pydantic import TypeAdapter

from rpht_bench.errors import InputError, unknown
from rpht_bench.files import MANIFEST, read_csv
from rpht_bench.results.migration import FORMAT_1_EXAMPLES, migrated
from rpht_bench.results.provenance import DatasetRecord, Provenance
from rpht_bench.results.store import STORE, Store

RUN_COLUMNS = (
    *("dataset", "method", "repeat", "fold", "status", "message"),
    *("n_train", "n_validation", "n_test", "train_seconds", "predict_seconds"),
)
TEXT_COLUMNS = ["dataset", "method", "status", "message", "test_blocks", "tuned", "key"]
EXAMPLES = "examples.json.xz"
_BY_CELL = TypeAdapter(dict[str, dict[str, dict[str, Any]]])


@dataclass(frozen=True, eq=False)
class Results:
    folder: Path
    provenance: Provenance
    runs: pd.DataFrame  # failed ones too

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def examples_file(self) -> Path:
        return self.folder / (EXAMPLES if self.provenance.format_version > 1 else FORMAT_1_EXAMPLES)

    @cached_property
    def examples(self) -> dict[str, dict[str, Any]]:
        file = self.examples_file
        try:
            stored = file.read_bytes()
            return _BY_CELL.validate_json(
                lzma.decompress(stored) if file.name == EXAMPLES else stored
            )
        except (OSError, ValueError, lzma.LZMAError):
            problem = f"{file.name} is missing or damaged; run the experiment again"
            raise InputError(f"{self.folder}: {problem}") from None

    def predictions(
        self, dataset: str, method: str, repeat: int | None = None, fold: int | None = None
    ) -> pd.DataFrame:
        """A row for each test row of each finished run, or of those with this repeat and fold.

        The columns are `repeat`, `fold`, `row` (of the data set, from 0), `true`, `prediction`,
        and for a method with probabilities one named after each class.
        """
        records = self.provenance.datasets
        if dataset not in records:
            raise InputError(unknown("data set", dataset, records))
        if method not in records[dataset].methods:
            raise InputError(unknown("method", method, records[dataset].methods))
        runs = self.runs
        asked = {"dataset": dataset, "method": method, "repeat": repeat, "fold": fold}
        for name, value in (asked | {"status": "ok"}).items():
            runs = runs if value is None else runs[runs[name] == value]
        if runs.empty:
            raise InputError(f"{self.folder}: no such run of {method} on {dataset} has finished")
        return pd.concat(
            [self._predictions(run, records[dataset]) for run in runs.to_dict("records")],
            ignore_index=True,
        )

    def _predictions(self, run: dict[str, Any], record: DatasetRecord) -> pd.DataFrame:
        stores = (Store(path) for path in self.folder.resolve().parents if (path / STORE).is_dir())
        outcome = next(filter(None, (store.get(run.get("key", "")) for store in stores)), None)
        if outcome is None or outcome.status != "ok":
            raise InputError(f"{self.folder}: its predictions are not in the store; run it again")
        arrays, classes = outcome.predictions, np.array(list(record.class_counts), dtype=object)
        true, predicted = arrays["true"], arrays["predicted"]
        if record.task == "classification":
            true, predicted = classes[true], classes[predicted]
        elif record.task == "clustering":
            true = classes[true] if len(classes) else np.full(len(true), None)
        where = {"repeat": run["repeat"], "fold": run["fold"], "row": arrays["rows"]}
        table = pd.DataFrame(where | {"true": true, "prediction": predicted})
        if "probabilities" not in arrays:
            return table
        return pd.concat([table, pd.DataFrame(arrays["probabilities"], columns=classes)], axis=1)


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
    """Every experiment directly under `directory`, by folder. Damage is reported or raised."""
    found = {}
    for folder in results_folders(directory):
        try:
            found[folder.name] = read_results(folder)
        except InputError as error:
            if on_damage is None:
                raise
            on_damage(str(error))
    return found


def results_folders(directory: Path) -> list[Path]:
    return [path.parent for path in sorted(directory.glob("*/provenance.json")) if _is_ours(path)]


def _is_ours(provenance: Path) -> bool:
    """Other tools write a provenance.json too."""
    with suppress(OSError):
        return provenance.with_name(MANIFEST).exists() or b'"overlap"' in provenance.read_bytes()
    return False
