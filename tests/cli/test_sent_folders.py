"""A results folder, without the store or any hidden file, is enough to check and extend a study."""

import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from rpht_bench import load_results
from rpht_bench.files import MANIFEST
from rpht_bench.methods.loaded import version

pytestmark = pytest.mark.slow

SPEC = "{datasets: [iris], repeats: 1, methods: [%s]}"


def send(folder, to):
    """Move a folder without its hidden files, and leave nothing of its directory behind."""
    shutil.copytree(folder, "mail", ignore=shutil.ignore_patterns(".*"))
    shutil.rmtree("results")
    Path(to).parent.mkdir(exist_ok=True)
    Path("mail").rename(to)


def edit(path, old, new):
    content = Path(path).read_bytes()
    assert old in content
    Path(path).write_bytes(content.replace(old, new))


@pytest.fixture
def received(cli):
    """results/a, as it arrives from its author. Returns its rows."""
    Path("a.yaml").write_text(SPEC % "1nn, linear")
    cli("run a.yaml")
    send("results/a", "results/a")
    return load_results("results/a").runs


def test_more_methods_and_repeats_give_what_one_run_would(cli, received, runs_of):
    Path("a.yaml").write_text(SPEC % "1nn, linear, dummy")
    assert "8 runs stored, 16 to do" in cli("run a.yaml --repeats 2 --dry-run").stdout
    assert "8 runs stored, 16 to do" in cli("run a.yaml --repeats 2").stderr
    assert len(list(Path("results/.store").glob("*/*.run"))) == 16
    extended = load_results("results/a")
    kept = extended.runs.query("repeat == 0 and method != 'dummy'").reset_index(drop=True)
    pd.testing.assert_frame_equal(kept, received, check_dtype=False)
    assert not [*Path("results/a").glob("set-aside"), *Path("results/a").glob("*.rpht-bench.*")]

    cli("run a.yaml --repeats 2 --out whole")
    pd.testing.assert_frame_equal(runs_of("results/a"), runs_of("whole/a"))
    assert extended.plot_data == load_results("whole/a").plot_data
    cli("run a.yaml")
    assert np.sum(load_results("results/a").plot_data["iris"]["linear"]["confusion"]) == 2 * 150


@pytest.mark.parametrize("place", ["results/a", "downloads/a"])
def test_the_folders_own_spec_continues_the_study_wherever_it_is(cli, received, place):
    send("results/a", place)
    edit(f"{place}/spec.yaml", b"methods:\n", b"methods:\n- dummy\n")
    assert "a: 8 runs stored, 4 to do" in cli(f"run {place}/spec.yaml").stderr
    assert len(load_results("results/a").runs) == 12
    assert load_results("results/a").provenance.title == "a"


def test_a_spec_in_another_place_still_finds_the_rows(cli, received):
    Path("specs").mkdir()
    Path("a.yaml").rename("specs/a.yaml")
    assert "a-2: 8 runs stored, 0 to do" in cli("run specs/a.yaml").stderr


def test_a_variants_spec_never_replaces_the_default_or_the_bundled_results(cli):
    Path("a.yaml").write_text(SPEC % "1nn")
    cli("run a.yaml --set scaling=none")
    cli("run glass --setup strengthened --methods 1nn --repeats 1")
    shutil.rmtree("results/.store")
    variant = "a@strengthened+scaling-none"
    assert f"{variant}: 4 runs stored" in cli(f"run results/{variant}/spec.yaml").stderr
    assert "glass-2: 4 runs stored" in cli("run results/glass/spec.yaml").stderr
    assert not Path("results/a").exists()


@pytest.mark.reported
def test_a_single_folder_can_be_reported_and_checked(cli, received):
    send("results/a", "downloads/a")
    Path("downloads/a/summary.csv").unlink()
    cli("report downloads/a")
    assert Path("downloads/a/summary.csv").exists()
    assert not list(Path("downloads").rglob("*.rpht-bench.*"))
    assert [path.name for path in Path("downloads").iterdir()] == ["a"]

    assert "0 runs stored" in cli("run downloads/a/spec.yaml --force --out check").stderr
    assert "2 identical" in cli("verify check --reference downloads/a").stdout
    received.assign(error_pct=0).to_csv("downloads/a/runs.csv", index=False)
    assert "edited" in cli("verify check --reference downloads/a", expect=1).stderr


@pytest.mark.parametrize(
    ("change", "options", "reason"),
    [
        (lambda: edit("results/a/runs.csv", b",ok,,", b",ok,fine,"), "", "has been edited"),
        (lambda: edit("a.yaml", b"[iris]", b"[{name: iris, drop: 1}]"), "", "data of iris"),
        (lambda: None, "--seed 1", "seed was 0"),
        (lambda: None, "--metric balanced_error_pct", "needs predictions"),
    ],
)
def test_rows_that_do_not_count_are_explained(cli, received, change, options, reason):
    change()
    *_, explanation, total = cli(f"run a.yaml --dry-run {options}").stdout.splitlines()
    assert explanation.startswith("8 earlier runs") and reason in explanation
    assert total.startswith("0 runs stored, 8 to do")


def test_rows_without_their_manifest_do_not_count(cli, received):
    Path("results/a", MANIFEST).unlink()
    output = cli("run results/a/spec.yaml --dry-run").stdout
    assert "0 runs stored" in output and MANIFEST in output


def test_other_library_versions_are_named(cli, received, monkeypatch):
    monkeypatch.setattr(
        "rpht_bench.methods.identity.version",
        lambda name: "0.1" if name == "scipy" else version(name),
    )
    output = cli("run a.yaml --dry-run").stdout
    assert "0 runs stored" in output and f"pip install scipy=={version('scipy')})" in output


def test_another_metric_and_other_line_ends_retrain_nothing(cli, received):
    edit("results/a/provenance.json", b"\n", b"\r\n")
    edit("results/a/runs.csv", b"\r\n", b"\n")
    assert "8 runs stored, 0 to do" in cli("run a.yaml --metric auc").stderr
    assert load_results("results/a").provenance.datasets["iris"].metric == "auc"


def test_a_users_class_counts_until_a_file_that_it_reads_changes(cli):
    Path("answer.txt").write_text("0")
    Path("mine.py").write_text(
        "import pathlib\nclass Mine:\n    def fit(self, X, y): return self\n"
        "    def predict(self, X):\n"
        "        return [int(pathlib.Path(__file__).with_name('answer.txt').read_text())] * len(X)"
    )
    Path("a.yaml").write_text(SPEC % "'mine.py:Mine'")
    cli("run a.yaml")
    send("results/a", "results/a")
    assert "4 runs stored, 0 to do" in cli("run a.yaml").stderr
    Path("answer.txt").write_text("1")
    output = cli("run a.yaml --dry-run").stdout
    assert "0 runs stored" in output and "answer.txt" in output
