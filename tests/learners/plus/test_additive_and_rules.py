"""The additive model and the boosted rules, against scikit-learn and made-up truths."""

import numpy as np
import pytest
from scipy.special import expit
from sklearn.linear_model import LinearRegression, LogisticRegression, PoissonRegressor

from rpht_bench.learners.plus.additive import category_effects, fit_additive, fit_constant
from rpht_bench.learners.plus.problem import Problem
from rpht_bench.learners.plus.rules import fit_rules
from rpht_bench.learners.plus.targets import Classes, Quantities, Rows


def problem_of(X, y, refit=True):
    target = Classes(y.max() + 1) if y.dtype.kind == "i" else Quantities(y)
    rows = Rows(X, target.encode(y), np.ones(len(y), np.float32))
    return Problem.of(rows, 2 * len(y) // 3, target, refit)


def rules_of(problem):
    start = fit_constant(problem, like=fit_additive(problem, problem.target.links[0]).final)
    return fit_rules(problem, start, 200, np.random.default_rng(0))


@pytest.mark.parametrize("link", ["identity", "log", "logit"])
def test_a_straight_truth_gives_the_generalised_linear_model(link):
    rng = np.random.default_rng(0)
    X = rng.uniform(-1, 1, (6000, 3))
    scores = 0.5 + X @ [1.5, -1, 0]
    y, oracle = {
        "identity": (scores + rng.normal(size=6000), LinearRegression()),
        "log": (rng.poisson(np.exp(scores)).astype(float), PoissonRegressor(alpha=0)),
        "logit": (rng.binomial(1, expit(scores)), LogisticRegression()),
    }[link]
    problem = problem_of(X, y)
    answers = fit_additive(problem, problem.target.links[-1]).final(problem.inputs)
    if link == "logit":
        assert np.abs(answers - oracle.fit(X, y).predict_proba(X)).mean() < 0.01
    else:
        assert np.abs(problem.target.decode(answers) - oracle.fit(X, y).predict(X)).mean() < 0.04


def test_the_effects_of_a_categorical_feature_order_its_categories():
    rng = np.random.default_rng(0)
    category, effects = rng.integers(5, size=600), np.array([3.0, -1, 7, 0, 5])
    X = np.column_stack([rng.normal(size=600), np.eye(5)[category]])
    problem = problem_of(X, effects[category] + X[:, 0])
    matrix = category_effects(problem, fit_additive(problem, problem.target.links[0]).trial)
    assert matrix.shape == (6, 1)
    assert matrix[1:, 0].argsort().tolist() == effects.argsort().tolist()


@pytest.mark.parametrize("n_classes", [2, 5])
def test_rules_find_an_interaction_of_thresholds(n_classes):
    X = np.random.default_rng(0).uniform(size=(1500, 8))
    y = np.where(X[:, 0] > 0.3, X[:, 1] * n_classes, 0).astype(int)
    answers = rules_of(problem_of(X, y)).held_out_answers
    assert np.mean(answers.argmax(axis=1) != y[1000:]) < 0.03


def test_predicting_replays_what_training_did():
    X = np.random.default_rng(0).normal(size=(600, 4))
    problem = problem_of(X, X[:, 0] * X[:, 1], refit=False)
    rules, held_out_answers = rules_of(problem)
    assert np.allclose(rules(problem.inputs)[400:], held_out_answers, atol=1e-5)


def test_rules_resolve_the_far_end_of_a_long_tail():
    X = np.random.default_rng(0).lognormal(0, 1, (6000, 1))
    problem = problem_of(X, X[:, 0].copy())
    assert np.square(rules_of(problem).member(problem.inputs) - problem.rows.y).mean() < 0.01


def test_rules_stop_early_on_noise():
    rng = np.random.default_rng(0)
    rules = rules_of(problem_of(rng.normal(size=(900, 5)), rng.normal(size=900))).member
    assert len(rules.rounds) < 10
