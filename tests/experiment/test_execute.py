import pickle
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from rpht_bench.data import catalogue
from rpht_bench.data.preprocessing import prepare
from rpht_bench.experiment.resolve import find_class
from rpht_bench.tasks import task_named


def figures(outcome):
    return {name: value for name, value in outcome.figures.items() if "seconds" not in name}


@pytest.mark.parametrize("method", ["1nn", "cbp", "op", "multisieving", "rphs-mcgd", "rsl-cc"])
def test_changing_the_test_rows_changes_no_fitted_model(method):
    data, protocol = catalogue.load("glass")
    split = protocol.split(data, 0, 0, 0)
    X, y = data.X.copy(), data.y.copy()
    X[split.test], y[split.test] = 1000 * X[split.test], 0
    probe, answers = np.random.default_rng(0).normal(size=(200, 9)), []
    for each in (split, replace(split, data=replace(data, X=X, y=y))):
        learner = find_class(method, Path()).build(seed=0)
        task_named("classification").evaluate(learner, prepare(each, "standard"))
        answers.append(learner.predict_proba(probe))
    assert np.array_equal(*answers)


class Unruly:
    """It writes over its inputs, and has attributes that only look like ours."""

    clusters_ = curve_ = decomposition_ = np.ones(3)
    answer = 1

    def fit(self, X, y):
        X[:] = y[:] = 0

    def predict(self, X):
        X[:] = 0
        return np.full(len(X), self.answer)


def test_an_unruly_learner_is_scored_and_harms_nothing():
    data, protocol = catalogue.load("iris")
    task, parts = task_named("classification"), prepare(protocol.split(data, 0, 0, 0), "none")
    before = pickle.dumps(parts)
    assert task.evaluate(Unruly(), parts)["error_pct"] == pytest.approx(200 / 3, abs=2)
    assert task.example(Unruly(), parts) == {}
    assert pickle.dumps(parts) == before


def test_answers_that_are_not_classes_fail_the_run():
    data, protocol = catalogue.load("iris")
    learner, parts = Unruly(), prepare(protocol.split(data, 0, 0, 0), "none")
    learner.answer = 0.5
    with pytest.raises(ValueError, match="answer with the classes"):
        task_named("classification").evaluate(learner, parts)
