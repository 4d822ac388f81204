"""`rpht-bench run`."""

from typing import TYPE_CHECKING

import click

from rpht_bench.cli.messages import what_was_read
from rpht_bench.cli.reading import list_option
from rpht_bench.cli.running import carry_out, preview, run_options

if TYPE_CHECKING:
    from rpht_bench.results.folder import Results
    from rpht_bench.runner.runner import Options
    from rpht_bench.spec.plan import Overrides


@click.command()
@click.argument("specs", metavar="SPEC...", nargs=-1, required=True)
@list_option("--methods", "Run only these methods, by the names that the spec gives them.")
@click.option(
    "--full",
    is_flag=True,
    help="Run all of the spec's repeats, even in a slow setup that runs fewer by default.",
)
@run_options
def run(
    specs: tuple[str, ...],
    options: "Options",
    overrides: "Overrides",
    setup: list[str],
    dry_run: bool,
) -> None:
    """Run experiments, print their tables and write a report.

    SPEC is a YAML file that names data sets and methods, or the name of a bundled experiment
    (see `rpht-bench list experiments`). `tables` stands for every experiment that the papers'
    tables and claims need, and `all` for every bundled experiment.

    Options such as --repeats, --seed and --setup replace what the spec says. A run is one
    method trained and tested on one split of a data set. Each run is stored as it ends, so you
    can stop with Ctrl-C and resume with the same command.
    """
    from rpht_bench.spec.bundled import find_specs
    from rpht_bench.spec.planner import Planner, make_plans

    files = {path.resolve(): path for given in specs for path in find_specs(given)}
    experiments = make_plans([Planner.from_file(path, overrides) for path in files.values()], setup)
    for plan, *_ in experiments:
        for entry in plan.spec.datasets:
            # A bundled data set without read options is just as `describe` shows it.
            if not entry.is_bundled or entry.read_options.keys() - {"task"}:
                data, _ = plan.datasets[entry.result_name]
                click.echo(what_was_read(entry.result_name, data) + "\n")
    if dry_run:
        preview(experiments, options)
    else:
        carry_out(experiments, options, _table)


def _table(setups: list["Results"]) -> str:
    from rpht_bench.report import terminal
    from rpht_bench.reproduction.extras import extras_for

    return terminal.table(setups, [extras_for(results) for results in setups])
