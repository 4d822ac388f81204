"""`rpht-bench compare`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from rpht_bench.cli.reading import given_test_option, list_option, reading_options
from rpht_bench.cli.running import run_options

if TYPE_CHECKING:
    from rpht_bench.runner.runner import Runner
    from rpht_bench.spec.plan import Overrides


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@list_option(
    "--methods",
    "In place of the usual set: names from `list methods`, package.module:Class or file.py:Class.",
)
@given_test_option
@click.option("--folds", type=click.IntRange(3, 100), default=4, show_default=True, help="Parts.")
@click.option("--clusters", type=click.IntRange(2), help="For clustering without labels.")
@reading_options
@run_options
def compare(
    file: Path,
    reading: dict[str, Any],
    folds: int,
    clusters: int | None,
    runner: "Runner",
    overrides: "Overrides",
    setup: list[str],
    dry_run: bool,
) -> None:
    """Rank methods on your own data file."""
    from rpht_bench.report import terminal
    from rpht_bench.runner.comparison import FileComparison
    from rpht_bench.runner.runner import note, what_was_read
    from rpht_bench.spec.planner import make_plans

    comparison = FileComparison(file, reading, folds, clusters)
    click.echo(what_was_read(file, comparison.data) + "\n")
    planner = comparison.planner(runner.options.out, overrides)
    experiments = make_plans([planner], setup)
    if dry_run:
        click.echo(runner.inventory(experiments))
        return
    note(f"Spec to carry on from: {comparison.save(planner)}")
    runner.carry_out(
        experiments, lambda results: click.echo("\n\n".join(map(terminal.ranking, results)) + "\n")
    )
