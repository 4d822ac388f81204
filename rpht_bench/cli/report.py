"""`rpht-bench report`."""

import signal
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from rpht_bench.cli.running import FOLDER
from rpht_bench.errors import InputError


@click.command()
@click.argument("directory", metavar="[DIR]", type=FOLDER, default="results")
def report(directory: Path) -> None:
    """Rebuild tables, claims, figures and pages, without training."""
    from rpht_bench.files import writing_to
    from rpht_bench.report.overview import Overview
    from rpht_bench.results.folder import results_folders
    from rpht_bench.results.migration import adopt

    if not (folders := results_folders(directory)):
        raise InputError(f"{directory} holds no results; give the folder that run's --out named")
    with writing_to(directory):
        adopt(directory)
        with _rebuilding(folders) as rebuilt:
            overview = Overview(directory)
            damage = list(filter(None, rebuilt))
        index = overview.write_pages()
    click.echo(f"Report: {directory / index}")
    if damage:
        raise InputError("\n".join(damage))


@contextmanager
def _rebuilding(folders: list[Path]) -> Iterator[Iterator[str | None]]:
    """Starts `_rebuild` on each in the background, and stops it quietly on leaving."""
    from joblib import Parallel, cpu_count, delayed

    workers = Parallel(min(cpu_count(), len(folders)), return_as="generator", batch_size=1)
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)  # workers inherit it: Ctrl-C is ours
    try:
        rebuilt = workers(delayed(_rebuild)(folder.resolve()) for folder in folders)
    finally:
        signal.signal(signal.SIGINT, handler)
    try:
        yield rebuilt
    finally:
        with warnings.catch_warnings(action="ignore"):  # of the tasks that this cancels
            rebuilt.close()


def _rebuild(folder: Path) -> str | None:
    """What is wrong with the folder, if anything. The others are rebuilt all the same."""
    from rpht_bench.report.build import build_experiment
    from rpht_bench.results.folder import read_results

    try:
        build_experiment(read_results(folder))
    except InputError as error:
        return str(error)
    return None
