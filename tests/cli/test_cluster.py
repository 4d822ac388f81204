"""A real Dask scheduler on loopback, whose workers run in a folder of their own."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pandas as pd
import psutil
import pytest
from distributed import Client

from rpht_bench import load_results, paths

pytestmark = pytest.mark.slow

DASK = [sys.executable, "-m", "dask"]
LOCAL = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


class Cluster:
    def __init__(self, folder):
        self._folder, self.processes = folder, []
        self._start("scheduler", "--port", "0")
        self.client = Client(scheduler_file=str(folder / "scheduler.json"), timeout=90)
        self.address = self.client.scheduler.address

    def add_worker(self, **environment):
        return self._start("worker", "--nthreads", "1", "--no-nanny", **environment)

    def _start(self, *words, **environment):
        command = [*DASK, *words, *LOCAL, "--scheduler-file", "scheduler.json"]
        process = subprocess.Popen(command, cwd=self._folder, env=os.environ | environment)
        self.processes.append(process)
        return process


@pytest.fixture
def cluster(tmp_path_factory):
    started = Cluster(tmp_path_factory.mktemp("cluster"))
    yield started
    started.client.close()
    for process in started.processes:
        process.kill()
        process.wait()


def test_it_waits_for_workers_uses_late_ones_and_survives_a_lost_one(
    cli, launch, troubled, cluster, wait_until, runs_of
):
    cli("run trouble.yaml --out local --jobs 1")
    for fit in Path().glob("*.fit"):
        fit.unlink()
    troubled("hang")
    command = launch(f"run trouble.yaml --scheduler {cluster.address}")
    assert any("Waiting for one" in line for line in command.stderr)
    Path("troubled.py").unlink()  # from here on, workers have only what they are sent
    first = cluster.add_worker()
    wait_until(lambda: list(Path().glob("*.pid")))
    assert psutil.Process(int(next(Path().glob("*.pid")).stem)).ppid() == first.pid
    held = [key for keys in cluster.client.has_what().values() for key in keys]
    assert sum(key.startswith("data-") for key in held) == 1
    first.kill()  # with the only copy of the data
    cluster.add_worker()
    errors = command.communicate(timeout=100)[1]
    assert command.returncode == 0, errors
    pd.testing.assert_frame_equal(runs_of("results/trouble"), runs_of("local/trouble"))


@pytest.fixture
def other_install(tmp_path_factory):
    """A copy of the package for a worker to run, with one file's text replaced."""

    def make(name, old, new):
        copy = shutil.copytree(paths.PACKAGE, tmp_path_factory.mktemp("install") / "rpht_bench")
        text = (copy / name).read_text()
        assert old in text
        (copy / name).write_text(text.replace(old, new))
        return str(copy.parent)

    return make


def test_a_worker_with_other_code_is_refused_and_nothing_is_stored(cli, cluster, other_install):
    cluster.add_worker(PYTHONPATH=other_install("data/splits.py", "[seed, repeat]", "[seed, 7]"))
    line = f"run glass --repeats 1 --methods 1nn --scheduler {cluster.address}"
    assert "has other code" in cli(line, expect=2).stderr
    assert not Path("results/.store").exists()


def test_provenance_names_the_machine_that_trained(cli, cluster, monkeypatch):
    monkeypatch.setattr("rpht_bench.runner.machine.machine", lambda: {"cpu": "the client's"})
    cluster.add_worker()
    cli(f"run glass --repeats 1 --methods 1nn --setup strengthened --scheduler {cluster.address}")
    assert load_results("results/glass").provenance.machine["cores"] == str(os.cpu_count())
