"""Estimate how much CPU time the remaining runs will take."""

from collections import Counter, defaultdict
from contextlib import suppress
from pathlib import Path
from statistics import fmean

from rpht_bench import paths
from rpht_bench.errors import InputError
from rpht_bench.results.folder import read_results
from rpht_bench.results.outcome import Outcome
from rpht_bench.runner.events import Job
from rpht_bench.spec.plan import Run

_SECONDS_PER_COST = 2.5e-5  # a rough guess, for a cell that has never run

CellName = tuple[Path, str, str]  # the results folder, the data set and the method


class Forecast:
    """Expect each run to take the mean time of the finished runs of its cell.

    Until a cell has a finished run, its time comes from the reference results if they have the
    cell, and otherwise from the size of its data set.
    """

    def __init__(self, jobs: list[Job]) -> None:
        self._guesses: dict[CellName, float] = {}
        self._times: dict[CellName, list[float]] = defaultdict(list)
        self._cell_of: dict[str, CellName] = {}  # of each run to do, by its key
        for job in jobs:
            reference = _reference_times(job) if job.to_do else {}
            for run in job.to_do:
                name = job.folder, run.cell.dataset, run.cell.name
                self._cell_of.setdefault(run.key, name)
                self._guesses[name] = reference.get(name[1:], _SECONDS_PER_COST * run.cell.cost)
            for run, outcome in job.stored:
                self._observe((job.folder, run.cell.dataset, run.cell.name), outcome)
        self._remaining = Counter(self._cell_of.values())

    def finish(self, run: Run, outcome: Outcome) -> None:
        """Take a run off the list, and learn from its time."""
        name = self._cell_of[run.key]
        self._remaining[name] -= 1
        self._observe(name, outcome)

    def seconds_left(self, folders: set[Path] | None = None) -> float:
        """Return the CPU seconds that are left, in all or for some results folders."""
        return sum(
            count * fmean(self._times.get(name) or [self._guesses[name]])
            for name, count in self._remaining.items()
            if folders is None or name[0] in folders
        )

    def _observe(self, name: CellName, outcome: Outcome) -> None:
        if "worker_seconds" in outcome.values:
            self._times[name].append(outcome.values["worker_seconds"])


def _reference_times(job: Job) -> dict[tuple[str, str], float]:
    """Return the mean time of each cell in the reference's folder for the same experiment."""
    with suppress(InputError):
        runs = read_results(paths.REFERENCE / job.name.partition("+")[0]).runs
        seconds = runs.train_seconds + runs.predict_seconds
        if "worker_seconds" in runs:
            seconds = runs.worker_seconds.fillna(seconds)
        return seconds.groupby([runs.dataset, runs.method]).mean().to_dict()
    return {}
