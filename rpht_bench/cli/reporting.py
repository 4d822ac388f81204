"""Write the report of a results directory, including the pages about the papers."""

import signal
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from rpht_bench.errors import InputError

_MIN_FOLDERS_PER_PROCESS = 4  # with fewer, starting a process takes longer than it saves


def write_report(directory: Path, folders: list[Path]) -> tuple[Path, list[str]]:
    """Write the pages of some results folders, and the overview of their whole directory.

    Returns the path of the front page, and a message for each folder that is damaged.
    """
    from rpht_bench.files import writing_to
    from rpht_bench.reproduction.overview import Overview
    from rpht_bench.results.migration import register_format_1_files

    with writing_to(directory):
        register_format_1_files(directory)
        with _building_in_background(folders) as problems:
            overview = Overview(directory)
            damage = [problem for problem in problems if problem]
        index = overview.write_pages()
    return directory / index, list(dict.fromkeys([*overview.damage, *damage]))


@contextmanager
def _building_in_background(folders: list[Path]) -> Iterator[Iterator[str | None]]:
    """Start to build each folder's page, and stop quietly if the caller leaves early."""
    from joblib import Parallel, cpu_count, delayed

    n_jobs = max(1, min(cpu_count(), len(folders) // _MIN_FOLDERS_PER_PROCESS))
    if n_jobs == 1:
        yield map(build_page, folders)
        return
    workers = Parallel(n_jobs, return_as="generator", batch_size=1)
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)  # the workers inherit this handler
    try:
        problems = workers(delayed(build_page)(folder.resolve()) for folder in folders)
    finally:
        signal.signal(signal.SIGINT, handler)
    try:
        yield problems
    finally:
        with warnings.catch_warnings(action="ignore"):  # about the tasks that this cancels
            problems.close()


def build_page(folder: Path) -> str | None:
    """Build a folder's page. Return a message if it is damaged, so the others are still built."""
    from rpht_bench.report.build import build_experiment
    from rpht_bench.reproduction.extras import extras_for
    from rpht_bench.results.folder import read_results

    try:
        results = read_results(folder)
        build_experiment(results, extras_for(results))
    except InputError as error:
        return str(error)
    return None
