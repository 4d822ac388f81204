"""Time the bundled experiments from an empty store, by the clock and on every core."""

import signal
import subprocess
import sys
import time
from tempfile import TemporaryDirectory

from tabulate import tabulate

from rpht_bench.cli.progress import FIRST_VALUES


def table() -> str:
    """Time `make run`, and `make all-tables` until every cell has a value."""
    first_values, complete = _time_run("vowel")
    all_first_values, _ = _time_run("tables", stop_at_first_values=True)
    rows = [
        ["make run: a value for every method, in both setups", first_values],
        ["make run: complete", complete],
        ["make all-tables: a first value in every cell", all_first_values],
    ]
    return tabulate(rows, ["from an empty store", "seconds"], "github", floatfmt=".1f")


def _time_run(spec: str, stop_at_first_values: bool = False) -> tuple[float, float]:
    """Return the seconds until every cell has a value, and until the command ends."""
    command = [sys.executable, "-m", "rpht_bench", "run", spec]
    first_values, start = None, time.perf_counter()
    with (
        TemporaryDirectory() as folder,
        subprocess.Popen(
            command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
        ) as process,
    ):
        for line in process.stderr or ():
            if line.startswith(FIRST_VALUES):
                first_values = time.perf_counter() - start
                if stop_at_first_values:
                    process.send_signal(signal.SIGTERM)
    if first_values is None or (process.returncode and not stop_at_first_values):
        raise subprocess.CalledProcessError(process.returncode, command)
    return first_values, time.perf_counter() - start
