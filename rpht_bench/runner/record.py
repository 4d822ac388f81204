"""Write an experiment's results folder from the store. Rows that it supersedes are set aside."""

import json
import lzma
import re
from collections import Counter, defaultdict
from contextlib import suppress
from datetime import UTC, datetime
from itertools import count, groupby
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from rpht_bench.data.dataset import Dataset
from rpht_bench.errors import InputError
from rpht_bench.files import Folder, write_atomically
from rpht_bench.results.folder import EXAMPLES, RUN_COLUMNS, Results, read_results
from rpht_bench.results.outcome import Outcome
from rpht_bench.results.provenance import DatasetRecord, Provenance
from rpht_bench.runner import machine
from rpht_bench.runner.cache import Cache
from rpht_bench.runner.execute import rescored, scoring_code
from rpht_bench.runner.folders import bundled_experiment
from rpht_bench.spec.plan import Cell, Plan, Run
from rpht_bench.spec.resolved import resolved_spec
from rpht_bench.tasks import task_named
from rpht_bench.tasks.classification import agreement

SET_ASIDE = "set-aside"
_DEEP_BREAK = re.compile(r"\n {5,}|\n {4}(?=[]}])")  # without, a method's parameters take a line

RunRow = dict[str, Any]


def record(plan: Plan, cache: Cache, path: Path) -> tuple[Results, Path | None]:
    """The results as they now stand, and where earlier ones were set aside, if any were."""
    folder, before = Folder(path), _earlier(path)
    runs = plan.runs(*_extent(plan, before))
    gathered = _Gathered(plan, runs, cache, None if folder.is_foreign("runs.csv") else before)
    for cell, own in groupby(runs, key=lambda run: run.cell):
        gathered.add(cell, list(own))
    rows = gathered.rows

    shown = {*plan.selected, *(row["method"] for row in rows)}
    cells = [cell for cell in plan.cells if cell.name in shown]
    repeats = max([plan.repeats, *(row["repeat"] + 1 for row in rows)])
    tasks = dict.fromkeys(task_named(plan.data[cell.fingerprint].task) for cell in cells)
    columns = dict.fromkeys([*RUN_COLUMNS, *(c for t in tasks for c in t.columns), "tuned", "key"])
    provenance = _provenance(plan, path, cells, repeats, gathered)

    aside = _set_aside(folder, before, rows, {c.name for c in cells if c.method.is_custom})
    folder.write_csv("runs.csv", pd.DataFrame(rows, columns=list(columns)))
    examples = json.dumps(gathered.examples, separators=(",", ":"))
    folder.write(EXAMPLES, lzma.compress(examples.encode(), preset=4))
    if before and before.examples_file.name != EXAMPLES:
        folder.remove(before.examples_file.name)
    if (path / "spec.yaml").resolve() != plan.path.resolve():
        folder.write("spec.yaml", resolved_spec(plan, cells, repeats, path))
    folder.write(
        "provenance.json", _DEEP_BREAK.sub("", provenance.model_dump_json(indent=1)) + "\n"
    )
    if gathered.tracebacks:
        folder.write("tracebacks.txt", "\n".join(gathered.tracebacks))
    else:
        folder.remove("tracebacks.txt")
    return read_results(path), aside


class _Gathered:
    """What the files will hold. One cell's predictions are in memory at a time."""

    def __init__(self, plan: Plan, runs: list[Run], cache: Cache, before: Results | None) -> None:
        self._plan, self._cache, self._before = plan, cache, before
        self.rows: list[RunRow] = []
        self.examples: dict[str, dict[str, Any]] = defaultdict(dict)
        self.tracebacks: dict[str, None] = {}
        self.machines: Counter[str] = Counter()
        self._earlier_rows = {row["key"]: row for row in _finished(before) if "key" in row}
        self._of_1nn: dict[object, dict[str, Any]] = {}
        for run in runs:
            if run.cell.record.use == "1nn" and (outcome := cache.get(run)) and outcome.packed:
                self._of_1nn[run.split] = {"predicted": outcome.predictions["predicted"]}

    def add(self, cell: Cell, runs: list[Run]) -> None:
        data, finished = self._plan.data[cell.fingerprint], []
        example: dict[str, Any] = {}
        kept: RunRow | None = None
        for run in runs:
            place: RunRow = {"dataset": cell.dataset, "method": cell.name}
            place |= {"repeat": run.repeat, "fold": run.fold, "key": run.key}
            outcome = self._cache.get(run)
            if outcome and outcome.status == "ok":
                self.rows.append(place | self._values(run, outcome))
                finished.append(outcome.predictions)
                example |= outcome.example
            elif run.key in self._earlier_rows and not cell.method.is_custom:
                # The store has lost it, but its key shows that the row is still current.
                self.rows.append((kept := self._earlier_rows[run.key]) | place)
                self.machines[json.dumps(self._before and self._before.provenance.machine)] += 1
            elif outcome:
                self.rows.append(place | {"status": outcome.status, "message": outcome.message})
                if outcome.traceback:
                    self.tracebacks[f"{cell.name} on {cell.dataset}\n{outcome.traceback}"] = None
        if self._plan.spec.choices:  # nothing is drawn of a study of sensitivity
            return
        if finished:
            example |= task_named(data.task).drawn(data, finished)
        if kept and self._before:  # what was drawn then, of runs whose predictions are gone
            with suppress(InputError):
                example |= self._before.examples.get(kept["dataset"], {}).get(kept["method"], {})
        if example:
            self.examples[cell.dataset][cell.name] = example

    def _values(self, run: Run, outcome: Outcome) -> RunRow:
        if outcome.scored_by != scoring_code():
            outcome = rescored(run, self._plan.data[run.cell.fingerprint], outcome)
            self._cache.put(run, outcome)
        self.machines[json.dumps(outcome.machine)] += 1
        values = {"status": "ok", "message": outcome.message} | outcome.values | outcome.metrics
        # Further digits of a time are noise.
        values |= {
            name: float(f"{x:.4g}") for name, x in values.items() if name.endswith("seconds")
        }
        if of_1nn := self._of_1nn.get(run.split):
            values |= agreement(outcome.predictions, of_1nn)
        return values


def _earlier(path: Path) -> Results | None:
    with suppress(InputError):
        return read_results(path)
    return None


def _finished(results: Results | None) -> list[RunRow]:
    return results.runs[results.runs.status == "ok"].to_dict("records") if results else []


def _extent(plan: Plan, before: Results | None) -> tuple[set[str], int]:
    """The methods and repeats to show: those asked for now, and those the folder showed before."""
    if before is None:
        return plan.selected, plan.repeats
    # Fewer `repeats` in the spec itself are meant; a quick look from the command line is not.
    was_cut = plan.spec.repeats < before.provenance.protocol_repeats
    repeats = plan.repeats if was_cut else max(plan.repeats, before.provenance.repeats)
    return {*plan.selected, *before.provenance.methods}, repeats


def _set_aside(
    folder: Folder, before: Results | None, rows: list[RunRow], watched: set[str]
) -> Path | None:
    """Copy the records aside if a finished run would leave them, or they are not as we wrote."""

    def which(row: RunRow) -> tuple[object, ...]:
        # A user's method is retrained under the same key when a module that it loaded changes.
        training = f"{row['train_seconds']:.10g}" if row["method"] in watched else ""
        return row["dataset"], row["method"], row.get("key"), training

    kept = {which(row) for row in rows if row["status"] == "ok"}
    lost = any(which(row) not in kept for row in _finished(before))
    unread = before is None and (folder.path / "runs.csv").exists()
    records = {"runs.csv", "provenance.json", EXAMPLES}
    records |= {before.examples_file.name} if before else set()
    altered = [name for name in records if folder.is_foreign(name)]
    if not (lost or unread or altered):
        return None
    aside = next(p for n in count(1) if not (p := folder.path / SET_ASIDE / str(n)).exists())
    for name in (*records, "spec.yaml"):
        if (folder.path / name).is_file():
            write_atomically(aside / name, (folder.path / name).read_bytes())
    for name in altered:
        (folder.path / name).unlink()
    return aside


def _provenance(
    plan: Plan, path: Path, cells: list[Cell], repeats: int, gathered: _Gathered
) -> Provenance:
    spec, bundled, machines = plan.spec, bundled_experiment(plan), gathered.machines
    # A user's class is built only in a worker, so only its runs show that it has a guard.
    guarded = {row["method"] for row in gathered.rows if row.get("guarded")}
    guarded |= {cell.name for cell in cells if cell.record.guarded}
    trainers = [json.loads(text) for text, _ in machines.most_common()] or [machine.machine()]
    libraries = {name: each for cell in cells for name, each in cell.libraries.items()}
    return Provenance(
        experiment=bundled or path.name.partition(f"@{plan.setup}")[0],
        title=spec.title or plan.path.stem,
        bundled=bool(bundled),
        setup=plan.setup,
        variant=spec.params | plan.overrides.settings,
        seed=plan.seed,
        scaling=cells[0].scaling,
        repeats=repeats,
        full_repeats=spec.repeats_in(plan.setup),
        protocol_repeats=spec.repeats,
        control=spec.control if spec.control in [cell.name for cell in cells] else None,
        claims=plan.claims,
        written=datetime.now(UTC).isoformat(timespec="seconds"),
        commit=machine.commit(),
        machine=trainers[0],
        other_machines=trainers[1:],
        versions=machine.versions() | libraries,
        datasets={
            name: _dataset_record(plan, name, list(own))
            for name, own in groupby(cells, key=lambda cell: cell.dataset)
        },
        methods={
            cell.name: cell.record.model_copy(update={"guarded": cell.name in guarded})
            for cell in cells
        },
    )


def _dataset_record(plan: Plan, name: str, cells: list[Cell]) -> DatasetRecord:
    data, protocol = plan.datasets[name]
    varying = int(np.sum(np.fmax.reduce(data.X) > np.fmin.reduce(data.X)))
    return DatasetRecord(
        task=data.task,
        fingerprint=data.fingerprint,
        metric=plan.metric(name),
        folds=protocol.folds,
        overlap=protocol.overlap(data),
        facts={"rows": len(data), "inputs": varying, "classes": len(data.classes)} | data.facts,
        methods={cell.name: cell.params for cell in cells},
        target=data.target or "",
        features=list(data.features),
        class_counts=class_counts(data),
        notes=list(data.notes),
    )


def class_counts(data: Dataset) -> dict[str, int]:
    counts = [np.count_nonzero(data.y == number) for number in range(len(data.classes))]
    return dict(zip(data.classes, map(int, counts), strict=True))
