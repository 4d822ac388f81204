"""Child processes that take one run at a time, so that a crash or a timeout costs that run alone.

A child reads pickled requests from its standard input, and exits as soon as that closes. So it
never outlives its parent, however the parent ends.
"""

import atexit
import os
import pickle
import signal
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from typing import Any, NamedTuple, TypeAlias

from rpht_bench.results.outcome import Outcome

_ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)
# Without these, glibc returns each freed array to the system, and page faults count as training.
_KEEP_MEMORY = {"MALLOC_MMAP_THRESHOLD_": str(2**25), "MALLOC_TRIM_THRESHOLD_": str(2**27)}
_MAX_IDLE = 4  # children that are kept for other user code, in case it is needed again
STARTED = "started"


class Request(NamedTuple):
    """One run for a worker, as plain data that a worker with other code can still read."""

    package: str  # the digest of the code that planned it
    libraries: dict[str, str]
    user_code: str  # a digest; a child serves only one, so that users' modules never mix
    run: bytes
    shared: dict[str, bytes]  # work from earlier runs on the same split, for this one to reuse
    timeout: float | None


class Mismatch(Exception):
    """The worker's code or libraries are not those that the run was planned with."""


Reply: TypeAlias = tuple[Outcome, dict[str, bytes]]  # with the shared work that the run added

_children: set["_Child"] = set()
_idle: list["_Child"] = []
_idle_lock = threading.Lock()


def run_in_child(request: Request, data: bytes) -> Reply:
    """Train one run in an idle child process, or in a new one."""
    child = _idle_child(request.user_code) or _Child(request.user_code)
    reply = child.ask(request, data)
    if isinstance(reply, str):
        child.stop()
        raise Mismatch(reply)
    with _idle_lock:
        _idle.append(child)
    return reply


def stop_children() -> None:
    """Kill every child process, busy or idle."""
    for child in list(_children):
        child.stop()


def kill_process_group(pid: int) -> None:
    """Kill a child's process group, which includes any process that its method started."""
    with suppress(OSError):
        if sys.platform == "win32":
            os.kill(pid, signal.SIGTERM)
        else:
            os.killpg(pid, signal.SIGKILL)


def _idle_child(user_code: str) -> "_Child | None":
    """Take an idle child that serves this user code. If there is none, make room for a new one."""
    with _idle_lock:
        for child in list(_idle):
            if child.process.poll() is not None:  # it has died
                _idle.remove(child)
                child.stop()
            elif child.user_code == user_code:
                _idle.remove(child)
                return child
        while len(_idle) > _MAX_IDLE:
            _idle.pop(0).stop()
    return None


class _Child:
    """The parent's handle on one child process."""

    def __init__(self, user_code: str) -> None:
        self.user_code, self._timed_out = user_code, False
        self._scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        folders = {"PYTHONPATH": os.pathsep.join(sys.path), "TMPDIR": self._scratch.name}
        self.process: Any = subprocess.Popen(
            [sys.executable, "-P", "-m", "rpht_bench.runner.child"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | _ONE_THREAD | _KEEP_MEMORY | folders,
            start_new_session=True,  # so that only the parent receives Ctrl-C
        )
        _children.add(self)

    def ask(self, request: Request, data: bytes) -> Reply | str:
        """Send a request and wait. If the child refuses it, return the reason as text."""
        alarm = threading.Timer(request.timeout or 0, self._time_out)
        alarm.daemon = True
        try:
            pickle.dump((request, data), self.process.stdin)
            self.process.stdin.flush()
            reply = pickle.load(self.process.stdout)
            if reply != STARTED:
                return reply
            if request.timeout:  # the clock starts here, so that imports do not count
                alarm.start()
            return pickle.load(self.process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            code = self.stop()
            if self._timed_out:
                return Outcome("timeout", f"stopped after {request.timeout:g} seconds"), {}
            cause = f"signal {-code}" if code < 0 else f"exit code {code}"
            return Outcome("failed", f"its worker died ({cause})"), {}
        finally:
            alarm.cancel()

    def stop(self) -> int:
        """Kill the process, delete its temporary files, and return its exit code."""
        if self in _children:  # after that, another process may have the same id
            _children.discard(self)
            kill_process_group(self.process.pid)
        code = self.process.wait()
        self._scratch.cleanup()
        return code

    def _time_out(self) -> None:
        self._timed_out = True
        self.stop()


atexit.register(stop_children)
