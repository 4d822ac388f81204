"""`rpht-bench run`."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import click
from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn
from tabulate import tabulate

from rpht_bench import paths
from rpht_bench.errors import InputError, unknown
from rpht_bench.experiment.lock import writing_to
from rpht_bench.experiment.plan import Plan, Run, make_plan
from rpht_bench.experiment.record import record
from rpht_bench.experiment.results import Results
from rpht_bench.experiment.runner import left_to_do, run_all, workers
from rpht_bench.experiment.spec import find_specs, parse_spec
from rpht_bench.experiment.store import Store
from rpht_bench.experiment.yaml_file import YamlFile, read_yaml
from rpht_bench.report import terminal
from rpht_bench.report.build import build_experiment
from rpht_bench.report.overview import build_overview


@dataclass(frozen=True)
class RunOptions:
    out: Path
    repeats: int | None
    methods: list[str]
    seed: int | None
    jobs: int | None
    timeout: float | None
    force: bool
    dry_run: bool
    scheduler: str | None

    def __post_init__(self) -> None:
        if self.timeout is not None and not 0 < self.timeout < 1e9:
            raise InputError(f"--timeout must be a positive number of seconds, not {self.timeout}")
        if self.out.resolve().is_relative_to(paths.REFERENCE.resolve()):
            raise InputError(f"--out {self.out} is kept for the reference runs; choose another")


def run_specs(specs: Sequence[str], options: RunOptions) -> int:
    found = list(dict.fromkeys(path for given in specs for path in find_specs(given)))
    for stem, count in Counter(path.stem for path in found).items():
        if count > 1:
            raise InputError(f"two specs would both write to {options.out / stem}; rename one")
    files = _having(options.methods, [read_yaml(path) for path in found])
    overrides = {name: getattr(options, name) for name in ("methods", "repeats", "seed")}
    return carry_out([make_plan(file, **overrides) for file in files], options)


def carry_out(
    plans: list[Plan], options: RunOptions, show: Callable[[Results], str] = terminal.table
) -> int:
    """Run what is missing, write the results, and return the exit code."""
    store = Store(options.out)
    if options.dry_run:
        click.echo(_inventory(plans, store, options.force))
        return 0
    failures = 0
    with workers(options.jobs, options.scheduler):
        for plan in plans:
            planned = plan.runs()
            runs = left_to_do(planned, store, options.force)
            note(f"{plan.name}: {len(planned) - len(runs)} runs stored, {len(runs)} to do")
            failures += _train(plan.name, runs, store, options.timeout)
            with writing_to(options.out):
                results = record(plan, store, options.out)
                build_experiment(results)
            click.echo(show(results) + "\n")
    with writing_to(options.out):
        build_overview(options.out)
    page = options.out / (Path(plans[0].name, "report.html") if len(plans) == 1 else "index.html")
    note(f"Report: {page}")
    if failures:
        note(f"{failures} runs did not finish; runs.csv says why. They are tried again next time.")
    return 1 if failures else 0


def note(text: str) -> None:
    click.echo(text, err=True)


def _having(methods: list[str], files: list[YamlFile]) -> list[YamlFile]:
    """The specs that have any of `methods`; all of them if none is named."""
    labels = [[entry.label for entry in parse_spec(file).methods] for file in files]
    known = [label for own in labels for label in own]
    for method in methods:
        if method not in known:
            raise InputError(f"--methods picks from the spec: {unknown('method', method, known)}")
    return [f for f, own in zip(files, labels, strict=True) if not methods or {*own} & {*methods}]


def _train(name: str, runs: list[Run], store: Store, timeout: float | None) -> int:
    """Train behind a progress bar. Returns how many runs failed."""
    if not runs:
        return 0
    failures: Counter[str] = Counter()
    columns = (
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TextColumn("{task.fields[done]}/{task.fields[runs]} runs"),
        TimeRemainingColumn(elapsed_when_finished=True),
    )
    console = Console(stderr=True, markup=False, emoji=False, highlight=False)
    with Progress(*columns, console=console, speed_estimate_period=600) as progress:
        work = sum(run.cell.cost for run in runs)
        bar = progress.add_task(name, total=work, done=0, runs=len(runs))
        for done, (run, outcome) in enumerate(run_all(runs, store, timeout), start=1):
            progress.update(bar, advance=run.cell.cost, done=done)
            if outcome.status != "ok":
                failure = f"{run.cell.method} on {run.cell.dataset}: {outcome.message}"
                if failure not in failures:
                    console.print(failure, soft_wrap=True)
                failures[failure] += 1
    return failures.total()


def _inventory(plans: list[Plan], store: Store, force: bool) -> str:
    planned: Counter[tuple[str, str, str]] = Counter()
    stored = planned.copy()
    for plan in plans:
        for run in plan.runs():
            cell = plan.name, run.cell.dataset, run.cell.method
            planned[cell] += 1
            stored[cell] += store.is_done(run.key)
    left = planned if force else planned - stored
    rows = [(*cell, stored[cell], left[cell]) for cell in planned]
    table = tabulate(rows, ["experiment", "dataset", "method", "stored", "to do"])
    return f"{table}\n\n{stored.total()} runs stored, {left.total()} to do"
