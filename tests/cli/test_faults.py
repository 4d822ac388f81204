"""Each fault is caused for real. Afterwards, the same command must give the undisturbed results."""

import os
import resource
import signal
from pathlib import Path

import pandas as pd
import psutil
import pytest

pytestmark = pytest.mark.slow


@pytest.fixture
def assert_recovers(cli, runs_of):
    def check():
        resumed = cli("run trouble.yaml").stderr
        cli("run trouble.yaml --out undisturbed")
        pd.testing.assert_frame_equal(runs_of("results/trouble"), runs_of("undisturbed/trouble"))
        return resumed

    return check


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize(
    ("trouble", "options", "status", "message"),
    [
        ("raise", "", "failed", "RuntimeError: out of luck"),
        ("die", "--jobs 2", "failed", "its worker died (signal 9)"),
        ("hang", "--jobs 1 --timeout 3", "timeout", "stopped after 3 seconds"),
    ],
)
def test_trouble_costs_one_run(cli, troubled, assert_recovers, trouble, options, status, message):
    troubled(trouble)
    assert "7/8" in cli(f"run trouble.yaml {options}", expect=1).stdout
    runs = pd.read_csv("results/trouble/runs.csv")
    assert len(runs) == 16
    assert runs.query("status != 'ok'")[["status", "message"]].values.tolist() == [
        [status, message]
    ]
    assert "15 runs stored, 1 to do" in assert_recovers()


@pytest.mark.parametrize(("sent", "code"), [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_ctrl_c_and_kill_leave_no_worker(launch, troubled, wait_until, assert_recovers, sent, code):
    troubled("hang")
    command = launch(
        "run trouble.yaml --jobs 2",
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    )
    wait_until(lambda: list(Path().glob("*.pid")) and list(Path().glob("results/.store/*/*.run")))
    workers = psutil.Process(command.pid).children(recursive=True)
    os.killpg(command.pid, sent)
    errors = command.communicate(timeout=60)[1]  # the hanging run would take twice that
    assert command.returncode == code
    assert "Traceback" not in errors
    assert workers
    wait_until(lambda: all(map(is_gone, workers)))
    assert "trouble: 0 runs stored" not in assert_recovers()


@pytest.mark.parametrize("room", [100, 2000])  # too little for a stored run; for the results
def test_a_disk_that_takes_no_more(launch, troubled, assert_recovers, room):
    command = launch(
        "run trouble.yaml",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
    )
    errors = command.communicate()[1]
    assert command.returncode == 1
    assert "the same command carries on" in errors
    assert "Traceback" not in errors
    assert not list(Path("results").rglob("*.tmp"))
    assert_recovers()


def test_damaged_runs_are_done_again(cli, troubled, assert_recovers):
    cli("run trouble.yaml")
    cut, edited, swapped, other, *_ = Path("results/.store").glob("*/*.run")
    cut.write_bytes(cut.read_bytes()[:90])
    edited.write_bytes(edited.read_bytes().replace(b'"error_pct":', b'"error_pct":1'))
    swapped.write_bytes(other.read_bytes())
    Path("results/trouble/provenance.json").write_text("{")
    assert "run the experiment again" in cli("report", expect=2).stderr
    assert "13 runs stored, 3 to do" in assert_recovers()


def test_two_commands_on_one_folder(launch, troubled, assert_recovers):
    commands = [launch(f"run trouble.yaml {more}") for more in ("", "--methods 1nn")]
    assert [command.communicate() and command.returncode for command in commands] == [0, 0]
    assert len(pd.read_csv("results/trouble/runs.csv")) == 16
    assert "0 to do" in assert_recovers()


def test_a_failure_shows_the_users_own_line_and_keeps_its_traceback(cli, troubled):
    troubled("raise")
    errors = cli("run trouble.yaml --jobs 1", expect=1).stderr
    for text in (errors, Path("results/trouble/tracebacks.txt").read_text()):
        assert 'troubled.py", line 18, in fit' in text
        assert 'raise RuntimeError("out of luck")' in text
        assert "rpht_bench" not in text


def test_force_keeps_a_good_run_when_its_retry_fails(cli, troubled, runs_of):
    cli("run trouble.yaml --jobs 1")
    good = runs_of("results/trouble")
    troubled("raise")
    assert "16 to do" in cli("run trouble.yaml --jobs 1 --force", expect=1).stderr
    pd.testing.assert_frame_equal(runs_of("results/trouble"), good)


def test_the_timeout_covers_a_constructor_that_hangs(cli):
    Path("slow.py").write_text(
        "import time\nclass Slow:\n    def __init__(self): time.sleep(120)\n    fit_predict = print"
    )
    Path("a.yaml").write_text("{datasets: [toy-a], repeats: 1, methods: ['slow.py:Slow']}")
    cli("run a.yaml --timeout 0.2", expect=1)
    assert pd.read_csv("results/a/runs.csv").status.tolist() == ["timeout"]
