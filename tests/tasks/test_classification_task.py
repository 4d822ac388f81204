import pickle
from dataclasses import replace

import numpy as np
import pytest
from sklearn import metrics
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC

import rpht_bench as rb
from rpht_bench.data.preprocessing import prepare
from rpht_bench.tasks.classification import TASK


@pytest.mark.parametrize("name", ["glass", "spam"])
def test_the_metrics_agree_with_scikit_learns(name, sets_of, evaluate):
    sets, model = sets_of(name, "standard"), LogisticRegression(C=0.05)
    values = evaluate(TASK, model, sets)
    true, predicted = sets.test.y, model.predict(sets.test.X)
    shares = model.predict_proba(sets.test.X)
    scores = shares[:, 1] if name == "spam" else shares
    expected = {
        "error_pct": 100 * metrics.zero_one_loss(true, predicted),
        "balanced_error_pct": 100 * (1 - metrics.balanced_accuracy_score(true, predicted)),
        "f1_macro": metrics.f1_score(true, predicted, average="macro"),
        "auc": metrics.roc_auc_score(true, scores, multi_class="ovr"),
        "log_loss": metrics.log_loss(true, shares),
    }
    assert {name: values[name] for name in expected} == pytest.approx(expected, rel=1e-5)


def test_a_method_without_probabilities_has_no_auc(sets_of, evaluate):
    values = evaluate(TASK, SVC(), sets_of("iris"))
    assert values["error_pct"] < 15
    assert not {"auc", "log_loss"} & set(values)


def test_classes_are_numbered_without_a_gap_when_one_has_no_training_rows(sets_of):
    split = sets_of("iris").split
    sets = prepare(replace(split, train=split.train[split.data.y[split.train] > 0]), "standard")
    predictions, _ = TASK.train(model := LogisticRegression(), sets)
    present = sets.test.y > 0
    assert model.classes_.tolist() == [0, 1]
    assert np.mean(predictions["predicted"][present] == sets.test.y[present]) > 0.85
    assert np.array_equal(predictions["probabilities"].argmax(axis=1), predictions["predicted"])


@pytest.mark.parametrize(
    "method",
    [
        *(rb.NearestNeighbourClassifier, rb.CBPClassifier, rb.OPClassifier),
        *(rb.MultisievingClassifier, rb.RPHSClassifier, rb.RSLCCClassifier),
    ],
)
def test_changing_the_test_rows_changes_no_fitted_model(method, sets_of):
    split = sets_of("glass").split
    X, y = split.data.X.copy(), split.data.y.copy()
    X[split.test], y[split.test] = 1000 * X[split.test], 0
    probe, answers = np.random.default_rng(0).normal(size=(200, 9)), []
    for version in (split, replace(split, data=replace(split.data, X=X, y=y))):
        TASK.train(learner := method(), prepare(version, "standard"))
        answers.append(learner.predict_proba(probe))
    assert np.array_equal(*answers)


class Unruly:
    """It writes over its inputs, and has attributes that only look like a built-in learner's."""

    clusters_ = curve_ = decomposition_ = np.ones(3)
    answer = 1

    def fit(self, X, y):
        X[:] = y[:] = 0

    def predict(self, X):
        X[:] = 0
        return np.full(len(X), self.answer)


def test_an_unruly_learner_is_scored_and_harms_nothing(sets_of, evaluate):
    sets = sets_of("iris")
    before = pickle.dumps(sets)
    assert evaluate(TASK, Unruly(), sets)["error_pct"] == pytest.approx(200 / 3, abs=2)
    assert TASK.learner_plot_data(Unruly(), sets, {}) == {}
    assert pickle.dumps(sets) == before


def test_answers_that_are_not_classes_fail_the_run(sets_of):
    learner = Unruly()
    learner.answer = 0.5
    with pytest.raises(ValueError, match=r"0\.5"):
        TASK.train(learner, sets_of("iris"))
