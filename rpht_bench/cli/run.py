"""`rpht-bench run`."""

from typing import TYPE_CHECKING

import click

from rpht_bench.cli.reading import list_option
from rpht_bench.cli.running import run_options

if TYPE_CHECKING:
    from rpht_bench.runner.runner import Runner
    from rpht_bench.spec.plan import Overrides


@click.command()
@click.argument("specs", metavar="SPEC...", nargs=-1, required=True)
@list_option("--methods", "Only these of the spec's methods, by the names that it gives them.")
@run_options
def run(
    specs: tuple[str, ...],
    runner: "Runner",
    overrides: "Overrides",
    setup: list[str],
    dry_run: bool,
) -> None:
    """Run experiments, and report on them.

    SPEC is a YAML file, the name of a bundled experiment, `tables` for those behind the papers'
    tables and claims, or `all`. Runs that are already stored are not trained again.
    """
    from rpht_bench.report import terminal
    from rpht_bench.runner.runner import what_was_read
    from rpht_bench.spec.bundled import find_specs
    from rpht_bench.spec.planner import Planner, make_plans

    found = {path.resolve(): path for given in specs for path in find_specs(given)}
    experiments = make_plans([Planner.from_file(path, overrides) for path in found.values()], setup)
    for plan, *_ in experiments:
        for entry in plan.spec.datasets:
            if entry.path or entry.read_options.keys() - {
                "task"
            }:  # the others are as their cards say
                click.echo(
                    what_was_read(entry.result_name, plan.datasets[entry.result_name][0]) + "\n"
                )
    if dry_run:
        click.echo(runner.inventory(experiments))
    else:
        runner.carry_out(experiments, lambda results: click.echo(terminal.table(results) + "\n"))
