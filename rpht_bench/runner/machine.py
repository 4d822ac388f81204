"""Describe the machine and the code that made a set of runs, without any path or host name."""

import hashlib
import os
import platform
import re
import subprocess
from contextlib import suppress
from functools import cache
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_info, threadpool_limits

from rpht_bench import paths
from rpht_bench.digests import digest
from rpht_bench.methods.loaded import version


@cache
def machine() -> dict[str, str]:
    """Describe this machine's processor and arithmetic."""
    blas = {
        " ".join(str(library.get(key) or "") for key in ("internal_api", "version", "architecture"))
        for library in threadpool_info()
        if library["user_api"] == "blas"
    }
    return {
        "system": f"{platform.system()} {platform.machine()}",
        "cpu": _cpu(),
        "cores": str(os.cpu_count()),
        "blas": "; ".join(sorted(blas)) or "unknown",
        "rounding": _rounding(),
    }


def versions() -> dict[str, str]:
    """Return the versions of Python and of the main libraries."""
    names = ("rpht-bench", "numpy", "scipy", "pandas", "scikit-learn")
    return {"python": platform.python_version()} | {name: version(name) for name in names}


@cache
def package_digest() -> str:
    """Digest the code that a worker runs, since two installs of one version may differ."""
    folders = ("data", "learners", "methods", "results", "runner", "spec", "tasks")
    files = [file for name in folders for file in (paths.PACKAGE / name).rglob("*.py")]
    files.append(paths.PACKAGE / "arrays.py")  # it assigns folds and draws samples
    return digest(sorted(file.read_text(encoding="utf-8") for file in files))


def commit() -> str | None:
    """Return the clone's commit, marked if it has uncommitted changes, or None in a wheel."""

    def git(*words: str) -> str:
        return subprocess.check_output(["git", "-C", paths.ROOT, *words], text=True).strip()

    if (paths.ROOT / ".git").exists():
        with suppress(OSError, subprocess.CalledProcessError):
            changed = git("status", "--porcelain", "rpht_bench", "datasets", "experiments")
            return git("rev-parse", "HEAD") + ("+changes" if changed else "")
    return None


def _rounding() -> str:
    """Digest some arithmetic. Two machines with the same digest should give identical results."""
    state = hashlib.sha256()
    with threadpool_limits(1):
        for dtype in (np.float32, np.float64):
            x = np.random.default_rng(0).standard_normal((24, 3000)).astype(dtype)
            square = np.tanh(x) @ np.exp(x).T
            for result in (square, np.linalg.inv(square), x @ x[0], np.sin(x), x[0] @ x[1]):
                state.update(result.tobytes())
    return state.hexdigest()[:12]


def _cpu() -> str:
    with suppress(OSError):
        match = re.search(r"model name\s*: (.+)", Path("/proc/cpuinfo").read_text())
        if match:
            return match[1]
    return platform.processor() or "unknown"
