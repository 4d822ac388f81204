"""`rpht-bench compare`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from rpht_bench.cli.messages import dataset_summary, note
from rpht_bench.cli.options import (
    given_test_option,
    list_option,
    with_read_options,
    with_run_options,
)
from rpht_bench.cli.running import preview, run_experiments

if TYPE_CHECKING:
    from rpht_bench.runner.runner import Options
    from rpht_bench.spec.plan import Overrides


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@list_option(
    "--methods",
    "The methods to compare, in place of the default ones. Each is a name from `rpht-bench list "
    "methods`, or package.module:Class, or file.py:Class.",
)
@given_test_option
@click.option(
    "--folds",
    type=click.IntRange(3, 100),
    metavar="N",
    default=4,
    show_default=True,
    help="The number of cross-validation folds. Each run tests on one fold, validates on another, "
    "and trains on the rest.",
)
@click.option(
    "--clusters",
    type=click.IntRange(2),
    metavar="N",
    help="Compare clustering methods, each of which finds this many clusters.",
)
@with_read_options
@with_run_options
def compare(
    file: Path,
    read_options: dict[str, Any],
    folds: int,
    clusters: int | None,
    options: "Options",
    overrides: "Overrides",
    setup: list[str],
    dry_run: bool,
) -> None:
    """Rank methods on your own data file by cross-validation.

    FILE is a table, such as a CSV file or a workbook, with one row for each example. The target
    is its last column unless --target names another. In classification and regression, two
    baselines always run: `dummy`, which ignores the features, and `linear`, a linear model.
    The default methods include CatBoost and LightGBM if they are installed. After any tuning on the
    validation fold, each method but the papers' own is refitted with that fold's rows too.
    """
    from rpht_bench.report import terminal
    from rpht_bench.runner.comparison import FileComparison
    from rpht_bench.spec.planner import make_plans

    comparison = FileComparison(file, read_options, folds, clusters)
    click.echo(dataset_summary(file, comparison.data) + "\n")
    planner = comparison.planner(options.out, overrides)
    experiments = make_plans([planner], setup)
    if dry_run:
        preview(experiments, options)
        return
    note(f"To extend this comparison, edit and run its spec: {comparison.save()}")
    run_experiments(
        experiments, options, lambda recorded: "\n\n".join(map(terminal.ranking, recorded[0]))
    )
