"""Where runs train: on this machine's cores, or on a Dask cluster."""

import os
import pickle
import warnings
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, ThreadPoolExecutor, wait
from typing import Any

from rpht_bench.data.dataset import Dataset
from rpht_bench.digests import digest
from rpht_bench.errors import InputError, needs_extra
from rpht_bench.results.outcome import Outcome
from rpht_bench.runner.machine import package_digest
from rpht_bench.runner.schedule import Schedule
from rpht_bench.runner.worker import Mismatch, Reply, Request, run_in_child, stop_children
from rpht_bench.spec.plan import Run

_POLL_SECONDS = 1.0  # how often to check whether more workers have joined


class Pool(ABC):
    """A set of workers that train runs."""

    def train(
        self, runs: list[Run], data: Mapping[str, Dataset], timeout: float | None
    ) -> Iterator[tuple[Run, Outcome]]:
        """Train the runs breadth first, and yield each one as it ends."""
        schedule = Schedule(runs)
        running: dict[Future[Reply], Run] = {}
        finished: list[tuple[Run, Outcome]] = []
        while schedule or running:
            slots = self._slots()
            while schedule and len(running) < slots:
                run, shared = schedule.take()
                request = _request(run, shared, timeout)
                running[self._submit(request, data[run.cell.fingerprint])] = run
            yield from finished  # only now, so that the workers are busy while the caller stores
            finished = []
            for future in wait(running, _POLL_SECONDS, FIRST_COMPLETED).done:
                outcome, shared = self._result(future)
                run = running.pop(future)
                schedule.finish(run, shared)
                finished.append((run, outcome))
        yield from finished

    @abstractmethod
    def close(self) -> None:
        """Stop the workers, and leave no process behind."""

    @abstractmethod
    def _slots(self) -> int:
        """Return how many runs should be in progress at once."""

    @abstractmethod
    def _submit(self, request: Request, data: Dataset) -> Future[Reply]: ...

    @abstractmethod
    def _result(self, future: Future[Reply]) -> Reply: ...


class Cores(Pool):
    """Worker processes on this machine."""

    def __init__(self, jobs: int) -> None:
        self._jobs = jobs
        self._threads = ThreadPoolExecutor(self._jobs)  # each thread waits on a child process

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        stop_children()

    def _slots(self) -> int:
        return self._jobs

    def _submit(self, request: Request, data: Dataset) -> Future[Reply]:
        return self._threads.submit(run_in_child, request, pickle.dumps(data))

    def _result(self, future: Future[Reply]) -> Reply:
        try:
            return future.result()
        except Mismatch as reason:
            problem = f"the code or libraries changed while the command was running ({reason})"
            raise InputError(f"{problem}; run the command again") from None


class Cluster(Pool):
    """The workers of a Dask cluster."""

    def __init__(self, address: str, notify: Callable[[str], None]) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise needs_extra("--scheduler", "Dask", "cluster") from None
        try:
            self._client: Any = Client(address, timeout=10, set_as_default=False)
        except (OSError, ValueError) as error:
            raise InputError(
                f"--scheduler {address}: no Dask scheduler answers ({error})"
            ) from None
        self._notify, self._executor = notify, self._client.get_executor(pure=False)
        self._sent: dict[str, Any] = {}
        self._had_workers = True

    def close(self) -> None:
        self._client.close()

    def _slots(self) -> int:
        """Queue two runs for each thread. With no worker, queued runs make a cluster scale up."""
        threads = sum(self._client.nthreads().values())
        if self._had_workers and not threads:
            self._notify("The cluster has no worker. Waiting for one; Ctrl-C stops.")
        self._had_workers = bool(threads)
        return 2 * max(threads, 1)

    def _submit(self, request: Request, data: Dataset) -> Future[Reply]:
        if data.fingerprint not in self._sent:
            # The data are sent as a task, which the scheduler can redo if its worker is lost.
            with warnings.catch_warnings(action="ignore", category=UserWarning):  # about its size
                self._sent[data.fingerprint] = self._client.submit(
                    bytes, pickle.dumps(data), key=f"data-{os.urandom(8).hex()}"
                )
        return self._executor.submit(run_in_child, request, self._sent[data.fingerprint])

    def _result(self, future: Future[Reply]) -> Reply:
        from distributed import KilledWorker

        try:
            return future.result()
        except KilledWorker:
            return Outcome("failed", "every worker that took it was lost"), {}
        except CancelledError:
            raise ConnectionError("the Dask scheduler was lost") from None
        except Exception as reason:  # a mismatch, or a worker too different to report one
            raise mismatch_error(str(reason)) from None


def mismatch_error(reason: str) -> InputError:
    """Make the error for a cluster worker whose code or libraries differ from this machine's."""
    hint = "install the same code and libraries on every machine"
    return InputError(f"refused a worker of the cluster: {reason}; {hint}")


def _request(run: Run, shared: dict[str, bytes], timeout: float | None) -> Request:
    return Request(
        package=package_digest(),
        libraries=run.cell.libraries,
        user_code=digest([code.digest for code in run.cell.method.user_code]),
        run=pickle.dumps(run),
        shared=shared,
        timeout=timeout,
    )
