"""Gather the rows of runs.csv, and the data for the figures, from the store and earlier rows."""

import json
from collections import Counter, defaultdict
from itertools import groupby
from typing import Any

import numpy as np

from rpht_bench.results.outcome import Outcome
from rpht_bench.runner.cache import Cache
from rpht_bench.runner.earlier import EarlierRun, EarlierRuns, RunRow
from rpht_bench.runner.execute import rescored
from rpht_bench.spec.plan import Cell, Plan, Run
from rpht_bench.tasks import task_named
from rpht_bench.tasks.base import Predictions
from rpht_bench.tasks.classification import agreement
from rpht_bench.tasks.decisions import decide


class GatheredRuns:
    """The contents of a results folder for the given runs, collected from the store.

    The predictions of only one cell are in memory at a time. If a run is missing from the store,
    its row is copied from the `earlier` runs.

    Attributes
    ----------
    rows : list of dict
        The rows of runs.csv.
    plot_data : dict
        The data for the figures, by data set and then by method.
    tracebacks : dict
        The distinct tracebacks of the failed runs, as keys in the order of their appearance.
    machines : Counter
        The number of successful runs on each machine, by the machine's description in JSON.
    loaded : dict
        For each of the user's methods, the `files` and `libraries` that its runs loaded.
    """

    def __init__(self, plan: Plan, runs: list[Run], cache: Cache, earlier: EarlierRuns) -> None:
        self.rows: list[RunRow] = []
        self.plot_data: dict[str, dict[str, Any]] = defaultdict(dict)
        self.tracebacks: dict[str, None] = {}
        self.machines: Counter[str] = Counter()
        self.loaded: dict[str, dict[str, dict[str, str]]] = {}
        self._plan, self._cache, self._earlier = plan, cache, earlier
        # Each method's agreement with 1-NN is reported, so keep 1-NN's predictions on each split.
        self._neighbour_predictions: dict[object, dict[str, Any]] = {}
        for run in runs:
            outcome = cache.success(run) if run.cell.record.role == "nearest-neighbour" else None
            if outcome:
                predicted = outcome.predictions["predicted"]
                self._neighbour_predictions[run.split] = {"predicted": predicted}
        for cell, cell_runs in groupby(runs, key=lambda run: run.cell):
            self._add_cell(cell, list(cell_runs))

    def _add_cell(self, cell: Cell, runs: list[Run]) -> None:
        metric = self._plan.metric(cell.dataset)
        predictions: dict[Run, Predictions] = {}
        plot_data: dict[str, Any] = {}
        reused: list[EarlierRun] = []
        for run in runs:
            id_columns: RunRow = {"dataset": cell.dataset, "method": cell.name}
            id_columns |= {"repeat": run.repeat, "fold": run.fold, "key": run.key}
            outcome = self._cache.get(run)
            if outcome and outcome.status == "ok":
                outcome = self._rescore(run, outcome, metric)
                predictions[run] = decide(outcome.predictions, metric)
                self.rows.append(id_columns | self._result_columns(run, outcome, predictions[run]))
                self._note_origin(cell, outcome)
                plot_data |= outcome.example
            elif earlier := self._earlier.get(run):
                reused.append(earlier)
                self.rows.append(earlier.outcome.values | id_columns)
                self._note_origin(cell, earlier.outcome)
                # The row does not say which of its folder's machines trained it.
                for machine in earlier.results.provenance.other_machines:
                    self.machines[json.dumps(machine)] += 0
            elif outcome:
                self.rows.append(
                    id_columns | {"status": outcome.status, "message": outcome.message}
                )
                if outcome.traceback:
                    self.tracebacks[f"{cell.name} on {cell.dataset}\n{outcome.traceback}"] = None
        if self._plan.spec.choices:  # a study of choices has no figures of single methods
            return
        plot_data |= self._prediction_plot_data(cell, list(predictions.values()))
        if reused:  # their predictions are not stored, so start from the earlier plot data
            plot_data |= self._extended_plot_data(cell, reused[0].plot_data, predictions)
        if plot_data:
            self.plot_data[cell.dataset][cell.name] = plot_data

    def _prediction_plot_data(self, cell: Cell, predictions: list[Predictions]) -> dict[str, Any]:
        data = self._plan.data[cell.fingerprint]
        return task_named(data.task).prediction_plot_data(data, predictions) if predictions else {}

    def _extended_plot_data(
        self, cell: Cell, earlier: dict[str, Any], predictions: dict[Run, Predictions]
    ) -> dict[str, Any]:
        """Add the new runs to an earlier confusion matrix. Other figures show the first run."""
        new = [predictions[run] for run in predictions if not self._earlier.get(run)]
        if not new or "confusion" not in earlier:
            return earlier
        added = self._prediction_plot_data(cell, new)["confusion"]
        return earlier | {"confusion": np.add(earlier["confusion"], added).tolist()}

    def _note_origin(self, cell: Cell, outcome: Outcome) -> None:
        """Note the machine that trained a run, and what a user's method loaded in it."""
        self.machines[json.dumps(outcome.machine)] += 1
        if not cell.method.is_custom:
            return
        loaded = self.loaded.setdefault(cell.name, {"files": {}, "libraries": {}})
        for kind, versions in (("files", outcome.files), ("libraries", outcome.libraries)):
            for name, version in versions.items():
                # A file that was edited between two runs gets a version that will never match.
                is_same = loaded[kind].get(name, version) == version
                loaded[kind][name] = version if is_same else "several"

    def _rescore(self, run: Run, outcome: Outcome, metric: str) -> Outcome:
        """Recompute and store the outcome's metrics if they are out of date."""
        current = rescored(run, self._plan.data[run.cell.fingerprint], outcome, metric)
        if current is not outcome:
            self._cache.put(run, current)
        return current

    def _result_columns(self, run: Run, outcome: Outcome, predictions: Predictions) -> RunRow:
        """Return the columns of runs.csv that describe a successful run's result."""
        values = {"status": "ok", "message": outcome.message} | outcome.values | outcome.metrics
        for name in values:
            if name.endswith("seconds"):  # any further digits of a time are noise
                values[name] = float(f"{values[name]:.4g}")
        if run.split in self._neighbour_predictions:
            values |= agreement(predictions, self._neighbour_predictions[run.split])
        return values
