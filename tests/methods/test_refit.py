"""The spec key `refit`: which rows each kind of method learns from, and what it is charged."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.base import BaseEstimator
from sklearn.datasets import load_iris
from sklearn.linear_model import Ridge
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

import rpht_bench as rb
from rpht_bench.data.preprocessing import prepare
from rpht_bench.errors import InputError
from rpht_bench.methods.user_code import isolated
from rpht_bench.runner.execute import execute, fit_run
from rpht_bench.spec.model import parse_spec
from rpht_bench.spec.objects import Objects
from rpht_bench.spec.planner import Planner
from rpht_bench.yaml_file import YamlFile

LEARNERS = """
import numpy as np
from rpht_bench import CBPClassifier

class Memoriser:
    def __init__(self, refit=True, guess=0):
        self.refit, self.guess = refit, guess

    def fit(self, X, y, X_val, y_val, sample_weight=None, sample_weight_val=None):
        self.weighted = (X, sample_weight), (X_val, sample_weight_val)
        if self.refit:
            X, y = np.vstack([X, X_val]), np.append(y, y_val)
        self.known = dict(zip(map(bytes, X), y))

    def predict(self, X):
        return [self.known.get(bytes(row), self.guess) for row in X]

class Stopper:
    def fit(self, X, y, X_val, y_val): ...
    def predict(self, X): ...

class MyCBP(CBPClassifier):
    pass
"""


@pytest.fixture(autouse=True)
def learners(tmp_path):
    (tmp_path / "mine.py").write_text(LEARNERS)
    with isolated(tmp_path):  # or later tests would import this `mine` in place of theirs
        yield


def first_fit(plan):
    run = plan.runs()[0]
    return fit_run(run, plan.data[run.cell.fingerprint])


def test_a_method_that_never_validates_is_fitted_once_on_both_sets(plan_of):
    plan = plan_of("{datasets: [concrete], methods: [linear], refit: true}")
    fit = first_fit(plan)
    data, rows = fit.split.data, [*fit.split.train, *fit.split.validation]
    expected = make_pipeline(StandardScaler(), Ridge()).fit(data.X[rows], data.y[rows])
    predicted = fit.predictions["predicted"]
    np.testing.assert_allclose(predicted, expected.predict(data.X[fit.split.test]))
    assert execute(plan.runs()[0], data, {}).values["n_validation"] == len(fit.split.validation)


def test_a_tuned_method_is_refitted_as_in_a_grid_search(plan_of):
    method = "{use: 'sklearn.svm:SVC', tune: {C: [0.1, 10, 1000]}}"
    fit = first_fit(plan_of(f"{{datasets: [glass], methods: [{method}], refit: true}}"))
    data, train, validation = fit.split.data, fit.split.train, fit.split.validation
    search = GridSearchCV(
        make_pipeline(StandardScaler(), SVC()),
        {"svc__C": [0.1, 10, 1000]},
        cv=PredefinedSplit([-1] * len(train) + [0] * len(validation)),
    ).fit(data.X[[*train, *validation]], data.y[[*train, *validation]])
    assert json.loads(fit.values["tuned"]) == {"C": search.best_params_["svc__C"]}
    assert np.array_equal(fit.predictions["predicted"], search.predict(data.X[fit.split.test]))


def test_the_refit_is_charged_with_the_search(plan_of, monkeypatch):
    def one_second_a_row(learner, parts):
        learner.fit(parts.train.X, parts.train.y)
        return {"train_seconds": len(parts.train)}

    monkeypatch.setattr("rpht_bench.tasks.classification.measured_fit", one_second_a_row)
    method = "{use: linear, tune: {C: [1, 2]}}"
    fit = first_fit(plan_of(f"{{datasets: [iris], methods: [{method}], refit: true}}"))
    expected = 3 * len(fit.split.train) + len(fit.split.validation)
    assert fit.values["train_seconds"] == pytest.approx(expected, abs=5)


def test_a_learner_that_refits_itself_does_not_while_it_is_tuned(plan_of):
    # Had the candidates memorised the validation set, they would tie, and the first would win.
    method = "{use: 'mine.py:Memoriser', tune: {guess: [5, 1]}}"
    fit = first_fit(plan_of(f"{{datasets: [glass], methods: [{method}], refit: true}}"))
    assert (fit.learner.guess, fit.learner.refit) == (1, True)
    assert np.array_equal(fit.learner.predict(fit.parts.validation.X), fit.parts.validation.y)


@pytest.mark.parametrize(
    ("method", "without", "with_it"),
    [
        ("linear", False, True),
        ("svm", False, True),
        ("mine.py:Memoriser", False, True),
        ("{use: 'mine.py:Memoriser', params: {refit: false}}", False, False),
        ("{use: 'mine.py:Memoriser', params: {refit: true}}", True, True),
        ("mine.py:Stopper", False, False),
        ("mine.py:MyCBP", False, False),
        ("1nn", False, False),
        ("rphs-mcgd", False, False),
    ],
)
def test_only_a_method_that_the_key_refits_gets_new_run_keys(plan_of, method, without, with_it):
    before, after = (
        plan_of(f"datasets: [iris]\nmethods:\n- {method}\n{key}").runs()[0]
        for key in ("", "refit: true")
    )
    assert (before.cell.record.refit, after.cell.record.refit) == (without, with_it)
    assert (before.key == after.key) == (without == with_it)
    if "Memoriser" in method:
        assert (before.cell.params["refit"], after.cell.params["refit"]) == (without, with_it)


@pytest.mark.parametrize("refit", ["false", "true"])
def test_a_grid_searchs_own_refit_is_left_alone(plan_of, refit):
    plan = plan_of(f"""
datasets: [iris]
refit: {refit}
methods:
  - use: sklearn.model_selection:GridSearchCV
    params: {{estimator: {{use: linear}}, param_grid: {{C: [1]}}, cv: 2}}
""")
    fit = first_fit(plan)
    assert fit.learner.refit is True
    assert (len(fit.parts.train) > len(fit.split.train)) == (refit == "true")


def test_refit_cannot_be_tuned(plan_of):
    with pytest.raises(InputError, match="grid"):
        plan_of("{datasets: [iris], methods: [{use: 'mine.py:Memoriser', tune: {refit: [true]}}]}")


def test_a_refit_stays_before_the_test_rows_and_outside_their_groups(plan_of, tmp_path):
    rng = np.random.default_rng(0)
    table = {"t": np.arange(400), "unit": np.arange(400) % 40, "x": rng.normal(size=400)}
    pd.DataFrame(table | {"y": rng.normal(size=400)}).to_csv(tmp_path / "panel.csv", index=False)
    dataset = "{path: panel.csv, time: t, group: unit}"
    plan = plan_of(f"{{datasets: [{dataset}], methods: [linear], refit: true, repeats: 1}}")
    for run in plan.runs():
        fit = fit_run(run, plan.data[run.cell.fingerprint])
        data, train, test = fit.split.data, fit.parts.split.train, fit.split.test
        assert len(train) == len(fit.split.train) + len(fit.split.validation)
        assert data.times[train].max() < data.times[test].min()
        assert not set(data.groups[train]) & set(data.groups[test])


def test_validation_targets_encode_only_the_test_rows_and_test_rows_encode_nothing(
    plan_of, tmp_path
):
    rng = np.random.default_rng(0)
    town = rng.integers(120, size=2000)
    table = {"town": [f"town {n}" for n in town], "y": town + rng.normal(size=2000)}
    pd.DataFrame(table).to_csv(tmp_path / "towns.csv", index=False)
    plan = plan_of("{datasets: [{path: towns.csv, copies: random}], methods: [linear]}")
    data, protocol = plan.datasets["towns"]
    split = protocol.split(data, 0, 0, 0)
    assert data.wide_features

    def changed_sets(rows):
        y = data.y.copy()
        y[rows] = 0
        before = prepare(split, "none", refit=True)
        after = prepare(replace(split, data=replace(data, y=y)), "none", refit=True)
        names = "train", "validation", "test"
        return [n for n in names if not np.array_equal(getattr(before, n).X, getattr(after, n).X)]

    assert changed_sets(split.test) == []
    assert changed_sets(split.validation) == ["test"]


def test_make_model_refits_a_learner_and_weights_both_of_its_sets(tmp_path):
    X, y = np.random.default_rng(0).normal(size=(40, 2)), np.arange(40) % 2
    name = f"{tmp_path / 'mine.py'}:Memoriser"
    model = rb.make_model(name, scaling="none").fit(X, y, learn__sample_weight=X[:, 0])
    assert model.score(X, y) == 1
    for rows, weights in model[-1].weighted:
        np.testing.assert_allclose(rows[:, 0], weights)
    assert rb.make_model(name, refit=False).fit(X, y).score(X, y) < 1


class Refitter(BaseEstimator):
    def __init__(self, refit=True):
        self.refit = refit

    def fit(self, X, y, X_val, y_val):
        self.label_, self.n_rows_ = y[0], len(X) + self.refit * len(X_val)
        return self

    def predict(self, X):
        return np.full(len(X), self.label_)


def test_a_base_learner_never_refits_on_the_rows_that_the_guard_judges_it_by():
    X, y = load_iris(return_X_y=True)
    base = Refitter()
    model = rb.RPHSClassifier(base=base, max_epochs=2).fit(X[::2], y[::2], X[1::2], y[1::2])
    assert model.base_.n_rows_ == 75
    assert base.refit


@pytest.mark.parametrize("refit", [False, True])
def test_an_estimator_object_follows_the_spec_unless_it_sets_refit(refit):
    estimators = {"default": Refitter(), "set": Refitter(refit=False), "plain": SVC()}
    methods = [{"name": name, "use": estimator} for name, estimator in estimators.items()]
    objects = Objects()
    spec = objects.spec({"datasets": ["iris"], "methods": methods, "refit": refit})
    plan = Planner(parse_spec(YamlFile(Path("s.yaml"), spec)), unsaved=objects.unsaved).plan()
    assert [cell.record.refit for cell in plan.cells] == [refit, False, refit]
    assert [cell.method.build(0).refit for cell in plan.cells[:2]] == [refit, False]
