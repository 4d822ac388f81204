"""The options that `run` and `compare` share, and how both carry out their plans."""

from collections.abc import Callable, Sequence
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from rpht_bench.cli.messages import note
from rpht_bench.cli.reading import Command, list_option
from rpht_bench.cli.reporting import write_report
from rpht_bench.errors import InputError
from rpht_bench.tasks.metrics import METRICS

if TYPE_CHECKING:
    from rpht_bench.results.folder import Results
    from rpht_bench.runner.runner import Options
    from rpht_bench.spec.plan import Plan

FOLDER = click.Path(file_okay=False, path_type=Path)

set_option = click.option(
    "--set",
    "settings",
    metavar="KEY=VALUE",
    multiple=True,
    help="Set a parameter of every method that has it, as in population=20. The key `scaling` "
    "sets how the features are scaled. May be repeated.",
)
_OPTIONS = [
    click.option(
        "--out",
        type=FOLDER,
        default="results",
        show_default=True,
        help="The directory to write the results in.",
    ),
    click.option(
        "--repeats",
        type=click.IntRange(1, 1000),
        metavar="N",
        help="How many times to repeat the cross-validation, with a new shuffle each time.",
    ),
    click.option(
        "--seed",
        type=click.IntRange(0),
        metavar="N",
        help="The random seed for the splits and the methods.",
    ),
    list_option(
        "--setup",
        "How to configure the papers' methods: `faithful` follows the papers, and `strengthened` "
        "uses modern training. Name both to run both.",
    ),
    set_option,
    click.option(
        "--skip-default",
        is_flag=True,
        help="With --set, do not train the default that the variant is compared with. Its stored "
        "runs are still used.",
    ),
    click.option(
        "--metric",
        type=click.Choice(METRICS, case_sensitive=False),
        metavar="NAME",
        help=f"The metric that ranks the methods: {', '.join(METRICS)}. Changing it retrains "
        "nothing.",
    ),
    click.option(
        "--jobs",
        type=click.IntRange(1),
        metavar="N",
        help="How many runs to train at once.  [default: one for each core]",
    ),
    click.option(
        "--timeout",
        type=float,
        metavar="SECONDS",
        help="Stop any single run that takes longer than this, and carry on with the others.",
    ),
    click.option("--force", is_flag=True, help="Retrain runs whose results are already stored."),
    click.option(
        "--dry-run",
        is_flag=True,
        help="Train nothing. Show how many runs are left to do, and estimate their time.",
    ),
    click.option(
        "--scheduler",
        metavar="ADDRESS",
        help="Train on the Dask cluster at this address, such as tcp://HOST:8786.",
    ),
]


def run_options(command: Command) -> Command:
    """Add the shared options. The command gets `options`, `overrides`, `setup` and `dry_run`."""

    @wraps(command)
    def collect(settings: tuple[str, ...], **arguments: Any) -> Any:
        from rpht_bench.runner.runner import Options
        from rpht_bench.spec.plan import Overrides

        def take(*names: str) -> dict[str, Any]:
            return {name: arguments.pop(name) for name in names if name in arguments}

        options = Options(**take("out", "jobs", "timeout", "force", "scheduler", "skip_default"))
        given = take("methods", "repeats", "seed", "metric", "full")
        overrides = Overrides(**given, out=options.out, settings=parse_settings(settings))
        return command(options=options, overrides=overrides, **arguments)

    decorated: Command = collect
    for option in reversed(_OPTIONS):
        decorated = option(decorated)
    return decorated


def parse_settings(given: tuple[str, ...]) -> dict[str, Any]:
    """Read the `--set` options. Each value is YAML."""
    from rpht_bench.yaml_file import parse_yaml

    settings = {}
    for setting in given:
        key, equals, value = (text.strip() for text in setting.partition("="))
        if not (key and equals and value):
            raise InputError(f"--set takes KEY=VALUE, such as population=20, not {setting!r}")
        settings[key] = parse_yaml(value, Path(f"--set {key}"), only_parameters=True).content
    return settings


def preview(experiments: Sequence[Sequence["Plan"]], options: "Options") -> None:
    """Print what `carry_out` would have to train."""
    from rpht_bench.cli.progress import dry_run_summary
    from rpht_bench.runner.runner import Runner

    click.echo(dry_run_summary(Runner(options).preview(experiments), options.workers))


def carry_out(
    experiments: Sequence[Sequence["Plan"]],
    options: "Options",
    as_text: Callable[[list[list["Results"]]], str],
) -> None:
    """Train with a display of progress, print the experiments `as_text`, and write the report."""
    from rpht_bench.cli.progress import Progress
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
        note(f"{progress.failed} runs did not finish. The same command tries them again.")
        raise SystemExit(1)
