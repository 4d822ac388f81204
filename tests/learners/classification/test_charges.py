"""What a fit is charged, what it shares with other fits, and what it says of its training set."""

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.linear_model import RidgeClassifier

import rpht_bench as rb
from rpht_bench.arrays import Patterns
from rpht_bench.learners.classification.diagnostics import linear_error_pct
from rpht_bench.learners.core.sharing import sharing

y = np.arange(150) % 3
X = np.random.default_rng(0).normal(size=(150, 4)) + np.eye(4)[y]
ARGUMENTS = X[:100], y[:100], X[100:], y[100:]
SHORT = {"max_epochs": 10, "max_hidden_units": 2, "generalization_loss": 1e9}
SEARCH = SHORT | {"population": 8, "generations": 2}


def test_cbp_passes_every_pattern_through_the_stage_that_it_trains():
    cost = rb.CBPClassifier(**SHORT).fit(*ARGUMENTS).cost_
    direct, unit = 3 * 5, 5 + 3 * 2  # weights
    assert cost.passes == 3 * 10 * 150
    assert cost.weighted_passes == 10 * 150 * (direct + 2 * unit)
    assert cost.parallel_passes == cost.passes


def test_ops_parallel_cost_is_its_largest_modules():
    cost = rb.OPClassifier(**SHORT, partition=[2, 1]).fit(*ARGUMENTS).cost_
    assert (cost.passes, cost.parallel_passes) == (2 * 4500, 4500)
    assert cost.parallel_weighted_passes == 1500 * (2 * 5 + 2 * (5 + 2 * 2))


def test_rphs_is_charged_as_equation_4_18_says():
    params = SEARCH | {"min_units": 6, "max_units": 6, "recursions": 2}
    rphs = rb.RPHSClassifier(**params, decompose_validation=False).fit(*ARGUMENTS)
    learnt = np.sum(rphs.decomposition_ == 0)
    population, children, best = 8 * 100, 10 * 100, 100
    local, last = 10 * (learnt + 50), 3 * 10 * (100 - learnt + 50)
    assert rphs.cost_.passes == population + children + best + local + last


@pytest.mark.parametrize("method", [rb.ParallelRPHSClassifier, rb.OPRPHSClassifier])
def test_three_processors_share_the_work(method):
    learner = method(**SEARCH).fit(*ARGUMENTS)
    for cost in (learner.cost_, learner.unguarded_cost_):
        assert cost.passes / 3 <= cost.parallel_passes < cost.passes


@pytest.mark.parametrize("descent", [{}, {"optimizer": "gd", "batch_size": 16}])
@pytest.mark.slow
def test_shared_work_changes_no_answer_and_no_count(descent):
    params = SEARCH | descent
    learners = [
        rb.CBPClassifier(**SHORT, **descent),
        rb.RPHSClassifier(**params),
        rb.RPHSClassifier(**params, decompose_validation=False),
        rb.RPHSClassifier(**params, stepwise=True),
        rb.RPHSClassifier(**params, search="ga"),
        rb.RPHSClassifier(**params, random_state=1),
        rb.ParallelRPHSClassifier(**params, ties="random"),
        rb.OPRPHSClassifier(**params),
        rb.OPRPHSClassifier(**params, none_output=False),
        rb.OPRPHSClassifier(**params, partition=[1, 2]),
    ]
    store = {}
    for arguments in (ARGUMENTS, (X[:100], y[:100], X[110:], y[110:])):
        for learner in learners:
            alone = clone(learner).fit(*arguments)
            with sharing(store):
                learner.fit(*arguments)
            assert np.array_equal(learner.predict_proba(X), alone.predict_proba(X))
            assert learner.cost_.weighted_passes == alone.cost_.weighted_passes
            assert learner.cost_.parallel_passes == alone.cost_.parallel_passes


def test_variants_that_differ_in_validation_share_every_search_and_the_guards_cbp():
    store = {}
    with sharing(store):
        rb.RPHSClassifier(**SEARCH).fit(*ARGUMENTS)
        keys = set(store)
        rb.RPHSClassifier(**SEARCH, decompose_validation=False).fit(*ARGUMENTS)
        rb.CBPClassifier(**SHORT).fit(*ARGUMENTS)
    assert len(keys) > 2
    assert set(store) == keys


@pytest.mark.parametrize(
    "learner",
    [
        rb.CBPClassifier(**SHORT),
        rb.MultisievingClassifier(max_epochs=5),
        rb.RPHSClassifier(**SEARCH),
        rb.ParallelRPHSClassifier(**SEARCH, guard=False),
    ],
)
def test_the_training_error_is_that_of_predict_on_the_rows_that_trained(learner):
    labels = np.array(["c", "a", "b"])[y]
    rows = learner.fit(X, labels).decomposition_ >= 0
    error = 100 * (1 - learner.score(X[rows], labels[rows]))
    assert learner.training_diagnostics(X, labels)["train_error_pct"] == pytest.approx(error)


def test_the_linear_error_agrees_with_scikit_learn_on_each_subset():
    subsets = (X[:, 3] > 0).astype(int)
    mistakes = 0
    for rows in (subsets == 0, subsets == 1):
        oracle = RidgeClassifier(alpha=1e-9).fit(X[rows], y[rows])
        mistakes += np.sum(oracle.predict(X[rows]) != y[rows])
    assert linear_error_pct(Patterns(X, y), subsets) == pytest.approx(100 * mistakes / 150)
