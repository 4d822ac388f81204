"""Reuse the rows of a results folder for runs that the store lacks."""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, TypeAlias

import pandas as pd

from rpht_bench.data.dataset import Dataset
from rpht_bench.errors import InputError
from rpht_bench.files import MANIFEST, Folder
from rpht_bench.results.folder import SPEC, Results, read_if_possible
from rpht_bench.results.outcome import Outcome
from rpht_bench.results.provenance import FORMAT_VERSION, Provenance
from rpht_bench.runner.cache import Cache
from rpht_bench.spec.plan import Plan, Run
from rpht_bench.tasks.decisions import BALANCED_ERROR

RunRow: TypeAlias = dict[str, Any]


@dataclass(frozen=True)
class EarlierRun:
    """A finished run, as a row of some results describes it."""

    row: RunRow
    results: Results

    @cached_property
    def outcome(self) -> Outcome:
        """The run as the store would have it, but without predictions or plot data."""
        provenance = self.results.provenance
        method = provenance.methods[self.row["method"]]
        loaded = method.loaded or {}
        values = {name: value for name, value in self.row.items() if not pd.isna(value)}
        return Outcome(
            "ok",
            values=values | {"guarded": method.guarded},
            machine=provenance.machine,
            files=loaded.get("files", {}),
            libraries=loaded.get("libraries", {}),
        )

    @property
    def plot_data(self) -> dict[str, Any]:
        """The plot data of the run's method on its data set, unless they are lost or edited."""
        results = self.results
        if not Folder(results.folder).is_foreign(results.plot_data_file.name):
            with suppress(InputError):
                return results.plot_data.get(self.row["dataset"], {}).get(self.row["method"], {})
        return {}


class EarlierRuns:
    """The finished runs that results folders hold for a plan, read only when they are needed.

    A row counts as a run of the plan if it has the run's key, has not been edited, and needs
    nothing from the run's predictions.

    Parameters
    ----------
    plan : Plan
        The plan whose runs are looked up.
    folder : Path
        The plan's results folder, which is searched first.
    cache : Cache
        Tells whether the files of a user's method have changed.
    search_nearby : bool
        Whether to search two more places where results that were sent may be: the folder that
        holds the spec, and the folder NAME if the plan has had to take NAME-2.
    """

    def __init__(self, plan: Plan, folder: Path, cache: Cache, *, search_nearby: bool) -> None:
        self._plan, self._cache = plan, cache
        self._folders = [folder]
        self._study_folders = {folder}  # the other folders may well hold another study
        if search_nearby:
            unnumbered = re.sub(r"-\d+(?=@|$)", "", folder.name, count=1) or folder.name
            self._folders += [plan.path.parent, folder.with_name(unnumbered)]
            if plan.path.name == SPEC:
                self._study_folders.add(plan.path.parent)
        self._metrics = {name: plan.metric(name) for name in plan.datasets}

    def get(self, run: Run) -> EarlierRun | None:
        """Return a row that can be reused for a run, if there is one."""
        for earlier in self._by_key.get(run.key, []):
            if not self._why_unusable(run, earlier):
                return earlier
        return None

    def why_retrained(self, run: Run) -> str | None:
        """Say why the study's earlier row for a run cannot be reused, if it has such a row."""
        earlier = self._by_place.get((run.cell.dataset, run.cell.name, run.repeat, run.fold))
        return self._why_unusable(run, earlier) if earlier else None

    def _why_unusable(self, run: Run, earlier: EarlierRun) -> str | None:
        """Give the reason why a row cannot be reused for a run, or None if it can."""
        results, row = earlier.results, earlier.row
        provenance = results.provenance
        if provenance.format_version < FORMAT_VERSION:
            return "an earlier release of rpht-bench wrote the results"
        if not self._is_intact[results]:
            if not Folder(results.folder).has_manifest:
                return f"{results.folder} lacks {MANIFEST}, and so may have been edited"
            return f"runs.csv or provenance.json in {results.folder} has been edited"
        if row["key"] != run.key:
            return _what_changed(run, self._plan.datasets[run.cell.dataset][0], provenance)
        if run.cell.method.is_custom:
            if provenance.methods[row["method"]].loaded is None:
                return f"the results do not say which files {run.cell.entry} loaded"
            changed = self._cache.changes(run, earlier.outcome)
            if changed:
                return f"{changed[0]}, which {run.cell.entry} loads, has changed"
        # Ranking by balanced error changes the predicted classes, and so every metric of the row.
        before, now = provenance.datasets[row["dataset"]].metric, self._metrics[run.cell.dataset]
        if now not in row or (before == BALANCED_ERROR) != (now == BALANCED_ERROR):
            return f"ranking by {now} needs predictions that are not in the store"
        return None

    @cached_property
    def _is_intact(self) -> dict[Results, bool]:
        readable = filter(None, map(read_if_possible, dict.fromkeys(self._folders)))
        return {results: results.is_intact for results in readable}

    @cached_property
    def _runs(self) -> list[EarlierRun]:
        return [
            EarlierRun(row, results)
            for results in self._is_intact
            for row in finished_rows(results)
        ]

    @cached_property
    def _by_key(self) -> dict[str, list[EarlierRun]]:
        by_key: dict[str, list[EarlierRun]] = {}
        for earlier in self._runs:
            by_key.setdefault(earlier.row.get("key", ""), []).append(earlier)
        return by_key

    @cached_property
    def _by_place(self) -> dict[tuple[object, ...], EarlierRun]:
        place = "dataset", "method", "repeat", "fold"
        return {
            tuple(map(earlier.row.get, place)): earlier
            for earlier in reversed(self._runs)
            if earlier.results.folder in self._study_folders
        }


def finished_rows(results: Results | None) -> list[RunRow]:
    """Return the rows of the runs that succeeded."""
    return results.runs[results.runs.status == "ok"].to_dict("records") if results else []


def _what_changed(run: Run, data: Dataset, provenance: Provenance) -> str:
    """Say why a run has another key than its earlier row."""
    cell = run.cell
    if run.seed != provenance.seed:
        return f"the seed was {provenance.seed} and is now {run.seed}"
    used = {name: provenance.versions.get(name, now) for name, now in cell.libraries.items()}
    others = [name for name in used if used[name] != cell.libraries[name]]
    if others:
        here = " and ".join(f"{name} {cell.libraries[name]}" for name in others)
        pins = " ".join(f"{name}=={used[name]}" for name in others)
        return f"this machine has {here} (to avoid that, first run: pip install {pins})"
    if data.fingerprint != provenance.datasets[cell.dataset].fingerprint:
        return f"the data of {cell.dataset} have changed"
    return f"the code, parameters or splits of {cell.entry} have changed"
