"""Write an experiment's results folder, and set aside any rows that it replaces."""

import json
import lzma
import re
from datetime import UTC, datetime
from itertools import count, groupby
from pathlib import Path

import numpy as np
import pandas as pd

from rpht_bench.files import Folder, write_atomically
from rpht_bench.loading.catalogue import cards
from rpht_bench.methods.registry import METHODS
from rpht_bench.results.folder import (
    PLOT_DATA,
    RUN_COLUMNS,
    SPEC,
    Results,
    read_if_possible,
    read_results,
)
from rpht_bench.results.provenance import DatasetRecord, Provenance
from rpht_bench.runner import machine
from rpht_bench.runner.cache import Cache
from rpht_bench.runner.earlier import EarlierRuns, RunRow, finished_rows
from rpht_bench.runner.folders import bundled_experiment
from rpht_bench.runner.gather import GatheredRuns
from rpht_bench.spec.plan import Cell, Plan
from rpht_bench.spec.resolved import common_params, resolved_spec
from rpht_bench.tasks import task_named
from rpht_bench.yaml_file import inline

SET_ASIDE = "set-aside"
_LAST_COLUMNS = ("worker_seconds", "tuned", "key")
# Removing these line breaks from provenance.json puts each method's parameters on one line.
_DEEP_LINE_BREAK = re.compile(r"\n {5,}|\n {4}(?=[]}])")


def record(
    plan: Plan, cache: Cache, earlier_runs: EarlierRuns, path: Path
) -> tuple[Results, Path | None]:
    """Write a plan's results into the folder at `path`, from the store and from earlier rows.

    Returns
    -------
    results : Results
        The results that the folder now holds.
    set_aside : Path or None
        The folder that the earlier results were moved to, if any of their rows were replaced.
    """
    folder, earlier = Folder(path), read_if_possible(path)
    runs = plan.runs(*_methods_and_repeats(plan, earlier))
    gathered = GatheredRuns(plan, runs, cache, earlier_runs)
    rows = gathered.rows

    names = {*plan.selected, *(row["method"] for row in rows)}
    cells = [cell for cell in plan.cells if cell.name in names]
    repeats = max([plan.repeats, *(row["repeat"] + 1 for row in rows)])
    provenance = _provenance(plan, path, cells, repeats, gathered)
    custom = {cell.name for cell in cells if cell.method.is_custom}
    set_aside = _set_aside(folder, earlier, rows, custom)

    folder.write_csv("runs.csv", pd.DataFrame(rows, columns=_columns(plan, cells)))
    plot_data = json.dumps(gathered.plot_data, separators=(",", ":"))
    folder.write(PLOT_DATA, lzma.compress(plot_data.encode(), preset=4))
    if earlier and earlier.plot_data_file.name != PLOT_DATA:
        folder.remove(earlier.plot_data_file.name)
    folder.write(SPEC, resolved_spec(plan, cells, repeats, path))
    provenance_text = _DEEP_LINE_BREAK.sub("", provenance.model_dump_json(indent=1))
    folder.write("provenance.json", provenance_text + "\n")
    if gathered.tracebacks:
        folder.write("tracebacks.txt", "\n".join(gathered.tracebacks))
    else:
        folder.remove("tracebacks.txt")
    return read_results(path), set_aside


def _methods_and_repeats(plan: Plan, earlier: Results | None) -> tuple[set[str], int]:
    """Decide what the folder will show: what was asked for now, and what it showed before."""
    if earlier is None:
        return plan.selected, plan.repeats
    # Lowering `repeats` in the spec drops the later repeats, but a low `--repeats` keeps them.
    was_lowered = plan.spec.protocol_repeats < earlier.provenance.protocol_repeats
    repeats = plan.repeats if was_lowered else max(plan.repeats, earlier.provenance.repeats)
    return {*plan.selected, *earlier.provenance.methods}, repeats


def _columns(plan: Plan, cells: list[Cell]) -> list[str]:
    tasks = dict.fromkeys(plan.data[cell.fingerprint].task for cell in cells)
    of_tasks = [column for task in tasks for column in task_named(task).columns]
    return list(dict.fromkeys([*RUN_COLUMNS, *of_tasks, *_LAST_COLUMNS]))


def _set_aside(
    folder: Folder, earlier: Results | None, rows: list[RunRow], custom: set[str]
) -> Path | None:
    """Copy the folder's records aside if they would lose a finished run, or have been altered."""

    def identify(row: RunRow) -> tuple[object, ...]:
        # A custom method is retrained under the same key when a module that it loaded changes.
        training = f"{row['train_seconds']:.10g}" if row["method"] in custom else ""
        return row["dataset"], row["method"], row.get("key"), training

    kept = {identify(row) for row in rows if row["status"] == "ok"}
    loses_a_run = any(identify(row) not in kept for row in finished_rows(earlier))
    is_unreadable = earlier is None and (folder.path / "runs.csv").exists()
    records = {"runs.csv", "provenance.json", PLOT_DATA}
    if earlier:
        records.add(earlier.plot_data_file.name)
    altered = [name for name in records if folder.is_foreign(name)]
    if not (loses_a_run or is_unreadable or altered):
        return None

    candidates = (folder.path / SET_ASIDE / str(number) for number in count(1))
    destination = next(path for path in candidates if not path.exists())
    for name in (*records, SPEC):
        if (folder.path / name).is_file():
            write_atomically(destination / name, (folder.path / name).read_bytes())
    for name in altered:
        (folder.path / name).unlink()
    return destination


def _provenance(
    plan: Plan, path: Path, cells: list[Cell], repeats: int, gathered: GatheredRuns
) -> Provenance:
    spec, bundled = plan.spec, bundled_experiment(plan)
    # A user's class is built only in a worker, so only its runs show that it has a guard.
    guarded = {row["method"] for row in gathered.rows if row.get("guarded")}
    guarded |= {cell.name for cell in cells if cell.record.guarded}
    methods = {
        cell.name: cell.record.model_copy(
            update={"guarded": cell.name in guarded, "loaded": gathered.loaded.get(cell.name)}
        )
        for cell in cells
    }
    default_baselines = (
        name
        for name, method in methods.items()
        if method.use in METHODS and METHODS[method.use].default_baseline
    )
    entries = {cell.entry for cell in cells}
    machines = [json.loads(text) for text, _ in gathered.machines.most_common()]
    libraries = {name: version for cell in cells for name, version in cell.libraries.items()}
    return Provenance(
        experiment=bundled or path.name.partition(f"@{plan.setup}")[0],
        title=spec.title or plan.path.stem,
        bundled=bool(bundled),
        paper=spec.paper,
        role=spec.role,
        setup=plan.setup,
        variant=spec.params | plan.overrides.settings,
        replaced={
            setting: {entry: value for entry, value in values.items() if entry in entries}
            for setting, values in plan.replaced.items()
        },
        seed=plan.seed,
        scaling=cells[0].scaling,
        repeats=repeats,
        full_repeats=spec.repeats_in(plan.setup),
        protocol_repeats=spec.protocol_repeats,
        draws=plan.draws,
        control=spec.control if spec.control in methods else None,
        baseline=spec.baseline if spec.baseline in methods else next(default_baselines, None),
        claims=plan.claims,
        written=datetime.now(UTC).isoformat(timespec="seconds"),
        commit=machine.commit(),
        machine=machines[0] if machines else machine.machine(),
        other_machines=machines[1:],
        versions=machine.versions() | libraries,
        datasets={
            name: _dataset_record(plan, name, list(dataset_cells))
            for name, dataset_cells in groupby(cells, key=lambda cell: cell.dataset)
        },
        methods=methods,
    )


def _dataset_record(plan: Plan, name: str, cells: list[Cell]) -> DatasetRecord:
    data, protocol = plan.datasets[name]
    entry = next(entry for entry in plan.spec.datasets if entry.result_name == name)
    card = cards().get(name) if entry.is_bundled else None
    n_inputs = int(np.sum(np.fmax.reduce(data.X) > np.fmin.reduce(data.X)))  # that are not constant
    return DatasetRecord(
        task=data.task,
        label=card.label if card else "",
        fingerprint=data.fingerprint,
        metric=plan.metric(name),
        folds=cells[0].folds,
        overlap=protocol.overlap(data),
        test_sets=getattr(protocol, "test_sets", None),
        facts={"rows": len(data), "inputs": n_inputs, "classes": len(data.classes)} | data.facts,
        methods={
            method: common_params(list(draws))
            for method, draws in groupby(cells, key=lambda cell: cell.name)
        },
        target=data.target or "",
        read_options={
            option: inline(value)
            for option, value in entry.read_options.items()
            if option not in ("target", "task")
        },
        features=list(data.features),
        class_counts=data.class_counts,
        notes=list(data.notes),
    )
