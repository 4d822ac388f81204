"""Carry out specs: plan them, train what is missing, record the results and report on them."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

import click
from tabulate import tabulate

from rpht_bench import paths
from rpht_bench.data.dataset import Dataset
from rpht_bench.errors import InputError, check_count
from rpht_bench.files import writing_to
from rpht_bench.report.build import build_experiment
from rpht_bench.report.overview import build_overview
from rpht_bench.results.folder import Results
from rpht_bench.results.migration import adopt
from rpht_bench.runner.cache import Cache
from rpht_bench.runner.folders import Study, claim_folder, find_folder, study_of
from rpht_bench.runner.pool import Cluster, Cores, Pool, refusal
from rpht_bench.runner.record import class_counts, record
from rpht_bench.spec.plan import Plan, Run

_COUNTS_SHOWN = 30


@dataclass(frozen=True)
class Options:
    """How to run, as opposed to what."""

    out: Path = Path("results")
    jobs: int | None = None
    timeout: float | None = None
    force: bool = False
    scheduler: str | None = None

    def __post_init__(self) -> None:
        check_count("jobs", self.jobs, least=1)
        if self.timeout is not None and not 0 < self.timeout < 1e9:
            raise InputError(f"--timeout must be a positive number of seconds, not {self.timeout}")
        if paths.is_reference(self.out):
            raise InputError(f"--out {self.out} is kept for the reference runs; choose another")


@dataclass
class Runner:
    options: Options
    failures: Counter[str] = field(default_factory=Counter)

    def carry_out(
        self, experiments: Sequence[Sequence[Plan]], show: Callable[[list[Results]], None]
    ) -> list[Results]:
        """Each experiment is its plans, one for each setup. `show` gets their results together."""
        out, done = self.options.out, []
        studies = [[study_of(plan, out) for plan in plans] for plans in experiments]
        cache, scheduler = Cache(out), self.options.scheduler
        with closing(Cluster(scheduler, note) if scheduler else Cores(self.options.jobs)) as pool:
            for plans, own in zip(experiments, studies, strict=True):
                results = [self._one(*each, cache, pool) for each in zip(plans, own, strict=True)]
                show(results)
                done += results
        with writing_to(out):
            index, damage = build_overview(out)
        for problem in damage:
            note(f"Left out of the index: {problem}")
        note(f"Report: {done[0].folder / 'report.html' if len(done) == 1 else out / index}")
        if failed := self.failures.total():
            note(f"{failed} runs did not finish. The same command tries them again.")
        return done

    def inventory(self, experiments: Sequence[Sequence[Plan]]) -> str:
        """What is stored, and what is left."""
        out, planned, stored = self.options.out, Counter[tuple[str, ...]](), Counter[object]()
        cache = Cache(out)
        for plan in (plan for plans in experiments for plan in plans):
            name = find_folder(out, study_of(plan, out), plan.data).name
            for run in plan.runs():
                planned[cell := (name, run.cell.dataset, run.cell.name)] += 1
                stored[cell] += cache.is_done(run)
        left = {cell: n if self.options.force else n - stored[cell] for cell, n in planned.items()}
        rows = [(*cell, stored[cell], left[cell]) for cell in planned]
        heads = ["experiment", "dataset", "method", "stored", "to do"]
        table = tabulate(rows, heads, disable_numparse=[0, 1, 2])
        return f"{table}\n\n{stored.total()} runs stored, {sum(left.values())} to do"

    def _one(self, plan: Plan, study: Study, cache: Cache, pool: Pool) -> Results:
        out = self.options.out
        with writing_to(out):
            adopt(out)
            claim_folder(folder := find_folder(out, study, plan.data), study)
        if folder.name != study.name + study.suffix:
            note(f"{out / (study.name + study.suffix)} is not this study's, so it goes in {folder}")
        planned = plan.runs()
        runs = cache.left_to_do(planned, self.options.force)
        stored = len({run.key for run in planned}) - len(runs)
        note(f"{folder.name}: {stored} runs stored, {len(runs)} to do")
        if runs:
            self._train(folder.name, runs, plan, cache, pool)
        with writing_to(out):
            results, aside = record(plan, cache, folder)
            build_experiment(results)
        if aside:
            note(f"Earlier results that these replace are kept in {aside}")
        return results

    def _train(self, name: str, runs: list[Run], plan: Plan, cache: Cache, pool: Pool) -> None:
        from rich.console import Console
        from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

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
            trained = pool.train(runs, plan.data, self.options.timeout)
            for done, (run, outcome) in enumerate(trained, start=1):
                if self.options.scheduler and (changed := cache.changes(run, outcome)):
                    raise refusal(f"it has another {changed[0]}")
                cache.put(run, outcome)
                progress.update(bar, advance=run.cell.cost, done=done)
                if outcome.status != "ok":
                    which = f"{run.cell.name} on {run.cell.dataset}"
                    if (failure := f"{which}: {outcome.message}") not in self.failures:
                        own = run.cell.method.is_custom and outcome.traceback
                        console.print(f"{which}: {own}" if own else failure, soft_wrap=True)
                    self.failures[failure] += 1


def what_was_read(name: object, data: Dataset) -> str:
    lines = [f"Read {name}: {data}; task: {data.task}", *data.notes, *_class_line(data)]
    return "\n  ".join(lines)


def note(text: str) -> None:
    click.echo(text, err=True)


def _class_line(data: Dataset) -> Iterator[str]:
    if counts := [f"{name} ({size})" for name, size in class_counts(data).items()]:
        more = f" and {len(counts) - _COUNTS_SHOWN} more" if counts[_COUNTS_SHOWN:] else ""
        yield f"Classes: {', '.join(counts[:_COUNTS_SHOWN])}{more}."
