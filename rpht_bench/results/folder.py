"""Read one experiment's results folder, from which all statistics and reports are made.

runs.csv           one row for each run
provenance.json    what was run, on which data, and on which machine
examples.json.xz   the plot data of each method on each data set
spec.yaml          the spec, with every default filled in

These files and the manifest of their checksums are all that is needed to report or extend a study.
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
from rpht_bench.files import Folder, read_csv
from rpht_bench.results.migration import FORMAT_1_PLOT_DATA, migrated
from rpht_bench.results.outcome import Outcome
from rpht_bench.results.provenance import DatasetRecord, Provenance
from rpht_bench.results.store import STORE, Store

RUN_COLUMNS = (
    *("dataset", "method", "repeat", "fold", "status", "message"),
    *("n_train", "n_validation", "n_test", "train_seconds", "predict_seconds"),
)
TEXT_COLUMNS = ["dataset", "method", "status", "message", "test_blocks", "tuned", "key"]
SPEC = "spec.yaml"
PLOT_DATA = "examples.json.xz"
DEFAULT_FOLDER = "default"  # in a variant's folder: the results without its settings
_PLOT_DATA_TYPE = TypeAdapter(dict[str, dict[str, dict[str, Any]]])


@dataclass(frozen=True, eq=False)
class Results:
    """The stored results of one experiment in one setup. `api.Results` adds their statistics.

    Attributes
    ----------
    folder : Path
        The folder that holds the results and their report.
    provenance : Provenance
        The content of provenance.json: the data sets, the methods with their parameters, the seed,
        the library versions and the machine.
    runs : pandas.DataFrame
        The content of runs.csv: one row for each run, including any that failed.
    """

    folder: Path
    provenance: Provenance
    runs: pd.DataFrame

    @property
    def name(self) -> str:
        """The name of the folder."""
        return self.folder.name

    @cached_property
    def default(self) -> "Results | None":
        """For a run with `settings`, the results that the changed methods get without them."""
        return read_if_possible(self.folder / DEFAULT_FOLDER)

    @property
    def plot_data_file(self) -> Path:
        """The file that holds the plot data."""
        name = PLOT_DATA if self.provenance.format_version > 1 else FORMAT_1_PLOT_DATA
        return self.folder / name

    @property
    def is_intact(self) -> bool:
        """Whether runs.csv and provenance.json match the checksums in the folder's manifest."""
        return not any(map(Folder(self.folder).is_foreign, ("runs.csv", "provenance.json")))

    @cached_property
    def plot_data(self) -> dict[str, dict[str, Any]]:
        """The plot data, by data set and then by method."""
        file = self.plot_data_file
        try:
            content = file.read_bytes()
            if file.name == PLOT_DATA:
                content = lzma.decompress(content)
            return _PLOT_DATA_TYPE.validate_json(content)
        except (OSError, ValueError, lzma.LZMAError):
            problem = f"{file.name} is missing or damaged; run the experiment again"
            raise InputError(f"{self.folder}: {problem}") from None

    def predictions(
        self, dataset: str, method: str, repeat: int | None = None, fold: int | None = None
    ) -> pd.DataFrame:
        """Return a method's predictions for the test rows of its finished runs.

        They are read from the hidden `.store` folder of the results directory.

        Parameters
        ----------
        dataset, method : str
            The names that the results give them.
        repeat, fold : int, optional
            Return only the runs of this repeat, or of this fold. Both count from 0.

        Returns
        -------
        pandas.DataFrame
            The columns are `repeat`, `fold`, `row` (of the data set, from 0), `true` and
            `prediction`. A classifier with probabilities adds one column for each class.
        """
        records = self.provenance.datasets
        if dataset not in records:
            raise InputError(unknown("data set", dataset, records))
        if method not in records[dataset].methods:
            raise InputError(unknown("method", method, records[dataset].methods))
        runs = self.runs
        wanted = {"dataset": dataset, "method": method, "repeat": repeat, "fold": fold}
        for name, value in (wanted | {"status": "ok"}).items():
            if value is not None:
                runs = runs[runs[name] == value]
        if runs.empty:
            raise InputError(f"{self.folder}: no such run of {method} on {dataset} has finished")
        return pd.concat(
            [self._predictions(run, records[dataset]) for run in runs.to_dict("records")],
            ignore_index=True,
        )

    def _predictions(self, run: dict[str, Any], record: DatasetRecord) -> pd.DataFrame:
        from rpht_bench.tasks.decisions import decide  # only now, since it loads scikit-learn

        outcome = self._stored_outcome(run.get("key", ""))
        if outcome is None or outcome.status != "ok":
            raise InputError(
                f"{self.folder}: the predictions of {run['method']} are not in the hidden folder "
                f"{STORE} beside it; copy that folder too, or train the method again with --force"
            )
        arrays = decide(outcome.predictions, record.metric)
        classes = np.array(list(record.class_counts), dtype=object)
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

    def _stored_outcome(self, key: str) -> Outcome | None:
        """Look for a run in the store of each folder above this one, nearest first."""
        for directory in self.folder.resolve().parents:
            outcome = Store(directory).get(key)
            if outcome is not None:
                return outcome
        return None


def read_results(folder: Path) -> Results:
    """Read a results folder of any format."""
    try:
        stored = migrated(json.loads((folder / "provenance.json").read_bytes()), folder)
        runs = read_csv(folder / "runs.csv", TEXT_COLUMNS)
        missing = [name for name in RUN_COLUMNS if name not in runs]
        if missing:
            raise ValueError(f"runs.csv has no column {missing[0]!r}")
        return Results(folder, Provenance(**stored), runs)
    except (OSError, ValueError, KeyError, TypeError) as error:
        cause = str(error).splitlines()[0]
        raise InputError(
            f"{folder}: cannot read these results ({cause}); run the experiment again"
        ) from None


def read_if_possible(folder: Path) -> Results | None:
    """Read a results folder, or return None if it is missing or damaged."""
    with suppress(InputError):
        return read_results(folder)
    return None


def read_all(directory: Path, on_damage: Callable[[str], None] | None = None) -> dict[str, Results]:
    """Read each results folder in `directory`. Damage goes to `on_damage`, or else is raised."""
    results = {}
    for folder in results_folders(directory):
        try:
            results[folder.name] = read_results(folder)
        except InputError as error:
            if on_damage is None:
                raise
            on_damage(str(error))
    return results


def results_folders(directory: Path) -> list[Path]:
    """List the results folders in a directory."""
    files = sorted(directory.glob("*/provenance.json"))
    return [file.parent for file in files if is_results_folder(file.parent)]


def is_results_folder(path: Path) -> bool:
    """Return whether rpht-bench wrote a provenance.json here. Other tools use that name too."""
    with suppress(OSError):  # format 1 has no manifest, but every format has the key "overlap"
        return b'"overlap"' in (path / "provenance.json").read_bytes() or Folder(path).has_manifest
    return False
