"""`rpht-bench report`."""

from pathlib import Path

import click

from rpht_bench.cli.reporting import write_report
from rpht_bench.cli.running import FOLDER
from rpht_bench.errors import InputError


@click.command()
@click.argument("directory", metavar="[DIR]", type=FOLDER, default="results")
def report(directory: Path) -> None:
    """Write the report again from the runs in DIR, without training.

    The report is the tables, verdicts, figures and web pages. DIR is the directory that `run` or
    `compare` wrote, and is `results` by default.
    """
    from rpht_bench.results.folder import results_folders

    folders = results_folders(directory)
    if not folders:
        raise InputError(f"{directory} holds no results; give the directory that --out named")
    index, damage = write_report(directory, folders)
    click.echo(f"Report: {index}")
    if damage:
        raise InputError("\n".join(damage))
