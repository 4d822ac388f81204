"""Bad input is refused before anything trains: exit code 2, the place, and a hint."""

import sys
from pathlib import Path

import pytest

from rpht_bench import paths

IRIS = "datasets: [iris]\nmethods:\n  - 1nn\n"
LAUGHS = "a0: &a0 [x]\n" + "".join(f"a{i + 1}: &a{i + 1} [{f'*a{i}, ' * 9}]\n" for i in range(12))


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        (IRIS + "repeat: 3", "line 4: unknown key 'repeat'; did you mean 'repeats'?"),
        ("dataset: [iris]\nmethods: [1nn]", "line 1: unknown key 'dataset'; did you mean"),
        (IRIS + "  - rphs-mgcd", "line 4: unknown method 'rphs-mgcd'; did you mean 'rphs-mcgd'?"),
        (IRIS + "  - {use: cbp, parms: {}}", "line 4: unknown key 'parms'; did you mean 'params'?"),
        (
            IRIS + "  - use: tss\n    params:\n      populaton: 9",
            "line 6: tss on iris: unknown par",
        ),
        (IRIS + "  - {use: tss, params: {mutation: 2}}", "mutation must be from 0 to 1, not 2"),
        (IRIS + "  - {use: tss, params: {population: 9.5}}", "must be a whole number"),
        (IRIS + "  - {use: tss, params: {decay: .nan}}", "must be a number"),
        (IRIS + "  - {use: op, params: {partition: [1, 1]}}", "partition [1, 1] adds up to 2"),
        (
            IRIS + "  - {use: p-rphs, params: {base: som}}",
            "base: som is for clustering",
        ),
        (IRIS + "  - {use: cbp, per_dataset: {irs: {}}}", "did you mean 'iris'?"),
        (IRIS + "  - som", "line 4: som is for clustering, but iris is a classification task"),
        (IRIS + "  - 1nn", "line 4: '1nn' is listed twice"),
        (IRIS + "  - {params: {}}", "line 4: each of the methods needs `use` or `name`"),
        (IRIS + "  - [cbp]", "line 4: each of the methods must be a name or a mapping"),
        (IRIS + "  - sklearn.linear_model:Ridge", "Ridge is a regressor"),
        (IRIS + "  - sklearn.svm.SVC", "sklearn.svm:SVC"),
        (IRIS + "  - cbp: {max_epochs: 9}", "a method reads {use: NAME, params: {...}}"),
        (IRIS + "  - os:getcwd", "os:getcwd is not an estimator"),
        (IRIS + "  - pathlib:Path", "must be a class with fit and predict"),
        (IRIS + "  - mine.py:Mine", "no such file: mine.py"),
        (IRIS + "  - no_such_package:Mine", "cannot import no_such_package"),
        (IRIS + "  - {use: 'sklearn.svm:SVC', params: {c: 1}}", "did you mean 'C'?"),
        (IRIS + "repeats: 0", "line 4: repeats: input should be greater than or equal to 1"),
        (
            IRIS + "scaling: standart",
            "line 4: unknown scaling 'standart'; did you mean 'standard'?",
        ),
        (IRIS + "setups: [faithfull]", "line 4: unknown setup 'faithfull'; did you mean"),
        (IRIS + "metric: mse", "line 4: unknown metric for this task 'mse'"),
        (IRIS + "control: 2nn", "line 4: unknown method '2nn'; did you mean '1nn'?"),
        (IRIS + "params: {centr: false}", "line 4: unknown parameter 'centr'; did you mean"),
        (IRIS + "folds: 2", "line 4: folds: input should be greater than or equal to 3"),
        (IRIS + "  - {use: tss, grid: {mutation: [0.1, 2]}}", "mutation must be from 0 to 1"),
        (IRIS + "  - {use: tss, tune: {mutation: [0.1, 2]}}", "mutation must be from 0 to 1"),
        (IRIS + "  - {use: tss, tune: {pool: []}}", "line 4: tune.pool: list should have at least"),
        (IRIS + "  - {use: tss, tune: {pool: [9]}, params: {pool: 9}}", "pool is in two of"),
        (IRIS + "  - {use: p-rphs, params: {base: {use: cbp, params: {max_epochs: 0}}}}", "base"),
        (IRIS + "  - {use: mlp, params: {alpha: {use: 'pathlib:Path'}}}", "not an estimator"),
        (IRIS + "  - {use: p-rphs, params: {base__max_epochs: 3}}", "line 4: cannot make p-rphs"),
        (
            IRIS + "  - {use: tss, tune: {pool: [9]}, per_dataset: {iris: {pool: 8}}}",
            "pool is in per_dataset, and in grid or tune too",
        ),
        ("{datasets: [~copy.csv], methods: [1nn]}", "~copy.csv: no such file"),
        (IRIS + "methods: [cbp]", "line 4: 'methods' is given twice"),
        ("datasets: [VOWEL]\nmethods: [1nn]", "line 1: unknown data set 'VOWEL'; did you mean"),
        ("methods: [1nn]\ndatasets: [{path: my.csv}]", "line 2: my.csv: no such file"),
        ("datasets: [iris]", "the key 'methods' is missing"),
        ("datasets: [iris\nmethods: [1nn]", "line 2: broken YAML"),
        ("datasets: !!python/object/apply:os.getcwd []", "line 1: broken YAML"),
        ("", "needs the keys `datasets` and `methods`"),
        ("a: &a [*a]", "with its aliases written out"),
        pytest.param(LAUGHS, "with its aliases written out", id="multiplying aliases"),
        pytest.param("[" * 5000, "nest at most", id="deep"),
        pytest.param("#" * 1_000_001, "at most 1,000,000 bytes", id="large"),
    ],
)
def test_a_bad_spec_is_refused_before_any_spec_runs(cli, spec, message):
    Path("good.yaml").write_text(IRIS)
    Path("bad.yaml").write_text(spec)
    error = cli("run good.yaml bad.yaml", expect=2).stderr
    assert error.startswith("Error: bad.yaml")
    assert message in error
    assert not Path("results").exists()


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("run vowl", "did you mean 'vowel'?"),
        ("run nowhere/spec.yaml", "no such file"),
        ("run glass --methods cpb", "did you mean 'cbp'?"),
        ("run glass --setup fair", "--setup: unknown setup 'fair'"),
        ("run glass --set populaton=9", "did you mean 'population'?"),
        ("run glass --set population", "KEY=VALUE"),
        ("run glass --set scaling=log", "unknown scaling 'log'"),
        ("run glass --metric mse", "unknown metric for this task"),
        ("run glass --repeats 0", "--repeats"),
        ("run glass --timeout nan", "--timeout"),
        (["run", "glass", "--out", str(paths.REFERENCE)], "kept for the reference"),
        ("describe rphs_gad", "did you mean 'rphs-gad'?"),
        ("compare nothing.csv", "no such file"),
        ("report", "holds no results"),
        ("verify", "has no runs"),
    ],
)
def test_a_bad_command_is_refused(cli, line, message):
    assert message in cli(line, expect=2).stderr
    assert not Path("results").exists()


def test_unlabelled_data_needs_a_number_of_clusters(cli):
    Path("my.csv").write_text("a,b\n" + "".join(f"{i % 5}.5,{i % 3}.5\n" for i in range(20)))
    Path("a.yaml").write_text("{datasets: [{path: my.csv, task: clustering}], methods: [som]}")
    assert "set n_clusters" in cli("run a.yaml", expect=2).stderr


def test_a_spec_cannot_take_the_reference_folder(cli):
    Path("reference.yaml").write_text(IRIS)
    assert "rename it" in cli("run reference.yaml", expect=2).stderr


def test_a_missing_extra_is_named(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "catboost", None)
    Path("a.yaml").write_text(IRIS + "  - catboost")
    assert "needs catboost, the peers extra" in cli("run a.yaml --dry-run", expect=2).stderr
    cli("run a.yaml --dry-run --methods 1nn")


@pytest.mark.parametrize(
    ("claim", "message"),
    [
        ("{methods: [2nn], against: [1nn], datasets: [iris]}", "did you mean '1nn'?"),
        ("{methods: [1nn], against: [1nn], datasets: [iris], metric: eror}", "'error_pct'"),
        ("{methods: [1nn], aganst: [1nn], datasets: [iris]}", "aganst"),
    ],
)
def test_a_bad_claims_file_is_refused(cli, claim, message):
    Path("claims.yaml").write_text(f"mine: {{statement: It wins., compare: [{claim}]}}")
    Path("a.yaml").write_text(IRIS + "claims: claims.yaml")
    error = cli("run a.yaml", expect=2).stderr
    assert "claims.yaml, line 1" in error
    assert message in error


def test_a_missing_cluster_extra_is_named(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "the cluster extra" in cli("run glass --scheduler tcp://127.0.0.1:1", expect=2).stderr


def test_what_is_no_estimator_is_refused_without_being_called(cli):
    Path("mine.py").write_text(
        "def make(): open('called', 'w')\nclass Half:\n    def __init__(self): make()\n    fit = 0"
    )
    for name in ("make", "Half"):
        Path("a.yaml").write_text(f"{IRIS}  - mine.py:{name}")
        assert "is not an estimator" in cli("run a.yaml", expect=2).stderr
    assert not Path("called").exists()
