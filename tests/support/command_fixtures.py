"""Fixtures that run the real command line."""

import subprocess
import sys
import time
from pathlib import Path

import pandas as pd
import pytest
from click.testing import CliRunner

from rpht_bench.cli import main
from rpht_bench.digests import digest
from rpht_bench.methods.registry import COMPARED
from rpht_bench.runner import worker


@pytest.fixture
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def cli(request, monkeypatch, in_empty_folder):
    """Call the command line in this process. Its runs still go to real workers.

    Drawing takes most of a small run's time, so only a test marked `reported` gets a report.
    Starting workers takes most of the rest, so there is one unless --jobs asks for more, and those
    that have run no user's code serve the next command too. CatBoost is slow, so `compare` runs it
    only if --methods names it.
    """

    def stop_users_workers():
        for child in [each for each in worker._children if each.user_code != digest([])]:
            child.stop()

    monkeypatch.setattr("rpht_bench.runner.pool.stop_children", stop_users_workers)
    monkeypatch.setattr("rpht_bench.runner.runner.cpu_count", lambda: 1)
    monkeypatch.setattr("joblib.cpu_count", lambda: 1)
    for task, names in COMPARED.items():
        monkeypatch.setitem(COMPARED, task, [name for name in names if name != "catboost"])
    if not request.node.get_closest_marker("reported"):
        monkeypatch.setattr(
            "rpht_bench.cli.running.write_report", lambda out, folders: (out / "index.html", [])
        )
        monkeypatch.setattr("rpht_bench.api.build_experiment", lambda results: None)

    def call(line, expect=0):
        result = CliRunner().invoke(main, line, catch_exceptions=False)
        assert result.exit_code == expect, result.output
        return result

    return call


@pytest.fixture
def launch(in_empty_folder):
    """Start the command line as a process group of its own, as a terminal does."""
    started = []

    def start(line, **options):
        command = [sys.executable, "-m", "rpht_bench", *line.split()]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        started.append(subprocess.Popen(command, start_new_session=True, **pipes, **options))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.communicate()


@pytest.fixture
def runs_of():
    """A runs.csv without what depends on the machine or on other methods, in a fixed order."""

    def read(folder):
        runs = pd.read_csv(Path(folder, "runs.csv"))
        runs = runs.sort_values(["dataset", "method", "repeat", "fold"], ignore_index=True)
        return runs[[name for name in runs if not name.endswith(("seconds", "agrees_1nn_pct"))]]

    return read


@pytest.fixture
def wait_until():
    def wait(condition):
        deadline = time.monotonic() + 90
        while not condition():
            assert time.monotonic() < deadline, "gave up waiting"
            time.sleep(0.02)

    return wait


@pytest.fixture
def troubled(tmp_path, in_empty_folder):
    """trouble.yaml: a method whose third fit does what the file `trouble` says, if there is one."""
    Path("troubled.py").write_text(f"""
import os, pathlib, signal, time, uuid
import numpy as np

HERE = pathlib.Path({str(tmp_path)!r})

class Troubled:
    def fit(self, X, y):
        print("what a method prints must not upset the worker")
        (HERE / f"{{uuid.uuid4()}}.fit").touch()
        if len(list(HERE.glob("*.fit"))) >= 3:
            try:
                trouble = (HERE / "trouble").rename(HERE / "taken").read_text()
            except FileNotFoundError:
                return self
            (HERE / f"{{os.getpid()}}.pid").touch()
            if trouble == "raise":
                raise RuntimeError("out of luck")
            if trouble == "die":
                os.kill(os.getpid(), signal.SIGKILL)
            os.fork()
            time.sleep(120)
        return self

    def predict(self, X):
        return np.random.randint(3, size=len(X))
""")
    Path("trouble.yaml").write_text(
        "{datasets: [iris], repeats: 2, methods: [1nn, 'troubled.py:Troubled']}"
    )
    return Path("trouble").write_text
