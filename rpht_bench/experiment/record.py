"""Write an experiment's results folder from the store."""

import json
from collections import defaultdict
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import yaml

from rpht_bench.errors import InputError
from rpht_bench.experiment import machine
from rpht_bench.experiment.cell import Cell
from rpht_bench.experiment.own_code import moved, moved_use
from rpht_bench.experiment.plan import Plan
from rpht_bench.experiment.provenance import DatasetRecord, MethodRecord, Provenance
from rpht_bench.experiment.results import (
    RUN_COLUMNS,
    Results,
    read_results,
)
from rpht_bench.experiment.store import Store
from rpht_bench.files import csv_text, write_atomically
from rpht_bench.tasks import task_named


def record(plan: Plan, store: Store, directory: Path) -> Results:
    folder = directory / plan.name
    stored = [(run, store.get(run.key)) for run in plan.runs(*_extent(plan, folder))]
    done = [(run, outcome) for run, outcome in stored if outcome is not None]
    methods = {*plan.methods, *(run.cell.method for run, _ in done)}
    cells = [cell for cell in plan.cells if cell.method in methods]
    repeats = max([plan.repeats, *(run.job.repeat + 1 for run, _ in done)])

    rows = []
    examples: dict[str, dict[str, Any]] = defaultdict(dict)
    for run, outcome in done:
        which = run.cell.dataset, run.cell.method, run.job.repeat, run.job.fold
        row = dict(zip(RUN_COLUMNS, (*which, outcome.status, outcome.message), strict=False))
        rows.append(row | outcome.figures)
        if outcome.example:
            examples[run.cell.dataset][run.cell.method] = outcome.example
    metrics = dict.fromkeys(
        name for cell in cells for name in task_named(cell.subject.data.task).metrics
    )

    write_atomically(
        folder / "runs.csv", csv_text(pd.DataFrame(rows, columns=[*RUN_COLUMNS, *metrics]))
    )
    write_atomically(folder / "examples.json", json.dumps(examples, separators=(",", ":")))
    if (folder / "spec.yaml").resolve() != plan.file.resolve():
        write_atomically(folder / "spec.yaml", _resolved_spec(plan, cells, repeats, folder))
    provenance = _provenance(plan, cells, repeats)
    write_atomically(folder / "provenance.json", provenance.model_dump_json(indent=1) + "\n")
    return read_results(folder)


def _extent(plan: Plan, folder: Path) -> tuple[set[str], int]:
    """The methods and repeats to show: those asked for now, and those the folder showed before."""
    with suppress(InputError):
        before = read_results(folder).provenance
        if before.full_repeats == plan.spec.repeats:
            return {*plan.methods, *before.methods}, max(plan.repeats, before.repeats)
    return set(plan.methods), plan.repeats


def _provenance(plan: Plan, cells: list[Cell], repeats: int) -> Provenance:
    return Provenance(
        experiment=plan.name,
        protocol_repeats=plan.spec.repeats,
        title=plan.spec.title or plan.name,
        bundled=plan.bundled,
        seed=plan.seed,
        scaling=plan.spec.scaling,
        repeats=repeats,
        full_repeats=plan.spec.repeats,
        written=datetime.now(UTC).isoformat(timespec="seconds"),
        commit=machine.commit(),
        machine=machine.machine(),
        versions=machine.versions(),
        datasets={
            name: _dataset_record([cell for cell in cells if cell.dataset == name])
            for name in dict.fromkeys(cell.dataset for cell in cells)
        },
        methods={
            cell.method: MethodRecord(
                use=cell.use,
                guarded=bool(cell.params.get("guard")),
                revision=getattr(cell.recipe.load(), "revision", 1),
            )
            for cell in cells
        },
    )


def _dataset_record(cells: list[Cell]) -> DatasetRecord:
    data, protocol = cells[0].subject.data, cells[0].subject.protocol
    metric = task_named(data.task).headline(data)
    varying = int(np.sum(np.fmax.reduce(data.X) > np.fmin.reduce(data.X)))
    return DatasetRecord(
        task=data.task,
        fingerprint=data.fingerprint,
        metric=metric.name,
        folds=protocol.folds,
        overlap=protocol.overlap(data),
        facts={"rows": len(data), "inputs": varying, "classes": len(data.classes)} | data.facts,
        methods={cell.method: cell.params for cell in cells},
    )


def _resolved_spec(plan: Plan, cells: list[Cell], repeats: int, folder: Path) -> str:
    """A spec for just these runs, with every default written out and paths from `folder`."""

    def rebased(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: rebased(inner) for key, inner in value.items()}
        return moved_use(value, plan.file.parent, folder) if isinstance(value, str) else value

    datasets = [entry.model_dump(exclude_defaults=True) for entry in plan.spec.datasets]
    for dataset in datasets:
        if "path" in dataset:
            dataset["path"] = moved(dataset["path"], plan.file.parent, folder)
    methods = []
    for entry in plan.spec.methods:
        if own := [cell.params for cell in cells if cell.method == entry.label]:
            common = {k: v for k, v in own[0].items() if all(p.get(k) == v for p in own)}
            if common.get("base"):  # recorded by its digest, which a spec cannot name
                del common["base"]
            resolved = {"name": entry.label, "use": entry.used, "params": common | entry.params}
            methods.append(rebased(resolved | entry.model_dump(include={"per_dataset"})))
    overrides = {"datasets": datasets, "methods": methods, "repeats": repeats, "seed": plan.seed}
    spec = plan.spec.model_dump(exclude_none=True) | overrides
    return yaml.safe_dump(spec, sort_keys=False, allow_unicode=True)
