import json
import os
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

from rpht_bench import load_results, paths
from rpht_bench.methods.registry import METHODS
from rpht_bench.tasks.metrics import METRICS

pytestmark = pytest.mark.slow

SPEC = "{datasets: [glass], repeats: 2, methods: [%s]}"


@pytest.mark.reported
def test_a_run_prints_its_table_and_writes_its_files(cli):
    result = cli("run glass --repeats 1 --methods cbp,rphs-mcgd")
    assert "35.09" in result.stdout  # the printed figure
    assert result.stdout.index("faithful") < result.stdout.index("strengthened")
    assert "glass@faithful: 0 runs stored, 8 to do" in result.stderr
    runs, summary = (pd.read_csv(f"results/glass/{name}.csv") for name in ("runs", "summary"))
    assert (runs.n_train + runs.n_validation + runs.n_test == 214).all()
    means = summary[summary.metric == "error_pct"].set_index("method")["mean"]
    assert means.to_dict() == pytest.approx(runs.groupby("method").error_pct.mean().to_dict())
    provenance = json.loads(Path("results/glass/provenance.json").read_text())
    assert {"cpu", "blas"} <= set(provenance["machine"])
    assert (provenance["bundled"], provenance["format_version"]) == (True, 3)
    assert list(Path("results/glass/figures").glob("*.png"))

    page = Path("results/index.html").read_text()
    Path("results/index.html").unlink()
    cli("report")
    assert Path("results/index.html").read_text() == page
    for folder in ("glass", "glass@faithful"):
        assert "8 runs stored, 0 to do" in cli(f"run results/{folder}/spec.yaml --dry-run").stdout


def test_results_do_not_depend_on_jobs_or_on_the_order_or_choice_of_methods(cli, runs_of):
    Path("a.yaml").write_text(SPEC % "cbp, rphs-gad, op-rphs, 1nn")
    Path("b.yaml").write_text(SPEC % "op-rphs, rphs-gad")
    cli("run a.yaml --jobs 1 --out one")
    cli("run b.yaml --jobs 2 --out two")
    some = runs_of("one/a").query("method in ['op-rphs', 'rphs-gad']").reset_index(drop=True)
    pd.testing.assert_frame_equal(some, runs_of("two/b"), check_dtype=False)


def test_a_rerun_does_only_what_is_missing_and_a_narrower_one_loses_nothing(cli):
    Path("a.yaml").write_text(SPEC % "1nn, cbp")
    cli("run a.yaml --repeats 1 --methods 1nn")
    assert "4 runs stored, 12 to do" in cli("run a.yaml --dry-run").stdout
    assert "4 runs stored, 12 to do" in cli("run a.yaml").stderr
    whole = Path("results/a/runs.csv").read_bytes()
    assert "0 to do" in cli("run a.yaml --repeats 1 --methods cbp").stderr
    assert Path("results/a/runs.csv").read_bytes() == whole
    assert "16 to do" in cli("run a.yaml --force --dry-run").stdout


@pytest.mark.reported
def test_runs_of_other_parameters_are_not_mixed_in(cli):
    Path("a.yaml").write_text(SPEC % "1nn, cbp")
    cli("run a.yaml")
    Path("a.yaml").write_text(SPEC % "1nn, {use: cbp, params: {max_hidden_units: 0}}")
    cli("run a.yaml --repeats 1")
    assert (
        pd.read_csv("results/a/runs.csv").query("method == 'cbp'").hidden_units.tolist() == [0] * 4
    )
    summary = pd.read_csv("results/a/summary.csv").query("method == 'cbp'").iloc[0]
    assert (summary.runs, summary.planned) == (4, 8)


@pytest.mark.reported
def test_awkward_names_stay_text(cli):
    Path("a.yaml").write_text(
        "{title: '<script>', repeats: 1, datasets: [{name: ../$x$, path: iris.csv}],"
        " methods: [{name: '=1+1', use: 1nn}, {name: '[/red] ../<b>', use: cbp}]}"
    )
    Path("iris.csv").write_text("a,b\n" + "".join(f"{i % 7}.5,{'xy'[i % 2]}\n" for i in range(30)))
    assert "=1+1" in cli("run a.yaml").stdout
    assert ",'=1+1," in Path("results/a/runs.csv").read_text()
    assert "<script>" not in Path("results/a/report.html").read_text()
    assert {path.name for path in Path().iterdir()} == {"a.yaml", "iris.csv", "results"}


def test_methods_picks_the_specs_that_have_them(cli):
    Path("a.yaml").write_text("datasets: iris\nmethods:\n  - use: cbp\n    params:\n")
    assert "0 runs stored, 40 to do" in cli("run a.yaml curves --methods cbp --dry-run").stdout


def test_list_and_describe(cli):
    assert "two-spiral-split" in cli("list datasets").stdout
    assert "two-spiral" in cli("list experiments").stdout
    assert "Deterding" in (both := cli("describe vowel").stdout) and "op-rphs" in both
    assert "max_features" in cli("describe extra-trees").stdout
    assert "tuned from [1, 10, 100]" in cli("describe svm").stdout
    assert "Algorithm 4.1" in cli("describe rphs-gad").stdout
    listed = cli("list methods").stdout
    for name in METHODS:
        assert name in listed
        assert cli(f"describe {name}").stdout.startswith(name)


def test_describe_works_where_the_output_has_no_greek(launch):
    command = launch(
        "describe rphs-mcgd", env=os.environ | {"PYTHONIOENCODING": "cp1252"}, encoding="cp1252"
    )
    assert "tolerance" in command.communicate()[0]
    assert command.returncode == 0


def test_a_variant_gets_a_folder_of_its_own_and_leaves_the_setups_alone(cli):
    line = "run glass --repeats 1 --methods cbp --setup strengthened"
    cli(line)
    cli(f"{line} --set max_hidden_units=0")
    copy = (paths.EXPERIMENTS / "glass.yaml").read_text() + "params: {max_epochs: 2}\n"
    Path("glass.yaml").write_text(copy)
    cli(line.replace("glass", "glass.yaml"))
    suffixes = "", "@strengthened+max_hidden_units-0", "@strengthened+max_epochs-2"
    usual, *variants = (load_results(f"results/glass{suffix}") for suffix in suffixes)
    assert usual.runs.hidden_units.any() and not variants[0].runs.hidden_units.any()
    assert [each.provenance.variant for each in variants] == [
        {"max_hidden_units": 0},
        {"max_epochs": 2},
    ]
    assert {(each.provenance.experiment, each.provenance.bundled) for each in variants} == {
        ("glass", True)
    }


def test_a_new_metric_or_a_comparison_with_1nn_trains_nothing(cli, monkeypatch):
    Path("a.yaml").write_text(SPEC % "linear")
    cli("run a.yaml")
    assert load_results("results/a").runs.agrees_1nn_pct.isna().all()
    assert "0 to do" in cli("run a.yaml --metric auc").stderr
    assert load_results("results/a").provenance.datasets["glass"].metric == "auc"

    monkeypatch.setattr("rpht_bench.runner.execute._scoring_digest", lambda is_balanced: "edited")
    edited_auc = METRICS["auc"]._replace(formula=lambda rows: 0.125)
    monkeypatch.setitem(METRICS, "auc", edited_auc)
    Path("a.yaml").write_text(SPEC % "linear, 1nn")
    assert "8 runs stored, 8 to do" in cli("run a.yaml").stderr
    results = load_results("results/a")
    linear = results.runs.query("method == 'linear'")
    ours, theirs = (results.predictions("glass", name, 0, 0) for name in ("linear", "1nn"))
    assert set(linear.auc) == {0.125}
    assert linear.agrees_1nn_pct[0] == pytest.approx(
        100 * (ours.prediction == theirs.prediction).mean()
    )


def test_help_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "rpht_bench", "--help"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "compare" in result.stdout
    assert not [name for name in ("pandas", "matplotlib", "numpy") if name in result.stderr]


def test_a_metric_applies_to_the_specs_whose_task_has_it(cli):
    Path("a.yaml").write_text("{datasets: [iris], repeats: 1, methods: [dummy]}")
    Path("b.yaml").write_text("{datasets: [ozone], repeats: 1, methods: [dummy]}")
    cli("run a.yaml b.yaml --metric auc")
    records = (load_results(f"results/{name}").provenance.datasets for name in "ab")
    assert [each.metric for own in records for each in own.values()] == ["auc", "mse"]


def test_more_repeats_give_a_costly_setup_the_whole_protocol(cli):
    line = "run glass --setup faithful --methods 1nn --dry-run"
    assert "12 to do" in cli(line).stdout
    assert "40 to do" in cli(f"{line} --repeats 10").stdout
    assert "40 to do" in cli(f"{line} --full").stdout
