"""`rpht-bench report`."""

from pathlib import Path

import click

from rpht_bench.cli.options import FOLDER
from rpht_bench.cli.reporting import build_page, write_report
from rpht_bench.errors import InputError


@click.command()
@click.argument("directory", metavar="[DIR]", type=FOLDER, default="results")
def report(directory: Path) -> None:
    """Write the report again from the runs in DIR, without training.

    The report is the tables, verdicts, figures and web pages. DIR is the directory that `run` or
    `compare` wrote, and is `results` by default. It may also be one experiment's folder.
    """
    from rpht_bench.files import Folder
    from rpht_bench.results.folder import is_results_folder, results_folders

    if is_results_folder(directory):  # its parent may be anywhere, so that gets no index
        damaged = build_page(directory.resolve())
        if damaged:
            raise InputError(damaged)
        click.echo(f"Report: {directory / Folder(directory).free_name('report.html')}")
        return
    folders = results_folders(directory)
    if not folders:
        raise InputError(f"{directory} holds no results; give the directory that --out named")
    index, damage = write_report(directory, folders)
    click.echo(f"Report: {index}")
    if damage:
        raise InputError("\n".join(damage))
