"""A worker's child process: it checks each request, runs it, and reports what the run loaded."""

import os
import pickle
import queue
import sys
import tempfile
import threading
import time
import warnings
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

from threadpoolctl import threadpool_limits

from rpht_bench import paths
from rpht_bench.methods.loaded import (
    LEARNERS,
    OpenedFiles,
    file_digest,
    loaded_libraries,
    user_modules,
    user_traceback,
    version,
)
from rpht_bench.methods.method import Method
from rpht_bench.results.outcome import Outcome
from rpht_bench.runner.execute import execute
from rpht_bench.runner.machine import machine, package_digest
from rpht_bench.runner.worker import STARTED, Reply, Request, kill_process_group

_START_TIME = time.time()
_PRELOADED = set(sys.modules)
_opened_files = cache(OpenedFiles)


def answer(request: Request, data: bytes, on_start: Callable[[], None]) -> Reply | str:
    """Return the outcome of a request, even if it failed, or else the reason for refusing it."""
    if request.package != package_digest():
        return f"its copy of rpht-bench ({version('rpht-bench')}) has other code"
    for name, planned in request.libraries.items():
        if version(name) != planned:
            return f"it has {name} {version(name) or 'missing'}, not {planned}"
    run, shared = pickle.loads(request.run), request.shared.copy()
    method = run.cell.method
    if method.user_code:
        _opened_files()  # start to watch before the user's module is imported
    try:
        for part in method.walk():
            part.load()
        on_start()
        start = time.process_time()
        with warnings.catch_warnings(record=True) as warned:
            outcome = execute(run, pickle.loads(data), shared)
        seconds = {"worker_seconds": time.process_time() - start}
        outcome = replace(outcome, values=outcome.values | seconds)
        if warned:
            outcome = replace(outcome, message=_one_line(f"warning: {warned[0].message}"))
    except (Exception, SystemExit) as error:  # a user's method may raise anything
        message = _one_line(f"{type(error).__name__}: {error}")
        outcome = Outcome("failed", message, user_traceback(error))
    if method.is_custom and outcome.status == "ok":
        # A module that was loaded at start-up counts only if the user's code imports it too.
        named = {name.partition(".")[0] for code in method.user_code for name in code.imports}
        libraries = loaded_libraries(set(sys.modules) - (_PRELOADED - named))
        if paths.PACKAGE.name in named:
            libraries[LEARNERS] = version(LEARNERS)
        outcome = replace(outcome, files=_unplanned_files(method), libraries=libraries)
    new_shared = {key: work for key, work in shared.items() if key not in request.shared}
    return replace(outcome, machine=machine()), new_shared


def _unplanned_files(method: Method) -> dict[str, str]:
    """Return the digests of the loaded user files that the run's key does not already cover."""
    planned = {file.path.resolve() for code in method.user_code for file in code.files}
    unpacked = Path(tempfile.gettempdir()).resolve()
    loaded = [file for name, file in user_modules().items() if name not in _PRELOADED]
    if method.user_code:
        loaded += _opened_files().data_files(
            [Path.cwd(), *(code.root for code in method.user_code)]
        )
    return {
        paths.relative(file, method.root): _digest_as_loaded(file)
        for file in loaded
        if file not in planned and not file.is_relative_to(unpacked)
    }


@cache
def _digest_as_loaded(file: Path) -> str:
    """Digest a file, unless it was edited so recently that either version may have been loaded."""
    with suppress(OSError):
        if not _START_TIME < file.stat().st_mtime <= time.time():
            return file_digest(file)
    return "in doubt"  # no digest equals this, so the run is trained again


def _one_line(text: str) -> str:
    return " ".join(text.split())[:500]


def _serve() -> None:
    # The pipes move to new descriptors, so that whatever a method prints goes to standard error.
    from_parent, to_parent = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    if sys.platform != "win32":  # a fork that held the pipe open would hide this process's exit
        os.register_at_fork(after_in_child=lambda: os.dup2(2, to_parent.fileno()))
    requests: queue.SimpleQueue[tuple[Request, bytes]] = queue.SimpleQueue()

    def listen() -> None:
        with suppress(EOFError, pickle.UnpicklingError):
            while True:
                requests.put(pickle.load(from_parent))
        kill_process_group(os.getpid())

    def reply(message: object) -> None:
        with suppress(BrokenPipeError):  # the parent is gone, and `listen` is about to exit
            pickle.dump(message, to_parent)
            to_parent.flush()

    threading.Thread(target=listen, daemon=True).start()
    threadpool_limits(1)
    while True:
        reply(answer(*requests.get(), on_start=lambda: reply(STARTED)))


if __name__ == "__main__":
    _serve()
