"""The options that `run` and `compare` share."""

from functools import wraps
from pathlib import Path
from typing import Any

import click

from rpht_bench.cli.reading import Command, list_option
from rpht_bench.errors import InputError
from rpht_bench.tasks.metrics import METRICS

FOLDER = click.Path(file_okay=False, path_type=Path)


def parse_settings(given: tuple[str, ...]) -> dict[str, Any]:
    from rpht_bench.yaml_file import parse_yaml

    settings = {}
    for setting in given:
        key, equals, value = (part.strip() for part in setting.partition("="))
        if not (key and equals and value):
            raise InputError(f"--set takes KEY=VALUE, not {setting!r}")
        settings[key] = parse_yaml(value, Path(f"--set {key}"), only_parameters=True).content
    return settings


set_option = click.option(
    "--set",
    "settings",
    metavar="KEY=VALUE",
    multiple=True,
    help="A parameter for every method that has it, or `scaling`. May be repeated.",
)
_OPTIONS = [
    click.option("--out", type=FOLDER, default="results", show_default=True, help="Results."),
    click.option("--repeats", type=click.IntRange(1, 1000), help="In place of the spec's."),
    click.option("--seed", type=click.IntRange(0), help="In place of the spec's."),
    list_option("--setup", "faithful, strengthened or both.  [default: the spec's]"),
    set_option,
    click.option("--metric", type=click.Choice(METRICS, False), help="Rank by it; trains nothing."),
    click.option("--jobs", type=click.IntRange(1), help="Runs at once.  [default: every core]"),
    click.option("--timeout", type=float, metavar="SECONDS", help="Stop any longer run."),
    click.option("--force", is_flag=True, help="Train stored runs again."),
    click.option("--dry-run", is_flag=True, help="List what is stored and what is left."),
    click.option("--scheduler", metavar="ADDRESS", help="Run on a Dask cluster."),
]


def run_options(command: Command) -> Command:
    """Add the options. The command gets `runner`, `overrides`, `setup` and `dry_run`."""

    @wraps(command)
    def collect(settings: tuple[str, ...], **arguments: Any) -> Any:
        from rpht_bench.runner.runner import Options, Runner
        from rpht_bench.spec.plan import Overrides

        def take(*names: str) -> dict[str, Any]:
            return {name: arguments.pop(name) for name in names}

        runner = Runner(Options(**take("out", "jobs", "timeout", "force", "scheduler")))
        asked = take("methods", "repeats", "seed", "metric")
        overrides = Overrides(**asked, settings=parse_settings(settings))
        command(runner=runner, overrides=overrides, **arguments)
        raise SystemExit(1 if runner.failures else 0)

    decorated: Command = collect
    for option in reversed(_OPTIONS):
        decorated = option(decorated)
    return decorated
