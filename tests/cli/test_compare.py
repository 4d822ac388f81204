"""`compare` on users' own files."""

import shutil
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from rpht_bench import load_results, paths
from rpht_bench.methods.registry import METHODS
from rpht_bench.runner.comparison import FileComparison
from rpht_bench.spec.plan import Overrides

pytestmark = pytest.mark.slow


def default_plan(rows, task="classification"):
    rng = np.random.default_rng(0)
    table = pd.DataFrame({"x": rng.normal(size=rows), "y": rng.integers(3, size=rows)})
    table.to_csv("my.csv", index=False)
    comparison = FileComparison(Path("my.csv"), {"task": task}, folds=4, clusters=None)
    return comparison.planner(Path("results"), Overrides()).plan()


@pytest.mark.parametrize(
    ("task", "papers"), [("classification", "rphs-mcgd"), ("regression", "mola")]
)
def test_the_defaults_are_one_of_the_papers_methods_and_the_installed_boosters(
    monkeypatch, task, papers
):
    pytest.importorskip("catboost")
    pytest.importorskip("lightgbm")
    methods = default_plan(100, task).selected
    assert {name for name in methods if METHODS[name].in_papers} == {papers}
    assert {"catboost", "lightgbm"} < methods
    monkeypatch.setitem(sys.modules, "catboost", None)  # as if it were not installed
    assert default_plan(100, task).selected == methods - {"catboost"}


@pytest.mark.parametrize(("rows", "repeats"), [(100, 3), (2000, 3), (3000, 2), (7000, 1)])
def test_a_larger_file_gets_fewer_repeats(rows, repeats):
    assert default_plan(rows).repeats == repeats


def test_compare_says_what_it_read_ranks_and_leaves_a_spec(cli, runs_of):
    table = pd.read_csv(paths.DATASETS / "iris.csv").rename(columns={"class": "species"})
    table.insert(0, "row", range(1, 151))
    table.assign(colour=["red", "?", "blue"] * 50).to_csv(
        "my.csv", sep=";", decimal=",", index=False
    )
    output = cli("compare my.csv --target species --repeats 1").stdout
    for told in (
        "150 rows, 5 features, 3 classes",
        "Not used",
        "Classes: setosa (50)",
        "rphs-plus",
    ):
        assert told in output
    errors = runs_of("results/my").groupby("method").error_pct.mean()
    assert errors.drop("dummy").max() < 15 < 60 < errors["dummy"]
    assert "0 to do" in cli("run results/my/my.yaml").stderr


def test_compare_overwrites_neither_an_edited_spec_nor_a_bundled_experiment(cli):
    shutil.copy(paths.DATASETS / "glass.csv", ".")
    cli("compare glass.csv --methods 1nn")
    spec = Path("results/glass-data/glass-data.yaml")
    spec.write_text(edited := spec.read_text() + "- cbp\n")
    cli("compare glass.csv --methods 1nn")
    assert spec.read_text() == edited
    assert "1nn" in cli("compare glass.csv --methods cbp").stdout  # it stays in the ranking
    assert not Path("results/glass").exists()


@pytest.mark.parametrize(
    ("file", "options", "metric"),
    [
        ("ozone.csv", "", "mse"),
        ("iris.csv", "--task clustering --target class", "misassigned"),
        ("iris.csv", "--clusters 3 --drop class", "silhouette"),
        ("Gauss1.dat", "--methods least-squares", "accuracy"),
    ],
)
def test_compare_does_every_task(cli, runs_of, file, options, metric):
    shutil.copy(paths.DATASETS / file, "my.txt")
    cli(f"compare my.txt --repeats 1 {options}")
    assert runs_of("results/my")[metric].notna().all()


@pytest.fixture
def rare():
    """rare.csv: 7% positives, which its features say nothing of."""
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(300, 3)).round(3), columns=list("abc"))
    table.assign(sick=np.where(np.arange(300) < 21, "yes", "no")).to_csv("rare.csv", index=False)


def test_imbalanced_classes_are_ranked_by_a_metric_that_a_constant_cannot_win(cli, rare):
    output = cli("compare rare.csv --methods 1nn").stdout
    results = load_results("results/rare")
    assert "balanced error" in output
    assert results.provenance.datasets["rare"].metric == "balanced_error_pct"
    assert list(results.provenance.methods) == ["dummy", "linear", "1nn"]
    assert set(results.runs.query("method == 'dummy'").balanced_error_pct) == {50}


def test_another_metric_trains_nothing_even_where_a_method_is_tuned(cli, rare):
    cli("compare rare.csv --methods svm --repeats 1")
    reranked = cli("compare rare.csv --methods svm --repeats 1 --metric auc")
    assert "0 to do" in reranked.stderr
    assert "AUC" in reranked.stdout
    assert load_results("results/rare").runs.query("method == 'svm'").auc.isna().all()


def test_folds_and_a_given_test_file(cli):
    table = pd.read_csv(paths.DATASETS / "wine.csv").sample(frac=1, random_state=0)
    table[:150].to_csv("train.csv", index=False)
    table[150:].to_csv("test.csv", index=False)
    cli("compare train.csv --methods 1nn --folds 10")
    sizes = load_results("results/train").runs[["n_train", "n_validation", "n_test"]]
    assert sizes.to_numpy().tolist() == [[120, 15, 15]] * 30
    cli("compare train.csv --methods 1nn --test test.csv --repeats 1")
    runs = load_results("results/train-2").runs
    assert set(runs.n_test) == {28}
    assert set(runs.n_train + runs.n_validation) == {150}
    assert "0 to do" in cli("run results/train-2/spec.yaml --dry-run").stdout


@pytest.mark.reported
def test_run_too_says_what_it_read_and_the_page_keeps_it(cli):
    table = pd.read_csv(paths.DATASETS / "iris.csv")
    table.insert(0, "row", range(1, 151))
    table.to_csv("my.csv", index=False)
    Path("a.yaml").write_text("{datasets: [my.csv], methods: [1nn], repeats: 1}")
    output = cli("run a.yaml").stdout
    record = load_results("results/a").provenance.datasets["my"]
    [left_out] = [note for note in record.notes if note.endswith("row.")]
    assert (record.target, record.class_counts["setosa"]) == ("class", 50)
    assert "setosa (50)" in output
    assert left_out in output
    assert left_out in Path("results/a/report.html").read_text()


def test_two_classes_of_one_name_are_not_taken_for_one(cli, rare):
    error = cli("compare rare.csv --methods a.py:Model,b.py:Model", expect=2).stderr
    assert "'Model' is listed twice" in error
