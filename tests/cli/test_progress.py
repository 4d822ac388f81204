"""What a command shows while it trains, and what it leaves if it is stopped."""

import os
import signal
from pathlib import Path

import pandas as pd
import pytest

import rpht_bench as rb
from rpht_bench.runner.events import RunFinished

pytestmark = pytest.mark.slow


def test_a_terminal_shows_the_table_as_it_fills_and_ctrl_c_keeps_it(launch, troubled, wait_until):
    troubled("hang")
    command = launch(
        "run trouble.yaml --jobs 1",
        env=os.environ | {"TTY_COMPATIBLE": "1", "FORCE_COLOR": "1", "TERM": "xterm"},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    )
    wait_until(lambda: list(Path().glob("*.pid")))
    shown = ""
    while shown.count("(2/8)") < 2:  # the third run of one method hangs
        assert command.poll() is None
        shown += command.stderr.readline()
    os.killpg(command.pid, signal.SIGINT)
    table, errors = command.communicate(timeout=60)

    assert command.returncode == 130
    assert "left" in shown + errors
    assert "2/8" in table
    runs = pd.read_csv("results/trouble/runs.csv")
    assert runs.method.value_counts().to_dict() == {"1nn": 2, "Troubled": 2}
    for text in (
        table,
        *(Path("results/trouble", n).read_text() for n in ("table.md", "report.html")),
    ):
        assert "partial" in text.lower()


def test_the_tables_are_trained_and_written_before_the_sensitivity_experiments(cli):
    spec = "{datasets: [%s], repeats: 1, methods: [dummy], role: %s}"
    Path("last.yaml").write_text(spec % ("iris", "sensitivity"))
    Path("first.yaml").write_text(spec % ("wine", "tables"))
    cli("run last.yaml first.yaml")
    [key] = set(rb.load_results("results/last").runs.key.head(1))
    trained = Path(f"results/.store/{key[:2]}/{key}.run").stat().st_mtime_ns
    assert Path("results/first/runs.csv").stat().st_mtime_ns <= trained


def test_a_dry_run_has_one_line_for_each_experiment_and_writes_nothing(cli):
    lines = cli("run glass two-spiral --dry-run").stdout.splitlines()
    assert [line.split()[:3] for line in lines[2:4]] == [
        ["glass", "0", "364"],
        ["two-spiral", "0", "1248"],
    ]
    assert len(lines) == 6
    assert lines[3].endswith((" s", " min"))
    assert not Path("results").exists()


@pytest.mark.usefixtures("cli")
def test_the_library_is_silent_and_reports_through_its_callback(capfd):
    events = []
    rb.run({"datasets": ["iris"], "methods": ["dummy"], "repeats": 1}, callback=events.append)
    assert capfd.readouterr() == ("", "")
    assert [event.run.fold for event in events if isinstance(event, RunFinished)] == [0, 1, 2, 3]
