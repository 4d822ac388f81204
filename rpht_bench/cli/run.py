"""`rpht-bench run`."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import click

from rpht_bench.cli.messages import dataset_summary
from rpht_bench.cli.options import list_option, with_run_options
from rpht_bench.cli.running import preview, run_experiments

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
@with_run_options
def run(
    specs: tuple[str, ...],
    options: "Options",
    overrides: "Overrides",
    setup: list[str],
    dry_run: bool,
) -> None:
    """Run experiments, print their tables and write a report.

    SPEC is a YAML file that names data sets and methods, or the name of a bundled experiment
    (see `rpht-bench list experiments`). `table-4.2` stands for the runs that one of the papers'
    tables needs, `tables` for all that their tables and claims need, and `all` for every bundled
    experiment.

    Options such as --repeats, --seed and --setup replace what the spec says. A run is one
    method trained and tested on one split of a data set. Each run is stored as it ends, so you
    can stop with Ctrl-C and resume with the same command.
    """
    from rpht_bench.reproduction.table_runs import names_a_table, needed_methods, table_key
    from rpht_bench.spec.bundled import bundled_specs, find_specs
    from rpht_bench.spec.planner import Planner, make_plans

    tables = list(dict.fromkeys(table_key(given) for given in specs if names_a_table(given)))
    named = [path for given in specs if not names_a_table(given) for path in find_specs(given)]
    files = {path.resolve(): path for path in named}
    planners = [Planner.from_file(path, overrides) for path in files.values()]
    for name, methods in needed_methods(tables).items():
        path = bundled_specs()[name]
        if path.resolve() not in files:
            selection = replace(overrides, methods=overrides.methods or methods)
            planners.append(Planner.from_file(path, selection))
    experiments = make_plans(planners, setup)
    for plan, *_ in experiments:
        for entry in plan.spec.datasets:
            # A bundled data set without read options is just as `describe` shows it.
            if not entry.is_bundled or entry.read_options.keys() - {"task"}:
                data, _ = plan.datasets[entry.result_name]
                click.echo(dataset_summary(entry.result_name, data) + "\n")
    if dry_run:
        preview(experiments, options)
    else:
        only_for_tables = {planner.path.stem for planner in planners[len(files) :]}
        run_experiments(experiments, options, partial(_as_text, tables, only_for_tables))


def _as_text(tables: list[str], only_for_tables: set[str], recorded: list[list["Results"]]) -> str:
    """Format the experiments that the command named, and then any of the papers' tables."""
    from rpht_bench.report import terminal
    from rpht_bench.reproduction.extras import extras_for
    from rpht_bench.reproduction.tables import filled_tables

    texts = [
        terminal.table(setups, [extras_for(results) for results in setups])
        for setups in recorded
        if setups[0].provenance.experiment not in only_for_tables
    ]
    every_result = [results for setups in recorded for results in setups]
    texts += [table.as_text().rstrip() for table in filled_tables(tables, every_result)]
    return "\n\n".join(texts)
