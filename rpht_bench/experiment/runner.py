"""Do the runs that the store lacks, on local cores or a Dask cluster, and store each as it ends."""

import pickle
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from joblib import Parallel, delayed, parallel_config

from rpht_bench.errors import InputError
from rpht_bench.experiment.execute import Outcome, SharedFits
from rpht_bench.experiment.plan import Run
from rpht_bench.experiment.store import Store
from rpht_bench.experiment.worker import run_in_child, stop_children


@contextmanager
def workers(jobs: int | None, scheduler: str | None) -> Iterator[None]:
    """Choose where `run_all` works within the block, and leave no process behind it."""
    if scheduler:
        with _connect(scheduler), parallel_config(backend="dask", n_jobs=-1):
            yield
        return
    try:
        # Each thread only waits on its child process, which does the work.
        with parallel_config(backend="threading", n_jobs=jobs or -1):
            yield
    finally:
        stop_children()


def left_to_do(runs: list[Run], store: Store, force: bool = False) -> list[Run]:
    """The runs with no stored success, each once, the longest first."""
    missing = {run.key: run for run in runs if force or not store.is_done(run.key)}
    return sorted(missing.values(), key=lambda run: -run.cell.cost)


def run_all(runs: list[Run], store: Store, timeout: float | None) -> Iterator[tuple[Run, Outcome]]:
    """Yield each run as it ends, once it is stored."""
    fits: dict[object, SharedFits] = defaultdict(dict)

    def fits_of(run: Run) -> SharedFits:
        return fits[run.cell.dataset, run.job.repeat, run.job.fold]

    # Made one by one as workers come free, so that each carries its fold's latest shared fits.
    calls = (
        delayed(_numbered)(index, pickle.dumps((run.job, fits_of(run).copy())), timeout)
        for index, run in enumerate(runs)
    )
    parallel = Parallel(return_as="generator_unordered", batch_size=1)
    for index, outcome, new_fits in parallel(calls):
        run = runs[index]
        fits_of(run).update(new_fits)
        store.put(run.key, outcome)
        yield run, outcome


def _numbered(index: int, request: bytes, timeout: float | None) -> tuple[int, Outcome, SharedFits]:
    return index, *run_in_child(request, timeout)


def _connect(scheduler: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        mend = 'in a clone of rpht-bench, run: pip install ".[cluster]"'
        raise InputError(f"--scheduler needs Dask, the cluster extra; {mend}") from None
    try:
        return Client(scheduler, timeout=10)
    except (OSError, ValueError) as error:
        raise InputError(f"--scheduler {scheduler}: no Dask scheduler answers ({error})") from None
