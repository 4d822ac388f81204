"""Child processes that take one job at a time, so that a crash or a timeout costs that job alone.

A child reads pickled jobs from its standard input, and exits as soon as that closes. So it never
outlives its parent, however the parent ends.
"""

import atexit
import os
import pickle
import queue
import signal
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from typing import Any

from rpht_bench.experiment.execute import Outcome, SharedFits, execute

_ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)
# Else glibc hands each freed array back to the system, and page faults count as training time.
_KEEP_MEMORY = {"MALLOC_MMAP_THRESHOLD_": str(2**25), "MALLOC_TRIM_THRESHOLD_": str(2**27)}
_IMPORT_PATH = os.pathsep.join(sys.path)  # as it is before any user's folder joins it
_children: set["_Child"] = set()
_idle: queue.SimpleQueue["_Child"] = queue.SimpleQueue()


def run_in_child(request: bytes, timeout: float | None) -> tuple[Outcome, SharedFits]:
    """Execute a pickled (job, shared fits). Returns its outcome, and the fits that it added."""
    child = _idle_child() or _Child()
    reply = child.ask(request, timeout)
    if child in _children:
        _idle.put(child)
    return reply


def stop_children() -> None:
    for child in list(_children):
        child.stop()


def _idle_child() -> "_Child | None":
    with suppress(queue.Empty):
        while (child := _idle.get_nowait()).process.poll() is not None:
            child.stop()
        return child
    return None


class _Child:
    def __init__(self) -> None:
        self._scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        folders = {"PYTHONPATH": _IMPORT_PATH, "TMPDIR": self._scratch.name}
        self.process: Any = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | _ONE_THREAD | _KEEP_MEMORY | folders,
            start_new_session=True,  # Ctrl-C is the parent's to handle
        )
        self._timed_out = False
        _children.add(self)

    def ask(self, request: bytes, timeout: float | None) -> tuple[Outcome, SharedFits]:
        alarm = threading.Timer(timeout or 0, self._time_out)
        alarm.daemon = True
        try:
            pickle.dump(request, self.process.stdin)
            self.process.stdin.flush()
            while (reply := pickle.load(self.process.stdout)) == "started":
                if timeout:  # from here, so that imports do not count
                    alarm.start()
            return reply
        except (EOFError, OSError, pickle.UnpicklingError):
            code = self.stop()
            if self._timed_out:
                return Outcome("timeout", f"stopped after {timeout:g} seconds"), {}
            cause = f"signal {-code}" if code < 0 else f"exit code {code}"
            return Outcome("failed", f"its worker died ({cause})"), {}
        finally:
            alarm.cancel()

    def stop(self) -> int:
        _children.discard(self)
        _kill_with_offspring(self.process.pid)
        code = self.process.wait()
        self._scratch.cleanup()
        return code

    def _time_out(self) -> None:
        self._timed_out = True
        self.stop()


def _kill_with_offspring(pid: int) -> None:
    """A child leads a process group, which holds whatever its method started."""
    with suppress(OSError):
        if sys.platform == "win32":
            os.kill(pid, signal.SIGTERM)
        else:
            os.killpg(pid, signal.SIGKILL)


def _serve() -> None:
    # Keep the pipes to ourselves: what a method prints goes to standard error.
    from_parent, to_parent = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    if sys.platform != "win32":  # a fork that held the pipe open would hide our death
        os.register_at_fork(after_in_child=lambda: os.dup2(2, to_parent.fileno()))
    requests: queue.SimpleQueue[bytes] = queue.SimpleQueue()

    def listen() -> None:
        with suppress(EOFError, pickle.UnpicklingError):
            while True:
                requests.put(pickle.load(from_parent))
        _kill_with_offspring(os.getpid())

    def reply(message: object) -> None:
        with suppress(BrokenPipeError):  # the parent is gone, and `listen` is about to exit
            pickle.dump(message, to_parent)
            to_parent.flush()

    threading.Thread(target=listen, daemon=True).start()
    while True:
        job, fits = pickle.loads(requests.get())
        known = set(fits)
        outcome = execute(job, fits, on_start=lambda: reply("started"))
        reply((outcome, {key: fit for key, fit in fits.items() if key not in known}))


atexit.register(stop_children)

if __name__ == "__main__":
    _serve()
