"""Where runs train: on this machine's cores, or on a Dask cluster."""

import os
import pickle
import warnings
from abc import ABC, abstractmethod
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, ThreadPoolExecutor, wait
from typing import Any

from joblib import cpu_count

from rpht_bench.data.dataset import Dataset
from rpht_bench.digests import digest
from rpht_bench.errors import InputError, needs_extra
from rpht_bench.results.outcome import Outcome
from rpht_bench.runner.machine import package_digest
from rpht_bench.runner.worker import Mismatch, Reply, Request, run_in_child, stop_children
from rpht_bench.spec.plan import Run

_LOOK_AGAIN = 1.0  # seconds between looks for workers that have joined


class Pool(ABC):
    def train(
        self, runs: list[Run], data: Mapping[str, Dataset], timeout: float | None
    ) -> Iterator[tuple[Run, Outcome]]:
        """Yield each run as it ends. Each is sent late, with its split's latest bases."""
        waiting, under_way = deque(runs), dict[Future[Reply], Run]()
        bases: dict[object, dict[str, bytes]] = defaultdict(dict)
        while waiting or under_way:
            for _ in range(min(len(waiting), self._slots() - len(under_way))):
                cell = (run := waiting.popleft()).cell
                user_code = digest([code.digest for code in cell.method.user_code])
                work = user_code, pickle.dumps(run), bases[run.split].copy(), timeout
                request = Request(package_digest(), cell.libraries, *work)
                under_way[self._submit(request, data[cell.fingerprint])] = run
            for future in wait(under_way, _LOOK_AGAIN, FIRST_COMPLETED).done:
                outcome, added = self._result(future)
                bases[(run := under_way.pop(future)).split] |= added
                yield run, outcome

    @abstractmethod
    def close(self) -> None:
        """Leave no process behind."""

    @abstractmethod
    def _slots(self) -> int:
        """How many runs to have under way."""

    @abstractmethod
    def _submit(self, request: Request, data: Dataset) -> Future[Reply]: ...

    @abstractmethod
    def _result(self, future: Future[Reply]) -> Reply: ...


class Cores(Pool):
    def __init__(self, jobs: int | None) -> None:
        self._jobs = jobs or cpu_count()
        self._threads = ThreadPoolExecutor(self._jobs)  # each only waits on its child process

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
            problem = f"a new worker differs from this command: {reason}"
            raise InputError(f"{problem}; give the command again") from None


class Cluster(Pool):
    def __init__(self, address: str, note: Callable[[str], None]) -> None:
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
        self._note, self._executor = note, self._client.get_executor(pure=False)
        self._sent: dict[str, Any] = {}
        self._had_workers = True

    def close(self) -> None:
        self._client.close()

    def _slots(self) -> int:
        """Two a thread, so that none stands idle; and some with none, so a cluster can scale up."""
        threads = sum(self._client.nthreads().values())
        if self._had_workers and not threads:
            self._note("The cluster has no worker. Waiting for one; Ctrl-C stops.")
        self._had_workers = bool(threads)
        return 2 * max(threads, 1)

    def _submit(self, request: Request, data: Dataset) -> Future[Reply]:
        if data.fingerprint not in self._sent:
            # As a task, and not scattered: the scheduler can then remake it if its worker is lost.
            with warnings.catch_warnings(action="ignore", category=UserWarning):  # of its size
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
        except Exception as reason:  # a mismatch, or a worker too unlike us even to say so
            raise refusal(str(reason)) from None


def refusal(reason: str) -> InputError:
    hint = "install the same code and libraries on every machine"
    return InputError(f"refused a worker of the cluster: {reason}; {hint}")
