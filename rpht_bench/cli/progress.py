"""Show the runner's progress on standard error: in a terminal, as a table that fills."""

import time
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from math import isnan, nan
from pathlib import Path
from statistics import fmean

from rich.console import Console, Group
from rich.live import Live
from rich.table import Table
from tabulate import tabulate

from rpht_bench.report.wording import counted, number
from rpht_bench.results.folder import SPEC
from rpht_bench.results.outcome import Outcome
from rpht_bench.runner.events import Job
from rpht_bench.runner.forecast import Forecast
from rpht_bench.runner.runner import STAGES
from rpht_bench.spec.plan import Run
from rpht_bench.tasks.metrics import METRICS

FIRST_VALUES = "Every cell of the tables has had its first run."  # the benchmarks watch for it
_FOLDERS_LISTED = 6
_SECONDS_BETWEEN_LINES = 60  # where there is no terminal, as in a log file
_LINES_AROUND_TABLE = 3


@dataclass(eq=False)
class _Entry:
    """One cell of the table: a method on a data set in one results folder."""

    metric: str
    planned: int
    values: list[float] = field(default_factory=list)  # NaN for a run that gave none

    def add(self, outcome: Outcome) -> None:
        self.values.append((outcome.values | outcome.metrics).get(self.metric, nan))

    def __str__(self) -> str:
        known = [value for value in self.values if not isnan(value)]
        mean = number(fmean(known)) if known else ""
        return f"{mean} {f'({len(self.values)}/{self.planned})':>8}"


class Progress:
    """Keep track of the runs of a command, and show how far they are."""

    def __init__(self, workers: int) -> None:
        self.failed = 0
        self._workers = workers
        self._console = Console(stderr=True, markup=False, emoji=False, highlight=False)
        self._live: Live | None = None
        self._entries: dict[Job, dict[tuple[str, str], _Entry]] = {}
        self._awaiting: dict[str, list[_Entry]] = defaultdict(list)  # by the key of a run to do
        self._empty: set[_Entry] = set()  # of the experiments that train first
        self._failures: set[tuple[str, str]] = set()
        self._done, self._cpu_seconds = 0, 0.0

    def start(self, jobs: list[Job]) -> None:
        """Say what is stored, and show the table."""
        self._jobs, self._forecast = jobs, Forecast(jobs)
        self._start = self._last_line = time.monotonic()
        for job in jobs:
            self._add_job(job)
        if len(jobs) > _FOLDERS_LISTED:
            self.print(_counts(jobs))
        else:
            for job in jobs:
                self.print(f"{job.name}: {_counts([job])}")
        if any(job.is_default and job.to_do for job in jobs):
            self.print("The default also trains, for comparison. --skip-default leaves it out.")
        for line in _retraining_reasons(jobs):
            self.print(line)
        if self._awaiting:
            self._show_table()

    def pause(self) -> None:
        """Clear the table from the terminal."""
        if self._live:
            self._live.stop()
            self._live = None

    def print(self, text: str) -> None:
        """Print a line above the table."""
        self._console.print(text, soft_wrap=True)

    def finish(self, run: Run, outcome: Outcome) -> None:
        """Add a run to the table, and report its failure if it is a new one."""
        self._done += 1
        self._cpu_seconds += outcome.values.get("worker_seconds", 0)
        self._forecast.finish(run, outcome)
        for entry in self._awaiting[run.key]:
            entry.add(outcome)
        if outcome.status != "ok":
            self._report_failure(run, outcome)
        if self._console.is_terminal:
            self._show_table()
        elif self._done < len(self._awaiting):
            self._log(run)

    def _show_table(self) -> None:
        if self._console.is_terminal and not self._live:
            self._live = Live(
                get_renderable=self._view,
                console=self._console,
                refresh_per_second=2,
                transient=True,
                redirect_stdout=False,
            )
            self._live.start(refresh=True)

    def _log(self, run: Run) -> None:
        """Print a line when every cell has a value, and otherwise one line a minute."""
        had_empty_cells = bool(self._empty)
        self._empty.difference_update(self._awaiting[run.key])
        if had_empty_cells and not self._empty:
            self.print(f"{FIRST_VALUES} {self._status()}")
        elif time.monotonic() - self._last_line > _SECONDS_BETWEEN_LINES:
            self._last_line = time.monotonic()
            self.print(self._status())

    def _add_job(self, job: Job) -> None:
        planned = Counter((run.cell.dataset, run.cell.name) for run in job.plan.runs())
        entries = {place: _Entry(job.plan.metric(place[0]), n) for place, n in planned.items()}
        for run, outcome in job.stored:
            entries[run.cell.dataset, run.cell.name].add(outcome)
        for run in job.to_do:
            self._awaiting[run.key].append(entries[run.cell.dataset, run.cell.name])
        self._entries[job] = entries
        if job.plan.spec.role in STAGES[0]:
            self._empty.update(entry for entry in entries.values() if not entry.values)

    def _report_failure(self, run: Run, outcome: Outcome) -> None:
        self.failed += 1
        where = f"{run.cell.name} on {run.cell.dataset}"
        if (where, outcome.message) not in self._failures:
            self._failures.add((where, outcome.message))
            show_traceback = run.cell.method.is_custom and outcome.traceback
            self.print(f"{where}: {outcome.traceback if show_traceback else outcome.message}")

    def _status(self) -> str:
        elapsed = time.monotonic() - self._start
        # At first, assume that every worker has a core. Later, use the rate that was measured.
        rate = self._cpu_seconds / elapsed if self._cpu_seconds > 30 else self._workers
        left = duration(self._forecast.seconds_left() / rate)
        runs = f"{self._done}/{len(self._awaiting)} runs"
        return f"{runs} in {duration(elapsed)}; about {left} left."

    def _view(self) -> Group:
        """Show each method's mean if a single experiment fits, or else a row per experiment."""
        experiments = _by_experiment(self._jobs)
        places = list(dict.fromkeys(place for job in self._jobs for place in self._entries[job]))
        if len(experiments) == 1 and len(places) + _LINES_AROUND_TABLE <= self._console.height:
            return Group(self._table_of_means(places), self._status())
        return Group(self._table_of_experiments(experiments), self._status())

    def _table_of_means(self, places: list[tuple[str, str]]) -> Table:
        metrics = {entry.metric for entries in self._entries.values() for entry in entries.values()}
        title = ", ".join(sorted(METRICS[metric].label for metric in metrics))
        table = Table("data set", "method", box=None, title=f"Mean {title} (runs)")
        for job in self._jobs:
            table.add_column("default" if job.is_default else job.plan.setup, justify="right")
        for place in places:
            table.add_row(*place, *(str(self._entries[job].get(place, "")) for job in self._jobs))
        return table

    def _table_of_experiments(self, experiments: dict[Path, list[Job]]) -> Table:
        table = Table("experiment", box=None)
        table.add_column("cells with a value", justify="right")
        table.add_column("runs", justify="right")
        for path, jobs in experiments.items():
            entries = [entry for job in jobs for entry in self._entries[job].values()]
            filled = sum(bool(entry.values) for entry in entries)
            done = sum(len(entry.values) for entry in entries)
            planned = sum(entry.planned for entry in entries)
            table.add_row(path.stem, f"{filled}/{len(entries)}", f"{done}/{planned}")
        return table


def dry_run_summary(jobs: list[Job], workers: int) -> str:
    """List what each experiment has stored and has left to do, with an estimated time."""
    forecast, rows = Forecast(jobs), []
    for path, setups in _by_experiment(jobs).items():
        seconds = forecast.seconds_left({job.folder for job in setups}) / workers
        stored = sum(len(job.stored) for job in setups)
        to_do = sum(len(job.to_do) for job in setups)
        name = setups[0].folder.name if path.name == SPEC else path.stem
        rows.append((name, stored, to_do, duration(seconds) if to_do else ""))
    headers = ["experiment", "stored", "to do", "estimated time"]
    table = tabulate(rows, headers, disable_numparse=True, colalign=["left", *["right"] * 3])
    total = _counts(jobs)
    if any(job.to_do for job in jobs):
        seconds = forecast.seconds_left() / workers
        total += f": roughly {duration(seconds)} with {workers} at a time"
    return "\n".join([table, "", *_retraining_reasons(jobs), total])


def duration(seconds: float) -> str:
    """Write a time in the unit that suits it."""
    if seconds < 100:
        return f"{max(seconds, 1):.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 6000 else f"{seconds / 3600:.1f} h"


def _counts(jobs: list[Job]) -> str:
    """Count each run once, though several experiments may call for it."""
    stored = {run.key for job in jobs for run, _ in job.stored}
    to_do = {run.key for job in jobs for run in job.to_do}
    return f"{len(stored)} runs stored, {len(to_do)} to do"


def _retraining_reasons(jobs: list[Job]) -> list[str]:
    """Say why runs are to do although the results already have rows for them."""
    reasons = {run.key: job.retrained.get(run.key) for job in jobs for run in job.to_do}
    return [
        f"{counted(count, 'earlier run')} must be trained again, since {reason}."
        for reason, count in Counter(filter(None, reasons.values())).items()
    ]


def _by_experiment(jobs: list[Job]) -> dict[Path, list[Job]]:
    experiments = defaultdict(list)
    for job in jobs:
        experiments[job.plan.path].append(job)
    return experiments
