import json
import shutil
from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import balanced_accuracy_score
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.svm import SVC

from rpht_bench import paths
from rpht_bench.results.outcome import pack
from rpht_bench.runner.child import answer
from rpht_bench.runner.execute import execute, fit_run, rescored
from rpht_bench.runner.machine import package_digest
from rpht_bench.runner.worker import Request


def first(plan, name, shared=None):
    run = plan.runs([name])[0]
    return execute(run, plan.data[run.cell.fingerprint], {} if shared is None else shared)


@pytest.mark.parametrize(
    ("metric", "scoring"), [("error_pct", "accuracy"), ("balanced_error_pct", "balanced_accuracy")]
)
@pytest.mark.filterwarnings("ignore:y_pred contains")
def test_svm_picks_as_a_grid_search_on_the_validation_set_does(plan_of, metric, scoring):
    plan = plan_of(f"{{datasets: [glass], methods: [svm], metric: {metric}}}")
    run = plan.runs()[0]
    parts, outcome = fit_run(run, plan.data[run.cell.fingerprint]).parts, first(plan, "svm")
    train, validation = parts.train, parts.validation
    split = PredefinedSplit([-1] * len(train) + [0] * len(validation))
    grid = {"C": [1, 10, 100], "gamma": [0.05 / 9, 0.25 / 9, 1 / 9, 3 / 9]}
    search = GridSearchCV(SVC(), grid, cv=split, scoring=scoring, refit=False)
    best = search.fit(np.vstack([train.X, validation.X]), [*train.y, *validation.y]).best_params_
    assert json.loads(outcome.values["tuned"]) == {"C": best["C"], "gamma": 9 * best["gamma"]}
    expected = SVC(**best).fit(train.X, train.y).predict(parts.test.X)
    assert np.array_equal(outcome.predictions["predicted"], expected)


def test_tuning_is_charged_for_every_fit(plan_of, monkeypatch):
    monkeypatch.setattr("rpht_bench.tasks.classification.measured_fit", _costly_fit)
    plan = plan_of("{datasets: [iris], methods: [{use: linear, tune: {C: [1, 2, 3]}}]}")
    values = first(plan, "linear").values
    assert values["train_seconds"] == pytest.approx(300, abs=10)
    assert values["passes"] == 21


def _costly_fit(learner, parts):
    learner.fit(parts.train.X, parts.train.y)
    return {"train_seconds": 100.0, "passes": 7}


def test_a_method_without_the_metric_says_what_it_was_tuned_by(plan_of):
    plan = plan_of("{datasets: [iris], methods: [svm], metric: auc}")
    with pytest.warns(UserWarning, match="no auc, so it was tuned by error_pct"):
        assert "tuned" in first(plan, "svm").values


def test_a_run_stored_without_priors_is_rescored_by_its_training_frequencies(plan_of):
    plan = plan_of("{datasets: [glass], methods: [linear]}")
    run, outcome = plan.runs()[0], first(plan, "linear")
    data = plan.data[run.cell.fingerprint]
    assert rescored(run, data, outcome, "auc") is outcome
    arrays = {name: array for name, array in outcome.predictions.items() if name != "priors"}
    old = replace(outcome, packed=pack(arrays), scored_by="earlier code")
    frequencies = np.bincount(fit_run(run, data).parts.train.y)
    predicted = (arrays["probabilities"] / frequencies).argmax(axis=1)
    expected = 100 * (1 - balanced_accuracy_score(arrays["true"], predicted))
    balanced = rescored(run, data, old, "balanced_error_pct")
    assert balanced.metrics["balanced_error_pct"] == pytest.approx(expected)
    assert rescored(run, data, balanced, "error_pct").metrics == outcome.metrics


def test_shared_work_changes_no_prediction_and_is_charged_to_each_method(plan_of):
    plan, shared = plan_of("{datasets: [iris], methods: [cbp, rphs-mcgd]}"), {}
    first(plan, "cbp", shared)
    assert shared
    reusing, alone = first(plan, "rphs-mcgd", shared), first(plan, "rphs-mcgd")
    assert reusing.metrics == alone.metrics
    assert reusing.values["passes"] == alone.values["passes"] > alone.values["unguarded_passes"]


def test_use_nests_in_any_parameter_and_is_seeded(plan_of):
    plan = plan_of("""
datasets: [wine]
methods:
  - name: searched
    use: sklearn.model_selection:GridSearchCV
    params:
      cv: {use: "sklearn.model_selection:KFold", params: {n_splits: 2}}
      param_grid: {tree__max_depth: [1, 4]}
      estimator:
        use: sklearn.pipeline:Pipeline
        params:
          steps:
            - [pca, {use: "sklearn.decomposition:PCA", params: {n_components: 3}}]
            - [tree, {use: "sklearn.tree:ExtraTreeClassifier"}]
""")
    assert plan.cells[0].method.build(seed=7).estimator["tree"].random_state == 7
    assert first(plan, "searched").metrics == first(plan, "searched").metrics


@pytest.mark.parametrize("method", ["svm", "mlp", "linear", "extra-trees", "gradient-boosting"])
@pytest.mark.filterwarnings("ignore:Stochastic Optimizer")
def test_a_peer_regresses_whatever_the_targets_units(plan_of, tmp_path, method):
    x = np.random.default_rng(0).uniform(size=200)
    rows = "".join(f"{a:.4f},{5e6 + 1e6 * a:.1f}\n" for a in x)
    (tmp_path / "line.csv").write_text(f"x,price\n{rows}")
    assert (
        first(plan_of(f"{{datasets: [line.csv], methods: [{method}]}}"), method).metrics["r2"] > 0.9
    )


def test_every_time_of_a_tuned_method_includes_the_search(plan_of):
    values = first(plan_of("{datasets: [iris], methods: [svm]}"), "svm").values
    assert values["parallel_seconds"] == pytest.approx(values["train_seconds"])


def test_a_worker_with_another_version_of_a_library_refuses():
    request = Request(package_digest(), {"numpy": "0.1"}, "", b"", {}, None)
    assert answer(request, b"", on_start=print) == f"it has numpy {np.__version__}, not 0.1"


def test_workers_are_checked_for_the_code_that_assigns_folds(tmp_path, monkeypatch):
    copy = shutil.copytree(paths.PACKAGE, tmp_path / "copy", ignore=shutil.ignore_patterns("*.pyc"))
    monkeypatch.setattr(paths, "PACKAGE", copy)
    before = package_digest.__wrapped__()
    with (copy / "arrays.py").open("a") as file:
        file.write("assign_folds = None")
    assert package_digest.__wrapped__() != before
