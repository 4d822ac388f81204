"""`rpht-bench report`."""

from pathlib import Path

import click

from rpht_bench.cli.running import FOLDER
from rpht_bench.errors import InputError


@click.command()
@click.argument("directory", metavar="[DIR]", type=FOLDER, default="results")
def report(directory: Path) -> None:
    """Rebuild tables, claims, figures and pages, without training."""
    from joblib import Parallel, cpu_count, delayed

    from rpht_bench.experiment.migration import adopt
    from rpht_bench.experiment.results import read_all
    from rpht_bench.files import writing_to
    from rpht_bench.report.overview import build_overview

    damage: list[str] = []
    folders = [results.folder.resolve() for results in read_all(directory, damage.append).values()]
    if not (folders or damage):
        raise InputError(f"{directory} holds no results; give the folder that run's --out named")
    jobs = min(cpu_count(), len(folders) or 1)
    with writing_to(directory):
        adopt(directory)
        damage += filter(None, Parallel(jobs)(map(delayed(_rebuild), folders)))
        index = build_overview(directory, lambda problem: None)
    click.echo(f"Report: {directory / index}")
    if damage:
        raise InputError("\n".join(damage))


def _rebuild(folder: Path) -> str | None:
    """What is wrong with the folder, if anything. The others are rebuilt all the same."""
    from rpht_bench.experiment.results import read_results
    from rpht_bench.report.build import build_experiment

    try:
        build_experiment(read_results(folder))
    except InputError as error:
        return str(error)
    return None
