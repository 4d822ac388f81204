"""Gather the rows of runs.csv, and the data for the figures, from the store."""

import json
from collections import Counter, defaultdict
from contextlib import suppress
from itertools import groupby
from typing import Any, TypeAlias

from rpht_bench.errors import InputError
from rpht_bench.results.folder import Results
from rpht_bench.results.outcome import Outcome
from rpht_bench.runner.cache import Cache
from rpht_bench.runner.execute import rescored
from rpht_bench.spec.plan import Cell, Plan, Run
from rpht_bench.tasks import task_named
from rpht_bench.tasks.base import Predictions
from rpht_bench.tasks.classification import agreement
from rpht_bench.tasks.decisions import BALANCED_ERROR, decide

RunRow: TypeAlias = dict[str, Any]


class GatheredRuns:
    """The contents of a results folder for the given runs, collected from the store.

    The predictions of only one cell are in memory at a time. If a run is missing from the store,
    its row is copied from the `earlier` results, provided that the row is still current.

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
    """

    def __init__(self, plan: Plan, runs: list[Run], cache: Cache, earlier: Results | None) -> None:
        self.rows: list[RunRow] = []
        self.plot_data: dict[str, dict[str, Any]] = defaultdict(dict)
        self.tracebacks: dict[str, None] = {}
        self.machines: Counter[str] = Counter()
        self._plan, self._cache, self._earlier = plan, cache, earlier
        self._earlier_rows = {row["key"]: row for row in finished_rows(earlier) if "key" in row}
        # Each method's agreement with 1-NN is reported, so keep 1-NN's predictions on each split.
        self._neighbour_predictions: dict[object, dict[str, Any]] = {}
        for run in runs:
            if run.cell.record.role != "nearest-neighbour":
                continue
            outcome = cache.success(run)
            if outcome:
                self._neighbour_predictions[run.split] = {
                    "predicted": outcome.predictions["predicted"]
                }
        for cell, cell_runs in groupby(runs, key=lambda run: run.cell):
            self._add_cell(cell, list(cell_runs))

    def _add_cell(self, cell: Cell, runs: list[Run]) -> None:
        metric = self._plan.metric(cell.dataset)
        predictions: list[Predictions] = []
        plot_data: dict[str, Any] = {}
        kept_row: RunRow | None = None
        for run in runs:
            id_columns: RunRow = {"dataset": cell.dataset, "method": cell.name}
            id_columns |= {"repeat": run.repeat, "fold": run.fold, "key": run.key}
            outcome = self._cache.get(run)
            if outcome and outcome.status == "ok":
                outcome = self._rescore(run, outcome, metric)
                predictions.append(decide(outcome.predictions, metric))
                self.rows.append(id_columns | self._result_columns(run, outcome, predictions[-1]))
                self.machines[json.dumps(outcome.machine)] += 1
                plot_data |= outcome.example
            elif self._earlier and self._has_current_row(self._earlier, run, metric):
                kept_row = self._earlier_rows[run.key]
                self.rows.append(kept_row | id_columns)
                self.machines[json.dumps(self._earlier.provenance.machine)] += 1
            elif outcome:
                self.rows.append(
                    id_columns | {"status": outcome.status, "message": outcome.message}
                )
                if outcome.traceback:
                    self.tracebacks[f"{cell.name} on {cell.dataset}\n{outcome.traceback}"] = None
        if self._plan.spec.choices:  # a study of choices has no figures of single methods
            return
        if predictions:
            data = self._plan.data[cell.fingerprint]
            plot_data |= task_named(data.task).prediction_plot_data(data, predictions)
        if kept_row and self._earlier:  # the earlier figures had predictions that are now gone
            with suppress(InputError):
                earlier = self._earlier.plot_data.get(kept_row["dataset"], {})
                plot_data |= earlier.get(kept_row["method"], {})
        if plot_data:
            self.plot_data[cell.dataset][cell.name] = plot_data

    def _has_current_row(self, earlier: Results, run: Run, metric: str) -> bool:
        """Return whether the earlier results have a row that can stand in for this run."""
        if run.key not in self._earlier_rows or run.cell.method.is_custom:
            return False
        # Ranking by balanced error changes the predicted classes, and so every metric of the row.
        dataset = earlier.provenance.datasets[self._earlier_rows[run.key]["dataset"]]
        return (dataset.metric == BALANCED_ERROR) == (metric == BALANCED_ERROR)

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


def finished_rows(results: Results | None) -> list[RunRow]:
    """Return the rows of the runs that succeeded."""
    return results.runs[results.runs.status == "ok"].to_dict("records") if results else []
