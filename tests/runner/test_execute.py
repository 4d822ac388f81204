import json
import pickle

import numpy as np
import pytest
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.svm import SVC

from rpht_bench.runner.child import answer
from rpht_bench.runner.execute import execute, fit_run
from rpht_bench.runner.machine import package_digest
from rpht_bench.runner.worker import Request


def first(plan, label, bases=None):
    run = plan.runs([label])[0]
    return execute(run, plan.data[run.cell.fingerprint], {} if bases is None else bases)


def test_borrowing_the_guards_cbp_changes_no_answer_and_its_time_is_charged(plan_of):
    plan, bases = plan_of("{datasets: [glass], methods: [cbp, rphs-mcgd]}"), {}
    first(plan, "cbp", bases)
    [(key, cbp)] = [(key, pickle.loads(fitted)) for key, fitted in bases.items()]
    cbp.fit_seconds_ = 500.0
    borrowing, alone = first(plan, "rphs-mcgd", {key: pickle.dumps(cbp)}), first(plan, "rphs-mcgd")
    assert borrowing.metrics == alone.metrics
    assert borrowing.values["unguarded_seconds"] < 500 < borrowing.values["train_seconds"] < 1000


def test_a_cbp_with_other_parameters_is_not_borrowed(plan_of):
    methods = "[{use: cbp, params: {max_epochs: 2}}, rphs-mcgd]"
    plan, bases = plan_of(f"{{datasets: [glass], methods: {methods}}}"), {}
    first(plan, "cbp", bases)
    assert first(plan, "rphs-mcgd", bases).metrics == first(plan, "rphs-mcgd").metrics
    assert len(bases) == 2


@pytest.mark.parametrize(
    ("metric", "scoring"), [("error_pct", "accuracy"), ("balanced_error_pct", "balanced_accuracy")]
)
@pytest.mark.filterwarnings("ignore:y_pred contains")
def test_svm_picks_as_a_grid_search_on_the_validation_part_does(plan_of, metric, scoring):
    plan = plan_of(f"{{datasets: [glass], methods: [svm], metric: {metric}}}")
    run = plan.runs()[0]
    parts, outcome = fit_run(run, plan.data[run.cell.fingerprint]).parts, first(plan, "svm")
    train, validation = parts.train, parts.validation
    split = PredefinedSplit([-1] * len(train) + [0] * len(validation))
    grid = {"C": [10, 100], "gamma": [0.25 / 9, 1 / 9, 3 / 9]}
    search = GridSearchCV(SVC(), grid, cv=split, scoring=scoring, refit=False)
    best = search.fit(np.vstack([train.X, validation.X]), [*train.y, *validation.y]).best_params_
    assert json.loads(outcome.values["tuned"]) == {"C": best["C"], "gamma": 9 * best["gamma"]}
    expected = SVC(**best).fit(train.X, train.y).predict(parts.test.X)
    assert np.array_equal(outcome.predictions["predicted"], expected)


def test_tuning_is_charged_for_every_fit(plan_of, monkeypatch):
    monkeypatch.setattr("rpht_bench.tasks.classification.timed_fit", _taking_100_seconds)
    plan = plan_of("{datasets: [iris], methods: [{use: cbp, tune: {max_epochs: [1, 2, 3]}}]}")
    assert first(plan, "cbp").values["train_seconds"] == pytest.approx(300, abs=10)


def _taking_100_seconds(learner, parts):
    learner.fit(parts.train.X, parts.train.y)
    return 100.0


def test_a_method_without_the_metric_says_what_it_was_tuned_by(plan_of):
    plan = plan_of("{datasets: [iris], methods: [svm], metric: auc}")
    with pytest.warns(UserWarning, match="no auc, so it was tuned by error_pct"):
        assert "tuned" in first(plan, "svm").values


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


SUBCLASS = """
from rpht_bench import RPHSClassifier

class Mirrored(RPHSClassifier):
    def fit(self, X, y, X_val, y_val):
        return super().fit(-X, y, -X_val, y_val)
"""


def test_a_cbp_that_a_users_class_fitted_is_lent_to_nobody(plan_of, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "mirrored.py").write_text(SUBCLASS)
    plan, bases = plan_of("{datasets: [iris], methods: ['mirrored.py:Mirrored']}"), {}
    assert "fell_back" in first(plan, "Mirrored", bases).values
    assert bases == {}


def test_every_time_of_a_tuned_method_includes_the_search(plan_of):
    values = first(plan_of("{datasets: [iris], methods: [svm]}"), "svm").values
    assert values["parallel_seconds"] == pytest.approx(values["train_seconds"])


def test_a_worker_with_another_version_of_a_library_refuses():
    request = Request(package_digest(), {"numpy": "0.1"}, "", b"", {}, None)
    assert answer(request, b"", on_start=print) == f"it has numpy {np.__version__}, not 0.1"
