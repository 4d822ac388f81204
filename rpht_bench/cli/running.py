"""Train or preview the plans of `run` and `compare`, and print their results."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import click

from rpht_bench.cli.messages import note
from rpht_bench.cli.reporting import write_report

if TYPE_CHECKING:
    from rpht_bench.results.folder import Results
    from rpht_bench.runner.runner import Options
    from rpht_bench.spec.plan import Plan


def preview(experiments: Sequence[Sequence["Plan"]], options: "Options") -> None:
    """Print the runs that `run_experiments` would train."""
    from rpht_bench.cli.progress import dry_run_summary
    from rpht_bench.runner.runner import Runner

    click.echo(dry_run_summary(Runner(options).preview(experiments), options.workers))


def run_experiments(
    experiments: Sequence[Sequence["Plan"]],
    options: "Options",
    as_text: Callable[[list[list["Results"]]], str],
) -> None:
    """Train the plans, print their results as formatted by `as_text`, and write the report."""
    from rpht_bench.cli.progress import Progress
    from rpht_bench.report.wording import counted
    from rpht_bench.runner.events import Event, Notice, Recorded, RunFinished, Started
    from rpht_bench.runner.runner import Runner

    progress = Progress(options.workers)

    def on_event(event: Event) -> None:
        match event:
            case Notice(text):
                progress.print(text)
            case Started(jobs):
                progress.start(jobs)
            case RunFinished(run, outcome):
                progress.finish(run, outcome)
            case Recorded(recorded):
                progress.pause()
                click.echo(as_text(recorded) + "\n")
                folders = [results.folder for setups in recorded for results in setups]
                index, damage = write_report(options.out, folders)
                for problem in damage:
                    note(f"Left out of the report: {problem}")
                note(f"Report: {folders[0] / 'report.html' if len(folders) == 1 else index}")

    try:
        Runner(options, on_event).run(experiments)
    finally:
        progress.pause()
    if progress.failed:
        note(f"{counted(progress.failed, 'run')} did not finish. To retry, run the same command.")
        raise SystemExit(1)
